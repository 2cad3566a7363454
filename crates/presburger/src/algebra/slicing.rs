//! A way out for operations that floors and strides blow up.
//!
//! The cost of a symbolic method can grow with the product of the moduli, however small the set is.
//! But fixing a dimension makes the floors of that dimension constant. So where all dimensions that
//! locals depend on are bounded, the symbolic method gets the budget that visiting each of their
//! values would cost. If that runs out, the operation is done slice by slice, by the same rule.

use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Arc;

use super::{Disjuncts, simplified};
use crate::budget::attempt;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::Tableau;
use crate::system::System;

/// The work after which it is worth measuring the set.
const GLANCE: u64 = 50_000;
/// Slices make for a larger result, so an operation that has one may always take this much work.
pub(super) const FOR_A_SMALL_RESULT: u64 = 2_000_000;
/// The work that one point is taken to cost.
const POINT_COST: u64 = 100;
/// A set with more points than this is not sliced.
const MOST_POINTS: i64 = 1 << 24;

type Work<'a, T> = &'a dyn Fn(&[Arc<System>], &[Arc<System>]) -> Result<T>;

/// An operation on the points of its first operand that can be done for each slice on its own.
pub(super) struct Sliceable<'a, T> {
    /// The dimensions before this one may be fixed.
    pub(super) dims: usize,
    /// The work that the whole may take beyond what its size allows it.
    pub(super) patience: u64,
    pub(super) work: Work<'a, T>,
}

impl<T> Sliceable<'_, T> {
    /// Hands `take` the result for the whole, or for each slice.
    pub(super) fn gather(
        &self,
        left: &[Arc<System>],
        right: &[Arc<System>],
        mut take: impl FnMut(T),
    ) -> Result<()> {
        let visit = &mut |result| {
            take(result);
            ControlFlow::Continue(())
        };
        self.run(left, right, visit).map(drop)
    }

    pub(super) fn run(
        &self,
        left: &[Arc<System>],
        right: &[Arc<System>],
        visit: &mut dyn FnMut(T) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>> {
        let work = || (self.work)(left, right);
        if left.iter().chain(right).all(|system| system.locals.is_empty()) {
            return work().map(visit);
        }
        if let Some(result) = attempt(GLANCE, work)? {
            return Ok(visit(result));
        }
        let Some(Extent { points, dim, values, low }) = extent(left, right, self.dims)? else {
            return work().map(visit);
        };
        let allowance = self.patience + points * POINT_COST;
        if allowance > GLANCE
            && let Some(result) = attempt(allowance, work)?
        {
            return Ok(visit(result));
        }
        for offset in values {
            let fixed = Row::unit(dim).minus(&Row::constant(&low + offset));
            let slice = slice_of(left, &fixed);
            if !slice.is_empty()
                && (Sliceable { patience: 0, ..*self })
                    .run(&slice, &slice_of(right, &fixed), visit)?
                    .is_break()
            {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn slice_of(disjuncts: &[Arc<System>], fixed: &Row) -> Disjuncts {
    let slices = disjuncts.iter().flat_map(|system| {
        let mut slice = system.with_room(1);
        slice.add_equality(fixed.clone());
        simplified(slice)
    });
    slices.collect()
}

/// The box around the dimensions that locals depend on.
struct Extent {
    points: u64,
    /// The narrowest of them that has several values, which are `low` plus each of `values`.
    dim: usize,
    low: Int,
    values: RangeInclusive<i64>,
}

fn extent(left: &[Arc<System>], right: &[Arc<System>], dims: usize) -> Result<Option<Extent>> {
    let is_entangled = |&dim: &usize| {
        left.iter().chain(right).any(|system| {
            system.rows().iter().any(|row| row.involves(dim) && row.end() > system.dims())
                || system.locals.floors().any(|(_, floor)| floor.numerator.involves(dim))
        })
    };
    let mut tableaus: Vec<Tableau> =
        left.iter().map(|system| Tableau::of(system)).collect::<Result<_>>()?;
    tableaus.retain(|tableau| !tableau.is_empty());
    let (mut points, mut narrowest) = (1, None);
    for dim in (0..dims).filter(is_entangled) {
        let ranges = tableaus
            .iter_mut()
            .map(|tableau| tableau.range(&Row::unit(dim)))
            .collect::<Result<Option<Vec<_>>>>()?;
        let widest = ranges.and_then(|ranges| {
            ranges.into_iter().reduce(|all, own| (all.0.min(own.0), all.1.max(own.1)))
        });
        let Some((low, high)) = widest else { return Ok(None) };
        let Some(last) = (high - &low).to_i64().filter(|&last| last < MOST_POINTS / points) else {
            return Ok(None);
        };
        if last > 0 {
            points *= last + 1;
            narrowest = narrowest.into_iter().chain([(last, dim, low)]).min();
        }
    }
    Ok(narrowest.map(|(last, dim, low)| Extent {
        points: points.unsigned_abs(),
        dim,
        low,
        values: 0..=last,
    }))
}
