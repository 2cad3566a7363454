//! Scalar evolution: how the integers and pointers of a function change with its loops.
//!
//! An [`Evolution`] turns each value into an interned [`Expr`], in which a value that grows by a
//! fixed amount in each iteration is a recurrence such as `{0,+,4}<%loop>`. On these it answers
//! questions: ranges, absence of overflow, trip counts, exit values and implied conditions. An
//! [`Expander`] turns expressions back into IR.
//!
//! ```
//! use polyfold_ir::{Cfg, Dominators, Loops, Module};
//! use polyfold_scev::Evolution;
//!
//! // for (i = a; i % 5 != 0; i++)
//! let module: Module = "define void @f(i8 %a) {
//!   entry:
//!     br label %loop
//!   loop:
//!     %i = phi i8 [ %a, %entry ], [ %next, %loop ]
//!     %next = add i8 %i, 1
//!     %rest = urem i8 %i, 5
//!     %more = icmp ne i8 %rest, 0
//!     br i1 %more, label %loop, label %done
//!   done:
//!     ret void
//! }".parse()?;
//! let function = &module.functions()[0];
//! let cfg = Cfg::new(function);
//! let dominators = Dominators::new(function, &cfg);
//! let loops = Loops::new(function, &cfg, &dominators);
//! let mut evolution = Evolution::new(function, &cfg, &dominators, &loops);
//!
//! let i = evolution.of(function.value_named("i").unwrap()).unwrap();
//! assert_eq!(evolution.display(i).to_string(), "{%a,+,1}<%loop>");
//! let count = evolution.backedge_count(loops.roots()[0]);
//! assert!(count.exact.is_some());
//! assert_eq!(evolution.as_i64(count.constant_max.unwrap()), Some(4));
//! # Ok::<(), polyfold_ir::ParseError>(())
//! ```
//!
//! Every answer is about executions without undefined behaviour, and about values that are not
//! poison.

mod bounds;
mod condition;
mod count;
mod evolution;
mod expand;
mod expr;
mod facts;
mod flags;
mod fold;
mod linear;
mod predicate;
mod print;
mod program;
mod range;
mod solver;
mod translate;
mod trips;
mod upkeep;

pub use condition::{Comparison, Condition, Join};
pub use evolution::Evolution;
pub use expand::{ExpandError, Expander, Replacements, Substitution};
pub use expr::{CastKind, Expr, MinMax, Node, Operands};
pub use facts::{BlockDisposition, LoopDisposition};
pub use flags::NoWrap;
pub use predicate::Monotonic;
pub use program::Index;
pub use range::{Range, Sign};
pub use translate::checked_operation;
pub use trips::{Assumption, Count, Predicated};
pub use upkeep::Contradiction;
