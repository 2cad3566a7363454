//! Reads expressions.
//!
//! ```text
//! selection = condition "?" selection ":" selection | sum
//! sum       = term { ("+" | "-") term }
//! term      = { sign } factor { ("*" | "/" | "//" | "mod") constant }
//! product   = literal [ ["*"] { sign } factor ] | primary
//! factor    = product ( "mod" constant | { "*" constant } ["/" constant] ["//" constant] )
//! ```
//!
//! This is not the precedence of C, but what experiments show isl's to be:
//!
//! - A literal multiplies the whole factor after it, so `2i mod 3` is `2·(i mod 3)`.
//! - Operators that this factor cannot take apply to the product, so `3i // 4 mod 2` is
//!   `(3·(i // 4)) mod 2`.
//! - The signs before a term belong to a literal that starts it, so `- 7 mod 3` is 2. Otherwise they
//!   apply last, and so does the minus between two terms.
//!
//! isl refuses a term with more operators than its factors take. Here they apply from left to right.
//! The exception is the start of a condition in parentheses: isl reads `(j + i // 4 mod 2 = 0)` as
//! `(j + i // 4) mod 2 = 0`. Either reading would mislead someone, so that is an error.

use super::lexer::{Token, TokenKind};
use super::parser::Parser;
use crate::budget::charge;
use crate::error::{Error, Result};
use crate::expr::{Condition, Expr};
use crate::int::Int;
use crate::limits;

