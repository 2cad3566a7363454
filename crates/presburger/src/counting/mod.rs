//! Sums and bounds of quasi-polynomials over unions of parametric sets. A count is the sum of 1.
//!
//! This module reduces a union to signed conjunctions without hidden locals. Each becomes a
//! [region](region), which [`nested`] sums piece by piece, and a [`Total`] adds the pieces up.
//!
//! [`poly`] has the arithmetic. [`total`] and [`extrema`] combine formulas on overlapping domains,
//! through [`overlay`].

mod bernoulli;
pub(crate) mod bernstein;
pub(crate) mod chambers;
mod cones;
mod decompose;
pub(crate) mod extrema;
pub(crate) mod floors;
pub(crate) mod gist;
mod merge;
mod nested;
mod overlay;
pub(crate) mod poly;
mod region;
pub(crate) mod total;
pub(crate) mod turns;

use std::sync::Arc;

use nested::{Unbounded, add_sum};
use region::Region;

use crate::algebra::properties::is_bounded;
use crate::algebra::quantifiers::define_all;
use crate::algebra::subtract::make_disjoint;
use crate::algebra::{self, Disjuncts};
use crate::budget::charge;
use crate::error::{Error, ErrorKind, Result};
use crate::system::{Locals, System};
use poly::Poly;
use total::Total;

/// The most disjuncts that are intersected pair by pair.
const MOST_INCLUDED: usize = 48;

/// A conjunction, and whether its sum is subtracted.
type Signed = (Arc<System>, bool);

/// The disjuncts over their first `dims` dimensions, with the others projected out.
pub(crate) fn shadow(disjuncts: &[Arc<System>], dims: usize) -> Result<Disjuncts> {
    algebra::flat_map(disjuncts, |own| Ok(algebra::simplified(own.with_room(0).truncated(dims))))
}

fn inhabited(disjuncts: &[Arc<System>]) -> Result<Disjuncts> {
    algebra::flat_map(disjuncts, |own| {
        Ok((!own.is_empty()?).then(|| own.clone()).into_iter().collect())
    })
}

/// Adds to `total` the sum of a weight with these floors, over the dimensions that `total` lacks.
pub(crate) fn add_sum_over(
    disjuncts: &[Arc<System>],
    (weight, floors): (&Poly, &Locals),
    total: &mut Total,
) -> Result<()> {
    let (before, kept) = (total.len(), total.table.first());
    if add_finite_sum(disjuncts, (weight, floors), total)?.is_ok() {
        return Ok(());
    }
    total.truncate(before);
    let (mut bounded, mut unbounded) = (Disjuncts::new(), Disjuncts::new());
    for system in inhabited(disjuncts)? {
        let is_bounded = is_bounded(std::slice::from_ref(&system), kept)?;
        if is_bounded { &mut bounded } else { &mut unbounded }.push(system);
    }
    if !unbounded.is_empty() {
        let cause = "the sum has infinitely many terms, which are not constant";
        let sign =
            weight.constant_numerator().ok_or_else(|| Error::new(ErrorKind::Unbounded, cause))?;
        total.add_infinity(&shadow(&unbounded, kept)?, sign.is_positive());
    }
    // Without hidden locals, what is bounded as a set is bounded as a polyhedron.
    let bounded = inhabited(&define_all(&bounded)?)?;
    let outcome = add_finite_sum(&bounded, (weight, floors), total)?;
    assert!(outcome.is_ok(), "the parts of a bounded set are bounded");
    Ok(())
}

fn add_finite_sum(
    disjuncts: &[Arc<System>],
    (weight, floors): (&Poly, &Locals),
    total: &mut Total,
) -> Result<Result<(), Unbounded>> {
    let parts = signed_parts(disjuncts, total.table.first())?;
    total.is_disjoint = total.len() == 0 && parts.len() <= 1;
    for (system, is_negative) in parts {
        let (frame, mut region) = Region::new(&system, (weight, floors), &mut total.table)?;
        if is_negative {
            region.weight = region.weight.negated();
        }
        if let Err(Unbounded) = add_sum(region, &frame, total)? {
            return Ok(Err(Unbounded));
        }
    }
    Ok(Ok(()))
}

/// Conjunctions whose points, with their hidden locals as dimensions and counted with their signs,
/// stand for each point of the union once.
fn signed_parts(disjuncts: &[Arc<System>], kept: usize) -> Result<Vec<Signed>> {
    if let [only] = disjuncts
        && let Some(parts) = by_least_witness(only, kept)
    {
        return Ok(parts);
    }
    let disjuncts = define_all(disjuncts)?;
    match by_inclusion_and_exclusion(&disjuncts)? {
        Some(parts) => Ok(parts),
        None => Ok(inhabited(&make_disjoint(&disjuncts)?)?
            .into_iter()
            .map(|own| (own, false))
            .collect()),
    }
}

/// The values of a single hidden local `e` form an interval at each point. So the points are as many
/// as the pairs with an `e`, less those for which `e - 1` serves too.
fn by_least_witness(system: &Arc<System>, kept: usize) -> Option<Vec<Signed>> {
    let mut hidden = system.locals.hidden();
    let column = hidden.next().filter(|_| hidden.next().is_none())?;
    let is_tied = |row| system.locals.depends_on(row, |own| (kept..system.dims()).contains(&own));
    system.rows().iter().filter(|row| row.involves(column)).any(is_tied).then(|| {
        let mut repeats = System::over(system.locals.clone());
        for (row, is_equality) in system.constraints() {
            let mut row = row.clone();
            row.constant -= row.get(column).max(0.into());
            repeats.add(row, is_equality);
        }
        vec![(system.clone(), false), (Arc::new(repeats), true)]
    })
}

/// Intersections keep the constraints that they are given, where differences add the complements
/// of strides. But they can be exponentially many, and then this gives up.
fn by_inclusion_and_exclusion(disjuncts: &[Arc<System>]) -> Result<Option<Vec<Signed>>> {
    if disjuncts.len() > MOST_INCLUDED {
        return Ok(None);
    }
    let most = 3 * disjuncts.len() + 4;
    let mut parts: Vec<Signed> = Vec::with_capacity(disjuncts.len());
    for system in disjuncts {
        let mut new = vec![(system.clone(), false)];
        for (part, is_negative) in &parts {
            charge(1)?;
            if !part.is_obviously_apart(system, 1)
                && let Some(both) = part.and(system).inhabited()?
            {
                new.push((Arc::new(both), !is_negative));
            }
        }
        for (system, is_negative) in new {
            let cancels = |(own, sign): &Signed| *sign != is_negative && own.has_same_rows(&system);
            match parts.iter().position(cancels) {
                Some(index) => drop(parts.remove(index)),
                None => parts.push((system, is_negative)),
            }
        }
        if parts.len() > most {
            return Ok(None);
        }
    }
    Ok(Some(parts))
}
