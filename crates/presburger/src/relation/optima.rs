//! Least and greatest elements, and the extremes of a dimension.

use std::sync::Arc;

use super::marker::{Form, Kind, OneSpace};
use super::{Piece, Relation};
use crate::algebra::lexopt::{self, Goal};
use crate::algebra::{self, redundancy};
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::{Context, Optimum};
use crate::space::{DimKind, DimRef};
use crate::system::Locals;

impl Piece {
    fn is_obviously_single_valued(&self) -> bool {
        let outputs = self.space.columns(DimKind::Out);
        match &self.disjuncts[..] {
            [] => true,
            [only] => only.solves_for(outputs),
            _ => outputs.is_empty(),
        }
    }

    fn optimum(&self, goal: Goal) -> Result<Piece> {
        let outputs = self.space.columns(DimKind::Out);
        if self.is_obviously_single_valued() {
            return Ok(self.clone());
        }
        if let [only] = &self.disjuncts[..]
            && let Some(function) = algebra::layouts::as_function(only, outputs.start)?
        {
            return Ok(self.with(function));
        }
        let solutions = lexopt::optimum(&self.disjuncts, outputs.start, goal)?;
        let graphs =
            solutions.iter().map(|solution| redundancy::trimmed(solution.graph()).transpose());
        Ok(self.with(graphs.flatten().map(|graph| graph.map(Arc::new)).collect::<Result<_>>()?))
    }

    /// The maximum of a form over the dimensions and some floors of them.
    pub(crate) fn maximum(&self, locals: &Locals, row: &Row) -> Result<Optimum> {
        self.disjuncts.iter().try_fold(Optimum::Empty, |most, system| {
            let mut system = system.with_room(0);
            let map = system.locals.import(locals, |dim| dim);
            Ok(most.greater(Context::new(system)?.maximum(&row.remapped(|column| map[column]))?))
        })
    }
}

impl<K: Kind, F: Form> Relation<K, F> {
    /// The lexicographically least point of a set, or image of each point of a map, for each value
    /// of the parameters and in each space.
    ///
    /// # Errors
    ///
    /// [`Unbounded`](crate::ErrorKind::Unbounded) if somewhere a disjunct has points but no least
    /// one.
    ///
    /// ```
    /// # use presburger::Set;
    /// let multiples: Set = "[n] -> { [i] : i >= n and i mod 4 = 0 }".parse()?;
    /// assert!(multiples.lexmin()?.is_equal(&"[n] -> { [4 * ceil(n/4)] }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn lexmin(&self) -> Result<Relation<K, F::General>> {
        self.optimum(Goal::Least)
    }

    /// As [`lexmin`](Self::lexmin), for the greatest.
    ///
    /// ```
    /// # use presburger::Map;
    /// let earlier: Map = "{ R[i] -> W[j] : 0 <= j < i }".parse()?;
    /// assert!(earlier.lexmax()?.is_equal(&"{ R[i] -> W[i - 1] : i > 0 }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn lexmax(&self) -> Result<Relation<K, F::General>> {
        self.optimum(Goal::Greatest)
    }

    fn optimum(&self, goal: Goal) -> Result<Relation<K, F::General>> {
        if self.data.pieces().iter().all(Piece::is_obviously_single_valued) {
            return Ok(Relation::new(self.data.clone()));
        }
        self.map(|piece| piece.optimum(goal))
    }
}

impl<K: Kind, F: OneSpace> Relation<K, F> {
    /// The least value that a dimension takes, for any value of the parameters.
    #[doc(alias("dim_min_val", "dim_has_lower_bound"))]
    pub fn dim_min_value<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Optimum> {
        let lowered = Row::unit(self.space().column(dim)?).negated();
        self.piece().maximum(&Locals::none(self.space().width()), &lowered).map(Optimum::negated)
    }

    /// The greatest value that a dimension takes, for any value of the parameters.
    #[doc(alias("dim_max_val", "dim_has_upper_bound"))]
    pub fn dim_max_value<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Optimum> {
        self.piece()
            .maximum(&Locals::none(self.space().width()), &Row::unit(self.space().column(dim)?))
    }

    /// The value of a dimension, if it takes exactly one.
    #[doc(alias = "plain_get_val_if_fixed")]
    pub fn fixed_value<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Option<Int>> {
        let dim = dim.into();
        let Optimum::Value(least) = self.dim_min_value(dim)? else { return Ok(None) };
        Ok(self.dim_max_value(dim)?.value().filter(|most| *most == least))
    }
}
