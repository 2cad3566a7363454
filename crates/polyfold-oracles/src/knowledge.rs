//! `Knowledge` against a timeline that lists every element and zone.

use std::collections::BTreeSet;

use polyfold_knowledge::{ConflictKind, Knowledge, Occupancy};
use presburger::{Result, UnionMap, UnionSet};

use crate::{Case, Outcome};

const ELEMENTS: usize = 2;
const TIMES: usize = 4;
const NAMES: [&str; 3] = ["x[]", "y[0]", "y[1]"];
const NAMELESS: &str = "[]";

type Place = (usize, usize);
type Values = BTreeSet<(Place, &'static str)>;

#[derive(Clone, Copy, Debug)]
enum Stated {
    Occupied,
    Unused,
    Both,
}
const STATED: [Stated; 3] = [Stated::Occupied, Stated::Unused, Stated::Both];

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

fn set(places: impl IntoIterator<Item = Place>) -> Result<UnionSet> {
    let points: Vec<_> = places.into_iter().map(text).collect();
    format!("{{ {} }}", points.join("; ")).parse()
}

fn map(values: &Values) -> Result<UnionMap> {
    let pairs: Vec<_> =
        values.iter().map(|&(place, name)| format!("{} -> {name}", text(place))).collect();
    format!("{{ {} }}", pairs.join("; ")).parse()
}

fn names(values: &Values, place: Place) -> BTreeSet<&'static str> {
    values.iter().filter(|entry| entry.0 == place).map(|entry| entry.1).collect()
}

fn agree(a: &BTreeSet<&str>, b: &BTreeSet<&str>) -> bool {
    !a.contains(NAMELESS) && !b.contains(NAMELESS) && !a.is_disjoint(b)
}

impl Timeline {
    fn random(case: &mut Case<'_>) -> Self {
        let mut timeline = Self::default();
        for place in places() {
            if case.one_in(4) {
                timeline.occupied.insert(place);
            }
            timeline
                .known
                .extend(NAMES.into_iter().filter(|_| case.coin()).map(|name| (place, name)));
            if place.1 < TIMES && case.one_in(4) {
                for _ in 0..case.int(1..=2) {
                    let name = NAMES.get(case.below(4)).unwrap_or(&NAMELESS);
                    timeline.written.insert((place, name));
                }
            }
        }
        timeline
    }

    fn knowledge(&self, stated: Stated) -> Result<Knowledge> {
        let occupied = set(self.occupied.iter().copied())?;
        let everything: UnionSet = "{ [A[e] -> [s, t]] }".parse()?;
        let unused = everything.subtract(&occupied)?;
        let occupancy = match stated {
            Stated::Occupied => Occupancy::Occupied(occupied),
            Stated::Unused => Occupancy::Unused(unused),
            Stated::Both => Occupancy::Both { occupied, unused },
        };
        Ok(Knowledge::new(occupancy, map(&self.known)?, map(&self.written)?))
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

fn is_same(a: &Knowledge, b: &Knowledge) -> Result<bool> {
    let agree = |a: Option<&UnionSet>, b| match (a, b) {
        (Some(a), Some(b)) => a.is_equal(b),
        (a, b) => Ok(a.is_none() && b.is_none()),
    };
    Ok(agree(a.occupied(), b.occupied())?
        && agree(a.unused(), b.unused())?
        && a.known().is_equal(b.known())?
        && a.written().is_equal(b.written())?)
}

/// Checks the conflict between two timelines, or else what one learns of the other, however each is stated.
pub fn timelines(case: &mut Case<'_>) -> Outcome {
    let (existing, proposal) = (Timeline::random(case), Timeline::random(case));
    let expected = existing.conflict(&proposal);
    case.saw(&expected.as_ref().map_or("no conflict".into(), |(kind, _)| format!("{kind:?}")));
    let proposals: Vec<_> =
        STATED.iter().map(|&stated| proposal.knowledge(stated)).collect::<Result<_>>()?;
    for stated in STATED {
        let ours = existing.knowledge(stated)?;
        assert!(ours.inconsistency()?.is_none());
        for theirs in &proposals {
            match (ours.conflict(theirs)?, &expected) {
                (Some(found), Some((kind, at))) => {
                    assert_eq!(found.kind(), *kind, "{ours}\n{theirs}");
                    assert!(found.places().is_equal(&set(at.clone())?)?, "{found}");
                }
                (None, None) => {
                    let (mut learned, mut listed) = (ours.clone(), existing.clone());
                    learned.learn(theirs)?;
                    listed.learn(&proposal);
                    assert!(
                        is_same(&learned, &listed.knowledge(stated)?)?,
                        "{learned}\n{listed:?}"
                    );
                }
                (found, _) => panic!("{found:?} instead of {expected:?} for\n{ours}\n{theirs}"),
            }
        }
    }
    Ok(())
}
