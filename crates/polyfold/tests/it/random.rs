//! Random nests through the whole optimizer.

use polyfold_oracles::{optimizer, seeded};

#[test]
fn new_code_refines_the_old() {
    let sides = ["calls that passed a guard", "calls that failed a guard"];
    seeded(12, optimizer::nest).assert_saw(&sides);
}
