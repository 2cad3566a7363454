//! Reorders and tiles the loops of a perfect nest, so that its inner loops walk along cache lines.

use polyfold_schedule::code::Execution;
use presburger::Error;

use crate::plan::cost::MAX_SPREAD;
use crate::plan::group::Group;
use crate::plan::machine::LINE;
use crate::plan::nest::{Loop, Nest};

/// Tells whether all parts lie in the same loops, at least two of them are open, and they may be
/// put in any order.
fn is_permutable_nest(group: &Group<'_>) -> Result<bool, Error> {
    let end = group.common_depth();
    // A temporary is small only while the loops that it is expanded along stay outside the others.
    let spans_nest = |&id: &_| group.region.scop.array(id).sizes.len() == end;
    Ok(end == group.greatest_depth()
        && end >= group.depth + 2
        && group.unbounded_temporaries().iter().all(spans_nest)
        && group.is_permutable(group.depth..end)?)
}

/// Returns the body of the group inside the loops of the counters `order`.
fn in_order(group: &Group<'_>, order: &[usize]) -> Result<Nest, Error> {
    let (&innermost, outer) = order.split_last().expect("a nest has loops");
    let body = group
        .original(order)
        .inside([Loop::points(innermost, group.is_ordered_innermost(innermost)?)]);
    let loops =
        outer.iter().map(|&counter| Ok(Loop::points(counter, !group.is_parallel(counter)?)));
    Ok(body.inside(loops.collect::<Result<Vec<_>, Error>>()?))
}

/// Makes the outermost loop the innermost.
pub(super) fn sink(group: &Group<'_>) -> Result<Vec<Nest>, Error> {
    if !is_permutable_nest(group)? {
        return Ok(Vec::new());
    }
    let order: Vec<usize> = (group.depth + 1..group.common_depth()).chain([group.depth]).collect();
    Ok(vec![in_order(group, &order)?.described(format!(
        "made loop {} of {} innermost",
        group.depth,
        group.names()
    ))])
}

/// Tiles the two innermost loops, for accesses that cross each other as in a transposition.
pub(super) fn tile(group: &Group<'_>) -> Result<Vec<Nest>, Error> {
    const SIDE: u32 = 64;
    const MAX_LANES: u32 = 16;
    let (outer, inner) = (group.depth, group.depth + 1);
    let crosses = || {
        group
            .profiles()
            .flat_map(|profile| &profile.references)
            .any(|it| it.moves_with(outer) && it.steps[outer] < it.steps[inner])
    };
    // Writes that cross each other, as in a transposition in place, scatter in any order.
    let is_written_across = |counter: usize| {
        let mut written =
            group.profiles().flat_map(|profile| &profile.references).filter(|it| it.is_write);
        written.any(|it| !it.is_local && it.steps[counter] > MAX_SPREAD * it.bytes)
    };
    if group.common_depth() != inner + 1
        || !crosses()
        || is_written_across(outer) && is_written_across(inner)
        || group.is_bounded(inner)
        || !is_permutable_nest(group)?
    {
        return Ok(Vec::new());
    }
    let step = format!("tiled loops {outer} and {inner} of {} by {SIDE}", group.names());
    let width = group.profiles().map(|profile| profile.width).max().unwrap_or(8);
    let lanes = group.region.machine.lanes(width).min(MAX_LANES);
    let is_free = group.is_parallel(outer)? && group.is_parallel(inner)?;
    let in_registers = is_free
        && lanes > 1
        && group.unbounded_temporaries().is_empty()
        && group.profiles().all(|profile| profile.is_vectorizable);
    let mut candidates = Vec::new();
    for order @ [rows, columns] in [[outer, inner], [inner, outer]] {
        let tile =
            |counter| Ok::<_, Error>(Loop::tiles(counter, SIDE, !group.is_parallel(counter)?));
        let tiles = [tile(rows)?, tile(columns)?];
        candidates.push(in_order(group, &order)?.inside(tiles.clone()).described(&step));
        if in_registers {
            let count = (LINE as u64 / width).min(MAX_LANES.into()) as u32;
            let sides = [
                Loop::parallel(rows, Execution::Jam(count)),
                Loop::parallel(columns, Execution::Vector(lanes)),
            ];
            let nest = group.original(&order).inside(sides).inside(tiles);
            candidates.push(nest.described(format!("{step}, and transposed in registers")));
        }
    }
    Ok(candidates)
}
