//! The optima, strides and boxes of a relation that are functions, and the optimum of a function on a set.

use super::{Aff, MultiAff, Piecewise, PwAff, PwMultiAff, UnionPwAff, UnionPwMultiAff};
use crate::algebra::lexopt::{self, Goal};
use crate::algebra::{hull, quantifiers, stride};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::relation::marker::{Kind, OneSpace, Plain, Points, Union};
use crate::relation::{Piece, Relation, Set, UnionMap, UnionSet};
use crate::row::Row;
use crate::solve::Optimum;
use crate::space::{Dim, DimKind, DimRef, Space, Tuple};
use crate::system::{Floor, Locals};

/// A congruence on one dimension: it is [`offset`](Self::offset) plus a multiple of
/// [`step`](Self::step).
#[derive(Clone, Debug)]
#[doc(alias = "isl_stride_info")]
pub struct Stride {
    step: Int,
    offset: Aff,
}

impl Stride {
    /// Positive. It is 1 where no congruence was found, and for a dimension with a single value.
    pub fn step(&self) -> &Int {
        &self.step
    }

    /// A function of the other dimensions, which is an integer at each element. For a map, its
    /// domain is the space of the pairs.
    pub fn offset(&self) -> &Aff {
        &self.offset
    }
}

/// A box of constant size, whose corner depends on the parameters and on a map's domain.
#[derive(Clone, Debug)]
#[doc(alias = "isl_fixed_box")]
pub struct FixedBox {
    offset: MultiAff,
    size: Vec<Int>,
}

impl FixedBox {
    /// The least corner.
    pub fn offset(&self) -> &MultiAff {
        &self.offset
    }

    /// The number of values along each dimension.
    pub fn size(&self) -> &[Int] {
        &self.size
    }
}

impl Piece {
    pub(crate) fn optimum_function(&self, goal: Goal) -> Result<PwMultiAff> {
        let (domain, range) = (self.space.domain(), self.space.range_or_unit());
        let solutions = lexopt::optimum(&self.disjuncts, domain.width(), goal)?;
        let pieces = solutions.into_iter().map(|solution| {
            let value = |row| {
                Aff::from_parts(domain.clone(), solution.domain.locals.clone(), row, Int::ONE)
            };
            let members = solution.values.into_iter().map(value).collect();
            let value = MultiAff::from_parts(domain.clone(), range.clone(), members);
            (Set::from_piece(Piece::from_system(domain.clone(), solution.domain)), value)
        });
        Ok(Piecewise::from_parts(&domain, range.clone(), pieces.collect()))
    }

    /// The piece with one of its outputs only.
    fn output(&self, position: usize) -> Result<Piece> {
        let inputs = self.space.arity().0;
        self.selected(
            self.space.domain.clone(),
            Some(Tuple::anonymous(1)),
            &[0..inputs, inputs + position..inputs + position + 1],
        )
    }

    /// Among the lower bounds of the only output, the one that it exceeds least, and by how much.
    fn tightest_floor(&self) -> Result<Option<(Aff, Int)>> {
        let (domain, output) = (self.space.domain(), self.space.width() - 1);
        let Some(hull) = hull::simple_hull(&quantifiers::relax_all(&self.disjuncts)?, true)? else {
            return Ok(None);
        };
        let mut best: Option<(Aff, Int)> = None;
        for bound in hull.halves().filter(|row| row.sign(output) > 0) {
            let Floor { numerator, denominator } = Floor::solving(&bound, output);
            let ceiling = numerator.plus(&Row::constant(&denominator - 1));
            let mut locals = Locals::none(output + 1);
            let excess = Row::unit(output).minus(&locals.floor_of(ceiling.clone(), &denominator));
            if let Optimum::Value(most) = self.maximum(&locals, &excess)?
                && best.as_ref().is_none_or(|(_, least)| most < *least)
            {
                best = Some((
                    Aff::from_parts(domain.clone(), Locals::none(output), ceiling, denominator)
                        .floor(),
                    most,
                ));
            }
        }
        Ok(best)
    }
}

impl<K: Kind, F: OneSpace> Relation<K, F> {
    /// [`lexmin`](Self::lexmin), as a function of the parameters and of a map's domain.
    #[doc(alias = "lexmin_pw_multi_aff")]
    pub fn lexmin_function(&self) -> Result<PwMultiAff> {
        self.piece().optimum_function(Goal::Least)
    }

    /// [`lexmax`](Self::lexmax), as a function of the parameters and of a map's domain.
    #[doc(alias = "lexmax_pw_multi_aff")]
    pub fn lexmax_function(&self) -> Result<PwMultiAff> {
        self.piece().optimum_function(Goal::Greatest)
    }

    /// The least value of an output, as a function of the parameters and of a map's domain.
    ///
    /// # Errors
    ///
    /// [`Unbounded`](crate::ErrorKind::Unbounded) if on some disjunct it has no least value.
    pub fn dim_min<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<PwAff> {
        self.extreme(self.space().find(dim)?, Goal::Least)
    }

