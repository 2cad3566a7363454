//! Sums a weight over a region, removing its variables by the cheapest method that applies.
//!
//! 1. A variable is *plain* if its bounds need floors of the parameters only, and if the parameters
//!    alone decide which bounds count. Faulhaber's formula sums over it: `0 <= j <= i < n` gives
//!    `i + 1` on `0 <= i < n`, and then `n(n + 1)/2`. This covers boxes, triangles, tiles and digits.
//! 2. Where cones would be many and some constraint has few values, each is tried.
//! 3. Otherwise a group of coupled variables goes through [cones](super::cones).
//!
//! Bounds are compared as fractions, so no floor enters a constraint. That is sound, as rounding
//! keeps their order, and an interval that holds a fraction but no integer sums to zero.

use smallvec::SmallVec;

use super::bernoulli::sum_over;
use super::chambers::Chambers;
use super::cones;
use super::merge::thinnest;
use super::poly::Poly;
use super::region::{Columns, Frame, Region};
use super::total::Total;
use crate::algebra::redundancy::minimal;
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::{Context, Tableau};
use crate::system::{Bounds, Floor, System};

/// The most values of a remainder that are summed one by one.
const FEW_REMAINDERS: i64 = 3;

/// Makes a variable whose bounds depend on other variables the last choice.
const MIXED: usize = 1 << 20;

/// The region goes on for ever in its variables, if it has a point at all.
pub(super) struct Unbounded;

struct Summation<'a> {
    frame: &'a Frame,
    total: &'a mut Total,
    open: Vec<Region>,
}

/// Adds the sum over a region to `total`. Unless the result is an error, that is all of it.
pub(super) fn add_sum(
    region: Region,
    frame: &Frame,
    total: &mut Total,
) -> Result<Result<(), Unbounded>> {
    let mut summation = Summation { frame, total, open: vec![region] };
    while let Some(region) = summation.open.pop() {
        charge(8)?;
        if let Err(Unbounded) = summation.step(region)? {
            return Ok(Err(Unbounded));
        }
    }
    Ok(Ok(()))
}

/// `row` where the column lies on the bound `at`.
fn on_bound(row: &Row, column: usize, at: &Row) -> Row {
    let mut row = row.clone();
    row.eliminate(column, at);
    row
}

/// The number of integers between two bounds, if that is the same everywhere.
fn constant_length(lower: &Row, upper: &Row, column: usize) -> Option<Int> {
    let (room, step) = (&lower.constant + &upper.constant + 1, lower.get(column));
    (lower.is_opposite(upper) && room.is_multiple_of(&step)).then(|| room.div_floor(&step))
}

