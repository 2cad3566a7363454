//! Chosen functions of `%a` and `%n`. Each is also audited on all its 256 inputs.
//! `UPDATE_EXPECT=1` rewrites the expectations.

use expect_test::{Expect, expect};
use polyfold_ir::{Int, IntPredicate, Module};
use polyfold_oracles::evolution::{audit, declarations};
use polyfold_oracles::{Case, Tally};
use polyfold_scev::{Assumption, Evolution};

/// `;` separates the instructions of `body`.
fn audited(body: &str) -> (Module, Tally) {
    let declarations = declarations();
    let module = crate::parse(&format!(
        "define void @f(i4 noundef %a, i4 noundef %n) {{\nentry:\n{}\nret void\n}}\n{declarations}",
        body.replace(';', "\n")
    ));
    let inputs = (0..256).map(|both| vec![Int::new(4, both / 16), Int::new(4, both % 16)]);
    let (choices, mut tally) =
        (Vec::from_iter((0..=255).cycle().step_by(37).take(4096)), Tally::new());
    audit(&mut Case::new(&choices, &mut tally), &module, &Vec::from_iter(inputs));
    (module, tally)
}

fn shown(evolution: &mut Evolution<'_>, name: &str) -> String {
    evolution.write_report(&mut String::new()).unwrap();
    let e = evolution.of(evolution.function().value_named(name).unwrap()).unwrap();
    evolution.flags(e);
    evolution.display(e).to_string()
}

/// The expression of `%x`.
fn check_value(body: &str, expected: Expect) {
    let (module, tally) = audited(body);
    tally.assert_saw(&["values"]);
    expected.assert_eq(&crate::analyse(&module.functions()[0], |evolution| shown(evolution, "x")));
}

/// A loop in which `%i` begins at `start`, becomes `%next`, and goes on while `%go`.
fn simple_loop(start: &str, body: &str) -> String {
    format!(
        "br label %loop; loop:; %i = phi i4 [ {start}, %entry ], [ %next, %latch ]; {body}; br i1 %go, label %latch, label %done; latch:; br label %loop; done:"
    )
}

fn describe_count(start: &str, body: &str) -> String {
    let (module, tally) = audited(&simple_loop(start, body));
    crate::analyse(&module.functions()[0], |evolution| {
        let lp = evolution.loops().roots()[0];
        let (count, predicated) =
            (evolution.backedge_count(lp), evolution.predicated_backedge_count(lp));
        if let Some(exact) = count.exact {
            tally.assert_saw(&["exact counts"]);
            return evolution.display(exact).to_string();
        }
        let Some(exact) = predicated.value.exact else {
            return count
                .symbolic_max
                .map_or("unknown".into(), |most| format!("at most {}", evolution.display(most)));
        };
        tally.assert_saw(&["predicated counts"]);
        let assumed = predicated.assumptions.iter().map(|assumption| match *assumption {
            Assumption::Holds(test) => format!(
                " if {} {} {}",
                evolution.display(test.lhs),
                test.predicate.keyword(),
                evolution.display(test.rhs)
            ),
            Assumption::NoWrap { recurrence, sign } => {
                format!(" if {} stays {sign:?}", evolution.display(recurrence))
            }
            _ => unreachable!(),
        });
        format!("{}{}", evolution.display(exact), assumed.collect::<String>())
    })
}

fn check_count(start: &str, body: &str, expected: Expect) {
    expected.assert_eq(&describe_count(start, body));
}

