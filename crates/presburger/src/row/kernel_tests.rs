//! The kernels, at every vector level that the machine has, against big numbers.

use fearless_simd::Level;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::LANES;
use super::kernels::{combine_lanes, combine_words};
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
    near_boundary(rng, bits).to_i64().filter(|v| v.unsigned_abs() <= largest as u64).unwrap_or(0)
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
