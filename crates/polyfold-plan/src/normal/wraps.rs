//! Writes a remainder by a large constant as cases, if it wraps around only once or twice.
//!
//! `x[(i + k) % 1000]`, for `i < 1000` and `k < 20`, is `x[i + k]` or `x[i + k - 1000]`. That is how
//! the model has a remainder by a parameter, and so the same split at the borders serves both.

use polyfold_scop::{Access, Scop};
use presburger::{Aff, Error, Map, Optimum, PwMultiAff, Set};

use crate::profile::map_to;

/// A lesser divisor picks a field or a level, and is no size.
const MIN_DIVISOR: i64 = 16;
const MAX_CASES: i64 = 3;

pub(super) fn into_cases(scop: &mut Scop) -> Result<(), Error> {
    for statement in &mut scop.statements {
        let instances = statement.domain.intersect_params(&scop.context)?;
        for access in statement.accesses.iter_mut().filter(|it| it.is_single()) {
            if let Some(relation) = cases(&access.relation, &instances)? {
                *access = Access::element(access.array, access.kind, access.role, relation);
            }
        }
    }
    Ok(())
}

/// Returns the relation without the floors that take few values, unless it has none.
fn cases(relation: &Map, instances: &Set) -> Result<Option<Map>, Error> {
    if relation.remove_divs()?.is_obviously_equal(relation) {
        return Ok(None);
    }
    let function = PwMultiAff::from_map(relation)?;
    let pieces = function.pieces().map(|(set, piece)| (set.clone(), piece.members().to_vec()));
    let (mut pending, mut has_changed) = (pieces.collect::<Vec<_>>(), false);
    let elements = relation.space().range_tuple().expect("an access is a map");
    let mut result = Map::empty(relation.space().clone())?;
    while let Some((set, subscripts)) = pending.pop() {
        let Some((floor, values)) = narrow_floor(&subscripts, &set.intersect(instances)?)? else {
            result = result.union(&map_to(&set, elements.clone(), &subscripts)?)?;
            continue;
        };
        has_changed = true;
        for value in values {
            let excess = floor.add_constant(-value);
            let own = excess.eq_set(&Aff::constant_on(set.space(), 0)?)?.intersect(&set)?;
            let fixed = subscripts.iter().map(|subscript| {
                let mut terms = subscript.floors().into_iter();
                let term = terms.find(|(_, inner)| inner.floor().is_obviously_equal(&floor));
                term.map_or(Ok(subscript.clone()), |(times, _)| subscript.sub(&excess.scale(times)))
            });
            pending.push((own, fixed.collect::<Result<_, _>>()?));
        }
    }
    Ok(has_changed.then_some(result))
}

/// Returns a floor in some subscripts that takes few values on `instances`, and those values.
fn narrow_floor(
    subscripts: &[Aff],
    instances: &Set,
) -> Result<Option<(Aff, std::ops::RangeInclusive<i64>)>, Error> {
    let whole = subscripts.iter().filter(|it| it.denominator().is_one());
    for (_, inner) in whole.flat_map(Aff::floors) {
        let floor = inner.floor();
        let is_size = inner.floors().is_empty()
            && inner.denominator().to_i64().is_some_and(|divisor| divisor >= MIN_DIVISOR);
        if is_size
            && let Optimum::Value(least) = instances.min_value(&floor)?
            && let Optimum::Value(most) = instances.max_value(&floor)?
            && let Some((least, most)) = least.to_i64().zip(most.to_i64())
            && most.checked_sub(least).is_some_and(|steps| steps < MAX_CASES)
        {
            return Ok(Some((floor, least..=most)));
        }
    }
    Ok(None)
}
