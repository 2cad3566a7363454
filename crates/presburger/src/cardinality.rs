//! Counts the points of a bounded set without parameters: a layout by its digits, and any other set in
//! closed form or by scanning.

use std::sync::Arc;

#[cfg(not(feature = "counting"))]
use crate::algebra::count::by_scanning as in_turns;
use crate::algebra::count::scanned;
use crate::algebra::{GLANCE, layouts, subtract};
use crate::budget::attempt;
#[cfg(feature = "counting")]
use crate::counting::turns::in_turns;
use crate::error::Result;
use crate::int::Int;
use crate::system::System;

pub(crate) fn count(disjuncts: &[Arc<System>]) -> Result<Int> {
    let is_layout = |system: &Arc<System>| !system.locals.is_empty() && system.is_layout();
    match disjuncts {
        [only] if only.is_layout() => count_layout(only),
        [_, _, ..] if disjuncts.iter().any(is_layout) => {
            match attempt(4 * GLANCE, || subtract::make_disjoint(disjuncts))? {
                Some(parts) => parts.iter().map(count_layout).sum(),
                None => in_turns(disjuncts),
            }
        }
        _ => in_turns(disjuncts),
    }
}

/// Counts what the digits leave of a system, by listing if that has several floors and few points.
fn count_layout(system: &Arc<System>) -> Result<Int> {
    let countable = layouts::countable(system)?.map(|(factor, rest)| (factor, Arc::new(rest)));
    let (factor, rest) = countable.unwrap_or_else(|| (Int::ONE, system.clone()));
    if rest.width() > rest.dims() + 1
        && let Some(points) = layouts::few_points(&rest)?
        && let Some(count) = attempt(GLANCE + 64 * points, || scanned(System::clone(&rest)))?
    {
        return Ok(factor * count);
    }
    Ok(factor * in_turns(&[rest])?)
}
