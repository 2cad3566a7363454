//! Answers questions about small bounded sets from bitmaps of their points, where that is cheaper.
//!
//! Neither method's cost is known beforehand, so they take turns under a growing budget. The answer
//! then costs a bounded multiple of what the better one takes.

use std::sync::Arc;

use crate::budget::{attempt, charge};
use crate::error::Result;
use crate::row::Row;
use crate::solve::{Bitmap, Interval, Tableau, Walk};
use crate::system::System;

/// The most points in a box that is sliced or listed.
const MOST_POINTS: i64 = 1 << 24;
/// A walk recurses once for each column.
const MOST_COLUMNS: usize = 256;

/// The sides of the box around the disjuncts in the given dimensions, unless it is too large.
pub(super) fn small_box(
    disjuncts: &[Arc<System>],
    dims: impl Iterator<Item = usize>,
) -> Result<Option<Vec<Interval>>> {
    let mut tableaus: Vec<Tableau> =
        disjuncts.iter().map(|system| Tableau::of(system)).collect::<Result<_>>()?;
    tableaus.retain(|tableau| !tableau.is_empty());
    let (mut points, mut sides) = (1, Vec::new());
    for dim in dims {
        let ranges = tableaus
            .iter_mut()
            .map(|tableau| tableau.range(&Row::unit(dim)))
            .collect::<Result<Option<Vec<_>>>>()?;
        let widest = ranges.and_then(|ranges| {
            ranges.into_iter().reduce(|all, own| (all.0.min(own.0), all.1.max(own.1)))
        });
        let side = widest.filter(|(low, high)| low <= high && high - low < MOST_POINTS / points);
        let Some((low, high)) = side.and_then(|(low, high)| low.to_i64().zip(high.to_i64())) else {
            return Ok(None);
        };
        points *= high - low + 1;
        sides.push((low, high));
    }
    Ok(Some(sides))
}

/// The bits of the first operand's points, and those of the second within the same box.
pub(super) type FromBits<T> = fn(&[u64], &[u64]) -> T;

/// What `symbolic` or `from_bits` gives, or `None` if the operands cannot be listed.
pub(super) fn race<T>(
    operands: [&[Arc<System>]; 2],
    mut budget: u64,
    symbolic: impl Fn() -> Result<T>,
    from_bits: FromBits<T>,
) -> Result<Option<T>> {
    let Some(first) = operands[0].first().filter(|_| {
        operands.iter().copied().flatten().all(|system| system.width() <= MOST_COLUMNS)
    }) else {
        return Ok(None);
    };
    let Some(sides) = small_box(operands[0], 0..first.dims())? else { return Ok(None) };
    let walks = |disjuncts: &[Arc<System>]| {
        disjuncts
            .iter()
            .map(|system| Walk::within(system, &sides))
            .collect::<Result<Option<Vec<_>>>>()
    };
    let (Some(left), Some(right)) = (walks(operands[0])?, walks(operands[1])?) else {
        return Ok(None);
    };
    let marked = |walks: &[Walk]| {
        let mut bitmap = Bitmap::new(&sides);
        charge(bitmap.words.len() / 16)?;
        walks.iter().try_for_each(|walk| walk.mark(&mut bitmap)).map(|()| bitmap.words)
    };
    loop {
        budget = budget.saturating_mul(4);
        // A unit of the walk takes a fraction of the time of one in a tableau.
        if let Some(answer) =
            attempt(budget.saturating_mul(4), || Ok(from_bits(&marked(&left)?, &marked(&right)?)))?
        {
            return Ok(Some(answer));
        }
        if let Some(answer) = attempt(budget, &symbolic)? {
            return Ok(Some(answer));
        }
    }
}
