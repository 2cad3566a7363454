//! Lifetimes, unused zones and known contents of array elements.
//!
//! A lifetime runs from a write to a read of the same element with no certain write between them.
//! An element is unused in a zone that no lifetime covers. It is known to hold a value from a load
//! or a store of that value, the *witness*, up to the next write that may touch it.
//!
//! None of these is built for all time, which would take a disjunct for each way in which two time
//! points can be ordered. A rewrite changes what happens at a few points of the text, so only the
//! zones next to those are computed, as sets of instances. All rest on one question: which of some
//! pairs of instances have no write to their element in between?

use polyfold_scop::{AccessKind, ArrayId, Role};
use presburger::{Map, Set, UnionMap};

use crate::Result;
use crate::order::Point;
use crate::program::Program;
use crate::sites::Site;

/// A point, and an element for some of its instances.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) point: Point,
    pub(crate) elements: &'a Map,
}

impl Site {
    pub(crate) fn place(&self) -> Place<'_> {
        Place { point: self.point, elements: &self.relation }
    }
}

impl Program<'_> {
    pub(crate) fn names(&self, statement: usize, value: Role) -> Result<UnionMap> {
        self.names.of(&self.order, statement, value)
    }

    /// The pairs of instances in which `to` comes after `from` and touches the same element.
    pub(crate) fn later_accesses(&self, from: Place, to: Place) -> Result<Map> {
        let same = from.elements.apply_range(&to.elements.reverse()?)?;
        same.intersect(&self.order.before(from.point, to.point)?)
    }

    /// Those `pairs`, from instances at `from` to instances at `to`, between which none of the
    /// `accesses` touches an element of `from`.
    pub(crate) fn uninterrupted<'a>(
        &self,
        mut pairs: Map,
        from: Place,
        to: Point,
        accesses: impl IntoIterator<Item = &'a Site>,
    ) -> Result<Map> {
        for access in accesses {
            if pairs.is_empty()? {
                break;
            }
            let later = self.later_accesses(from, access.place())?;
            if !later.is_empty()? {
                pairs =
                    pairs.subtract(&later.apply_range(&self.order.before(access.point, to)?)?)?;
            }
        }
        Ok(pairs)
    }

    /// The instances at `place` after which their element is never certainly written.
    /// `sites` are the accesses to its array, here and below.
    pub(crate) fn final_instances(&self, place: Place, sites: &[Site]) -> Result<Set> {
        let mut last = place.elements.domain()?;
        for write in sites.iter().filter(|site| site.kind == AccessKind::Write) {
            last = last.subtract(&self.later_accesses(place, write.place())?.domain()?)?;
            if last.is_empty()? {
                break;
            }
        }
        Ok(last)
    }

    /// The instances at `place` after which the region reads what their element then holds.
    pub(crate) fn read_instances(&self, place: Place, sites: &[Site]) -> Result<Set> {
        let mut read_later = Set::empty(place.elements.space().domain())?;
        for read in sites.iter().filter(|site| !site.is_write()) {
            let pairs = self.later_accesses(place, read.place())?;
            let kills = sites.iter().filter(|site| site.kind == AccessKind::Write);
            let lifetimes = self.uninterrupted(pairs, place, read.point, kills)?;
            read_later = read_later.union(&lifetimes.domain()?)?;
        }
        Ok(read_later)
    }

    /// The instances at `place` after which their element is occupied. For the rest it is unused.
    pub(crate) fn occupied(&self, place: Place, array: ArrayId, sites: &[Site]) -> Result<Set> {
        let read = self.read_instances(place, sites)?;
        match self.outlives_region(array) {
            true => read.union(&self.final_instances(place, sites)?),
            false => Ok(read),
        }
    }

    /// For each witness, from the instances at `point` to elements that then hold the value with
    /// the given `names`. With `among`, no other elements are considered.
    pub(crate) fn holders(
        &self,
        point: Point,
        names: &UnionMap,
        among: Option<&Map>,
        sites: &[Site],
    ) -> Result<Vec<Map>> {
        let mut holders = Vec::new();
        let named = names.reverse()?;
        for witness in sites {
            let Some(value) = witness.value else { continue };
            let same_value = self.names(witness.point.statement, value)?.apply_range(&named)?;
            // Names relate two statements, so there is at most one space.
            let Some(same_value) = same_value.iter().next() else {
                continue;
            };
            let earlier = match among {
                Some(elements) => {
                    self.later_accesses(witness.place(), Place { point, elements })?
                }
                None => (self.order.before(witness.point, point)?)
                    .intersect_domain(&witness.relation.domain()?)?,
            };
            let writes = sites.iter().filter(|site| site.is_write());
            let pairs = self.uninterrupted(
                earlier.intersect(&same_value)?,
                witness.place(),
                point,
                writes,
            )?;
            if !pairs.is_empty()? {
                holders.push(pairs.reverse()?.apply_range(&witness.relation)?);
            }
        }
        Ok(holders)
    }

    /// The instances at `place` whose element is known to hold the value with the given `names`.
    pub(crate) fn already_held(
        &self,
        place: Place,
        names: &UnionMap,
        sites: &[Site],
    ) -> Result<Set> {
        let mut held = Set::empty(place.elements.space().domain())?;
        for holder in self.holders(place.point, names, Some(place.elements), sites)? {
            held = held.union(&holder.domain()?)?;
        }
        Ok(held)
    }
}
