//! `polyfold explain`: what the optimizer does to each loop nest, or why it does nothing.

mod html;
mod sources;
mod text;

use std::path::PathBuf;

use polyfold::{FunctionReport, RegionReport};

use self::sources::Sources;
use super::options::Tuning;
use super::{Failure, files};

/// Show what becomes of each loop nest, or why it stays as it is
#[derive(clap::Args)]
#[command(after_help = "Example:\n  polyfold explain examples/matmul.ll --html matmul.html")]
pub(super) struct Args {
    /// Textual LLVM IR, or `-` for standard input
    input: PathBuf,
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
    let mut module = files::read_module(&args.input)?;
    let mut options = args.tuning.options();
    options.details = true;
    options.pictures = args.style.html.is_some();
    let report = polyfold::optimize(&mut module, &options);
    let sources = Sources::read(&report);
    match &args.style.html {
        Some(path) => files::write(
            path,
            &html::page(&args.input.to_string_lossy(), &report, &sources),
        )?,
        None => files::print(&text::diagnostics(&report, &sources, args.style.brief))?,
    }
    super::check_faults(&report, &options)
}

/// Returns a function's name as its source has it.
fn demangled(symbol: &str) -> String {
    if let Ok(name) = rustc_demangle::try_demangle(symbol) {
        return format!("{name:#}");
    }
    // Without the prefix, a C name such as `f` would be read as a type.
    let cpp = symbol
        .starts_with("_Z")
        .then(|| cpp_demangle::Symbol::new(symbol).ok()?.demangle().ok());
    cpp.flatten().unwrap_or_else(|| symbol.into())
}

fn headline(function: &FunctionReport, region: &RegionReport) -> String {
    let loops = if region.loops == 1 { "loop" } else { "loops" };
    format!(
        "{} {loops} in `{}`",
        region.loops,
        demangled(&function.name)
    )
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
