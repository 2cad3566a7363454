//! Rows of every width against plain vectors of big numbers.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::*;
use crate::int::tests::near_boundary;

const COLUMNS: usize = 70;

/// The coefficients, then the constant.
type Model = Vec<BigInt>;

fn draw(rng: &mut fastrand::Rng) -> (Row, Model) {
    let length = [3, 32, 33, 64, COLUMNS][rng.usize(..5)];
    let bits = [1, 7, 15, 16, 63, 200][rng.usize(..6)];
    let (mut row, mut model) = (Row::default(), vec![BigInt::zero(); COLUMNS + 1]);
    for _ in 0..rng.usize(..8) {
        let column = rng.usize(..length);
        model[column] = near_boundary(rng, bits);
        row.set(column, model[column].clone().into());
    }
    model[COLUMNS] = near_boundary(rng, 200);
    row.constant = model[COLUMNS].clone().into();
    (row, model)
}

/// Compares the values, and the form too: it must be the one that building afresh gives.
fn assert_holds(row: &Row, model: &Model) {
    let values: Vec<Int> = model.iter().cloned().map(Int::from).collect();
    assert_eq!(*row, Row::from_dense(values[..COLUMNS].to_vec(), values[COLUMNS].clone()));
    let terms = values[..COLUMNS].iter().cloned().enumerate().filter(|(_, v)| !v.is_zero());
    assert_eq!(row.terms().collect::<Vec<_>>(), terms.collect::<Vec<_>>());
    assert!((0..COLUMNS).all(|column| row.sign(column) == values[column].signum()));
    assert_eq!(row.last_column(), row.columns().last());
}

fn combined(a: &BigInt, x: &Model, b: &BigInt, y: &Model) -> Model {
    x.iter().zip(y).map(|(x, y)| a * x + b * y).collect()
}

#[test]
fn combining_and_eliminating_are_exact_at_every_width() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut widths = [0; 4];
    for _ in 0..3000 {
        let ((mut row, x), (other, y)) = (draw(&mut rng), draw(&mut rng));
        let bits = [1, 15, 200][rng.usize(..3)];
        let (a, b) = (near_boundary(&mut rng, bits), near_boundary(&mut rng, bits));
        row.combine(&a.clone().into(), &b.clone().into(), &other);
        let x = combined(&a, &x, &b, &y);
        assert_holds(&row, &x);
        widths[match row.store {
            Store::Lanes(_) => 0,
            Store::Packed(_) => 1,
            Store::Words(_) => 2,
            Store::Big(_) => 3,
        }] += 1;

        if let Some(column) = other.last_column().filter(|&column| row.involves(column)) {
            let factor = row.eliminate(column, &other).to_bigint();
            assert_eq!(factor, y[column].abs() / x[column].gcd(&y[column]));
            assert_holds(&row, &combined(&factor, &x, &(-&factor * &x[column] / &y[column]), &y));
        }
    }
    assert!(widths.iter().all(|&count| count > 30), "{widths:?}");
}

#[test]
fn tightening_negating_and_moving_are_exact_at_every_width() {
    let mut rng = fastrand::Rng::with_seed(5);
    for _ in 0..2000 {
        let (row, model) = draw(&mut rng);
        assert_holds(&row.negated(), &model.iter().map(|value| -value).collect());
        assert!(row.is_opposite(&row.complement()) && row.is_parallel(&row.clone().shifted(3)));

        let mut reversed = model.clone();
        reversed[..COLUMNS].reverse();
        assert_holds(&row.remapped(|column| COLUMNS - 1 - column), &reversed);

        let end = rng.usize(..COLUMNS);
        let mut prefix = model.clone();
        prefix[end..COLUMNS].fill(BigInt::zero());
        assert_holds(&row.prefix(end), &prefix);
        assert!(row.columns_from(end).eq(row.columns().filter(|&column| column >= end)));

        let gcd = model[..COLUMNS].iter().fold(BigInt::zero(), |gcd, value| gcd.gcd(value));
        let mut tight = row.clone();
        tight.tighten();
        assert_holds(
            &tight,
            &model.iter().map(|v| v.div_floor(&gcd.clone().max(1.into()))).collect(),
        );
    }
}
