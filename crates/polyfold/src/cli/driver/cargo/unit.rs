//! Standing in for rustc, and for its linker, while one crate is compiled.
//!
//! Rustc leaves a snapshot of each of its modules. If the optimizer changes one, we compile it and
//! put our object in the place of rustc's: just before the linker runs, and in the archives afterwards.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use serde::{Deserialize, Serialize};

use super::backend::Backend;
use super::call::{Call, Treatment};
use super::objects::{self, Objects};
use super::toolchain::Tools;
use super::{Purpose, Session, archive, file_name};
use crate::cli::driver::outcome::Outcome;
use crate::cli::driver::process::{self, Scratch};
use crate::cli::driver::settings::Settings;
use crate::cli::driver::snapshot::{self, After};
use crate::cli::driver::{cannot, source};
use crate::cli::{Failure, files};

pub(super) const VARIABLE: &str = "POLYFOLD_UNIT";

/// Under fat LTO the snapshot comes late, so the loops must be left alone until then.
/// (`-fno-unroll-loops` and its kin would mark them for good.)
const HOLDING_BACK: [&str; 6] = [
    "-Cno-vectorize-loops",
    "-Cno-vectorize-slp",
    "-Cllvm-args=-unroll-threshold=0",
    "-Cllvm-args=-unroll-runtime=false",
    "-Cllvm-args=-unroll-allow-partial=false",
    "-Cllvm-args=-unroll-allow-peeling=false",
];

/// One crate in progress.
#[derive(Deserialize, Serialize)]
pub(super) struct Unit {
    /// The link to us that rustc takes for its linker.
    pub(super) shim: PathBuf,
    session: Session,
    linker: PathBuf,
    pub(super) name: String,
    stem: String,
    pub(super) backend: Backend,
    out_dir: PathBuf,
    /// Whether rustc's objects are unfit for use, as they were not vectorized.
    pub(super) is_held_back: bool,
    pub(super) scratch: PathBuf,
}

/// Runs `args`, a call of rustc, in our way.
pub(super) fn compile(session: Session, mut args: Vec<OsString>) -> Result<ExitCode, Failure> {
    let call = Call::new(&args);
    let option = |name| call.get(name).unwrap_or_default().to_owned();
    let explains = matches!(session.purpose, Purpose::Explain(_));
    let is_chosen = !explains || std::env::var_os("CARGO_PRIMARY_PACKAGE").is_some();
    let treatment = if is_chosen { call.treatment() } else { Treatment::Plain };
    match &treatment {
        Treatment::Plain => {}
        Treatment::Bypass(reason) => {
            Outcome::bypassed(option("--crate-name"), reason.clone()).append_to(&session.log())?;
        }
        // Modules that are reused from an earlier run would come without a snapshot.
        Treatment::Optimize => drop_incremental(&mut args),
    }
    let mut words = session.wrapper.iter().map(OsString::from).chain(args);
    let mut rustc =
        Command::new(words.next().ok_or_else(|| Failure::Input("no compiler is named".into()))?);
    rustc.args(words);
    // Under LTO a library's loops are optimized in a later call, from the bitcode of this one.
    let is_for_later = treatment == Treatment::Plain && call.is_on("linker-plugin-lto");
    if (treatment == Treatment::Optimize || is_for_later)
        && Settings::parse_from(&session.words).tuning.needs_debug_info()
    {
        rustc.arg("-Cdebuginfo=full");
    }
    if treatment != Treatment::Optimize {
        return Err(process::hand_over(&mut rustc));
    }

    let scratch = Scratch::new(&snapshot::parent())?;
    let linker = PathBuf::from(call.get("linker").unwrap_or("cc"));
    let unit = Unit {
        // Rustc infers the kind of linker from its name.
        shim: scratch.path().join(linker.file_name().unwrap_or_default()),
        session,
        linker,
        name: option("--crate-name"),
        stem: call.stem(),
        backend: Backend::new(&call),
        out_dir: option("--out-dir").into(),
        is_held_back: call.has_fat_lto(),
        scratch: scratch.path().into(),
    };
    super::link_to_us(&unit.shim)?;
    rustc.arg(format!("-Clinker={}", unit.shim.display())).env(VARIABLE, super::to_json(&unit)?);
    let mut points = vec![After::Simplification];
    if let (Purpose::Optimize(tools), false) = (&unit.session.purpose, unit.is_held_back) {
        points.push(After::Everything);
        rustc.args(
            (tools.llvm >= snapshot::ORDERS_USES)
                .then(|| format!("-Cllvm-args={}", snapshot::ORDER_USES)),
        );
    }
    let options = snapshot::options(&points, &unit.snapshots());
    rustc.args(options.map(|option| format!("-Cllvm-args={option}")));
    rustc.args(unit.options().parallel.then_some("-ldylib=gomp"));
    if unit.is_held_back {
        rustc.args(HOLDING_BACK);
    }
    if explains {
        // Values keep their names only if IR is an output, which would also mean a single module.
        rustc.arg("--emit=llvm-bc");
        rustc.args(call.is_rlib().then(|| source::code_for_small_functions(scratch.path())));
        rustc.args(call.get("codegen-units").is_none().then_some("-Ccodegen-units=16"));
        rustc.arg("-Cdebuginfo=2");
    }
    let status = process::run(&mut rustc)?.status;
    match &unit.session.purpose {
        _ if !status.success() => {}
        Purpose::Explain(folder) => unit.keep_snapshots(&folder.join(&unit.stem))?,
        Purpose::Optimize(tools) => unit.finish(tools)?,
    }
    Ok(process::exit_code(status))
}

