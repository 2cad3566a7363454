//! Exits of loops whose counters start at constants, or must end at one.
//!
//! A constant recurrence of degree one or two is a polynomial over the unbounded integers, and
//! the values that keep the loop going repeat as windows every `2^w`. The polynomial turns at most
//! once, so bisection finds where it first leaves its window. There the loop ends, unless the step
//! has jumped into another window, from which the search goes on.

use num_bigint::BigInt;
use num_integer::Integer;
use polyfold_ir::{BinaryOp, Int, LoopId, Op, ValueId};

use super::exit::Limit;
use crate::condition::{Comparison, Condition};
use crate::evolution::Evolution;
use crate::expr::{Expr, Node};
use crate::facts::Iteration;
use crate::predicate::allowed_by;
use crate::range::Range;

/// The most windows that a polynomial is followed through.
const MAX_WINDOWS: usize = 16;

/// The operands of `{a,+,b,+,c}`, read as signed.
struct Quadratic([BigInt; 3]);

impl Quadratic {
    fn at(&self, t: &BigInt) -> BigInt {
        let [a, b, c] = &self.0;
        a + b * t + c * (t * (t - 1) / 2)
    }

    /// The first iteration after `from` with a value outside `low..=high`.
    fn leaves(&self, from: BigInt, low: &BigInt, high: &BigInt) -> BigInt {
        let [_, b, c] = &self.0;
        let is_outside = |t: &BigInt| !(low..=high).contains(&&self.at(t));
        let turn =
            if *c == BigInt::ZERO { from.clone() } else { (-b).div_ceil(c).max(from.clone()) };
        let (mut inside, mut outside) = (from, turn);
        while !is_outside(&outside) {
            let reach = (&outside - &inside) * 2 + 1;
            inside = outside.clone();
            outside += reach;
        }
        while &outside - &inside > 1.into() {
            let middle = (&inside + &outside) / 2;
            if is_outside(&middle) { outside = middle } else { inside = middle }
        }
        outside
    }

    fn first_outside(&self, stay: &Range) -> Option<BigInt> {
        let mut t = BigInt::ZERO;
        for _ in 0..MAX_WINDOWS {
            let value = self.at(&t);
            let wrapped = Int::from_big(stay.width(), &value);
            if !stay.contains(&wrapped) {
                return Some(t);
            }
            let low = value - (&wrapped - stay.first()).unsigned();
            t = self.leaves(t, &low, &(&low + stay.span().unsigned()));
        }
        None
    }
}

impl Evolution<'_> {
    /// The count for a constant recurrence that is compared with a constant.
    pub(super) fn leave_window(&mut self, lp: LoopId, stay: Comparison) -> Option<Expr> {
        let bound = Range::single(self.as_constant(stay.rhs)?.clone());
        let chain = self.as_chain(stay.lhs, lp).filter(|chain| (2..=3).contains(&chain.len()))?;
        // A congruence is solved without a search.
        if chain.len() == 2 && stay.predicate == polyfold_ir::IntPredicate::Ne {
            return None;
        }
        let operand = |at: usize| {
            chain.get(at).map_or(Some(BigInt::ZERO), |&e| self.as_constant(e).map(Int::signed))
        };
        let polynomial = Quadratic([operand(0)?, operand(1)?, operand(2)?]);
        let window =
            allowed_by(stay.predicate, &bound.into()).filter(|window| !window.is_full())?;
        let count = polynomial.first_outside(&window)?;
        Some(self.constant(Int::from_big(window.width().max(count.bits() as u32), &count)))
    }

    fn holds_in(&mut self, condition: &Condition, iteration: &mut Iteration) -> Option<bool> {
        match condition {
            Condition::Constant(holds) => Some(*holds),
            Condition::Compare(comparison) => {
                let known = comparison.try_map(|e| self.evaluate(e, iteration))?;
                Some(
                    known
                        .predicate
                        .holds(self.as_constant(known.lhs)?, self.as_constant(known.rhs)?),
                )
            }
            Condition::Join(join) => {
                let parts: Vec<_> =
                    join.parts.iter().map(|part| self.holds_in(part, iteration)).collect();
                if parts.contains(&Some(!join.all)) {
                    Some(!join.all)
                } else {
                    (!parts.contains(&None)).then_some(join.all)
                }
            }
        }
    }

    /// The count of a short loop on constants, by running it.
    pub(super) fn run_until_exit(&mut self, lp: LoopId, stay: &Condition) -> Option<Expr> {
        let (mut iteration, mut count) = (self.first_iteration(lp), 0);
        while self.holds_in(stay, &mut iteration)? {
            (iteration, count) = (self.next_iteration(iteration)?, count + 1);
        }
        Some(self.int(32, count))
    }

    /// A PHI that is shifted in each iteration has lost all its bits after at most as many
    /// iterations as it is wide. The loop ends by then if it cannot go on with what is left.
    pub(super) fn limit_of_shifting(&mut self, lp: LoopId, stay: &Condition) -> Option<Limit> {
        let most = self.program.function.phis(self.program.header(lp)).iter().find_map(|&phi| {
            let (steps, ends) = self.shifts_until_settled(phi, lp)?;
            let fails = |end: Expr| {
                self.holds_in(stay, &mut Iteration::with_phi(lp, phi, end)) == Some(false)
            };
            ends.into_iter().all(fails).then_some(steps)
        })?;
        Some(self.at_most(lp, most))
    }

    /// The number of iterations after which `phi` no longer changes, and the values it may end at.
    fn shifts_until_settled(&mut self, phi: ValueId, lp: LoopId) -> Option<(Int, Vec<Expr>)> {
        let (function, (entry, repeat)) =
            (self.program.function, self.program.entry_and_repeat(phi, lp)?);
        let &Op::Binary { op, lhs, rhs } = function.op(repeat)? else {
            return None;
        };
        let amount = function.as_int(rhs).filter(|_| lhs == phi)?;
        let (width, own) = (amount.bits(), self.of(phi)?);
        let lost = match op {
            _ if *self.node(own) != Node::Unknown(phi) => return None,
            BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => {
                u32::try_from(amount.to_u64()?).ok()?
            }
            BinaryOp::Mul => amount.trailing_zeros(),
            BinaryOp::UDiv => amount.active_bits().checked_sub(1)?,
            _ => return None,
        };
        let start = self.of(entry)?;
        let start = self.bounds_at(crate::condition::Place::Entry(lp), start);
        let signs = [start.min(crate::Sign::Signed), start.max(crate::Sign::Signed)];
        let ends =
            signs.map(|end| self.int(width, -i64::from(op == BinaryOp::AShr && end.is_negative())));
        (lost > 0).then(|| (Int::new(width, width.div_ceil(lost).into()), ends.into()))
    }
}
