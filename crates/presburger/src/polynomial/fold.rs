//! Maxima and minima of quasi-polynomials, which are the values of bounds.

use super::piecewise::{PwFold, PwQPolynomial, sealed};
use super::quasi::{QPolynomial, Quantity};
use crate::counting::extrema::{Extrema, Extremum};
use crate::error::{Error, Result};
use crate::function::common_domain;
use crate::relation::{Point, Set};
use crate::space::Space;

/// The greatest or the least of one or more quasi-polynomials: `max(0, n^2 - 4 * n)`.
#[derive(Clone, Debug)]
#[doc(alias = "isl_qpolynomial_fold")]
pub struct Fold {
    pub(crate) kind: Extremum,
    /// On one domain.
    pub(crate) members: Vec<QPolynomial>,
}

/// An upper or a lower bound, with what is known of it.
#[derive(Clone, Debug)]
pub enum Bound<T> {
    /// Wherever the bound has a value, the function takes that value.
    Tight(T),
    /// The function never passes the bound, and may not reach it.
    Loose(T),
}

impl<T> Bound<T> {
    pub(super) fn new(value: T, is_tight: bool) -> Bound<T> {
        if is_tight { Bound::Tight(value) } else { Bound::Loose(value) }
    }

    /// Whether the bound is known to be the extreme value.
    pub fn is_tight(&self) -> bool {
        matches!(self, Bound::Tight(_))
    }

    /// The bound, tight or not.
    pub fn value(&self) -> &T {
        let (Bound::Tight(value) | Bound::Loose(value)) = self;
        value
    }

    /// The bound, tight or not.
    pub fn into_value(self) -> T {
        let (Bound::Tight(value) | Bound::Loose(value)) = self;
        value
    }
}

impl Fold {
    /// Whether this is a maximum or a minimum.
    pub fn kind(&self) -> Extremum {
        self.kind
    }

    /// The quasi-polynomials.
    #[doc(alias = "foreach_qpolynomial")]
    pub fn members(&self) -> &[QPolynomial] {
        &self.members
    }

    /// The value at a point.
    pub fn eval(&self, point: &Point) -> Result<Quantity> {
        let values = self.members.iter().map(|own| own.eval(point)).collect::<Result<Vec<_>>>()?;
        let extreme = match self.kind {
            Extremum::Min => values.into_iter().min(),
            Extremum::Max => values.into_iter().max(),
        };
        Ok(extreme.expect("a fold has a member"))
    }
}

/// The kind that all formulas have. Where there is none, it does not matter.
pub(super) fn check_one_kind(
    mut kinds: impl Iterator<Item = Option<Extremum>>,
) -> Result<Extremum> {
    let first = kinds.next().flatten();
    match kinds.all(|kind| kind == first) {
        true => Ok(first.unwrap_or(Extremum::Max)),
        false => Err(Error::invalid("a maximum and a minimum do not combine")),
    }
}

impl sealed::Members for Fold {
    fn members_of(&self) -> &[QPolynomial] {
        &self.members
    }

    fn kind_of(&self) -> Option<Extremum> {
        Some(self.kind)
    }

    fn assemble(kind: Option<Extremum>, members: Vec<QPolynomial>) -> Option<Fold> {
        Some(Fold { kind: kind?, members })
    }

    fn value_of(&self, point: &Point) -> Result<Quantity> {
        self.eval(point)
    }

    fn combined(domain: &Space, pieces: &[(Set, Fold)]) -> Result<Vec<(Set, Fold)>> {
        let kind = check_one_kind(pieces.iter().map(|(_, fold)| Some(fold.kind)))?;
        let mut extrema = Extrema::new(domain.width(), kind);
        for (set, fold) in pieces {
            fold.members
                .iter()
                .try_for_each(|own| extrema.add_values(&set.piece().disjuncts, own.unnamed()))?;
        }
        Ok(extrema.finish(domain)?.0)
    }
}

impl PwFold {
    /// The value at a point, or `None` outside the pieces.
    pub fn eval(&self, point: &Point) -> Result<Option<Quantity>> {
        self.eval_within(point)
    }

    /// The extreme of both where both have a value, and elsewhere the one that has.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) for a maximum and a minimum.
    pub fn fold(&self, other: &PwFold) -> Result<PwFold> {
        self.combine("fold", other)
    }

    /// The sum, on the domain of `self`.
    pub fn add(&self, other: &PwQPolynomial) -> Result<PwFold> {
        let domain = common_domain("add", &self.domain, &other.domain)?;
        let (own, other) = (self.rebased(&domain), other.rebased(&domain));
        let mut pieces = own.subtract_domain(&other.domain()?)?.pieces;
        for (set, summand) in &other.pieces {
            pieces.extend(own.intersect_domain(set)?.map(|own| own.add(summand))?.pieces);
        }
        Ok(PwFold { domain, pieces })
    }

    /// The product with a constant. A negative one turns a maximum into a minimum, and back.
    pub fn scale(&self, factor: impl Into<Quantity>) -> Result<PwFold> {
        let factor = factor.into();
        let mut scaled = self.map(|member| member.scale(factor.clone()))?;
        for (_, Fold { kind, .. }) in scaled.pieces.iter_mut().filter(|_| factor < 0.into()) {
            *kind = if *kind == Extremum::Max { Extremum::Min } else { Extremum::Max };
        }
        Ok(scaled)
    }
}
