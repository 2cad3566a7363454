//! Counters, windows, triangles and checks as people write them.

use polyfold_ir::{Datum, Interpreter, Module};
use polyfold_scop::{Lookup, Obstacle, Scop};

use crate::Case;
use crate::guards::Place::{self, Filled, Null, Own, Within};
use crate::guards::{assert_falls_back, call, call_version};
use crate::oracle::Side;

const CONTROL: &str = include_str!("ir/control.ll");

fn is_exact(scop: &Scop) -> bool {
    scop.statements.iter().flat_map(|it| &it.accesses).all(|access| access.is_single())
}

/// Returns the positions of the versions whose guards a call passes.
fn passing(case: &Case, sizes: [i64; 3], places: &[Place]) -> Vec<usize> {
    let versions = case.found.iter().flatten().enumerate();
    let passes = versions.filter(|(_, it)| call_version(case, it, sizes, places) == Side::New);
    passes.map(|(at, _)| at).collect()
}

#[test]
fn each_order_and_sign_of_two_strides_has_one_version() {
    let case = Case::new(CONTROL, "turned");
    assert!(case.found.iter().flatten().all(is_exact));
    let strides = [[5, 1], [5, -1], [-5, 1], [-5, -1], [1, 5], [1, -5], [-1, 5], [-1, -5]];
    let mut taken = strides.map(|[across, down]| passing(&case, [4, across, down], &[])).concat();
    taken.sort_unstable();
    assert_eq!(taken, Vec::from_iter(0..8));
    for [across, down] in [[0, 1], [-3, 1], [8, -2]] {
        assert_eq!(passing(&case, [4, across, down], &[]), []);
    }
}

#[test]
fn a_factor_of_the_subscripts_is_not_the_unit_of_a_stride() {
    assert_eq!(call(&Case::new(CONTROL, "halved"), [3, 32, 4], &[]), Side::New);
}

#[test]
fn the_first_row_has_the_shape_of_the_others_if_strides_count_bytes() {
    let case = Case::new(CONTROL, "first_row");
    assert!(is_exact(case.main()));
    assert_eq!(call(&case, [3, 16, 4], &[]), Side::New);
}

#[test]
fn a_padded_window_is_affine_for_strides_of_one_and_two() {
    let case = Case::new(CONTROL, "padded");
    assert_eq!(Vec::from_iter(case.found.iter().flatten().map(is_exact)), [true, true, false]);
    assert_eq!([1, 2, 3].map(|stride| passing(&case, [8, stride, 1], &[])[0]), [0, 1, 2]);
}

#[test]
fn a_divisor_that_is_loaded_again_is_expected_to_be_the_same() {
    let case = Case::new(CONTROL, "reloaded");
    assert!(is_exact(case.main()));
    assert_eq!(call(&case, [2, 9, 3], &[Filled(3)]), Side::New);
    assert_falls_back(call(&case, [2, 9, 3], &[Filled(3), Own, Within(0)]), "has not changed");
}

#[test]
fn a_split_counter_makes_a_loop_over_one_row() {
    let case = Case::new(CONTROL, "split");
    assert!(is_exact(case.main()) && case.main().region.loops.len() == 2);
    assert_eq!(call(&case, [11, 4, 3], &[]), Side::New);
}

#[test]
fn splitting_a_counter_changes_no_result() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (sign, test) in ["s", "u"]
        .into_iter()
        .flat_map(|sign| ["ne", "slt", "ult", "sle", "ule"].map(|it| (sign, it)))
    {
        let tested = rng.choice(["%c", "%next"]).unwrap();
        let (wide, cut) = rng.choice([(8, "bitcast"), (16, "trunc")]).unwrap();
        let dividend = if wide == 8 { "%c" } else { "%narrow" };
        let text = format!(
            "define i32 @nest(i{wide} %first, i{wide} %bound, i8 %m) {{
            entry:
              br label %outer
            outer:
              %c = phi i{wide} [ %first, %entry ], [ %next, %latch ]
              %hash = phi i32 [ 0, %entry ], [ %mixed, %latch ]
              %narrow = {cut} i{wide} %c to i8
              %q = {sign}div i8 {dividend}, %m
              %r = {sign}rem i8 {dividend}, %m
              br label %inner
            inner:
              %part = phi i8 [ %q, %outer ], [ %r, %inner ]
              %again = phi i1 [ true, %outer ], [ false, %inner ]
              %old = phi i32 [ %hash, %outer ], [ %mixed, %inner ]
              %scaled = mul i32 %old, 31
              %wide = zext i8 %part to i32
              %mixed = add i32 %scaled, %wide
              br i1 %again, label %inner, label %latch
            latch:
              %next = add i{wide} %c, 1
              %more = icmp {test} i{wide} {tested}, %bound
              br i1 %more, label %outer, label %exit
            exit:
              ret i32 %mixed
            }}"
        );
        let Case { module, function, .. } = Case::new(&text, "nest");
        assert!(function.verify().is_ok() && function.block_named("row").is_some());
        for _ in 0..60 {
            let [first, bound] = [(); 2].map(|()| Datum::int(wide, rng.i16(-200..200).into()));
            let args = [first, bound, Datum::int(8, rng.i8(-9..40).into())];
            let [before, after] =
                [(&module.functions()[0], 10_000), (&function, 100_000)].map(|(function, fuel)| {
                    let mut interpreter = Interpreter::new(&module);
                    interpreter.set_fuel(fuel);
                    interpreter.run(function, &args, &mut ()).ok()
                });
            assert!(before.is_none() || before == after, "{sign} {test} {tested} {args:?}");
        }
    }
}

