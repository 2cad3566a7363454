//! Intersection, union and difference.

use super::marker::{Form, Kind, OneSpace, Pairs, Plain, Points};
use super::piece::Placement;
use super::{Data, On, Pairing, Piece, Relation, Set};
use crate::algebra::{self, subtract::subtract};
use crate::error::{Error, Result};
use crate::space::Params;

impl Piece {
    pub(crate) fn intersect(&self, other: &Piece, params: &Params) -> Result<Piece> {
        if self.space.params == other.space.params {
            return Ok(self.with(algebra::intersect(&self.disjuncts, &other.disjuncts)?));
        }
        self.intersect_at(other, other.in_place(), params)
    }

    /// Intersects with a piece on some of the columns.
    pub(crate) fn intersect_at(
        &self,
        other: &Piece,
        at: Placement,
        params: &Params,
    ) -> Result<Piece> {
        if other.is_obviously_universe() {
            return Ok(self.aligned(params).into_owned());
        }
        self.met(self.in_place(), other, at, self.space.over(params), 0)
    }

    fn subtract_at(&self, other: &Piece, at: Placement, params: &Params) -> Result<Piece> {
        let own = self.aligned(params);
        if own.disjuncts.is_empty() || other.disjuncts.is_empty() {
            return Ok(own.into_owned());
        }
        let theirs = other.spread(own.space.width(), &other.target(params, at));
        Ok(own.with(subtract(&own.disjuncts, &theirs)?))
    }
}

/// The operand of an operation on the parameters.
pub(super) fn params_only<'a>(operation: &'static str, params: &'a Set) -> Result<&'a Data> {
    match params.space() {
        space if space.width() == space.params.len() => Ok(&params.data),
        space => Err(Error::wrong_space(operation, "a set of parameters alone", space)),
    }
}

impl<K: Kind, F: Form> Relation<K, F> {
    /// The elements that are in both. A condition on the parameters alone restricts every space.
    ///
    /// ```
    /// # use presburger::Set;
    /// let even: Set = "{ [i] : i mod 2 = 0 }".parse()?;
    /// let small: Set = "{ [i] : 0 < i < 5 }".parse()?;
    /// assert!(even.intersect(&small)?.is_equal(&"{ [2]; [4] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn intersect(&self, other: &Self) -> Result<Self> {
        match (self.data.is_params(), other.data.is_params()) {
            (false, true) => self.restrict_params(&other.data),
            (true, false) => Ok(other.restrict_params(&self.data)?.align_params(self.param_ids())),
            _ => self.join(
                &other.data,
                Pairing::new("intersect", On::Both, On::Both),
                Piece::intersect,
            ),
        }
    }

    /// The elements that are in either. Nothing is merged; see [`coalesce`](Self::coalesce).
    ///
    /// ```
    /// # use presburger::UnionSet;
    /// let first: UnionSet = "{ S[i] : i >= 0 }".parse()?;
    /// assert_eq!(first.union(&"{ T[] }".parse()?)?.to_string(), "{ S[i] : i >= 0; T[] }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn union(&self, other: &Self) -> Result<Relation<K, F::General>> {
        if F::IS_UNION {
            return Ok(Relation::new(self.data.united(&other.data)));
        }
        self.join(&other.data, Pairing::new("union", On::Both, On::Both), |left, right, params| {
            let left = left.aligned(params);
            Ok(left.with(algebra::unite(&left.disjuncts, &right.aligned(params).disjuncts)))
        })
    }

    /// The elements of `self` that are not in `other`.
    ///
    /// The number of disjuncts can grow exponentially with those of `other`.
    ///
    /// ```
    /// # use presburger::Set;
    /// let all: Set = "{ [i] : 0 <= i < 6 }".parse()?;
    /// let even: Set = "{ [i] : i mod 2 = 0 }".parse()?;
    /// assert!(all.subtract(&even)?.is_equal(&"{ [1]; [3]; [5] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn subtract(&self, other: &Self) -> Result<Relation<K, F::General>> {
        let pairing = Pairing::new("subtract", On::Both, On::Both).keeping_singles();
        self.join(&other.data, pairing, |left, right, params| {
            left.subtract_at(right, right.in_place(), params)
        })
    }

    /// The elements at the parameter values in `params`.
    ///
    /// ```
    /// # use presburger::Set;
    /// let range: Set = "[n] -> { [i] : 0 <= i < n }".parse()?;
    /// assert!(range.intersect_params(&"[n] -> { : n <= 0 }".parse()?)?.is_empty()?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn intersect_params(&self, params: &Set) -> Result<Self> {
        self.restrict_params(params_only("intersect_params", params)?)
    }

    fn restrict_params(&self, condition: &Data) -> Result<Self> {
        let is_free = matches!(condition.pieces(), [only] if only.is_obviously_universe());
        if is_free && self.data.params().starts_with(condition.params()) {
            return Ok(self.clone());
        }
        let pairing = Pairing::new("intersect_params", On::Neither, On::Neither);
        self.join(condition, pairing, |piece, condition, params| {
            piece.intersect_at(condition, [0, 0], params)
        })
    }
}

impl<K: Kind, F: OneSpace> Relation<K, F> {
    /// The other elements of the space.
    ///
    /// ```
    /// # use presburger::Set;
    /// let natural: Set = "{ [i] : i >= 0 }".parse()?;
    /// assert_eq!(natural.complement()?.to_string(), "{ [i] : i < 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn complement(&self) -> Result<Relation<K, Plain>> {
        self.map(|piece| {
            Ok(piece.with(subtract(&algebra::universe(piece.space.width()), &piece.disjuncts)?))
        })
    }
}

impl<F: Form> Relation<Pairs, F> {
    /// The pairs whose first element is in `domain`.
    ///
    /// ```
    /// # use presburger::Map;
    /// let double: Map = "{ [i] -> [2i] }".parse()?;
    /// let some = double.intersect_domain(&"{ [i] : 1 <= i <= 2 }".parse()?)?;
    /// assert!(some.is_equal(&"{ [1] -> [2]; [2] -> [4] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn intersect_domain(&self, domain: &Relation<Points, F>) -> Result<Self> {
        if domain.data.is_params() {
            return self.restrict_params(&domain.data);
        }
        let pairing = Pairing::new("intersect_domain", On::Domain, On::Range);
        self.join(&domain.data, pairing, |map, set, params| map.intersect_at(set, [0, 0], params))
    }

    /// The pairs whose second element is in `range`.
    pub fn intersect_range(&self, range: &Relation<Points, F>) -> Result<Self> {
        if range.data.is_params() {
            return self.restrict_params(&range.data);
        }
        let pairing = Pairing::new("intersect_range", On::Range, On::Range);
        self.join(&range.data, pairing, |map, set, params| {
            map.intersect_at(set, map.in_place(), params)
        })
    }

    /// The pairs whose first element is not in `domain`.
    pub fn subtract_domain(
        &self,
        domain: &Relation<Points, F>,
    ) -> Result<Relation<Pairs, F::General>> {
        let pairing = Pairing::new("subtract_domain", On::Domain, On::Range).keeping_singles();
        self.join(&domain.data, pairing, |map, set, params| map.subtract_at(set, [0, 0], params))
    }

    /// The pairs whose second element is not in `range`.
    pub fn subtract_range(
        &self,
        range: &Relation<Points, F>,
    ) -> Result<Relation<Pairs, F::General>> {
        let pairing = Pairing::new("subtract_range", On::Range, On::Range).keeping_singles();
        self.join(&range.data, pairing, |map, set, params| {
            map.subtract_at(set, map.in_place(), params)
        })
    }
}
