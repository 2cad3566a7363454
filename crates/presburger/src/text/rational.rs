//! Reads and writes rational polyhedra: `[n] -> { rat: S[x] : 0 <= 2x <= n }`.

use std::fmt::{self, Debug, Display, Formatter};
use std::str::FromStr;

use super::clause::Header;
use super::display::{braces, emit};
use super::lexer::{Order, TokenKind};
use super::parser::Parser;
use super::printer::Printer;
use crate::error::{Error, ErrorKind, Result};
use crate::expr::{Condition, Formula, Lowering};
use crate::function::Aff;
use crate::int::Int;
use crate::rational::{Polyhedron, Vertex};
use crate::row::Row;
use crate::space::{Space, Tuple};
use crate::system::{Floor, System};

fn add(system: &mut System, condition: &Condition, space: &Space) -> Result<()> {
    let no_conjunction = || {
        Error::new(ErrorKind::Parse, "a rational polyhedron is a conjunction of affine constraints")
    };
    match &condition.formula {
        Formula::All(members) => members.iter().try_for_each(|own| add(system, own, space))?,
        Formula::Any(members) if members.is_empty() => {
            system.add_inequality(Row::constant(Int::MINUS_ONE))
        }
        Formula::NonNegative(expr) | Formula::Zero(expr) => {
            let aff = Lowering::run(space, |lowering| Aff::lowered(lowering, expr))?;
            system.add(aff.numerator, matches!(condition.formula, Formula::Zero(_)));
        }
        _ => return Err(no_conjunction()),
    }
    Ok(())
}

/// Fails at the first token that has a meaning for integers alone.
fn check_tokens(parser: &Parser<'_>) -> Result<()> {
    use TokenKind::*;
    for token in (0..).map(|distance| parser.ahead(distance)).take_while(|own| own.kind != End) {
        let cause = match token.kind {
            Compare(Order::Less | Order::Greater | Order::Differs) | LexCompare(_) | Not => {
                "a rational polyhedron is closed, so it has only `<=`, `=` and `>=`"
            }
            Floor | Ceil | FloorOfTwo | CeilOfTwo | FloorSlash | Mod | Exists => {
                "a rational polyhedron has no floors and no quantifiers"
            }
            _ => continue,
        };
        return Err(parser.error(token, cause));
    }
    Ok(())
}

fn polyhedron(parser: &mut Parser<'_>) -> Result<Polyhedron> {
    check_tokens(parser)?;
    let header = parser.header(&Header::default())?;
    parser.expect(TokenKind::OpenBrace, "`{`")?;
    if parser.ahead(0).text == "rat" && parser.ahead(1).kind == TokenKind::Colon {
        parser.next();
        parser.next();
    }
    let (mut space, mut conditions) = (Space::of(&header.params, None, None), header.conditions());
    if parser.peek() != TokenKind::Colon {
        let mut tuple = parser.constrained_tuple(&mut conditions)?;
        if parser.eat(TokenKind::Arrow) {
            tuple = Tuple::nested(tuple, parser.constrained_tuple(&mut conditions)?);
        }
        space.range = Some(tuple);
    }
    let has_condition = parser.eat(TokenKind::Colon) && parser.peek() != TokenKind::CloseBrace;
    let start = parser.ahead(0);
    let condition =
        if has_condition { parser.condition(conditions)? } else { Condition::all(conditions) };
    let mut system = System::universe(space.width());
    add(&mut system, &condition, &space).map_err(|error| parser.locate(start, error))?;
    if system.rows().iter().any(|row| row.end() > system.dims()) {
        return Err(parser.error(start, "a rational polyhedron has no floors and no quantifiers"));
    }
    parser.expect(TokenKind::CloseBrace, "`}`")?;
    Polyhedron::of(space, &system)
}

/// Reads [isl's notation](crate#notation), in which `rat:` may be left out. A relation reads as its
/// wrapped pairs.
impl FromStr for Polyhedron {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::whole(text, polyhedron)
    }
}

/// Writes each constraint as a bound on its last column.
fn write_constraints(printer: &mut Printer<'_>, system: &System) {
    if !system.rows().is_empty() {
        printer.out.push_str(if printer.out.ends_with(' ') { ": " } else { " : " });
    }
    let mut rows: Vec<_> = system.constraints().collect();
    rows.sort_by_key(|(row, is_equality)| {
        (!is_equality, row.end(), row.last_column().map(|last| -row.sign(last)))
    });
    printer.separated(rows, " and ", |printer, (row, is_equality)| {
        let Some(column) = row.last_column() else { return printer.out.push_str("false") };
        let (bound, mut term) = (Floor::solving(row, column), Row::default());
        term.set(column, bound.denominator);
        printer.sum(&term, &system.locals);
        printer.out.push_str(match row.sign(column) {
            _ if is_equality => " = ",
            1 => " >= ",
            _ => " <= ",
        });
        printer.sum(&bound.numerator, &system.locals);
    });
}

impl Display for Polyhedron {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| {
            braces(out, self.space.param_ids(), [self], |out, Polyhedron { space, system }| {
                out.push_str("rat: ");
                let mut printer = Printer::new(out, space);
                printer.tuples(space, &[]);
                printer.out.extend((space.is_params() && system.rows().is_empty()).then_some(':'));
                write_constraints(&mut printer, system);
            });
        })
    }
}

impl Display for Vertex {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Polyhedron { space, system } = &self.domain;
        emit(f, |out| {
            braces(out, space.param_ids(), [&self.point], |out, point| {
                let mut printer = Printer::new(out, space);
                printer.function(space, &point.space().range_or_unit(), point.members());
                write_constraints(&mut printer, system);
            });
        })
    }
}

impl Debug for Polyhedron {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl Debug for Vertex {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
