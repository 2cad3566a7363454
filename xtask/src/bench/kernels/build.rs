//! Builds a kernel into programs: with the plain compiler, through Polyfold and with Polly.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use anyhow::Result;
use serde_json::Value;

use crate::bench::process::{command, output, polyfold};
use crate::bench::workspace;

pub(crate) const CLANG: &str = "clang-22";
const FINISH: &str = "-O3 -Wno-override-module -c";
const RUSTC: &str = "--edition=2024 -Copt-level=3 -Ctarget-cpu=native -Ccodegen-units=1";
const NO_UNROLLING: [&str; 4] = [
    "-unroll-threshold=0",
    "-unroll-runtime=false",
    "-unroll-allow-partial=false",
    "-unroll-allow-peeling=false",
];
/// Polly counts as failed if it compiles for longer.
const POLLY_SECONDS: u32 = 60;

pub(crate) struct Kernel {
    pub(crate) name: String,
    pub(crate) source: PathBuf,
    is_rust: bool,
}

impl Kernel {
    /// Its driver must have the same file name, in the folder `drivers` beside it.
    pub(crate) fn in_c(name: String, source: PathBuf) -> Kernel {
        Kernel { name, source, is_rust: false }
    }

    pub(crate) fn all() -> Result<Vec<Kernel>> {
        let mut kernels = Vec::new();
        for language in ["c", "rust"] {
            for entry in fs::read_dir(workspace().join("benches/kernels").join(language))? {
                let source = entry?.path();
                if let Some(stem) = source.file_stem().filter(|_| source.is_file()) {
                    let name = format!("{language}/{}", stem.display());
                    kernels.push(Kernel { name, source, is_rust: language == "rust" });
                }
            }
        }
        kernels.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(kernels)
    }
}

/// A folder that holds the harness, and the files of one kernel at a time.
pub(crate) struct Workshop<'a> {
    folder: &'a Path,
    harness: PathBuf,
    polyfold: PathBuf,
    parallel: bool,
    /// What C is compiled for.
    pub(crate) cpu: String,
}

impl<'a> Workshop<'a> {
    pub(crate) fn new(folder: &'a Path, kernels: &[Kernel], parallel: bool) -> Result<Self> {
        let harness = workspace().join("benches/kernels/harness");
        let workshop =
            Workshop { folder, harness, polyfold: polyfold()?, parallel, cpu: "native".into() };
        workshop.clang("-O2 -c", &workshop.harness.join("harness.c"))?;
        if kernels.iter().any(|kernel| kernel.is_rust) {
            workshop.rustc("--crate-type=rlib,staticlib", &workshop.harness.join("harness.rs"))?;
        }
        Ok(workshop)
    }

    /// Also makes `kernel.ll` and `driver.o`, which the other programs need.
    pub(crate) fn plain(&self, kernel: &Kernel) -> Result<PathBuf> {
        let Kernel { source, is_rust, .. } = kernel;
        let driver = source.with_file_name("drivers").join(source.file_name().unwrap_or_default());
        if *is_rust {
            let library = "--crate-type=lib --crate-name=kernel";
            let held_back = NO_UNROLLING.map(|flag| format!("-Cllvm-args={flag}")).join(" ");
            let held_back = format!("-Cno-vectorize-loops -Cno-vectorize-slp {held_back}");
            self.rustc(&format!("{library} --emit=link,obj=plain.o"), source)?;
            self.rustc(&format!("{library} {held_back} --emit=llvm-ir"), source)?;
            let externs = "--extern=harness=libharness.rlib --extern=kernel=libkernel.rlib";
            let flags = format!("--crate-type=lib --crate-name=driver --emit=obj {externs}");
            self.rustc(&flags, &driver)?;
        } else {
            let held_back = NO_UNROLLING.map(|flag| format!("-mllvm {flag}")).join(" ");
            let held_back = format!("-fno-vectorize -fno-slp-vectorize {held_back}");
            self.clang(&format!("{FINISH} -o plain.o"), source)?;
            let flags = format!("-O2 {held_back} -S -emit-llvm -o kernel.ll");
            self.clang(&flags, source)?;
            let mut compile = self.on(CLANG, "-O2 -c -o driver.o", &driver);
            compile.arg("-I").arg(&self.harness);
            output(compile)?;
        }
        self.link(kernel, "plain")
    }

