//! The forms in which a row keeps its coefficients, and the moves between them.
//!
//! Operations that leave the lanes work term by term in a [`Scratch`] of words. Only a row with a
//! huge coefficient or a very late column takes the dense path.

use std::borrow::Cow;
use std::sync::Arc;

use fearless_simd::Level;

use super::{LANES, Mask, Row, SHARED_BIT, Signs, bit, kernels};
use crate::budget;
use crate::int::Int;

const PACKED: usize = 8;

/// Invariant: no earlier form holds the values, unused slots are zero, and a vector does not end in
/// zero. The most negative value of a type counts as not fitting it, so negation keeps the form.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) enum Store {
    Lanes([i16; LANES]),
    /// The coefficients that are not zero, in order. The row's masks say where they stand.
    Packed([i64; PACKED]),
    // Shared, so that the code to copy or drop a row, which is everywhere, stays short.
    Words(Arc<Vec<i64>>),
    Big(Arc<Vec<Int>>),
}

impl Default for Store {
    #[inline]
    fn default() -> Store {
        Store::Lanes([0; LANES])
    }
}

#[inline]
pub(super) fn as_word(value: &Int) -> Option<i64> {
    value.to_i64().filter(|&word| word != i64::MIN)
}

/// The positions of the bits of a mask.
#[inline]
pub(super) fn ones(mut mask: Mask) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

/// Terms in the columns that have a bit of their own, gathered in order.
struct Scratch {
    values: [i64; 32],
    count: usize,
    signs: Signs,
    /// Has the top bit of the largest magnitude.
    magnitudes: u64,
}

impl Scratch {
    #[inline]
    fn new() -> Scratch {
        Scratch { values: [0; 32], count: 0, signs: Signs::default(), magnitudes: 0 }
    }

    /// `None` if the term does not fit.
    #[inline]
    fn push(&mut self, column: usize, value: i64) -> Option<()> {
        *self.values.get_mut(self.count).filter(|_| value != i64::MIN)? = value;
        self.count += usize::from(value != 0);
        self.signs.record(column, value.signum() as i32);
        self.magnitudes |= value.unsigned_abs();
        Some(())
    }

    #[inline]
    fn store(&self, row: &mut Row) {
        budget::spend(1);
        row.signs = self.signs;
        let terms = ones(row.support()).zip(self.values.iter().copied());
        if self.magnitudes <= i16::MAX as u64 && row.support() < bit(LANES) {
            let mut lanes = [0; LANES];
            terms.for_each(|(column, value)| lanes[column % LANES] = value as i16);
            row.store = Store::Lanes(lanes);
        } else if self.count <= PACKED {
            row.store = Store::Packed(std::array::from_fn(|rank| self.values[rank]));
        } else {
            let mut words = vec![0; (Mask::BITS - row.support().leading_zeros()) as usize];
            terms.for_each(|(column, value)| words[column] = value);
            row.store = Store::Words(words.into());
        }
    }
}

/// Reads the coefficients of a [short](Row::is_short) row at rising columns, and skips no term.
struct Reader<'a> {
    row: &'a Row,
    rank: usize,
}

impl Reader<'_> {
    #[inline(always)]
    fn at(&mut self, column: usize) -> i64 {
        if self.row.support() >> column & 1 == 0 {
            return 0;
        }
        self.rank += 1;
        match &self.row.store {
            Store::Lanes(lanes) => lanes[column % LANES].into(),
            Store::Packed(values) => values[(self.rank - 1) % PACKED],
            Store::Words(words) => words[column],
            Store::Big(_) => unreachable!("a short row has no big coefficient"),
        }
    }
}

impl Row {
    /// Whether each coefficient is a word, in a column that has a bit of its own.
    #[inline]
    fn is_short(&self) -> bool {
        self.support() < bit(SHARED_BIT) && !matches!(self.store, Store::Big(_))
    }