#[test]
fn arithmetic_folds() {
    check_value("%s = add i4 %a, %n; %d = sub i4 %s, %a; %x = shl i4 %d, 1", expect!["(2 * %n)"]);
    check_value("%x = urem i4 %a, 3", expect!["((-3 * (%a /u 3)) + %a)"]);
    check_value(
        "%x = and i4 %a, 6",
        expect!["(2 * (zext i2 (trunc i4 (%a /u 2) to i2) to i4))<nuw><nsw>"],
    );
    check_value("%x = xor i4 %a, -1", expect!["(-1 + (-1 * %a))"]);
    check_value(
        "%s = shl i4 %a, 2; %x = ashr i4 %s, 2",
        expect!["(sext i2 (trunc i4 %a to i2) to i4)"],
    );
    check_value(
        "%t = icmp slt i4 %a, %n; %x = select i1 %t, i4 %n, i4 %a",
        expect!["(%a smax %n)"],
    );
    check_value(
        "%x = call i4 @llvm.usub.sat.i4(i4 %a, i4 %n)",
        expect!["((-1 * (%a umin %n)) + %a)"],
    );
}

#[test]
fn recurrences_multiply_and_extend() {
    let counted = |rest: &str| {
        simple_loop("0", &format!("%next = add nsw i4 %i, 1; {rest}; %go = icmp slt i4 %next, %n"))
    };
    check_value(&counted("%x = mul i4 %i, %i"), expect!["{0,+,1,+,2}<%loop>"]);
    check_value(&counted("%x = sext i4 %next to i7"), expect!["{1,+,1}<nuw><nsw><%loop>"]);
    check_value(
        &simple_loop("%a", "%next = add i4 %i, 1; %x = zext i4 %i to i7; %go = icmp ne i4 %i, %n"),
        expect!["(zext i4 {%a,+,1}<nw><%loop> to i7)"],
    );
}

#[test]
fn a_flag_behind_a_branch_stays_there() {
    let fatal = "%y = add nuw i4 %a, %n; %t = icmp eq i4 %y, 0; br i1 %t, label %end, label %other; other:; br label %end; end:";
    check_value(&format!("%x = add i4 %a, %n; {fatal}"), expect!["(%a + %n)<nuw>"]);
    let guard = "%small = icmp ult i4 %a, 2; br i1 %small, label %arm, label %end; arm:";
    check_value(&format!("%x = add i4 %a, %n; {guard}; {fatal}"), expect!["(%a + %n)"]);
}

#[test]
fn the_rules_count() {
    check_count("0", "%next = add nsw i4 %i, 3; %go = icmp slt i4 %next, 5", expect!["1"]);
    check_count(
        "%a",
        "%next = add nsw i4 %i, 1; %go = icmp slt i4 %i, %n",
        expect!["((-1 * %a) + (%a smax %n))"],
    );
    check_count("0", "%next = add i4 %i, 7; %go = icmp ne i4 %i, %n", expect!["(7 * %n)"]);
    check_count(
        "0",
        "%next = add i4 %i, 6; %go = icmp ne i4 %i, %n",
        expect!["((3 * %n) /u 2) if (zext i1 (trunc i4 %n to i1) to i4) eq 0"],
    );
    check_count(
        "0",
        "%next = add i4 %i, 4; %go = icmp ult i4 %i, %n",
        expect![
            "((((-1 * (1 umin %n))<nuw><nsw> + %n) /u 4) + (1 umin %n))<nuw><nsw> if {0,+,4}<%loop> stays Unsigned"
        ],
    );
    check_count(
        "0",
        "%next = add i4 %i, 1; %square = mul i4 %i, %i; %go = icmp ult i4 %square, 7",
        expect!["3"],
    );
    check_count("1", "%next = mul i4 %i, 3; %go = icmp ne i4 %i, 11", expect!["3"]);
    check_count("%a", "%next = lshr i4 %i, 1; %go = icmp ne i4 %i, 0", expect!["at most 4"]);
}

