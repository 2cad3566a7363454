//! Chooses the loops that threads share: the outermost unordered ones with enough work inside.
//!
//! A sweep in place has no such loop until it is cut into tiles, which then run by diagonals.

use presburger::Error;

use super::{Draft, Scope};
use crate::cost;
use crate::moves::{At, Coordinate, Move};
use crate::nest::{Axis, Loop, Nest};

/// The cycles that one run of a loop must take to be worth waking threads for.
const MIN_CYCLES: f64 = 50_000.0;
/// The sides of a tile of a sweep: in the groups of rows that run side by side, and in fronts.
const SWEEP_TILE: [u32; 2] = [8, 256];

/// Adds the moves that share loops to the arrangement of an outermost loop.
pub(super) fn share(scope: &Scope<'_>, draft: &mut Draft) -> Result<(), Error> {
    let mut lists = Vec::new();
    visit(scope, &draft.nest, &mut Vec::new(), &mut lists)?;
    for moves in lists {
        let has_room = |it: &Draft| crate::storage::buffers(scope.region, &[], &it.nest).is_some();
        if let Some(shared) = scope.extend(draft, moves)?.filter(has_room) {
            *draft = shared;
        }
    }
    Ok(())
}

fn visit(
    scope: &Scope<'_>,
    nest: &Nest,
    outer: &mut Vec<Loop>,
    lists: &mut Vec<Vec<Move>>,
) -> Result<(), Error> {
    let Nest::Loop(each, body) = nest else {
        return nest.children().iter().try_for_each(|child| visit(scope, child, outer, lists));
    };
    let (piece, loops) = nest.paths().swap_remove(0);
    let at = At::first_of(piece, &loops);
    let tile = |along, size| Move::Tile { at: at.clone(), along, size };
    let may_share = nest.pieces().iter().all(|piece| !piece.statement.sets_errno);
    let pays = |outer: &[Loop], shared: Loop| {
        scope.region.settings.force || pays(scope, nest, outer, shared)
    };

    // No dependence goes to an earlier row or front, so none stays within a diagonal of tiles.
    if let (Some(row), Nest::Loop(fronts, _), true) =
        (each.counter(), &**body, may_share && each.block > 1)
        && fronts.is_wavefront()
    {
        let [groups, length] = SWEEP_TILE;
        let diagonals = Loop::tiles(fronts.axis.clone(), length);
        if pays(
            &[&outer[..], &[diagonals]].concat(),
            Loop::tiles(Axis::Counter(row), groups * each.block),
        ) {
            let functions = nest.pieces().into_iter().map(|it| Ok((&**it, fronts.axis.of(it)?)));
            let along = Coordinate::affine(functions.collect::<Result<Vec<_>, Error>>()?);
            lists.push(vec![
                tile(along, length),
                tile(Coordinate::Counter(row), groups * each.block),
                Move::Skew { at: at.outer().outer(), by: at.outer(), factor: 1 },
                Move::Thread { at: at.outer() },
            ]);
            return Ok(());
        }
    }
    let shared = Loop::tiles(each.axis.clone(), each.width().unwrap_or(each.block));
    if may_share && !each.is_ordered && pays(outer, shared) {
        lists.push(match each.width().zip(each.counter()) {
            Some((width, counter)) => {
                vec![tile(Coordinate::Counter(counter), width), Move::Thread { at: at.outer() }]
            }
            None => vec![Move::Thread { at }],
        });
    } else if each.width().is_none() {
        outer.push(each.clone());
        visit(scope, body, outer, lists)?;
        outer.pop();
    }
    Ok(())
}

/// Tells whether threads gain by sharing the iterations of a loop like `shared` around `nest`.
fn pays(scope: &Scope<'_>, nest: &Nest, outer: &[Loop], shared: Loop) -> bool {
    let trips = |loops: &[Loop]| {
        nest.pieces()
            .into_iter()
            .map(|piece| cost::trips(scope.region, scope.shape, loops, piece))
            .fold(1.0, f64::max)
    };
    let (runs, iterations) = (trips(outer), trips(&[outer, &[shared]].concat()));
    nest.children()[0].has_loop()
        && iterations >= 2.0 * runs
        && cost::estimate(scope.region, scope.shape, outer, nest)
            .is_some_and(|it| it.cycles() >= MIN_CYCLES * runs)
}
