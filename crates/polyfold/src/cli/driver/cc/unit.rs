//! The runs of clang that compile one source file.
//!
//! The first is the user's, and leaves a snapshot. Mostly it is the only one. If there is new code:
//!
//! 1. The finished IR is needed, with the order of each value's uses, on which the back end's choices
//!    depend. From LLVM 22 on it is a second snapshot. Before that, the source is compiled again.
//! 2. The changed functions go through LLVM's passes.
//! 3. The back end compiles the two together.
//!
//! Under LTO the linker runs the passes again anyway, so one run compiles the whole changed snapshot.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};

use super::job::{self, Compilation};
use super::options::{Flag, Role};
use super::{Build, deliver};
use crate::cli::driver::outcome::{self, Outcome, read_ir, write_ir};
use crate::cli::driver::process::{self, Scratch};
use crate::cli::driver::snapshot::{self, After, ORDER_USES, ORDERS_USES};
use crate::cli::driver::{cannot, known};
use crate::cli::{Failure, console};

const AS_TEXT: [&str; 1] = ["-emit-llvm"];
const AS_BITCODE: [&str; 1] = ["-emit-llvm-bc"];
const WITHOUT_PASSES: &str = "-disable-llvm-passes";
const WITH_ORDER_OF_USES: &str = "-emit-llvm-uselists";

impl Compilation<'_> {
    /// Returns why the job must run as it is.
    pub(super) fn obstacle(&self, build: &Build<'_>) -> Option<String> {
        if let Some(flag) = self.flags.iter().find(|flag| flag.role == Role::Unknown) {
            return Some(known::unknown(flag.words.join(" ".as_ref()).display()));
        }
        let source = build.resolve(self.source);
        (source.exists() && !source.is_file()).then(|| "the source can be read only once".into())
    }

    /// Line tables alone name neither variables nor the scopes of inlined functions.
    fn has_debug_info(&self) -> bool {
        let mut words = self.flags.iter().rev().filter_map(|flag| flag.words[0].to_str());
        let kind = words.find_map(|word| word.strip_prefix("-debug-info-kind="));
        kind.is_some_and(|kind| !kind.starts_with("line-"))
    }

    pub(super) fn makes_machine_code(&self) -> bool {
        let action = self.flags.iter().rfind(|flag| flag.role == Role::Action);
        !self.is_for_lto()
            && action.is_some_and(|it| it.words[0] == "-emit-obj" || it.words[0] == "-S")
    }

    fn is_for_lto(&self) -> bool {
        self.flags.iter().any(|flag| flag.words[0].as_bytes().starts_with(b"-flto="))
    }
}

impl<'a> Flag<'a> {
    /// Splits an option that names a file into the words before the name's, the start of that word,
    /// and the name.
    fn file(self) -> (&'a [OsString], &'a OsStr, &'a Path) {
        let (before, word) = self.words.split_at(self.words.len() - 1);
        let word = word[0].as_bytes();
        let equals = word.iter().position(|&byte| byte == b'=').filter(|_| before.is_empty());
        let (start, name) = word.split_at(equals.map_or(0, |at| at + 1));
        (before, OsStr::from_bytes(start), OsStr::from_bytes(name).as_ref())
    }

    fn redirected(self, file: &Path) -> Vec<OsString> {
        let (before, start, _) = self.file();
        [before, &[[start, file.as_ref()].into_iter().collect()]].concat()
    }
}

struct Unit<'a> {
    build: &'a Build<'a>,
    job: &'a Compilation<'a>,
    scratch: Scratch,
}

/// Makes `output`. The diagnostics and the status are those of the first run.
pub(super) fn compile(
    build: &Build<'_>,
    job: &Compilation<'_>,
    output: &Path,
) -> Result<ExitStatus, Failure> {
    let unit = Unit { build, job, scratch: Scratch::new(build.scratch)? };
    if job.source == "-" {
        let saved = File::create(unit.path("stdin"));
        saved
            .and_then(|mut file| io::copy(&mut io::stdin(), &mut file))
            .map_err(cannot("read <stdin>"))?;
    }
    let mut first = unit.clang(|flag| flag.words.to_vec());
    let status = process::run(unit.on_source(&mut first, "plain")?)?.status;
    if !status.success() {
        return Ok(status);
    }
    finish(build, job, unit.scratch, output).map(|()| status)
}