impl Summation<'_> {
    fn step(&mut self, region: Region) -> Result<Result<(), Unbounded>> {
        if region.weight.is_zero() {
            return Ok(Ok(()));
        }
        let Some(mut region) = region.solved(self.frame)? else { return Ok(Ok(())) };
        if region.variables.is_empty() {
            if let Some(domain) = self.frame.domain(&region.system, &region.congruences) {
                self.total.add(domain, region.weight);
            }
            return Ok(Ok(()));
        }
        let mut pruned: Option<Tableau> = None;
        loop {
            let mut best: Option<(usize, Bounds)> = None;
            for &column in region.variables.iter().rev() {
                let bounds = region.system.bounds_on(column);
                let Some(bounds) = bounds.filter(|own| own.lower.len() * own.upper.len() > 0)
                else {
                    return Ok(Err(Unbounded));
                };
                if let Some(cost) = self.cost(&region, &bounds)
                    && best.as_ref().is_none_or(|(least, _)| cost < *least)
                {
                    best = Some((cost, bounds));
                }
            }
            if let Some((cost, bounds)) = best.filter(|(cost, _)| *cost < MIXED || pruned.is_some())
            {
                self.total.is_disjoint &= cost < MIXED;
                return self.sum_plain(region, bounds).map(Ok);
            }
            if let Some(tableau) = pruned {
                return self.sum_coupled(region, tableau);
            }
            let Some(Context { system, tableau }) = minimal(&region.system)? else {
                return Ok(Ok(()));
            };
            region.system = system;
            if region.system.equalities().iter().any(|row| row.end() > self.frame.first()) {
                self.open.push(region);
                return Ok(Ok(()));
            }
            pruned = Some(tableau);
        }
    }

    /// How much summing over a variable would branch and grow, if it is plain.
    fn cost(&self, region: &Region, bounds: &Bounds) -> Option<usize> {
        let (rows, column, first) = (region.system.rows(), bounds.column, self.frame.first());
        let is_weighted = region.weight.involves(self.frame.variable(column));
        if let ([lower], [upper]) = (&bounds.lower[..], &bounds.upper[..])
            && !is_weighted
            && constant_length(&rows[*lower], &rows[*upper], column).is_some()
        {
            return Some(0);
        }
        let (mut floors, mut is_mixed) = (0, false);
        for side in [&bounds.lower, &bounds.upper] {
            let row = &rows[side[0]];
            let is_whole = side.iter().map(|&index| &rows[index]).all(|row| {
                row.is_unit(column)
                    || row
                        .columns_from(first)
                        .all(|own| row.get(own).is_multiple_of(&row.get(column).abs()))
            });
            let is_like = |&other: &usize| on_bound(&rows[other], column, row).end() <= first;
            if !is_whole {
                return None;
            }
            if !side[1..].iter().all(is_like) {
                is_mixed = true;
            }
            floors += usize::from(!row.is_unit(column));
        }
        let cases = bounds.lower.len() * bounds.upper.len();
        let cost = 4 * cases + floors + usize::from(is_weighted);
        // Without parameters, cases that depend on other variables only give numbers to add up.
        let are_numbers = self.frame.first() == 0 && region.variables.len() <= 3 && cases <= 4;
        if is_mixed { are_numbers.then_some(MIXED + cost) } else { Some(cost) }
    }

    fn sum_plain(&mut self, mut region: Region, bounds: Bounds) -> Result<()> {
        let column = bounds.column;
        let side = |side: &[usize]| -> SmallVec<[Row; 2]> {
            side.iter().map(|&index| region.system.rows()[index].clone()).collect()
        };
        let (mut lowers, mut uppers) = (side(&bounds.lower), side(&bounds.upper));
        region.system.project(&bounds);
        region.variables.retain(|own| *own != column);
        if let ([lower], [upper]) = (&lowers[..], &uppers[..]) {
            region.weight = self.sum_between(&region.weight, column, lower, upper)?;
            self.open.push(region);
            return Ok(());
        }
        let Some(shadow) = region.system.clone().simplify() else { return Ok(()) };
        let mut tableau = Tableau::of(&shadow)?;
        for side in [&mut lowers, &mut uppers] {
            for index in (0..side.len()).rev() {
                for other in (0..side.len()).filter(|&other| other != index) {
                    let mut is_weaker = on_bound(&side[index], column, &side[other]);
                    is_weaker.tighten();
                    if tableau.implies(&is_weaker)? {
                        side.remove(index);
                        break;
                    }
                }
            }
        }
        // Of equal bounds, the first one counts.
        let decides = |side: &[Row], chosen: usize| -> SmallVec<[Row; 2]> {
            let others = side.iter().enumerate().filter(|(other, _)| *other != chosen);
            let weaker = |(other, row)| {
                on_bound(row, column, &side[chosen]).shifted(-i64::from(other < chosen))
            };
            others.map(weaker).collect()
        };
        for (low, lower) in lowers.iter().enumerate() {
            for (high, upper) in uppers.iter().enumerate() {
                let (mut system, mut room) = (shadow.with_room(4), tableau.snapshot());
                for mut row in decides(&lowers, low).into_iter().chain(decides(&uppers, high)) {
                    row.tighten();
                    room.add(&row)?;
                    system.add_inequality(row);
                }
                if !room.is_empty() {
                    let weight = self.sum_between(&region.weight, column, lower, upper)?;
                    self.open.push(region.with(system, weight));
                }
            }
        }
        Ok(())
    }

    fn sum_between(
        &mut self,
        weight: &Poly,
        column: usize,
        lower: &Row,
        upper: &Row,
    ) -> Result<Poly> {
        let (variable, length) =
            (self.frame.variable(column), constant_length(lower, upper, column));
        let is_weighted = weight.involves(variable);
        if !is_weighted && let Some(length) = &length {
            return Ok(weight.clone().scaled(length, &Int::ONE));
        }
        let (frame, table) = (self.frame, &mut self.total.table);
        let Floor { mut numerator, denominator } = Floor::solving(upper, column);
        numerator.constant += &denominator;
        let end = frame.floor(&numerator, &denominator, table);
        let Floor { mut numerator, denominator } = Floor::solving(lower, column);
        numerator.constant += &denominator - 1;
        let start = frame.floor(&numerator, &denominator, table);
        match is_weighted {
            true => sum_over(weight, variable, &start, &end),
            false => weight.times(&end.minus(&start)),
        }
    }

    /// Where a quotient's only constraints bar a few remainders, as in `i mod 7 != 0`: the region
    /// without them, and the negated one with just those remainders.
    fn by_missing_remainders(&self, region: &Region, group: &[usize]) -> Option<[Region; 2]> {
        group.iter().find_map(|&column| {
            let Bounds { lower, upper, .. } = region.system.bounds_on(column)?;
            let ([lower], [upper]) = (&lower[..], &upper[..]) else { return None };
            let (lower, upper) = (&region.system.rows()[*lower], &region.system.rows()[*upper]);
            let allowed = &lower.constant + &upper.constant + 1;
            let missing = lower.get(column) - &allowed;
            let is_better = missing.is_positive() && missing < allowed && missing <= FEW_REMAINDERS;
            if !lower.is_opposite(upper)
                || !is_better
                || region.weight.involves(self.frame.variable(column))
            {
                return None;
            }
            let mut all = region.clone();
            all.system.retain(|_, row| !row.involves(column));
            let mut barred = all.with(all.system.clone(), region.weight.clone().negated());
            barred.system.extend([lower.complement(), lower.clone().plus(&Row::constant(missing))]);
            all.variables.retain(|own| *own != column);
            Some([barred, all])
        })
    }

    fn sum_coupled(
        &mut self,
        mut region: Region,
        mut tableau: Tableau,
    ) -> Result<Result<(), Unbounded>> {
        let (first, group) = (self.frame.first(), coupled(&region));
        let is_in_group = |row: &Row| row.columns_from(first).any(|own| group.contains(&own));
        let mut polytope = System::universe(region.system.dims());
        polytope.extend(region.system.rows().iter().filter(|row| is_in_group(row)).cloned());
        if let Some(cases) = self.by_missing_remainders(&region, &group) {
            self.total.is_disjoint = false;
            self.open.extend(cases);
            return Ok(Ok(()));
        }
        let is_costly = first == 0 && region.weight.degree() > 0;
        if let Some((count, row)) = few_remainders(&polytope, first).map_or_else(
            || few_values(&polytope, &group, is_costly, &mut tableau),
            |own| Ok(Some(own)),
        )? {
            self.total.is_disjoint = false;
            for value in 0..count {
                let mut case = region.clone();
                case.system.add_equality(row.clone().shifted(-value));
                self.open.push(case);
            }
            return Ok(Ok(()));
        }
        region.system.retain(|_, row| !is_in_group(row));
        region.variables.retain(|own| !group.contains(own));
        let mut context = region.system.clone();
        context.retain(|_, row| row.end() <= first);
        region.system.retain(|_, row| row.end() > first);
        let chambers = Chambers::new(&polytope, &group, first, &context)?;
        if !chambers.rays.is_empty() {
            return Ok(Err(Unbounded));
        }
        let place = (self.frame, &mut self.total.table);
        let sums = cones::sums(&chambers, (polytope.rows(), &group), &region.weight, place)?;
        for (chamber, sum) in chambers.chambers.iter().zip(sums) {
            self.open.push(region.with(chamber.domain.and(&region.system), sum));
        }
        Ok(Ok(()))
    }
}

