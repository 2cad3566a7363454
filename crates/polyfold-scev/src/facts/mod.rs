//! What is known of an expression: where it has a value, which values, and whether it wraps.

mod bounds;
mod disposition;
mod evaluate;
mod multiple;
mod opaque;
mod scope;
mod travel;
mod wrap;

pub use disposition::{BlockDisposition, LoopDisposition};
pub(crate) use evaluate::Iteration;
