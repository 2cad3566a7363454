//! Random C kernels of the kinds that people write, in a random order of their loops.

use fastrand::Rng;

/// A kernel and its driver. The driver takes three extents, the calls to time, and the percentage of
/// the data that is not zero.
pub(super) struct Nest {
    pub(super) kernel: String,
    pub(super) driver: String,
    /// Which of the extents each of its loops has, from the outermost inwards.
    pub(super) order: Vec<usize>,
    /// The loop that the one around it bounds, if any.
    pub(super) triangle: Option<usize>,
    /// The percentages of its data that are to be other than zero, each with the share of its branches
    /// that is then taken.
    pub(super) densities: &'static [(u8, f64)],
}

const COUNTERS: [char; 3] = ['i', 'j', 'k'];
/// Each type, and the harness's function that makes arrays with room for it.
const TYPES: [(&str, &str); 8] = [
    ("double", "f64"),
    ("double", "f64"),
    ("float", "f32"),
    ("float", "f32"),
    ("unsigned", "i32"),
    ("unsigned short", "i32"),
    ("unsigned char", "i32"),
    ("unsigned long", "f64"),
];

/// The bodies. `O` is the result and `X` and `Y` are operands. `N` is a neighbour of `X` in its row,
/// and `P` and `Q` follow `O` in its row and in its column.
const UPDATES: [&str; 9] = [
    "O += X * Y;",
    "O += X * Y;",
    "O += X;",
    "O += (X - Y) * (X - Y);",
    "O += X / (Y * Y % + 2);",
    "O = X + Y < O ? X + Y : O;",
    "if (X != 0) O += X * Y;",
    "if (X > Y) O += 1;",
    "if (X + Y < O) O = X + Y;",
];
const MAPS: [&str; 7] = [
    "O = X;",
    "O = X * 3 + Y;",
    "O = X + N + Y;",
    "if (X != 0) O = X + Y;",
    "P = O / 2 + X;",
    "Q = O / 2 + X;",
    "O = (P + Q) / 4 + X;",
];
/// Bodies whose results are the variables `s` and `at`.
const TOTALS: [&str; 4] =
    ["s += X;", "if (X != 0) s += Y;", "if (X > s) s = X, at = i;", "s = X * X > s ? X * X : s;"];
const WINDOWS: [&str; 3] =
    ["o[i] += x[i + j] * y[j];", "o[i + j] += x[i] * y[j];", "o[i] += x[i + j];"];

/// Returns an element whose subscripts are some counters in a random order, and the step to the next row.
fn element(random: &mut Rng, name: char, mut counters: Vec<char>) -> (String, String) {
    random.shuffle(&mut counters);
    match counters[..] {
        [row, column] => (format!("{name}[{row} * n{column} + {column}]"), format!("n{column}")),
        _ => (format!("{name}[{}]", counters[0]), "1".into()),
    }
}

pub(super) fn generate(seed: u64) -> Nest {
    let mut random = Rng::with_seed(seed);
    let (ty, maker) = TYPES[random.usize(..TYPES.len())];
    let second = random.bool().then_some(0);
    // Each array leaves out one counter, or none; so none has more than two dimensions.
    let (depth, bodies, left_out) = match random.u8(..10) {
        0..4 => (3, &UPDATES[..], [Some(2), Some(1), Some(0)]),
        4..6 => (2, &UPDATES[..], [Some(1), None, second]),
        6..8 => (2, &MAPS[..], [None, None, second]),
        8 => (2, &TOTALS[..], [None, None, second]),
        _ => (2, &WINDOWS[..], [None; 3]),
    };
    let [(result, pitch), (first, _), (second, _)] = [0, 1, 2].map(|array| {
        let counters = (0..depth).filter(|&at| left_out[array] != Some(at));
        element(&mut random, ['o', 'x', 'y'][array], counters.map(|at| COUNTERS[at]).collect())
    });
    let template = bodies[random.usize(..bodies.len())];
    let after = |element: &str, step: &str| element.replace(']', &format!(" + {step}]"));
    // An integer divisor must not wrap to zero.
    let limit = if ty.starts_with("unsigned") { "% 64" } else { "" };
    let parts = [
        ('%', limit.into()),
        ('N', after(&first, "1")),
        ('P', after(&result, "1")),
        ('Q', after(&result, &pitch)),
        ('O', result),
        ('X', first),
        ('Y', second),
    ];
    let mut text =
        parts.iter().fold(template.to_owned(), |text, (from, to)| text.replace(*from, to));

    let mut order: Vec<usize> = (0..depth).collect();
    random.shuffle(&mut order);
    let triangle = (random.u8(..5) == 0).then(|| random.usize(1..depth));
    for (level, counter) in order.iter().map(|&at| COUNTERS[at]).enumerate().rev() {
        let bound = match triangle {
            Some(own) if own == level => format!(" && {counter} <= {}", COUNTERS[order[level - 1]]),
            _ => String::new(),
        };
        text = format!(
            "for (int {counter} = 0; {counter} < n{counter}{bound}; {counter}++)\n  {text}"
        );
    }
    if bodies == TOTALS {
        text = format!("{ty} s = 0;\n  int at = 0;\n  {text}\n  o[0] = s, o[1] = at;");
    }
    let signature = format!("void kernel(int ni, int nj, int nk, {ty} *o, {ty} *x, {ty} *y)");
    let driver = format!(
        r#"#include "harness.h"
{signature};
const struct spec spec = {{PLAIN, {{{{1, 1}}, {{1, 1}}, {{1, 1}}, {{1, 1}}, {{1, 1}}}}}};
void drive(const long *d) {{
  long room = d[0] * d[1] + (d[2] + 1) * (d[0] + d[1]) + 1;
  {ty} *o = {maker}(room), *x = {maker}(room), *y = {maker}(room);
  for (unsigned long at = 0, state = 1; d[4] < 100 && at < room; at++)
    if (((state = state * 6364136223846793005 + 1) >> 33) % 100 >= d[4]) x[at] = 0;
  TIMED(for (long call = 0; call < d[3]; call++) kernel(d[0], d[1], d[2], o, x, y));
}}
"#
    );
    let densities: &[_] = match template {
        _ if template.starts_with("if (X != 0)") => &[(2, 0.02), (50, 0.5), (100, 1.0)],
        _ if template.starts_with("if (X > Y)") => &[(100, 0.5)],
        // A search seldom finds a better value.
        _ if template.starts_with("if") => &[(100, 0.02)],
        _ => &[(100, 1.0)],
    };
    Nest { kernel: format!("{signature} {{\n  {text}\n}}\n"), driver, order, triangle, densities }
}
