//! Blocked updates for solvers, factorizations and triangles.
//!
//! In `a[i][j] -= a[i][k] * a[k][j]` every loop carries a dependence. But take the written columns
//! in blocks, and the updates with `k` before the block read only columns that are finished. That
//! *bulk* can run first, and is nearly a matrix product; the rest is a thin triangle. Both are
//! searched again, so the bulk may in turn be blocked by rows.

use presburger::Error;

use super::{Layer, Scope, Seed, arrange, distribution};
use crate::moves::{Coordinate, Cut, Move};
use crate::profile::{Reference, lead, slopes};

/// The pivots that a right-looking block takes at once, and the rows whose multipliers it keeps.
const PIVOTS: u32 = 32;
const MULTIPLIER_ROWS: u32 = 512;

/// Returns the first ordered loop of the band, if it has others inside it and the nest cannot be
/// distributed.
fn recurrence(scope: &Scope<'_>) -> Result<Option<usize>, Error> {
    let ordered = scope.band().find(|&it| scope.is_ordered(it) && scope.depth() >= it + 2);
    Ok(match ordered {
        Some(_) if distribution::groups(scope)?.len() > 1 => None,
        ordered => ordered,
    })
}

/// Returns the dimensions of the written element that may be blocked, the last first.
fn dimensions(scope: &Scope<'_>) -> impl Iterator<Item = usize> + use<> {
    let written = scope.deepest().profile.written().and_then(|it| it.subscripts.as_ref());
    let rank = written.map_or(0, Vec::len);
    (rank.saturating_sub(2)..rank).rev()
}

/// Tells whether the nest solves for many right-hand sides, which lie along this dimension.
fn has_right_sides(scope: &Scope<'_>, dimension: usize) -> bool {
    let profile = &scope.deepest().profile;
    let subscript = |it: &Reference| Some(slopes(it.subscripts.as_ref()?.get(dimension)?));
    dimensions(scope).any(|other| profile.pivot(other).is_some())
        && profile.written().is_some_and(|write| {
            let mut own = profile.references.iter().filter(|it| it.array == write.array);
            own.all(|it| subscript(it) == subscript(write))
        })
}

fn is_cut_along(scope: &Scope<'_>, counter: usize) -> bool {
    scope.deepest().limits.iter().any(|limit| limit.0 == counter)
}

/// Takes the written elements in blocks, and updates each from all the blocks that are finished.
pub(super) fn left_looking(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (piece, at, mut seeds) = (scope.deepest(), scope.at(scope.band().start), Vec::new());
    let Some(ordered) = recurrence(scope)?.filter(|_| scope.unbounded_temporaries().is_empty())
    else {
        return Ok(seeds);
    };
    let size = (2 * scope.region.target.lanes(piece.profile.width)).max(16);
    let blocked: Vec<_> = scope.outer.iter().filter(|it| it.origin.is_none()).collect();
    for dimension in dimensions(scope) {
        let subscript = Coordinate::Written { dimension, falls: false }.of(piece)?;
        let Some((counter, slope)) =
            subscript.and_then(|it| lead(&it).map(|counter| (counter, slopes(&it)[counter])))
        else {
            continue;
        };
        if counter < ordered {
            continue;
        }
        // A loop inside the one that is ordered may run against the direction of the solution.
        let pivot = piece.profile.pivot(dimension).filter(|it| lead(it) == Some(ordered));
        let falls = pivot.map_or(slope, |it| slopes(it)[ordered]) < 0.0;
        let blocks = Coordinate::Written { dimension, falls };
        let split = |value| Move::Split {
            at: at.clone(),
            cut: Cut::Block { value, blocks: blocks.clone(), size },
        };
        if !blocked.iter().any(|it| it.axis.lead(piece) == Some(counter)) {
            let tile = |size| Move::Tile { at: at.clone(), along: blocks.clone(), size };
            let moves = match piece.profile.pivot(dimension) {
                Some(pivot) if lead(pivot) < Some(scope.band().start) => continue,
                Some(_) => vec![tile(size), split(Coordinate::Pivot { dimension, falls })],
                None if has_right_sides(scope, dimension) => vec![tile(4 * size)],
                None => continue,
            };
            seeds.extend((blocked.len() < 2).then_some(Seed { moves, open: Some(1) }));
        } else if let ([_], Some(1..)) = (&blocked[..], dimensions(scope).next()) {
            // Past the diagonal, the lines of a block's thin triangle do not depend on each other.
            let other = Coordinate::Written {
                dimension: dimensions(scope).sum::<usize>() - dimension,
                falls,
            };
            let along = other.of(piece)?.and_then(|it| lead(&it));
            let is_new = along.is_some_and(|it| {
                !is_cut_along(scope, it) && !piece.parted.contains(&(it, counter))
            });
            seeds.extend(
                (is_new && !piece.limits.is_empty())
                    .then(|| Seed { moves: vec![split(other)], open: Some(0) }),
            );
        }
    }
    Ok(seeds)
}

