//! Drops the digits that the values do not need, and joins those that only occur together.
//!
//! The image of a permutation of digits is `y = a + 8c + 32b`. There `a` and `c` occur only as
//! `a + 8c`, which is one digit of size 32, and so on until `y` is a digit itself. A chain of reshapes
//! unravels from its far end in the same way, as each joined number lets an equation be solved.

use std::cmp::Reverse;

use super::{Attempt, Congruence, Digits, Residue, SparseRow, Stop, VarId, unless_empty};
use crate::budget::{charge, spend};
use crate::error::Result;
use crate::int::Int;
use crate::solve::Tableau;

/// What must stay the same.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    /// The values, and the number of points that give each.
    Count,
    Values,
}

impl Digits {
    /// Simpler digits on which the values are the same set of points. `None` if that is empty.
    pub(crate) fn projected(mut self) -> Result<Option<Digits>> {
        Ok(unless_empty(self.forget(Keep::Values))?.map(|()| self))
    }

    /// A number and a system, whose points times that number are as many as those of the digits.
    /// Variables that no form has at the start do not count. `None` if one is unbounded.
    pub(crate) fn factored(mut self) -> Result<Option<(Int, Residue)>> {
        let live = self.live();
        for var in (0..self.sizes.len()).filter(|var| live.binary_search(var).is_err()) {
            self.sizes[var] = Some(Int::ONE);
        }
        self.values.clear();
        if unless_empty(self.forget(Keep::Count))?.is_none() {
            self.congruences.clear();
            self.bounds.clear();
            return Ok(Some((Int::ZERO, self.residue())));
        }
        let live = self.live();
        let mut idle = (0..self.sizes.len()).filter(|var| live.binary_search(var).is_err());
        let factor =
            idle.try_fold(Int::ONE, |product, var| Some(product * self.sizes[var].as_ref()?));
        Ok(factor.map(|factor| (factor, self.residue())))
    }

    /// Drops the bounds that the equations and the other bounds imply. Each step of a chain of reshapes
    /// may have left one, which would tie all its digits.
    fn drop_implied_bounds(&mut self) -> Attempt {
        if self.bounds.is_empty() || self.bounds.len() + self.congruences.len() < 2 {
            return Ok(());
        }
        let system = self.residue().system;
        let mut tableau = Tableau::new(system.width(), system.rows().len());
        let (ranges, bounds) =
            system.inequalities().split_at(system.inequalities().len() - self.bounds.len());
        system.equalities().iter().try_for_each(|row| tableau.add_equality(row))?;
        ranges.iter().try_for_each(|row| tableau.add(row).map(drop))?;
        let numbers = bounds.iter().map(|row| tableau.add(row)).collect::<Result<Vec<_>>>()?;
        if tableau.is_empty() {
            return Err(Stop::Empty);
        }
        let mut longest_first =
            Vec::from_iter(numbers.into_iter().zip(std::mem::take(&mut self.bounds)));
        longest_first.sort_by_key(|(_, bound)| Reverse(bound.terms().len()));
        for (number, bound) in longest_first {
            if !tableau.remove_if_redundant(number)? {
                self.bounds.push(bound);
            }
        }
        Ok(())
    }

    fn forget(&mut self, keep: Keep) -> Attempt {
        self.drop_implied_bounds()?;
        for _ in 0..2 + self.sizes.len() {
            charge(1)?;
            let mut changed = false;
            for var in self.live() {
                changed |= self.release(var, keep);
            }
            let mut live = self.live();
            let mut index = 0;
            while let Some(&low) = live.get(index) {
                charge(1 + live.len() / 4)?;
                match live.iter().find_map(|&high| Some((high, self.join(low, high, keep)?))) {
                    Some((high, joined)) => {
                        live[index] = joined;
                        index -= usize::from(live[..index].contains(&high));
                        live.retain(|&var| var != high);
                        changed = true;
                    }
                    None => index += 1,
                }
            }
            if !changed {
                break;
            }
            self.settle()?;
        }
        Ok(())
    }

