//! Reads digits off known dimensions, as floors of those.
//!
//! A *fact* says that a form in the unknown digits equals a known row, perhaps modulo a number. A digit
//! follows from it if its weight exceeds all that the others can add, or if the others are multiples
//! of a number that it never reaches. From `y = a + 8c + 32b` follow `b = floor(y/32)`, then
//! `c = floor(y/8) - 4b`, and then `a`.

use super::{Digits, Ratio, SparseRow, VarId, divides};
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::system::System;

/// `unknown = known (mod modulus)`. With a modulus of 0 it is an equation.
#[derive(Clone)]
struct Fact {
    /// Its constant is 0.
    unknown: SparseRow,
    known: Row,
    modulus: Int,
    /// The values that `known` has at any point at all, by the definitions of its floors.
    range: Option<(Int, Int)>,
}

impl Fact {
    fn new(form: &SparseRow, mut known: Row, modulus: Int) -> Fact {
        let mut unknown = form.clone();
        known.constant -= std::mem::take(&mut unknown.constant);
        Fact { unknown, known, modulus, range: None }
    }

    fn learn(&mut self, var: VarId, value: &Row) {
        if let Some(factor) = self.unknown.take(var) {
            self.known.add_multiple(&-factor, value);
            self.range = None;
        }
    }
}

pub(crate) struct Decoder {
    digits: Digits,
    /// Over the known dimensions. It has the ranges of the digits that were read.
    system: System,
    /// For each variable.
    read: Vec<Option<Row>>,
    facts: Vec<Fact>,
    /// How many of the known dimensions were needed.
    sufficient: usize,
}

impl Digits {
    /// Reads all that the `known` dimensions determine, and as much as can be from the earliest ones.
    pub(crate) fn decoder(mut self, known: &[usize]) -> Result<Decoder> {
        self.split_periods();
        let congruences = self.congruences.iter();
        let mut decoder = Decoder {
            system: System::universe(known.len()),
            read: vec![None; self.sizes.len()],
            facts: congruences
                .map(|own| Fact::new(&own.form, Row::default(), own.modulus.clone()))
                .collect(),
            digits: self,
            sufficient: 0,
        };
        for (column, &dim) in known.iter().enumerate() {
            let Ratio { numerator, denominator } = &decoder.digits.values[dim];
            let mut scaled = Row::unit(column);
            scaled.scale(denominator);
            let mut fact = Fact::new(numerator, scaled, Int::ZERO);
            for var in numerator.vars() {
                decoder.read[var].iter().for_each(|value| fact.learn(var, value));
            }
            if !fact.unknown.is_constant() {
                decoder.sufficient = column + 1;
            }
            decoder.facts.push(fact);
            decoder.read_all()?;
        }
        loop {
            let facts = decoder.facts.clone();
            decoder.eliminate()?;
            if !decoder.read_all()? {
                return Ok(Decoder { facts, ..decoder });
            }
        }
    }

    /// Splits off the part of each digit that a congruence does not see, as it may be all that is free.
    fn split_periods(&mut self) {
        for index in 0..self.congruences.len() {
            let congruence = self.congruences[index].clone();
            for (var, factor) in
                congruence.form.terms().iter().filter(|_| !congruence.is_equation())
            {
                let period = congruence.period(factor);
                if period > 1
                    && period < *self.size(*var)
                    && self.size(*var).is_multiple_of(&period)
                {
                    self.split(*var, &period);
                }
            }
        }
    }
}

impl Decoder {
    /// Returns whether any digit was read.
    fn read_all(&mut self) -> Result<bool> {
        let mut any = false;
        loop {
            let mut progress = false;
            for index in 0..self.facts.len() {
                charge(1)?;
                while self.read_top(index) || self.read_low(index) {
                    charge(1)?;
                    progress = true;
                }
            }
            if !progress {
                return Ok(any);
            }
            any = true;
        }
    }

    fn assign(&mut self, var: VarId, value: Row) {
        self.facts.iter_mut().for_each(|fact| fact.learn(var, &value));
        self.read[var] = Some(value);
    }

