//! The algebra of sets.

use presburger::{BasicSet, Dim, DimKind, Set};

use super::model::*;
use crate::{Case, Check, Outcome};

/// Checks one property, against enumeration.
pub fn algebra(case: &mut Case<'_>) -> Outcome {
    case.pick::<Check>(&[
        boolean_operations_and_comparisons,
        rewritings_keep_the_points,
        coalescing_the_pieces_of_a_set_keeps_its_points,
        a_gist_agrees_within_its_context,
        projections,
        hulls_hold_the_set_and_the_affine_one_is_least,
        points_are_listed_once_and_in_order,
        constraints_and_matrices_rebuild_a_conjunction,
        dimensions_move_and_take_bounds,
    ])(case)
}

fn boolean_operations_and_comparisons(case: &mut Case<'_>) -> Outcome {
    let ((a, of_a), (b, of_b)) = (random_set(case, 2)?, random_set(case, 2)?);
    assert_eq!(visible(&a)?, of_a, "{a}");
    assert_set(&a.intersect(&b)?, &(&of_a & &of_b))?;
    assert_set(&a.union(&b)?, &(&of_a | &of_b))?;
    assert_set(&a.subtract(&b)?, &(&of_a - &of_b))?;
    assert_eq!(visible(&a.complement()?)?, &cube(3) - &of_a);
    assert_eq!(a.is_empty()?, of_a.is_empty());
    assert_eq!(a.is_subset(&b)?, of_a.is_subset(&of_b));
    assert_eq!(a.is_disjoint(&b)?, of_a.is_disjoint(&of_b));
    assert_eq!(a.union(&b)?.is_equal(&a)?, of_b.is_subset(&of_a));
    Ok(())
}

fn rewritings_keep_the_points(case: &mut Case<'_>) -> Outcome {
    let (set, points) = random_set(case, 2)?;
    for rewrite in
        [Set::coalesce, Set::detect_equalities, Set::remove_redundancies, Set::compute_divs]
    {
        assert_set(&rewrite(&set)?, &points)?;
    }
    set.compute_divs()?.disjuncts().try_for_each(|part| part.constraints().map(drop))?;
    let parts: Vec<Points> = set
        .make_disjoint()?
        .disjuncts()
        .map(|part| visible(&part.into()))
        .collect::<Outcome<_>>()?;
    assert_eq!(parts.iter().map(Points::len).sum::<usize>(), points.len());
    assert_eq!(parts.into_iter().flatten().collect::<Points>(), points);
    Ok(())
}

fn coalescing_the_pieces_of_a_set_keeps_its_points(case: &mut Case<'_>) -> Outcome {
    let ((a, points), (b, _)) = (random_set(case, 2)?, random_set(case, 2)?);
    let cut = a.intersect(&b)?.union(&a.subtract(&b)?)?;
    assert_set(&cut.coalesce()?, &points)?;
    let dim = case.below(2);
    let mut slices = a.fix(dim, -REACH)?;
    for value in 1 - REACH..=REACH {
        slices = slices.union(&a.fix(dim, value)?)?;
    }
    assert_set(&slices.coalesce()?, &points)
}

fn a_gist_agrees_within_its_context(case: &mut Case<'_>) -> Outcome {
    let ((set, points), (context, within)) = (random_set(case, 2)?, random_set(case, 2)?);
    assert_eq!(&visible(&set.gist(&context)?)? & &within, &points & &within);
    Ok(())
}

fn projections(case: &mut Case<'_>) -> Outcome {
    let (set, points) = random_set(case, 2)?;
    assert_set(&set.project_out(DimKind::Set, 0..1)?, &picked(&points, &[0, 2]))?;
    assert_set(&set.project_out(DimKind::Param, ..)?, &picked(&points, &[1, 2]))?;
    assert_set(&set.params()?.compute_divs()?, &picked(&points, &[0]))?;
    let shadow = picked(&points, &[0, 1]);
    let column = cube(3).into_iter().filter(|point| shadow.contains(&point[..2])).collect();
    assert_eq!(visible(&set.eliminate(DimKind::Set, 1..)?)?, column);
    Ok(())
}

/// The dimension of the affine span, by elimination without fractions.
fn rank(points: &Points) -> usize {
    let origin = points.first().expect("there is a point");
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

fn hulls_hold_the_set_and_the_affine_one_is_least(case: &mut Case<'_>) -> Outcome {
    let (set, points) = random_set(case, 2)?;
    for hull in [Set::affine_hull, Set::simple_hull, Set::unshifted_simple_hull, Set::convex_hull] {
        let hull = hull(&set)?;
        assert!(hull.disjunct_count() <= 1 && visible(&hull)?.is_superset(&points), "{hull}");
    }
    assert!(visible(&set.remove_divs()?)?.is_superset(&points));
    if !points.is_empty() {
        assert_eq!(rank(&visible(&set.affine_hull()?)?), rank(&points), "{set}");
    }
    Ok(())
}

fn points_are_listed_once_and_in_order(case: &mut Case<'_>) -> Outcome {
    let (set, points) = random_set(case, 2)?;
    let listed: Vec<_> = set.points()?.map(|point| Ok(values(&point?))).collect::<Outcome<_>>()?;
    assert!(listed.iter().eq(&points), "{set}");
    assert_eq!(set.lexmin_point()?.as_ref().map(values).as_ref(), points.first());
    match set.sample_point()? {
        Some(sample) => assert!(points.contains(&values(&sample))),
        None => assert!(points.is_empty()),
    }
    Ok(())
}

fn constraints_and_matrices_rebuild_a_conjunction(case: &mut Case<'_>) -> Outcome {
    for part in random_set(case, 2)?.0.compute_divs()?.disjuncts() {
        let (space, expected, rows) =
            (part.space(), visible(&Set::from(&part))?, part.to_matrices());
        let from_rows = BasicSet::from_matrices(
            space.clone(),
            rows.existentials(),
            rows.equalities(),
            rows.inequalities(),
        );
        assert_set(&from_rows?.into(), &expected)?;
        let universe = Set::universe(space.clone())?;
        let rebuilt = part
            .constraints()?
            .iter()
            .try_fold(universe, |set, constraint| set.add_constraint(constraint));
        assert_set(&rebuilt?, &expected)?;
    }
    Ok(())
}

fn dimensions_move_and_take_bounds(case: &mut Case<'_>) -> Outcome {
    let ((set, points), value) = (random_set(case, 2)?, case.int(-REACH..=REACH));
    let kept = |keep: &dyn Fn(&[i128]) -> bool| {
        points.iter().filter(|point| keep(point)).cloned().collect::<Points>()
    };
    assert_set(
        &set.move_dims(DimKind::Set, 1..2, DimKind::Param, 0)?,
        &picked(&points, &[2, 0, 1]),
    )?;
    assert_set(&set.move_dims(DimKind::Param, .., DimKind::Set, 2)?, &picked(&points, &[1, 2, 0]))?;
    let widened = set.insert_dims(DimKind::Set, 1, 1)?.equate(1, "x0")?;
    assert_set(&widened, &picked(&points, &[0, 1, 0, 2]))?;
    assert_set(&set.lower_bound("x1", value)?, &kept(&|point| point[1] >= value))?;
    assert_set(&set.upper_bound(Dim::param(0), value)?, &kept(&|point| point[0] <= value))
}
