//! Quasi-polynomials and their extremes, on disjoint pieces of one space.

use std::borrow::Cow;

use super::fold::Fold;
use super::quasi::{QPolynomial, Quantity, substitution};
use crate::algebra::{self, Nearby};
use crate::budget::charge;
use crate::counting::extrema::Extremum;
use crate::counting::total::Total;
use crate::error::{Error, Result};
use crate::function::{Aff, PwAff, check_domain, common_domain};
use crate::relation::{Map, Piece, Point, Set};
use crate::row::Row;
use crate::space::{DimKind, DimRef, Id, Space};
use crate::system::{ColumnMap, System};

pub(crate) mod sealed {
    use super::{Extremum, Point, QPolynomial, Quantity, Result, Set, Space};

    #[allow(unreachable_pub)]
    pub trait Members: Clone + Send + Sync {
        fn members_of(&self) -> &[QPolynomial];
        fn kind_of(&self) -> Option<Extremum>;
        /// `None` if this type is not of that kind.
        fn assemble(kind: Option<Extremum>, members: Vec<QPolynomial>) -> Option<Self>;
        fn value_of(&self, point: &Point) -> Result<Quantity>;
        /// Few disjoint pieces, with the sum or the extreme where the given ones overlap.
        fn combined(domain: &Space, pieces: &[(Set, Self)]) -> Result<Vec<(Set, Self)>>;
    }
}

/// What a piece of a [`PwFormula`] holds: a [`QPolynomial`] or a [`Fold`].
pub trait Formula: sealed::Members {}
impl Formula for QPolynomial {}
impl Formula for Fold {}

/// Formulas on disjoint sets of one space. Use it as [`PwQPolynomial`] or [`PwFold`].
#[derive(Clone)]
pub struct PwFormula<V> {
    pub(crate) domain: Space,
    /// Sets and formulas on that very space.
    pub(crate) pieces: Vec<(Set, V)>,
}

/// A piecewise quasi-polynomial, which is 0 outside its pieces:
/// `[n] -> { A[i] -> 1 + floor(i/3) : 0 <= i < n }`. Its methods are those of [`PwFormula`].
#[doc(alias = "isl_pw_qpolynomial")]
pub type PwQPolynomial = PwFormula<QPolynomial>;

/// A piecewise maximum or minimum, which has no value outside its pieces:
/// `[n] -> { max(0, n^2 - 4 * n) : n >= 0 }`. Its methods are those of [`PwFormula`].
#[doc(alias = "isl_pw_qpolynomial_fold")]
pub type PwFold = PwFormula<Fold>;

impl sealed::Members for QPolynomial {
    fn members_of(&self) -> &[QPolynomial] {
        std::slice::from_ref(self)
    }

    fn kind_of(&self) -> Option<Extremum> {
        None
    }

    fn assemble(kind: Option<Extremum>, mut members: Vec<QPolynomial>) -> Option<QPolynomial> {
        members.pop().filter(|_| kind.is_none())
    }

    fn value_of(&self, point: &Point) -> Result<Quantity> {
        self.eval(point)
    }

    fn combined(domain: &Space, pieces: &[(Set, Self)]) -> Result<Vec<(Set, Self)>> {
        let mut total = Total::new(domain.width());
        pieces
            .iter()
            .try_for_each(|(set, own)| total.add_piece(&set.piece().disjuncts, own.unnamed()))?;
        total.finish(domain)
    }
}

/// A formula of the same kind, with each member changed.
fn changed<V: Formula, E>(
    value: &V,
    change: impl Fn(&QPolynomial) -> Result<QPolynomial, E>,
) -> Result<V, E> {
    let members = value.members_of().iter().map(change).collect::<Result<_, E>>()?;
    Ok(V::assemble(value.kind_of(), members).expect("the kind is its own"))
}

/// Whether a piece may be left out, as the function has that value outside its pieces.
fn is_implied<V: Formula>(value: &V) -> bool {
    value.kind_of().is_none() && value.members_of()[0].is_obviously_zero()
}

/// The set in a space that has its parameters, and its tuple if it has one.
fn placed(set: &Set, space: &Space) -> Set {
    match set.space() == space {
        true => set.clone(),
        false => Set::from_piece(set.piece().placed(space.clone(), [0, 0])),
    }
}

impl<V: Formula> PwFormula<V> {
    /// The function without pieces: zero everywhere, or a fold that has no value.
    #[doc(alias = "zero")]
    pub fn empty(domain: &Space) -> Result<Self> {
        check_domain("empty", domain)?;
        Ok(PwFormula { domain: domain.clone(), pieces: Vec::new() })
    }