    /// As [`dim_min`](Self::dim_min), for the greatest.
    ///
    /// ```
    /// # use presburger::Set;
    /// let triangle: Set = "[n] -> { [i, j] : 0 <= j <= i < n }".parse()?;
    /// assert_eq!(triangle.dim_max("j")?.to_string(), "[n] -> { [(n - 1)] : n > 0 }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn dim_max<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<PwAff> {
        self.extreme(self.space().find(dim)?, Goal::Greatest)
    }

    fn extreme(&self, dim: Dim, goal: Goal) -> Result<PwAff> {
        if dim.kind() != DimKind::Out {
            return Err(Error::invalid(
                "only an output or a dimension of a set has an extreme as a function",
            ));
        }
        self.piece().output(dim.position())?.optimum_function(goal)?.coordinate(0)?.coalesce()
    }

    /// A congruence that one dimension satisfies, given the others. It is read from the equalities
    /// that hold on the disjuncts, so a larger step may exist.
    ///
    /// ```
    /// # use presburger::Set;
    /// let skewed: Set = "{ [i, j] : (j - i) mod 3 = 1 }".parse()?;
    /// let stride = skewed.stride("j")?;
    /// assert_eq!(*stride.step(), 3);
    /// assert_eq!(stride.offset().to_string(), "{ [i, j] -> [(i + 1)] }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("get_stride", "get_stride_info", "get_range_stride_info"))]
    pub fn stride<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Stride> {
        let found = stride::stride(&self.piece().disjuncts, self.space().column(dim)?)?;
        let offset = Aff::from_parts(
            self.space().wrap(),
            Locals::none(self.space().width()),
            found.offset,
            found.denominator,
        );
        Ok(Stride { step: found.step, offset })
    }

    /// A box of constant size around a set, or around the images of each point of a map. Its corner
    /// is one of the lower bounds in each dimension; `None` if none of those gives a constant size.
    ///
    /// ```
    /// # use presburger::Map;
    /// let window: Map = "{ T[t] -> A[a] : 32t - 1 <= a <= 32t + 32 }".parse()?;
    /// let tile = window.fixed_box_hull()?.unwrap();
    /// assert_eq!(tile.size(), [34]);
    /// assert_eq!(tile.offset().to_string(), "{ T[t] -> A[(32t - 1)] }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("get_simple_fixed_box_hull", "get_range_simple_fixed_box_hull"))]
    pub fn fixed_box_hull(&self) -> Result<Option<FixedBox>> {
        let (mut corner, mut size) = (Vec::new(), Vec::new());
        for position in 0..self.dim(DimKind::Out) {
            let Some((least, excess)) = self.piece().output(position)?.tightest_floor()? else {
                return Ok(None);
            };
            corner.push(least);
            size.push(excess + 1);
        }
        let space: &Space = self.space();
        Ok(Some(FixedBox {
            offset: MultiAff::from_parts(space.domain(), space.range_or_unit(), corner),
            size,
        }))
    }
}

impl<F: OneSpace> Relation<Points, F> {
    /// The greatest value of a function on the set, for any value of the parameters.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if that value is no integer.
    ///
    /// ```
    /// # use presburger::{Optimum, Set};
    /// let knapsack: Set = "{ [a, b] : a, b >= 0 and 3a + 5b <= 14 }".parse()?;
    /// assert_eq!(knapsack.max_value(&"{ [a, b] -> [4a + 7b] }".parse()?)?, Optimum::Value(19.into()));
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias = "max_val")]
    pub fn max_value(&self, objective: &Aff) -> Result<Optimum> {
        let objective = objective.on("max_value", self.space())?;
        match self
            .piece()
            .aligned(&objective.domain.params)
            .maximum(&objective.locals, &objective.numerator)?
        {
            Optimum::Value(most) if most.is_multiple_of(objective.denominator()) => {
                Ok(Optimum::Value(most.div_floor(objective.denominator())))
            }
            Optimum::Value(_) => {
                Err(Error::invalid("the optimum is no integer; round the objective first"))
            }
            other => Ok(other),
        }
    }

    /// As [`max_value`](Self::max_value), for the least.
    #[doc(alias = "min_val")]
    pub fn min_value(&self, objective: &Aff) -> Result<Optimum> {
        self.max_value(&objective.neg()).map(Optimum::negated)
    }
}

impl<K: Kind> Relation<K, Union> {
    fn extreme_of_parts(
        &self,
        of: &dyn Fn(Relation<K, Plain>) -> Result<PwAff>,
        better: fn(&UnionPwAff, &UnionPwAff) -> Result<UnionPwAff>,
    ) -> Result<UnionPwAff> {
        let none = UnionPwAff::empty().align_params(self.param_ids());
        self.iter().try_fold(none, |best, part| better(&best, &of(part)?.into()))
    }

    /// The least value of an output in any space, as a function of the parameters and of a map's domain.
    pub fn dim_min<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<UnionPwAff> {
        let dim = dim.into();
        self.extreme_of_parts(&|part| part.dim_min(dim), UnionPwAff::union_min)
    }

    /// The greatest value of an output in any space, as a function of the parameters and of a map's
    /// domain.
    pub fn dim_max<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<UnionPwAff> {
        let dim = dim.into();
        self.extreme_of_parts(&|part| part.dim_max(dim), UnionPwAff::union_max)
    }
}

impl UnionSet {
    /// The greatest value of a function on the points in its space, or on all if it is one of the
    /// parameters. For a function on several spaces, see [`UnionPwAff::max_value`].
    pub fn max_value(&self, objective: &Aff) -> Result<Optimum> {
        match objective.domain_space() {
            space if space.is_params() => self.params()?.max_value(objective),
            space => self.extract(space)?.max_value(objective),
        }
    }

    /// As [`max_value`](Self::max_value), for the least.
    pub fn min_value(&self, objective: &Aff) -> Result<Optimum> {
        self.max_value(&objective.neg()).map(Optimum::negated)
    }
}

impl UnionMap {
    /// [`lexmin`](Self::lexmin), as a function.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if a point has images in several spaces, which have no
    /// order.
    pub fn lexmin_function(&self) -> Result<UnionPwMultiAff> {
        UnionPwMultiAff::from_map(&self.lexmin()?)
    }

    /// As [`lexmin_function`](Self::lexmin_function), for the greatest.
    pub fn lexmax_function(&self) -> Result<UnionPwMultiAff> {
        UnionPwMultiAff::from_map(&self.lexmax()?)
    }
}
