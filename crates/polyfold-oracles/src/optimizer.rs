//! The whole optimizer: a random nest is interpreted before and after.
//!
//! A guard goes wrong at its edges, so each ordinary call is followed by one at an edge, which the
//! first call's accesses reveal: an array that is just long enough or one element short, or two arrays
//! that just touch or share one element. A table of rows ends after the last entry that is needed, or
//! just before it.

use polyfold::{Options, Status};
use polyfold_ir::{Datum, Module};

use crate::calls::{Argument, Call, Effects};
use crate::nests::tables::{Room, add_table};
use crate::nests::{Idiom, Nest, Number, ROW, Rows};
use crate::{Case, Outcome, Skip};

/// Empty, tiny, and on either side of a vector or a tile.
const SIZES: [i64; 12] = [3, 5, 4, 9, 7, 8, 17, 12, 2, 1, 0, 35];

/// Caches so small that these sizes cross the borders of tiles.
const CACHES: [[u64; 3]; 3] =
    [[256, 4096, 16384], [1024, 2048, 4096], [32 << 10, 1 << 20, 8 << 20]];

/// Words by which the plans and the model of a region show what was tested.
const PLANS: [&str; 24] = [
    "chooses",
    "rehearsal",
    "early on",
    "negative stride",
    "expected stride",
    "since it was loaded",
    "sample",
    "other row",
    "one length",
    "the table at",
    "column-major",
    "at most once",
    "distribute",
    "fission",
    "fuse",
    "jam",
    "pack",
    "permute",
    "skew",
    "split",
    "thread",
    "tile",
    "vectorize",
    "borders",
];

/// The block of a call that holds the sizes, after those of the arrays.
const SIZES_BLOCK: usize = 3;

/// Optimizes a nest, and checks that calls of the result refine those of the original.
pub fn nest(case: &mut Case<'_>) -> Outcome {
    let mut options = Options::default();
    (options.force, options.parallel) = (!case.one_in(16), case.one_in(4));
    options.details = true;
    options.caches = case.pick(&CACHES);
    let nest = Nest::any(case);
    let text = if case.one_in(4) { nest.to_string() } else { without_dead_code(&nest.to_string()) };
    let before: Module = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut after = before.clone();
    let report = polyfold::optimize(&mut after, &options);
    let fail = |fault: String| -> ! { panic!("{fault}\n{options:?}\n{text}") };
    if let Some(fault) = report.internal_errors().next() {
        fail(fault);
    }
    report.regions().for_each(|(_, region)| case.saw(&format!("regions {}", region.status)));
    let steps: Vec<_> = report.regions().flat_map(|(_, region)| &region.plans).collect();
    let details = report
        .regions()
        .filter(|(_, it)| it.status == Status::Optimized)
        .flat_map(|(_, it)| &it.details);
    let said = Vec::from_iter(steps.into_iter().chain(details.map(|it| &it.model)));
    let plans =
        Vec::from_iter(PLANS.iter().filter(|&word| said.iter().any(|it| it.contains(word))));
    if report.regions().all(|(_, region)| region.status != Status::Optimized) {
        assert_eq!(after.to_string(), text);
        nest.idiom.inspect(|idiom| case.saw(&format!("{idiom:?} got no new code")));
        return Ok(());
    }
    // Going through the text tests the writer too, and makes outlined functions callable.
    let after: Module = after.to_string().parse().unwrap_or_else(|error| fail(format!("{error}")));

    let mut is_judged = false;
    let mut judge = |case: &mut Case<'_>, call: &Call| {
        let expected = call.run(&before, "nest");
        if !expected.is_defined() {
            case.saw("calls skipped as undefined or long");
            return None;
        }
        let found = (call.repeat(&expected, &after, "nest"))
            .unwrap_or_else(|fault| fail(format!("{fault}\n{:?}", call.arguments)));
        case.saw_often("calls that passed a guard", (found.passed > 0).into());
        case.saw_often("calls that failed a guard", (found.failed > 0).into());
        case.saw_often("calls that panicked", found.result.is_err().into());
        case.saw_often("calls that tested alias scopes", (found.scoped_loads > 0).into());
        case.saw_often("calls that tested a parallel loop", (found.grouped_loads > 0).into());
        // Where the guards of several regions disagree, it is not known whose plan ran.
        if (found.passed > 0) != (found.failed > 0) || nest.idiom.is_some() {
            let verdict = if found.passed > 0 { "passed" } else { "failed" };
            plans.iter().for_each(|word| case.saw(&format!("`{word}` {verdict} its guard")));
        }
        if let Some(idiom) = nest.idiom {
            case.saw(&format!(
                "{idiom:?} {}",
                if found.passed > 0 { "ran new code" } else { "ran the original" }
            ));
        }
        is_judged = true;
        Some(expected)
    };
    for _ in 0..3 {
        let call = ordinary_call(case, &nest);
        if let Some(effects) = judge(case, &call) {
            let call = at_an_edge(case, &nest, call, &effects);
            judge(case, &call);
        }
    }
    if is_judged { Ok(()) } else { Err(Skip("no call is defined")) }
}