    /// The function with one piece.
    #[doc(alias = "alloc")]
    pub fn new(domain: &Set, value: V) -> Result<Self> {
        let space = value.members_of()[0].domain.clone();
        PwFormula { pieces: vec![(Set::universe(space.clone())?, value)], domain: space }
            .intersect_domain(domain)
    }

    /// Of pieces on this domain, which are only combined if some overlap.
    pub(crate) fn from_pieces(domain: Space, pieces: Vec<(Set, V)>) -> Result<Self> {
        let mut own = PwFormula { domain, pieces: Vec::with_capacity(pieces.len()) };
        pieces.into_iter().try_for_each(|(set, value)| own.push(set, value))?;
        super::fold::check_one_kind(own.pieces.iter().map(|(_, value)| value.kind_of()))?;
        let unions = own.pieces.iter().map(|(set, _)| &set.piece().disjuncts[..]);
        let nearby = Nearby::of_unions(unions, own.pieces.len())?;
        let is_apart = |(index, (set, _)): (usize, &(Set, V))| {
            let earlier =
                nearby.near_any(&set.piece().disjuncts)?.take_while(|&other| other < index);
            algebra::all(earlier, |other| own.pieces[other].0.is_disjoint(set))
        };
        if algebra::all(own.pieces.iter().enumerate(), is_apart)? {
            Ok(own)
        } else {
            own.coalesce()
        }
    }

    fn push(&mut self, set: Set, value: V) -> Result<()> {
        if !is_implied(&value) && !set.is_empty()? {
            self.pieces.push((set, value));
        }
        Ok(())
    }

    /// The space on which the function is defined.
    #[doc(alias = "get_domain_space")]
    pub fn domain_space(&self) -> &Space {
        &self.domain
    }

    /// The disjoint sets, each with its formula.
    #[doc(alias("foreach_piece", "n_piece"))]
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = (&Set, &V)> {
        self.pieces.iter().map(|(set, value)| (set, value))
    }

    /// The union of the pieces. A quasi-polynomial may be zero at some of its points.
    pub fn domain(&self) -> Result<Set> {
        let disjuncts = self.pieces.iter().flat_map(|(set, _)| &set.piece().disjuncts);
        let piece = Piece { space: self.domain.clone(), disjuncts: disjuncts.cloned().collect() };
        Set::from_piece(piece).coalesce()
    }

