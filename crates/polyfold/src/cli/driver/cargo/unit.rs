//! Standing in for rustc, and for its linker, while one crate is compiled.
//!
//! Rustc writes the IR of each of its modules beside the object. We compile that IR again and put
//! our object in the place of rustc's: just before the linker runs, and in the archives afterwards.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Stdio};

use clap::Parser;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::call::{Call, Treatment};
use super::{Session, archive};
use crate::cli::Failure;
use crate::cli::driver::outcome::Outcome;
use crate::cli::driver::process::{self, Scratch};
use crate::cli::driver::settings::Settings;
use crate::cli::driver::{cannot, rustc_holding_back};

pub(super) const VARIABLE: &str = "POLYFOLD_UNIT";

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
    /// Where our objects go, under the names of those that they replace.
    objects: PathBuf,
}

/// Runs `args`, a call of rustc, in our way.
pub(super) fn compile(session: Session, mut args: Vec<OsString>) -> Result<ExitCode, Failure> {
    let call = Call::new(&args);
    args.splice(..0, session.wrapper.iter().map(OsString::from));
    let is_explained =
        session.keep_ir.is_none() || std::env::var_os("CARGO_PRIMARY_PACKAGE").is_some();
    let treatment = if is_explained { call.treatment() } else { Treatment::Plain };
    // Modules that are reused from an earlier run would come without IR.
    while let Some(at) = args
        .windows(2)
        .position(|pair| pair[0] == "-C" && pair[1].as_encoded_bytes().starts_with(b"incremental="))
        && treatment == Treatment::Optimize
    {
        args.drain(at..at + 2);
    }
    let (program, args) =
        args.split_first().ok_or_else(|| Failure::Input("no compiler is named".into()))?;
    let mut rustc = Command::new(program);
    rustc.args(args);
    if treatment != Treatment::Plain {
        rustc.args(rustc_holding_back());
        rustc.args(
            Settings::parse_from(&session.words)
                .tuning
                .options()
                .parallel
                .then_some("-ldylib=gomp"),
        );
    }
    if treatment != Treatment::Optimize {
        return Err(process::hand_over(&mut rustc));
    }
    let option = |name| call.get(name).unwrap_or_default().to_owned();
    let scratch = Scratch::new(&session.scratch)?;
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
        objects: scratch.path().join("objects.d"),
    };
    super::link_to_us(&unit.shim)?;
    rustc
        .arg("--emit=llvm-ir")
        .arg(format!("-Clinker={}", unit.shim.display()))
        .env(VARIABLE, super::to_json(&unit)?);
    rustc.args(call.get("codegen-units").is_none().then_some("-Ccodegen-units=16"));
    rustc.args(
        (unit.session.keep_ir.is_some() && !call.is_on("debuginfo"))
            .then_some("-Cdebuginfo=line-tables-only"),
    );
    unit.remove_ir()?;
    let status = process::run(&mut rustc)?.status;
    if status.success() {
        unit.finish()?;
    }
    unit.remove_ir()?;
    Ok(process::exit_code(status))
}

