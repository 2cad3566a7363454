//! The operations that remove dimensions: counts, sums and bounds.

use super::fold::{Bound, check_one_kind};
use super::piecewise::{Formula, PwFold, PwFormula, PwQPolynomial};
use super::quasi::QPolynomial;
use super::union::{UnionPwFold, UnionPwFormula, UnionPwQPolynomial};
use crate::algebra::properties::is_bounded;
use crate::algebra::{self, quantifiers};
use crate::cardinality::count;
use crate::counting::extrema::{Extrema, Extremum};
use crate::counting::poly::Poly;
use crate::counting::total::Extended;
use crate::counting::total::Total;
use crate::counting::{add_sum_over, shadow};
use crate::error::Result;
use crate::function::PwMultiAff;
use crate::int::Int;
use crate::relation::marker::{Form, OneSpace, Pairs, Points};
use crate::relation::{Map, Piece, Relation, Set, UnionMap};
use crate::row::Row;
use crate::space::{Params, Space};
use crate::system::Locals;

/// The space that a sum over this domain leaves: the first tuple of pairs, and else the parameters.
fn remaining(domain: &Space) -> Space {
    let first = domain.tuple().and_then(|tuple| tuple.factors()).map(|(first, _)| first.clone());
    Space::of(&domain.params, None, first)
}

/// The items for each space that they have, in the order in which those appear.
fn by_space<T>(
    items: impl IntoIterator<Item = T>,
    space: impl Fn(&T) -> Space,
) -> Vec<(Space, Vec<T>)> {
    let (mut groups, mut places) = (Vec::<(Space, Vec<T>)>::new(), hashbrown::HashMap::new());
    for item in items {
        let place = *places.entry(space(&item)).or_insert_with_key(|space| {
            groups.push((space.clone(), Vec::new()));
            groups.len() - 1
        });
        groups[place].1.push(item);
    }
    groups
}

/// The number of points of all the pieces, for each point of a space that they all begin with.
fn card<'a>(pieces: impl IntoIterator<Item = &'a Piece>, domain: Space) -> Result<PwQPolynomial> {
    let (kept, mut constant) = (domain.width(), Int::ZERO);
    let mut total = Total::new(kept);
    for piece in pieces {
        let dims = piece.space.width();
        if !piece.involves(0..kept) && is_bounded(&piece.disjuncts, kept)? {
            let flat = Space::set(crate::Tuple::anonymous(dims - kept));
            constant += match kept {
                0 => count(&piece.disjuncts)?,
                _ => count(&piece.picked(flat, kept..dims)?.disjuncts)?,
            };
        } else {
            add_sum_over(&piece.disjuncts, (&Poly::one(), &Locals::none(dims)), &mut total)?;
        }
    }
    if !constant.is_zero() {
        total.is_disjoint = false;
        total.add(crate::system::System::universe(kept), Poly::constant(constant));
    }
    Ok(PwFormula { pieces: total.finish(&domain)?, domain })
}

fn sum<'a>(
    parts: impl IntoIterator<Item = &'a PwQPolynomial>,
    domain: Space,
) -> Result<PwQPolynomial> {
    let mut total = Total::new(domain.width());
    for (set, summand) in parts.into_iter().flat_map(|part| &part.pieces) {
        let disjuncts = &set.piece().disjuncts;
        match &summand.value {
            Extended::Finite(poly) => add_sum_over(disjuncts, (poly, &summand.locals), &mut total)?,
            Extended::Infinite { is_positive } => {
                total.add_infinity(&shadow(disjuncts, domain.width())?, *is_positive);
            }
        }
    }
    Ok(PwFormula { pieces: total.finish(&domain)?, domain })
}

fn bound<V: Formula>(
    parts: &[&PwFormula<V>],
    kind: Extremum,
    domain: Space,
) -> Result<Bound<PwFold>> {
    let mut extrema = Extrema::new(domain.width(), kind);
    for (set, value) in parts.iter().flat_map(|part| &part.pieces) {
        for member in value.members_of() {
            extrema.add_values(&set.piece().disjuncts, member.unnamed())?;
        }
    }
    let (pieces, is_tight) = extrema.finish(&domain)?;
    Ok(Bound::new(PwFormula { domain, pieces }, is_tight))
}

