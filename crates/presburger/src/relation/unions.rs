//! The questions about one space that have an answer for several together.

use super::marker::{Kind, Plain, Union};
use super::{Relation, UnionMap, UnionSet};
use crate::error::Result;
use crate::int::Int;
use crate::solve::Optimum;
use crate::space::DimRef;

impl<K: Kind> Relation<K, Union> {
    fn greatest(&self, of: &dyn Fn(Relation<K, Plain>) -> Result<Optimum>) -> Result<Optimum> {
        self.iter().try_fold(Optimum::Empty, |most, part| Ok(most.greater(of(part)?)))
    }

    /// The least value that a dimension takes in any space, for any value of the parameters.
    pub fn dim_min_value<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Optimum> {
        let dim = dim.into();
        self.greatest(&|part| part.dim_min_value(dim).map(Optimum::negated)).map(Optimum::negated)
    }

    /// The greatest value that a dimension takes in any space, for any value of the parameters.
    pub fn dim_max_value<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Optimum> {
        let dim = dim.into();
        self.greatest(&|part| part.dim_max_value(dim))
    }

    /// The value of a dimension, if it takes exactly one in all spaces together.
    pub fn fixed_value<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Option<Int>> {
        let dim = dim.into();
        let Optimum::Value(least) = self.dim_min_value(dim)? else { return Ok(None) };
        Ok(self.dim_max_value(dim)?.value().filter(|most| *most == least))
    }
}

impl UnionSet {
    /// Whether there is one point at most in all spaces together, for each value of the parameters.
    pub fn is_singleton(&self) -> Result<bool> {
        UnionMap::from_range(self)?.is_single_valued()
    }
}
