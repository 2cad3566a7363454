//! Single points: finding one, listing all, counting them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::marker::{Basic, Form, OneSpace, Points};
use super::{Piece, Relation};
use crate::algebra;
use crate::algebra::lexopt::{self, Goal};
use crate::cardinality::count;
use crate::error::{Error, ErrorKind, Result};
use crate::int::Int;
use crate::row::Row;
use crate::solve::{Context, Scan};
use crate::space::{DimKind, DimRef, Params, Space};
use crate::system::System;

/// One point of a set space, with a value for each parameter.
#[derive(Clone, PartialEq, Eq, Hash)]
#[doc(alias = "isl_point")]
pub struct Point {
    space: Space,
    /// One for each column.
    values: Vec<Int>,
}

impl Point {
    /// The point with these `values`: those of the parameters, then the coordinates.
    pub fn new<I: Into<Int>>(space: Space, values: impl IntoIterator<Item = I>) -> Result<Point> {
        let values: Vec<Int> = values.into_iter().map(Into::into).collect();
        if space.is_map() || values.len() != space.width() {
            return Err(Error::wrong_space(
                "point",
                &format!("a set space with {} values", values.len()),
                &space,
            ));
        }
        Ok(Point { space, values })
    }

    /// The space.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The value of each parameter of the space.
    pub fn params(&self) -> &[Int] {
        &self.values[self.space.columns(DimKind::Param)]
    }

    /// The value of each dimension of the tuple.
    #[doc(alias = "get_multi_val")]
    pub fn coordinates(&self) -> &[Int] {
        &self.values[self.space.columns(DimKind::Set)]
    }

    /// The value of one dimension or parameter.
    #[doc(alias = "get_coordinate_val")]
    pub fn get<'a>(&self, dim: impl Into<DimRef<'a>>) -> Result<&Int> {
        Ok(&self.values[self.space.column(dim)?])
    }

    /// The value of each column of `space`. One without a tuple takes the parameters of any point.
    pub(crate) fn values_in(&self, operation: &'static str, space: &Space) -> Result<Vec<Int>> {
        if !space.is_params() && !space.has_equal_tuples(&self.space) {
            return Err(Error::mismatch(operation, space, &self.space));
        }
        let param = |id| {
            self.space
                .params
                .iter()
                .position(|own| own == id)
                .map(|position| self.values[position].clone())
        };
        let params: Option<Vec<Int>> = space.params.iter().map(param).collect();
        let mut values = params.ok_or_else(|| Error::mismatch(operation, space, &self.space))?;
        values.extend_from_slice(&self.coordinates()[..space.dim(DimKind::Set)]);
        Ok(values)
    }
}

impl<F: Form> From<&Point> for Relation<Points, F> {
    fn from(point: &Point) -> Self {
        let mut system = System::with_capacity(point.values.len(), point.values.len());
        for (column, value) in point.values.iter().enumerate() {
            system.add_equality(Row::unit(column).minus(&Row::constant(value.clone())));
        }
        Self::from_piece(Piece::from_system(point.space.clone(), system))
    }
}

impl std::fmt::Display for Point {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        Relation::<Points, Basic>::from(self).fmt(f)
    }
}

impl Piece {
    /// The piece with a value of 0 for each parameter that it does not mention.
    fn with_idle_params_fixed(&self) -> Result<Piece> {
        let mut idle =
            self.space.columns(DimKind::Param).filter(|&column| !self.involves(column..column + 1));
        idle.try_fold(self.clone(), |piece, column| piece.restricted(&Row::unit(column), true))
    }
}

/// The next point of a disjunct, and how many follow it along the last dimension.
type Head = Reverse<(Vec<Int>, usize, Int)>;

/// The points of a set, from [`Relation::points`]. It ends after its first error.
pub struct PointIter {
    /// In reverse order.
    pieces: Vec<Piece>,
    space: Space,
    scans: Vec<Scan>,
    heads: BinaryHeap<Head>,
}

impl PointIter {
    fn refill(&mut self, scan: usize) -> Result<()> {
        self.heads.extend(
            self.scans[scan].next_run()?.map(|run| Reverse((run.first, scan, run.length - 1))),
        );
        Ok(())
    }

    fn advance(&mut self) -> Result<Option<Point>> {
        crate::budget::charge(1)?;
        while self.heads.is_empty() {
            let Some(piece) = self.pieces.pop() else { return Ok(None) };
            self.scans =
                piece.disjuncts.iter().map(|system| Scan::new(System::clone(system))).collect();
            self.space = piece.space;
            (0..self.scans.len()).try_for_each(|scan| self.refill(scan))?;
        }
        let values =
            self.heads.peek().map(|Reverse((point, ..))| point.clone()).unwrap_or_default();
        // Every disjunct that has this point moves on, so that it is listed once.
        while self.heads.peek().is_some_and(|Reverse((point, ..))| *point == values)
            && let Some(Reverse((mut point, scan, following))) = self.heads.pop()
        {
            match point.last_mut().filter(|_| following.is_positive()) {
                Some(last) => {
                    *last += 1;
                    self.heads.push(Reverse((point, scan, following - 1)));
                }
                None => self.refill(scan)?,
            }
        }
        Ok(Some(Point { space: self.space.clone(), values }))
    }
}

