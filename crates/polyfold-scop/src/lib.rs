//! From LLVM IR to a polyhedral model, with a run-time guard for its assumptions.
//!
//! A [`Search`] offers the loop nests of a function, largest first, each as a [`Scop`] or with a
//! [`Rejection`]. The model describes the likely case: nothing wraps, subscripts stay in their
//! rows, arrays do not overlap and nothing panics. Its [`Guard`] tests all that before the region.

mod assume;
mod attempt;
mod build;
mod cases;
mod density;
mod library;
mod memory;
mod messages;
mod model;
mod outline;
mod polynomial;
mod pragmas;
mod prepare;
mod print;
mod rehearsal;
mod rejection;
mod screen;
mod search;
mod sequence;
mod statement;
mod symbols;
mod tally;
mod terms;
mod trace;
mod triangular;

pub use model::{
    Access, AccessKind, Address, Array, ArrayId, ArrayKind, Assumption, Branching, Cursor, Demand,
    Derived, Direction, Entries, Exit, Formula, Gap, Gate, Guard, Inspection, Length, Lookup,
    Premise, Region, Rehearsal, Role, Rows, Scop, Statement, Step, Table, TableId, Test,
};
pub use rejection::{Hazard, Obstacle, Quantity, Rejection};
pub use search::Search;
pub use terms::{Product, Terms};
