//! The parser's cursor and its scope of names.

use std::borrow::Cow;
use std::cell::Cell;

use super::lexer::{self, Token, TokenKind};
use super::member::Member;
use crate::error::{Error, ErrorKind, Result};
use crate::expr::{Condition, Expr};
use crate::limits;
use crate::space::Id;

enum Binding {
    Column {
        column: usize,
        is_used: Cell<bool>,
    },
    /// A quantified variable with a definition, which stands in for it.
    Value(Box<Expr>),
}

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Token<'a>>,
    position: usize,
    depth: usize,
    /// Later names hide earlier ones.
    names: Vec<(Cow<'a, str>, Binding)>,
    columns: usize,
    pub(super) has_selection: bool,
    pub(super) member: Option<Member>,
    /// Where the pieces that were just read have a value.
    pub(super) defined_if: Vec<Condition>,
}

/// A state of the scope to return to.
#[derive(Clone, Copy)]
pub(super) struct Scope {
    names: usize,
    pub(super) columns: usize,
}

impl<'a> Token<'a> {
    pub(super) fn is_name(&self) -> bool {
        matches!(self.kind, TokenKind::Name | TokenKind::Quoted)
    }

    pub(super) fn name(&self) -> Cow<'a, str> {
        if self.kind != TokenKind::Quoted {
            return self.text.into();
        }
        let mut inside = self.text[1..self.text.len() - 1].chars();
        std::iter::from_fn(|| {
            inside.next().and_then(|next| if next == '\\' { inside.next() } else { Some(next) })
        })
        .collect()
    }

    pub(super) fn id(&self) -> Id {
        Id::new(self.name())
    }
}

impl<'a> Parser<'a> {
    /// Runs `parse`, which must use up the text.
    pub(super) fn whole<T>(
        text: &'a str,
        parse: impl FnOnce(&mut Parser<'a>) -> Result<T>,
    ) -> Result<T> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let tokens = lexer::tokens(text)?;
        let names = Vec::with_capacity(16);
        let mut parser = Parser {
            text,
            tokens,
            position: 0,
            depth: 0,
            names,
            columns: 0,
            has_selection: text.contains('?'),
            member: None,
            defined_if: Vec::new(),
        };
        let value = parse(&mut parser)?;
        parser.expect(TokenKind::End, "the end of the text")?;
        Ok(value)
    }

    /// The token so many places on.
    #[inline]
    pub(super) fn ahead(&self, distance: usize) -> Token<'a> {
        self.tokens[self.position.saturating_add(distance).min(self.tokens.len() - 1)]
    }

    #[inline]
    pub(super) fn previous(&self) -> Option<&Token<'a>> {
        self.tokens.get(self.position.checked_sub(1)?)
    }

    #[inline]
    pub(super) fn peek(&self) -> TokenKind {
        self.ahead(0).kind
    }

    /// The distance to the token after the one at `distance`, or after its closing bracket.
    pub(super) fn past(&self, distance: usize) -> usize {
        let token = self.ahead(distance);
        match token.kind {
            TokenKind::OpenParen | TokenKind::OpenBracket => {
                (token.partner as usize - self.position).saturating_add(1)
            }
            _ => distance + 1,
        }
    }

    #[inline]
    pub(super) fn next(&mut self) -> Token<'a> {
        let token = self.ahead(0);
        self.position += 1;
        token
    }

    #[inline]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.peek() == kind;
        self.position += usize::from(found);
        found
    }

    #[inline]
    pub(super) fn expect(&mut self, kind: TokenKind, wanted: &str) -> Result<()> {
        if self.eat(kind) { Ok(()) } else { Err(self.unexpected(wanted)) }
    }

    /// Places an error at a token, unless it has a place or is about no place.
    #[cold]
    pub(super) fn locate(&self, token: Token<'_>, error: Error) -> Error {
        if error.position().is_some()
            || matches!(error.kind(), ErrorKind::Budget | ErrorKind::Cancelled)
        {
            return error;
        }
        error.at_offset(self.text, token.text.as_ptr().addr() - self.text.as_ptr().addr())
    }

    #[cold]
    pub(super) fn error(&self, token: Token<'_>, cause: impl Into<String>) -> Error {
        self.locate(token, Error::new(ErrorKind::Parse, cause))
    }

    #[cold]
    pub(super) fn unexpected(&self, wanted: &str) -> Error {
        let token = self.ahead(0);
        let found = if token.kind == TokenKind::End {
            "the end of the text".into()
        } else {
            format!("`{:.40}`", token.text)
        };
        self.error(token, format!("expected {wanted}, found {found}"))
    }

    /// Runs a rule that calls itself without a bracket in between.
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            return Err(self.locate(self.ahead(0), limits::too_deep()));
        }
        self.depth += 1;
        let value = parse(self);
        self.depth -= 1;
        value
    }

    pub(super) fn scope(&self) -> Scope {
        Scope { names: self.names.len(), columns: self.columns }
    }

    pub(super) fn leave(&mut self, scope: Scope) {
        self.names.truncate(scope.names);
        self.columns = scope.columns;
    }

    /// Whether an expression has named a column that was declared since `scope`.
    pub(super) fn has_used_columns_since(&self, scope: Scope) -> bool {
        self.names[scope.names..]
            .iter()
            .any(|(_, binding)| matches!(binding, Binding::Column { is_used, .. } if is_used.get()))
    }

    /// The next column, under a name or none.
    pub(super) fn declare(&mut self, name: Option<Token<'a>>) -> Result<usize> {
        let binding = Binding::Column { column: self.columns, is_used: Cell::new(false) };
        self.names.extend(name.map(|name| (name.name(), binding)));
        self.columns += 1;
        limits::check_dimensions(self.columns)
            .map_err(|error| self.locate(self.ahead(0), error))?;
        Ok(self.columns - 1)
    }

    pub(super) fn define(&mut self, name: Token<'a>, value: Expr) -> Result<()> {
        self.names.push((name.name(), Binding::Value(Box::new(value))));
        limits::check_dimensions(self.names.len() / 2).map_err(|error| self.locate(name, error))
    }

    #[inline]
    fn binding(&self, name: Token<'_>) -> Option<&Binding> {
        let name = name.name();
        // Names tend to differ in their last byte, and that is cheaper to compare.
        let is_same =
            |known: &str| known.as_bytes().last() == name.as_bytes().last() && *known == *name;
        self.names.iter().rev().find(|(known, _)| is_same(known)).map(|(_, binding)| binding)
    }

    pub(super) fn is_new_name(&self, token: Token<'_>) -> bool {
        token.is_name() && self.binding(token).is_none()
    }

    #[inline]
    pub(super) fn value_of(&self, name: Token<'_>) -> Result<Expr> {
        match self.binding(name) {
            Some(Binding::Column { column, is_used }) => {
                is_used.set(true);
                Ok(Expr::column(*column))
            }
            Some(Binding::Value(value)) => Ok((**value).clone()),
            None => Err(self.unknown(name)),
        }
    }

    #[cold]
    pub(super) fn unknown(&self, name: Token<'_>) -> Error {
        if lexer::is_reserved(name.text) {
            let cause = "is reserved by isl for values that are no integers";
            let remedy = "if it names a dimension, rename it";
            return self.error(name, format!("`{}` {cause}; {remedy}", name.text));
        }
        self.error(name, format!("unknown name `{:.40}`", name.name()))
    }
}
