//! Operations that only maps have.

use presburger::{Map, UnionMap};

use crate::model::*;

/// What `combine` makes of the pairs of points with the same parameter.
fn joined(
    left: &Points,
    right: &Points,
    combine: impl Fn(&[i128], &[i128]) -> Option<Vec<i128>>,
) -> Points {
    let pairs =
        left.iter().flat_map(|a| right.iter().filter(|b| a[0] == b[0]).map(move |b| (a, b)));
    pairs.filter_map(|(a, b)| Some([&a[..1], &combine(&a[1..], &b[1..])?].concat())).collect()
}

#[test]
fn compositions_and_products() {
    for_seeds(40, |rng| {
        let ((f, of_f), (g, of_g)) = (random_map(rng, 1, 1), random_map(rng, 1, 1));
        let join =
            |combine: fn(&[i128], &[i128]) -> Option<Vec<i128>>| joined(&of_f, &of_g, combine);
        assert_map(
            &f.apply_range(&g).unwrap(),
            &join(|a, b| (a[1] == b[0]).then(|| vec![a[0], b[1]])),
        );
        assert_map(
            &f.apply_domain(&g).unwrap(),
            &join(|a, b| (a[0] == b[0]).then(|| vec![b[1], a[1]])),
        );
        assert_map(
            &f.sum(&g).unwrap(),
            &join(|a, b| (a[0] == b[0]).then(|| vec![a[0], a[1] + b[1]])),
        );
        assert_map(&f.lex_le(&g).unwrap(), &join(|a, b| (a[1] <= b[1]).then(|| vec![a[0], b[0]])));
        let beside = join(|a, b| (a[0] == b[0]).then(|| vec![a[0], a[1], b[1]]));
        let product = f.range_product(&g).unwrap();
        assert_map(&product, &beside);
        assert_map(
            &product.uncurry().unwrap().domain_factor_range().unwrap(),
            &picked(&beside, &[0, 2, 3]),
        );
    });
}

#[test]
fn domains_ranges_and_properties() {
    for_seeds(60, |rng| {
        let ((map, pairs), (set, points)) = (random_map(rng, 1, 1), random_set(rng, 1));
        let (domain, range) = (picked(&pairs, &[0, 1]), picked(&pairs, &[0, 2]));
        assert_set(&map.domain().unwrap(), &domain);
        assert_set(&map.range().unwrap(), &range);
        assert_map(&map.reverse().unwrap(), &picked(&pairs, &[0, 2, 1]));
        assert_map(&map.range_map().unwrap(), &picked(&pairs, &[0, 1, 2, 2]));
        assert_set(
            &map.deltas().unwrap(),
            &pairs.iter().map(|pair| vec![pair[0], pair[2] - pair[1]]).collect(),
        );
        assert_set(
            &set.apply(&map).unwrap(),
            &joined(&points, &pairs, |a, b| (a[0] == b[0]).then(|| vec![b[1]])),
        );
        let restricted = joined(&pairs, &points, |a, b| (a[1] == b[0]).then(|| a.to_vec()));
        assert_map(&map.intersect_range(&set).unwrap(), &restricted);
        assert_map(&map.subtract_range(&set).unwrap(), &(&pairs - &restricted));
        assert_eq!(map.is_single_valued().unwrap(), domain.len() == pairs.len());
        assert_eq!(map.is_injective().unwrap(), range.len() == pairs.len());
    });
}

#[test]
fn a_union_pairs_the_spaces_that_fit() {
    let parse = |text: &str| text.parse::<UnionMap>().unwrap();
    let writes = parse("[n] -> { S[i] -> A[i] : i < n; T[] -> B[0]; T[] -> A[7] }");
    let reads = parse("[m] -> { U[j] -> A[j + m]; U[j] -> C[j] }");
    let flow = writes.apply_range(&reads.reverse().unwrap()).unwrap();
    assert!(
        flow.is_equal(&parse("[m, n] -> { S[i] -> U[i - m] : i < n; T[] -> U[7 - m] }")).unwrap()
    );
    assert!(!writes.is_single_valued().unwrap() && !writes.is_injective().unwrap());

    let chain: UnionMap = (0..50)
        .map(|k| format!("{{ S{k}[i] -> S{}[i + 1] }}", k + 1).parse::<Map>().unwrap())
        .collect();
    let twice: UnionMap = (0..49)
        .map(|k| format!("{{ S{k}[i] -> S{}[i + 2] }}", k + 2).parse::<Map>().unwrap())
        .collect();
    assert!(chain.apply_range(&chain).unwrap().is_equal(&twice).unwrap());
}

#[test]
fn many_dimensions_work_like_few() {
    for count in [20, 40, 70] {
        let shifted: Vec<String> =
            (0..count).map(|k| format!("x{} + {k}", (k + 1) % count)).collect();
        let text =
            format!("{{ [{0}] -> [{1}] : 0 <= {0} <= 1 }}", names(0..count), shifted.join(", "));
        let map: Map = text.parse().unwrap();
        assert!(map.is_bijective().unwrap());
        let round_trip = map.apply_range(&map.reverse().unwrap()).unwrap();
        assert!(round_trip.is_equal(&map.domain().unwrap().identity().unwrap()).unwrap());
        let least = map.range().unwrap().lexmin_point().unwrap().unwrap();
        assert!(values(&least).into_iter().eq(0..count as i128));
    }
}
