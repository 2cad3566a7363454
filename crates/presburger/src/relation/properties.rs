//! Questions with a yes or a no. Points in different spaces are different points, so comparing
//! relations in different spaces is no error.

use super::marker::{Form, Kind, OneSpace, Pairs, Points};
use super::{On, Piece, Relation};
use crate::algebra::properties::{is_bounded, is_determined};
use crate::algebra::subtract::is_subset;
use crate::algebra::{self, Nearby, all};
use crate::error::Result;
use crate::space::DimKind;

impl<K: Kind, F: Form> Relation<K, F> {
    /// Whether there is no element, for any value of the parameters.
    ///
    /// ```
    /// # use presburger::Set;
    /// assert!("{ [i, j] : 1 <= 4i - 6j <= 1 }".parse::<Set>()?.is_empty()?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn is_empty(&self) -> Result<bool> {
        all(self.data.pieces(), |piece| algebra::is_empty(&piece.disjuncts))
    }

    /// Whether every element is in `other`, for every value of the parameters.
    ///
    /// ```
    /// # use presburger::Set;
    /// let sixes: Set = "{ [i] : i mod 6 = 0 }".parse()?;
    /// assert!(sixes.is_subset(&"{ [i] : i mod 3 = 0 }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn is_subset(&self, other: &Self) -> Result<bool> {
        self.data.all(&other.data, is_subset)
    }

    /// Whether `self` is a subset of `other`, and not equal to it.
    pub fn is_strict_subset(&self, other: &Self) -> Result<bool> {
        Ok(self.is_subset(other)? && !other.is_subset(self)?)
    }

    /// Whether the two have the same elements, however they are written.
    ///
    /// ```
    /// # use presburger::Set;
    /// let halves: Set = "{ [i] : i mod 2 = 0 or i mod 2 = 1 }".parse()?;
    /// assert!(halves.is_equal(&"{ [i] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn is_equal(&self, other: &Self) -> Result<bool> {
        Ok(self.is_subset(other)? && other.is_subset(self)?)
    }

    /// Whether no element is in both.
    ///
    /// ```
    /// # use presburger::Set;
    /// let odd: Set = "{ [i] : i mod 2 = 1 }".parse()?;
    /// assert!(odd.is_disjoint(&"{ [i] : i mod 4 = 2 }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn is_disjoint(&self, other: &Self) -> Result<bool> {
        self.data.all(&other.data, algebra::is_disjoint)
    }

    /// Whether there is no disjunct. A `false` says nothing; see [`is_empty`](Self::is_empty).
    #[doc(alias = "plain_is_empty")]
    pub fn is_obviously_empty(&self) -> bool {
        self.disjunct_count() == 0
    }

    /// Whether there is a space, and no constraint on any. A `false` says nothing.
    #[doc(alias = "plain_is_universe")]
    pub fn is_obviously_universe(&self) -> bool {
        let is_free = |piece: &Piece| piece.disjuncts.iter().any(|system| system.rows().is_empty());
        !self.data.pieces().is_empty() && self.data.pieces().iter().all(is_free)
    }

    /// Whether the two have the same constraints, in any order. A `false` says nothing; see
    /// [`is_equal`](Self::is_equal).
    #[doc(alias = "plain_is_equal")]
    pub fn is_obviously_equal(&self, other: &Self) -> bool {
        let within = |own: &Self, theirs: &Self| {
            let repeated =
                own.data.all(&theirs.data, |own, theirs| Ok(algebra::is_repeated_in(own, theirs)));
            repeated == Ok(true)
        };
        within(self, other) && within(other, self)
    }

    /// Whether there are finitely many points, or images of each point, for each value of the
    /// parameters.
    #[doc(alias = "image_is_bounded")]
    pub fn is_bounded(&self) -> Result<bool> {
        all(self.data.pieces(), |piece| {
            is_bounded(&piece.disjuncts, piece.space.columns(DimKind::Out).start)
        })
    }
}

impl<F: OneSpace> Relation<Points, F> {
    /// Whether there is one point at most, for each value of the parameters.
    pub fn is_singleton(&self) -> Result<bool> {
        is_determined(&self.piece().disjuncts, self.space().columns(DimKind::Set))
    }
}

impl<F: Form> Relation<Pairs, F> {
    /// Whether each point has one image at most.
    ///
    /// ```
    /// # use presburger::Map;
    /// assert!("{ [i] -> [j] : 3j <= i < 3j + 3 }".parse::<Map>()?.is_single_valued()?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn is_single_valued(&self) -> Result<bool> {
        self.determines(DimKind::Out, On::Domain, Piece::domain)
    }

    /// Whether no two points share an image.
    ///
    /// ```
    /// # use presburger::Map;
    /// let layout: Map = "{ [i, j] -> [8i + j] : 0 <= j < 8 }".parse()?;
    /// assert!(layout.is_injective()?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn is_injective(&self) -> Result<bool> {
        self.determines(DimKind::In, On::Range, Piece::range)
    }

    /// Whether the map is single-valued and injective, and so pairs its domain with its range.
    pub fn is_bijective(&self) -> Result<bool> {
        Ok(self.is_single_valued()? && self.is_injective()?)
    }

    /// Whether the `known` tuple, which `side` projects on, determines the other one and its space.
    fn determines(
        &self,
        dependent: DimKind,
        known: On,
        side: fn(&Piece) -> Result<Piece>,
    ) -> Result<bool> {
        let pieces = self.data.pieces();
        if !all(pieces, |piece| is_determined(&piece.disjuncts, piece.space.columns(dependent)))? {
            return Ok(false);
        }
        all(self.data.agreeing(known), |group| {
            let sides: Vec<Piece> = group.into_iter().map(side).collect::<Result<_>>()?;
            let nearby =
                Nearby::of_unions(sides.iter().map(|side| &side.disjuncts[..]), sides.len() / 2)?;
            all(sides.iter().enumerate(), |(own, first)| {
                let near = nearby.near_any(&first.disjuncts)?;
                all(near.take_while(|&other| other < own), |other| {
                    algebra::is_disjoint(&first.disjuncts, &sides[other].disjuncts)
                })
            })
        })
    }
}
