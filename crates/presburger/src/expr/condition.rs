//! Formulas over expressions.

use std::ops::{BitAnd, BitOr, Not, Range};

use super::Expr;
use crate::limits;

/// A formula of comparisons between [expressions](Expr), joined with `&`, `|` and `!`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Condition {
    pub(crate) formula: Formula,
    depth: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Formula {
    NonNegative(Expr),
    Zero(Expr),
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Not(Box<Condition>),
    /// The body holds for some values of these columns, which come after all others in scope.
    Exists(Range<usize>, Box<Condition>),
}

impl Condition {
    fn nested(formula: Formula, inner_depth: usize) -> Condition {
        if inner_depth >= 2 * limits::NESTING {
            return Condition::zero(Expr::invalid(limits::too_deep()));
        }
        Condition { formula, depth: inner_depth + 1 }
    }

    #[inline]
    pub(crate) fn non_negative(expr: Expr) -> Condition {
        Condition { depth: expr.depth, formula: Formula::NonNegative(expr) }
    }

    #[inline]
    pub(crate) fn positive(mut expr: Expr) -> Condition {
        // The numerator is an integer.
        expr.linear.constant -= 1;
        Condition::non_negative(expr)
    }

    #[inline]
    pub(crate) fn zero(expr: Expr) -> Condition {
        Condition { depth: expr.depth, formula: Formula::Zero(expr) }
    }

    pub(crate) fn exists(columns: Range<usize>, body: Condition) -> Condition {
        let depth = body.depth;
        if columns.is_empty() {
            body
        } else {
            Condition::nested(Formula::Exists(columns, Box::new(body)), depth)
        }
    }

    pub(super) fn depth(&self) -> usize {
        self.depth
    }

    fn joined(members: Vec<Condition>, connective: fn(Vec<Condition>) -> Formula) -> Condition {
        let depth = members.iter().map(Condition::depth).max().unwrap_or(0);
        Condition::nested(connective(members), depth)
    }

    /// Holds where every member does, and so everywhere if there is none.
    pub fn all(members: impl IntoIterator<Item = Condition>) -> Condition {
        Condition::joined(members.into_iter().collect(), Formula::All)
    }

    /// Holds where some member does, and so nowhere if there is none.
    pub fn any(members: impl IntoIterator<Item = Condition>) -> Condition {
        Condition::joined(members.into_iter().collect(), Formula::Any)
    }

    /// Holds where `self` fails or `consequence` holds.
    pub fn implies(self, consequence: Condition) -> Condition {
        !self | consequence
    }
}

macro_rules! connective {
    ($trait:ident $method:ident $variant:ident) => {
        impl $trait for Condition {
            type Output = Condition;

            /// A chain grows in place, on either side, and does not nest.
            fn $method(self, other: Condition) -> Condition {
                let members_of = |condition: Condition| match condition.formula {
                    Formula::$variant(members) => (members, condition.depth - 1),
                    formula => (vec![Condition { formula, ..condition }], condition.depth),
                };
                let ((mut members, own), (theirs, depth)) = (members_of(self), members_of(other));
                members.extend(theirs);
                Condition::nested(Formula::$variant(members), depth.max(own))
            }
        }
    };
}
connective!(BitAnd bitand All);
connective!(BitOr bitor Any);

impl Not for Condition {
    type Output = Condition;

    fn not(self) -> Condition {
        match self.formula {
            Formula::Not(inner) => *inner,
            formula => {
                Condition::nested(Formula::Not(Box::new(Condition { formula, ..self })), self.depth)
            }
        }
    }
}

impl From<bool> for Condition {
    fn from(holds: bool) -> Condition {
        if holds { Condition::all([]) } else { Condition::any([]) }
    }
}
