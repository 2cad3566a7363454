//! Finds the dimensions and columns of a space that a caller names.
//!
//! An error holds the spaces at fault, so the methods of a space that can fail stand here, above both.

use std::ops::{Bound, Range, RangeBounds};

use crate::error::{Error, ErrorKind, Result};
use crate::space::{Dim, DimKind, DimRef, Id, Params, Space, Tuple};
use crate::system::ColumnMap;

impl Space {
    /// The position of a dimension.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::UnknownDim`] if the space has no such dimension.
    #[doc(alias("find_dim_by_name", "find_dim_by_id"))]
    pub fn find<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Dim> {
        let dim = dim.into();
        self.look_up(dim).ok_or_else(|| {
            Error::new(ErrorKind::UnknownDim, format!("the space {self} has no {dim}"))
        })
    }

    pub(crate) fn column<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<usize> {
        self.find(dim).map(|dim| self.column_of(dim))
    }

    /// The positions that `range` denotes among the dimensions of a kind.
    pub(crate) fn positions(
        &self,
        kind: DimKind,
        range: impl RangeBounds<usize>,
    ) -> Result<Range<usize>> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        let end = match range.end_bound() {
            Bound::Included(&last) => last.saturating_add(1),
            Bound::Excluded(&end) => end,
            Bound::Unbounded => self.dim(kind),
        };
        if start > end || end > self.dim(kind) {
            return Err(Error::new(
                ErrorKind::UnknownDim,
                format!("the space {self} has no {kind:?} dimensions {start}..{end}"),
            ));
        }
        Ok(start..end)
    }

    /// The space with new dimensions of one kind. A tuple that is replaced has no name or nesting.
    pub(crate) fn with_dims(&self, kind: DimKind, names: Vec<Option<Id>>) -> Result<Space> {
        let mut space = self.clone();
        match kind {
            DimKind::Param => {
                let count = names.len();
                space = self.with_params(names.into_iter().flatten());
                if space.params.len() != count {
                    return Err(Error::invalid("each parameter needs a name of its own"));
                }
            }
            DimKind::In if self.is_map() => space.domain = Some(Tuple::flat(None, names)),
            DimKind::In => {
                return Err(Error::new(
                    ErrorKind::UnknownDim,
                    format!("the space {self} has no inputs"),
                ));
            }
            DimKind::Out => space.range = Some(Tuple::flat(None, names)),
        }
        Ok(space)
    }
}

impl Params {
    /// Where each of these parameters stands in `all`, which has them all.
    pub(crate) fn positions_in(&self, all: &Params) -> ColumnMap {
        let mut positions = ColumnMap::from_elem(0, self.len());
        self.find_in(all, &mut positions);
        positions
    }
}
