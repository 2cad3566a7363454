//! Parametric integer programming (Feautrier 1988): the lexicographic minimum of the *unknowns* as a
//! piecewise function of the *parameters*, which here are all columns before the unknowns.
//!
//! The method is the dual simplex. Each unknown `x` is `x' - M` for a non-negative `x'` and a number
//! `M` above all others, so it starts at minus infinity, and each pivot raises the vector of unknowns
//! by the lexicographically least amount that satisfies one more row. A row's value is a form in the
//! parameters; where the *context* leaves its sign open, the search splits. A fractional solution is
//! removed by a Gomory cut, whose rounding adds a floor to the context.
//!
//! The columns of a line are the slacks, then `M`, then those of the context.

use super::Context;
use crate::budget::charge;
use crate::error::{Error, ErrorKind, Result};
use crate::int::Int;
use crate::row::Row;
use crate::system::{ColumnMap, Floor, System};

/// The minimum on one part of the parameter space.
#[derive(Clone)]
pub(crate) struct Solution {
    /// A raw system without hidden locals, which has an integer point.
    pub(crate) domain: System,
    /// The value of each unknown, over the columns of `domain`.
    pub(crate) values: Vec<Row>,
}

/// The lexicographic minimum of the dimensions from `parameters` on, in disjoint parts. The system
/// must be in normal form.
pub(crate) fn lexmin(system: &System, parameters: usize) -> Result<Vec<Solution>> {
    let (mut domain, mut problem) = Problem::of(system, parameters);
    if !problem.solve_equalities(&mut domain) {
        return Ok(Vec::new());
    }
    problem.search(domain)
}

/// The points of a system in normal form, as disjoint raw systems without hidden locals.
pub(crate) fn project(system: &System) -> Result<Vec<System>> {
    Ok(lexmin(system, system.dims())?.into_iter().map(|solution| solution.domain).collect())
}

/// Constraints whose columns are the unknowns, one left free for `M`, and those of the domain.
struct Problem {
    unknowns: usize,
    equalities: Vec<Row>,
    inequalities: Vec<Row>,
    /// The dimensions asked for, in terms of the unknowns.
    outputs: Vec<Row>,
}

impl Problem {
    fn of(system: &System, parameters: usize) -> (System, Problem) {
        // An output that leads an equality with a unit follows from earlier columns, so it has no
        // say in the order and needs no column.
        let solved = |column| {
            system.equalities().iter().find(|row| row.end() == column + 1 && row.is_unit(column))
        };
        let mut is_known: Vec<bool> =
            (0..system.width()).map(|column| column < parameters).collect();
        for (column, floor) in system.locals.floors() {
            is_known[column] = floor.numerator.columns().all(|column| is_known[column]);
        }
        let is_unknown = |column: usize| !is_known[column] && solved(column).is_none();
        let unknowns = (parameters..system.width()).filter(|&column| is_unknown(column)).count();

        let mut domain = System::with_capacity(parameters, system.rows().len());
        let mut map: ColumnMap = (unknowns + 1..).take(system.width()).collect();
        let mut next = 0;
        for column in parameters..system.width() {
            if let Some(floor) = system.locals.floor(column).filter(|_| is_known[column]) {
                let numerator = floor.numerator.remapped(|column| map[column] - unknowns - 1);
                let floor = Floor { numerator, denominator: floor.denominator.clone() };
                map[column] = unknowns + 1 + domain.locals.push(Some(floor));
            } else if is_unknown(column) {
                map[column] = next;
                next += 1;
            }
        }

        let moved = |row: &Row| row.remapped(|column| map[column]);
        let output = |column| match solved(column) {
            Some(equality) => moved(&Floor::solving(equality, column).numerator),
            None => Row::unit(map[column]),
        };
        let outputs = (parameters..system.dims()).map(output).collect();
        let mut problem =
            Problem { unknowns, equalities: Vec::new(), inequalities: Vec::new(), outputs };
        for (row, is_equality) in system.constraints() {
            if row.columns().all(|column| is_known[column]) {
                domain.add(row.remapped(|column| map[column] - unknowns - 1), is_equality);
            } else if !is_equality {
                problem.inequalities.push(moved(row));
            } else if !row.is_unit(row.end() - 1) {
                problem.equalities.push(moved(row));
            }
        }
        for (column, floor) in system.locals.floors().filter(|(column, _)| !is_known[*column]) {
            problem.inequalities.extend(floor.bounds(column).iter().map(moved));
        }
        (domain, problem)
    }

