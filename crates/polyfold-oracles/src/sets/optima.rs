//! Least and greatest elements and values, strides and boxes.

use std::collections::BTreeMap;

use presburger::{Aff, BigRational, Int, Optimum};

use super::model::*;
use crate::{Case, Check, Outcome};

/// Checks one property, against enumeration.
pub fn optima(case: &mut Case<'_>) -> Outcome {
    case.pick::<Check>(&[
        lexicographic_optima,
        extremes_of_a_dimension,
        extremes_of_a_function,
        strides_and_boxes_hold_at_every_point,
    ])(case)
}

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

fn lexicographic_optima(case: &mut Case<'_>) -> Outcome {
    let (map, pairs) = random_map(case, 1, 2)?;
    let images = grouped(&pairs, 2);
    assert_map(&map.lexmin()?, &images.iter().map(|(from, to)| [*from, to[0]].concat()).collect())?;
    assert_map(
        &map.lexmax()?,
        &images.iter().map(|(from, to)| [*from, to[to.len() - 1]].concat()).collect(),
    )?;
    let function = map.lexmin_function()?;
    for from in cube(2) {
        let least = images.get(&from[..]).map(|to| to[0].iter().copied().map(rational).collect());
        assert_eq!(function.eval(&point(function.domain_space(), &from))?, least);
    }
    Ok(())
}

fn extremes_of_a_dimension(case: &mut Case<'_>) -> Outcome {
    let (set, points) = random_set(case, 2)?;
    let (least, most, groups) = (set.dim_min(1)?, set.dim_max("x2")?, grouped(&points, 1));
    for parameter in cube(1) {
        let own = || groups.get(&parameter[..]).into_iter().flatten().map(|rest| rational(rest[1]));
        let at = point(least.domain_space(), &parameter);
        assert_eq!((least.eval(&at)?, most.eval(&at)?), (own().min(), own().max()));
    }
    let all = picked(&points, &[2]);
    let only = all.first().filter(|_| all.len() == 1).map(|value| Int::from(value[0]));
    assert_eq!(set.fixed_value(1)?, only);
    Ok(())
}

fn extremes_of_a_function(case: &mut Case<'_>) -> Outcome {
    let ((set, points), term) = (random_set(case, 2)?, Term::quasi_affine(case, 3, 2));
    let objective: Aff = format!("[x0] -> {{ [x1, x2] -> [{term}] }}").parse()?;
    let all = || points.iter().map(|point| Int::from(term.at(point)));
    assert_eq!(set.max_value(&objective)?, all().max().map_or(Optimum::Empty, Optimum::Value));
    assert_eq!(set.min_value(&objective)?, all().min().map_or(Optimum::Empty, Optimum::Value));
    Ok(())
}

fn strides_and_boxes_hold_at_every_point(case: &mut Case<'_>) -> Outcome {
    let (set, points) = random_set(case, 2)?;
    let (stride, tile) = (set.stride(1)?, set.fixed_box_hull()?);
    assert!(tile.is_some() || points.is_empty(), "{set}");
    for values in &points {
        let at = point(set.space(), values);
        let steps = (rational(values[2]) - stride.offset().eval(&at)?) / stride.step().to_bigint();
        assert!(steps.is_integer(), "{set}");
        let tile = tile.as_ref().expect("a set with points has a box");
        for ((value, corner), size) in
            values[1..].iter().zip(tile.offset().eval(&at)?).zip(tile.size())
        {
            assert!(
                (rational(0)..size.to_bigint().into()).contains(&(rational(*value) - corner)),
                "{set}"
            );
        }
    }
    Ok(())
}
