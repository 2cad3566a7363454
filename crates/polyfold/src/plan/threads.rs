//! Chooses the loops that threads share: the outermost unordered ones with enough work inside.
//!
//! A sweep in place has no such loop until it is cut into tiles, which then run by diagonals.

use polyfold_schedule::code::Execution;
use presburger::Error;

use super::nest::{Axis, Loop, Nest};
use super::{Region, cost};

/// The cycles that one run of a loop must take to be worth waking threads for.
const MIN_CYCLES: f64 = 50_000.0;
/// The sides of a tile of a sweep: in the groups of rows that run side by side, and in fronts.
const SWEEP_TILE: [u32; 2] = [8, 256];

pub(super) fn share(region: &Region<'_>, nest: &mut Nest) -> Result<(), Error> {
    visit(region, nest, &mut Vec::new())
}

fn visit(region: &Region<'_>, nest: &mut Nest, outer: &mut Vec<Loop>) -> Result<(), Error> {
    let Nest::Loop(each, _) = &*nest else {
        return nest.children_mut().iter_mut().try_for_each(|child| visit(region, child, outer));
    };
    let each = each.clone();
    let sets_errno = nest.parts().any(|part| region.scop.statements[part.statement].sets_errno);
    if !sets_errno && let Some([diagonals, tiles]) = tiled_sweep(nest)? {
        let tiled = nest.clone().inside([tiles.clone()]);
        let outer = [&outer[..], std::slice::from_ref(&diagonals)].concat();
        if region.options.force || pays(region, &tiled, &outer, &tiles, None) {
            *nest = tiled.inside([diagonals]).described("shared a diagonal of tiles among threads");
            return Ok(());
        }
    }
    let width = match each.execution {
        Execution::Vector(count) | Execution::Jam(count) => Some(count),
        _ => None,
    };
    if each.is_ordered
        || sets_errno
        || !(region.options.force || pays(region, nest, outer, &each, width))
    {
        if width.is_none() {
            outer.push(each);
            visit(region, &mut nest.children_mut()[0], outer)?;
            outer.pop();
        }
        return Ok(());
    }
    let mut shared = std::mem::replace(nest, Nest::Sequence(Vec::new()));
    match (&mut shared, width) {
        (_, Some(block)) => {
            shared = shared.inside([Loop { block, execution: Execution::Threads, ..each }])
        }
        (Nest::Loop(own, _), None) => own.execution = Execution::Threads,
        _ => {}
    }
    *nest = shared.described("shared a loop among threads");
    Ok(())
}

/// If `nest` is a wavefront, returns the loop over the diagonals of its tiles and the shared loop
/// along one. No dependence goes to an earlier row or front, so none stays within a diagonal.
fn tiled_sweep(nest: &Nest) -> Result<Option<[Loop; 2]>, Error> {
    let Nest::Loop(rows @ Loop { axis: Axis::Counter(row), block: 2.., .. }, body) = nest else {
        return Ok(None);
    };
    let Nest::Loop(fronts @ Loop { block: 1, .. }, _) = &**body else {
        return Ok(None);
    };
    let [groups, length] = SWEEP_TILE;
    let tiles =
        Loop { execution: Execution::Threads, ..Loop::tiles(*row, groups * rows.block, false) };
    let diagonals = Loop { block: length, ..fronts.clone() }.diagonals(&tiles)?;
    Ok(diagonals.map(|diagonals| [diagonals, tiles]))
}

fn pays(region: &Region<'_>, nest: &Nest, outer: &[Loop], each: &Loop, width: Option<u32>) -> bool {
    let runs = nest.parts().map(|part| cost::trips(region, outer, part)).fold(1.0, f64::max);
    let own = Loop { block: width.unwrap_or(each.block), ..each.clone() };
    let iterations = nest
        .parts()
        .map(|part| cost::trips(region, &[outer, std::slice::from_ref(&own)].concat(), part))
        .fold(1.0, f64::max);
    nest.children()[0].has_loop()
        && iterations >= 2.0 * runs
        && cost::cycles(region, outer, nest) >= MIN_CYCLES * runs
}
