//! Integers of a fixed bit width, with LLVM's arithmetic modulo `2^bits`.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

/// A bit pattern of a fixed width, neither signed nor unsigned. It displays as signed.
///
/// Operations on two integers panic unless both have the same width.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// The unsigned value, in a word exactly when the width is at most 64.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Word(u32, u64),
    Big(u32, Arc<BigUint>),
}

impl Int {
    /// Returns `value` modulo `2^bits`.
    pub fn new(bits: u32, value: i128) -> Int {
        assert!(bits > 0, "an integer has at least one bit");
        if bits <= 64 {
            Int(Repr::Word(bits, value as u64 & (u64::MAX >> (64 - bits))))
        } else {
            Int::from_big(bits, &value.into())
        }
    }

    /// Returns `value` modulo `2^bits`.
    pub fn from_big(bits: u32, value: &BigInt) -> Int {
        let mask = (BigInt::one() << bits) - 1;
        let (_, magnitude) = BigInt::into_parts(value & mask);
        match magnitude.to_u64() {
            Some(word) if bits <= 64 => Int(Repr::Word(bits, word)),
            _ => Int(Repr::Big(bits, Arc::new(magnitude))),
        }
    }

    /// Returns the `i1` for a truth value.
    pub fn from_bool(value: bool) -> Int {
        Int::new(1, value.into())
    }

    /// Returns the least signed value of a width.
    pub fn signed_min(bits: u32) -> Int {
        Int::new(bits, 1).shl(bits - 1)
    }

    /// Returns the greatest signed value of a width.
    pub(crate) fn signed_max(bits: u32) -> Int {
        Int::signed_min(bits).not()
    }

    /// Returns the width.
    pub fn bits(&self) -> u32 {
        match self.0 {
            Repr::Word(bits, _) | Repr::Big(bits, _) => bits,
        }
    }

    /// Returns the value read as unsigned.
    pub fn unsigned(&self) -> BigInt {
        match &self.0 {
            Repr::Word(_, word) => (*word).into(),
            Repr::Big(_, big) => BigUint::clone(big).into(),
        }
    }

    /// Returns the value read as signed.
    pub fn signed(&self) -> BigInt {
        match self.0 {
            Repr::Word(bits, word) => sign_extend(bits, word).into(),
            _ if self.is_negative() => self.unsigned() - (BigInt::one() << self.bits()),
            _ => self.unsigned(),
        }
    }

    /// Returns the unsigned value, if it fits.
    pub fn to_u64(&self) -> Option<u64> {
        match &self.0 {
            Repr::Word(_, word) => Some(*word),
            Repr::Big(_, big) => big.to_u64(),
        }
    }

    /// Returns the signed value, if it fits.
    pub fn to_i64(&self) -> Option<i64> {
        match self.0 {
            Repr::Word(bits, word) => Some(sign_extend(bits, word)),
            Repr::Big(..) => self.signed().to_i64(),
        }
    }

    /// Returns whether no bit is set.
    pub fn is_zero(&self) -> bool {
        self.to_u64() == Some(0)
    }

    /// Returns whether only the lowest bit is set.
    pub fn is_one(&self) -> bool {
        self.to_u64() == Some(1)
    }

    /// Returns whether every bit is set.
    pub fn is_all_ones(&self) -> bool {
        self.to_i64() == Some(-1)
    }

    /// Returns whether the sign bit is set.
    pub fn is_negative(&self) -> bool {
        self.leading_zeros() == 0
    }

