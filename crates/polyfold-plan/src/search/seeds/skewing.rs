//! Slants loops whose dependences go backwards or chain each iteration to the last.

use std::collections::BTreeMap;

use polyfold_schedule::{Fusion, Scheduler};
use presburger::{Dim, Error, ErrorKind, UnionMap, UnionSet};

use super::{Layer, Scope, Seed, arrange};
use crate::dependences::Bond;
use crate::moves::{Coordinate, Move};
use crate::profile::lead;

const MAX_SLOPE: u32 = 4;

/// Runs a few rows of an in-place sweep side by side, each some columns behind the one above.
pub(super) fn wavefront(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    const ROWS: u32 = 8;
    let (row, column) = (scope.band().start, scope.band().start + 1);
    let is_sweep =
        scope.band().end == column + 1 && scope.depth() == column + 1 && scope.is_ordered(column);
    let waits = scope.profiles().any(|profile| profile.sweep_latency > 0.0);
    if !is_sweep || !waits || scope.outer.iter().any(|outer| outer.counter().is_none()) {
        return Ok(Vec::new());
    }
    'slopes: for factor in 1..=MAX_SLOPE {
        let front = |dim: fn(usize) -> Dim| dim(column) + dim(row) * i64::from(factor);
        for dependence in
            scope.live.iter().filter(|it| it.is_carried_by(row) && it.bond != Bond::Folding)
        {
            if dependence.allows(front(Dim::output).le(front(Dim::input)))? {
                continue 'slopes;
            }
        }
        let mut moves =
            arrange(scope, &[Layer::Tiles(row, ROWS), Layer::Points(column), Layer::Points(row)]);
        moves.push(Move::Skew { at: scope.at(column), by: scope.at(row), factor });
        moves.push(Move::Jam { at: scope.at(row), count: ROWS });
        return Ok(vec![Seed::closed(moves)]);
    }
    Ok(Vec::new())
}

/// Tiles a loop that passes over the same data again and again together with the loops inside it
/// (Wonnacott 2002). The scheduler finds the slopes and shifts that make them a permutable band.
/// Within a tile the original order stays.
pub(super) fn time_tiles(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (time, depth) = (scope.band().start, scope.depth());
    let mut written = scope.references().filter(|it| it.is_write);
    let repeats = written.all(|it| !it.is_local && !it.is_erratic && !it.moves_with(time));
    let is_tiled = scope.outer.iter().any(|outer| outer.block > 1);
    // A sweep waits for its own results rather than for memory, and tiles would cut its wavefronts short.
    let is_futile = depth > time + 2
        && scope.profiles().any(|it| it.sweep_latency > 0.0)
        && scope.nest.any_loop(&|it| it.origin == Some(depth - 1) && it.is_ordered);
    if !repeats || is_futile || is_tiled || depth == time + 1 || !scope.is_ordered(time) {
        return Ok(Vec::new());
    }
    // A perfect nest that needs no slopes is a reduction, which register tiles serve better.
    if scope.band().end == depth && scope.is_permutable()? {
        return Ok(Vec::new());
    }
    let (at, mut moves) = (scope.at(time), Vec::new());
    for along in permutable_band(scope)? {
        let counter =
            along.of(scope.deepest())?.and_then(|it| lead(&it)).filter(|&counter| counter >= time);
        let size = counter.and_then(|counter| tile_size(scope, counter));
        moves.extend(size.map(|size| Move::Tile { at: at.clone(), along, size }));
    }
    let levels = moves.len();
    if levels < 2 {
        return Ok(Vec::new());
    }
    if scope.region.settings.parallel {
        let above = |count: usize| (0..count).fold(at.clone(), |inner, _| inner.outer());
        moves.push(Move::Skew { at: above(levels), by: above(levels - 1), factor: 1 });
    }
    Ok(vec![Seed { moves, open: Some(levels) }])
}

/// Returns the members of the outermost permutable band around all pieces.
fn permutable_band(scope: &Scope<'_>) -> Result<Vec<Coordinate>, Error> {
    let pieces = scope.nest.pieces();
    // Without parameters the problem is far smaller, and slopes do not depend on them.
    let pairs = scope.live.iter().map(|it| it.pairs.project_out_params(it.pairs.param_ids()));
    let domain: UnionSet =
        pieces.iter().map(|piece| piece.statement.domain.to_universe()).collect();
    let scheduler = Scheduler::new(domain).validity(pairs.collect::<Result<_, _>>()?);
    let scheduler = scheduler
        .proximity(UnionMap::empty())
        .coincidence(UnionMap::empty())
        .fusion(Fusion::Maximal);
    let schedule = match scheduler
        .parametric_shifts(false)
        .max_coefficient(MAX_SLOPE.into())
        .max_constant(16)
        .compute()
    {
        Err(error) if error.kind() == ErrorKind::Invalid => return Ok(Vec::new()),
        schedule => schedule?,
    };
    let members = schedule
        .root()
        .as_band()
        .filter(|band| band.permutable)
        .into_iter()
        .flat_map(|band| &band.members);
    let coordinates = members.map(|member| {
        let functions = pieces.iter().map(|&piece| {
            let function = member.function.extract(piece.statement.domain.space())?;
            Some((&**piece, function.pieces().next()?.1.clone()))
        });
        functions.collect::<Option<Vec<_>>>().map(Coordinate::affine)
    });
    Ok(coordinates.flatten().collect())
}

/// Returns the side of a tile along a counter of the deepest statement, if it needs one. What one
/// time step of a tile touches fits the first cache if it is one row, and else the second.
fn tile_size(scope: &Scope<'_>, counter: usize) -> Option<u32> {
    const STEPS: u32 = 32;
    const ROW_BYTES: u64 = 4096;
    let (profile, innermost, time) =
        (&scope.deepest().profile, scope.depth() - 1, scope.band().start);
    let arrays = scope.references().filter(|it| it.steps.last() != Some(&0.0));
    let arrays: BTreeMap<_, _> = arrays.map(|it| (it.array, it.bytes as u64)).collect();
    // An array whose levels alternate has two in use.
    let levels = if scope.references().any(|it| it.is_uneven_along[time]) { 2 } else { 1 };
    let point = levels * arrays.values().sum::<u64>().max(1);
    let caches = scope.region.settings.caches;
    let middle = (innermost - time - 1) as u32;
    let row = if middle == 0 { caches[0] / 2 / point } else { ROW_BYTES / profile.width };
    let is_short = profile.is_known[innermost] && profile.extents[innermost] <= 2.0 * row as f64;
    let size = match counter {
        _ if counter == time => return Some(STEPS),
        _ if counter == innermost && is_short => return None,
        _ if counter == innermost => row,
        _ => {
            let row = if is_short { profile.extents[innermost] as u64 } else { row };
            let rows = caches[1] / 2 / (point * row).max(1);
            (1..=64u64).take_while(|side| side.saturating_pow(middle) <= rows).last()?
        }
    };
    Some(size.clamp(8, 1 << 16) as u32)
}
