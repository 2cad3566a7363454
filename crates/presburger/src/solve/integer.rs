//! The complete search for an integer point, which ends on unbounded systems too.
//!
//! 1. Equalities are solved over the integers, by unimodular substitutions.
//! 2. A row without an upper bound grows along some ray of the recession cone, and the sum of those
//!    rays leaves the other rows constant. So such rows are set aside, and satisfied afterwards by
//!    moving along that sum.
//! 3. Now every row lies in a slab. The body that the slabs cut out approximates the polytope's own
//!    shape within a factor that depends on the dimension alone, so a lattice basis reduced in its
//!    norm has a direction in which the polytope is thin, or else it holds a point that is easy to
//!    find (Lenstra 1983). Each integer value in that direction is a problem with one equality more.

use super::{Digits, Tableau};
use crate::budget::{charge, in_turns};
use crate::error::{Error, Result};
use crate::int::Int;
use crate::lattice;
use crate::row::{Mask, Row, bit};
use crate::system::System;

type Coordinates = Vec<Int>;

/// The work after which the search takes turns with one on the digits of the system.
pub(super) const PATIENCE: u64 = 30_000;

impl Tableau {
    /// A few steps of branch and bound. `None` if they settle nothing.
    pub(crate) fn search_briefly(&self) -> Result<Option<Option<Coordinates>>> {
        self.branch(&mut (4 + self.width().min(20)), 0)
    }

    /// `visited` holds the variables that the path here has branched on. Coming back to one is the
    /// sign of a crawl along a thin direction, which the complete search does better.
    fn branch(&self, nodes: &mut usize, visited: Mask) -> Result<Option<Option<Coordinates>>> {
        if self.is_empty() {
            return Ok(Some(None));
        }
        let Some((variable, below)) = self.fractional_variable() else {
            return Ok(Some(Some(self.point())));
        };
        if *nodes == 0 || visited & bit(variable) != 0 {
            return Ok(None);
        }
        *nodes -= 1;
        let mut at_most = Row::unit(variable).negated();
        at_most.constant = below;
        let mut is_exhausted = true;
        for side in [at_most.complement(), at_most] {
            let mut branch = self.snapshot();
            branch.add(&side)?;
            match branch.branch(nodes, visited | bit(variable))? {
                None => is_exhausted = false,
                Some(None) => {}
                found => return Ok(found),
            }
        }
        Ok(is_exhausted.then_some(None))
    }
}

impl System {
    /// An integer point, over all columns.
    pub(crate) fn sample(&self) -> Result<Option<Coordinates>> {
        in_turns(PATIENCE, || search(self.lifted()), || self.sample_by_digits().map(Some))
    }

    fn sample_by_digits(&self) -> Result<Option<Coordinates>> {
        let Some(digits) = Digits::of_dimensions(&self.lifted())? else { return Ok(None) };
        if let Some(point) = digits.probe(|_| true)? {
            return Ok(Some(point));
        }
        let residue = digits.residue();
        let values = residue.values.iter();
        Ok(search(residue.system.lifted())?
            .map(|point| values.map(|(row, by)| row.value_at(&point).div_floor(by)).collect()))
    }
}

fn search(mut system: System) -> Result<Option<Coordinates>> {
    // Each entry gives a column's old value in terms of the columns after that substitution.
    let mut substitutions: Vec<(usize, Row)> = Vec::new();
    loop {
        charge(1)?;
        let Some(simple) = system.simplify() else { return Ok(None) };
        system = simple;
        if system.equalities().is_empty() {
            break;
        }
        // Solving the others may leave a factor in an equality, which the next round removes.
        while let Some(index) = system.equalities().iter().position(|row| row.gcd().is_one()) {
            let mut equality = system.remove_equality(index);
            let mut substitute = |column, value: &Row| {
                system.substitute(column, value);
                substitutions.push((column, value.clone()));
            };
            let column = lattice::isolate(&mut equality, |_| true, &mut substitute);
            substitute(column, &crate::system::Floor::solving(&equality, column).numerator);
        }
    }
    let Some(mut point) = search_inequalities(system)? else { return Ok(None) };
    for (column, value) in substitutions.iter().rev() {
        point[*column] = value.value_at(&point);
    }
    Ok(Some(point))
}

