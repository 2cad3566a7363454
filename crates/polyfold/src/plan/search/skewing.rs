//! Slants loops whose dependences go backwards or chain each iteration to the last.

use std::collections::BTreeMap;

use polyfold_schedule::code::Execution;
use polyfold_schedule::{Fusion, Scheduler};
use presburger::{Aff, Dim, Error, ErrorKind, UnionMap, UnionSet};

use super::best;
use crate::plan::group::Group;
use crate::plan::nest::{Loop, Nest};

const MAX_SLOPE: i64 = 4;

/// Runs a few rows of an in-place sweep side by side, each some columns behind the one above.
pub(super) fn wavefront(group: &Group<'_>) -> Result<Vec<Nest>, Error> {
    const ROWS: u32 = 8;
    let (row, column) = (group.depth, group.depth + 1);
    let is_sweep = group.common_depth() == column + 1
        && group.greatest_depth() == column + 1
        && group.is_ordered(column);
    let waits = group.profiles().any(|profile| profile.sweep_latency > 0.0);
    let is_skewed = group.outer.iter().any(|outer| outer.counter().is_none());
    if !is_sweep
        || !waits
        || is_skewed
        || group.shares_register(column)
        || !group.unbounded_temporaries().is_empty()
    {
        return Ok(Vec::new());
    }
    'slopes: for slope in 1..=MAX_SLOPE {
        let front = |dim: fn(usize) -> Dim| dim(column) + dim(row) * slope;
        for dependence in group.dependences.iter().filter(|it| it.level == row) {
            if dependence.allows(front(Dim::output).le(front(Dim::input)))? {
                continue 'slopes;
            }
        }
        let fronts = group.parts.iter().map(|part| {
            Ok((part.statement, Aff::new(group.statement(part).domain.space(), front(Dim::set))?))
        });
        let fronts = Loop::affine(fronts.collect::<Result<_, Error>>()?, 1);
        let loops =
            [Loop::tiles(row, ROWS, true), fronts, Loop::parallel(row, Execution::Jam(ROWS))];
        let step =
            format!("ran {} as a wavefront over {ROWS} iterations of loop {row}", group.names());
        return Ok(vec![group.original(&[row, column]).inside(loops).described(step)]);
    }
    Ok(Vec::new())
}

/// Tiles a loop that passes over the same data again and again together with the loops inside it
/// (Wonnacott 2002). The scheduler finds the slopes and shifts that make them a permutable band.
/// Within a tile the original order stays.
pub(super) fn tile_time(group: &Group<'_>) -> Result<Vec<Nest>, Error> {
    let time = group.depth;
    let mut written =
        group.profiles().flat_map(|profile| &profile.references).filter(|it| it.is_write);
    let repeats = written.all(|it| !it.is_local && it.subscripts.is_some() && !it.moves_with(time));
    let is_tiled = group.outer.iter().any(|outer| outer.block > 1);
    // A sweep waits for its own results rather than for memory, and tiles would cut its wavefronts short.
    let is_futile = group.greatest_depth() > time + 2
        && group.profiles().any(|profile| profile.sweep_latency > 0.0);
    if !repeats
        || is_futile
        || is_tiled
        || group.greatest_depth() == time + 1
        || !group.is_ordered(time)
    {
        return Ok(Vec::new());
    }
    // A perfect nest that needs no slopes is a reduction, which register tiles serve better.
    let end = group.common_depth();
    if end == group.greatest_depth() && group.is_permutable(time..end)? {
        return Ok(Vec::new());
    }
    let mut tiles = Vec::new();
    for functions in permutable_band(group)? {
        let mut tile = Loop::affine(functions, 1);
        let counter = tile.axis.lead(group.deepest().statement).filter(|&counter| counter >= time);
        if let Some(block) = counter.and_then(|counter| tile_size(group, counter)) {
            tile.block = block;
            tiles.push(tile);
        }
    }
    if tiles.len() < 2 {
        return Ok(Vec::new());
    }
    let sizes: Vec<String> = tiles.iter().map(|tile| tile.block.to_string()).collect();
    let step =
        format!("skewed {} along loop {time} and tiled by {}", group.names(), sizes.join(" x "));
    if group.region.options.parallel
        && let Some(diagonals) = tiles[0].diagonals(&tiles[1])?
    {
        (tiles[0], tiles[1].is_ordered) = (diagonals, false);
    }
    Ok(vec![best(&group.below(tiles.clone()))?.inside(tiles).described(step)])
}

/// Returns the members of the outermost permutable band around all parts, as a function for each.
fn permutable_band(group: &Group<'_>) -> Result<Vec<BTreeMap<usize, Aff>>, Error> {
    // Without parameters the problem is far smaller, and slopes do not depend on them.
    let pairs =
        group.dependences.iter().map(|it| it.pairs.project_out_params(it.pairs.param_ids()));
    let domain: UnionSet =
        group.parts.iter().map(|part| group.statement(part).domain.to_universe()).collect();
    let scheduler = Scheduler::new(domain).validity(pairs.collect::<Result<_, _>>()?);
    let scheduler = scheduler
        .proximity(UnionMap::empty())
        .coincidence(UnionMap::empty())
        .fusion(Fusion::Maximal);
    let schedule = match scheduler
        .parametric_shifts(false)
        .max_coefficient(MAX_SLOPE as u64)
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
    let functions = members.map(|member| {
        let function = |part| member.function.extract(group.statement(part).domain.space());
        group
            .parts
            .iter()
            .map(|part| Some((part.statement, function(part)?.pieces().next()?.1.clone())))
            .collect::<Option<BTreeMap<_, _>>>()
    });
    Ok(functions.flatten().collect())
}

/// Returns the side of a tile along a counter of the deepest statement, if it needs one. What one
/// time step of a tile touches fits the first cache if it is one row, and else the second.
fn tile_size(group: &Group<'_>, counter: usize) -> Option<u32> {
    const STEPS: u32 = 32;
    const ROW_BYTES: u64 = 4096;
    let (profile, innermost) = (group.profile(group.deepest()), group.greatest_depth() - 1);
    let arrays = group
        .profiles()
        .flat_map(|profile| &profile.references)
        .filter(|it| it.steps.last() != Some(&0.0));
    let arrays: BTreeMap<_, _> = arrays.map(|it| (it.array, it.bytes as u64)).collect();
    let point = arrays.values().sum::<u64>().max(1);
    let caches = group.region.machine.caches;
    let middle = (innermost - group.depth - 1) as u32;
    let row = if middle == 0 { caches[0] / 2 / point } else { ROW_BYTES / profile.width };
    let is_short = profile.is_known[innermost] && profile.extents[innermost] <= 2.0 * row as f64;
    let size = match counter {
        _ if counter == group.depth => return Some(STEPS),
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
