//! slices.ll is this file, compiled as docs/optimizer.md says, with `-Coverflow-checks=on`.
//! Every function takes (n, m, p) and then slices.

#[unsafe(no_mangle)]
pub fn product(n: usize, m: usize, p: usize, a: &[u32], b: &[u32], c: &mut [u32]) {
    for i in 0..n {
        for j in 0..m {
            let mut sum = 0u32;
            for k in 0..p {
                sum = sum.wrapping_add(a[i * p + k] ^ b[k * m + j]);
            }
            c[i * m + j] = sum;
        }
    }
}

#[unsafe(no_mangle)]
pub fn inclusive(n: usize, m: usize, p: usize, a: &mut [u32]) {
    for i in (0..=n).step_by(2) {
        for j in (1..=i).rev() {
            a[i * 16 + j - 1] ^= (m ^ p) as u32;
        }
    }
}

#[unsafe(no_mangle)]
pub fn chunks(n: usize, m: usize, p: usize, a: &mut [u32], b: &[u32]) {
    for row in a[..n * m].chunks_exact_mut(m) {
        for (x, y) in row.iter_mut().zip(&b[p..]) {
            *x ^= y;
        }
    }
}

#[unsafe(no_mangle)]
pub fn pooled(n: usize, m: usize, p: usize, a: &mut [u32], b: &[u32]) {
    for i in 0..n {
        a[i / p] ^= b[i % m];
    }
}

#[unsafe(no_mangle)]
pub fn indexed(n: usize, _: usize, _: usize, a: &mut [u32], b: &[u32]) {
    for i in 0..n {
        a[b[i] as usize] ^= 1;
    }
}

#[unsafe(no_mangle)]
pub fn triangles(n: usize, _: usize, _: usize, a: &mut [u32], b: &mut [u32]) {
    for i in 0..n {
        for j in i..n {
            a[j * n + i] ^= a[i * n + j] >> 1;
            b[(j - i) * n + (n - 1 - j)] ^= 1;
        }
    }
}

#[unsafe(no_mangle)]
pub fn ragged(_: usize, m: usize, _: usize, a: &mut [u32], b: &[u32]) {
    for row in a.chunks_mut(m) {
        for (x, y) in row.iter_mut().zip(b) {
            *x ^= y;
        }
    }
}

#[unsafe(no_mangle)]
pub fn eliminated(n: usize, m: usize, _: usize, a: &mut [u32]) {
    for k in 0..n {
        let (above, below) = a.split_at_mut((k + 1) * m);
        for row in below.chunks_exact_mut(m) {
            for (x, y) in row.iter_mut().zip(&above[k * m..]) {
                *x ^= y;
            }
        }
    }
}

#[unsafe(no_mangle)]
pub fn columns(n: usize, m: usize, p: usize, a: &mut [u32], b: &[u32]) {
    for j in 0..p {
        a[j] = (0..n).zip(b[j..].iter().step_by(m)).fold(0, |sum, (_, y)| sum ^ y);
    }
}

#[unsafe(no_mangle)]
pub fn bytes(n: usize, _: usize, _: usize, a: &mut [u32], b: &[u8]) {
    for i in 0..n {
        a[i + usize::from(b[i])] ^= 1;
    }
}

#[unsafe(no_mangle)]
pub fn skipping(n: usize, m: usize, p: usize, a: &mut [u32]) {
    for row in a.chunks_exact_mut(m).skip(1).take(n) {
        for x in row.iter_mut().skip(1).take(p) {
            *x ^= 1;
        }
    }
}
