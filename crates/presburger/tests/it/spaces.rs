//! Names, identifiers, and the moves of dimensions.

use presburger::{Dim, DimKind, ErrorKind, Id, Map, Set, Space, Tuple, UnionSet};

use crate::model::*;

#[test]
fn dimensions_move_and_take_bounds() {
    for_seeds(60, |rng| {
        let ((set, points), value) = (random_set(rng, 2), rng.i128(-REACH..=REACH));
        let kept = |keep: &dyn Fn(&[i128]) -> bool| {
            points.iter().filter(|point| keep(point)).cloned().collect::<Points>()
        };
        assert_set(
            &set.move_dims(DimKind::Set, 1..2, DimKind::Param, 0).unwrap(),
            &picked(&points, &[2, 0, 1]),
        );
        assert_set(
            &set.move_dims(DimKind::Param, .., DimKind::Set, 2).unwrap(),
            &picked(&points, &[1, 2, 0]),
        );
        let widened = set.insert_dims(DimKind::Set, 1, 1).unwrap().equate(1, "x0").unwrap();
        assert_set(&widened, &picked(&points, &[0, 1, 0, 2]));
        assert_set(&set.lower_bound("x1", value).unwrap(), &kept(&|point| point[1] >= value));
        assert_set(
            &set.upper_bound(Dim::param(0), value).unwrap(),
            &kept(&|point| point[0] <= value),
        );
    });
}

#[test]
fn parameters_align_by_name() {
    let first: Set = "[n, m] -> { [i] : n <= i < m }".parse().unwrap();
    let second: Set = "[m, n] -> { [j] : n <= j < m }".parse().unwrap();
    let swapped: Set = "[m, n] -> { [i] : m <= i < n }".parse().unwrap();
    assert!(first.is_equal(&second).unwrap() && first.is_disjoint(&swapped).unwrap());
    assert_eq!(
        first.align_params(&["k".into(), "m".into()]).param_ids(),
        ["k", "m", "n"].map(Id::from)
    );
}

#[test]
fn identifiers_with_data_stay_apart_and_come_back() {
    let statement = |number: u32| {
        Set::universe(Space::set(Tuple::named(Id::new("S").with_data(number), 1))).unwrap()
    };
    let both: UnionSet = [statement(1), statement(2)].into_iter().collect();
    let numbers =
        both.iter().map(|set| *set.space().tuple().unwrap().id().unwrap().data::<u32>().unwrap());
    assert!(numbers.eq([1, 2]));
}

#[test]
fn a_mismatch_names_the_operation_and_both_spaces() {
    let (first, second): (Map, Map) =
        ("{ S[i] -> A[i] }".parse().unwrap(), "{ B[i] -> C[i] }".parse().unwrap());
    let error = first.apply_range(&second).unwrap_err();
    assert_eq!((error.kind(), error.operation()), (ErrorKind::SpaceMismatch, Some("apply_range")));
    assert_eq!(error.spaces(), [first.space().clone(), second.space().clone()]);
    assert_eq!(first.fix("k", 0).unwrap_err().kind(), ErrorKind::UnknownDim);
    assert_eq!(first.project_out(DimKind::In, 0..2).unwrap_err().kind(), ErrorKind::UnknownDim);
}
