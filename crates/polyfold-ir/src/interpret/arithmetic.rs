//! Operations on scalars, with the poison that their flags promise.

use std::cmp::Ordering;

use num_bigint::BigInt;
use num_traits::{FromPrimitive, ToPrimitive};

use super::{Datum, Run, undefined, unsupported};
use crate::{BinaryOp, CastOp, Flags, FloatPredicate, Int, IntPredicate, Type};

fn unless(poisoned: bool, result: impl Into<Datum>) -> Datum {
    if poisoned { Datum::Poison } else { result.into() }
}

/// Returns whether a sum, difference or product differs from its exact value.
pub(super) fn overflows(op: BinaryOp, a: &Int, b: &Int, signed: bool) -> bool {
    let read = |int: &Int| if signed { int.signed() } else { int.unsigned() };
    let exact = match op {
        BinaryOp::Add => read(a) + read(b),
        BinaryOp::Sub => read(a) - read(b),
        _ => read(a) * read(b),
    };
    read(&Int::from_big(a.bits(), &exact)) != exact
}

pub(super) fn binary(op: BinaryOp, flags: Flags, lhs: &Datum, rhs: &Datum) -> Run<Datum> {
    Ok(match (lhs, rhs) {
        (Datum::Int(a), Datum::Int(b)) => return integer(op, flags, a, b),
        // A poisoned dividend may be the one that overflows.
        (_, Datum::Int(b)) if op.is_division() => {
            return integer(op, flags, &Int::signed_min(b.bits()), b).map(|_| Datum::Poison);
        }
        _ if op.is_division() => return undefined("a division by poison"),
        (&Datum::F32(a), &Datum::F32(b)) => float(op, f32::from_bits(a), f32::from_bits(b)).into(),
        (&Datum::F64(a), &Datum::F64(b)) => float(op, f64::from_bits(a), f64::from_bits(b)).into(),
        _ => Datum::Poison,
    })
}

fn float<T: num_traits::Float>(op: BinaryOp, a: T, b: T) -> T {
    let result = match op {
        BinaryOp::FAdd => a + b,
        BinaryOp::FSub => a - b,
        BinaryOp::FMul => a * b,
        BinaryOp::FDiv => a / b,
        _ => a % b,
    };
    // LLVM leaves the bits of a NaN open, and hosts differ in them.
    if result.is_nan() { T::nan() } else { result }
}

fn integer(op: BinaryOp, flags: Flags, a: &Int, b: &Int) -> Run<Datum> {
    let has = |flag| flags.contains(flag);
    let wraps = || {
        has(Flags::NUW) && overflows(op, a, b, false)
            || has(Flags::NSW) && overflows(op, a, b, true)
    };
    Ok(match op {
        BinaryOp::Add => unless(wraps(), a.wrapping_add(b)),
        BinaryOp::Sub => unless(wraps(), a.wrapping_sub(b)),
        BinaryOp::Mul => unless(wraps(), a.wrapping_mul(b)),
        BinaryOp::And => a.and(b).into(),
        BinaryOp::Or => unless(has(Flags::DISJOINT) && !a.and(b).is_zero(), a.or(b)),
        BinaryOp::Xor => a.xor(b).into(),
        BinaryOp::Shl | BinaryOp::LShr | BinaryOp::AShr => shift(op, flags, a, b),
        _ => {
            let result = match op {
                BinaryOp::UDiv => a.udiv(b),
                BinaryOp::SDiv => a.sdiv(b),
                BinaryOp::URem => a.urem(b),
                _ => a.srem(b),
            };
            let Some(result) = result else {
                return undefined("a division by zero, or one that overflows");
            };
            unless(has(Flags::EXACT) && result.wrapping_mul(b) != *a, result)
        }
    })
}

fn shift(op: BinaryOp, flags: Flags, a: &Int, amount: &Int) -> Datum {
    let Some(by) = amount.to_u64().filter(|&by| by < a.bits().into()).map(|by| by as u32) else {
        return Datum::Poison;
    };
    let result = match op {
        BinaryOp::Shl => a.shl(by),
        BinaryOp::LShr => a.lshr(by),
        _ => a.ashr(by),
    };
    let loses = |flag, undo: fn(&Int, u32) -> Int| flags.contains(flag) && undo(&result, by) != *a;
    unless(
        loses(Flags::NUW, Int::lshr)
            || loses(Flags::NSW, Int::ashr)
            || loses(Flags::EXACT, Int::shl),
        result,
    )
}

