//! What maps do as sets of pairs, and as relations of a space with itself.

use super::marker::{Form, Pairs};
use super::{Point, PointIter, Relation};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::row::Row;
use crate::space::{DimKind, Space};

const ENDO: &str = "a map from a tuple to itself";

impl<F: Form> Relation<Pairs, F> {
    /// The number of pairs. Parameters count as they do for the points of a set.
    ///
    /// ```
    /// # use presburger::Map;
    /// let later: Map = "{ [i] -> [j] : 0 <= i < j < 10 }".parse()?;
    /// assert_eq!(later.count()?, 45);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn count(&self) -> Result<Int> {
        self.wrap()?.count()
    }

    /// Each pair `a -> b` once, as the point `[a -> b]`.
    pub fn points(&self) -> Result<PointIter> {
        self.wrap()?.points()
    }

    /// Some pair `a -> b`, as the point `[a -> b]`.
    pub fn sample_point(&self) -> Result<Option<Point>> {
        self.wrap()?.sample_point()
    }

    /// Whether the map holds the pair that a point `[a -> b]` stands for.
    pub fn contains(&self, pair: &Point) -> Result<bool> {
        self.wrap()?.contains(pair)
    }

    /// Whether each pair has the same point twice.
    pub fn is_identity(&self) -> Result<bool> {
        self.is_subset(&self.domain()?.to_universe().identity()?)
    }

    /// `[a -> b] -> b - a` for each pair `a -> b` whose tuples are the same.
    pub fn deltas_map(&self) -> Result<Self> {
        let fits = |space: &Space| space.domain == space.range;
        self.map_fitting(("deltas_map", ENDO), fits, |piece| {
            let own = &piece.space;
            let space = Space::of(&own.params, own.wrap().range, own.domain.clone());
            crate::limits::check_space(&space)?;
            let (target, length): (Vec<usize>, _) = ((0..own.width()).collect(), own.arity().0);
            piece.transformed(space.clone(), |system| {
                let mut wider = system.moved(space.width(), &target);
                for delta in space.columns(DimKind::Out) {
                    let gap = Row::difference(delta - length, delta - 2 * length);
                    wider.add_equality(gap.minus(&Row::unit(delta)));
                }
                wider
            })
        })
    }

    /// The map applied `exponent` times, or its reverse if that is negative.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) for an exponent of 0, as a map does not say on which
    /// points the identity is wanted.
    ///
    /// ```
    /// # use presburger::Map;
    /// let step: Map = "{ [i] -> [i + 2] : 0 <= i < 10 }".parse()?;
    /// assert!(step.fixed_power(3)?.is_equal(&"{ [i] -> [i + 6] : 0 <= i < 6 }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias = "fixed_power_val")]
    pub fn fixed_power(&self, exponent: i64) -> Result<Self> {
        if let [only] = self.data.pieces()
            && !F::IS_UNION
            && only.space.domain != only.space.range
        {
            return Err(Error::wrong_space("fixed_power", ENDO, &only.space));
        }
        let Some(top_bit) = exponent.unsigned_abs().checked_ilog2() else {
            return Err(Error::invalid("the exponent must not be 0").during("fixed_power"));
        };
        let base = if exponent < 0 { self.reverse()? } else { self.clone() };
        (0..top_bit).rev().try_fold(base.clone(), |power, bit| {
            let square = power.apply_range(&power)?.coalesce()?;
            match exponent.unsigned_abs() >> bit & 1 {
                0 => Ok(square),
                _ => square.apply_range(&base)?.coalesce(),
            }
        })
    }
}
