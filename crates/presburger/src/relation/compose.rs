//! Domains, ranges, images and compositions.

use super::marker::{Form, Kind, OneSpace, Pairs, Points};
use super::{On, Pairing, Piece, Relation, Set};
use crate::algebra;
use crate::error::Result;
use crate::limits;
use crate::row::Row;
use crate::space::{Params, Space, Tuple};

impl Piece {
    pub(crate) fn domain(&self) -> Result<Piece> {
        self.picked(self.space.domain(), 0..self.space.width() - self.space.arity().1)
    }

    pub(crate) fn range(&self) -> Result<Piece> {
        self.moved(self.space.range(), &self.target(&self.space.params, [self.space.arity().1, 0]))
    }

    pub(crate) fn reverse(&self) -> Piece {
        self.placed(self.space.reverse(), [self.space.arity().1, 0])
    }

    /// First `self`, which may be a set, then `next`.
    pub(crate) fn then(&self, next: &Piece, params: &Params) -> Result<Piece> {
        let ((inputs, middle), outputs) = (self.space.arity(), next.space.arity().1);
        let space = Space::of(params, self.space.domain.clone(), next.space.range.clone());
        self.met([0, inputs + outputs], next, [inputs + outputs, inputs], space, middle)
    }

    /// First `self`, which may be a set, then `next` backwards.
    pub(crate) fn then_back(&self, next: &Piece, params: &Params) -> Result<Piece> {
        let ((inputs, middle), outputs) = (self.space.arity(), next.space.arity().0);
        let space = Space::of(params, self.space.domain.clone(), next.space.domain.clone());
        self.met([0, inputs + outputs], next, [inputs, inputs + outputs], space, middle)
    }

    /// The map from each point of this set to each point of `range`.
    pub(super) fn paired_with(&self, range: &Piece, params: &Params) -> Result<Piece> {
        let space =
            Space::of(params, Some(self.space.range_or_unit()), Some(range.space.range_or_unit()));
        self.met([0, 0], range, [0, self.space.arity().1], space, 0)
    }

    /// Relates each element, as a domain, to a copy of its columns from `first` on, counted after the
    /// parameters.
    pub(crate) fn with_copy(&self, space: Space, first: usize) -> Result<Piece> {
        limits::check_space(&space)?;
        let (source, copy) = (space.params.len() + first, self.space.width()..space.width());
        let target = self.target(&space.params, self.in_place());
        self.transformed(space, |system| {
            let mut copied = system.moved(copy.end, &target);
            copy.clone()
                .zip(source..)
                .for_each(|(to, from)| copied.add_equality(Row::difference(to, from)));
            copied
        })
    }

    /// The piece in `space`, whose outputs are `sign·a + b` for the last two blocks `a` and `b`.
    fn combined(&self, space: Space, sign: i64) -> Result<Piece> {
        let (dims, count) = (space.width(), space.arity().1);
        let target: Vec<usize> = (0..dims - count).chain(dims..dims + 2 * count).collect();
        self.transformed(space, |system| {
            let mut combined = system.moved(dims, &target);
            for column in dims - count..dims {
                let mut row = Row::difference(column + 2 * count, column);
                row.set(column + count, sign.into());
                combined.add_equality(row);
            }
            combined
        })
    }
}

impl<K: Kind, F: Form> Relation<K, F> {
    /// The values of the parameters for which there is an element.
    ///
    /// ```
    /// # use presburger::Set;
    /// let range: Set = "[n] -> { [i] : 0 <= i < n }".parse()?;
    /// assert_eq!(range.params()?.to_string(), "[n] -> { : n > 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn params(&self) -> Result<Set> {
        let space = Space::of(self.data.params(), None, None);
        let disjuncts = algebra::flat_map(self.data.pieces(), |piece| {
            Ok(piece.picked(space.clone(), 0..space.width())?.disjuncts)
        })?;
        Ok(Set::from_piece(Piece { space, disjuncts: algebra::without_repeats(disjuncts) }))
    }
}

impl<F: Form> Relation<Points, F> {
    /// The images of the points under `map`.
    ///
    /// ```
    /// # use presburger::Set;
    /// let points: Set = "{ S[i] : 0 <= i < 3 }".parse()?;
    /// let read = points.apply(&"{ S[i] -> A[2i] }".parse()?)?;
    /// assert!(read.is_equal(&"{ A[0]; A[2]; A[4] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn apply(&self, map: &Relation<Pairs, F>) -> Result<Self> {
        self.join(&map.data, Pairing::new("apply", On::Range, On::Domain), Piece::then)
    }

    /// Each point, paired with itself.
    pub fn identity(&self) -> Result<Relation<Pairs, F>> {
        self.map_fitting(("identity", "a set with a tuple"), Space::is_set, |piece| {
            piece.with_copy(Space { domain: piece.space.range.clone(), ..piece.space.clone() }, 0)
        })
    }
}

