//! A bounded search for a proof that a linear form is not negative.
//!
//! The goal holds if the ranges of its atoms say so. Otherwise one atom is eliminated, as in a
//! step of Fourier and Motzkin's method, with a guard or with what the atom's own operation
//! implies: a maximum is at least each operand, `k·(x / k)` lies within `k - 1` of `x`, a
//! recurrence that does not wrap moves one way, and a sum that may wrap is still bounded by its
//! residue on one side. The search goes a few steps deep and has a fixed allowance of steps.

use crate::condition::{Order, Place};
use crate::evolution::Evolution;
use crate::expr::{Expr, Node};
use crate::flags::NoWrap;
use crate::fold::Affine;
use crate::linear::{Atom, Fact, LinearForm};
use crate::range::Sign;

const MAX_DEPTH: u32 = 3;
const MAX_STEPS: u32 = 96;

struct Search<'a> {
    place: Place,
    facts: &'a [Fact],
    steps_left: u32,
}

impl Evolution<'_> {
    pub(super) fn proves_order(&mut self, place: Place, order: Order) -> bool {
        let slack = self.slack(place, order);
        self.proves_non_negative(place, slack)
    }

    /// Whether the exact sum of `parts`, read by `sign`, is known to fit their width.
    pub(crate) fn sum_fits(&mut self, place: Place, parts: &[Expr], sign: Sign) -> bool {
        let sum = parts.iter().try_fold(LinearForm::default(), |sum, &part| {
            sum.plus(1, &self.form(place, part, sign))
        });
        self.fits(place, sum, sign, self.width(parts[0]))
    }

    /// Whether a recurrence stays in the window of `sign` each time that its signed step is added.
    pub(crate) fn has_room_to_step(&mut self, affine: Affine, sign: Sign) -> bool {
        let place = Place::BackEdge(affine.lp);
        let step = self.form(place, affine.step, Sign::Signed);
        let next = self.form(place, affine.whole, sign).plus(1, &step);
        self.fits(place, next, sign, self.width(affine.whole))
    }

    pub(crate) fn fits(
        &mut self,
        place: Place,
        value: Option<LinearForm>,
        sign: Sign,
        width: u32,
    ) -> bool {
        value.is_some_and(|value| {
            value
                .window_margins(sign, width)
                .into_iter()
                .all(|margin| self.proves_non_negative(place, margin))
        })
    }

    pub(crate) fn proves_non_negative(&mut self, place: Place, goal: Option<LinearForm>) -> bool {
        let Some(goal) = goal else {
            return false;
        };
        if let Some(settled) = self.settle(place, &goal) {
            return settled;
        }
        let facts = self.facts(place);
        let mut search = Search { place, facts: &facts, steps_left: MAX_STEPS };
        // Deepening by steps finds the usual one-step proof before the allowance is spent.
        (1..=MAX_DEPTH).step_by(2).any(|depth| self.derive(&mut search, Some(goal.clone()), depth))
    }

    fn settle(&mut self, place: Place, goal: &LinearForm) -> Option<bool> {
        match self.interval(place, goal) {
            [Some(0..), _] => Some(true),
            [_, Some(..0)] => Some(false),
            _ => None,
        }
    }

    fn derive(&mut self, search: &mut Search, goal: Option<LinearForm>, depth: u32) -> bool {
        let Some(goal) = goal.filter(|_| search.steps_left > 0) else {
            return false;
        };
        search.steps_left -= 1;
        if let Some(settled) = self.settle(search.place, &goal) {
            return settled;
        }
        let Some(depth) = depth.checked_sub(1) else {
            return false;
        };
        search.facts.iter().any(|fact| match fact {
            Fact::NonNegative(known) => self.eliminate(search, &goal, known, depth),
            Fact::NonZero(known) => {
                known.terms == goal.terms
                    && known.constant.checked_sub(1) == Some(goal.constant)
                    && self.derive(search, Some(known.clone()), depth)
            }
        }) || goal.terms.iter().any(|&(atom, _)| self.unfold(search, &goal, atom, depth))
    }

    /// Tries to prove `goal` by cancelling an atom against `known`, which is not negative.
    fn eliminate(
        &mut self,
        search: &mut Search,
        goal: &LinearForm,
        known: &LinearForm,
        depth: u32,
    ) -> bool {
        let shared = |&(atom, own): &(Atom, i128)| {
            Some((own, known.coefficient(atom)))
                .filter(|(own, other)| own.signum() == other.signum())
        };
        let Some((own, other)) = goal.terms.iter().find_map(shared) else {
            return false;
        };
        // With `g = |other|`, `g·goal >= rest > -g` suffices, since the goal is an integer.
        let rest = other
            .checked_abs()
            .zip(own.checked_abs())
            .and_then(|(g, k)| goal.scaled(g)?.plus(-k, known)?.offset(g - 1));
        self.derive(search, rest, depth)
    }

    /// Tries to prove `goal` by replacing `atom` with a bound that its operation gives.
    fn unfold(&mut self, search: &mut Search, goal: &LinearForm, atom: Atom, depth: u32) -> bool {
        let Atom::Value(e, sign) = atom else {
            return false;
        };
        let (place, coefficient) = (search.place, goal.coefficient(atom));
        let (from_below, own) = (coefficient > 0, self.form(place, e, sign));
        let replaced = |bound: LinearForm| goal.clone().plus(coefficient, &bound.plus(-1, &own)?);
        let non_negative = self.bounds_at(place, e).is_non_negative();
        let reads_as = |other: Sign| other == sign || non_negative;
        match self.node(e).clone() {
            Node::MinMax(kind, operands) if reads_as(kind.sign()) => {
                let mut with = |&operand: &Expr| {
                    let bound = self.form(place, operand, kind.sign());
                    self.derive(search, replaced(bound), depth)
                };
                if kind.is_max() == from_below {
                    operands.iter().any(&mut with)
                } else {
                    operands.iter().all(&mut with)
                }
            }
            Node::UDiv(dividend, divisor) if reads_as(Sign::Unsigned) => {
                let (dividend, constant) = (
                    self.form(place, dividend, Sign::Unsigned),
                    self.as_constant(divisor).and_then(|k| Sign::Unsigned.read(k)),
                );
                let remainder = dividend.plus(-constant.unwrap_or(1), &own);
                let known = if from_below {
                    constant.and_then(|k| LinearForm::constant(k - 1).plus(-1, &remainder?))
                } else {
                    remainder
                };
                known.is_some_and(|known| self.eliminate(search, goal, &known, depth))
            }
            _ => Sign::BOTH.into_iter().filter(|&reading| reads_as(reading)).any(|reading| {
                let start = self.start_as_bound(place, e, reading, from_below);
                start.is_some_and(|start| self.derive(search, replaced(start), depth))
                    || self.residue(place, e, reading).is_some_and(|residue| {
                        // Wrapping round from below the window only raises the value, and from above lowers it.
                        let [above_low, below_high] =
                            residue.window_margins(reading, self.width(e));
                        self.derive(search, replaced(residue), depth)
                            && self.derive(
                                search,
                                if from_below { below_high } else { above_low },
                                depth,
                            )
                    })
            }),
        }
    }

    /// The start of `e`, if it is a recurrence that stays above it (or else below).
    fn start_as_bound(
        &mut self,
        place: Place,
        e: Expr,
        sign: Sign,
        stays_above: bool,
    ) -> Option<LinearForm> {
        let (affine, flags) = (self.as_affine(e)?, self.exprs[e].flags);
        let step = self.bounds_at(place, affine.step);
        let one_way =
            if stays_above { step.is_non_negative() } else { step.max(Sign::Signed).is_negative() };
        let rises = stays_above && sign == Sign::Unsigned && flags.contains(NoWrap::UNSIGNED);
        (rises || (one_way && flags.contains(NoWrap::walking(sign))))
            .then(|| self.form(place, affine.start, sign))
    }
}
