//! How a pointer derives from another.

use polyfold_ir::{CastOp, Constant, ConstantExpr, Flags, Function, GepOffset, Op, ValueId};

use super::{MAX_ALIGN, common_alignment};

/// The most steps that are followed towards a base. Unreachable code may derive a pointer from itself.
const MAX_STEPS: usize = 64;

/// A pointer as a base plus an offset.
#[derive(Clone, Copy)]
pub(super) struct Derivation {
    pub(super) base: ValueId,
    /// The offset in bytes, if it is constant.
    pub(super) offset: Option<i64>,
    /// A power of two that divides the offset.
    pub(super) align: u64,
    /// Whether the pointer is poison unless it and the base are in one object.
    pub(super) in_bounds: bool,
}

impl Derivation {
    fn identity(base: ValueId) -> Self {
        Self { base, offset: Some(0), align: MAX_ALIGN, in_bounds: true }
    }

    /// One step from `pointer` towards its base.
    fn step(function: &Function, pointer: ValueId) -> Option<Self> {
        let inst = function.inst(pointer).filter(|_| function.ty(pointer).is_ptr())?;
        match &inst.op {
            &Op::Cast { op: CastOp::Bitcast, value } => Some(Self::identity(value)),
            &Op::Gep { base, .. } => {
                let whole = Self {
                    in_bounds: inst.flags.contains(Flags::INBOUNDS),
                    ..Self::identity(base)
                };
                Some(match function.gep_offsets(pointer) {
                    Some(terms) => terms.iter().fold(whole, |sum, term| sum.plus(function, term)),
                    None => Self { offset: None, align: 1, ..whole },
                })
            }
            op => {
                let args = &op.as_call()?.args;
                let returned = |&at: &usize| {
                    function.call_arg_attributes(pointer, at).any(|a| a.has("returned"))
                };
                (0..args.len()).find(returned).map(|at| Self::identity(args[at]))
            }
        }
    }

    fn plus(self, function: &Function, term: &GepOffset) -> Self {
        let (index, stride) = match *term {
            GepOffset::Field(offset) => (Some(1), offset),
            GepOffset::Scaled(index, stride) => {
                (function.as_int(index).and_then(|int| int.to_i64()), stride)
            }
        };
        let bytes = index.and_then(|index| index.checked_mul(stride.try_into().ok()?));
        let align = common_alignment(self.align, bytes.map_or(stride, i64::unsigned_abs));
        self.then(Self { offset: bytes, align, ..self })
    }

    fn then(self, next: Self) -> Self {
        Self {
            base: next.base,
            offset: self.offset.zip(next.offset).and_then(|(a, b)| a.checked_add(b)),
            align: self.align.min(next.align),
            in_bounds: self.in_bounds && next.in_bounds,
        }
    }
}

/// `pointer` in terms of itself, of its base, of the base of that, and so on.
pub(super) fn derivations(
    function: &Function,
    pointer: ValueId,
) -> impl Iterator<Item = Derivation> {
    let next = |so_far: &Derivation| Some(so_far.then(Derivation::step(function, so_far.base)?));
    std::iter::successors(Some(Derivation::identity(pointer)), next).take(MAX_STEPS)
}

/// The last of the [`derivations`] before the first that is not `allowed`.
pub(super) fn furthest(
    function: &Function,
    pointer: ValueId,
    allowed: impl Fn(&Derivation) -> bool,
) -> Derivation {
    derivations(function, pointer)
        .take_while(allowed)
        .last()
        .unwrap_or(Derivation::identity(pointer))
}

/// The pointer that `pointer` has its provenance from, through offsets that are all in bounds if
/// `in_bounds` is asked for.
pub(super) fn underlying_object(
    function: &Function,
    mut pointer: ValueId,
    in_bounds: bool,
) -> ValueId {
    for _ in 0..MAX_STEPS {
        pointer = furthest(function, pointer, |so_far| so_far.in_bounds || !in_bounds).base;
        pointer = match (function.op(pointer), function.intrinsic(pointer)) {
            (Some(Op::Phi { incoming }), _) if incoming.len() == 1 => incoming[0].1,
            (_, Some("ptrmask")) if !in_bounds => function.operands(pointer)[0],
            (_, Some("launder.invariant.group" | "strip.invariant.group")) => {
                function.operands(pointer)[0]
            }
            _ => break,
        };
    }
    pointer
}

/// Whether `pointer` points into a local or a global variable, in any address space.
pub(super) fn is_into_variable(function: &Function, mut pointer: ValueId) -> bool {
    for _ in 0..MAX_STEPS {
        pointer = underlying_object(function, pointer, false);
        match function.op(pointer) {
            Some(&Op::Cast { op: CastOp::AddrSpaceCast, value }) => pointer = value,
            Some(Op::Alloca { .. }) => return true,
            Some(_) => return function.intrinsic(pointer) == Some("threadlocal.address"),
            None => return function.as_constant(pointer).is_some_and(is_into_global),
        }
    }
    false
}

fn is_into_global(constant: &Constant) -> bool {
    match constant {
        Constant::Global(_) => true,
        Constant::Expr(expr) => match &**expr {
            ConstantExpr::Gep { base, .. } | ConstantExpr::Cast(CastOp::AddrSpaceCast, base) => {
                is_into_global(&base.value)
            }
            _ => false,
        },
        _ => false,
    }
}

/// Whether an object may lie at the null address of the address space of `pointer`.
pub(super) fn null_is_valid(function: &Function, pointer: ValueId) -> bool {
    *function.ty(pointer) != polyfold_ir::Type::Ptr(0)
        || function.attributes().has("null_pointer_is_valid")
}
