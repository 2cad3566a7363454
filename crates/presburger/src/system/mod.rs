//! A conjunction of affine constraints over the integers, with no names and no space.
//!
//! Its columns are the dimensions, then the [locals](locals). Its rows lie in one vector,
//! equalities (`row = 0`) before inequalities (`row >= 0`). Adding to a system is cheap and leaves
//! it raw; [`System::simplify`] restores the normal form that stored systems have.

mod hidden;
mod locals;
mod memo;
mod simplify;

pub(crate) use hidden::Bounds;
pub(crate) use locals::{ColumnMap, Floor, Locals};
use memo::Memo;

use crate::budget;
use crate::int::Int;
use crate::row::{Row, SHARED_BIT, Signs, bit};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct System {
    pub(crate) locals: Locals,
    rows: Vec<Row>,
    equalities: usize,
    memo: Memo,
}

impl System {
    pub(crate) fn universe(dims: usize) -> System {
        System::with_capacity(dims, 0)
    }

    #[inline]
    pub(crate) fn with_capacity(dims: usize, rows: usize) -> System {
        System {
            locals: Locals::none(dims),
            rows: Vec::with_capacity(rows),
            equalities: 0,
            memo: Memo::default(),
        }
    }

    /// No constraints, but the same columns as `locals`.
    pub(crate) fn over(locals: Locals) -> System {
        System { locals, rows: Vec::new(), equalities: 0, memo: Memo::default() }
    }

    /// A copy with room for `extra` more rows.
    pub(crate) fn with_room(&self, extra: usize) -> System {
        budget::spend(1 + self.rows.len() / 4);
        let mut rows = Vec::with_capacity(self.rows.len() + extra);
        rows.extend_from_slice(&self.rows);
        System {
            locals: self.locals.clone(),
            rows,
            equalities: self.equalities,
            memo: Memo::default(),
        }
    }

    #[inline]
    pub(crate) fn dims(&self) -> usize {
        self.locals.first()
    }

    /// The number of columns: dimensions and locals.
    #[inline]
    pub(crate) fn width(&self) -> usize {
        self.locals.end()
    }

    #[inline]
    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    #[inline]
    pub(crate) fn equalities(&self) -> &[Row] {
        &self.rows[..self.equalities]
    }

    #[inline]
    pub(crate) fn inequalities(&self) -> &[Row] {
        &self.rows[self.equalities..]
    }

    /// Each row, and whether it is an equality.
    #[inline]
    pub(crate) fn constraints(&self) -> impl Iterator<Item = (&Row, bool)> + Clone {
        self.rows.iter().enumerate().map(|(index, row)| (row, index < self.equalities))
    }

