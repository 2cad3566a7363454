//! What comparisons say about the bounds of single expressions.
//!
//! `a < b` bounds each side by the other, and also the difference `b - a`. A bound on `x + c` is
//! kept as one on `x`, so it serves every offset, and it is passed on to the operands of
//! extensions, minima, maxima and quotients.

use hashbrown::HashMap;
use polyfold_ir::{Int, IntPredicate, LoopId, Op, ValueId};

use super::allowed_by;
use crate::bounds::Bounds;
use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};
use crate::range::{Range, Sign};

type Narrowed = HashMap<Expr, Bounds>;

/// How many users away from a value an assume about it is looked for.
const ASSUME_DISTANCE: usize = 3;
/// The most instructions that this search keeps at each distance.
const ASSUME_BREADTH: usize = 16;

impl Evolution<'_> {
    /// `e` as `base + offset`, where the offset may come out of the start of a recurrence.
    pub(crate) fn split_offset(&mut self, e: Expr) -> (Expr, Int) {
        if let Node::Recurrence(lp, operands) = self.node(e).clone() {
            let mut operands = operands.0;
            let (start, offset) = self.split_offset(operands[0]);
            operands[0] = start;
            return (self.recurrence(lp, &operands), offset);
        }
        let (offset, base) = self.split_constant(e);
        (base.unwrap_or_else(|| self.int(offset.bits(), 0)), offset)
    }

    fn narrowed_bounds(&mut self, e: Expr, bounds: Bounds, narrowed: &Narrowed) -> Bounds {
        if narrowed.is_empty() {
            return bounds;
        }
        let (base, offset) = self.split_offset(e);
        match narrowed.get(&base) {
            Some(known) => bounds.narrow(&known.shift(&offset)),
            None => bounds,
        }
    }

    pub(crate) fn narrow_by_guards(&mut self, place: Place, e: Expr, bounds: Bounds) -> Bounds {
        let guards = self.guards(place);
        self.narrowed_bounds(e, bounds, &guards.narrowed)
    }

    pub(super) fn narrow_by(&mut self, comparison: Comparison, narrowed: &mut Narrowed) {
        let [lhs, rhs] = [comparison.lhs, comparison.rhs].map(|e| {
            let bounds = self.bounds(e);
            self.narrowed_bounds(e, bounds, narrowed)
        });
        for (view, own, other) in [(comparison, &lhs, &rhs), (comparison.swapped(), &rhs, &lhs)] {
            if let Some(allowed) = allowed_by(view.predicate, other) {
                self.record(view.lhs, own.clone().within(allowed), narrowed);
            }
        }
        if lhs.as_single().is_some() || rhs.as_single().is_some() {
            return;
        }
        let zero = Int::zero(lhs.width());
        let (low, high, distance) = match comparison.order() {
            Some(order) => {
                let (low, high) =
                    if order.low == comparison.lhs { (&lhs, &rhs) } else { (&rhs, &lhs) };
                let least = Int::new(lhs.width(), order.strict.into());
                (
                    order.low,
                    order.high,
                    Range::new(least, &high.max(order.sign) - &low.min(order.sign)),
                )
            }
            None if comparison.predicate == IntPredicate::Eq => {
                (comparison.lhs, comparison.rhs, Range::single(zero))
            }
            None => (comparison.lhs, comparison.rhs, Range::except(&zero)),
        };
        for (a, b, range) in [(low, high, distance.negate()), (high, low, distance)] {
            let difference = self.sub(a, b);
            self.record(difference, range.into(), narrowed);
        }
    }

    fn record(&mut self, e: Expr, bounds: Bounds, narrowed: &mut Narrowed) {
        if self.as_constant(e).is_some() || self.is_oversized(e) {
            return;
        }
        let (base, offset) = self.split_offset(e);
        let mut bounds = bounds.shift(&-&offset).narrow(&self.bounds(base));
        if let Some(earlier) = narrowed.get(&base) {
            bounds = bounds.narrow(earlier);
        }
        if narrowed.insert(base, bounds.clone()).as_ref() != Some(&bounds) {
            self.record_operands(base, &bounds, narrowed);
        }
    }

    fn record_operands(&mut self, e: Expr, bounds: &Bounds, narrowed: &mut Narrowed) {
        let unsigned = Sign::Unsigned;
        match self.node(e).clone() {
            Node::Cast(CastKind::ZeroExtend | CastKind::SignExtend, inner) => {
                let width = self.width(inner);
                self.record(
                    inner,
                    Bounds::by_sign(bounds.zeros.min(width), |sign| {
                        bounds.range(sign).truncate(width)
                    }),
                    narrowed,
                );
            }
            Node::Cast(CastKind::Truncate, inner)
                if bounds.as_single().is_some_and(Int::is_zero) =>
            {
                self.record(
                    inner,
                    Bounds::by_sign(bounds.width(), |_| Range::full(self.width(inner))),
                    narrowed,
                );
            }
            Node::MinMax(kind, operands) => {
                let sign = kind.sign();
                let range = if kind.is_max() {
                    Range::at_most(sign, bounds.max(sign))
                } else {
                    Range::at_least(sign, bounds.min(sign))
                };
                operands
                    .iter()
                    .for_each(|&operand| self.record(operand, range.clone().into(), narrowed));
            }
            Node::UDiv(dividend, divisor) => {
                if let Some(least) =
                    self.bounds(divisor).min(unsigned).checked_mul(&bounds.min(unsigned), false)
                {
                    self.record(dividend, Range::at_least(unsigned, least).into(), narrowed);
                }
            }
            _ => {}
        }
    }

    /// Narrows the bounds of the unknown `e` by the assumes that follow `value` for certain.
    pub(crate) fn narrow_by_assumes(&mut self, value: ValueId, e: Expr, bounds: Bounds) -> Bounds {
        let (mut comparisons, mut narrowed) = (Vec::new(), Narrowed::new());
        for assumed in self.assumed_after(value) {
            self.condition(assumed).consequences(&mut comparisons);
        }
        comparisons.into_iter().for_each(|comparison| self.narrow_by(comparison, &mut narrowed));
        let e = self.address(e);
        self.narrowed_bounds(e, bounds, &narrowed)
    }

    fn assumed_after(&self, value: ValueId) -> Vec<ValueId> {
        let (program, mut assumed) = (&self.program, Vec::new());
        let mut reached = Vec::from_iter(program.has_assertions().then_some(value));
        for _ in 0..ASSUME_DISTANCE {
            let users = reached.iter().flat_map(|&used| program.users(used)).copied();
            let passes = |&user: &ValueId| {
                matches!(
                    program.function.op(user),
                    Some(Op::ICmp { .. } | Op::Binary { .. } | Op::Cast { .. })
                )
            };
            reached = users.filter(passes).take(ASSUME_BREADTH).collect();
            for &test in
                reached.iter().filter(|&&test| program.function.ty(test).int_bits() == Some(1))
            {
                let certain = |&user: &ValueId| {
                    program.function.intrinsic(user) == Some("assume")
                        && program.arguments(user) == [test]
                        && program.must_reach(program.definition(value), user)
                };
                assumed.extend(program.users(test).iter().any(certain).then_some(test));
            }
        }
        assumed
    }

    /// An expression that equals `e` whenever `lp` is entered, and shows in its form what the
    /// guards say of its unknowns: `n` becomes `umin(n, 15)` behind `n < 16`, and `4·(n / 4)`
    /// behind `n % 4 == 0`.
    pub fn under_guards(&mut self, e: Expr, lp: LoopId) -> Expr {
        self.rewrite(e, |this, part| {
            let is_leaf =
                matches!(this.node(part), Node::Unknown(_) | Node::Cast(CastKind::PtrToInt, _));
            (is_leaf && !this.is_pointer(part)).then(|| this.leaf_under_guards(part, lp))
        })
    }

    fn leaf_under_guards(&mut self, leaf: Expr, lp: LoopId) -> Expr {
        let (anywhere, guarded) = (self.bounds(leaf), self.bounds_at(Place::Entry(lp), leaf));
        if let Some(value) = guarded.as_single() {
            return self.constant(value.clone());
        }
        let mut shown = leaf;
        for (sign, is_max) in Sign::BOTH.into_iter().flat_map(|sign| [(sign, true), (sign, false)])
        {
            let end = if is_max { Bounds::min } else { Bounds::max };
            if end(&guarded, sign) != end(&self.bounds(shown), sign) {
                let end = self.constant(end(&guarded, sign));
                shown = self.min_max(MinMax::new(sign, is_max), &[shown, end]);
            }
        }
        let power = (guarded.zeros > anywhere.zeros)
            .then(|| self.constant(Int::power_of_two(guarded.width(), guarded.zeros)));
        match self.guarded_divisor(leaf, lp).or(power) {
            Some(divisor) => {
                let quotient = self.udiv(shown, divisor);
                self.mul(quotient, divisor)
            }
            None => shown,
        }
    }

    fn guarded_divisor(&mut self, leaf: Expr, lp: LoopId) -> Option<Expr> {
        self.guards(Place::Entry(lp)).comparisons.iter().find_map(|guard| {
            let vanishes = guard.predicate == IntPredicate::Eq && self.is_zero(guard.rhs);
            let (dividend, divisor) = self.as_urem(guard.lhs).filter(|_| vanishes)?;
            (dividend == leaf).then_some(divisor)
        })
    }
}
