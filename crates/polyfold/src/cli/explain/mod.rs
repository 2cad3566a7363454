//! `polyfold explain`: what the optimizer does to each loop nest, or why it does nothing.

mod html;
mod sources;
mod text;

use std::ffi::OsString;
use std::path::PathBuf;

use polyfold::{FunctionReport, RegionReport, Report};
use polyfold_ir::Module;

use self::sources::Sources;
use super::options::Tuning;
use super::{Failure, driver, files};

/// Show what becomes of each loop nest, or why it stays as it is
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  polyfold explain examples/matmul.ll --html matmul.html\n  polyfold explain kernel.c -- -march=native -Iinclude"
)]
pub(super) struct Args {
    /// C, C++, Rust or textual LLVM IR; `-` is IR from standard input
    input: PathBuf,
    /// Flags for clang or rustc
    #[arg(last = true)]
    flags: Vec<OsString>,
    #[command(flatten)]
    style: Style,
    #[command(flatten)]
    tuning: Tuning,
}

/// How a report is shown.
#[derive(clap::Args)]
pub(crate) struct Style {
    /// Leave out the models and the new loops
    #[arg(long)]
    brief: bool,
    /// Write one page with pictures, in place of text
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub(super) fn run(args: &Args) -> Result<(), Failure> {
    let name = args.input.to_string_lossy();
    let module = match driver::is_source(&args.input) {
        true => driver::compile_source(&args.input, &args.flags),
        false if args.flags.is_empty() => files::read_module(&args.input),
        false => Err(Failure::Input(format!(
            "{name} is read as IR, so the compiler's flags cannot apply"
        ))),
    };
    show(&name, [module], &args.style, &args.tuning)
}

/// Explains several modules as one.
pub(super) fn show(
    title: &str,
    modules: impl IntoIterator<Item = Result<Module, Failure>>,
    style: &Style,
    tuning: &Tuning,
) -> Result<(), Failure> {
    let mut options = tuning.options();
    options.details = true;
    options.pictures = style.html.is_some();
    let mut report = Report::default();
    for module in modules {
        report.functions.extend(polyfold::optimize(&mut module?, &options).functions);
    }
    let sources = Sources::read(&report);
    match &style.html {
        Some(path) => files::write(path, &html::page(title, &report, &sources))?,
        None => files::print(&text::diagnostics(&report, &sources, style.brief))?,
    }
    super::check_faults(&report, &options)
}

/// Returns a function's name as its source has it.
pub(super) fn demangled(symbol: &str) -> String {
    if let Ok(name) = rustc_demangle::try_demangle(symbol) {
        return format!("{name:#}");
    }
    // Without the prefix, a C name such as `f` would be read as a type.
    let cpp =
        symbol.starts_with("_Z").then(|| cpp_demangle::Symbol::new(symbol).ok()?.demangle().ok());
    cpp.flatten().unwrap_or_else(|| symbol.into())
}

fn headline(function: &FunctionReport, region: &RegionReport) -> String {
    let loops = if region.loops == 1 { "loop" } else { "loops" };
    format!("{} {loops} in `{}`", region.loops, demangled(&function.name))
}

/// Returns what there is to say of a region in words, under headings.
fn remarks(region: &RegionReport) -> Vec<(&'static str, &[String])> {
    let mut remarks = vec![("done", &region.steps[..])];
    if let (Some(details), None) = (&region.details, &region.reason) {
        remarks.push(("scalars", &details.scalars));
        remarks.push(("the guard tests that", &details.assumptions));
        remarks.push(("the new code runs if", details.threshold.as_slice()));
    }
    remarks.retain(|(_, lines)| !lines.is_empty());
    remarks
}