    /// Replaces the unknowns by coordinates on the lattice of the equalities' solutions. Each new
    /// unknown moves its old one upwards and no earlier one, so the order is kept. Returns whether
    /// solutions can exist.
    fn solve_equalities(&mut self, domain: &mut System) -> bool {
        let base = self.unknowns + 1;
        while let Some(mut equality) = self.equalities.pop() {
            let columns: ColumnMap =
                equality.columns().take_while(|&column| column < base).collect();
            let gcd_from = |equality: &Row, first: usize| {
                columns[first..]
                    .iter()
                    .fold(Int::ZERO, |gcd, &column| gcd.gcd(&equality.get(column)))
            };
            // The known part must be a multiple of the gcd of the unknowns' coefficients.
            let mut divisor = gcd_from(&equality, 0);
            let known = known_part(&equality, base);
            let mut remainder = known.clone();
            if !divisor.is_zero() {
                remainder.add_multiple(&-&divisor, &domain.locals.floor_of(known, &divisor));
            }
            if remainder.is_constant() && !remainder.constant.is_zero() {
                return false;
            }
            equality = equality.minus(&remainder.remapped(|column| column + base));
            domain.add_equality(remainder);

            // Invariant: all terms before `column` are multiples of `divisor`, as the later ones are.
            for (index, &column) in columns.iter().enumerate() {
                let later = gcd_from(&equality, index + 1);
                let mut value = equality.clone();
                columns[index..].iter().for_each(|&column| drop(value.take(column)));
                value.divide(&divisor);
                let coefficient = equality.get(column).div_floor(&divisor);
                if later.is_zero() {
                    value.scale(&-coefficient);
                } else {
                    let step = later.div_floor(&divisor);
                    value.scale(&-coefficient.inverse_modulo(&step));
                    value = value.residue(&step);
                    value.set(column, step);
                }
                let rows = self
                    .equalities
                    .iter_mut()
                    .chain(&mut self.inequalities)
                    .chain(&mut self.outputs);
                rows.chain([&mut equality]).for_each(|row| row.substitute(column, &value));
                divisor = later;
            }
        }
        true
    }

    fn search(mut self, mut domain: System) -> Result<Vec<Solution>> {
        let (big, base) = (self.unknowns, self.unknowns + 1);
        let mut lines = Vec::with_capacity(self.unknowns + self.inequalities.len());
        lines.extend((0..self.unknowns).map(|unknown| ParametricLine::new(Row::unit(unknown))));
        for mut row in self.inequalities.drain(..) {
            row.tighten();
            if row.columns().all(|column| column >= base) {
                domain.add_inequality(known_part(&row, base));
                continue;
            }
            let sum: Int =
                row.terms().take_while(|(column, _)| *column < big).map(|(_, value)| value).sum();
            row.set(big, -sum);
            lines.push(ParametricLine::new(row));
        }
        let context = Context::new(domain)?;
        let mut pending = Vec::new();
        if !context.is_empty()? {
            pending.push(Branch { big, lines, context });
        }
        let mut solutions = Vec::new();
        while let Some(mut branch) = pending.pop() {
            if branch.optimize(&mut pending)? {
                solutions.push(branch.into_solution(&self.outputs)?);
            }
        }
        Ok(solutions)
    }
}

/// The constant and the terms from `base` on, moved down to column 0.
fn known_part(row: &Row, base: usize) -> Row {
    let mut known = Row::constant(row.constant.clone());
    row.columns_from(base).for_each(|column| known.set(column - base, row.get(column)));
    known
}

