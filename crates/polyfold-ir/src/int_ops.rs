//! Operators and overflow-checked arithmetic on [`Int`].

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Not, Sub};

use num_traits::ToPrimitive;

use crate::Int;

impl Int {
    /// Returns the value with no bit set.
    pub fn zero(bits: u32) -> Int {
        Int::new(bits, 0)
    }

    /// Returns the value with only the lowest bit set.
    pub fn one(bits: u32) -> Int {
        Int::new(bits, 1)
    }

    /// Returns the value with every bit set.
    pub fn all_ones(bits: u32) -> Int {
        Int::new(bits, -1)
    }

    /// Returns `2^exponent`, which is zero once the exponent reaches the width.
    pub fn power_of_two(bits: u32, exponent: u32) -> Int {
        Int::one(bits).shl(exponent)
    }

    /// Returns the value read as signed or as unsigned, if it fits.
    pub fn to_i128(&self, signed: bool) -> Option<i128> {
        if signed {
            self.to_i64().map(i128::from).or_else(|| self.signed().to_i128())
        } else {
            self.to_u64().map(i128::from).or_else(|| self.unsigned().to_i128())
        }
    }

    /// Returns the number of bits that the unsigned value needs.
    pub fn active_bits(&self) -> u32 {
        self.bits() - self.leading_zeros()
    }

    /// Returns the `k` for which the unsigned value is `2^k`.
    pub fn exact_log2(&self) -> Option<u32> {
        (self.count_ones() == 1).then(|| self.trailing_zeros())
    }

    /// Returns the magnitude of the signed value, to be read as unsigned.
    pub fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// Returns the sum, unless it leaves the signed or the unsigned values.
    pub fn checked_add(&self, other: &Int, signed: bool) -> Option<Int> {
        let sum = self + other;
        let fits = if signed {
            sum.cmp_signed(self).is_lt() == other.is_negative()
        } else {
            sum.cmp_unsigned(self).is_ge()
        };
        fits.then_some(sum)
    }

    /// Returns the difference, unless it leaves the signed or the unsigned values.
    pub fn checked_sub(&self, other: &Int, signed: bool) -> Option<Int> {
        let difference = self - other;
        difference.checked_add(other, signed).map(|_| difference)
    }

    /// Returns the product, unless it leaves the signed or the unsigned values.
    pub fn checked_mul(&self, other: &Int, signed: bool) -> Option<Int> {
        let product = self * other;
        let fits = match (self.to_i128(signed), other.to_i128(signed)) {
            (Some(a), Some(b)) if self.bits() <= 64 => a.checked_mul(b) == product.to_i128(signed),
            _ if signed => self.signed() * other.signed() == product.signed(),
            _ => self.unsigned() * other.unsigned() == product.unsigned(),
        };
        fits.then_some(product)
    }
}

macro_rules! wrapping_operators {
    ($($operator:ident $method:ident $inherent:ident),*) => {$(
        /// Wraps, as the instruction does.
        impl $operator for &Int {
            type Output = Int;

            fn $method(self, other: &Int) -> Int {
                self.$inherent(other)
            }
        }
    )*};
}

wrapping_operators!(
    Add add wrapping_add, Sub sub wrapping_sub, Mul mul wrapping_mul,
    BitAnd bitand and, BitOr bitor or, BitXor bitxor xor
);

impl Neg for &Int {
    type Output = Int;

    fn neg(self) -> Int {
        self.wrapping_neg()
    }
}

impl Not for &Int {
    type Output = Int;

    fn not(self) -> Int {
        Int::not(self)
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;

    use super::*;

    #[test]
    fn checked_arithmetic_agrees_with_unbounded_integers() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..5000 {
            let bits = [1, 2, 3, 8, 63, 64, 65, 128, 200][rng.usize(..9)];
            let mut draw = || {
                Int::new(bits, rng.i128(..) >> rng.u32(..128)).shl(rng.u32(..bits) * rng.u32(..2))
            };
            let (a, b) = (draw(), draw());
            for signed in [false, true] {
                let read = if signed { Int::signed } else { Int::unsigned };
                let fitting = |exact: BigInt| {
                    Some(Int::from_big(bits, &exact)).filter(|low| read(low) == exact)
                };
                assert_eq!(a.checked_add(&b, signed), fitting(read(&a) + read(&b)));
                assert_eq!(a.checked_sub(&b, signed), fitting(read(&a) - read(&b)));
                assert_eq!(a.checked_mul(&b, signed), fitting(read(&a) * read(&b)));
            }
        }
    }
}
