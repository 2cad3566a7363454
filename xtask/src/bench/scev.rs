//! Times `polyfold scev` beside `opt-22` printing the same analysis, on the IR of `polyfold-ir`.

use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use anyhow::{Result, ensure};

use super::process::{command, output, polyfold};
use super::workspace;

const OPT: &str = "opt-22";
/// Each program's time is the least of so many runs, which alternate between the programs.
const RUNS: usize = 3;

pub(super) fn run() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let scratch = folder.path();
    if output(command(OPT, "--version", scratch)).is_err() {
        println!("\nSkipped scalar evolution: {OPT} is not installed.");
        return Ok(());
    }
    let (polyfold, module) = (polyfold()?, scratch.join("module.ll"));
    eprintln!("Compiling polyfold-ir to IR");
    let mut build =
        command(env!("CARGO"), "rustc --release --package polyfold-ir --lib", workspace());
    build.env("CARGO_PROFILE_RELEASE_LTO", "off").arg("--target-dir").arg(scratch);
    build.arg("--").arg(format!("--emit=llvm-ir={}", module.display()));
    output(build)?;

    let mut least = [f64::INFINITY; 2];
    for _ in 0..RUNS {
        let programs = [
            command(&polyfold, "scev module.ll", scratch),
            command(OPT, "-disable-output -passes=print<scalar-evolution> module.ll", scratch),
        ];
        for (least, program) in least.iter_mut().zip(programs) {
            *least = least.min(seconds(program, &scratch.join("analysis.txt"))?);
        }
    }
    let ([ours, theirs], megabytes) = (least, module.metadata()?.len() as f64 / 1e6);
    println!(
        "\nScalar evolution of {megabytes:.1} MB of IR: {ours:.2} s; {OPT} takes {theirs:.2} s, {:.1} times as long.",
        theirs / ours
    );
    Ok(())
}

/// The two programs print to different streams, so both go to the file.
fn seconds(mut program: Command, text: &Path) -> Result<f64> {
    let file = File::create(text)?;
    program.stdout(file.try_clone()?).stderr(file);
    let start = Instant::now();
    ensure!(program.status()?.success(), "{program:?} failed");
    Ok(start.elapsed().as_secs_f64())
}
