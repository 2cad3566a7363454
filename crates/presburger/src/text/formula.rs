//! Reads conditions.
//!
//! ```text
//! condition   = disjunction [ "implies" condition ]
//! disjunction = conjunction { "or" conjunction }
//! conjunction = operand { "and" operand }
//! operand     = "not" operand | "exists" quantified | "(" [ condition ] ")" | "true" | "false" | chain
//! quantified  = "(" quantified ")" | { name [ "=" selection ] "," } ":" condition
//! chain       = list comparison list { comparison list }
//! list        = sum { "," sum }
//! ```
//!
//! The last comma of a quantifier may be left out. As in isl, `a < b` means `a + 1 <= b`, for fractions
//! too, and a lexicographic comparison holds only between integers.

use smallvec::SmallVec;

use super::lexer::{Order, TokenKind};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::expr::{Condition, Expr};
use crate::int::Int;
use crate::limits;

type List = SmallVec<[Expr; 1]>;

#[inline]
fn compared(left: &Expr, order: Order, right: &Expr) -> Condition {
    let (greater, lesser) =
        if matches!(order, Order::Less | Order::AtMost) { (right, left) } else { (left, right) };
    let mut gap = greater.clone();
    gap.add_multiple(&Int::MINUS_ONE, lesser);
    match order {
        Order::Less | Order::Greater if gap.denominator().is_one() => Condition::positive(gap),
        Order::Less | Order::Greater => gap.ge(1),
        Order::AtMost | Order::AtLeast => Condition::non_negative(gap),
        Order::Equal => Condition::zero(gap),
        Order::Differs if gap.denominator().is_one() => !Condition::zero(gap),
        Order::Differs => gap.clone().le(-1) | gap.ge(1),
    }
}

/// The lists agree up to some position and are ordered there.
fn lexicographically(left: &[Expr], order: Order, right: &[Expr]) -> Condition {
    let strict =
        if matches!(order, Order::Less | Order::AtMost) { Order::Less } else { Order::Greater };
    Condition::any((0..left.len()).map(|position| {
        let equal =
            (0..position).map(|earlier| compared(&left[earlier], Order::Equal, &right[earlier]));
        let order = if position + 1 == left.len() { order } else { strict };
        Condition::all(equal.chain([compared(&left[position], order, &right[position])]))
    }))
}

