//! A system in the coordinates of its own *digits*, in which a tensor layout is affine.
//!
//! To the other solvers each floor is one more unknown, and a layout has dozens. Here a variable with
//! a constant range is a digit, and is split wherever a floor cuts it. With `0 <= i < 96`,
//!
//! ```text
//! y = 8·floor(i/24) + 32·(floor(i/8) mod 3) + i mod 8     becomes
//! i = a + 8b + 24c,  y = a + 8c + 32b,  with a < 8, b < 3, c < 4 and nothing else.
//! ```
//!
//! The image, the inverse and the count can be read off that, whatever the extents. What splitting
//! does not dissolve stays as a *congruence* between digits:
//!
//! | layout | congruence |
//! | --- | --- |
//! | an XOR swizzle | `x = a + b (mod 2)`, linear over GF(2) (Zhou et al., "Linear Layouts", 2025) |
//! | a diagonal | `x = a + b (mod n)` |
//! | a reshape whose extents do not divide each other | `3a + b = 640c + d` |
//!
//! Other inequalities, such as the end of a padded block, stay as *bounds*.
//!
//! Invariant: each step is a change of variables that maps the integer points one to one. So the
//! form is exact for any system, and a rule that does not apply costs time but never an answer. Only
//! [`forget`] gives up the one-to-one map, and keeps the values of the dimensions.
//!
//! [`build`] makes the digits from the rows, [`settle`] and [`combine`] simplify the congruences, and
//! [`decode`] turns digits back into floors. [`probe`] finds a point, and [`memo`] keeps digits for later.

mod build;
mod combine;
mod decode;
mod forget;
mod form;
mod memo;
mod probe;
mod settle;

use form::{Ratio, SparseRow, VarId};

use crate::budget::spend;
use crate::error::{Error, Result};
use crate::int::Int;
use crate::row::Row;
use crate::system::{Locals, System};

#[derive(Clone)]
pub(crate) struct Digits {
    /// For each variable its number of values, which start at 0, or `None` if it may be any integer.
    /// One that was replaced has a single value, and is in no form.
    sizes: Vec<Option<Int>>,
    /// Of the dimensions.
    values: Vec<Ratio>,
    /// Over digits alone.
    congruences: Vec<Congruence>,
    /// Forms that are not negative.
    bounds: Vec<SparseRow>,
    /// The rows that are not taken in yet.
    slabs: Vec<Slab>,
}

/// `0 <= value < size`.
#[derive(Clone)]
struct Slab {
    value: Ratio,
    size: Int,
    role: Role,
}

/// What a slab is the range of.
#[derive(Clone, Copy)]
enum Role {
    /// A column that a floor depends on.
    Source,
    /// Another dimension.
    Dimension,
    Other,
}

/// `form = 0 (mod modulus)`. With a modulus of 0 it is an equation.
#[derive(Clone)]
struct Congruence {
    form: SparseRow,
    modulus: Int,
    stage: Stage,
}

/// The rules that were tried on a congruence since it last changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Fresh,
    /// Those that need no other congruence.
    Examined,
    Settled,
}

impl Congruence {
    fn new(form: SparseRow, modulus: Int) -> Congruence {
        Congruence { form, modulus, stage: Stage::Fresh }
    }

    fn is_equation(&self) -> bool {
        self.modulus.is_zero()
    }

    /// After how many steps of a variable with this coefficient a congruence repeats.
    fn period(&self, factor: &Int) -> Int {
        self.modulus.div_floor(&self.modulus.gcd(factor))
    }
}

/// Whether `divisor` divides `number`. Zero divides only itself.
fn divides(divisor: &Int, number: &Int) -> bool {
    number.is_zero() || !divisor.is_zero() && number.is_multiple_of(divisor)
}

