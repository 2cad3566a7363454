//! Exact integers that stay in machine words as long as they can.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, AddAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

use crate::error::{Error, ErrorKind};

/// An integer of any size. Up to 128 bits it needs no allocation.
///
/// ```
/// use presburger::Int;
///
/// let large = Int::from(2).pow(200);
/// assert_eq!((&large + 7).mod_floor(&large), 7);
/// assert_eq!(Int::from(-7).div_floor(&Int::from(2)), -4);
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Int(Repr);

/// Invariant: `Big` holds no value that fits `Small`, so equal values have equal forms.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    Small(i128),
    Big(Arc<BigInt>),
}
use Repr::{Big, Small};

impl Int {
    /// The integer 0.
    pub const ZERO: Int = Int(Small(0));
    /// The integer 1.
    pub const ONE: Int = Int(Small(1));
    pub(crate) const MINUS_ONE: Int = Int(Small(-1));

    /// The value, if it fits.
    #[inline]
    pub fn to_i64(&self) -> Option<i64> {
        self.to_i128()?.try_into().ok()
    }

    /// The value, if it fits.
    #[inline]
    pub fn to_i128(&self) -> Option<i128> {
        match self.0 {
            Small(value) => Some(value),
            Big(_) => None,
        }
    }

    /// The value as a [`BigInt`].
    pub fn to_bigint(&self) -> BigInt {
        match &self.0 {
            Small(value) => BigInt::from(*value),
            Big(value) => (**value).clone(),
        }
    }

    /// -1, 0 or 1.
    #[inline]
    pub fn signum(&self) -> i32 {
        i32::from(self.is_positive()) - i32::from(self.is_negative())
    }

    /// Whether this is 0.
    #[inline]
    pub fn is_zero(&self) -> bool {
        matches!(self.0, Small(0))
    }

    /// Whether this is 1.
    #[inline]
    pub fn is_one(&self) -> bool {
        matches!(self.0, Small(1))
    }

    /// Whether this is above 0.
    #[inline]
    pub fn is_positive(&self) -> bool {
        match &self.0 {
            Small(value) => *value > 0,
            Big(value) => value.is_positive(),
        }
    }

