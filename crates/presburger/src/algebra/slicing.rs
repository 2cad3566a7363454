//! A way out for operations that floors and strides blow up.
//!
//! The cost of a symbolic method can grow with the product of the moduli, however small the set is.
//! But fixing a dimension makes the floors of that dimension constant. So where all dimensions that
//! locals depend on are bounded, one slice is tried, and the symbolic method gets the budget that all
//! slices would take at that rate. If that runs out, the operation is done slice by slice, each by the
//! same rule.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::listing::{FromBits, race, small_box};
use super::{Disjuncts, simplified};
use crate::budget::{Budget, attempt};
use crate::error::Result;

use crate::row::{Mask, Row, SHARED_BIT, bit};

use crate::system::System;

/// The work after which it is worth measuring the set.
pub(crate) const GLANCE: u64 = 50_000;
/// Slices make for a larger result, so an operation that has one may always take this much work.
pub(super) const FOR_A_SMALL_RESULT: u64 = 2_000_000;

type Work<'a, T> = &'a dyn Fn(&[Arc<System>], &[Arc<System>]) -> Result<T>;

/// An operation on the points of its first operand that can be done for each slice on its own.
pub(super) struct Sliceable<'a, T> {
    /// The dimensions before this one may be fixed.
    pub(super) dims: usize,
    /// The work after which other methods are considered.
    pub(super) patience: u64,
    pub(super) work: Work<'a, T>,
    /// The same by [listing](super::listing), which is tried before any slice.
    pub(super) from_bits: Option<FromBits<T>>,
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
        let entangled = left.iter().chain(right).fold(0, |all, system| all | entangled(system))
            & (bit(self.dims) - 1);
        let is_closed = |system: &Arc<System>| {
            let sides = system.bounded_sides();
            entangled & !(sides.positive & sides.negative) == 0
        };
        if entangled == 0 || !left.iter().all(is_closed) {
            return work().map(visit);
        }
        if let Some(result) = attempt(self.patience, work)? {
            return Ok(visit(result));
        }
        if let Some(from_bits) = self.from_bits
            && let Some(result) = race([left, right], self.patience, work, |_, left, right| {
                Ok(Some(from_bits(left, right)))
            })?
        {
            return Ok(visit(result));
        }
        let Some(Extent { dim, low, count }) = extent(left, entangled)? else {
            return work().map(visit);
        };
        let run_slice = |offset: i64, visit: &mut dyn FnMut(T) -> ControlFlow<()>| {
            let fixed = Row::unit(dim).minus(&Row::constant((low + offset).into()));
            match slice_of(left, &fixed) {
                slice if slice.is_empty() => Ok(ControlFlow::Continue(())),
                slice => Sliceable { patience: GLANCE, ..*self }.run(
                    &slice,
                    &slice_of(right, &fixed),
                    visit,
                ),
            }
        };
        let (probe, mut of_middle) = (Budget::unlimited(), Vec::new());
        let keep = &mut |result| {
            of_middle.push(result);
            ControlFlow::Continue(())
        };
        let _ = probe.run(|| run_slice(count / 2, keep))?;
        let allowance = probe.spent().saturating_mul(count.unsigned_abs());
        if allowance > self.patience
            && let Some(result) = attempt(allowance, work)?
        {
            return Ok(visit(result));
        }
        for offset in 0..count {
            let flow = if offset == count / 2 {
                of_middle.drain(..).try_for_each(&mut *visit)
            } else {
                run_slice(offset, visit)?
            };
            if flow.is_break() {
                return Ok(flow);
            }
        }
        Ok(ControlFlow::Continue(()))
    }
}

/// The columns that share a row or a definition with a local.
fn entangled(system: &System) -> Mask {
    if system.locals.is_empty() {
        return 0;
    }
    let rows = system.rows().iter().filter(|row| row.end() > system.dims());
    rows.chain(system.locals.floors().map(|(_, floor)| &floor.numerator))
        .fold(0, |all, row| all | row.support())
}

fn slice_of(disjuncts: &[Arc<System>], fixed: &Row) -> Disjuncts {
    let slices = disjuncts.iter().flat_map(|system| {
        let mut slice = system.with_room(1);
        slice.add_equality(fixed.clone());
        simplified(slice)
    });
    slices.collect()
}

/// The values of the narrowest dimension that locals depend on, among those that have several.
struct Extent {
    dim: usize,
    low: i64,
    count: i64,
}

fn extent(left: &[Arc<System>], entangled: Mask) -> Result<Option<Extent>> {
    let entangled: Vec<usize> = (0..SHARED_BIT).filter(|&dim| entangled & bit(dim) != 0).collect();
    let sides = small_box(left, entangled.iter().copied())?.unwrap_or_default();
    let extents = entangled.into_iter().zip(sides).map(|(dim, (low, high))| Extent {
        dim,
        low,
        count: high - low + 1,
    });
    Ok(extents.filter(|extent| extent.count > 1).min_by_key(|extent| extent.count))
}
