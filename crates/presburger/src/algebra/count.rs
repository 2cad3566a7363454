//! Counts the points of a bounded set by scanning, one independent group of dimensions at a time.

use std::sync::Arc;

use super::slicing::{GLANCE, Sliceable};
use super::subtract;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::Scan;
use crate::system::{ColumnMap, System};

pub(crate) fn count(disjuncts: &[Arc<System>]) -> Result<Int> {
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
                .try_fold(Int::ONE, |product, factor| Ok(product * scanned(factor)?))?;
        }
    }
    Ok(total)
}

fn scanned(system: System) -> Result<Int> {
    let (mut scan, mut count) = (Scan::new(system), Int::ZERO);
    while let Some(run) = scan.next_run()? {
        count += run.length;
    }
    Ok(count)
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
