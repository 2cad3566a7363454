//! How time and memory grow: each job at a usual size and at ten times it.

mod inputs;

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};

use super::process::{command, output, polyfold};

const OPT: &str = "opt-22";

/// A job's figures are the least of so many runs.
const RUNS: usize = 3;

/// What grows, its usual number, the subcommand and the input.
type Job = (&'static str, usize, &'static str, fn(usize) -> String);

const JOBS: [Job; 8] = [
    ("functions in a module", 100, "opt", inputs::functions),
    ("blocks in a function", 10_000, "opt", inputs::blocks),
    ("kept loops in a function", 100, "opt", inputs::kept_loops),
    ("rewritten nests in a function", 20, "opt", inputs::rewritten_nests),
    ("statements in a region", 10, "opt", inputs::statements),
    ("disjuncts in a set", 200, "calc", inputs::disjuncts),
    ("spaces in a union", 2000, "calc", inputs::spaces),
    ("kilobytes of IR without loops", 10_000, "opt", inputs::kilobytes_without_loops),
];

pub(super) fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let scratch = folder.path();
    if output(command("time", "--version", scratch)).is_err() {
        println!("\nSkipped growth: GNU time is not installed.");
        return Ok(());
    }
    let polyfold = polyfold()?;
    println!("\n{:<32}{:>8}{:>20}{:>20}", "growth", "count", "at that count", "at ten times it");
    for (name, count, subcommand, input) in JOBS {
        let measure = |count| {
            fs::write(scratch.join("input"), input(count))?;
            cost(&polyfold, subcommand, scratch).with_context(|| format!("{count} {name}"))
        };
        println!("{name:<32}{count:>8}{:>20}{:>20}", measure(count)?, measure(10 * count)?);
    }
    if output(command(OPT, "--version", scratch)).is_ok() {
        let name = format!("the last, by {OPT} -S");
        println!("{name:<60}{:>20}", cost(Path::new(OPT), "-S", scratch)?);
    }
    Ok(())
}

/// Returns the processor time and the peak memory of a program on the input.
fn cost(program: &Path, args: &str, scratch: &Path) -> Result<String> {
    let (mut seconds, mut megabytes) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..RUNS {
        let mut timed = command("time", "--output=cost --format=%U,%S,%M", scratch);
        timed.arg(program).args([args, "input"]);
        output(timed)?;
        let figures = fs::read_to_string(scratch.join("cost"))?;
        let figures: Vec<f64> =
            figures.trim().split(',').map(str::parse).collect::<Result<_, _>>()?;
        seconds = seconds.min(figures[0] + figures[1]);
        megabytes = megabytes.min(figures[2] / 1024.0);
    }
    Ok(format!("{seconds:.2} s, {megabytes:.0} MiB"))
}