    /// Whether this is below 0.
    #[inline]
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Small(value) => *value < 0,
            Big(value) => value.is_negative(),
        }
    }

    /// The absolute value.
    pub fn abs(&self) -> Int {
        if self.is_negative() { -self } else { self.clone() }
    }

    /// The quotient, rounded down.
    ///
    /// # Panics
    ///
    /// If `divisor` is zero.
    pub fn div_floor(&self, divisor: &Int) -> Int {
        match (self.to_i64(), divisor.to_i64()) {
            (Some(a), Some(b)) if b > 0 => a.div_euclid(b).into(),
            _ => self.divide(divisor).0,
        }
    }

    /// The quotient, rounded up.
    ///
    /// # Panics
    ///
    /// If `divisor` is zero.
    pub fn div_ceil(&self, divisor: &Int) -> Int {
        -(-self).div_floor(divisor)
    }

    /// The remainder of [`div_floor`](Self::div_floor), which has the sign of the divisor.
    ///
    /// # Panics
    ///
    /// If `divisor` is zero.
    pub fn mod_floor(&self, divisor: &Int) -> Int {
        match (self.to_i64(), divisor.to_i64()) {
            (Some(a), Some(b)) if b > 0 => a.rem_euclid(b).into(),
            _ => self.divide(divisor).1,
        }
    }

    /// The greatest common divisor, which is never negative.
    pub fn gcd(&self, other: &Int) -> Int {
        match (&self.0, &other.0) {
            (Small(a), Small(b)) => {
                let (mut a, mut b) = (a.unsigned_abs(), b.unsigned_abs());
                loop {
                    match (u64::try_from(a), u64::try_from(b)) {
                        (Ok(a), Ok(b)) => return gcd_words(a, b).into(),
                        _ if b == 0 => return a.into(),
                        _ => (a, b) = (b, a % b),
                    }
                }
            }
            // One division brings the pair down to machine words.
            (Big(_), Small(b)) if *b != 0 => other.gcd(&self.mod_floor(other)),
            (Small(a), Big(_)) if *a != 0 => self.gcd(&other.mod_floor(self)),
            _ => self.slowly(other, |a, b| a.gcd(b)),
        }
    }

    /// The least common multiple, which is never negative.
    pub fn lcm(&self, other: &Int) -> Int {
        if self.is_zero() { Int::ZERO } else { (self.div_floor(&self.gcd(other)) * other).abs() }
    }

    /// This to the power of `exponent`.
    pub fn pow(&self, exponent: u32) -> Int {
        let small = self.to_i128().and_then(|base| base.checked_pow(exponent));
        small.map_or_else(|| self.to_bigint().pow(exponent).into(), Int::from)
    }

    #[inline]
    pub(crate) fn is_multiple_of(&self, divisor: &Int) -> bool {
        divisor.is_one() || self.mod_floor(divisor).is_zero()
    }

    /// The quotient nearest to `self / divisor`, for a positive divisor; a tie rounds down.
    pub(crate) fn div_nearest(&self, divisor: &Int) -> Int {
        (self * 2 + divisor - 1).div_floor(&(divisor * 2))
    }

    /// The `x` with `self·x = 1 (mod modulus)`, for coprime numbers and a positive modulus.
    pub(crate) fn inverse_modulo(&self, modulus: &Int) -> Int {
        let (mut a, mut b) = (self.mod_floor(modulus), modulus.clone());
        let (mut x, mut y) = (Int::ONE, Int::ZERO);
        while !b.is_zero() {
            let quotient = a.div_floor(&b);
            (a, b) = (b.clone(), a - &quotient * b);
            (x, y) = (y.clone(), x - quotient * y);
        }
        x.mod_floor(modulus)
    }

    /// The number of bits of the absolute value.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Small(value) => u64::from(128 - value.unsigned_abs().leading_zeros()),
            Big(value) => value.bits(),
        }
    }

    fn divide(&self, divisor: &Int) -> (Int, Int) {
        match (&self.0, &divisor.0) {
            (Small(a), Small(b)) if *a != i128::MIN => {
                let (quotient, remainder) = a.div_mod_floor(b);
                (quotient.into(), remainder.into())
            }
            _ => {
                let (quotient, remainder) =
                    self.with_big(|a| divisor.with_big(|b| a.div_mod_floor(b)));
                (quotient.into(), remainder.into())
            }
        }
    }

    /// Lends the value as a big number, and counts the work that big numbers cost.
    fn with_big<T>(&self, work: impl FnOnce(&BigInt) -> T) -> T {
        let words = (self.bits() / 64) as usize;
        crate::budget::spend(2 + words + words * words / 16);
        match &self.0 {
            Small(value) => work(&BigInt::from(*value)),
            Big(value) => work(value),
        }
    }

    #[cold]
    #[inline(never)]
    fn slowly(&self, other: &Int, operation: fn(&BigInt, &BigInt) -> BigInt) -> Int {
        self.with_big(|a| other.with_big(|b| operation(a, b))).into()
    }

    #[inline(always)]
    fn binary(
        &self,
        other: &Int,
        small: impl FnOnce(i128, i128) -> Option<i128>,
        big: fn(&BigInt, &BigInt) -> BigInt,
    ) -> Int {
        if let (Small(a), Small(b)) = (&self.0, &other.0)
            && let Some(result) = small(*a, *b)
        {
            return Int(Small(result));
        }
        self.slowly(other, big)
    }
}

/// Euclid's algorithm. Coefficients are small or share small factors, so it ends in few steps.
#[inline]
pub(crate) fn gcd_words(mut a: u64, mut b: u64) -> u64 {
    while b > 1 {
        (a, b) = (b, a % b);
    }
    if b == 1 { 1 } else { a }
}

#[inline(always)]
fn multiply(a: i128, b: i128) -> Option<i128> {
    match (i64::try_from(a), i64::try_from(b)) {
        (Ok(a), Ok(b)) => Some(i128::from(a) * i128::from(b)),
        _ => a.checked_mul(b),
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $small:expr) => {
        impl $trait<&Int> for &Int {
            type Output = Int;
            #[inline]
            fn $method(self, other: &Int) -> Int {
                self.binary(other, $small, |a, b| a.$method(b))
            }
        }
        operator!(@forward $trait $method, Int, Int, |a, b| (&a).$method(&b));
        operator!(@forward $trait $method, Int, &Int, |a, b| (&a).$method(b));
        operator!(@forward $trait $method, &Int, Int, |a, b| a.$method(&b));
        operator!(@forward $trait $method, Int, i64, |a, b| (&a).$method(&Int::from(b)));
        operator!(@forward $trait $method, &Int, i64, |a, b| a.$method(&Int::from(b)));
        impl<T> $assign_trait<T> for Int
        where
            for<'a> &'a Int: $trait<T, Output = Int>,
        {
            #[inline]
            fn $assign(&mut self, other: T) {
                *self = (&*self).$method(other);
            }
        }
    };
    (@forward $trait:ident $method:ident, $left:ty, $right:ty, |$a:ident, $b:ident| $body:expr) => {
        impl $trait<$right> for $left {
            type Output = Int;
            #[inline]
            fn $method(self, $b: $right) -> Int {
                let $a = self;
                $body
            }
        }
    };
}
operator!(Add add, AddAssign add_assign, i128::checked_add);
operator!(Sub sub, SubAssign sub_assign, i128::checked_sub);
operator!(Mul mul, MulAssign mul_assign, multiply);

