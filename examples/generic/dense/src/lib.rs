//! Square matrices of any kind of number.

use std::ops::{AddAssign, Mul};

/// Adds the product of `a` and `b` to `c`. Each holds `n` rows of `n` elements.
pub fn add_product<T: Copy + Mul<Output = T> + AddAssign>(n: usize, a: &[T], b: &[T], c: &mut [T]) {
    for i in 0..n {
        for j in 0..n {
            for k in 0..n {
                c[i * n + j] += a[i * n + k] * b[k * n + j];
            }
        }
    }
}
