//! `polyfold cc` and `polyfold c++`: clang, with the optimizer after each job that generates code.
//!
//! Clang's driver is asked for its jobs. If none is for us, we become the driver. Otherwise we
//! run the jobs as it would: a failure stops only those that need the missing file.
//! The commonest calls take a [shortcut](eager).

mod eager;
mod job;
mod launcher;
mod options;
mod unit;

use std::ffi::{OsStr, OsString};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus, Stdio};
use std::{env, fs};

use clap::Parser;

use self::job::Job;
use self::launcher::Start;
use super::known::{self, List};
use super::outcome::Outcome;
use super::process::{self, Scratch};
use super::settings::{self, Settings};
use super::{OLDEST_LLVM, clang, snapshot};
use crate::cli::{Failure, console, files};

/// The runtime that threaded code calls, where there is a link.
const OPENMP: [&str; 3] = ["--start-no-unused-arguments", "-lgomp", "--end-no-unused-arguments"];
/// Only a driver that runs its jobs writes what these ask for.
const OF_THE_DRIVER: List =
    List("-MJ* -gen-cdb-fragment-path -fproc-stat-report* -gen-reproducer*");

#[derive(clap::Args)]
#[command(after_help = format!("{}\n\nExample:\n  make CC='polyfold cc' CXX='polyfold c++' CFLAGS='-O3 -march=native'", settings::HELP))]
pub(crate) struct Args {
    /// Clang's arguments, perhaps after the compiler to run, and a launcher before that
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

/// Compiles for ccache, if that has started this process.
pub(crate) fn as_shim() -> Option<Result<ExitCode, Failure>> {
    let settings = Settings::parse_from(launcher::options_behind_ccache()?);
    Some(drive(&settings, None, env::args_os().skip(1).collect()))
}

pub(crate) fn run(Args { mut args }: Args, is_cxx: bool) -> Result<ExitCode, Failure> {
    let own = settings::take_own(&mut args);
    let words = settings::words(&own);
    let settings = Settings::parse_from(&words);
    let mut cache = None;
    match launcher::start(&args) {
        Start::Argument => {
            let clang = clang::find(settings.clang.as_deref())?.into();
            args.splice(..0, [clang].into_iter().chain(is_cxx.then(|| "--driver-mode=g++".into())));
        }
        Start::Compiler => {}
        Start::Cache => {
            // An object from the cache would leave no line in a log.
            if settings.log.is_none()
                && let Some(mut ccache) = launcher::through_ccache(&args, &words)?
            {
                return Err(process::hand_over(&mut ccache));
            }
            cache = Some(args.remove(0));
        }
        // It launches us, so that what it sets up holds for every job.
        Start::Launcher(at) => {
            args.splice(at..at, [process::own_path()?.into(), "cc".into()].into_iter().chain(own));
            return Err(process::hand_over(Command::new(&args[0]).args(&args[1..])));
        }
    }
    drive(&settings, cache, args)
}

/// Runs `call`, a compiler and its arguments. A `cache` sees it only if there is nothing to optimize.
fn drive(
    settings: &Settings,
    cache: Option<OsString>,
    mut call: Vec<OsString>,
) -> Result<ExitCode, Failure> {
    if let Some(code) = eager::compile(settings, &call)? {
        return Ok(code);
    }
    let find = |call: &[OsString], test: fn(&str) -> bool| {
        call.iter().rev().map(|arg| arg.to_string_lossy().into_owned()).find(|arg| test(arg))
    };
    let is_parallel = settings.tuning.options().parallel;
    // Without a level among the arguments, a file of options may hold one. `-Xlinker -O1` is none.
    let own = call.windows(2).filter(|pair| !pair[0].as_encoded_bytes().starts_with(b"-X"));
    let own: Vec<_> = own.map(|pair| pair[1].clone()).collect();
    let level = find(&own, |arg| arg.starts_with("-O") || arg.starts_with('@'));
    let is_low = matches!(level.as_deref(), Some("-O0" | "-O1" | "-Og" | "-Os" | "-Oz"));
    if (is_parallel || !is_low) && find(&call, |arg| arg == "-###").is_none() {
        let scratch = Scratch::new(&snapshot::parent())?;
        let mut answer = Plan::ask(&call, &[], scratch.path())?;
        if let Answer::Plan(plan) = &answer
            && is_parallel
            && plan.jobs.iter().any(|job| !job.is_clang() && !job.has("-r"))
            && find(&call, |arg| arg == "-fopenmp" || arg.starts_with("-fopenmp=")).is_none()
        {
            answer = Plan::ask(&call, &OPENMP, scratch.path())?;
            call.extend(OPENMP.map(OsString::from));
        }
        match answer {
            Answer::Plan(plan) => {
                let folder = plan.jobs.iter().find_map(|job| job.path("-working-directory"));
                let build =
                    Build { settings, scratch: scratch.path(), folder, version: plan.version };
                let own_work = find(&call, |arg| OF_THE_DRIVER.has(arg));
                if build.has_work(&plan, own_work.map(known::unknown))? {
                    return build.run(&plan);
                }
            }
            Answer::Foreign if matches!(level.as_deref(), Some("-O2" | "-O3" | "-Ofast")) => {
                let reason = format!("it is not LLVM's clang {OLDEST_LLVM} or later");
                step_aside(settings, call[0].as_ref(), reason)?;
            }
            Answer::Foreign | Answer::Other => {}
        }
    }
    call.splice(..0, cache);
    Err(process::hand_over(Command::new(&call[0]).args(&call[1..])))
}

fn step_aside(settings: &Settings, subject: &Path, reason: String) -> Result<(), Failure> {
    console::status(format_args!("passed over {}: {reason}", subject.display()));
    let outcome = Outcome::bypassed(subject.display().to_string(), reason);
    settings.log.iter().try_for_each(|log| outcome.append_to(log))
}

/// The option that clang needs to colour its diagnostics as it would on our standard error.
fn colour() -> Option<&'static str> {
    let is_set = |name| env::var_os(name).is_some_and(|value| !value.is_empty() && value != "dumb");
    let in_colour = io::stderr().is_terminal() && is_set("TERM") && !is_set("NO_COLOR");
    in_colour.then_some("-fcolor-diagnostics")
}

