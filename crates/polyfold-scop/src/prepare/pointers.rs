//! Gives pointers that go round a loop as integers PHIs of their own.
//!
//! `mem::swap` moves two `Vec`s word by word. Once LLVM keeps those words in registers, the loop has
//! PHIs of integers that start as `ptrtoint` and exchange their values, and `inttoptr` turns them back
//! for the next iteration. As PHIs of pointers they are buffers that swap.

use hashbrown::HashMap;
use polyfold_ir::{BlockId, CastOp, Function, LoopId, Loops, Op, Position, Type, ValueId};

use super::{drop_trivial_phis, replace_values};

/// The most PHIs through which a pointer is followed.
const MAX_PHIS: usize = 8;

/// Replaces each `inttoptr` of an integer that a loop around others only passes on.
pub(super) fn restore_pointers(function: &mut Function, loops: &Loops) {
    let (mut twins, mut replaced) = (HashMap::new(), HashMap::new());
    for inst in Vec::from_iter(function.all_insts()) {
        let Some(&Op::Cast { op: CastOp::IntToPtr, value }) = function.op(inst) else {
            continue;
        };
        let is_whole = *function.ty(inst) == Type::Ptr(0)
            && function.ty(value).int_bits() == Some(function.layout().pointer_bits(0));
        let around = function.block_of(value).and_then(|block| loops.innermost(block));
        let around = around.filter(|&id| is_whole && !loops[id].children.is_empty());
        let Some(mut phis) = around.and_then(|id| web(function, loops, id, value)) else {
            continue;
        };
        phis.retain(|phi| !twins.contains_key(phi));
        for &phi in &phis {
            let blank = Op::Phi { incoming: Vec::new() };
            twins.insert(phi, function.insert(Position::Before(phi), blank, Type::Ptr(0)));
        }
        for phi in phis {
            let Some(Op::Phi { incoming }) = function.op(phi).cloned() else { continue };
            for (from, word) in incoming {
                let image = twins.get(&word).copied().unwrap_or_else(|| cast(function, word, from));
                function.add_incoming(twins[&phi], from, image);
            }
        }
        replaced.insert(inst, twins[&value]);
    }
    if !replaced.is_empty() {
        replace_values(function, &replaced);
        drop_trivial_phis(function);
    }
}

/// Returns the pointer whose address an integer is.
fn pointer(function: &Function, integer: ValueId) -> Option<ValueId> {
    match *function.op(integer)? {
        Op::Cast { op: CastOp::PtrToInt, value } if *function.ty(value) == Type::Ptr(0) => {
            Some(value)
        }
        _ => None,
    }
}

/// Returns an integer as a pointer, at the end of a block.
fn cast(function: &mut Function, value: ValueId, block: BlockId) -> ValueId {
    pointer(function, value).unwrap_or_else(|| {
        let end = Position::Before(function.terminator(block));
        function.insert(end, Op::Cast { op: CastOp::IntToPtr, value }, Type::Ptr(0))
    })
}

/// Returns a PHI and those in its loop that lead to it, if all their other operands are addresses, or
/// come from the preheader.
fn web(function: &Function, loops: &Loops, id: LoopId, phi: ValueId) -> Option<Vec<ValueId>> {
    let preheader = loops[id].entry().filter(|&block| function.successors(block).len() == 1)?;
    let (mut phis, mut pending) = (Vec::new(), vec![phi]);
    while let Some(value) = pending.pop() {
        let is_inside = function.block_of(value).is_some_and(|block| loops.contains(id, block));
        let Op::Phi { incoming } =
            function.op(value).filter(|_| is_inside && phis.len() <= MAX_PHIS)?
        else {
            return None;
        };
        if !phis.contains(&value) {
            let inner = incoming
                .iter()
                .filter(|&&(from, it)| from != preheader && pointer(function, it).is_none());
            pending.extend(inner.map(|&(_, it)| it));
            phis.push(value);
        }
    }
    Some(phis)
}
