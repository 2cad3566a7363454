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

#[cfg(test)]
mod tests {
    use num_bigint::BigInt;
    use num_traits::ToPrimitive;

    use super::*;
    use crate::int::tests::near_boundary;

    /// Every vector level that this machine has.
    fn levels() -> Vec<Level> {
        let best = Level::new();
        let mut levels = vec![best, Level::baseline()];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(
            [best.as_sse4_2().map(Level::Sse4_2), best.as_avx2().map(Level::Avx2)]
                .into_iter()
                .flatten(),
        );
        levels.dedup_by_key(|level| std::mem::discriminant(level));
        levels
    }

    fn draw(rng: &mut fastrand::Rng, bits: u32, largest: i64) -> i64 {
        let bits = rng.u32(0..=bits);
        near_boundary(rng, bits)
            .to_i64()
            .filter(|v| v.unsigned_abs() <= largest as u64)
            .unwrap_or(0)
    }

    fn exact(a: i64, x: i64, b: i64, y: i64) -> BigInt {
        BigInt::from(a) * x + BigInt::from(b) * y
    }

    #[test]
    fn lanes_are_exact_or_refused_alike_at_every_level() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut accepted = 0;
        for _ in 0..4000 {
            let bits = rng.u32(0..=15);
            let mut lane = || draw(&mut rng, bits, i16::MAX.into()) as i16;
            let (a, b) = (lane(), lane());
            let x: [i16; LANES] = std::array::from_fn(|_| lane());
            let y: [i16; LANES] = std::array::from_fn(|_| lane());
            let run = |level| {
                let mut result = x;
                (combine_lanes(level, a, &mut result, b, &y), result)
            };
            let (signs, result) = run(Level::new());
            assert!(levels().into_iter().all(|level| run(level) == (signs, result)));
            let Some(signs) = signs else {
                assert_eq!(result, x);
                continue;
            };
            accepted += 1;
            for (i, &lane) in result.iter().enumerate() {
                assert_eq!(BigInt::from(lane), exact(a.into(), x[i].into(), b.into(), y[i].into()));
                assert_eq!(
                    (signs.positive >> i & 1 == 1, signs.negative >> i & 1 == 1),
                    (lane > 0, lane < 0)
                );
            }
        }
        assert!((1000..3900).contains(&accepted), "{accepted}");
    }

    #[test]
    fn words_are_exact_or_refused_alike_at_every_level() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut accepted = 0;
        for _ in 0..4000 {
            let (bits, length) = (rng.u32(0..=63), rng.usize(1..70));
            let shared = rng.usize(0..=length);
            let mut word = || draw(&mut rng, bits, i64::MAX);
            let (a, b) = (word(), word());
            let x: Vec<i64> = (0..length).map(|_| word()).collect();
            let y: Vec<i64> = (0..shared).map(|_| word()).collect();
            let run = |level| {
                let mut result = x.clone();
                (combine_words(level, a, &mut result, b, &y), result)
            };
            let (done, result) = run(Level::new());
            assert!(levels().into_iter().all(|level| run(level) == (done, result.clone())));
            accepted += usize::from(done);
            for (i, &word) in result.iter().enumerate() {
                let sum = exact(a, x[i], b, y.get(i).copied().unwrap_or(0));
                assert_eq!(BigInt::from(word), if done { sum } else { x[i].into() });
            }
        }
        assert!((1000..4000).contains(&accepted), "{accepted}");
    }
}