pub(super) fn compare_ints(
    predicate: IntPredicate,
    flags: Flags,
    lhs: &Datum,
    rhs: &Datum,
) -> Datum {
    let (Some(a), Some(b)) = (lhs.bits(), rhs.bits()) else {
        return Datum::Poison;
    };
    let signs_differ = flags.contains(Flags::SAMESIGN) && a.is_negative() != b.is_negative();
    unless(signs_differ, Int::from_bool(predicate.holds(&a, &b)))
}

pub(super) fn compare_floats(predicate: FloatPredicate, lhs: &Datum, rhs: &Datum) -> Datum {
    use FloatPredicate::*;
    let (Some(a), Some(b)) = (lhs.as_f64(), rhs.as_f64()) else {
        return Datum::Poison;
    };
    let holds = match a.partial_cmp(&b) {
        None => matches!(predicate, Uno | Ueq | Ugt | Uge | Ult | Ule | Une),
        Some(Ordering::Less) => matches!(predicate, Ord | Olt | Ole | One | Ult | Ule | Une),
        Some(Ordering::Equal) => matches!(predicate, Ord | Oeq | Oge | Ole | Ueq | Uge | Ule),
        Some(Ordering::Greater) => matches!(predicate, Ord | Ogt | Oge | One | Ugt | Uge | Une),
    };
    Int::from_bool(holds || predicate == True).into()
}

/// Converts a scalar. A pointer made from an integer reaches no allocation yet.
pub(super) fn cast(op: CastOp, flags: Flags, value: &Datum, to: &Type) -> Run<Datum> {
    let Some(bits) = value.bits() else {
        return Ok(Datum::Poison);
    };
    let width = to.int_bits().unwrap_or(64);
    let number = value.as_f64().unwrap_or_default();
    Ok(match op {
        _ if flags.contains(Flags::NNEG) && bits.is_negative() => Datum::Poison,
        CastOp::Trunc => {
            let result = bits.zext_or_trunc(width);
            let loses = |flag, undo: fn(&Int, u32) -> Int| {
                flags.contains(flag) && undo(&result, bits.bits()) != bits
            };
            unless(
                loses(Flags::NUW, Int::zext_or_trunc) || loses(Flags::NSW, Int::sext_or_trunc),
                result,
            )
        }
        CastOp::SExt => bits.sext_or_trunc(width).into(),
        CastOp::FpTrunc | CastOp::FpExt => to_float(&number, to)?,
        CastOp::UiToFp => to_float(&bits.unsigned(), to)?,
        CastOp::SiToFp => to_float(&bits.signed(), to)?,
        CastOp::FpToUi | CastOp::FpToSi => {
            BigInt::from_f64(number.trunc()).map_or(Datum::Poison, |exact| {
                let result = Int::from_big(width, &exact);
                unless(
                    exact != if op == CastOp::FpToSi { result.signed() } else { result.unsigned() },
                    result,
                )
            })
        }
        CastOp::Bitcast | CastOp::AddrSpaceCast if to.is_ptr() => value.clone(),
        _ => Datum::from_bits(to, &bits)?,
    })
}

fn to_float(number: &impl ToPrimitive, to: &Type) -> Run<Datum> {
    match (number.to_f32(), number.to_f64()) {
        (Some(single), _) if *to == Type::F32 => Ok(single.into()),
        (_, Some(double)) if *to == Type::F64 => Ok(double.into()),
        _ => unsupported(format_args!("a value of type `{to}`")),
    }
}

/// Poisons a result if `nnan` or `ninf` is broken by it or by one of `operands`.
pub(super) fn check_float_flags(flags: Flags, operands: &[Datum], result: Datum) -> Datum {
    let breaks = |number: f64| {
        flags.contains(Flags::NNAN) && number.is_nan()
            || flags.contains(Flags::NINF) && number.is_infinite()
    };
    let broken = operands.iter().chain([&result]).filter_map(Datum::as_f64).any(breaks);
    unless(broken, result)
}
