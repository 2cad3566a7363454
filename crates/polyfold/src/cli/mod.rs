//! The command line: one module for each subcommand. Only this part touches files.

mod calc;
mod files;
mod opt;
mod scev;

use std::process::ExitCode;

use clap::Parser;

/// A polyhedral loop optimizer for LLVM IR.
#[derive(Parser)]
#[command(name = "polyfold", version)]
enum Command {
    Opt(opt::Args),
    Scev(scev::Args),
    Calc(calc::Args),
}

/// Why a command did not succeed. A wrong call is clap's to report, with status 2.
#[derive(Debug, thiserror::Error)]
enum Failure {
    /// The input is bad, or a file cannot be read or written.
    #[error("{0}")]
    Input(String),
}

pub(crate) fn main() -> ExitCode {
    let outcome = match Command::parse() {
        Command::Opt(args) => opt::run(&args),
        Command::Scev(args) => scev::run(&args),
        Command::Calc(args) => calc::run(&args),
    };
    let Err(failure) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {failure}");
    ExitCode::from(match failure {
        Failure::Input(_) => 1,
    })
}
