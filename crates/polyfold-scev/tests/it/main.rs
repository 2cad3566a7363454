//! Tests of the public API: chosen cases as text, and random programs against the interpreter.

mod audit;
mod cases;
mod expand;
mod generate;
mod meaning;
mod random;

use polyfold_ir::{Cfg, Dominators, Function, Loops, Module};
use polyfold_scev::Evolution;

fn parse(text: &str) -> Module {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn analyse<T>(function: &Function, ask: impl FnOnce(&mut Evolution<'_>) -> T) -> T {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(function, &cfg);
    let loops = Loops::new(function, &cfg, &dominators);
    ask(&mut Evolution::new(function, &cfg, &dominators, &loops))
}
