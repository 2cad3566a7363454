//! `cargo polyfold`: cargo, with us as the wrapper of rustc (`unit`).
//!
//! Cargo is given a target, so that the calls without one, which are for the host, can be left
//! alone. It does not notice a new wrapper, so its intermediate files go to a folder that is named
//! after this program and its options. What it delivers is always in `target/polyfold`.

mod archive;
mod call;
mod unit;

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};
use std::{env, fs};

use clap::Parser;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use self::unit::Unit;
use super::outcome::Outcome;
use super::process::{self, Scratch};
use super::settings::{self, Settings};
use super::{cannot, clang};
use crate::cli::{Failure, explain, files};

const VARIABLE: &str = "POLYFOLD_SESSION";
/// The most nests that the summary lists, unless it is verbose.
const LISTED: usize = 12;

#[derive(clap::Args)]
#[command(
    version,
    arg_required_else_help = true,
    override_usage = "cargo polyfold <build|run|test|bench|explain> [ARGS]..."
)]
#[command(after_help = format!("{}\n\nExample:\n  RUSTFLAGS=-Ctarget-cpu=native cargo polyfold run --release", settings::HELP))]
pub(crate) struct Args {
    /// A command of cargo with its arguments, or `explain` with those of `build`
    #[arg(required = true, trailing_var_arg = true, allow_hyphen_values = true)]
    args: Vec<OsString>,
}

/// What the wrapper is told.
#[derive(Deserialize, Serialize)]
struct Session {
    /// The link to us that cargo takes for its wrapper.
    shim: PathBuf,
    words: Vec<String>,
    clang: PathBuf,
    /// The user's own wrapper, which we call in turn.
    wrapper: Option<PathBuf>,
    scratch: PathBuf,
    /// For `explain`: where the IR of the chosen packages goes, in place of being optimized.
    keep_ir: Option<PathBuf>,
}

impl Session {
    fn log(&self) -> PathBuf {
        self.scratch.join("log")
    }
}

/// Acts as rustc's wrapper or as its linker, if this process was started as one.
pub(crate) fn as_shim() -> Option<Result<ExitCode, Failure>> {
    fn inherited<T: DeserializeOwned>(name: &str) -> Option<T> {
        serde_json::from_str(&env::var(name).ok()?).ok()
    }
    let mut args = env::args_os();
    let own = args.next()?;
    if let Some(unit) = inherited::<Unit>(unit::VARIABLE).filter(|unit| unit.shim == own) {
        return Some(unit.link(args.collect()));
    }
    inherited::<Session>(VARIABLE)
        .filter(|session| session.shim == own)
        .map(|session| unit::compile(session, args.collect()))
}

fn to_json(value: &impl Serialize) -> Result<String, Failure> {
    serde_json::to_string(value).map_err(|error| Failure::Input(error.to_string()))
}

fn own_path() -> Result<PathBuf, Failure> {
    env::current_exe().map_err(cannot("find this program"))
}

fn link_to_us(shim: &Path) -> Result<(), Failure> {
    match std::os::unix::fs::symlink(own_path()?, shim) {
        Err(error) if error.kind() != std::io::ErrorKind::AlreadyExists => {
            Err(cannot(format_args!("create {}", shim.display()))(error))
        }
        _ => Ok(()),
    }
}

/// The entries of a folder, in order.
fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let paths: std::io::Result<Vec<_>> =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths = paths.map_err(cannot(format_args!("read {}", folder.display())))?;
    paths.sort();
    Ok(paths)
}

fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// Takes each `name VALUE` and `name=VALUE` out of `args`.
fn take_values(args: &mut Vec<OsString>, name: &str) -> Vec<OsString> {
    let (mut values, mut words) = (Vec::new(), std::mem::take(args).into_iter());
    while let Some(word) = words.next() {
        match word.to_str().and_then(|word| word.strip_prefix(name)) {
            Some("") if words.len() > 0 => values.extend(words.next()),
            Some(rest) if rest.starts_with('=') => values.push(rest[1..].into()),
            _ => args.push(word),
        }
    }
    values
}

/// The folder in which plain cargo would build. `None` if cargo has said why there is none.
fn target_folder(args: &mut Vec<OsString>) -> Result<Option<PathBuf>, Failure> {
    if let Some(folder) = take_values(args, "--target-dir").pop() {
        return std::path::absolute(folder).map(Some).map_err(cannot("use the target folder"));
    }
    let mut command = cargo();
    command.args(["metadata", "--no-deps", "--format-version=1"]);
    for name in ["--manifest-path", "--config"] {
        command.args(
            take_values(&mut args.clone(), name).into_iter().flat_map(|value| [name.into(), value]),
        );
    }
    let output = process::run(command.stdout(Stdio::piped()))?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    Ok(metadata["target_directory"].as_str().map(PathBuf::from))
}

/// What cargo's configuration and the compiler say.
struct Toolchain {
    host: String,
    llvm: u32,
    targets: Vec<String>,
    wrapper: Option<PathBuf>,
}

impl Toolchain {
    fn find() -> Result<Self, Failure> {
        let config = cargo_config2::Config::load().map_err(|error| {
            Failure::Input(format!("cannot read cargo's configuration: {error}"))
        })?;
        let mut rustc = Command::new(config.build.rustc.as_deref().unwrap_or("rustc".as_ref()));
        let banner = process::run(rustc.arg("-vV").stdout(Stdio::piped()))?.stdout;
        let banner = String::from_utf8_lossy(&banner);
        let field = |name| banner.lines().find_map(|line| line.strip_prefix(name));
        let llvm =
            field("LLVM version: ").and_then(|version| version.split('.').next()?.parse().ok());
        let (host, llvm) = field("host: ").zip(llvm).ok_or_else(|| {
            Failure::Input("`rustc -vV` names no host or no version of LLVM".into())
        })?;
        // In a nested run the wrapper is our own.
        let wrapper =
            config.build.rustc_wrapper.filter(|wrapper| !wrapper.ends_with("polyfold-rustc"));
        let targets = config
            .build
            .target
            .into_iter()
            .flatten()
            .map(|target| target.triple().to_owned())
            .collect();
        Ok(Self { host: host.into(), llvm, targets, wrapper })
    }
}

