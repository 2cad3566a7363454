//! Finding a clang that reads and writes the IR we do.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::cli::Failure;

/// The oldest LLVM whose IR is supported.
pub(super) const OLDEST: u32 = 22;

/// The major version in the banner that clang prints. Apple's numbers are not LLVM's.
pub(super) fn version_in(banner: &str) -> Option<u32> {
    let (vendor, rest) = banner.lines().find_map(|line| line.split_once("clang version "))?;
    rest.split('.').next()?.parse().ok().filter(|_| !vendor.contains("Apple"))
}

fn version_of(program: &Path) -> Option<u32> {
    version_in(&String::from_utf8_lossy(
        &Command::new(program).arg("--version").output().ok()?.stdout,
    ))
}

pub(super) fn on_path(name: &Path) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?)
        .map(|folder| folder.join(name))
        .find(|path| path.is_file())
}

/// A clang of version `least` or later: the `chosen` one, that of `POLYFOLD_CLANG`, or else the
/// nearest version on the path.
pub(super) fn find(chosen: Option<&Path>, least: u32) -> Result<PathBuf, Failure> {
    let chosen = chosen.map(Path::to_owned).or_else(|| {
        env::var_os("POLYFOLD_CLANG").filter(|name| !name.is_empty()).map(PathBuf::from)
    });
    let remedy = format!(
        "help: install clang {least} or later (`apt install clang-{least}`), or name one in POLYFOLD_CLANG"
    );
    // A name with a version saves starting the program.
    let versioned =
        || (least..least + 16).find_map(|version| on_path(format!("clang-{version}").as_ref()));
    let program = match chosen {
        Some(program) => program,
        None => match versioned() {
            Some(program) => return Ok(program),
            None => on_path("clang".as_ref()).ok_or_else(|| {
                Failure::Input(format!("there is no clang on the path\n{remedy}"))
            })?,
        },
    };
    let cause = match version_of(&program) {
        // Cargo runs the compiler in other folders.
        Some(version) if version >= least && program.components().count() > 1 => {
            return Ok(std::path::absolute(&program).unwrap_or(program));
        }
        Some(version) if version >= least => return Ok(program),
        Some(version) => format!("is clang {version}, which cannot read the IR of LLVM {least}"),
        None => "cannot be run, or is not LLVM's clang".into(),
    };
    Err(Failure::Input(format!("`{}` {cause}\n{remedy}", program.display())))
}
