//! Reads the frame that relations and functions share.
//!
//! ```text
//! text    = [ params "->" ] "{" [ clause { ";" clause } [ ";" ] ] "}"
//! clause  = [ tuple [ "->" tuple ] ] [ ":" [ condition ] ]
//! tuple   = [ name ] "[" ( tuple "->" tuple | [ element { ( "," | "][" ) element } ] ) "]"
//! element = "*" | new-name | [ new-name "=" ] pieces
//! ```

use super::lexer::{self, Order, TokenKind};
use super::member::Member;
use super::parser::Parser;
use crate::error::Result;
use crate::expr::{Condition, Expr};
use crate::space::{Id, Params, Space, Tuple};

/// The parameter list, with the values or ranges given in it.
#[derive(Clone, Default)]
pub(super) struct Header {
    pub(super) params: Params,
    conditions: Vec<Condition>,
}

impl Header {
    pub(super) fn conditions(&self) -> Vec<Condition> {
        self.conditions.clone()
    }
}

/// The text between two semicolons.
pub(super) struct Clause {
    pub(super) space: Space,
    /// The elements of the last tuple, if they were asked for, each is an expression, and nothing
    /// refers to them. The condition is then on the other columns alone.
    pub(super) values: Option<Vec<Expr>>,
    pub(super) condition: Condition,
}

/// What the elements of some tuples say about their columns.
struct Elements {
    conditions: Vec<Condition>,
    /// Those that are expressions, with their columns, if they are to be kept apart.
    values: Option<Vec<(usize, Expr)>>,
}