    /// `row mod modulus`.
    fn remainder(&mut self, mut row: Row, modulus: &Int) -> Row {
        let quotient = self.system.locals.floor_of(row.clone(), modulus);
        row.add_multiple(&-modulus, &quotient);
        row
    }

    /// Turns a congruence whose unknown side spans less than its modulus into an equation.
    fn unwrap(&mut self, index: usize) {
        let Fact { unknown, known, modulus, .. } = &mut self.facts[index];
        unknown.reduce(modulus);
        if unknown.is_constant() {
            return;
        }
        let (mut rising, mut falling) = (unknown.clone(), unknown.clone());
        rising.rewrite(|_, factor| factor.mod_floor(modulus));
        falling.rewrite(|_, factor| factor.mod_floor(modulus) - &*modulus);
        let narrow = [unknown.clone(), rising, falling].into_iter().find_map(|form| {
            let (low, high) = self.digits.range_of(&form)?;
            (high - &low < *modulus).then_some((form, low))
        });
        let Some((unknown, low)) = narrow else { return };
        let (above, modulus) = (known.clone().minus(&Row::constant(low.clone())), modulus.clone());
        let known = self.remainder(above, &modulus).plus(&Row::constant(low.clone()));
        let range = Some((low.clone(), low + modulus - 1));
        self.facts[index] = Fact { unknown, known, modulus: Int::ZERO, range };
    }

    fn read_top(&mut self, index: usize) -> bool {
        if !self.facts[index].modulus.is_zero() {
            self.unwrap(index);
        }
        let Fact { unknown, known, modulus, range } = &self.facts[index];
        let top = unknown.terms().iter().max_by_key(|(_, factor)| factor.abs());
        let Some((var, factor)) = top.filter(|_| modulus.is_zero()).cloned() else { return false };
        let (weight, others) = (factor.abs(), unknown.terms().iter().filter(|term| term.0 != var));
        let Some((low, _)) = self.digits.range(others).filter(|(low, high)| high - low < weight)
        else {
            return false;
        };
        // The digit is in its range exactly if the known side is between these two.
        if let Some((least, most)) = self.digits.range([&(var, factor.clone())]) {
            let (least, most) = (least + &low, most + &low + &weight - 1);
            if range.as_ref().is_none_or(|(known, _)| *known < least) {
                self.system.add_inequality(known.clone().minus(&Row::constant(least)));
            }
            if range.as_ref().is_none_or(|(_, known)| *known > most) {
                self.system.add_inequality(Row::constant(most).minus(known));
            }
        }
        let above = known.clone().minus(&Row::constant(low.clone()));
        let quotient = self.system.locals.floor_of(above, &weight);
        self.assign(var, if factor.is_negative() { quotient.negated() } else { quotient });
        self.facts[index].range = Some((low.clone(), low + weight - 1));
        true
    }

    fn read_low(&mut self, index: usize) -> bool {
        let Fact { unknown, known, modulus, .. } = &self.facts[index];
        if unknown.is_constant() {
            return false;
        }
        let mut terms = unknown.terms().iter().zip(unknown.gcds_without_each(modulus));
        let found = terms.find_map(|((var, factor), others)| {
            let common = others.gcd(factor);
            let (period, size) = (others.div_floor(&common), self.digits.sizes[*var].clone()?);
            (period >= size).then(|| (*var, factor.div_floor(&common), common, period, size))
        });
        let Some((var, factor, common, period, size)) = found else { return false };
        let mut multiple = self.system.locals.floor_of(known.clone(), &common);
        multiple.scale(&factor.inverse_modulo(&period));
        let value = self.remainder(multiple, &period);
        if size < period {
            self.system.add_inequality(Row::constant(size - 1).minus(&value));
        }
        self.assign(var, value);
        true
    }

