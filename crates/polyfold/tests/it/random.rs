//! Random nests through the whole optimizer.

use polyfold_oracles::{optimizer, seeded};

#[test]
fn new_code_refines_the_old() {
    let sides = ["calls that passed a guard", "calls that failed a guard"];
    let tally = seeded(30, optimizer::nest);
    tally.assert_saw(&sides);
    tally.assert_saw(&["calls that tested alias scopes"]);
}