/// A remainder of the variables with few values `0..count`. Each gives a term that is linear in a
/// floor, where cones would give squares of floors that cancel in value only.
fn few_remainders(polytope: &System, first: usize) -> Option<(i64, Row)> {
    let is_remainder = |row: &&Row| {
        row.columns().all(|own| own >= first) && row.columns().any(|own| !row.is_unit(own))
    };
    let count = |row: &Row| Some(((polytope.obvious_maximum(row)? + 1).to_i64()?, row.clone()));
    let all: Vec<(i64, Row)> =
        polytope.rows().iter().filter(is_remainder).filter_map(count).collect();
    // One value also settles the other floors of that variable. Each has two rows.
    let is_worth = |(count, row): &&(i64, Row)| {
        let alike =
            all.iter().filter(|(own, other)| own == count && other.support() & row.support() != 0);
        *count <= FEW_REMAINDERS * (alike.count() as i64 / 2).max(1)
    };
    all.iter().filter(is_worth).min_by_key(|own| own.0).cloned()
}

/// The row with the fewest values `0..count`, if trying each is likely to cost less than one more
/// dimension of cones. Those multiply with the dimension and with the digits of the coefficients.
/// They are costly beside cases that are mere numbers, if there is a weight.
fn few_values(
    polytope: &System,
    group: &[usize],
    is_costly: bool,
    tableau: &mut Tableau,
) -> Result<Option<(i64, Row)>> {
    let entries =
        polytope.rows().iter().flat_map(|row| group.iter().map(|&own| row.get(own).bits()));
    let (size, bits) = (group.len() as i64, entries.max().unwrap_or(0) as i64);
    let worth = match (size, bits) {
        (_, 10..) => (size - 1) * bits / 4,
        (3 | 4, _) if is_costly => 8,
        (..4, _) | (4, ..3) => 0,
        _ => (size - 3) * bits,
    };
    if worth < 2 { Ok(None) } else { thinnest(polytope.rows(), tableau, worth) }
}

/// The variables that constraints tie to the first one, in order.
fn coupled(region: &Region) -> Columns {
    let (mut group, mut next) = (Columns::from_elem(region.variables[0], 1), 0);
    while let Some(&column) = group.get(next) {
        next += 1;
        for row in region.system.rows().iter().filter(|row| row.involves(column)) {
            for other in row.columns_from(region.variables[0]) {
                group.extend((!group.contains(&other)).then_some(other));
            }
        }
    }
    group.sort_unstable();
    group
}