/// Takes a recurrence in blocks where each iteration goes through all the earlier ones, as in
/// Gram-Schmidt. What a block takes from those before it, its iterations can take side by side.
pub(super) fn histories(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (piece, outer) = (scope.deepest(), scope.band().start);
    let earlier = outer + 1;
    let has_pivot = dimensions(scope).any(|dimension| piece.profile.pivot(dimension).is_some());
    if scope.is_bounded(outer)
        || has_pivot && scope.unbounded_temporaries().is_empty() && scope.nest.pieces().len() < 3
        || !piece.coupled_with(outer).any(|it| it == earlier)
        || recurrence(scope)? != Some(outer)
    {
        return Ok(Vec::new());
    }
    let id = piece.statement.loops[earlier];
    let inside =
        scope.nest.pieces().into_iter().filter(|it| it.statement.loops.get(earlier) == Some(&id));
    let functions = inside.map(|it| Ok((&**it, it.counter(earlier)?)));
    let value = Coordinate::affine(functions.collect::<Result<Vec<_>, Error>>()?);
    let size = (4 * scope.region.target.lanes(scope.width())).max(16);
    let mut moves = arrange(scope, &[Layer::Tiles(outer, size)]);
    let cut = Cut::Block { value, blocks: Coordinate::Counter(outer), size };
    moves.push(Move::Split { at: scope.at(outer), cut });
    Ok(vec![Seed { moves, open: Some(1) }])
}

/// Takes the pivots in blocks, and puts off the updates of what lies beyond the block. Unlike the
/// other way, this needs a multiplier that is kept in a scalar for only one block.
pub(super) fn right_looking(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (piece, pivots) = (scope.deepest(), scope.band().start);
    let temporaries = scope.unbounded_temporaries();
    let rank = temporaries.iter().map(|&id| scope.region.scop.array(id).sizes.len()).max();
    let mut tiles = Vec::new();
    if !scope.is_bounded(pivots) {
        tiles.push(Layer::Tiles(pivots, PIVOTS));
        tiles.extend(
            (pivots + 1..rank.unwrap_or(0)).map(|counter| Layer::Tiles(counter, MULTIPLIER_ROWS)),
        );
    }
    let is_started =
        scope.outer.iter().any(|it| it.counter() == Some(pivots) && it.block == PIVOTS);
    if scope.depth() != pivots + 3 || !scope.is_ordered(pivots) || !(is_started || rank.is_some()) {
        return Ok(Vec::new());
    }
    for dimension in dimensions(scope) {
        let mut value = Coordinate::Reached { dimension, counter: pivots };
        if value.of(piece)?.is_none() {
            // The pivot along this dimension is read for the multiplier, by another statement.
            let written = Coordinate::Written { dimension, falls: false }.of(piece)?;
            value = written.and_then(|it| lead(&it)).map_or(value, Coordinate::Counter);
        }
        let along = value.of(piece)?.and_then(|it| lead(&it));
        if along.is_some_and(|it| !is_cut_along(scope, it) && !piece.parted.contains(&(it, pivots)))
        {
            let mut moves = arrange(scope, &tiles);
            let cut = Cut::Block { value, blocks: Coordinate::Counter(pivots), size: PIVOTS };
            moves.push(Move::Split { at: scope.at(pivots), cut });
            return Ok(vec![Seed { moves, open: Some(tiles.len()) }]);
        }
    }
    Ok(Vec::new())
}

/// Cuts a triangle into rectangles and small triangles, where a parallel loop bounds an ordered one
/// inside it. In a rectangle the parallel one can run as lanes.
pub(super) fn rectangles(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (band, piece, mut seeds) = (scope.band(), scope.deepest(), Vec::new());
    let size = 4 * scope.region.target.lanes(scope.width());
    if scope.nest.pieces().len() > 1 || !piece.profile.is_vectorizable {
        return Ok(seeds);
    }
    for counter in band.clone().filter(|&it| !scope.is_bounded(it) && !is_cut_along(scope, it)) {
        let mut bounded = piece.coupled_with(counter).filter(|it| band.contains(it));
        let Some(other) = bounded.find(|&it| piece.profile.accumulates(it)) else { continue };
        if scope.is_parallel(counter)? {
            let (value, blocks) = (Coordinate::Counter(other), Coordinate::Counter(counter));
            let mut moves = arrange(scope, &[Layer::Tiles(counter, size)]);
            moves.push(Move::Split {
                at: scope.at(band.start),
                cut: Cut::Block { value, blocks, size },
            });
            seeds.push(Seed { moves, open: Some(1) });
        }
    }
    Ok(seeds)
}
