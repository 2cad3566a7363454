//! Finds the innermost loops with a few, fixed iterations, and unrolls them.

use std::collections::BTreeMap;

use hashbrown::HashMap;
use polyfold_ir::{
    BinaryOp, BlockId, CastOp, Function, GepOffset, Int, Loop, LoopId, Loops, Op, Position, ValueId,
};

use super::replace_values;
use crate::pragmas;
use crate::screen::effect;

/// The most iterations of a loop that is unrolled, and the most instructions that it may become.
const MAX_TRIPS: usize = 8;
const MAX_INSTRUCTIONS: usize = 400;

/// The most operations between a counter and what is computed from it.
const MAX_STEPS: usize = 8;

/// The PHIs of a header that are constants in one iteration.
pub(super) type Iteration = HashMap<ValueId, Int>;

/// Computes an integer or an address from constants and from the values that `given` has.
pub(super) fn evaluate(
    function: &Function,
    value: ValueId,
    given: &dyn Fn(ValueId) -> Option<Int>,
) -> Option<Int> {
    evaluate_within(function, value, given, MAX_STEPS)
}

fn evaluate_within(
    function: &Function,
    value: ValueId,
    given: &dyn Fn(ValueId) -> Option<Int>,
    steps: usize,
) -> Option<Int> {
    if let Some(known) = function.as_int(value).cloned().or_else(|| given(value)) {
        return Some(known);
    }
    let steps = steps.checked_sub(1)?;
    let operand = |value| evaluate_within(function, value, given, steps);
    Some(match *function.op(value)? {
        Op::Binary { op, lhs, rhs } => {
            let (a, b) = (operand(lhs)?, operand(rhs)?);
            match op {
                BinaryOp::Add => a.wrapping_add(&b),
                BinaryOp::Sub => a.wrapping_sub(&b),
                BinaryOp::Mul => a.wrapping_mul(&b),
                BinaryOp::Or => a.or(&b),
                BinaryOp::Shl => a.shl(b.to_u64().filter(|&by| by < a.bits().into())? as u32),
                _ => return None,
            }
        }
        Op::Cast { op: CastOp::SExt, value: from } => {
            operand(from)?.sext_or_trunc(function.ty(value).int_bits()?)
        }
        Op::Cast { op: CastOp::ZExt | CastOp::Trunc, value: from } => {
            operand(from)?.zext_or_trunc(function.ty(value).int_bits()?)
        }
        Op::ICmp { predicate, lhs, rhs } => {
            Int::from_bool(predicate.holds(&operand(lhs)?, &operand(rhs)?))
        }
        Op::Gep { base, .. } => {
            let start = operand(base)?;
            let bytes = |count: u64| Int::new(start.bits(), count.into());
            let term = |offset: &GepOffset| match *offset {
                GepOffset::Field(offset) => Some(bytes(offset)),
                GepOffset::Scaled(index, size) => {
                    Some(operand(index)?.sext_or_trunc(start.bits()).wrapping_mul(&bytes(size)))
                }
            };
            let offsets = function.gep_offsets(value)?;
            offsets.iter().try_fold(start.clone(), |sum, it| Some(sum.wrapping_add(&term(it)?)))?
        }
        _ => return None,
    })
}

/// Returns the iterations of a loop that can be unrolled. It may have other exits than its latch.
pub(super) fn iterations(function: &Function, loops: &Loops, id: LoopId) -> Option<Vec<Iteration>> {
    let natural = &loops[id];
    let (entry, latch) = (natural.entry()?, natural.latch()?);
    let &Op::CondBr { condition, if_true, if_false } = function.op(function.terminator(latch))?
    else {
        return None;
    };
    let insts = || natural.blocks.iter().flat_map(|&block| function.insts(block));
    let is_plain = natural.children.is_empty()
        && matches!(function.op(function.terminator(entry)), Some(Op::Br { .. }))
        && loops.contains(id, if_true) != loops.contains(id, if_false)
        && insts().count() <= MAX_INSTRUCTIONS
        && insts().all(|&inst| effect(function, inst).is_ok())
        && pragmas::directive(function, loops, id).is_none();
    let (mut all, mut from) = (Vec::<Iteration>::new(), entry);
    while is_plain && all.len() < MAX_TRIPS.min(MAX_INSTRUCTIONS / insts().count()) {
        let before = |phi| all.last()?.get(&phi).cloned();
        let arriving = |&phi: &ValueId| {
            function.ty(phi).is_int().then_some(())?;
            Some((phi, evaluate(function, function.incoming(phi, from)?, &before)?))
        };
        let now = Iteration::from_iter(function.phis(natural.header).iter().filter_map(arriving));
        let holds = evaluate(function, condition, &|phi| now.get(&phi).cloned())?.is_one();
        all.push(now);
        if holds != (if_true == natural.header) {
            return Some(all);
        }
        from = latch;
    }
    None
}

