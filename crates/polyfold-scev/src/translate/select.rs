//! Selects that are minima or maxima.
//!
//! `a < b ? a + x : b + x` is `min(a, b) + x`, and with the arms exchanged it is a maximum. A
//! select of truth values with one constant arm is a sequential minimum, which keeps the other
//! arm's poison to itself as the select does.

use polyfold_ir::{IntPredicate, Op, ValueId};

use crate::condition::Comparison;
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};

impl Evolution<'_> {
    pub(super) fn translate_select(
        &mut self,
        condition: ValueId,
        if_true: Expr,
        if_false: Expr,
    ) -> Option<Expr> {
        let test = self.of(condition)?;
        if let Some(value) = self.as_constant(test) {
            return Some(if value.is_one() { if_true } else { if_false });
        }
        if if_true == if_false {
            return Some(if_true);
        }
        if let Some(&Op::ICmp { predicate, lhs, rhs }) = self.program.function.op(condition)
            && self.program.is_numeric(lhs)
        {
            let comparison =
                Comparison { predicate, lhs: self.operand(lhs), rhs: self.operand(rhs) };
            let chosen = match predicate {
                _ if self.width(comparison.lhs) > self.width(if_true) => None,
                IntPredicate::Eq => self.select_on_zero(comparison, if_true, if_false),
                IntPredicate::Ne => self.select_on_zero(comparison, if_false, if_true),
                _ => self.select_on_order(comparison, if_true, if_false),
            };
            if chosen.is_some() {
                return chosen;
            }
        }
        self.select_truth(test, if_true, if_false)
    }

    fn select_on_order(
        &mut self,
        comparison: Comparison,
        if_true: Expr,
        if_false: Expr,
    ) -> Option<Expr> {
        let order = comparison.order()?;
        let mut ends = [order.low, order.high];
        if !self.is_pointer(if_true) {
            ends = ends.map(|end| self.extend(end, self.width(if_true), order.sign));
        }
        [false, true].into_iter().find_map(|is_max| {
            let (when_true, when_false) =
                if is_max { (ends[1], ends[0]) } else { (ends[0], ends[1]) };
            let kind = MinMax::new(order.sign, is_max);
            if self.is_pointer(if_true) {
                return ((if_true, if_false) == (when_true, when_false))
                    .then(|| self.min_max(kind, &ends));
            }
            let addend = self.sub(if_true, when_true);
            (addend == self.sub(if_false, when_false)).then(|| {
                let extreme = self.min_max(kind, &ends);
                self.add(extreme, addend)
            })
        })
    }

    /// `x == 0 ? c + y : x + y` is `umax(x, c) + y` for `c <= 1`, and `x == 0 ? 0 : umin(x, y)`
    /// is `x umin_seq umin(x, y)`.
    fn select_on_zero(
        &mut self,
        comparison: Comparison,
        if_zero: Expr,
        otherwise: Expr,
    ) -> Option<Expr> {
        if !self.is_zero(comparison.rhs) || self.is_pointer(if_zero) {
            return None;
        }
        let x = self.zero_extend(comparison.lhs, self.width(if_zero));
        let y = self.sub(otherwise, x);
        let c = self.sub(if_zero, y);
        if self.as_constant(c).is_some_and(|c| c.is_zero() || c.is_one()) {
            let raised = self.min_max(MinMax::UMax, &[x, c]);
            return Some(self.add(raised, y));
        }
        (self.is_zero(if_zero) && self.is_minimum_of(otherwise, x))
            .then(|| self.sequential_umin(&[x, otherwise]))
    }

    fn is_minimum_of(&self, e: Expr, operand: Expr) -> bool {
        match self.node(e) {
            _ if e == operand => true,
            Node::MinMax(MinMax::UMin, parts) | Node::SequentialUMin(parts) => {
                parts.iter().any(|&part| self.is_minimum_of(part, operand))
            }
            Node::Cast(CastKind::ZeroExtend, inner) => self.is_minimum_of(*inner, operand),
            _ => false,
        }
    }

    /// In one bit, `test ? x : c` is `c + (test umin_seq (x - c))`.
    fn select_truth(&mut self, test: Expr, if_true: Expr, if_false: Expr) -> Option<Expr> {
        let (test, varying, constant) =
            match (self.as_constant(if_true), self.as_constant(if_false)) {
                _ if self.width(if_true) != 1 => return None,
                (_, Some(_)) => (test, if_true, if_false),
                (Some(_), None) => (self.not(test), if_false, if_true),
                (None, None) => return None,
            };
        let change = self.sub(varying, constant);
        let taken = self.sequential_umin(&[test, change]);
        Some(self.add(constant, taken))
    }
}
