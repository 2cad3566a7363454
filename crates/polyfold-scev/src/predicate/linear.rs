//! Expressions as linear forms over unbounded integers.
//!
//! The *residue* of an expression is a form congruent to it modulo `2^width`, found by reading its
//! sums, constant multiples and affine recurrences as if they did not wrap. The residue is the
//! *value*, under a reading of the sign, if flags or ranges show that it stays in that reading's
//! window. What cannot be taken apart is an atom.

use std::rc::Rc;

use polyfold_ir::IntPredicate;
use smallvec::SmallVec;

use crate::condition::{Order, Place};
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, Node};
use crate::flags::NoWrap;
use crate::linear::{Atom, Fact, LinearForm};
use crate::range::Sign;

impl Evolution<'_> {
    /// The least and the greatest value of `form` by the ranges of its atoms, where they fit.
    pub(super) fn interval(&mut self, place: Place, form: &LinearForm) -> [Option<i128>; 2] {
        let mut ends = [Some(form.constant); 2];
        for &(atom, coefficient) in &form.terms {
            let mut own = match atom {
                Atom::Value(e, sign) => {
                    let bounds = self.bounds_at(place, e);
                    [sign.read(&bounds.min(sign)), sign.read(&bounds.max(sign))]
                }
                Atom::Iteration(lp) => [
                    Some(0),
                    self.iteration_limit(lp).and_then(|limit| Sign::Unsigned.read(&limit)),
                ],
            };
            if coefficient < 0 {
                own.reverse();
            }
            ends = [0, 1].map(|end| ends[end]?.checked_add(own[end]?.checked_mul(coefficient)?));
        }
        ends
    }

    /// The value of `e` under a reading.
    pub(crate) fn form(&mut self, place: Place, e: Expr, sign: Sign) -> LinearForm {
        if let Some(value) = self.as_constant(e).and_then(|value| sign.read(value)) {
            return LinearForm::constant(value);
        }
        self.memoized(
            |caches| &mut caches.forms,
            (place, e, sign),
            |this| {
                let non_negative = this.bounds_at(place, e).is_non_negative();
                let first = if non_negative { Sign::Unsigned } else { sign };
                let exact = this
                    .exact_form(place, e, first)
                    .or_else(|| non_negative.then(|| this.exact_form(place, e, Sign::Signed))?);
                exact.unwrap_or_else(|| LinearForm::atom(Atom::Value(e, first)))
            },
        )
    }

    fn exact_form(&mut self, place: Place, e: Expr, sign: Sign) -> Option<LinearForm> {
        let (node, flags) =
            (self.node(e).clone(), self.bounds_at(place, e).flags | self.exprs[e].flags);
        match node {
            Node::Cast(CastKind::ZeroExtend, inner) => {
                Some(self.form(place, inner, Sign::Unsigned))
            }
            Node::Cast(CastKind::SignExtend, inner) if sign.is_signed() => {
                Some(self.form(place, inner, sign))
            }
            Node::Add(addends) if flags.contains(NoWrap::of(sign)) => {
                addends.iter().try_fold(LinearForm::default(), |sum, &addend| {
                    sum.plus(1, &self.form(place, addend, sign))
                })
            }
            Node::Mul(factors) if flags.contains(NoWrap::of(sign)) && factors.len() == 2 => {
                let factor = sign.read(self.as_constant(factors[0])?)?;
                self.form(place, factors[1], sign).scaled(factor)
            }
            Node::Recurrence(lp, operands) if flags.contains(NoWrap::walking(sign)) => {
                let step = self.as_i64(operands[1])?;
                self.form(place, operands[0], sign)
                    .plus(step.into(), &LinearForm::atom(Atom::Iteration(lp)))
            }
            _ => {
                let (residue, width) = (self.residue(place, e, sign)?, self.width(e));
                let inside = |margin: Option<LinearForm>| {
                    margin
                        .and_then(|margin| self.interval(place, &margin)[0])
                        .is_some_and(|least| least >= 0)
                };
                residue.window_margins(sign, width).into_iter().all(inside).then_some(residue)
            }
        }
    }

    /// A form congruent to `e`, if `e` is taken apart at all. Its atoms are read by `sign`.
    pub(super) fn residue(&mut self, place: Place, e: Expr, sign: Sign) -> Option<LinearForm> {
        let part = |this: &mut Self, part: Expr| {
            this.residue(place, part, sign).unwrap_or_else(|| this.form(place, part, sign))
        };
        match self.node(e).clone() {
            Node::Constant(value) => Sign::Signed.read(&value).map(LinearForm::constant),
            Node::Cast(CastKind::Truncate, inner) => Some(self.form(place, inner, sign)),
            Node::Cast(CastKind::SignExtend, inner) => Some(self.form(place, inner, Sign::Signed)),
            Node::Add(addends) => addends
                .iter()
                .try_fold(LinearForm::default(), |sum, &addend| sum.plus(1, &part(self, addend))),
            Node::Mul(factors) if factors.len() == 2 => {
                let factor = self.as_i64(factors[0])?;
                part(self, factors[1]).scaled(factor.into())
            }
            Node::Recurrence(lp, operands) if operands.len() == 2 => {
                let step = self.as_i64(operands[1])?;
                part(self, operands[0]).plus(step.into(), &LinearForm::atom(Atom::Iteration(lp)))
            }
            _ => None,
        }
    }

    /// The form that is non-negative exactly when `order` holds.
    pub(super) fn slack(&mut self, place: Place, order: Order) -> Option<LinearForm> {
        let low = self.form(place, order.low, order.sign);
        self.form(place, order.high, order.sign).plus(-1, &low)?.offset(-i128::from(order.strict))
    }

    pub(super) fn facts(&mut self, place: Place) -> Rc<[Fact]> {
        self.memoized(
            |caches| &mut caches.facts,
            place,
            |this| {
                let mut facts = Vec::new();
                for &guard in &this.guards(place).comparisons {
                    if let Some(order) = guard.order() {
                        facts.extend(this.slack(place, order).map(Fact::NonNegative));
                        continue;
                    }
                    let mut differences: Vec<LinearForm> = Vec::new();
                    for sign in Sign::BOTH
                        .into_iter()
                        .filter(|_| this.width(guard.lhs) > 1)
                        .collect::<SmallVec<[Sign; 2]>>()
                    {
                        let both_ways = [guard, guard.swapped()].map(|view| Order {
                            sign,
                            strict: false,
                            low: view.lhs,
                            high: view.rhs,
                        });
                        differences.extend(
                            both_ways.into_iter().filter_map(|order| this.slack(place, order)),
                        );
                    }
                    if differences.len() == 4 && differences[0] == differences[2] {
                        differences.truncate(2);
                    }
                    let fact = if guard.predicate == IntPredicate::Eq {
                        Fact::NonNegative
                    } else {
                        Fact::NonZero
                    };
                    facts.extend(differences.into_iter().map(fact));
                }
                facts.into()
            },
        )
    }
}
