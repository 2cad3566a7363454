//! Reads expressions.
//!
//! ```text
//! selection = condition "?" selection ":" selection | sum
//! sum       = { sign } factor { sign { sign } factor }
//! factor    = literal ( ["*"] factor | suffixes ) | primary suffixes
//! suffixes  = { ("*" | "/" | "//" | "mod") constant }
//! ```
//!
//! As in isl, a leading literal multiplies the whole factor after it, so `2i mod 3` is `2·(i mod 3)`,
//! and a unary minus directly before a digit belongs to the literal, so `-7 mod 3` is 2.

use super::lexer::{Kind, Token};
use super::parser::Parser;
use crate::budget::charge;
use crate::error::{Error, Result};
use crate::expr::Expr;
use crate::int::Int;
use crate::limits;

impl Parser<'_> {
    pub(super) fn selection(&mut self) -> Result<Expr> {
        if !self.has_selection || !self.sees_question() {
            return self.sum();
        }
        self.nested(|parser| {
            let condition = parser.selector()?;
            parser.expect(Kind::Question, "`?`")?;
            let then = parser.selection()?;
            parser.expect(Kind::Colon, "`:`")?;
            Ok(Expr::select(condition, then, parser.selection()?))
        })
    }

    fn sees_question(&self) -> bool {
        let mut distance = 0;
        loop {
            match self.ahead(distance).kind {
                Kind::Question => return true,
                Kind::Comma | Kind::Colon | Kind::CloseParen | Kind::CloseBracket | Kind::End => {
                    return false;
                }
                _ => distance = self.past(distance),
            }
        }
    }

    /// Whether a literal comes next, with any sign of its own.
    fn sees_literal(&self) -> bool {
        let (first, second) = (self.ahead(0), self.ahead(1));
        first.kind == Kind::Number
            || first.kind == Kind::Minus
                && second.kind == Kind::Number
                && first.text.as_ptr().addr() + 1 == second.text.as_ptr().addr()
    }

    /// The product of the signs before a factor.
    #[inline]
    fn signs(&mut self) -> Int {
        let mut negative = false;
        while matches!(self.peek(), Kind::Plus | Kind::Minus) && !self.sees_literal() {
            negative ^= self.next().kind == Kind::Minus;
        }
        if negative { Int::MINUS_ONE } else { Int::ONE }
    }

    pub(super) fn sum(&mut self) -> Result<Expr> {
        let sign = self.signs();
        let mut sum = self.factor()?;
        if !sign.is_one() {
            sum = -sum;
        }
        while matches!(self.peek(), Kind::Plus | Kind::Minus) {
            let start = self.next();
            let sign = if start.kind == Kind::Minus { -self.signs() } else { self.signs() };
            sum.add_multiple(&sign, &self.factor()?);
            sum.check_terms().map_err(|error| self.locate(start, error))?;
            if !sum.denominator().is_one() {
                self.check_size(start, &sum)?;
            }
        }
        Ok(sum)
    }

    fn factor(&mut self) -> Result<Expr> {
        charge(1)?;
        let start = self.ahead(0);
        if !self.sees_literal() {
            let primary = self.primary()?;
            return self.suffixes(primary);
        }
        let literal = self.literal()?;
        let is_juxtaposed = self.ahead(0).is_name()
            || matches!(self.peek(), Kind::OpenParen | Kind::Floor | Kind::Ceil);
        if !is_juxtaposed && !self.eat(Kind::Times) {
            return self.suffixes(literal.into());
        }
        let sign = self.signs();
        let mut product = self.nested(Self::factor)?;
        product.scale(&(literal * sign), &Int::ONE);
        self.check_size(start, &product)?;
        Ok(product)
    }

    #[inline]
    fn suffixes(&mut self, mut value: Expr) -> Result<Expr> {
        while matches!(self.peek(), Kind::Times | Kind::Slash | Kind::FloorSlash | Kind::Mod) {
            value = self.suffix(value)?;
        }
        Ok(value)
    }

    #[inline(never)]
    fn suffix(&mut self, value: Expr) -> Result<Expr> {
        let operator = self.next();
        let value = match operator.kind {
            Kind::Slash => value.over(&self.divisor()?),
            Kind::FloorSlash => value.floor_div(self.divisor()?),
            Kind::Mod => value.modulo(self.divisor()?),
            _ => {
                let sign = self.signs();
                let other = self.operand()?;
                let (constant, mut product) = if other.constant_numerator().is_some() {
                    (other, value)
                } else {
                    (value, other)
                };
                let Some(numerator) = constant.constant_numerator() else {
                    return Err(self.error(operator, "one side of a product must be a constant"));
                };
                product.scale(&(numerator * sign), constant.denominator());
                product
            }
        };
        value.check_terms().map_err(|error| self.locate(operator, error))?;
        self.check_size(operator, &value)?;
        Ok(value)
    }

    fn operand(&mut self) -> Result<Expr> {
        if self.sees_literal() { self.literal().map(Expr::from) } else { self.primary() }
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
        use Kind::*;
        let kind = self.peek();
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
        let first = self.selection()?;
        let value = match kind {
            OpenBracket => return self.expect(CloseBracket, "`]`").map(|()| first.floor()),
            Floor => first.floor(),
            Ceil => first.ceil(),
            OpenParen => first,
            _ => self.arguments(kind, first)?,
        };
        self.expect(CloseParen, "`)`")?;
        Ok(value)
    }

    /// The value of a function of several arguments, of which the first has been read.
    fn arguments(&mut self, function: Kind, first: Expr) -> Result<Expr> {
        if matches!(function, Kind::FloorOfTwo | Kind::CeilOfTwo) {
            self.expect(Kind::Comma, "`,`")?;
            let quotient = first.over(&self.divisor()?);
            return Ok(if function == Kind::FloorOfTwo {
                quotient.floor()
            } else {
                quotient.ceil()
            });
        }
        let mut members = vec![first];
        while self.eat(Kind::Comma) {
            members.push(self.selection()?);
        }
        Ok(if function == Kind::Min { Expr::least(members) } else { Expr::greatest(members) })
    }

    /// A signed number or a power of one.
    #[inline]
    fn literal(&mut self) -> Result<Int> {
        let negative = self.eat(Kind::Minus);
        let mut value = self.number()?;
        if self.peek() == Kind::Power {
            let (operator, exponent) = (self.next(), self.number()?);
            let exponent = exponent.to_i64().and_then(|exponent| u32::try_from(exponent).ok());
            let exponent = exponent.filter(|&exponent| {
                u64::from(exponent) * value.bits().saturating_sub(1) < limits::BITS
            });
            value = value.pow(exponent.ok_or_else(|| self.too_large(operator))?);
        }
        Ok(if negative { -value } else { value })
    }

    #[inline]
    fn number(&mut self) -> Result<Int> {
        let token = self.ahead(0);
        self.expect(Kind::Number, "a number")?;
        if token.text.len() > limits::DIGITS {
            return Err(self.too_large(token));
        }
        token.text.parse::<u64>().map(Int::from).or_else(|_| token.text.parse())
    }

    #[inline]
    fn check_size(&self, token: Token<'_>, value: &Expr) -> Result<()> {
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