impl Parser<'_> {
    /// Reads a parameter list, if there is one, and adds it to `outer`.
    pub(super) fn header(&mut self, outer: &Header) -> Result<Header> {
        if !self.sees_arrow_after(0) {
            return Ok(outer.clone());
        }
        self.next();
        let (mut ids, mut elements) = (
            outer.params.to_vec(),
            Elements { conditions: outer.conditions.clone(), values: None },
        );
        let mut is_first = true;
        while self.has_element(std::mem::take(&mut is_first))? {
            let name = self.ahead(0);
            if name.is_name() && outer.params.contains(&name.id()) {
                self.next();
            } else if self.is_new_name(name) {
                ids.extend(self.element(&mut elements, true)?);
            } else {
                return Err(self.unexpected("the name of a new parameter"));
            }
        }
        self.next();
        Ok(Header { params: Params::distinct(ids), conditions: elements.conditions })
    }

    /// Reads from `{` to `}`, and hands each clause to `take`, whose errors are placed at the clause.
    pub(super) fn clauses(
        &mut self,
        header: &Header,
        wants_values: bool,
        mut take: impl FnMut(Clause) -> Result<()>,
    ) -> Result<()> {
        self.expect(TokenKind::OpenBrace, "`{`")?;
        while !self.eat(TokenKind::CloseBrace) {
            let (scope, start) = (self.scope(), self.ahead(0));
            take(self.clause(header, wants_values)?).map_err(|error| self.locate(start, error))?;
            self.leave(scope);
            if self.peek() != TokenKind::CloseBrace {
                self.expect(TokenKind::Semicolon, "`;` or `}`")?;
            }
        }
        Ok(())
    }

    fn clause(&mut self, header: &Header, wants_values: bool) -> Result<Clause> {
        let mut elements = Elements { conditions: Vec::with_capacity(16), values: None };
        elements.conditions.extend_from_slice(&header.conditions);
        let (mut space, mut before_range) = (Space::of(&header.params, None, None), self.scope());
        if self.ahead(0).text.eq_ignore_ascii_case("rat") && self.ahead(1).kind == TokenKind::Colon
        {
            let cause = "`rat:` asks for rational points, and this type holds integer ones";
            return Err(self.error(self.ahead(0), cause));
        }
        if self.peek() != TokenKind::Colon {
            if self.sees_pair() {
                space.domain = Some(self.tuple(&mut elements)?);
                self.next();
            }
            (elements.values, before_range) = (wants_values.then(Vec::new), self.scope());
            space.range = Some(self.tuple(&mut elements)?);
        }
        let Elements { conditions, mut values } = elements;
        let mut condition = self.final_condition(conditions)?;
        let implicit = values.take_if(|values| {
            values.len() < space.arity().1 || self.has_used_columns_since(before_range)
        });
        if let Some(values) = implicit {
            let equations = values.into_iter().map(|(own, value)| Expr::column(own).equals(value));
            condition = Condition::all(equations) & condition;
        }
        Ok(Clause {
            space,
            values: values.map(|values| values.into_iter().map(|(_, value)| value).collect()),
            condition,
        })
    }

    /// Reads a tuple, and adds what its elements say to `conditions`.
    pub(super) fn constrained_tuple(&mut self, conditions: &mut Vec<Condition>) -> Result<Tuple> {
        let mut elements = Elements { conditions: std::mem::take(conditions), values: None };
        let tuple = self.tuple(&mut elements);
        *conditions = elements.conditions;
        tuple
    }

    /// Whether a tuple and an arrow come next.
    pub(super) fn sees_pair(&self) -> bool {
        let bracket = usize::from(self.peek() != TokenKind::OpenBracket);
        self.sees_arrow_after(bracket)
    }

    /// Whether brackets stand so many places on, and an arrow after them.
    fn sees_arrow_after(&self, start: usize) -> bool {
        let mut distance = start;
        while self.ahead(distance).kind == TokenKind::OpenBracket {
            distance = self.past(distance);
        }
        distance > start && self.ahead(distance).kind == TokenKind::Arrow
    }

    /// Whether a list goes on after an element or its opening bracket. As in isl, `A[i][j]` is `A[i, j]`.
    pub(super) fn has_element(&mut self, is_first: bool) -> Result<bool> {
        if self.eat(TokenKind::CloseBracket) {
            return Ok(!is_first && self.eat(TokenKind::OpenBracket));
        }
        if !is_first {
            self.expect(TokenKind::Comma, "`,` or `]`")?;
        }
        Ok(true)
    }

    /// The name before a tuple's bracket. A keyword is a name there.
    pub(super) fn tuple_id(&mut self) -> Option<Id> {
        let token = self.ahead(0);
        (token.is_name() || token.text.starts_with(char::is_alphabetic)).then(|| self.next().id())
    }

    fn tuple(&mut self, elements: &mut Elements) -> Result<Tuple> {
        self.tuple_of(&mut |parser| parser.element(elements, false))
    }

    /// A tuple, with `element` reading each dimension and returning its name.
    fn tuple_of(
        &mut self,
        element: &mut dyn FnMut(&mut Self) -> Result<Option<Id>>,
    ) -> Result<Tuple> {
        let id = self.tuple_id();
        self.expect(TokenKind::OpenBracket, if id.is_some() { "`[`" } else { "a tuple" })?;
        if self.sees_pair() {
            let first = self.tuple_of(element)?;
            self.next();
            let second = self.tuple_of(element)?;
            self.expect(TokenKind::CloseBracket, "`]`")?;
            return Ok(Tuple::pair(id, first, second));
        }
        let mut names = Vec::new();
        while self.has_element(names.is_empty())? {
            names.push(element(self)?);
        }
        Ok(Tuple::flat(id, names))
    }

    /// Reads the one clause of a function whose members have pieces of their own, and gives those to
    /// `take`. The condition is on the domain alone.
    pub(super) fn clause_of_members(
        &mut self,
        header: &Header,
        mut take: impl FnMut(Vec<(Condition, Expr)>),
    ) -> Result<(Space, Condition)> {
        let mut elements = Elements { conditions: header.conditions.clone(), values: None };
        let mut space = Space::of(&header.params, None, None);
        if self.sees_pair() {
            space.domain = Some(self.tuple(&mut elements)?);
            self.next();
        }
        space.range = Some(self.tuple_of(&mut |parser| {
            let is_named = parser.is_new_name(parser.ahead(0))
                && parser.ahead(1).kind == TokenKind::Compare(Order::Equal);
            let name = is_named.then(|| (parser.next().id(), parser.next()).0);
            take(parser.separate_pieces()?);
            Ok(name)
        })?);
        Ok((space, self.final_condition(elements.conditions)?))
    }

    /// The condition at the end of a clause, if there is one, joined to the `given` ones.
    fn final_condition(&mut self, given: Vec<Condition>) -> Result<Condition> {
        let is_there = self.eat(TokenKind::Colon)
            && !matches!(self.peek(), TokenKind::Semicolon | TokenKind::CloseBrace);
        if is_there { self.condition(given) } else { Ok(Condition::all(given)) }
    }

    /// Declares one column, and returns its name.
    fn element(&mut self, elements: &mut Elements, is_parameter: bool) -> Result<Option<Id>> {
        if self.eat(TokenKind::Times) {
            return self.declare(None).map(|_| None);
        }
        let name = self.is_new_name(self.ahead(0)).then(|| self.next());
        let column = self.declare(name)?;
        match name {
            Some(name) if !self.eat(TokenKind::Compare(Order::Equal)) => {
                if !self.sees_separator(0) || !is_parameter && lexer::is_reserved(name.text) {
                    return Err(self.unknown(name));
                }
            }
            _ => self.definition(column, elements)?,
        }
        Ok(name.map(|name| name.id()))
    }

    /// Reads what a column is equal to.
    fn definition(&mut self, column: usize, elements: &mut Elements) -> Result<()> {
        self.member = Some(Member { column, has_range: false });
        let value = self.pieces()?;
        let has_range = self.member.take().is_some_and(|member| member.has_range);
        elements.conditions.append(&mut self.defined_if);
        match &mut elements.values {
            Some(values) if !has_range => values.push((column, value)),
            _ => elements.conditions.push(Expr::column(column).equals(value)),
        }
        Ok(())
    }
}