/// Whether a finite quasi-polynomial is zero at every point of a set.
///
/// It is exactly if its square sums to zero on each bounded part, and one such part decides.
/// The set's points are a finite set plus sums of its rays. Along multiples of the rays that are
/// periods of all floors, the function is a polynomial, which its first `degree + 1` values fix.
pub(super) fn vanishes(set: &Set, value: &QPolynomial) -> Result<bool> {
    let Some(poly) = value.poly() else { return set.is_empty() };
    algebra::all(&quantifiers::define_all(&set.piece().disjuncts)?, |system| {
        let Some(mut point) = system.sample()? else { return Ok(true) };
        point.truncate(system.dims());
        if value.value_at(point) != 0 {
            return Ok(false);
        }
        // With the floors as dimensions, integer rays are such periods.
        let mut both = system.with_room(0);
        let poly = crate::counting::floors::transplant(poly, &value.locals, &mut both.locals, &[])?;
        let (cone, scale) = (crate::solve::Cone::over(&both)?, both.width());
        let steps = Int::from(poly.degree() + 1);
        for dim in 0..both.dims() {
            let (mut start, mut reach) = (Int::ZERO, Int::ZERO);
            for generator in cone.rays.iter().chain(&cone.lines) {
                match generator.involves(scale) {
                    true => {
                        start = start.max(generator.get(dim).abs().div_ceil(&generator.get(scale)))
                    }
                    false => reach += generator.get(dim).abs() * &steps,
                }
            }
            let limit = Row::constant(start + reach);
            both.extend([limit.clone().plus(&Row::unit(dim)), limit.minus(&Row::unit(dim))]);
        }
        let (floors, mut total) = (both.locals.clone(), Total::new(0));
        add_sum_over(&algebra::simplified(both), (&poly.times(&poly)?, &floors), &mut total)?;
        Ok(total.into_constant()?.is_zero())
    })
}

impl<F: Form> Relation<Points, F> {
    /// The number of points, as a function of the parameters. Where they are infinitely many, its
    /// value is [`Infinity`](crate::Quantity::Infinity).
    ///
    /// In a fixed dimension, the work grows with the digits of the constants and not with their
    /// values.
    ///
    /// ```
    /// # use presburger::Set;
    /// let triangle: Set = "[n] -> { [i, j] : 0 <= j <= i < n }".parse()?;
    /// assert_eq!(triangle.card()?.to_string(), "[n] -> { 1/2 * n^2 + 1/2 * n : n > 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn card(&self) -> Result<PwQPolynomial> {
        card(self.data.pieces(), Space::of(self.data.params(), None, None))
    }
}

impl<F: OneSpace> Relation<Pairs, F> {
    /// The number of images of each point.
    ///
    /// ```
    /// # use presburger::Map;
    /// let lines: Map = "{ Row[i] -> Line[l] : 0 <= 8l <= i }".parse()?;
    /// assert_eq!(lines.card()?.to_string(), "{ Row[i] -> 1 + floor(i/8) : i >= 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn card(&self) -> Result<PwQPolynomial> {
        card([self.piece()], self.space().domain())
    }
}

impl UnionMap {
    /// The number of images of each point, in all spaces together.
    pub fn card(&self) -> Result<UnionPwQPolynomial> {
        let groups = by_space(self.data.pieces(), |piece| piece.space.domain());
        let parts = groups.into_iter().map(|(domain, pieces)| card(pieces, domain));
        Ok(UnionPwFormula::of(self.data.params(), parts.collect::<Result<_>>()?))
    }
}

impl PwQPolynomial {
    /// The sum of the values, as a function of the parameters. On pairs `[x -> y]` the sum runs over
    /// `y` alone, and is a function of `x`.
    ///
    /// # Errors
    ///
    /// [`Unbounded`](crate::ErrorKind::Unbounded) if a piece that is no constant has infinitely many
    /// points to sum over.
    ///
    /// ```
    /// # use presburger::PwQPolynomial;
    /// let odd: PwQPolynomial = "[n] -> { [i] -> 2i + 1 : 0 <= i < n }".parse()?;
    /// assert_eq!(odd.sum()?.to_string(), "[n] -> { n^2 : n > 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn sum(&self) -> Result<PwQPolynomial> {
        sum([self], remaining(&self.domain))
    }

    /// The sum over the points of a set, as a function of the parameters.
    #[doc(alias = "set_apply_pw_qpolynomial")]
    pub fn sum_over(&self, set: &Set) -> Result<PwQPolynomial> {
        let within = self.intersect_domain(set)?;
        sum([&within], within.domain.to_params())
    }

    /// For each point, the sum over its images.
    #[doc(alias = "apply_pw_qpolynomial")]
    pub fn sum_through(&self, map: &Map) -> Result<PwQPolynomial> {
        self.on_images("sum_through", map)?.sum()
    }

    /// `x -> self(inner(x))`, and 0 where `inner` has no integer value.
    pub fn pullback(&self, inner: &(impl Clone + Into<PwMultiAff>)) -> Result<PwQPolynomial> {
        let inner: PwMultiAff = inner.clone().into();
        let values = self.on_images("pullback", &inner.to_map()?)?;
        sum([&values], inner.domain_space().over(&values.domain.params))
    }

    /// An upper bound on the values within the pieces, over the same points as [`sum`](Self::sum).
    ///
    /// ```
    /// # use presburger::PwQPolynomial;
    /// let live: PwQPolynomial = "[n] -> { [i, j] -> i * j : 0 <= j <= i < n }".parse()?;
    /// let most = live.upper_bound()?;
    /// assert!(most.is_tight());
    /// assert_eq!(most.value().to_string(), "[n] -> { max(n^2 - 2 * n + 1) : n > 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("bound", "ub"))]
    pub fn upper_bound(&self) -> Result<Bound<PwFold>> {
        bound(&[self], Extremum::Max, remaining(&self.domain))
    }

    /// A lower bound on the values within the pieces, over the same points as [`sum`](Self::sum).
    #[doc(alias = "lb")]
    pub fn lower_bound(&self) -> Result<Bound<PwFold>> {
        bound(&[self], Extremum::Min, remaining(&self.domain))
    }
}

