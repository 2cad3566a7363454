//! The lattice width of a parametric polytope: its least extent along an integer direction.
//!
//! Within a chamber, the extent along each direction is affine in the parameters, so the width is
//! concave. It therefore equals the least of some known extents as soon as it does at each corner of
//! the regions in which one of those is the least. Where it does not, an integer program finds a
//! narrower direction.

use super::{Chamber, Polyhedron};
use crate::algebra::{self, subtract::subtract};
use crate::budget::charge;
use crate::counting::poly::Poly;
use crate::counting::total::Total;
use crate::error::{Error, ErrorKind, Result};
use crate::int::Int;
use crate::polynomial::{PwFormula, PwQPolynomial};
use crate::row::Row;
use crate::solve::{Cone, Context, Optimum};
use crate::system::System;

/// The vertices of a chamber over one denominator, as linear forms in the parameters and a scale.
struct Corners {
    points: Vec<Vec<Row>>,
    denominator: Int,
    /// Parameters and a scale within the chamber and off its border.
    inside: Row,
}

impl Corners {
    fn new(chamber: &Chamber, scale: usize) -> Result<Corners> {
        let members = || chamber.vertices.iter().map(|vertex| vertex.point.members());
        let denominator = members().flatten().fold(Int::ONE, |all, own| all.lcm(own.denominator()));
        let form = |own: &crate::Aff| {
            let mut row = own.numerator.homogeneous(scale);
            row.scale(&denominator.div_floor(own.denominator()));
            row
        };
        let points = members().map(|point| point.iter().map(form).collect()).collect();
        let inside =
            Cone::over(&chamber.domain.system)?.rays.iter().fold(Row::default(), Row::plus);
        Ok(Corners { points, denominator, inside })
    }

    /// The extent along a direction, times the denominator.
    fn extent(&self, direction: &[Int]) -> Row {
        let heights = self.points.iter().map(|point| {
            let mut height = Row::default();
            direction.iter().zip(point).for_each(|(factor, own)| height.add_multiple(factor, own));
            height
        });
        let (low, high) = (
            heights.clone().min_by_key(|own| own.dot(&self.inside)),
            heights.max_by_key(|own| own.dot(&self.inside)),
        );
        high.unwrap_or_default().minus(&low.unwrap_or_default())
    }

    /// The direction of least extent at some parameters, if that extent is below `limit`.
    fn narrowest(&self, at: &Row, mut limit: Int) -> Result<Option<Vec<Int>>> {
        let size = self.points[0].len();
        let (top, bottom, mut best) = (Row::unit(size), Row::unit(size + 1), None);
        let mut program = System::universe(size + 2);
        for point in &self.points {
            let height = Row::from_dense(point.iter().map(|own| own.dot(at)).collect(), Int::ZERO);
            program.extend([top.clone().minus(&height), height.minus(&bottom)]);
        }
        let extent = top.minus(&bottom);
        // A direction or its opposite begins with zeros and then a positive number.
        for axis in 0..size {
            let mut context = Context::new(program.clone())?;
            context.add(Row::unit(axis).shifted(-1))?;
            if let Optimum::Value(least) = context.minimum(&extent)?
                && least < limit
            {
                context.add(Row::constant(least.clone()).minus(&extent))?;
                (best, limit) = (context.sample()?.map(|point| point[..size].to_vec()), least);
            }
            program.add_equality(Row::unit(axis));
        }
        Ok(best)
    }
}

/// Where one extent is the least of all, in a chamber.
fn region(chamber: &Chamber, extents: &[Row], least: &Row, scale: usize) -> System {
    let mut region = chamber.domain.system.clone();
    region.extend(extents.iter().map(|other| affine(other.clone().minus(least), scale)));
    region
}

fn affine(mut row: Row, scale: usize) -> Row {
    row.constant = row.take(scale);
    row
}

impl Polyhedron {
    /// The least of `max c·x - min c·x` over all integer directions `c` but 0, at integer parameters.
    ///
    /// # Errors
    ///
    /// [`Unbounded`](ErrorKind::Unbounded) if the polyhedron is.
    pub fn lattice_width(&self) -> Result<PwQPolynomial> {
        let (scale, size) = (self.space.params.len(), self.space.arity().1);
        let mut rates = System::universe(self.space.width());
        self.system.constraints().for_each(|(row, is_equality)| {
            rates.add(row.clone().minus(&row.prefix(scale)), is_equality)
        });
        if !self.is_empty() && super::minimal(&rates)?.equalities().len() < size {
            let cause = "only a bounded polyhedron has a lattice width";
            return Err(Error::new(ErrorKind::Unbounded, cause));
        }
        let (mut total, mut covered) = (Total::new(scale), algebra::Disjuncts::new());
        for chamber in self.chambers()?.iter().filter(|_| size > 0) {
            let corners = Corners::new(chamber, scale)?;
            let mut extents = vec![corners.extent(&[Int::ONE])];
            let mut next = 0;
            // A new extent only shrinks the regions that are checked, and is no less on those.
            while let Some(least) = extents.get(next).cloned() {
                charge(1)?;
                let mut narrower = None;
                for corner in Cone::over(&region(chamber, &extents, &least, scale))?.rays {
                    if narrower.is_none() {
                        narrower = corners.narrowest(&corner, least.dot(&corner))?;
                    }
                }
                match narrower {
                    Some(direction) => extents.push(corners.extent(&direction)),
                    None => next += 1,
                }
            }
            for least in &extents {
                let region = algebra::simplified(region(chamber, &extents, least, scale));
                let width = Poly::of_row(&affine(least.clone(), scale)).over(&corners.denominator);
                subtract(&region, &covered)?
                    .iter()
                    .for_each(|own| total.add((**own).clone(), width.clone()));
                covered.extend(region);
            }
        }
        let domain = self.space.to_params();
        Ok(PwFormula { pieces: total.finish(&domain)?, domain })
    }
}