impl Neg for &Int {
    type Output = Int;
    #[inline]
    fn neg(self) -> Int {
        &Int::ZERO - self
    }
}

impl Neg for Int {
    type Output = Int;
    #[inline]
    fn neg(self) -> Int {
        -&self
    }
}

impl std::iter::Sum for Int {
    fn sum<I: Iterator<Item = Int>>(terms: I) -> Int {
        terms.fold(Int::ZERO, |sum, term| sum + term)
    }
}

impl Ord for Int {
    #[inline]
    fn cmp(&self, other: &Int) -> Ordering {
        match (&self.0, &other.0) {
            (Small(a), Small(b)) => a.cmp(b),
            (Big(a), Big(b)) => a.cmp(b),
            (Big(_), Small(_)) => self.signum().cmp(&0),
            (Small(_), Big(_)) => 0.cmp(&other.signum()),
        }
    }
}

impl PartialOrd for Int {
    #[inline]
    fn partial_cmp(&self, other: &Int) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq<i64> for Int {
    #[inline]
    fn eq(&self, other: &i64) -> bool {
        self.to_i128() == Some(i128::from(*other))
    }
}

impl PartialOrd<i64> for Int {
    #[inline]
    fn partial_cmp(&self, other: &i64) -> Option<Ordering> {
        Some(self.cmp(&Int::from(*other)))
    }
}

macro_rules! from_machine_integer {
    ($($type:ty)*) => {$(
        impl From<$type> for Int {
            #[inline]
            fn from(value: $type) -> Int {
                Int(Small(value as i128))
            }
        }
    )*};
}
from_machine_integer!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 usize);

impl From<u128> for Int {
    fn from(value: u128) -> Int {
        i128::try_from(value).map_or_else(|_| BigInt::from(value).into(), Int::from)
    }
}

impl From<BigInt> for Int {
    fn from(value: BigInt) -> Int {
        Int(value.to_i128().map_or_else(|| Big(Arc::new(value)), Small))
    }
}

impl From<&Int> for Int {
    fn from(value: &Int) -> Int {
        value.clone()
    }
}

impl From<Int> for BigInt {
    fn from(value: Int) -> BigInt {
        value.to_bigint()
    }
}

impl Default for Int {
    fn default() -> Int {
        Int::ZERO
    }
}

impl FromStr for Int {
    type Err = Error;

    fn from_str(text: &str) -> Result<Int, Error> {
        let value = text.parse::<i128>().map(Int::from);
        value
            .or_else(|_| text.parse::<BigInt>().map(Int::from))
            .map_err(|_| Error::new(ErrorKind::Parse, format!("`{text}` is not an integer")))
    }
}

impl fmt::Display for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.to_i64(), &self.0) {
            (Some(value), _) => value.fmt(f),
            (_, Small(value)) => value.fmt(f),
            (_, Big(value)) => value.fmt(f),
        }
    }
}

impl fmt::Debug for Int {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    /// A value at or near one of the boundaries between widths.
    pub(crate) fn near_boundary(rng: &mut fastrand::Rng, most_bits: u32) -> BigInt {
        let boundaries = [0, 1, 3, 7, 13, 14, 15, 16, 31, 32, 62, 63, 64, 126, 127, 128, 200];
        let bits = boundaries[rng.usize(..boundaries.partition_point(|&bits| bits <= most_bits))];
        ((BigInt::from(1) << bits) + rng.i32(-2..=2)) * if rng.bool() { 1 } else { -1 }
    }

    #[test]
    fn arithmetic_agrees_with_big_numbers() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let (a, b) = (near_boundary(&mut rng, 200), near_boundary(&mut rng, 200));
            let (x, y) = (Int::from(a.clone()), Int::from(b.clone()));
            assert_eq!(&x + &y, Int::from(&a + &b));
            assert_eq!(&x - &y, Int::from(&a - &b));
            assert_eq!(&x * &y, Int::from(&a * &b));
            assert_eq!(-&x, Int::from(-&a));
            assert_eq!(x.cmp(&y), a.cmp(&b));
            assert_eq!(x.gcd(&y), Int::from(a.gcd(&b)));
            assert_eq!(x.lcm(&y), Int::from(a.lcm(&b)));
            assert_eq!(x.to_string().parse::<Int>().unwrap(), x);
            if !y.is_zero() {
                assert_eq!(x.div_floor(&y), Int::from(a.div_floor(&b)));
                assert_eq!(x.div_ceil(&y), Int::from(a.div_ceil(&b)));
                assert_eq!(x.mod_floor(&y), Int::from(a.mod_floor(&b)));
            }
            if y > 1 && x.gcd(&y).is_one() {
                assert_eq!((x.inverse_modulo(&y) * &x).mod_floor(&y), 1);
            }
        }
    }
}
