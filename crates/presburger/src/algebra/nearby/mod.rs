//! Finds the disjuncts that may meet a given one, without trying each.
//!
//! A few *directions* are chosen: the affine forms on which the disjuncts' constraints differ most,
//! and then the axes. The *box* of a system is an interval around the values of each direction at its
//! integer points, so systems whose boxes miss each other share no point. The boxes go into a
//! [tree](tree). With `i - n` as a direction, `n <= i < n + 8` and `n + 8 <= i < n + 16` are told apart
//! although neither is bounded.
//!
//! A box costs some linear programs, so where there are few pairs nothing is built and all are near.

mod tree;

use std::cmp::Reverse;
use std::ops::{Deref, Range};

use hashbrown::{HashMap, HashSet};

use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::Tableau;
use crate::system::System;
use tree::{Cuboid, DIRECTIONS, Tree};

/// A box costs about as much as trying this many pairs.
pub(super) const PAIRS_PER_BOX: usize = 32;

#[inline]
fn pays_off(members: usize, queries: usize) -> bool {
    queries > PAIRS_PER_BOX && members.saturating_mul(queries) > PAIRS_PER_BOX * (members + queries)
}

/// Numbered members, each of which is a system or a union of them.
pub(crate) struct Nearby {
    members: usize,
    index: Option<Box<Index>>,
}

struct Index {
    directions: Vec<Row>,
    tree: Tree,
    /// The member that each leaf belongs to.
    owners: Vec<usize>,
}

impl Nearby {
    /// Prepares for about so many `queries` among `systems`.
    #[inline]
    pub(crate) fn new(systems: &[impl Deref<Target = System>], queries: usize) -> Result<Nearby> {
        Nearby::ignoring(0..0, systems, queries)
    }

    /// As [`new`](Self::new), where points count as the same if they differ in `columns` alone.
    #[inline]
    pub(crate) fn ignoring(
        columns: Range<usize>,
        systems: &[impl Deref<Target = System>],
        queries: usize,
    ) -> Result<Nearby> {
        Nearby::build(columns, systems.iter().map(std::slice::from_ref), queries)
    }

    /// As [`new`](Self::new), for members of several disjuncts.
    pub(crate) fn of_unions<'a, S: Deref<Target = System> + 'a>(
        unions: impl ExactSizeIterator<Item = &'a [S]>,
        queries: usize,
    ) -> Result<Nearby> {
        Nearby::build(0..0, unions, queries)
    }

    #[inline]
    fn build<'a, S: Deref<Target = System> + 'a>(
        ignored: Range<usize>,
        unions: impl ExactSizeIterator<Item = &'a [S]>,
        queries: usize,
    ) -> Result<Nearby> {
        let members = unions.len();
        if !pays_off(members, queries) {
            return Ok(Nearby { members, index: None });
        }
        let mut disjuncts = unions
            .enumerate()
            .flat_map(|(owner, union)| union.iter().map(move |system| (owner, &**system)));
        Ok(Nearby { members, index: Some(Index::new(&mut disjuncts, ignored)?) })
    }

    /// Whether every member is near to everything.
    pub(crate) fn is_trivial(&self) -> bool {
        self.index.is_none()
    }

    /// The members that may meet `system`, in rising order.
    #[inline]
    pub(crate) fn near(&self, system: &System) -> Result<Members> {
        self.near_any(&[system])
    }

    /// The members that may meet one of `systems`, in rising order.
    #[inline]
    pub(crate) fn near_any(&self, systems: &[impl Deref<Target = System>]) -> Result<Members> {
        match &self.index {
            None => Ok(Members::All(0..self.members)),
            Some(index) => index.search(&mut systems.iter().map(|system| &**system)),
        }
    }
}

/// Numbers of members, in rising order.
pub(crate) enum Members {
    All(Range<usize>),
    Found(std::vec::IntoIter<usize>),
}

impl Members {
    fn sorted(mut found: Vec<usize>) -> Members {
        found.sort_unstable();
        found.dedup();
        Members::Found(found.into_iter())
    }
}

impl Iterator for Members {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        match self {
            Members::All(range) => range.next(),
            Members::Found(found) => found.next(),
        }
    }
}

impl DoubleEndedIterator for Members {
    #[inline]
    fn next_back(&mut self) -> Option<usize> {
        match self {
            Members::All(range) => range.next_back(),
            Members::Found(found) => found.next_back(),
        }
    }
}

impl Index {
    #[cold]
    fn new(
        disjuncts: &mut dyn Iterator<Item = (usize, &System)>,
        ignored: Range<usize>,
    ) -> Result<Box<Index>> {
        let (owners, systems): (_, Vec<&System>) = disjuncts.unzip();
        let directions = directions(&systems, ignored)?;
        let boxes = systems.iter().map(|system| cuboid(system, &directions, &Int::ZERO));
        let boxes: Vec<Cuboid> = boxes.collect::<Result<_>>()?;
        let mut tree = Tree::shaped_for(&boxes)?;
        boxes.into_iter().enumerate().for_each(|(leaf, cuboid)| tree.set(leaf, cuboid));
        Ok(Box::new(Index { directions, tree, owners }))
    }

