//! From the rows of a system to digits.
//!
//! At first every column is a variable without bounds. A pair of rows `0 <= f < n` is a *slab*, as are
//! the bounds of a floor, and an equality is a slab of size 1. Taking a slab in makes a digit `s` of
//! that size, and solves `f = s` for an unbounded variable. If that has the coefficient `g`, the
//! congruence `f = s (mod g)` is left on the digits.
//!
//! Nothing here depends on which columns the normal form has kept, only on the order of the slabs. So
//! the digits are found however the congruence was computed. A slab with `g >= n` is a function of the
//! earlier ones, and is taken at once. Otherwise an *input* must be chosen, which multiplies the points
//! that the digits may have by `n/g`. Of a few ways to choose, the one with the least product wins.

use std::cmp::Reverse;

use hashbrown::HashMap;

use super::{Attempt, Congruence, Digits, Ratio, Role, Slab, SparseRow, Stop, VarId, unless_empty};
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::system::System;

/// Which inputs go first.
#[derive(Clone, Copy)]
enum Inputs {
    /// The ranges of the columns that floors depend on, then those of the others, then the widest.
    Sources,
    /// The widest slab that is no range of a dimension. It stands for one that was projected out.
    Hidden,
    /// The narrowest, as the loop indices of a packed convolution are.
    Narrowest,
}

/// How soon a slab is taken in.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    /// It has no unbounded variable.
    Congruence,
    /// It is a function of the digits. The largest goes first, as smaller ones may be digits of it.
    Determined(Reverse<Int>),
    /// By rank, and then by a key.
    Input(u8, Int),
}

impl Digits {
    /// The digits of any system, raw ones too. Their values are its points, but digits that no value
    /// needs may be missing. `None` if they show it to be empty.
    pub(crate) fn of(system: &System) -> Result<Option<Digits>> {
        match system.known_digits() {
            Some(digits) => charge(digits.sizes.len()).map(|()| Some(digits.clone())),
            None => unless_empty(Digits::best(system)),
        }
    }

    /// The digits of a conjunction over `dims` dimensions, in which dimension `d` of each part stands
    /// in `target[d]`. Each part is taken apart on its own, so that its floors keep their order.
    pub(crate) fn of_all(dims: usize, parts: [(&System, &[usize]); 2]) -> Result<Option<Digits>> {
        let mut all = Digits::over(dims, dims);
        for (system, target) in parts {
            let Some(part) = Digits::of_dimensions(system)? else { return Ok(None) };
            if unless_empty(all.conjoin(part, target))?.is_none() {
                return Ok(None);
            }
        }
        Ok(Some(all))
    }

    fn conjoin(&mut self, mut part: Digits, target: &[usize]) -> Attempt {
        let first = self.sizes.len();
        let values = part.values.iter_mut().map(|value| &mut value.numerator);
        let congruences = part.congruences.iter_mut().map(|congruence| &mut congruence.form);
        values.chain(congruences).chain(&mut part.bounds).for_each(|form| form.renumber(first));
        self.sizes.append(&mut part.sizes);
        self.congruences.append(&mut part.congruences);
        self.bounds.append(&mut part.bounds);
        for (mut gap, &dim) in part.values.into_iter().zip(target) {
            gap.add_multiple(&Int::MINUS_ONE, &self.values[dim]);
            self.slabs.push(Slab { value: gap, size: Int::ONE, role: Role::Other });
        }
        self.take_in_all(Inputs::Sources)
    }

    fn over(dims: usize, width: usize) -> Digits {
        Digits {
            sizes: vec![None; width],
            values: (0..dims).map(|dim| Ratio::whole(SparseRow::unit(dim))).collect(),
            congruences: Vec::new(),
            bounds: Vec::new(),
            slabs: Vec::new(),
        }
    }

    fn best(system: &System) -> Attempt<Digits> {
        let mut digits = Digits::unsolved(system)?;
        let mut best = (Inputs::Sources, digits.volume(Inputs::Sources)?);
        let others = [Inputs::Hidden, Inputs::Narrowest];
        for inputs in others.into_iter().filter(|_| !system.locals.is_empty()) {
            let volume = digits.volume(inputs)?;
            if volume < best.1 {
                best = (inputs, volume);
            }
        }
        digits.take_in_all(best.0)?;
        Ok(digits)
    }

    fn unsolved(system: &System) -> Attempt<Digits> {
        // For each direction, the form that first had it and its least constants both ways.
        let mut sides: Vec<(SparseRow, Option<Int>)> = Vec::new();
        let mut places: HashMap<SparseRow, usize> = HashMap::new();
        for row in system.locals.bounds().chain(system.inequalities().iter().cloned()) {
            charge(4)?;
            let mut form = SparseRow::of(&row);
            form.tighten();
            let constant = std::mem::take(&mut form.constant);
            if let Some(&place) = places.get(&form) {
                sides[place].0.constant = constant.min(sides[place].0.constant.clone());
            } else if let Some(&place) = places.get(&form.negated()) {
                sides[place].1 = sides[place].1.take().into_iter().chain([constant]).min();
            } else {
                places.insert(form.clone(), sides.len());
                sides.push((form.shifted(&constant), None));
            }
        }
        // A floor that an equality defines is a quotient by a weight, and no cut through a number.
        let is_source = |column: usize| {
            system.locals.floors().any(|(own, floor)| {
                floor.numerator.involves(column)
                    && system.equalities().iter().all(|row| row.end() != own + 1)
            })
        };
        let mut digits = Digits::over(system.dims(), system.width());
        for row in system.equalities() {
            digits.slabs.push(Slab {
                value: Ratio::whole(SparseRow::of(row)),
                size: Int::ONE,
                role: Role::Other,
            });
        }
        for (form, opposite) in sides {
            let Some(last) = opposite.map(|opposite| opposite + &form.constant) else {
                digits.bounds.push(form);
                continue;
            };
            if last.is_negative() {
                return Err(Stop::Empty);
            }
            let (role, is_falling) = match *form.terms() {
                [(column, ref factor)] if is_source(column) => (Role::Source, factor.is_negative()),
                [(column, ref factor)] if column < system.dims() => {
                    (Role::Dimension, factor.is_negative())
                }
                _ => (Role::Other, false),
            };
            let value = Ratio::whole(if is_falling { form.negated().shifted(&last) } else { form });
            digits.slabs.push(Slab { value, size: last + 1, role });
        }
        Ok(digits)
    }

