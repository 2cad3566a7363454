//! Conditions, and proofs that they hold.
//!
//! A proof is sought at a [`Place`], where the branches that lead there and the assumes on the way
//! are known to hold (`guards`). Ranges settle most questions. The rest become linear inequalities
//! over unbounded integers (`linear`), which a bounded search derives from the guards (`search`).

mod condition;
mod guards;
mod invariant;
mod linear;
mod monotonic;
mod narrowing;
mod search;

use polyfold_ir::{BlockId, Int, IntPredicate, LoopId, ValueId};

pub use self::monotonic::Monotonic;
use crate::bounds::Bounds;
use crate::condition::{Comparison, Condition, Order, Place};
use crate::evolution::Evolution;
use crate::expr::Expr;
use crate::range::{Range, Sign, predecessor, successor};

/// The values `x` for which `x predicate y` holds with some `y` within `other`; `None` if there are none.
pub(crate) fn allowed_by(predicate: IntPredicate, other: &Bounds) -> Option<Range> {
    let sign = if predicate.is_signed() { Sign::Signed } else { Sign::Unsigned };
    let (low, high, width) = (other.min(sign), other.max(sign), other.width());
    match predicate {
        IntPredicate::Eq => Some(other.range(sign).clone()),
        IntPredicate::Ne => Some(other.as_single().map_or(Range::full(width), Range::except)),
        IntPredicate::Ult | IntPredicate::Slt => {
            (high != sign.lowest(width)).then(|| Range::at_most(sign, predecessor(&high)))
        }
        IntPredicate::Ule | IntPredicate::Sle => Some(Range::at_most(sign, high)),
        IntPredicate::Ugt | IntPredicate::Sgt => {
            (low != sign.highest(width)).then(|| Range::at_least(sign, successor(&low)))
        }
        IntPredicate::Uge | IntPredicate::Sge => Some(Range::at_least(sign, low)),
    }
}

impl Evolution<'_> {
    /// Whether `lhs predicate rhs` is known to hold wherever both have a value.
    pub fn is_known(&mut self, predicate: IntPredicate, lhs: Expr, rhs: Expr) -> bool {
        self.proves_fully(Place::Anywhere, Comparison::new(predicate, lhs, rhs))
    }

    /// Whether `lhs predicate rhs` is known to hold whenever `block` begins.
    pub fn is_known_at(
        &mut self,
        predicate: IntPredicate,
        lhs: Expr,
        rhs: Expr,
        block: BlockId,
    ) -> bool {
        self.proves_fully(Place::Start(block), Comparison::new(predicate, lhs, rhs))
    }

    /// Whether `lhs predicate rhs` is known to hold whenever `lp` is entered.
    pub fn is_entry_guarded(
        &mut self,
        lp: LoopId,
        predicate: IntPredicate,
        lhs: Expr,
        rhs: Expr,
    ) -> bool {
        self.proves_fully(Place::Entry(lp), Comparison::new(predicate, lhs, rhs))
    }

    /// Whether `lhs predicate rhs` is known to hold whenever `lp` takes a back edge.
    pub fn is_backedge_guarded(
        &mut self,
        lp: LoopId,
        predicate: IntPredicate,
        lhs: Expr,
        rhs: Expr,
    ) -> bool {
        self.proves_fully(Place::BackEdge(lp), Comparison::new(predicate, lhs, rhs))
    }

    /// [`Evolution::proves`] for a caller's question, on which more effort is spent.
    pub(crate) fn proves_fully(&mut self, place: Place, goal: Comparison) -> bool {
        let goal = goal.map(|e| self.address(e));
        self.flags(goal.lhs);
        self.flags(goal.rhs);
        self.proves(place, goal)
            || (self.decide_by_ranges(place, goal).is_none() && self.solver_proves(place, goal))
    }

    /// Whether the truth value `value` is known to be true or false at `place`.
    pub(crate) fn decide(&mut self, place: Place, value: ValueId) -> Option<bool> {
        let condition = self.condition(value);
        [true, false]
            .into_iter()
            .find(|&holds| self.proves_condition(place, &condition.clone().negated_unless(holds)))
    }

    fn proves_condition(&mut self, place: Place, condition: &Condition) -> bool {
        match condition {
            Condition::Constant(holds) => *holds,
            Condition::Compare(comparison) => self.proves(place, *comparison),
            Condition::Join(join) if join.all => {
                join.parts.iter().all(|part| self.proves_condition(place, part))
            }
            Condition::Join(join) => {
                join.parts.iter().any(|part| self.proves_condition(place, part))
            }
        }
    }

    pub(crate) fn proves(&mut self, place: Place, goal: Comparison) -> bool {
        if let Some(holds) = self.decide_by_ranges(place, goal) {
            return holds;
        }
        if self.guards(place).states(goal) {
            return true;
        }
        if let Some(order) = goal.order() {
            return self.proves_order(place, order);
        }
        let difference = self.sub(goal.lhs, goal.rhs);
        let (difference, zero) =
            (self.bounds_at(place, difference), Int::zero(self.width(goal.lhs)));
        if goal.predicate == IntPredicate::Eq {
            return difference.as_single() == Some(&zero);
        }
        let orders = Sign::BOTH.into_iter().flat_map(|sign| {
            [goal, goal.swapped()].map(|c| Order { sign, strict: true, low: c.lhs, high: c.rhs })
        });
        !difference.contains(&zero)
            || orders.into_iter().any(|order| self.proves_order(place, order))
    }

    pub(crate) fn decide_by_ranges(&mut self, place: Place, goal: Comparison) -> Option<bool> {
        if goal.lhs == goal.rhs {
            return Some(goal.predicate.holds(&Int::zero(1), &Int::zero(1)));
        }
        let (lhs, rhs) = (self.bounds_at(place, goal.lhs), self.bounds_at(place, goal.rhs));
        let impossible = |predicate| match allowed_by(predicate, &rhs) {
            Some(allowed) => allowed.complement().is_some_and(|excluded| lhs.is_within(&excluded)),
            None => true,
        };
        [true, false].into_iter().find(|&holds| {
            impossible(if holds { goal.predicate.inverse() } else { goal.predicate })
        })
    }
}
