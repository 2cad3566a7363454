//! The forms of expressions.
//!
//! An expression denotes a bit pattern, given the values of its unknowns and the iteration that
//! each loop is in (or was in when it was left).

use polyfold_ir::{Int, LoopId, ValueId};
use smallvec::SmallVec;

use crate::range::Sign;

/// An interned expression. It has a meaning only for the [`Evolution`](crate::Evolution) that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Expr(pub(crate) u32);

pub(crate) type List = SmallVec<[Expr; 4]>;

/// The operands of a node, as a slice.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Operands(pub(crate) List);

impl std::ops::Deref for Operands {
    type Target = [Expr];

    fn deref(&self) -> &[Expr] {
        &self.0
    }
}

/// A change of type. The target's width is that of the expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum CastKind {
    /// The address of an unknown pointer.
    PtrToInt,
    /// The low bits.
    Truncate,
    /// The same unsigned value.
    ZeroExtend,
    /// The same signed value.
    SignExtend,
}

impl CastKind {
    pub(crate) fn extension(sign: Sign) -> Self {
        if sign.is_signed() { Self::SignExtend } else { Self::ZeroExtend }
    }
}

/// Which extreme a [`Node::MinMax`] takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum MinMax {
    /// The unsigned maximum.
    UMax,
    /// The signed maximum.
    SMax,
    /// The unsigned minimum.
    UMin,
    /// The signed minimum.
    SMin,
}

impl MinMax {
    pub(crate) fn new(sign: Sign, is_max: bool) -> Self {
        match (sign, is_max) {
            (Sign::Unsigned, true) => Self::UMax,
            (Sign::Signed, true) => Self::SMax,
            (Sign::Unsigned, false) => Self::UMin,
            (Sign::Signed, false) => Self::SMin,
        }
    }

    /// How the operands are read.
    pub fn sign(self) -> Sign {
        if matches!(self, Self::SMax | Self::SMin) { Sign::Signed } else { Sign::Unsigned }
    }

    /// Whether it takes the greatest operand.
    pub fn is_max(self) -> bool {
        matches!(self, Self::UMax | Self::SMax)
    }

    pub(crate) fn pick(self, a: Int, b: Int) -> Int {
        if self.is_max() { self.sign().greater(a, b) } else { self.sign().lesser(a, b) }
    }
}

/// The outermost operation of an expression. Arithmetic wraps at the expression's width.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Node {
    /// An integer.
    Constant(Int),
    /// The run-time multiplier of scalable vector lengths.
    VScale,
    /// A value that is not taken apart, such as an argument or a load.
    Unknown(ValueId),
    /// A change of type.
    Cast(CastKind, Expr),
    /// A sum. A constant comes first. At most one operand is a pointer.
    Add(Operands),
    /// A product. A constant comes first.
    Mul(Operands),
    /// An unsigned quotient, rounded down.
    UDiv(Expr, Expr),
    /// The chain of recurrences `{a,+,b,+,c}`: `a + b·C(t,1) + c·C(t,2)` in iteration `t` of the
    /// loop. The operands are known before the loop is entered.
    Recurrence(LoopId, Operands),
    /// A minimum or maximum.
    MinMax(MinMax, Operands),
    /// An unsigned minimum that stops at the first zero, so later operands may then be poison.
    SequentialUMin(Operands),
}

impl Node {
    pub(crate) fn operands(&self) -> List {
        match self {
            Self::Constant(_) | Self::VScale | Self::Unknown(_) => List::new(),
            Self::Cast(_, operand) => List::from_slice(&[*operand]),
            Self::UDiv(a, b) => List::from_slice(&[*a, *b]),
            Self::Add(list)
            | Self::Mul(list)
            | Self::Recurrence(_, list)
            | Self::MinMax(_, list)
            | Self::SequentialUMin(list) => List::from_slice(list),
        }
    }

    pub(crate) fn rank(&self) -> u8 {
        match self {
            Self::Constant(_) => 0,
            Self::VScale => 1,
            Self::Cast(CastKind::PtrToInt, _) => 14,
            Self::Cast(kind, _) => 1 + *kind as u8,
            Self::Add(_) => 5,
            Self::Mul(_) => 6,
            Self::UDiv(..) => 7,
            Self::Recurrence(..) => 8,
            Self::MinMax(kind, _) => 9 + *kind as u8,
            Self::SequentialUMin(_) => 13,
            Self::Unknown(_) => 15,
        }
    }
}
