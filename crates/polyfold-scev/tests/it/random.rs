//! Random programs. `POLYFOLD_SEEDS=1000..9000` runs others than the usual ones.

use fastrand::Rng;
use polyfold_ir::Int;

use crate::audit::{Coverage, audit};
use crate::generate::{self, WIDTH};

fn seeds() -> std::ops::Range<u64> {
    let Ok(text) = std::env::var("POLYFOLD_SEEDS") else {
        return 0..80;
    };
    let (first, end) = text.split_once("..").expect("a range such as 0..100");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn no_run_refutes_a_claim() {
    let mut coverage = Coverage::default();
    for seed in seeds() {
        let mut rng = Rng::with_seed(seed);
        let inputs =
            (0..16).map(|_| (0..3).map(|_| Int::new(WIDTH, rng.i128(0..1 << WIDTH))).collect());
        audit(&crate::parse(&generate::module(seed)), seed, inputs, &mut coverage);
    }
    let Coverage { values, comparisons, exact_counts, predicated_counts, expansions } = coverage;
    assert!(
        [values, comparisons, exact_counts, predicated_counts, expansions].iter().all(|&n| n > 0),
        "{coverage:?}"
    );
}
