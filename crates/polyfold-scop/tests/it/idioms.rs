//! Strides, remainders, searches and assertions as people write them.

use polyfold_scop::{AccessKind, Obstacle, Step};

use crate::guards::Place::{Own, Short, Within};
use crate::guards::{assert_falls_back, call, call_version};
use crate::oracle::Side;
use crate::{Case, IDIOMS, VECTORS};

fn is_exact(case: &Case) -> bool {
    case.main().statements.iter().flat_map(|s| &s.accesses).all(|access| access.is_single())
}

#[test]
fn strides_in_bytes_have_a_version_for_each_order() {
    let case = Case::new(IDIOMS, "in_bytes");
    let [Ok(by_rows), Ok(by_columns), ..] = &case.found[..] else { panic!("{:?}", case.found) };
    assert!(is_exact(&case));
    let sides =
        |sizes| [by_rows, by_columns].map(|it| call_version(&case, it, sizes, &[]) == Side::New);
    assert_eq!(sides([3, 16, 4]), [true, false]);
    assert_eq!(sides([3, 4, 12]), [false, true]);
    for sizes in [[3, 0, 4], [3, -16, 4], [3, 32, 8], [3, 4, 8]] {
        assert_eq!(sides(sizes), [false, false], "{sizes:?}");
    }
}

#[test]
fn the_count_of_channels_is_the_inner_stride_in_any_order_of_loops() {
    let case = Case::new(IDIOMS, "mirrored");
    assert!(is_exact(&case));
    assert_eq!(call(&case, [4, 15, 3], &[]), Side::New);
    assert_falls_back(call(&case, [4, 14, 3], &[]), "dense");
}

#[test]
fn a_subscript_that_wraps_around_once_is_affine() {
    let ring = Case::new(IDIOMS, "ring");
    assert!(is_exact(&ring));
    assert_eq!(call(&ring, [5, 6, 0], &[]), Side::New);
    assert_falls_back(call(&ring, [5, 7, 0], &[]), "at most once");
    // Here nothing ties the counter to the divisor, so nothing is assumed.
    assert_eq!(call(&Case::new(IDIOMS, "repeated"), [20, 3, 0], &[]), Side::New);
}

#[test]
fn the_index_that_a_search_selects_is_one_that_it_has_seen() {
    let case = Case::new(IDIOMS, "nearest");
    assert_eq!(case.main().region.loops.len(), 3);
    assert_eq!(call(&case, [4, 3, 2], &[Own, Within(24)]), Side::New);
    assert_falls_back(call(&case, [4, 3, 2], &[Own, Within(20)]), "overlap");
}

#[test]
fn the_operands_of_a_message_are_not_stored() {
    let case = Case::new(VECTORS, "asserted");
    assert_eq!(case.main().arrays.len(), 1);
    assert_eq!(call(&case, [3, 4, 5], &[Short(14)]), Side::New);
    assert_falls_back(call(&case, [3, 6, 5], &[]), "");
}

#[test]
fn a_store_stays_if_a_later_panic_may_read_it() {
    let arrays = |marker: &str| {
        let text = format!(
            "declare void @fail(ptr)
            declare void @llvm.lifetime.end.p0(ptr)
            define void @nest(i64 %n, i1 %fine) {{
            entry:
              %slot = alloca i64
              br label %loop
            loop:
              %i = phi i64 [ 0, %entry ], [ %next, %latch ]
              store i64 %i, ptr %slot
              %fits = icmp slt i64 %i, %n
              br i1 %fits, label %latch, label %fail
            latch:
              {marker}
              %next = add i64 %i, 1
              %more = icmp slt i64 %next, 9
              br i1 %more, label %loop, label %after
            after:
              br i1 %fine, label %exit, label %fail
            fail:
              call void @fail(ptr %slot)
              unreachable
            exit:
              ret void
            }}"
        );
        Case::new(&text, "nest").main().arrays.len()
    };
    assert_eq!(arrays(""), 1);
    assert_eq!(arrays("call void @llvm.lifetime.end.p0(ptr %slot)"), 0);
}

#[test]
fn a_test_around_a_strided_loop_becomes_a_gate_that_the_guard_samples() {
    let case = Case::new(IDIOMS, "columns");
    let scop = case.main();
    let gated = scop.statements.last().unwrap();
    assert_eq!((gated.loops.len(), gated.gate().is_some()), (2, true));
    assert!(gated.accesses.iter().all(|access| access.kind != AccessKind::Write));
    assert!(matches!(scop.guard.steps.last(), Some(Step::Expect(_))));
    // Around a loop along a row the test costs nothing, so it stays where it is.
    let rejection = Case::new(IDIOMS, "skipped_rows").found.remove(0).unwrap_err();
    assert_eq!(rejection.obstacle, Obstacle::LoopOnData);
}

#[test]
fn a_quotient_and_its_remainder_add_up_to_the_counter() {
    let case = Case::new(IDIOMS, "collapsed");
    assert!(is_exact(&case));
    assert_eq!(call(&case, [3, 4, 2], &[]), Side::New);
}

#[test]
fn the_counters_of_an_outer_loop_share_a_parameter() {
    let case = Case::new(IDIOMS, "eliminated");
    let reads = case.main().guard.steps.iter().filter(|step| matches!(step, Step::Read { .. }));
    assert_eq!(reads.count(), 2, "{}", case.main().display(&case.function));
    assert_eq!(call(&case, [5, 0, 0], &[]), Side::New);
}
