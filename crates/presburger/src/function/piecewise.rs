//! Functions that have a different form on each of some disjoint sets.

use std::borrow::Cow;
use std::sync::Arc;

use num_rational::BigRational;

use super::aff::{check_domain, common_domain};
use super::{Aff, MultiAff, UnionPiecewise, Value, map_members, multi};
use crate::algebra::{self, Nearby};
use crate::error::{Error, Result};
use crate::expr::{Expr, Lowering};
use crate::relation::{Map, Piece, Point, Set};
use crate::space::{Dim, DimRef, Id, Space, Tuple};
use crate::wider::Wider;

/// A function given piece by piece, and undefined elsewhere. Use it as [`PwAff`] or [`PwMultiAff`].
///
/// ```
/// use presburger::PwAff;
///
/// let absolute: PwAff = "{ [i] -> [max(i, -i)] }".parse()?;
/// assert_eq!(absolute.to_string(), "{ [i] -> [(i)] : i >= 0; [i] -> [(-i)] : i < 0 }");
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone)]
pub struct Piecewise<V> {
    domain: Space,
    pub(crate) range: Tuple,
    /// Disjoint sets, which like their values are on exactly `domain`.
    pieces: Arc<[(Set, V)]>,
    pub(super) wider: Wider<UnionPiecewise<V>>,
}

/// A piecewise function with one value. Its methods are those of [`Piecewise`].
#[doc(alias = "isl_pw_aff")]
pub type PwAff = Piecewise<Aff>;

/// A piecewise function with a tuple of values. Its methods are those of [`Piecewise`].
#[doc(alias = "isl_pw_multi_aff")]
pub type PwMultiAff = Piecewise<MultiAff>;

/// The set in `space`, which has all its parameters, and its tuple if it has one.
pub(super) fn placed(set: &Set, space: &Space) -> Set {
    if set.space() == space {
        set.clone()
    } else {
        Set::from_piece(set.piece().placed(space.clone(), [0, 0]))
    }
}

fn are_alike<V: Value>(left: &V, right: &V) -> bool {
    left.members_of()
        .iter()
        .zip(right.members_of())
        .all(|(left, right)| left.is_obviously_equal(right))
}

/// Whether the values are equal throughout `set`.
fn agree_on<V: Value>(set: &Set, left: &V, right: &V) -> Result<bool> {
    algebra::all(left.members_of().iter().zip(right.members_of()), |(left, right)| {
        set.is_subset(&left.eq_set(right)?)
    })
}

impl<V: Value> Piecewise<V> {
    /// The sets are disjoint. They and the values have any parameters, and the tuple of `domain` or none.
    pub(crate) fn from_parts(domain: &Space, range: Tuple, mut pieces: Vec<(Set, V)>) -> Self {
        let spaces = pieces.iter().flat_map(|(set, value)| [set.space(), value.domain_of()]);
        let domain = domain
            .over(&spaces.fold(domain.params.clone(), |all, space| all.merged(&space.params)));
        pieces.retain(|(set, _)| !set.is_obviously_empty());
        for (set, value) in &mut pieces {
            *set = placed(set, &domain);
            if *value.domain_of() != domain {
                *value = V::assemble(
                    &domain,
                    &range,
                    value
                        .members_of()
                        .iter()
                        .map(|member| member.rebased(&domain).into_owned())
                        .collect(),
                );
            }
        }
        Piecewise { domain, range, pieces: pieces.into(), wider: Wider::default() }
    }

    pub(super) fn with(&self, pieces: Vec<(Set, V)>) -> Self {
        Self::from_parts(&self.domain, self.range.clone(), pieces)
    }