    /// The constraints as inequalities, two for each equality.
    pub(crate) fn halves(&self) -> impl Iterator<Item = Row> + '_ {
        let equalities = self.equalities().iter().flat_map(|row| [row.clone(), row.negated()]);
        equalities.chain(self.inequalities().iter().cloned())
    }

    #[inline]
    pub(crate) fn add_inequality(&mut self, row: Row) {
        self.rows.push(row);
    }

    #[inline]
    pub(crate) fn add_equality(&mut self, row: Row) {
        self.rows.push(row);
        let last = self.rows.len() - 1;
        if last != self.equalities {
            self.rows.swap(self.equalities, last);
        }
        self.equalities += 1;
    }

    #[inline]
    pub(crate) fn add(&mut self, row: Row, is_equality: bool) {
        if is_equality { self.add_equality(row) } else { self.add_inequality(row) }
    }

    pub(crate) fn extend(&mut self, inequalities: impl IntoIterator<Item = Row>) {
        self.rows.extend(inequalities);
    }

    pub(crate) fn remove_equality(&mut self, index: usize) -> Row {
        self.equalities -= 1;
        if index != self.equalities {
            self.rows.swap(index, self.equalities);
        }
        self.rows.swap_remove(self.equalities)
    }

    /// Keeps the rows that `keep` accepts, given each with its index in [`rows`](Self::rows).
    pub(crate) fn retain(&mut self, mut keep: impl FnMut(usize, &Row) -> bool) {
        let (mut index, equalities) = (0, self.equalities);
        self.rows.retain(|row| {
            let kept = keep(index, row);
            self.equalities -= usize::from(!kept && index < equalities);
            index += 1;
            kept
        });
    }

    /// Adds the constraints of `other`, whose dimension `d` stands in the column `target(d)`.
    pub(crate) fn conjoin_at(&mut self, other: &System, target: &[usize]) {
        let imported;
        let map = if other.locals.is_empty() {
            target
        } else {
            imported = self.locals.import(&other.locals, |dim| target[dim]);
            &imported[..]
        };
        // A row that has only columns which stay is copied whole.
        let stays =
            map.iter().take(SHARED_BIT).zip(0..).take_while(|(to, from)| **to == *from).count();
        let placed = |row: &Row| match row.support() < bit(stays) {
            true => row.clone(),
            false => row.remapped(|column| map[column]),
        };
        other.equalities().iter().for_each(|row| self.add_equality(placed(row)));
        self.rows.extend(other.inequalities().iter().map(placed));
    }

    /// Adds the constraints of `other`, whose dimensions are the first ones of `self`.
    pub(crate) fn conjoin(&mut self, other: &System) {
        if !other.locals.is_empty() {
            return self.conjoin_at(other, &(0..other.dims()).collect::<ColumnMap>());
        }
        other.equalities().iter().for_each(|row| self.add_equality(row.clone()));
        self.rows.extend_from_slice(other.inequalities());
    }

    /// The raw conjunction of two systems over the same dimensions.
    pub(crate) fn and(&self, other: &System) -> System {
        let mut both = self.with_room(other.rows.len());
        both.conjoin(other);
        both
    }

    /// The raw system over `dims` dimensions in which dimension `d` stands in column `target[d]`.
    /// The columns from `dims` on are hidden, so what is moved there is projected out.
    pub(crate) fn moved(&self, dims: usize, target: &[usize]) -> System {
        let mut moved = System::with_capacity(dims, self.rows.len());
        moved.locals.add_hidden(target.iter().filter(|&&column| column >= dims).count());
        moved.conjoin_at(self, target);
        moved
    }

    /// As [`moved`](Self::moved) where nothing is projected out, from normal form to normal form.
    pub(crate) fn spread(&self, dims: usize, target: &[usize]) -> Option<System> {
        let moved = self.moved(dims, target);
        // The order of the columns matters only to equalities and floors.
        let spread = if target.is_sorted() || self.equalities == 0 && self.locals.is_empty() {
            budget::spend(1 + self.rows.len() / 2);
            moved
        } else {
            moved.simplify()?
        };
        Some(match self.known_digits() {
            Some(digits) => spread.with_digits(digits.clone().moved(dims, target)),
            None => spread,
        })
    }

    /// The raw system in which the dimensions from `dims` on are projected out.
    pub(crate) fn truncated(mut self, dims: usize) -> System {
        self.locals.hide_from(dims);
        self
    }

    /// The raw system in which every local is a dimension, bounded as its definition bounds it.
    pub(crate) fn lifted(&self) -> System {
        let mut lifted = self.with_room(2 * (self.width() - self.dims()));
        lifted.extend(self.locals.bounds());
        lifted.locals = Locals::none(self.width());
        lifted
    }

    /// The system with these dimensions negated. It keeps the echelon form, but not its signs.
    pub(crate) fn mirrored(&self, dims: std::ops::Range<usize>) -> System {
        let mut mirrored = self.with_room(0);
        let numerators = mirrored.locals.floors_mut().map(|floor| &mut floor.numerator);
        for row in mirrored.rows.iter_mut().chain(numerators) {
            let columns: ColumnMap =
                row.columns_from(dims.start).take_while(|&column| column < dims.end).collect();
            columns.into_iter().for_each(|column| row.set(column, -row.get(column)));
        }
        mirrored
    }

    /// Replaces `x[column]` by `value` in every row. No definition may involve that column.
    pub(crate) fn substitute(&mut self, column: usize, value: &Row) {
        budget::spend(1 + self.rows.len() / 2);
        self.rows.iter_mut().for_each(|row| row.substitute(column, value));
    }

    /// Removes the leading columns of the equalities from `row`, and returns the positive factor by
    /// which that scaled it. Needs the normal form.
    pub(crate) fn reduce(&self, row: &mut Row) -> Int {
        let mut factor = Int::ONE;
        for equality in self.equalities() {
            if let Some(leading) = equality.last_column().filter(|&column| row.involves(column)) {
                factor *= row.eliminate(leading, equality);
            }
        }
        factor
    }

    /// A stronger form of an inequality, if adding multiples of the equalities to it leaves its
    /// coefficients a common factor to round by.
    pub(crate) fn tightened_on_equalities(&self, mut row: Row) -> Option<Row> {
        for equality in self.equalities() {
            if let Some(column) = equality
                .columns()
                .filter(|&column| equality.is_unit(column) && row.involves(column))
                .last()
            {
                row.eliminate(column, equality);
            }
        }
        (row.gcd() > 1).then(|| {
            row.tighten();
            row
        })
    }

    /// Whether each of the columns leads an equality. Each then follows from columns that lead
    /// nothing. Needs the normal form.
    pub(crate) fn solves_for(&self, columns: std::ops::Range<usize>) -> bool {
        self.equalities().iter().filter(|row| columns.contains(&(row.end() - 1))).count()
            == columns.len()
    }

    /// The columns that some constraint keeps from falling (`positive`) and from rising (`negative`).
    /// Along the others, the system is unbounded.
    pub(crate) fn bounded_sides(&self) -> Signs {
        let floors =
            self.locals.floors().map(|(column, floor)| floor.numerator.support() | bit(column));
        let both = self
            .equalities()
            .iter()
            .map(Row::support)
            .chain(floors)
            .fold(bit(SHARED_BIT), |all, mask| all | mask);
        self.inequalities().iter().fold(Signs { positive: both, negative: both }, |all, row| {
            Signs {
                positive: all.positive | row.signs().positive,
                negative: all.negative | row.signs().negative,
            }
        })
    }

    /// The largest magnitude among the coefficients of the rows, and 1 at least.
    pub(crate) fn largest_coefficient(&self) -> Int {
        self.rows.iter().flat_map(Row::terms).map(|(_, value)| value.abs()).fold(Int::ONE, Int::max)
    }

    /// Whether the rows hold at a point that has a coordinate for every column.
    pub(crate) fn holds_at(&self, point: &[Int]) -> bool {
        budget::spend(self.rows.len());
        self.equalities().iter().all(|row| row.value_at(point).is_zero())
            && self.inequalities().iter().all(|row| !row.value_at(point).is_negative())
    }

    /// The greatest lower bound that a single constraint gives to the terms of `row`, as the
    /// constant of that constraint: `terms + constant >= 0`.
    fn parallel_constant(&self, row: &Row, opposite: bool) -> Option<Int> {
        let support = row.support();
        let mut least: Option<Int> = None;
        for (index, own) in self.rows.iter().enumerate() {
            if own.support() != support {
                continue;
            }
            let matches =
                |opposite| if opposite { own.is_opposite(row) } else { own.is_parallel(row) };
            let constant = if matches(opposite) {
                own.constant.clone()
            } else if index < self.equalities && matches(!opposite) {
                -&own.constant
            } else {
                continue;
            };
            least = Some(least.into_iter().fold(constant, Int::min));
        }
        least
    }

    /// Whether one constraint alone implies `row >= 0`.
    pub(crate) fn obviously_implies(&self, row: &Row) -> bool {
        self.parallel_constant(row, false).is_some_and(|constant| constant <= row.constant)
    }

    /// An upper bound on `row` that one constraint alone gives.
    pub(crate) fn obvious_maximum(&self, row: &Row) -> Option<Int> {
        Some(self.parallel_constant(row, true)? + &row.constant)
    }

    /// Whether some constraint of `other` misses every point of `self` by `gap` or more, as one
    /// constraint of `self` shows. With a gap of 1 the systems are disjoint.
    pub(crate) fn is_obviously_apart(&self, other: &System, gap: i64) -> bool {
        budget::spend(1 + self.rows.len() * other.rows.len() / 32);
        let digest = self.rows.iter().fold(0, |digest, row| digest | simplify::support_bit(row));
        other.constraints().any(|(row, is_equality)| {
            digest & simplify::support_bit(row) != 0
                && row.end() <= self.dims()
                && (self.obvious_maximum(row).is_some_and(|most| most <= -gap)
                    || is_equality
                        && self
                            .parallel_constant(row, false)
                            .is_some_and(|own| &row.constant - own >= gap))
        })
    }

    /// A hash that does not depend on the order of the rows.
    pub(crate) fn digest(&self) -> u64 {
        self.rows.iter().fold(self.equalities as u64, |sum, row| sum.wrapping_add(row.digest()))
    }

    /// Whether the systems differ in the order of their rows at most.
    pub(crate) fn has_same_rows(&self, other: &System) -> bool {
        let same = |own: &[Row], theirs: &[Row]| {
            own == theirs || own.len() == theirs.len() && own.iter().all(|row| theirs.contains(row))
        };
        self.locals == other.locals
            && same(self.equalities(), other.equalities())
            && same(self.inequalities(), other.inequalities())
    }

    /// Whether each constraint of `other` follows from a single one of `self`.
    pub(crate) fn is_obviously_within(&self, other: &System) -> bool {
        budget::spend(1);
        (other.locals.is_empty() || self.locals == other.locals)
            && other.equalities().iter().all(|row| self.equalities().contains(row))
            && other.inequalities().iter().all(|row| self.obviously_implies(row))
    }
}
