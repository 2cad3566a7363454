//! The normal form of a system, reached by steps that each keep its integer points.
//!
//! - Equalities are in reduced echelon form. Each *leads* with its last column, with a positive
//!   coefficient, and no other row or definition involves that column.
//! - Every row has coprime coefficients. No two inequalities are parallel, and opposite ones leave
//!   room for two values.
//! - Every local is needed, and floors come before hidden locals.
//! - A floor that leads an equality `d·q = f` is defined as `floor(f/d)`: the row says `f mod d = 0`.
//! - No equality involves a hidden local, and [what can be cheaply eliminated](super::hidden) is.
//!
//! Nothing here solves a linear program, so a system in normal form may still be empty.

use super::{Floor, System};
use crate::budget;
use crate::int::Int;
use crate::row::{Mask, Row, bit};

/// The system was found to have no integer point.
pub(crate) struct Empty;

/// One bit that rows with the same support share, to skip most searches for a parallel row.
#[inline]
pub(super) fn support_bit(row: &Row) -> Mask {
    1 << (row.support().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58)
}

/// Makes the coefficients of an equality coprime and the last one positive.
pub(super) fn normalize_equality(row: &mut Row) -> Result<(), Empty> {
    let Some(last) = row.last_column() else {
        return if row.constant.is_zero() { Ok(()) } else { Err(Empty) };
    };
    if !row.is_unit(last) {
        let gcd = row.gcd();
        if !row.constant.is_multiple_of(&gcd) {
            return Err(Empty);
        }
        if !gcd.is_one() {
            row.divide(&gcd);
        }
    }
    if row.sign(last) < 0 {
        row.negate();
    }
    Ok(())
}

impl System {
    /// The normal form, or `None` if the way there shows the system to be empty.
    pub(crate) fn simplify(mut self) -> Option<System> {
        self.normalize().ok().map(|()| self)
    }

    fn normalize(&mut self) -> Result<(), Empty> {
        loop {
            budget::spend(1 + self.rows.len());
            if !self.locals.is_empty() {
                self.tidy_locals();
                if self.solve_for_hidden()? {
                    continue;
                }
            }
            let definitions_changed = self.echelon()?;
            if self.tidy_inequalities()? || definitions_changed {
                continue;
            }
            if self.locals.is_empty() {
                return Ok(());
            }
            if !(self.define_by_equalities()
                || self.fix_narrow_floors()
                || self.simplify_with_floors()?
                || self.eliminate_hidden()?)
            {
                self.locals.compact(&mut self.rows);
                return Ok(());
            }
        }
    }

    fn tidy_locals(&mut self) {
        if self.locals.floors().next().is_some() {
            budget::spend(4 * (self.width() - self.dims()));
            self.locals.normalize(&mut self.rows);
            self.locals.compact(&mut self.rows);
        }
    }

    /// Gauss-Jordan elimination. Returns whether it changed a definition.
    fn echelon(&mut self) -> Result<bool, Empty> {
        let (mut leading, mut seen, mut index) = (0, 0, 0);
        while index < self.equalities {
            let (done, rest) = self.rows.split_at_mut(index);
            let row = &mut rest[0];
            if row.support() & leading != 0 {
                reduce(row, done);
            }
            normalize_equality(row)?;
            let Some(column) = row.last_column() else {
                self.remove_equality(index);
                continue;
            };
            if seen & bit(column) != 0 {
                for earlier in done.iter_mut().filter(|earlier| earlier.involves(column)) {
                    earlier.eliminate(column, row);
                    normalize_equality(earlier)?;
                }
            }
            leading |= bit(column);
            seen |= row.support();
            index += 1;
        }
        if leading == 0 {
            return Ok(false);
        }
        let (equalities, inequalities) = self.rows.split_at_mut(self.equalities);
        for row in inequalities.iter_mut().filter(|row| row.support() & leading != 0) {
            reduce(row, equalities);
        }
        let mut changed = false;
        for floor in self.locals.floors_mut() {
            for equality in &*equalities {
                if let Some(column) =
                    equality.last_column().filter(|&column| floor.numerator.involves(column))
                {
                    floor.denominator *= floor.numerator.eliminate(column, equality);
                    changed = true;
                }
            }
        }
        Ok(changed)
    }

