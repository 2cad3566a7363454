//! `cargo xtask chart`: draws the table of kernels in `docs/performance.md` for the README.

use std::fmt::Write;
use std::fs;

use anyhow::{Context, Result, ensure};

use crate::bench::workspace;

const LEFT: f64 = 56.0;
const TOP: f64 = 44.0;
/// The width of one kernel.
const PITCH: f64 = 17.0;
/// The height of a factor of two.
const OCTAVE: f64 = 28.0;
/// The room for the kernels' names.
const FOOT: f64 = 120.0;
const OURS: &str = "#2563eb";
const POLLY: &str = "#d97706";

struct Row<'a> {
    kernel: &'a str,
    ours: f64,
    best_polly: f64,
}

pub(crate) fn run() -> Result<()> {
    let docs = workspace().join("docs");
    let chart = draw(&rows(&fs::read_to_string(docs.join("performance.md"))?)?)?;
    Ok(fs::write(docs.join("speedups.svg"), chart)?)
}

/// Returns the table's rows, the largest speed-up first.
fn rows(page: &str) -> Result<Vec<Row<'_>>> {
    let table = page.lines().skip_while(|line| !line.starts_with("| kernel |"));
    let table: Vec<Vec<&str>> = (table.take_while(|line| line.starts_with('|')))
        .map(|line| line.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect())
        .collect();
    ensure!(table.len() > 2, "the page has no table of kernels");
    let column = |title: &str| {
        table[0].iter().position(|cell| *cell == title).with_context(|| format!("no `{title}`"))
    };
    let (ours, best_polly) = (column("Polyfold")?, column("best Polly")?);
    let mut rows = Vec::new();
    for cells in &table[2..] {
        let (ours, best_polly) = (cells[ours].parse()?, cells[best_polly].parse()?);
        rows.push(Row { kernel: cells[1], ours, best_polly });
    }
    rows.sort_by(|a, b| b.ours.total_cmp(&a.ours));
    Ok(rows)
}

fn draw(rows: &[Row<'_>]) -> Result<String> {
    let octaves = || rows.iter().flat_map(|row| [row.ours, row.best_polly]).map(f64::log2);
    let (low, high) = (octaves().fold(0.0, f64::min).floor(), octaves().fold(1.0, f64::max).ceil());
    let y = |speedup: f64| TOP + (high - speedup.log2()) * OCTAVE;
    let (right, bottom) = (LEFT + PITCH * rows.len() as f64, y(low.exp2()));
    let (width, height) = (right + 12.0, bottom + FOOT);

    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" font-family="sans-serif" font-size="10" fill="#374151">
<rect width="100%" height="100%" fill="white"/>
<text x="{LEFT}" y="24" font-size="14">Speed-up over -O3, with the same bits: <tspan fill="{OURS}">■ Polyfold</tspan> <tspan fill="{POLLY}">● Polly, at the best of five settings</tspan></text>
"##
    );
    for speedup in (low as i32..=high as i32).map(|octave| 2f64.powi(octave)) {
        let (y, shade) = (y(speedup), if speedup == 1.0 { "#374151" } else { "#e5e7eb" });
        writeln!(svg, r#"<path d="M{LEFT} {y}H{right}" stroke="{shade}"/>"#)?;
        writeln!(
            svg,
            r#"<text x="{LEFT}" y="{y}" dx="-6" dy="3" text-anchor="end">{speedup}×</text>"#
        )?;
    }
    for (index, Row { kernel, ours, best_polly }) in rows.iter().enumerate() {
        let x = LEFT + PITCH * (index as f64 + 0.5);
        let [base, ours, polly] = [1.0, *ours, *best_polly].map(y);
        writeln!(
            svg,
            r#"<path d="M{x} {base}V{ours:.1}" stroke="{OURS}" stroke-width="11"/><circle cx="{x}" cy="{polly:.1}" r="3.5" fill="{POLLY}" stroke="white"/><text transform="translate({x} {bottom}) rotate(-60)" dx="-4" dy="5" text-anchor="end">{kernel}</text>"#
        )?;
    }
    Ok(svg + "</svg>\n")
}

#[test]
fn the_chart_shows_the_current_figures() {
    let chart = draw(&rows(include_str!("../../docs/performance.md")).unwrap()).unwrap();
    assert!(chart == include_str!("../../docs/speedups.svg"), "run `cargo xtask chart`");
}
