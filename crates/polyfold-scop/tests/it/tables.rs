//! Rows behind pointers, and tables of indices.

use polyfold_ir::{Datum, Interpreter, Type};
use polyfold_scop::{Obstacle, Scop};

use crate::guards::assert_falls_back;
use crate::oracle::{Side, check};
use crate::{Case, IDIOMS, VECTORS};

const TABLES: &str = include_str!("ir/tables.ll");

/// The elements of the block that holds all the rows of a call.
const ELEMENTS: usize = 1024;

/// An array argument. Places and lengths count elements of the call's block.
#[derive(Clone, Debug)]
enum Argument {
    Flat(i64),
    Indices(Vec<i32>),
    /// The place and the length of each row.
    Table(Vec<(i64, i64)>),
}

use Argument::{Flat, Indices, Table};

/// Returns a table of rows that follow one another.
fn rows(start: i64, count: i64, length: i64) -> Argument {
    Table((0..count).map(|row| (start + row * length, length)).collect())
}

/// Calls a function. Each table has just the entries that are given.
fn call(case: &Case, sizes: [i64; 3], arguments: &[Argument]) -> Side {
    call_version(case, case.main(), sizes, arguments)
}

fn call_version(case: &Case, scop: &Scop, sizes: [i64; 3], arguments: &[Argument]) -> Side {
    let mut interpreter = Interpreter::new(&case.module);
    interpreter.set_fuel(100_000);
    let bytes = Vec::from_iter((0..4 * ELEMENTS).map(|at| (at * 7 % 251) as u8));
    let block = interpreter.allocate(&bytes).unwrap();
    let is_rust = case.function.attributes().string("probe-stack").is_some();
    let record = |&(place, length): &(i64, i64)| {
        let start = block.address() as i64 + 4 * place;
        match case.function.name() {
            _ if is_rust => vec![length, start, length],
            "vectors" | "sparse" | "checked_upper" => vec![start, start + 4 * length, 0],
            "records" => vec![start, length, 0],
            _ => vec![start],
        }
    };
    let (mut args, mut arrays, mut count) = (Vec::new(), arguments.iter(), ELEMENTS);
    for (at, arg) in case.function.args().enumerate() {
        if let Type::Int(bits) = *case.function.ty(arg) {
            args.push(Datum::int(bits, sizes.get(at).map_or(count as i128, |&size| size.into())));
            continue;
        }
        let bytes: Vec<u8> = match arrays.next().unwrap() {
            Flat(place) => {
                args.push(block.offset(4 * place).into());
                continue;
            }
            Indices(indices) => indices.iter().flat_map(|index| index.to_le_bytes()).collect(),
            Table(rows) => {
                count = rows.len();
                rows.iter().flat_map(record).flat_map(i64::to_le_bytes).collect()
            }
        };
        args.push(interpreter.allocate(&bytes).unwrap().into());
    }
    check(interpreter, &case.function, scop, &args)
}

#[test]
fn every_spelling_of_a_product_has_the_subscripts_of_the_flat_one() {
    for text in [IDIOMS, VECTORS] {
        let case = Case::new(text, "product");
        let model = case.main().display(&case.function).to_string();
        for subscripts in ["[i0, i1] }", "[i0, i2] }", "[i2, i1] }"] {
            assert!(model.contains(subscripts), "{model}");
        }
        assert!(case.main().statements.iter().flat_map(|s| &s.accesses).all(|a| a.is_single()));
    }
}

#[test]
fn a_written_row_must_meet_no_other() {
    let case = Case::new(IDIOMS, "product");
    let with = |b, c| call(&case, [3, 4, 2], &[rows(0, 3, 2), b, c]);
    let table = |places: &[i64]| Table(places.iter().map(|&place| (place, 4)).collect());
    assert_eq!(with(rows(6, 2, 4), rows(14, 3, 4)), Side::New);
    assert_eq!(with(table(&[0, 0]), table(&[30, 10, 20])), Side::New);
    for c in [[30, 10, 30], [30, 10, 13], [30, 10, 5], [97, 10, 20]] {
        assert_falls_back(with(rows(100, 2, 4), table(&c)), "overlap no other row");
    }
}

