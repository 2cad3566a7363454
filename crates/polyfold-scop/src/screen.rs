//! Decides which instructions a region may hold, and what each means to the model.

use polyfold_ir::{Function, Metadata, Op, Type, ValueId};

use crate::outline::{Analyses, Outline};
use crate::rejection::{Attempt, reject};

/// The `llvm.loop` properties by which a programmer, or an earlier pass, has settled a loop's form.
const PRAGMAS: &[&str] = &[
    "disable_nonforced",
    "distribute.enable",
    "interleave.count",
    "isvectorized",
    "pipeline.disable",
    "unroll.count",
    "unroll.enable",
    "unroll.full",
    "unroll_and_jam.count",
    "unroll_and_jam.disable",
    "unroll_and_jam.enable",
    "vectorize.enable",
    "vectorize.width",
];

/// What an instruction that may be in a region does, besides computing a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    None,
    /// It reads a value at an address.
    Load(ValueId),
    /// It writes a value at an address.
    Store {
        value: ValueId,
        to: ValueId,
    },
    /// It writes a number of bytes, which it may have read elsewhere.
    Fill {
        to: ValueId,
        from: Option<ValueId>,
        bytes: ValueId,
    },
    /// It may set `errno`, always to the same value.
    Errno,
    /// It marks the start or the end of an alloca's life.
    Lifetime(ValueId),
    /// It tells the compiler something, and can be left out.
    Hint,
}

/// Rejects a region with an instruction or a pragma that rules it out.
pub(crate) fn screen(function: &Function, analyses: &Analyses, outline: &Outline) -> Attempt<()> {
    for inst in outline.instructions(function) {
        effect(function, inst).or_else(|reason| reject(inst, reason))?;
    }
    for &latch in outline.loops.iter().flat_map(|&id| &analyses.loops[id].latches) {
        let branch = function.terminator(latch);
        if let Some((name, _)) = function.loop_properties(branch).find(is_pragma) {
            let reason =
                format!("a pragma or an earlier pass has settled the loop's form ({name})");
            return reject(branch, reason);
        }
    }
    Ok(())
}

fn is_pragma((name, _): &(&str, &[Metadata])) -> bool {
    (name.strip_prefix("llvm.loop.")).is_some_and(|name| PRAGMAS.contains(&name))
}

/// Returns what an instruction does, or why no region may hold it.
pub(crate) fn effect(function: &Function, inst: ValueId) -> Result<Effect, String> {
    let Some(op) = function.op(inst) else {
        return Ok(Effect::None);
    };
    let effect = match *op {
        Op::Load { ref access, .. } | Op::Store { ref access, .. } if !access.is_simple() => {
            return Err("a volatile or atomic access must keep its place".into());
        }
        Op::Load { ptr, .. } => Effect::Load(ptr),
        Op::Store { value, ptr, .. } => Effect::Store { value, to: ptr },
        Op::Call(_) | Op::Invoke { .. } => call_effect(function, inst)?,
        Op::Alloca { .. } => {
            return Err("the loop allocates on the stack; declare the array before it".into());
        }
        Op::Opaque(_) | Op::Ret { .. } | Op::Unreachable => {
            return Err(format!("`{}` must keep its place", op.opcode()));
        }
        _ => Effect::None,
    };
    let (addresses, moved) = match effect {
        Effect::Load(from) => ([Some(from), None], inst),
        Effect::Store { value, to } => ([Some(to), None], value),
        Effect::Fill { to, from, .. } => ([Some(to), from], inst),
        _ => ([None, None], inst),
    };
    if (addresses.iter().flatten()).any(|&address| *function.ty(address) != Type::Ptr(0)) {
        return Err("an access is not in the default address space".into());
    }
    match function.ty(moved) {
        ty if *ty != Type::Void
            && function.layout().store_size(ty).is_none_or(|size| size == 0) =>
        {
            Err(format!("a value of type {ty} has no fixed size"))
        }
        _ => Ok(effect),
    }
}

fn call_effect(function: &Function, inst: ValueId) -> Result<Effect, String> {
    let callee = function.callee(inst);
    let refuse = |what: &str| {
        let name = callee.map_or("a function pointer".into(), |f| format!("`{}`", f.name));
        Err(format!("the call to {name} {what}"))
    };
    let Some(Op::Call(call)) = function.op(inst) else {
        return refuse("may unwind; inline it or move it out of the loop");
    };
    let is_plain = |volatile| function.as_int(volatile).is_some_and(|v| v.is_zero());
    match (function.intrinsic(inst), &call.args[..]) {
        (Some("memset"), &[to, _, bytes, volatile]) if is_plain(volatile) => {
            Ok(Effect::Fill { to, from: None, bytes })
        }
        (Some("memcpy" | "memmove"), &[to, from, bytes, volatile]) if is_plain(volatile) => {
            Ok(Effect::Fill { to, from: Some(from), bytes })
        }
        (Some("lifetime.start" | "lifetime.end"), &[.., slot])
            if matches!(function.op(slot), Some(Op::Alloca { .. })) =>
        {
            Ok(Effect::Lifetime(slot))
        }
        (Some("assume" | "experimental.noalias.scope.decl" | "donothing"), _) => Ok(Effect::Hint),
        _ if function.call_has(inst, "convergent") || function.call_has(inst, "strictfp") => {
            refuse("must keep its place")
        }
        _ if function.memory_effect(inst).is_empty() && function.always_continues(inst) => {
            Ok(Effect::None)
        }
        (None, &[x]) if function.ty(x).is_float() && is_library_root(function, inst) => {
            Ok(Effect::Errno)
        }
        _ if function.memory_effect(inst).is_empty() => refuse("may not return; inline it"),
        _ if function.ty(inst).is_float()
            && call.args.iter().all(|&a| function.ty(a).is_float()) =>
        {
            refuse("may touch memory; if it only sets errno, compile with -fno-math-errno")
        }
        _ => refuse("may touch memory; inline it or move it out of the loop"),
    }
}

/// Returns whether a call is to the square root of the C library.
fn is_library_root(function: &Function, inst: ValueId) -> bool {
    let name = function.callee(inst).map(|callee| callee.name.as_str());
    matches!(name, Some("sqrt" | "sqrtf" | "sqrtl"))
        && function.call_has(inst, "nounwind")
        && !function.call_has(inst, "nobuiltin")
}
