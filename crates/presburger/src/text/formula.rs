//! Reads conditions.
//!
//! ```text
//! condition   = disjunction [ "implies" condition ]
//! disjunction = conjunction { "or" conjunction }
//! conjunction = operand { "and" operand }
//! operand     = "not" operand | "exists" quantified | "(" condition ")" | "true" | "false" | chain
//! quantified  = "(" quantified ")" | name [ "=" sum ] { "," name [ "=" sum ] } ":" condition
//! chain       = list comparison list { comparison list }
//! list        = sum { "," sum }
//! ```

use smallvec::SmallVec;

use super::lexer::{Kind, Order};
use super::parser::Parser;
use crate::error::{Error, Result};
use crate::expr::{Condition, Expr};
use crate::int::Int;
use crate::limits;
use crate::row::Row;

type List = SmallVec<[Expr; 1]>;

#[inline]
fn compared(left: &Expr, order: Order, right: &Expr) -> Condition {
    let (greater, lesser) =
        if matches!(order, Order::Less | Order::AtMost) { (right, left) } else { (left, right) };
    let mut gap = greater.clone();
    gap.add_multiple(&Int::MINUS_ONE, lesser);
    match order {
        Order::Less | Order::Greater => Condition::positive(gap),
        Order::AtMost | Order::AtLeast => Condition::non_negative(gap),
        Order::Equal => Condition::zero(gap),
        Order::Differs => !Condition::zero(gap),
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
        if matches!(self.peek(), Kind::Or | Kind::Implies) {
            let first = Condition::all(given.split_off(own));
            given.push(self.alternatives(first)?);
        }
        Ok(if given.len() == 1 { given.swap_remove(0) } else { Condition::all(given) })
    }

    fn alternatives(&mut self, first: Condition) -> Result<Condition> {
        let mut alternatives = vec![first];
        while self.eat(Kind::Or) {
            let mut members = Vec::with_capacity(8);
            self.conjunction(&mut members)?;
            alternatives.push(Condition::all(members));
        }
        let premise = Condition::any(alternatives);
        Ok(if self.eat(Kind::Implies) {
            premise.implies(self.nested(Self::selector)?)
        } else {
            premise
        })
    }

    fn conjunction(&mut self, members: &mut Vec<Condition>) -> Result<()> {
        self.conjunct(members)?;
        while self.eat(Kind::And) {
            self.conjunct(members)?;
        }
        Ok(())
    }

    fn conjunct(&mut self, members: &mut Vec<Condition>) -> Result<()> {
        let token = self.ahead(0);
        if !token.holds_condition
            && !matches!(token.kind, Kind::True | Kind::False | Kind::Not | Kind::Exists)
        {
            return self.chain(members);
        }
        let member = match self.next().kind {
            Kind::True => true.into(),
            Kind::False => false.into(),
            Kind::Not => {
                let mut denied = Vec::new();
                self.nested(|parser| parser.conjunct(&mut denied))?;
                !Condition::all(denied)
            }
            Kind::Exists => self.nested(Self::quantified)?,
            Kind::OpenParen => {
                let inner = self.selector()?;
                self.expect(Kind::CloseParen, "`)`")?;
                inner
            }
            _ => return Err(self.error(token, "expected a condition, found `[`")),
        };
        members.push(member);
        Ok(())
    }

    fn quantified(&mut self) -> Result<Condition> {
        let (outer, mut definitions) = (self.scope(), Vec::new());
        let is_enclosed = self.eat(Kind::OpenParen);
        loop {
            if !self.ahead(0).is_name() {
                return Err(self.unexpected("a name"));
            }
            let name = self.next();
            match self.eat(Kind::Compare(Order::Equal)).then(|| self.sum()).transpose()? {
                Some(value) if value.denominator().is_one() => self.define(name, value)?,
                fraction => {
                    let variable = Expr::linear(Row::unit(self.declare(Some(name))?));
                    definitions.extend(fraction.map(|value| variable.equals(value)));
                }
            }
            if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.expect(Kind::Colon, "`,` or `:`")?;
        let body = self.condition(definitions)?;
        if is_enclosed {
            self.expect(Kind::CloseParen, "`)`")?;
        }
        let columns = outer.columns..self.scope().columns;
        self.leave(outer);
        Ok(Condition::exists(columns, body))
    }

    #[inline]
    fn list(&mut self, list: &mut List) -> Result<()> {
        list.clear();
        list.push(self.sum()?);
        while self.eat(Kind::Comma) {
            list.push(self.sum()?);
        }
        Ok(())
    }

    #[inline(never)]
    fn chain(&mut self, members: &mut Vec<Condition>) -> Result<()> {
        let (mut first, mut second) = (List::new(), List::new());
        let (mut left, mut right) = (&mut first, &mut second);
        self.list(left)?;
        if !matches!(self.peek(), Kind::Compare(_) | Kind::LexCompare(_)) {
            return Err(self.unexpected("a comparison"));
        }
        while let Kind::Compare(order) | Kind::LexCompare(order) = self.peek() {
            let operator = self.next();
            self.list(right)?;
            if left.len() * right.len() > limits::EXPANSION {
                return Err(self
                    .locate(operator, Error::limit("the lists in this comparison are too long")));
            }
            if let Kind::Compare(_) = operator.kind {
                left.iter().for_each(|left| {
                    members.extend(right.iter().map(|right| compared(left, order, right)))
                });
            } else if left.len() == right.len() {
                members.push(lexicographically(left, order, right));
            } else {
                return Err(
                    self.error(operator, "a lexicographic comparison needs lists of one length")
                );
            }
            std::mem::swap(&mut left, &mut right);
        }
        Ok(())
    }
}
