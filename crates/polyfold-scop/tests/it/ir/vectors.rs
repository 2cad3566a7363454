//! vectors.ll is this file, compiled as docs/optimizer.md says.
//! Every function takes (n, m, p) and then slices.

#[unsafe(no_mangle)]
pub fn product(n: usize, m: usize, p: usize, a: &[Vec<u32>], b: &[Vec<u32>], c: &mut [Vec<u32>]) {
    for i in 0..n {
        for j in 0..m {
            for k in 0..p {
                c[i][j] = c[i][j].wrapping_add(a[i][k] ^ b[k][j]);
            }
        }
    }
}

#[unsafe(no_mangle)]
pub fn zipped(_: usize, _: usize, _: usize, a: &[Vec<u32>], b: &mut [Vec<u32>]) {
    for (from, to) in a.iter().zip(b) {
        for (x, y) in from.iter().zip(to) {
            *y ^= x;
        }
    }
}

#[unsafe(no_mangle)]
pub fn asserted(n: usize, m: usize, p: usize, a: &mut [u32]) {
    let at = |i: usize, j: usize| {
        assert!(j < p, "({i}, {j}) is outside");
        i * p + j
    };
    for i in 0..n {
        for j in 0..m {
            a[at(i, j)] ^= 1;
        }
    }
}

#[unsafe(no_mangle)]
pub fn marked(n: usize, m: usize, p: usize, a: &[Vec<u32>], b: &mut [Vec<u32>]) {
    for j in 0..m {
        for i in 0..n {
            if (a[i][j] as usize) < p << 30 {
                b[i][j] = 1;
            }
        }
    }
}
