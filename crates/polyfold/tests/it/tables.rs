//! The guard's walks and samples, as they are emitted: they must pass whenever they may.

use polyfold::Options;
use polyfold_ir::{Datum, Module};
use polyfold_oracles::calls::{Argument, Call, Link};

const IDIOMS: &str = include_str!("../../../polyfold-scop/tests/it/ir/idioms.ll");
const TABLES: &str = include_str!("../../../polyfold-scop/tests/it/ir/tables.ll");

fn optimized(force: bool) -> [Module; 2] {
    rewritten(IDIOMS, force)
}

fn rewritten(text: &str, force: bool) -> [Module; 2] {
    // With masked stores and small caches, a gate pays at small sizes.
    let before: Module = text.replace("+sse2,", "+avx,+avx2,+sse2,").parse().unwrap();
    let (mut after, mut options) = (before.clone(), Options::default());
    (options.force, options.caches) = (force, [4 << 10, 64 << 10, 512 << 10]);
    polyfold::optimize(&mut after, &options);
    [before, after.to_string().parse().unwrap()]
}

/// Returns whether the new code runs, after checking that the call does what it did.
fn passes([before, after]: &[Module; 2], name: &str, call: &Call) -> bool {
    call.repeat(&call.run(before, name), after, name).unwrap().passed > 0
}

/// Returns a call with three sizes, and a pointer to each block from `first` on.
fn call(sizes: [usize; 3], blocks: Vec<Vec<u8>>, first: usize) -> Call {
    let sizes = sizes.map(|size| Argument::Value(Datum::int(32, size as i128)));
    let pointers = (first..blocks.len()).map(|block| Argument::Pointer { block, offset: 0 });
    Call { arguments: sizes.into_iter().chain(pointers).collect(), blocks, ..Call::default() }
}

