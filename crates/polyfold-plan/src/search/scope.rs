//! A part of the nest that is still to be arranged, inside the loops that were chosen so far.

use std::ops::Range;
use std::rc::Rc;

use polyfold_schedule::code::Execution;
use polyfold_scop::{ArrayId, ArrayKind};
use presburger::Error;

use super::record::Record;
use crate::Variant;
use crate::legality::{self, Live, Verdict};
use crate::moves::{At, Move};
use crate::nest::{Loop, Nest, Piece};
use crate::profile::{Profile, Reference};
use crate::region::Region;
use crate::shape::Shape;

#[derive(Clone)]
pub(super) struct Scope<'a> {
    pub(super) region: &'a Region<'a>,
    pub(super) shape: &'a Shape,
    /// Absent inside a candidate, and in a variant: a report speaks only of the loops as they are.
    pub(super) record: Option<&'a Record>,
    pub(super) outer: Vec<Loop>,
    /// At least the pairs that share an iteration of the loops `outer`.
    pub(super) live: Live,
    /// Its loops are original ones, in their original order.
    pub(super) nest: Nest,
}

/// An arrangement of a scope's nest, and the moves that lead to it.
#[derive(Clone)]
pub(crate) struct Draft {
    pub(crate) nest: Nest,
    pub(crate) moves: Vec<Move>,
}

impl<'a> Scope<'a> {
    pub(super) fn whole(region: &'a Region<'a>, shape: &'a Shape, record: &'a Record) -> Scope<'a> {
        Scope {
            region,
            shape,
            record: Some(record).filter(|_| region.variant == Variant::Plain),
            outer: Vec::new(),
            live: region.dependences.clone(),
            nest: region.nest.clone(),
        }
    }

    /// Returns the arrangement that changes nothing.
    pub(super) fn draft(&self) -> Draft {
        Draft { nest: self.nest.clone(), moves: Vec::new() }
    }

    /// Returns `draft` after some more moves, if they apply and the result is legal.
    pub(super) fn extend(&self, draft: &Draft, moves: Vec<Move>) -> Result<Option<Draft>, Error> {
        let mut nest = draft.nest.clone();
        for each in &moves {
            if !each.apply(self.region, &mut nest)? {
                return Ok(None);
            }
        }
        let pieces = nest.pieces();
        let has = |whole: &Piece| pieces.iter().any(|piece| piece.lies_in(whole));
        let live: Live =
            self.live.iter().filter(|it| has(&it.source) && has(&it.target)).cloned().collect();
        let moves = [&draft.moves[..], &moves].concat();
        Ok(match legality::judge(&self.region.scop, &mut nest, &live)? {
            Verdict::Legal => Some(Draft { nest, moves }),
            Verdict::Breaks(dependence) => {
                self.record.inspect(|record| record.refuse(moves, dependence));
                None
            }
            Verdict::Illegal => None,
        })
    }

    /// Returns the scope of `body` in one iteration of some loops.
    pub(super) fn inside(&self, loops: &[&Loop], body: &Nest) -> Result<Scope<'a>, Error> {
        let live =
            loops.iter().try_fold(self.live.clone(), |live, each| legality::below(each, &live))?;
        let outer = self.outer.iter().chain(loops.iter().copied()).cloned().collect();
        Ok(Scope { outer, live, nest: body.clone(), ..*self })
    }

    /// Returns the scope of each member of a sequence, or else this one.
    pub(super) fn members(&self) -> Result<Vec<Scope<'a>>, Error> {
        let members = self.nest.clone().into_members();
        let inside = legality::among(&members, &self.live)?;
        let inside =
            inside.ok_or_else(|| crate::invalid("a legal sequence reverses a dependence"))?;
        let scope = |(nest, live)| Scope { outer: self.outer.clone(), live, nest, ..*self };
        Ok(members.into_iter().zip(inside).map(scope).collect())
    }

    /// Returns the counters of the loops at the top that are around all its pieces.
    pub(super) fn band(&self) -> Range<usize> {
        let first = self.outer.iter().filter(|each| each.origin.is_some()).count();
        first..first + self.nest.band().0.len()
    }

    /// Names the original loop of a counter.
    pub(super) fn at(&self, counter: usize) -> At {
        At::points(self.deepest(), counter)
    }

    /// Returns the first of the pieces that lie in the most loops.
    pub(super) fn deepest(&self) -> &Rc<Piece> {
        self.nest
            .pieces()
            .into_iter()
            .rev()
            .max_by_key(|piece| piece.depth())
            .expect("a nest has a piece")
    }

    /// Returns the number of loops around the deepest piece.
    pub(super) fn depth(&self) -> usize {
        self.deepest().depth()
    }

    pub(super) fn profiles(&self) -> impl Iterator<Item = &Profile> {
        self.nest.pieces().into_iter().map(|piece| &*piece.profile)
    }

    pub(super) fn references(&self) -> impl Iterator<Item = &Reference> {
        self.profiles().flat_map(|profile| &profile.references)
    }

    /// Returns the bytes of the widest element.
    pub(super) fn width(&self) -> u64 {
        self.profiles().map(|profile| profile.width).max().unwrap_or(8)
    }

    /// Returns the temporaries along some dimension of which no outer loop runs yet. Their users must
    /// stay together until one does, since that keeps them small.
    pub(super) fn unbounded_temporaries(&self) -> Vec<ArrayId> {
        let mut arrays: Vec<ArrayId> = self.references().map(|it| it.array).collect();
        arrays.sort_unstable();
        arrays.dedup();
        arrays.retain(|&id| {
            let array = self.region.scop.array(id);
            matches!(array.kind, ArrayKind::Temporary { .. })
                && !(0..array.sizes.len()).all(|counter| self.is_bounded(counter))
        });
        arrays
    }

    /// Tells whether an outer loop runs through the values of a counter or through blocks of them.
    pub(super) fn is_bounded(&self, counter: usize) -> bool {
        self.outer.iter().any(|outer| outer.counter() == Some(counter))
    }

    /// Tells whether a loop of the band must run in order where it stands.
    pub(super) fn is_ordered(&self, counter: usize) -> bool {
        self.nest.band().0[counter - self.band().start].is_ordered
    }

    /// Tells whether no dependence moves along a loop of the band, so that it may go anywhere.
    pub(super) fn is_parallel(&self, counter: usize) -> Result<bool, Error> {
        if self.is_ordered(counter) {
            return Ok(false);
        }
        let points = Loop::points(counter, Execution::Sequential);
        self.live
            .iter()
            .try_fold(true, |is_free, it| Ok(is_free && !it.direction(&points)?.moves()))
    }

    /// Tells whether no dependence goes backwards in any loop of the band.
    pub(super) fn is_permutable(&self) -> Result<bool, Error> {
        for points in self.nest.band().0 {
            for dependence in self.live.iter().filter(|it| !it.commutes()) {
                if dependence.direction(points)?.falls {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }
}
