//! The order in which a statement walks through memory.
//!
//! A small box of instances is taken from the middle of a large problem, and sorted by time. For
//! `C[i][j] += A[i][k] * B[k][j]`, the original goes down the columns of `B`, and new code along its rows.

use std::collections::BTreeSet;

use polyfold_plan::Move;
use polyfold_scop::{ArrayKind, Statement};
use presburger::{Aff, Dim, Error, MultiAff, Point, PwMultiAff};

use super::order::Order;
use super::sample::{range, sizes, slopes};
use super::svg::Walk;
use crate::words::Names;

/// The size of the problem.
const SIZE: i64 = 1000;
/// What the box's corner is a multiple of. It suits the usual widths of jammed and vector loops.
const ALIGNMENT: i64 = 96;
const MAX_SIDE: i64 = 12;
const MAX_INSTANCES: i64 = 3000;
const MAX_WALKS: usize = 3;

/// Returns a walk for each way in which the statement touches an array. An access that one of `moves`
/// packs walks through its buffer.
pub(super) fn of(
    names: Names<'_>,
    statement: &Statement,
    order: &Order,
    moves: &[Move],
) -> Result<Vec<Walk>, Error> {
    let timed = |point: Point| Ok((order.time(&point)?.coordinates, point));
    let mut instances =
        instances(names, statement)?.into_iter().map(timed).collect::<Result<Vec<_>, Error>>()?;
    instances.sort_by(|a, b| a.0.cmp(&b.0));

    let mut accesses =
        Vec::from_iter(statement.accesses.iter().enumerate().filter(|(_, it)| it.is_single()));
    accesses.sort_by_key(|(_, access)| !access.is_write());
    let (mut walks, mut drawn) = (Vec::new(), Vec::new());
    for (index, access) in accesses {
        let array = names.scop.array(access.array);
        if !matches!(array.kind, ArrayKind::Memory { .. }) || walks.len() == MAX_WALKS {
            continue;
        }
        let buffer = moves.iter().find_map(|each| match each {
            Move::Pack { at, access, counters } if *access == index => {
                names.statement_of(&at.piece).filter(|it| it.id == statement.id).and(Some(counters))
            }
            _ => None,
        });
        let subscripts = match buffer {
            Some(counters) => {
                let space = statement.domain.space();
                let [row, column] = counters.map(|counter| Aff::var(space, Dim::set(counter)));
                MultiAff::from(row?).flat_range_product(&column?.into())?.into()
            }
            None => PwMultiAff::from_map(&access.relation)?,
        };
        let Some((_, piece)) = subscripts.pieces().next() else { continue };
        let slopes = Vec::from_iter(piece.members().iter().map(slopes));
        let mut moving =
            (0..slopes.len()).rev().filter(|&dim| slopes[dim].iter().any(|&it| it != 0));
        let plane = match (moving.next(), moving.next()) {
            (None, _) => continue,
            (Some(only), None) if only + 1 < slopes.len() => [Some(only), None],
            (across, down) => [down, across],
        };
        // The neighbours of a stencil all walk alike.
        if drawn.contains(&(access.array, slopes.clone())) {
            continue;
        }
        let (mut elements, mut seen) = (Vec::new(), BTreeSet::new());
        for (_, point) in &instances {
            let Some(values) = subscripts.eval(point)? else { continue };
            let value = |dim: usize| i64::try_from(values[dim].to_integer()).ok();
            let element = plane.map(|dim| dim.and_then(value).unwrap_or(0));
            elements.extend(seen.insert(element).then_some(element));
        }
        // Ranks close the gaps of strided subscripts.
        for side in 0..2 {
            let values: BTreeSet<_> = elements.iter().map(|element| element[side]).collect();
            elements.iter_mut().for_each(|it| it[side] = values.range(..it[side]).count() as i64);
        }
        let axes = plane
            .map(|dim| dim.map_or(String::new(), |dim| names.combination(statement, &slopes[dim])));
        let verb = match buffer {
            Some(_) => "reads a copy of",
            None if access.is_write() => "writes",
            None => "reads",
        };
        let array = format!("{verb} {}", names.array_name(array).unwrap_or("an array".into()));
        walks.extend((elements.len() > 1).then_some(Walk { array, axes, elements }));
        drawn.push((access.array, slopes));
    }
    Ok(walks)
}

fn instances(names: Names<'_>, statement: &Statement) -> Result<Vec<Point>, Error> {
    let Some(sizes) = sizes(names.scop, statement, SIZE)? else {
        return Ok(Vec::new());
    };
    let (mut domain, depth) = (statement.domain.intersect_params(&sizes)?, statement.loops.len());
    let fits = |side: &i64| side.checked_pow(depth as u32).is_some_and(|it| it <= MAX_INSTANCES);
    let side = (1..=MAX_SIDE).rev().find(fits).unwrap_or(1);
    for dim in 0..depth {
        let Some([least, greatest]) = range(&domain, dim)? else {
            return Ok(Vec::new());
        };
        // Each counter is at another share of its range, which keeps the box off the diagonals.
        let inside = least + (greatest - least) * (3 - dim as i64 % 3) / 4;
        let first = (inside.div_euclid(ALIGNMENT) * ALIGNMENT).min(greatest + 1 - side).max(least);
        domain = domain.lower_bound(dim, first)?.upper_bound(dim, first + side - 1)?;
    }
    domain.points()?.collect()
}
