//! Least and greatest elements and values, strides and boxes.

use polyfold_oracles::{seeded, sets};
use presburger::{ErrorKind, Optimum, Set};

#[test]
fn random_optima_match_enumeration() {
    seeded(400, sets::optima);
}

#[test]
fn an_optimum_that_does_not_exist_is_an_error() {
    let ray: Set = "[n] -> { [i] : i <= n }".parse().unwrap();
    assert_eq!(ray.lexmin().unwrap_err().kind(), ErrorKind::Unbounded);
    assert_eq!(ray.count().unwrap_err().kind(), ErrorKind::Unbounded);
    assert_eq!(ray.dim_max_value(0).unwrap(), Optimum::Unbounded);
}
