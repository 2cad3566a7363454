//! Adding, removing, renaming and bounding single dimensions.

use std::ops::{Bound, Range, RangeBounds};

use super::marker::{Form, Kind, Pairs, Points};
use super::{Data, Piece, Relation};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::limits;
use crate::row::Row;
use crate::space::{DimKind, DimRef, Id, Params, Tuple};
use crate::system::{ColumnMap, System};

/// Any range of positions, as one type.
type Positions = (Bound<usize>, Bound<usize>);

fn bounds(range: impl RangeBounds<usize>) -> Positions {
    (range.start_bound().cloned(), range.end_bound().cloned())
}

impl Piece {
    fn columns(&self, kind: DimKind, range: Positions) -> Result<Range<usize>> {
        let (range, start) = (self.space.positions(kind, range)?, self.space.columns(kind).start);
        Ok(start + range.start..start + range.end)
    }

    fn project_out(&self, kind: DimKind, range: Positions) -> Result<Piece> {
        let (space, columns) = (&self.space, self.columns(kind, range)?);
        let mut names = space.names(kind);
        names.drain(range);
        let kept = (0..columns.start).chain(columns.end..space.width());
        self.picked(space.with_dims(kind, names)?, kept)
    }

    fn eliminate(&self, kind: DimKind, range: Positions) -> Result<Piece> {
        let width = self.space.width();
        let mut target: ColumnMap = (0..width).collect();
        self.columns(kind, range)?
            .zip(width..)
            .for_each(|(column, hidden)| target[column] = hidden);
        self.moved(self.space.clone(), &target)
    }

    fn insert_dims(&self, kind: DimKind, at: usize, count: usize) -> Result<Piece> {
        let (space, first) = (&self.space, self.columns(kind, bounds(at..at))?.start);
        limits::check_dimensions(space.width().saturating_add(count))?;
        let mut names = space.names(kind);
        names.splice(at..at, std::iter::repeat_n(None, count));
        let target: ColumnMap = (0..first).chain(first + count..space.width() + count).collect();
        self.moved(space.with_dims(kind, names)?, &target)
    }

    fn move_dims(&self, from: DimKind, range: Positions, to: DimKind, at: usize) -> Result<Piece> {
        let (space, columns) = (&self.space, self.columns(from, range)?);
        let mut left = space.names(from);
        let moving: Vec<_> = left.drain(range).collect();
        let without = space.with_dims(from, left)?;
        let first = without.columns(to).start + without.positions(to, at..at)?.start;
        let mut names = without.names(to);
        names.splice(at..at, moving);
        let mut order: Vec<usize> = (0..columns.start).chain(columns.end..space.width()).collect();
        order.splice(first..first, columns);
        self.picked(without.with_dims(to, names)?, order)
    }

    fn with_dim_name(&self, dim: DimRef<'_>, id: &Id) -> Result<Piece> {
        let dim = self.space.find(dim)?;
        let mut names = self.space.names(dim.kind());
        names[dim.position()] = Some(id.clone());
        let mut space = self.space.clone();
        match dim.kind() {
            DimKind::Param => space = space.with_dims(DimKind::Param, names)?,
            DimKind::In => space.domain = space.domain.map(|tuple| tuple.renamed(&names)),
            DimKind::Out => space.range = space.range.map(|tuple| tuple.renamed(&names)),
        }
        Ok(Piece { space, disjuncts: self.disjuncts.clone() })
    }

    fn with_tuples(
        &self,
        operation: &'static str,
        domain: Option<Tuple>,
        range: Option<Tuple>,
    ) -> Result<Piece> {
        let piece = self.relabelled(domain, range);
        if piece.space.width() != self.space.width() {
            return Err(Error::mismatch(operation, &self.space, &piece.space));
        }
        Ok(piece)
    }

    /// Keeps the constraints that mention one of the columns, in a floor or outside, or else the others.
    fn keep_constraints(&self, columns: Range<usize>, mentioning: bool) -> Result<Piece> {
        self.transformed(self.space.clone(), |system| {
            let mut kept = System::over(system.locals.clone());
            for (row, is_equality) in system.constraints() {
                if system.locals.depends_on(row, |column| columns.contains(&column)) == mentioning {
                    kept.add(row.clone(), is_equality);
                }
            }
            kept
        })
    }

