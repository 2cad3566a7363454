//! The lexicographic order, as maps.

use std::cmp::Ordering::{self, Greater, Less};

use super::marker::{Form, Kind, Pairs};
use super::{Map, On, Pairing, Piece, Relation, Set};
use crate::algebra;
use crate::error::{Error, Result};
use crate::row::Row;
use crate::space::{DimKind, Space};
use crate::system::System;

/// The pairs of points of a set space whose first is on this `side` of the second, or equal to it.
fn order(space: &Space, side: Ordering, or_equal: bool) -> Piece {
    let space = Space::of(&space.params, Some(space.range_or_unit()), Some(space.range_or_unit()));
    let gaps = space.columns(DimKind::In).zip(space.columns(DimKind::Out));
    let mut gaps = gaps
        .map(|(first, second)| {
            if side == Less {
                Row::difference(second, first)
            } else {
                Row::difference(first, second)
            }
        })
        .peekable();
    if gaps.peek().is_none() && or_equal {
        return Piece::universe(space);
    }
    let (mut tied, mut piece) = (System::universe(space.width()), Piece::empty(space));
    while let Some(gap) = gaps.next() {
        let mut decided = tied.with_room(1);
        decided.add_inequality(gap.clone().shifted(if or_equal && gaps.peek().is_none() {
            0
        } else {
            -1
        }));
        piece.disjuncts.extend(algebra::simplified(decided));
        tied.add_equality(gap);
    }
    piece
}

impl<K: Kind, F: Form> Relation<K, F> {
    fn compared(
        &self,
        other: &Self,
        operation: &'static str,
        side: Ordering,
        or_equal: bool,
    ) -> Result<Relation<Pairs, F::General>> {
        self.join(
            &other.data,
            Pairing::new(operation, On::Range, On::Range),
            |own, other, params| {
                let order = order(&own.space.range().over(params), side, or_equal);
                if !K::IS_MAP {
                    return own.paired_with(other, params)?.intersect(&order, params);
                }
                // Both maps first, so that the order meets their equalities before anything is projected.
                let ((a, times), b) = (own.space.arity(), other.space.arity().0);
                let space = Space::of(params, own.space.domain.clone(), other.space.domain.clone());
                let wide = Space::of(params, space.wrap().range, order.space.wrap().range);
                let both = own.met([0, a + b], other, [a, a + b + times], wide, 0)?;
                both.met([0, a + b], &order, [a + b, a + b + times], space, 2 * times)
            },
        )
    }

    /// For sets, the pairs `a -> b` of their points with `a` lexicographically before `b`. For maps,
    /// the pairs of points of their domains whose images are in that order.
    ///
    /// ```
    /// # use presburger::Map;
    /// let time: Map = "{ S[i] -> [-i] }".parse()?;
    /// assert!(time.lex_lt(&time)?.is_equal(&"{ S[i] -> S[j] : j < i }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("lex_lt_set", "lex_lt_map", "lex_lt_union_map"))]
    pub fn lex_lt(&self, other: &Self) -> Result<Relation<Pairs, F::General>> {
        self.compared(other, "lex_lt", Less, false)
    }

    /// As [`lex_lt`](Self::lex_lt), for "before or equal".
    pub fn lex_le(&self, other: &Self) -> Result<Relation<Pairs, F::General>> {
        self.compared(other, "lex_le", Less, true)
    }

    /// As [`lex_lt`](Self::lex_lt), for "after".
    pub fn lex_gt(&self, other: &Self) -> Result<Relation<Pairs, F::General>> {
        self.compared(other, "lex_gt", Greater, false)
    }

    /// As [`lex_lt`](Self::lex_lt), for "after or equal".
    pub fn lex_ge(&self, other: &Self) -> Result<Relation<Pairs, F::General>> {
        self.compared(other, "lex_ge", Greater, true)
    }
}

impl Map {
    fn order_on(space: &Space, side: Ordering, or_equal: bool) -> Result<Map> {
        if !space.is_set() {
            return Err(Error::wrong_space("lexicographic order", "a set space", space));
        }
        Set::check_space("lexicographic order", space)?;
        Ok(Map::from_piece(order(space, side, or_equal)))
    }

    /// The pairs `a -> b` of points of a set space with `a` lexicographically before `b`.
    pub fn lex_lt_on(space: Space) -> Result<Map> {
        Map::order_on(&space, Less, false)
    }

    /// As [`lex_lt_on`](Self::lex_lt_on), for "before or equal".
    pub fn lex_le_on(space: Space) -> Result<Map> {
        Map::order_on(&space, Less, true)
    }

    /// As [`lex_lt_on`](Self::lex_lt_on), for "after".
    pub fn lex_gt_on(space: Space) -> Result<Map> {
        Map::order_on(&space, Greater, false)
    }

    /// As [`lex_lt_on`](Self::lex_lt_on), for "after or equal".
    pub fn lex_ge_on(space: Space) -> Result<Map> {
        Map::order_on(&space, Greater, true)
    }
}
