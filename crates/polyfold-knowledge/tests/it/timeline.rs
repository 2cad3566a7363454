//! `Knowledge` against a timeline that lists every element and zone.

use std::collections::BTreeSet;

use polyfold_knowledge::{ConflictKind, Inconsistency, Knowledge, Occupancy};
use presburger::{UnionMap, UnionSet};

const ELEMENTS: usize = 2;
const TIMES: usize = 4;
const NAMES: [&str; 3] = ["x[]", "y[0]", "y[1]"];
const NAMELESS: &str = "[]";

type Place = (usize, usize);
type Values = BTreeSet<(Place, &'static str)>;

#[derive(Clone, Copy, Debug)]
enum Form {
    Occupied,
    Unused,
    Both,
}
const FORMS: [Form; 3] = [Form::Occupied, Form::Unused, Form::Both];

#[derive(Clone, Debug, Default)]
struct Timeline {
    occupied: BTreeSet<Place>,
    known: Values,
    written: Values,
}

fn places() -> impl Iterator<Item = Place> {
    (0..ELEMENTS).flat_map(|element| (0..=TIMES).map(move |time| (element, time)))
}

/// Time has two dimensions, so that a step in the wrong one is noticed.
fn text((element, time): Place) -> String {
    format!("[A[{element}] -> [7, {time}]]")
}

fn set(places: impl IntoIterator<Item = Place>) -> UnionSet {
    let points: Vec<_> = places.into_iter().map(text).collect();
    format!("{{ {} }}", points.join("; ")).parse().unwrap()
}

fn map(values: &Values) -> UnionMap {
    let pairs: Vec<_> =
        values.iter().map(|&(place, name)| format!("{} -> {name}", text(place))).collect();
    format!("{{ {} }}", pairs.join("; ")).parse().unwrap()
}

fn names(values: &Values, place: Place) -> BTreeSet<&'static str> {
    values.iter().filter(|entry| entry.0 == place).map(|entry| entry.1).collect()
}

fn agree(a: &BTreeSet<&str>, b: &BTreeSet<&str>) -> bool {
    !a.contains(NAMELESS) && !b.contains(NAMELESS) && !a.is_disjoint(b)
}

impl Timeline {
    fn random(rng: &mut fastrand::Rng) -> Self {
        let mut timeline = Self::default();
        for place in places() {
            if rng.u8(..4) == 0 {
                timeline.occupied.insert(place);
            }
            timeline
                .known
                .extend(NAMES.into_iter().filter(|_| rng.bool()).map(|name| (place, name)));
            if place.1 < TIMES && rng.u8(..4) == 0 {
                for _ in 0..rng.u8(1..3) {
                    let name = NAMES.get(rng.usize(..4)).unwrap_or(&NAMELESS);
                    timeline.written.insert((place, name));
                }
            }
        }
        timeline
    }

    fn knowledge(&self, form: Form) -> Knowledge {
        let occupied = set(self.occupied.iter().copied());
        let everything: UnionSet = "{ [A[e] -> [s, t]] }".parse().unwrap();
        let unused = everything.subtract(&occupied).unwrap();
        let occupancy = match form {
            Form::Occupied => Occupancy::Occupied(occupied),
            Form::Unused => Occupancy::Unused(unused),
            Form::Both => Occupancy::Both { occupied, unused },
        };
        Knowledge::new(occupancy, map(&self.known), map(&self.written))
    }

    fn destroys(&self, other: &Self, (element, time): Place) -> bool {
        let (value, zone) = (names(&self.written, (element, time)), (element, time + 1));
        !value.is_empty()
            && other.occupied.contains(&zone)
            && !agree(&value, &names(&other.known, zone))
    }

