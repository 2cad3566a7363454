//! The extents of loops at which a nest is priced.

use polyfold_ir::LoopId;

use crate::nest::Piece;

/// A known extent up to this is taken for that of a tile, whose rows are all full.
const MAX_TILE: f64 = 128.0;

/// The loops whose extents differ from the nominal ones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Shape(pub(crate) Vec<(LoopId, f64)>);

impl Shape {
    /// Returns how many values a counter of a piece takes in all.
    pub(crate) fn side(&self, piece: &Piece, counter: usize) -> f64 {
        let own = self.0.iter().find(|(id, _)| *id == piece.statement.loops[counter]);
        own.map_or(piece.profile.extents[counter], |&(_, extent)| extent)
    }

    /// Returns how many it takes in one run of its loop. The rows of a triangle are half as long as
    /// its side.
    pub(crate) fn extent(&self, piece: &Piece, counter: usize) -> f64 {
        let (side, profile) = (self.side(piece, counter), &piece.profile);
        if profile.pinned.contains(&counter) {
            return 1.0;
        }
        let is_slanted =
            profile.slanted.contains(&counter) && !(profile.is_known[counter] && side <= MAX_TILE);
        let limits = piece.limits.iter().filter(|limit| limit.0 == counter).map(|limit| limit.1);
        limits.fold(if is_slanted { side / 2.0 } else { side }, f64::min).max(1.0)
    }
}
