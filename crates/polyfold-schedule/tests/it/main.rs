//! Each algorithm is held against a second method: small random programs are run instance by instance.

mod check;
mod dataflow;
mod generate;
mod rewrite;
mod scheduler;
mod text;