/// If an output has nowhere to go, that is for clang to say.
fn has_place(output: &Path) -> bool {
    output.parent().is_none_or(|folder| folder == "" || folder.is_dir())
}

/// What a compiler says to `-###`.
enum Answer {
    Plan(Plan),
    /// It is no clang of ours.
    Foreign,
    /// It has an error or an answer of its own.
    Other,
}

struct Plan {
    jobs: Vec<Job>,
    /// What the driver would have printed itself.
    messages: Vec<u8>,
    is_verbose: bool,
    name: String,
    version: u32,
}

impl Plan {
    /// Asks for the jobs of `call`, with `more` arguments after it.
    fn ask(call: &[OsString], more: &[&str], scratch: &Path) -> Result<Answer, Failure> {
        let ours = &Vec::from_iter(["-###"].into_iter().chain(colour()));
        let mut command = Command::new(&call[0]);
        command.args(ours).args(&call[1..]).args(more).env("TMPDIR", scratch);
        let output = process::run(
            command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped()),
        )?;
        if !output.status.success() || !output.stdout.is_empty() {
            return Ok(Answer::Other);
        }
        let version = clang::version_in(&String::from_utf8_lossy(&output.stderr));
        let Some(version) = version.filter(|&version| version >= OLDEST_LLVM) else {
            return Ok(Answer::Foreign);
        };
        let (mut jobs, lines) = job::parse(&output.stderr);
        for job in &mut jobs {
            job.unrecord(ours);
            if !more.is_empty() {
                job.unrecord(more);
            }
        }
        let is_verbose = call.iter().any(|arg| arg == "-v");
        let is_shown = |line: &&[u8]| {
            is_verbose
                || ["warning: ", "note: ", "remark: "]
                    .iter()
                    .any(|kind| String::from_utf8_lossy(line).contains(kind))
        };
        let messages = lines.into_iter().filter(is_shown).flatten().copied().collect();
        let name = Path::new(&call[0]).file_name().unwrap_or_default().display().to_string();
        Ok(Answer::Plan(Self { jobs, messages, is_verbose, name, version }))
    }
}

struct Build<'a> {
    settings: &'a Settings,
    scratch: &'a Path,
    /// Where the driver would go before it runs its jobs.
    folder: Option<&'a Path>,
    /// That of clang.
    version: u32,
}

impl Build<'_> {
    fn command(&self, program: &OsStr) -> Command {
        let mut command = Command::new(program);
        self.folder.map(|folder| command.current_dir(folder));
        command
    }

    /// Returns the file that a job means by `path`.
    fn resolve(&self, path: &Path) -> PathBuf {
        self.folder.filter(|_| path != "-").map_or(path.into(), |folder| folder.join(path))
    }

    /// Returns whether any job is to be optimized, and says why others are not.
    fn has_work(&self, plan: &Plan, obstacle: Option<String>) -> Result<bool, Failure> {
        let mut has_work = false;
        for job in plan.jobs.iter().filter_map(Job::compilation) {
            match obstacle.clone().or_else(|| job.obstacle(self)) {
                Some(reason) => step_aside(self.settings, job.source, reason)?,
                None => has_work = true,
            }
        }
        Ok(has_work)
    }

    fn run(&self, plan: &Plan) -> Result<ExitCode, Failure> {
        _ = io::stderr().write_all(&plan.messages);
        let (mut missing, mut failure) = (Vec::new(), None);
        for job in &plan.jobs {
            if missing.iter().any(|file| job.has(file)) {
                missing.extend(job.path("-o"));
                continue;
            }
            if plan.is_verbose {
                eprintln!("{job}");
            }
            let status = self.run_job(job)?;
            if status.success() {
                continue;
            }
            // A stale output would pass for the result of this run.
            let output = job.path("-o").filter(|&output| output != "-");
            output
                .map(|path| self.resolve(path))
                .filter(|path| path.is_file())
                .map(fs::remove_file);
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

    fn run_job(&self, job: &Job) -> Result<ExitStatus, Failure> {
        let output = job.path("-o").map(|output| self.resolve(output)).filter(|it| has_place(it));
        match job.compilation().filter(|job| job.obstacle(self).is_none()).zip(output) {
            Some((job, output)) => unit::compile(self, &job, &output),
            None => Ok(process::run(self.command(&job.words()[0]).args(&job.words()[1..]))?.status),
        }
    }
}

/// An interrupt waits until a file is in place, but not for the reader of a pipe.
fn deliver(code: &Path, output: &Path) -> Result<(), Failure> {
    let is_stream = output == "-" || (output.exists() && !output.is_file());
    let copy = || files::copy(code, output);
    if is_stream { copy() } else { process::undisturbed(copy) }
}
