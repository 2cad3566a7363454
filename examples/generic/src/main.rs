//! Multiplies two matrices, of the size given as the argument, and prints the sum of the result.

fn main() {
    let n = std::env::args().nth(1).map_or(800, |size| size.parse().expect("a size"));
    let matrix = |period| (0..n * n).map(|at| (at % period) as f64 / 7.0).collect::<Vec<_>>();
    let mut product = vec![0.0; n * n];
    dense::add_product(n, &matrix(11), &matrix(13), &mut product);
    println!("{}", product.iter().sum::<f64>());
}
