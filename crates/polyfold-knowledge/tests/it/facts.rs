//! Assumed facts: the two passes as text in and text out, and the questions.

use expect_test::{Expect, expect};
use polyfold_ir::{Cfg, Dominators, Function, Module};
use polyfold_knowledge::{
    Fact, FactIndex, FactKind, Facts, build_assumes, save_facts, simplify_assumes,
};

/// Reads `@f`, in whose body `assume [...]` is short for the call.
fn function(parameters: &str, body: &str) -> Function {
    let body = body.replace("assume [", "call void @llvm.assume(i1 true) [");
    let text = format!(
        "@g = global [4 x i32] zeroinitializer, align 16
         declare void @may_throw()
         declare void @take(ptr) nounwind willreturn
         declare ptr @make() nounwind willreturn
         declare void @llvm.assume(i1)
         define void @f({parameters}) {{\nentry:\n{body}\nret void\n}}"
    );
    text.parse::<Module>().unwrap().functions()[0].clone()
}

fn check(pass: impl Fn(&mut Function), parameters: &str, body: &str, expected: Expect) {
    let mut function = function(parameters, body);
    pass(&mut function);
    function.verify().unwrap();
    let text = function.to_string().replace("call void @llvm.assume(i1 true)", "assume");
    let lines =
        text.lines().filter(|line| !matches!(line.trim(), "" | "entry:" | "ret void" | "}"));
    expected.assert_eq(&lines.map(|line| format!("{line}\n")).collect::<String>());
}

