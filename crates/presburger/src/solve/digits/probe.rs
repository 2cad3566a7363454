//! Looks for a point by trying values. Two layouts that differ do so almost everywhere, and a system of
//! digits seldom has a dead end, so this settles most questions that have a witness. Failing proves
//! nothing.

use super::{Attempt, Digits, SparseRow, Stop, unless_empty};
use crate::error::Result;
use crate::int::Int;

/// The first probe takes each digit at its least, and the others take scattered values.
const PROBES: u64 = 4;

impl Digits {
    /// The values at a point at which `accept` holds for them.
    pub(crate) fn probe(&self, accept: impl Fn(&[Int]) -> bool) -> Result<Option<Vec<Int>>> {
        for seed in 0..PROBES {
            let point = unless_empty(self.clone().scattered_point(seed))?;
            if let Some(point) = point.filter(|point| accept(point)) {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    fn scattered_point(mut self, mut state: u64) -> Attempt<Vec<Int>> {
        // The heaviest digit of a congruence goes first, as the lighter ones can make up for any choice.
        let heaviest = |form: &SparseRow| {
            form.terms().iter().max_by_key(|term| term.1.abs()).map(|term| term.0)
        };
        loop {
            let constrained =
                self.congruences.iter().map(|own| &own.form).chain(&self.bounds).find_map(heaviest);
            let Some(var) =
                constrained.or_else(|| self.forms().find_map(|(form, _)| heaviest(form)))
            else {
                break;
            };
            state = state.wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
            let value =
                self.sizes[var].as_ref().map_or(Int::ZERO, |size| Int::from(state).mod_floor(size));
            self.substitute(var, &SparseRow::constant(value));
            if constrained.is_some() {
                self.settle()?;
            }
        }
        // All forms are constant now, and this drops each that holds.
        self.settle()?;
        if !(self.congruences.is_empty() && self.bounds.is_empty()) {
            return Err(Stop::Empty);
        }
        Ok(self
            .values
            .iter()
            .map(|value| value.numerator.constant.div_floor(&value.denominator))
            .collect())
    }
}
