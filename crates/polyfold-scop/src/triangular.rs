//! The quadratic offsets of packed triangles.
//!
//! Row `r` of a lower triangle starts at `T(r) = r·(r + 1)/2`, and that of an upper one at
//! `n·r - T(r)`, give or take a multiple of `r`. Programs compute that, or count it up. `T` stays an
//! [`Atom::Triangle`] and is not multiplied out, so that the row can be read off an address.

use presburger::Int;

use crate::polynomial::{Atom, Polynomial};

/// Where the rows of a triangle start: `curvature·T(r) + slope·r`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Packing {
    pub(crate) curvature: Int,
    /// It is fixed, and has no constant term.
    pub(crate) slope: Polynomial,
}

impl Packing {
    /// Takes an offset apart into its packing and its row, if it has one triangle that varies, and
    /// the rest is linear.
    pub(crate) fn of(offset: &Polynomial) -> Option<(Packing, Polynomial)> {
        let (row, curvature) = offset.terms().find_map(|(monomial, k)| match &monomial[..] {
            [Atom::Triangle(row)] if row.varies() => Some((Polynomial::clone(row), k.clone())),
            _ => None,
        })?;
        let (lead, step) = row.strides().pop_last()?;
        let stride = offset.strides().remove(&lead).unwrap_or_default();
        let slope = stride.plus(-stride.constant_term()).div_exact(&step)?;
        let packing = Packing { curvature, slope };
        (offset - &packing.start(&row)).is_linear().then_some((packing, row))
    }

    pub(crate) fn start(&self, row: &Polynomial) -> Polynomial {
        &Polynomial::triangle(row.clone()).scale(&self.curvature) + &(&self.slope * row)
    }

    /// Returns how far a row starts after the one before it.
    pub(crate) fn rise(&self, row: &Polynomial) -> Polynomial {
        &row.scale(&self.curvature) + &self.slope
    }
}

/// Returns half the product of two affine polynomials, if their sum or their difference is fixed and
/// odd, as in `i·(i + 1)` and `i·(2n - i - 1)`.
pub(crate) fn half_product(a: &Polynomial, b: &Polynomial) -> Option<Polynomial> {
    let sign = Int::from(if (a - b).varies() { -1 } else { 1 });
    let fixed =
        |it: &Polynomial| (it.plus(-it.constant_term()).fixed_part().content(), it.constant_term());
    let [row, other] = if fixed(a) <= fixed(b) { [a, b] } else { [b, a] };
    // row·other = sign·row·(row + 1) + row·excess
    let excess = other - &row.plus(1).scale(&sign);
    let (slope, odd) = excess.split_multiples(&Int::from(2));
    let applies = row.varies() && row.is_affine() && !excess.varies() && odd.is_zero();
    applies.then(|| &Polynomial::triangle(row.clone()).scale(&sign) + &(row * &slope))
}

/// Returns the sum of a step over the iterations before the current one of the loop at `depth`,
/// unless the step depends on that loop's counter other than linearly.
pub(crate) fn sum_of_steps(step: &Polynomial, depth: usize) -> Option<Polynomial> {
    let (atom, counter) = (Atom::Counter(depth), Polynomial::counter(depth));
    let first = step.substitute(&atom, &Polynomial::ZERO);
    let growth = (step - &first).div_exact(&counter)?.as_constant()?;
    let earlier = &Polynomial::triangle(counter.clone()) - &counter;
    Some(&(&first * &counter) + &earlier.scale(&growth))
}

/// Returns a polynomial without its triangles, if they only add up to something without any.
pub(crate) fn cancel_triangles(value: &Polynomial) -> Polynomial {
    let is_triangle = |atom: &Atom| matches!(atom, Atom::Triangle(_));
    let mut plain =
        value.filter(|monomial, _| !monomial.iter().any(is_triangle)).scale(&Int::from(2));
    for (monomial, k) in value.terms().filter(|(monomial, _)| monomial.iter().any(is_triangle)) {
        let [Atom::Triangle(side)] = &monomial[..] else { return value.clone() };
        plain = &plain + &(&**side * &side.plus(1)).scale(k);
    }
    match plain.split_multiples(&Int::from(2)) {
        (half, odd) if odd.is_zero() => half,
        _ => value.clone(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(value: &Polynomial, n: i64, i: i64) -> i64 {
        let bound = value.substitute(&Atom::Parameter(0), &Polynomial::constant(n));
        let bound = bound.substitute(&Atom::Counter(0), &Polynomial::constant(i));
        bound.as_constant().unwrap().to_i64().unwrap()
    }

    #[test]
    fn halves_sums_and_rows_agree_with_evaluation() {
        let (mut rng, mut halved) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..1000 {
            let [a, b] = [(); 2].map(|()| {
                let n = Polynomial::from(Atom::Parameter(0)).scale(&rng.i64(0..3).into());
                (&n + &Polynomial::counter(0).scale(&rng.i64(-1..2).into())).plus(rng.i64(-2..3))
            });
            let (n, i) = (rng.i64(-9..10), rng.i64(0..10));
            let sum = sum_of_steps(&a, 0).unwrap();
            assert_eq!(at(&sum, n, i), (0..i).map(|earlier| at(&a, n, earlier)).sum());
            let next = sum.substitute(&Atom::Counter(0), &Polynomial::counter(0).plus(1));
            assert_eq!(cancel_triangles(&(&next - &sum)), a);
            let Some(half) = half_product(&a, &b) else { continue };
            assert_eq!(2 * at(&half, n, i), at(&a, n, i) * at(&b, n, i));
            let (packing, row) = Packing::of(&half).unwrap();
            let rise = &packing.start(&row) - &packing.start(&row.plus(-1));
            assert_eq!(at(&packing.rise(&row), n, i), at(&rise, n, i));
            halved += 1;
        }
        assert!(halved > 50, "{halved}");
    }
}
