//! Reads quasi-polynomials.
//!
//! ```text
//! clause  = [ tuple "->" ] ( value | ( "max" | "min" ) "(" value { "," value } ")" ) [ ":" condition ]
//! value   = [ "-" ] "infty" | sum
//! sum     = product { ( "+" | "-" ) product }
//! product = factor { [ "*" ] factor | "/" power }
//! factor  = { "+" | "-" } power { ( "mod" | "//" ) power }
//! power   = primary [ "^" number ]
//! primary = number | name | "(" sum ")" | ( "floor" | "ceil" ) "(" affine ")" | "[" affine "]"
//! ```

use std::str::FromStr;

use super::clause::Header;
use super::lexer::{Token, TokenKind};
use super::parser::Parser;
use crate::budget::charge;
use crate::counting::extrema::Extremum;
use crate::counting::poly::Poly;
use crate::error::{Error, Result};
use crate::expr::{Condition, Expr, Lowering};
use crate::function::Aff;
use crate::int::Int;
use crate::limits;
use crate::polynomial::{Formula, PwFormula, QPolynomial, UnionPwFormula};
use crate::relation::Set;
use crate::space::Space;
use crate::system::Locals;

/// Reads one value.
struct Reader<'p, 'a> {
    parser: &'p mut Parser<'a>,
    space: &'p Space,
    floors: Locals,
}

