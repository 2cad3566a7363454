//! What array elements hold over time (Kruse and Grosser, DeLICM, 2018).
//!
//! Time points are integer tuples in lexicographic order. A *zone* is the open interval between a
//! time point and its predecessor, and is named by its end. A value written at time 2 and last read
//! at time 5 therefore lives in the zones 3, 4 and 5:
//!
//! ```text
//! time   1     2     3     4     5     6
//!              W-----+-----+-----R
//! zone      2     3     4     5     6
//! ```
//!
//! At one time point reads come before writes. A read at `t` sees zone `t`, and a write at `t`
//! decides zone `t + 1`; so another write at 2 meets the lifetime above, and one at 5 does not.
//!
//! A value is named by any tuple, such as `sum[i, k]`. Equal tuples denote equal values, and
//! unequal ones may or may not. The tuple `[]` stands for a value that has no name, and equals
//! nothing, not even itself.

mod conflict;

use std::fmt;

use presburger::{Error, Map, Tuple, UnionMap, UnionSet};

pub use conflict::{Conflict, ConflictKind};

/// Which elements are in use in which zones, as sets `{ [Element[] -> Zone[]] }`.
///
/// An element is *occupied* while it holds a value that will be read, and *unused* while it will
/// be overwritten before any read.
#[derive(Clone, Debug)]
pub enum Occupancy {
    /// These are occupied, and everything else is unused.
    Occupied(UnionSet),
    /// These are unused, and everything else is occupied.
    Unused(UnionSet),
    /// Both are given, and nothing is said of the rest.
    Both {
        /// What holds a value that will be read.
        occupied: UnionSet,
        /// What will be overwritten before any read.
        unused: UnionSet,
    },
}

/// A way in which a [`Knowledge`] contradicts itself, with the `[Element[] -> Zone[]]` at fault.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Inconsistency {
    /// These are both occupied and unused.
    OccupiedAndUnused(UnionSet),
    /// These have a known content, but are neither occupied nor unused.
    KnownOutside(UnionSet),
    /// These are written, but are neither occupied nor unused.
    WrittenOutside(UnionSet),
}

/// When array elements are in use, what they hold, and what is written to them.
///
/// One value describes a program as it is, and another a *proposal* to keep something more in its
/// arrays. A proposal without a [conflict](Self::conflict) can be carried out and
/// [learned](Self::learn).
///
/// ```
/// use polyfold_knowledge::{ConflictKind, Knowledge, Occupancy};
///
/// // Nothing reads A[0] before it is overwritten at time 9.
/// let mut program = Knowledge::new(
///     Occupancy::Unused("{ [A[0] -> [z]] : z <= 9 }".parse()?),
///     "{ }".parse()?,
///     "{ [A[0] -> [9]] -> result[] }".parse()?,
/// );
/// let keep = |value: &str| -> Result<_, presburger::Error> {
///     Ok(Knowledge::new(
///         Occupancy::Occupied("{ [A[0] -> [z]] : 2 < z <= 5 }".parse()?),
///         format!("{{ [A[0] -> [z]] -> {value}[] : 2 < z <= 5 }}").parse()?,
///         format!("{{ [A[0] -> [2]] -> {value}[] }}").parse()?,
///     ))
/// };
/// assert!(program.conflict(&keep("x")?)?.is_none());
/// program.learn(&keep("x")?)?;
/// let conflict = program.conflict(&keep("y")?)?.expect("x is there now");
/// assert_eq!(conflict.kind(), ConflictKind::Lifetimes);
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Knowledge {
    occupancy: Occupancy,
    known: UnionMap,
    written: UnionMap,
}

impl Knowledge {
    /// Gathers the parts.
    ///
    /// `known` is `{ [Element[] -> Zone[]] -> Value[] }` and `written` is
    /// `{ [Element[] -> Time[]] -> Value[] }`. Several values at one place are names of one value.
    /// A nameless value says nothing in `known`, and is dropped from it.
    pub fn new(occupancy: Occupancy, known: UnionMap, written: UnionMap) -> Self {
        let known = known.iter().filter(|map| !is_nameless(map)).collect();
        Self { occupancy, known, written }
    }

    /// The occupied zones, unless they are implicit.
    pub fn occupied(&self) -> Option<&UnionSet> {
        match &self.occupancy {
            Occupancy::Occupied(occupied) | Occupancy::Both { occupied, .. } => Some(occupied),
            Occupancy::Unused(_) => None,
        }
    }

