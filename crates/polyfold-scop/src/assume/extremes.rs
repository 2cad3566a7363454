//! Bounds a polynomial over a domain.
//!
//! An index is a sum of affine subscripts times fixed strides. If no stride is negative, it is at
//! least the sum of the strides times the subscripts' minima, which parametric integer programming
//! finds. For `n·i + j` on a rectangle or a triangle the bound is attained.

use std::collections::BTreeMap;

use polyfold_ir::ValueId;
use presburger::{Dim, DimKind, Expr, Int, Set};

use super::{Assumptions, without_limits};
use crate::Assumption;
use crate::Formula;
use crate::attempt::Attempt;
use crate::polynomial::{Atom, Polynomial, degree};
use crate::triangular::Packing;

/// The most disjuncts over which a minimum is sure to be exact.
const MAX_EXACT_DISJUNCTS: usize = 3;

/// Linear subscripts, each by its fixed stride.
type Subscripts = BTreeMap<Polynomial, Polynomial>;

/// Takes apart the strides that `splits` accepts, so that each of their terms is a stride.
fn regroup(subscripts: &Subscripts, splits: impl Fn(&Polynomial) -> bool) -> Subscripts {
    let mut regrouped = Subscripts::new();
    let mut add = |unit, part: Polynomial| {
        let sum = regrouped.entry(unit).or_default();
        *sum = &*sum + &part;
    };
    for (unit, subscript) in subscripts {
        match splits(unit) {
            true => unit
                .terms()
                .for_each(|(m, k)| add(Polynomial::term(m.clone(), 1.into()), subscript.scale(k))),
            false => add(unit.clone(), subscript.clone()),
        }
    }
    regrouped
}

/// Returns a simpler superset whose last dimension is still bounded below. Remainders and many
/// disjuncts would make many cases, and hardly move the minimum, unless only the limits of a type
/// bound their hull.
fn relax(graph: &Set) -> Attempt<Set> {
    let mut relaxed = graph.remove_divs()?;
    if relaxed.disjunct_count() > 1 {
        relaxed = relaxed.coalesce()?;
    }
    if relaxed.disjunct_count() <= MAX_EXACT_DISJUNCTS {
        return Ok(relaxed);
    }
    let hull = relaxed.simple_hull()?;
    let objective =
        without_limits(&hull)?.project_out(DimKind::Set, ..hull.dim(DimKind::Set) - 1)?;
    Ok(if objective.is_bounded()? { hull } else { relaxed })
}

