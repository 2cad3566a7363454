//! The variables that a conjunction or a function has beyond the dimensions of its space.
//!
//! A *floor* is a local with a definition `floor(f/d)` over earlier columns, so it has exactly one
//! value at each point. Its two bounds, `0 <= f - d·q < d`, are implied and never stored as rows. A
//! *hidden* local has no definition: it is existentially quantified.

use smallvec::SmallVec;

use crate::int::Int;
use crate::row::Row;

/// Where each column of one system is found in another.
pub(crate) type ColumnMap = SmallVec<[usize; 32]>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Floor {
    pub(crate) numerator: Row,
    /// Positive.
    pub(crate) denominator: Int,
}

impl Floor {
    /// `f - d·q`, for this floor standing in `column`.
    pub(crate) fn remainder(&self, column: usize) -> Row {
        let mut remainder = self.numerator.clone();
        remainder.set(column, -&self.denominator);
        remainder
    }

    pub(crate) fn bounds(&self, column: usize) -> [Row; 2] {
        let remainder = self.remainder(column);
        let mut room = remainder.complement();
        room.constant += &self.denominator;
        [remainder, room]
    }

    /// Moves whole multiples of the denominator out of the numerator, and returns their sum.
    fn extract_whole(&mut self) -> Row {
        let mut whole = Row::constant(self.numerator.constant.div_floor(&self.denominator));
        for (column, value) in self.numerator.terms() {
            whole.set(column, value.div_nearest(&self.denominator));
        }
        self.numerator.add_multiple(&-&self.denominator, &whole);
        whole
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Locals {
    /// The column of the first local, which is the number of dimensions.
    first: usize,
    list: Vec<Option<Floor>>,
}

impl Locals {
    #[inline]
    pub(crate) fn none(dims: usize) -> Locals {
        Locals { first: dims, list: Vec::new() }
    }

    #[inline]
    pub(crate) fn first(&self) -> usize {
        self.first
    }

    #[inline]
    pub(crate) fn end(&self) -> usize {
        self.first + self.list.len()
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    #[inline]
    pub(crate) fn floor(&self, column: usize) -> Option<&Floor> {
        self.list.get(column.checked_sub(self.first)?)?.as_ref()
    }

    #[inline]
    pub(crate) fn is_hidden(&self, column: usize) -> bool {
        column >= self.first && self.list[column - self.first].is_none()
    }

    #[inline]
    pub(crate) fn has_hidden(&self) -> bool {
        self.list.iter().any(Option::is_none)
    }

    pub(crate) fn hidden(&self) -> impl DoubleEndedIterator<Item = usize> + '_ {
        (self.first..self.end()).filter(|&column| self.is_hidden(column))
    }

    pub(crate) fn floors(&self) -> impl DoubleEndedIterator<Item = (usize, &Floor)> {
        (self.first..self.end()).filter_map(|column| Some((column, self.floor(column)?)))
    }

    pub(crate) fn floors_mut(&mut self) -> impl Iterator<Item = &mut Floor> {
        self.list.iter_mut().flatten()
    }

    /// The inequalities that the definitions imply.
    pub(crate) fn bounds(&self) -> impl Iterator<Item = Row> + '_ {
        self.floors().flat_map(|(column, floor)| floor.bounds(column))
    }

    pub(crate) fn push(&mut self, local: Option<Floor>) -> usize {
        self.list.push(local);
        self.end() - 1
    }

    pub(crate) fn add_hidden(&mut self, count: usize) {
        self.list.resize_with(self.list.len() + count, || None);
    }

    /// Turns the dimensions from `first` on into hidden locals.
    pub(crate) fn hide_from(&mut self, first: usize) {
        self.list.splice(0..0, (first..self.first).map(|_| None));
        self.first = first;
    }

    pub(crate) fn redefine(&mut self, column: usize, floor: Option<Floor>) -> Option<Floor> {
        std::mem::replace(&mut self.list[column - self.first], floor)
    }

    fn intern(&mut self, floor: Floor) -> usize {
        let known = self.floors().find(|(_, known)| **known == floor).map(|(column, _)| column);
        known.unwrap_or_else(|| self.push(Some(floor)))
    }

    /// The form whose value is `floor(numerator/denominator)`, with a new floor if it needs one.
    ///
    /// Floors are kept in one normal form, so that equal ones tend to be found equal: no factor
    /// common to the denominator and the coefficients, coefficients in `(-d/2, d/2]` with the last
    /// one positive, and a constant in `[0, d)`.
    pub(crate) fn floor_of(&mut self, mut numerator: Row, denominator: &Int) -> Row {
        let common = numerator.gcd_with(denominator);
        numerator.divide(&common);
        let mut floor = Floor { numerator, denominator: denominator.div_floor(&common) };
        if floor.denominator.is_one() {
            return floor.numerator;
        }
        let mut value = floor.extract_whole();
        let mut sign = Int::ONE;
        if floor.numerator.last_column().is_some_and(|last| floor.numerator.sign(last) < 0) {
            // floor(f/d) = -floor((-f - 1)/d) - 1
            floor.numerator = floor.numerator.complement();
            value = value.minus(&floor.extract_whole()).shifted(-1);
            sign = Int::MINUS_ONE;
        }
        value.add_multiple(&sign, &Row::unit(self.intern(floor)));
        value
    }

    /// As [`floor_of`](Self::floor_of), but `floor((floor(f/a) + r)/d)` becomes the one floor
    /// `floor((f + a·r)/(a·d))`.
    pub(crate) fn flattened_floor_of(&mut self, mut numerator: Row, denominator: &Int) -> Row {
        if let Some(last) = numerator.last_column()
            && let Some(inner) = self.floor(last)
            && numerator.get(last).is_one()
            && !denominator.is_one()
        {
            numerator.take(last);
            numerator.combine(&inner.denominator, &Int::ONE, &inner.numerator);
            let denominator = denominator * &inner.denominator;
            return self.floor_of(numerator, &denominator);
        }
        self.floor_of(numerator, denominator)
    }

    /// Takes over the locals of `other`, whose dimensions stand in the distinct columns `target`.
    /// Equal floors are shared; hidden locals never are.
    pub(crate) fn import(&mut self, other: &Locals, target: impl Fn(usize) -> usize) -> ColumnMap {
        let mut map: ColumnMap = (0..other.first).map(target).collect();
        for local in &other.list {
            let column = match local {
                None => self.push(None),
                Some(Floor { numerator, denominator }) => {
                    let numerator = numerator.remapped(|column| map[column]);
                    let floor = Floor { numerator, denominator: denominator.clone() };
                    let column = self.intern(floor.clone());
                    // Two locals of `other` may be equal without its knowing. They stay apart.
                    if map[other.first..].contains(&column) {
                        self.push(Some(floor))
                    } else {
                        column
                    }
                }
            };
            map.push(column);
        }
        map
    }

    /// Takes over the locals of `other`, whose columns from `first` on have the values `images` so
    /// far, and appends the value of each local to `images`.
    pub(crate) fn import_values(&mut self, other: &Locals, first: usize, images: &mut Vec<Row>) {
        for local in &other.list {
            images.push(match local {
                None => Row::unit(self.push(None)),
                Some(floor) => {
                    self.floor_of(floor.numerator.substituted(first, images), &floor.denominator)
                }
            });
        }
    }

    /// Brings each floor into normal form, merging equal ones, and rewrites `rows` to match.
    pub(crate) fn normalize(&mut self, rows: &mut [Row]) {
        if self.floors().next().is_none() {
            return;
        }
        let mut normal = Locals::none(self.first);
        let mut images = Vec::with_capacity(self.list.len());
        normal.import_values(self, self.first, &mut images);
        if normal != *self
            || images.iter().zip(self.first..).any(|(image, own)| *image != Row::unit(own))
        {
            for row in rows.iter_mut().filter(|row| row.end() > self.first) {
                *row = row.substituted(self.first, &images);
            }
            *self = normal;
        }
    }

    /// For each local, whether `rows` need it, themselves or through a definition.
    pub(crate) fn used_by<'a>(
        &self,
        rows: impl IntoIterator<Item = &'a Row>,
    ) -> SmallVec<[bool; 32]> {
        let mut used = SmallVec::from_elem(false, self.list.len());
        let mark = |used: &mut [bool], row: &Row| {
            row.columns_from(self.first).for_each(|column| used[column - self.first] = true);
        };
        rows.into_iter().for_each(|row| mark(&mut used, row));
        for (column, floor) in self.floors().rev() {
            if used[column - self.first] {
                mark(&mut used, &floor.numerator);
            }
        }
        used
    }

