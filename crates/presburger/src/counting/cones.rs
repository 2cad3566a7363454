//! Sums a polynomial over a parametric polytope through the cones at its vertices (Brion 1988;
//! Verdoolaege, Seghir, Beyls, Loechner and Bruynooghe 2007).
//!
//! The sum of `p(x)·e^(t·λ·x)` over the polytope is the sum of that series over those cones, and the
//! sum of `p` is its term in `t^0`. On a [unimodular cone](super::decompose) the series falls into
//! factors `Σ y^m·e^(s·y)` over `y >= c`, with `s = t·λ·ray`. With Bernoulli's polynomials `B`, each is
//!
//! ```text
//! m!/(-s)^(m + 1) - Σ B(j + m + 1, c)/(j + m + 1) · s^j/j!      over j >= 0.
//! ```
//!
//! Any `λ` will do that is orthogonal to no ray.

use smallvec::SmallVec;

use super::bernoulli::bernoulli;
use super::chambers::{BasicSolution, Chambers};
use super::decompose::{Decomposition, SignedCone, dot};
use super::poly::{Monomial, Poly, Variable, check_degree};
use super::region::Frame;
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::system::Locals;

/// The sum of `weight` in each chamber of a polytope with these inequalities.
pub(super) fn sums(
    chambers: &Chambers<'_>,
    (rows, columns): (&[Row], &[usize]),
    weight: &Poly,
    (frame, table): (&Frame, &mut Locals),
) -> Result<Vec<Poly>> {
    let variables: Vec<Variable> = columns.iter().map(|&column| frame.variable(column)).collect();
    let degree = weight.degree_in(|own| variables.contains(&own));
    check_degree(degree + columns.len())?;
    let decompose = |vertex| Decomposition::new(vertex, rows, columns);
    let parts = chambers.vertices.iter().map(decompose).collect::<Result<Vec<_>>>()?;
    let (lambda, todd) = (generic_direction(&parts, columns.len())?, Todd::new(columns.len()));
    let order = degree + columns.len();
    let factorials: Vec<Int> = (0..=order).map(factorial).collect();
    let common = (0..=order).fold(Int::ONE, |all, n| all.lcm(&bernoulli(n).denominator));
    let whole = weight.clone().scaled(weight.denominator(), &Int::ONE);
    let mut of_vertices = Vec::with_capacity(parts.len());
    for (vertex, part) in chambers.vertices.iter().zip(&parts) {
        let starts = &starts(vertex, part, frame, table);
        let values = vec![Vec::new(); if degree == 0 { 0 } else { starts.len() }];
        let mut weighted = Weighted {
            variables: &variables,
            factorials: &factorials,
            common: &common,
            starts,
            values,
        };
        let value = |cone: &SignedCone| {
            let slopes: Vec<Int> = cone.rays.iter().map(|ray| dot(ray, &lambda)).collect();
            let value = match degree {
                0 => todd.count(&slopes, cone.facets.iter().map(|&facet| &starts[facet]))?,
                _ => weighted.sum(&whole, cone, &slopes)?,
            };
            Ok(if cone.is_negative { value.negated() } else { value })
        };
        of_vertices.push(Poly::sum(part.cones.iter().map(value).collect::<Result<_>>()?)?);
    }
    let of_chamber = |vertices: &[usize]| {
        let sum = Poly::sum(vertices.iter().map(|&own| of_vertices[own].clone()).collect())?;
        if degree == 0 { sum.times(weight) } else { Ok(sum.over(weight.denominator())) }
    };
    chambers.chambers.iter().map(|chamber| of_chamber(&chamber.vertices)).collect()
}

/// A small `λ`: each coordinate avoids the values that would annul a ray which ends in it.
fn generic_direction(parts: &[Decomposition], size: usize) -> Result<Vec<Int>> {
    let mut ending: Vec<Vec<&[Int]>> = vec![Vec::new(); size];
    for ray in parts.iter().flat_map(|part| &part.cones).flat_map(|cone| &cone.rays) {
        ending[ray.iter().rposition(|entry| !entry.is_zero()).unwrap_or(0)].push(ray);
    }
    let mut lambda = Vec::with_capacity(size);
    for (axis, rays) in ending.iter().enumerate() {
        charge(rays.len())?;
        let mut is_barred = vec![false; rays.len() + 1];
        for ray in rays {
            let rest = -dot(&lambda, ray);
            let value = rest.div_floor(&ray[axis]);
            if &value * &ray[axis] == rest
                && let Some(value) = value.to_i64().and_then(|value| usize::try_from(value).ok())
                && value < is_barred.len()
            {
                is_barred[value] = true;
            }
        }
        lambda.push(is_barred.iter().take_while(|&&is_barred| is_barred).count().into());
    }
    Ok(lambda)
}

