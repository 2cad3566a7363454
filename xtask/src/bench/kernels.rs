//! Times the kernels of `benches/kernels` with the plain compiler, with Polyfold and with Polly.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use anyhow::{Context, Result, ensure};

use super::workspace;

const CLANG: &str = "clang-22";
const FINISH: &str = "-O3 -march=native -Wno-override-module -c";
const RUSTC: &str = "--edition=2024 -Copt-level=3 -Ctarget-cpu=native -Ccodegen-units=1";
const NO_UNROLLING: [&str; 4] = [
    "-unroll-threshold=0",
    "-unroll-runtime=false",
    "-unroll-allow-partial=false",
    "-unroll-allow-peeling=false",
];

/// Each program's time is the least of so many runs, which alternate between the programs.
const RUNS: usize = 3;

struct Kernel {
    name: String,
    source: PathBuf,
    is_rust: bool,
}

struct Figures {
    plain_seconds: f64,
    optimizer_seconds: f64,
    /// The speed-ups with Polyfold and with Polly. Polly may be missing, fail or be wrong.
    speedups: [Option<f64>; 2],
}

/// Prints the table of the kernels with `filter` in their name.
pub(super) fn run(filter: &str) -> Result<()> {
    let folder = tempfile::tempdir()?;
    let scratch = folder.path();
    let mut kernels = kernels()?;
    kernels.retain(|kernel| kernel.name.contains(filter));
    ensure!(!kernels.is_empty(), "no benchmark has `{filter}` in its name");
    if output(command(CLANG, "--version", scratch)).is_err() {
        println!("\nSkipped {} kernels of the optimizer: {CLANG} is not installed.", kernels.len());
        return Ok(());
    }
    let polyfold = polyfold()?;
    let harness = workspace().join("benches/kernels/harness");
    output(command(CLANG, "-O2 -c", scratch).with(harness.join("harness.c")))?;
    if kernels.iter().any(|kernel| kernel.is_rust) {
        output(
            command("rustc", &format!("{RUSTC} --crate-type=rlib,staticlib"), scratch)
                .with(harness.join("harness.rs")),
        )?;
    }

    println!(
        "\n{:<38}{:>12}{:>12}{:>12}{:>16}",
        "kernel", "plain, ms", "Polyfold", "Polly", "optimizer, ms"
    );
    let mut logs = [0.0; 2];
    for kernel in &kernels {
        let figures =
            kernel.measure(&polyfold, &harness, scratch).with_context(|| kernel.name.clone())?;
        let [ours, polly] = figures
            .speedups
            .map(|speedup| speedup.map_or("-".into(), |speedup| format!("{speedup:.2}x")));
        let (plain, optimizer) = (1e3 * figures.plain_seconds, 1e3 * figures.optimizer_seconds);
        println!("{:<38}{plain:>12.1}{ours:>12}{polly:>12}{optimizer:>16.0}", kernel.name);
        logs.iter_mut()
            .zip(figures.speedups)
            .for_each(|(sum, speedup)| *sum += speedup.map_or(0.0, f64::ln));
    }
    let [ours, polly] = logs.map(|sum| format!("{:.2}x", (sum / kernels.len() as f64).exp()));
    println!("{:<50}{ours:>12}{polly:>12}", "geometric mean, with a `-` as 1");
    Ok(())
}

fn kernels() -> Result<Vec<Kernel>> {
    let mut kernels = Vec::new();
    for language in ["c", "rust"] {
        for entry in fs::read_dir(workspace().join("benches/kernels").join(language))? {
            let source = entry?.path();
            if let Some(stem) = source.file_stem().filter(|_| source.is_file()) {
                let name = format!("optimizer/{language}/{}", stem.display());
                kernels.push(Kernel { name, source, is_rust: language == "rust" });
            }
        }
    }
    kernels.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(kernels)
}

/// Returns `$POLYFOLD`, or else builds the command.
pub(super) fn polyfold() -> Result<PathBuf> {
    if let Some(path) = env::var_os("POLYFOLD") {
        return Ok(std::path::absolute(path)?);
    }
    let mut build = command(
        env!("CARGO"),
        "build --release --package polyfold --bin polyfold --message-format json",
        workspace(),
    );
    build.stderr(Stdio::inherit());
    let messages = output(build)?;
    let executable =
        |line: &str| Some(line.parse::<serde_json::Value>().ok()?["executable"].as_str()?.into());
    messages.lines().find_map(executable).context("cargo built no executable")
}

