//! Runs the programs that benchmarks time.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};

use super::workspace;

/// Returns `$POLYFOLD`, or else builds the command.
pub(super) fn polyfold() -> Result<PathBuf> {
    if let Some(path) = env::var_os("POLYFOLD") {
        return Ok(std::path::absolute(path)?);
    }
    let mut build = command(
        env!("CARGO"),
        "build --release --package polyfold --bin polyfold --message-format json",
        workspace(),
    );
    build.stderr(Stdio::inherit());
    let messages = output(build)?;
    let executable =
        |line: &str| Some(line.parse::<serde_json::Value>().ok()?["executable"].as_str()?.into());
    messages.lines().find_map(executable).context("cargo built no executable")
}

pub(super) fn command(program: impl AsRef<Path>, words: &str, folder: &Path) -> Command {
    let mut command = Command::new(program.as_ref());
    command.args(words.split_whitespace()).current_dir(folder);
    command
}

pub(super) fn output(mut command: Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(
        output.status.success(),
        "{command:?} failed: {}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
