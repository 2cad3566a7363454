//! Unimodular changes of variables, which map the integer points one to one.
//!
//! [`isolate`] solves an equality without dividing: in `3x + 5y = 1` it puts `x - 2y` for `x`, as
//! Euclid's algorithm would, and `3x - y = 1` gives `y`. [`reduce_in_slabs`] finds the directions in which
//! a polytope is thin, so that a search along them has few branches.

use crate::budget::{charge, spend};
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;

/// Euclid's algorithm on the coefficients of the `candidate` columns of `row`, of which it has one
/// at least. Returns a column that has a unit coefficient, or else is the only candidate left. Each
/// step replaces a column by a form; `substitute` must do the same to all other rows.
pub(crate) fn isolate(
    row: &mut Row,
    candidate: impl Fn(usize) -> bool,
    substitute: impl FnMut(usize, &Row),
) -> usize {
    match row.columns().filter(|&column| row.is_unit(column) && candidate(column)).last() {
        Some(unit) => unit,
        None => euclid(row, true, candidate, substitute),
    }
}

fn euclid(
    row: &mut Row,
    stop_at_unit: bool,
    candidate: impl Fn(usize) -> bool,
    mut substitute: impl FnMut(usize, &Row),
) -> usize {
    loop {
        spend(4);
        let terms = || row.terms().filter(|(column, _)| candidate(*column));
        let (pivot, smallest) =
            terms().min_by_key(|(_, value)| value.abs()).expect("a candidate column");
        if terms().count() == 1 || stop_at_unit && row.is_unit(pivot) {
            return pivot;
        }
        let mut value = Row::unit(pivot);
        for (column, coefficient) in terms().filter(|(column, _)| *column != pivot) {
            value.set(
                column,
                coefficient.div_nearest(&smallest.abs()) * i64::from(-smallest.signum()),
            );
        }
        row.substitute(pivot, &value);
        substitute(pivot, &value);
    }
}

/// New variables `y` for a polytope whose rows lie between zero and their `heights`, as the old ones
/// in terms of them. Some `y` are in no row; the others are a reduced basis in the norm that counts
/// each row in units of its height.
pub(crate) fn reduce_in_slabs(rows: &[Row], heights: &[Int], width: usize) -> Result<Vec<Row>> {
    // Column echelon form, to set aside the directions along which no row changes.
    let mut all: Vec<Row> = rows.iter().cloned().chain((0..width).map(Row::unit)).collect();
    let mut independent: Vec<usize> = Vec::new();
    for index in 0..rows.len() {
        charge(all.len())?;
        let mut row = all[index].clone();
        let is_open = |column| !independent.contains(&column);
        if row.columns().any(is_open) {
            let apply =
                |column, value: &Row| all.iter_mut().for_each(|row| row.substitute(column, value));
            independent.push(euclid(&mut row, false, is_open, apply));
        }
    }

    let tallest = heights.iter().fold(Int::ZERO, |tallest, height| tallest.max(height.clone())) + 1;
    let weights: Vec<Int> =
        heights.iter().map(|height| (&tallest * 2).div_floor(&(height + 1))).collect();
    let vector = |&column: &usize| {
        all.iter().zip(&weights).map(|(row, weight)| row.get(column) * weight).collect()
    };
    let mut basis = Basis::new(independent.iter().map(vector).collect());
    basis.reduce()?;

    let mut change: Vec<Row> = (0..width).map(Row::unit).collect();
    for (old, &old_column) in independent.iter().enumerate() {
        for (new, &new_column) in independent.iter().enumerate() {
            change[old_column].set(new_column, basis.origin[new].get(old));
        }
    }
    Ok(all[rows.len()..].iter().map(|row| row.substituted(0, &change)).collect())
}

/// Basis reduction (Lenstra, Lenstra and Lovász 1982) without fractions (de Weger 1987).
struct Basis {
    /// Each current vector as a combination of the first ones.
    origin: Vec<Row>,
    /// `volume[k]` is the Gram determinant of the first `k` vectors.
    volume: Vec<Int>,
    /// `lean[k][j]` is the Gram-Schmidt coefficient of vector `k` on `j`, times `volume[j + 1]`.
    lean: Vec<Vec<Int>>,
}

impl Basis {
    /// The vectors must be linearly independent.
    fn new(vectors: Vec<Vec<Int>>) -> Basis {
        let mut volume = vec![Int::ONE];
        let mut lean: Vec<Vec<Int>> = Vec::new();
        for (k, vector) in vectors.iter().enumerate() {
            spend(k * (k + vector.len()) / 2);
            lean.push(Vec::new());
            for j in 0..=k {
                let mut product: Int = vector.iter().zip(&vectors[j]).map(|(a, b)| a * b).sum();
                for i in 0..j {
                    product = (&volume[i + 1] * product - &lean[k][i] * &lean[j][i])
                        .div_floor(&volume[i]);
                }
                if j < k { lean[k].push(product) } else { volume.push(product) }
            }
        }
        Basis { origin: (0..vectors.len()).map(Row::unit).collect(), volume, lean }
    }

    fn reduce(&mut self) -> Result<()> {
        let mut k = 1;
        while k < self.origin.len() {
            charge(4 * self.origin.len())?;
            self.shorten(k, k - 1);
            let lean = &self.lean[k][k - 1];
            let swapped = &self.volume[k + 1] * &self.volume[k - 1] + lean * lean;
            if &swapped * 4 < &self.volume[k] * &self.volume[k] * 3 {
                self.swap(k, swapped.div_floor(&self.volume[k]));
                k = (k - 1).max(1);
            } else {
                (0..k - 1).rev().for_each(|j| self.shorten(k, j));
                k += 1;
            }
        }
        Ok(())
    }

    /// Subtracts from vector `k` the multiple of vector `j` that leaves it shortest.
    fn shorten(&mut self, k: usize, j: usize) {
        let times = self.lean[k][j].div_nearest(&self.volume[j + 1]);
        if times.is_zero() {
            return;
        }
        let (earlier, later) = self.origin.split_at_mut(k);
        later[0].add_multiple(&-&times, &earlier[j]);
        let (earlier, later) = self.lean.split_at_mut(k);
        for (own, theirs) in later[0].iter_mut().zip(earlier[j].iter().chain([&self.volume[j + 1]]))
        {
            *own -= &times * theirs;
        }
    }

    /// Exchanges vectors `k - 1` and `k`, after which the first `k` have the given volume.
    fn swap(&mut self, k: usize, volume: Int) {
        self.origin.swap(k - 1, k);
        self.lean.swap(k - 1, k);
        let lean = self.lean[k - 1].remove(k - 1);
        for later in &mut self.lean[k + 1..] {
            let old = later[k].clone();
            later[k] =
                (&self.volume[k + 1] * &later[k - 1] - &lean * &old).div_floor(&self.volume[k]);
            later[k - 1] = (&volume * old + &lean * &later[k]).div_floor(&self.volume[k + 1]);
        }
        self.lean[k].push(lean);
        self.volume[k] = volume;
    }
}