/// Why a step did not end.
enum Stop {
    Empty,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

type Attempt<T = ()> = std::result::Result<T, Stop>;

/// `None` if the step showed that there is no point.
fn unless_empty<T>(step: Attempt<T>) -> Result<Option<T>> {
    match step {
        Ok(value) => Ok(Some(value)),
        Err(Stop::Empty) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

/// The congruences and bounds as a raw system whose dimensions are the digits. The bounds are its last
/// rows, in their order.
pub(crate) struct Residue {
    pub(crate) system: System,
    /// The numerator and the denominator of each value, over those dimensions.
    pub(crate) values: Vec<(Row, Int)>,
}

impl Digits {
    /// The digits that the dimensions of a system need. `None` if they show it to be empty.
    pub(crate) fn of_dimensions(system: &System) -> Result<Option<Digits>> {
        Digits::of(system)?.map_or(Ok(None), Digits::projected)
    }

    fn variable(&mut self, size: Option<Int>) -> VarId {
        self.sizes.push(size);
        self.sizes.len() - 1
    }

    /// A new variable with so many values, as a form.
    fn digit(&mut self, size: Int) -> SparseRow {
        if size.is_one() {
            SparseRow::default()
        } else {
            SparseRow::unit(self.variable(Some(size)))
        }
    }

    /// The size of a variable of a congruence.
    fn size(&self, var: VarId) -> &Int {
        self.sizes[var].as_ref().expect("congruences hold only digits")
    }

    /// The least and the greatest sum of the terms, each on its own, unless a variable is unbounded.
    fn range<'a>(&self, terms: impl IntoIterator<Item = &'a (VarId, Int)>) -> Option<(Int, Int)> {
        let (mut low, mut high) = (Int::ZERO, Int::ZERO);
        for (var, factor) in terms {
            let reach = (self.sizes[*var].as_ref()? - 1) * factor;
            if reach.is_negative() { low += reach } else { high += reach }
        }
        Some((low, high))
    }

    fn range_of(&self, form: &SparseRow) -> Option<(Int, Int)> {
        let (low, high) = self.range(form.terms())?;
        Some((low + &form.constant, high + &form.constant))
    }

    fn ratios_mut(&mut self) -> impl Iterator<Item = &mut Ratio> {
        self.values.iter_mut().chain(self.slabs.iter_mut().map(|slab| &mut slab.value))
    }

    /// Each form, and the modulus that it is read by.
    fn forms(&self) -> impl Iterator<Item = (&SparseRow, Option<&Int>)> + Clone {
        let exact = self.values.iter().map(|value| &value.numerator).chain(&self.bounds);
        exact.map(|form| (form, None)).chain((self.congruences.iter()).map(|congruence| {
            (&congruence.form, Some(&congruence.modulus).filter(|m| !m.is_zero()))
        }))
    }

    /// Replaces a variable everywhere. Unless `value` involves it, it is used up.
    fn substitute(&mut self, var: VarId, value: &SparseRow) {
        spend(1 + (self.values.len() + self.slabs.len() + self.congruences.len()) / 8);
        self.ratios_mut().for_each(|ratio| ratio.substitute(var, value));
        self.bounds.iter_mut().for_each(|bound| _ = bound.substitute(var, value));
        for congruence in &mut self.congruences {
            if congruence.form.substitute(var, value) {
                congruence.stage = Stage::Fresh;
            }
        }
        if !value.involves(var) {
            self.sizes[var] = Some(Int::ONE);
        }
    }

    /// Keeps only the values `first + step·k` of a variable, for `k` below `count`.
    fn restrict(&mut self, var: VarId, first: &Int, step: &Int, count: Int) -> Attempt {
        if !count.is_positive() {
            return Err(Stop::Empty);
        }
        let mut value = self.digit(count);
        value.scale(step);
        self.substitute(var, &value.shifted(first));
        Ok(())
    }

    /// Writes a digit as `low + base·high`, where `base` divides its size, and returns `low`.
    fn split(&mut self, var: VarId, base: &Int) -> VarId {
        let high = self.variable(Some(self.size(var).div_floor(base)));
        let low = self.variable(Some(base.clone()));
        self.substitute(var, &SparseRow::unit(low).with(high, base.clone()));
        low
    }

    /// The variables that some form has, in rising order.
    fn live(&self) -> Vec<VarId> {
        let mut live: Vec<VarId> = self.forms().flat_map(|(form, _)| form.vars()).collect();
        spend(1 + live.len() / 4);
        live.sort_unstable();
        live.dedup();
        live
    }

    /// The value of a row, whose column `c` has the value numbered `place(c)`.
    fn value_of(&self, row: &Row, place: impl Fn(usize) -> usize) -> Ratio {
        let mut sum = Ratio::whole(SparseRow::constant(row.constant.clone()));
        for (column, factor) in row.terms() {
            sum.add_multiple(&factor, &self.values[place(column)]);
        }
        sum
    }

    /// Replaces the values by those of the rows of `others`, which are over the same dimensions and
    /// have no hidden locals. `None` if that shows that there is no point.
    pub(crate) fn evaluating(mut self, others: &[&System]) -> Result<Option<Digits>> {
        let mut locals = Locals::none(self.values.len());
        let places: Vec<_> =
            others.iter().map(|other| locals.import(&other.locals, |dim| dim)).collect();
        for (_, floor) in locals.floors() {
            let numerator = self.value_of(&floor.numerator, |column| column);
            if unless_empty(self.push_floor(numerator, &floor.denominator))?.is_none() {
                return Ok(None);
            }
        }
        let rows = others.iter().zip(&places).flat_map(|(other, places)| {
            other.rows().iter().map(|row| self.value_of(row, |column| places[column]))
        });
        self.values = rows.collect();
        self.shorten_by_equations();
        Ok(Some(self))
    }

    /// The points at which a value is `first` or more, and below `end`. `None` if there is seen to be none.
    pub(crate) fn within(mut self, value: usize, first: &Int, end: &Int) -> Result<Option<Digits>> {
        let mut value = self.values[value].clone();
        value.numerator.constant -= first * &value.denominator;
        let slab = Slab { value, size: end - first, role: Role::Other };
        Ok(unless_empty(self.take_in(slab))?.map(|()| self))
    }

    /// The least and the greatest numerator of a value that the sizes of its digits allow.
    pub(crate) fn obvious_range(&self, value: usize) -> Option<(Int, Int)> {
        self.range_of(&self.values[value].numerator)
    }

    /// Keeps the values whose numbers `keep` accepts.
    pub(crate) fn retain_values(&mut self, keep: impl Fn(usize) -> bool) {
        let mut numbers = 0..;
        self.values.retain(|_| numbers.next().is_some_and(&keep));
    }

    /// About how many points the digits have, if the congruences spread them evenly and the bounds cut
    /// off none. `None` if a variable is unbounded.
    pub(crate) fn estimate(&self) -> Option<Int> {
        let all = self
            .live()
            .into_iter()
            .try_fold(Int::ONE, |all, var| Some(all * self.sizes[var].as_ref()?))?;
        let spread = |congruence: &Congruence| match self.range_of(&congruence.form) {
            Some((low, high)) if congruence.is_equation() => (high - low).div_floor(&2.into()) + 1,
            _ => congruence.modulus.clone(),
        };
        Some(self.congruences.iter().fold(all, |all, congruence| all.div_ceil(&spread(congruence))))
    }

    pub(crate) fn residue(&self) -> Residue {
        let live = self.live();
        let row_of = |form: &SparseRow| {
            let mut coefficients = vec![Int::ZERO; live.len()];
            for (var, factor) in form.terms() {
                coefficients[live.partition_point(|own| own < var)] = factor.clone();
            }
            Row::from_dense(coefficients, form.constant.clone())
        };
        let mut system = System::with_capacity(live.len(), 2 * live.len());
        for congruence in &self.congruences {
            system.add_congruence(row_of(&congruence.form), &congruence.modulus);
        }
        for (column, &var) in live.iter().enumerate() {
            if let Some(size) = &self.sizes[var] {
                system
                    .extend([Row::unit(column), Row::constant(size - 1).minus(&Row::unit(column))]);
            }
        }
        system.extend(self.bounds.iter().map(row_of));
        let values = self.values.iter();
        let values = values.map(|value| (row_of(&value.numerator), value.denominator.clone()));
        Residue { system, values: values.collect() }
    }
}

impl Residue {
    /// The raw system whose dimensions are the values, with the digits as hidden locals.
    pub(crate) fn graph(&self) -> System {
        let dims = self.values.len();
        let mut graph = self.system.moved(dims, &Vec::from_iter(dims..dims + self.system.dims()));
        for (dim, (numerator, denominator)) in self.values.iter().enumerate() {
            let mut equality = numerator.remapped(|column| dims + column);
            equality.set(dim, -denominator);
            graph.add_equality(equality);
        }
        graph
    }
}

impl System {
    /// Whether all but so many inequalities have the signs of another one reversed, or are on a floor,
    /// whose own bounds may close them.
    #[inline]
    pub(crate) fn is_in_slabs(&self, exceptions: usize) -> bool {
        let rows = self.inequalities();
        let is_lone = |row: &&Row| {
            rows.iter().all(|other| other.signs() != row.signs().flipped())
                && row.last_column().is_none_or(|last| self.locals.floor(last).is_none())
        };
        rows.iter().filter(is_lone).nth(exceptions).is_none()
    }

    /// Whether the system has constant extents, and a floor or a weighted sum that may be a number
    /// written in digits. It guides the choice of a method, and no answer depends on it.
    #[inline]
    pub(crate) fn is_layout(&self) -> bool {
        let is_weighted = |row: &Row| row.columns().any(|column| !row.is_unit(column));
        self.is_in_slabs(0)
            && (self.locals.floors().next().is_some() || self.rows().iter().any(is_weighted))
    }

    /// Adds `row = 0 (mod modulus)`, or `row = 0` for a modulus of 0.
    fn add_congruence(&mut self, mut row: Row, modulus: &Int) {
        if !modulus.is_zero() {
            let quotient = self.locals.floor_of(row.clone(), modulus);
            row.add_multiple(&-modulus, &quotient);
        }
        self.add_equality(row);
    }
}
