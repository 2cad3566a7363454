//! Adding, removing, renaming and bounding single dimensions.

use std::ops::RangeBounds;

use super::marker::{Form, Kind, OneSpace, Pairs, Points};
use super::{Data, Piece, Relation};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::limits;
use crate::row::Row;
use crate::space::{DimKind, DimRef, Id, Params, Space, Tuple};
use crate::system::ColumnMap;

impl<K: Kind, F: Form> Relation<K, F> {
    /// The elements for any value of these parameters, which the result no longer has.
    #[doc(alias("project_out_param_id", "project_out_all_params"))]
    pub fn project_out_params(&self, ids: &[Id]) -> Result<Self> {
        let old = self.data.params();
        let params = Params::distinct(old.iter().filter(|id| !ids.contains(id)).cloned().collect());
        let project = |piece: &Piece| {
            let kept = (0..piece.space.width())
                .filter(|&column| old.get(column).is_none_or(|id| !ids.contains(id)));
            piece.picked(piece.space.over(&params), kept)
        };
        Ok(match self.data.pieces() {
            [only] => Self::from_piece(project(only)?),
            pieces => Self::new(Data::collect(
                &params,
                pieces.iter().map(project).collect::<Result<_>>()?,
            )),
        })
    }

    /// The same relation without the parameters that no constraint mentions.
    pub fn drop_unused_params(&self) -> Result<Self> {
        let is_unused = |&(column, _): &(usize, &Id)| {
            !self.data.pieces().iter().any(|piece| piece.involves(column..column + 1))
        };
        let unused: Vec<Id> = self
            .param_ids()
            .iter()
            .enumerate()
            .filter(is_unused)
            .map(|(_, id)| id.clone())
            .collect();
        self.project_out_params(&unused)
    }
}

