//! The rules that dissolve one congruence or bound.
//!
//! The chief one is the *cut*. Modulo `m`, the terms whose coefficients `m` divides vanish, and of each
//! other digit only a low part counts. If what is left can reach just one multiple of `m`, it equals
//! that multiple. So `a + 576b = c + 96d`, with `a < 576` and `c < 96`, is cut at 96: `a` is split into
//! `a0 + 96·a1`, and then `a0 = c` and `a1 + 6b = d`. Each of those is solved for a digit.

use super::form::least_residue;
use super::{Attempt, Congruence, Digits, SparseRow, Stage, Stop, VarId, divides};
use crate::budget::{charge, spend};
use crate::int::Int;

/// Narrowing one digit may narrow another without end in sight, so the bounds get this many passes.
const PASSES: usize = 3;

/// What a congruence shows on its own.
pub(super) enum Finding {
    /// The equation gives this digit a value that is always in its range.
    Solved(VarId),
    /// The digit is `first` modulo `step`.
    Stride { var: VarId, first: Int, step: Int },
    /// The form is zero, where each digit in `splits` stands for its part below the given base.
    Cut { low: SparseRow, splits: Vec<(VarId, Int)> },
}

impl Congruence {
    /// Takes out common factors. Returns whether the congruence says anything.
    pub(super) fn normalize(&mut self) -> Attempt<bool> {
        if !self.is_equation() {
            self.form.reduce(&self.modulus);
        }
        let common = self.form.gcd_with(&self.modulus);
        if !divides(&common, &self.form.constant) {
            return Err(Stop::Empty);
        }
        if self.form.is_constant() {
            return Ok(false);
        }
        self.form.divide(&common);
        self.modulus = self.modulus.div_floor(&common);
        // Only a congruence can have a factor left, and its modulus is coprime to that.
        let factor = self.form.gcd_with(&Int::ZERO);
        if !factor.is_one() {
            let constant = &self.form.constant * factor.inverse_modulo(&self.modulus);
            self.form.divide(&factor);
            self.form.constant = least_residue(&constant, &self.modulus);
        }
        Ok(true)
    }
}

impl Digits {
    /// Applies the rules until none applies, or until they have had their share of steps.
    pub(super) fn settle(&mut self) -> Attempt {
        let mut passes = 0..PASSES;
        let terms: usize = self.congruences.iter().map(|own| own.form.terms().len()).sum();
        for _ in 0..200 + 32 * terms {
            charge(1 + self.congruences.len() / 8)?;
            let at = |stage| self.congruences.iter().rposition(|own| own.stage == stage);
            if let Some(index) = at(Stage::Fresh) {
                let congruence = self.congruences.remove(index);
                self.examine(congruence)?;
            } else if let Some(index) = at(Stage::Examined) {
                self.congruences[index].stage = Stage::Settled;
                self.combine(index)?;
            } else if passes.next().is_none() || !self.narrow_by_bounds()? {
                break;
            }
        }
        self.shorten_by_equations();
        Ok(())
    }

    fn examine(&mut self, mut congruence: Congruence) -> Attempt {
        if !congruence.normalize()? {
            return Ok(());
        }
        match self.finding(&congruence)? {
            Some(Finding::Solved(var)) => self.substitute(var, &congruence.form.solved_for(var)),
            Some(Finding::Stride { var, first, step }) => {
                self.congruences.push(Congruence::new(congruence.form, congruence.modulus));
                self.restrict(var, &first, &step, (self.size(var) - &first).div_ceil(&step))?;
            }
            Some(Finding::Cut { mut low, splits }) => {
                let index = self.congruences.len();
                self.congruences.push(Congruence::new(congruence.form, congruence.modulus));
                for (var, base) in splits {
                    let part = self.split(var, &base);
                    low.substitute(var, &SparseRow::unit(part));
                }
                self.congruences[index].form.add_multiple(&Int::MINUS_ONE, &low);
                self.congruences.push(Congruence::new(low, Int::ZERO));
            }
            None => {
                let form = congruence.is_equation().then(|| congruence.form.clone());
                self.congruences.push(Congruence { stage: Stage::Examined, ..congruence });
                if let Some(form) = form
                    && !self.narrow(&form)?
                {
                    self.narrow(&form.negated())?;
                }
            }
        }
        Ok(())
    }