/// The options with which the first run leaves its object and its snapshots in `scratch`, if it is to
/// make an object and no debug information of ours.
pub(super) fn first_run(llvm: u32, scratch: &Scratch) -> (PathBuf, Vec<String>) {
    let object = scratch.path().join("plain");
    let options = snapshot_options(After::Simplification, llvm >= ORDERS_USES, &object);
    (object, options)
}

/// LLVM's options for a snapshot at `point`, and perhaps one of the finished IR, beside `output`.
fn snapshot_options(point: After, with_finished: bool, output: &Path) -> Vec<String> {
    let points = &[point, After::Everything][..1 + usize::from(with_finished)];
    let options = snapshot::options(points, &output.with_extension("d"));
    options.into_iter().chain(with_finished.then(|| ORDER_USES.into())).collect()
}

/// Makes `output` from what a successful first run has left in `scratch`.
pub(super) fn finish(
    build: &Build<'_>,
    job: &Compilation<'_>,
    scratch: Scratch,
    output: &Path,
) -> Result<(), Failure> {
    let unit = Unit { build, job, scratch };
    let mut outcome = Outcome::new(job.source.display().to_string());
    let doing = format_args!("optimizing {}", job.source.display());
    if let Err(failure) = console::with_progress(doing, || unit.rebuild(&mut outcome)) {
        outcome.give_up(failure);
    }
    if outcome.is_changed() {
        unit.deliver_companions()?;
    }
    deliver(&unit.path(if outcome.is_changed() { "new" } else { "plain" }), output)?;
    outcome.print(|_| build.settings.verbose);
    build.settings.log.iter().try_for_each(|log| outcome.append_to(log))
}

