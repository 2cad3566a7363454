//! Scalar evolution against the interpreter: values, ranges, wrap flags, implied conditions, trip
//! counts and expansions.

mod audit;
mod generate;
mod meaning;

use polyfold_ir::{Cfg, Dominators, Function, Int, Loops, Module};
use polyfold_scev::Evolution;

pub use self::audit::audit;
use self::generate::WIDTH;
pub use self::generate::declarations;
use crate::{Case, Outcome};

/// Audits a random function on random arguments.
pub fn function(case: &mut Case<'_>) -> Outcome {
    let text = generate::module(case);
    let module: Module = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut argument = || Int::new(WIDTH, case.int(0..=(1 << WIDTH) - 1));
    let inputs: Vec<_> = (0..16).map(|_| vec![argument(), argument(), argument()]).collect();
    audit(case, &module, &inputs);
    Ok(())
}

/// Asks a fresh analysis of a function.
pub fn analyse<T>(function: &Function, ask: impl FnOnce(&mut Evolution<'_>) -> T) -> T {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(function, &cfg);
    let loops = Loops::new(function, &cfg, &dominators);
    ask(&mut Evolution::new(function, &cfg, &dominators, &loops))
}