/// A PHI that nothing uses still makes a region yield its value, which compilers' output seldom asks.
fn without_dead_code(text: &str) -> String {
    let mut module: Module = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    let function = &mut module.functions_mut()[0];
    function.remove_dead(function.entry(), &[]);
    module.to_string()
}

/// Returns a call in which each array has a block of its own, with room on both sides.
fn ordinary_call(case: &mut Case<'_>, nest: &Nest) -> Call {
    let n = if nest.index.is_signed && case.one_in(24) { -1 } else { case.pick(&SIZES) };
    let mut m = if case.coin() { case.pick(&SIZES) } else { n + 2 };
    let most = n.max(m).max(3);
    let mut stride = case.pick(&[2 * most + 20, most + 2, most + 1, most, most - 1]);
    match nest.idiom {
        Some(Idiom::Padding) => m = case.pick(&[1, 1, 2, 2, 3, 0]),
        Some(Idiom::Channels) => {
            m = case.int(1..=4);
            stride = m * most + case.pick(&[0, 0, m, 1, -m]);
        }
        Some(Idiom::Turn) => {
            let mut strides =
                [stride, case.pick(&[1, 1, 1, 0, 2])].map(|it| it * case.pick(&[1, -1]));
            case.shuffle(&mut strides);
            [stride, m] = strides;
        }
        _ => {}
    }
    let rows = 2 * most.max(19) + 4;
    let elements = (rows * (stride.abs().max(m.abs()).max(ROW) + 1)) as usize;
    let mut random = fastrand::Rng::with_seed(case.int(0..=255));
    let index = |value: i64| Argument::Value(Datum::int(nest.index.bits, value.into()));
    let x = match nest.number {
        Number::Float(32) => Datum::from(0.7f32),
        Number::Float(_) => Datum::from(0.7f64),
        Number::Int(bits) => Datum::int(bits, 77),
    };
    let sizes = Argument::Pointer { block: SIZES_BLOCK, offset: 0 };
    let mut call = Call {
        arguments: vec![index(n), index(m), index(stride), sizes, Argument::Value(x)],
        ..Call::default()
    };
    for (block, array) in nest.arrays.iter().enumerate() {
        let mut bytes = Vec::new();
        for _ in 0..elements / 2 + elements {
            match array.element {
                Number::Float(32) => bytes.extend((0.5 + random.f32()).to_le_bytes()),
                Number::Float(_) => bytes.extend((0.5 + random.f64()).to_le_bytes()),
                Number::Int(bits) => bytes.extend((0..bits / 8).map(|_| random.u8(..))),
            }
        }
        let offset = (bytes.len() / 3).next_multiple_of(8);
        call.blocks.push(bytes);
        call.arguments.extend([Argument::Pointer { block, offset }, length(nest, elements)]);
    }
    let size = |value: i64| value.to_le_bytes().into_iter().take(nest.index.bits as usize / 8);
    let strides = case.pick(&[
        [stride, 1],
        [stride, 1],
        [1, stride],
        [1, stride],
        [0, 1],
        [-stride, 1],
        [stride, 2],
    ]);
    let is_in_bytes = nest.idiom == Some(Idiom::ByteStrides);
    let strides =
        strides.map(|it| if is_in_bytes { it * i64::from(nest.number.bits() / 8) } else { it });
    let least = if case.one_in(8) { -1 } else { 0 };
    let subscripts = (0..rows).map(|_| random.i64(least..most));
    call.blocks.push([n, m].into_iter().chain(strides).chain(subscripts).flat_map(size).collect());
    call.tables.push(SIZES_BLOCK);
    if nest.idiom == Some(Idiom::Assertion) {
        // A rehearsal reads its slices to their ends, wherever a check fails.
        call.tables.extend(0..nest.arrays.len());
    }
    for (at, array) in nest.arrays.iter().enumerate() {
        if let (Rows::Listed(record), Argument::Pointer { block, offset }) =
            (array.rows, &call.arguments[position(at)])
        {
            let room = Room {
                start: (*block, *offset),
                rows: rows as usize,
                pitch: stride as usize,
                used: most as usize,
            };
            let block = add_table(case, &mut call, array, record, &room);
            call.arguments[position(at)] = Argument::Pointer { block, offset: 0 };
            call.arguments[position(at) + 1] = length(nest, room.rows);
        }
    }
    call
}

