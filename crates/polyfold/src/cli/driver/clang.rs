//! Finding a clang that reads and writes the IR we do.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

use super::{OLDEST_LLVM, on_path};
use crate::cli::Failure;

/// This version, or a later one, is preferred to the system's `clang`, and that to earlier ones.
const PREFERRED: u32 = 22;

/// The major version in the banner that clang prints. Apple's numbers are not LLVM's.
pub(super) fn version_in(banner: &str) -> Option<u32> {
    let (vendor, rest) = banner.lines().find_map(|line| line.split_once("clang version "))?;
    rest.split('.').next()?.parse().ok().filter(|_| !vendor.contains("Apple"))
}

fn located(program: &Path) -> Option<PathBuf> {
    if program.components().count() > 1 { Some(program.into()) } else { on_path(program) }
}

/// The version that a program has in its name, or in that of the file behind it.
fn version_in_name(program: &Path) -> Option<u32> {
    let named = |path: &Path| {
        let rest = path.file_name()?.to_str()?.strip_prefix("clang")?;
        rest.trim_start_matches("++").strip_prefix('-')?.parse().ok()
    };
    let path = located(program)?;
    named(&path.canonicalize().ok()?).or(named(&path))
}

/// The same, unless the name is that of a link to some other program, such as a cache.
#[cfg(unix)]
pub(super) fn version_at_sight(program: &Path) -> Option<u32> {
    let file = located(program)?.canonicalize().ok()?;
    version_in_name(program).filter(|_| {
        file.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"clang"))
    })
}

fn version_of(program: &Path) -> Option<u32> {
    let path = located(program)?;
    // A name with a version saves starting the program.
    version_in_name(&path).or_else(|| {
        let banner = Command::new(path).arg("--version").output().ok()?.stdout;
        version_in(&String::from_utf8_lossy(&banner))
    })
}

/// The `chosen` clang, that of `POLYFOLD_CLANG`, or else the first on the path that will do.
pub(super) fn find(chosen: Option<&Path>) -> Result<PathBuf, Failure> {
    let chosen = chosen.map(Path::to_owned).or_else(|| {
        env::var_os("POLYFOLD_CLANG").filter(|name| !name.is_empty()).map(PathBuf::from)
    });
    let is_fit = |program: &PathBuf| version_of(program) >= Some(OLDEST_LLVM);
    let versioned = |version| format!("clang-{version}");
    let names = ((PREFERRED..PREFERRED + 16).map(versioned))
        .chain(["clang".into()])
        .chain((OLDEST_LLVM..PREFERRED).rev().map(versioned));
    let found = match &chosen {
        Some(_) => chosen.clone().filter(is_fit),
        None => names.filter_map(on_path).find(is_fit),
    };
    found.ok_or_else(|| {
        let cause = match chosen.or_else(|| on_path("clang")) {
            None => "there is no clang on the path".into(),
            Some(program) => match version_of(&program) {
                Some(version) => format!("`{}` is clang {version}", program.display()),
                None => format!("`{}` cannot be run, or is not LLVM's clang", program.display()),
            },
        };
        Failure::Input(format!(
            "{cause}\nhelp: install clang {OLDEST_LLVM} or later (`apt install clang-{PREFERRED}`), \
             or name one in POLYFOLD_CLANG"
        ))
    })
}
