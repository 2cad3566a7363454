//! Writes tuples, forms and conjunctions.
//!
//! Each inequality is written as a bound on its last column, and a lower and an upper bound share one
//! chain: `0 <= i < n`. A floor is written in place, as a remainder where that is shorter. If floors
//! nest, they are named in an `exists` instead, as the text could otherwise double with each level.

use std::fmt::Write;
use std::sync::Arc;

use smallvec::SmallVec;
use smol_str::{SmolStr, format_smolstr};

use super::lexer::{is_plain_name, is_word};
use crate::function::Aff;
use crate::int::Int;
use crate::row::Row;
use crate::space::{Dim, DimKind, Id, Space, Tuple};
use crate::system::{Floor, Locals, System};

fn write_name(out: &mut String, name: &str, needs_no_quotes: fn(&str) -> bool) {
    if needs_no_quotes(name) {
        return out.push_str(name);
    }
    out.push('"');
    for character in name.chars() {
        out.extend(matches!(character, '"' | '\\').then_some('\\'));
        out.push(character);
    }
    out.push('"');
}

pub(super) fn write_params(out: &mut String, params: &[Id]) {
    if params.is_empty() {
        return;
    }
    let mut printer = Printer { out, names: Names::new() };
    params.iter().for_each(|id| printer.declare(id.name().into()));
    printer.out.push('[');
    printer.separated(0..params.len(), ", ", Printer::name);
    printer.out.push_str("] -> ");
}

type Names = SmallVec<[SmolStr; 24]>;

pub(super) struct Printer<'a> {
    pub(super) out: &'a mut String,
    /// Distinct, for the columns that have a name. The others are floors, written in place.
    names: Names,
}

/// A form in which one floor may stand for its remainder.
struct Shown<'a> {
    row: std::borrow::Cow<'a, Row>,
    is_remainder: bool,
}

