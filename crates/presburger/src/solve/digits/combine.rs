//! The rules for a congruence that shows nothing on its own.
//!
//! 1. Its difference with another congruence may: two reshapes of one number have the same digits.
//! 2. A congruence `t = r (mod m)`, where `t` is a number written in digits and `r < m`, is a reshape.
//!    It becomes the equation `t = m·q + r`, whose quotient is a digit that later floors can cut.
//! 3. Other congruences with one modulus are kept in echelon form, which solves XOR swizzles.
//! 4. An equation is solved for a digit that spans all the others, whose range stays as two bounds.
//!    That is a padded block.

use super::form::least_residue;
use super::{Attempt, Congruence, Digits, Ratio, SparseRow, Stage, VarId};
use crate::budget::{charge, spend};
use crate::int::Int;

/// The most partial orders of digits that are tried in search of a number.
const MOST_ORDERS: usize = 64;

impl Digits {
    pub(super) fn combine(&mut self, index: usize) -> Attempt {
        for other in (0..self.congruences.len()).filter(|&other| other != index) {
            for (own, by) in [(index, other), (other, index)] {
                if let Some(simpler) =
                    self.difference(&self.congruences[own], &self.congruences[by])?
                {
                    self.congruences[own] = simpler;
                    if own != index {
                        self.congruences[index].stage = Stage::Examined;
                    }
                    return Ok(());
                }
            }
        }
        if self.congruences[index].is_equation() {
            self.solve_for_whole(index);
        } else if let Some(equation) = self.as_reshape(index) {
            self.congruences[index] = Congruence::new(equation, Int::ZERO);
        } else {
            self.eliminate_among_congruences(index);
        }
        Ok(())
    }

    /// A simpler congruence that can stand for `own` while `by` holds.
    fn difference(&self, own: &Congruence, by: &Congruence) -> Attempt<Option<Congruence>> {
        charge(1)?;
        if own.is_equation() && !by.is_equation() {
            return Ok(None);
        }
        // The multiples of `by` that vanish modulo the modulus of `own`.
        let least = if own.is_equation() { Int::ONE } else { own.period(&by.modulus) };
        let weight = |congruence: &Congruence| {
            congruence.form.terms().iter().map(|term| term.1.bits()).sum::<u64>()
        };
        let mut tried = Vec::new();
        for (var, theirs) in by.form.terms() {
            let Some(ours) = own.form.get(*var) else { continue };
            // An equation may be scaled to cancel the term. A congruence gets as near as it can.
            let (scale, times) = if own.is_equation() {
                let common = ours.gcd(theirs) * i64::from(theirs.signum());
                (theirs.div_floor(&common), ours.div_floor(&common))
            } else {
                let steps = ours.div_nearest(&(theirs.abs() * &least)) * i64::from(theirs.signum());
                (Int::ONE, steps * &least)
            };
            if times.is_zero() || tried.contains(&(scale.clone(), times.clone())) {
                continue;
            }
            let mut rest = Congruence::new(own.form.clone(), own.modulus.clone());
            rest.form.scale(&scale);
            rest.form.add_multiple(&-&times, &by.form);
            tried.push((scale, times));
            let is_shorter = |rest: &Congruence| {
                (rest.form.terms().len(), weight(rest)) < (own.form.terms().len(), weight(own))
            };
            if !rest.normalize()?
                || by.modulus != own.modulus && is_shorter(&rest)
                || self.finding(&rest)?.is_some()
            {
                return Ok(Some(rest));
            }
        }
        Ok(None)
    }

    /// The equation `t = m·q + r` that a congruence is, with a new digit `q`.
    fn as_reshape(&mut self, index: usize) -> Option<SparseRow> {
        let Congruence { form, modulus, .. } = &self.congruences[index];
        let is_remainder = |(var, factor): &&(VarId, Int)| {
            factor.abs().is_one() && self.size(*var) <= modulus && self.size(*var) * 2 > *modulus
        };
        let mut remainders = form.terms().iter().rev().filter(is_remainder);
        let equation = remainders.find_map(|(remainder, factor)| {
            let mut rest = if factor.is_negative() { form.clone() } else { form.negated() };
            rest.take(*remainder);
            let number = match rest.terms() {
                [(only, factor)] => {
                    (factor.abs().is_one() && self.size(*only) > modulus).then(|| rest.clone())?
                }
                _ => self.number(&rest, SparseRow::default(), &Int::ONE, modulus, &mut 0)?,
            };
            Some(number.with(*remainder, Int::MINUS_ONE))
        })?;
        let ((low, high), modulus) = (self.range_of(&equation)?, modulus.clone());
        let (first, last) = (low.div_ceil(&modulus), high.div_floor(&modulus));
        if first > last {
            return None;
        }
        let mut equation = equation;
        equation.add_multiple(&-modulus, &self.digit(last - &first + 1).shifted(&first));
        Some(equation)
    }