    /// The congruence must be normalized.
    pub(super) fn finding(&self, congruence: &Congruence) -> Attempt<Option<Finding>> {
        let Congruence { form, modulus, .. } = congruence;
        if congruence.is_equation()
            && let Some((low, high)) = self.range_of(form)
        {
            if low.is_positive() || high.is_negative() {
                return Err(Stop::Empty);
            }
            // With `x` at 0 the rest must reach no higher than 0, and with `x` at its end no lower.
            let is_solved = |(var, factor): &&(VarId, Int)| {
                factor.abs().is_one() && high < *self.size(*var) && -&low < *self.size(*var)
            };
            if let Some((var, _)) = form.terms().iter().rfind(is_solved) {
                return Ok(Some(Finding::Solved(*var)));
            }
        }
        for ((var, factor), step) in form.terms().iter().zip(form.gcds_without_each(modulus)) {
            if step > 1 {
                let first = (-&form.constant * factor.inverse_modulo(&step)).mod_floor(&step);
                return Ok(Some(Finding::Stride { var: *var, first, step }));
            }
        }
        let mut tried = Vec::new();
        let weights = form.terms().iter().flat_map(|(var, a)| [a.abs(), a.abs() * self.size(*var)]);
        let mut magnitudes: Vec<Int> = form.terms().iter().map(|(_, a)| a.abs()).collect();
        magnitudes.sort_unstable();
        let shared = magnitudes.iter().rev().scan(modulus.clone(), |gcd, magnitude| {
            *gcd = gcd.gcd(magnitude);
            Some(gcd.clone())
        });
        // Modulo 4, negation is the XOR of two neighbouring bits, as in `floor((x + floor(x/2))/2)`.
        let is_binary =
            *modulus == 4 && form.vars().all(|var| self.size(var).is_multiple_of(modulus));
        let bit = is_binary.then(|| Int::from(2));
        for place in [modulus.clone()].into_iter().chain(shared).chain(weights).chain(bit) {
            let place = place.gcd(modulus);
            if place > 1 && !tried.contains(&place) {
                if let Some(cut) = self.cut(congruence, &place)? {
                    return Ok(Some(cut));
                }
                tried.push(place);
            }
        }
        Ok(None)
    }

    /// The cut at `place`, which divides the modulus, if the low part has a single value.
    fn cut(&self, congruence: &Congruence, place: &Int) -> Attempt<Option<Finding>> {
        let form = &congruence.form;
        let (mut low, mut high, limit) = (form.constant.clone(), form.constant.clone(), place * 2);
        let (mut terms, mut splits) = (Vec::new(), Vec::new());
        for (var, factor) in form.terms() {
            spend(1);
            let factor = least_residue(factor, place);
            if factor.is_zero() {
                continue;
            }
            let (period, mut size) =
                (place.div_floor(&place.gcd(&factor)), self.size(*var).clone());
            if size > period && size.is_multiple_of(&period) {
                splits.push((*var, period.clone()));
                size = period;
            }
            let reach = (size - 1) * &factor;
            if reach.is_negative() {
                low += &reach
            } else {
                high += &reach
            }
            if &high - &low >= limit {
                return Ok(None);
            }
            terms.push((*var, factor, reach));
        }
        // A coefficient of half the place may count downwards just as well.
        let halves = (0..terms.len()).filter(|&index| &terms[index].1 * 2 == *place);
        for turned in [None].into_iter().chain(halves.map(Some)) {
            let shift = turned.map_or(Int::ZERO, |index| terms[index].2.clone());
            let (first, last) =
                ((&low - &shift).div_ceil(place), (&high - &shift).div_floor(place));
            if first > last {
                return Err(Stop::Empty);
            }
            if first == last {
                let start = SparseRow::constant(&form.constant - first * place);
                let low = terms.iter().enumerate().fold(start, |low, (index, (var, factor, _))| {
                    low.with(*var, if turned == Some(index) { -factor } else { factor.clone() })
                });
                let is_new = !congruence.is_equation() || low.terms() != form.terms();
                return Ok(is_new.then_some(Finding::Cut { low, splits }));
            }
        }
        Ok(None)
    }

    /// Shrinks one digit to the values at which `form >= 0` can hold. Returns whether there was one.
    fn narrow(&mut self, form: &SparseRow) -> Attempt<bool> {
        let Some((_, room)) = self.range_of(form) else { return Ok(false) };
        if room.is_negative() {
            return Err(Stop::Empty);
        }
        for (var, factor) in form.terms() {
            let count = room.div_floor(&factor.abs()) + 1;
            if count < *self.size(*var) {
                let first = if factor.is_positive() { self.size(*var) - &count } else { Int::ZERO };
                return self.restrict(*var, &first, &Int::ONE, count).map(|()| true);
            }
        }
        Ok(false)
    }

    /// Narrows the digits by each bound, and drops the bounds that then always hold. Returns whether a
    /// digit changed.
    fn narrow_by_bounds(&mut self) -> Attempt<bool> {
        let mut changed = false;
        for index in (0..self.bounds.len()).rev() {
            spend(2);
            self.bounds[index].tighten();
            for _ in 0..self.bounds[index].terms().len().max(1) {
                if !self.narrow(&self.bounds[index].clone())? {
                    break;
                }
                changed = true;
            }
            if self.range_of(&self.bounds[index]).is_some_and(|(low, _)| !low.is_negative()) {
                self.bounds.remove(index);
            }
        }
        Ok(changed)
    }
}
