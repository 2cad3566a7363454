//! `Knowledge` on chosen cases, and against a timeline that lists every element and zone.

use polyfold_knowledge::{ConflictKind, Inconsistency, Knowledge, Occupancy};
use polyfold_oracles::{knowledge, seeded};
use presburger::{UnionMap, UnionSet};

#[test]
fn conflicts_and_learning_match_the_timeline_in_every_form() {
    let verdicts = ["no conflict", "Lifetimes", "ProposedWrite", "ExistingWrite", "Writes"];
    seeded(160, knowledge::timelines).assert_saw(&verdicts);
}

fn parse(occupancy: Occupancy, known: &str, written: &str) -> Knowledge {
    Knowledge::new(occupancy, known.parse().unwrap(), written.parse().unwrap())
}

fn only_writes(written: &str) -> Knowledge {
    parse(Occupancy::Occupied(UnionSet::empty()), "{ }", written)
}

#[test]
fn a_write_meets_a_lifetime_at_its_start_but_not_at_its_end() {
    let zones = "[n] -> { [A[] -> [z]] : 2 < z <= n and n = 5 }".parse().unwrap();
    let lifetime = parse(Occupancy::Occupied(zones), "{ }", "{ }");
    for time in 0..8 {
        let write = only_writes(&format!("{{ [A[] -> [{time}]] -> x[] }}"));
        assert_eq!(lifetime.conflict(&write).unwrap().is_some(), (2..5).contains(&time));
    }
}

#[test]
fn a_nameless_value_conflicts_with_itself() {
    let write = only_writes("{ [A[] -> [0]] -> [] }");
    assert_eq!(write.conflict(&write).unwrap().unwrap().kind(), ConflictKind::Writes);
    let zones = "{ [A[] -> [0]] }".parse().unwrap();
    let lifetime = parse(Occupancy::Occupied(zones), "{ [A[] -> [0]] -> [] }", "{ }");
    assert_eq!(lifetime.conflict(&lifetime).unwrap().unwrap().kind(), ConflictKind::Lifetimes);
}

#[test]
fn a_write_without_a_time_is_an_error() {
    for written in ["{ A[0] -> x[] }", "{ [A[0] -> []] -> x[] }"] {
        assert!(only_writes("{ }").conflict(&only_writes(written)).is_err());
    }
}

#[test]
fn contradictions_are_found() {
    let place = |(element, time): (u8, u8)| format!("[A[{element}] -> [{time}]]");
    let set = |at| format!("{{ {} }}", place(at)).parse().unwrap();
    let value = |at| format!("{{ {} -> x[] }}", place(at));
    let check = |unused, known, written| {
        let occupancy = Occupancy::Both { occupied: set((0, 0)), unused: set(unused) };
        parse(occupancy, &value(known), &value(written)).inconsistency().unwrap()
    };
    assert!(check((0, 1), (0, 0), (0, 1)).is_none());
    assert!(matches!(check((0, 0), (0, 0), (0, 0)), Some(Inconsistency::OccupiedAndUnused(_))));
    assert!(matches!(check((0, 1), (0, 2), (0, 0)), Some(Inconsistency::KnownOutside(_))));
    assert!(matches!(check((0, 1), (0, 0), (1, 0)), Some(Inconsistency::WrittenOutside(_))));
}

#[test]
fn it_prints_its_four_parts() {
    let zones: UnionSet = "{ [A[0] -> [1]] }".parse().unwrap();
    let written: UnionMap = "{ [A[0] -> [1]] -> x[] }".parse().unwrap();
    let none = UnionMap::empty();
    let expected =
        format!("occupied: the rest\nunused:   {zones}\nknown:    {none}\nwritten:  {written}");
    assert_eq!(Knowledge::new(Occupancy::Unused(zones), none, written).to_string(), expected);
}