/// For each normal `a`, the least integer from `a·v` on, over the table.
fn starts(
    vertex: &BasicSolution,
    part: &Decomposition,
    frame: &Frame,
    table: &mut Locals,
) -> Vec<Row> {
    let common = vertex.coordinates.iter().fold(Int::ONE, |all, own| all.lcm(&own.denominator));
    let mut apex = Vec::with_capacity(vertex.coordinates.len());
    for line in &vertex.coordinates {
        let mut row = frame.over_table(&line.numerator.prefix(frame.first()));
        row.scale(&common.div_floor(&line.denominator));
        apex.push(row);
    }
    let start = |normal: &[Int]| {
        let mut numerator = Row::constant(&common - 1);
        let terms = normal.iter().zip(&apex).filter(|(factor, _)| !factor.is_zero());
        terms.for_each(|(factor, row)| numerator.add_multiple(factor, row));
        table.flattened_floor_of(numerator, &common)
    };
    part.normals.iter().map(|normal| &normal[..]).map(start).collect()
}

/// The weight in the coordinates `y` of a cone, which take the names of the `x`.
fn along_rays(weight: &Poly, cone: &SignedCone, variables: &[Variable]) -> Result<Poly> {
    let value = |(axis, &variable): (usize, &Variable)| {
        let terms = cone.rays.iter().zip(variables);
        let terms = terms.map(|(ray, &y)| (Monomial::from_slice(&[y]), ray[axis].clone()));
        (variable, Poly::from_terms(terms.collect(), Int::ONE))
    };
    weight.composed(&variables.iter().enumerate().map(value).collect::<Vec<_>>())
}

fn factorial(n: usize) -> Int {
    (2..=n).fold(Int::ONE, |product, factor| product * Int::from(factor))
}

/// Sums a weight with integer coefficients over the cones of one vertex.
///
/// A factor's term in `B(n, c)` has the power `t^(n - m - 1)`, and its pole is that for `n = 0`. So
/// the term in `t^0` takes all choices of `n` that add up to the degree plus the dimension. They are
/// collected as powers `y^n`, which then become `B(n, c)`. All of that stays in the integers.
struct Weighted<'a> {
    variables: &'a [Variable],
    /// `0!, 1!, ...` up to the degree plus the dimension.
    factorials: &'a [Int],
    /// A multiple of the denominators of Bernoulli's polynomials up to there.
    common: &'a Int,
    starts: &'a [Row],
    /// For each facet, `common·B(n, c)` for the first `n`.
    values: Vec<Vec<Poly>>,
}

impl Weighted<'_> {
    fn sum(&mut self, weight: &Poly, cone: &SignedCone, slopes: &[Int]) -> Result<Poly> {
        let (weight, order) =
            (along_rays(weight, cone, self.variables)?, self.factorials.len() - 1);
        // Everything is scaled by `order!` and by each slope to this power.
        let deepest = order - slopes.len() + 1;
        let powers_of = |slope: &Int| {
            let powers = std::iter::successors(Some(Int::ONE), |power| Some(power * slope));
            powers.take(order + deepest).collect::<Vec<_>>()
        };
        let (powers, mut terms): (Vec<_>, _) = (slopes.iter().map(powers_of).collect(), Vec::new());
        for (monomial, coefficient) in weight.terms() {
            let exponent = |y: &Variable| monomial.iter().filter(|&own| own == y).count();
            let exponents: SmallVec<[usize; 8]> = self.variables.iter().map(exponent).collect();
            let rest = monomial.iter().copied().filter(|own| !self.variables.contains(own));
            let total = exponents.iter().sum::<usize>() + slopes.len();
            // The axes that are done, what is left of the total, and the term with its divisor apart.
            let mut open =
                vec![(0, total, rest.collect::<Monomial>(), coefficient.clone(), Int::ONE)];
            while let Some((axis, left, mut monomial, coefficient, divisor)) = open.pop() {
                charge(1)?;
                let Some(&m) = exponents.get(axis) else {
                    monomial.sort_unstable();
                    terms
                        .push((monomial, coefficient * self.factorials[order].div_floor(&divisor)));
                    continue;
                };
                let least = if axis + 1 == slopes.len() { left } else { 0 };
                for n in (least..=left).filter(|&n| n == 0 || n > m) {
                    let factor = &coefficient * &powers[axis][deepest + n - m - 1];
                    let (factor, divisor) = match n {
                        0 if m % 2 == 1 => (factor * &self.factorials[m], divisor.clone()),
                        0 => (-factor * &self.factorials[m], divisor.clone()),
                        _ => (-factor, &divisor * &self.factorials[n - m - 1] * Int::from(n)),
                    };
                    let mut longer = Monomial::from_slice(&monomial);
                    longer.extend(std::iter::repeat_n(self.variables[axis], n));
                    open.push((axis + 1, left - n, longer, factor, divisor));
                }
            }
        }
        let scale = powers.iter().map(|powers| &powers[deepest] * self.common);
        let scale = scale.fold(self.factorials[order].clone(), |all, own| all * own);
        Ok(self.evaluated(&Poly::from_terms(terms, Int::ONE), &cone.facets)?.over(&scale))
    }

    /// Replaces each `y^n` by `common·B(n, c)`, on the axes of these facets.
    fn evaluated(&mut self, poly: &Poly, facets: &[usize]) -> Result<Poly> {
        let Some((&facet, earlier)) = facets.split_last() else { return Ok(poly.clone()) };
        let (powers, mut sum) = (poly.by_powers(self.variables[earlier.len()]), Poly::default());
        for n in self.values[facet].len()..powers.len() {
            self.values[facet]
                .push(bernoulli(n).at(&Poly::of_row(&self.starts[facet]), self.common)?);
        }
        for (n, power) in powers.iter().enumerate().filter(|(_, power)| !power.is_zero()) {
            sum = self.evaluated(power, earlier)?.times(&self.values[facet][n])?.plus(&sum);
        }
        Ok(sum)
    }
}