impl Parser<'_> {
    /// A condition in which a selection needs parentheses around it.
    pub(super) fn selector(&mut self) -> Result<Condition> {
        self.condition(Vec::new())
    }

    /// A condition, joined by `and` to the `given` ones.
    pub(super) fn condition(&mut self, mut given: Vec<Condition>) -> Result<Condition> {
        let own = given.len();
        self.conjunction(&mut given)?;
        if matches!(self.peek(), TokenKind::Or | TokenKind::Implies) {
            let first = Condition::all(given.split_off(own));
            given.push(self.alternatives(first)?);
        }
        Ok(if given.len() == 1 { given.swap_remove(0) } else { Condition::all(given) })
    }

    fn alternatives(&mut self, first: Condition) -> Result<Condition> {
        let mut alternatives = vec![first];
        while self.eat(TokenKind::Or) {
            let mut members = Vec::with_capacity(8);
            self.conjunction(&mut members)?;
            alternatives.push(Condition::all(members));
        }
        let premise = Condition::any(alternatives);
        Ok(if self.eat(TokenKind::Implies) {
            premise.implies(self.nested(Self::selector)?)
        } else {
            premise
        })
    }

    fn conjunction(&mut self, members: &mut Vec<Condition>) -> Result<()> {
        self.conjunct(members)?;
        while self.eat(TokenKind::And) {
            self.conjunct(members)?;
        }
        Ok(())
    }

    fn conjunct(&mut self, members: &mut Vec<Condition>) -> Result<()> {
        let token = self.ahead(0);
        // isl prints a disjunct without constraints like this.
        if token.kind == TokenKind::OpenParen && self.ahead(1).kind == TokenKind::CloseParen {
            self.next();
            self.next();
            return Ok(());
        }
        if !token.holds_condition
            && !matches!(
                token.kind,
                TokenKind::True | TokenKind::False | TokenKind::Not | TokenKind::Exists
            )
        {
            return self.chain(members);
        }
        let member = match self.next().kind {
            TokenKind::True => true.into(),
            TokenKind::False => false.into(),
            TokenKind::Not => {
                let mut denied = Vec::new();
                self.nested(|parser| parser.conjunct(&mut denied))?;
                !Condition::all(denied)
            }
            TokenKind::Exists => self.nested(Self::quantified)?,
            TokenKind::OpenParen => {
                let inner = self.selector()?;
                self.expect(TokenKind::CloseParen, "`)`")?;
                inner
            }
            _ => return Err(self.error(token, "expected a condition, found `[`")),
        };
        members.push(member);
        Ok(())
    }

    fn quantified(&mut self) -> Result<Condition> {
        let (outer, mut definitions) = (self.scope(), Vec::new());
        let is_enclosed = self.eat(TokenKind::OpenParen);
        while self.peek() != TokenKind::Colon {
            if !self.ahead(0).is_name() {
                return Err(self.unexpected("a name"));
            }
            self.variable(&mut definitions)?;
            if !self.eat(TokenKind::Comma) {
                break;
            }
        }
        self.expect(TokenKind::Colon, "`,` or `:`")?;
        let body = match self.peek() {
            TokenKind::CloseBrace => Condition::all(definitions),
            _ => self.condition(definitions)?,
        };
        if is_enclosed {
            self.expect(TokenKind::CloseParen, "`)`")?;
        }
        let columns = outer.columns..self.scope().columns;
        self.leave(outer);
        Ok(Condition::exists(columns, body))
    }

    /// Brings one quantified variable into scope. One with an integer value needs no column.
    fn variable(&mut self, definitions: &mut Vec<Condition>) -> Result<()> {
        let name = self.next();
        if !self.eat(TokenKind::Compare(Order::Equal)) {
            return self.declare(Some(name)).map(drop);
        }
        // A name that hides no other may occur in its own definition.
        let (before, mark) = (self.scope(), self.defined_if.len());
        self.declare(self.is_new_name(name).then_some(name))?;
        let value = self.selection()?;
        let is_recursive = self.has_used_columns_since(before);
        self.leave(before);
        let is_total = self.defined_if.len() == mark;
        if value.denominator().is_one() && is_total && !is_recursive {
            return self.define(name, value);
        }
        definitions.extend(self.defined_if.drain(mark..));
        definitions.push(Expr::column(self.declare(Some(name))?).equals(value));
        Ok(())
    }

    #[inline]
    fn list(&mut self, list: &mut List) -> Result<()> {
        list.clear();
        list.push(self.sum()?);
        while self.eat(TokenKind::Comma) {
            list.push(self.sum()?);
        }
        Ok(())
    }

    #[inline(never)]
    fn chain(&mut self, members: &mut Vec<Condition>) -> Result<()> {
        let (mut first, mut second) = (List::new(), List::new());
        let (mut left, mut right) = (&mut first, &mut second);
        let mark = self.defined_if.len();
        self.list(left)?;
        if !matches!(self.peek(), TokenKind::Compare(_) | TokenKind::LexCompare(_)) {
            return Err(self.unexpected("a comparison"));
        }
        while let TokenKind::Compare(order) | TokenKind::LexCompare(order) = self.peek() {
            let operator = self.next();
            self.list(right)?;
            if left.len() * right.len() > limits::EXPANSION {
                return Err(self
                    .locate(operator, Error::limit("the lists in this comparison are too long")));
            }
            if let TokenKind::Compare(_) = operator.kind {
                left.iter().for_each(|left| {
                    members.extend(right.iter().map(|right| compared(left, order, right)))
                });
            } else if left.len() == right.len() {
                let fractions =
                    left.iter().chain(&*right).filter(|side| !side.denominator().is_one());
                members.extend(fractions.map(|side| side.clone().floor().equals(side)));
                members.push(lexicographically(left, order, right));
            } else {
                return Err(
                    self.error(operator, "a lexicographic comparison needs lists of one length")
                );
            }
            std::mem::swap(&mut left, &mut right);
        }
        members.extend(self.defined_if.drain(mark..));
        Ok(())
    }
}
