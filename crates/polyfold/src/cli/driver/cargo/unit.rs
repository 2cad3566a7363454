//! Standing in for rustc, and for its linker, while one crate is compiled.
//!
//! Rustc leaves a snapshot of each of its modules. If the optimizer changes one, we compile it and
//! put our object in the place of rustc's: just before the linker runs, and in the archives afterwards.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use clap::Parser;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::call::{Call, Treatment};
use super::{Session, archive, file_name};
use crate::cli::driver::outcome::Outcome;
use crate::cli::driver::process::{self, Scratch};
use crate::cli::driver::settings::Settings;
use crate::cli::driver::{cannot, snapshot, source};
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
    name: String,
    stem: String,
    level: String,
    out_dir: PathBuf,
    /// Whether rustc's objects are unfit for use, as they were not vectorized.
    is_held_back: bool,
    scratch: PathBuf,
}

/// Runs `args`, a call of rustc, in our way.
pub(super) fn compile(session: Session, mut args: Vec<OsString>) -> Result<ExitCode, Failure> {
    let call = Call::new(&args);
    let option = |name| call.get(name).unwrap_or_default().to_owned();
    let explains = session.keep_ir.is_some();
    let is_chosen = !explains || std::env::var_os("CARGO_PRIMARY_PACKAGE").is_some();
    let treatment = if is_chosen { call.treatment() } else { Treatment::Plain };
    match treatment {
        Treatment::Plain => {}
        Treatment::Bypass(reason) => {
            let outcome =
                Outcome { bypass: Some(reason.into()), ..Outcome::new(option("--crate-name")) };
            outcome.append_to(&session.log())?;
        }
        // Modules that are reused from an earlier run would come without a snapshot.
        Treatment::Optimize => drop_incremental(&mut args),
    }
    let mut words = session.wrapper.iter().map(OsString::from).chain(args);
    let mut rustc =
        Command::new(words.next().ok_or_else(|| Failure::Input("no compiler is named".into()))?);
    rustc.args(words);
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
        level: option("opt-level"),
        out_dir: option("--out-dir").into(),
        is_held_back: call.has_fat_lto(),
        scratch: scratch.path().into(),
    };
    super::link_to_us(&unit.shim)?;
    rustc.arg(format!("-Clinker={}", unit.shim.display())).env(VARIABLE, super::to_json(&unit)?);
    let options = snapshot::options(snapshot::After::Simplification, &unit.snapshots());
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
        rustc.args((!call.is_on("debuginfo")).then_some("-Cdebuginfo=line-tables-only"));
    }
    let status = process::run(&mut rustc)?.status;
    match &unit.session.keep_ir {
        _ if !status.success() => {}
        Some(folder) => unit.keep_snapshots(&folder.join(&unit.stem))?,
        None => unit.patch_archives()?,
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

/// The rest of the first of the opening lines of `ir` that begins with `start`, without quotes.
fn heading(ir: &Path, start: &str) -> Option<String> {
    let mut lines = BufReader::new(File::open(ir).ok()?).lines().take(8).map_while(Result::ok);
    lines.find_map(|line| Some(line.strip_prefix(start)?.trim_matches(['\'', '"']).to_owned()))
}

impl Unit {
    fn options(&self) -> polyfold::Options {
        Settings::parse_from(&self.session.words).tuning.options()
    }

    fn snapshots(&self) -> PathBuf {
        self.scratch.join("snapshots.d")
    }

    /// Becomes the real linker, once our objects are where it will look.
    pub(super) fn link(&self, args: Vec<OsString>) -> Result<ExitCode, Failure> {
        if self.session.keep_ir.is_none() {
            for object in self.objects()? {
                files::copy(&object, &self.out_dir.join(file_name(&object)))?;
            }
        }
        Err(process::hand_over(Command::new(&self.linker).args(args).env_remove(VARIABLE)))
    }

    fn patch_archives(&self) -> Result<(), Failure> {
        let objects = self.objects()?;
        let replacement =
            |name: &str| fs::read(objects.iter().find(|object| object.ends_with(name))?).ok();
        for suffix in ["rlib", "a"].into_iter().filter(|_| !objects.is_empty()) {
            let path = self.out_dir.join(format!("lib{}.{suffix}", self.stem));
            let Ok(old) = fs::read(&path) else { continue };
            let new = archive::replace_members(&old, replacement).ok_or_else(|| {
                Failure::Input(format!("{} is not an archive in GNU's format", path.display()))
            })?;
            process::undisturbed(|| files::fill(&path, |sink| sink.write_all(&new)))?;
        }
        Ok(())
    }

    fn keep_snapshots(&self, folder: &Path) -> Result<(), Failure> {
        _ = fs::remove_dir_all(folder);
        fs::create_dir_all(folder).map_err(cannot("keep the IR"))?;
        let keep = |ir: &PathBuf| files::copy(ir, &folder.join(file_name(ir)));
        snapshot::all_in(&self.snapshots()).iter().try_for_each(keep)
    }

    /// Our objects, under the names of those that they replace. The first process to ask makes them.
    fn objects(&self) -> Result<Vec<PathBuf>, Failure> {
        let folder = self.scratch.join("objects.d");
        if !folder.exists() {
            fs::create_dir(&folder).map_err(cannot("create a folder"))?;
            let (snapshots, options) = (snapshot::all_in(&self.snapshots()), self.options());
            let outcomes: Result<Vec<_>, _> =
                snapshots.par_iter().map(|ir| self.compile_module(ir, &folder, &options)).collect();
            let mut outcomes = outcomes?;
            if outcomes.is_empty() {
                outcomes.push(Outcome::new(self.name.clone()));
                outcomes[0].give_up("rustc wrote no IR");
            }
            outcomes.iter().try_for_each(|outcome| outcome.append_to(&self.session.log()))?;
        }
        super::files_in(&folder)
    }

    fn compile_module(
        &self,
        ir: &Path,
        folder: &Path,
        options: &polyfold::Options,
    ) -> Result<Outcome, Failure> {
        let module = heading(ir, "; ModuleID = ").unwrap_or_default();
        let clang = |input: &Path| {
            let mut clang = Command::new(&self.session.clang);
            clang.arg(format!("-O{}", self.level));
            clang.args(["-fPIC", "-ffunction-sections", "-fdata-sections", "-w", "-c"]);
            clang.args(heading(ir, "target triple = ").map(|triple| format!("--target={triple}")));
            clang.arg(input).arg("-o").arg(folder.join(format!("{}.{module}.rcgu.o", self.stem)));
            clang
        };
        let (mut outcome, optimized) =
            (Outcome::new(self.name.clone()), self.scratch.join(file_name(ir)));
        outcome.optimize(ir, &optimized, options);
        let is_replaced = outcome.is_changed() && outcome.compile(&mut clang(&optimized))?;
        if self.is_held_back && !is_replaced {
            outcome.compile(&mut clang(ir))?;
        }
        Ok(outcome)
    }
}
