//! The generators of a rational cone, by the double description method (Motzkin et al. 1953).
//!
//! The cone starts as the whole space, spanned by lines. A constraint that some line crosses turns
//! that line into a ray. Any other keeps the rays that satisfy it, and adds one on its boundary for
//! each pair of adjacent rays on opposite sides. Two rays are adjacent when no third lies on every
//! boundary that they share (Fukuda and Prodon 1996).
//!
//! Generators and constraints are each other's duals, so the same method finds the constraints of
//! the cone that given generators span.

use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::system::System;

struct Ray {
    direction: Row,
    /// The inequalities on whose boundary the ray lies, as bits.
    tight: Vec<u64>,
}

/// Sums of any multiples of `lines` and non-negative multiples of `rays`. Constants are zero.
#[derive(Default)]
pub(crate) struct Cone {
    pub(crate) lines: Vec<Row>,
    pub(crate) rays: Vec<Row>,
}

impl Cone {
    /// The cone over a system: `(x, t)` with `t >= 0` and `x/t` in it. The last column is `t`.
    pub(crate) fn over(system: &System) -> Result<Cone> {
        let scale = system.width();
        let homogeneous = |row: &Row| row.homogeneous(scale);
        let lifted = system.lifted();
        let lines = lifted.equalities().iter().map(homogeneous).collect();
        let rays = [Row::unit(scale)]
            .into_iter()
            .chain(lifted.inequalities().iter().map(homogeneous))
            .collect();
        Cone { lines, rays }.dual(scale + 1)
    }

    /// The vectors whose product is zero with each line and not negative with each ray.
    pub(crate) fn dual(&self, width: usize) -> Result<Cone> {
        let mut lines: Vec<Row> = (0..width).map(Row::unit).collect();
        let mut rays: Vec<Ray> = Vec::new();
        for equality in &self.lines {
            charge(lines.len())?;
            cross(&mut lines, &mut rays, equality);
        }
        let mut all_earlier = vec![0; self.rays.len().div_ceil(64)];
        for (index, inequality) in self.rays.iter().enumerate() {
            charge(lines.len() + rays.len())?;
            match cross(&mut lines, &mut rays, inequality) {
                Some(direction) => rays.push(Ray { direction, tight: all_earlier.clone() }),
                None => rays = cut(rays, inequality)?,
            }
            for ray in rays.iter_mut().filter(|ray| ray.direction.dot(inequality).is_zero()) {
                ray.tight[index / 64] |= 1 << (index % 64);
            }
            all_earlier[index / 64] |= 1 << (index % 64);
        }
        Ok(Cone { lines, rays: rays.into_iter().map(|ray| ray.direction).collect() })
    }
}

/// Moves `vector` along `guide`, on which `normal` is positive, to where `normal` is zero.
fn slide(vector: &mut Row, guide: &Row, normal: &Row) {
    let height = vector.dot(normal);
    if !height.is_zero() {
        vector.combine(&guide.dot(normal), &-height, guide);
        vector.make_primitive();
    }
}

/// Takes out a line that crosses the boundary, pointing inwards, and slides all else onto it.
fn cross(lines: &mut Vec<Row>, rays: &mut [Ray], normal: &Row) -> Option<Row> {
    let mut guide = lines.remove(lines.iter().position(|line| !line.dot(normal).is_zero())?);
    if guide.dot(normal).is_negative() {
        guide.negate();
    }
    let vectors = lines.iter_mut().chain(rays.iter_mut().map(|ray| &mut ray.direction));
    vectors.for_each(|vector| slide(vector, &guide, normal));
    Some(guide)
}

fn cut(rays: Vec<Ray>, normal: &Row) -> Result<Vec<Ray>> {
    let heights: Vec<Int> = rays.iter().map(|ray| ray.direction.dot(normal)).collect();
    let on_side =
        |sign| (0..rays.len()).filter(|&index| heights[index].signum() == sign).collect::<Vec<_>>();
    let (inside, outside) = (on_side(1), on_side(-1));
    let mut result = Vec::new();
    for (inner, outer) in
        inside.iter().flat_map(|&inner| outside.iter().map(move |&outer| (inner, outer)))
    {
        charge(1 + rays.len() / 8)?;
        let tight: Vec<u64> =
            rays[inner].tight.iter().zip(&rays[outer].tight).map(|(a, b)| a & b).collect();
        let shares_all =
            |ray: &&Ray| tight.iter().zip(&ray.tight).all(|(shared, own)| shared & !own == 0);
        if rays.iter().filter(shares_all).nth(2).is_none() {
            let mut direction = rays[outer].direction.clone();
            slide(&mut direction, &rays[inner].direction, normal);
            result.push(Ray { direction, tight });
        }
    }
    result.extend(
        rays.into_iter()
            .zip(&heights)
            .filter(|(_, height)| !height.is_negative())
            .map(|(ray, _)| ray),
    );
    Ok(result)
}
