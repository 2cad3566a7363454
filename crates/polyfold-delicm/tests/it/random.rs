//! Random nests. `POLYFOLD_SEEDS=5000` runs more of them.

use crate::generate::random_nest;
use crate::{models, rewrite_and_compare};

#[test]
fn random_nests_compute_the_same_terms() {
    let seeds = std::env::var("POLYFOLD_SEEDS").map_or(60, |count| count.parse().unwrap());
    let (mut notes, mut before, mut after) = (String::new(), 0, 0);
    for seed in 0..seeds {
        let text = random_nest(seed);
        let (function, scops) = models(&text);
        for scop in scops {
            let [removed, expanded] =
                rewrite_and_compare(&function, &scop, &format!("seed {seed}\n{text}"));
            before += scop.scalar_writes_in_loops();
            after += removed.scop.scalar_writes_in_loops();
            notes.extend(removed.notes.iter().chain(&expanded.notes).map(ToString::to_string));
        }
    }
    assert!(4 * after < 3 * before, "{after} of {before} writes of scalars are left");
    for rewrite in [
        "computed again",
        "loaded from",
        "is kept in",
        "cannot be kept",
        "expanded",
        "last iteration",
    ] {
        assert!(notes.contains(rewrite), "no scalar was {rewrite}");
    }
}