/// Whether isl may find no minimum or maximum: it has none where two members differ by less than 1.
fn may_differ_by_a_fraction(members: &[Expr]) -> Result<bool> {
    for left in members.iter().filter(|member| !member.denominator().is_one()) {
        charge(members.len())?;
        let is_close = |gap: Expr| {
            !gap.denominator().is_one()
                && gap
                    .constant_numerator()
                    .is_none_or(|gap_times| gap_times.abs() < *gap.denominator())
        };
        if members.iter().any(|right| is_close(left - right)) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl Parser<'_> {
    pub(super) fn selection(&mut self) -> Result<Expr> {
        if !self.has_selection || !self.sees_condition() {
            return self.sum();
        }
        let condition = self.selector()?;
        self.branches(condition)
    }

    /// The rest of a selection, after its condition.
    pub(super) fn branches(&mut self, condition: Condition) -> Result<Expr> {
        self.expect(TokenKind::Question, "`?`")?;
        let mark = self.defined_if.len();
        let then = self.nested(Self::selection)?;
        let then_defined = self.defined_if.split_off(mark);
        self.expect(TokenKind::Colon, "`:`")?;
        let otherwise = self.nested(Self::selection)?;
        let otherwise_defined = self.defined_if.split_off(mark);
        if !then_defined.is_empty() || !otherwise_defined.is_empty() {
            self.defined_if.push(
                condition.clone() & Condition::all(then_defined)
                    | !condition.clone() & Condition::all(otherwise_defined),
            );
        }
        Ok(Expr::select(condition, then, otherwise))
    }

    /// Whether the token so many places on ends any expression before it.
    pub(super) fn sees_separator(&self, distance: usize) -> bool {
        use TokenKind::*;
        matches!(
            self.ahead(distance).kind,
            Comma | Colon | Semicolon | CloseParen | CloseBracket | CloseBrace | End
        )
    }

    /// Whether a condition comes next, and not just an expression.
    pub(super) fn sees_condition(&self) -> bool {
        use TokenKind::*;
        let mut distance = 0;
        while !self.sees_separator(distance) {
            let token = self.ahead(distance);
            if token.holds_condition
                || matches!(token.kind, Compare(_) | LexCompare(_) | Not | Exists | True | False)
            {
                return true;
            }
            distance = self.past(distance);
        }
        false
    }

    /// The product of any signs that come next.
    #[inline]
    fn signs(&mut self) -> Int {
        let mut negative = false;
        while matches!(self.peek(), TokenKind::Plus | TokenKind::Minus) {
            negative ^= self.next().kind == TokenKind::Minus;
        }
        if negative { Int::MINUS_ONE } else { Int::ONE }
    }

    pub(super) fn sum(&mut self) -> Result<Expr> {
        let opens_condition = self.previous().is_some_and(|token| token.holds_condition);
        let mut sum = self.term(opens_condition, true)?;
        while matches!(self.peek(), TokenKind::Plus | TokenKind::Minus) {
            let start = self.next();
            let sign = if start.kind == TokenKind::Minus { Int::MINUS_ONE } else { Int::ONE };
            sum.add_multiple(&sign, &self.term(opens_condition, false)?);
            sum.check_terms().map_err(|error| self.locate(start, error))?;
            if !sum.denominator().is_one() {
                self.check_size(start, &sum)?;
            }
        }
        Ok(sum)
    }

    /// A term of a sum, which may be the first expression of a condition in parentheses.
    fn term(&mut self, opens_condition: bool, is_first: bool) -> Result<Expr> {
        let mut sign = self.signs();
        let mut value = self.factor(&mut sign)?;
        while matches!(
            self.peek(),
            TokenKind::Times | TokenKind::Slash | TokenKind::FloorSlash | TokenKind::Mod
        ) {
            if opens_condition && !(is_first && sign.is_one()) {
                let cause = "here alone, isl applies this operator to the whole sum before it";
                return Err(self.error(self.ahead(0), format!("{cause}; add parentheses")));
            }
            value = self.suffix(value)?;
        }
        Ok(if sign.is_one() { value } else { -value })
    }

    /// A literal at the start takes the sign over, and leaves 1 in its place.
    fn product(&mut self, sign: &mut Int) -> Result<Expr> {
        charge(1)?;
        let start = self.ahead(0);
        if start.kind != TokenKind::Number {
            return self.primary();
        }
        let literal = self.literal(std::mem::replace(sign, Int::ONE))?;
        let is_juxtaposed = self.ahead(0).is_name()
            || matches!(self.peek(), TokenKind::OpenParen | TokenKind::Floor | TokenKind::Ceil);
        if !is_juxtaposed && !self.eat(TokenKind::Times) {
            return Ok(literal.into());
        }
        let coefficient = literal * self.signs();
        let mut product = self.nested(|parser| parser.factor(&mut Int::from(1)))?;
        product.scale(&coefficient, &Int::ONE);
        self.check_size(start, &product)?;
        Ok(product)
    }

    fn factor(&mut self, sign: &mut Int) -> Result<Expr> {
        let mut value = self.product(sign)?;
        if self.peek() == TokenKind::Mod {
            return self.suffix(value);
        }
        while self.peek() == TokenKind::Times {
            value = self.suffix(value)?;
        }
        for division in [TokenKind::Slash, TokenKind::FloorSlash] {
            if self.peek() == division {
                value = self.suffix(value)?;
            }
        }
        Ok(value)
    }

    #[inline(never)]
    fn suffix(&mut self, value: Expr) -> Result<Expr> {
        let operator = self.next();
        let value = match operator.kind {
            TokenKind::Slash => value.over(&self.divisor()?),
            TokenKind::FloorSlash => value.floor_div(self.divisor()?),
            TokenKind::Mod => value.modulo(self.divisor()?),
            _ => {
                let other = self.operand()?;
                let (constant, mut product) = if other.constant_numerator().is_some() {
                    (other, value)
                } else {
                    (value, other)
                };
                let Some(numerator) = constant.constant_numerator() else {
                    return Err(self.error(operator, "one side of a product must be a constant"));
                };
                product.scale(numerator, constant.denominator());
                product
            }
        };
        value.check_terms().map_err(|error| self.locate(operator, error))?;
        self.check_size(operator, &value)?;
        Ok(value)
    }

    fn operand(&mut self) -> Result<Expr> {
        let sign = self.signs();
        if self.peek() == TokenKind::Number {
            return self.literal(sign).map(Expr::from);
        }
        Ok(self.primary()? * sign)
    }

    fn divisor(&mut self) -> Result<Int> {
        let (start, value) = (self.ahead(0), self.operand()?);
        let divisor = value
            .constant_numerator()
            .filter(|divisor| divisor.is_positive() && value.denominator().is_one());
        divisor.cloned().ok_or_else(|| self.error(start, "a divisor must be a positive integer"))
    }

    #[inline]
    fn primary(&mut self) -> Result<Expr> {
        if self.ahead(0).is_name() {
            let name = self.next();
            return self.value_of(name);
        }
        self.bracketed()
    }

    fn bracketed(&mut self) -> Result<Expr> {
        use TokenKind::*;
        let (start, kind) = (self.ahead(0), self.peek());
        if !matches!(
            kind,
            OpenParen | OpenBracket | Floor | Ceil | FloorOfTwo | CeilOfTwo | Min | Max
        ) {
            return Err(self.unexpected("an expression"));
        }
        self.next();
        if !matches!(kind, OpenParen | OpenBracket) {
            self.expect(OpenParen, "`(`")?;
        }
        let holds_pieces = kind == OpenParen && self.member.is_some();
        let first = if holds_pieces { self.pieces()? } else { self.selection()? };
        let value = match kind {
            OpenBracket => return self.expect(CloseBracket, "`]`").map(|()| first.floor()),
            Floor => first.floor(),
            Ceil => first.ceil(),
            OpenParen => first,
            _ => self.arguments(start, first)?,
        };
        self.expect(CloseParen, "`)`")?;
        Ok(value)
    }

    /// The value of a function of several arguments, of which the first has been read.
    fn arguments(&mut self, name: Token<'_>, first: Expr) -> Result<Expr> {
        let function = name.kind;
        if matches!(function, TokenKind::FloorOfTwo | TokenKind::CeilOfTwo) {
            self.expect(TokenKind::Comma, "`,`")?;
            let quotient = first.over(&self.divisor()?);
            return Ok(if function == TokenKind::FloorOfTwo {
                quotient.floor()
            } else {
                quotient.ceil()
            });
        }
        let mut members = vec![first];
        while self.eat(TokenKind::Comma) {
            members.push(self.selection()?);
        }
        if may_differ_by_a_fraction(&members)? {
            let cause = "has no value in isl where its arguments differ by less than 1";
            let remedy = "round them, or divide outside, as in `min(i, 2j)/2`";
            return Err(self.error(name, format!("`{}` {cause}; {remedy}", name.text)));
        }
        Ok(if function == TokenKind::Min { Expr::least(members) } else { Expr::greatest(members) })
    }

    /// A number with its powers. As in isl, the sign applies after the first power and before any other.
    #[inline]
    fn literal(&mut self, sign: Int) -> Result<Int> {
        let number = self.number()?;
        let mut value =
            sign * if self.peek() == TokenKind::Power { self.power(&number)? } else { number };
        while self.peek() == TokenKind::Power {
            value = self.power(&value)?;
        }
        Ok(value)
    }

    fn power(&mut self, base: &Int) -> Result<Int> {
        let (operator, exponent) = (self.next(), self.number()?);
        let exponent = exponent.to_i64().and_then(|exponent| u32::try_from(exponent).ok());
        let exponent = exponent.filter(|&exponent| {
            u64::from(exponent) * base.abs().bits().saturating_sub(1) < limits::BITS
        });
        Ok(base.pow(exponent.ok_or_else(|| self.too_large(operator))?))
    }

    #[inline]
    fn number(&mut self) -> Result<Int> {
        let token = self.ahead(0);
        self.expect(TokenKind::Number, "a number")?;
        if token.text.len() > limits::DIGITS {
            return Err(self.too_large(token));
        }
        token.text.parse::<u64>().map(Int::from).or_else(|_| token.text.parse())
    }

    #[inline]
    pub(super) fn check_size(&self, token: Token<'_>, value: &Expr) -> Result<()> {
        if value.bits() > limits::BITS { Err(self.too_large(token)) } else { Ok(()) }
    }

    #[cold]
    fn too_large(&self, token: Token<'_>) -> Error {
        self.locate(
            token,
            Error::limit(format!("a number has more than {} digits", limits::DIGITS)),
        )
    }
}