impl Iterator for PointIter {
    type Item = Result<Point>;

    fn next(&mut self) -> Option<Result<Point>> {
        let next = self.advance();
        if next.is_err() {
            self.pieces.clear();
            self.heads.clear();
        }
        next.transpose()
    }
}

impl std::fmt::Debug for PointIter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("PointIter").finish_non_exhaustive()
    }
}

impl<F: Form> Relation<Points, F> {
    /// Some point of the set, which may be unbounded. The choice is the same in every run.
    ///
    /// ```
    /// # use presburger::Set;
    /// let solutions: Set = "{ [x, y] : 7x + 12y = 1 }".parse()?;
    /// let point = solutions.sample_point()?.unwrap();
    /// assert_eq!(point.get("x")? * 7 + point.get("y")? * 12, 1);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias = "sample")]
    pub fn sample_point(&self) -> Result<Option<Point>> {
        for piece in self.data.pieces() {
            for system in &piece.disjuncts {
                if let Some(mut values) = Context::new(system.with_room(0))?.sample()? {
                    values.truncate(system.dims());
                    return Ok(Some(Point { space: piece.space.clone(), values }));
                }
            }
        }
        Ok(None)
    }

    /// Whether the set holds a point, which must have a value for each of its parameters.
    pub fn contains(&self, point: &Point) -> Result<bool> {
        let Some(piece) = self.data.find(&point.space).or(self.data.find(&point.space.to_params()))
        else {
            return Ok(false);
        };
        let values = point.values_in("contains", &piece.space)?;
        let is_outside = |system: &System| {
            if system.locals.has_hidden() {
                let fixed =
                    values.iter().enumerate().fold(system.clone(), |system, (column, value)| {
                        system.with_value(column, value)
                    });
                return fixed.has_no_point();
            }
            let mut values = values.clone();
            system.locals.extend_point(&mut values);
            Ok(!system.holds_at(&values))
        };
        Ok(!algebra::all(&piece.disjuncts, |system| is_outside(system))?)
    }

    fn finite_pieces(&self) -> Result<Vec<Piece>> {
        let pieces: Vec<Piece> =
            self.data.pieces().iter().map(Piece::with_idle_params_fixed).collect::<Result<_>>()?;
        if !algebra::all(&pieces, |piece| algebra::properties::is_bounded(&piece.disjuncts, 0))? {
            return Err(Error::new(
                ErrorKind::Unbounded,
                "the set has infinitely many points, or a parameter is not fixed",
            ));
        }
        Ok(pieces)
    }

    /// Each point once: space by space, and in lexicographic order. Parameters count as leading
    /// coordinates, except that one that is not mentioned is 0.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unbounded`] if there are infinitely many.
    ///
    /// ```
    /// # use presburger::Set;
    /// let set: Set = "{ [i] : 0 < i < 10 and i mod 4 = 1 }".parse()?;
    /// let mut values = Vec::new();
    /// for point in set.points()? {
    ///     values.push(point?.coordinates()[0].clone());
    /// }
    /// assert_eq!(values, [1, 5, 9]);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias = "foreach_point")]
    pub fn points(&self) -> Result<PointIter> {
        let mut pieces = self.finite_pieces()?;
        pieces.reverse();
        Ok(PointIter {
            pieces,
            space: Space::of(&Params::default(), None, None),
            scans: Vec::new(),
            heads: BinaryHeap::new(),
        })
    }

    /// The number of [`points`](Self::points). As for [`card`](Self::card), which takes parameters too,
    /// the work grows with the digits of the constants and not with the number of points.
    ///
    /// ```
    /// # use presburger::Set;
    /// let triangle: Set = "{ [i, j] : 0 <= j <= i < 100 }".parse()?;
    /// assert_eq!(triangle.count()?, 5050);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias = "count_val")]
    pub fn count(&self) -> Result<Int> {
        self.finite_pieces()?.iter().map(|piece| count(&piece.disjuncts)).sum()
    }
}

impl<F: OneSpace> Relation<Points, F> {
    /// The lexicographically least point. Parameters count as in [`points`](Self::points).
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Unbounded`] if a disjunct has points but no least one.
    pub fn lexmin_point(&self) -> Result<Option<Point>> {
        let least =
            lexopt::optimum(&self.piece().with_idle_params_fixed()?.disjuncts, 0, Goal::Least)?
                .pop();
        Ok(least.map(|solution| {
            let mut floors = Vec::new();
            solution.domain.locals.extend_point(&mut floors);
            Point {
                space: self.space().clone(),
                values: solution.values.iter().map(|value| value.value_at(&floors)).collect(),
            }
        }))
    }
}
