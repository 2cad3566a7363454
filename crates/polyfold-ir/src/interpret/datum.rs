//! The values that a run computes.

use super::{Run, unsupported};
use crate::{Int, Type};

/// A value at run time. Floating-point numbers are held as bits, so equality is bit for bit.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Datum {
    /// The result of something that has none.
    Void,
    /// A poisoned scalar. An aggregate or a vector is poisoned member by member.
    Poison,
    /// An integer.
    Int(Int),
    /// The bits of a `float`.
    F32(u32),
    /// The bits of a `double`.
    F64(u64),
    /// A pointer.
    Pointer(Pointer),
    /// The members of a structure, an array or a vector.
    Aggregate(Vec<Datum>),
}

/// An address, with the allocation that it may be used to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub(super) address: u64,
    pub(super) allocation: Option<u32>,
}

impl Pointer {
    /// The null pointer.
    pub const NULL: Pointer = Pointer { address: 0, allocation: None };

    /// Returns the address as a number.
    pub fn address(self) -> u64 {
        self.address
    }

    /// Returns the pointer `bytes` further on, wrapping as a plain `getelementptr` does.
    pub fn offset(self, bytes: i64) -> Pointer {
        Pointer { address: self.address.wrapping_add_signed(bytes), ..self }
    }
}

/// The most members that a value may have in all.
const MAX_MEMBERS: u64 = 1 << 20;

impl Datum {
    /// Returns the integer `value` modulo `2^bits`.
    pub fn int(bits: u32, value: i128) -> Datum {
        Datum::Int(Int::new(bits, value))
    }

    /// Returns the integer, if this is one.
    pub fn as_int(&self) -> Option<&Int> {
        match self {
            Datum::Int(int) => Some(int),
            _ => None,
        }
    }

    /// Returns the number, if this is a `float` or a `double`.
    pub fn as_f64(&self) -> Option<f64> {
        match *self {
            Datum::F32(bits) => Some(f32::from_bits(bits).into()),
            Datum::F64(bits) => Some(f64::from_bits(bits)),
            _ => None,
        }
    }

    /// Returns whether any part is poison.
    pub(crate) fn has_poison(&self) -> bool {
        *self == Datum::Poison || self.members().iter().any(Datum::has_poison)
    }

    pub(super) fn members(&self) -> &[Datum] {
        match self {
            Datum::Aggregate(members) => members,
            _ => &[],
        }
    }

    /// Returns lane `index` of a vector, or a scalar itself.
    pub(super) fn lane(&self, index: usize) -> &Datum {
        self.members().get(index).unwrap_or(self)
    }

    pub(super) fn has_type(&self, ty: &Type) -> bool {
        match self {
            Datum::Void => false,
            Datum::Poison => ty.member_count().is_none(),
            Datum::Int(int) => ty.int_bits() == Some(int.bits()),
            Datum::F32(_) => *ty == Type::F32,
            Datum::F64(_) => *ty == Type::F64,
            Datum::Pointer(_) => ty.is_ptr(),
            Datum::Aggregate(members) => {
                ty.member_count() == Some(members.len() as u64)
                    && members.iter().zip(member_types(ty)).all(|(member, ty)| member.has_type(ty))
            }
        }
    }

    /// Builds a value of `ty` from one for each scalar in it, in order.
    pub(super) fn build(ty: &Type, scalar: &mut impl FnMut(&Type) -> Run<Datum>) -> Run<Datum> {
        fn size(ty: &Type) -> u64 {
            match (ty, ty.member_count(), ty.member(0)) {
                (Type::Struct(structure), ..) => {
                    structure.fields.iter().map(size).fold(1, u64::saturating_add)
                }
                (_, Some(count), Some(element)) => count.saturating_mul(size(element)).max(1),
                _ => 1,
            }
        }
        match ty.member_count() {
            None => scalar(ty),
            Some(_) if size(ty) > MAX_MEMBERS => {
                unsupported(format_args!("a value of type `{ty}`"))
            }
            Some(_) => member_types(ty)
                .map(|ty| Datum::build(ty, scalar))
                .collect::<Run<_>>()
                .map(Datum::Aggregate),
        }
    }

    /// Returns the scalar of type `ty` with the low bits of `bits`.
    pub(super) fn from_bits(ty: &Type, bits: &Int) -> Run<Datum> {
        let word = || bits.zext_or_trunc(64).to_u64().unwrap_or_default();
        Ok(match ty {
            Type::Int(width) => Datum::Int(bits.zext_or_trunc(*width)),
            Type::Ptr(_) => Datum::Pointer(Pointer { address: word(), allocation: None }),
            _ if *ty == Type::F32 => Datum::F32(word() as u32),
            _ if *ty == Type::F64 => Datum::F64(word()),
            _ => return unsupported(format_args!("a value of type `{ty}`")),
        })
    }

    /// Returns the bits of a scalar that is not poison.
    pub(super) fn bits(&self) -> Option<Int> {
        Some(match *self {
            Datum::Int(ref int) => int.clone(),
            Datum::F32(bits) => Int::new(32, bits.into()),
            Datum::F64(bits) | Datum::Pointer(Pointer { address: bits, .. }) => {
                Int::new(64, bits.into())
            }
            _ => return None,
        })
    }
}

pub(super) fn member_types(ty: &Type) -> impl Iterator<Item = &Type> {
    (0..ty.member_count().unwrap_or(0)).filter_map(|index| ty.member(index))
}

impl From<f32> for Datum {
    fn from(value: f32) -> Datum {
        Datum::F32(value.to_bits())
    }
}

impl From<f64> for Datum {
    fn from(value: f64) -> Datum {
        Datum::F64(value.to_bits())
    }
}

impl From<Int> for Datum {
    fn from(value: Int) -> Datum {
        Datum::Int(value)
    }
}

impl From<Pointer> for Datum {
    fn from(value: Pointer) -> Datum {
        Datum::Pointer(value)
    }
}