    /// Extends the low digits `so_far` to a number, counted from 0, that is congruent to `form` and has
    /// all its digits. A digit may count downwards.
    fn number(
        &self,
        form: &SparseRow,
        so_far: SparseRow,
        weight: &Int,
        modulus: &Int,
        orders: &mut usize,
    ) -> Option<SparseRow> {
        *orders += 1;
        spend(1 + form.terms().len());
        if so_far.terms().len() == form.terms().len() {
            return (&so_far.constant - &form.constant).is_multiple_of(modulus).then_some(so_far);
        }
        let open = form.terms().iter().filter(|(var, _)| !so_far.involves(*var));
        open.flat_map(|term| [(term, weight.clone()), (term, -weight)]).find_map(
            |((var, factor), signed)| {
                if *orders > MOST_ORDERS || !least_residue(&(factor - &signed), modulus).is_zero() {
                    return None;
                }
                let start = (self.size(*var) - 1) * (-&signed).max(Int::ZERO);
                let longer = so_far.clone().with(*var, signed).shifted(&start);
                self.number(form, longer, &(weight * self.size(*var)), modulus, orders)
            },
        )
    }

    /// One step of Gauss-Jordan elimination, with the last digit of each congruence as its pivot.
    fn eliminate_among_congruences(&mut self, index: usize) {
        let reduced = |own: &Congruence, by: &Congruence| {
            let (pivot, factor) = by.form.terms().last()?;
            let weight = own.form.get(*pivot)?;
            (own.modulus == by.modulus && factor.gcd(&by.modulus).is_one()).then(|| {
                let mut form = own.form.clone();
                form.add_multiple(&(-weight * factor.inverse_modulo(&by.modulus)), &by.form);
                form.reduce(&own.modulus);
                Congruence::new(form, own.modulus.clone())
            })
        };
        let count = self.congruences.len();
        let others = || (0..count).filter(|&other| other != index);
        let settled = others().map(|other| &self.congruences[other]);
        let mut settled = settled.filter(|other| other.stage == Stage::Settled);
        if let Some(rest) = settled.find_map(|other| reduced(&self.congruences[index], other)) {
            self.congruences[index] = rest;
            return;
        }
        for other in others() {
            if let Some(rest) = reduced(&self.congruences[other], &self.congruences[index]) {
                self.congruences[other] = rest;
            }
        }
    }

    fn solve_for_whole(&mut self, index: usize) {
        let terms = self.congruences[index].form.terms();
        let spans = |whole: VarId| {
            terms.iter().filter(|(var, _)| *var != whole).all(|(var, factor)| {
                factor.abs() * (self.size(*var) - 2).max(Int::ONE) < *self.size(whole)
            })
        };
        let units = terms.iter().filter(|(_, factor)| factor.abs().is_one()).map(|(var, _)| *var);
        let Some(whole) = units.filter(|&var| spans(var)).max_by_key(|&var| self.size(var)) else {
            return;
        };
        let value = self.congruences.remove(index).form.solved_for(whole);
        self.bounds.extend([value.negated().shifted(&(self.size(whole) - 1)), value.clone()]);
        self.substitute(whole, &value);
    }

    /// Rewrites by the equations each value that this leaves a smaller denominator, or fewer terms.
    pub(super) fn shorten_by_equations(&mut self) {
        let equations = self.congruences.iter().filter(|congruence| congruence.is_equation());
        for Congruence { form: equation, .. } in equations.rev() {
            let slabs = self.slabs.iter_mut().map(|slab| &mut slab.value);
            let fractional = slabs.filter(|value| !value.denominator.is_one());
            for ratio in self.values.iter_mut().chain(fractional) {
                spend(1);
                let cost =
                    |ratio: &Ratio| (ratio.denominator.clone(), ratio.numerator.terms().len());
                let shared = equation.vars().filter(|&var| ratio.numerator.involves(var));
                let rewritten = shared.map(|var| {
                    let mut rewritten = ratio.clone();
                    rewritten.eliminate(var, equation);
                    rewritten
                });
                if let Some(best) =
                    rewritten.min_by_key(cost).filter(|best| cost(best) < cost(ratio))
                {
                    *ratio = best;
                }
            }
        }
    }
}