    /// Returns the IR of the last kernel.
    pub(crate) fn ir(&self) -> Result<String> {
        Ok(fs::read_to_string(self.folder.join("kernel.ll"))?)
    }

    /// Returns the program, and the seconds that the optimizer took.
    pub(crate) fn polyfold(&self, kernel: &Kernel) -> Result<(PathBuf, f64)> {
        let threads = if self.parallel { "--parallel" } else { "" };
        let start = Instant::now();
        output(command(
            &self.polyfold,
            &format!("opt kernel.ll -o ours.ll {threads}"),
            self.folder,
        ))?;
        let seconds = start.elapsed().as_secs_f64();
        self.clang(FINISH, Path::new("ours.ll"))?;
        Ok((self.link(kernel, "ours")?, seconds))
    }

    /// Returns the plans that the search weighs for the kernel, the cheapest by its estimate first.
    pub(crate) fn candidates(&self) -> Result<Vec<String>> {
        let words = "opt kernel.ll -o weighed.ll --candidates --report weighed.json";
        output(command(&self.polyfold, words, self.folder))?;
        let report: Value = serde_json::from_slice(&fs::read(self.folder.join("weighed.json"))?)?;
        let listed = report["functions"][0]["regions"][0]["candidates"].clone();
        let mut listed =
            serde_json::from_value::<Option<Vec<(String, f64)>>>(listed)?.unwrap_or_default();
        listed.sort_by(|a, b| a.1.total_cmp(&b.1));
        Ok(listed.into_iter().map(|(plan, _)| plan).collect())
    }

    /// Returns the program that follows a plan at every size.
    pub(crate) fn following(&self, kernel: &Kernel, number: usize, plan: &str) -> Result<PathBuf> {
        let mut follow = command(&self.polyfold, "opt kernel.ll -o planned.ll --plan", self.folder);
        follow.arg(plan);
        output(follow)?;
        self.clang(&format!("{FINISH} -o plan{number}.o"), Path::new("planned.ll"))?;
        self.link(kernel, &format!("plan{number}"))
    }

    /// Returns the last program that went through Polyfold.
    pub(crate) fn polyfold_program(&self) -> PathBuf {
        self.folder.join("ours")
    }

    /// On C, Polly runs as its users run it: inside the ordinary pipeline.
    pub(crate) fn polly(&self, kernel: &Kernel, number: usize, settings: &str) -> Result<PathBuf> {
        let input = if kernel.is_rust { Path::new("kernel.ll") } else { &kernel.source };
        let threads = self.parallel.then_some("-polly-parallel");
        let settings = settings.split_whitespace().chain(threads).chain(["-polly"]);
        let settings: String = settings.map(|flag| format!(" -mllvm {flag}")).collect();
        let name = format!("polly{number}");
        let words = format!("{POLLY_SECONDS} {CLANG} -march=native {FINISH}{settings} -o {name}.o");
        output(self.on("timeout", &words, input))?;
        self.link(kernel, &name)
    }

    /// Returns a program that prints the most Gflop/s that one core can do on doubles.
    pub(crate) fn peak(&self) -> Result<PathBuf> {
        self.clang("-O3 -o peak", &self.harness.join("peak.c"))?;
        Ok(self.folder.join("peak"))
    }

    fn link(&self, kernel: &Kernel, name: &str) -> Result<PathBuf> {
        let library = if kernel.is_rust { "libharness.a" } else { "" };
        let threads = if self.parallel { "-fopenmp" } else { "" };
        let inputs = format!("{name}.o harness.o driver.o {library} -lm -ldl -pthread {threads}");
        output(command(CLANG, &format!("{inputs} -o {name}"), self.folder))?;
        Ok(self.folder.join(name))
    }

    fn clang(&self, words: &str, input: &Path) -> Result<String> {
        output(self.on(CLANG, &format!("-march={} {words}", self.cpu), input))
    }

    fn rustc(&self, words: &str, input: &Path) -> Result<String> {
        output(self.on("rustc", &format!("{RUSTC} {words}"), input))
    }

    fn on(&self, program: &str, words: &str, input: &Path) -> Command {
        let mut command = command(program, words, self.folder);
        command.arg(input);
        command
    }
}
