//! Counts that are right only because a loop without end would be undefined behaviour.

/// Whether `for (i = 0; i != n; i += 2)` has an exact count. For an odd `n` it never ends.
fn is_counted(attributes: &str, body: &str, metadata: &str) -> bool {
    let module = crate::parse(&format!(
        "declare void @may_exit() memory(none)
         declare void @may_print() nounwind willreturn
         define void @f(i32 noundef %n, ptr %p) {attributes} {{
         entry:
           br label %loop
         loop:
           %i = phi i32 [ 0, %entry ], [ %next, %loop ]
           {body}
           %next = add i32 %i, 2
           %more = icmp ne i32 %i, %n
           br i1 %more, label %loop, label %done{metadata}
         done:
           ret void
         }}
         !0 = distinct !{{!0, !1}}
         !1 = !{{!\"llvm.loop.mustprogress\"}}"
    ));
    crate::analyse(&module.functions()[0], |evolution| {
        evolution.backedge_count(evolution.loops().roots()[0]).exact.is_some()
    })
}

#[test]
fn a_loop_must_end_only_if_that_is_stated() {
    assert!(!is_counted("", "", ""));
    assert!(is_counted("mustprogress", "", ""));
    assert!(is_counted("", "", ", !llvm.loop !0"));
    assert!(is_counted("willreturn", "call void @may_print()", ""));
}

#[test]
fn a_loop_that_can_be_observed_makes_progress_without_ending() {
    assert!(is_counted("mustprogress", "store i8 0, ptr %p", ""));
    for body in [
        "store volatile i8 0, ptr %p",
        "%x = load atomic i8, ptr %p acquire, align 1",
        "call void @may_print()",
    ] {
        assert!(!is_counted("mustprogress", body, ""), "{body}");
    }
}

#[test]
fn a_call_that_may_not_return_is_another_way_out() {
    assert!(!is_counted("mustprogress", "call void @may_exit()", ""));
}

/// Whether a loop whose counter cannot overflow has an exact count. If its `test` never fails, the
/// overflow is undefined behaviour, unless an iteration gets stuck in `inner` first.
fn is_counted_around(test: &str, inner: &str) -> bool {
    let module = crate::parse(&format!(
        "define void @f(i32 noundef %start, i32 noundef %n) {{
         entry:
           br label %loop
         loop:
           %i = phi i32 [ %start, %entry ], [ %next, %latch ]
           %is_stuck = icmp eq i32 %i, 8
           {inner}
         latch:
           %next = add nsw i32 %i, -4
           %more = icmp {test}
           br i1 %more, label %loop, label %done
         done:
           ret void
         }}"
    ));
    crate::analyse(&module.functions()[0], |evolution| {
        evolution.backedge_count(evolution.loops().roots()[0]).exact.is_some()
    })
}

#[test]
fn a_cycle_inside_may_keep_a_counter_from_ever_overflowing() {
    let counted = "br label %inner
        inner:
          %j = phi i32 [ 0, %loop ], [ %j.next, %inner ]
          %j.next = add i32 %j, 1
          %again = icmp ult i32 %j.next, 9
          br i1 %again, label %inner, label %latch";
    let endless = "br label %inner
        inner:
          br i1 %is_stuck, label %inner, label %latch";
    let irreducible = "br i1 %is_stuck, label %left, label %right
        left:
          br label %right
        right:
          br i1 %is_stuck, label %left, label %latch";
    for test in ["uge i32 %next, %n", "ne i32 %next, %n"] {
        assert!(is_counted_around(test, "br label %latch"), "{test}");
        assert!(is_counted_around(test, counted), "{test}");
        assert!(!is_counted_around(test, endless), "{test}");
        assert!(!is_counted_around(test, irreducible), "{test}");
    }
}
