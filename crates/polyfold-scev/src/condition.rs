//! Comparisons, the conditions that are made of them, and the places at which they hold.

use std::rc::Rc;

use hashbrown::HashMap;
use polyfold_ir::{BlockId, IntPredicate, LoopId};

use crate::bounds::Bounds;
use crate::expr::Expr;
use crate::range::Sign;

/// A comparison of two expressions of one width.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Comparison {
    /// The relation.
    pub predicate: IntPredicate,
    /// Its left operand.
    pub lhs: Expr,
    /// Its right operand.
    pub rhs: Expr,
}

/// `low < high` or `low <= high`.
#[derive(Clone, Copy)]
pub(crate) struct Order {
    pub(crate) sign: Sign,
    pub(crate) strict: bool,
    pub(crate) low: Expr,
    pub(crate) high: Expr,
}

impl Comparison {
    /// `lhs predicate rhs`.
    pub fn new(predicate: IntPredicate, lhs: Expr, rhs: Expr) -> Self {
        Self { predicate, lhs, rhs }
    }

    pub(crate) fn equals(lhs: Expr, rhs: Expr) -> Self {
        Self::new(IntPredicate::Eq, lhs, rhs)
    }

    pub(crate) fn differs(lhs: Expr, rhs: Expr) -> Self {
        Self::new(IntPredicate::Ne, lhs, rhs)
    }

    pub(crate) fn below(sign: Sign, low: Expr, high: Expr) -> Self {
        Self::new(if sign.is_signed() { IntPredicate::Slt } else { IntPredicate::Ult }, low, high)
    }

    pub(crate) fn at_most(sign: Sign, low: Expr, high: Expr) -> Self {
        Self::below(sign, high, low).inverse().swapped()
    }

    /// The comparison that holds exactly when this one does not.
    pub fn inverse(self) -> Self {
        Self { predicate: self.predicate.inverse(), ..self }
    }

    /// The same comparison with its operands exchanged.
    pub fn swapped(self) -> Self {
        Self::new(self.predicate.swapped(), self.rhs, self.lhs)
    }

    pub(crate) fn map(self, mut change: impl FnMut(Expr) -> Expr) -> Self {
        Self::new(self.predicate, change(self.lhs), change(self.rhs))
    }

    pub(crate) fn try_map(self, mut change: impl FnMut(Expr) -> Option<Expr>) -> Option<Self> {
        Some(Self::new(self.predicate, change(self.lhs)?, change(self.rhs)?))
    }

    pub(crate) fn order(self) -> Option<Order> {
        let sign = if self.predicate.is_signed() { Sign::Signed } else { Sign::Unsigned };
        match self.predicate {
            IntPredicate::Eq | IntPredicate::Ne => None,
            IntPredicate::Ult | IntPredicate::Slt => {
                Some(Order { sign, strict: true, low: self.lhs, high: self.rhs })
            }
            IntPredicate::Ule | IntPredicate::Sle => {
                Some(Order { sign, strict: false, low: self.lhs, high: self.rhs })
            }
            _ => self.swapped().order(),
        }
    }
}

/// A truth value, taken apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition {
    /// Always true, or always false.
    Constant(bool),
    /// A comparison of integers; pointers appear as their addresses.
    Compare(Comparison),
    /// Several conditions.
    Join(Rc<Join>),
}

/// A conjunction or disjunction of two or more conditions that are not constant.
#[derive(Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Join {
    /// Whether all parts must hold, or just one.
    pub all: bool,
    /// Whether a part may be poison once an earlier one has settled the result.
    pub short_circuits: bool,
    /// The parts, in the order of evaluation.
    pub parts: Vec<Condition>,
}

impl Condition {
    pub(crate) fn join(
        all: bool,
        short_circuits: bool,
        parts: impl IntoIterator<Item = Self>,
    ) -> Self {
        let mut parts: Vec<Self> =
            parts.into_iter().filter(|part| *part != Self::Constant(all)).collect();
        match parts.len() {
            _ if parts.contains(&Self::Constant(!all)) => Self::Constant(!all),
            0 | 1 => parts.pop().unwrap_or(Self::Constant(all)),
            _ => Self::Join(Rc::new(Join { all, short_circuits, parts })),
        }
    }

    /// The condition that holds exactly when this one does not.
    pub fn negated(self) -> Self {
        match self {
            Self::Constant(holds) => Self::Constant(!holds),
            Self::Compare(comparison) => Self::Compare(comparison.inverse()),
            Self::Join(join) => Self::join(
                !join.all,
                join.short_circuits,
                join.parts.iter().cloned().map(Self::negated),
            ),
        }
    }

    pub(crate) fn negated_unless(self, keep: bool) -> Self {
        if keep { self } else { self.negated() }
    }

    /// The same tree with each comparison replaced.
    pub(crate) fn map(&self, change: &mut impl FnMut(Comparison) -> Self) -> Self {
        match self {
            Self::Constant(_) => self.clone(),
            Self::Compare(comparison) => change(*comparison),
            Self::Join(join) => Self::join(
                join.all,
                join.short_circuits,
                join.parts.iter().map(|part| part.map(change)),
            ),
        }
    }

    pub(crate) fn leaves(&self) -> usize {
        match self {
            Self::Join(join) => join.parts.iter().map(Self::leaves).sum(),
            _ => 1,
        }
    }

    /// Adds the comparisons that hold whenever this does.
    pub(crate) fn consequences(&self, into: &mut Vec<Comparison>) {
        match self {
            Self::Compare(comparison) => into.push(*comparison),
            Self::Join(join) if join.all => {
                join.parts.iter().for_each(|part| part.consequences(into))
            }
            _ => {}
        }
    }
}

/// Where a question is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    /// Wherever the expressions have a value.
    Anywhere,
    /// On the way into a loop from outside.
    Entry(LoopId),
    /// On the way round a loop, with the values of the iteration that ends.
    BackEdge(LoopId),
    /// Before the first instruction of a block.
    Start(BlockId),
}

#[derive(Default)]
pub(crate) struct Guards {
    pub(crate) comparisons: Vec<Comparison>,
    /// What the comparisons say of single expressions, keyed without their constant term.
    pub(crate) narrowed: HashMap<Expr, Bounds>,
}

impl Guards {
    pub(crate) fn states(&self, goal: Comparison) -> bool {
        self.comparisons.iter().any(|&known| known == goal || known == goal.swapped())
    }
}
