//! A report in the style of a compiler's diagnostics.

use std::fmt::{self, Display, Formatter};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use polyfold::{FunctionReport, RegionReport, Status};

use super::{Digest, Sources, headline, listings, reasons, remarks};
use crate::cli::console;

pub(super) fn diagnostics(digest: &Digest<'_>, sources: &Sources, brief: bool) -> impl Display {
    let has_colour = console::has_colour(&std::io::stdout());
    let renderer = if has_colour { Renderer::styled() } else { Renderer::plain() };
    fmt::from_fn(move |f| {
        for (function, region) in &digest.shown {
            writeln!(f, "{}", renderer.render(&[diagnostic(digest, function, region, sources)]))?;
            for (title, paragraphs) in remarks(region) {
                writeln!(f, "  {title}:")?;
                for (subject, lines) in paragraphs {
                    subject.iter().try_for_each(|subject| writeln!(f, "    for {subject}:"))?;
                    let indent = if subject.is_some() { "      " } else { "    " };
                    lines.iter().try_for_each(|line| writeln!(f, "{indent}{line}"))?;
                }
            }
            if let Some(details) = region.details.as_ref().filter(|_| !brief) {
                for (title, text) in listings(region) {
                    section(f, title, text.lines())?;
                }
                details.code.iter().try_for_each(|code| section(f, "new loops", code.lines()))?;
            }
            writeln!(f)?;
        }
        writeln!(f, "{}", digest.tally())
    })
}

fn diagnostic<'a>(
    digest: &Digest<'_>,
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
    let places = Vec::from_iter(places.into_iter().filter_map(|(at, label)| Some((at?, label))));
    for in_one_file in places.chunk_by(|a, b| a.0.file == b.0.file) {
        let first = in_one_file[0].0;
        let annotations = in_one_file.iter().filter_map(|&(location, label)| {
            let kind =
                if location == first { AnnotationKind::Primary } else { AnnotationKind::Context };
            Some(kind.span(sources.span(location)?.1).label(label))
        });
        group = match sources.span(first) {
            Some((text, _)) => group
                .element(Snippet::source(text).path(first.file.as_str()).annotations(annotations)),
            None => group.elements(in_one_file.iter().map(|(at, _)| {
                Origin::path(at.file.as_str())
                    .line(at.line as usize)
                    .char_column(at.column as usize)
            })),
        };
    }
    if region.location.is_none() {
        group = group.element(Origin::path(format!("%{}", region.entry)));
    }
    group.elements(
        reasons(digest, region)
            .into_iter()
            .map(|(name, text)| Level::NOTE.with_name(name).message(text)),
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
