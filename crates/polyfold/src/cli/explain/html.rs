//! A report as one page, which loads nothing and runs nothing.

use std::fmt::{self, Display, Formatter};

use html_escape::encode_text;
use polyfold::{FunctionReport, RegionReport};

use super::{Digest, Sources, headline, listings, reasons, remarks};

pub(super) fn page(title: &str, digest: &Digest<'_>, sources: &Sources) -> impl Display {
    fmt::from_fn(move |f| {
        let title = encode_text(title);
        writeln!(
            f,
            r#"<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Polyfold: {title}</title>
<style>{}</style>
<h1>{title}</h1>
<p>{}</p>
<p>In the pictures, light comes first and dark last. An array is drawn as it lies in memory, a row at a time, and the
red line follows the first elements that are touched. Along a row is the fast way; short strokes down are rows that run
at once. Among dependences, a dot is one run of a statement and an arrow carries a value.</p>"#,
            include_str!("page.css"),
            prose(&digest.tally()),
        )?;
        digest
            .shown
            .iter()
            .try_for_each(|(function, region)| section(f, digest, function, region, sources))
    })
}

/// Escapes a text, and sets as code what it has in backticks.
fn prose(text: &str) -> String {
    let parts = text.split('`').map(encode_text).enumerate();
    parts
        .map(|(at, part)| if at % 2 == 1 { format!("<code>{part}</code>") } else { part.into() })
        .collect()
}

fn section(
    f: &mut Formatter<'_>,
    digest: &Digest<'_>,
    function: &FunctionReport,
    region: &RegionReport,
    sources: &Sources,
) -> fmt::Result {
    let status = region.status;
    writeln!(
        f,
        r#"<section><h2><span class="{status}">{status}</span> {}</h2>"#,
        prose(&headline(function, region))
    )?;
    for (name, text) in reasons(digest, region) {
        writeln!(f, "<p><b>{name}:</b> {}</p>", prose(&text))?;
    }

    if let Some(location) = &region.location {
        write!(f, "<div><h3>{}</h3><pre>", encode_text(&location.to_string()))?;
        for (number, line) in sources.statement(location) {
            let is_obstacle = region
                .obstacle
                .as_ref()
                .is_some_and(|at| at.file == location.file && at.line as usize == number);
            let tag = if is_obstacle { "mark" } else { "span" };
            writeln!(
                f,
                r#"<span class="number">{number:4}</span> <{tag}>{}</{tag}>"#,
                encode_text(line)
            )?;
        }
        writeln!(f, "</pre></div>")?;
    }
    writeln!(f, r#"<div class="row">"#)?;
    for (title, paragraphs) in remarks(region) {
        write!(f, "<div><h3>{title}</h3><ul>")?;
        for (subject, lines) in paragraphs {
            let items = String::from_iter(lines.iter().map(|it| format!("<li>{}</li>", prose(it))));
            match subject {
                Some(subject) => write!(f, "<li>for {}:<ul>{items}</ul></li>", prose(subject))?,
                None => f.write_str(&items)?,
            }
        }
        writeln!(f, "</ul></div>")?;
    }
    writeln!(f, "</div>")?;
    if let Some(details) = &region.details {
        for picture in &details.pictures {
            writeln!(
                f,
                "<figure>{}<figcaption>{}</figcaption></figure>",
                picture.svg,
                prose(&picture.title)
            )?;
        }
        let code = details.code.clone().map(|code| ("new loops", code));
        for (title, text) in listings(region).into_iter().chain(code) {
            writeln!(
                f,
                "<details><summary>{title}</summary><pre>{}</pre></details>",
                encode_text(&text)
            )?;
        }
    }
    writeln!(f, "</section>")
}
