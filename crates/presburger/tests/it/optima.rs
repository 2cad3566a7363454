//! Least and greatest elements and values, strides and boxes.

use std::collections::BTreeMap;

use presburger::{Aff, BigRational, ErrorKind, Int, Optimum, Set};

use crate::model::*;

/// The rest of the points, by their first coordinates, in order.
fn grouped(points: &Points, known: usize) -> BTreeMap<&[i128], Vec<&[i128]>> {
    let mut groups: BTreeMap<_, Vec<_>> = BTreeMap::new();
    points
        .iter()
        .for_each(|point| groups.entry(&point[..known]).or_default().push(&point[known..]));
    groups
}

fn rational(value: i128) -> BigRational {
    BigRational::from_integer(value.into())
}

#[test]
fn lexicographic_optima() {
    for_seeds(40, |rng| {
        let (map, pairs) = random_map(rng, 1, 2);
        let images = grouped(&pairs, 2);
        assert_map(
            &map.lexmin().unwrap(),
            &images.iter().map(|(from, to)| [*from, to[0]].concat()).collect(),
        );
        assert_map(
            &map.lexmax().unwrap(),
            &images.iter().map(|(from, to)| [*from, to[to.len() - 1]].concat()).collect(),
        );
        let function = map.lexmin_function().unwrap();
        for from in cube(2) {
            let least =
                images.get(&from[..]).map(|to| to[0].iter().copied().map(rational).collect());
            assert_eq!(function.eval(&point(function.domain_space(), &from)).unwrap(), least);
        }
    });
}

#[test]
fn extremes_of_a_dimension() {
    for_seeds(100, |rng| {
        let (set, points) = random_set(rng, 2);
        let (least, most, groups) =
            (set.dim_min(1).unwrap(), set.dim_max("x2").unwrap(), grouped(&points, 1));
        for parameter in cube(1) {
            let own =
                || groups.get(&parameter[..]).into_iter().flatten().map(|rest| rational(rest[1]));
            let at = point(least.domain_space(), &parameter);
            assert_eq!(
                (least.eval(&at).unwrap(), most.eval(&at).unwrap()),
                (own().min(), own().max())
            );
        }
        let all = picked(&points, &[2]);
        let only = all.first().filter(|_| all.len() == 1).map(|value| Int::from(value[0]));
        assert_eq!(set.fixed_value(1).unwrap(), only);
    });
}

#[test]
fn extremes_of_a_function() {
    for_seeds(120, |rng| {
        let ((set, points), term) = (random_set(rng, 2), Term::quasi_affine(rng, 3, 2));
        let objective: Aff = format!("[x0] -> {{ [x1, x2] -> [{term}] }}").parse().unwrap();
        let all = || points.iter().map(|point| Int::from(term.at(point)));
        assert_eq!(
            set.max_value(&objective).unwrap(),
            all().max().map_or(Optimum::Empty, Optimum::Value)
        );
        assert_eq!(
            set.min_value(&objective).unwrap(),
            all().min().map_or(Optimum::Empty, Optimum::Value)
        );
    });
}

#[test]
fn strides_and_boxes_hold_at_every_point() {
    for_seeds(150, |rng| {
        let (set, points) = random_set(rng, 2);
        let (stride, tile) = (set.stride(1).unwrap(), set.fixed_box_hull().unwrap());
        assert!(tile.is_some() || points.is_empty(), "{set}");
        for values in &points {
            let at = point(set.space(), values);
            let steps = (rational(values[2]) - stride.offset().eval(&at).unwrap())
                / stride.step().to_bigint();
            assert!(steps.is_integer(), "{set}");
            let tile = tile.as_ref().unwrap();
            for ((value, corner), size) in
                values[1..].iter().zip(tile.offset().eval(&at).unwrap()).zip(tile.size())
            {
                assert!(
                    (rational(0)..size.to_bigint().into()).contains(&(rational(*value) - corner)),
                    "{set}"
                );
            }
        }
    });
}

#[test]
fn an_optimum_that_does_not_exist_is_an_error() {
    let ray: Set = "[n] -> { [i] : i <= n }".parse().unwrap();
    assert_eq!(ray.lexmin().unwrap_err().kind(), ErrorKind::Unbounded);
    assert_eq!(ray.count().unwrap_err().kind(), ErrorKind::Unbounded);
    assert_eq!(ray.dim_max_value(0).unwrap(), Optimum::Unbounded);
}
