//! Blocked updates for solvers and factorizations.
//!
//! In `a[i][j] -= a[i][k] * a[k][j]` every loop carries a dependence. But take the written columns
//! in blocks, and the updates with `k` before the block read only columns that are finished. That
//! *bulk* can run first, and is nearly a matrix product; the *rest* is a thin triangle. Both are
//! searched again, so the bulk may in turn be blocked by rows.

use std::collections::BTreeMap;

use presburger::{Aff, Error, Map, Set};

use super::best;
use crate::plan::group::Group;
use crate::plan::nest::{Axis, Loop, Nest, Part};
use crate::plan::profile::Reference;
use crate::plan::subscripts::{lead, slopes};

pub(super) fn block(group: &Group<'_>) -> Result<Vec<Nest>, Error> {
    let blocked = group.outer.iter().filter(|outer| matches!(outer.axis, Axis::Affine(_))).count();
    let is_deep = group.greatest_depth() >= group.depth + 2 && group.is_ordered(group.depth);
    if !is_deep
        || blocked >= 2
        || !group.unbounded_temporaries().is_empty()
        || group.distributed().len() > 1
    {
        return Ok(Vec::new());
    }
    let rank = written(group, group.deepest()).map_or(0, |(_, subscripts)| subscripts.len());
    let candidates =
        (rank.saturating_sub(2)..rank).rev().map(|dimension| block_along(group, dimension));
    candidates.filter_map(Result::transpose).collect()
}

/// Returns the only write of a part, and its subscripts.
fn written<'a>(group: &Group<'a>, part: &Part) -> Option<(&'a Reference, &'a [Aff])> {
    let mut writes = group.profile(part).references.iter().filter(|it| it.is_write);
    let only = writes.next().filter(|first| writes.all(|other| other.is_same_element(first)))?;
    Some((only, only.subscripts.as_deref()?))
}

fn block_along(group: &Group<'_>, dimension: usize) -> Result<Option<Nest>, Error> {
    let subscript = |part: &Part| written(group, part)?.1.get(dimension);
    let Some((deepest, counter)) =
        subscript(group.deepest()).and_then(|aff| Some((aff, lead(aff)?)))
    else {
        return Ok(None);
    };
    let sign = if slopes(deepest)[counter] < 0.0 { -1 } else { 1 };
    let functions =
        group.parts.iter().map(|part| Some((part.statement, subscript(part)?.scale(sign))));
    let Some(functions) = functions.collect::<Option<BTreeMap<_, _>>>() else {
        return Ok(None);
    };
    if group.outer.iter().any(|outer| outer.axis.lead(group.deepest().statement) == Some(counter)) {
        return Ok(None);
    }
    let size = (2 * group.region.machine.lanes(group.profile(group.deepest()).width)).max(16);
    let blocks = Loop::affine(functions.clone(), size);

    let (mut bulk, mut rest) = (Vec::new(), Vec::new());
    for part in &group.parts {
        let own = &functions[&part.statement];
        let start = blocks.iteration(part.statement, own.domain_space())?.scale(size);
        let read = reduction_subscript(group, part, dimension).map(|read| read.scale(sign));
        let Some((read, (reduction, along))) =
            read.as_ref().and_then(|read| Some((read, lead(read).zip(lead(own))?)))
        else {
            rest.push(part.clone());
            continue;
        };
        let mut early = part.restricted(&read.lt_set(&start)?)?;
        early.uncoupled.extend([(reduction, along), (along, reduction)]);
        bulk.push(early);
        rest.push(part.restricted(&read.ge_set(&start)?)?.limited(reduction, f64::from(size / 2)));
    }
    if bulk.is_empty() {
        return Ok(None);
    }
    let Some(inner) = within_iteration(group, &blocks)? else {
        return Ok(None);
    };
    if inner.between(&rest, &bulk)?.iter().any(|it| !it.commutes) {
        return Ok(None);
    }
    let mut stages = vec![best(&inner.restricted(&bulk)?)?];
    stages.extend(finish(&inner, &rest, dimension, sign, size)?);
    let step = format!("updated {} in blocks of {size} along subscript {dimension}", group.names());
    Ok(Some(Nest::Sequence(stages).inside([blocks]).described(step)))
}

/// Returns the subscript at which an update reads its own array, if that moves while the written
/// element stays.
fn reduction_subscript<'a>(group: &Group<'a>, part: &Part, dimension: usize) -> Option<&'a Aff> {
    let (write, _) = written(group, part)?;
    let reads = group.profile(part).references.iter().filter(|read| read.array == write.array);
    let mut subscripts = reads.filter_map(|read| read.subscripts.as_ref()?.get(dimension));
    subscripts.find(|subscript| lead(subscript).is_some_and(|counter| !write.moves_with(counter)))
}

/// Returns the group in one iteration of `blocks`, unless a dependence goes to an earlier one.
fn within_iteration<'a>(group: &Group<'a>, blocks: &Loop) -> Result<Option<Group<'a>>, Error> {
    let index = |statement: usize| {
        blocks
            .iteration(statement, group.region.scop.statements[statement].domain.space())?
            .to_map()
    };
    let mut inner = group.below([blocks.clone()]);
    for dependence in std::mem::take(&mut inner.dependences) {
        let (source, target): (Map, Map) = (index(dependence.source)?, index(dependence.target)?);
        if !dependence.pairs.is_disjoint(&source.lex_gt(&target)?)? {
            return Ok(None);
        }
        let together = dependence.pairs.intersect(&source.apply_range(&target.reverse()?)?)?;
        inner.dependences.extend(dependence.narrowed(together)?);
    }
    Ok(Some(inner))
}

/// Arranges the rest of a block. Past the diagonal its lines do not depend on each other, so they
/// get loops of their own where they may run last.
fn finish(
    group: &Group<'_>,
    rest: &[Part],
    dimension: usize,
    sign: i64,
    size: u32,
) -> Result<Vec<Nest>, Error> {
    let (mut near, mut far) = (Vec::new(), Vec::new());
    for part in rest {
        let subscripts = written(group, part).map(|(_, subscripts)| subscripts).unwrap_or_default();
        let &[_, _] = subscripts else {
            return Ok(vec![best(&group.restricted(rest)?)?]);
        };
        let (own, other) =
            (subscripts[dimension].scale(sign), subscripts[1 - dimension].scale(sign));
        let end = own.scale_down(size)?.floor().add_constant(1).scale(size);
        let present = |set: Set| {
            let part = part.restricted(&set)?;
            let instances = part
                .within
                .iter()
                .try_fold(group.statement(&part).domain.clone(), |all, set| all.intersect(set))?;
            Ok::<_, Error>((!instances.is_empty()?).then_some(part))
        };
        let (before, beyond) = (present(other.lt_set(&end)?)?, present(other.ge_set(&end)?)?);
        let is_thin = beyond.is_some();
        near.extend(before.map(|part| match lead(&other).filter(|_| is_thin) {
            Some(counter) => part.limited(counter, f64::from(size)),
            None => part,
        }));
        far.extend(beyond.map(|mut part| {
            part.uncoupled.extend(
                lead(&own).zip(lead(&other)).into_iter().flat_map(|(a, b)| [(a, b), (b, a)]),
            );
            part
        }));
    }
    if near.is_empty() || far.is_empty() || !group.between(&far, &near)?.is_empty() {
        return Ok(vec![best(&group.restricted(rest)?)?]);
    }
    [near, far].iter().map(|parts| best(&group.restricted(parts)?)).collect()
}
