//! The incremental simplex (Detlefs, Nelson and Saxe 2005), in exact arithmetic.
//!
//! The *unknowns* are the variables, which have any sign, and the slacks of the constraints, which
//! must not be negative. Some stand in the columns; each other one has a *line* that gives it as an
//! affine form of the columns, over a positive denominator. The *sample* sets all columns to zero.
//! After `x >= 2` (slack `s`) and `x + y <= 5` (slack `t`) the columns are `s` and `t`, the lines are
//! `x = s + 2` and `y = 3 - s - t`, and the sample is `(2, 3)`.
//!
//! Invariants:
//! - The sample satisfies every constraint, unless the tableau is marked empty.
//! - No constraint's line involves a column that still holds a variable: such a constraint is
//!   exchanged with the variable at once, which moves no other constraint. So a variable's column is
//!   a direction in which the polyhedron is unbounded both ways.
//!
//! Bland's rule chooses the pivots, so they never cycle. A snapshot is a clone, which for the usual
//! dozen lines costs less than two pivots.

use std::cmp::Ordering;

use smallvec::SmallVec;

use crate::budget::{charge, spend};
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::system::System;

/// Marks a column that holds its own variable.
const VARIABLE: u32 = u32::MAX;
/// Marks a column that an equality has used up.
const UNUSED: u32 = u32::MAX - 1;

/// A rational number with a positive denominator.
#[derive(Clone, Debug)]
pub(crate) struct Fraction {
    pub(crate) numerator: Int,
    pub(crate) denominator: Int,
}

impl Fraction {
    pub(crate) fn floor(&self) -> Int {
        self.numerator.div_floor(&self.denominator)
    }
}

#[derive(Clone)]
struct Line {
    form: Row,
    denominator: Int,
    /// The number of the constraint, or of the variable.
    unknown: u32,
}

impl Line {
    fn sample(&self) -> Fraction {
        Fraction { numerator: self.form.constant.clone(), denominator: self.denominator.clone() }
    }

    /// Turns the line of `u` into that of `-u - 1`, and back.
    fn complement(&mut self) {
        self.form.negate();
        self.form.constant -= &self.denominator;
    }

    /// Compares how far `column` must move to bring each line to zero.
    #[inline]
    fn compare_distance(&self, other: &Line, column: usize) -> Ordering {
        let distance =
            |line: &Line, other: &Line| (&line.form.constant * other.form.get(column)).abs();
        distance(self, other).cmp(&distance(other, self))
    }

    #[inline]
    fn apply(&mut self, column: usize, exchange: &Exchange) {
        if self.form.involves(column) {
            self.form.combine(&exchange.scale, &self.form.get(column), &exchange.change);
            if !(exchange.scale.is_one() && self.denominator.is_one()) {
                self.denominator *= &exchange.scale;
                self.form.cancel(&mut self.denominator);
            }
        }
    }
}

/// A pivot's effect on a line whose coefficient in the column is `a`: `scale·line + a·change`.
struct Exchange {
    scale: Int,
    change: Row,
}

/// Whether a form can be made non-negative.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    Never,
    /// At a rational point. An integer one may exist too.
    Rationally,
    AtAnIntegerPoint,
}

#[derive(Clone)]
pub(crate) struct Tableau {
    /// The constraint in each column.
    columns: SmallVec<[u32; 32]>,
    /// For each variable that has left its column, the index of its line in `variables`.
    line_of: SmallVec<[u32; 32]>,
    variables: Vec<Line>,
    constraints: Vec<Line>,
    added: u32,
    empty: bool,
}

impl Tableau {
    /// No constraints yet, with room for about `rows` of them.
    pub(crate) fn new(width: usize, rows: usize) -> Tableau {
        Tableau {
            columns: SmallVec::from_elem(VARIABLE, width),
            line_of: SmallVec::from_elem(0, width),
            variables: Vec::with_capacity(width.min(rows)),
            constraints: Vec::with_capacity(rows),
            added: 0,
            empty: false,
        }
    }

    /// The rational relaxation of a system. Its inequality `k` is the constraint `first + k`.
    pub(crate) fn numbered(system: &System) -> Result<(Tableau, u32)> {
        let mut tableau = Tableau::new(system.width(), system.rows().len());
        system.equalities().iter().try_for_each(|row| tableau.add_equality(row))?;
        let first = tableau.added;
        system.inequalities().iter().try_for_each(|row| tableau.add(row).map(drop))?;
        system.locals.bounds().try_for_each(|row| tableau.add(&row).map(drop))?;
        Ok((tableau, first))
    }

    pub(crate) fn of(system: &System) -> Result<Tableau> {
        Ok(Tableau::numbered(system)?.0)
    }

    pub(crate) fn snapshot(&self) -> Tableau {
        spend(2 + (self.variables.len() + self.constraints.len()) / 2);
        self.clone()
    }

    pub(crate) fn width(&self) -> usize {
        self.columns.len()
    }

    pub(crate) fn add_variable(&mut self) {
        self.columns.push(VARIABLE);
        self.line_of.push(0);
    }

    /// Whether no rational point is left.
    pub(crate) fn is_empty(&self) -> bool {
        self.empty
    }

