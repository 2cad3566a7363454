//! The one test that every arrangement must pass during the search.
//!
//! A dependence is *live* at a node if some of its pairs share an iteration of all the loops around
//! the node. No live dependence may point to an earlier member of a sequence or an earlier iteration
//! of a loop, unless its two updates commute. A loop that one crosses must run in order, except
//! that lanes and jammed copies may all update one register.

use std::rc::Rc;

use polyfold_schedule::code::Execution;
use polyfold_scop::Scop;
use presburger::Error;

use crate::dependences::{Bond, Dependence};
use crate::nest::{Loop, Nest, Pack, Piece};

pub(crate) type Live = Vec<Rc<Dependence>>;

/// What the test finds.
pub(crate) enum Verdict {
    Legal,
    /// A loop reverses this dependence, or runs its two ends at once.
    Breaks(Rc<Dependence>),
    /// A sequence is out of order, or a register or a packed copy would hold the wrong value.
    Illegal,
}

/// Finds whether `nest` keeps the `live` dependences, and marks the loops that must run in order.
pub(crate) fn judge(
    scop: &Scop,
    nest: &mut Nest,
    live: &[Rc<Dependence>],
) -> Result<Verdict, Error> {
    match nest {
        Nest::Run(_) => Ok(Verdict::Legal),
        Nest::Pack(pack, body) => match stays_fresh(pack, body.pieces()[0], live)? {
            true => judge(scop, body, live),
            false => Ok(Verdict::Illegal),
        },
        Nest::Sequence(members) => {
            let Some(inside) = among(members, live)? else {
                return Ok(Verdict::Illegal);
            };
            for (member, live) in members.iter_mut().zip(inside) {
                match judge(scop, member, &live)? {
                    Verdict::Legal => {}
                    verdict => return Ok(verdict),
                }
            }
            Ok(Verdict::Legal)
        }
        Nest::Loop(each, body) => {
            let (is_serial, may_fold) =
                (each.execution == Execution::Sequential, each.width().is_some());
            let shares = |but_totals| {
                each.counter().is_some_and(|it| shares_register(scop, body, it, but_totals))
            };
            let is_tied = !is_serial && shares(may_fold);
            each.is_ordered = shares(false);
            for dependence in live {
                let direction = dependence.direction(each)?;
                each.is_ordered |= direction.moves();
                let may_cross = is_serial || may_fold && dependence.bond == Bond::Folding;
                if direction.falls && !dependence.commutes() || direction.moves() && !may_cross {
                    return Ok(Verdict::Breaks(Rc::clone(dependence)));
                }
            }
            match is_tied {
                true => Ok(Verdict::Illegal),
                false => judge(scop, body, &below(each, live)?),
            }
        }
    }
}

/// Returns the dependences that are live in one iteration of a loop.
pub(crate) fn below(each: &Loop, live: &[Rc<Dependence>]) -> Result<Live, Error> {
    live.iter().filter_map(|it| it.within_iteration(each).transpose()).collect()
}

/// Returns the dependences that are live in each member of a sequence, unless one points back.
pub(crate) fn among(members: &[Nest], live: &[Rc<Dependence>]) -> Result<Option<Vec<Live>>, Error> {
    let pieces = members
        .iter()
        .enumerate()
        .flat_map(|(at, it)| it.pieces().into_iter().map(move |piece| (at, piece)));
    let pieces: Vec<_> = pieces.collect();
    let mut inside = vec![Vec::new(); members.len()];
    for dependence in live {
        let parts_of = |whole| pieces.iter().filter(move |(_, piece)| piece.lies_in(whole));
        for &(from, source) in parts_of(&dependence.source) {
            for &(to, target) in parts_of(&dependence.target) {
                if from < to || from > to && dependence.commutes() {
                    continue;
                }
                match dependence.between(source, target)? {
                    Some(_) if from > to => return Ok(None),
                    own => inside[from].extend(own),
                }
            }
        }
    }
    Ok(Some(inside))
}

/// Tells whether `nest` writes a scalar or a temporary that the iterations along a counter share,
/// perhaps leaving aside the totals that lanes can fold.
fn shares_register(scop: &Scop, nest: &Nest, counter: usize, but_totals: bool) -> bool {
    nest.pieces().into_iter().any(|piece| {
        piece.profile.references.iter().enumerate().any(|(at, it)| {
            let is_shared = it.is_local && scop.array(it.array).sizes.len() <= counter;
            it.is_write && is_shared && !(but_totals && piece.profile.folds(at))
        })
    })
}

/// Tells whether the reader of a packed copy writes none of its elements while it is in use.
fn stays_fresh(pack: &Pack, reader: &Piece, live: &[Rc<Dependence>]) -> Result<bool, Error> {
    let accesses = &reader.statement.accesses;
    let read = &accesses[pack.access];
    for write in accesses.iter().filter(|it| it.is_write() && it.array == read.array) {
        let flows = write.relation.apply_range(&read.relation.reverse()?)?;
        let conflicts = flows.union(&flows.reverse()?)?;
        for dependence in live {
            if !dependence.pairs.is_disjoint(&conflicts)? {
                return Ok(false);
            }
        }
        let own = write.relation.intersect(&read.relation)?.domain()?;
        if !own.is_disjoint(&reader.instances()?)? {
            return Ok(false);
        }
    }
    Ok(true)
}
