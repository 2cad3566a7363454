//! Looks for an integer point without a linear program.
//!
//! The search starts at the origin. While a row is violated, the first variable that can mend it by
//! rising does so, just far enough; only where none can does one fall. Parameters come first, so a
//! loop nest has its sizes raised until its first iteration exists. Failing proves nothing.

use crate::budget::spend;
use crate::row::{Mask, Row, SHARED_BIT, bit};
use crate::system::System;

const MOST_MOVES: usize = 16;

struct Guess {
    values: [i32; SHARED_BIT],
    /// The columns that have been moved from zero.
    moved: Mask,
    moves: usize,
}

impl Guess {
    /// Whether `row >= margin` held already. `None` if it cannot be made to.
    #[inline]
    fn mend(&mut self, row: &Row, margin: i64) -> Option<bool> {
        let product =
            |column| Some(i128::from(row.word(column)?) * i128::from(self.values[column]));
        let sum = row
            .columns_within(self.moved)
            .try_fold(row.constant.to_i128()?, |sum, column| sum.checked_add(product(column)?))?;
        if sum >= margin.into() {
            return Some(true);
        }
        self.moves = Some(self.moves + 1).filter(|&moves| moves <= MOST_MOVES)?;
        let column = row.columns_within(row.signs().positive).next().or(row.last_column())?;
        let (rate, shortfall) =
            (row.word(column)?, u64::try_from(i128::from(margin).checked_sub(sum)?).ok()?);
        let steps = i32::try_from(shortfall.div_ceil(rate.unsigned_abs())).ok()?;
        self.values[column] =
            self.values[column].checked_add(if rate > 0 { steps } else { -steps })?;
        self.moved |= bit(column);
        Some(false)
    }
}

impl System {
    /// Whether a point was found at which each inequality is at least its `margin`. Needs the normal
    /// form.
    #[inline]
    pub(crate) fn has_obvious_point(&self, margin: impl Fn(&Row) -> Option<i64>) -> bool {
        if self.width() > SHARED_BIT || self.restricting_equalities().next().is_some() {
            return false;
        }
        let bounds: Vec<Row> = self.locals.bounds().collect();
        let mut guess = Guess { values: [0; SHARED_BIT], moved: 0, moves: 0 };
        let mut pass = || {
            spend(1 + self.rows().len() / 8);
            let own = self
                .inequalities()
                .iter()
                .try_fold(true, |held, row| Some(held & guess.mend(row, margin(row)?)?))?;
            bounds.iter().try_fold(own, |held, row| Some(held & guess.mend(row, 0)?))
        };
        std::iter::from_fn(&mut pass).any(|held| held)
    }
}
