//! Questions about places and loops, on one function.

use polyfold_ir::{IntPredicate, LoopId};
use polyfold_scev::{
    Assumption, BlockDisposition, Comparison, Evolution, Expr, LoopDisposition, Monotonic,
};

const TEXT: &str = "define void @f(i32 noundef %n, i32 noundef %m, i8 %start, ptr %p) {
    entry:
      %narrow = zext i8 %start to i32
      %twelve = mul i32 %narrow, 12
      %runs = icmp sgt i32 %n, 0
      br i1 %runs, label %loop, label %done
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %latch ]
      %byte = phi i8 [ %start, %entry ], [ %following, %latch ]
      %wide = zext i8 %byte to i32
      %data = load i32, ptr %p
      %found = icmp eq i32 %i, 7
      br i1 %found, label %done, label %latch
    latch:
      %following = add i8 %byte, 1
      %next = add nsw i32 %i, 1
      %more = icmp slt i32 %next, %n
      br i1 %more, label %loop, label %done
    done:
      ret void
    }";

fn ask<const N: usize>(names: [&str; N], check: impl FnOnce(&mut Evolution, LoopId, [Expr; N])) {
    let module = crate::parse(TEXT);
    let function = &module.functions()[0];
    crate::analyse(function, |evolution| {
        let values = names.map(|name| evolution.of(function.value_named(name).unwrap()).unwrap());
        check(evolution, evolution.loops().roots()[0], values);
    });
}

#[test]
fn each_exit_has_its_own_count() {
    ask([], |evolution, lp, []| {
        let counts = ["loop", "latch"].map(|name| {
            let exiting = evolution.function().block_named(name).unwrap();
            let count = evolution.exit_count(lp, exiting).exact.unwrap();
            evolution.display(count).to_string()
        });
        assert!(counts[0] == "7" && counts[1].starts_with("(-1 + %n)"), "{counts:?}");
    });
}

#[test]
fn the_entry_and_the_back_edge_have_their_own_guards() {
    ask(["n", "m", "next"], |evolution, lp, [n, m, next]| {
        let zero = evolution.int(32, 0);
        assert!(evolution.is_entry_guarded(lp, IntPredicate::Sgt, n, zero));
        assert!(!evolution.is_entry_guarded(lp, IntPredicate::Sgt, m, zero));
        assert!(evolution.is_backedge_guarded(lp, IntPredicate::Slt, next, n));
        assert!(!evolution.is_known(IntPredicate::Slt, next, n));
    });
}

#[test]
fn a_comparison_is_invariant_if_the_loop_repeats_only_in_its_final_state() {
    ask(["n", "i"], |evolution, lp, [n, i]| {
        let zero = evolution.int(32, 0);
        let is_short = Comparison::new(IntPredicate::Slt, i, n);
        assert_eq!(evolution.monotonicity(is_short, lp), Some(Monotonic::Decreasing));
        assert_eq!(evolution.invariant_comparison(is_short, lp), None);
        let is_natural = |e| Comparison::new(IntPredicate::Sge, e, zero);
        assert_eq!(evolution.invariant_comparison(is_natural(i), lp), Some(is_natural(zero)));
    });
}

#[test]
fn dispositions_say_where_a_value_changes() {
    use BlockDisposition::{DoesNotDominate, Dominates, ProperlyDominates};
    use LoopDisposition::{Computable, Invariant, Variant};
    ask(["n", "i", "data"], |evolution, lp, values| {
        let in_loop = values.map(|e| evolution.loop_disposition(e, lp));
        assert_eq!(in_loop, [Invariant, Computable, Variant]);
        let blocks = ["latch", "loop", "done"].map(|name| evolution.function().block_named(name));
        let at_blocks = blocks.map(|block| evolution.block_disposition(values[2], block.unwrap()));
        assert_eq!(at_blocks, [ProperlyDominates, Dominates, DoesNotDominate]);
    });
}

#[test]
fn a_narrow_counter_widens_on_the_assumption_that_it_does_not_wrap() {
    ask(["byte", "wide", "narrow"], |evolution, lp, [byte, wide, narrow]| {
        let found = evolution.predicated_recurrence(wide, lp).unwrap();
        let one = evolution.int(32, 1);
        assert_eq!(found.value, evolution.recurrence(lp, &[narrow, one]));
        let sign = polyfold_scev::Sign::Unsigned;
        assert_eq!(found.assumptions, [Assumption::NoWrap { recurrence: byte, sign }]);
    });
}

#[test]
fn an_exact_division_cancels_factors_that_do_not_wrap() {
    ask(["narrow", "twelve", "m"], |evolution, _, [narrow, twelve, m]| {
        let factor = evolution.int(32, 12);
        assert_eq!(evolution.exact_udiv(twelve, narrow), factor);
        let wrapping = evolution.mul(factor, m);
        assert_ne!(evolution.exact_udiv(wrapping, factor), m);
    });
}
