//! The algebra of sets.

use presburger::{BasicSet, Budget, DimKind, Int, Set, UnionSet};

use crate::model::*;

#[test]
fn boolean_operations_and_comparisons() {
    for_seeds(80, |rng| {
        let ((a, of_a), (b, of_b)) = (random_set(rng, 2), random_set(rng, 2));
        assert_eq!(visible(&a), of_a, "{a}");
        assert_set(&a.intersect(&b).unwrap(), &(&of_a & &of_b));
        assert_set(&a.union(&b).unwrap(), &(&of_a | &of_b));
        assert_set(&a.subtract(&b).unwrap(), &(&of_a - &of_b));
        assert_eq!(visible(&a.complement().unwrap()), &cube(3) - &of_a);
        assert_eq!(a.is_empty().unwrap(), of_a.is_empty());
        assert_eq!(a.is_subset(&b).unwrap(), of_a.is_subset(&of_b));
        assert_eq!(a.is_disjoint(&b).unwrap(), of_a.is_disjoint(&of_b));
        assert_eq!(a.union(&b).unwrap().is_equal(&a).unwrap(), of_b.is_subset(&of_a));
    });
}

#[test]
fn rewritings_keep_the_points() {
    for_seeds(80, |rng| {
        let (set, points) = random_set(rng, 2);
        for rewrite in
            [Set::coalesce, Set::detect_equalities, Set::remove_redundancies, Set::compute_divs]
        {
            assert_set(&rewrite(&set).unwrap(), &points);
        }
        assert!(set.compute_divs().unwrap().disjuncts().all(|part| part.constraints().is_ok()));
        let parts: Vec<Points> =
            set.make_disjoint().unwrap().disjuncts().map(|part| visible(&part.into())).collect();
        assert_eq!(parts.iter().map(Points::len).sum::<usize>(), points.len());
        assert_eq!(parts.into_iter().flatten().collect::<Points>(), points);
    });
}

#[test]
fn coalescing_the_pieces_of_a_set_keeps_its_points() {
    for_seeds(80, |rng| {
        let ((a, points), (b, _)) = (random_set(rng, 2), random_set(rng, 2));
        let cut = a.intersect(&b).unwrap().union(&a.subtract(&b).unwrap()).unwrap();
        assert_set(&cut.coalesce().unwrap(), &points);
        let dim = rng.usize(..2);
        let slices = (-REACH..=REACH).map(|value| a.fix(dim, value).unwrap());
        assert_set(
            &slices.reduce(|all, slice| all.union(&slice).unwrap()).unwrap().coalesce().unwrap(),
            &points,
        );
    });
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
fn a_gist_agrees_within_its_context() {
    for_seeds(80, |rng| {
        let ((set, points), (context, within)) = (random_set(rng, 2), random_set(rng, 2));
        assert_eq!(&visible(&set.gist(&context).unwrap()) & &within, &points & &within);
    });
}

#[test]
fn projections() {
    for_seeds(80, |rng| {
        let (set, points) = random_set(rng, 2);
        assert_set(&set.project_out(DimKind::Set, 0..1).unwrap(), &picked(&points, &[0, 2]));
        assert_set(&set.project_out(DimKind::Param, ..).unwrap(), &picked(&points, &[1, 2]));
        assert_set(&set.params().unwrap().compute_divs().unwrap(), &picked(&points, &[0]));
        let shadow = picked(&points, &[0, 1]);
        let column = cube(3).into_iter().filter(|point| shadow.contains(&point[..2])).collect();
        assert_eq!(visible(&set.eliminate(DimKind::Set, 1..).unwrap()), column);
    });
}

/// The dimension of the affine span, by elimination without fractions.
fn rank(points: &Points) -> usize {
    let origin = points.first().unwrap();
    let mut rest: Vec<Vec<i128>> =
        points.iter().map(|point| point.iter().zip(origin).map(|(x, y)| x - y).collect()).collect();
    let eliminate = |&column: &usize| {
        let Some(pivot) = rest.iter().find(|row| row[column] != 0).cloned() else { return false };
        for row in &mut rest {
            *row =
                row.iter().zip(&pivot).map(|(x, y)| x * pivot[column] - y * row[column]).collect();
        }
        true
    };
    (0..origin.len()).filter(eliminate).count()
}

#[test]
fn hulls_hold_the_set_and_the_affine_one_is_least() {
    for_seeds(80, |rng| {
        let (set, points) = random_set(rng, 2);
        for hull in
            [Set::affine_hull, Set::simple_hull, Set::unshifted_simple_hull, Set::convex_hull]
        {
            let hull = hull(&set).unwrap();
            assert!(hull.disjunct_count() <= 1 && visible(&hull).is_superset(&points), "{hull}");
        }
        assert!(visible(&set.remove_divs().unwrap()).is_superset(&points));
        if !points.is_empty() {
            assert_eq!(rank(&visible(&set.affine_hull().unwrap())), rank(&points), "{set}");
        }
    });
}

#[test]
fn points_are_listed_once_and_in_order() {
    for_seeds(80, |rng| {
        let (set, points) = random_set(rng, 2);
        let listed: Vec<_> = set.points().unwrap().map(|point| values(&point.unwrap())).collect();
        assert!(listed.iter().eq(&points), "{set}");
        assert_eq!(set.lexmin_point().unwrap().as_ref().map(values).as_ref(), points.first());
        match set.sample_point().unwrap() {
            Some(sample) => assert!(points.contains(&values(&sample))),
            None => assert!(points.is_empty()),
        }
    });
}

#[test]
fn constraints_and_matrices_rebuild_a_conjunction() {
    for_seeds(60, |rng| {
        for part in random_set(rng, 2).0.compute_divs().unwrap().disjuncts() {
            let (space, expected, rows) =
                (part.space(), visible(&Set::from(&part)), part.to_matrices());
            let from_rows = BasicSet::from_matrices(
                space.clone(),
                rows.existentials(),
                rows.equalities(),
                rows.inequalities(),
            );
            assert_set(&from_rows.unwrap().into(), &expected);
            let universe = Set::universe(space.clone()).unwrap();
            let rebuilt = part
                .constraints()
                .unwrap()
                .iter()
                .try_fold(universe, |set, constraint| set.add_constraint(constraint));
            assert_set(&rebuilt.unwrap(), &expected);
        }
    });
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
    let points: Points = pairs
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