/// The rest of the first of the opening lines of `ir` that begins with `start`, without quotes.
fn heading(ir: &Path, start: &str) -> Option<String> {
    let mut lines = BufReader::new(File::open(ir).ok()?).lines().take(8).map_while(Result::ok);
    lines.find_map(|line| Some(line.strip_prefix(start)?.trim_matches(['\'', '"']).to_owned()))
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

impl Unit {
    /// Becomes the real linker, once our objects are where it will look.
    pub(super) fn link(&self, args: Vec<OsString>) -> Result<ExitCode, Failure> {
        self.compile_modules()?;
        for object in super::files_in(&self.objects)? {
            let old = self.out_dir.join(file_name(&object));
            if old.exists() {
                fs::copy(&object, &old).map_err(cannot(format_args!("write {}", old.display())))?;
            }
        }
        Err(process::hand_over(Command::new(&self.linker).args(args).env_remove(VARIABLE)))
    }

    fn finish(&self) -> Result<(), Failure> {
        if let Some(folder) = &self.session.keep_ir {
            let folder = folder.join(&self.stem);
            _ = fs::remove_dir_all(&folder);
            let keep = |ir: PathBuf| fs::rename(&ir, folder.join(file_name(&ir)));
            let files = self.ir_files()?;
            return fs::create_dir_all(&folder)
                .and_then(|()| files.into_iter().try_for_each(keep))
                .map_err(cannot("keep the IR"));
        }
        self.compile_modules()?;
        for suffix in ["rlib", "a"] {
            let path = self.out_dir.join(format!("lib{}.{suffix}", self.stem));
            let Ok(old) = fs::read(&path) else { continue };
            let new = archive::replace_members(&old, |name| fs::read(self.objects.join(name)).ok());
            let new = new.ok_or_else(|| {
                Failure::Input(format!("{} is not an archive in GNU's format", path.display()))
            })?;
            let draft = self.objects.with_file_name("archive.d");
            fs::write(&draft, new)
                .and_then(|()| fs::rename(&draft, &path))
                .map_err(cannot(format_args!("write {}", path.display())))?;
        }
        Ok(())
    }

    fn ir_files(&self) -> Result<Vec<PathBuf>, Failure> {
        let is_own = |name: &str| {
            name.strip_prefix(&self.stem)
                .is_some_and(|rest| rest.starts_with('.') && rest.ends_with(".ll"))
        };
        Ok(super::files_in(&self.out_dir)?
            .into_iter()
            .filter(|path| is_own(&file_name(path)))
            .collect())
    }

    fn remove_ir(&self) -> Result<(), Failure> {
        self.ir_files()?.iter().try_for_each(fs::remove_file).map_err(cannot("remove the IR"))
    }

    /// Fills the folder of objects, unless that has been done.
    fn compile_modules(&self) -> Result<(), Failure> {
        if self.objects.exists() || self.session.keep_ir.is_some() {
            return fs::create_dir_all(&self.objects).map_err(cannot("create a folder"));
        }
        fs::create_dir(&self.objects).map_err(cannot("create a folder"))?;
        let options = Settings::parse_from(&self.session.words).tuning.options();
        let outcomes: Vec<_> =
            self.ir_files()?.par_iter().map(|ir| self.compile_module(ir, &options)).collect();
        outcomes.into_iter().try_for_each(|outcome| outcome?.append_to(&self.session.log()))
    }

    fn compile_module(&self, ir: &Path, options: &polyfold::Options) -> Result<Outcome, Failure> {
        // The IR of a crate with one module is named after the crate alone.
        let object = match file_name(ir).strip_suffix(".rcgu.ll") {
            Some(module) => format!("{module}.rcgu.o"),
            None => {
                format!("{}.{}.rcgu.o", self.stem, heading(ir, "; ModuleID = ").unwrap_or_default())
            }
        };
        let optimized = self.objects.with_file_name(file_name(ir));
        let mut outcome = Outcome::of(self.name.clone(), ir, &optimized, options);
        for input in outcome.is_changed().then_some(&*optimized).into_iter().chain([ir]) {
            let mut clang = Command::new(&self.session.clang);
            clang.arg(format!("-O{}", self.level)).args([
                "-fPIC",
                "-ffunction-sections",
                "-fdata-sections",
                "-w",
                "-c",
            ]);
            clang.args(heading(ir, "target triple = ").map(|triple| format!("--target={triple}")));
            let output = process::run(
                clang.arg(input).arg("-o").arg(self.objects.join(&object)).stderr(Stdio::piped()),
            )?;
            if output.status.success() {
                break;
            }
            if process::was_interrupted(output.status) {
                return Err(Failure::Input("clang was interrupted".into()));
            }
            outcome.give_up(format_args!(
                "clang refused the IR: {}",
                String::from_utf8_lossy(&output.stderr).trim_end()
            ));
        }
        Ok(outcome)
    }
}