/// Unrolls a loop with so many [`iterations`]. Copies go before it, and it runs as the last.
pub(super) fn unroll(function: &mut Function, natural: &Loop, trips: usize) {
    let (header, latch, entry) = (natural.header, natural.latches[0], natural.entries[0]);
    let phis = function.phis(header).to_vec();
    let arriving = |function: &Function, from| {
        let incoming = |&phi: &ValueId| function.incoming(phi, from).expect("a PHI has each edge");
        Vec::from_iter(phis.iter().map(incoming))
    };
    let (mut values, repeated) = (arriving(function, entry), arriving(function, latch));
    let (jump, back) = (function.terminator(entry), function.terminator(latch));
    function.remove(jump);

    let (mut copies, mut open) = (BTreeMap::<_, Vec<_>>::new(), entry);
    for _ in 1..trips {
        let mut images = HashMap::from_iter(phis.iter().copied().zip(values));
        let blocks = copy_body(function, natural, open, &mut images);
        for (&value, &image) in &images {
            let home = function.block_of(value).expect("the loop defines it");
            copies.entry(value).or_default().push((blocks[&home], image));
        }
        values = repeated.iter().map(|value| *images.get(value).unwrap_or(value)).collect();
        open = blocks[&latch];
    }
    function.place(jump, Position::End(open));
    for (&phi, &value) in phis.iter().zip(&values) {
        function.inst_mut(phi).op = Op::Phi { incoming: vec![(open, value)] };
    }
    let exit = function.successors(latch).into_iter().find(|&to| to != header);
    let branch = function.inst_mut(back);
    branch.op = Op::Br { target: exit.expect("the latch leaves the loop") };
    branch.metadata.retain(|(kind, _)| kind == "dbg");
    function.merge_definitions(&copies);
    replace_values(function, &phis.into_iter().zip(values).collect());
}

/// Copies a loop's body without its PHIs and its last branch. The header's copy continues `open`.
/// Adds the copies of values to `images`, and returns those of the blocks.
fn copy_body(
    function: &mut Function,
    natural: &Loop,
    open: BlockId,
    images: &mut HashMap<ValueId, ValueId>,
) -> HashMap<BlockId, BlockId> {
    let mut blocks = HashMap::from([(natural.header, open)]);
    for &block in &natural.blocks[1..] {
        let name = function.block_name(block).trim_matches('"').to_owned();
        blocks.insert(block, function.add_block(&name));
    }
    let back = function.terminator(natural.latches[0]);
    for &block in &natural.blocks {
        for inst in function.insts(block).to_vec() {
            // A scope speaks of one iteration, so the copies must not share it.
            let is_scope = function.intrinsic(inst) == Some("experimental.noalias.scope.decl");
            if inst == back || is_scope || images.contains_key(&inst) {
                continue;
            }
            let mut copy = function.inst(inst).expect("a block holds instructions").clone();
            copy.metadata.retain(|(kind, _)| kind != "alias.scope" && kind != "noalias");
            copy.op.map_operands(|operand| *images.get(&operand).unwrap_or(&operand));
            copy.op.map_successors(|to| *blocks.get(&to).unwrap_or(&to));
            if let Op::Phi { incoming } = &mut copy.op {
                incoming.iter_mut().for_each(|(from, _)| *from = *blocks.get(from).unwrap_or(from));
            }
            let ty = function.ty(inst).clone();
            images.insert(inst, function.insert(Position::End(blocks[&block]), copy, ty));
        }
        for to in function.successors(block).into_iter().filter(|to| !blocks.contains_key(to)) {
            for phi in
                function.phis(to).to_vec().into_iter().filter(|_| block != natural.latches[0])
            {
                let value = function.incoming(phi, block).expect("a PHI has each edge");
                function.add_incoming(phi, blocks[&block], *images.get(&value).unwrap_or(&value));
            }
        }
    }
    blocks
}
