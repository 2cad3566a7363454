//! `polyfold explain`: what the optimizer does to each loop nest, or why it does nothing.

mod digest;
mod html;
mod rename;
mod sheet;
mod sources;
mod text;

use std::ffi::OsString;
use std::path::PathBuf;

use polyfold::{Cause, FunctionReport, Options, RegionReport, Report, Shapes};
use polyfold_ir::Module;

use self::digest::Digest;
use self::sources::Sources;
use super::options::Tuning;
use super::{Failure, arguments, console, driver, files, names};

/// Show what becomes of each loop nest, or why it stays as it is
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  polyfold explain kernel.c -march=native -Iinclude\n  polyfold explain kernel.rs -Ctarget-cpu=native --html kernel.html"
)]
pub(super) struct Args {
    /// C, C++, Rust or textual LLVM IR; `-` is IR from standard input
    input: PathBuf,
    /// Flags for clang or rustc. The `--` may be left out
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
    /// Write the pictures alone, as one image
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Include the unchanged loops of the standard library
    #[arg(long)]
    library: bool,
    /// Include those, single loops, and the repeats of a nest
    #[arg(long)]
    all: bool,
}

/// Lets a source file stand among its compiler's flags, as it does in a build.
pub(super) fn with_flags_last(mut args: Vec<OsString>) -> Vec<OsString> {
    let is_source = |arg: &OsString| {
        !arg.as_encoded_bytes().starts_with(b"-") && driver::is_source(arg.as_ref())
    };
    if args.iter().any(|arg| arg == "--" || arg == "-h" || arg == "--help") {
        return args;
    }
    let mut own = arguments::take_options::<Args>(&mut args);
    if let Some(at) = args.iter().position(is_source) {
        own.extend([args.remove(at), "--".into()]);
    }
    [own, args].concat()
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
    let mut options = args.tuning.options();
    options.vector_library = driver::names_vector_library(&args.flags);
    show(&name, [module], &args.style, options)
}

/// Explains several modules as one.
pub(super) fn show(
    title: &str,
    modules: impl IntoIterator<Item = Result<Module, Failure>>,
    style: &Style,
    mut options: Options,
) -> Result<(), Failure> {
    options.details = true;
    options.pictures = style.html.is_some() || style.svg.is_some();
    let mut report = Report::default();
    console::with_progress(format_args!("explaining {title}"), || {
        modules.into_iter().try_for_each(|module| {
            let mut module = module?;
            module.functions_mut().iter_mut().for_each(rename::after_the_source);
            report.functions.extend(polyfold::optimize(&mut module, &options).functions);
            Ok(())
        })
    })?;
    names::demangle(&mut report);
    let shown = Digest::new(&report, style);
    let sources = Sources::read(&shown);
    if let Some(path) = &style.html {
        files::write(path, &html::page(title, &shown, &sources))?;
    }
    if let Some(path) = &style.svg {
        files::write(path, &sheet::image(&shown))?;
    }
    if !options.pictures {
        files::print(&text::diagnostics(&shown, &sources, style.brief))?;
    }
    super::check_faults(&report, &options)
}

/// Returns why a region is unchanged, and then what the programmer could do about it, under headings.
fn reasons(digest: &Digest<'_>, region: &RegionReport) -> Vec<(&'static str, String)> {
    let help = match (region.remedy, region.cause) {
        (Some(remedy), _) => Some(remedy.to_string()),
        (None, Some(Cause::Obstacle | Cause::Dependence | Cause::Limit)) => {
            Some("no remedy is known".into())
        }
        (None, Some(Cause::Cost)) => Some("no change to the source is known to help".into()),
        (None, _) => None,
    };
    let reason = region.reason.iter().map(|reason| ("reason", reason.clone()));
    let tried = region.tried.iter().map(|tried| ("note", tried.clone()));
    let context = match digest.optimized_copy(region) {
        Some(_) => Some("this is for other arguments or callers of a nest that is optimized above"),
        None => region.has_optimized_part.then_some("some of its loops are optimized above"),
    };
    let context = context.map(|note| ("note", note.into()));
    context.into_iter().chain(reason).chain(tried).chain(help.map(|help| ("help", help))).collect()
}

fn headline(function: &FunctionReport, region: &RegionReport) -> String {
    let name = match region.location {
        Some(_) => polyfold::without_parameters(&function.name),
        None => &function.name,
    };
    format!("{} in `{name}`", names::counted(region.loops, "loop"))
}

/// Some lines, and the statement that they all speak of, if any.
type Paragraph<'r> = (Option<&'r str>, &'r [String]);

/// Returns what there is to say of a region's new code in words, under headings.
fn remarks(region: &RegionReport) -> Vec<(&'static str, Vec<Paragraph<'_>>)> {
    let mut remarks = Vec::new();
    let Some(details) = region.details.as_ref().filter(|_| region.cause.is_none()) else {
        return remarks;
    };
    for version in &details.versions {
        let steps = version.steps.iter().map(|it| (it.subject.as_deref(), &it.actions[..]));
        let threshold = vec![(None, &version.threshold[..])];
        match version.shapes {
            Shapes::Usual => remarks.extend([
                ("done", steps.collect()),
                ("the guard tests that", vec![(None, &details.assumptions[..])]),
                ("the new code runs if", threshold),
            ]),
            Shapes::Special => remarks.extend([
                ("or else a second version runs if", threshold),
                ("done in the second version", steps.collect()),
            ]),
        }
    }
    remarks.retain(|(_, paragraphs)| paragraphs.iter().any(|(_, lines)| !lines.is_empty()));
    remarks
}

/// Returns the stages of a region in the model's own names, under headings.
fn listings(region: &RegionReport) -> Vec<(&'static str, String)> {
    let Some(details) = &region.details else {
        return Vec::new();
    };
    let mut listings = vec![
        ("model", details.model.clone()),
        ("scalars of the model", details.scalars.join("\n")),
        ("statements of the model", details.legend.join("\n")),
    ];
    listings.retain(|(_, text)| !text.is_empty());
    listings
}