    /// Removes a variable that no value has, if it can satisfy its constraints whatever the others are.
    fn release(&mut self, var: VarId, keep: Keep) -> bool {
        spend(1 + (self.values.len() + self.congruences.len() + self.bounds.len()) / 8);
        if self.values.iter().any(|value| value.numerator.involves(var)) {
            return false;
        }
        let signs: Vec<i32> =
            self.bounds.iter().filter_map(|bound| Some(bound.get(var)?.signum())).collect();
        let holders: Vec<usize> = (0..self.congruences.len())
            .filter(|&at| self.congruences[at].form.involves(var))
            .collect();
        match (signs.first(), holders.is_empty()) {
            (None, false) => self.release_from_congruences(var, &holders, keep),
            (Some(sign), true) if keep == Keep::Values && signs.iter().all(|own| own == sign) => {
                match &self.sizes[var] {
                    Some(size) if *sign > 0 => self.substitute(var, &SparseRow::constant(size - 1)),
                    Some(_) => self.substitute(var, &SparseRow::default()),
                    None => self.bounds.retain(|bound| !bound.involves(var)),
                }
                true
            }
            _ => false,
        }
    }

    /// A digit that runs through a whole period of a congruence leaves only what its coefficient and
    /// the modulus share. It is first eliminated from the other `holders`.
    fn release_from_congruences(&mut self, var: VarId, holders: &[usize], keep: Keep) -> bool {
        let weight = |at: usize| self.congruences[at].form.get(var).cloned().unwrap_or_default();
        let serves = |&own: &usize| {
            let Congruence { modulus, .. } = &self.congruences[own];
            holders.iter().filter(|&&other| other != own).all(|&other| {
                let theirs = &self.congruences[other].modulus;
                !theirs.is_zero()
                    && modulus.is_multiple_of(theirs)
                    && weight(own).gcd(theirs).is_one()
            })
        };
        let congruences = holders.iter().copied().filter(|&at| !self.congruences[at].is_equation());
        let Some(own) = congruences.into_iter().find(serves) else { return false };
        let (factor, pivot) = (weight(own), self.congruences[own].clone());
        let (period, size) = (pivot.period(&factor), self.size(var).clone());
        if size < period || keep == Keep::Count && !size.is_multiple_of(&period) {
            return false;
        }
        for &at in holders {
            let Congruence { mut form, mut modulus, .. } = self.congruences[at].clone();
            let weight = form.get(var).cloned().unwrap_or_default();
            if at == own {
                modulus = modulus.gcd(&factor);
            } else {
                form.add_multiple(&(-weight * factor.inverse_modulo(&modulus)), &pivot.form);
            }
            form.take(var);
            self.congruences[at] = Congruence::new(form, modulus);
        }
        self.sizes[var] = Some(size.div_floor(&period));
        true
    }

    /// Where every form has the two only as `low + k·high`, and that has no gaps, makes it a variable.
    fn join(&mut self, low: VarId, high: VarId, keep: Keep) -> Option<VarId> {
        let size = self.sizes[low].clone().filter(|_| low != high)?;
        let (form, modulus) = self.forms().find(|(form, _)| form.involves(low))?;
        let (own, theirs) = (form.get(low)?, form.get(high));
        let steps = match modulus {
            None => vec![theirs.filter(|theirs| theirs.is_multiple_of(own))?.div_floor(own)],
            Some(_) => vec![size.clone(), -&size],
        };
        let is_together = |step: &Int| {
            self.forms().all(|(form, modulus)| {
                let weight = |var| form.get(var).cloned().unwrap_or_default();
                let gap = weight(high) - weight(low) * step;
                spend(1);
                modulus.map_or(gap.is_zero(), |modulus| gap.is_multiple_of(modulus))
            })
        };
        let is_dense = |step: &Int| step.abs() == size || keep == Keep::Values && step.abs() < size;
        let step = steps.into_iter().find(|step| is_dense(step) && is_together(step))?;
        let (total, start) = match &self.sizes[high] {
            Some(count) => {
                let reach = (count - 1) * &step;
                (Some(size + reach.abs()), reach.min(Int::ZERO))
            }
            None if self.congruences.iter().any(|own| own.form.involves(low)) => return None,
            None => (None, Int::ZERO),
        };
        let joined = self.variable(total);
        self.substitute(high, &SparseRow::default());
        self.substitute(low, &SparseRow::unit(joined).shifted(&start));
        Some(joined)
    }
}