    fn reader(&self) -> Option<Reader<'_>> {
        self.is_short().then_some(Reader { row: self, rank: 0 })
    }

    /// The coefficient of a column, if all of them are words.
    #[inline]
    pub(crate) fn word(&self, column: usize) -> Option<i64> {
        match &self.store {
            Store::Lanes(lanes) => Some(lanes.get(column).map_or(0, |&lane| lane.into())),
            Store::Packed(_) if self.support() & bit(column) == 0 => Some(0),
            Store::Packed(values) => {
                Some(values[(self.support() & (bit(column) - 1)).count_ones() as usize % PACKED])
            }
            Store::Words(words) => Some(words.get(column).copied().unwrap_or(0)),
            Store::Big(_) => None,
        }
    }

    /// The row whose coefficient in each of `columns` is what `change` makes of the present one.
    #[inline]
    fn rewritten(
        &self,
        columns: Mask,
        mut change: impl FnMut(usize, i64) -> Option<i64>,
    ) -> Option<Scratch> {
        let (mut own, mut scratch) =
            (self.reader().filter(|_| columns < bit(SHARED_BIT))?, Scratch::new());
        ones(columns | self.support())
            .try_for_each(|column| scratch.push(column, change(column, own.at(column))?))?;
        Some(scratch)
    }

    fn words(&self) -> Option<Cow<'_, [i64]>> {
        match &self.store {
            Store::Words(words) => Some(words[..].into()),
            _ => (0..self.end()).map(|column| self.word(column)).collect(),
        }
    }

    /// Moves the coefficients out as at least `length` words. One of the stores must follow.
    fn take_words(&mut self, length: usize) -> Option<Vec<i64>> {
        let mut words = match &mut self.store {
            Store::Words(words) => std::mem::take(Arc::make_mut(words)),
            _ => self.words()?.into_owned(),
        };
        words.resize(length.max(words.len()), 0);
        Some(words)
    }

    /// Moves the coefficients out as at least `length` integers. One of the stores must follow.
    fn take_values(&mut self, length: usize) -> Vec<Int> {
        let mut values = match &mut self.store {
            Store::Big(values) => std::mem::take(Arc::make_mut(values)),
            _ => (0..self.end()).map(|column| self.get(column)).collect(),
        };
        values.resize(length.max(values.len()), Int::ZERO);
        values
    }

    fn store_words(&mut self, mut words: Vec<i64>) {
        budget::spend(1 + words.len() / 8);
        while words.pop_if(|word| *word == 0).is_some() {}
        let mut scratch = Scratch::new();
        let mut terms = words.iter().enumerate().filter(|(_, word)| **word != 0);
        if words.len() <= SHARED_BIT
            && terms.all(|(column, &word)| scratch.push(column, word).is_some())
        {
            return scratch.store(self);
        }
        self.signs = Signs::of(words.iter().map(|word| word.signum() as i32));
        self.store = Store::Words(words.into());
    }

    pub(super) fn store_values(&mut self, mut values: Vec<Int>) {
        if let Some(words) = values.iter().map(as_word).collect() {
            return self.store_words(words);
        }
        budget::spend(values.len());
        while values.pop_if(|value| value.is_zero()).is_some() {}
        self.signs = Signs::of(values.iter().map(Int::signum));
        self.store = Store::Big(values.into());
    }

    #[inline(never)]
    pub(super) fn set_wide(&mut self, column: usize, value: Int) {
        if let Some(word) = as_word(&value) {
            if let Some(scratch) =
                self.rewritten(bit(column), |own, old| Some(if own == column { word } else { old }))
            {
                return scratch.store(self);
            }
            if let Some(mut words) = self.take_words(column + 1) {
                words[column] = word;
                return self.store_words(words);
            }
        }
        let mut values = self.take_values(column + 1);
        values[column] = value;
        self.store_values(values);
    }

    /// The coefficients of [`Row::combine`], at the first width that holds them.
    #[inline(never)]
    pub(super) fn combine_wide(&mut self, a: &Int, b: &Int, other: &Row) {
        if let (Some(a), Some(b)) = (as_word(a), as_word(b)) {
            if let Some(mut theirs) = other.reader() {
                let sum = |column, own| {
                    i64::try_from(
                        i128::from(a) * i128::from(own)
                            + i128::from(b) * i128::from(theirs.at(column)),
                    )
                    .ok()
                };
                if let Some(scratch) = self.rewritten(other.support(), sum) {
                    return scratch.store(self);
                }
            }
            if let Some(y) = other.words()
                && let Some(mut x) = self.take_words(y.len())
            {
                let done = kernels::combine_words(Level::new(), a, &mut x, b, &y);
                self.store_words(x);
                if done {
                    return;
                }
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
        if let Some(divisor) = as_word(divisor) {
            if let Some(scratch) = self.rewritten(0, |_, own| Some(own / divisor)) {
                return scratch.store(self);
            }
            if let Some(mut words) = self.take_words(0) {
                words.iter_mut().filter(|word| **word != 0).for_each(|word| *word /= divisor);
                return self.store_words(words);
            }
        }
        let values = self.take_values(0);
        self.store_values(values.iter().map(|value| value.div_floor(divisor)).collect());
    }

    /// Sets the coefficients from column `end` on to zero.
    pub(super) fn truncate_wide(&mut self, end: usize) {
        match self.rewritten(0, |column, own| Some(if column < end { own } else { 0 })) {
            Some(scratch) => scratch.store(self),
            None => {
                self.store_values((0..end.min(self.end())).map(|column| self.get(column)).collect())
            }
        }
    }

    #[inline(never)]
    pub(super) fn remapped_wide(&self, target: &dyn Fn(usize) -> usize) -> Row {
        let mut row = Row::constant(self.constant.clone());
        let short = || {
            let (mut own, mut scratch) = (self.reader()?, Scratch::new());
            let mut terms: smallvec::SmallVec<[(usize, i64); 16]> =
                ones(self.support()).map(|column| (target(column), own.at(column))).collect();
            terms.sort_unstable();
            terms.into_iter().try_for_each(|(column, value)| {
                scratch.push(column, value).filter(|()| column < SHARED_BIT)
            })?;
            Some(scratch)
        };
        let length = || self.columns().map(|column| target(column) + 1).max().unwrap_or(0);
        if let Some(scratch) = short() {
            scratch.store(&mut row);
        } else if let Some(source) = self.words() {
            let mut words = vec![0; length()];
            self.columns().for_each(|column| words[target(column)] = source[column]);
            row.store_words(words);
        } else {
            let mut values = vec![Int::ZERO; length()];
            self.terms().for_each(|(column, value)| values[target(column)] = value);
            row.store_values(values);
        }
        row
    }
}
