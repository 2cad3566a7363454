//! Single conjunctions around a union.

use std::sync::Arc;

use super::{equalities, redundancy};
use crate::budget::charge;
use crate::error::Result;
use crate::row::Row;
use crate::solve::{Cone, Context, Optimum, Tableau};
use crate::system::System;

/// The inequalities of the disjuncts, over the dimensions alone, that hold on all of them.
pub(super) fn common_constraints(disjuncts: &[Arc<System>], dims: usize) -> Result<System> {
    let mut tableaus: Vec<Option<Tableau>> = vec![None; disjuncts.len()];
    let mut common = System::universe(dims);
    // For each direction, the weakest row that failed, and where. The disjuncts before that one
    // satisfy it, and so any weaker row too.
    let mut refuted: Vec<(Row, usize)> = Vec::new();
    'rows: for row in
        disjuncts.iter().flat_map(|system| system.halves()).filter(|row| row.end() <= dims)
    {
        charge(1 + refuted.len() / 16)?;
        let parallel = refuted.iter().position(|(other, _)| other.is_parallel(&row));
        let first = match parallel.map(|position| &refuted[position]) {
            Some((other, _)) if other.constant >= row.constant => continue,
            _ if common.obviously_implies(&row) => continue,
            known => known.map_or(0, |&(_, failed)| failed),
        };
        for (index, system) in disjuncts.iter().enumerate().skip(first) {
            if system.obviously_implies(&row) {
                continue;
            }
            let tableau = match &mut tableaus[index] {
                Some(tableau) => tableau,
                unbuilt => unbuilt.insert(Tableau::of(system)?),
            };
            if !tableau.implies(&row)? {
                match parallel {
                    Some(position) => refuted[position] = (row, index),
                    None => refuted.push((row, index)),
                }
                continue 'rows;
            }
        }
        common.add_inequality(row);
    }
    Ok(common)
}

/// Adds each direction with the least constant that makes it hold at all points of the disjuncts.
fn add_supporting(
    hull: &mut System,
    directions: impl Iterator<Item = Row>,
    disjuncts: &[Arc<System>],
) -> Result<()> {
    let mut contexts: Vec<Context> =
        disjuncts.iter().map(|system| Context::new((**system).clone())).collect::<Result<_>>()?;
    let mut tried: Vec<Row> = Vec::new();
    'directions: for mut row in directions {
        charge(1 + tried.len() / 16)?;
        if tried.iter().any(|other| other.is_parallel(&row)) {
            continue;
        }
        tried.push(row.clone());
        for (index, context) in contexts.iter_mut().enumerate() {
            if index > 0
                && (context.system.obviously_implies(&row) || context.tableau.implies(&row)?)
            {
                continue;
            }
            match context.minimum(&row)? {
                Optimum::Value(least) if index == 0 || least.is_negative() => row.constant -= least,
                Optimum::Unbounded => continue 'directions,
                _ => {}
            }
        }
        hull.add_inequality(row);
    }
    Ok(())
}

/// The affine hull, with the constraints that `bound` adds for the disjuncts that are not empty.
fn hull_with(
    disjuncts: &[Arc<System>],
    bound: impl FnOnce(&mut System, &[Arc<System>]) -> Result<()>,
) -> Result<Option<System>> {
    let disjuncts = equalities::detect(disjuncts)?;
    let Some(mut hull) = equalities::affine_hull(&disjuncts)? else { return Ok(None) };
    bound(&mut hull, &disjuncts)?;
    let Some(hull) = hull.simplify() else { return Ok(None) };
    Ok(redundancy::minimal(&hull)?.map(|context| context.system))
}

/// Bounded by the disjuncts' own constraints, each `shifted` as far as needed or else left out.
pub(crate) fn simple_hull(disjuncts: &[Arc<System>], shifted: bool) -> Result<Option<System>> {
    hull_with(disjuncts, |hull, disjuncts| {
        let dims = hull.dims();
        match disjuncts {
            [only] => hull.conjoin(only),
            _ if shifted => {
                let directions = disjuncts.iter().flat_map(|system| system.halves());
                add_supporting(hull, directions.filter(|row| row.end() <= dims), disjuncts)?;
            }
            _ => hull.conjoin(&common_constraints(disjuncts, dims)?),
        }
        Ok(())
    })
}

/// The cone of the forms `a·x + c` that are not negative on the rational disjuncts, as constraints
/// on `(a, c)`: their generators, without the coordinates of the locals.
pub(crate) fn generators(disjuncts: &[Arc<System>]) -> Result<Cone> {
    let mut all = Cone::default();
    for system in disjuncts {
        let visible = |vector: &Row| {
            let mut shadow = vector.prefix(system.dims());
            shadow.set(system.dims(), vector.get(system.width()));
            shadow
        };
        let cone = Cone::over(system)?;
        all.lines.extend(cone.lines.iter().map(visible));
        all.rays.extend(cone.rays.iter().map(visible));
    }
    Ok(all)
}

/// The closed convex hull of the rational disjuncts, with each facet moved in to an integer point.
pub(crate) fn convex_hull(disjuncts: &[Arc<System>]) -> Result<Option<System>> {
    hull_with(disjuncts, |hull, disjuncts| {
        let dims = hull.dims();
        if let [only] = disjuncts
            && only.locals.is_empty()
        {
            hull.conjoin(only);
            return Ok(());
        }
        let facets = generators(disjuncts)?.dual(dims + 1)?.rays;
        let directions =
            facets.iter().map(|facet| facet.prefix(dims)).filter(|row| !row.is_constant());
        add_supporting(hull, directions, disjuncts)
    })
}
