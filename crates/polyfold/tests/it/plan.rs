//! Each family of loops gets the plan that is meant for it, and that plan computes the same bits.

use polyfold::{Options, Report};
use polyfold_ir::{Flags, Module, Op, ValueId};

use crate::compare::{assert_same, runs_new_code};

const FAMILIES: &str = include_str!("ir/families.ll");

/// A function, and words of one of its steps.
const PLANS: [(&str, &str); 16] = [
    ("contraction", "packed panel"),
    ("elimination", "in blocks"),
    ("copied_stencil", "skewed"),
    ("sweep", "wavefront"),
    ("closure", "split loop"),
    ("intervals", "by rows"),
    ("transposition", "transposed in registers"),
    ("narrow_transposition", "transposed in registers"),
    ("normal_product", "in strips"),
    ("column_sums", "at a time"),
    ("substitution", "in blocks"),
    ("integer_sums", "reordered"),
    ("narrow_filter", "vector lanes"),
    ("two_passes", "fused"),
    ("column_shares", "expanded the scalars"),
    ("nearest_centres", "8 iterations of loop 0"),
];

fn steps(report: &Report, name: &str) -> String {
    let regions = report.regions().filter(|(function, _)| function.name == name);
    regions.flat_map(|(_, region)| region.steps.clone()).collect::<Vec<_>>().join("; ")
}

#[test]
fn each_family_gets_its_plan_and_good_code_is_kept() {
    let report = polyfold::optimize(&mut FAMILIES.parse().unwrap(), &Options::default());
    assert_eq!(report.internal_errors().next(), None);
    for (name, words) in PLANS {
        assert!(steps(&report, name).contains(words), "{name}: {}", steps(&report, name));
    }
    for name in ["streaming", "tiny_products", "transposition_in_place"] {
        assert_eq!(steps(&report, name), "", "{name}");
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
        for (name, _) in PLANS {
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
        ("nearest_centres", [64, 64], [300, 2]),
        ("narrow_filter", [2000, 4], [2000, 1000]),
    ] {
        assert!(runs_new_code(&module, name, gains), "{name}{gains:?}");
        assert!(!runs_new_code(&module, name, loses), "{name}{loses:?}");
    }
}
