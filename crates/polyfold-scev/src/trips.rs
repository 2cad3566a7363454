//! Counts of back edges, and the assumptions that they may rest on.

use polyfold_ir::BlockId;

use crate::condition::Comparison;
use crate::expr::Expr;
use crate::range::Sign;

/// What is known of a number of back edges, each time that a loop is entered.
///
/// Each part is unsigned, has a width of its own, and has its value before the loop. A call that
/// unwinds or does not return may cut a loop short of its exact count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// The number itself.
    pub exact: Option<Expr>,
    /// A constant that it does not exceed.
    pub constant_max: Option<Expr>,
    /// An expression that it does not exceed.
    pub symbolic_max: Option<Expr>,
}

/// Whether counts may rest on assumptions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    Proved,
    Predicated,
}

#[derive(Default)]
pub(crate) struct LoopCounts {
    pub(crate) whole: Count,
    /// The blocks that can leave the loop, each after those that dominate it.
    pub(crate) exits: Vec<(BlockId, Count)>,
    pub(crate) assumptions: Vec<Assumption>,
}

/// A condition on one entry to a loop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Assumption {
    /// A comparison of values that are known before the loop.
    Holds(Comparison),
    /// An affine recurrence, with its step read as signed, does not wrap in any iteration that
    /// begins. A guard may take the last of these from the exact count that rests on it.
    NoWrap {
        /// The recurrence.
        recurrence: Expr,
        /// How its values are read.
        sign: Sign,
    },
}

/// An answer that is right if all its assumptions hold.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Predicated<T> {
    /// The answer.
    pub value: T,
    /// What it rests on.
    pub assumptions: Vec<Assumption>,
}
