//! Functions and targets that need care whatever their loops do.

use polyfold::{Options, Status};
use polyfold_ir::Module;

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
    assert_eq!(names.map(|name| attributes.has(name)), [false, false, true]);
}
