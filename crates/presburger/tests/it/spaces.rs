//! Names and identifiers.

use presburger::{DimKind, ErrorKind, Id, Map, Set, Space, Tuple, UnionSet};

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

#[test]
fn spaces_cannot_outgrow_the_limits() {
    type Step = fn(&presburger::Set) -> presburger::Result<presburger::Set>;
    let steps: [(&str, Step); 4] = [
        ("{ [i] }", |set| set.product(set)),
        ("{ [] }", |set| set.product(set)),
        ("{ [] }", |set| set.identity()?.wrap()),
        ("{ [] }", |set| presburger::Map::from_domain(set)?.wrap()),
    ];
    for (start, step) in steps {
        let grown = (0..200).try_fold(start.parse().unwrap(), |set, _| step(&set));
        assert_eq!(grown.err().map(|error| error.kind()), Some(ErrorKind::Limit));
    }
}
