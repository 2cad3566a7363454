//! Scalar evolution: how the integers and pointers of a function change with its loops.
//!
//! An [`Evolution`] turns each value into an interned [`Expr`], in which a value that grows by a
//! fixed amount in each iteration is a recurrence such as `{0,+,4}<%loop>`. On these it answers
//! questions: ranges, absence of overflow, trip counts, exit values and implied conditions. An
//! [`Expander`] turns expressions back into IR.
//!
//! Every answer is about executions without undefined behaviour, and about values that are not
//! poison.

mod count;
mod evolution;
mod expand;
mod expr;
mod facts;
mod fold;
mod memo;
mod predicate;
mod print;
mod program;
mod range;
mod translate;
mod upkeep;

pub use count::{Assumption, Count, Predicated};
pub use evolution::Evolution;
pub use expand::{ExpandError, Expander, Replacements, Substitution};
pub use expr::{CastKind, Expr, MinMax, Node, Operands};
pub use facts::{BlockDisposition, LoopDisposition, NoWrap};
pub use predicate::{Comparison, Condition, Join, Monotonic};
pub use range::{Range, Sign};
pub use upkeep::Contradiction;