    /// Adds `row >= 0`, and returns its number.
    pub(crate) fn add(&mut self, row: &Row) -> Result<u32> {
        let unknown = self.added;
        self.added += 1;
        if !self.empty {
            let line = Line { unknown, ..self.express(row) };
            match self.variable_column(&line) {
                Some(column) => self.bind_variable(line, column)?,
                None => self.insert(line)?,
            }
        }
        Ok(unknown)
    }

    pub(crate) fn add_equality(&mut self, row: &Row) -> Result<()> {
        let line = self.express(row);
        match self.variable_column(&line) {
            // A denominator of zero fixes the slack at zero, so that its column stays unused.
            Some(column) => {
                self.bind_variable(Line { denominator: Int::ZERO, unknown: UNUSED, ..line }, column)
            }
            None => {
                self.add(row)?;
                self.add(&row.negated()).map(drop)
            }
        }
    }

    /// Whether `row >= 0` holds somewhere.
    pub(crate) fn reach(&mut self, row: &Row) -> Result<Reach> {
        if self.empty {
            return Ok(Reach::Never);
        }
        let mut line = self.express(row);
        self.raise_to_zero(&mut line)
    }

    /// Whether `row > -1` everywhere, so that `row >= 0` at all integer points.
    pub(crate) fn implies(&mut self, row: &Row) -> Result<bool> {
        Ok(self.reach(&row.complement())? == Reach::Never)
    }

    /// The rational maximum, where the sample then is; `None` if unbounded. Must not be empty.
    pub(crate) fn maximum(&mut self, row: &Row) -> Result<Option<Fraction>> {
        let mut line = self.express(row);
        if self.variable_column(&line).is_some() {
            return Ok(None);
        }
        while let Some(column) = self.rising_column(&line) {
            let Some(blocker) = self.blocker(column, 1) else { return Ok(None) };
            self.step(blocker, column, &mut line)?;
        }
        Ok(Some(line.sample()))
    }

    /// The rational maximum rounded down: a bound at all integer points.
    pub(crate) fn upper_bound(&mut self, row: &Row) -> Result<Option<Int>> {
        Ok(self.maximum(row)?.map(|most| most.floor()))
    }

    /// The integers between the rational extremes of `row`, if it has both.
    pub(crate) fn range(&mut self, row: &Row) -> Result<Option<(Int, Int)>> {
        let Some(high) = self.upper_bound(row)? else { return Ok(None) };
        Ok(self.upper_bound(&row.negated())?.map(|low| (-low, high)))
    }

    /// Removes a constraint if the others imply it at all integer points. Must not be empty.
    pub(crate) fn remove_if_redundant(&mut self, constraint: u32) -> Result<bool> {
        let mut line =
            if let Some(column) = self.columns.iter().position(|&held| held == constraint) {
                // The slack is free to fall until another constraint stops it.
                let Some(blocker) = self.blocker(column, -1) else { return Ok(false) };
                let stop = &self.constraints[blocker].form;
                if stop.constant >= stop.get(column) {
                    return Ok(false);
                }
                let blocker = self.constraints.swap_remove(blocker);
                self.pivot(blocker, column)?.0
            } else {
                match self.constraints.iter().position(|line| line.unknown == constraint) {
                    Some(index) => self.constraints.swap_remove(index),
                    None => return Ok(true),
                }
            };
        line.complement();
        if self.raise_to_zero(&mut line)? == Reach::Never {
            return Ok(true);
        }
        line.complement();
        self.insert(line)?;
        Ok(false)
    }

    /// Whether the sample is an integer point.
    pub(crate) fn is_integral(&self) -> bool {
        self.variables.iter().all(|line| line.form.constant.is_multiple_of(&line.denominator))
    }

    /// A variable whose sample is no integer, with that value rounded down. A large denominator is
    /// the mark of a quotient, and once that is fixed, what it divides tends to follow.
    pub(crate) fn fractional_variable(&self) -> Option<(usize, Int)> {
        let fractional = self
            .variables
            .iter()
            .filter(|line| !line.form.constant.is_multiple_of(&line.denominator));
        let line =
            fractional.max_by_key(|line| (&line.denominator, std::cmp::Reverse(line.unknown)))?;
        Some((line.unknown as usize, line.sample().floor()))
    }

    pub(crate) fn sample_of(&self, variable: usize) -> Fraction {
        match self.columns[variable] {
            VARIABLE => Fraction { numerator: Int::ZERO, denominator: Int::ONE },
            _ => self.variables[self.line_of[variable] as usize].sample(),
        }
    }

    /// The sample, rounded down.
    pub(crate) fn point(&self) -> Vec<Int> {
        (0..self.width()).map(|variable| self.sample_of(variable).floor()).collect()
    }