impl<K: Kind, F: OneSpace> Relation<K, F> {
    /// Removes dimensions, keeping the points that exist for some value of them. The tuple loses its
    /// identifier and its nesting.
    ///
    /// ```
    /// # use presburger::{DimKind, Set};
    /// let line: Set = "{ [i, j] : i = 3j }".parse()?;
    /// assert!(line.project_out(DimKind::Set, 1..)?.is_equal(&"{ [i] : i mod 3 = 0 }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    pub fn project_out(&self, kind: DimKind, range: impl RangeBounds<usize>) -> Result<Self> {
        let space = self.space();
        let (range, start) = (space.positions(kind, range)?, space.columns(kind).start);
        let mut names = space.names(kind);
        names.drain(range.clone());
        let kept = (0..start + range.start).chain(start + range.end..space.width());
        self.piece().picked(space.with_dims(kind, names)?, kept).map(Self::from_piece)
    }

    /// [`project_out`](Self::project_out) for one dimension, which may be given by its name.
    pub fn project_out_dim<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Self> {
        let dim = self.space().find(dim)?;
        self.project_out(dim.kind(), dim.position()..=dim.position())
    }

    /// As [`project_out`](Self::project_out), but the dimensions stay, with any value.
    pub fn eliminate(&self, kind: DimKind, range: impl RangeBounds<usize>) -> Result<Self> {
        let space = self.space();
        let (range, start) = (space.positions(kind, range)?, space.columns(kind).start);
        let mut target: ColumnMap = (0..space.width()).collect();
        range.zip(space.width()..).for_each(|(position, hidden)| target[start + position] = hidden);
        self.piece().moved(space.clone(), &target).map(Self::from_piece)
    }

    /// Inserts free dimensions before position `at`. The tuple loses its identifier and its nesting.
    /// For parameters, use [`align_params`](Self::align_params).
    pub fn insert_dims(&self, kind: DimKind, at: usize, count: usize) -> Result<Self> {
        let space = self.space();
        let first = space.columns(kind).start + space.positions(kind, at..at)?.start;
        limits::check_dimensions(space.width().saturating_add(count))?;
        let mut names = space.names(kind);
        names.splice(at..at, std::iter::repeat_n(None, count));
        let target: ColumnMap = (0..first).chain(first + count..space.width() + count).collect();
        self.piece().moved(space.with_dims(kind, names)?, &target).map(Self::from_piece)
    }

    /// [`insert_dims`](Self::insert_dims) at the end.
    pub fn add_dims(&self, kind: DimKind, count: usize) -> Result<Self> {
        self.insert_dims(kind, self.dim(kind), count)
    }

    /// Moves dimensions so that the first stands at position `at` of the kind `to`. The tuples that
    /// change lose their identifiers and their nesting. Only named dimensions can become parameters.
    ///
    /// ```
    /// # use presburger::{DimKind, Set};
    /// let triangle: Set = "{ [i, j] : 0 <= j <= i }".parse()?;
    /// let row = triangle.move_dims(DimKind::Set, 0..1, DimKind::Param, 0)?;
    /// assert_eq!(row.to_string(), "[i] -> { [j] : 0 <= j <= i }");
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("unbind_params", "bind"))]
    pub fn move_dims(
        &self,
        from: DimKind,
        range: impl RangeBounds<usize>,
        to: DimKind,
        at: usize,
    ) -> Result<Self> {
        let space = self.space();
        let (range, start) = (space.positions(from, range)?, space.columns(from).start);
        let mut left = space.names(from);
        let moving: Vec<_> = left.drain(range.clone()).collect();
        let without = space.with_dims(from, left)?;
        let first = without.columns(to).start + without.positions(to, at..at)?.start;
        let mut names = without.names(to);
        names.splice(at..at, moving);
        let mut order: Vec<usize> =
            (0..start + range.start).chain(start + range.end..space.width()).collect();
        order.splice(first..first, start + range.start..start + range.end);
        self.piece().picked(without.with_dims(to, names)?, order).map(Self::from_piece)
    }

    /// Whether some constraint mentions one of the dimensions. A redundant one counts.
    #[doc(alias = "involves_dims")]
    pub fn involves(&self, kind: DimKind, range: impl RangeBounds<usize>) -> Result<bool> {
        let (range, start) =
            (self.space().positions(kind, range)?, self.space().columns(kind).start);
        Ok(self.piece().involves(start + range.start..start + range.end))
    }

    /// The same relation with a dimension or a parameter renamed.
    #[doc(alias("set_dim_name", "set_dim_id"))]
    pub fn with_dim_name<'a>(&self, dim: impl Into<DimRef<'a>>, id: impl Into<Id>) -> Result<Self> {
        let dim = self.space().find(dim)?;
        let mut names = self.space().names(dim.kind());
        names[dim.position()] = Some(id.into());
        let mut space = self.space().clone();
        match dim.kind() {
            DimKind::Param => space = space.with_dims(DimKind::Param, names)?,
            DimKind::In => space.domain = space.domain.map(|tuple| tuple.renamed(&names)),
            DimKind::Out => space.range = space.range.map(|tuple| tuple.renamed(&names)),
        }
        self.in_space("with_dim_name", space)
    }

    fn in_space(&self, operation: &'static str, space: Space) -> Result<Self> {
        if space.width() != self.space().width() {
            return Err(Error::mismatch(operation, self.space(), &space));
        }
        Ok(Self::from_piece(Piece { space, disjuncts: self.piece().disjuncts.clone() }))
    }

    fn excess<'a>(&self, dim: impl Into<DimRef<'a>>, value: Int) -> Result<Row> {
        Ok(Row::unit(self.space().column(dim)?).minus(&Row::constant(value)))
    }

    /// The elements in which a dimension has this value.
    ///
    /// ```
    /// # use presburger::Set;
    /// let range: Set = "[n] -> { [i] : 0 <= i < n }".parse()?;
    /// assert_eq!(range.fix("n", 4)?.count()?, 4);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("fix_si", "fix_val"))]
    pub fn fix<'a>(&self, dim: impl Into<DimRef<'a>>, value: impl Into<Int>) -> Result<Self> {
        self.piece().restricted(&self.excess(dim, value.into())?, true).map(Self::from_piece)
    }

    /// The elements in which a dimension is at least `value`.
    #[doc(alias("lower_bound_si", "lower_bound_val"))]
    pub fn lower_bound<'a>(
        &self,
        dim: impl Into<DimRef<'a>>,
        value: impl Into<Int>,
    ) -> Result<Self> {
        self.piece().restricted(&self.excess(dim, value.into())?, false).map(Self::from_piece)
    }

    /// The elements in which a dimension is at most `value`.
    #[doc(alias("upper_bound_si", "upper_bound_val"))]
    pub fn upper_bound<'a>(
        &self,
        dim: impl Into<DimRef<'a>>,
        value: impl Into<Int>,
    ) -> Result<Self> {
        self.piece()
            .restricted(&self.excess(dim, value.into())?.negated(), false)
            .map(Self::from_piece)
    }

    /// The elements in which two dimensions are equal. For other comparisons, see
    /// [`constrain`](Self::constrain).
    pub fn equate<'a, 'b>(
        &self,
        first: impl Into<DimRef<'a>>,
        second: impl Into<DimRef<'b>>,
    ) -> Result<Self> {
        let gap =
            Row::unit(self.space().column(first)?).minus(&Row::unit(self.space().column(second)?));
        self.piece().restricted(&gap, true).map(Self::from_piece)
    }
}

impl<F: OneSpace> Relation<Points, F> {
    /// The same coordinates in another tuple of the same length.
    #[doc(alias("set_tuple_id", "set_tuple_name", "reset_space", "from_params"))]
    pub fn with_tuple(&self, tuple: Tuple) -> Result<Self> {
        self.in_space("with_tuple", Space::of(self.data.params(), None, Some(tuple)))
    }
}

impl<F: OneSpace> Relation<Pairs, F> {
    /// The same coordinates with another tuple of the same length for the domain.
    pub fn with_domain_tuple(&self, tuple: Tuple) -> Result<Self> {
        self.in_space("with_domain_tuple", Space { domain: Some(tuple), ..self.space().clone() })
    }

    /// The same coordinates with another tuple of the same length for the range.
    pub fn with_range_tuple(&self, tuple: Tuple) -> Result<Self> {
        self.in_space("with_range_tuple", Space { range: Some(tuple), ..self.space().clone() })
    }
}
