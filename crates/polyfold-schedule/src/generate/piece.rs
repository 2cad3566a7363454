//! What the generator keeps of one statement while it goes through the members of a band.

use presburger::{DimKind, Error, Int, Map, Set};

use super::range::{conjunction, involves};
use super::{shifts, union_of};

/// A statement within a nest.
#[derive(Clone)]
pub(super) struct Piece {
    /// Maps its instances to the values of all members down to the end of the nest.
    pub(super) order: Map,
    /// The range of `order`.
    pub(super) times: Set,
    /// What has been taken off the current member, to bring it in step with the other statements.
    pub(super) lag: Int,
}

impl Piece {
    /// Returns the values that the first `count` members take.
    pub(super) fn shadow(&self, count: usize) -> Result<Set, Error> {
        prefix(&self.times, count)
    }

    /// Keeps the instances whose outer members lie in `region`.
    pub(super) fn within(&self, region: &Set) -> Result<Piece, Error> {
        let region = region
            .add_dims(DimKind::Set, self.times.dim(DimKind::Set) - region.dim(DimKind::Set))?;
        Ok(Piece {
            order: self.order.intersect_range(&region)?,
            times: self.times.intersect(&region)?,
            lag: self.lag.clone(),
        })
    }

    /// Takes `amount` off the member at `depth`.
    pub(super) fn lowered(&self, depth: usize, amount: &Int) -> Result<Piece, Error> {
        let shift = shifts::translation(self.times.dim(DimKind::Set), depth, &-amount)?;
        Ok(Piece {
            order: self.order.apply_range(&shift)?,
            times: self.times.apply(&shift)?,
            lag: &self.lag + amount,
        })
    }

    /// Returns a superset of the shadow, by the constraints that involve no later member.
    pub(super) fn outline(&self, count: usize) -> Result<Set, Error> {
        let (length, mut outlines) = (self.times.dim(DimKind::Set), Vec::new());
        for disjunct in self.times.remove_divs()?.disjuncts() {
            let mut rows = disjunct.constraints()?;
            rows.retain(|row| !(count..length).any(|later| involves(row.aff(), later)));
            outlines.push(prefix(&conjunction(&self.times, &rows)?, count)?);
        }
        union_of(count, &outlines)
    }
}

pub(super) fn prefix(set: &Set, count: usize) -> Result<Set, Error> {
    match set.dim(DimKind::Set) {
        length if length == count => Ok(set.clone()),
        length => set.project_out(DimKind::Set, count..length),
    }
}

pub(super) fn all_within(pieces: &[Piece], region: &Set) -> Result<Vec<Piece>, Error> {
    pieces.iter().map(|piece| piece.within(region)).collect()
}
