//! Reads what a member of a tuple is equal to: a value, a range, or several pieces with conditions.
//!
//! ```text
//! pieces = piece { ";" piece } [ ":" condition ]
//! piece  = selection [ ":" condition ] | [ selection ] ":" [ selection ]
//! ```
//!
//! Within a member, parentheses hold pieces too. As in isl, the value is the sum of the pieces whose
//! conditions hold, and there is none where no condition holds. A range is a piece whose value is the
//! member itself, so `[0:3; 7:9]` is a union. Expressions are total, so the conditions under which one
//! has a value gather in [`Parser::defined_if`], until the comparison or member around it takes them.

use super::lexer::TokenKind;
use super::parser::Parser;
use crate::error::Result;
use crate::expr::{Condition, Expr};
use crate::int::Int;

/// The member of a tuple that is being read.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) column: usize,
    pub(super) has_range: bool,
}

impl Parser<'_> {
    pub(super) fn pieces(&mut self) -> Result<Expr> {
        let mark = self.defined_if.len();
        let mut value = self.piece()?;
        if self.peek() == TokenKind::Semicolon {
            value = self.sum_of_pieces(value, mark)?;
        }
        if self.eat(TokenKind::Colon) {
            let condition = self.selector()?;
            self.defined_if.push(condition);
        }
        Ok(value)
    }

    /// Adds the other pieces to `value`, whose conditions start at `mark`.
    fn sum_of_pieces(&mut self, mut value: Expr, mark: usize) -> Result<Expr> {
        let (mut sum, mut domains) = (Expr::from(0), Vec::new());
        loop {
            let (domain, next) = (Condition::all(self.defined_if.split_off(mark)), self.ahead(0));
            sum.add_multiple(&Int::ONE, &Expr::select(domain.clone(), value, 0));
            sum.check_terms().map_err(|error| self.locate(next, error))?;
            self.check_size(next, &sum)?;
            domains.push(domain);
            if !self.eat(TokenKind::Semicolon) {
                self.defined_if.push(Condition::any(domains));
                return Ok(sum);
            }
            value = self.piece()?;
        }
    }

    /// The pieces of a whole member, each with its condition. Their number has no limit.
    pub(super) fn separate_pieces(&mut self) -> Result<Vec<(Condition, Expr)>> {
        let start = self.ahead(0);
        let is_enclosed = start.kind == TokenKind::OpenParen
            && matches!(self.ahead(self.past(0)).kind, TokenKind::Comma | TokenKind::CloseBracket)
            && self.eat(TokenKind::OpenParen);
        self.member = Some(Member { column: self.declare(None)?, has_range: false });
        let mut pieces = Vec::new();
        while pieces.is_empty() || self.eat(TokenKind::Semicolon) {
            let value = self.piece()?;
            pieces.push((Condition::all(self.defined_if.drain(..)), value));
        }
        if self.eat(TokenKind::Colon) {
            let common = self.selector()?;
            pieces = pieces.into_iter().map(|(own, value)| (own & common.clone(), value)).collect();
        }
        if is_enclosed {
            self.expect(TokenKind::CloseParen, "`)`")?;
        }
        match self.member.take() {
            Some(member) if member.has_range => {
                Err(self.error(start, "expected a value, found a range"))
            }
            _ => Ok(pieces),
        }
    }

    fn piece(&mut self) -> Result<Expr> {
        let first = (self.peek() != TokenKind::Colon).then(|| self.selection()).transpose()?;
        let first = match first {
            Some(value) if self.peek() != TokenKind::Colon => return Ok(value),
            first => first,
        };
        self.next();
        let (first, last) = match first {
            Some(value) if self.sees_condition() => {
                let condition = self.selector()?;
                if self.peek() != TokenKind::Question {
                    self.defined_if.push(condition);
                    return Ok(value);
                }
                (Some(value), Some(self.branches(condition)?))
            }
            first if self.sees_separator(0) => (first, None),
            first => (first, Some(self.selection()?)),
        };
        let member = self.member.as_mut().expect("pieces are read only within a member");
        member.has_range = true;
        let own = Expr::column(member.column);
        self.defined_if.extend(first.map(|first| own.clone().ge(first)));
        self.defined_if.extend(last.map(|last| own.clone().le(last)));
        Ok(own)
    }
}
