//! Lets the guard evaluate the checks that depend on data.
//!
//! In `dst[y][x] = u8::try_from(f(src, y, x)).unwrap()` no test of the sizes can rule out a panic. So
//! the guard *rehearses* the region: it runs a second model, whose statements compute only the checks
//! and write only a [flag](crate::tally). That model gets new loops of its own. If a check would fail,
//! nothing has been written yet, and the original runs into the panic.
//!
//! A rehearsal goes on past a failure, where the original would have stopped. That must be harmless:
//!
//! - It branches on no data, and none of its instructions traps. Rust allows no floating-point traps.
//! - Its loads are affine, and the guard has found them within their slices. That the original makes
//!   them proves nothing: after `get_unchecked`, the failing check may be all that stops it.
//! - It reads no array that the region writes, so it sees the values that the region would.

use polyfold_ir::Op;

use crate::Assumption;
use crate::attempt::{Attempt, reject};
use crate::memory::{Base, Tables, Target};
use crate::rejection::Obstacle;
use crate::statement::Draft;
use crate::trace::Tracer;

/// Rejects the region unless the drafts of its rehearsal are harmless, and assumes that their loads are.
pub(crate) fn vet(
    trace: &mut Tracer,
    tables: &Tables,
    region: &[Draft],
    rehearsal: &[Draft],
) -> Attempt<()> {
    let (function, Some(&check)) = (trace.function, trace.control.checks.first()) else {
        return Ok(());
    };
    let writes = || region.iter().flat_map(|it| &it.targets).filter(|(_, it)| it.is_write);
    let is_constant = |target: &Target| {
        target.operand.is_none()
            && target.places.iter().all(|place| {
                writes().flat_map(|(_, it)| &it.places).all(|it| it.base != place.base)
            })
    };
    let is_harmless = |draft: &Draft| {
        let is_load = |inst| matches!(function.op(inst), Some(Op::Load { .. }));
        draft.branching.is_none()
            && draft
                .instructions
                .iter()
                .all(|&inst| is_load(inst) || function.is_speculatable(inst))
            && draft.targets.iter().all(|(_, target)| is_constant(target))
    };
    // A check may be all that keeps the original from an entry that is no row.
    if tables.iter().next().is_some() || !rehearsal.iter().all(is_harmless) {
        return reject(check, Obstacle::CheckOnData);
    }
    let lengths = trace.checked_lengths();
    for (load, target) in rehearsal.iter().flat_map(|draft| &draft.targets) {
        for place in &target.places {
            let size = match place.base {
                Base::Pointer(base) => trace.readable_bytes(*load, base, &lengths)?,
                _ => None,
            };
            let Some(size) = size else { return reject(check, Obstacle::CheckOnData) };
            for margin in [place.offset.clone(), &(&size - &place.offset) - &place.bytes] {
                trace.oblige(margin, place.when.clone(), Assumption::NoPanic, *load);
            }
        }
    }
    Ok(())
}
