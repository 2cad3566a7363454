//! Random nests.

use polyfold_oracles::nests::Nest;
use polyfold_oracles::seeded;

use crate::{models, rewrite_and_compare};

const REWRITES: [&str; 6] =
    ["computed again", "loaded from", "is kept in", "cannot be kept", "expanded", "last iteration"];

#[test]
fn random_nests_compute_the_same_terms() {
    let tally = seeded(60, |case| {
        let text = Nest::plain(case).to_string();
        let (function, scops) = models(&text);
        for scop in scops {
            let [removed, expanded] = rewrite_and_compare(&function, &scop, &text);
            case.saw_often("scalar writes", scop.scalar_writes_in_loops() as u64);
            case.saw_often("scalar writes left", removed.scop.scalar_writes_in_loops() as u64);
            for note in removed.notes.iter().chain(&expanded.notes).map(ToString::to_string) {
                REWRITES
                    .iter()
                    .filter(|&words| note.contains(words))
                    .for_each(|words| case.saw(words));
            }
        }
        Ok(())
    });
    assert!(4 * tally.count("scalar writes left") < 3 * tally.count("scalar writes"), "{tally}");
    tally.assert_saw(&REWRITES);
}
