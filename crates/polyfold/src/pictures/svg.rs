//! SVG from numbers. No text of the user's comes here, so nothing needs escaping.

use std::collections::BTreeSet;

use crate::Picture;

/// The pixels between neighbours along the innermost axis.
const SPACING: f64 = 40.0;
const MARGIN: f64 = 36.0;
const COLOURS: [&str; 4] = ["#1f6feb", "#d1650f", "#1a7f37", "#8250df"];

/// An instance, with up to three coordinates.
pub(super) struct Dot {
    pub(super) statement: usize,
    pub(super) at: Vec<i64>,
}

/// A square of a grid, and the tile that it lies in.
pub(super) struct Cell {
    pub(super) row: i64,
    pub(super) column: i64,
    pub(super) tile: Vec<i64>,
}

/// Returns the pixels of one step along each axis. The innermost runs right, the next one down, and
/// the outermost of three into the page.
fn directions(axes: usize) -> &'static [[f64; 2]] {
    const SOLID: [[f64; 2]; 3] = [[0.42, -0.3], [0.0, 1.5], [1.5, 0.0]];
    const FLAT: [[f64; 2]; 2] = [[0.0, 1.0], [1.0, 0.0]];
    if axes == 3 { &SOLID } else { &FLAT[2 - axes..] }
}

fn document(title: String, [left, top, right, bottom]: [f64; 4], content: &str) -> Picture {
    let (x, y) = (left - MARGIN, top - MARGIN);
    let size @ [width, height] =
        [right - x + MARGIN, bottom - y + MARGIN / 2.0].map(|side| side as u32);
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="{x:.0} {y:.0} {width} {height}" width="{width}" height="{height}" font-family="sans-serif" font-size="12">{content}</svg>"#
    );
    Picture { title, svg, size }
}

/// Returns an arrow that stops short of its end and bends by `bend`, so that long ones miss the dots between.
fn arrow(from: [f64; 2], to: [f64; 2], bend: f64, colour: &str) -> String {
    let [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let control = [from[0] + dx / 2.0 + bend * dy, from[1] + dy / 2.0 - bend * dx];
    let length = (to[0] - control[0]).hypot(to[1] - control[1]).max(1.0);
    let [ux, uy] = [(to[0] - control[0]) / length, (to[1] - control[1]) / length];
    let back = |along: f64, across: f64| {
        format!("{:.1} {:.1}", to[0] - along * ux + across * uy, to[1] - along * uy - across * ux)
    };
    format!(
        r#"<path d="M{:.1} {:.1}Q{:.1} {:.1} {}M{}L{}L{}" fill="none" stroke="{colour}"/>"#,
        from[0],
        from[1],
        control[0],
        control[1],
        back(4.0, 0.0),
        back(9.0, 2.5),
        back(4.0, 0.0),
        back(9.0, -2.5),
    )
}

fn label([x, y]: [f64; 2], anchor: &str, text: &str) -> String {
    format!(
        r#"<text x="{x:.0}" y="{y:.0}" text-anchor="{anchor}" fill="currentColor">{text}</text>"#
    )
}

/// Draws instances as dots, and dependences as arrows between them.
pub(super) fn lattice(
    title: String,
    dots: &[Dot],
    arrows: &[[usize; 2]],
    axes: &[String],
) -> Picture {
    let directions = directions(axes.len());
    // Ranks close the gaps of strided coordinates.
    let values: Vec<BTreeSet<i64>> =
        (0..axes.len()).map(|axis| dots.iter().map(|dot| dot.at[axis]).collect()).collect();
    let place = |dot: &Dot| {
        let along = |side: usize| {
            (0..axes.len())
                .map(|axis| {
                    values[axis].range(..dot.at[axis]).count() as f64 * directions[axis][side]
                })
                .sum::<f64>()
        };
        [0, 1].map(|side| SPACING * along(side) + 9.0 * (dot.statement % COLOURS.len()) as f64)
    };
    let places: Vec<_> = dots.iter().map(place).collect();
    let extreme = |side: usize, pick: fn(f64, f64) -> f64| {
        places.iter().map(|place| place[side]).fold(0.0, pick)
    };
    let [left, top, right, bottom] =
        [extreme(0, f64::min), extreme(1, f64::min), extreme(0, f64::max), extreme(1, f64::max)];

    let mut content = String::new();
    let origin = [left - 2.0 * SPACING, top];
    for (name, [dx, dy]) in axes.iter().zip(directions) {
        let at = |pixels: f64| {
            [origin[0] + pixels * dx / dx.hypot(*dy), origin[1] + pixels * dy / dx.hypot(*dy)]
        };
        content += &arrow(origin, at(30.0), 0.0, "currentColor");
        content += &label([at(38.0)[0] - 4.0, at(38.0)[1] + 4.0], "start", name);
    }
    // In a thicket, one instance shows the pattern and the other arrows recede.
    let incoming = |&dot: &usize| arrows.iter().filter(|[_, sink]| *sink == dot).count();
    let most = (0..dots.len()).map(|dot| incoming(&dot)).max();
    let fullest: Vec<_> = (0..dots.len()).filter(|dot| Some(incoming(dot)) == most).collect();
    let shown =
        fullest.get(2 * fullest.len() / 5).copied().filter(|_| arrows.len() > 2 * dots.len());
    for &[source, sink] in arrows.iter().filter(|[source, sink]| places[*source] != places[*sink]) {
        let is_long = dots[source].at.iter().zip(&dots[sink].at).any(|(a, b)| a.abs_diff(*b) > 1);
        let colour = match shown {
            None => "#8c959f",
            Some(shown) if shown == sink => "#cf222e",
            Some(_) => "#8c959f50",
        };
        content += &arrow(places[source], places[sink], if is_long { 0.15 } else { 0.0 }, colour);
    }
    for (dot, [x, y]) in dots.iter().zip(&places) {
        content += &format!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="3.5" fill="{}"/>"#,
            COLOURS[dot.statement % COLOURS.len()]
        );
    }
    document(title, [origin[0], top, right, bottom.max(top + SPACING)], &content)
}

/// Draws a grid of `side` by `side` cells, darker as their tiles run later.
pub(super) fn tiles(title: String, cells: &[Cell], side: i64, axes: &[String; 2]) -> Picture {
    const PIXELS: i64 = 5;
    let order: BTreeSet<_> = cells.iter().map(|cell| &cell.tile).collect();
    let mut content = String::new();
    for run in cells.chunk_by(|a, b| (a.row, a.column + 1, &a.tile) == (b.row, b.column, &b.tile)) {
        let Cell { row, column, tile } = &run[0];
        let rank = order.range::<&Vec<i64>, _>(..tile).count();
        // Neighbours differ in hue as well, as their lightness may be close.
        let (hue, lightness) =
            (200 + 25 * (tile.iter().sum::<i64>() & 1), 88 - 58 * rank / order.len());
        let [x, y, width] = [*column, *row, run.len() as i64].map(|cells| cells * PIXELS);
        content += &format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{PIXELS}" fill="hsl({hue} 70% {lightness}%)" shape-rendering="crispEdges"/>"#
        );
    }
    let length = (side * PIXELS) as f64;
    content += &label([length / 2.0, -8.0], "middle", &axes[1]);
    content += &format!(
        r#"<g transform="rotate(-90)">{}</g>"#,
        label([-length / 2.0, -8.0], "middle", &axes[0])
    );
    document(title, [0.0, 0.0, length, length], &content)
}