    /// Returns the number of clear bits above the highest set bit.
    pub fn leading_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Word(bits, word) => word.leading_zeros() - (64 - bits),
            Repr::Big(bits, big) => bits - big.bits() as u32,
        }
    }

    /// Returns the number of clear bits below the lowest set bit; the width for zero.
    pub fn trailing_zeros(&self) -> u32 {
        match &self.0 {
            Repr::Word(bits, word) => word.trailing_zeros().min(*bits),
            Repr::Big(bits, big) => big.trailing_zeros().map_or(*bits, |count| count as u32),
        }
    }

    /// Returns the number of set bits.
    pub fn count_ones(&self) -> u32 {
        match &self.0 {
            Repr::Word(_, word) => word.count_ones(),
            Repr::Big(_, big) => big.count_ones() as u32,
        }
    }

    /// Zero-extends or truncates to `bits`.
    pub fn zext_or_trunc(&self, bits: u32) -> Int {
        match self.0 {
            Repr::Word(_, word) => Int::new(bits, word.into()),
            Repr::Big(..) => Int::from_big(bits, &self.unsigned()),
        }
    }

    /// Sign-extends or truncates to `bits`.
    pub fn sext_or_trunc(&self, bits: u32) -> Int {
        match self.to_i64() {
            Some(value) => Int::new(bits, value.into()),
            None => Int::from_big(bits, &self.signed()),
        }
    }

    fn combine(
        &self,
        other: &Int,
        word: fn(u64, u64) -> u64,
        big: fn(BigInt, BigInt) -> BigInt,
    ) -> Int {
        assert_eq!(self.bits(), other.bits(), "operands have one width");
        match (&self.0, &other.0) {
            (&Repr::Word(bits, a), &Repr::Word(_, b)) => Int::new(bits, word(a, b).into()),
            _ => Int::from_big(self.bits(), &big(self.unsigned(), other.unsigned())),
        }
    }

    /// Adds modulo `2^bits`.
    pub fn wrapping_add(&self, other: &Int) -> Int {
        self.combine(other, u64::wrapping_add, |a, b| a + b)
    }

    /// Subtracts modulo `2^bits`.
    pub fn wrapping_sub(&self, other: &Int) -> Int {
        self.combine(other, u64::wrapping_sub, |a, b| a - b)
    }

    /// Multiplies modulo `2^bits`.
    pub fn wrapping_mul(&self, other: &Int) -> Int {
        self.combine(other, u64::wrapping_mul, |a, b| a * b)
    }

    /// Negates modulo `2^bits`.
    pub fn wrapping_neg(&self) -> Int {
        Int::new(self.bits(), 0).wrapping_sub(self)
    }

    /// Returns the bitwise conjunction.
    pub fn and(&self, other: &Int) -> Int {
        self.combine(other, |a, b| a & b, |a, b| a & b)
    }

    /// Returns the bitwise disjunction.
    pub fn or(&self, other: &Int) -> Int {
        self.combine(other, |a, b| a | b, |a, b| a | b)
    }

    /// Returns the bitwise difference.
    pub fn xor(&self, other: &Int) -> Int {
        self.combine(other, |a, b| a ^ b, |a, b| a ^ b)
    }

    /// Returns the bitwise complement.
    pub fn not(&self) -> Int {
        self.xor(&Int::new(self.bits(), -1))
    }

    /// Divides as unsigned; `None` for a zero divisor.
    pub fn udiv(&self, other: &Int) -> Option<Int> {
        (!other.is_zero()).then(|| self.combine(other, |a, b| a / b, |a, b| a / b))
    }

    /// Returns the unsigned remainder; `None` for a zero divisor.
    pub fn urem(&self, other: &Int) -> Option<Int> {
        (!other.is_zero()).then(|| self.combine(other, |a, b| a % b, |a, b| a % b))
    }

    /// Divides as signed, towards zero; `None` for a zero divisor or an overflow.
    pub fn sdiv(&self, other: &Int) -> Option<Int> {
        let divisor = other.signed();
        let overflows = other.is_all_ones() && *self == Int::signed_min(self.bits());
        (!divisor.is_zero() && !overflows)
            .then(|| Int::from_big(self.bits(), &(self.signed() / divisor)))
    }

    /// Returns the remainder of [`Int::sdiv`].
    pub fn srem(&self, other: &Int) -> Option<Int> {
        Some(self.wrapping_sub(&self.sdiv(other)?.wrapping_mul(other)))
    }

    /// Shifts left; by the width or more gives zero.
    pub fn shl(&self, amount: u32) -> Int {
        match self.0 {
            Repr::Word(bits, word) => Int::new(bits, word.unbounded_shl(amount).into()),
            Repr::Big(bits, _) => Int::from_big(bits, &(self.unsigned() << amount.min(bits))),
        }
    }

    /// Shifts right, filling with zeros.
    pub fn lshr(&self, amount: u32) -> Int {
        match self.0 {
            Repr::Word(bits, word) => Int::new(bits, word.unbounded_shr(amount).into()),
            Repr::Big(bits, _) => Int::from_big(bits, &(self.unsigned() >> amount)),
        }
    }

    /// Shifts right, filling with the sign.
    pub fn ashr(&self, amount: u32) -> Int {
        if self.is_negative() { self.not().lshr(amount).not() } else { self.lshr(amount) }
    }

    /// Compares as unsigned.
    pub fn cmp_unsigned(&self, other: &Int) -> Ordering {
        match (&self.0, &other.0) {
            (Repr::Word(_, a), Repr::Word(_, b)) => a.cmp(b),
            _ => self.unsigned().cmp(&other.unsigned()),
        }
    }

    /// Compares as signed.
    pub fn cmp_signed(&self, other: &Int) -> Ordering {
        other.is_negative().cmp(&self.is_negative()).then_with(|| self.cmp_unsigned(other))
    }
}

fn sign_extend(bits: u32, word: u64) -> i64 {
    (word << (64 - bits)).cast_signed() >> (64 - bits)
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.to_i64() {
            Some(value) => value.fmt(f),
            None => self.signed().fmt(f),
        }
    }
}
