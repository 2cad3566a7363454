//! What a search has tried in vain, for the report on a region that stays as it is.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use presburger::{Error, Id};

use super::Scope;
use crate::dependences::Dependence;
use crate::nest::{Nest, Piece};
use crate::{Conflict, Move, Plan, Reason, Variant};

#[derive(Default)]
pub(super) struct Record {
    /// The legal candidates.
    weighed: Cell<usize>,
    /// The cheapest of them, with its relative cost.
    best: RefCell<Option<(Vec<Move>, f64)>>,
    /// The first that was not legal.
    refused: RefCell<Option<(Vec<Move>, Rc<Dependence>)>>,
}

impl Record {
    pub(super) fn weigh(&self, moves: &[Move], relative_cost: f64) {
        let mut best = self.best.borrow_mut();
        self.weighed.update(|count| count + 1);
        if best.as_ref().is_none_or(|&(_, least)| relative_cost < least) {
            *best = Some((moves.to_vec(), relative_cost));
        }
    }

    pub(super) fn refuse(&self, moves: Vec<Move>, broken: Rc<Dependence>) {
        self.refused.borrow_mut().get_or_insert((moves, broken));
    }

    /// If nothing was tried, records a dependence that keeps an imperfect nest from being distributed.
    /// The seeds see that this is hopeless, and so never propose it.
    pub(super) fn probe(&self, scope: &Scope<'_>) -> Result<(), Error> {
        if self.weighed.get() > 0 {
            return Ok(());
        }
        for member in scope.members()?.iter().filter(|it| it.nest.has_loop()) {
            let Nest::Sequence(parts) = member.nest.band().1 else { continue };
            let names = |part: &Nest| part.pieces().iter().map(|it| it.name.clone()).collect();
            let groups: Vec<Vec<Id>> = parts.iter().map(names).collect();
            let place = |piece: &Piece| groups.iter().position(|it| it.contains(&piece.name));
            let mut live = member.live.iter().filter(|it| !it.commutes());
            if let Some(back) = live.find(|it| place(&it.source) > place(&it.target)) {
                let at = member.at(member.band().start);
                self.refuse(vec![Move::Distribute { at, groups }], Rc::clone(back));
            }
        }
        Ok(())
    }

    pub(super) fn reason(&self) -> Result<Reason, Error> {
        let conflict = match self.refused.take() {
            Some((tried, dependence)) => conflict(tried, &dependence)?,
            None => None,
        };
        Ok(match self.best.take() {
            Some((moves, relative_cost)) => {
                let best = Plan { variant: Variant::Plain, moves };
                Reason::NoGain { count: self.weighed.get(), best, relative_cost, conflict }
            }
            None => Reason::Ordered(conflict),
        })
    }
}

/// Finds two accesses that meet in some pair of a dependence.
fn conflict(tried: Vec<Move>, dependence: &Dependence) -> Result<Option<Conflict>, Error> {
    let [source, target] = [&dependence.source, &dependence.target].map(|piece| &piece.statement);
    for (first, from) in source.accesses.iter().enumerate() {
        for (second, to) in target.accesses.iter().enumerate() {
            if from.array == to.array
                && (from.is_write() || to.is_write())
                && !from
                    .relation
                    .apply_range(&to.relation.reverse()?)?
                    .is_disjoint(&dependence.pairs)?
            {
                let (source, target) = ((source.id.clone(), first), (target.id.clone(), second));
                return Ok(Some(Conflict { tried, source, target, array: from.array }));
            }
        }
    }
    Ok(None)
}