impl<'a> Printer<'a> {
    pub(super) fn new(out: &'a mut String, space: &Space) -> Printer<'a> {
        let mut printer = Printer { out, names: Names::new() };
        for dim in space.dims() {
            let letter = if dim.kind() == DimKind::Out && space.is_map() { 'o' } else { 'i' };
            printer.declare(
                space
                    .dim_name(dim)
                    .map_or_else(|| numbered(letter, dim.position()), |id| id.name().into()),
            );
        }
        printer
    }

    fn declare(&mut self, mut name: SmolStr) {
        while self.names.contains(&name) {
            name = format_smolstr!("{name}'");
        }
        self.names.push(name);
    }

    pub(super) fn name(&mut self, column: usize) {
        write_name(self.out, &self.names[column], is_plain_name);
    }

    fn number(&mut self, value: &Int) {
        match value.to_i64() {
            Some(digit @ 0..=9) => self.out.push(char::from(b'0' + digit as u8)),
            // Writing to a string cannot fail.
            _ => drop(write!(self.out, "{value}")),
        }
    }

    pub(super) fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut write: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.out.push_str(separator);
            }
            write(self, item);
        }
    }

    /// Writes a tuple, with `element` writing the dimension at each position from `first` on.
    pub(super) fn tuple(
        &mut self,
        tuple: &Tuple,
        first: usize,
        element: &mut dyn FnMut(&mut Self, usize),
    ) {
        tuple.name().into_iter().for_each(|name| write_name(self.out, name, is_word));
        self.out.push('[');
        if let Some((left, right)) = tuple.factors() {
            self.tuple(left, first, element);
            self.out.push_str(" -> ");
            self.tuple(right, first + left.len(), element);
        } else {
            self.separated(first..first + tuple.len(), ", ", element);
        }
        self.out.push(']');
    }

    /// Writes the tuples of a space, with the values that the `solved` equalities give in place.
    pub(super) fn tuples(&mut self, space: &Space, solved: &[&Row]) {
        let none = Locals::none(space.width());
        let sides = [(DimKind::In, &space.domain), (DimKind::Out, &space.range)];
        self.separated(
            sides.into_iter().filter_map(|(kind, tuple)| Some((kind, tuple.as_ref()?))),
            " -> ",
            |printer, (kind, tuple)| {
                printer.tuple(tuple, 0, &mut |printer, position| {
                    let dim = Dim::new(kind, position);
                    let column = space.column_of(dim);
                    let Some(equality) = solved.iter().find(|row| row.end() == column + 1) else {
                        return printer.name(column);
                    };
                    if space.dim_name(dim).is_some() {
                        printer.name(column);
                        printer.out.push_str(" = ");
                    }
                    printer.sum(&Floor::solving(equality, column).numerator, &none);
                });
            },
        );
    }

    /// Writes the tuples of a function: its domain, if it has one, and its values.
    pub(super) fn function(&mut self, domain: &Space, range: &Tuple, members: &[Aff]) {
        self.function_of(domain, range, &mut |printer, position| printer.value(&members[position]));
    }

    /// As [`function`](Self::function), with `member` writing the value at each position.
    pub(super) fn function_of(
        &mut self,
        domain: &Space,
        range: &Tuple,
        member: &mut dyn FnMut(&mut Self, usize),
    ) {
        if !domain.is_params() {
            self.tuples(domain, &[]);
            self.out.push_str(" -> ");
        }
        self.tuple(range, 0, member);
    }

    /// Writes one value, in parentheses.
    pub(super) fn value(&mut self, value: &Aff) {
        self.out.push('(');
        if value.denominator().is_one() {
            self.sum(&value.numerator, &value.locals);
        } else {
            self.quotient(&value.numerator, "/", value.denominator(), &value.locals);
        }
        self.out.push(')');
    }

    /// Writes ` : ` and the disjuncts, without the `solved` equalities, unless nothing is left of them.
    pub(super) fn condition(&mut self, space: &Space, disjuncts: &[Arc<System>], solved: &[&Row]) {
        if disjuncts.iter().any(|system| system.rows().len() == solved.len()) {
            return self.out.push_str(if space.is_params() { ":" } else { "" });
        }
        self.out.push_str(if self.out.ends_with(' ') { ": " } else { " : " });
        match disjuncts {
            [] => self.out.push_str("false"),
            [only] => self.conjunction(only, solved),
            _ => self.separated(disjuncts, " or ", |printer, system| {
                let is_compound = system.rows().len() > solved.len() + 1;
                printer.out.extend(is_compound.then_some('('));
                printer.conjunction(system, solved);
                printer.out.extend(is_compound.then_some(')'));
            }),
        }
    }

    fn conjunction(&mut self, system: &System, solved: &[&Row]) {
        let (dims, locals) = (system.dims(), &system.locals);
        let is_quantified =
            locals.has_hidden() || locals.floors().any(|(_, floor)| floor.numerator.end() > dims);
        if is_quantified {
            (0..system.width() - dims).for_each(|local| self.declare(numbered('e', local)));
            self.out.push_str("exists (");
            self.separated(dims..system.width(), ", ", |printer, column| {
                printer.name(column);
                if let Some(floor) = locals.floor(column) {
                    printer.out.push_str(" = ");
                    printer.floor(floor, locals);
                }
            });
            self.out.push_str(" : ");
        }
        let start = self.out.len();
        let and = |printer: &mut Self| {
            printer.out.push_str(if printer.out.len() > start { " and " } else { "" })
        };
        for equality in system.equalities().iter().filter(|row| !solved.contains(row)) {
            and(self);
            self.equality(equality, locals);
        }
        let bounds: SmallVec<[Shown<'_>; 16]> =
            system.inequalities().iter().map(|row| self.shortest(row, locals)).collect();
        let mut order: SmallVec<[usize; 32]> = (0..bounds.len()).collect();
        order.sort_by_key(|&index| (bounds[index].row.end(), !bounds[index].is_lower()));
        while !order.is_empty() {
            let first = &bounds[order.remove(0)];
            let mut alike =
                order.iter().take_while(|&&index| bounds[index].row.end() == first.row.end());
            let upper = alike
                .position(|&index| first.is_closed_by(&bounds[index]))
                .map(|position| order.remove(position));
            and(self);
            self.bounds(first, upper.map(|index| &bounds[index]), locals);
        }
        if is_quantified {
            self.out.push(')');
            self.names.truncate(dims);
        }
    }

    fn equality(&mut self, row: &Row, locals: &Locals) {
        let Some(column) = row.last_column() else {
            return self.out.push_str(if row.constant.is_zero() { "true" } else { "false" });
        };
        let mut solved = Floor::solving(row, column);
        if column >= self.names.len() && locals.floor(column) == Some(&solved) {
            let residue =
                (-std::mem::take(&mut solved.numerator.constant)).mod_floor(&solved.denominator);
            self.quotient(&solved.numerator, " mod ", &solved.denominator, locals);
            self.out.push_str(" = ");
            return self.number(&residue);
        }
        self.term(&solved.denominator, column, false, locals);
        self.out.push_str(" = ");
        self.sum(&solved.numerator, locals);
    }

    /// The row, or its shorter form with the remainder of its last floor.
    fn shortest<'r>(&self, row: &'r Row, locals: &Locals) -> Shown<'r> {
        let as_remainder = || {
            let column = row.last_column().filter(|&column| column >= self.names.len())?;
            let floor = locals
                .floor(column)
                .filter(|floor| row.get(column).is_multiple_of(&floor.denominator))?;
            let (mut rest, multiple) = (row.clone(), row.get(column).div_floor(&floor.denominator));
            rest.add_multiple(&multiple, &floor.remainder(column));
            rest.set(column, -multiple);
            (rest.columns().count() < row.columns().count()).then_some(rest)
        };
        match as_remainder() {
            Some(row) => Shown { row: std::borrow::Cow::Owned(row), is_remainder: true },
            None => Shown { row: std::borrow::Cow::Borrowed(row), is_remainder: false },
        }
    }

    /// Writes one bound, or a lower and an upper one.
    fn bounds(&mut self, first: &Shown<'_>, upper: Option<&Shown<'_>>, locals: &Locals) {
        let Some(column) = first.row.last_column() else {
            return self.out.push_str(if first.row.constant.is_negative() {
                "false"
            } else {
                "true"
            });
        };
        // With a constant of -1, the strict comparison needs none.
        let solve = |form: &Shown<'_>| {
            let (mut bound, is_strict) =
                (Floor::solving(&form.row, column), form.row.constant == -1);
            if is_strict {
                bound.numerator.constant = Int::ZERO;
            }
            (bound, is_strict)
        };
        let last = upper.unwrap_or(first);
        if upper.is_some() {
            let (lower, is_strict) = solve(first);
            self.sum(&lower.numerator, locals);
            self.out.push_str(if is_strict { " < " } else { " <= " });
        }
        let (bound, is_strict) = solve(last);
        self.term(&bound.denominator, column, last.is_remainder, locals);
        self.out.push_str(if last.is_lower() { " >" } else { " <" });
        self.out.push_str(if is_strict { " " } else { "= " });
        self.sum(&bound.numerator, locals);
    }

    pub(super) fn sum(&mut self, row: &Row, locals: &Locals) {
        if row.is_constant() {
            return self.number(&row.constant);
        }
        let form = self.shortest(row, locals);
        let (row, start) = (&*form.row, self.out.len());
        let sign = |printer: &mut Self, value: &Int| {
            printer.out.push_str(match (printer.out.len() == start, value.is_negative()) {
                (true, false) => "",
                (true, true) => "-",
                (false, false) => " + ",
                (false, true) => " - ",
            });
        };
        for (column, value) in row.terms() {
            sign(self, &value);
            self.term(&value.abs(), column, form.is_remainder && column + 1 == row.end(), locals);
        }
        if !row.constant.is_zero() {
            sign(self, &row.constant);
            self.number(&row.constant.abs());
        }
    }

    fn term(&mut self, factor: &Int, column: usize, is_remainder: bool, locals: &Locals) {
        let unnamed = locals.floor(column).filter(|_| column >= self.names.len());
        if !factor.is_one() {
            self.number(factor);
            self.out.extend(unnamed.map(|_| '*'));
        }
        match unnamed {
            None => self.name(column),
            Some(floor) if is_remainder => {
                let is_enclosed = !factor.is_one() || self.out.ends_with('-');
                self.out.extend(is_enclosed.then_some('('));
                self.quotient(&floor.numerator, " mod ", &floor.denominator, locals);
                self.out.extend(is_enclosed.then_some(')'));
            }
            Some(floor) => self.floor(floor, locals),
        }
    }

    pub(super) fn floor(&mut self, floor: &Floor, locals: &Locals) {
        self.out.push_str("floor(");
        self.quotient(&floor.numerator, "/", &floor.denominator, locals);
        self.out.push(')');
    }

    fn quotient(&mut self, numerator: &Row, operator: &str, denominator: &Int, locals: &Locals) {
        let is_bare = numerator.constant.is_zero()
            && numerator.only_column().is_some_and(|column| numerator.get(column).is_one());
        self.out.extend((!is_bare).then_some('('));
        self.sum(numerator, locals);
        self.out.extend((!is_bare).then_some(')'));
        self.out.push_str(operator);
        self.number(denominator);
    }
}

impl Shown<'_> {
    fn is_lower(&self) -> bool {
        self.row.last_column().is_some_and(|column| self.row.sign(column) > 0)
    }

    /// Whether this is a lower bound, and `other` an upper bound on the same term.
    fn is_closed_by(&self, other: &Shown<'_>) -> bool {
        self.is_lower()
            && self.is_remainder == other.is_remainder
            && self
                .row
                .last_column()
                .is_some_and(|column| self.row.get(column) == -other.row.get(column))
    }
}

fn numbered(letter: char, number: usize) -> SmolStr {
    format_smolstr!("{letter}{number}")
}
