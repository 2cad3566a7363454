//! Sparse polynomials over the rationals, in numbered variables.
//!
//! The coefficients are integers over one denominator, so most arithmetic is on machine words and
//! needs no gcd. Terms are sorted by degree and then by their variables, and the whole is in lowest
//! terms, so equal polynomials have equal forms.

use std::cmp::Ordering;

use num_rational::BigRational;
use smallvec::SmallVec;

use crate::budget::{charge, spend};
use crate::error::{Error, Result};
use crate::int::{Int, gcd_words};
use crate::limits;
use crate::row::Row;

pub(crate) type Variable = u32;

/// The variables of a term in rising order, each as often as its exponent says.
pub(crate) type Monomial = SmallVec<[Variable; 6]>;

/// The products that a multiplication makes before it adds them up.
const BATCH: usize = 1 << 14;

#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Poly {
    terms: Vec<(Monomial, Int)>,
    /// Positive.
    denominator: Int,
}

#[inline]
fn order(a: &[Variable], b: &[Variable]) -> Ordering {
    a.len().cmp(&b.len()).then_with(|| a.cmp(b))
}

#[inline]
pub(crate) fn product(a: &[Variable], b: &[Variable]) -> Monomial {
    let mut both = Monomial::from_slice(a);
    for &variable in b {
        both.push(variable);
        let slice = both.as_mut_slice();
        let mut at = slice.len() - 1;
        while at > 0 && slice[at - 1] > variable {
            slice.swap(at - 1, at);
            at -= 1;
        }
    }
    both
}

/// Of positive numbers. Denominators share most of their factors, so Euclid's steps end soon.
#[inline]
fn gcd(a: &Int, b: &Int) -> Int {
    if let (Some(a), Some(b)) = (a.to_i64(), b.to_i64()) {
        return gcd_words(a as u64, b as u64).into();
    }
    let (mut a, mut b) = (a.clone(), b.clone());
    while b.to_i128().is_none() {
        (a, b) = (b.clone(), a.mod_floor(&b));
    }
    a.gcd(&b)
}

/// The exponent of `variable`, and the monomial without it.
#[inline]
fn factor_out(monomial: &[Variable], variable: Variable) -> (usize, Monomial) {
    let start = monomial.iter().take_while(|&&own| own < variable).count();
    let exponent = monomial[start..].iter().take_while(|&&own| own == variable).count();
    let mut rest = Monomial::from_slice(&monomial[..start]);
    if start + exponent < monomial.len() {
        rest.extend_from_slice(&monomial[start + exponent..]);
    }
    (exponent, rest)
}

pub(crate) fn check_degree(degree: usize) -> Result<()> {
    if degree > limits::DEGREE {
        return Err(Error::limit(format!("a polynomial has a degree above {}", limits::DEGREE)));
    }
    Ok(())
}

impl Clone for Poly {
    /// Copies each monomial as a block, which its own `clone` does not.
    fn clone(&self) -> Poly {
        let terms = self.terms.iter().map(|(own, a)| (Monomial::from_slice(own), a.clone()));
        Poly { terms: terms.collect(), denominator: self.denominator.clone() }
    }
}

impl Default for Poly {
    fn default() -> Poly {
        Poly { terms: Vec::new(), denominator: Int::ONE }
    }
}

impl Poly {
    pub(crate) fn constant(value: Int) -> Poly {
        let terms = if value.is_zero() { Vec::new() } else { vec![(Monomial::new(), value)] };
        Poly { terms, denominator: Int::ONE }
    }

    pub(crate) fn one() -> Poly {
        Poly::constant(Int::ONE)
    }

    pub(crate) fn variable(variable: Variable) -> Poly {
        Poly { terms: vec![(Monomial::from_slice(&[variable]), Int::ONE)], denominator: Int::ONE }
    }

    /// The form, with each column as the variable of that number.
    pub(crate) fn of_row(row: &Row) -> Poly {
        Poly::of_row_with(row, |column| column as Variable)
    }

