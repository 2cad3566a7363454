//! Merges pairs of disjuncts whose integer points form one conjunction (after Verdoolaege 2015).
//!
//! A constraint of one disjunct is *valid* if the other satisfies it too. The candidate for the union
//! of `A` and `B` is the conjunction `H` of all valid constraints, which contains both. It is accepted
//! if each point of `H` that violates a constraint of `A` lies in `B`. That one test covers
//! overlapping disjuncts, adjacent ones and a slice that extends its neighbour, and soundness rests on
//! it alone.
//!
//! Where `B` sticks out of a constraint `a >= 0` of `A` by one step only, `H` can be made smaller
//! first: each constraint of `B` is *wrapped*, that is, rotated about its ridge with `a + 1 = 0`
//! until it holds on `A`. Wrapped constraints with larger coefficients than the operands have are
//! left out, since they would cost later operations more than the second disjunct does.

use std::sync::Arc;

use super::{Disjuncts, all, redundancy, without_repeats};
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::parallel;
use crate::row::Row;
use crate::solve::{Context, Reach, Tableau};
use crate::system::{Locals, System};

pub(crate) fn coalesce(disjuncts: &[Arc<System>]) -> Result<Disjuncts> {
    if disjuncts.len() < 2 {
        return Ok(disjuncts.into());
    }
    let mut parts = Vec::with_capacity(disjuncts.len());
    parallel::for_each(
        &without_repeats(disjuncts.into()),
        |system| redundancy::minimal(system),
        |part| parts.extend(part),
    )?;
    // Invariant: no two settled disjuncts can be merged.
    let mut settled: Vec<Context> = Vec::with_capacity(parts.len());
    'parts: for mut part in parts {
        let mut index = settled.len();
        while index > 0 {
            index -= 1;
            match merge(&mut settled[index], &mut part)? {
                Merge::Neither => continue,
                Merge::First => continue 'parts,
                Merge::Second => drop(settled.remove(index)),
                Merge::Fused(system) => {
                    let Some(fused) = system
                        .simplify()
                        .map_or(Ok(None), |system| redundancy::minimal(&system))?
                    else {
                        continue;
                    };
                    settled.remove(index);
                    (part, index) = (fused, settled.len());
                }
            }
        }
        settled.push(part);
    }
    Ok(settled.into_iter().map(|part| Arc::new(part.system)).collect())
}

/// What can stand for a pair.
enum Merge {
    Neither,
    First,
    Second,
    Fused(System),
}

fn merge(first: &mut Context, second: &mut Context) -> Result<Merge> {
    charge(1)?;
    if first.system.is_obviously_apart(&second.system, 2) {
        return Ok(Merge::Neither);
    }
    if first.system.locals == second.system.locals {
        // Hidden locals may be shared too: projection commutes with union.
        return merge_aligned(first, second);
    }
    let mut locals = first.system.locals.clone();
    let map = locals.import(&second.system.locals, |dim| dim);
    merge_aligned(
        &mut extended(&first.system, &locals, |column| column)?,
        &mut extended(&second.system, &locals, |column| map[column])?,
    )
}

/// A system over more locals than its own.
fn extended(system: &System, locals: &Locals, target: impl Fn(usize) -> usize) -> Result<Context> {
    let mut wider = System::over(locals.clone());
    system
        .constraints()
        .for_each(|(row, is_equality)| wider.add(row.remapped(&target), is_equality));
    let mut context = Context::new(wider)?;
    // The equalities may pin a foreign floor down, but only rounding shows it.
    for bound in locals.bounds() {
        if let Some(tight) = context.system.tightened_on_equalities(bound) {
            context.tableau.add(&tight)?;
        }
    }
    Ok(context)
}

/// The constraints of one disjunct, sorted by whether they hold on the other.
struct Sides {
    valid: Vec<Row>,
    violated: Vec<Row>,
}

/// `None` if a constraint is more than one step from the other disjunct: a gap lies between them.
fn classify(own: &System, other: &mut Context) -> Result<Option<Sides>> {
    let mut sides = Sides { valid: Vec::with_capacity(own.rows().len()), violated: Vec::new() };
    for row in own.halves() {
        if other.system.obviously_implies(&row) || other.tableau.implies(&row)? {
            sides.valid.push(row);
        } else if other.tableau.reach(&row.clone().shifted(1))? == Reach::Never {
            return Ok(None);
        } else {
            sides.violated.push(row);
        }
    }
    Ok(Some(sides))
}