impl Kernel {
    fn measure(&self, polyfold: &Path, harness: &Path, scratch: &Path) -> Result<Figures> {
        self.compile(harness, scratch)?;
        let start = Instant::now();
        output(command(polyfold, "opt kernel.ll -o ours.ll", scratch))?;
        let optimizer_seconds = start.elapsed().as_secs_f64();
        output(command(CLANG, &format!("{FINISH} ours.ll"), scratch))?;
        // On C, Polly runs as its users run it: inside the ordinary pipeline.
        let input = if self.is_rust { Path::new("kernel.ll") } else { &self.source };
        let has_polly = output(
            command(CLANG, &format!("{FINISH} -mllvm -polly -o polly.o"), scratch).with(input),
        )
        .is_ok();

        let variants = &["plain", "ours", "polly"][..2 + usize::from(has_polly)];
        let library = if self.is_rust { "libharness.a" } else { "" };
        for variant in variants {
            output(command(
                CLANG,
                &format!("{variant}.o harness.o driver.o {library} -lm -ldl -pthread -o {variant}"),
                scratch,
            ))?;
        }
        let (mut seconds, mut hashes) = ([f64::INFINITY; 3], [const { None }; 3]);
        for (index, variant) in (0..RUNS).flat_map(|_| variants.iter().enumerate()) {
            let line = output(command(scratch.join(variant), "time", scratch)).unwrap_or_default();
            if let [_, processor, hash, _] = line.split_whitespace().collect::<Vec<_>>()[..] {
                (seconds[index], hashes[index]) =
                    (seconds[index].min(processor.parse()?), Some(hash.to_owned()));
            }
        }
        ensure!(
            hashes[0].is_some() && hashes[1] == hashes[0],
            "Polyfold's program fails or gives another result"
        );
        let speedups =
            [1, 2].map(|index| (hashes[index] == hashes[0]).then(|| seconds[0] / seconds[index]));
        Ok(Figures { plain_seconds: seconds[0], optimizer_seconds, speedups })
    }

    /// Makes `plain.o`, `kernel.ll` and `driver.o`.
    fn compile(&self, harness: &Path, scratch: &Path) -> Result<()> {
        let driver =
            self.source.with_file_name("drivers").join(self.source.file_name().unwrap_or_default());
        if self.is_rust {
            let rustc = |flags: &str| {
                command("rustc", &format!("{RUSTC} --crate-type=lib {flags}"), scratch)
            };
            let scalar = NO_UNROLLING.map(|flag| format!("-Cllvm-args={flag}")).join(" ");
            output(rustc("--crate-name=kernel --emit=link,obj=plain.o").with(&self.source))?;
            output(rustc(&format!("--crate-name=kernel -Cno-vectorize-loops -Cno-vectorize-slp {scalar} --emit=llvm-ir")).with(&self.source))?;
            output(rustc("--crate-name=driver --emit=obj --extern=harness=libharness.rlib --extern=kernel=libkernel.rlib").with(driver))?;
        } else {
            let scalar = format!(
                "-fno-vectorize -fno-slp-vectorize -mllvm {}",
                NO_UNROLLING.join(" -mllvm ")
            );
            output(command(CLANG, &format!("{FINISH} -o plain.o"), scratch).with(&self.source))?;
            output(
                command(
                    CLANG,
                    &format!("-O2 -march=native {scalar} -S -emit-llvm -o kernel.ll"),
                    scratch,
                )
                .with(&self.source),
            )?;
            output(command(CLANG, "-O2 -c -o driver.o -I", scratch).with(harness).with(driver))?;
        }
        Ok(())
    }
}

pub(super) fn command(program: impl AsRef<Path>, words: &str, folder: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(words.split_whitespace()).current_dir(folder);
    command
}

trait WithPath {
    fn with(self, path: impl AsRef<Path>) -> Self;
}

impl WithPath for Command {
    fn with(mut self, path: impl AsRef<Path>) -> Command {
        self.arg(path.as_ref());
        self
    }
}

pub(super) fn output(mut command: Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