    pub(super) fn rebased(&self, domain: &Space) -> Cow<'_, Self> {
        if self.domain == *domain {
            return Cow::Borrowed(self);
        }
        let pieces = self.pieces.iter().map(|(set, value)| {
            let Ok(value) = changed::<_, std::convert::Infallible>(value, |own| {
                Ok(own.rebased(domain).into_owned())
            });
            (placed(set, domain), value)
        });
        Cow::Owned(PwFormula { domain: domain.clone(), pieces: pieces.collect() })
    }

    /// The same function, with these parameters first and then the others that it has.
    #[must_use]
    pub fn align_params(&self, params: &[Id]) -> Self {
        self.rebased(&self.domain.aligned(params)).into_owned()
    }

    /// The function with each member changed. Its domain stays.
    pub(super) fn map(&self, change: impl Fn(&QPolynomial) -> Result<QPolynomial>) -> Result<Self> {
        let mut pieces = Vec::with_capacity(self.pieces.len());
        for (set, value) in &self.pieces {
            let value = changed(value, &change)?;
            pieces.extend((!is_implied(&value)).then(|| (set.clone(), value)));
        }
        Ok(PwFormula { domain: self.domain.clone(), pieces })
    }

    fn restricted(
        &self,
        operation: &'static str,
        other: &Set,
        restrict: fn(&Set, &Set) -> Result<Set>,
    ) -> Result<Self> {
        let domain = common_domain(operation, &self.domain, other.space())?;
        let (other, mut result) = (placed(other, &domain), Self::empty(&domain)?);
        for (set, value) in &self.rebased(&domain).pieces {
            result.push(restrict(set, &other)?, value.clone())?;
        }
        Ok(result)
    }

    /// The function on a set only, which may be one of parameters.
    #[doc(alias = "intersect_params")]
    pub fn intersect_domain(&self, set: &Set) -> Result<Self> {
        self.restricted("intersect_domain", set, Set::intersect)
    }

    /// The function outside a set only.
    pub fn subtract_domain(&self, set: &Set) -> Result<Self> {
        self.restricted("subtract_domain", set, Set::subtract)
    }

    /// A simpler function with the same values in `context`.
    #[doc(alias = "gist_params")]
    pub fn gist(&self, context: &Set) -> Result<Self> {
        let within = self.intersect_domain(context)?.coalesce()?;
        let (context, mut result) = (placed(context, &within.domain), Self::empty(&within.domain)?);
        for (set, value) in &within.pieces {
            // Outside the context, simpler sets could come to overlap.
            let mut simpler = set.gist(&context)?;
            for (earlier, _) in &result.pieces {
                if !simpler.is_disjoint(earlier)? {
                    simpler = simpler.subtract(earlier)?.coalesce()?;
                }
            }
            result.push(simpler, changed(value, |member| member.gist(set))?)?;
        }
        Ok(result)
    }

    /// The same function in fewer pieces, with each formula simplified on its piece.
    pub fn coalesce(&self) -> Result<Self> {
        Ok(PwFormula {
            domain: self.domain.clone(),
            pieces: V::combined(&self.domain, &self.pieces)?,
        })
    }

    pub(super) fn combine(&self, operation: &'static str, other: &Self) -> Result<Self> {
        let domain = common_domain(operation, &self.domain, &other.domain)?;
        let pieces = [&self.rebased(&domain).pieces[..], &other.rebased(&domain).pieces].concat();
        PwFormula { domain, pieces }.coalesce()
    }

    /// The function with `value` in place of a dimension or parameter, which `value` may mention.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if `value` has a denominator.
    #[doc(alias = "fix_val")]
    pub fn substitute<'a>(&self, dim: impl Into<DimRef<'a>>, value: &Aff) -> Result<Self> {
        let dim = dim.into();
        let (domain, column, value) = substitution(&self.domain, dim, value)?;
        let (dims, dim) = (domain.width(), self.domain.find(dim)?);
        let target: ColumnMap =
            (0..dims).map(|own| if own == column { dims } else { own }).collect();
        let replace = |system: &System| {
            let mut moved = system.moved(dims, &target);
            let map = moved.locals.import(&value.locals, |dim| dim);
            moved.add_equality(value.numerator.remapped(|own| map[own]).minus(&Row::unit(dims)));
            moved
        };
        let mut result = Self::empty(&domain)?;
        for (set, formula) in &self.rebased(&domain).pieces {
            let set = Set::from_piece(set.piece().transformed(domain.clone(), replace)?);
            result.push(set, changed(formula, |member| member.substitute(dim, &value))?)?;
        }
        Ok(result)
    }

    /// The function of the pairs of a map that gives its value at their second point.
    pub(super) fn on_images(&self, operation: &'static str, map: &Map) -> Result<Self> {
        if self.domain.tuple().is_some_and(|own| Some(own) != map.space().range_tuple()) {
            return Err(Error::mismatch(operation, map.space(), &self.domain));
        }
        let params = map.space().params.merged(&self.domain.params);
        let (domain, inputs) = (map.space().over(&params).wrap(), map.dim(DimKind::In));
        let mut target = self.domain.params.positions_in(&params);
        target.extend((params.len() + inputs..).take(self.domain.dim(DimKind::Set)));
        let (pairs, mut pieces) = (map.piece().aligned(&params), Vec::new());
        for (set, value) in &self.pieces {
            let images = set.piece().spread(domain.width(), &target);
            let disjuncts = algebra::intersect(&pairs.disjuncts, &images)?;
            let value = changed::<_, Error>(value, |member| Ok(member.moved(&domain, &target)))?;
            pieces.push((Set::from_piece(Piece { space: domain.clone(), disjuncts }), value));
        }
        Ok(PwFormula { domain, pieces })
    }

    pub(super) fn eval_within(&self, point: &Point) -> Result<Option<Quantity>> {
        let own = Point::new(self.domain.clone(), point.values_in("eval", &self.domain)?)?;
        for (set, value) in &self.pieces {
            if set.contains(&own)? {
                return value.value_of(&own).map(Some);
            }
        }
        Ok(None)
    }

    /// The function on the points of a finite set, with a constant piece for each. Parameters count
    /// as coordinates.
    ///
    /// # Errors
    ///
    /// [`Unbounded`](crate::ErrorKind::Unbounded) if the function is defined at infinitely many.
    pub fn tabulate(&self, points: &Set) -> Result<Self> {
        let within = self.intersect_domain(points)?;
        let mut result = Self::empty(&within.domain)?;
        for (set, value) in &within.pieces {
            let is_idle = |&column: &usize| {
                !set.piece().involves(column..column + 1)
                    && !value.members_of().iter().any(|own| own.depends_on(column..column + 1))
            };
            let idle: ColumnMap = within.domain.columns(DimKind::Param).filter(is_idle).collect();
            let fix = |piece: Piece, &column: &usize| piece.restricted(&Row::unit(column), true);
            let fixed = idle.iter().try_fold(set.piece().clone(), fix)?;
            if !algebra::properties::is_bounded(&fixed.disjuncts, 0)? {
                let cause = "the set has infinitely many points, or a parameter is not fixed";
                return Err(Error::new(crate::ErrorKind::Unbounded, cause));
            }
            for point in Set::from_piece(fixed).points()? {
                let point = point?;
                let mut place = System::universe(within.domain.width());
                for (column, own) in point.params().iter().chain(point.coordinates()).enumerate() {
                    if !idle.contains(&column) {
                        place.add_equality(Row::unit(column).minus(&Row::constant(own.clone())));
                    }
                }
                let constant = QPolynomial::constant_on(&within.domain, value.value_of(&point)?)?;
                let constant = V::assemble(value.kind_of(), vec![constant]);
                let place = Set::from_piece(Piece::from_system(within.domain.clone(), place));
                result.push(place, constant.expect("the kind is its own"))?;
            }
        }
        Ok(result)
    }
}

