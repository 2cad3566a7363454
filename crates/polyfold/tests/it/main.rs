//! The optimizer and its command line, through the public API.

mod calc;
mod cli;
mod codegen;
mod compare;
#[cfg(unix)]
mod drivers;
mod optimizer;
mod plan;
mod random;
mod threads;
