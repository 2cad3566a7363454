//! What an optimizer knows about memory.
//!
//! A [`Fact`] says what is assumed of a pointer. [`Facts`] answers questions from them,
//! [`build_assumes`] and [`save_facts`] write them down as `llvm.assume` bundles, and
//! [`simplify_assumes`] tidies those.

mod facts;

pub use facts::{Fact, FactKind, Facts, build_assumes, save_facts, simplify_assumes};