impl From<QPolynomial> for PwQPolynomial {
    fn from(value: QPolynomial) -> PwQPolynomial {
        let domain = value.domain.clone();
        let everywhere = Set::from_piece(Piece::universe(domain.clone()));
        let pieces = if is_implied(&value) { Vec::new() } else { vec![(everywhere, value)] };
        PwFormula { domain, pieces }
    }
}

/// Where the affine function has no value, the result is 0.
impl From<&PwAff> for PwQPolynomial {
    fn from(function: &PwAff) -> PwQPolynomial {
        let pieces = function.pieces().map(|(set, aff)| (set.clone(), QPolynomial::from(aff)));
        let pieces = pieces.filter(|(_, value)| !is_implied(value)).collect();
        PwFormula { domain: function.domain_space().clone(), pieces }
    }
}

impl PwQPolynomial {
    /// The value at a point.
    pub fn eval(&self, point: &Point) -> Result<Quantity> {
        Ok(self.eval_within(point)?.unwrap_or_else(|| 0.into()))
    }

    /// The value, if the function is one constant everywhere and says so.
    pub fn as_constant(&self) -> Option<Quantity> {
        match &self.pieces[..] {
            [] => Some(0.into()),
            [(set, value)] if set.is_obviously_universe() => value.as_constant(),
            _ => None,
        }
    }

    /// The sum.
    pub fn add(&self, other: &Self) -> Result<Self> {
        self.combine("add", other)
    }

    /// The difference.
    pub fn sub(&self, other: &Self) -> Result<Self> {
        self.combine("sub", &other.neg())
    }

    /// The product.
    pub fn mul(&self, other: &Self) -> Result<Self> {
        let domain = common_domain("mul", &self.domain, &other.domain)?;
        let (own, mut pieces) = (self.rebased(&domain), Vec::new());
        for (set, factor) in &other.rebased(&domain).pieces {
            charge(own.pieces.len())?;
            pieces.extend(own.intersect_domain(set)?.map(|value| value.mul(factor))?.pieces);
        }
        PwFormula { domain, pieces }.coalesce()
    }

    /// The function with the other sign.
    #[must_use]
    pub fn neg(&self) -> Self {
        let pieces = self.pieces.iter().map(|(set, value)| (set.clone(), value.neg()));
        PwFormula { domain: self.domain.clone(), pieces: pieces.collect() }
    }

    /// The product with a constant.
    #[doc(alias("scale_val", "scale_down_val"))]
    pub fn scale(&self, factor: impl Into<Quantity>) -> Result<Self> {
        let factor = factor.into();
        self.map(|value| value.scale(factor.clone()))
    }

    /// The function to a power.
    pub fn pow(&self, exponent: u32) -> Result<Self> {
        match exponent {
            0 => Ok(QPolynomial::constant_on(&self.domain, 1)?.into()),
            _ => self.map(|value| value.pow(exponent)),
        }
    }

    /// Whether both functions have the same value at every point, however they are written.
    ///
    /// The work grows with the digits of the constants, as that of a [`sum`](Self::sum) does.
    pub fn is_equal(&self, other: &Self) -> Result<bool> {
        let domain = common_domain("is_equal", &self.domain, &other.domain)?;
        let (mut own, mut other) =
            (self.rebased(&domain).into_owned(), other.rebased(&domain).into_owned());
        for infinity in [Quantity::Infinity, Quantity::NegativeInfinity] {
            let take = |from: &mut Self| {
                let is_it = |piece: &mut (Set, QPolynomial)| {
                    piece.1.as_constant().as_ref() == Some(&infinity)
                };
                PwFormula {
                    domain: domain.clone(),
                    pieces: from.pieces.extract_if(.., is_it).collect(),
                }
                .domain()
            };
            if !take(&mut own)?.is_equal(&take(&mut other)?)? {
                return Ok(false);
            }
        }
        algebra::all(&own.sub(&other)?.pieces, |(set, value)| super::reduce::vanishes(set, value))
    }
}
