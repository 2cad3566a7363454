//! `polyfold cc` and `polyfold c++`: clang, with the optimizer after each job that generates code.
//!
//! Clang's driver is asked for its jobs. If none is for us, we become the driver. Otherwise we
//! run the jobs as it would: a failure stops only those that need the missing file.

mod job;

use std::ffi::OsString;
use std::fs;
use std::io::{self, IsTerminal, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};

use clap::Parser;

use self::job::Job;
use super::outcome::Outcome;
use super::process::{self, Scratch};
use super::settings::{self, Settings};
use super::{clang, snapshot};
use crate::cli::{Failure, console, files};

/// The runtime that threaded code calls, where there is a link.
const OPENMP: [&str; 3] = ["--start-no-unused-arguments", "-lgomp", "--end-no-unused-arguments"];

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nExample:\n  make CC='polyfold cc' CXX='polyfold c++' CFLAGS='-O3 -march=native'", settings::HELP))]
pub(crate) struct Args {
    /// Clang's arguments, perhaps after the compiler to run
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

/// Whether a first argument is a program, as a launcher gets, and not an input.
fn names_compiler(word: &Path) -> bool {
    let name = word.file_name().unwrap_or_default().to_string_lossy();
    let has_suffix = name
        .split('.')
        .skip(1)
        .any(|suffix| suffix.chars().all(|c| c.is_ascii_alphabetic() || c == '+'));
    let path =
        if word.components().count() > 1 { Some(word.to_owned()) } else { clang::on_path(word) };
    let is_executable = |path: PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    !has_suffix
        && !word.to_string_lossy().starts_with(['-', '@'])
        && path.is_some_and(is_executable)
}

pub(crate) fn run(Args { mut args }: Args, is_cxx: bool) -> Result<ExitCode, Failure> {
    let settings = Settings::parse_from(settings::take_words(&mut args));
    let compiler = if args.first().is_some_and(|first| names_compiler(first.as_ref())) {
        args.remove(0).into()
    } else {
        args.splice(..0, is_cxx.then(|| "--driver-mode=g++".into()));
        clang::find(settings.clang.as_deref(), clang::OLDEST)?
    };
    let is_parallel = settings.tuning.options().parallel;
    let has = |args: &[OsString], test: fn(&str) -> bool| {
        args.iter().any(|arg| test(&arg.to_string_lossy()))
    };
    if (is_parallel || has(&args, |arg| arg.starts_with("-O") || arg.starts_with('@')))
        // Only a driver that runs its jobs writes a compilation database.
        && !has(&args, |arg| arg == "-###" || arg.starts_with("-MJ") || arg == "-gen-cdb-fragment-path")
    {
        let scratch = Scratch::new(&snapshot::parent())?;
        let mut plan = Plan::new(&compiler, &args, scratch.path())?;
        let links = plan
            .as_ref()
            .is_some_and(|plan| plan.jobs.iter().any(|job| !job.is_clang() && !job.has("-r")));
        if is_parallel
            && links
            && !has(&args, |arg| arg == "-fopenmp" || arg.starts_with("-fopenmp="))
        {
            args.extend(OPENMP.map(OsString::from));
            plan = Plan::new(&compiler, &args, scratch.path())?;
        }
        if let Some(plan) = plan.filter(|plan| plan.jobs.iter().any(|job| job.source().is_some())) {
            return Build { settings, scratch: scratch.path() }.run(&plan);
        }
    }
    Err(process::hand_over(Command::new(compiler).args(args)))
}

struct Plan {
    jobs: Vec<Job>,
    /// What the driver would have printed itself.
    messages: Vec<u8>,
    name: String,
}

impl Plan {
    /// `None` if the compiler is no clang of ours, or has an error or an answer of its own.
    fn new(compiler: &Path, args: &[OsString], scratch: &Path) -> Result<Option<Self>, Failure> {
        let is_set =
            |name| std::env::var_os(name).is_some_and(|value| !value.is_empty() && value != "dumb");
        let in_colour = io::stderr().is_terminal() && is_set("TERM") && !is_set("NO_COLOR");
        let mut command = Command::new(compiler);
        command
            .arg("-###")
            .args(in_colour.then_some("-fcolor-diagnostics"))
            .args(args)
            .env("TMPDIR", scratch);
        let output = process::run(
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()),
        )?;
        let version = clang::version_in(&String::from_utf8_lossy(&output.stderr));
        if !output.status.success()
            || !output.stdout.is_empty()
            || version.is_none_or(|version| version < clang::OLDEST)
        {
            return Ok(None);
        }
        let (jobs, lines) = job::parse(&output.stderr);
        let is_verbose = args.iter().any(|arg| arg == "-v");
        let is_shown = |line: &&[u8]| {
            is_verbose
                || ["warning: ", "note: ", "remark: "]
                    .iter()
                    .any(|kind| String::from_utf8_lossy(line).contains(kind))
        };
        let messages = lines.into_iter().filter(is_shown).flatten().copied().collect();
        Ok(Some(Self {
            jobs,
            messages,
            name: compiler.file_name().unwrap_or_default().display().to_string(),
        }))
    }
}

