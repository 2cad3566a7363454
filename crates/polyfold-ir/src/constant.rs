//! Constants. Like types, they are self-contained values.

use std::fmt;
use std::sync::Arc;

use crate::name::escape;
use crate::types::Commas;
use crate::{BinaryOp, CastOp, Flags, Int, Name, Type};

/// A constant, without its type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Constant {
    /// A scalar integer.
    Int(Int),
    /// The bits of a `float` (in the low half) or a `double`. Other formats are [`Constant::Text`].
    Float(u64),
    /// The null pointer.
    Null,
    /// `undef`
    Undef,
    /// `poison`
    Poison,
    /// `zeroinitializer` of anything but an integer, a pointer, a `float` or a `double`.
    Zero,
    /// The address of a global; see [`crate::Function::global`].
    Global(Name),
    /// The members of a structure, an array or a vector.
    Aggregate(Arc<[TypedConstant]>),
    /// A vector with one value in every lane.
    Splat(Arc<TypedConstant>),
    /// An array of `i8`, written `c"..."`.
    Bytes(Arc<[u8]>),
    /// An operation on constants.
    Expr(Arc<ConstantExpr>),
    /// What no analysis looks into, such as a block address, inline assembly or a `half`.
    Text(Arc<str>),
}

/// A constant with its type. It displays as `i32 7`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TypedConstant {
    /// The type.
    pub ty: Type,
    /// The value.
    pub value: Constant,
}

/// An operation on constants. Its type is that of the constant that holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ConstantExpr {
    /// A conversion.
    Cast(CastOp, TypedConstant),
    /// Arithmetic on two operands.
    Binary(BinaryOp, Flags, TypedConstant, TypedConstant),
    /// An address.
    Gep {
        /// `inbounds`, `nusw` and `nuw`.
        flags: Flags,
        /// The text inside `inrange(...)`.
        in_range: Option<Name>,
        /// The type that the first index counts.
        source: Type,
        /// The pointer that the offset is added to.
        base: TypedConstant,
        /// The indices.
        indices: Vec<TypedConstant>,
    },
}

impl Constant {
    /// Returns the value of `ty` in which no bit is set.
    pub fn zero(ty: &Type) -> Constant {
        match ty {
            Type::Int(bits) => Constant::Int(Int::new(*bits, 0)),
            Type::Ptr(_) => Constant::Null,
            _ if *ty == Type::F32 || *ty == Type::F64 => Constant::Float(0),
            _ => Constant::Zero,
        }
    }

    /// Returns the integer, if this is a scalar one.
    pub fn as_int(&self) -> Option<&Int> {
        match self {
            Constant::Int(int) => Some(int),
            _ => None,
        }
    }

    /// Displays the value as an operand of type `ty`, without the type.
    pub fn display<'a>(&'a self, ty: &'a Type) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| match self {
            Constant::Int(int) if int.bits() == 1 => write!(f, "{}", int.is_one()),
            Constant::Int(int) => write!(f, "{int}"),
            Constant::Float(bits) if *ty == Type::F32 => write_double(f, widen_float(*bits as u32)),
            Constant::Float(bits) => write_double(f, *bits),
            Constant::Null => f.write_str("null"),
            Constant::Undef => f.write_str("undef"),
            Constant::Poison => f.write_str("poison"),
            Constant::Zero => f.write_str("zeroinitializer"),
            Constant::Global(name) => write!(f, "@{name}"),
            Constant::Aggregate(members) => match ty {
                Type::Vector(_) => write!(f, "<{}>", Commas(members)),
                Type::Struct(s) if s.packed => write!(f, "<{{ {} }}>", Commas(members)),
                Type::Struct(_) => write!(f, "{{ {} }}", Commas(members)),
                _ => write!(f, "[{}]", Commas(members)),
            },
            Constant::Splat(lane) => write!(f, "splat ({lane})"),
            Constant::Bytes(bytes) => write!(f, "c\"{}\"", escape(bytes)),
            Constant::Expr(expr) => write_expr(f, expr, ty),
            Constant::Text(text) => f.write_str(text),
        })
    }
}

impl fmt::Display for TypedConstant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.ty, self.value.display(&self.ty))
    }
}

fn write_expr(f: &mut fmt::Formatter<'_>, expr: &ConstantExpr, ty: &Type) -> fmt::Result {
    match expr {
        ConstantExpr::Cast(op, value) => write!(f, "{op} ({value} to {ty})"),
        ConstantExpr::Binary(op, flags, lhs, rhs) => write!(f, "{op}{flags} ({lhs}, {rhs})"),
        ConstantExpr::Gep { flags, in_range, source, base, indices } => {
            write!(f, "getelementptr{flags}")?;
            if let Some(range) = in_range {
                write!(f, " inrange({range})")?;
            }
            write!(f, " ({source}, {base}")?;
            indices.iter().try_for_each(|index| write!(f, ", {index}"))?;
            f.write_str(")")
        }
    }
}

/// Writes six decimals where they are exact, else the bits, as LLVM does.
fn write_double(f: &mut fmt::Formatter<'_>, bits: u64) -> fmt::Result {
    let decimal = format!("{:.6e}", f64::from_bits(bits));
    let exact = decimal.parse().map(f64::to_bits) == Ok(bits);
    match decimal.split_once('e').map(|(digits, power)| (digits, power.parse::<i32>())) {
        Some((digits, Ok(power))) if exact => write!(f, "{digits}e{power:+03}"),
        _ => write!(f, "0x{bits:016X}"),
    }
}

/// Returns the bits of the `double` that spells a `float` in IR. A NaN keeps its payload.
pub(crate) fn widen_float(bits: u32) -> u64 {
    let value = f32::from_bits(bits);
    if value.is_nan() {
        u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29
    } else {
        f64::from(value).to_bits()
    }
}
