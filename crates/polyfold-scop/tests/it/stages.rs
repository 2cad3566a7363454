//! What each stage makes of a small loop.

use expect_test::{Expect, expect};
use polyfold_ir::Module;
use polyfold_scop::Search;

/// `for (i = 0; i < n; i++) if (i > 2 && a[i + 1] == 0) a[(i + 1) % m] = 1;`
const LOOP: &str = "define void @nest(ptr %a, i32 %n, i32 %m) {
    entry:
      br label %loop
    loop:
      %i = phi i32 [ 0, %entry ], [ %next, %latch ]
      %next = add i32 %i, 1
      %is_late = icmp sgt i32 %i, 2
      br i1 %is_late, label %late, label %latch
    late:
      %at = getelementptr i8, ptr %a, i32 %next
      %byte = load i8, ptr %at
      %is_zero = icmp eq i8 %byte, 0
      br i1 %is_zero, label %zero, label %latch
    zero:
      %turn = urem i32 %next, %m
      %to = getelementptr i8, ptr %a, i32 %turn
      store i8 1, ptr %to
      br label %latch
    latch:
      %more = icmp slt i32 %next, %n
      br i1 %more, label %loop, label %exit
    exit:
      ret void
    }";

/// Checks what a stage prints in each attempt that gets to it.
fn check(stage: &str, expected: Expect) {
    let mut module: Module = LOOP.parse().unwrap();
    let function = &mut module.functions_mut()[0];
    let (text, mut title) = (Search::new(function).stages(function), "");
    let own = text.split_inclusive('\n').filter(|line| {
        title = line.strip_suffix(":\n").unwrap_or(title);
        title == stage
    });
    expected.assert_eq(&String::from_iter(own));
}

#[test]
fn an_affine_branch_narrows_the_reach_and_one_on_data_makes_a_subregion() {
    check(
        "control",
        expect![[r#"
        control:
          entry runs
          loop runs
          late runs on { [i0] : i0 >= 3 }
          zero runs on { [i0] : i0 >= 3 }, if the data in late allows
          latch runs
          loop counts to 0 on [n] -> { [i0] : n <= 0 }
          loop counts to -1 + n on [n] -> { [i0] : n > 0 }
        control:
          entry runs
          loop runs
          late runs on { [i0] : i0 >= 3 }
          zero runs on { [i0] : i0 >= 3 }, if the data in late allows
          latch runs
          loop counts to 0 on [n] -> { [i0] : n <= 0 }
          loop counts to -1 + n on [n] -> { [i0] : n > 0 }
    "#]],
    );
}

#[test]
fn a_remainder_has_two_cases_at_first_and_then_only_bounds() {
    check(
        "targets",
        expect![[r#"
            targets:
              %byte reads 1 bytes at %a + 1 + i0
              store in zero writes 1 bytes at %a + 1 + i0 on [m] -> { [i0] : i0 <= m - 2 }
              store in zero writes 1 bytes at %a + 1 - m + i0 on [m] -> { [i0] : i0 >= m - 1 }
            targets:
              %byte reads 1 bytes at %a + 1 + i0
              store in zero writes 1 bytes at %a + data(0..=-1 + m)
        "#]],
    );
}

#[test]
fn a_remainder_is_long_if_its_divisor_bounds_no_counter() {
    check(
        "correction",
        expect![[r#"
        correction:
          1 + i0 wraps often around m
    "#]],
    );
}

#[test]
fn only_what_steers_or_addresses_becomes_an_obligation() {
    check(
        "obligations",
        expect![[r#"
            obligations:
              NoWrap at br in loop: 2147483647 - i0 >= 0
              NoWrap at br in loop: 2147483647 - i0 >= 0
              NoWrap at br in latch: 2147483646 - i0 >= 0
              NoWrap at br in latch: 2147483646 - i0 >= 0
              Moderate at br in loop: 17592186044416 - i0 >= 0
              NoWrap at %byte: 2147483646 - i0 >= 0
              NoWrap at store in zero: 2147483646 - i0 >= 0
              WrapsOnce at store in zero: -2 + 2*m - i0 >= 0
              Positive at store in zero: 1 + i0 >= 0
              Positive at store in zero: -1 + m >= 0
              NoWrap at store in zero: 2147483646 - i0 >= 0 on [m] -> { [i0] : i0 <= m - 2 }
              NoWrap at store in zero: 2147483646 + m - i0 >= 0 on [m] -> { [i0] : i0 >= m - 1 }
            obligations:
              NoWrap at br in loop: 2147483647 - i0 >= 0
              NoWrap at br in loop: 2147483647 - i0 >= 0
              NoWrap at br in latch: 2147483646 - i0 >= 0
              NoWrap at br in latch: 2147483646 - i0 >= 0
              Moderate at br in loop: 17592186044416 - i0 >= 0
              NoWrap at %byte: 2147483646 - i0 >= 0
              NoWrap at store in zero: 2147483646 - i0 >= 0
              Positive at store in zero: 1 + i0 >= 0
              Positive at store in zero: -1 + m >= 0
        "#]],
    );
}

#[test]
fn domains_assume_that_the_loop_runs() {
    check(
        "domains",
        expect![[r#"
        domains:
          entry: { [i0] }
          loop: [n] -> { [i0] : 0 <= i0 < n }
          late: [n] -> { [i0] : 3 <= i0 < n }
          zero: [n] -> { [i0] : 3 <= i0 < n }
          latch: [n] -> { [i0] : 0 <= i0 < n }
        domains:
          entry: { [i0] }
          loop: [n] -> { [i0] : 0 <= i0 < n }
          late: [n] -> { [i0] : 3 <= i0 < n }
          zero: [n] -> { [i0] : 3 <= i0 < n }
          latch: [n] -> { [i0] : 0 <= i0 < n }
    "#]],
    );
}

#[test]
fn a_draft_keeps_only_what_has_no_closed_form() {
    check(
        "drafts",
        expect![[r#"
        drafts:
          late: %byte, %is_zero; on data: %turn, %to, store in zero
    "#]],
    );
}