    /// Rewrites a form over the variables as a line over the columns.
    #[inline]
    fn express(&self, row: &Row) -> Line {
        let mut line = Line { form: row.clone(), denominator: Int::ONE, unknown: 0 };
        let bound = || row.columns().filter(|&variable| self.columns[variable] != VARIABLE);
        bound().for_each(|variable| line.form.set(variable, Int::ZERO));
        for variable in bound() {
            spend(1);
            let value = &self.variables[self.line_of[variable] as usize];
            if value.denominator == line.denominator {
                line.form.add_multiple(&row.get(variable), &value.form);
            } else {
                line.form.combine(
                    &value.denominator,
                    &(row.get(variable) * &line.denominator),
                    &value.form,
                );
                line.denominator *= &value.denominator;
            }
        }
        if !line.denominator.is_one() {
            line.form.cancel(&mut line.denominator);
        }
        line
    }

    /// A column of the line that holds a variable. A unit coefficient keeps the sample integral.
    #[inline]
    fn variable_column(&self, line: &Line) -> Option<usize> {
        let mut choice = None;
        for column in line.form.columns().filter(|&column| self.columns[column] == VARIABLE) {
            if choice.is_none() || line.form.is_unit(column) {
                choice = Some(column);
            }
        }
        choice
    }

    #[inline]
    fn rising_column(&self, line: &Line) -> Option<usize> {
        let rising = line.form.columns_within(line.form.signs().positive);
        rising
            .filter(|&column| line.form.sign(column) > 0)
            .min_by_key(|&column| self.columns[column])
    }

    /// The constraint that first reaches zero when `column` moves in `direction`.
    #[inline]
    fn blocker(&self, column: usize, direction: i32) -> Option<usize> {
        let falling = self
            .constraints
            .iter()
            .enumerate()
            .filter(|(_, line)| line.form.sign(column) == -direction);
        let first = falling
            .min_by(|(_, a), (_, b)| a.compare_distance(b, column).then(a.unknown.cmp(&b.unknown)));
        first.map(|(index, _)| index)
    }

    fn bind_variable(&mut self, line: Line, column: usize) -> Result<()> {
        let (value, _) = self.pivot(line, column)?;
        self.line_of[column] = self.variables.len() as u32;
        self.variables.push(Line { unknown: column as u32, ..value });
        Ok(())
    }

    /// Adds the line of a constraint, after moving the sample to satisfy it.
    fn insert(&mut self, mut line: Line) -> Result<()> {
        while line.form.constant.is_negative() {
            let Some(column) = self.rising_column(&line) else {
                self.empty = true;
                return Ok(());
            };
            match self.blocker(column, 1) {
                Some(blocker)
                    if self.constraints[blocker].compare_distance(&line, column).is_lt() =>
                {
                    self.step(blocker, column, &mut line)?;
                }
                _ => line = self.pivot(line, column)?.0,
            }
        }
        self.constraints.push(line);
        Ok(())
    }

    /// Moves the sample towards a point where the line is not negative, stopping one step short.
    fn raise_to_zero(&mut self, line: &mut Line) -> Result<Reach> {
        let open = self.variable_column(line).is_some();
        while !open && line.form.constant.is_negative() {
            let Some(column) = self.rising_column(line) else { return Ok(Reach::Never) };
            let Some(blocker) = self.blocker(column, 1) else { break };
            let stop = &self.constraints[blocker];
            if stop.compare_distance(line, column).is_ge() {
                // With integral lines, any whole step along the column ends at an integer point.
                let whole = (line.form.is_unit(column) || stop.form.is_unit(column))
                    && self.variables.iter().all(|variable| variable.denominator.is_one());
                return Ok(if whole { Reach::AtAnIntegerPoint } else { Reach::Rationally });
            }
            self.step(blocker, column, line)?;
        }
        // The sample will do, or a ray leaves it, and a rational ray has integer multiples.
        Ok(if self.is_integral() { Reach::AtAnIntegerPoint } else { Reach::Rationally })
    }

    /// Moves along `column` up to the blocker, and keeps a line outside the tableau up to date.
    fn step(&mut self, blocker: usize, column: usize, line: &mut Line) -> Result<()> {
        let blocker = self.constraints.swap_remove(blocker);
        let (left, exchange) = self.pivot(blocker, column)?;
        self.constraints.push(left);
        line.apply(column, &exchange);
        Ok(())
    }

    /// Puts the unknown of a line into `column`, and returns the line of the one that left it.
    fn pivot(&mut self, line: Line, column: usize) -> Result<(Line, Exchange)> {
        charge(2 + (self.variables.len() + self.constraints.len()) / 3)?;
        // From `d·s = p·x + rest` follows `p·x = d·s - rest`.
        let Line { mut form, denominator, unknown } = line;
        let mut scale = form.get(column);
        let mut slack = denominator;
        if scale.is_positive() {
            form.negate();
        } else {
            (scale, slack) = (-scale, -slack);
        }
        let mut change = form.clone();
        change.set(column, &slack - &scale);
        form.set(column, slack);
        let exchange = Exchange { scale, change };
        let left = std::mem::replace(&mut self.columns[column], unknown);
        self.variables.iter_mut().for_each(|line| line.apply(column, &exchange));
        if left != VARIABLE {
            self.constraints.iter_mut().for_each(|line| line.apply(column, &exchange));
        }
        Ok((Line { form, denominator: exchange.scale.clone(), unknown: left }, exchange))
    }
}
