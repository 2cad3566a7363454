//! Times the nests on each type. A line has the nest, the type, a hash of the result and milliseconds.

mod kernels;

use std::hint::black_box;
use std::ops::Range;
use std::time::Instant;

use image::{ImageBuffer, Luma, Rgb, imageops};
use nalgebra::DMatrix;
use ndarray::{Array2, ShapeBuilder};

use kernels::{Flat, Matrix};

const RUNS: usize = 7;

/// The sides of the matrices in a product, in a sweep, and in a factorization.
const SMALL: usize = 400;
const LARGE: usize = 1500;
const FACTORED: usize = 600;

fn element(i: usize, j: usize) -> f32 {
    ((i * 31 + j * 17) % 101) as f32 / 101.0 - 0.5
}

/// Prints the least time of `run` on a fresh `input`, and a hash of the `bits` of what it returns.
fn report<I, O>(
    [nest, kind]: [&str; 2],
    input: impl Fn() -> I,
    run: impl Fn(I) -> O,
    bits: impl Fn(O) -> Vec<u64>,
) {
    let (mut least, mut hash) = (f64::INFINITY, 0);
    for _ in 0..RUNS {
        let input = black_box(input());
        let start = Instant::now();
        let output = black_box(run(input));
        least = least.min(start.elapsed().as_secs_f64());
        hash = bits(output).iter().fold(0u64, |hash, it| (hash ^ it).wrapping_mul(0x100_0000_01b3));
    }
    println!("{nest} {kind} {hash:x} {:.3}", 1e3 * least);
}

/// Times the three nests on the matrices that `new` makes from a side.
fn nests<M: Matrix>(kind: &str, new: impl Fn(usize) -> M)
where
    Range<M::Index>: Iterator<Item = M::Index>,
{
    let bits = |matrix: &M| {
        let ((rows, columns), zero) = (matrix.extents(), M::Index::from(0));
        let row = |i| (zero..columns).map(move |j| matrix.at(i, j).to_bits().into());
        (zero..rows).flat_map(row).collect()
    };
    let product = |[a, b, mut c]: [M; 3]| {
        kernels::product(&a, &b, &mut c);
        [a, b, c]
    };
    report(["product", kind], || [SMALL; 3].map(&new), product, |all| bits(&all[2]));
    let stencil = |[a, mut b]: [M; 2]| {
        kernels::stencil(&a, &mut b);
        [a, b]
    };
    report(["stencil", kind], || [LARGE; 2].map(&new), stencil, |all| bits(&all[1]));
    let scan = |mut a| {
        kernels::scan(&mut a);
        a
    };
    report(["scan", kind], || new(LARGE), scan, |a| bits(&a));
}

fn flat<const BY_COLUMNS: bool>(side: usize) -> Flat<BY_COLUMNS> {
    let mut matrix = Flat { rows: side, columns: side, elements: vec![0.0; side * side] };
    for at in 0..side * side {
        matrix.put(at / side, at % side, element(at / side, at % side));
    }
    matrix
}

/// Times the libraries' own loops.
fn routines() {
    let definite = || {
        let entry = |i: usize, j: usize| f64::from(element(i.min(j), i.max(j)));
        let shift = DMatrix::identity(FACTORED, FACTORED) * FACTORED as f64;
        DMatrix::from_fn(FACTORED, FACTORED, entry) + shift
    };
    let bits = |matrix: DMatrix<f64>| matrix.iter().map(|it| it.to_bits()).collect();
    report(["lu", "nalgebra"], definite, |a| a.lu(), |lu| bits(lu.l() + lu.u()));
    report(["cholesky", "nalgebra"], definite, |a| a.cholesky(), |it| bits(it.unwrap().l()));

    let (side, sharpen) = (LARGE as u32, [0.0, -1.0, 0.0, -1.0, 5.0, -1.0, 0.0, -1.0, 0.0]);
    let pixel = |x: u32, y: u32| Rgb([x * 7 + y, x + y * 3, x * y].map(|it| it as u8));
    report(
        ["filter3x3", "image"],
        || ImageBuffer::from_fn(side, side, pixel),
        |picture| imageops::filter3x3(&picture, black_box(&sharpen)),
        |picture| picture.iter().map(|&it| it.into()).collect(),
    );
}

fn main() {
    let at = |(i, j)| element(i, j);
    nests("flat/rows", flat::<false>);
    nests("ndarray/rows", |side| Array2::from_shape_fn((side, side), at));
    nests("image/rows", |side| {
        let pixel = |x, y| Luma([element(y as usize, x as usize)]);
        ImageBuffer::<_, Vec<_>>::from_fn(side as u32, side as u32, pixel)
    });
    nests("flat/columns", flat::<true>);
    nests("ndarray/columns", |side| Array2::from_shape_fn((side, side).f(), at));
    nests("nalgebra/columns", |side| DMatrix::from_fn(side, side, element));
    routines();
}
