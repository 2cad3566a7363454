//! A shortcut for the commonest call, `clang-22 -O2 -c k.c -o k.o`.
//!
//! To ask the driver for its jobs is to start clang once more, which adds a quarter to the time of a
//! small file. So the driver runs at once, writes into a scratch folder, and logs the job that it
//! runs. If that job is one that we would have run ourselves, the first run is done. Otherwise, and
//! after any failure, all of it is thrown away unseen and the call goes the usual way.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use super::job::{self, Job};
use super::{Build, colour, unit};
use crate::cli::Failure;
use crate::cli::driver::known::List;
use crate::cli::driver::process::{self, Scratch};
use crate::cli::driver::settings::Settings;
use crate::cli::driver::{OLDEST_LLVM, clang, snapshot};

/// With these options a guess is unlikely to be thrown away, and leaves nothing but a dependency file.
const ALONE: List = List(
    "-c -O2 -O3 -g -g0 -g1 -g2 -g3 -w -W* -D* -U* -I* -std=* -march=* -mtune=* -mcpu=* -MD -MMD -MP
     -fPIC -fPIE -fpic -fpie -ffp-contract=* -ffunction-sections -fdata-sections -fvisibility*
     -fno-math-errno -fno-strict-aliasing -fno-omit-frame-pointer -fno-exceptions -fno-rtti
     -fdiagnostics-color* -pedantic -pipe -pthread --driver-mode=g++",
);
const WITH_VALUE: List = List("-D -U -I -isystem -iquote -MF -MT -MQ");
/// These hand options to another program.
const PASSING: List = List("-Wa,* -Wl,* -Wp,*");
const EXTENSIONS: List = List("c cc cpp cxx");

/// The variables that make the driver log its jobs.
const LOGS: [&str; 2] = ["CC_PRINT_OPTIONS", "CC_PRINT_OPTIONS_FILE"];

/// Returns the arguments without `-o`, and the output, if they suit the shortcut.
fn without_output(args: &[OsString]) -> Option<(Vec<&str>, PathBuf)> {
    let (mut kept, mut options, mut sources, mut outputs) = (vec![], vec![], vec![], vec![]);
    let mut words = args.iter().map(|word| word.to_str());
    while let Some(word) = words.next() {
        let word = word?;
        if word == "-o" {
            outputs.push(words.next()??);
            continue;
        }
        kept.push(word);
        if !word.starts_with(['-', '@']) {
            sources.push(Path::new(word));
            continue;
        }
        options.push(word);
        if WITH_VALUE.has(word) {
            kept.push(words.next()??);
        } else if !ALONE.has(word) || PASSING.has(word) {
            return None;
        }
    }
    let (source, output) = match (&sources[..], &outputs[..]) {
        (&[source], []) => (source, Path::new(source.file_name()?).with_extension("o")),
        (&[source], [output]) => (source, output.into()),
        _ => return None,
    };
    let has = |list| options.iter().any(|option| List(list).has(option));
    // A dependency file takes its name and its target from the output, unless it is given both.
    let is_apart = !has("-MD -MMD") || has("-MF") && has("-MT -MQ");
    let is_source = EXTENSIONS.has(source.extension()?.to_str()?) && source.is_file();
    (is_source && has("-c") && has("-O2 -O3") && is_apart).then_some((kept, output))
}

/// Compiles `call`, a compiler and its arguments, unless it must go the usual way.
pub(super) fn compile(settings: &Settings, call: &[OsString]) -> Result<Option<ExitCode>, Failure> {
    let (program, args) = (&call[0], &call[1..]);
    let version = clang::version_at_sight(program.as_ref()).filter(|&it| it >= OLDEST_LLVM);
    let Some((version, (args, output))) = version.zip(without_output(args)) else {
        return Ok(None);
    };
    if settings.tuning.needs_debug_info()
        || env::var_os(LOGS[0]).is_some()
        || !super::has_place(&output)
    {
        return Ok(None);
    }
    let scratch = Scratch::new(&snapshot::parent())?;
    let (folder, (object, options)) =
        (scratch.path().to_owned(), unit::first_run(version, &scratch));
    let mut first = Command::new(program);
    first.args(colour()).args(args).arg("-o").arg(object);
    first.args(options.iter().flat_map(|option| ["-mllvm", option]));
    first.env(LOGS[0], "1").env(LOGS[1], folder.join("jobs")).env("TMPDIR", &folder);
    let ran = process::run(first.stdin(Stdio::null()).stderr(Stdio::piped()))?;
    if process::was_interrupted(ran.status) {
        return Ok(Some(process::exit_code(ran.status)));
    }
    let mut jobs = job::parse(&fs::read(folder.join("jobs")).unwrap_or_default()).0;
    let ([job], true) = (&mut jobs[..], ran.status.success()) else { return Ok(None) };
    options.iter().for_each(|option| job.remove_llvm_option(option));
    let build = Build { settings, scratch: &folder, folder: None, version };
    let compilation =
        job.compilation().filter(|it| it.makes_machine_code() && it.obstacle(&build).is_none());
    let Some(compilation) = compilation.filter(|_| is_as_usual(job, &folder, version)) else {
        return Ok(None);
    };
    _ = io::stderr().write_all(&ran.stderr);
    unit::finish(&build, &compilation, scratch, &output)?;
    Ok(Some(ExitCode::SUCCESS))
}

/// Returns whether the job is of the expected clang, and only its output shows our folder. A
/// configuration file may have added any option, such as one that records the command line.
fn is_as_usual(job: &Job, folder: &Path, version: u32) -> bool {
    let folder = folder.as_os_str().as_bytes();
    let mentions = |word: &&OsString| word.as_bytes().windows(folder.len()).any(|it| it == folder);
    let resources = job.path("-resource-dir").and_then(Path::file_name);
    job.words().iter().filter(mentions).count() == 1
        && resources == Some(OsStr::new(&version.to_string()))
        && !job.has("-working-directory")
}
