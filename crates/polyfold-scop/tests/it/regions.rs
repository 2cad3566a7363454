//! What becomes a region, what its model looks like, and why the rest does not.

use expect_test::{Expect, expect};
use polyfold_scop::{Obstacle, Search};
use presburger::Budget;

use crate::{C, Case, RUST};

fn check_model(text: &str, name: &str, expected: Expect) {
    let case = Case::new(text, name);
    expected.assert_eq(&case.main().display(&case.function).to_string());
}

#[test]
fn a_flat_product_gets_its_dimensions_back() {
    check_model(
        C,
        "product",
        expect![[r#"
        guard:
          m = %m
          p = %p
          the loops run: 1 <= m && 1 <= p
          n = %n
          no integer wraps: p*n <= p + 4294967295
          C_end = %C + 8*m*n
          A_end = %A + 8*p*n
          C and A do not overlap: C_end <= %A || A_end <= %C
          B_end = %B + 8*m*p
          C and B do not overlap: C_end <= %B || B_end <= %C
        arrays:
          A[][p]: 8 bytes, at %A
          B[][m]: 8 bytes, at %B
          C[][m]: 8 bytes, at %C
          s_038_in: 8 bytes, the operand of %s.038
          s_0_lcssa_in: 8 bytes, the operand of %s.0.lcssa
        statements:
          [n, m] -> { S0[i0, i1] : 0 <= i0 < n and 0 <= i1 < m }
            writes { S0[i0, i1] -> s_038_in[] }
          [n, m, p] -> { S1[i0, i1, i2] : 0 <= i0 < n and 0 <= i1 < m and 0 <= i2 < p }
            reads { S1[i0, i1, i2] -> s_038_in[] }
            reads { S1[i0, i1, i2] -> A[i0, i2] }
            reads { S1[i0, i1, i2] -> B[i2, i1] }
            writes { S1[i0, i1, i2] -> s_0_lcssa_in[] }
            writes { S1[i0, i1, i2] -> s_038_in[] }
          [n, m] -> { S2[i0, i1] : 0 <= i0 < n and 0 <= i1 < m }
            reads { S2[i0, i1] -> s_0_lcssa_in[] }
            writes { S2[i0, i1] -> C[i0, i1] }
    "#]],
    );
}

#[test]
fn calls_that_fill_memory_write_boxes() {
    check_model(
        C,
        "blocks",
        expect![[r#"
            guard:
              n = %n
              m = %m
              p = %p
              sizes are moderate: n <= 1099511627776 && m <= 1099511627776 && p <= 1099511627776
              the loops run: 1 <= m && 1 <= p
              the loops end: 1 <= n
              no integer wraps: m*p*n <= 72057594037927936
              b_end = %b + 4*p + 4
              a_end = %a + 4*m*p*n
              b and a do not overlap: b_end <= %a || a_end <= %b
            arrays:
              a[][m][p]: 4 bytes, at %a
              b[]: 4 bytes, at %b
            statements:
              [n] -> { S0[i0] : 0 <= i0 < n }
                writes { S0[i0] -> a[i0, o1, o2] : 0 <= o1 < m and 0 <= o2 < p }
              [n, m, p] -> { S1[i0, i1, i2] : 0 <= i0 < n and 0 <= i1 < m and 0 <= i2 < p }
                reads { S1[i0, i1, i2] -> b[i2] }
                reads { S1[i0, i1, i2] -> a[i0, i1, i2] }
                writes { S1[i0, i1, i2] -> a[i0, i1, i2] }
              [n] -> { S2[i0] : 0 <= i0 < n }
                reads { S2[i0] -> b[o0] : 0 <= o0 < p }
                writes { S2[i0] -> b[o0] : 0 < o0 <= p }
        "#]],
    );
}

#[test]
fn swapped_buffers_make_even_and_odd_statements() {
    check_model(
        C,
        "swapped",
        expect![[r#"
        guard:
          m = %m
          the loops run: 2 <= m
          b_end = %b + 4*m
          a_end = %a + 4*m
          n = %n
          b_start = %b + min(4, (2 <= n ? 0 : 1152921504606846976))
          b and a do not overlap: b_end <= %a || a_end <= b_start
        arrays:
          a[]: 4 bytes, at %a
          b[]: 4 bytes, at %b
          b_addr_024: 8 bytes, the value %b.addr.024
        statements:
          [n, m] -> { S0[i0, i1] : i0 mod 2 = 0 and 0 <= i0 < n and 0 <= i1 <= m - 2 }
            reads { S0[i0, i1] -> a[i1] }
            reads { S0[i0, i1] -> a[i1 + 1] }
            writes { S0[i0, i1] -> b[i1 + 1] }
          [n, m] -> { S1[i0, i1] : i0 mod 2 = 1 and 0 <= i0 < n and 0 <= i1 <= m - 2 }
            reads { S1[i0, i1] -> b[i1] }
            reads { S1[i0, i1] -> b[i1 + 1] }
            writes { S1[i0, i1] -> a[i1 + 1] }
          [n] -> { S2[] : n mod 2 = 1 }
            writes { S2[] -> b_addr_024[] }
          [n] -> { S3[] : n mod 2 = 0 }
            writes { S3[] -> b_addr_024[] }
    "#]],
    );
}

#[test]
fn data_makes_accesses_approximate() {
    check_model(
        C,
        "on_data",
        expect![[r#"
        guard:
          n = %n
          b_end = %b + max(64, 8*n - 4)
          c_end = %c + n
          b and c do not overlap: b_end <= %c || c_end <= %b
          a_end = %a + 4*n + 4
          a and c do not overlap: a_end <= %c || c_end <= %a
          a and b do not overlap: a_end <= %b || b_end <= %a
        arrays:
          c[]: 1 bytes, at %c
          b[]: 4 bytes, at %b
          a[]: 4 bytes, at %a
          v3_in: 1 bytes, the operand of %3
        statements:
          [n] -> { S0[i0] : 0 <= i0 < n }
            reads { S0[i0] -> c[i0] }
            reads { S0[i0] -> b[o0] : 0 <= o0 <= 15 }
            reads { S0[i0] -> a[i0] }
            may write { S0[i0] -> a[i0] }
            reads { S0[i0] -> c[i0] }
            writes { S0[i0] -> v3_in[] }
          [n] -> { S1[i0] : 0 <= i0 < n }
            reads { S1[i0] -> v3_in[] }
            may write { S1[i0] -> b[2i0] }
            may write { S1[i0] -> a[i0 + 1] }
    "#]],
    );
}

#[test]
fn a_block_splits_into_independent_statements() {
    let case = Case::new(C, "roots");
    let sets_errno = case.main().statements.iter().map(|statement| statement.sets_errno);
    assert_eq!(Vec::from_iter(sets_errno), [true, false]);
}

#[test]
fn each_obstacle_has_a_reason_and_inner_loops_get_their_turn() {
    let mut outcomes = String::new();
    let in_c = ["calls", "ported", "searches", "unbounded", "pragma"].map(|name| (C, name));
    for (text, name) in in_c.into_iter().chain([(RUST, "indexed")]) {
        for found in Case::new(text, name).found {
            outcomes += &match found {
                Ok(scop) => format!("{name}: a model of {} loops\n", scop.region.loops.len()),
                Err(rejection) => format!("{name}: {rejection}\n"),
            };
        }
    }
    expect![[r#"
        calls: the call to `opaque` may touch memory
        calls: a model of 2 loops
        ported: a volatile or atomic access must keep its place
        searches: when the loop ends depends on data, or is not affine in the counters
        unbounded: a subscript depends on data, and `a` may overlap `b`
        pragma: a pragma or an earlier pass has settled the loop's form (llvm.loop.distribute.enable)
        indexed: a model of 1 loops
    "#]].assert_eq(&outcomes);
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
        assert!(matches!(found.unwrap_err().obstacle, Obstacle::TooComplex(_)));
    }
}
