//! Operations that only maps have.

use super::model::*;
use crate::{Case, Check, Outcome};

/// Checks one property, against enumeration.
pub fn maps(case: &mut Case<'_>) -> Outcome {
    case.pick::<Check>(&[compositions_and_products, domains_ranges_and_properties])(case)
}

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

fn compositions_and_products(case: &mut Case<'_>) -> Outcome {
    let ((f, of_f), (g, of_g)) = (random_map(case, 1, 1)?, random_map(case, 1, 1)?);
    let join = |combine: fn(&[i128], &[i128]) -> Option<Vec<i128>>| joined(&of_f, &of_g, combine);
    assert_map(&f.apply_range(&g)?, &join(|a, b| (a[1] == b[0]).then(|| vec![a[0], b[1]])))?;
    assert_map(&f.apply_domain(&g)?, &join(|a, b| (a[0] == b[0]).then(|| vec![b[1], a[1]])))?;
    assert_map(&f.sum(&g)?, &join(|a, b| (a[0] == b[0]).then(|| vec![a[0], a[1] + b[1]])))?;
    assert_map(&f.lex_le(&g)?, &join(|a, b| (a[1] <= b[1]).then(|| vec![a[0], b[0]])))?;
    let beside = join(|a, b| (a[0] == b[0]).then(|| vec![a[0], a[1], b[1]]));
    let product = f.range_product(&g)?;
    assert_map(&product, &beside)?;
    assert_map(&product.uncurry()?.domain_factor_range()?, &picked(&beside, &[0, 2, 3]))?;
    Ok(())
}

fn domains_ranges_and_properties(case: &mut Case<'_>) -> Outcome {
    let ((map, pairs), (set, points)) = (random_map(case, 1, 1)?, random_set(case, 1)?);
    let (domain, range) = (picked(&pairs, &[0, 1]), picked(&pairs, &[0, 2]));
    assert_set(&map.domain()?, &domain)?;
    assert_set(&map.range()?, &range)?;
    assert_map(&map.reverse()?, &picked(&pairs, &[0, 2, 1]))?;
    assert_map(&map.range_map()?, &picked(&pairs, &[0, 1, 2, 2]))?;
    assert_set(
        &map.deltas()?,
        &pairs.iter().map(|pair| vec![pair[0], pair[2] - pair[1]]).collect(),
    )?;
    assert_set(
        &set.apply(&map)?,
        &joined(&points, &pairs, |a, b| (a[0] == b[0]).then(|| vec![b[1]])),
    )?;
    let restricted = joined(&pairs, &points, |a, b| (a[1] == b[0]).then(|| a.to_vec()));
    assert_map(&map.intersect_range(&set)?, &restricted)?;
    assert_map(&map.subtract_range(&set)?, &(&pairs - &restricted))?;
    assert_eq!(map.is_single_valued()?, domain.len() == pairs.len());
    assert_eq!(map.is_injective()?, range.len() == pairs.len());
    Ok(())
}