    /// The function on `domain`, which has all its parameters, and its tuple if it has one.
    pub(super) fn rebased(&self, domain: &Space) -> Cow<'_, Self> {
        if self.domain == *domain {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(Self::from_parts(domain, self.range.clone(), self.pieces.to_vec()))
        }
    }

    /// The same members as another type of value, which can hold them.
    pub(crate) fn converted<W: Value>(&self) -> Piecewise<W> {
        let range = if W::IS_SCALAR { Tuple::anonymous(1) } else { self.range.clone() };
        let pieces = self.pieces().map(|(set, value)| {
            (set.clone(), W::assemble(&self.domain, &range, value.members_of().to_vec()))
        });
        Piecewise {
            pieces: pieces.collect(),
            domain: self.domain.clone(),
            range,
            wider: Wider::default(),
        }
    }

    /// The function that is `value` on `domain`, and undefined elsewhere.
    #[doc(alias = "alloc")]
    pub fn new(domain: &Set, value: V) -> Result<Self> {
        Self::from(value).intersect_domain(domain)
    }

    /// The space on which the function is defined.
    #[doc(alias = "get_domain_space")]
    pub fn domain_space(&self) -> &Space {
        &self.domain
    }

    /// The same function, with these parameters first and then the others that it has.
    #[must_use]
    pub fn align_params(&self, params: &[Id]) -> Self {
        self.rebased(&self.domain.aligned(params)).into_owned()
    }

    /// The same function on another domain, whose dimensions include each one that it depends on.
    /// `sources` says where in `domain` each old parameter and dimension is, or `None` for one that
    /// is dropped. This inserts, drops, moves and renames dimensions.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if a dropped one is used, or two have one source.
    ///
    /// ```
    /// # use presburger::{Dim, PwAff, Space, Tuple};
    /// let bound: PwAff = "[n] -> { [i, j] -> [n - i] : i > 0 }".parse()?;
    /// let domain = Space::set(Tuple::from_names(["n", "k"]).with_id("S")).with_params(["i"]);
    /// let moved = bound.relocate(&domain, &[Some(Dim::set(0)), Some(Dim::param(0)), None])?;
    /// assert_eq!(moved.to_string(), "[i] -> { S[n, k] -> [(-i + n)] : i > 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias(
        "insert_dims",
        "add_dims",
        "drop_dims",
        "move_dims",
        "set_tuple_id",
        "unbind_params"
    ))]
    pub fn relocate(&self, domain: &Space, sources: &[Option<Dim>]) -> Result<Self> {
        check_domain("relocate", domain)?;
        if sources.len() != self.domain.width() {
            return Err(Error::wrong_space(
                "relocate",
                &format!("{} parameters and dimensions", sources.len()),
                &self.domain,
            ));
        }
        let mut target = Vec::with_capacity(sources.len());
        for (old, source) in self.domain.dims().zip(sources) {
            let column = self.domain.column_of(old);
            let is_used = |(set, value): (&Set, &V)| {
                set.piece().involves(column..column + 1)
                    || value.members_of().iter().any(|member| member.involves(old) == Ok(true))
            };
            match source.map(|dim| domain.column(dim)).transpose()? {
                Some(new) if !target.contains(&new) => target.push(new),
                None if !self.pieces().any(is_used) => target.push(usize::MAX),
                _ => {
                    return Err(Error::invalid(format!(
                        "{} has no place of its own",
                        DimRef::from(old)
                    ))
                    .during("relocate"));
                }
            }
        }
        let dropped = target.iter_mut().filter(|column| **column == usize::MAX);
        dropped.zip(domain.width()..).for_each(|(column, hidden)| *column = hidden);
        let moved = |(set, value): (&Set, &V)| {
            let value = map_members(value, domain, |member| Ok(member.moved(domain, &target)))?;
            Ok((Set::from_piece(set.piece().moved(domain.clone(), &target)?), value))
        };
        Ok(Self::from_parts(
            domain,
            self.range.clone(),
            self.pieces().map(moved).collect::<Result<_>>()?,
        ))
    }

    /// The disjoint sets, and the function on each.
    #[doc(alias = "foreach_piece")]
    pub fn pieces(
        &self,
    ) -> impl ExactSizeIterator<Item = (&Set, &V)> + DoubleEndedIterator + Clone {
        self.pieces.iter().map(|(set, value)| (set, value))
    }

    /// Where the function is defined.
    pub fn domain(&self) -> Result<Set> {
        Ok(self.defined_on())
    }

    pub(super) fn defined_on(&self) -> Set {
        let disjuncts = self.pieces().flat_map(|(set, _)| set.piece().disjuncts.iter().cloned());
        Set::from_piece(Piece { space: self.domain.clone(), disjuncts: disjuncts.collect() })
    }

    fn restricted(
        &self,
        operation: &'static str,
        set: &Set,
        restrict: fn(&Set, &Set) -> Result<Set>,
    ) -> Result<Self> {
        let domain = common_domain(operation, &self.domain, set.space())?;
        let (own, set, mut pieces) = (self.rebased(&domain), placed(set, &domain), Vec::new());
        let disjuncts = &set.piece().disjuncts;
        let nearby = Nearby::new(disjuncts, own.pieces.len())?;
        for (piece, value) in own.pieces() {
            let rest = if nearby.is_trivial() {
                restrict(piece, &set)?
            } else {
                let near = nearby.near_any(&piece.piece().disjuncts)?;
                let near = set.piece().with(near.map(|index| disjuncts[index].clone()).collect());
                restrict(piece, &Set::from_piece(near))?
            };
            push_inhabited(&mut pieces, rest, || Ok(value.clone()))?;
        }
        Ok(own.with(pieces))
    }

    /// The function within a set, which may be a condition on the parameters.
    pub fn intersect_domain(&self, set: &Set) -> Result<Self> {
        self.restricted("intersect_domain", set, Set::intersect)
    }

    /// The function where the parameters satisfy a condition.
    pub fn intersect_params(&self, condition: &Set) -> Result<Self> {
        self.intersect_domain(super::on_params("intersect_params", condition)?)
    }

    /// The function outside a set.
    pub fn subtract_domain(&self, set: &Set) -> Result<Self> {
        self.restricted("subtract_domain", set, Set::subtract)
    }

    pub(super) fn map_members(&self, change: impl Fn(&Aff) -> Result<Aff>) -> Result<Self> {
        let pieces = self
            .pieces()
            .map(|(set, value)| Ok((set.clone(), map_members(value, &self.domain, &change)?)));
        Ok(self.with(pieces.collect::<Result<_>>()?))
    }

    /// Visits each pair of pieces that meet, with their overlap. Returns the space of those overlaps.
    pub(super) fn overlaps(
        &self,
        operation: &'static str,
        other: &Self,
        visit: impl FnMut(Set, &V, &V) -> Result<()>,
    ) -> Result<Space> {
        if self.range != other.range {
            return Err(Error::mismatch(
                operation,
                &Space::set(self.range.clone()),
                &Space::set(other.range.clone()),
            ));
        }
        self.overlaps_in_any_range(operation, other, visit)
    }

    pub(super) fn overlaps_in_any_range(
        &self,
        operation: &'static str,
        other: &Self,
        mut visit: impl FnMut(Set, &V, &V) -> Result<()>,
    ) -> Result<Space> {
        let domain = common_domain(operation, &self.domain, &other.domain)?;
        let (left, right) = (self.rebased(&domain), other.rebased(&domain));
        let sets = right.pieces().map(|(set, _)| &set.piece().disjuncts[..]);
        let nearby = Nearby::of_unions(sets, left.pieces.len())?;
        for (own, value) in left.pieces() {
            for index in nearby.near_any(&own.piece().disjuncts)? {
                let (theirs, their_value) = &right.pieces[index];
                let both = own.intersect(theirs)?;
                if !both.is_empty()? {
                    visit(both, value, their_value)?;
                }
            }
        }
        Ok(domain)
    }

    pub(super) fn zip_members(
        &self,
        operation: &'static str,
        other: &Self,
        combine: fn(&Aff, &Aff) -> Result<Aff>,
    ) -> Result<Self> {
        let mut pieces = Vec::new();
        let domain = self.overlaps(operation, other, |both, left, right| {
            let members = left
                .members_of()
                .iter()
                .zip(right.members_of())
                .map(|(left, right)| combine(left, right));
            let value = V::assemble(both.space(), &self.range, members.collect::<Result<_>>()?);
            pieces.push((both, value));
            Ok(())
        })?;
        Ok(Self::from_parts(&domain, self.range.clone(), pieces))
    }

    /// `combined`, which is defined where both are, extended by each where only that one is.
    pub(super) fn or_either(&self, other: &Self, combined: &Self) -> Result<Self> {
        let (own, theirs) =
            (self.subtract_domain(&other.domain()?)?, other.subtract_domain(&self.domain()?)?);
        Ok(combined.with([&own.pieces[..], &combined.pieces, &theirs.pieces].concat()))
    }

    /// The sum where both are defined, and either one where only that one is.
    pub fn union_add(&self, other: &Self) -> Result<Self> {
        let sum = self.add(other)?;
        if sum.pieces.is_empty() {
            return Ok(sum.with([&self.pieces[..], &other.pieces].concat()));
        }
        self.or_either(other, &sum)
    }

    /// [`union_add`](Self::union_add) of one or more functions, by halves so that no piece is copied often.
    pub(crate) fn union_sum(parts: &[Self]) -> Result<Self> {
        if let [only] = parts {
            return Ok(only.clone());
        }
        let (earlier, later) = parts.split_at(parts.len() / 2);
        Self::union_sum(earlier)?.union_add(&Self::union_sum(later)?)
    }

    /// `then` in `condition`, and `otherwise` outside it.
    #[doc(alias = "cond")]
    pub fn select(condition: &Set, then: &Self, otherwise: &Self) -> Result<Self> {
        then.intersect_domain(condition)?.union_add(&otherwise.subtract_domain(condition)?)
    }

    /// A simpler function with the same domain and values within `context`.
    #[doc(alias = "gist_params")]
    pub fn gist(&self, context: &Set) -> Result<Self> {
        let domain = common_domain("gist", &self.domain, context.space())?;
        let (own, context, mut pieces) =
            (self.rebased(&domain), placed(context, &domain), Vec::new());
        let mut taken = Set::from_piece(Piece::empty(domain.clone()));
        for (set, value) in own.pieces() {
            let within = set.intersect(&context)?;
            if !within.is_empty()? {
                // Outside the context, the simpler sets may overlap.
                let simpler = set.gist(&context)?.subtract(&taken)?;
                taken = taken.union(&simpler)?;
                pieces.push((simpler, map_members(value, &domain, |member| member.gist(&within))?));
            }
        }
        Ok(own.with(pieces))
    }

    /// The same function in fewer pieces: one takes over another on which it has the same values.
    pub fn coalesce(&self) -> Result<Self> {
        let mut merged: Vec<(Set, V)> = Vec::new();
        'pieces: for (set, value) in self.pieces() {
            if let Some((known, _)) = merged.iter_mut().find(|(_, known)| are_alike(known, value)) {
                *known = known.union(set)?;
                continue;
            }
            for (known, known_value) in &mut merged {
                if !agree_on(set, known_value, value)? {
                    if !agree_on(known, known_value, value)? {
                        continue;
                    }
                    *known_value = value.clone();
                }
                *known = known.union(set)?;
                continue 'pieces;
            }
            merged.push((set.clone(), value.clone()));
        }
        Ok(self.with(
            merged
                .into_iter()
                .map(|(set, value)| Ok((set.coalesce()?, value)))
                .collect::<Result<_>>()?,
        ))
    }

    /// `x -> self(inner(x))`, where both are defined. `inner` must have integer values.
    #[doc(alias("pullback_multi_aff", "pullback_pw_multi_aff"))]
    pub fn pullback(&self, inner: &(impl Clone + Into<PwMultiAff>)) -> Result<Self> {
        let inner: PwMultiAff = inner.clone().into();
        let own = self.rebased(&common_domain(
            "pullback",
            &self.domain,
            &Space::of(&inner.domain.params, None, Some(inner.range.clone())),
        )?);
        let (domain, mut pieces) = (inner.domain.over(&own.domain.params), Vec::new());
        for (within, function) in inner.rebased(&domain).pieces() {
            for (set, value) in own.pieces() {
                // Through a domain `[]` and back, if the function is one of parameters.
                let sources =
                    set.preimage(function)?.piece().relabelled(None, domain.range.clone());
                let composed = || map_members(value, &domain, |member| member.pullback(function));
                push_inhabited(
                    &mut pieces,
                    within.intersect(&Set::from_piece(sources))?,
                    composed,
                )?;
            }
        }
        Ok(Self::from_parts(&domain, self.range.clone(), pieces))
    }

    /// Whether the functions have the same domain and the same values on it.
    pub fn is_equal(&self, other: &Self) -> Result<bool> {
        if self.range != other.range || !self.domain()?.is_equal(&other.domain()?)? {
            return Ok(false);
        }
        let mut is_equal = true;
        self.overlaps("is_equal", other, |both, left, right| {
            agree_on(&both, left, right).map(|agree| is_equal &= agree)
        })?;
        Ok(is_equal)
    }

    /// The pairs of a point and its values, where those are integers. The domain of a function of
    /// parameters becomes `[]`.
    #[doc(alias("map_from_pw_aff", "map_from_pw_multi_aff", "as_map"))]
    pub fn to_map(&self) -> Result<Map> {
        let mut all = multi::graph(&self.domain, &self.range, &[], &[]);
        for (set, value) in self.pieces() {
            all.disjuncts.extend(
                multi::graph(&self.domain, &self.range, value.members_of(), &set.piece().disjuncts)
                    .disjuncts,
            );
        }
        Ok(Map::from_piece(all))
    }

    pub(super) fn piece_at(&self, point: &Point) -> Result<Option<&V>> {
        point.values_in("eval", &self.domain)?;
        self.pieces()
            .find_map(|(set, value)| {
                set.contains(point).map(|inside| inside.then_some(value)).transpose()
            })
            .transpose()
    }
}

