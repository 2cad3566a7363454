//! Counts the points of a bounded set without parameters by scanning, one independent group of
//! dimensions at a time.

use std::sync::Arc;

use super::slicing::{GLANCE, Sliceable};
use super::subtract;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::{Scan, Tableau};
use crate::system::{ColumnMap, Floor, System};

pub(crate) fn by_scanning(disjuncts: &[Arc<System>]) -> Result<Int> {
    let (dims, mut total) = (disjuncts.first().map_or(0, |system| system.dims()), Int::ZERO);
    let from_bits =
        |words: &[u64], _: &[u64]| words.iter().map(|word| word.count_ones()).sum::<u32>().into();
    Sliceable {
        dims,
        patience: GLANCE,
        work: &|slice, _| count_whole(slice),
        from_bits: Some(from_bits),
    }
    .gather(disjuncts, &[], |count| total += count)?;
    Ok(total)
}

fn count_whole(disjuncts: &[Arc<System>]) -> Result<Int> {
    let mut total = Int::ZERO;
    for system in subtract::make_disjoint(disjuncts)? {
        if !system.is_empty()? {
            total += factors(&system)
                .into_iter()
                .try_fold(Int::ONE, |product, factor| Ok(product * count_factor(factor)?))?;
        }
    }
    Ok(total)
}

/// The count of a system that has a point, with its widest dimension made the last.
fn count_factor(system: System) -> Result<Int> {
    let mut tableau = Tableau::of(&system)?;
    let widths = (0..system.dims())
        .map(|dim| Ok(tableau.range(&Row::unit(dim))?.map(|(low, high)| high - low)))
        .collect::<Result<Vec<_>>>()?;
    let Some((widest, Some(width))) = widths.into_iter().enumerate().max_by(|a, b| a.1.cmp(&b.1))
    else {
        return scanned(system);
    };
    let mut target: ColumnMap = (0..system.dims()).collect();
    target.swap(widest, system.dims() - 1);
    system
        .spread(system.dims(), &target)
        .map_or(Ok(Int::ZERO), |system| by_residues(system, &width))
}

/// A floor of the last dimension `x` would end each run after one point. With `x = step·t + r` for each
/// residue `r` in turn, it is affine in `t`.
fn by_residues(system: System, width: &Int) -> Result<Int> {
    let last = system.dims() - 1;
    let period = |floor: &Floor| {
        floor.denominator.div_floor(&floor.numerator.get(last).gcd(&floor.denominator))
    };
    let step =
        system.locals.floors().map(|(_, floor)| period(floor)).filter(|step| *step > 1).min();
    let Some(step) =
        step.and_then(|step| step.to_i64()).filter(|&step| *width > Int::from(step) * 4)
    else {
        return scanned(system);
    };
    let count_of = |residue: i64| {
        let mut value = Row::constant(residue.into());
        value.set(last, step.into());
        system
            .with_form(last, &value)
            .inhabited()?
            .map_or(Ok(Int::ZERO), |class| by_residues(class, &width.div_floor(&step.into())))
    };
    (0..step).map(count_of).sum()
}

pub(crate) fn scanned(system: System) -> Result<Int> {
    let (mut scan, mut count) = (Scan::new(system), Int::ZERO);
    while let Some(run) = scan.next_run()? {
        count += run.length;
    }
    Ok(count)
}

/// Whether a dimension is a floor of the others, and is in no row but the two that say so.
fn is_quotient(system: &System, dim: usize) -> bool {
    let rows: Vec<&Row> = system.rows().iter().filter(|row| row.involves(dim)).collect();
    matches!(rows[..], [a, b] if a.is_opposite(b) && &a.constant + &b.constant + 1 == a.get(dim).abs())
        && !rows[0].columns().any(|column| system.locals.is_hidden(column))
        && system.equalities().iter().all(|row| !row.involves(dim))
        && system.locals.floors().all(|(_, floor)| !floor.numerator.involves(dim))
}

/// Systems over disjoint groups of dimensions, whose product has as many points as `system`.
fn factors(system: &System) -> Vec<System> {
    // A dimension that leads an equality with a unit has one value wherever the others have any.
    let mut system = system.clone();
    let mut free: Vec<usize> = (0..system.dims()).collect();
    while let Some(index) = system.equalities().iter().position(|row| row.is_unit(row.end() - 1)) {
        let solved = system.remove_equality(index).end() - 1;
        free.retain(|&dim| dim != solved);
    }
    while let Some(index) = free.iter().position(|&dim| is_quotient(&system, dim)) {
        let quotient = free.remove(index);
        system.retain(|_, row| !row.involves(quotient));
    }
    let mut group: ColumnMap = (0..system.width()).collect();
    for row in system.rows().iter().cloned().chain(system.locals.bounds()) {
        let merged: ColumnMap = row.columns().map(|column| group[column]).collect();
        group.iter_mut().filter(|own| merged.contains(own)).for_each(|own| *own = merged[0]);
    }
    let mut factors = Vec::new();
    while let Some(&first) = free.first() {
        let (members, rest): (Vec<usize>, _) =
            free.iter().partition(|&&dim| group[dim] == group[first]);
        free = rest;
        let mut own = system.clone();
        own.retain(|_, row: &Row| row.columns().all(|column| group[column] == group[first]));
        let mut outside = members.len()..;
        let target = (0..system.dims()).filter_map(|dim| {
            members.iter().position(|&member| member == dim).or_else(|| outside.next())
        });
        factors.extend(own.moved(members.len(), &target.collect::<ColumnMap>()).simplify());
    }
    factors
}
