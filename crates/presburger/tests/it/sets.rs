//! The algebra of sets.

use std::collections::BTreeSet;

use polyfold_oracles::{seeded, sets};
use presburger::{Budget, Int, Set, UnionSet};

#[test]
fn random_operations_match_enumeration() {
    seeded(700, sets::algebra);
}

#[test]
fn coalescing_finds_the_usual_merges() {
    for text in [
        "{ [i, j] : 0 <= i <= 4 and 0 <= j <= 9 or 3 <= i <= 8 and 0 <= j <= 9 }",
        "[n] -> { [i, j] : 0 < i < n and j = 8i + 1 or i = 0 and j = 1 and n > 0 }",
        "[n] -> { [0, j] : 0 <= j < n; [1, j] : 1 <= j <= n }",
        "{ [i, j] : 0 <= j < i <= 5 or 0 <= i <= 5 and j = i }",
        "{ [x] : -20 <= x <= 33 and (x mod 12 = 9 or x mod 12 = 8 or x mod 12 = 10) }",
        "{ [x] : x mod 2 = 0 or x mod 4 = 0 }",
    ] {
        let set: Set = text.parse().unwrap();
        let merged = set.coalesce().unwrap();
        assert!(merged.disjunct_count() == 1 && merged.is_equal(&set).unwrap(), "{merged}");
    }
}

#[test]
fn unbounded_and_thin_sets() {
    for (text, is_empty, is_bounded) in [
        ("{ [x, y] : 1 <= 3x - 3y <= 2 }", true, true),
        ("{ [x, y] : 27 <= 11x + 13y <= 45 and -10 <= 7x - 9y <= 4 }", true, true),
        ("{ [x, y, z] : 1000003x - 999983y = 1 and z > x }", false, false),
        ("{ [x, y, z] : 0 <= 1000003x - 999983y + 7z <= 1 and 0 <= x + y <= 1 }", false, false),
        ("[n] -> { [x, y] : 0 <= x + y <= n and 0 <= x - y <= n }", false, true),
    ] {
        let set: Set = text.parse().unwrap();
        assert_eq!(
            (set.is_empty().unwrap(), set.is_bounded().unwrap()),
            (is_empty, is_bounded),
            "{text}"
        );
        assert_eq!(
            set.sample_point().unwrap().is_some_and(|point| set.contains(&point).unwrap()),
            !is_empty
        );
    }
}

/// A convolution matrix, packed by its loop indices and by its flat indices. Both wrap many times.
#[test]
fn tangled_layouts_finish_within_a_modest_budget() {
    let layout = |body: &str| {
        format!("{{ [d, s] : 0 <= d < 128 and 0 <= s < 256 and exists {body} }}")
            .parse::<Set>()
            .unwrap()
    };
    let by_loops = layout(
        "f, g, k, o : 0 <= f < 10 and 0 <= g < 7 and 0 <= k < 5 and 0 <= o < 30 \
         and (s - 30f - o) mod 128 = 0 and (d + s - 92g - 3o - k) mod 128 = 0",
    );
    let flat = |width: u8| {
        layout(&format!(
            "r, c : 0 <= r < 300 and 0 <= c < 644 and 0 <= (c mod 92) - 3(r mod 30) < {width} \
             and (s - r) mod 128 = 0 and (d + s - c) mod 128 = 0"
        ))
    };
    let pairs = (0..300)
        .flat_map(|r| (0..644).map(move |c| (r, c)))
        .filter(|(r, c)| (0..5).contains(&(c % 92 - 3 * (r % 30))));
    let points: BTreeSet<_> = pairs
        .flat_map(|(r, c)| [0, 128].map(|wrap| vec![(c - r + 384) % 128, r % 128 + wrap]))
        .collect();
    Budget::new(20_000_000).run(|| {
        assert!(by_loops.is_equal(&flat(5)).unwrap());
        assert!(!by_loops.is_subset(&flat(4)).unwrap());
        assert_eq!(by_loops.count().unwrap(), Int::from(points.len()));
    });
}

#[test]
fn a_huge_box_is_counted_without_visiting_it() {
    let set: UnionSet = "{ A[i, j, k] : 0 <= i, j, k < 2^40; B[] }".parse().unwrap();
    assert_eq!(set.count().unwrap(), Int::from(2).pow(120) + 1);
    for (text, count) in [
        ("{ [x] : exists a, b : -1 <= 2x - 5a - 8b <= 0 and 0 <= a <= 3 and 0 <= b <= 1 }", 8),
        ("{ [i] : 0 <= i < 10^12 and i mod 4 <= 1 }", 500_000_000_000),
        ("{ [i, floor(i/2), i mod 8] : 0 <= i < 10^12 }", 1_000_000_000_000),
        (
            "{ [i, j] : 0 <= i < 6 * 10^12 and 0 <= j < 3 and (i + j + floor(i/2)) mod 3 = 0 }",
            6_000_000_000_000,
        ),
    ] {
        assert_eq!(Budget::new(1_000_000).run(|| text.parse::<Set>()?.count()).unwrap(), count);
    }
}
