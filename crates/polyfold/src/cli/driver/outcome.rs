//! Optimizing one module of a build, and the record of what came of it.

use std::fs::{self, OpenOptions};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use polyfold::{Options, Status};
use polyfold_ir::Module;
use serde::{Deserialize, Serialize};

use super::{cannot, process};
use crate::cli::{Failure, console, files, names};

/// One line of a log.
#[derive(Default, Deserialize, Serialize)]
pub(super) struct Outcome {
    /// The source file or the crate.
    pub(super) module: String,
    pub(super) regions: Vec<Region>,
    pub(super) warnings: Vec<String>,
    /// Why the compiler ran without the optimizer, if it did.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) bypass: Option<String>,
}

#[derive(Deserialize, Serialize)]
pub(super) struct Region {
    function: String,
    location: Option<String>,
    pub(super) loops: usize,
    status: String,
    reason: Option<String>,
    steps: Vec<String>,
}

impl Region {
    pub(super) fn is_optimized(&self) -> bool {
        self.status == Status::Optimized.to_string()
    }
}

impl std::fmt::Display for Region {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {} in `{}`", self.status, names::counted(self.loops, "loop"), self.function)?;
        self.location.iter().try_for_each(|location| write!(f, " at {location}"))?;
        self.reason.iter().try_for_each(|reason| write!(f, ": {reason}"))
    }
}

impl Outcome {
    pub(super) fn new(module: String) -> Self {
        Self { module, ..Self::default() }
    }

    /// Optimizes the IR in `input`. If anything changes, it is written to `output`.
    pub(super) fn optimize(&mut self, input: &Path, output: &Path, options: &Options) {
        if let Err(failure) = self.try_optimize(input, output, options) {
            self.give_up(failure);
        }
    }

    /// Runs clang on IR, and returns whether that worked. If not, the module stays as it was.
    pub(super) fn compile(&mut self, clang: &mut Command) -> Result<bool, Failure> {
        let Output { status, stderr, .. } = process::run(clang.stderr(Stdio::piped()))?;
        if process::was_interrupted(status) {
            return Err(Failure::Input("clang was interrupted".into()));
        }
        if !status.success() {
            let errors = String::from_utf8_lossy(&stderr);
            self.give_up(format_args!("clang refused the IR: {}", errors.trim_end()));
        }
        Ok(status.success())
    }

    fn try_optimize(
        &mut self,
        input: &Path,
        output: &Path,
        options: &Options,
    ) -> Result<(), Failure> {
        let text = fs::read_to_string(input).map_err(cannot("read its IR"))?;
        let mut module = Module::parse(text)
            .map_err(|error| Failure::Input(format!("cannot read its IR: {error}")))?;
        let mut report = polyfold::optimize(&mut module, options);
        names::demangle(&mut report);
        self.warnings.extend(report.internal_errors());
        self.regions.extend(report.regions().map(|(function, region)| Region {
            function: function.name.clone(),
            location: region.location.as_ref().map(ToString::to_string),
            loops: region.loops,
            status: region.status.to_string(),
            reason: region.reason.clone(),
            steps: region.steps.clone(),
        }));
        if self.is_changed() { files::write(output, &module) } else { Ok(()) }
    }

    pub(super) fn is_changed(&self) -> bool {
        self.regions.iter().any(Region::is_optimized)
    }

    /// Records that the module is compiled as it was.
    pub(super) fn give_up(&mut self, cause: impl std::fmt::Display) {
        self.regions.clear();
        self.warnings.push(format!("compiled unchanged: {cause}"));
    }

    /// Prints the warnings, and the regions that are `wanted`.
    pub(super) fn print(&self, wanted: impl FnMut(&&Region) -> bool) {
        for warning in &self.warnings {
            console::status(format_args!("warning: {}: {warning}", self.module));
        }
        for region in self.regions.iter().filter(wanted) {
            console::status(format_args!("{}: {region}", self.module));
        }
    }

    /// One write appends the line, so that those of parallel jobs do not mix.
    pub(super) fn append_to(&self, log: &Path) -> Result<(), Failure> {
        let line = format!("{}\n", serde_json::json!(self));
        let file = OpenOptions::new().append(true).create(true).open(log);
        file.and_then(|mut file| file.write_all(line.as_bytes()))
            .map_err(cannot(format_args!("write {}", log.display())))
    }

    pub(super) fn read_log(log: &Path) -> Vec<Self> {
        let text = fs::read_to_string(log).unwrap_or_default();
        text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect()
    }
}