    /// Tightens the inequalities and drops those that a parallel one implies. Returns whether two
    /// opposite ones gave a new equality.
    pub(super) fn tidy_inequalities(&mut self) -> Result<bool, Empty> {
        let first = self.equalities;
        let (mut kept, mut seen, mut found) = (first, 0, Vec::new());
        for index in first..self.rows.len() {
            let (earlier, rest) = self.rows.split_at_mut(index);
            let row = &mut rest[0];
            if row.is_constant() {
                if row.constant.is_negative() {
                    return Err(Empty);
                }
                continue;
            }
            row.tighten();
            let mut is_new = true;
            if seen & support_bit(row) != 0 {
                budget::spend((kept - first) / 16);
                let support = row.support();
                for other in
                    earlier[first..kept].iter_mut().filter(|other| other.support() == support)
                {
                    if other.is_parallel(row) {
                        is_new = false;
                        if row.constant < other.constant {
                            other.constant = row.constant.clone();
                        }
                    } else if other.is_opposite(row) {
                        match (&other.constant + &row.constant).signum() {
                            -1 => return Err(Empty),
                            0 => found.push(row.clone()),
                            _ => {}
                        }
                    }
                }
            }
            seen |= support_bit(row);
            if is_new {
                if kept != index {
                    std::mem::swap(&mut earlier[kept], row);
                }
                kept += 1;
            }
        }
        self.rows.truncate(kept);
        let any = !found.is_empty();
        found.into_iter().for_each(|row| self.add_equality(row));
        Ok(any)
    }

    /// Lets each equality that leads with a floor define it. The old definition stays as rows.
    fn define_by_equalities(&mut self) -> bool {
        let mut changed = false;
        for index in 0..self.equalities {
            let equality = &self.rows[index];
            let Some(column) = equality.last_column().filter(|&column| column >= self.dims())
            else {
                continue;
            };
            let floor = Floor::solving(equality, column);
            if self.locals.floor(column) != Some(&floor) {
                let old = self.locals.redefine(column, Some(floor));
                self.rows.extend(old.iter().flat_map(|old| old.bounds(column)));
                changed = true;
            }
        }
        changed
    }

    /// Replaces the floors whose numerators two rows hold between neighbouring multiples of the
    /// denominator. Returns whether there were any.
    fn fix_narrow_floors(&mut self) -> bool {
        let mut changed = false;
        for column in self.dims()..self.width() {
            let value = self.locals.floor(column).and_then(|Floor { numerator, denominator }| {
                let high = self.obvious_maximum(numerator)?.div_floor(denominator);
                let low = (&numerator.constant - self.parallel_constant(numerator, false)?)
                    .div_floor(denominator);
                (low == high).then_some(low)
            });
            if let Some(value) = value {
                self.locals.redefine(
                    column,
                    Some(Floor { numerator: Row::constant(value), denominator: Int::ONE }),
                );
                changed = true;
            }
        }
        changed
    }

    /// Simplifies the inequalities that end in a floor by its definition. Returns whether any did.
    fn simplify_with_floors(&mut self) -> Result<bool, Empty> {
        let (mut changed, mut found) = (false, Vec::new());
        for row in &mut self.rows[self.equalities..] {
            let Some((column, floor)) =
                row.last_column().and_then(|last| Some((last, self.locals.floor(last)?)))
            else {
                continue;
            };
            // The bound on the floor's side: it has the row's sign in this column.
            let [remainder, room] = floor.bounds(column);
            let (same, opposed) =
                if row.sign(column) < 0 { (remainder, room) } else { (room, remainder) };
            if row.is_unit(column) {
                // `q >= r` is `f >= d·r`, and `q <= r` is `f < d·(r + 1)`.
                row.eliminate(column, &opposed);
                changed = true;
            } else if row.is_parallel(&same) {
                match (&row.constant + &opposed.constant).signum() {
                    -1 => return Err(Empty),
                    0 => found.push(std::mem::take(row)),
                    _ if row.constant >= same.constant => *row = Row::default(),
                    _ => continue,
                }
                changed = true;
            }
        }
        found.into_iter().for_each(|row| self.add_equality(row));
        Ok(changed)
    }
}

impl Floor {
    /// The bound that `row >= 0` puts on `column` if its coefficient is negative, and the value that
    /// `row = 0` gives it whatever the sign.
    pub(crate) fn solving(row: &Row, column: usize) -> Floor {
        let mut numerator = if row.sign(column) > 0 { row.negated() } else { row.clone() };
        let denominator: Int = -numerator.take(column);
        Floor { numerator, denominator }
    }
}

#[inline]
fn reduce(row: &mut Row, equalities: &[Row]) {
    budget::spend(1 + equalities.len() / 8);
    for equality in equalities {
        let column = equality.end() - 1;
        if row.involves(column) {
            row.eliminate(column, equality);
        }
    }
}