#[test]
fn rows_and_flat_arrays_must_not_meet() {
    let case = Case::new(IDIOMS, "flattened");
    assert_eq!(call(&case, [3, 4, 0], &[rows(0, 3, 4), Flat(12)]), Side::New);
    assert_falls_back(call(&case, [3, 4, 0], &[rows(0, 3, 4), Flat(11)]), "no other memory");
    // The copy looks its row up by itself, so nothing reads the table as an array.
    assert_eq!(case.main().statements[0].accesses.len(), 2);
}

#[test]
fn a_row_with_a_fixed_number_is_one_of_the_others() {
    assert_eq!(call(&Case::new(IDIOMS, "first_row"), [3, 4, 0], &[rows(0, 3, 4)]), Side::New);
}

#[test]
fn a_short_row_or_table_takes_the_original() {
    let case = Case::new(VECTORS, "product");
    let with = |b| call(&case, [3, 4, 2], &[rows(0, 3, 2), b, rows(100, 3, 4)]);
    assert_eq!(with(rows(50, 2, 4)), Side::New);
    assert_eq!(with(rows(50, 3, 5)), Side::New);
    assert_falls_back(with(rows(50, 2, 3)), "no check fails");
    assert_falls_back(with(Table(vec![(50, 4), (60, 3)])), "one length");
    // The oracle panics if the guard reads an entry that is not there.
    assert_falls_back(with(rows(50, 1, 4)), "no check fails");
    assert_falls_back(with(rows(50, 0, 4)), "no check fails");
}

#[test]
fn the_length_of_a_row_may_bound_a_loop() {
    let ragged = Table(vec![(0, 4), (10, 4), (20, 5)]);
    for name in ["vectors", "records"] {
        let case = Case::new(IDIOMS, name);
        assert_eq!(case.main().region.loops.len(), 2, "{name}");
        assert_eq!(call(&case, [3, 0, 0], &[rows(0, 3, 4)]), Side::New, "{name}");
        assert_falls_back(call(&case, [3, 0, 0], std::slice::from_ref(&ragged)), "one length");
    }
    let zipped = Case::new(VECTORS, "zipped");
    assert_eq!(call(&zipped, [0; 3], &[rows(100, 4, 3), rows(0, 3, 4)]), Side::New);
    assert_falls_back(call(&zipped, [0; 3], &[rows(100, 4, 9), ragged]), "one length");
}

#[test]
fn a_table_that_the_guard_cannot_walk_is_refused() {
    let obstacle = |name| Case::new(IDIOMS, name).found[0].clone().unwrap_err().obstacle;
    assert_eq!(obstacle("sentinel"), Obstacle::ExitOnData);
    assert_eq!(obstacle("rotated"), Obstacle::TableWritten);
    assert_eq!(obstacle("chosen"), Obstacle::UnknownRows);
}

#[test]
fn the_length_of_a_slice_shows_that_rows_behind_a_test_exist() {
    let case = Case::new(VECTORS, "marked");
    assert_eq!(case.main().region.loops.len(), 2);
    // With `p = 0` the original reads no entry of the second table.
    for p in [0, 2] {
        let with = |count| call(&case, [3, 4, p], &[rows(0, 3, 4), rows(50, count, 4)]);
        assert_eq!(with(3), Side::New);
        (0..3).for_each(|count| assert_falls_back(with(count), "no check fails"));
    }
}

#[test]
fn rows_that_are_used_as_a_triangle_may_be_one() {
    let case = Case::new(TABLES, "checked_upper");
    let [square, triangle] = [0, 1].map(|version| case.found[version].as_ref().unwrap());
    let with =
        |scop, rows: [(i64, i64); 3]| call_version(&case, scop, [3, 0, 0], &[Table(rows.into())]);
    assert_eq!(with(square, [(0, 3), (3, 3), (6, 3)]), Side::New);
    assert_falls_back(with(square, [(0, 3), (3, 2), (5, 1)]), "one length");
    assert_eq!(with(triangle, [(0, 3), (3, 2), (5, 1)]), Side::New);
    assert_eq!(with(triangle, [(3, 3), (1, 2), (0, 1)]), Side::New);
    assert_falls_back(with(triangle, [(0, 3), (3, 2), (4, 1)]), "no other row");
    assert_falls_back(with(triangle, [(0, 3), (3, 1), (5, 1)]), "form a triangle");
    assert_falls_back(with(triangle, [(0, 2), (3, 1), (5, 0)]), "no check fails");
}