pub(crate) fn run(Args { mut args }: Args) -> Result<ExitCode, Failure> {
    let words = settings::take_words(&mut args);
    let settings = Settings::parse_from(&words);
    let passed_on = args.split_off(args.iter().position(|arg| arg == "--").unwrap_or(args.len()));
    let explains = args.first().is_some_and(|command| command == "explain");
    let style = explains.then(|| Presentation::take(&mut args));
    if explains {
        let has_profile = args.iter().any(|arg| {
            arg == "-r" || arg == "--release" || arg.as_encoded_bytes().starts_with(b"--profile")
        });
        args.splice(
            ..1,
            ["build"].into_iter().chain((!has_profile).then_some("--release")).map(OsString::from),
        );
    }
    let Toolchain { host, llvm, mut targets, wrapper } = Toolchain::find()?;
    let clang = clang::find(settings.clang.as_deref(), llvm.max(clang::OLDEST))?;
    let Some(mut folder) = target_folder(&mut args)?.map(|folder| folder.join("polyfold")) else {
        return Ok(ExitCode::from(101));
    };
    targets.splice(
        ..0,
        take_values(&mut args.clone(), "--target")
            .iter()
            .map(|target| target.to_string_lossy().into_owned()),
    );
    if targets.is_empty() {
        args.extend(["--target".into(), host.clone().into()]);
    }
    let target = targets.first().unwrap_or(&host);
    if !target.contains("-linux-") {
        return Err(Failure::Input(format!(
            "only targets of Linux are supported, and this is {target}\nhelp: use plain cargo for it"
        )));
    }

    let (own, mut key) = (own_path()?, DefaultHasher::new());
    let stamp = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    (&own, stamp(&own), &clang, stamp(&clang), format!("{:?}", settings.tuning.options()))
        .hash(&mut key);
    // What is built to be explained is not fit to be run, and each selection has IR of its own.
    if explains {
        folder.push("explain");
        args.hash(&mut key);
    }
    let build = folder.join(format!("build-{:016x}", key.finish()));
    fs::create_dir_all(&build).map_err(cannot(format_args!("create {}", build.display())))?;
    let scratch = Scratch::new(&build)?;
    let keep_ir = explains.then(|| build.join("ir"));
    let session = Session {
        shim: build.join("polyfold-rustc"),
        words,
        clang,
        wrapper,
        scratch: scratch.path().into(),
        keep_ir,
    };
    link_to_us(&session.shim)?;

    let mut command = cargo();
    command
        .args(args)
        .arg("--target-dir")
        .arg(&folder)
        .arg("--config")
        .arg(format!("build.build-dir={}", to_json(&build)?));
    let status = process::run(
        command
            .args(passed_on)
            .env("RUSTC_WRAPPER", &session.shim)
            .env(VARIABLE, to_json(&session)?),
    )?
    .status;
    match session.keep_ir.as_ref().zip(style) {
        Some((kept, style)) if status.success() => explain_all(kept, &style, &settings)?,
        Some(_) => {}
        None => summarize(&Outcome::read_log(&session.log()), &settings, &folder.join(target))?,
    }
    Ok(process::exit_code(status))
}

/// The options of `explain` that are not cargo's.
#[derive(Parser)]
#[command(no_binary_name = true, args_override_self = true)]
struct Presentation {
    #[command(flatten)]
    style: explain::Style,
}

impl Presentation {
    fn take(args: &mut Vec<OsString>) -> explain::Style {
        let pages =
            take_values(args, "--html").into_iter().flat_map(|page| ["--html".into(), page]);
        Self::parse_from(pages.chain(args.extract_if(.., |arg| arg == "--brief"))).style
    }
}

fn explain_all(kept: &Path, style: &explain::Style, settings: &Settings) -> Result<(), Failure> {
    if !kept.exists() {
        return Err(Failure::Input("nothing was compiled that can be explained\nhelp: use a profile with `opt-level` 2 or 3, and no LTO".into()));
    }
    let mut modules = Vec::new();
    for folder in files_in(kept)? {
        modules.extend(files_in(&folder)?);
    }
    explain::show(
        "cargo polyfold explain",
        modules.iter().map(|path| files::read_module(path)),
        style,
        &settings.tuning,
    )
}

fn summarize(outcomes: &[Outcome], settings: &Settings, folder: &Path) -> Result<(), Failure> {
    let (mut nests, mut loops) = (0, 0);
    for outcome in outcomes {
        outcome.print(|region| {
            if region.is_optimized() {
                (nests, loops) = (nests + 1, loops + region.loops);
            }
            settings.verbose || (region.is_optimized() && nests <= LISTED)
        });
        settings.log.iter().try_for_each(|log| outcome.append_to(log))?;
    }
    match nests {
        _ if outcomes.is_empty() => {
            eprintln!("polyfold: nothing was compiled at `opt-level` 2 or 3 this time")
        }
        0 => eprintln!("polyfold: no loop was changed; `cargo polyfold explain` says why"),
        _ => eprintln!(
            "polyfold: optimized nests: {nests}, loops in them: {loops}; built in {}",
            folder.display()
        ),
    }
    Ok(())
}