#[test]
fn rusts_iterators_are_counted() {
    let inclusive =
        "%more = icmp ult i4 %i, %n; %step = zext i1 %more to i4; %next = add nuw i4 %i, %step;
        %within = icmp ule i4 %next, %n; %go = select i1 %more, i1 %within, i1 false";
    check_count("0", inclusive, expect!["%n"]);
    let chunks = "%taken = call i4 @llvm.umin.i4(i4 %i, i4 4); %next = sub nuw i4 %i, %taken; %go = icmp ne i4 %next, 0";
    check_value(
        &simple_loop("%n", &format!("%x = add i4 %i, 0; {chunks}")),
        expect!["{%n,+,-4}<nw><%loop>"],
    );
    check_count(
        "%n",
        chunks,
        expect!["(0 smax (-1 + (trunc i8 ((3 + (zext i4 %n to i8))<nuw><nsw> /u 4) to i4))<nsw>)"],
    );
}

#[test]
fn the_solver_counts_where_the_rules_give_up() {
    let rising = |test: &str| format!("%next = add i4 %i, 1; {test}");
    check_count(
        "0",
        "%next = add i4 %i, 3; %go = icmp ult i4 %i, %n",
        expect!["(trunc i8 ((2 + (zext i4 %n to i8))<nuw><nsw> /u 3) to i4)"],
    );
    check_count(
        "%a",
        "%next = add i4 %i, -1; %go = icmp ule i4 %i, %a",
        expect!["(1 + %a) if %a ule -2"],
    );
    check_count(
        "%a",
        &rising("%rest = urem i4 %i, 5; %go = icmp ne i4 %rest, 0"),
        expect!["((5 * (trunc i8 ((4 + (zext i4 %a to i8))<nuw><nsw> /u 5) to i4)) + (-1 * %a))"],
    );
    check_count(
        "0",
        &rising("%half = lshr i4 %i, 1; %go = icmp ult i4 %half, %n"),
        expect!["(2 * %n) if %n ule 7"],
    );
    check_count(
        "0",
        &rising("%p = icmp ult i4 %i, %a; %q = icmp ult i4 %i, %n; %go = or i1 %p, %q"),
        expect!["(%a umax %n)"],
    );
}

#[test]
fn the_solver_follows_every_path_to_an_exit() {
    let window = "%next = add nsw i4 %i, 1; %past = icmp sgt i4 %i, %a; br i1 %past, label %arm, label %join;
        arm:; %short = icmp slt i4 %i, 4; br i1 %short, label %done, label %join; join:; %go = icmp slt i4 %i, %n";
    assert!(describe_count("0", window).contains("umin"));
}

#[test]
fn a_count_never_needs_a_bound_that_may_be_poison() {
    let body = |flag: &str| {
        let test = "%next = add i4 %i, 1; %first = icmp ult i4 %i, %n; br i1 %first, label %latch, label %rest; rest:; %go = icmp ult i4 %i, %bound";
        format!("%bound = {flag}; {}", simple_loop("0", test))
    };
    let has_count = |bound: &str| {
        let (module, _) = audited(&body(bound));
        crate::analyse(&module.functions()[0], |evolution| {
            evolution.backedge_count(evolution.loops().roots()[0]).exact.is_some()
        })
    };
    assert!(has_count("freeze i4 %a"));
    assert!(!has_count("shl nuw i4 %a, %a"));
}

#[test]
fn the_solver_proves_what_needs_integers() {
    let (module, _) = audited(
        "%half = sdiv i4 %a, 2; %even = mul i4 %half, 2; %rest = srem i4 %a, 2; %whole = add i4 %even, %rest;
        %t = icmp sgt i4 %a, %n; br i1 %t, label %then, label %end; then:; br label %end; end:",
    );
    let function = &module.functions()[0];
    crate::analyse(function, |evolution| {
        let [a, n, even, whole] = ["a", "n", "even", "whole"]
            .map(|name| evolution.of(function.value_named(name).unwrap()).unwrap());
        assert!(evolution.is_known(IntPredicate::Eq, whole, a));
        assert!(!evolution.is_known(IntPredicate::Sle, even, a));
        let [then, end] = ["then", "end"].map(|name| function.block_named(name).unwrap());
        assert!(evolution.is_known_at(IntPredicate::Sge, even, n, then));
        assert!(!evolution.is_known_at(IntPredicate::Sge, even, n, end));
    });
}
