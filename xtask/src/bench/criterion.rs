//! Runs the criterion benchmarks, and reads their estimates.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, ensure};
use serde_json::Value;

use super::{Line, workspace};

pub(super) fn run(filter: &str, scratch: &Path) -> anyhow::Result<Vec<Line>> {
    let status = Command::new(env!("CARGO"))
        .args(["bench", "--package", "polyfold-benches", "--", filter])
        .env("CRITERION_HOME", scratch)
        .current_dir(workspace())
        .stdout(std::io::stderr())
        .status()?;
    ensure!(status.success(), "the benchmarks failed");
    let mut lines = Vec::new();
    collect(scratch, &mut lines)?;
    lines.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(lines)
}

fn collect(folder: &Path, lines: &mut Vec<Line>) -> anyhow::Result<()> {
    let latest = folder.join("new");
    if latest.is_dir() {
        let read = |name: &str| {
            anyhow::Ok(serde_json::from_slice::<Value>(&std::fs::read(latest.join(name))?)?)
        };
        let name =
            read("benchmark.json")?["full_id"].as_str().context("a benchmark has no name")?.into();
        let nanoseconds = read("estimates.json")?["median"]["point_estimate"]
            .as_f64()
            .context("a benchmark has no estimate")?;
        lines.push(Line { name, nanoseconds, ratios: None });
        return Ok(());
    }
    for entry in std::fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            collect(&path, lines)?;
        }
    }
    Ok(())
}
