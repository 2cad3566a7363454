//! The last lines of a build: what the optimizer changed, and what it never saw.

use std::collections::BTreeMap;
use std::path::Path;

use crate::cli::console;
use crate::cli::driver::outcome::Outcome;
use crate::cli::names::counted;

/// The most nests that are listed, unless all are asked for.
const LISTED: usize = 12;

pub(super) fn print(outcomes: &[Outcome], is_verbose: bool, folder: &Path) {
    let (mut nests, mut loops) = (0, 0);
    let mut bypassed = BTreeMap::<_, usize>::new();
    for outcome in outcomes {
        outcome.print(|region| {
            if region.is_optimized() {
                (nests, loops) = (nests + 1, loops + region.loops);
            }
            is_verbose || (region.is_optimized() && nests <= LISTED)
        });
        outcome.bypass.iter().for_each(|reason| *bypassed.entry(reason).or_default() += 1);
    }
    for (reason, &crates) in &bypassed {
        console::status(format_args!("passed over {}: {reason}", counted(crates, "crate")));
    }
    if outcomes.is_empty() {
        console::status("nothing was rebuilt");
    } else if nests > 0 {
        let (loops, nests) = (counted(loops, "loop"), counted(nests, "nest"));
        console::status(format_args!("changed {loops} in {nests}; built in {}", folder.display()));
    } else if outcomes.iter().any(|outcome| outcome.bypass.is_none()) {
        console::status("no loop was changed; `cargo polyfold explain` says why");
    }
}
