//! Puts a function into the shape that the search expects, without changing what it does.

use hashbrown::HashMap;
use polyfold_ir::{
    Cfg, Constant, ConstantExpr, Dominators, Function, Inst, Loops, Op, Position, ValueId,
};

/// Gives each loop one latch, and a block that only leads to it, where a guard can stand.
pub(crate) fn simplify_loops(function: &mut Function) {
    for at_latch in [false, true] {
        let cfg = Cfg::new(function);
        let loops = Loops::new(function, &cfg, &Dominators::new(function, &cfg));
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
pub(crate) fn expand_constant_addresses(function: &mut Function) {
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
