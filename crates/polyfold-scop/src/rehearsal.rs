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
//! - Its loads are affine, and go through references. All checks on their subscripts have passed, and
//!   the elements of a slice are readable below its length.
//! - It reads no array that the region writes, so it sees the values that the region would.

use polyfold_ir::{Function, Op, ValueId};

use crate::attempt::{Attempt, reject};
use crate::memory::{Base, Tables, Target};
use crate::rejection::Obstacle;
use crate::statement::Draft;
use crate::trace::Trace;

/// The most values that are searched for the origins of a pointer.
const MAX_ORIGINS: usize = 16;

/// Rejects the region unless the drafts of its rehearsal are harmless.
pub(crate) fn vet(
    trace: &Trace,
    tables: &Tables,
    region: &[Draft],
    rehearsal: &[Draft],
) -> Attempt<()> {
    let (function, Some(&check)) = (trace.function, trace.control.checks.first()) else {
        return Ok(());
    };
    let writes = || region.iter().flat_map(|it| &it.targets).filter(|(_, it)| it.is_write);
    let is_readable = |target: &Target| {
        target.operand.is_none()
            && target.places.iter().all(|place| {
                matches!(place.base, Base::Pointer(base) if is_reference(function, base))
                    && writes().flat_map(|(_, it)| &it.places).all(|it| it.base != place.base)
            })
    };
    let is_harmless = |draft: &Draft| {
        let is_load = |inst| matches!(function.op(inst), Some(Op::Load { .. }));
        draft.branching.is_none()
            && draft
                .instructions
                .iter()
                .all(|&inst| is_load(inst) || function.is_speculatable(inst))
            && draft.targets.iter().all(|(_, target)| is_readable(target))
    };
    // A check may be all that keeps the original from an entry that is no row.
    match tables.iter().next().is_none() && rehearsal.iter().all(is_harmless) {
        true => Ok(()),
        false => reject(check, Obstacle::CheckOnData),
    }
}

/// Returns whether a pointer comes from no argument or load that could be a raw pointer.
fn is_reference(function: &Function, pointer: ValueId) -> bool {
    let (mut seen, mut pending) = (Vec::new(), vec![pointer]);
    while let Some(value) = pending.pop() {
        if seen.contains(&value) {
            continue;
        }
        seen.push(value);
        let is_raw = match function.inst(value) {
            None => function
                .arg_attributes(value)
                .is_some_and(|it| !it.has("nonnull") && !it.has("dereferenceable")),
            Some(inst) => match &inst.op {
                Op::Load { .. } => {
                    ["nonnull", "noundef"].iter().any(|it| inst.attachment(it).is_none())
                }
                Op::Gep { .. } | Op::Phi { .. } | Op::Select { .. } => {
                    pending.extend(
                        function.operands(value).into_iter().filter(|&it| function.ty(it).is_ptr()),
                    );
                    false
                }
                Op::Call(call) => !call.result_attributes.has("noalias"),
                op => !matches!(op, Op::Alloca { .. }),
            },
        };
        if is_raw || seen.len() > MAX_ORIGINS {
            return false;
        }
    }
    true
}
