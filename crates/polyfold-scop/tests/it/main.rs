//! Models of compiled C and Rust, checked against interpreted runs.

mod calls;
mod control;
mod guards;
mod idioms;
mod objects;
mod oracle;
mod record;
mod regions;
mod semantics;
mod stages;
mod tables;
mod walks;

use polyfold_ir::{Function, Module};
use polyfold_scop::{Rejection, Scop, Search};

const C: &str = include_str!("ir/nests.ll");
const RUST: &str = include_str!("ir/slices.ll");
const IDIOMS: &str = include_str!("ir/idioms.ll");
const VECTORS: &str = include_str!("ir/vectors.ll");

/// A function with all that the search finds in it.
struct Case {
    module: Module,
    function: Function,
    found: Vec<Result<Scop, Rejection>>,
}

impl Case {
    fn new(text: &str, name: &str) -> Case {
        let module: Module = text.parse().unwrap();
        let mut function = module.function(name).unwrap().clone();
        let found = Search::new(&mut function).all(&function);
        Case { module, function, found }
    }

    /// Returns the model with the most loops.
    fn main(&self) -> &Scop {
        let main = self.found.iter().flatten().rev().max_by_key(|scop| scop.region.loops.len());
        main.unwrap_or_else(|| panic!("{}: {:?}", self.function.name(), self.found))
    }
}