impl Unit<'_> {
    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.scratch.path().join(name)
    }

    /// Where our runs write the file that `flag` names.
    fn stand_in(&self, flag: Flag<'_>) -> PathBuf {
        let name = flag.words[0].to_string_lossy();
        self.path(name.split('=').next().unwrap_or_default())
    }

    /// A run with the `words` that stand for each of the job's options.
    fn clang(&self, words: impl Fn(Flag<'_>) -> Vec<OsString>) -> Command {
        let mut command = self.build.command(self.job.clang);
        command.arg("-cc1").args(self.job.flags.iter().copied().flat_map(words));
        command
    }

    /// Completes a run on the source that writes `name`, and a snapshot beside it.
    fn on_source<'c>(
        &self,
        clang: &'c mut Command,
        name: &str,
    ) -> Result<&'c mut Command, Failure> {
        let point = if self.job.is_for_lto() { After::PreLink } else { After::Simplification };
        // The option for the order of uses would also change IR that the user has asked for.
        let with_finished = self.build.version >= ORDERS_USES && self.job.makes_machine_code();
        let options = snapshot_options(point, with_finished, &self.path(name));
        clang.args(options.iter().flat_map(|option| ["-mllvm", option]));
        if self.build.settings.tuning.needs_debug_info() && !self.job.has_debug_info() {
            clang.arg("-debug-info-kind=constructor");
        }
        clang.arg("-o").arg(self.path(name)).arg("-x").arg(self.job.language).arg(self.job.source);
        if self.job.source == "-" {
            clang.stdin(File::open(self.path("stdin")).map_err(cannot("read <stdin>"))?);
        }
        Ok(clang)
    }

    fn snapshots(&self, name: &str) -> Vec<PathBuf> {
        snapshot::all_in(&self.path(name).with_extension("d"))
    }

    fn snapshot(&self, name: &str) -> Result<String, Failure> {
        let all = self.snapshots(name);
        read_ir(all.first().ok_or_else(|| Failure::Input("clang wrote no IR".into()))?)
    }

    /// A run on IR that writes `name`: IR in this `form`, or else what the job writes.
    fn on_ir(&self, form: Option<[&str; 1]>, name: &str) -> Command {
        let mut clang = self.clang(|flag| match flag.role {
            Role::Common | Role::OfLanguage => flag.words.to_vec(),
            Role::Action if form.is_none() => flag.words.to_vec(),
            Role::Companion if form.is_none() => flag.redirected(&self.stand_in(flag)),
            _ => Vec::new(),
        });
        clang.args(form.into_iter().flatten()).args(["-w", "-mllvm", outcome::STRICT]);
        clang.arg("-o").arg(self.path(name)).stdin(Stdio::null());
        clang
    }

    /// Optimizes the snapshot, and writes `new` if that changes it.
    fn rebuild(&self, outcome: &mut Outcome) -> Result<(), Failure> {
        let (llvm, mut options) = (self.build.version, self.build.settings.tuning.options());
        let words = self.job.flags.iter().flat_map(|flag| flag.words);
        options.vector_library = snapshot::names_vector_library(words);
        let snapshot = self.snapshot("plain")?;
        let Some(mut edited) = outcome.optimize(&snapshot, llvm, &options)? else { return Ok(()) };
        if self.job.is_for_lto() {
            return self.emit(&edited, None);
        }
        let (again, finished) = match &self.snapshots("plain")[..] {
            [_, finished] => (snapshot.clone(), read_ir(finished)?),
            _ => self.compile_again()?,
        };
        // The source may use `__TIME__`, or have been saved in between.
        if again != snapshot {
            let Some(new) = outcome.optimize(&again, llvm, &options)? else { return Ok(()) };
            edited = new;
        }
        let joined = outcome.graft([&again, &edited, &finished], |excerpt| {
            write_ir(&self.path("excerpt.ll"), excerpt)?;
            let mut clang = self.on_ir(Some(AS_TEXT), "optimized.ll");
            process::run_tool(clang.args(["-x", "ir"]).arg(self.path("excerpt.ll")))?;
            read_ir(&self.path("optimized.ll"))
        })?;
        joined.map_or(Ok(()), |joined| self.emit(&joined, Some(WITHOUT_PASSES)))
    }

    /// Returns a snapshot and the finished IR, from a second run on the source.
    fn compile_again(&self) -> Result<(String, String), Failure> {
        let mut second = self.clang(|flag| match flag.role {
            Role::Action | Role::Companion => Vec::new(),
            Role::Report => flag.redirected(&self.stand_in(flag)),
            _ => flag.words.to_vec(),
        });
        process::run_tool(
            self.on_source(second.args(AS_TEXT).arg(WITH_ORDER_OF_USES), "finished")?,
        )?;
        Ok((self.snapshot("finished")?, read_ir(&self.path("finished"))?))
    }

    /// Compiles `ir` to `new`.
    fn emit(&self, ir: &str, option: Option<&str>) -> Result<(), Failure> {
        let input = self.path("new.ll");
        write_ir(&input, ir)?;
        let mut clang = self.on_ir(None, "new");
        clang.args(option);
        if self.job.flags.iter().all(|flag| flag.role != Role::OfLanguage) {
            return process::run_tool(clang.args(["-x", "ir"]).arg(input));
        }
        // So that clang reads those options, it compiles an empty source, and links the IR into that.
        let mut assemble = self.on_ir(Some(AS_BITCODE), "new.bc");
        process::run_tool(
            assemble.args([WITHOUT_PASSES, WITH_ORDER_OF_USES, "-x", "ir"]).arg(input),
        )?;
        clang.arg("-Qn").arg("-mlink-bitcode-file").arg(self.path("new.bc"));
        clang.arg("-main-file-name").arg(self.job.source);
        process::run_tool(clang.arg("-x").arg(self.job.language).arg("-"))
    }

    fn deliver_companions(&self) -> Result<(), Failure> {
        for &flag in self.job.flags.iter().filter(|flag| flag.role == Role::Companion) {
            let file = self.stand_in(flag);
            let Ok(contents) = fs::read(&file) else { continue };
            // Without debug information, this table places a function in the file that was compiled.
            if flag.words[0] == "-stack-usage-file" {
                let (ours, source) = (self.path("new.ll"), self.job.source.as_os_str().as_bytes());
                let table =
                    job::replaced(&contents, ours.as_os_str().as_bytes(), source, usize::MAX);
                fs::write(&file, table).map_err(cannot("write the table of stack usage"))?;
            }
            deliver(&file, &self.build.resolve(flag.file().2))?;
        }
        Ok(())
    }
}
