//! Barvinok's signed decomposition of a vertex's cone into unimodular cones (Barvinok 1994).
//!
//! It works on the normals `a` of the facets, where the cones left over contain lines and so add
//! nothing to a sum. If their determinant, the *index*, is not 1, some integer vector is
//! `w = Σ α·a` with small fractions `α`. Putting `w` in place of each `a` in turn gives cones whose
//! indices are smaller by the factors `|α|`, and whose sum with the signs of the `α` is the cone.
//! With a short `w`, the number of cones is polynomial in the digits of the index.
//!
//! A unimodular cone at `v` is a box in the coordinates `y = a·x`: its points have `y >= ceil(a·v)`.

use smallvec::SmallVec;

use super::chambers::{BasicSolution, normal};
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::lattice::reduce_in_slabs;
use crate::row::Row;

/// Up to this index, trying the multiples of each generator is cheaper than reducing a basis.
const SMALL_INDEX: i64 = 200;

type Vector = SmallVec<[Int; 6]>;

#[derive(Clone)]
pub(super) struct SignedCone {
    pub(super) is_negative: bool,
    /// Positions among the [normals](Decomposition::normals).
    pub(super) facets: SmallVec<[usize; 8]>,
    /// Each has the product `index` with its own facet's normal, and 0 with the others.
    pub(super) rays: Vec<Vector>,
    index: Int,
}

pub(super) struct Decomposition {
    pub(super) normals: Vec<Vector>,
    pub(super) cones: Vec<SignedCone>,
}

pub(super) fn dot(a: &[Int], b: &[Int]) -> Int {
    a.iter().zip(b).filter(|(a, _)| !a.is_zero()).map(|(a, b)| a * b).sum()
}

/// An estimate of the cones that a cone of an index with so many bits falls into.
fn cost(bits: u64) -> u64 {
    bits * bits
}

impl SignedCone {
    /// The numerators of the `α` of a short vector, over the index.
    fn short_vector(&self) -> Result<Vector> {
        let size = self.rays.len();
        if let Some(index) = self.index.to_i64().filter(|&index| index <= SMALL_INDEX) {
            return Ok(self.shortest_multiple(index));
        }
        let forms: Vec<Row> =
            self.rays.iter().map(|ray| Row::from_dense(ray.to_vec(), Int::ZERO)).collect();
        let change = reduce_in_slabs(&forms, &vec![Int::ONE; size], size)?;
        let reduced = |k: usize| -> Vector {
            let vector: Vector = change.iter().map(|old| old.get(k)).collect();
            self.rays.iter().map(|ray| dot(ray, &vector)).collect()
        };
        let mut candidates: Vec<Vector> = (0..size).map(reduced).collect();
        for (a, b) in (0..size).flat_map(|a| (0..a).map(move |b| (a, b))) {
            for sign in [1, -1] {
                let sum = candidates[a].iter().zip(&candidates[b]).map(|(a, b)| a + b * sign);
                candidates.push(sum.collect());
            }
        }
        for entry in candidates.iter_mut().flatten() {
            *entry -= entry.div_nearest(&self.index) * &self.index;
        }
        let total = |vector: &Vector| vector.iter().map(|entry| cost(entry.bits())).sum::<u64>();
        let best = candidates.into_iter().filter(|vector| total(vector) > 0).min_by_key(total);
        Ok(best.expect("the normals do not generate the lattice"))
    }

    fn shortest_multiple(&self, index: i64) -> Vector {
        let centred = |entry: i64| if 2 * entry > index { entry - index } else { entry };
        let mut best = (u64::MAX, SmallVec::<[i64; 8]>::new());
        for axis in 0..self.rays.len() {
            let residue = |ray: &Vector| ray[axis].mod_floor(&self.index).to_i64().unwrap_or(0);
            let generator: SmallVec<[i64; 8]> = self.rays.iter().map(residue).collect();
            let (mut multiple, mut is_whole_group) = (generator.clone(), true);
            for _ in 0..index / 2 {
                let bits = |&entry: &i64| u64::BITS - centred(entry).unsigned_abs().leading_zeros();
                let total = multiple.iter().map(|entry| cost(bits(entry).into())).sum();
                if total == 0 {
                    is_whole_group = false;
                    break;
                }
                if total < best.0 {
                    best = (total, multiple.clone());
                }
                for (entry, step) in multiple.iter_mut().zip(&generator) {
                    *entry += step - if *entry + step >= index { index } else { 0 };
                }
            }
            if is_whole_group {
                break;
            }
        }
        best.1.into_iter().map(|entry| centred(entry).into()).collect()
    }
}

impl Decomposition {
    /// Of a vertex of a polytope with these inequalities.
    pub(super) fn new(
        vertex: &BasicSolution,
        rows: &[Row],
        variables: &[usize],
    ) -> Result<Decomposition> {
        let size = variables.len();
        let facet = |held: &u32| {
            let (normal, _) = normal(&rows[*held as usize], variables[0]);
            variables.iter().map(|&column| normal.get(column)).collect()
        };
        let mut normals: Vec<Vector> = vertex.basis.iter().flatten().map(facet).collect();
        let ray = |&column: &usize| {
            let lines = vertex.coordinates.iter();
            lines
                .map(|own| (own.numerator.get(column) * &vertex.index).div_floor(&own.denominator))
                .collect()
        };
        let (rays, index) = (variables.iter().map(ray).collect(), vertex.index.clone());
        let mut open =
            vec![SignedCone { is_negative: false, facets: (0..size).collect(), rays, index }];
        let mut cones = Vec::new();
        while let Some(cone) = open.pop() {
            charge(4 + size * size)?;
            if cone.index.is_one() {
                cones.push(cone);
                continue;
            }
            let mut alphas = cone.short_vector()?;
            if !alphas.iter().any(Int::is_positive) {
                alphas.iter_mut().for_each(|alpha| *alpha = -&*alpha);
            }
            let coordinate = |axis: usize| {
                let terms =
                    alphas.iter().zip(&cone.facets).map(|(a, &own)| a * &normals[own][axis]);
                terms.sum::<Int>().div_floor(&cone.index)
            };
            normals.push((0..size).map(coordinate).collect());
            for (replaced, alpha) in alphas.iter().enumerate().filter(|(_, own)| !own.is_zero()) {
                let (index, sign) = (alpha.abs(), i64::from(alpha.signum()));
                let pivot: Vector = cone.rays[replaced].iter().map(|entry| entry * sign).collect();
                let turned = |(ray, alpha): (&Vector, &Int)| {
                    let entry = |(own, pivot): (&Int, &Int)| {
                        (&index * own - alpha * pivot).div_floor(&cone.index)
                    };
                    ray.iter().zip(&pivot).map(entry).collect()
                };
                let mut rays: Vec<Vector> = cone.rays.iter().zip(&alphas).map(turned).collect();
                rays[replaced] = pivot;
                let mut facets = cone.facets.clone();
                facets[replaced] = normals.len() - 1;
                open.push(SignedCone {
                    is_negative: cone.is_negative ^ (sign < 0),
                    facets,
                    rays,
                    index,
                });
            }
        }
        Ok(Decomposition { normals, cones })
    }
}
