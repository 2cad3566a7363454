//! Expressions as linear forms over unbounded integers.
//!
//! The *residue* of an expression is a form congruent to it modulo `2^width`, found by reading its
//! sums, constant multiples and affine recurrences as if they did not wrap. The residue is the
//! *value*, under a reading of the sign, if flags or ranges show that it stays in that reading's
//! window. What cannot be taken apart is an atom. Coefficients are `i128`, and arithmetic that
//! would overflow them gives up.

use std::rc::Rc;

use polyfold_ir::{IntPredicate, LoopId};
use smallvec::SmallVec;

use super::{Order, Place};
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, Node};
use crate::facts::NoWrap;
use crate::range::Sign;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Atom {
    /// An expression under a reading. One that is never negative is always read as unsigned.
    Value(Expr, Sign),
    /// The number of a loop's iteration.
    Iteration(LoopId),
}

/// `constant + Σ coefficient × atom`, with the atoms in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Form {
    pub(super) terms: SmallVec<[(Atom, i128); 2]>,
    pub(super) constant: i128,
}

/// A guard in linear form.
pub(crate) enum Fact {
    NonNegative(Form),
    NonZero(Form),
}

impl Form {
    pub(super) fn constant(constant: i128) -> Self {
        Self { terms: SmallVec::new(), constant }
    }

    fn atom(atom: Atom) -> Self {
        Self { terms: SmallVec::from_slice(&[(atom, 1)]), constant: 0 }
    }

    pub(super) fn coefficient(&self, atom: Atom) -> i128 {
        self.terms.iter().find(|(own, _)| *own == atom).map_or(0, |&(_, coefficient)| coefficient)
    }

    /// `self + factor × other`.
    pub(crate) fn plus(mut self, factor: i128, other: &Self) -> Option<Self> {
        self.constant = self.constant.checked_add(factor.checked_mul(other.constant)?)?;
        for &(atom, coefficient) in &other.terms {
            let added = factor.checked_mul(coefficient)?;
            match self.terms.binary_search_by_key(&atom, |&(own, _)| own) {
                Ok(at) => self.terms[at].1 = self.terms[at].1.checked_add(added)?,
                Err(at) => self.terms.insert(at, (atom, added)),
            }
        }
        self.terms.retain(|(_, coefficient)| *coefficient != 0);
        Some(self)
    }

    pub(crate) fn offset(self, amount: i128) -> Option<Self> {
        self.plus(1, &Self::constant(amount))
    }

    pub(crate) fn scaled(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// The forms that are non-negative when `self` is not below, and not above, a reading's window.
    pub(crate) fn window_margins(&self, sign: Sign, width: u32) -> [Option<Self>; 2] {
        let (low, high) = (sign.read(&sign.lowest(width)), sign.read(&sign.highest(width)));
        [
            low.and_then(|low| self.clone().plus(-1, &Self::constant(low))),
            high.and_then(|high| Self::constant(high).plus(-1, self)),
        ]
    }
}

impl Evolution<'_> {
    /// The least and the greatest value of `form` by the ranges of its atoms, where they fit.
    pub(super) fn interval(&mut self, place: Place, form: &Form) -> [Option<i128>; 2] {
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
    pub(crate) fn form(&mut self, place: Place, e: Expr, sign: Sign) -> Form {
        if let Some(value) = self.as_constant(e).and_then(|value| sign.read(value)) {
            return Form::constant(value);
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
                exact.unwrap_or_else(|| Form::atom(Atom::Value(e, first)))
            },
        )
    }

    fn exact_form(&mut self, place: Place, e: Expr, sign: Sign) -> Option<Form> {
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
                addends.iter().try_fold(Form::default(), |sum, &addend| {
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
                    .plus(step.into(), &Form::atom(Atom::Iteration(lp)))
            }
            _ => {
                let (residue, width) = (self.residue(place, e, sign)?, self.width(e));
                let inside = |margin: Option<Form>| {
                    margin
                        .and_then(|margin| self.interval(place, &margin)[0])
                        .is_some_and(|least| least >= 0)
                };
                residue.window_margins(sign, width).into_iter().all(inside).then_some(residue)
            }
        }
    }

    /// A form congruent to `e`, if `e` is taken apart at all. Its atoms are read by `sign`.
    pub(super) fn residue(&mut self, place: Place, e: Expr, sign: Sign) -> Option<Form> {
        let part = |this: &mut Self, part: Expr| {
            this.residue(place, part, sign).unwrap_or_else(|| this.form(place, part, sign))
        };
        match self.node(e).clone() {
            Node::Constant(value) => Sign::Signed.read(&value).map(Form::constant),
            Node::Cast(CastKind::Truncate, inner) => Some(self.form(place, inner, sign)),
            Node::Cast(CastKind::SignExtend, inner) => Some(self.form(place, inner, Sign::Signed)),
            Node::Add(addends) => addends
                .iter()
                .try_fold(Form::default(), |sum, &addend| sum.plus(1, &part(self, addend))),
            Node::Mul(factors) if factors.len() == 2 => {
                let factor = self.as_i64(factors[0])?;
                part(self, factors[1]).scaled(factor.into())
            }
            Node::Recurrence(lp, operands) if operands.len() == 2 => {
                let step = self.as_i64(operands[1])?;
                part(self, operands[0]).plus(step.into(), &Form::atom(Atom::Iteration(lp)))
            }
            _ => None,
        }
    }

    /// The form that is non-negative exactly when `order` holds.
    pub(super) fn slack(&mut self, place: Place, order: Order) -> Option<Form> {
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
                    let mut differences: Vec<Form> = Vec::new();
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
