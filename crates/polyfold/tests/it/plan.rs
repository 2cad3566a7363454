//! Each family of loops gets the plan that is meant for it, and that plan computes the same bits.

use expect_test::expect_file;
use polyfold::{Options, Plan, RegionReport, Report};
use polyfold_ir::{Flags, Module, Op, ValueId};

use crate::compare::{assert_same, runs_new_code};

const FAMILIES: &str = include_str!("ir/families.ll");

/// The functions that need no new code.
const UNCOMPARED: [&str; 2] = ["streaming", "tiny_products"];

fn regions<'a>(report: &'a Report, name: &'a str) -> impl Iterator<Item = &'a RegionReport> {
    report.regions().filter(move |(function, _)| function.name == name).map(|(_, region)| region)
}

fn steps(report: &Report, name: &str) -> String {
    regions(report, name).flat_map(|region| region.steps.clone()).collect::<Vec<_>>().join("; ")
}

/// Gives a plan to each function that it suits.
fn follow(name: &str, plan: &str) -> (Module, Report) {
    let mut module: Module = FAMILIES.parse().unwrap();
    let mut options = Options::default();
    options.plan = Some(plan.parse().unwrap());
    let report = polyfold::optimize(&mut module, &options);
    assert_eq!(report.internal_errors().next(), None, "{name}: {plan}");
    (module, report)
}

/// `UPDATE_EXPECT=1` rewrites the snapshot.
#[test]
fn each_family_gets_its_plan_and_good_code_is_kept() {
    let report = polyfold::optimize(&mut FAMILIES.parse().unwrap(), &Options::default());
    assert_eq!(report.internal_errors().next(), None);
    let mut snapshot = String::new();
    for (function, region) in report.regions() {
        snapshot += &format!("{}: {}\n", function.name, region.status);
        for (version, plan) in region.plans.iter().enumerate() {
            assert_eq!(&plan.parse::<Plan>().unwrap().to_string(), plan);
            snapshot.extend(plan.lines().map(|line| format!("  {version}  {line}\n")));
        }
    }
    expect_file!["ir/families.plans"].assert_eq(&snapshot);
}

#[test]
fn a_printed_plan_gives_the_same_loops_again() {
    let (before, mut options) = (FAMILIES.parse::<Module>().unwrap(), Options::default());
    options.details = true;
    let report = polyfold::optimize(&mut before.clone(), &options);
    for name in ["contraction", "elimination", "copied_stencil", "sweep", "intervals"] {
        let found = regions(&report, name).next().unwrap();
        options.plan = Some(found.plans[0].parse().unwrap());
        let again = polyfold::optimize(&mut before.clone(), &options);
        let code = |region: &RegionReport| region.details.clone().unwrap().code.unwrap();
        assert_eq!(code(regions(&again, name).next().unwrap()), code(found), "{name}");
    }
}

#[test]
fn the_proof_refuses_each_move_where_it_is_wrong() {
    for (name, plan) in [
        ("copied_stencil", "distribute S0:i0 S0 | S1"),
        ("copied_stencil", "fuse S0:i1"),
        ("intervals", "permute S1:i0 i1 i0"),
        ("closure", "permute S0:i0 i1 i0 i2; skew S0:i0 by S0:i1 times 1"),
        ("copied_stencil", "tile S0:i0 i1 by 4"),
        ("substitution", "split S1:i0 pivot[0] around written[0] by 16"),
        ("sweep", "tile S1:i0 i0 by 4; tile S1:i0 i1 by 4; pack S1:i0 access 0 over i0 i1"),
        ("sweep", "jam S1:i0 4"),
        ("sweep", "vectorize S1:i1 4"),
        ("sweep", "thread S1:i0"),
        ("integer_sums", "thread S1:i1"),
        ("least_by_columns", "permute S9:i0 i1 i0"),
        ("least_by_columns", "vectorize S9:i1 4"),
        ("watched_total", "vectorize S3:i1 4"),
        ("signed_greatest", "permute S3:i0 i1 i0"),
    ] {
        let (_, report) = follow(name, plan);
        let region = regions(&report, name).next().unwrap();
        let reason = region.reason.clone().unwrap_or_default();
        assert!(reason.contains("failed its proof"), "{name}, {plan}: {reason}");
        assert_eq!(region.cause, Some(polyfold::Cause::Plan));
    }
}

