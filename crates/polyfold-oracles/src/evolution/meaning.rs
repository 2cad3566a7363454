//! What an expression means, computed plainly from the state of a run.

use std::collections::HashMap;

use polyfold_ir::{Int, LoopId, ValueId};
use polyfold_scev::{CastKind, Comparison, Evolution, Expr, Node, Sign};

#[derive(Default)]
pub(super) struct State {
    /// The latest value of everything that is not poison.
    pub(super) values: HashMap<ValueId, Int>,
    pub(super) iterations: HashMap<LoopId, i128>,
}

pub(super) fn read(value: &Int, sign: Sign) -> i128 {
    value.to_i128(sign == Sign::Signed).expect("test values are narrow")
}

pub(super) fn fits(number: i128, width: u32, sign: Sign) -> bool {
    read(&Int::new(width, number), sign) == number
}

impl State {
    /// The value of `e`; `None` if it is poison or divides by zero.
    pub(super) fn value(&self, evolution: &Evolution<'_>, e: Expr) -> Option<Int> {
        let (width, part) = (evolution.width(e), |part: &Expr| self.value(evolution, *part));
        let all = || evolution.operands(e).iter().map(part).collect::<Option<Vec<Int>>>();
        match evolution.node(e) {
            Node::Constant(value) => Some(value.clone()),
            Node::Unknown(value) => self.values.get(value).cloned(),
            Node::Cast(CastKind::SignExtend, inner) => Some(part(inner)?.sext_or_trunc(width)),
            Node::Cast(_, inner) => Some(part(inner)?.zext_or_trunc(width)),
            Node::Add(_) => all()?.into_iter().reduce(|a, b| &a + &b),
            Node::Mul(_) => all()?.into_iter().reduce(|a, b| &a * &b),
            Node::UDiv(a, b) => part(a)?.udiv(&part(b)?),
            Node::Recurrence(lp, _) => {
                let mut chain = all()?;
                for _ in 0..*self.iterations.get(lp)? {
                    (1..chain.len()).for_each(|at| chain[at - 1] = &chain[at - 1] + &chain[at]);
                }
                Some(chain.swap_remove(0))
            }
            Node::MinMax(kind, _) => {
                let direction = if kind.is_max() { 1 } else { -1 };
                all()?.into_iter().max_by_key(|value| direction * read(value, kind.sign()))
            }
            Node::SequentialUMin(parts) => {
                parts.iter().try_fold(Int::all_ones(width), |least, next| {
                    let next = if least.is_zero() { least.clone() } else { part(next)? };
                    Some(std::cmp::min_by(least, next, Int::cmp_unsigned))
                })
            }
            _ => None,
        }
    }

    pub(super) fn number(&self, evolution: &Evolution<'_>, e: Expr, sign: Sign) -> Option<i128> {
        self.value(evolution, e).map(|value| read(&value, sign))
    }

    pub(super) fn holds(&self, evolution: &Evolution<'_>, comparison: Comparison) -> Option<bool> {
        Some(comparison.predicate.holds(
            &self.value(evolution, comparison.lhs)?,
            &self.value(evolution, comparison.rhs)?,
        ))
    }

    /// The outermost operation of `e` on unbounded integers. A step is read by `step_sign`.
    pub(super) fn unbounded(
        &self,
        evolution: &Evolution<'_>,
        e: Expr,
        sign: Sign,
        step_sign: Sign,
    ) -> Option<i128> {
        let number = |part: &Expr| self.number(evolution, *part, sign);
        match evolution.node(e) {
            Node::Add(parts) => parts.iter().map(number).sum(),
            Node::Mul(parts) => {
                parts.iter().try_fold(1, |product: i128, part| product.checked_mul(number(part)?))
            }
            Node::Recurrence(lp, parts) if parts.len() == 2 => Some(
                number(&parts[0])?
                    + self.number(evolution, parts[1], step_sign)? * self.iterations.get(lp)?,
            ),
            _ => None,
        }
    }
}
