//! The digits that a system was made from, kept with it.
//!
//! In a long chain of reshapes whose extents do not divide each other, the normal form folds each step
//! into the next, and [`build`](super::build) may not find the steps again. So a composition keeps its
//! digits. That only saves work: a system means the same with them and without.

use super::{Digits, Ratio, SparseRow};
use crate::system::System;

impl System {
    #[inline]
    pub(crate) fn known_digits(&self) -> Option<&Digits> {
        self.recall()
    }

    /// Keeps digits whose values are the points of this system. Those without congruences are always
    /// found again, and are not kept.
    pub(crate) fn with_digits(mut self, digits: Digits) -> System {
        if !digits.congruences.is_empty() {
            self.remember(digits);
        }
        self
    }
}

impl Digits {
    /// The digits over `dims` dimensions in which dimension `d` stands in `target[d]`, or is projected
    /// out if that is past them.
    pub(crate) fn moved(mut self, dims: usize, target: &[usize]) -> Digits {
        let mut values = vec![None; dims];
        for (value, &dim) in std::mem::take(&mut self.values).into_iter().zip(target) {
            if dim < dims {
                values[dim] = Some(value);
            }
        }
        let mut free = || Ratio::whole(SparseRow::unit(self.variable(None)));
        let values = values.into_iter().map(|value| value.unwrap_or_else(&mut free)).collect();
        Digits { values, ..self }
    }
}
