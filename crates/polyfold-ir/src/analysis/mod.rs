//! Analyses of control flow and of uses. Each describes the function as it was when it was made.

mod cfg;
mod dominators;
mod loops;
mod uses;

pub use cfg::Cfg;
pub use dominators::Dominators;
pub use loops::{Loop, LoopId, Loops};
pub use uses::Uses;
