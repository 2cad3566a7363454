//! `cargo xtask replay`: answers each case of a workload.

mod loops;

use std::io::Write;
use std::path::Path;

use anyhow::{Context, anyhow};
use polyfold_benches::Case;
use serde_json::{Value, json};

/// The cases of a file, all read before any is run.
fn read(file: &Path) -> anyhow::Result<Vec<Case>> {
    let text = std::fs::read_to_string(file).with_context(|| file.display().to_string())?;
    let placed = |error: serde_json::Error| {
        anyhow!("{}:{}:{}: {error}", file.display(), error.line(), error.column())
    };
    polyfold_benches::cases(&text).map_err(placed)
}

fn answer(case: &Case, timed: bool) -> presburger::Result<Value> {
    if let [Value::String(text)] = &case.args[..]
        && let Some(result) = loops::run(&case.op, text)
    {
        return Ok(json!({"id": case.id, "result": result?}));
    }
    if !timed {
        return Ok(json!({"id": case.id, "result": case.run()?.0}));
    }
    let (result, timing) = case.time()?;
    let (ns, ns_text) = (timing.call.as_nanos(), timing.text.as_nanos());
    Ok(json!({"id": case.id, "result": result, "ns": ns, "ns_text": ns_text}))
}

pub(crate) fn run(file: &Path, timed: bool) -> anyhow::Result<()> {
    if timed {
        rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    }
    let mut out = std::io::stdout().lock();
    for case in read(file)? {
        let refusal = |error: presburger::Error| json!({"id": case.id, "error": error.to_string()});
        let line = answer(&case, timed).unwrap_or_else(refusal).to_string();
        writeln!(out, "{line}")?;
    }
    Ok(())
}