impl<F: OneSpace> Relation<Pairs, F> {
    /// Each point of a set space, paired with itself.
    pub fn identity_on(space: Space) -> Result<Self> {
        Relation::<Points, F>::universe(space)?.identity()
    }
}

impl<F: Form> Relation<Pairs, F> {
    /// Each point of `domain` with each point of `range`.
    pub fn from_domain_and_range(
        domain: &Relation<Points, F>,
        range: &Relation<Points, F>,
    ) -> Result<Self> {
        domain.join(
            &range.data,
            Pairing::new("from_domain_and_range", On::Neither, On::Neither),
            Piece::paired_with,
        )
    }

    /// Each point of `domain`, with `[]` as its image.
    pub fn from_domain(domain: &Relation<Points, F>) -> Result<Self> {
        let unit = Tuple::anonymous(0);
        domain.map(|piece| {
            Ok(piece.relabelled(Some(piece.space.range_or_unit()), Some(unit.clone())))
        })
    }

    /// Each point of `range`, as an image of `[]`.
    pub fn from_range(range: &Relation<Points, F>) -> Result<Self> {
        let unit = Tuple::anonymous(0);
        range.map(|piece| {
            Ok(piece.relabelled(Some(unit.clone()), Some(piece.space.range_or_unit())))
        })
    }

    /// The first elements of the pairs.
    ///
    /// ```
    /// # use presburger::Map;
    /// let halve: Map = "{ [i] -> [j] : i = 2j }".parse()?;
    /// assert!(halve.domain()?.is_equal(&"{ [i] : i mod 2 = 0 }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn domain(&self) -> Result<Relation<Points, F>> {
        self.map(Piece::domain)
    }

    /// The second elements of the pairs.
    pub fn range(&self) -> Result<Relation<Points, F>> {
        self.map(Piece::range)
    }

    /// The pairs with their elements exchanged.
    #[doc(alias = "inverse")]
    pub fn reverse(&self) -> Result<Self> {
        self.map(|piece| Ok(piece.reverse()))
    }

    /// The composition that applies `self` first: `a -> c` for each `a -> b` of `self` and `b -> c` of
    /// `next`.
    ///
    /// ```
    /// # use presburger::Map;
    /// let write: Map = "{ W[i] -> A[i + 1] }".parse()?;
    /// let read: Map = "{ R[j] -> A[j] }".parse()?;
    /// assert!(write.apply_range(&read.reverse()?)?.is_equal(&"{ W[i] -> R[i + 1] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias = "compose")]
    pub fn apply_range(&self, next: &Self) -> Result<Self> {
        self.join(&next.data, Pairing::new("apply_range", On::Range, On::Domain), Piece::then)
    }

    /// `c -> b` for each `a -> b` of `self` and `a -> c` of `other`.
    pub fn apply_domain(&self, other: &Self) -> Result<Self> {
        self.join(
            &other.data,
            Pairing::new("apply_domain", On::Domain, On::Domain),
            |own, other, params| {
                let ((shared, outputs), inputs) = (own.space.arity(), other.space.arity().1);
                let space = Space::of(params, other.space.range.clone(), own.space.range.clone());
                own.met([inputs + outputs, inputs], other, [inputs + outputs, 0], space, shared)
            },
        )
    }

    /// The differences `b - a` of the pairs `a -> b` whose tuples are the same.
    ///
    /// ```
    /// # use presburger::Map;
    /// let dependence: Map = "{ S[i, j] -> S[i + 1, j - 1] }".parse()?;
    /// assert!(dependence.deltas()?.is_equal(&"{ S[1, -1] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn deltas(&self) -> Result<Relation<Points, F>> {
        let fits = |space: &Space| space.domain == space.range;
        self.map_fitting(("deltas", "a map from a tuple to itself"), fits, |piece| {
            piece.combined(piece.space.domain(), -1)
        })
    }

    /// `a -> b + c` for each `a -> b` of `self` and `a -> c` of `other`.
    pub fn sum(&self, other: &Self) -> Result<Self> {
        self.join(&other.data, Pairing::new("sum", On::Both, On::Both), |own, other, params| {
            own.beside(other, params, Tuple::concatenated)?.combined(own.space.over(params), 1)
        })
    }
}
