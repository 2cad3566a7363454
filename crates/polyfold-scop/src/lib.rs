//! From LLVM IR to a polyhedral model, with a run-time guard for its assumptions.
//!
//! A [`Search`] offers the loop nests of a function, largest first, each as a [`Scop`] or with a
//! [`Rejection`]. The model describes the likely case: nothing wraps, subscripts stay in their
//! rows, arrays do not overlap and nothing panics. Its [`Guard`] tests all that before the region.

mod assume;
mod build;
mod formula;
mod guard;
mod library;
mod memory;
mod model;
mod outline;
mod polynomial;
mod prepare;
mod print;
mod rejection;
mod screen;
mod search;
mod sequence;
mod statement;
mod symbols;
mod trace;

pub use formula::{Formula, Test};
pub use guard::{Guard, Step};
pub use model::{
    Access, AccessKind, Address, Array, ArrayId, ArrayKind, Branching, Derived, Exit, Region, Role,
    Scop, Statement,
};
pub use rejection::Rejection;
pub use search::Search;
