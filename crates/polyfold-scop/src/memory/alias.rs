//! What the origins of two pointers say of their overlapping.

use hashbrown::HashSet;
use polyfold_ir::{Function, Op, Type, Uses, ValueId};

/// Where a pointer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    /// An alloca, a fresh allocation or a `noalias` argument.
    Exclusive,
    /// A global variable.
    Variable,
    Argument,
    /// A load, or a call that may return any pointer that has escaped.
    Escaped,
    Unknown,
}

fn origin(function: &Function, pointer: ValueId) -> Origin {
    if let Some(attributes) = function.arg_attributes(pointer) {
        let is_own = attributes.has("noalias") || attributes.has("byval");
        return if is_own { Origin::Exclusive } else { Origin::Argument };
    }
    match function.op(pointer) {
        Some(Op::Alloca { .. }) => Origin::Exclusive,
        Some(Op::Load { .. }) => Origin::Escaped,
        Some(Op::Call(_) | Op::Invoke { .. })
            if function.call_result_attributes(pointer).any(|all| all.has("noalias")) =>
        {
            Origin::Exclusive
        }
        None if function.as_global(pointer).is_some_and(|g| g.as_variable().is_some()) => {
            Origin::Variable
        }
        _ => Origin::Unknown,
    }
}

/// Returns whether no write through one of two different bases can touch what the other accesses.
pub(super) fn are_apart(function: &Function, uses: &Uses, a: ValueId, b: ValueId) -> bool {
    let is_constant = |pointer| {
        let variable = function.as_global(pointer).and_then(|global| global.as_variable());
        variable.is_some_and(|variable| variable.is_constant)
    };
    let excludes = |own, other| match (origin(function, own), origin(function, other)) {
        (Origin::Exclusive, Origin::Exclusive | Origin::Variable | Origin::Argument) => true,
        (Origin::Exclusive, Origin::Escaped) => !escapes(function, uses, own),
        (Origin::Variable, Origin::Variable) => true,
        _ => is_constant(own),
    };
    a != b && (excludes(a, b) || excludes(b, a))
}

/// Returns whether a pointer may be to another module's `int`: the function never adds to it, and
/// loads or stores 32 bits there.
pub(super) fn may_be_a_lone_int(function: &Function, uses: &Uses, pointer: ValueId) -> bool {
    let users = || uses.users(pointer).iter().map(|&user| (user, function.op(user)));
    let moves_an_int = users().any(|(user, op)| match op {
        Some(Op::Load { .. }) => *function.ty(user) == Type::Int(32),
        Some(&Op::Store { value, .. }) => *function.ty(value) == Type::Int(32),
        _ => false,
    });
    moves_an_int
        && !matches!(origin(function, pointer), Origin::Exclusive | Origin::Variable)
        && !users().any(|(_, op)| matches!(op, Some(Op::Gep { .. } | Op::Phi { .. })))
}

/// Returns whether a copy of a pointer, or of one derived from it, may get into memory.
fn escapes(function: &Function, uses: &Uses, pointer: ValueId) -> bool {
    let (mut seen, mut pending) = (HashSet::new(), vec![pointer]);
    while let Some(derived) = pending.pop() {
        for &user in uses.users(derived) {
            match function.op(user) {
                Some(Op::Gep { .. } | Op::Phi { .. } | Op::Select { .. }) => {
                    pending.extend(seen.insert(user).then_some(user));
                }
                Some(Op::Load { .. } | Op::ICmp { .. } | Op::Ret { .. }) => {}
                Some(Op::Store { value, .. }) if *value != derived => {}
                _ => match function.intrinsic(user) {
                    Some("memset" | "memcpy" | "memmove" | "lifetime.start" | "lifetime.end") => {}
                    _ => return true,
                },
            }
        }
    }
    false
}

/// Returns the bytes of the object that starts at a pointer, if it is a definition or an alloca.
pub(super) fn object_size(function: &Function, pointer: ValueId) -> Option<u64> {
    let ty = match function.op(pointer) {
        Some(Op::Alloca { ty, count: None, .. }) => ty,
        _ => {
            let global = function.as_global(pointer).filter(|global| !global.is_interposable())?;
            &global.as_variable().filter(|variable| variable.initializer.is_some())?.ty
        }
    };
    function.layout().size(ty)
}
