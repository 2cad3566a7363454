//! Comparisons that change at most once while a loop runs, or not at all.

use polyfold_ir::LoopId;

use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::flags::NoWrap;
use crate::range::Sign;

/// The one way in which a comparison can change while a loop runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Monotonic {
    /// Once it is true it stays true.
    Increasing,
    /// Once it is false it stays false.
    Decreasing,
}

impl Evolution<'_> {
    /// How `comparison` changes while `lp` runs, if it orders a recurrence that moves one way
    /// against something that does not move.
    pub fn monotonicity(&mut self, comparison: Comparison, lp: LoopId) -> Option<Monotonic> {
        let order = comparison.map(|e| self.address(e)).order()?;
        let moving_is_high = self.is_known_before(order.low, lp);
        let (moving, fixed) =
            if moving_is_high { (order.high, order.low) } else { (order.low, order.high) };
        let affine = self.as_affine_in(moving, lp).filter(|_| self.is_known_before(fixed, lp))?;
        let (flags, step) = (self.flags(moving), self.bounds_at(Place::Entry(lp), affine.step));
        let rises = if order.sign == Sign::Unsigned && flags.contains(NoWrap::UNSIGNED) {
            true
        } else {
            let one_way = step.is_non_negative()
                || step.max(Sign::Signed).cmp_signed(&polyfold_ir::Int::zero(step.width())).is_le();
            (one_way && flags.contains(NoWrap::walking(order.sign)))
                .then(|| step.is_non_negative())?
        };
        Some(if rises == moving_is_high { Monotonic::Increasing } else { Monotonic::Decreasing })
    }

    /// A comparison of values known before `lp` that agrees with `comparison` in every iteration.
    ///
    /// A monotonic comparison cannot change if the loop goes round only when it is in its final state.
    pub fn invariant_comparison(
        &mut self,
        comparison: Comparison,
        lp: LoopId,
    ) -> Option<Comparison> {
        if self.is_known_before(comparison.lhs, lp) && self.is_known_before(comparison.rhs, lp) {
            return Some(comparison);
        }
        let settled = match self.monotonicity(comparison, lp)? {
            Monotonic::Increasing => comparison,
            Monotonic::Decreasing => comparison.inverse(),
        };
        let first = comparison.try_map(|e| self.initial_value(e, lp))?;
        self.proves_fully(Place::BackEdge(lp), settled).then_some(first)
    }
}