struct Build<'a> {
    settings: Settings,
    scratch: &'a Path,
}

impl Build<'_> {
    fn run(&self, plan: &Plan) -> Result<ExitCode, Failure> {
        _ = io::stderr().write_all(&plan.messages);
        let (mut missing, mut failure) = (Vec::new(), None);
        for job in &plan.jobs {
            if missing.iter().any(|file| job.has(file)) {
                missing.extend(job.output());
                continue;
            }
            // If the output has nowhere to go, that is for clang to say.
            let folder = job.output().and_then(Path::parent).filter(|&folder| folder != "");
            let status = match job.source().filter(|_| folder.is_none_or(Path::is_dir)) {
                Some(source) => self.compile(job, source)?,
                None => process::run(&mut job.whole())?.status,
            };
            if status.success() {
                continue;
            }
            // A stale output would pass for the result of this run.
            let output = job.output().filter(|&output| output != "-");
            output.filter(|output| output.is_file()).map(fs::remove_file);
            missing.extend(output);
            if process::was_interrupted(status) {
                return Ok(process::exit_code(status));
            }
            if let Some(code) = status.code().filter(|_| !job.is_clang()) {
                eprintln!(
                    "{}: error: linker command failed with exit code {code} (use -v to see invocation)",
                    plan.name
                );
            }
            failure.get_or_insert(status);
        }
        Ok(failure.map_or(ExitCode::SUCCESS, process::exit_code))
    }

    /// The diagnostics and the status are those of the run on the source.
    fn compile(&self, job: &Job, source: &Path) -> Result<ExitStatus, Failure> {
        let scratch = Scratch::new(self.scratch)?;
        let [folder, plain, ir, optimized] = ["snapshot", "plain", "optimized.ll", "optimized"]
            .map(|name| scratch.path().join(name));
        let status = process::run(&mut job.with_snapshot(&plain, &folder))?.status;
        if !status.success() {
            return Ok(status);
        }
        let mut outcome = Outcome::new(source.display().to_string());
        match snapshot::all_in(&folder).first() {
            Some(snapshot) => {
                console::with_progress(format_args!("optimizing {}", source.display()), || {
                    outcome.optimize(snapshot, &ir, &self.settings.tuning.options());
                })
            }
            None => outcome.give_up("clang wrote no IR"),
        }
        if outcome.is_changed() {
            outcome.compile(&mut job.on_ir(&ir, &optimized))?;
        }
        outcome.print(|_| self.settings.verbose);
        self.settings.log.iter().try_for_each(|log| outcome.append_to(log))?;
        let code = if outcome.is_changed() { optimized } else { plain };
        job.output().map_or(Ok(()), |output| deliver(&code, output))?;
        Ok(status)
    }
}

/// An interrupt waits until a file is in place, but not for the reader of a pipe.
fn deliver(code: &Path, output: &Path) -> Result<(), Failure> {
    let is_stream = output == "-" || (output.exists() && !output.is_file());
    let copy = || files::copy(code, output);
    if is_stream { copy() } else { process::undisturbed(copy) }
}
