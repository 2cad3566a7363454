//! Functions and targets that need care whatever their loops do.

use polyfold::{Options, Status};
use polyfold_ir::Module;
use polyfold_schedule::code::Execution;
use polyfold_scop::Search;

use crate::codegen::{in_order, mark};

const TWO_REGIONS: &str = include_str!("ir/two_regions.ll");

/// Returns why each region is not optimized under `--force`; nothing for one that is.
fn reasons(text: &str) -> Vec<String> {
    let (mut module, mut options): (Module, _) = (text.parse().unwrap(), Options::default());
    options.force = true;
    let report = polyfold::optimize(&mut module, &options);
    assert_eq!(report.internal_errors().next(), None);
    let has_new_code = report.regions().any(|(_, region)| region.status == Status::Optimized);
    assert_eq!(module.to_string() != text, has_new_code);
    report.regions().map(|(_, region)| region.reason.clone().unwrap_or_default()).collect()
}

#[test]
fn a_strict_function_and_an_odd_target_are_kept() {
    assert_eq!(reasons(TWO_REGIONS), ["", ""]);
    for (text, words) in [
        (TWO_REGIONS.replace("%A) {", "%A) strictfp {"), "strictfp"),
        (
            format!("target datalayout = \"p:16:16\"\n{}", TWO_REGIONS.replace("i64", "i16")),
            "32 bits",
        ),
        (format!("target datalayout = \"A5\"\n{TWO_REGIONS}"), "stack memory"),
    ] {
        assert!(reasons(&text).iter().all(|reason| reason.contains(words)), "{words}");
    }
}

#[test]
fn a_handler_of_windows_is_kept_and_what_follows_it_is_not() {
    let catch = "  invoke void @throw() to label %done unwind label %switch
switch:
  %any = catchswitch within none [label %catch] unwind to caller
catch:
  %pad = catchpad within %any [ptr null, i32 64, ptr null]
  br label %first";
    let text = TWO_REGIONS
        .replace("%A) {", "%A) personality ptr @throw {")
        .replace("entry:\n  br label %first", &format!("entry:\n{catch}"))
        .replace("%entry ]", "%catch ]")
        .replace("between:\n", "between:\n  catchret from %pad to label %after\nafter:\n")
        .replace("%between ]", "%after ]");
    let reasons = reasons(&(text + "declare void @throw()\n"));
    assert!(reasons[0].contains("handler") && reasons[1].is_empty(), "{reasons:?}");
}

#[test]
fn a_very_deep_nest_is_refused_whole() {
    let depth = 5000;
    let down = (0..depth).map(|k| format!("down{k}:\n  br label %down{}\n", k + 1));
    let up =
        (0..depth).map(|k| format!("up{}:\n  br i1 %c, label %down{k}, label %up{k}\n", k + 1));
    let body: String = down.chain(up).collect();
    let text = format!(
        "define void @f(i1 %c) {{\n  br label %down0\n{body}down{depth}:\n  br label %up{depth}\nup0:\n  ret void\n}}\n"
    );
    assert_eq!(reasons(&text), ["the function has loops over 128 deep"]);
}

#[test]
fn new_functions_share_the_target_but_not_the_way_in() {
    let attributes = r#"%A) "interrupt"="IRQ" "wasm-export-name"="twice" "target-cpu"="some" {"#;
    let (mut module, mut options): (Module, _) =
        (TWO_REGIONS.replace("%A) {", attributes).parse().unwrap(), Options::default());
    options.force = true;
    polyfold::optimize(&mut module, &options);
    let names = ["interrupt", "wasm-export-name", "target-cpu"];
    let attributes = module.functions()[0].outlined()[0].attributes();
    assert_eq!(names.map(|name| attributes.string(name).is_some()), [false, false, true]);
}

/// Returns the two loops with `lines` in the first, which stores `%x` in place of its counter.
fn with_lines(lines: &str, ty: &str) -> String {
    TWO_REGIONS.replace("store i64 %i,", &format!("{lines}\n  store {ty} %x,"))
}

#[test]
fn what_cannot_be_copied_or_moved_keeps_its_loop() {
    let reason = |lines, ty, declaration: &str| {
        reasons(&format!("{}declare {declaration}\n", with_lines(lines, ty))).remove(0)
    };
    let (call, pure) = ("%x = call i64 @f(i64 %i)", "i64 @f(i64) memory(none) nounwind willreturn");
    assert_eq!(reason(call, "i64", pure), "");
    for mark in ["noduplicate", "convergent"] {
        assert!(reason(call, "i64", &format!("{pure} {mark}")).contains("must keep its place"));
    }
    for name in ["frameaddress.p0", "returnaddress"] {
        let declaration = format!("ptr @llvm.{name}(i32) memory(none) nounwind willreturn");
        let text = with_lines(&format!("%x = call ptr @llvm.{name}(i32 0)"), "ptr");
        assert!(reasons(&format!("{text}declare {declaration}"))[0].contains("keep its place"));
    }
    let lane = "%x = extractelement <vscale x 2 x i64> splat (i64 1), i64 %i";
    assert!(reason(lane, "i64", pure).contains("has no fixed size"));
}

#[test]
fn a_freeze_is_not_copied_to_its_uses() {
    let copies = |opcode: &str| {
        let text = include_str!("ir/frozen.ll").replace("freeze", opcode);
        let mut module: Module = text.parse().unwrap();
        let function = &mut module.functions_mut()[0];
        let scop = Search::new(function).next(function).unwrap().unwrap();
        let scop = polyfold_delicm::remove_scalars(&scop, function).unwrap().scop;
        let value = function.value_named("x").unwrap();
        scop.statements.iter().filter(|it| it.instructions.contains(&value)).count()
    };
    assert_eq!(["fneg", "freeze"].map(copies), [2, 1]);
}

#[test]
fn both_ends_of_a_call_agree_on_the_width_of_a_vector_argument() {
    let widths = |ty: &str, line| {
        let header = format!(
            r#"%A, {ty} %v) "min-legal-vector-width"="0" "target-features"="+avx,+avx2,+avx512f" {{"#
        );
        let mut module: Module = with_lines(line, "i64").replace("%A) {", &header).parse().unwrap();
        let function = &mut module.functions_mut()[0];
        let mut program = in_order(Search::new(function).next(function).unwrap().unwrap());
        mark(&mut program.code, &[Execution::Vector(8)]);
        let new = polyfold_codegen::generate(function, &program).unwrap();
        [&new, &new.outlined()[0]]
            .map(|it| it.attributes().string("min-legal-vector-width")?.parse::<u32>().ok())
    };
    assert_eq!(widths("i64", "%x = add i64 %v, %i"), [Some(0), Some(512)]);
    let [caller, callee] = widths("<8 x i64>", "%x = extractelement <8 x i64> %v, i64 %i");
    assert_eq!(caller, callee);
}
