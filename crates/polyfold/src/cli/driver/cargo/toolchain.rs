//! What plain cargo would build with, and where.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use crate::cli::Failure;
use crate::cli::arguments::{take_values, values};
use crate::cli::driver::{cannot, process};

pub(super) fn cargo() -> Command {
    Command::new(env::var_os("CARGO").unwrap_or("cargo".into()))
}

/// The folder in which plain cargo would build. `None` if cargo has said why there is none.
pub(super) fn target_folder(args: &mut Vec<OsString>) -> Result<Option<PathBuf>, Failure> {
    if let Some(folder) = take_values(args, "--target-dir").pop() {
        return std::path::absolute(folder).map(Some).map_err(cannot("use the target folder"));
    }
    let mut command = cargo();
    command.args(["metadata", "--no-deps", "--format-version=1"]);
    for name in ["--manifest-path", "--config"] {
        command.args(values(args, name).into_iter().flat_map(|value| [name.into(), value]));
    }
    let output = process::run(command.stdout(Stdio::piped()))?;
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap_or_default();
    Ok(metadata["target_directory"].as_str().map(PathBuf::from))
}

/// What cargo's configuration and the compiler say.
pub(super) struct Toolchain {
    pub(super) host: String,
    pub(super) llvm: u32,
    pub(super) targets: Vec<String>,
    pub(super) wrapper: Option<PathBuf>,
}

impl Toolchain {
    pub(super) fn find() -> Result<Self, Failure> {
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