    /// The unused zones, unless they are implicit.
    pub fn unused(&self) -> Option<&UnionSet> {
        match &self.occupancy {
            Occupancy::Unused(unused) | Occupancy::Both { unused, .. } => Some(unused),
            Occupancy::Occupied(_) => None,
        }
    }

    /// The names of what each element holds in each zone.
    pub fn known(&self) -> &UnionMap {
        &self.known
    }

    /// The names of what is written to each element at each time.
    pub fn written(&self) -> &UnionMap {
        &self.written
    }

    /// Returns the first contradiction among the parts. There is none where one of occupied and
    /// unused is implicit.
    ///
    /// # Errors
    ///
    /// If the budget runs out.
    pub fn inconsistency(&self) -> Result<Option<Inconsistency>, Error> {
        let Occupancy::Both { occupied, unused } = &self.occupancy else {
            return Ok(None);
        };
        let outside =
            |map: &UnionMap| non_empty(map.domain()?.subtract(occupied)?.subtract(unused)?);
        Ok(if let Some(places) = non_empty(occupied.intersect(unused)?)? {
            Some(Inconsistency::OccupiedAndUnused(places))
        } else if let Some(places) = outside(&self.known)? {
            Some(Inconsistency::KnownOutside(places))
        } else {
            outside(&self.written)?.map(Inconsistency::WrittenOutside)
        })
    }

    /// Takes in a proposal that has no [conflict](Self::conflict) with `self`: what it occupies
    /// is no longer unused, and its contents and writes are added.
    ///
    /// What was known of an unused zone is forgotten when the proposal moves in. Otherwise the old
    /// content would pass for another name of the new one.
    ///
    /// # Errors
    ///
    /// If the budget runs out; `self` is then unchanged.
    pub fn learn(&mut self, proposal: &Self) -> Result<(), Error> {
        let taken = proposal.occupied_part(&self.places(proposal)?)?;
        let occupancy = match &self.occupancy {
            Occupancy::Occupied(occupied) => Occupancy::Occupied(occupied.union(&taken)?),
            Occupancy::Unused(unused) => Occupancy::Unused(unused.subtract(&taken)?),
            Occupancy::Both { occupied, unused } => Occupancy::Both {
                occupied: occupied.union(&taken)?,
                unused: unused.subtract(&taken)?,
            },
        };
        let described = self.known.intersect_domain(&taken)?.domain()?;
        let replaced = described.subtract(&self.occupied_part(&described)?)?;
        let known = self.known.subtract_domain(&replaced)?.union(&proposal.known)?;
        let written = self.written.union(&proposal.written)?;
        *self = Self { occupancy, known, written };
        Ok(())
    }

    /// The occupied ones among `places`.
    fn occupied_part(&self, places: &UnionSet) -> Result<UnionSet, Error> {
        match &self.occupancy {
            Occupancy::Occupied(occupied) | Occupancy::Both { occupied, .. } => {
                places.intersect(occupied)
            }
            Occupancy::Unused(unused) => places.subtract(unused),
        }
    }

    /// All zones of all arrays that either side mentions: what an implicit part complements.
    fn places(&self, other: &Self) -> Result<UnionSet, Error> {
        let mut all = UnionSet::empty();
        for side in [self, other] {
            for zones in side.occupied().into_iter().chain(side.unused()) {
                all = all.union(&zones.to_universe())?;
            }
            for values in [&side.known, &side.written] {
                all = all.union(&values.to_universe().domain()?)?;
            }
        }
        Ok(all.to_universe())
    }
}

fn is_nameless(values: &Map) -> bool {
    values.space().range_tuple() == Some(&Tuple::anonymous(0))
}

fn non_empty(places: UnionSet) -> Result<Option<UnionSet>, Error> {
    Ok((!places.is_empty()?).then_some(places))
}

impl fmt::Display for Knowledge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (label, zones) in [("occupied:", self.occupied()), ("unused:  ", self.unused())] {
            match zones {
                Some(zones) => writeln!(f, "{label} {zones}")?,
                None => writeln!(f, "{label} the rest")?,
            }
        }
        write!(f, "known:    {}\nwritten:  {}", self.known, self.written)
    }
}

impl fmt::Display for Inconsistency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OccupiedAndUnused(places) => write!(f, "both occupied and unused: {places}"),
            Self::KnownOutside(places) => {
                write!(f, "known, but neither occupied nor unused: {places}")
            }
            Self::WrittenOutside(places) => {
                write!(f, "written, but neither occupied nor unused: {places}")
            }
        }
    }
}