fn search_inequalities(mut system: System) -> Result<Option<Coordinates>> {
    let mut tableau = Tableau::of(&system)?;
    if let Some(found) = tableau.search_briefly()? {
        return Ok(found);
    }
    let heights =
        system.rows().iter().map(|row| tableau.upper_bound(row)).collect::<Result<Vec<_>>>()?;
    if let Some(flat) = heights.iter().position(|height| height.as_ref().is_some_and(Int::is_zero))
    {
        system.add_equality(system.rows()[flat].clone());
        return search(system);
    }
    if heights.contains(&None) {
        return search_unbounded(&system, &heights);
    }
    let heights: Vec<Int> = heights.into_iter().flatten().collect();
    let basis = lattice::reduce_in_slabs(system.rows(), &heights, system.width())?;
    let mut reduced = System::universe(system.width());
    reduced.extend(system.rows().iter().map(|row| row.substituted(0, &basis)));
    let point = search_bounded(&reduced)?;
    Ok(point.map(|point| basis.iter().map(|row| row.value_at(&point)).collect()))
}

fn search_unbounded(system: &System, heights: &[Option<Int>]) -> Result<Option<Coordinates>> {
    let mut bounded = system.clone();
    bounded.retain(|index, _| heights[index].is_some());
    let Some(point) = search(bounded)? else { return Ok(None) };

    let mut cone = Tableau::new(system.width(), heights.len());
    for (row, height) in system.rows().iter().zip(heights) {
        let mut rate = row.clone();
        rate.constant = if height.is_some() { Int::ZERO } else { Int::MINUS_ONE };
        cone.add(&rate)?;
    }
    let samples: Vec<_> = (0..system.width()).map(|variable| cone.sample_of(variable)).collect();
    let scale = samples.iter().fold(Int::ONE, |scale, sample| scale.lcm(&sample.denominator));
    let ray: Coordinates = samples
        .iter()
        .map(|sample| (&sample.numerator * &scale).div_floor(&sample.denominator))
        .collect();

    let open = system.rows().iter().zip(heights).filter(|(_, height)| height.is_none());
    let steps = open
        .map(|(row, _)| (-row.value_at(&point)).div_ceil(&(row.value_at(&ray) - &row.constant)));
    let steps = steps.fold(Int::ZERO, Int::max);
    Ok(Some(point.iter().zip(&ray).map(|(start, step)| start + step * &steps).collect()))
}

/// Searches a polytope in a reduced basis, slice by slice along its thinnest coordinate.
fn search_bounded(system: &System) -> Result<Option<Coordinates>> {
    let mut tableau = Tableau::of(system)?;
    let mut ranges = Vec::new();
    for column in 0..system.width() {
        ranges.extend(
            tableau.range(&Row::unit(column))?.map(|(low, high)| (&high - &low, low, column)),
        );
    }
    let (length, low, column) =
        ranges.into_iter().min().ok_or_else(|| Error::invalid("no bounded direction"))?;
    // From the middle outwards, as the middle slices are the widest.
    let middle = low + length.div_floor(&2.into());
    let (mut tried, mut offset) = (Int::ZERO, Int::ZERO);
    while tried <= length {
        let mut slice = system.with_room(1);
        let mut fixed = Row::unit(column);
        fixed.constant = -(&middle + &offset);
        slice.add_equality(fixed);
        if let Some(point) = search(slice)? {
            return Ok(Some(point));
        }
        tried += 1;
        offset = if offset.is_positive() { -offset } else { -offset + 1 };
    }
    Ok(None)
}
