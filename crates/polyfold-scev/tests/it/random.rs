//! Random programs.

use polyfold_oracles::{evolution, seeded};

#[test]
fn no_run_refutes_a_claim() {
    let claims = ["values", "comparisons", "exact counts", "predicated counts", "expansions"];
    seeded(80, evolution::function).assert_saw(&claims);
}