impl<'a> Reader<'_, 'a> {
    fn value(parser: &mut Parser<'a>, space: &Space) -> Result<QPolynomial> {
        let is_negative = parser.peek() == TokenKind::Minus;
        let word = parser.ahead(usize::from(is_negative));
        if ["infty", "infinity"].contains(&&*word.text.to_ascii_lowercase())
            && parser.is_new_name(word)
        {
            parser.eat(TokenKind::Minus);
            parser.next();
            return Ok(QPolynomial::infinite(space, !is_negative));
        }
        let mut reader = Reader { parser, space, floors: Locals::none(space.width()) };
        QPolynomial::from_table(space, &reader.sum()?, &reader.floors)
    }

    /// Places an error at an operator, and holds its result to the size of a number in text.
    fn checked(&self, operator: Token<'_>, result: Result<Poly>) -> Result<Poly> {
        let too_large =
            || Error::limit(format!("a number has more than {} digits", limits::DIGITS));
        let result = result
            .and_then(|own| if own.bits() > limits::BITS { Err(too_large()) } else { Ok(own) });
        result.map_err(|error| self.parser.locate(operator, error))
    }

    fn sum(&mut self) -> Result<Poly> {
        let (start, mut terms) = (self.parser.ahead(0), vec![self.product()?]);
        while matches!(self.parser.peek(), TokenKind::Plus | TokenKind::Minus) {
            terms.push(self.product()?);
        }
        self.checked(start, Poly::sum(terms))
    }

    fn product(&mut self) -> Result<Poly> {
        let mut product = self.factor()?;
        loop {
            let operator = self.parser.ahead(0);
            let is_juxtaposed = operator.is_name()
                || matches!(
                    operator.kind,
                    TokenKind::OpenParen | TokenKind::Floor | TokenKind::Ceil
                );
            let result = if is_juxtaposed || self.parser.eat(TokenKind::Times) {
                product.times(&self.factor()?)
            } else if self.parser.eat(TokenKind::Slash) {
                Ok(product.over(&self.divisor()?))
            } else {
                return Ok(product);
            };
            product = self.checked(operator, result)?;
        }
    }

    fn factor(&mut self) -> Result<Poly> {
        let mut is_negative = false;
        while matches!(self.parser.peek(), TokenKind::Plus | TokenKind::Minus) {
            is_negative ^= self.parser.next().kind == TokenKind::Minus;
        }
        let mut value = self.power()?;
        while matches!(self.parser.peek(), TokenKind::Mod | TokenKind::FloorSlash) {
            let (operator, divisor) = (self.parser.next(), self.divisor()?);
            let Some(row) = value.affine_numerator() else {
                return Err(self.parser.error(operator, "only an affine value can be rounded"));
            };
            let quotient =
                Poly::of_row(&self.floors.floor_of(row, &(value.denominator() * &divisor)));
            value = match operator.kind {
                TokenKind::Mod => value.minus(&quotient.scaled(&divisor, &Int::ONE)),
                _ => quotient,
            };
            self.check_floors(operator)?;
        }
        Ok(if is_negative { value.negated() } else { value })
    }

    fn divisor(&mut self) -> Result<Int> {
        let (start, value) = (self.parser.ahead(0), self.power()?);
        let divisor = value
            .constant_numerator()
            .filter(|own| own.is_positive() && value.denominator().is_one());
        divisor.ok_or_else(|| self.parser.error(start, "a divisor must be a positive integer"))
    }

    fn power(&mut self) -> Result<Poly> {
        let base = self.primary()?;
        if self.parser.peek() != TokenKind::Power {
            return Ok(base);
        }
        let (operator, exponent) = (self.parser.next(), self.parser.ahead(0));
        self.parser.expect(TokenKind::Number, "a number")?;
        self.checked(operator, base.pow(exponent.text.parse().unwrap_or(usize::MAX)))
    }

    fn primary(&mut self) -> Result<Poly> {
        charge(1)?;
        let start = self.parser.ahead(0);
        let expr = match start.kind {
            TokenKind::Number if start.text.len() > limits::DIGITS => {
                let cause = format!("a number has more than {} digits", limits::DIGITS);
                return Err(self.parser.locate(start, Error::limit(cause)));
            }
            TokenKind::Number => return Ok(Poly::constant(self.parser.next().text.parse()?)),
            TokenKind::OpenParen => {
                self.parser.next();
                let inner = self.sum()?;
                return self.parser.expect(TokenKind::CloseParen, "`)`").map(|()| inner);
            }
            TokenKind::Name | TokenKind::Quoted => {
                self.parser.next();
                self.parser.value_of(start)?
            }
            TokenKind::OpenBracket => self.argument(TokenKind::CloseBracket, "`]`")?.floor(),
            TokenKind::Floor | TokenKind::Ceil => {
                self.parser.next();
                if self.parser.peek() != TokenKind::OpenParen {
                    return Err(self.parser.unexpected("`(`"));
                }
                let argument = self.argument(TokenKind::CloseParen, "`)`")?;
                if start.kind == TokenKind::Floor { argument.floor() } else { argument.ceil() }
            }
            _ => return Err(self.parser.unexpected("a polynomial")),
        };
        let aff = Lowering::run(self.space, |lowering| Aff::lowered(lowering, &expr));
        let aff = aff.map_err(|error| self.parser.locate(start, error))?;
        let (dims, mut images) = (self.floors.first(), Vec::new());
        self.floors.import_values(&aff.locals, dims, &mut images);
        self.check_floors(start)?;
        Ok(Poly::of_row(&aff.numerator.substituted(dims, &images)))
    }

    fn argument(&mut self, close: TokenKind, wanted: &str) -> Result<Expr> {
        self.parser.next();
        let argument = self.parser.sum()?;
        self.parser.expect(close, wanted).map(|()| argument)
    }

    fn check_floors(&self, token: Token<'_>) -> Result<()> {
        let cause = || format!("more than {} floors in one polynomial", limits::FLOORS);
        match self.floors.end() - self.floors.first() > limits::FLOORS {
            true => Err(self.parser.locate(token, Error::limit(cause()))),
            false => Ok(()),
        }
    }
}