#[test]
fn a_packed_triangle_has_rows_and_a_tight_range() {
    for (name, elements) in [("lower", 15), ("upper", 15), ("counted", 10)] {
        let case = Case::new(CONTROL, name);
        assert!(case.found[0].as_ref().is_ok_and(is_exact), "{name}: {:?}", case.found[0]);
        assert!(case.main().arrays.iter().any(|it| matches!(it.lookup(), Some(Lookup::Packed(_)))));
        // The range of the last one ends a whole row after the start of its last row.
        let slack = if name == "counted" { 3 } else { 0 };
        assert_eq!(
            call(&case, [5, 0, 0], &[Own, Within(4 * (elements + slack))]),
            Side::New,
            "{name}"
        );
        assert_falls_back(call(&case, [5, 0, 0], &[Own, Within(4 * (elements - 2))]), "overlap");
        (-1..5).for_each(|n| _ = call(&case, [n, 0, 0], &[]));
    }
}

#[test]
fn rows_that_run_into_one_another_make_no_triangle() {
    let case = Case::new(CONTROL, "overlong");
    assert!(!is_exact(case.main()));
    assert_eq!(call(&case, [4, 0, 0], &[]), Side::New);
}

#[test]
fn a_subscript_may_wrap_around_at_both_ends() {
    let case = Case::new(CONTROL, "torus");
    assert!(is_exact(case.main()));
    assert_eq!([1, 2, 7].map(|n| call(&case, [n, 0, 0], &[])), [(); 3].map(|()| Side::New));
}

#[test]
fn a_reflected_subscript_stays_in_its_row() {
    let case = Case::new(CONTROL, "reflected");
    assert!(is_exact(case.main()));
    let printed = case.main().display(&case.function).to_string();
    assert!(printed.contains("in[][m]: 4 bytes, at %in\n"), "{printed}");
    assert_eq!([0, 2, 7].map(|r| call(&case, [3, 5, r], &[])), [(); 3].map(|()| Side::New));
}

#[test]
fn a_test_of_two_counters_for_zero_is_affine() {
    let case = Case::new(CONTROL, "corner");
    assert!(case.main().statements.iter().all(|it| it.branching.is_none()));
    assert_eq!(call(&case, [3, 5, 0], &[]), Side::New);
}

#[test]
fn a_load_behind_a_gate_waits_for_a_witness() {
    let case = Case::new(CONTROL, "chosen");
    assert!(case.main().statements.iter().any(|it| it.gate().is_some()));
    assert_eq!(call(&case, [4, 3, 0], &[Filled(1), Own, Filled(9)]), Side::New);
    assert_falls_back(call(&case, [4, 3, 0], &[Filled(0), Own, Null]), "early on");
}

/// Returns what becomes of a loop that checks each element of `%a`, and then stores it. The line
/// `then` follows the check.
fn checking(attribute: &str, panic: &str, target: &str, then: &str) -> Result<Scop, Obstacle> {
    let text = format!(
        "declare void @{panic}() noreturn
        declare i32 @spin(i64) nounwind memory(none)
        define void @nest(i64 %n, ptr {attribute} %a, ptr %b) {{
        entry:
          br label %loop
        loop:
          %i = phi i64 [ 0, %entry ], [ %next, %latch ]
          %from = getelementptr i32, ptr %a, i64 %i
          %value = load i32, ptr %from
          %fits = icmp ult i32 %value, 256
          br i1 %fits, label %latch, label %fail
        latch:
          {then}
          %next = add i64 %i, 1
          %to = getelementptr i32, ptr {target}, i64 %next
          store i32 %value, ptr %to
          %more = icmp slt i64 %next, %n
          br i1 %more, label %loop, label %exit
        fail:
          call void @{panic}()
          unreachable
        exit:
          ret void
        }}"
    );
    let mut case = Case::new(&text, "nest");
    assert_eq!(
        case.function.to_string(),
        text.parse::<Module>().unwrap().functions()[0].to_string()
    );
    case.found.remove(0).map_err(|rejection| rejection.obstacle)
}

#[test]
fn a_check_on_data_is_rehearsed_only_where_that_is_harmless() {
    let (panic, sized) = ("_RNv4core5panic", "noalias readonly dereferenceable(400)");
    let rehearsal = checking(sized, panic, "%b", "").unwrap().guard.rehearsal.unwrap();
    let written =
        rehearsal.scop.statements.iter().flat_map(|it| &it.accesses).filter(|it| it.is_write());
    assert_eq!(
        Vec::from_iter(written.map(|it| rehearsal.scop.array(it.array).id.to_string())),
        ["passed"]
    );
    assert!(rehearsal.scop.context.to_string().contains("n <= 100"), "{}", rehearsal.scop.context);
    for (attribute, panic, target) in
        [("nonnull", panic, "%b"), (sized, "abort", "%b"), (sized, panic, "%a")]
    {
        assert_eq!(checking(attribute, panic, target, "").err(), Some(Obstacle::CheckOnData));
    }
}

#[test]
fn no_call_that_may_not_return_is_tried_before_a_rehearsal() {
    let (sized, call) = ("noalias readonly dereferenceable(400)", "%spun = call i32 @spin(i64 %n)");
    let obstacle = checking(sized, "_RNv4core5panic", "%b", call).unwrap_err();
    assert!(obstacle.to_string().contains("may not return"), "{obstacle}");
}
