//! Operations on unions of [systems](crate::system) over the same dimensions.
//!
//! Operands and results are in normal form, and may hold disjuncts that are empty.

pub(crate) mod coalesce;
pub(crate) mod count;
pub(crate) mod equalities;
pub(crate) mod gist;
pub(crate) mod hull;
pub(crate) mod layouts;
pub(crate) mod lexopt;
mod listing;
mod nearby;
pub(crate) mod properties;
pub(crate) mod quantifiers;
pub(crate) mod redundancy;
mod slicing;
pub(crate) mod stride;
pub(crate) mod subtract;

use std::sync::Arc;

use smallvec::SmallVec;

pub(crate) use nearby::Nearby;
pub(crate) use slicing::GLANCE;

use crate::budget::charge;
use crate::error::Result;
use crate::parallel;
use crate::system::System;

/// Systems are shared between values, and never change once they are.
pub(crate) type Disjuncts = SmallVec<[Arc<System>; 1]>;

pub(crate) fn universe(dims: usize) -> Disjuncts {
    [Arc::new(System::universe(dims))].into()
}

/// The normal form of a raw system, as no disjunct or one.
pub(crate) fn simplified(system: System) -> Disjuncts {
    alone(system.simplify())
}

#[inline]
pub(crate) fn alone(system: Option<System>) -> Disjuncts {
    system.map_or_else(Disjuncts::new, |system| [Arc::new(system)].into())
}

/// The union of what `work` makes of each item.
pub(crate) fn flat_map<I: Sync>(
    items: &[I],
    work: impl Fn(&I) -> Result<Disjuncts> + Sync,
) -> Result<Disjuncts> {
    charge(items.len())?;
    if let [only] = items {
        return work(only);
    }
    let mut all = Disjuncts::with_capacity(items.len());
    parallel::for_each(items, work, |part| all.extend(part))?;
    Ok(all)
}

/// The union, over all pairs of disjuncts, of the normal form that `meet` makes of them, if any.
/// Where there are several pairs, the sides have the same dimensions, and those that share no point
/// must give nothing.
pub(crate) fn pairwise(
    left: &[Arc<System>],
    right: &[Arc<System>],
    meet: impl Fn(&System, &System) -> Result<Option<System>> + Sync,
) -> Result<Disjuncts> {
    if let ([left], [right]) = (left, right) {
        charge(1)?;
        return meet(left, right).map(alone);
    }
    if left.is_empty() || right.is_empty() {
        return Ok(Disjuncts::new());
    }
    let nearby = Nearby::new(right, left.len())?;
    // Empty disjuncts would multiply in every later product, so they are found now.
    let products = flat_map(left, |left| {
        let mut products = Disjuncts::new();
        for index in nearby.near(left)? {
            charge(0)?;
            let Some(both) = meet(left, &right[index])? else { continue };
            if is_renaming(left, &right[index], &both) || is_renaming(&right[index], left, &both) {
                products.push(Arc::new(both));
            } else if redundancy::is_bloated(&both) && both.known_digits().is_none() {
                products.extend(redundancy::minimal(&both)?.map(|least| Arc::new(least.system)));
            } else if !both.is_empty()? {
                products.push(Arc::new(both));
            }
        }
        Ok(products)
    })?;
    Ok(without_repeats(products))
}

/// Whether `one` looks to have only moved the rows of `other`, so that `both` is hardly newly empty.
fn is_renaming(one: &System, other: &System, both: &System) -> bool {
    one.inequalities().is_empty()
        && one.locals.is_empty()
        && one.equalities().iter().all(|row| row.support().count_ones() == 2)
        && both.inequalities().len() == other.inequalities().len()
}

pub(crate) fn intersect(left: &[Arc<System>], right: &[Arc<System>]) -> Result<Disjuncts> {
    let is_universe = |side: &[Arc<System>]| side.iter().any(|system| system.rows().is_empty());
    if is_universe(right) {
        return Ok(left.into());
    }
    if is_universe(left) {
        return Ok(right.into());
    }
    let several = left.len() * right.len() > 1;
    pairwise(left, right, |left, right| {
        let is_apart = several && left.is_obviously_apart(right, 1);
        if is_apart {
            return Ok(None);
        }
        if left.known_digits().or(right.known_digits()).is_none() {
            return Ok(left.and(right).simplify());
        }
        let same = Vec::from_iter(0..left.dims());
        layouts::intersection(left.and(right), [(left, &same), (right, &same)])
    })
}

pub(crate) fn unite(left: &[Arc<System>], right: &[Arc<System>]) -> Disjuncts {
    without_repeats(left.iter().chain(right).cloned().collect())
}

/// Drops the disjuncts that have the same rows as an earlier one, and all others beside a universe.
pub(crate) fn without_repeats(mut disjuncts: Disjuncts) -> Disjuncts {
    if disjuncts.len() < 2 {
        return disjuncts;
    }
    crate::budget::spend(disjuncts.len() / 4);
    if let Some(universe) = disjuncts.iter().find(|system| system.rows().is_empty()) {
        return [universe.clone()].into();
    }
    let mut repeated: SmallVec<[usize; 16]> = SmallVec::new();
    for alike in by_digest(&disjuncts).chunk_by(|a, b| a.0 == b.0) {
        let first = &disjuncts[alike[0].1];
        repeated.extend(
            alike[1..]
                .iter()
                .map(|&(_, index)| index)
                .filter(|&index| disjuncts[index].has_same_rows(first)),
        );
    }
    repeated.sort_unstable();
    let mut index = 0;
    disjuncts.retain(|_| {
        index += 1;
        repeated.binary_search(&(index - 1)).is_err()
    });
    disjuncts
}

/// Whether each disjunct of `left` has the same rows as one of `right`.
pub(crate) fn is_repeated_in(left: &[Arc<System>], right: &[Arc<System>]) -> bool {
    if let [only] = right {
        return left.iter().all(|system| system.has_same_rows(only));
    }
    let keys = by_digest(right);
    left.iter().all(|system| {
        let digest = system.digest();
        let later = &keys[keys.partition_point(|key| key.0 < digest)..];
        let mut alike = later.iter().take_while(|key| key.0 == digest);
        alike.any(|&(_, index)| system.has_same_rows(&right[index]))
    })
}

/// The digest and the index of each disjunct, sorted.
fn by_digest(disjuncts: &[Arc<System>]) -> SmallVec<[(u64, usize); 16]> {
    let mut keys: SmallVec<_> = disjuncts.iter().map(|system| system.digest()).zip(0..).collect();
    keys.sort_unstable();
    keys
}

#[inline]
pub(crate) fn is_empty(disjuncts: &[Arc<System>]) -> Result<bool> {
    all(disjuncts, |system| system.is_empty())
}

pub(crate) fn is_disjoint(left: &[Arc<System>], right: &[Arc<System>]) -> Result<bool> {
    let nearby = Nearby::new(right, left.len())?;
    all(left, |left| {
        all(nearby.near(left)?.map(|index| &right[index]), |right| {
            charge(1)?;
            Ok(left.is_obviously_apart(right, 1) || left.and(right).inhabited()?.is_none())
        })
    })
}

/// Whether `holds` is true of every item, stopping at the first where it is not.
pub(crate) fn all<I>(
    items: impl IntoIterator<Item = I>,
    mut holds: impl FnMut(I) -> Result<bool>,
) -> Result<bool> {
    for item in items {
        if !holds(item)? {
            return Ok(false);
        }
    }
    Ok(true)
}
