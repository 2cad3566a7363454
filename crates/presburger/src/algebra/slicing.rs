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
/// The work that a whole operation may always take, as slices make for a larger result.
const PATIENCE: u64 = 2_000_000;
/// The work that one point is taken to cost.
const POINT_COST: u64 = 100;
/// A set with more points than this is not sliced.
const MOST_POINTS: i64 = 1 << 24;

type Work<'a, T> = &'a dyn Fn(&[Arc<System>], &[Arc<System>]) -> Result<T>;

/// An operation on the points of its first operand that can be done for each slice on its own.
pub(super) struct Sliceable<'a, T> {
    /// The dimensions before this one may be fixed.
    pub(super) dims: usize,
    pub(super) work: Work<'a, T>,
    /// Gets the result for the whole, or for each slice.
    pub(super) visit: &'a mut dyn FnMut(T) -> ControlFlow<()>,
}

impl<T> Sliceable<'_, T> {
    /// Runs an operation that needs every slice.
    pub(super) fn gather(
        dims: usize,
        left: &[Arc<System>],
        right: &[Arc<System>],
        work: Work<'_, T>,
        mut take: impl FnMut(T),
    ) -> Result<()> {
        let visit = &mut |result| {
            take(result);
            ControlFlow::Continue(())
        };
        Sliceable { dims, work, visit }.run(left, right).map(drop)
    }

    pub(super) fn run(
        mut self,
        left: &[Arc<System>],
        right: &[Arc<System>],
    ) -> Result<ControlFlow<()>> {
        self.run_with(left, right, PATIENCE)
    }

    fn run_with(
        &mut self,
        left: &[Arc<System>],
        right: &[Arc<System>],
        patience: u64,
    ) -> Result<ControlFlow<()>> {
        let work = || (self.work)(left, right);
        if left.iter().chain(right).all(|system| system.locals.is_empty()) {
            return work().map(&mut self.visit);
        }
        if let Some(result) = attempt(GLANCE, work)? {
            return Ok((self.visit)(result));
        }
        let Some(Extent { points, dim, values, low }) = extent(left, right, self.dims)? else {
            return work().map(&mut self.visit);
        };
        let allowance = patience + points * POINT_COST;
        if allowance > GLANCE
            && let Some(result) = attempt(allowance, work)?
        {
            return Ok((self.visit)(result));
        }
        for offset in values {
            let fixed = Row::unit(dim).minus(&Row::constant(&low + offset));
            let slice = slice_of(left, &fixed);
            if !slice.is_empty() && self.run_with(&slice, &slice_of(right, &fixed), 0)?.is_break() {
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
