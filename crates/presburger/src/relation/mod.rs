//! The public sets and maps: one type, whose parameters say which operations it has.
//!
//! This layer pairs spaces, aligns parameters and lays out columns. The [algebra](crate::algebra)
//! below it does the arithmetic.

mod boolean;
mod compose;
mod data;
mod dims;
mod forms;
mod lift;
pub mod marker;
mod nesting;
mod optima;
mod order;
mod pairs;
mod piece;
mod points;
mod properties;
mod simplify;
mod unions;

use std::marker::PhantomData;

pub(crate) use data::{Data, On, Pairing};
use marker::{Basic, Form, Kind, OneSpace, Pairs, Plain, Points, Union};
pub(crate) use piece::Piece;
pub use points::{Point, PointIter};

use crate::error::{Error, Result};
use crate::limits;
use crate::space::{DimKind, Id, Params, Space};
use crate::wider::Wider;

/// A set or a map. Use it through its six names:
///
/// | | one conjunction | one space | many spaces |
/// | --- | --- | --- | --- |
/// | points | [`BasicSet`] | [`Set`] | [`UnionSet`] |
/// | pairs | [`BasicMap`] | [`Map`] | [`UnionMap`] |
///
/// Each is accepted as an operand where one on its right is wanted, and converts to those with
/// [`From`]. A clone shares its constraints. Parameters align by name, and a result has those of `self`
/// first. `&a & &b`, `&a | &b` and `&a - &b` give a `Result`, as the methods do.
///
/// ```
/// use presburger::{BasicSet, Set, UnionMap};
///
/// let (row, even): (Set, BasicSet) = ("{ S[0:5] }".parse()?, "{ S[i] : i % 2 = 0 }".parse()?);
/// let reads: UnionMap = "{ S[i] -> A[i]; S[i] -> B[2i] }".parse()?;
/// let some = row.intersect(&even)?;
/// assert_eq!(reads.intersect_domain(&some)?.count()?, 6);
/// // Rust converts no operand that ends in `?`, so that one needs `into`.
/// assert_eq!(reads.intersect_domain(&row.subtract(&even)?.into())?.count()?, 6);
/// // The form of `self` is that of the result, so it must be the widest.
/// assert_eq!(row.to_union().apply(&reads)?.space_count(), 2);
/// # Ok::<(), presburger::Error>(())
/// ```
///
/// # What to write instead
///
/// | for | write | since |
/// | --- | --- | --- |
/// | `a == b` | [`a.is_equal(&b)?`](Self::is_equal), or the cheap [`is_obviously_equal`](Self::is_obviously_equal) | equality can take exponential time, and run out of budget |
/// | a key of a `HashMap` | its [`Space`], or `to_string()` for a cache | equal sets have no one form that is cheap to find |
/// | `set.apply(&union_map)` | [`set.to_union()`](Self::to_union)`.apply(&union_map)` | the image may lie in several spaces |
/// | `a.intersect(b)` | `a.intersect(&b)` | no operation consumes its operands |
/// | `map.intersect(&set)` | [`intersect_domain`](Self::intersect_domain), [`intersect_range`](Self::intersect_range) or [`intersect_params`](Self::intersect_params) | a map has two sides |
/// | `set.constraints()` | [`constraints`](Self::constraints) of each of the [`disjuncts`](Self::disjuncts), or of `BasicSet::try_from(&set)?` | a disjunction is no list of constraints |
/// | `set.reverse()` | [`wrapped_reverse`](Self::wrapped_reverse) for a set of pairs | other points have no sides |
/// | `union.complement()` | `union.to_universe().subtract(&union)` | a union does not know all spaces |
///
/// # Errors
///
/// Where the tuples of the operands do not fit an operation, the basic and plain forms give
/// [`SpaceMismatch`](crate::ErrorKind::SpaceMismatch), while a union uses the parts that do fit. But
/// a dimension that is named must exist in each space of a union, or the error is
/// [`UnknownDim`](crate::ErrorKind::UnknownDim). Any operation that returns a `Result` can also be
/// stopped by a [`Budget`](crate::Budget).
pub struct Relation<K, F> {
    pub(crate) data: Data,
    wider: Wider<forms::Forms<K>>,
    marker: PhantomData<fn() -> (K, F)>,
}

