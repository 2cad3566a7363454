//! The coefficients of rows that do not fit the lanes, and the moves between widths.

use std::borrow::Cow;

use fearless_simd::Level;

use super::{LANES, Row, Signs, kernels};
use crate::budget;
use crate::int::Int;

/// Invariant: the last coefficient is not zero, and no narrower form holds the values. The most
/// negative value of a type counts as not fitting it, so negation never changes the width.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Wide {
    Words(Vec<i64>),
    Big(Vec<Int>),
}

fn as_word(value: &Int) -> Option<i64> {
    value.to_i64().filter(|&word| word != i64::MIN)
}

impl Wide {
    pub(super) fn len(&self) -> usize {
        match self {
            Wide::Words(words) => words.len(),
            Wide::Big(values) => values.len(),
        }
    }

    pub(super) fn get(&self, column: usize) -> Int {
        match self {
            Wide::Words(words) => words.get(column).map_or(Int::ZERO, |&word| word.into()),
            Wide::Big(values) => values.get(column).cloned().unwrap_or_default(),
        }
    }

    pub(super) fn sign(&self, column: usize) -> i32 {
        match self {
            Wide::Words(words) => words.get(column).map_or(0, |word| word.signum() as i32),
            Wide::Big(values) => values.get(column).map_or(0, Int::signum),
        }
    }

    pub(super) fn negate(&mut self) {
        match self {
            Wide::Words(words) => words.iter_mut().for_each(|word| *word = -*word),
            Wide::Big(values) => values.iter_mut().for_each(|value| *value = -&*value),
        }
    }
}

impl Row {
    fn words(&self) -> Option<Cow<'_, [i64]>> {
        match self.wide.as_deref() {
            None => Some(self.lanes[..self.end()].iter().map(|&lane| i64::from(lane)).collect()),
            Some(Wide::Words(words)) => Some(words.into()),
            Some(Wide::Big(_)) => None,
        }
    }

    /// Moves the coefficients out as at least `length` words. One of the stores must follow.
    fn take_words(&mut self, length: usize) -> Option<Vec<i64>> {
        let mut words = match self.wide.as_deref_mut() {
            Some(Wide::Words(words)) => std::mem::take(words),
            _ => self.words()?.into_owned(),
        };
        words.resize(length.max(words.len()), 0);
        Some(words)
    }

    /// Moves the coefficients out as at least `length` integers. One of the stores must follow.
    fn take_values(&mut self, length: usize) -> Vec<Int> {
        let mut values = match self.wide.as_deref_mut() {
            Some(Wide::Big(values)) => std::mem::take(values),
            _ => (0..self.end()).map(|column| self.get(column)).collect(),
        };
        values.resize(length.max(values.len()), Int::ZERO);
        values
    }

    fn store_wide(&mut self, wide: Wide) {
        match &mut self.wide {
            Some(slot) => **slot = wide,
            slot => *slot = Some(Box::new(wide)),
        }
    }

    fn store_words(&mut self, mut words: Vec<i64>) {
        budget::spend(1 + words.len() / 8);
        words.truncate(words.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1));
        self.signs = Signs::of(words.iter().map(|word| word.signum() as i32));
        self.lanes = [0; LANES];
        if words.len() <= LANES && words.iter().all(|word| word.abs() <= i16::MAX.into()) {
            self.lanes.iter_mut().zip(words).for_each(|(lane, word)| *lane = word as i16);
            self.wide = None;
        } else {
            self.store_wide(Wide::Words(words));
        }
    }

    pub(super) fn store_values(&mut self, mut values: Vec<Int>) {
        if values.iter().all(|value| as_word(value).is_some()) {
            return self.store_words(values.iter().filter_map(as_word).collect());
        }
        budget::spend(values.len());
        while values.pop_if(|value| value.is_zero()).is_some() {}
        self.signs = Signs::of(values.iter().map(Int::signum));
        self.lanes = [0; LANES];
        self.store_wide(Wide::Big(values));
    }

    #[inline(never)]
    pub(super) fn set_wide(&mut self, column: usize, value: Int) {
        if let Some(word) = as_word(&value)
            && let Some(mut words) = self.take_words(column + 1)
        {
            words[column] = word;
            return self.store_words(words);
        }
        let mut values = self.take_values(column + 1);
        values[column] = value;
        self.store_values(values);
    }

    /// The coefficients of [`Row::combine`], at the first width that holds them.
    #[inline(never)]
    pub(super) fn combine_wide(&mut self, a: &Int, b: &Int, other: &Row) {
        if let (Some(a), Some(b), Some(y)) = (as_word(a), as_word(b), other.words())
            && let Some(mut x) = self.take_words(y.len())
        {
            let done = kernels::combine_words(Level::new(), a, &mut x, b, &y);
            self.store_words(x);
            if done {
                return;
            }
        }
        let mut values = self.take_values(other.end());
        for (column, value) in values.iter_mut().enumerate() {
            *value = a * &*value + b * other.get(column);
        }
        self.store_values(values);
    }

    #[inline(never)]
    pub(super) fn divide_wide(&mut self, divisor: &Int) {
        if let Some(divisor) = as_word(divisor)
            && let Some(mut words) = self.take_words(0)
        {
            words.iter_mut().filter(|word| **word != 0).for_each(|word| *word /= divisor);
            return self.store_words(words);
        }
        let values = self.take_values(0);
        self.store_values(values.iter().map(|value| value.div_floor(divisor)).collect());
    }

    #[inline(never)]
    pub(super) fn remapped_wide(&self, target: &dyn Fn(usize) -> usize) -> Row {
        let length = self.columns().map(|column| target(column) + 1).max().unwrap_or(0);
        let mut row = Row::constant(self.constant.clone());
        if let Some(source) = self.words() {
            let mut words = vec![0; length];
            self.columns().for_each(|column| words[target(column)] = source[column]);
            row.store_words(words);
        } else {
            let mut values = vec![Int::ZERO; length];
            self.terms().for_each(|(column, value)| values[target(column)] = value);
            row.store_values(values);
        }
        row
    }
}
