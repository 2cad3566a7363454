//! Set difference, by a depth-first search on the incremental tableau.
//!
//! `A \ (c1 ∧ … ∧ cn)` is the disjoint union of `A ∧ ¬c1`, `A ∧ c1 ∧ ¬c2`, and so on; from each of
//! those the next disjunct is taken away in turn. A disjunct that misses the current part is passed
//! over, and constraints that are redundant on their overlap are not split on. Negating a constraint
//! is sound only if its locals have one value at each point, so the subtrahend must have no hidden
//! ones. The minuend may.

use std::ops::ControlFlow;
use std::sync::Arc;

use smallvec::SmallVec;

use super::slicing::{FOR_A_SMALL_RESULT, GLANCE, Sliceable};
use super::{Disjuncts, all, flat_map, quantifiers};
use crate::budget::charge;
use crate::error::Result;
use crate::row::Row;
use crate::solve::Context;
use crate::system::System;

pub(crate) fn subtract(left: &[Arc<System>], right: &[Arc<System>]) -> Result<Disjuncts> {
    if right.is_empty() || left.is_empty() {
        return Ok(left.into());
    }
    let work = |left: &[Arc<System>], right: &[Arc<System>]| {
        let right = quantifiers::define_all(right)?;
        flat_map(left, |system| subtract_from(system, &right))
    };
    let mut rest = Disjuncts::new();
    Sliceable { dims: left[0].dims(), patience: FOR_A_SMALL_RESULT, work: &work, from_bits: None }
        .gather(left, right, |parts| rest.extend(parts))?;
    Ok(rest)
}

fn subtract_from(system: &Arc<System>, right: &[Arc<System>]) -> Result<Disjuncts> {
    let Some(near) = overlapping(system, right) else { return Ok(Disjuncts::new()) };
    if near.is_empty() {
        return Ok([system.clone()].into());
    }
    let mut parts = Disjuncts::new();
    let _ = each_part(system, &near, |part| {
        parts.extend(if part.rows().len() == system.rows().len() {
            Some(system.clone())
        } else {
            part.simplify().map(Arc::new)
        });
        ControlFlow::Continue(())
    })?;
    Ok(parts)
}

pub(crate) fn is_subset(left: &[Arc<System>], right: &[Arc<System>]) -> Result<bool> {
    let dims = left.first().map_or(0, |system| system.dims());
    let visit = &mut |holds| if holds { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    let from_bits = |left: &[u64], right: &[u64]| {
        left.iter().zip(right).all(|(left, right)| left & !right == 0)
    };
    Ok(Sliceable { dims, patience: GLANCE, work: &is_covered, from_bits: Some(from_bits) }
        .run(left, right, visit)?
        .is_continue())
}

fn is_covered(left: &[Arc<System>], right: &[Arc<System>]) -> Result<bool> {
    let mut defined = None;
    all(left, |system| {
        charge(1)?;
        let Some(mut near) = overlapping(system, right) else { return Ok(true) };
        if near.iter().any(|other| other.locals.has_hidden()) {
            if defined.is_none() {
                defined = Some(quantifiers::define_all(right)?);
            }
            let Some(now_defined) = overlapping(system, defined.as_deref().unwrap_or_default())
            else {
                return Ok(true);
            };
            near = now_defined;
        }
        if near.is_empty() {
            return system.is_empty();
        }
        Ok(each_part(system, &near, |_| ControlFlow::Break(()))?.is_continue())
    })
}

/// The same points, in disjuncts that share none.
pub(crate) fn make_disjoint(disjuncts: &[Arc<System>]) -> Result<Disjuncts> {
    if disjuncts.len() < 2 {
        return Ok(disjuncts.into());
    }
    let defined = quantifiers::define_all(disjuncts)?;
    let indices: Vec<usize> = (0..defined.len()).collect();
    flat_map(&indices, |&index| subtract_from(&defined[index], &defined[..index]))
}

/// The disjuncts that may meet `system`, or `None` if one obviously covers it.
fn overlapping<'a>(system: &System, right: &'a [Arc<System>]) -> Option<SmallVec<[&'a System; 8]>> {
    if right.iter().any(|other| system.is_obviously_within(other)) {
        return None;
    }
    Some(
        right
            .iter()
            .map(|other| &**other)
            .filter(|other| !system.is_obviously_apart(other, 1))
            .collect(),
    )
}

/// Visits the parts of `system` outside all of `right`. They are raw, disjoint and not empty, and
/// begin with the columns of `system`.
pub(super) fn each_part(
    system: &System,
    right: &[&System],
    mut visit: impl FnMut(System) -> ControlFlow<()>,
) -> Result<ControlFlow<()>> {
    let root = Context::new(system.with_room(4))?;
    let mut pending = Vec::new();
    if !root.is_empty()? {
        pending.push((root, right));
    }
    'parts: while let Some((mut part, mut rest)) = pending.pop() {
        while let [other, later @ ..] = rest {
            rest = later;
            charge(1)?;
            if part.system.is_obviously_apart(other, 1) {
                continue;
            }
            // Floors that turn out not to matter would burden every later step.
            let mut extended = (!other.locals.is_empty()).then(|| part.snapshot());
            let Some(cuts) = cuts(extended.as_mut().unwrap_or(&mut part), other)? else { continue };
            let mut inside = extended.unwrap_or(part);
            let first_new = pending.len();
            let mut cuts = cuts.into_iter().peekable();
            while let Some(cut) = cuts.next() {
                if cuts.peek().is_none() {
                    inside.add(cut.complement())?;
                    if !inside.is_empty()? {
                        pending.push((inside, rest));
                    }
                    break;
                }
                let outside = inside.with(cut.complement())?;
                if !outside.is_empty()? {
                    pending.push((outside, rest));
                }
                inside.add(cut)?;
            }
            pending[first_new..].reverse();
            continue 'parts;
        }
        if visit(part.system).is_break() {
            return Ok(ControlFlow::Break(()));
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// The inequalities of `other` that cut their overlap out of `part`, or `None` if there is none.
fn cuts(part: &mut Context, other: &System) -> Result<Option<Vec<Row>>> {
    let translated;
    let other = if other.locals.is_empty() {
        other
    } else {
        translated = part.translate(other)?;
        &translated
    };
    let mut cuts = Vec::new();
    for row in other.halves() {
        if !part.system.obviously_implies(&row) && !part.tableau.implies(&row)? {
            cuts.push(row);
        }
    }
    match &cuts[..] {
        [] => return Ok(Some(cuts)),
        [only] => return Ok(part.admits(only)?.then_some(cuts)),
        _ => {}
    }
    let mut overlap = part.tableau.snapshot();
    let numbers: SmallVec<[u32; 16]> =
        cuts.iter().map(|row| overlap.add(row)).collect::<Result<_>>()?;
    if overlap.has_no_point(|| {
        let mut both = part.system.with_room(cuts.len());
        both.extend(cuts.iter().cloned());
        both
    })? {
        return Ok(None);
    }
    let mut needed = Vec::with_capacity(cuts.len());
    for (row, number) in cuts.into_iter().zip(numbers) {
        if !overlap.remove_if_redundant(number)? {
            needed.push(row);
        }
    }
    Ok(Some(needed))
}