/// The integer points of one conjunction: `{ S[i] : 0 <= i < 8 and i mod 2 = 0 }`. Its methods are
/// those of [`Relation`].
#[doc(alias = "isl_basic_set")]
pub type BasicSet = Relation<Points, Basic>;

/// Integer points in one space: `[n] -> { S[i] : i < 0 or i > n }`. Its methods are those of
/// [`Relation`].
#[doc(alias = "isl_set")]
pub type Set = Relation<Points, Plain>;

/// Integer points in several spaces: `{ S[i] : i > 0; T[] }`. Its methods are those of [`Relation`].
#[doc(alias = "isl_union_set")]
pub type UnionSet = Relation<Points, Union>;

/// The pairs of points of one conjunction: `{ S[i] -> A[j] : i <= j < i + 3 }`. Its methods are those
/// of [`Relation`].
#[doc(alias = "isl_basic_map")]
pub type BasicMap = Relation<Pairs, Basic>;

/// Pairs of points in one space: `{ S[i] -> A[i - 1]; S[i] -> A[i + 1] }`. Its methods are those of
/// [`Relation`].
#[doc(alias = "isl_map")]
pub type Map = Relation<Pairs, Plain>;

/// Pairs of points in several spaces: `{ S[i] -> A[i]; S[i] -> B[2i] }`. Its methods are those of
/// [`Relation`].
#[doc(alias = "isl_union_map")]
pub type UnionMap = Relation<Pairs, Union>;

impl<K, F> Clone for Relation<K, F> {
    fn clone(&self) -> Self {
        Relation { data: self.data.clone(), wider: Wider::default(), marker: PhantomData }
    }
}

impl<K: Kind, F: Form> Relation<K, F> {
    #[inline]
    pub(crate) fn new(data: Data) -> Self {
        Relation { data, wider: Wider::default(), marker: PhantomData }
    }

    #[inline]
    pub(crate) fn from_piece(piece: Piece) -> Self {
        Self::new(Data::of(piece, F::IS_UNION))
    }

    #[inline]
    fn map<L: Kind, G: Form>(
        &self,
        work: impl Fn(&Piece) -> Result<Piece> + Sync,
    ) -> Result<Relation<L, G>> {
        self.data.map(F::IS_UNION, |_| true, &work).map(Relation::new)
    }

    /// As `map`, for an operation that takes only the spaces that it `wants`, which `fits` tests.
    fn map_fitting<L: Kind>(
        &self,
        (operation, wants): (&'static str, &str),
        fits: fn(&Space) -> bool,
        work: impl Fn(&Piece) -> Result<Piece> + Sync,
    ) -> Result<Relation<L, F>> {
        match self.data.pieces() {
            [only] if !F::IS_UNION && !fits(&only.space) => {
                Err(Error::wrong_space(operation, wants, &only.space))
            }
            _ => self.data.map(F::IS_UNION, fits, &work).map(Relation::new),
        }
    }

    #[inline]
    pub(crate) fn join<L: Kind, G: Form>(
        &self,
        other: &Data,
        pairing: Pairing,
        work: impl Fn(&Piece, &Piece, &Params) -> Result<Piece> + Sync,
    ) -> Result<Relation<L, G>> {
        self.data.join(other, F::IS_UNION, pairing, &work).map(Relation::new)
    }

    /// The parameters, in order.
    pub fn param_ids(&self) -> &[Id] {
        self.data.params()
    }

    /// The same relation, with these parameters first and then the others that it has.
    #[must_use]
    pub fn align_params(&self, params: &[Id]) -> Self {
        Self::new(
            self.data.aligned(&Params::default().extended(params).extended(self.data.params())),
        )
    }

    /// All the elements of the relation's spaces.
    #[must_use]
    pub fn to_universe(&self) -> Self {
        let pieces = self.data.pieces().iter().map(|piece| Piece::universe(piece.space.clone()));
        Self::new(Data::collect(self.data.params(), pieces.collect()))
    }

    /// The conjunctions whose union this is. They may overlap, and some may be empty.
    #[doc(alias("foreach_basic_set", "foreach_basic_map"))]
    pub fn disjuncts(&self) -> impl Iterator<Item = Relation<K, Basic>> + '_ {
        let alone = |piece: &'_ Piece, system| Relation::from_piece(piece.with([system].into()));
        self.data.pieces().iter().flat_map(move |piece| {
            piece.disjuncts.iter().map(move |system| alone(piece, system.clone()))
        })
    }

