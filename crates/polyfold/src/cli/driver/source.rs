//! The IR of one source file, as a build would hand it to the optimizer, with line tables.

use std::ffi::OsString;
use std::path::Path;
use std::process::{Command, Stdio};

use polyfold_ir::Module;

use super::{cannot, clang};
use crate::cli::Failure;

fn extension(path: &Path) -> &str {
    path.extension().and_then(|extension| extension.to_str()).unwrap_or_default()
}

/// Whether `path` is named like C, C++ or Rust.
pub(crate) fn is_source(path: &Path) -> bool {
    matches!(extension(path), "c" | "i" | "C" | "cc" | "cp" | "cpp" | "cxx" | "c++" | "ii" | "rs")
}

/// Compiles `path` with the user's `flags`, which override ours. Diagnostics go to standard error.
pub(crate) fn compile_source(path: &Path, flags: &[OsString]) -> Result<Module, Failure> {
    let mut command = if extension(path) == "rs" { rustc(path, flags) } else { clang(flags)? };
    let program = command.get_program().display().to_string();
    // Neither compiler then takes the name for a flag.
    let input = if path.to_string_lossy().starts_with('-') {
        Path::new(".").join(path)
    } else {
        path.to_owned()
    };
    let output = command
        .args(["-o", "-"])
        .arg(input)
        .stderr(Stdio::inherit())
        .output()
        .map_err(cannot(format!("run {program}")))?;
    if !output.status.success() {
        return Err(Failure::Input(format!("{program} cannot compile {}", path.display())));
    }
    let text = String::from_utf8_lossy(&output.stdout).into_owned();
    Module::parse(text).map_err(|error| {
        Failure::Input(format!("cannot read the IR of {}: {error}", path.display()))
    })
}

fn clang(flags: &[OsString]) -> Result<Command, Failure> {
    let mut command = Command::new(clang::find(None, clang::OLDEST)?);
    command.args(["-O2", "-g", "-fno-discard-value-names"]).args(flags);
    command
        .args(["-fno-vectorize", "-fno-slp-vectorize", "-S", "-emit-llvm"])
        .args(super::clang_no_unrolling());
    Ok(command)
}

fn rustc(path: &Path, flags: &[OsString]) -> Command {
    let mut command = Command::new(std::env::var_os("RUSTC").unwrap_or("rustc".into()));
    let is_given = |name: &str| flags.iter().any(|flag| flag.to_string_lossy().starts_with(name));
    // In a library only what is public has code, and a program has nothing public.
    let is_program = std::fs::read_to_string(path)
        .is_ok_and(|text| text.lines().any(|line| line.starts_with("fn main(")));
    let kind = if is_program { "--crate-type=bin" } else { "--crate-type=lib" };
    let defaults =
        [("--edition", "--edition=2024"), ("--crate-type", kind), ("-O", "-Copt-level=3")];
    command
        .args(defaults.into_iter().filter(|(name, _)| !is_given(name)).map(|(_, default)| default));
    command.arg("-Cdebuginfo=line-tables-only").args(flags);
    command.args(["-Ccodegen-units=1", "--emit=llvm-ir"]).args(super::rustc_holding_back());
    command
}