    #[cold]
    fn search(&self, systems: &mut dyn Iterator<Item = &System>) -> Result<Members> {
        let mut found = Vec::new();
        for system in systems {
            let leaves = self.tree.meeting(&cuboid(system, &self.directions, &Int::ZERO)?)?;
            found.extend(leaves.into_iter().map(|leaf| self.owners[leaf]));
        }
        Ok(Members::sorted(found))
    }
}

/// The disjuncts that coalescing has settled so far, under their numbers.
///
/// Disjuncts that merge need not meet: `(0, 1)` extends `{ [i, 8i + 1] : i > 0 }` from 8 away. So each
/// box has a margin of one step at the system's steepest slope. A pair that is missed stays unmerged.
pub(super) struct Settled(Option<Box<(Tree, Vec<Cuboid>)>>);

impl Settled {
    pub(super) fn among<'a>(systems: impl ExactSizeIterator<Item = &'a System>) -> Result<Settled> {
        if !pays_off(systems.len(), systems.len() / 2) {
            return Ok(Settled(None));
        }
        let systems: Vec<&System> = systems.collect();
        let directions = directions(&systems, 0..0)?;
        let with_margin = |system: &&System| {
            let denominators = system.locals.floors().map(|(_, floor)| floor.denominator.clone());
            cuboid(system, &directions, &denominators.fold(system.largest_coefficient(), Int::max))
        };
        let boxes: Vec<Cuboid> = systems.iter().map(with_margin).collect::<Result<_>>()?;
        Ok(Settled(Some(Box::new((Tree::shaped_for(&boxes)?, boxes)))))
    }

    /// Those that may merge with disjunct `own`, in rising order. Some may be absorbed already.
    #[inline]
    pub(super) fn near(&self, own: usize) -> Result<Members> {
        match self.0.as_deref() {
            None => Ok(Members::All(0..own)),
            Some((tree, boxes)) => tree.meeting(&boxes[own]).map(Members::sorted),
        }
    }

    /// Notes that disjunct `own` has taken over the points of `other`.
    pub(super) fn absorb(&mut self, own: usize, other: usize) {
        if let Some((tree, boxes)) = self.0.as_deref_mut() {
            boxes[own] = boxes[own].around(&boxes[other]);
            tree.set(other, Cuboid::EMPTY);
        }
    }

    pub(super) fn add(&mut self, own: usize) {
        if let Some((tree, boxes)) = self.0.as_deref_mut() {
            tree.set(own, boxes[own]);
        }
    }
}

/// The forms with the most distinct bounds, then the axes. None involves an `ignored` column.
fn directions(systems: &[&System], ignored: Range<usize>) -> Result<Vec<Row>> {
    let dims = systems.first().map_or(0, |system| system.dims());
    let axes = (0..dims).rev().filter(|dim| !ignored.contains(dim)).take(DIRECTIONS);
    // With one bound on each side, a form tells little apart. An axis starts just above that.
    let mut scores: HashMap<Row, (usize, Reverse<usize>)> =
        axes.enumerate().map(|(rank, dim)| (Row::unit(dim), (3, Reverse(rank)))).collect();
    let mut seen = HashSet::new();
    for system in systems {
        charge(2 * system.rows().len())?;
        let fits = |row: &&Row| {
            (1..=dims).contains(&row.end()) && !row.columns().any(|dim| ignored.contains(&dim))
        };
        for row in system.rows().iter().filter(fits).filter(|&row| seen.insert(row)) {
            let mut form = if row.sign(row.end() - 1) > 0 { row.clone() } else { row.negated() };
            form.constant = Int::ZERO;
            let rank = scores.len();
            scores.entry(form).or_insert((0, Reverse(rank))).0 += 1;
        }
    }
    let mut ranked: Vec<_> = scores.into_iter().filter(|(_, (score, _))| *score >= 3).collect();
    ranked.sort_unstable_by_key(|&(_, merit)| Reverse(merit));
    Ok(ranked.into_iter().take(DIRECTIONS).map(|(form, _)| form).collect())
}

/// A box around the points of `system`, each moved by up to `margin` along every axis.
fn cuboid(system: &System, directions: &[Row], margin: &Int) -> Result<Cuboid> {
    charge(directions.len() * (1 + system.rows().len() / 4))?;
    let (mut cuboid, mut tableau) = (Cuboid::EVERYTHING, None);
    for (side, direction) in directions.iter().enumerate() {
        let reach = direction.terms().map(|(_, factor)| factor.abs() * margin).sum::<Int>();
        let mut extremes = [None, None];
        for (extreme, form) in extremes.iter_mut().zip([&direction.negated(), direction]) {
            *extreme = system.obvious_maximum(form);
            if extreme.is_none() {
                let tableau = match &mut tableau {
                    Some(tableau) => tableau,
                    None => tableau.insert(Tableau::of(system)?),
                };
                if tableau.is_empty() {
                    return Ok(Cuboid::EMPTY);
                }
                *extreme = tableau.upper_bound(form)?;
            }
        }
        let [depth, high] = extremes.map(|extreme| Some(extreme? + &reach));
        cuboid.bound(side, depth.map(|depth| -depth), high);
    }
    Ok(cuboid)
}