#[test]
fn the_walk_over_rows_agrees_with_comparing_every_pair() {
    let (modules, mut rng, mut outcomes) = (optimized(true), fastrand::Rng::with_seed(3), [0; 2]);
    for _ in 0..300 {
        let [n, m, p] = [rng.usize(1..7), rng.usize(1..4), rng.usize(1..4)];
        // The first element and the length of each row of `a`, `b` and `c`.
        let mut tables = [(n, p), (p, m), (n, m)]
            .map(|(count, length)| Vec::from_iter((0..count).map(|_| (rng.usize(..150), length))));
        match rng.u8(..3) {
            0 => tables[2].sort(),
            1 => tables[2].sort_by(|a, b| b.cmp(a)),
            _ => {}
        }
        let pointers = tables.iter().map(|rows| vec![0; 8 * rows.len()]);
        let mut call = call([n, m, p], [vec![3; 4 * 160]].into_iter().chain(pointers).collect(), 1);
        for (block, rows) in (1..).zip(&tables) {
            let link = |(at, row): (usize, &(usize, _))| Link {
                from: (block, 8 * at),
                to: (0, 4 * row.0),
            };
            call.links.extend(rows.iter().enumerate().map(link));
        }
        let all = [&tables[2][..], &tables[0], &tables[1]].concat();
        let are_apart =
            |a: (usize, usize), b: &(usize, usize)| a.0 + a.1 <= b.0 || b.0 + b.1 <= a.0;
        let expected = (0..n).all(|at| all[at + 1..].iter().all(|it| are_apart(all[at], it)));
        assert_eq!(passes(&modules, "product", &call), expected, "{tables:?}");
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

#[test]
fn a_test_that_seldom_holds_stays_around_its_loop() {
    let (usual, forced, side) = (optimized(false), optimized(true), 280);
    let every = |period: usize| {
        let chosen = (0..side).flat_map(|x| i32::from(x % period == 0).to_le_bytes());
        call([side, side, 0], vec![vec![1; 4 * side * side], chosen.collect()], 0)
    };
    assert!(passes(&usual, "columns", &every(1)));
    assert!(!passes(&usual, "columns", &every(50)));
    assert!(passes(&forced, "columns", &every(50)));
}

#[test]
fn shuffled_rows_are_sorted_in_batches() {
    let (modules, mut rng) = (optimized(true), fastrand::Rng::with_seed(4));
    let [n, m, p] = [270, 17, 12];
    // A row that is moved by one element meets its neighbour: in its batch, in another, or in `a`.
    for moved in [None, Some(3), Some(100), Some(269), Some(n)] {
        let mut slots = Vec::from_iter(0..n);
        rng.shuffle(&mut slots);
        let pointers = [n, p, n].map(|rows| vec![0; 8 * rows]);
        let blocks = [vec![3; 4 * m * (n + 2)]].into_iter().chain(pointers).collect();
        let mut call = call([n, m, p], blocks, 1);
        let mut link = |table, row: usize, element: usize| {
            call.links.push(Link { from: (table, 8 * row), to: (0, 4 * element) });
        };
        for (row, &slot) in slots.iter().enumerate() {
            link(3, row, slot * m + usize::from(moved == Some(row)));
            link(1, row, n * m - usize::from(moved == Some(n)));
        }
        (0..p).for_each(|row| link(2, row, n * m));
        assert_eq!(passes(&modules, "product", &call), moved.is_none(), "{moved:?}");
    }
}

/// Returns a call with sizes of 64 bits, whose first block has the elements.
fn wide_call(sizes: [usize; 3], blocks: Vec<Vec<u8>>, pointers: &[(usize, usize)]) -> Call {
    let sizes = sizes.map(|size| Argument::Value(Datum::int(64, size as i128)));
    let pointers = pointers.iter().map(|&(block, offset)| Argument::Pointer { block, offset });
    let (arguments, tables) = (sizes.into_iter().chain(pointers), (1..blocks.len()).collect());
    Call { arguments: arguments.collect(), blocks, tables, ..Call::default() }
}

#[test]
fn the_walk_over_a_triangle_agrees_with_comparing_every_pair() {
    let (modules, mut rng, mut outcomes) =
        (rewritten(TABLES, true), fastrand::Rng::with_seed(6), [0; 2]);
    for _ in 0..300 {
        // The rows of two lower triangles lie back to back in some order, but that one may be moved.
        let n = rng.usize(2..7);
        let mut rows = Vec::from_iter((0..2 * n).map(|at| (1 + at / n, at % n, 0)));
        match rng.u8(..3) {
            0 => rng.shuffle(&mut rows),
            1 => rows.reverse(),
            _ => {}
        }
        rows.iter_mut().fold(1, |free, (_, row, start)| {
            *start = free;
            free + *row + 1
        });
        let moved = &mut rows[rng.usize(..2 * n)].2;
        *moved = *moved + rng.usize(..3) - 1;
        let blocks = vec![vec![3; 4 * 50], vec![0; 8 * n], vec![0; 8 * n]];
        let mut call = wide_call([n, 0, 0], blocks, &[(1, 0), (2, 0)]);
        let link = |&(table, row, start)| Link { from: (table, 8 * row), to: (0, 4 * start) };
        call.links.extend(rows.iter().map(link));
        let expected = rows
            .iter()
            .filter(|it| it.0 == 1)
            .all(|a| rows.iter().all(|b| a == b || a.2 + a.1 < b.2 || b.2 + b.1 < a.2));
        assert_eq!(passes(&modules, "lower", &call), expected, "{rows:?}");
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}

/// Makes calls whose tables end at the last byte that the original reads, where the interpreter
/// traps. Some must run the new code, and in some the original must end before the tables would.
fn assert_reads_no_further(
    modules: &[Module; 2],
    name: &str,
    mut draw: impl FnMut(&mut fastrand::Rng) -> Call,
) {
    let (mut rng, mut passed, mut stopped) = (fastrand::Rng::with_seed(5), 0, 0);
    for _ in 0..120 {
        let mut call = draw(&mut rng);
        let whole = call.run(&modules[0], name);
        for &table in &call.tables {
            call.blocks[table].truncate(whole.extent(table).map_or(0, |bytes| bytes.end));
        }
        assert!(call.run(&modules[0], name).is_defined(), "{name}");
        match passes(modules, name, &call) {
            true => passed += 1,
            false => stopped += 1,
        }
    }
    assert!(passed > 10 && stopped > 10, "{name}: {passed} and {stopped}");
}

#[test]
fn the_guard_follows_no_index_that_a_row_may_change() {
    let modules = rewritten(TABLES, true);
    // One block has three indices, a table of three rows and the rows; the other has the source.
    let with = |indices: [i32; 3], rows: [usize; 3], source: [i32; 2]| {
        let mut own = Vec::from_iter(indices.into_iter().flat_map(i32::to_le_bytes));
        own.resize(80, 0);
        let elements = source.into_iter().flat_map(i32::to_le_bytes).collect();
        let mut call =
            wide_call([3, 2, 0], vec![elements, vec![0; 24], own], &[(2, 0), (2, 24), (1, 0)]);
        for (at, row) in rows.into_iter().enumerate() {
            call.links.push(Link { from: (1, 8 * at), to: (0, 0) });
            call.links.push(Link { from: (2, 24 + 8 * at), to: (2, row) });
        }
        assert!(call.run(&modules[0], "moved").is_defined());
        passes(&modules, "moved", &call)
    };
    assert!(with([0, 1, 2], [48, 56, 64], [5, 5]));
    assert!(with([1, 2, 0], [16, 56, 48], [5, 5]));
    // The first row holds the later indices, which are garbage until it is written.
    assert!(!with([0, 1 << 20, -7], [4, 56, 64], [1, 2]));
    // A row is an entry of the table that an earlier or a later index has passed over.
    assert!(!with([0, 2, 2], [32, 56, 64], [0, 0]));
    assert!(!with([2, 0, 0], [56, 48, 32], [0, 0]));
}

#[test]
fn the_guard_reads_no_entry_beyond_a_failure() {
    const SIDE: usize = 5;
    let modules = rewritten(TABLES, true);
    let sizes = |rng: &mut fastrand::Rng| [rng.usize(3..=SIDE), rng.usize(2..4), rng.usize(1..4)];

    // A short row fails a check, or ends a loop before it needs the later rows of another table.
    let pairs = [
        "checked_stencil",
        "checked_mirror",
        "checked_window",
        "checked_in_turn",
        "checked_swap",
        "steered",
    ];
    for (name, count) in pairs.map(|name| (name, 2)).into_iter().chain([("checked_product", 3)]) {
        assert_reads_no_further(&modules, name, |rng| {
            let blocks = (0..=count).map(|at| vec![1; if at == 0 { 1024 } else { 24 * SIDE }]);
            let pointers = Vec::from_iter((1..=count).map(|block| (block, 0)));
            let mut call = wide_call(sizes(rng), blocks.collect(), &pointers);
            for (table, row) in (1..=count).flat_map(|table| (0..SIDE).map(move |row| (table, row)))
            {
                let start = 4 * SIDE * (SIDE * table + row);
                let length = if rng.u8(..7) == 0 { rng.usize(..3) } else { SIDE };
                for (field, to) in [(0, start), (8, start + 4 * length)] {
                    call.links.push(Link { from: (table, 24 * row + field), to: (0, to) });
                }
            }
            call
        });
    }

    assert_reads_no_further(&modules, "checked_upper", |rng| {
        let mut call = wide_call([SIDE, 0, 0], vec![vec![1; 256], vec![0; 24 * SIDE]], &[(1, 0)]);
        for row in 0..SIDE {
            let (start, length) = (4 * SIDE * row, if rng.u8(..7) == 0 { 0 } else { SIDE - row });
            for (field, to) in [(0, start), (8, start + 4 * length)] {
                call.links.push(Link { from: (1, 24 * row + field), to: (0, to) });
            }
        }
        call
    });

    // The elements hold the bound of the loop, and a write to the row that has it lowers it.
    let counted = |count: usize| {
        let mut elements = vec![0; 4 * 40];
        elements[4 * 36] = count as u8;
        elements
    };
    let place = |rng: &mut fastrand::Rng, usual, last| if rng.u8(..5) == 0 { last } else { usual };
    assert_reads_no_further(&modules, "cleared", |rng| {
        let blocks = vec![counted(SIDE), vec![0; 8 * SIDE]];
        let mut call = wide_call([0, 3, 0], blocks, &[(1, 0), (0, 4 * 36)]);
        let link = |row| Link { from: (1, 8 * row), to: (0, 4 * place(rng, 3 * row, 35)) };
        call.links.extend((0..SIDE).map(link));
        call
    });
    let indices = |rng: &mut fastrand::Rng, last| {
        let indices = (0..SIDE).map(|row| place(rng, row % 3, last) as i32);
        Vec::from_iter(indices.flat_map(i32::to_le_bytes))
    };
    assert_reads_no_further(&modules, "scattered", |rng| {
        wide_call([0, 3, 0], vec![counted(SIDE), indices(rng, 12)], &[(0, 0), (1, 0), (0, 4 * 36)])
    });

    // An index chooses a short row, or one that has been written before.
    let chosen = |rng: &mut fastrand::Rng, stride, lowest: usize| {
        let mut order = Vec::from_iter(lowest..lowest + SIDE);
        rng.shuffle(&mut order);
        order[3] = order[rng.usize(2..=3)];
        let order = order.into_iter().flat_map(|row| (row as i32).to_le_bytes());
        let blocks = vec![vec![1; 256], order.collect(), vec![0; stride * SIDE]];
        let mut call = wide_call([rng.usize(3..=SIDE), 3, 0], blocks, &[(0, 0), (1, 0), (2, 0)]);
        for row in 0..SIDE {
            let (start, length) = (16 * (row + 1), place(rng, 3, 2));
            for (field, to) in [(0, start), (8, start + 4 * length)].into_iter().take(stride / 8) {
                call.links.push(Link { from: (2, stride * row + field), to: (0, to) });
            }
        }
        call
    };
    assert_reads_no_further(&modules, "sparse", |rng| chosen(rng, 24, 1));
    assert_reads_no_further(&modules, "permuted", |rng| {
        let mut call = chosen(rng, 8, 0);
        call.arguments.remove(3);
        call
    });

    // An index fails a check.
    assert_reads_no_further(&modules, "checked_indices", |rng| {
        let blocks = vec![counted(0), indices(rng, 3), indices(rng, 7)];
        wide_call([rng.usize(2..=SIDE), 3, 3], blocks, &[(0, 0), (1, 0), (2, 0)])
    });
}
