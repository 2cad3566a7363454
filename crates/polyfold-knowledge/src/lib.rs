//! Two lattices of what an optimizer knows about memory.
//!
//! [`Knowledge`] says what each array element holds over time, and whether a second use of the
//! element would disturb the first.
//!
//! A [`Fact`] says what is assumed of a pointer. [`Facts`] answers questions from them,
//! [`build_assumes`] and [`save_facts`] write them down as `llvm.assume` bundles, and
//! [`simplify_assumes`] tidies those.

mod contents;
mod facts;

pub use contents::{Conflict, ConflictKind, Inconsistency, Knowledge, Occupancy};
pub use facts::{Fact, FactIndex, FactKind, Facts, build_assumes, save_facts, simplify_assumes};
