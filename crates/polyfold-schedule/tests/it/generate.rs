use expect_test::{Expect, expect};
use polyfold_oracles::{schedules, seeded};
use polyfold_schedule::Generator;
use presburger::{Budget, ErrorKind};

#[test]
fn code_runs_each_instance_once_in_the_order_of_time() {
    seeded(60, schedules::loops);
}

fn check(tree: &str, expected: Expect) {
    expected.assert_eq(&Generator::new().generate(&tree.parse().unwrap()).unwrap().to_string());
}

#[test]
fn separation_leaves_no_guard_in_a_loop() {
    let tree = r#"
domain: "{ A[i] : 0 <= i < 20; B[i] : 10 <= i < 30 }"
child:
  schedule: "[{ A[i] -> [(i)]; B[i] -> [(i)] }]"
  options: "{ separate[0] }"
"#;
    check(
        tree,
        expect![[r#"
        for (int c0 = 0; c0 <= 9; c0 += 1)
          A(c0);
        for (int c0 = 10; c0 <= 19; c0 += 1) {
          A(c0);
          B(c0);
        }
        for (int c0 = 20; c0 <= 29; c0 += 1)
          B(c0);
    "#]],
    );
}

#[test]
fn full_tiles_are_isolated_and_unrolled() {
    let tree = r#"
domain: "[n] -> { S[i] : 0 <= i < n }"
child:
  schedule: "[{ S[i] -> [(floor(i/3))] }, { S[i] -> [(i)] }]"
  options: "[n] -> { isolate[[] -> [t, i]] : 0 <= t and 3t + 2 < n; [isolate[] -> unroll[1]] }"
"#;
    check(
        tree,
        expect![[r#"
        for (int c0 = 0; c0 < floord(n, 3); c0 += 1) {
          S(3 * c0);
          S(3 * c0 + 1);
          S(3 * c0 + 2);
        }
        {
          int c0 = floord(n, 3);
          if (c0 == 0)
            for (int c1 = 0; c1 < n; c1 += 1)
              S(c1);
          if (n >= 3)
            for (int c1 = 3 * c0; c1 < n; c1 += 1)
              S(c1);
        }
    "#]],
    );
}

#[test]
fn extensions_guards_and_marks_appear() {
    let tree = r#"
domain: "[n] -> { S[i] : 0 <= i < n }"
child:
  guard: "[n] -> { [] : n >= 8 }"
  child:
    schedule: "[{ S[i] -> [(floor(i/4))] }]"
    child:
      extension: "{ [t] -> Load[t] }"
      child:
        sequence:
        - filter: "{ Load[t] }"
        - filter: "{ S[i] }"
          child:
            mark: "points"
"#;
    check(
        tree,
        expect![[r#"
        if (n >= 8)
          for (int c0 = 0; c0 < floord(n + 3, 4); c0 += 1) {
            Load(c0);
            // points
            for (int c1 = 4 * c0; c1 <= min(n - 1, 4 * c0 + 3); c1 += 1)
              S(c1);
          }
    "#]],
    );
}

#[test]
fn endless_loops_and_spent_budgets_are_errors() {
    let generate = |times: &str| Generator::new().generate_from_map(&times.parse()?);
    assert_eq!(generate("{ S[i] -> [i] : i >= 0 }").unwrap_err().kind(), ErrorKind::Unbounded);
    let times = "[n] -> { S[i, j] -> [i + j, 2j] : 0 <= j <= i < n }".parse().unwrap();
    assert_eq!(
        Budget::new(1).run(|| Generator::new().generate_from_map(&times)).unwrap_err().kind(),
        ErrorKind::Budget
    );
}
