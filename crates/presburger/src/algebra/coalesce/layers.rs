//! Merges two disjuncts that lie in the adjacent hyperplanes `h = 0` and `h = 1`.
//!
//! A constraint `a >= 0` of the first, whose least value on the second is `m`, becomes
//! `a - m·h >= 0`. That holds on both, and says on `h = 0` just what `a >= 0` did. With the same done
//! for the second and with `0 <= h <= 1`, each layer of the result is exactly one of the two.

use smallvec::SmallVec;

use super::{Merge, is_modest, largest_coefficient};
use crate::algebra::all;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::Context;
use crate::system::System;

pub(super) fn merge(
    first: &mut Context,
    second: &mut Context,
    height: &Row,
) -> Result<Option<Merge>> {
    // Layers that recede in different directions have no least values, and most are like that.
    if first.system.bounded_sides() != second.system.bounded_sides()
        || first.tableau.is_empty()
        || second.tableau.is_empty()
    {
        return Ok(None);
    }
    let depth = height.negated().shifted(1);
    let mut rows = Vec::with_capacity(first.system.rows().len() + second.system.rows().len());
    if !(tilt(&first.system, second, height, &mut rows)?
        && tilt(&second.system, first, &depth, &mut rows)?)
    {
        return Ok(None);
    }
    let largest = largest_coefficient(&first.system, &second.system);
    let steep: SmallVec<[Row; 2]> = rows.extract_if(.., |row| !is_modest(row, &largest)).collect();
    let mut hull = System::over(first.system.locals.clone());
    hull.extend([height.clone(), depth].into_iter().chain(rows));
    if steep.is_empty() {
        return Ok(Some(Merge::Fused(hull)));
    }
    let mut hull = Context::new(hull)?;
    Ok(all(&steep, |row| hull.entails(row))?.then_some(Merge::Fused(hull.system)))
}

/// Adds the constraints of `own`, tilted to touch `other`, where `distance` is 1. Returns whether all
/// can be.
fn tilt(own: &System, other: &mut Context, distance: &Row, rows: &mut Vec<Row>) -> Result<bool> {
    all(own.halves(), |mut row| {
        let most = match other.system.rows().contains(&row) {
            true => Some(Int::ZERO),
            false => other.tableau.upper_bound(&row.negated())?,
        };
        let Some(most) = most else { return Ok(false) };
        row.add_multiple(&most, distance);
        row.tighten();
        rows.push(row);
        Ok(true)
    })
}
