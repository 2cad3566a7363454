//! The lists of moves that the search starts from at a loop.
//!
//! A seed only proposes. Whether its moves apply, are legal and pay is for the search to find, so the
//! conditions here merely spare it hopeless work.

mod blocking;
mod distribution;
mod interchange;
mod registers;
mod skewing;
mod splitting;

use presburger::Error;

use super::{Draft, Scope};
use crate::cost::Estimate;
use crate::moves::{At, Coordinate, Move};
use crate::nest::Path;

/// The rows of a matrix that are walked side by side. A prefetcher follows that many.
const STREAMS: u32 = 16;
/// The sizes of the tiles that are tried around an arrangement that waits for memory.
const CACHE_TILES: [u32; 3] = [32, 256, 1024];
/// The share of its cycles for which it must wait.
const MIN_WAITING: f64 = 0.3;

pub(super) struct Seed {
    pub(super) moves: Vec<Move>,
    /// The number of loops at the top of the result inside which the search goes on, if it does.
    pub(super) open: Option<usize>,
}

impl Seed {
    fn closed(moves: Vec<Move>) -> Seed {
        Seed { moves, open: None }
    }
}

/// One level of an arrangement of the band.
#[derive(Clone, Copy)]
enum Layer {
    /// The original loop of a counter.
    Points(usize),
    /// A loop over blocks of a counter's values.
    Tiles(usize, u32),
    /// The packing of an access, by these counters.
    Panel(usize, [usize; 2]),
}

/// Returns the seeds for a scope whose nest is a loop.
pub(super) fn all(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    type Family = fn(&Scope<'_>) -> Result<Vec<Seed>, Error>;
    const FAMILIES: [Family; 13] = [
        distribution::whole,
        distribution::in_strips,
        distribution::in_tiles,
        interchange::orders,
        interchange::squares,
        registers::tiles,
        skewing::wavefront,
        skewing::time_tiles,
        blocking::left_looking,
        blocking::histories,
        blocking::right_looking,
        blocking::rectangles,
        splitting::cuts,
    ];
    FAMILIES.iter().try_fold(Vec::new(), |mut seeds, family| {
        seeds.extend(family(scope)?);
        Ok(seeds)
    })
}

/// Returns single moves that may improve a draft: a loop over tiles around all of it, or one that lets an
/// innermost loop run as vectors.
pub(super) fn refinements(scope: &Scope<'_>, draft: &Draft, estimate: Estimate) -> Vec<Move> {
    let (band, _) = draft.nest.band();
    let (piece, loops) = draft.nest.paths().swap_remove(0);
    let is_tiled = |counter| {
        scope.is_bounded(counter)
            || band.iter().any(|it| it.origin.is_none() && it.axis.lead(piece) == Some(counter))
    };
    let counters = band.iter().skip(1).filter_map(|each| each.origin).filter(|&it| !is_tiled(it));
    let tiles = counters.flat_map(|counter| CACHE_TILES.map(|size| (counter, size)));
    let tiles = tiles.filter(|&(counter, size)| {
        // LLVM unrolls its vectors, so that a short loop would run only their remainder.
        let is_llvms = loops.last().is_some_and(|it| it.origin == Some(counter) && !it.is_ordered)
            && loops.iter().all(|it| it.width().is_none());
        estimate.waiting >= MIN_WAITING
            && !(is_llvms && size == CACHE_TILES[0])
            && scope.shape.extent(piece, counter) >= 1.5 * f64::from(size)
    });
    let tile = |(counter, size)| Move::Tile {
        at: At::first_of(piece, &loops),
        along: Coordinate::Counter(counter),
        size,
    };
    tiles.map(tile).chain(accumulators(scope, draft)).chain(splitting::operands(draft)).collect()
}

/// Returns the moves that vectorize a loop whose totals keep LLVM from doing so.
fn accumulators(scope: &Scope<'_>, draft: &Draft) -> Vec<Move> {
    const REGISTERS: u32 = 2;
    let of = |(piece, loops): Path<'_>| {
        let (profile, innermost) = (&piece.profile, loops.last()?);
        let folds = (0..profile.references.len()).any(|access| profile.folds(access));
        let is_plain = innermost.is_ordered && loops.iter().all(|it| it.width().is_none());
        let at = At::points(piece, innermost.origin.filter(|_| is_plain)?);
        let lanes = REGISTERS * scope.region.target.lanes(profile.width);
        (folds && profile.is_vectorizable && !profile.is_associative)
            .then_some(Move::Vectorize { at, lanes })
    };
    draft.nest.paths().into_iter().filter_map(of).collect()
}

/// Returns the moves that arrange the band in these layers, outermost first. Loops that are not among
/// them follow in their original order.
fn arrange(scope: &Scope<'_>, layers: &[Layer]) -> Vec<Move> {
    let points =
        |layer: &Layer| if let Layer::Points(counter) = *layer { Some(counter) } else { None };
    let mut order: Vec<usize> = layers.iter().filter_map(points).collect();
    order.extend(scope.band().filter(|counter| !order.contains(counter)).collect::<Vec<_>>());
    let mut moves = Vec::new();
    if !order.is_sorted() {
        moves.push(Move::Permute { at: scope.at(scope.band().start), order: order.clone() });
    }
    let mut inner = order.into_iter().peekable();
    for &layer in layers {
        let at = scope.at(*inner.peek().expect("a layer has a loop inside it"));
        match layer {
            Layer::Points(_) => _ = inner.next(),
            Layer::Tiles(counter, size) => {
                moves.push(Move::Tile { at, along: Coordinate::Counter(counter), size })
            }
            Layer::Panel(access, counters) => moves.push(Move::Pack { at, access, counters }),
        }
    }
    moves
}