    /// Whether `row` depends on one of the columns, itself or through a definition.
    pub(crate) fn depends_on(&self, row: &Row, columns: impl Fn(usize) -> bool) -> bool {
        let used = self.used_by([row]);
        row.columns().any(&columns)
            || self.floors().any(|(column, floor)| {
                used[column - self.first] && floor.numerator.columns().any(&columns)
            })
    }

    /// Drops the locals that `rows` do not need, and puts the floors before the hidden ones. A floor
    /// of a hidden local has no single value, so it turns hidden too, and its bounds join `rows`.
    pub(crate) fn compact(&mut self, rows: &mut Vec<Row>) {
        let first = self.first;
        let used = self.used_by(rows.iter());
        if !used.contains(&true) {
            self.list = Vec::new();
            return;
        }
        for column in (first..self.end()).filter(|column| used[column - first]) {
            if let Some(floor) = self.floor(column)
                && floor.numerator.columns_from(first).any(|local| self.is_hidden(local))
            {
                rows.extend(floor.bounds(column));
                self.redefine(column, None);
            }
        }
        let mut order: ColumnMap = (0..self.list.len()).filter(|&local| used[local]).collect();
        order.sort_by_key(|&local| self.list[local].is_none());
        if order.iter().enumerate().all(|(new, &old)| new == old) {
            self.list.truncate(order.len());
            return;
        }
        let mut map: ColumnMap = (0..self.end()).collect();
        order.iter().enumerate().for_each(|(new, &old)| map[first + old] = first + new);
        self.list = order.iter().map(|&old| self.list[old].take()).collect();
        let numerators = self.floors_mut().map(|floor| &mut floor.numerator);
        for row in rows.iter_mut().chain(numerators).filter(|row| row.end() > first) {
            *row = row.remapped(|column| map[column]);
        }
    }

    /// Appends the value of each floor to a point that has its dimensions. Needs no hidden locals.
    pub(crate) fn extend_point(&self, point: &mut Vec<Int>) {
        for (_, floor) in self.floors() {
            point.push(floor.numerator.value_at(point).div_floor(&floor.denominator));
        }
    }
}