    /// The form, with its columns as variables in the same order.
    pub(crate) fn of_row_with(row: &Row, variable: impl Fn(usize) -> Variable) -> Poly {
        let mut terms = Vec::with_capacity(1 + row.support().count_ones() as usize);
        terms.extend((!row.constant.is_zero()).then(|| (Monomial::new(), row.constant.clone())));
        let linear = row.terms().map(|(column, a)| (Monomial::from_slice(&[variable(column)]), a));
        terms.extend(linear);
        Poly { terms, denominator: Int::ONE }
    }

    /// The sum of terms in any order, over a denominator that is not zero.
    pub(crate) fn from_terms(mut terms: Vec<(Monomial, Int)>, mut denominator: Int) -> Poly {
        spend(1 + terms.len());
        terms.sort_by(|a, b| order(&a.0, &b.0));
        terms.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            if is_same {
                kept.1 += &later.1;
            }
            is_same
        });
        terms.retain(|(_, coefficient)| !coefficient.is_zero());
        if denominator.is_negative() {
            denominator = -denominator;
            terms.iter_mut().for_each(|(_, coefficient)| *coefficient = -&*coefficient);
        }
        Poly { terms, denominator }.cancelled()
    }

    fn cancelled(mut self) -> Poly {
        if self.denominator.is_one() {
            return self;
        }
        let mut common = self.denominator.clone();
        for (_, coefficient) in self.terms.iter().rev() {
            if common.is_one() {
                return self;
            }
            let rest = coefficient.mod_floor(&common);
            if !rest.is_zero() {
                common = gcd(&common, &rest);
            }
        }
        if !common.is_one() {
            self.terms.iter_mut().for_each(|(_, own)| *own = own.div_floor(&common));
            self.denominator = self.denominator.div_floor(&common);
        }
        self
    }

    /// The terms of the numerator, from the lowest degree up.
    pub(crate) fn terms(&self) -> &[(Monomial, Int)] {
        &self.terms
    }

    pub(crate) fn denominator(&self) -> &Int {
        &self.denominator
    }

    pub(crate) fn is_zero(&self) -> bool {
        self.terms.is_empty()
    }

    pub(crate) fn degree(&self) -> usize {
        self.terms.last().map_or(0, |(monomial, _)| monomial.len())
    }

    /// The degree in the chosen variables alone.
    pub(crate) fn degree_in(&self, chosen: impl Fn(Variable) -> bool) -> usize {
        let of = |monomial: &Monomial| monomial.iter().filter(|&&own| chosen(own)).count();
        self.terms.iter().map(|(monomial, _)| of(monomial)).max().unwrap_or(0)
    }

    pub(crate) fn involves(&self, variable: Variable) -> bool {
        self.terms.iter().any(|(monomial, _)| monomial.contains(&variable))
    }

    /// The variables that occur, in order.
    pub(crate) fn variables(&self) -> SmallVec<[Variable; 16]> {
        let mut all = SmallVec::<[Variable; 16]>::new();
        for &variable in self.terms.iter().flat_map(|(monomial, _)| monomial) {
            if let Err(at) = all.binary_search(&variable) {
                all.insert(at, variable);
            }
        }
        all
    }

    /// The numerator, if it is a constant.
    pub(crate) fn constant_numerator(&self) -> Option<Int> {
        (self.degree() == 0).then(|| self.terms.first().map_or(Int::ZERO, |(_, own)| own.clone()))
    }

    /// The numerator, if it is affine.
    pub(crate) fn affine_numerator(&self) -> Option<Row> {
        (self.degree() <= 1).then(|| {
            let mut row = Row::default();
            for (monomial, coefficient) in &self.terms {
                match monomial.first() {
                    Some(&variable) => row.set(variable as usize, coefficient.clone()),
                    None => row.constant = coefficient.clone(),
                }
            }
            row
        })
    }

    /// The size of the largest number.
    pub(crate) fn bits(&self) -> u64 {
        self.terms.iter().map(|(_, own)| own.bits()).fold(self.denominator.bits(), u64::max)
    }

    /// `self·numerator/denominator`, for a denominator that is not zero.
    pub(crate) fn scaled(mut self, numerator: &Int, denominator: &Int) -> Poly {
        if numerator.is_zero() {
            return Poly::default();
        }
        let numerator = numerator * i64::from(denominator.signum());
        if !numerator.is_one() {
            self.terms.iter_mut().for_each(|(_, own)| *own *= &numerator);
        }
        self.denominator *= denominator.abs();
        self.cancelled()
    }

    pub(crate) fn over(self, denominator: &Int) -> Poly {
        self.scaled(&Int::ONE, denominator)
    }

    pub(crate) fn negated(mut self) -> Poly {
        self.terms.iter_mut().for_each(|(_, own)| *own = -&*own);
        self
    }

    pub(crate) fn plus(self, other: &Poly) -> Poly {
        self.combined(other, 1)
    }

    pub(crate) fn minus(self, other: &Poly) -> Poly {
        self.combined(other, -1)
    }

    fn combined(self, other: &Poly, sign: i64) -> Poly {
        if other.is_zero() {
            return self;
        }
        if self.is_zero() && sign == 1 {
            return other.clone();
        }
        spend(1 + (self.terms.len() + other.terms.len()) / 2);
        let (own_factor, their_factor) = if self.denominator == other.denominator {
            (Int::ONE, sign.into())
        } else {
            let common = gcd(&self.denominator, &other.denominator);
            (other.denominator.div_floor(&common), self.denominator.div_floor(&common) * sign)
        };
        let mut terms = Vec::with_capacity(self.terms.len() + other.terms.len());
        let mut theirs = other.terms.iter().peekable();
        let copy = |(monomial, own): &(Monomial, Int)| {
            (Monomial::from_slice(monomial), own * &their_factor)
        };
        for (monomial, mut coefficient) in self.terms {
            while let Some(earlier) = theirs.next_if(|term| order(&term.0, &monomial).is_lt()) {
                terms.push(copy(earlier));
            }
            if !own_factor.is_one() {
                coefficient *= &own_factor;
            }
            if let Some((_, like)) = theirs.next_if(|term| term.0 == monomial) {
                coefficient += like * &their_factor;
            }
            if !coefficient.is_zero() {
                terms.push((monomial, coefficient));
            }
        }
        terms.extend(theirs.map(copy));
        Poly { terms, denominator: self.denominator * own_factor }.cancelled()
    }

    /// Adds neighbours first. That merges short lists, and lets their denominators cancel early.
    pub(crate) fn sum(mut parts: Vec<Poly>) -> Result<Poly> {
        while parts.len() > 1 {
            let mut rest = parts.into_iter();
            parts = Vec::with_capacity(rest.len().div_ceil(2));
            while let Some(first) = rest.next() {
                charge(1)?;
                parts.push(rest.next().iter().fold(first, Poly::plus));
            }
        }
        Ok(parts.pop().unwrap_or_default())
    }

    pub(crate) fn times(&self, other: &Poly) -> Result<Poly> {
        let (short, long) =
            if self.terms.len() <= other.terms.len() { (self, other) } else { (other, self) };
        if let Some(factor) = short.constant_numerator() {
            charge(1 + long.terms.len() / 2)?;
            return Ok(long.clone().scaled(&factor, &short.denominator));
        }
        check_degree(self.degree() + other.degree())?;
        let (mut total, denominator) = (Poly::default(), &self.denominator * &other.denominator);
        for batch in short.terms.chunks(BATCH.div_ceil(long.terms.len())) {
            charge(batch.len() * long.terms.len())?;
            let mut terms = Vec::with_capacity(batch.len() * long.terms.len());
            for (own, a) in batch {
                terms.extend(long.terms.iter().map(|(theirs, b)| (product(theirs, own), a * b)));
            }
            total = Poly::from_terms(terms, denominator.clone()).plus(&total);
            if total.terms.len() > limits::TERMS {
                let cause = format!("a polynomial has more than {} terms", limits::TERMS);
                return Err(Error::limit(cause));
            }
        }
        Ok(total)
    }

    pub(crate) fn pow(&self, exponent: usize) -> Result<Poly> {
        check_degree(self.degree().saturating_mul(exponent))?;
        match self.constant_numerator() {
            None => (0..exponent).try_fold(Poly::one(), |power, _| power.times(self)),
            Some(base) => {
                let bits = (self.bits() - 1).saturating_mul(exponent as u64);
                let exponent = u32::try_from(exponent).ok().filter(|_| bits < limits::BITS);
                let cause = || format!("a number has more than {} digits", limits::DIGITS);
                let exponent = exponent.ok_or_else(|| Error::limit(cause()))?;
                Ok(Poly::constant(base.pow(exponent)).over(&self.denominator.pow(exponent)))
            }
        }
    }

    /// The coefficient of each power of `variable`, from the 0th to the highest.
    pub(crate) fn by_powers(&self, variable: Variable) -> Vec<Poly> {
        spend(self.terms.len());
        let mut powers: Vec<Vec<(Monomial, Int)>> = vec![Vec::new()];
        for (monomial, coefficient) in &self.terms {
            let (exponent, rest) = factor_out(monomial, variable);
            powers.resize_with(powers.len().max(exponent + 1), Vec::new);
            powers[exponent].push((rest, coefficient.clone()));
        }
        let whole = |terms| Poly { terms, denominator: self.denominator.clone() }.cancelled();
        powers.into_iter().map(whole).collect()
    }

    /// Horner's rule, for coefficients from the 0th up.
    pub(crate) fn horner(coefficients: &[Poly], at: &Poly) -> Result<Poly> {
        let Some((highest, lower)) = coefficients.split_last() else { return Ok(Poly::default()) };
        if at.is_zero() {
            return Ok(coefficients[0].clone());
        }
        lower.iter().rev().try_fold(highest.clone(), |sum, next| Ok(sum.times(at)?.plus(next)))
    }

    /// Replaces one variable by a value, which may involve it.
    pub(crate) fn substituted(self, variable: Variable, value: &Poly) -> Result<Poly> {
        match self.involves(variable) {
            true => Poly::horner(&self.by_powers(variable), value),
            false => Ok(self),
        }
    }

    /// Replaces several variables at once.
    pub(crate) fn composed(&self, values: &[(Variable, Poly)]) -> Result<Poly> {
        let Some(last) = values.iter().rposition(|&(variable, _)| self.involves(variable)) else {
            return Ok(self.clone());
        };
        let (variable, value) = &values[last];
        let powers = self.by_powers(*variable);
        let powers = powers.iter().map(|power| power.composed(&values[..last]));
        Poly::horner(&powers.collect::<Result<Vec<_>>>()?, value)
    }

    pub(crate) fn renamed(&self, name: impl Fn(Variable) -> Variable) -> Poly {
        let rename = |(monomial, coefficient): &(Monomial, Int)| {
            let mut monomial: Monomial = monomial.iter().map(|&own| name(own)).collect();
            monomial.sort_unstable();
            (monomial, coefficient.clone())
        };
        Poly::from_terms(self.terms.iter().map(rename).collect(), self.denominator.clone())
    }

    /// The value of the numerator at a point that has a coordinate for each variable.
    pub(crate) fn numerator_at(&self, point: &[Int]) -> Int {
        spend(1 + self.terms.len() / 2);
        let mut sum = Int::ZERO;
        for (monomial, coefficient) in &self.terms {
            let small = monomial
                .iter()
                .try_fold(1i64, |all, &own| all.checked_mul(point[own as usize].to_i64()?));
            sum += match small {
                Some(value) => coefficient * value,
                None => monomial
                    .iter()
                    .fold(coefficient.clone(), |all, &own| all * &point[own as usize]),
            };
        }
        sum
    }

    pub(crate) fn value_at(&self, point: &[Int]) -> BigRational {
        BigRational::new(self.numerator_at(point).to_bigint(), self.denominator.to_bigint())
    }

    /// Compares the values of two polynomials at a point.
    pub(crate) fn compare_at(&self, other: &Poly, point: &[Int]) -> Ordering {
        let own = self.numerator_at(point) * &other.denominator;
        own.cmp(&(other.numerator_at(point) * &self.denominator))
    }
}
