//! What becomes a region, what its model looks like, and why the rest does not.

use expect_test::{Expect, expect};
use polyfold_scop::Search;
use presburger::Budget;

use crate::{C, Case, RUST};

fn check_model(text: &str, name: &str, expected: Expect) {
    let case = Case::new(text, name);
    expected.assert_eq(&case.main().display(&case.function).to_string());
}

#[test]
fn a_flat_product_gets_its_dimensions_back() {
    check_model(C, "product", expect![[""]]);
}

#[test]
fn calls_that_fill_memory_write_boxes() {
    check_model(C, "blocks", expect![[""]]);
}

#[test]
fn swapped_buffers_make_even_and_odd_statements() {
    check_model(C, "swapped", expect![[""]]);
}

#[test]
fn data_makes_accesses_approximate() {
    check_model(C, "on_data", expect![[""]]);
}

#[test]
fn a_block_splits_into_independent_statements() {
    let case = Case::new(C, "roots");
    let sets_errno = case
        .main()
        .statements
        .iter()
        .map(|statement| statement.sets_errno);
    assert_eq!(Vec::from_iter(sets_errno), [true, false]);
}

#[test]
fn each_obstacle_has_a_reason_and_inner_loops_get_their_turn() {
    let mut outcomes = String::new();
    let in_c = ["calls", "ported", "searches", "rows", "unbounded", "pragma"].map(|name| (C, name));
    for (text, name) in in_c.into_iter().chain([(RUST, "indexed")]) {
        for found in Case::new(text, name).found {
            outcomes += &match found {
                Ok(scop) => format!("{name}: a model of {} loops\n", scop.region.loops.len()),
                Err(rejection) => format!("{name}: {rejection}\n"),
            };
        }
    }
    expect![[""]].assert_eq(&outcomes);
}

#[test]
fn the_parts_of_a_region_can_be_asked_for() {
    let mut function = Case::new(C, "product").function;
    let mut search = Search::new(&mut function);
    let mut depths = Vec::new();
    while let Some(found) = search.next(&function) {
        depths.push(found.unwrap().region.loops.len());
        search.retry_parts();
    }
    assert_eq!(depths, [3, 2, 1]);
}

#[test]
fn a_spent_budget_is_a_rejection() {
    let case = Budget::new(100).run(|| Case::new(C, "product"));
    assert_eq!(case.found.len(), 3);
    for found in case.found {
        assert!(found.unwrap_err().reason.contains("too complex"));
    }
}
