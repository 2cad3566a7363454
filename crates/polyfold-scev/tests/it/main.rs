//! Tests of the public API: chosen cases as text, and random programs against the interpreter.

mod cases;
mod effort;
mod endless;
mod expand;
mod questions;
mod random;

use polyfold_ir::Module;
use polyfold_oracles::evolution::analyse;

fn parse(text: &str) -> Module {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}
