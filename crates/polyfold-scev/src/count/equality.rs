//! Exits on `==` and `!=`.
//!
//! `{a,+,s}` first reaches zero at the least `t` with `s·t ≡ -a` modulo `2^w`. With `s = 2^k·odd`
//! there is such a `t` only if `2^k` divides `a`, and then it is `(-a·odd⁻¹ mod 2^w) / 2^k`. A
//! counter that cannot come round to its start, and must hit zero, does so after `|a| / |s|` steps.

use polyfold_ir::{Int, LoopId};

use super::exit::{Exit, Limit};
use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};
use crate::flags::NoWrap;
use crate::fold::{Affine, inverse};
use crate::range::Sign;
use crate::trips::Assumption;

impl Evolution<'_> {
    /// An affine recurrence that is zero exactly when the sides of `comparison` are equal.
    fn gap(&mut self, lp: LoopId, comparison: Comparison) -> Option<Affine> {
        if !self.exprs[comparison.lhs].has_recurrence && !self.exprs[comparison.rhs].has_recurrence
        {
            return None;
        }
        let mut gap = self.sub(comparison.lhs, comparison.rhs);
        while let Node::Cast(CastKind::ZeroExtend | CastKind::SignExtend, narrow) = *self.node(gap)
        {
            gap = narrow;
        }
        self.as_affine_in(gap, lp)
    }

    /// The loop goes on while two things are equal: once at most, if they move apart.
    pub(super) fn until_different(&mut self, lp: LoopId, stay: Comparison) -> Option<Limit> {
        let gap = self.gap(lp, stay)?;
        let width = self.width(gap.step);
        if self.bounds_at(Place::Entry(lp), gap.step).contains(&Int::zero(width)) {
            return None;
        }
        let one = self.int(width, 1);
        let differs = self.min_max(MinMax::UMin, &[gap.start, one]);
        let count = self.sub(one, differs);
        Some(self.exactly(lp, count, None))
    }

    pub(super) fn until_equal(&mut self, exit: &mut Exit, stay: Comparison) -> Option<Limit> {
        let gap = self.gap(exit.lp, stay)?;
        let is_unit = self.as_constant(gap.step).is_some_and(|step| step.abs().is_one());
        let direct = is_unit || (self.never_comes_round(exit, gap) && self.goes_on_until(exit));
        let count = direct
            .then(|| self.steps_to_zero(exit, gap))
            .flatten()
            .or_else(|| self.solve_congruence(exit, gap))?;
        Some(self.exactly(exit.lp, count, None))
    }

    /// Whether a recurrence stays short of a full turn, given that the sole exit depends on
    /// nothing else that varies. Stepping by a power of two, it would repeat itself for ever.
    pub(super) fn never_comes_round(&mut self, exit: &Exit, counter: Affine) -> bool {
        self.flags(counter.whole).contains(NoWrap::SELF)
            || (self.is_power_of_two_apart_from_sign(counter.step) && self.must_be_taken(exit))
    }

    fn is_power_of_two_apart_from_sign(&self, e: Expr) -> bool {
        let (coefficient, factors) = self.split_coefficient(e);
        let is_vscale = |&factor: &Expr| {
            *self.node(factor) == Node::VScale
                && self.program.function.attributes().has("vscale_range")
        };
        coefficient.abs().exact_log2().is_some() && factors.iter().all(is_vscale)
    }

    fn steps_to_zero(&mut self, exit: &Exit, gap: Affine) -> Option<Expr> {
        let step = self.bounds_at(Place::Entry(exit.lp), gap.step);
        let (distance, stride) = match () {
            () if step.is_non_negative() => (self.negate(gap.start), gap.step),
            () if step.max(Sign::Signed).is_negative() => (gap.start, self.negate(gap.step)),
            () => return None,
        };
        let stride = self.nonzero_stride(exit, stride, &step)?;
        Some(self.udiv(distance, stride))
    }

    /// `stride`, made safe to divide by. It may be zero only if the loop must then end at once.
    pub(super) fn nonzero_stride(
        &mut self,
        exit: &Exit,
        stride: Expr,
        step: &crate::bounds::Bounds,
    ) -> Option<Expr> {
        if !step.contains(&Int::zero(step.width())) {
            return Some(stride);
        }
        let one = self.int(step.width(), 1);
        self.must_be_taken(exit).then(|| self.min_max(MinMax::UMax, &[stride, one]))
    }

    fn solve_congruence(&mut self, exit: &mut Exit, gap: Affine) -> Option<Expr> {
        let step = self.as_constant(gap.step)?.clone();
        let (twos, width) = (step.trailing_zeros(), step.bits());
        if self.bounds_at(Place::Entry(exit.lp), gap.start).zeros < twos
            && !self.must_be_taken(exit)
        {
            let (rest, zero) = (self.low_bits(gap.start, twos), self.int(width, 0));
            let divisible = Comparison::equals(rest, zero);
            if self.decide_by_ranges(Place::Entry(exit.lp), divisible) == Some(false)
                || !exit.assume(Assumption::Holds(divisible))
            {
                return None;
            }
        }
        // The high bits of the inverse are free, since they multiply a multiple of `2^twos`.
        let odd_inverse =
            inverse(&step.lshr(twos).zext_or_trunc(width - twos)).sext_or_trunc(width);
        let scaled = self.scaled_product(&-&odd_inverse, &[gap.start]);
        Some(self.udiv_by(scaled, Int::power_of_two(width, twos)))
    }
}
