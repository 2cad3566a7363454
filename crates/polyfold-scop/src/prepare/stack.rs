//! Moves arrays of a fixed size from a loop's stack to the function's.
//!
//! In C, `const int n = 4; float sum[n];` is an array of variable length. LLVM finds its size, but
//! leaves the `alloca` in the loop, between a `stacksave` and a `stackrestore`.

use polyfold_ir::{Cfg, Function, Op, Position, Uses, ValueId};

use crate::outline::closure;

/// The most bytes that the function's frame may grow by.
const MAX_BYTES: u64 = 1024;

/// Hoists the allocas outside the entry block, if all are small and released before they run again.
pub(super) fn hoist_allocas(function: &mut Function) {
    let (entry, mut late) = (function.entry(), Vec::from_iter(function.all_insts()));
    late.retain(|&inst| function.block_of(inst) != Some(entry));
    let (mut allocas, mut saves) = (late.clone(), late);
    allocas.retain(|&inst| matches!(function.op(inst), Some(Op::Alloca { .. })));
    saves.retain(|&inst| function.intrinsic(inst) == Some("stacksave"));
    let sizes = allocas.iter().map(|&alloca| size(function, alloca).filter(|&it| it <= MAX_BYTES));
    if saves.is_empty() || sizes.sum::<Option<u64>>().is_none_or(|bytes| bytes > MAX_BYTES) {
        return;
    }
    let (cfg, uses) = (Cfg::new(function), Uses::new(function));
    let restores = Vec::from_iter(saves.iter().flat_map(|&save| uses.users(save)).copied());
    if restores.iter().any(|&it| function.intrinsic(it) != Some("stackrestore"))
        || !allocas.iter().all(|&alloca| is_released(function, &cfg, &uses, alloca))
    {
        return;
    }
    let start = Position::Before(function.insts(entry)[0]);
    allocas.into_iter().for_each(|alloca| function.place(alloca, start));
    restores.into_iter().chain(saves).for_each(|inst| function.remove(inst));
}

fn size(function: &Function, alloca: ValueId) -> Option<u64> {
    let Op::Alloca { ty, count, marker: None, .. } = function.op(alloca)? else {
        return None;
    };
    let count = count.map_or(Some(1), |count| function.as_int(count)?.to_u64())?;
    function.layout().size(ty)?.checked_mul(count)
}

/// Returns whether every path from an alloca to its next run restores the stack to what it was before.
fn is_released(function: &Function, cfg: &Cfg, uses: &Uses, alloca: ValueId) -> bool {
    let (home, at) = function.locate(alloca).expect("the alloca is in a block");
    let mut earlier = function.insts(home)[..at].iter();
    let Some(&save) = earlier.rfind(|&&inst| function.intrinsic(inst) == Some("stacksave")) else {
        return false;
    };
    let restores = |block| {
        let mut places = uses.users(save).iter().filter_map(|&restore| function.locate(restore));
        places.any(|(its_block, its_at)| its_block == block && (block != home || its_at > at))
    };
    let onward = |block| if restores(block) { Vec::new() } else { cfg.successors(block).to_vec() };
    !closure(onward(home), onward).contains(&home)
}