#[test]
fn a_plan_that_the_search_would_not_choose_computes_the_same_bits() {
    let before: Module = FAMILIES.parse().unwrap();
    for (name, plan) in [
        ("contraction", "permute S1:i0 i2 i1 i0; tile S1:i2 i0 by 3; jam S1:i1 2"),
        // A panel of four strips, and last rows in pairs.
        (
            "contraction",
            "tile S1:i0 i1 by 16; tile S1:i0 i2 by 5; pack S1:i0 access 2 over i2 i1; \
             jam S1:i0 6; vectorize S1:i1 4",
        ),
        ("sweep", "tile S1:i0 i0 by 2; tile S1:i0 i1 by 3"),
        ("several_totals", "vectorize S11:i0 4"),
        ("greatest_change", "jam S9:i0 3; vectorize S9:i1 8"),
    ] {
        assert_same(&before, &follow(name, plan).0, name, plan);
    }
}

/// Tiny caches make tiles small enough for the test's sizes to cross their borders.
#[test]
fn plans_compute_the_same_bits_across_tiles() {
    let before: Module = FAMILIES.parse().unwrap();
    for parallel in [false, true] {
        let (mut after, mut options) = (before.clone(), Options::default());
        (options.force, options.parallel, options.caches) = (true, parallel, [256, 4096, 16384]);
        let report = polyfold::optimize(&mut after, &options);
        assert_eq!(report.internal_errors().next(), None);
        let names = report.functions.iter().map(|function| function.name.as_str());
        for name in names.filter(|name| !UNCOMPARED.contains(name)) {
            assert_same(&before, &after, name, &steps(&report, name));
        }
    }
}

#[test]
fn only_an_exact_sum_is_reordered_and_it_may_then_overflow() {
    let mut module: Module = FAMILIES.parse().unwrap();
    let report = polyfold::optimize(&mut module, &Options::default());
    assert!(!steps(&report, "rounded_sums").contains("reordered"));
    let new = &module.function("integer_sums").unwrap().outlined()[0];
    let is_sum = |&inst: &ValueId| {
        let is_widened = |&it: &ValueId| matches!(new.op(it), Some(Op::Cast { .. }));
        matches!(new.op(inst), Some(Op::Binary { .. })) && new.operands(inst).iter().any(is_widened)
    };
    let flags: Vec<_> =
        new.all_insts().filter(is_sum).map(|it| new.inst(it).unwrap().flags).collect();
    assert!(!flags.is_empty() && flags.iter().all(Flags::is_empty), "{flags:?}");
}

#[test]
fn shapes_that_suit_the_original_take_it() {
    // These shapes run past the test's arrays, which must not count as an overlap.
    let text = FAMILIES.replace("ptr noundef", "ptr noalias noundef");
    let mut module: Module = text.parse().unwrap();
    polyfold::optimize(&mut module, &Options::default());
    let module: Module = module.to_string().parse().unwrap();
    for (name, gains, loses) in [
        ("contraction", [64, 64], [4, 4]),
        ("normal_product", [200, 200], [20_000, 2]),
        ("transposition", [512, 512], [100_000, 2]),
        ("conditional_sums", [200, 200], [8, 20_000]),
        ("nearest_centres", [64, 64], [4, 3000]),
        ("narrow_filter", [2000, 4], [2000, 1000]),
    ] {
        assert!(runs_new_code(&module, name, gains), "{name}{gains:?}");
        assert!(!runs_new_code(&module, name, loses), "{name}{loses:?}");
    }
}