    fn take_in_all(&mut self, inputs: Inputs) -> Attempt {
        while let Some(slab) = self.next_slab(inputs)? {
            self.take_in(slab)?;
        }
        self.settle()
    }

    /// The product of the numbers of values of the inputs, from a run that makes no digits.
    fn volume(&self, inputs: Inputs) -> Attempt<Int> {
        let mut dry = Digits { slabs: self.slabs.clone(), ..Digits::over(0, self.sizes.len()) };
        let mut volume = Int::ONE;
        while let Some(Slab { mut value, size, .. }) = dry.next_slab(inputs)? {
            if let Some((var, step)) = dry.isolate(&mut value.numerator) {
                volume *= size.div_ceil(&step);
                let rest = if step.is_one() {
                    value.numerator.solved_for(var)
                } else {
                    SparseRow::default()
                };
                dry.substitute(var, &rest);
            }
        }
        Ok(volume)
    }

    fn unbounded<'a>(&'a self, form: &'a SparseRow) -> impl Iterator<Item = &'a (VarId, Int)> {
        form.terms().iter().filter(|(var, _)| self.sizes[*var].is_none())
    }

    fn next_slab(&mut self, inputs: Inputs) -> Attempt<Option<Slab>> {
        charge(1 + self.slabs.len())?;
        let equality = self.slabs.iter().position(|slab| slab.size.is_one());
        let soonest = || (0..self.slabs.len()).min_by_key(|&at| self.turn(&self.slabs[at], inputs));
        Ok(equality.or_else(soonest).map(|index| self.slabs.remove(index)))
    }

    fn turn(&self, Slab { value, size, role }: &Slab, inputs: Inputs) -> Turn {
        let step = self.unbounded(&value.numerator).fold(Int::ZERO, |step, term| step.gcd(&term.1));
        if step.is_zero() {
            return Turn::Congruence;
        }
        let values = (size * &value.denominator).div_ceil(&step);
        match (inputs, role) {
            _ if values.is_one() => Turn::Determined(Reverse(size.clone())),
            (Inputs::Narrowest, _) => Turn::Input(0, values),
            (Inputs::Sources, Role::Source) | (Inputs::Hidden, Role::Other) => {
                Turn::Input(0, -values)
            }
            (Inputs::Sources, Role::Dimension) => Turn::Input(1, Int::ZERO),
            _ => Turn::Input(2, -values),
        }
    }

    pub(super) fn take_in(&mut self, Slab { value, size, .. }: Slab) -> Attempt {
        let mut equation = value.numerator;
        equation.add_multiple(&-value.denominator, &self.digit(size));
        equation.divide(&equation.gcd_with(&equation.constant));
        match self.isolate(&mut equation) {
            None => self.congruences.push(Congruence::new(equation, Int::ZERO)),
            Some((var, step)) if step.is_one() => {
                self.substitute(var, &equation.solved_for(var));
                return Ok(());
            }
            Some((var, step)) => {
                self.ratios_mut().for_each(|ratio| ratio.eliminate(var, &equation));
                self.bounds.iter_mut().for_each(|bound| _ = bound.eliminate(var, &equation));
                self.sizes[var] = Some(Int::ONE);
                equation.take(var);
                self.congruences.push(Congruence::new(equation, step));
            }
        }
        self.settle()
    }

    /// Euclid's algorithm on the unbounded variables of a form, until one is a unit or is the only one.
    /// Returns that one and the magnitude of its coefficient.
    fn isolate(&mut self, form: &mut SparseRow) -> Option<(VarId, Int)> {
        loop {
            let (pivot, least) = self.unbounded(form).min_by_key(|term| term.1.abs())?.clone();
            if least.abs().is_one() || self.unbounded(form).count() == 1 {
                return Some((pivot, least.abs()));
            }
            let others = self.unbounded(form).filter(|(var, _)| *var != pivot);
            let value = others.fold(SparseRow::unit(pivot), |value, (var, factor)| {
                value.with(*var, factor.div_nearest(&least.abs()) * i64::from(-least.signum()))
            });
            form.substitute(pivot, &value);
            self.substitute(pivot, &value);
        }
    }

    /// Appends `floor(numerator/denominator)` to the values.
    pub(super) fn push_floor(&mut self, mut numerator: Ratio, denominator: &Int) -> Attempt {
        let quotient = Ratio::whole(SparseRow::unit(self.variable(None)));
        numerator.add_multiple(&-denominator, &quotient);
        self.values.push(quotient);
        self.take_in(Slab { value: numerator, size: denominator.clone(), role: Role::Other })
    }
}