fn drop_incremental(args: &mut Vec<OsString>) {
    let is_it = |pair: &[OsString]| {
        pair[0] == "-C" && pair[1].as_encoded_bytes().starts_with(b"incremental=")
    };
    while let Some(at) = args.windows(2).position(is_it) {
        args.drain(at..at + 2);
    }
}

/// The files that a linker's argument stands for. Rustc passes a long list in a file, with an
/// argument on each line, and `\` before each space and backslash.
fn files_named(arg: &OsString) -> Vec<PathBuf> {
    let Some(list) = arg.to_str().and_then(|arg| fs::read_to_string(arg.strip_prefix('@')?).ok())
    else {
        return vec![arg.into()];
    };
    list.lines().map(|line| line.replace("\\ ", " ").replace(r"\\", r"\").into()).collect()
}

impl Unit {
    pub(super) fn options(&self) -> polyfold::Options {
        let mut options = Settings::parse_from(&self.session.words).tuning.options();
        options.vector_library = snapshot::names_vector_library(&self.backend.llvm_args);
        options
    }

    pub(super) fn snapshots(&self) -> PathBuf {
        self.scratch.join("snapshots.d")
    }

    /// Becomes the real linker, once our objects are where it will look.
    pub(super) fn link(&self, args: Vec<OsString>) -> Result<ExitCode, Failure> {
        if let Purpose::Optimize(tools) = &self.session.purpose {
            let paths = args.iter().flat_map(files_named);
            let olds: Vec<_> = (paths.filter(|path| file_name(path).ends_with(objects::SUFFIX)))
                .filter_map(|path| Some((fs::read(&path).ok()?, path)))
                .collect();
            let mut objects = Objects::of(self, tools, olds.iter().map(|(old, _)| &old[..]));
            for (old, path) in &olds {
                if let Some(new) = objects.replacement(old) {
                    files::fill(path, |sink| sink.write_all(&new))?;
                }
            }
            objects.save(self)?;
        }
        Err(process::hand_over(Command::new(&self.linker).args(args).env_remove(VARIABLE)))
    }

    /// Puts our objects into the archives that rustc has written, and records what came of it all.
    fn finish(&self, tools: &Tools) -> Result<(), Failure> {
        let paths = ["rlib", "a"].map(|it| self.out_dir.join(format!("lib{}.{it}", self.stem)));
        let archives: Vec<_> =
            paths.iter().filter_map(|path| Some((fs::read(path).ok()?, path))).collect();
        let members = archives.iter().filter_map(|(old, _)| archive::members(old)).flatten();
        let mut objects = Objects::of(self, tools, members.map(|member| member.contents));
        for (old, path) in if objects.is_empty() { &[][..] } else { &archives } {
            let new = archive::replace_members(old, |old| objects.replacement(old));
            let new = new.ok_or_else(|| {
                Failure::Input(format!("{} is not an archive in GNU's format", path.display()))
            })?;
            process::undisturbed(|| files::fill(path, |sink| sink.write_all(&new)))?;
        }
        objects.into_outcomes().try_for_each(|outcome| outcome.append_to(&self.session.log()))
    }

    fn keep_snapshots(&self, folder: &Path) -> Result<(), Failure> {
        _ = fs::remove_dir_all(folder);
        fs::create_dir_all(folder).map_err(cannot("keep the IR"))?;
        let keep = |ir: &PathBuf| files::copy(ir, &folder.join(file_name(ir)));
        snapshot::all_in(&self.snapshots()).iter().try_for_each(keep)
    }
}
