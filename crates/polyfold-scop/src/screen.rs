//! Decides which instructions a region may hold, and what each means to the model.

use polyfold_ir::{Function, Op, Type, ValueId};

use crate::attempt::{Attempt, reject};
use crate::library::{self, Errno};
use crate::outline::{Analyses, Outline};
use crate::pragmas;
use crate::rejection::{Hazard, Obstacle};

/// The intrinsics that touch no memory, but whose result depends on the function that calls them.
const FRAME_INTRINSICS: &[&str] = &[
    "addressofreturnaddress",
    "frameaddress",
    "localaddress",
    "returnaddress",
    "sponentry",
    "stackaddress",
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
    Errno(Errno),
    /// It touches no memory, but may not return.
    Doubtful,
    /// It marks the start or the end of an alloca's life.
    Lifetime(ValueId),
    /// It tells the compiler something, and can be left out.
    Hint,
}

/// Rejects a region with an instruction or a pragma that rules it out.
pub(crate) fn screen(function: &Function, analyses: &Analyses, outline: &Outline) -> Attempt<()> {
    let directive = |&id| pragmas::directive(function, &analyses.loops, id);
    if let Some((branch, name)) = outline.loops.iter().find_map(directive) {
        return reject(branch, Obstacle::Pragma(name.into()));
    }
    let mut stored = None;
    for inst in outline.instructions(function) {
        if let Effect::Errno(errno) = effect(function, inst).or_else(|why| reject(inst, why))?
            && *stored.get_or_insert(errno) != errno
        {
            return reject(inst, Obstacle::call(function, inst, Hazard::SetsOtherErrno));
        }
    }
    Ok(())
}

/// Returns what an instruction does, or why no region may hold it.
pub(crate) fn effect(function: &Function, inst: ValueId) -> Result<Effect, Obstacle> {
    let Some(op) = function.op(inst) else {
        return Ok(Effect::None);
    };
    let effect = match *op {
        Op::Load { ref access, .. } | Op::Store { ref access, .. } if !access.is_simple() => {
            return Err(Obstacle::OrderedAccess);
        }
        Op::Load { ptr, .. } => Effect::Load(ptr),
        Op::Store { value, ptr, .. } => Effect::Store { value, to: ptr },
        Op::Call(_) | Op::Invoke { .. } => call_effect(function, inst)?,
        Op::Alloca { .. } => return Err(Obstacle::Alloca),
        Op::Opaque(_) | Op::Ret { .. } | Op::Unreachable => {
            return Err(Obstacle::Pinned(op.opcode().to_string()));
        }
        _ => Effect::None,
    };
    let addresses = match effect {
        Effect::Load(at) | Effect::Store { to: at, .. } => [Some(at), None],
        Effect::Fill { to, from, .. } => [Some(to), from],
        _ => [None, None],
    };
    if (addresses.iter().flatten()).any(|&address| *function.ty(address) != Type::Ptr(0)) {
        return Err(Obstacle::AddressSpace);
    }
    let lacks_size = |ty: &&Type| {
        !matches!(ty, Type::Void | Type::Label | Type::Metadata)
            && function.layout().store_size(ty).is_none_or(|size| size == 0)
    };
    let values = function.operands(inst).into_iter().chain([inst]);
    match values.map(|value| function.ty(value)).find(lacks_size) {
        Some(ty) => Err(Obstacle::Unsized(ty.clone())),
        None => Ok(effect),
    }
}

fn call_effect(function: &Function, inst: ValueId) -> Result<Effect, Obstacle> {
    let refuse = |hazard| Err(Obstacle::call(function, inst, hazard));
    let Some(Op::Call(call)) = function.op(inst) else {
        return refuse(Hazard::Unwinds);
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
        (Some(name), _) if FRAME_INTRINSICS.contains(&name) => refuse(Hazard::Pinned),
        _ if ["convergent", "noduplicate", "strictfp"]
            .iter()
            .any(|a| function.call_has(inst, a)) =>
        {
            refuse(Hazard::Pinned)
        }
        (Some("stacksave" | "stackrestore"), _) => Err(Obstacle::Alloca),
        _ if function.memory_effect(inst).is_empty() => {
            Ok(if function.always_continues(inst) { Effect::None } else { Effect::Doubtful })
        }
        _ if library::is_arithmetic(function, inst) => Ok(Effect::None),
        _ if library::only_sets_errno(function, inst) => match library::errno(function, inst) {
            Some(errno) => Ok(Effect::Errno(errno)),
            None => refuse(Hazard::SetsErrno),
        },
        (_, &[x]) if function.ty(x).is_float() => refuse(Hazard::TouchesMemoryOrErrno),
        _ => refuse(Hazard::TouchesMemory),
    }
}
