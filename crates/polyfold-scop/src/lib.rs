//! From LLVM IR to a polyhedral model, with a run-time guard for its assumptions.

mod formula;
mod guard;
mod model;
mod print;

pub use formula::{Formula, Test};
pub use guard::{Guard, Step};
pub use model::{
    Access, AccessKind, Address, Array, ArrayId, ArrayKind, Branching, Derived, Exit, Region, Role,
    Scop, Statement,
};