    fn excess(&self, dim: DimRef<'_>, value: &Int) -> Result<Row> {
        Ok(Row::unit(self.space.column(dim)?).minus(&Row::constant(value.clone())))
    }
}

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

    fn remade(&self, work: &dyn Fn(&Piece) -> Result<Piece>) -> Result<Self> {
        self.data.remade(F::IS_UNION, work).map(Self::new)
    }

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
        let range = bounds(range);
        self.remade(&|piece| piece.project_out(kind, range))
    }

    /// [`project_out`](Self::project_out) for one dimension, which may be given by its name.
    pub fn project_out_dim<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<Self> {
        let dim = dim.into();
        self.remade(&|piece| {
            let dim = piece.space.find(dim)?;
            piece.project_out(dim.kind(), bounds(dim.position()..=dim.position()))
        })
    }

    /// As [`project_out`](Self::project_out), but the dimensions stay, with any value.
    pub fn eliminate(&self, kind: DimKind, range: impl RangeBounds<usize>) -> Result<Self> {
        let range = bounds(range);
        self.remade(&|piece| piece.eliminate(kind, range))
    }

    /// Inserts free dimensions before position `at`. The tuple loses its identifier and its nesting.
    /// For parameters, use [`align_params`](Self::align_params).
    pub fn insert_dims(&self, kind: DimKind, at: usize, count: usize) -> Result<Self> {
        self.remade(&|piece| piece.insert_dims(kind, at, count))
    }

    /// [`insert_dims`](Self::insert_dims) at the end.
    pub fn add_dims(&self, kind: DimKind, count: usize) -> Result<Self> {
        self.remade(&|piece| piece.insert_dims(kind, piece.space.dim(kind), count))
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
        let range = bounds(range);
        self.remade(&|piece| piece.move_dims(from, range, to, at))
    }

    /// Whether some constraint mentions one of the dimensions. A redundant one counts.
    #[doc(alias = "involves_dims")]
    pub fn involves(&self, kind: DimKind, range: impl RangeBounds<usize>) -> Result<bool> {
        let range = bounds(range);
        self.data.pieces().iter().try_fold(false, |found, piece| {
            Ok(piece.involves(piece.columns(kind, range)?) || found)
        })
    }

    /// The same relation with a dimension or a parameter renamed.
    #[doc(alias("set_dim_name", "set_dim_id"))]
    pub fn with_dim_name<'a>(&self, dim: impl Into<DimRef<'a>>, id: impl Into<Id>) -> Result<Self> {
        let (dim, id) = (dim.into(), id.into());
        self.remade(&|piece| piece.with_dim_name(dim, &id))
    }

    /// The same relation without the constraints that mention one of the dimensions, and so a superset.
    /// Which those are depends on how it is written; [`eliminate`](Self::eliminate) does not.
    pub fn drop_constraints_involving_dims(
        &self,
        kind: DimKind,
        range: impl RangeBounds<usize>,
    ) -> Result<Self> {
        let range = bounds(range);
        self.remade(&|piece| piece.keep_constraints(piece.columns(kind, range)?, false))
    }

    /// The same relation with only the constraints that mention one of the dimensions.
    pub fn drop_constraints_not_involving_dims(
        &self,
        kind: DimKind,
        range: impl RangeBounds<usize>,
    ) -> Result<Self> {
        let range = bounds(range);
        self.remade(&|piece| piece.keep_constraints(piece.columns(kind, range)?, true))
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
        let (dim, value) = (dim.into(), value.into());
        self.remade(&|piece| piece.restricted(&piece.excess(dim, &value)?, true))
    }

    /// The elements in which a dimension is at least `value`.
    #[doc(alias("lower_bound_si", "lower_bound_val"))]
    pub fn lower_bound<'a>(
        &self,
        dim: impl Into<DimRef<'a>>,
        value: impl Into<Int>,
    ) -> Result<Self> {
        let (dim, value) = (dim.into(), value.into());
        self.remade(&|piece| piece.restricted(&piece.excess(dim, &value)?, false))
    }

    /// The elements in which a dimension is at most `value`.
    #[doc(alias("upper_bound_si", "upper_bound_val"))]
    pub fn upper_bound<'a>(
        &self,
        dim: impl Into<DimRef<'a>>,
        value: impl Into<Int>,
    ) -> Result<Self> {
        let (dim, value) = (dim.into(), value.into());
        self.remade(&|piece| piece.restricted(&piece.excess(dim, &value)?.negated(), false))
    }

    /// The elements in which two dimensions are equal. For other comparisons, see
    /// [`constrain`](Self::constrain).
    pub fn equate<'a, 'b>(
        &self,
        first: impl Into<DimRef<'a>>,
        second: impl Into<DimRef<'b>>,
    ) -> Result<Self> {
        let (first, second) = (first.into(), second.into());
        self.remade(&|piece| {
            let gap = piece.excess(first, &Int::ZERO)?.minus(&piece.excess(second, &Int::ZERO)?);
            piece.restricted(&gap, true)
        })
    }
}

impl<F: Form> Relation<Points, F> {
    /// The same coordinates in another tuple of the same length.
    #[doc(alias("set_tuple_id", "set_tuple_name", "reset_space", "from_params"))]
    pub fn with_tuple(&self, tuple: Tuple) -> Result<Self> {
        self.remade(&|piece| piece.with_tuples("with_tuple", None, Some(tuple.clone())))
    }
}

impl<F: Form> Relation<Pairs, F> {
    /// The same coordinates with another tuple of the same length for the domain.
    pub fn with_domain_tuple(&self, tuple: Tuple) -> Result<Self> {
        self.remade(&|piece| {
            piece.with_tuples("with_domain_tuple", Some(tuple.clone()), piece.space.range.clone())
        })
    }

    /// The same coordinates with another tuple of the same length for the range.
    pub fn with_range_tuple(&self, tuple: Tuple) -> Result<Self> {
        self.remade(&|piece| {
            piece.with_tuples("with_range_tuple", piece.space.domain.clone(), Some(tuple.clone()))
        })
    }
}