#[derive(Clone)]
struct ParametricLine {
    form: Row,
    denominator: Int,
    /// The value is known not to be negative anywhere in the context.
    satisfied: bool,
}

impl ParametricLine {
    fn new(form: Row) -> ParametricLine {
        ParametricLine { form, denominator: Int::ONE, satisfied: false }
    }
}

/// One node of the search. The first lines are the unknowns; every column of them is
/// lexicographically positive, so no point that satisfies the slacks is below the current one.
struct Branch {
    /// The column of `M`, which is the number of unknowns.
    big: usize,
    lines: Vec<ParametricLine>,
    /// Always has an integer point.
    context: Context,
}

impl Branch {
    /// Reaches an integer optimum on a part of the context, leaving the other parts in `pending`.
    /// Returns `false` if this part has no solution.
    fn optimize(&mut self, pending: &mut Vec<Branch>) -> Result<bool> {
        loop {
            charge(self.lines.len() / 4 + 1)?;
            let feasible = match self.next_violated(pending)? {
                Some(index) => self.repair(index)?,
                None => match (0..self.big).find(|&unknown| self.is_fractional(unknown)) {
                    Some(unknown) => self.cut(unknown)?,
                    None => return Ok(true),
                },
            };
            if !feasible {
                return Ok(false);
            }
        }
    }

    /// The inequality on the context that says that a line's value is not negative.
    fn condition(&self, index: usize) -> Row {
        let mut condition = known_part(&self.lines[index].form, self.big + 1);
        condition.tighten();
        condition
    }