impl Assumptions<'_> {
    /// Returns a fixed lower bound of a polynomial, which is valid where the domain has points.
    pub(crate) fn least(
        &mut self,
        domain: &Set,
        value: &Polynomial,
        site: ValueId,
    ) -> Attempt<Polynomial> {
        if let Some((packing, row)) = Packing::of(value) {
            let start = self.least_start(domain, &packing, &row, site)?;
            return Ok(&start + &self.least(domain, &(value - &packing.start(&row)), site)?);
        }
        let mut bound = value.fixed_part();
        let mut subscripts = Subscripts::new();
        for (monomial, stride) in value.strides() {
            let unit = stride.primitive();
            let times =
                stride.div_exact(&unit).expect("a polynomial is a multiple of its primitive part");
            if let ([only], 1) = (&monomial[..], degree(&monomial)) {
                let subscript = subscripts.entry(unit).or_default();
                *subscript = &*subscript + &(&times * &only.clone().into());
                continue;
            }
            // A product of natural numbers is extreme where all its factors are.
            self.require(domain, &unit, Assumption::Positive, site)?;
            let mut product = stride;
            for atom in &monomial {
                let factor = match atom {
                    Atom::Triangle(side) => Polynomial::clone(side),
                    _ => atom.clone().into(),
                };
                self.require(domain, &factor, Assumption::Positive, site)?;
                let mut extreme = match times.constant_term().is_negative() {
                    true => -&self.minimum(domain, &-&factor)?,
                    false => self.minimum(domain, &factor)?,
                };
                if let Atom::Triangle(_) = atom {
                    extreme = Polynomial::triangle(extreme);
                }
                product = &product * &extreme;
            }
            bound = &bound + &product;
        }
        // A diagonal's stride `n + 1` is a row and a column, and its counter belongs in both
        // subscripts. Whether `n - 1` is such a stride or the length of a row cannot be told.
        let rises = |unit: &Polynomial| unit.terms().all(|(_, k)| k.is_positive());
        let is_shifted =
            |unit: &Polynomial| unit.terms().filter(|(m, _)| !m.is_empty()).count() == 1;
        let rows = regroup(&subscripts, rises);
        let diagonals = regroup(&rows, is_shifted);
        let first = self.least_sum(domain, &rows, site)?;
        if diagonals == rows {
            return Ok(&bound + &first);
        }
        let second = self.least_sum(domain, &diagonals, site)?;
        let floors = self.lower_bounds()?;
        Ok(&bound
            + &if self.is_natural(&(&first - &second), &floors) {
                first
            } else if self.is_natural(&(&second - &first), &floors) {
                second
            } else {
                let both = [self.symbols.formula(&first)?, self.symbols.formula(&second)?];
                self.symbols.computed(Formula::greatest(both), "extreme")
            })
    }

    /// Returns the least start of a row of a triangle, and assumes that the starts only rise or fall.
    fn least_start(
        &mut self,
        domain: &Set,
        packing: &Packing,
        row: &Polynomial,
        site: ValueId,
    ) -> Attempt<Polynomial> {
        let trend =
            if packing.slope.is_zero() { packing.curvature.clone() } else { packing.slope.trend() };
        let sign = Int::from(if trend.is_negative() { -1 } else { 1 });
        // Each row but the first has a rise, and the rises are affine.
        let first = self.minimum(domain, row)?;
        let last = -&self.minimum(domain, &-row)?;
        for end in [&first.plus(1), &last] {
            let several = domain.intersect(&self.symbols.negative(&(&first - &last))?)?;
            self.require(&several, &packing.rise(end).scale(&sign), Assumption::Positive, site)?;
        }
        Ok(packing.start(if sign.is_negative() { &last } else { &first }))
    }

    fn least_sum(
        &mut self,
        domain: &Set,
        subscripts: &Subscripts,
        site: ValueId,
    ) -> Attempt<Polynomial> {
        let mut bound = Polynomial::ZERO;
        for (unit, subscript) in subscripts {
            let mut term = unit * &self.minimum(domain, subscript)?;
            if unit.trend().is_zero() && !self.is_never_negative(domain, unit)? {
                // A difference of sizes may go either way.
                let other = unit * &-&self.minimum(domain, &-subscript)?;
                let ends = [self.symbols.formula(&term)?, self.symbols.formula(&other)?];
                term = self.symbols.computed(Formula::least(ends), "extreme");
            } else {
                self.require(domain, unit, Assumption::Positive, site)?;
            }
            bound = &bound + &term;
        }
        Ok(bound)
    }

    fn is_never_negative(&mut self, domain: &Set, fixed: &Polynomial) -> Attempt<bool> {
        Ok(fixed.degree() <= 1
            && self.in_context(&self.symbols.negative(fixed)?.intersect(domain)?)?.is_empty()?)
    }

    /// Returns the least value of a linear polynomial, where the domain has points. One that has
    /// several cases becomes a parameter.
    pub(crate) fn minimum(&mut self, domain: &Set, value: &Polynomial) -> Attempt<Polynomial> {
        let mut value = value.clone();
        for (atom, [_, dividend]) in self.symbols.data_in(&value) {
            let falls = value.terms().any(|(m, k)| m.contains(&atom) && k.is_negative());
            if let Some(divisor) = self.symbols.divisor(&atom) {
                let extreme = match falls {
                    true => -&self.minimum(domain, &-&dividend)?,
                    false => self.minimum(domain, &dividend)?,
                };
                value = value.substitute(&atom, &self.symbols.steps(&extreme, &divisor)?);
            }
        }
        let value = self.symbols.least_over_data(&value);
        let fixed = value.fixed_part();
        let scale = (&value - &fixed).content();
        if scale.is_zero() {
            return Ok(fixed);
        }
        let varying = (&value - &fixed).map_coefficients(|k| k.div_floor(&scale));
        let known =
            self.minima.iter().find(|(set, p, _)| *p == varying && set.is_obviously_equal(domain));
        if let Some((_, _, least)) = known {
            return Ok(&least.scale(&scale) + &fixed);
        }
        let objective = domain.dim(DimKind::Set);
        let graph = domain.add_dims(DimKind::Set, 1)?;
        let graph = graph
            .constrain(self.symbols.expr(&varying, DimKind::Set).equals(Dim::set(objective)))?;

        let least = self.least_coordinate(&graph, relax)?;
        self.minima.push((domain.clone(), varying, least.clone()));
        Ok(&least.scale(&scale) + &fixed)
    }

    /// Returns the exact ends of a set of integers, where it has any.
    pub(crate) fn range(&mut self, integers: &Set) -> Attempt<[Polynomial; 2]> {
        let mirrored = integers
            .add_dims(DimKind::Set, 1)?
            .constrain((Expr::from(Dim::set(0)) + Dim::set(1)).equals(0))?;
        let [least, most] =
            [integers, &mirrored].map(|set| self.least_coordinate(set, |same| Ok(same.clone())));
        Ok([least?, -&most?])
    }

    /// Returns the least value of the last dimension in the superset that `widen` makes of a set.
    fn least_coordinate(
        &mut self,
        graph: &Set,
        widen: fn(&Set) -> Attempt<Set>,
    ) -> Attempt<Polynomial> {
        // The parameters that the set does not mention would only slow the search.
        let graph = self.admit_set(graph)?;
        let others = self.context.param_ids().iter().filter(|id| !graph.param_ids().contains(id));
        let context =
            self.context.project_out_params(&Vec::from_iter(others.cloned()))?.remove_divs()?;
        let function =
            widen(&graph.intersect_params(&context)?)?.dim_min(graph.dim(DimKind::Set) - 1)?;
        let function = function.intersect_domain(&self.context)?.coalesce()?;
        let cases = Vec::from_iter(function.pieces().map(|(_, aff)| self.symbols.polynomial(aff)));
        Ok(match &cases[..] {
            [] => Polynomial::ZERO,
            [first, rest @ ..] if rest.iter().all(|other| other == first) => first.clone(),
            _ => self.symbols.computed(Formula::from_pw_aff(&function)?, "extreme"),
        })
    }
}
