//! A report in the style of a compiler's diagnostics.

use std::fmt::{self, Display, Formatter};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use polyfold::{FunctionReport, RegionReport, Report, Status};

use super::{Sources, headline, reasons, remarks, tally};
use crate::cli::console;

pub(super) fn diagnostics(report: &Report, sources: &Sources, brief: bool) -> impl Display {
    let has_colour = console::has_colour(&std::io::stdout());
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    fmt::from_fn(move |f| {
        for (function, region) in report.regions() {
            writeln!(f, "{}", renderer.render(&[diagnostic(function, region, sources)]))?;
            for (title, lines) in remarks(region) {
                section(f, title, lines.iter().map(String::as_str))?;
            }
            if let Some(details) = region.details.as_ref().filter(|_| !brief) {
                section(f, "model", details.model.lines())?;
                details.code.iter().try_for_each(|code| section(f, "new loops", code.lines()))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{}", tally(report))
    })
}

fn diagnostic<'a>(
    function: &FunctionReport,
    region: &'a RegionReport,
    sources: &'a Sources,
) -> Group<'a> {
    let level = match region.status {
        Status::Optimized => Level::NOTE,
        Status::Kept => Level::INFO,
        Status::Rejected => Level::WARNING,
    };
    let mut group = Group::with_title(
        level.with_name(region.status.to_string()).primary_title(headline(function, region)),
    );
    let obstacle =
        region.obstacle.as_ref().filter(|&obstacle| Some(obstacle) != region.location.as_ref());
    let places = [(region.location.as_ref(), None), (obstacle, Some("this is in the way"))];
    for (location, label) in
        places.into_iter().filter_map(|(location, label)| Some((location?, label)))
    {
        group = match sources.span(location) {
            Some((text, span)) => group.element(
                Snippet::source(text)
                    .path(location.file.as_str())
                    .annotation(AnnotationKind::Primary.span(span).label(label)),
            ),
            None => group.element(
                Origin::path(location.file.as_str())
                    .line(location.line as usize)
                    .char_column(location.column as usize),
            ),
        };
    }
    if region.location.is_none() {
        group = group.element(Origin::path(format!("%{}", region.entry)));
    }
    group.elements(
        reasons(region).into_iter().map(|(name, text)| Level::NOTE.with_name(name).message(text)),
    )
}

fn section<'a>(
    f: &mut Formatter<'_>,
    title: &str,
    mut lines: impl Iterator<Item = &'a str>,
) -> fmt::Result {
    writeln!(f, "  {title}:")?;
    lines.try_for_each(|line| writeln!(f, "    {line}"))
}
