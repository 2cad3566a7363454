//! Puts a function into the shape that the search expects, without changing what it does.

mod casts;
mod objects;
mod pointers;
mod promote;
mod stack;
mod uncollapse;
mod unroll;

use hashbrown::HashMap;
use polyfold_ir::{
    Cfg, Constant, ConstantExpr, Dominators, Function, Inst, Loops, Op, Position, ValueId,
};

/// Prepares a function, unless it has no loops.
pub(crate) fn prepare(function: &mut Function) {
    let loops = find_loops(function);
    if loops.roots().is_empty() {
        return;
    }
    let inner = function.blocks().iter().filter(|&&block| loops.enclosing(block).count() > 1);
    let insts = Vec::from_iter(inner.flat_map(|&block| function.insts(block)).copied());
    casts::expand_saturating(function, &insts);
    simplify_loops(function);
    uncollapse::split_collapsed_loops(function);
    expand_constant_addresses(function);
    stack::hoist_allocas(function);
    let loops = find_loops(function);
    let loops =
        if objects::promote_small_objects(function, &loops) { find_loops(function) } else { loops };
    pointers::restore_pointers(function, &loops);
}

fn find_loops(function: &Function) -> Loops {
    let cfg = Cfg::new(function);
    Loops::new(function, &cfg, &Dominators::new(function, &cfg))
}

/// Returns what stands for a value, if it has been replaced.
fn resolve(replaced: &HashMap<ValueId, ValueId>, mut value: ValueId) -> ValueId {
    while let Some(&next) = replaced.get(&value) {
        value = next;
    }
    value
}

/// Removes some instructions, and gives their users what stands for them.
fn replace_values(function: &mut Function, replaced: &HashMap<ValueId, ValueId>) {
    for inst in Vec::from_iter(function.all_insts()) {
        if replaced.contains_key(&inst) {
            function.remove(inst);
        } else if function.operands(inst).iter().any(|it| replaced.contains_key(it)) {
            function.inst_mut(inst).op.map_operands(|operand| resolve(replaced, operand));
        }
    }
}

/// Removes the PHIs that can have only one value besides their own.
fn drop_trivial_phis(function: &mut Function) {
    let cfg = Cfg::new(function);
    let phis = cfg.reverse_postorder().iter().flat_map(|&block| function.phis(block));
    let (mut phis, mut replaced) = (Vec::from_iter(phis.copied()), HashMap::new());
    let mut count = usize::MAX;
    while phis.len() < std::mem::replace(&mut count, phis.len()) {
        phis.retain(|&phi| {
            let operands = function.operands(phi).into_iter();
            let mut others = operands.map(|it| resolve(&replaced, it)).filter(|&it| it != phi);
            let only = others.next().filter(|&first| others.all(|it| it == first));
            replaced.extend(only.map(|only| (phi, only)));
            only.is_none()
        });
    }
    replace_values(function, &replaced);
}

/// Gives each loop one latch, and a block that only leads to it, where a guard can stand.
fn simplify_loops(function: &mut Function) {
    for at_latch in [false, true] {
        let loops = find_loops(function);
        for natural in loops.ids().map(|id| &loops[id]) {
            let sources = if at_latch { &natural.latches } else { &natural.entries };
            let last = |block| function.op(function.terminator(block));
            let is_simple = matches!(sources[..], [only] if at_latch || matches!(last(only), Some(Op::Br { .. })));
            let fixed_edge = sources.iter().any(|&from| matches!(last(from), Some(Op::Opaque(_))));
            let mut insts = function.insts(natural.header).iter();
            let is_pad = insts.any(|&inst| function.op(inst).is_some_and(Op::is_exception_pad));
            if is_simple || fixed_edge || is_pad {
                continue;
            }
            let branches =
                sources.iter().filter_map(|&from| function.inst(function.terminator(from)));
            let pragmas =
                branches.filter_map(|branch| branch.attachment("llvm.loop")).next().cloned();
            let funnel = function.split_predecessors(
                natural.header,
                sources,
                if at_latch { "latch" } else { "preheader" },
            );
            if let Some(pragmas) = pragmas.filter(|_| at_latch) {
                function.inst_mut(function.terminator(funnel)).attach("llvm.loop", pragmas);
            }
        }
    }
}

/// Replaces constant `getelementptr`s by instructions, so that the global beneath is a value.
fn expand_constant_addresses(function: &mut Function) {
    let mut expanded = HashMap::new();
    let start = Position::Before(function.insts(function.entry())[0]);
    for inst in function.all_insts().collect::<Vec<_>>() {
        let takes_addresses = match function.op(inst) {
            Some(Op::Load { .. } | Op::Store { .. } | Op::Gep { .. }) => true,
            Some(Op::Phi { .. } | Op::Select { .. } | Op::ICmp { .. }) => true,
            _ => matches!(function.intrinsic(inst), Some("memset" | "memcpy" | "memmove")),
        };
        if !takes_addresses {
            continue;
        }
        for operand in function.operands(inst) {
            let image =
                *(expanded.entry(operand)).or_insert_with(|| expand(function, operand, start));
            if image != operand {
                let op = &mut function.inst_mut(inst).op;
                op.map_operands(|old| if old == operand { image } else { old });
            }
        }
    }
}

fn expand(function: &mut Function, value: ValueId, at: Position) -> ValueId {
    let Some(Constant::Expr(expression)) = function.as_constant(value).cloned() else {
        return value;
    };
    let ConstantExpr::Gep { flags, source, base, indices, .. } = (*expression).clone() else {
        return value;
    };
    let base = function.constant(base.ty, base.value);
    let base = expand(function, base, at);
    let indices = indices.into_iter();
    let indices = indices.map(|i| function.constant(i.ty, i.value)).collect();
    let mut inst = Inst::from(Op::Gep { source, base, indices });
    inst.flags = flags;
    function.insert(at, inst, function.ty(value).clone())
}