    /// Gauss-Jordan elimination of the unknown digits among the facts.
    fn eliminate(&mut self) -> Result<()> {
        for index in 0..self.facts.len() {
            charge(self.facts.len())?;
            let pivot = self.facts[index].clone();
            let is_unit = |(_, factor): &&(VarId, Int)| factor.gcd(&pivot.modulus).is_one();
            let terms = pivot.unknown.terms();
            let Some((var, factor)) = terms.iter().rfind(is_unit).or(terms.last()) else {
                continue;
            };
            for (_, fact) in self.facts.iter_mut().enumerate().filter(|(other, _)| *other != index)
            {
                let Some(weight) = fact.unknown.get(*var) else { continue };
                if fact.modulus.is_zero() && pivot.modulus.is_zero() {
                    let (scale, times) = fact.unknown.eliminate(*var, &pivot.unknown);
                    fact.known.combine(&scale, &times, &pivot.known);
                } else if divides(&fact.modulus, &pivot.modulus)
                    && factor.gcd(&fact.modulus).is_one()
                {
                    let times =
                        (-weight * factor.inverse_modulo(&fact.modulus)).mod_floor(&fact.modulus);
                    fact.unknown.add_multiple(&times, &pivot.unknown);
                    fact.unknown.reduce(&fact.modulus);
                    fact.known.add_multiple(&times, &pivot.known);
                } else {
                    continue;
                }
                fact.range = None;
            }
        }
        Ok(())
    }

    fn is_read(&self, form: &SparseRow) -> bool {
        form.vars().all(|var| self.read[var].is_some())
    }

    /// Whether the known dimensions were found to determine this one.
    pub(crate) fn determines(&self, dim: usize) -> bool {
        self.is_read(&self.digits.values[dim].numerator)
    }

    /// The number of known dimensions after which the others told nothing new.
    pub(crate) fn sufficient(&self) -> usize {
        self.sufficient
    }

    /// Whether they were found to determine every digit.
    pub(crate) fn is_complete(&self) -> bool {
        self.digits.forms().all(|(form, _)| self.is_read(form))
    }

    /// The value of a form. Each digit that was not read becomes a hidden local.
    fn row_of(&mut self, form: &SparseRow) -> Row {
        let mut row = Row::constant(form.constant.clone());
        for (var, factor) in form.terms() {
            let value = self.read[*var].get_or_insert_with(|| {
                let hidden = Row::unit(self.system.locals.push(None));
                if let Some(size) = &self.digits.sizes[*var] {
                    self.system.extend([hidden.clone(), Row::constant(size - 1).minus(&hidden)]);
                }
                hidden
            });
            row.add_multiple(factor, value);
        }
        row
    }

    /// The least value of a dimension, or its greatest, given the values that were asked for before.
    /// `None` unless each digit of it that is still unknown can be put at an end of its range whatever
    /// the others are.
    pub(crate) fn extreme(&mut self, dim: usize, is_greatest: bool) -> Option<Row> {
        let Ratio { numerator, denominator } = self.digits.values[dim].clone();
        for (var, factor) in numerator.terms() {
            if self.read[*var].is_some() {
                continue;
            }
            let rises = factor.is_positive() == is_greatest;
            let hurts =
                |bound: &SparseRow| bound.get(*var).is_some_and(|own| own.is_positive() != rises);
            if self.facts.iter().any(|fact| fact.unknown.involves(*var))
                || self.digits.bounds.iter().any(hurts)
            {
                return None;
            }
            let last = self.digits.sizes[*var].as_ref()? - 1;
            self.read[*var] = Some(Row::constant(if rises { last } else { Int::ZERO }));
        }
        let numerator = self.row_of(&numerator);
        Some(self.system.locals.floor_of(numerator, &denominator))
    }

    /// The floors that the values so far are written in.
    pub(crate) fn locals(&self) -> &crate::system::Locals {
        &self.system.locals
    }

    /// The values of the known dimensions at which there are digits, as a raw system.
    pub(crate) fn into_system(mut self) -> System {
        for Fact { unknown, known, modulus, .. } in std::mem::take(&mut self.facts) {
            let mut gap = self.row_of(&unknown).minus(&known);
            if unknown.is_constant() || modulus.is_zero() {
                self.system.add_congruence(gap, &modulus);
            } else {
                gap.set(self.system.locals.push(None), modulus);
                self.system.add_equality(gap);
            }
        }
        for bound in std::mem::take(&mut self.digits.bounds) {
            let row = self.row_of(&bound);
            self.system.add_inequality(row);
        }
        self.system
    }
}