impl PwFold {
    /// An upper bound on a maximum or a lower one on a minimum, over the same points as a
    /// [`sum`](PwFormula::sum).
    pub fn bound(&self) -> Result<Bound<PwFold>> {
        let kind = self.pieces.first().map_or(Extremum::Max, |(_, fold)| fold.kind);
        bound(&[self], kind, remaining(&self.domain))
    }

    /// For each point, a bound over its images.
    #[doc(alias = "apply_pw_qpolynomial_fold")]
    pub fn bound_through(&self, map: &Map) -> Result<Bound<PwFold>> {
        self.on_images("bound_through", map)?.bound()
    }
}

/// The bound of each space that is left of some parts.
fn bounds<V: Formula>(
    params: &Params,
    parts: &[PwFormula<V>],
    kind: Extremum,
) -> Result<Bound<UnionPwFold>> {
    let groups = by_space(parts, |part| remaining(&part.domain));
    let each = groups.into_iter().map(|(domain, parts)| bound(&parts, kind, domain));
    let each = each.collect::<Result<Vec<_>>>()?;
    let is_tight = each.iter().all(Bound::is_tight);
    Ok(Bound::new(
        UnionPwFormula::of(params, each.into_iter().map(Bound::into_value).collect()),
        is_tight,
    ))
}

fn sums(params: &Params, parts: &[PwQPolynomial]) -> Result<UnionPwQPolynomial> {
    let groups = by_space(parts, |part| remaining(&part.domain));
    let each = groups.into_iter().map(|(domain, parts)| sum(parts, domain));
    Ok(UnionPwFormula::of(params, each.collect::<Result<_>>()?))
}

impl<V: Formula> UnionPwFormula<V> {
    /// The function on the pairs of each map whose range it has, and the parameters of those.
    fn on_images(&self, map: &UnionMap) -> Result<(Params, Vec<PwFormula<V>>)> {
        let params = map.data.params().merged(&self.params);
        let mut parts = Vec::new();
        for map in map.align_params(&params).iter() {
            let fits = |own: &&PwFormula<V>| own.domain.has_equal_tuples(&map.space().range());
            for part in self.parts.iter().filter(fits) {
                parts.push(part.on_images("apply", &map)?);
            }
        }
        Ok((params, parts))
    }
}

impl UnionPwQPolynomial {
    /// The [sum](PwFormula::sum) of all parts.
    pub fn sum(&self) -> Result<UnionPwQPolynomial> {
        sums(&self.params, &self.parts)
    }

    /// The sum over the points of a set, as a function of the parameters.
    #[doc(alias = "union_set_apply_union_pw_qpolynomial")]
    pub fn sum_over(&self, set: &crate::UnionSet) -> Result<PwQPolynomial> {
        let within = self.intersect_domain(set)?;
        sum(&within.parts, Space::of(&within.params, None, None))
    }

    /// For each point, the sum over its images.
    #[doc(alias = "apply_union_pw_qpolynomial")]
    pub fn sum_through(&self, map: &UnionMap) -> Result<UnionPwQPolynomial> {
        let (params, parts) = self.on_images(map)?;
        sums(&params, &parts)
    }

    /// The [upper bound](PwFormula::upper_bound) of all parts.
    pub fn upper_bound(&self) -> Result<Bound<UnionPwFold>> {
        bounds(&self.params, &self.parts, Extremum::Max)
    }

    /// The [lower bound](PwFormula::lower_bound) of all parts.
    pub fn lower_bound(&self) -> Result<Bound<UnionPwFold>> {
        bounds(&self.params, &self.parts, Extremum::Min)
    }
}

impl UnionPwFold {
    fn kind(&self) -> Result<Extremum> {
        check_one_kind(
            self.parts.iter().flat_map(|part| &part.pieces).map(|(_, own)| Some(own.kind)),
        )
    }

    /// The [bound](PwFormula::bound) of all parts.
    pub fn bound(&self) -> Result<Bound<UnionPwFold>> {
        bounds(&self.params, &self.parts, self.kind()?)
    }

    /// A bound over the points of a set, as a function of the parameters.
    pub fn bound_over(&self, set: &crate::UnionSet) -> Result<Bound<UnionPwFold>> {
        let within = self.intersect_domain(set)?;
        let parts: Vec<&PwFold> = within.parts.iter().collect();
        let all = bound(&parts, self.kind()?, Space::of(&within.params, None, None))?;
        Ok(Bound::new(all.value().clone().into(), all.is_tight()))
    }

    /// For each point, a bound over its images.
    pub fn bound_through(&self, map: &UnionMap) -> Result<Bound<UnionPwFold>> {
        let (params, parts) = self.on_images(map)?;
        bounds(&params, &parts, self.kind()?)
    }
}