    fn conflict(&self, proposal: &Self) -> Option<(ConflictKind, Vec<Place>)> {
        let lifetimes = |at: Place| {
            self.occupied.contains(&at)
                && proposal.occupied.contains(&at)
                && !agree(&names(&self.known, at), &names(&proposal.known, at))
        };
        let writes = |at: Place| {
            let (ours, theirs) = (names(&self.written, at), names(&proposal.written, at));
            !ours.is_empty() && !theirs.is_empty() && !agree(&ours, &theirs)
        };
        let rules: [(_, &dyn Fn(Place) -> bool); 4] = [
            (ConflictKind::Lifetimes, &lifetimes),
            (ConflictKind::ProposedWrite, &|at| proposal.destroys(self, at)),
            (ConflictKind::ExistingWrite, &|at| self.destroys(proposal, at)),
            (ConflictKind::Writes, &writes),
        ];
        let found =
            rules.map(|(kind, rule)| (kind, places().filter(|&at| rule(at)).collect::<Vec<_>>()));
        found.into_iter().find(|(_, places)| !places.is_empty())
    }

    fn learn(&mut self, proposal: &Self) {
        self.known.retain(|(at, _)| self.occupied.contains(at) || !proposal.occupied.contains(at));
        self.known.extend(&proposal.known);
        self.occupied.extend(&proposal.occupied);
        self.written.extend(&proposal.written);
    }
}

fn assert_same(actual: &Knowledge, expected: &Knowledge) {
    for (a, b) in [(actual.occupied(), expected.occupied()), (actual.unused(), expected.unused())] {
        assert_eq!(a.is_some(), b.is_some());
        assert!(a.zip(b).is_none_or(|(a, b)| a.is_equal(b).unwrap()), "{actual}\n{expected}");
    }
    assert!(actual.known().is_equal(expected.known()).unwrap(), "{actual}\n{expected}");
    assert!(actual.written().is_equal(expected.written()).unwrap(), "{actual}\n{expected}");
}

#[test]
fn conflicts_and_learning_match_the_timeline_in_every_form() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut seen = BTreeSet::new();
    for _ in 0..120 {
        let (existing, proposal) = (Timeline::random(&mut rng), Timeline::random(&mut rng));
        let expected = existing.conflict(&proposal);
        seen.insert(format!("{:?}", expected.as_ref().map(|found| found.0)));
        let proposals = FORMS.map(|form| proposal.knowledge(form));
        for form in FORMS {
            let ours = existing.knowledge(form);
            assert!(ours.inconsistency().unwrap().is_none());
            for theirs in &proposals {
                match (ours.conflict(theirs).unwrap(), &expected) {
                    (Some(found), Some((kind, at))) => {
                        assert_eq!(found.kind(), *kind, "{ours}\n{theirs}");
                        assert!(found.places().is_equal(&set(at.clone())).unwrap(), "{found}");
                    }
                    (None, None) => {
                        let (mut learned, mut listed) = (ours.clone(), existing.clone());
                        learned.learn(theirs).unwrap();
                        listed.learn(&proposal);
                        assert_same(&learned, &listed.knowledge(form));
                    }
                    (found, _) => panic!("{found:?} instead of {expected:?} for\n{ours}\n{theirs}"),
                }
            }
        }
    }
    assert_eq!(seen.len(), 5, "each kind of conflict, and none: {seen:?}");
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
    let check = |unused: Place, known: Place, written: Place| {
        let occupancy = Occupancy::Both { occupied: set([(0, 0)]), unused: set([unused]) };
        let value = |at| map(&Values::from([(at, "x[]")]));
        Knowledge::new(occupancy, value(known), value(written)).inconsistency().unwrap()
    };
    assert!(check((0, 1), (0, 0), (0, 1)).is_none());
    assert!(matches!(check((0, 0), (0, 0), (0, 0)), Some(Inconsistency::OccupiedAndUnused(_))));
    assert!(matches!(check((0, 1), (0, 2), (0, 0)), Some(Inconsistency::KnownOutside(_))));
    assert!(matches!(check((0, 1), (0, 0), (1, 0)), Some(Inconsistency::WrittenOutside(_))));
}

#[test]
fn it_prints_its_four_parts() {
    let (zones, written) = (set([(0, 1)]), map(&Values::from([((0, 1), "x[]")])));
    let none = UnionMap::empty();
    let expected =
        format!("occupied: the rest\nunused:   {zones}\nknown:    {none}\nwritten:  {written}");
    assert_eq!(Knowledge::new(Occupancy::Unused(zones), none, written).to_string(), expected);
}
