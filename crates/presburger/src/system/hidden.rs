//! Removes hidden locals, or gives them a definition, where that is exact and cheap.
//!
//! An equality is solved for a hidden local, after a unimodular change of the hidden locals if it
//! has no unit coefficient. One that only inequalities involve is eliminated by Fourier-Motzkin
//! when no integer gap can open (Pugh 1991), and defined when two opposite rows leave it at most one
//! value. What remains is for [`quantifiers`](crate::algebra), at the price of several disjuncts.

use smallvec::SmallVec;

use super::simplify::{Empty, normalize_equality};
use super::{Floor, System};
use crate::budget;
use crate::int::Int;
use crate::lattice;
use crate::row::Row;

/// How many rows an elimination may add before it counts as expensive.
const CHEAP_GROWTH: isize = 4;

/// The rows that bound one column, as indices into [`System::rows`].
pub(crate) struct Bounds {
    pub(crate) column: usize,
    pub(crate) lower: SmallVec<[usize; 8]>,
    pub(crate) upper: SmallVec<[usize; 8]>,
}

impl Bounds {
    /// The change in the number of rows if the column is eliminated.
    pub(crate) fn growth(&self) -> isize {
        let (lower, upper) = (self.lower.len() as isize, self.upper.len() as isize);
        lower * upper - lower - upper
    }

    fn pairs(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        self.lower.iter().flat_map(|&lower| self.upper.iter().map(move |&upper| (lower, upper)))
    }
}

impl System {
    /// Clears the equalities of hidden locals. Returns whether one became a floor.
    pub(super) fn solve_for_hidden(&mut self) -> Result<bool, Empty> {
        let mut index = 0;
        let mut defined = false;
        while index < self.equalities {
            if !self.rows[index]
                .columns_from(self.dims())
                .any(|column| self.locals.is_hidden(column))
            {
                index += 1;
                continue;
            }
            let mut equality = self.remove_equality(index);
            normalize_equality(&mut equality)?;
            let (locals, rows) = (&self.locals, &mut self.rows);
            let column = lattice::isolate(
                &mut equality,
                |column| locals.is_hidden(column),
                |column, value| rows.iter_mut().for_each(|row| row.substitute(column, value)),
            );
            budget::spend(1 + rows.len() / 4);
            for row in rows.iter_mut().filter(|row| row.involves(column)) {
                row.eliminate(column, &equality);
            }
            if !equality.is_unit(column) {
                // Appended, so that the definition involves earlier columns only.
                let floor = Floor::solving(&equality, column);
                let coefficient = equality.take(column);
                equality.set(self.locals.push(Some(floor)), coefficient);
                self.add_equality(equality);
                defined = true;
            }
        }
        Ok(defined)
    }

    /// Eliminates and defines hidden locals. Returns whether the other steps must run again.
    pub(super) fn eliminate_hidden(&mut self) -> Result<bool, Empty> {
        let mut changed = false;
        loop {
            let mut progress = false;
            // Eliminations that shrink the system go first, as they can make the others cheaper.
            for growth in [0, CHEAP_GROWTH] {
                for column in (self.dims()..self.width()).rev() {
                    if self.locals.is_hidden(column)
                        && let Some(bounds) = self.bounds_on(column)
                        && bounds.growth() <= growth
                        && self.projects_exactly(&bounds)
                    {
                        self.project(&bounds);
                        if bounds.pairs().next().is_some() && self.tidy_inequalities()? {
                            return Ok(true);
                        }
                        progress = true;
                    }
                }
            }
            changed |= progress;
            if !progress || self.rows.iter().all(|row| row.end() <= self.dims()) {
                // Without floors, the rows that are left are in normal form already.
                return Ok(
                    self.define_one_hidden() || changed && self.locals.floors().next().is_some()
                );
            }
        }
    }

    /// The inequalities on `column`, if there are any.
    pub(crate) fn bounds_on(&self, column: usize) -> Option<Bounds> {
        let mut bounds = Bounds { column, lower: SmallVec::new(), upper: SmallVec::new() };
        for (index, row) in self.rows.iter().enumerate().skip(self.equalities) {
            match row.sign(column) {
                1 => bounds.lower.push(index),
                -1 => bounds.upper.push(index),
                _ => {}
            }
        }
        (bounds.lower.len() + bounds.upper.len() > 0).then_some(bounds)
    }

    /// Whether an integer lies between each pair of bounds whenever a rational does: one of the two
    /// is an integer itself, or they are a whole step apart.
    pub(crate) fn projects_exactly(&self, bounds: &Bounds) -> bool {
        let column = bounds.column;
        bounds.pairs().all(|(lower, upper)| {
            let (lower, upper) = (&self.rows[lower], &self.rows[upper]);
            lower.is_unit(column)
                || upper.is_unit(column)
                || lower.is_opposite(upper)
                    && &lower.constant + &upper.constant + 1 >= lower.get(column)
        })
    }

    /// Fourier-Motzkin: replaces the bounds on a column by their rational shadow.
    pub(crate) fn project(&mut self, bounds: &Bounds) {
        budget::spend(1 + bounds.lower.len() * bounds.upper.len());
        for (lower, upper) in bounds.pairs() {
            let mut shadow = self.rows[lower].clone();
            shadow.eliminate(bounds.column, &self.rows[upper]);
            self.rows.push(shadow);
        }
        self.rows.retain(|row| !row.involves(bounds.column));
    }

    /// Two rows `0 <= f - d·h <= c` with `c < d`, for a form `h` in the hidden locals, say that
    /// `h = floor(f/d)`. That equality then removes one of them.
    fn define_one_hidden(&mut self) -> bool {
        let definition = self.inequalities().iter().find_map(|row| {
            let hidden =
                || row.columns_from(self.dims()).filter(|&column| self.locals.is_hidden(column));
            let divisor = hidden().fold(Int::ZERO, |divisor, column| divisor.gcd(&row.get(column)));
            if divisor <= 1
                || row.sign(hidden().next()?) > 0
                || self.obvious_maximum(row)? >= divisor
            {
                return None;
            }
            let (mut visible, mut form) = (row.clone(), Row::default());
            hidden().for_each(|column| form.set(column, visible.take(column)));
            form.divide(&divisor);
            Some((form, visible, divisor))
        });
        let Some((form, visible, divisor)) = definition else { return false };
        let value = self.locals.floor_of(visible, &divisor);
        self.add_equality(form.plus(&value));
        true
    }

    /// Replaces a hidden local by a floor of columns that are not hidden.
    pub(crate) fn define(&mut self, column: usize, floor: Floor) {
        let value = self.locals.floor_of(floor.numerator, &floor.denominator);
        self.substitute(column, &value);
    }
}
