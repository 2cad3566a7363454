//! `polyfold calc`: a calculator for sets, relations and schedules, in the notation of iscc.

mod evaluate;
mod fault;
mod operators;
mod plot;
mod prefixes;
mod terminal;
mod token;
mod value;

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use evaluate::Calculator;

use super::Failure;

/// Compute with integer sets, relations and schedules, in the notation of iscc.
#[derive(clap::Args)]
#[command(after_help = "\
Example:
  echo 'lexmax [n] -> { [i] : 0 <= i < n and i mod 3 = 1 };' | polyfold calc

The statement `help;` lists the operations.")]
pub(super) struct Args {
    /// A script. Without one, statements come from standard input.
    script: Option<PathBuf>,
    /// The most work for one statement, in units of some ten nanoseconds.
    #[arg(long, value_name = "UNITS", default_value_t = 6_000_000_000)]
    budget: u64,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let mut calculator = Calculator::new(args.budget);
    match &args.script {
        Some(script) => calculator.run_file(script),
        None if io::stdin().is_terminal() => terminal::converse(&mut calculator),
        None => calculator.run_file("-".as_ref()),
    }
}