/// Returns which argument an array is. Its length is the next.
fn position(array: usize) -> usize {
    5 + 2 * array
}

/// Cuts each table after the last record that a call has touched. One whose length is checked may
/// lose that record too.
fn cut_tables(case: &mut Case<'_>, nest: &Nest, call: &mut Call, effects: &Effects) {
    for (at, array) in nest.arrays.iter().enumerate() {
        if let (Rows::Listed(record), &Argument::Pointer { block, .. }) =
            (array.rows, &call.arguments[position(at)])
        {
            let touched =
                effects.extent(block).map_or(0, |bytes| bytes.end.div_ceil(record.bytes()));
            let rows = touched.saturating_sub(
                (array.is_checked && case.one_in(4) && array.checks_table()).into(),
            );
            call.blocks[block].truncate(rows * record.bytes());
            call.arguments[position(at) + 1] = length(nest, rows);
        }
    }
}

fn length(nest: &Nest, elements: usize) -> Argument {
    Argument::Value(Datum::int(nest.target.pointer_bits, elements as i128))
}

fn at_an_edge(case: &mut Case<'_>, nest: &Nest, mut call: Call, effects: &Effects) -> Call {
    let mut order = [0, 1, 2];
    case.shuffle(&mut order);
    cut_tables(case, nest, &mut call, effects);
    let order = order.into_iter().filter(|&at| !matches!(nest.arrays[at].rows, Rows::Listed(_)));
    let start = |array| match call.arguments[position(array)] {
        Argument::Pointer { offset, .. } => offset,
        Argument::Value(_) => unreachable!("an array is a pointer"),
    };
    let mut touched = order.filter_map(|at| Some((at, start(at), effects.extent(at)?)));
    let Some((first, start, extent)) = touched.next() else {
        return call;
    };
    let other = touched.find(|&(at, ..)| !nest.arrays[at].is_restrict);
    let size = |array: usize| nest.arrays[array].element.bits() as usize / 8;
    let end = extent.end - case.below(2) * size(first);
    match other.filter(|_| !nest.arrays[first].is_restrict && !case.one_in(3)) {
        None => {
            let elements = end.saturating_sub(start) / size(first);
            call.arguments[position(first) + 1] = length(nest, elements);
        }
        Some((second, its_start, its_extent)) => {
            let touching = (end + its_start).saturating_sub(its_extent.start);
            let offset = case.pick(&[touching, touching, start, start + size(first)]);
            let room = call.blocks[second].clone();
            call.blocks[first].extend(room);
            call.arguments[position(second)] =
                Argument::Pointer { block: first, offset: offset - offset % size(second) };
        }
    }
    call
}
