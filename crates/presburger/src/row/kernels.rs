//! The vector kernels, compiled for each instruction set and chosen when the program runs.
//!
//! Both compute `x ← a·x + b·y`. They refuse, leaving `x` as it was, unless the magnitudes of the
//! operands prove that no lane overflows. Whether they refuse depends on the values alone, so every
//! level does the same work.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, i16x32};

use super::{LANES, Signs};

/// Combines narrow coefficients, none of which is `i16::MIN`, and returns the signs of the result.
#[inline]
pub(super) fn combine_lanes(
    level: Level,
    a: i16,
    x: &mut [i16; LANES],
    b: i16,
    y: &[i16; LANES],
) -> Option<Signs> {
    let (positive, negative) = dispatch!(level, simd => lanes(simd, a, x, b, y))?;
    Some(Signs { positive: positive.into(), negative: negative.into() })
}

#[inline(always)]
fn lanes<S: Simd>(
    simd: S,
    a: i16,
    target: &mut [i16; LANES],
    b: i16,
    source: &[i16; LANES],
) -> Option<(u32, u32)> {
    // With `|factor| <= 2^k` and `|lane| < 2^(14-k)`, each product is below 2^14.
    let limit = |factor: i16| {
        let k = 16 - (factor.unsigned_abs().max(1) - 1).leading_zeros();
        i16x32::splat(simd, 0x3fff >> k)
    };
    let (x, y) = (i16x32::load_array_ref(simd, target), i16x32::load_array_ref(simd, source));
    if (x.abs().simd_gt(limit(a)) | y.abs().simd_gt(limit(b))).any_true() {
        return None;
    }
    let sum = x * a + y * b;
    sum.store_array(target);
    Some((sum.simd_gt(0).to_bitmask() as u32, sum.simd_lt(0).to_bitmask() as u32))
}

/// Combines word coefficients; `y` may be shorter than `x`. Returns whether it did.
pub(super) fn combine_words(level: Level, a: i64, x: &mut [i64], b: i64, y: &[i64]) -> bool {
    dispatch!(level, _ => words(a, x, b, y))
}

#[inline(always)]
fn words(a: i64, x: &mut [i64], b: i64, y: &[i64]) -> bool {
    let largest_product = |factor: i64, values: &[i64]| {
        let largest = values.iter().fold(0, |largest, value| value.unsigned_abs().max(largest));
        u128::from(largest) * u128::from(factor.unsigned_abs())
    };
    if largest_product(a, x) + largest_product(b, y) > i64::MAX as u128 {
        return false;
    }
    let (shared, rest) = x.split_at_mut(y.len());
    for (x, y) in shared.iter_mut().zip(y) {
        *x = a * *x + b * y;
    }
    for x in rest {
        *x *= a;
    }
    true
}