fn merge_aligned(first: &mut Context, second: &mut Context) -> Result<Merge> {
    let Some(of_first) = classify(&first.system, second)? else { return Ok(Merge::Neither) };
    if of_first.violated.is_empty() {
        return Ok(Merge::First);
    }
    let Some(of_second) = classify(&second.system, first)? else { return Ok(Merge::Neither) };
    if of_second.violated.is_empty() {
        return Ok(Merge::Second);
    }
    let mut hull = System::over(first.system.locals.clone());
    hull.extend(of_first.valid.iter().cloned());
    for row in &of_second.valid {
        if !hull.obviously_implies(row) {
            hull.add_inequality(row.clone());
        }
    }
    let mut hull = Context::new(hull)?;
    if is_covered(&hull.tableau, &of_first.violated, &of_second.violated)? {
        return Ok(Merge::Fused(hull.system));
    }

    let before = hull.system.rows().len();
    let rows = first.system.rows().iter().chain(second.system.rows());
    let largest = rows.flat_map(Row::terms).map(|(_, value)| value.abs()).fold(Int::ONE, Int::max);
    add_wrapped(&mut hull, &first.system, &of_first, second, &of_second, &largest)?;
    add_wrapped(&mut hull, &second.system, &of_second, first, &of_first, &largest)?;
    if hull.system.rows().len() > before
        && is_covered(&hull.tableau, &of_first.violated, &of_second.violated)?
    {
        return Ok(Merge::Fused(hull.system));
    }
    Ok(Merge::Neither)
}

/// Whether each point of the hull satisfies all of `first` or all of `second`.
fn is_covered(hull: &Tableau, first: &[Row], second: &[Row]) -> Result<bool> {
    let (few, many) = if first.len() <= second.len() { (first, second) } else { (second, first) };
    all(few, |row| {
        let mut outside = hull.snapshot();
        outside.add(&row.complement())?;
        all(many, |row| outside.implies(row))
    })
}

/// Wraps the constraints of `outer` around each face of `inner` that it passes by one step only.
fn add_wrapped(
    hull: &mut Context,
    inner: &System,
    of_inner: &Sides,
    outer: &mut Context,
    of_outer: &Sides,
    largest: &Int,
) -> Result<()> {
    for face in &of_inner.violated {
        let hinge = face.clone().shifted(1);
        if !outer.tableau.implies(&hinge)? {
            continue;
        }
        // On a disjunct that lies wholly in the hinge, a constraint may be turned either way.
        let is_flat = outer.tableau.reach(face)? == Reach::Never;
        let mut rotations = rotations(inner, &hinge)?;
        let valid = if is_flat { &of_outer.valid[..] } else { &[] };
        let mut wrapped = vec![hinge.clone()];
        for row in of_outer.violated.iter().chain(valid) {
            let Some(turn) = rotations.maximum(&row.negated().homogeneous(inner.width()))? else {
                continue;
            };
            if is_flat || !turn.numerator.is_negative() {
                let mut row = row.clone();
                row.combine(&turn.denominator, &turn.numerator, &hinge);
                row.tighten();
                wrapped.push(row);
            }
        }
        for row in
            wrapped.into_iter().filter(|row| row.terms().all(|(_, value)| value.abs() <= *largest))
        {
            if !hull.tableau.implies(&row)? {
                hull.add(row)?;
            }
        }
    }
    Ok(())
}

/// The points of `system`, each divided by its value of `hinge`, which is 1 or more there. The
/// maximum of `-b` over them is the least `k` for which `b + k·hinge >= 0` holds on the system.
fn rotations(system: &System, hinge: &Row) -> Result<Tableau> {
    let scale = system.width();
    let mut tableau = Tableau::new(scale + 1, system.rows().len() + 1);
    tableau.add_equality(&hinge.homogeneous(scale).shifted(-1))?;
    system.equalities().iter().try_for_each(|row| tableau.add_equality(&row.homogeneous(scale)))?;
    tableau.add(&Row::unit(scale))?;
    for row in system.inequalities().iter().cloned().chain(system.locals.bounds()) {
        tableau.add(&row.homogeneous(scale))?;
    }
    Ok(tableau)
}