    fn raisers(&self, index: usize) -> impl Iterator<Item = usize> + '_ {
        let form = &self.lines[index].form;
        form.columns()
            .take_while(|&column| column < self.big)
            .filter(|&column| form.sign(column) > 0)
    }

    /// A line to repair: one that no column raises, or one that is nowhere positive. Splits the
    /// context only if there is neither.
    fn next_violated(&mut self, pending: &mut Vec<Branch>) -> Result<Option<usize>> {
        let base = self.big + 1;
        let mut obvious = None;
        for (index, line) in self.lines.iter_mut().enumerate().filter(|(_, line)| !line.satisfied) {
            let sign = match line.form.sign(self.big) {
                0 if line.form.end() > base => continue,
                0 => line.form.constant.signum(),
                sign => sign,
            };
            line.satisfied = sign >= 0;
            if sign < 0 {
                obvious.get_or_insert(index);
            }
        }
        if obvious.is_some() {
            return Ok(obvious);
        }
        let open = |index: &usize| !self.lines[*index].satisfied;
        if let Some(rigid) =
            (0..self.lines.len()).filter(open).find(|&index| self.raisers(index).next().is_none())
        {
            return Ok(Some(rigid));
        }
        let mut mixed = None;
        for index in 0..self.lines.len() {
            if self.lines[index].satisfied {
                continue;
            }
            let condition = self.condition(index);
            if self.context.entails(&condition)? {
                self.lines[index].satisfied = true;
            } else if self.context.admits(&known_part(&self.lines[index].form, base).shifted(-1))? {
                mixed.get_or_insert((index, condition));
            } else {
                return Ok(Some(index));
            }
        }
        let Some((index, condition)) = mixed else { return Ok(None) };
        let mut other = Branch {
            big: self.big,
            lines: self.lines.clone(),
            context: self.context.with(condition.clone())?,
        };
        other.lines[index].satisfied = true;
        pending.push(other);
        self.context.add(condition.complement())?;
        Ok(Some(index))
    }

    /// Satisfies a line: by a pivot, or where none helps by giving up the rest of the context.
    fn repair(&mut self, index: usize) -> Result<bool> {
        let least =
            self.raisers(index).reduce(|a, b| if self.is_gentler(index, b, a) { b } else { a });
        if let Some(column) = least {
            self.pivot(index, column)?;
            return Ok(true);
        }
        if self.lines[index].form.sign(self.big) < 0 {
            return Ok(false);
        }
        self.lines[index].satisfied = true;
        let condition = self.condition(index);
        if self.context.system.obviously_implies(&condition) {
            return Ok(true);
        }
        self.context.add(condition)?;
        Ok(!self.context.is_empty()?)
    }

    /// Whether column `a` raises the unknowns less than column `b`, per unit of the line.
    fn is_gentler(&self, index: usize, a: usize, b: usize) -> bool {
        let form = &self.lines[index].form;
        let (rate_a, rate_b) = (form.get(a), form.get(b));
        let rises = self.lines[..self.big]
            .iter()
            .map(|line| (line.form.get(a) * &rate_b).cmp(&(line.form.get(b) * &rate_a)));
        rises.into_iter().find(|order| order.is_ne()).is_some_and(|order| order.is_lt())
    }

    fn pivot(&mut self, index: usize, column: usize) -> Result<()> {
        charge(2 + self.lines.len() / 2)?;
        let slack = ParametricLine { satisfied: true, ..ParametricLine::new(Row::unit(column)) };
        let ParametricLine { form: mut change, denominator, .. } =
            std::mem::replace(&mut self.lines[index], slack);
        let scale = change.get(column);
        change.negate();
        change.set(column, denominator - &scale);
        for (other, line) in self.lines.iter_mut().enumerate() {
            if other != index && line.form.involves(column) {
                // The column rises from zero, which cannot harm a line that rises with it.
                line.satisfied &= line.form.sign(column) > 0;
                line.form.combine(&scale, &line.form.get(column), &change);
                line.denominator *= &scale;
                line.form.cancel(&mut line.denominator);
            }
        }
        Ok(())
    }

    /// `M` is taken to be a multiple of every denominator.
    fn is_fractional(&self, unknown: usize) -> bool {
        let ParametricLine { form, denominator, .. } = &self.lines[unknown];
        let is_whole = || {
            form.constant.is_multiple_of(denominator)
                && form
                    .columns_from(self.big + 1)
                    .all(|column| form.get(column).is_multiple_of(denominator))
        };
        !(denominator.is_one() || is_whole())
    }

    /// From `d·x = a·s + e` follows `(a mod d)·s >= (-e) mod d`, with a slack that `d` divides.
    fn cut(&mut self, unknown: usize) -> Result<bool> {
        let base = self.big + 1;
        let ParametricLine { form, denominator, .. } = self.lines[unknown].clone();
        let mut slacks = form.prefix(self.big).residue(&denominator);
        slacks.constant = Int::ZERO;
        let mut shortfall = known_part(&form, base).negated().residue(&denominator);
        let quotient = self.context.floor_of(shortfall.clone(), &denominator)?;
        shortfall.add_multiple(&-&denominator, &quotient);
        let in_line = shortfall.remapped(|column| column + base);
        if slacks.is_constant() {
            self.context.add_equality(shortfall)?;
            if self.context.is_empty()? {
                return Ok(false);
            }
        } else if shortfall.is_constant() || self.context.admits(&shortfall.shifted(-1))? {
            self.lines.push(ParametricLine {
                form: slacks.minus(&in_line),
                denominator,
                satisfied: false,
            });
            return self.repair(self.lines.len() - 1);
        }
        // The shortfall is zero throughout the context, so adding it shows the value to be whole.
        self.lines[unknown].form = form.plus(&in_line);
        Ok(true)
    }

    fn into_solution(self, outputs: &[Row]) -> Result<Solution> {
        let base = self.big + 1;
        let value_of = |output: &Row| {
            let mut value = known_part(output, base);
            for (unknown, factor) in output.terms().take_while(|(column, _)| *column < base) {
                let ParametricLine { form, denominator, .. } = &self.lines[unknown];
                if form.get(self.big) != *denominator {
                    return Err(Error::new(
                        ErrorKind::Unbounded,
                        "the lexicographic optimum is unbounded",
                    ));
                }
                let mut whole = known_part(form, base);
                whole.divide(denominator);
                value.add_multiple(&factor, &whole);
            }
            Ok(value)
        };
        let values = outputs.iter().map(value_of).collect::<Result<_>>()?;
        Ok(Solution { domain: self.context.system, values })
    }
}
