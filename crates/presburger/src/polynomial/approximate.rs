//! Approximates a quasi-polynomial by polynomials.
//!
//! Each `floor(f/d)` is `(f - r)/d` for a remainder `0 <= r < d`. Where the dimensions have fixed
//! signs, so has each term with remainders, and it lies between 0 and its value at the greatest ones.

use super::piecewise::{PwFormula, PwQPolynomial};
use super::quasi::QPolynomial;
use crate::budget::charge;
use crate::counting::floors::floors_of;
use crate::counting::poly::{Monomial, Poly, Variable};
use crate::counting::total::Extended;
use crate::error::Result;
use crate::relation::Set;
use crate::row::Row;
use crate::system::Locals;

/// The side on which an approximation stays.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// Never above the function.
    Down,
    /// Never below the function.
    Up,
    /// On either side: each floor becomes its argument.
    Neither,
}

impl PwQPolynomial {
    /// An approximation without floors in its formulas.
    ///
    /// ```
    /// # use presburger::{PwQPolynomial, Rounding};
    /// let tiles: PwQPolynomial = "[n] -> { n * floor(n/4) : n >= 0 }".parse()?;
    /// let least = tiles.to_polynomial(Rounding::Down)?;
    /// assert_eq!(least.to_string(), "[n] -> { 1/4 * n^2 - 3/4 * n : n >= 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("lpoly", "upoly"))]
    pub fn to_polynomial(&self, rounding: Rounding) -> Result<PwQPolynomial> {
        let mut pieces = Vec::new();
        for (set, value) in &self.pieces {
            let Some(poly) = value.poly() else {
                pieces.push((set.clone(), value.clone()));
                continue;
            };
            let poly = in_remainders(poly, &value.locals)?;
            let dims = value.locals.first();
            let mut signed = Vec::new();
            for (monomial, _) in poly.terms().iter().filter(|_| rounding != Rounding::Neither) {
                if monomial.last().is_some_and(|&last| last as usize >= dims) {
                    let odd = monomial.chunk_by(|a, b| a == b).filter(|power| power.len() % 2 == 1);
                    signed.extend(odd.map(|power| power[0]).filter(|&own| (own as usize) < dims));
                }
            }
            signed.sort_unstable();
            signed.dedup();
            for (orthant, negative) in orthants(set, &signed)? {
                let rounded = Extended::Finite(rounded(&poly, &value.locals, &negative, rounding));
                pieces.push((orthant, QPolynomial::without_floors(&self.domain, rounded)));
            }
        }
        PwFormula::from_pieces(self.domain.clone(), pieces)
    }
}

/// The polynomial in which the variable of each floor stands for its remainder.
fn in_remainders(poly: &Poly, locals: &Locals) -> Result<Poly> {
    floors_of(poly, locals).into_iter().rev().try_fold(poly.clone(), |poly, column| {
        let floor = locals.floor(column).expect("polynomials have no hidden locals");
        let value = Poly::of_row(&floor.numerator.clone().minus(&Row::unit(column)));
        poly.substituted(column as Variable, &value.over(&floor.denominator))
    })
}

/// The parts of a set in which each of the dimensions has one sign, with those that are negative.
fn orthants(set: &Set, dims: &[Variable]) -> Result<Vec<(Set, Vec<Variable>)>> {
    let mut parts = vec![(set.clone(), Vec::new())];
    for &dim in dims {
        for (set, mut negative) in std::mem::take(&mut parts) {
            charge(1)?;
            let side = |row: Row| set.piece().restricted(&row, false).map(Set::from_piece);
            let (above, below) =
                (side(Row::unit(dim as usize))?, side(Row::unit(dim as usize).complement())?);
            if !above.is_empty()? {
                parts.push((above.remove_redundancies()?, negative.clone()));
            }
            if !below.is_empty()? {
                negative.push(dim);
                parts.push((below.remove_redundancies()?, negative));
            }
        }
    }
    Ok(parts)
}

fn rounded(poly: &Poly, locals: &Locals, negative: &[Variable], rounding: Rounding) -> Poly {
    let terms = poly.terms().iter().filter_map(|(monomial, coefficient)| {
        let (dims, remainders) =
            monomial.split_at(monomial.partition_point(|&own| (own as usize) < locals.first()));
        let flips = dims.iter().filter(|own| negative.contains(own)).count();
        let side = if coefficient.is_positive() == (flips % 2 == 0) {
            Rounding::Up
        } else {
            Rounding::Down
        };
        let floors = remainders.iter().filter_map(|&own| locals.floor(own as usize));
        let greatest =
            floors.fold(coefficient.clone(), |all, floor| all * (&floor.denominator - 1));
        (remainders.is_empty() || side == rounding).then(|| (Monomial::from_slice(dims), greatest))
    });
    Poly::from_terms(terms.collect(), poly.denominator().clone())
}
