//! The test of whether two users of the same elements disturb each other.
//!
//! Each side has lifetimes and writes, which makes four kinds of meeting. A meeting is harmless
//! where both sides have a name in common for the value. Writes are compared with lifetimes in
//! the zone that they decide, the one after their time point.

use std::fmt;

use presburger::{Condition, Dim, Error, Map, Set, Space, UnionMap, UnionSet};

use super::{Knowledge, is_nameless, non_empty};

/// What meets what in a [`Conflict`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ConflictKind {
    /// Both sides occupy an element at once.
    Lifetimes,
    /// The proposal overwrites a value that is still needed.
    ProposedWrite,
    /// An existing write destroys a value of the proposal.
    ExistingWrite,
    /// Both sides write an element at one time point.
    Writes,
}

/// The reason why a proposal cannot be carried out.
#[derive(Clone, Debug)]
pub struct Conflict {
    kind: ConflictKind,
    places: UnionSet,
}

impl Conflict {
    /// What meets what.
    pub fn kind(&self) -> ConflictKind {
        self.kind
    }

    /// Every place where it does: `[Element[] -> Zone[]]` for two lifetimes, and otherwise the
    /// `[Element[] -> Time[]]` of the writes.
    pub fn places(&self) -> &UnionSet {
        &self.places
    }
}

impl fmt::Display for ConflictKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Lifetimes => "the element holds another value that is still needed",
            Self::ProposedWrite => "a new write would destroy a value that is still needed",
            Self::ExistingWrite => "the element is overwritten while the new value is needed",
            Self::Writes => "two different values would be written at once",
        })
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}, at {}", self.kind, self.places)
    }
}

impl Knowledge {
    /// Returns the first conflict with `proposal`, in the order of [`ConflictKind`]. Whether
    /// there is one does not depend on which side is the proposal.
    ///
    /// Where both sides leave the occupied zones implicit, only arrays that one of them mentions
    /// are compared.
    ///
    /// # Errors
    ///
    /// If a write is not of the form `[Element[] -> Time[]] -> Value[]` with at least one
    /// dimension of time, or the budget runs out.
    pub fn conflict(&self, proposal: &Self) -> Result<Option<Conflict>, Error> {
        use ConflictKind::{ExistingWrite, Lifetimes, ProposedWrite, Writes};
        for kind in [Lifetimes, ProposedWrite, ExistingWrite, Writes] {
            let places = match kind {
                Lifetimes => self.contested_zones(proposal)?,
                ProposedWrite => self.destructive(&proposal.written)?,
                ExistingWrite => proposal.destructive(&self.written)?,
                Writes => self.contested_writes(proposal)?,
            };
            if let Some(places) = non_empty(places)? {
                return Ok(Some(Conflict { kind, places }));
            }
        }
        Ok(None)
    }

    fn contested_zones(&self, other: &Self) -> Result<UnionSet, Error> {
        let shared = match (self.occupied(), other.occupied()) {
            (_, Some(theirs)) => self.occupied_part(theirs)?,
            (Some(ours), None) => other.occupied_part(ours)?,
            (None, None) => self.occupied_part(&other.occupied_part(&self.places(other)?)?)?,
        };
        without_agreement(shared, &self.known, &other.known)
    }

    /// The places of those `writes` that change what an occupied element holds.
    fn destructive(&self, writes: &UnionMap) -> Result<UnionSet, Error> {
        let spaces = writes.to_universe().domain()?.to_universe();
        let to_zone: UnionMap =
            spaces.iter().map(|places| next_zone(&places)).collect::<Result<_, _>>()?;
        let contents = writes.apply_domain(&to_zone)?;
        let met = self.occupied_part(&contents.domain()?)?;
        without_agreement(met, &contents, &self.known)?.apply(&to_zone.reverse()?)
    }

    fn contested_writes(&self, other: &Self) -> Result<UnionSet, Error> {
        let shared = self.written.domain()?.intersect(&other.written.domain()?)?;
        without_agreement(shared, &self.written, &other.written)
    }
}

/// Those `places` where the two sides are not known to have the same value.
fn without_agreement(
    places: UnionSet,
    ours: &UnionMap,
    theirs: &UnionMap,
) -> Result<UnionSet, Error> {
    if places.is_empty()? {
        return Ok(UnionSet::empty());
    }
    let nameless: UnionMap = ours.iter().chain(theirs.iter()).filter(is_nameless).collect();
    let agreed = ours.intersect(theirs)?.domain()?.subtract(&nameless.domain()?)?;
    places.subtract(&agreed)
}

/// `{ [Element[] -> Time[]] -> [Element[] -> Zone[]] }`, from a write to the zone that it decides.
fn next_zone(places: &Set) -> Result<Map, Error> {
    let space: &Space = places.space();
    let last = places.dim(presburger::DimKind::Set).saturating_sub(1);
    let pair = places.unwrap()?;
    // Naming the last dimension of time through the pair fails if time has none.
    pair.space().find(Dim::output(pair.dim(presburger::DimKind::Out).saturating_sub(1)))?;
    let same = (0..last).map(|at| Dim::output(at).equals(Dim::input(at)));
    let step = Condition::all(same) & Dim::output(last).equals(Dim::input(last) + 1);
    Map::identity_on(space.clone())?.to_universe().constrain(step)
}
