//! Each family of loops gets the plan that is meant for it, and that plan computes the same bits.

use polyfold::{Options, Report};
use polyfold_ir::Module;

use crate::compare::assert_same;

const FAMILIES: &str = include_str!("ir/families.ll");

/// A function, and words of one of its steps.
const PLANS: [(&str, &str); 9] = [
    ("contraction", "packed panel"),
    ("elimination", "in blocks"),
    ("copied_stencil", "skewed"),
    ("sweep", "wavefront"),
    ("closure", "split loop"),
    ("intervals", "by rows"),
    ("transposition", "tiled loops"),
    ("two_passes", "fused"),
    ("column_shares", "expanded the scalars"),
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
    for name in ["streaming", "tiny_products"] {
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
