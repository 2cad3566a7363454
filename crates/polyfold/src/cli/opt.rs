//! `polyfold opt`: IR in, IR out.

use std::path::PathBuf;

use polyfold_ir::Function;
use rayon::prelude::*;

use super::{Failure, files};

/// Optimize the loop nests of a module of textual LLVM IR
#[derive(clap::Args)]
pub(super) struct Args {
    /// The IR to read, or `-` for standard input
    input: PathBuf,
    /// Where to write the result, or `-` for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-")]
    output: PathBuf,
    /// Run only these passes, in this order
    #[arg(long, value_name = "LIST", value_delimiter = ',', required = true)]
    passes: Vec<Pass>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Pass {
    /// Read, verify and write
    None,
    /// State what loads, stores and calls imply as `llvm.assume` bundles
    AssumeBuilder,
    /// Drop redundant assumed facts, move them to parameters, and merge assumes
    AssumeSimplify,
}

impl Pass {
    fn run(self, function: &mut Function) {
        match self {
            Pass::None => {}
            Pass::AssumeBuilder => polyfold_knowledge::build_assumes(function),
            Pass::AssumeSimplify => polyfold_knowledge::simplify_assumes(function),
        }
    }
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut module = files::read_module(&args.input)?;
    for pass in &args.passes {
        module
            .functions_mut()
            .par_iter_mut()
            .for_each(|function| pass.run(function));
    }
    files::write(&args.output, &module)
}