fn clause<V: Formula>(parser: &mut Parser<'_>, header: &Header) -> Result<(Set, V)> {
    let (mut space, mut conditions) = (Space::of(&header.params, None, None), header.conditions());
    if parser.sees_pair() {
        space.range = Some(parser.constrained_tuple(&mut conditions)?);
        parser.next();
    }
    let start = parser.ahead(0);
    let kind = [(TokenKind::Max, Extremum::Max), (TokenKind::Min, Extremum::Min)].into_iter();
    let kind = kind.filter(|&(word, _)| word == start.kind).map(|(_, kind)| kind).next();
    if kind.is_some() {
        parser.next();
        parser.expect(TokenKind::OpenParen, "`(`")?;
    }
    let mut members = vec![Reader::value(parser, &space)?];
    if kind.is_some() {
        while parser.eat(TokenKind::Comma) {
            members.push(Reader::value(parser, &space)?);
        }
        parser.expect(TokenKind::CloseParen, "`,` or `)`")?;
    }
    let value = V::assemble(kind, members).ok_or_else(|| match kind {
        Some(_) => parser.error(start, "expected a polynomial, found a maximum or a minimum"),
        None => parser.error(start, "expected `max` or `min`"),
    })?;
    let has_condition = parser.eat(TokenKind::Colon)
        && !matches!(parser.peek(), TokenKind::Semicolon | TokenKind::CloseBrace);
    let condition =
        if has_condition { parser.condition(conditions)? } else { Condition::all(conditions) };
    Ok((Set::from_piece(condition.lower(&space)?), value))
}

/// The parameters, and the part in each space. Where pieces overlap, they combine.
fn parts<V: Formula>(
    parser: &mut Parser<'_>,
    is_union: bool,
) -> Result<(Space, Vec<PwFormula<V>>)> {
    let (first, header) = (parser.ahead(0), parser.header(&Header::default())?);
    let (mut groups, mut places) = (Vec::<(Space, Vec<_>)>::new(), hashbrown::HashMap::new());
    parser.expect(TokenKind::OpenBrace, "`{`")?;
    while !parser.eat(TokenKind::CloseBrace) {
        let (scope, start) = (parser.scope(), parser.ahead(0));
        let (set, value) =
            clause::<V>(parser, &header).map_err(|error| parser.locate(start, error))?;
        let place = *places.entry(set.space().range.clone()).or_insert(groups.len());
        if let Some((other, _)) = groups.first().filter(|_| place > 0 && !is_union) {
            let cause = format!(
                "the spaces {other} and {} differ, so the text is that of a union",
                set.space()
            );
            return Err(parser.error(start, cause));
        }
        groups.extend((place == groups.len()).then(|| (set.space().clone(), Vec::new())));
        groups[place].1.push((set, value));
        parser.leave(scope);
        if parser.peek() != TokenKind::CloseBrace {
            parser.expect(TokenKind::Semicolon, "`;` or `}`")?;
        }
    }
    let parts = groups.into_iter().map(|(space, pieces)| PwFormula::from_pieces(space, pieces));
    let parts = parts.collect::<Result<_>>().map_err(|error| parser.locate(first, error))?;
    Ok((Space::of(&header.params, None, None), parts))
}

/// Reads [isl's notation](crate#notation). Where pieces overlap, quasi-polynomials add up.
impl<V: Formula> FromStr for PwFormula<V> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (params, mut parts) = Parser::whole(text, |parser| parts(parser, false))?;
        parts.pop().map_or_else(|| PwFormula::empty(&params), Ok)
    }
}

/// Reads [isl's notation](crate#notation). Where pieces overlap, quasi-polynomials add up.
impl<V: Formula> FromStr for UnionPwFormula<V> {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (params, parts) = Parser::whole(text, |parser| parts(parser, true))?;
        Ok(UnionPwFormula::of(&params.params, parts))
    }
}

/// Reads [isl's notation](crate#notation).
impl FromStr for QPolynomial {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Parser::whole(text, |parser| {
            let (start, header) = (parser.ahead(0), parser.header(&Header::default())?);
            parser.expect(TokenKind::OpenBrace, "`{`")?;
            let (set, value) =
                clause(parser, &header).map_err(|error| parser.locate(start, error))?;
            if !set.is_obviously_universe() {
                return Err(parser.error(start, "expected one piece without a condition"));
            }
            parser.expect(TokenKind::CloseBrace, "`}`").map(|()| value)
        })
    }
}