pub(super) fn push_inhabited<V>(
    pieces: &mut Vec<(Set, V)>,
    set: Set,
    value: impl FnOnce() -> Result<V>,
) -> Result<()> {
    if !set.is_empty()? {
        pieces.push((set, value()?));
    }
    Ok(())
}

impl PwAff {
    /// An expression as a function on a space, with a piece for each way that its minima, maxima and
    /// selections can go.
    pub fn from_expr(domain: &Space, expr: impl Into<Expr>) -> Result<PwAff> {
        check_domain("from_expr", domain)?;
        let exprs = [expr.into()];
        let parts =
            Lowering::run(domain, |lowering| lowering.parts(&true.into(), &exprs, Aff::lowered))?;
        let pieces = parts
            .into_iter()
            .map(|(piece, mut values)| (Set::from_piece(piece), values.swap_remove(0)));
        Ok(PwAff::from_parts(domain, Tuple::anonymous(1), pieces.collect()))
    }

    /// The value at a point, if the function is defined there.
    pub fn eval(&self, point: &Point) -> Result<Option<BigRational>> {
        self.piece_at(point)?.map(|value| value.eval(point)).transpose()
    }
}

impl<V: Value> From<V> for Piecewise<V> {
    fn from(value: V) -> Self {
        let domain = value.domain_of().clone();
        Piecewise {
            range: value.range_of(),
            pieces: [(Set::from_piece(Piece::universe(domain.clone())), value)].into(),
            domain,
            wider: Wider::default(),
        }
    }
}

impl From<PwAff> for PwMultiAff {
    fn from(function: PwAff) -> PwMultiAff {
        function.converted()
    }
}