#[test]
fn facts_move_to_the_base_and_strengthen_an_earlier_assume() {
    let body = "%a = getelementptr inbounds i8, ptr %p, i64 12
        store i32 0, ptr %a, align 4
        %b = getelementptr inbounds [4 x i64], ptr %p, i64 1, i64 2
        store i64 0, ptr %b, align 32
        call void @may_throw()
        store i8 0, ptr %p, align 64";
    check(
        build_assumes,
        "ptr %p",
        body,
        expect![[r#"
        define void @f(ptr %p) {
          %a = getelementptr inbounds i8, ptr %p, i64 12
          assume [ "dereferenceable"(ptr %p, i64 56), "nonnull"(ptr %p), "align"(ptr %p, i64 16) ]
          store i32 0, ptr %a, align 4
          %b = getelementptr inbounds [4 x i64], ptr %p, i64 1, i64 2
          store i64 0, ptr %b, align 32
          call void @may_throw()
          assume [ "align"(ptr %p, i64 64) ]
          store i8 0, ptr %p, align 64
    "#]],
    );
}

#[test]
fn nonnull_crosses_a_wild_offset_from_an_access_but_not_from_an_attribute() {
    let body = "%a = getelementptr i8, ptr %p, i64 8
        call void @take(ptr noundef nonnull %a)
        call void @take(ptr %a)
        %b = getelementptr i8, ptr %q, i64 8
        store i8 0, ptr %b";
    check(
        build_assumes,
        "ptr %p, ptr %q",
        body,
        expect![[r#"
        define void @f(ptr %p, ptr %q) {
          %a = getelementptr i8, ptr %p, i64 8
          assume [ "noundef"(ptr %a), "nonnull"(ptr %a) ]
          call void @take(ptr noundef nonnull %a)
          call void @take(ptr %a)
          %b = getelementptr i8, ptr %q, i64 8
          assume [ "nonnull"(ptr %q) ]
          store i8 0, ptr %b
    "#]],
    );
}

#[test]
fn facts_that_are_evident_dead_or_only_poison_are_not_kept() {
    let body = "%slot = alloca ptr
        store i32 0, ptr @g
        %q = load ptr, ptr %slot
        store i32 0, ptr %q
        store i32 0, ptr %p, align 4
        call void @take(ptr nonnull align 8 %r)";
    check(
        build_assumes,
        "ptr nonnull align 8 dereferenceable(4) %p, ptr %r",
        body,
        expect![[r#"
        define void @f(ptr nonnull align 8 dereferenceable(4) %p, ptr %r) {
          %slot = alloca ptr
          store i32 0, ptr @g
          %q = load ptr, ptr %slot
          store i32 0, ptr %q
          store i32 0, ptr %p, align 4
          call void @take(ptr nonnull align 8 %r)
    "#]],
    );
}

#[test]
fn the_facts_of_an_instruction_outlive_it() {
    let delete = |function: &mut Function| {
        let load = function.value_named("x").unwrap();
        save_facts(function, &[load]);
        function.remove(load);
    };
    check(
        delete,
        "ptr %p, ptr %q",
        "%x = load i64, ptr %p, align 8\nstore i8 0, ptr %q",
        expect![[r#"
        define void @f(ptr %p, ptr %q) {
          assume [ "dereferenceable"(ptr %p, i64 8), "nonnull"(ptr %p), "align"(ptr %p, i64 8) ]
          store i8 0, ptr %q
    "#]],
    );
}

#[test]
fn facts_move_to_parameters_only_if_they_hold_on_entry() {
    let body = r#"assume [ "align"(ptr %p, i64 32, i64 8), "dereferenceable"(ptr %p, i64 16) ]
        call void @may_throw()
        assume [ "nonnull"(ptr %q), "align"(ptr %p, i64 4) ]
        call void @may_throw()
        assume [ "nonnull"(ptr %q) ]"#;
    check(
        simplify_assumes,
        "ptr dereferenceable(4) %p, ptr %q",
        body,
        expect![[r#"
        define void @f(ptr align 8 dereferenceable(16) %p, ptr %q) {
          call void @may_throw()
          assume [ "nonnull"(ptr %q) ]
          call void @may_throw()
    "#]],
    );
}

#[test]
fn a_merged_assume_stays_below_its_operands_and_below_a_call_that_may_not_return() {
    let body = r#"call void @may_throw()
        %one = add i64 %n, 1
        assume [ "align"(ptr %p, i64 4) ]
        assume [ "align"(ptr %p, i64 32), "dereferenceable"(ptr %p, i64 %n) ]
        call void @may_throw()
        assume [ "nonnull"(ptr %p) ]
        %r = call ptr @make()
        %two = add i64 %n, 2
        assume [ "nonnull"(ptr %r) ]"#;
    check(
        simplify_assumes,
        "ptr %p, i64 %n",
        body,
        expect![[r#"
        define void @f(ptr %p, i64 %n) {
          call void @may_throw()
          assume [ "align"(ptr %p, i64 32), "dereferenceable"(ptr %p, i64 %n) ]
          %one = add i64 %n, 1
          call void @may_throw()
          %r = call ptr @make()
          assume [ "nonnull"(ptr %p), "nonnull"(ptr %r) ]
          %two = add i64 %n, 2
    "#]],
    );
}

#[test]
fn the_join_keeps_the_larger_amount() {
    let function = function("ptr %p", "");
    let fact = |kind, amount| Fact::new(function.value_named("p").unwrap(), kind, amount);
    let (weak, strong) = (fact(FactKind::Align, 24), fact(FactKind::Align, 16));
    assert_eq!((weak.amount(), weak.join(strong)), (8, Some(strong)));
    assert!(strong.implies(weak) && !weak.implies(strong));
    assert_eq!(weak.join(fact(FactKind::Dereferenceable, 8)), None);
}

/// The alignment, non-nullness and dereferenceable bytes of `pointer` at `at`.
fn ask(function: &Function, pointer: &str, at: &str) -> (u64, bool, u64) {
    let dominators = Dominators::new(function, &Cfg::new(function));
    let index = FactIndex::new(function);
    let facts = Facts::new(function, &dominators, &index);
    let [pointer, at] = [pointer, at].map(|name| function.value_named(name).unwrap());
    (
        facts.alignment(pointer, at),
        facts.is_nonnull(pointer, at),
        facts.dereferenceable_bytes(pointer, at),
    )
}

#[test]
fn questions_look_through_offsets_at_attributes_and_variables() {
    let body = "%a = getelementptr inbounds i8, ptr %p, i64 8
        %b = getelementptr i32, ptr %p, i64 %i
        %c = getelementptr inbounds i8, ptr %p, i64 -8
        %d = getelementptr inbounds i32, ptr @g, i64 3
        %at = add i64 %i, 1";
    let function = function(
        "ptr align 16 dereferenceable(32) %p, ptr dereferenceable_or_null(8) %q, i64 %i",
        body,
    );
    let answers = ["a", "b", "c", "d", "q"].map(|pointer| ask(&function, pointer, "at"));
    assert_eq!(answers, [(8, true, 24), (4, false, 0), (8, true, 0), (4, true, 4), (1, false, 0)]);
}

#[test]
fn an_assume_counts_where_it_is_valid_and_until_memory_may_be_freed() {
    let body = r#"%before = add i8 0, 0
        call void @may_throw()
        assume [ "align"(ptr %p, i64 8), "dereferenceable"(ptr %p, i64 16) ]
        %after = add i8 0, 0
        br label %loop
      loop:
        %again = add i8 0, 0
        call void @take(ptr %p)
        br i1 %c, label %loop, label %done
      done:"#;
    let function = function("ptr %p, i1 %c", body);
    let answers = ["before", "after", "again"].map(|at| ask(&function, "p", at));
    assert_eq!(answers, [(1, false, 0), (8, true, 16), (8, false, 0)]);
}

#[test]
fn a_volatile_access_shows_only_its_alignment() {
    check(
        build_assumes,
        "ptr %p, ptr %q",
        "%x = load volatile i32, ptr %p, align 4\nstore volatile i8 0, ptr %q",
        expect![[r#"
        define void @f(ptr %p, ptr %q) {
          assume [ "align"(ptr %p, i64 4) ]
          %x = load volatile i32, ptr %p, align 4
          store volatile i8 0, ptr %q
    "#]],
    );
}

#[test]
fn a_merged_assume_does_not_outlive_the_memory_that_it_speaks_of() {
    let body = r#"call void @may_throw()
        assume [ "dereferenceable"(ptr %p, i64 8) ]
        assume [ "dereferenceable"(ptr %p, i64 %n) ]
        assume [ "align"(ptr %p, i64 8) ]
        call void @take(ptr %p)
        %r = call ptr @make()
        assume [ "nonnull"(ptr %r) ]"#;
    check(
        simplify_assumes,
        "ptr %p, i64 %n",
        body,
        expect![[r#"
        define void @f(ptr %p, i64 %n) {
          call void @may_throw()
          assume [ "dereferenceable"(ptr %p, i64 8) ]
          assume [ "dereferenceable"(ptr %p, i64 %n) ]
          call void @take(ptr %p)
          %r = call ptr @make()
          assume [ "align"(ptr %p, i64 8), "nonnull"(ptr %r) ]
    "#]],
    );
}

#[test]
fn an_argument_is_dereferenceable_until_it_may_be_freed() {
    let function = function(
        "ptr dereferenceable(8) %p, ptr noalias readonly dereferenceable(8) %q",
        "%before = add i8 0, 0\ncall void @take(ptr %p)\n%after = add i8 0, 0",
    );
    let questions = [("p", "before"), ("p", "after"), ("q", "after")];
    assert_eq!(questions.map(|(pointer, at)| ask(&function, pointer, at).2), [8, 0, 8]);
}
