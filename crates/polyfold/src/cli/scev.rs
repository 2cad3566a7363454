//! `polyfold scev`: prints the scalar evolution of every function.

use std::fmt;
use std::path::PathBuf;

use polyfold_ir::{Cfg, Dominators, Function, Loops};
use polyfold_scev::Evolution;

use super::{Failure, files};

/// Print how each integer and pointer evolves, and how often each loop runs.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyfold scev kernel.ll")]
pub(super) struct Args {
    /// Textual LLVM IR, or `-` for standard input.
    input: PathBuf,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let module = files::read_module(&args.input)?;
    files::print(&fmt::from_fn(|out| {
        module.functions().iter().try_for_each(|function| report(function, out))
    }))
}

fn report(function: &Function, out: &mut impl fmt::Write) -> fmt::Result {
    let cfg = Cfg::new(function);
    let dominators = Dominators::new(function, &cfg);
    let loops = Loops::new(function, &cfg, &dominators);
    Evolution::new(function, &cfg, &dominators, &loops).write_report(out)
}
