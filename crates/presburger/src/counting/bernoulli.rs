//! Bernoulli's polynomials, which sum powers: `B(n, x + 1) - B(n, x) = n·x^(n - 1)`.

use std::sync::OnceLock;

use num_bigint::BigInt;
use num_integer::{Integer, binomial};
use num_rational::BigRational;

use super::poly::{Poly, Variable, check_degree};
use crate::error::Result;
use crate::int::Int;
use crate::limits::DEGREE;

pub(super) struct Bernoulli {
    /// From the constant up. That is the Bernoulli number, with `B(1) = -1/2`.
    pub(super) numerators: Vec<Int>,
    pub(super) denominator: Int,
}

/// The polynomial of a degree within the limit. It is made in numbers that no budget counts, as
/// only its first user would pay.
pub(super) fn bernoulli(degree: usize) -> &'static Bernoulli {
    static TABLE: [OnceLock<Bernoulli>; DEGREE + 1] = [const { OnceLock::new() }; DEGREE + 1];
    TABLE[degree].get_or_init(|| {
        let coefficient = |power: usize| {
            let Bernoulli { numerators, denominator } = bernoulli(degree - power);
            let ways = binomial(BigInt::from(degree), BigInt::from(power));
            BigRational::new(numerators[0].to_bigint() * ways, denominator.to_bigint())
        };
        let mut all: Vec<BigRational> = (1..=degree).map(coefficient).collect();
        // The mean over [0, 1] is 1 for the first polynomial, and 0 for the others.
        let mean: BigRational = all.iter().zip(2..).map(|(a, k)| a / BigInt::from(k)).sum();
        all.insert(0, BigRational::from(BigInt::from(u8::from(degree == 0))) - mean);
        let common = all.iter().fold(BigInt::from(1), |common, own| common.lcm(own.denom()));
        let numerators = all.iter().map(|own| (own * &common).to_integer().into()).collect();
        Bernoulli { numerators, denominator: common.into() }
    })
}

impl Bernoulli {
    /// The value at `x`, times a multiple of the denominator.
    pub(super) fn at(&self, x: &Poly, multiple: &Int) -> Result<Poly> {
        let factor = multiple.div_floor(&self.denominator);
        let coefficients = self.numerators.iter().map(|own| Poly::constant(own * &factor));
        Poly::horner(&coefficients.collect::<Vec<_>>(), x)
    }
}

/// The sum of `poly` for `variable` in `start..end`, where `start <= end` (Faulhaber's formula).
pub(super) fn sum_over(poly: &Poly, variable: Variable, start: &Poly, end: &Poly) -> Result<Poly> {
    let powers = poly.by_powers(variable);
    check_degree(powers.len())?;
    let mut primitive = vec![Poly::default(); powers.len() + 1];
    for (coefficient, degree) in powers.iter().zip(1..).filter(|(own, _)| !own.is_zero()) {
        let Bernoulli { numerators, denominator } = bernoulli(degree);
        let denominator = denominator * Int::from(degree);
        for (sum, numerator) in primitive.iter_mut().zip(numerators).skip(1) {
            if !numerator.is_zero() {
                *sum = coefficient.clone().scaled(numerator, &denominator).plus(sum);
            }
        }
    }
    Ok(Poly::horner(&primitive, end)?.minus(&Poly::horner(&primitive, start)?))
}