/// Counts the points of cones of one dimension `d`.
///
/// Without a weight the factors combine into `(-1)^d/(t^d·Π b) · e^(t·Σ b·c) · Π (b·t)/(e^(b·t) - 1)`,
/// for the slopes `b`. The logarithm of the last product has the coefficients `-B(n)·Σ b^n/n` at
/// `t^n/n!`, which gives its own by the recurrence from cumulants to moments.
struct Todd {
    /// `-B(n)/n` for even `n`, and `-1/2` for 1, times `common`.
    cumulants: Vec<Int>,
    common: Int,
    /// A multiple of the denominators of all moments.
    scale: Int,
    binomials: Vec<Vec<Int>>,
}

impl Todd {
    fn new(size: usize) -> Todd {
        let denominator = |n: usize| &bernoulli(n).denominator * Int::from(n);
        let common = (1..=size).fold(Int::ONE, |common, n| common.lcm(&denominator(n)));
        let cumulant = |n: usize| match n {
            0 => Int::ZERO,
            1 => -common.div_floor(&2.into()),
            _ => -&bernoulli(n).numerators[0] * common.div_floor(&denominator(n)),
        };
        // A prime `p` divides the denominator of `B(n)` once if `p - 1` divides `n`, and else not.
        let primes = (2..=size + 1).filter(|p| (2..*p).all(|factor| p % factor != 0));
        let scale = primes.fold(Int::ONE, |all, p| all * Int::from(p).pow((size / (p - 1)) as u32));
        let mut binomials = vec![vec![Int::ONE]];
        for n in 0..size {
            let inner = binomials[n].windows(2).map(|pair| &pair[0] + &pair[1]);
            binomials.push([Int::ONE].into_iter().chain(inner).chain([Int::ONE]).collect());
        }
        Todd { cumulants: (0..=size).map(cumulant).collect(), common, scale, binomials }
    }

    fn count<'a>(&self, slopes: &[Int], starts: impl Iterator<Item = &'a Row>) -> Result<Poly> {
        let size = slopes.len();
        let mut exponent = Row::default();
        slopes.iter().zip(starts).for_each(|(slope, start)| exponent.add_multiple(slope, start));
        let mut cumulants = vec![Int::ZERO; size + 1];
        for slope in slopes {
            let (square, mut power) = (slope * slope, Int::ONE);
            cumulants[1] += slope;
            for sum in cumulants.iter_mut().step_by(2).skip(1) {
                power *= &square;
                *sum += &power;
            }
        }
        cumulants.iter_mut().zip(&self.cumulants).for_each(|(sum, factor)| *sum *= factor);
        cumulants[1] += &exponent.constant * &self.common;
        let mut moments = Vec::with_capacity(size + 1);
        moments.push(self.scale.clone());
        for n in 1..=size {
            let orders = (1..=n).filter(|&k| !cumulants[k].is_zero());
            let terms =
                orders.map(|k| &self.binomials[n - 1][k - 1] * &cumulants[k] * &moments[n - k]);
            moments.push(terms.sum::<Int>().div_floor(&self.common));
        }
        // The terms of each power of the exponent's linear part, from those of the last power.
        let linear: Vec<(usize, Int)> = exponent.terms().collect();
        let mut terms = vec![(Monomial::new(), Int::ONE)];
        let mut last = 0..1;
        for power in 1..=size {
            charge(size + last.len() * linear.len())?;
            for lower in last.clone() {
                let least = terms[lower].0.last().map_or(0, |&own| own as usize);
                for (column, factor) in linear.iter().filter(|(column, _)| *column >= least) {
                    let mut monomial = Monomial::from_slice(&terms[lower].0);
                    monomial.push(*column as Variable);
                    let repeats = monomial.iter().filter(|&&own| own as usize == *column).count();
                    let ways = (&terms[lower].1 * Int::from(power)).div_floor(&repeats.into());
                    terms.push((monomial, ways * factor));
                }
            }
            last = last.end..terms.len();
        }
        let factor = |power: usize| &self.binomials[size][power] * &moments[size - power];
        let factors: Vec<Int> = (0..=size).map(factor).collect();
        terms.iter_mut().for_each(|(monomial, own)| *own *= &factors[monomial.len()]);
        let denominator = slopes.iter().fold(&self.scale * factorial(size), |all, own| all * -own);
        Ok(Poly::from_terms(terms, denominator))
    }
}