    /// The number of [`disjuncts`](Self::disjuncts).
    #[doc(alias("n_basic_set", "n_basic_map"))]
    pub fn disjunct_count(&self) -> usize {
        self.data.pieces().iter().map(|piece| piece.disjuncts.len()).sum()
    }
}

impl<K: Kind, F: OneSpace> Relation<K, F> {
    #[inline]
    pub(crate) fn piece(&self) -> &Piece {
        &self.data.pieces()[0]
    }

    pub(crate) fn check_space(operation: &'static str, space: &Space) -> Result<()> {
        if space.is_map() != K::IS_MAP {
            return Err(Error::wrong_space(
                operation,
                if K::IS_MAP { "a map space" } else { "a set space" },
                space,
            ));
        }
        limits::check_space(space)
    }

    /// All the elements of a space.
    pub fn universe(space: Space) -> Result<Self> {
        Self::check_space("universe", &space)?;
        Ok(Self::from_piece(Piece::universe(space)))
    }

    /// No element of a space.
    pub fn empty(space: Space) -> Result<Self> {
        Self::check_space("empty", &space)?;
        Ok(Self::from_piece(Piece::empty(space)))
    }

    /// The space.
    #[doc(alias = "get_space")]
    pub fn space(&self) -> &Space {
        &self.piece().space
    }

    /// The number of dimensions of a kind.
    pub fn dim(&self, kind: DimKind) -> usize {
        self.space().dim(kind)
    }
}

impl<K: Kind> Relation<K, Union> {
    /// No element, in no space.
    pub fn empty() -> Self {
        Self::new(Data::Nothing(Params::default()))
    }

    /// The part in each space, in the order in which the spaces first appeared.
    #[doc(alias("foreach_set", "foreach_map"))]
    pub fn iter(
        &self,
    ) -> impl ExactSizeIterator<Item = Relation<K, Plain>> + DoubleEndedIterator + '_ {
        self.data.pieces().iter().cloned().map(Relation::from_piece)
    }

    /// The number of parts that [`iter`](Self::iter) gives.
    #[doc(alias("n_set", "n_map"))]
    pub fn space_count(&self) -> usize {
        self.data.pieces().len()
    }

    /// The part with the tuples of `space`, which may be empty.
    #[doc(alias("extract_set", "extract_map"))]
    pub fn extract(&self, space: &Space) -> Result<Relation<K, Plain>> {
        match self.data.find(space) {
            Some(piece) => Ok(Relation::from_piece(piece.clone())),
            None => Relation::<K, Plain>::empty(space.over(self.data.params())),
        }
    }
}

impl<K: Kind> Default for Relation<K, Union> {
    fn default() -> Self {
        Self::empty()
    }
}

/// Unites relations in time linear in their number, which repeated [`union`](Relation::union) is not.
impl<K: Kind, F: Form> FromIterator<Relation<K, F>> for Relation<K, Union> {
    fn from_iter<I: IntoIterator<Item = Relation<K, F>>>(relations: I) -> Self {
        let (mut params, mut pieces) = (Params::default(), Vec::new());
        for relation in relations {
            params = params.merged(relation.data.params());
            pieces.extend_from_slice(relation.data.pieces());
        }
        Self::new(Data::collect(&params, pieces))
    }
}