#[test]
fn tables_may_be_swapped_or_loaded_again() {
    for (name, loops) in [("checked_swap", 3), ("turned", 2)] {
        assert_eq!(Case::new(TABLES, name).main().region.loops.len(), loops, "{name}");
    }
}

#[test]
fn a_length_beside_a_raw_pointer_says_nothing_of_its_table() {
    let refusal = Case::new(TABLES, "beside_a_view").found[0].clone().unwrap_err();
    assert_eq!(refusal.obstacle, Obstacle::UnknownRows);
}

#[test]
fn the_remainder_of_an_index_lies_below_its_divisor() {
    let case = Case::new(TABLES, "grouped");
    let with =
        |x, labels: [i32; 3]| call(&case, [3, 4, 2], &[Flat(12), Flat(x), Indices(labels.into())]);
    assert_eq!(with(0, [901, 0, 6]), Side::New);
    assert_eq!(with(20, [901, 0, 6]), Side::New);
    assert_falls_back(with(19, [901, 0, 6]), "do not overlap");
    assert_falls_back(with(0, [901, -1, 6]), "go forward");
}

#[test]
fn a_test_for_an_empty_vector_makes_no_cases() {
    let case = Case::new(TABLES, "sized");
    assert_eq!(case.main().region.loops.len(), 2);
    assert!(case.main().statements.iter().all(|it| it.domain.disjunct_count() == 1));
}

#[test]
fn a_read_through_indices_is_affine_and_bounded_by_their_extremes() {
    let case = Case::new(IDIOMS, "gathered");
    assert!(case.main().statements.iter().flat_map(|s| &s.accesses).all(|a| a.is_single()));
    let with =
        |indices: [i32; 3]| call(&case, [3, 4, 0], &[Flat(24), Flat(8), Indices(indices.into())]);
    assert_eq!(with([3, -2, 3]), Side::New);
    assert_eq!(with([5, 9, 7]), Side::New);
    assert_falls_back(with([0, 4, 1]), "do not overlap");
}

#[test]
fn rows_that_indices_choose_are_an_array_of_their_own() {
    let case = Case::new(TABLES, "sparse");
    assert!(case.main().statements.iter().flat_map(|s| &s.accesses).all(|a| a.is_single()));
    // The row that no index names is short, and lies in the array that is written.
    let b = Table(vec![(10, 4), (0, 1), (20, 4)]);
    let with =
        |columns: [i32; 3]| call(&case, [3, 4, 0], &[Flat(0), Indices(columns.into()), b.clone()]);
    assert_eq!(with([3, 1, 3]), Side::New);
    assert_falls_back(with([3, 2, 1]), "one length");

    let case = Case::new(TABLES, "permuted");
    let with = |order: [i32; 3]| call(&case, [3, 4, 0], &[Indices(order.into()), rows(0, 4, 4)]);
    assert_eq!(with([3, 0, 2]), Side::New);
    assert_falls_back(with([3, 0, 3]), "no other row");

    // An index that the original passes over need not name a row.
    let refusal = Case::new(TABLES, "every_other").found[0].clone().unwrap_err();
    assert_eq!(refusal.obstacle, Obstacle::UnknownRows);
}

#[test]
fn the_work_that_repays_a_walk_is_that_of_all_cases_of_a_subscript() {
    let pays = Case::new(TABLES, "clamped").main().guard.pays.to_string();
    assert_eq!(pays, "16*n <= m*p*n");
}

#[test]
fn no_table_refutes_a_model() {
    let mut rng = fastrand::Rng::with_seed(2);
    let names = ["product", "first_row", "vectors", "records"].map(|name| (IDIOMS, name));
    for (text, name) in
        names.into_iter().chain(["product", "zipped", "marked"].map(|name| (VECTORS, name)))
    {
        let case = Case::new(text, name);
        let mut passed = 0;
        for _ in 0..40 {
            let sizes = [(); 3].map(|()| rng.i64(1..4));
            let tables = [(); 3].map(|()| {
                let count = if text == VECTORS && rng.u8(..8) == 0 { rng.usize(..3) } else { 3 };
                let row = |_| (rng.i64(0..200), if rng.u8(..12) == 0 { rng.i64(0..6) } else { 3 });
                Table((0..count).map(row).collect())
            });
            passed += usize::from(call(&case, sizes, &tables) == Side::New);
        }
        assert!((1..40).contains(&passed), "{name}: {passed}");
    }
}
