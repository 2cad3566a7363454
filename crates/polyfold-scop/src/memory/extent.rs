//! The offsets that the references to an array reach, as formulas for the guard.

use presburger::{Budget, Set};

use super::Reference;
use crate::assume::Assumptions;
use crate::attempt::Attempt;
use crate::polynomial::Polynomial;
use crate::symbols::Symbols;
use crate::{Formula, Test};

/// An offset beyond every object: an array that is not touched starts here and ends at its negative.
pub(super) const FAR: i64 = 1 << 60;

/// The most bytes by which a row of a triangle differs from the next. The guard multiplies by it unchecked.
const MAX_STEP: i64 = 64;

/// Returns the least and the greatest offset that some references to an array reach.
pub(super) fn extent(
    symbols: &Symbols,
    assumptions: &mut Assumptions,
    references: &[Reference],
) -> Attempt<[Formula; 2]> {
    let (mut starts, mut ends) = (Vec::new(), Vec::new());
    for Reference { inst, place, domain, .. } in references {
        let when = assumptions.projection(domain)?;
        if !when.is_obviously_empty() {
            let offset = &place.offset + &place.shift;
            starts.push((assumptions.least(domain, &offset, *inst)?, when.clone()));
            ends.push((assumptions.least(domain, &-&(&offset + &place.bytes), *inst)?, when));
        }
    }
    let start = Formula::least(lowest(symbols, assumptions, starts, 1)?);
    Ok([start, Formula::greatest(lowest(symbols, assumptions, ends, -1)?)])
}

/// Returns an offset and a step such that no reference ends in row `k` of its table after the offset
/// plus `k` steps, if that is a triangle within the rectangle of [`extent`]. `range` numbers the rows.
pub(super) fn taper(
    symbols: &Symbols,
    assumptions: &mut Assumptions,
    references: &[Reference],
    range: &[Polynomial; 2],
) -> Attempt<Option<(Formula, i64)>> {
    let references = Vec::from_iter(references.iter().filter(|it| !it.domain.is_obviously_empty()));
    let is_plain = |Reference { place, .. }: &&Reference| {
        place.row.is_affine()
            && place.offset.is_affine()
            && place.bytes == references[0].place.bytes
    };
    let size = references.first().and_then(|it| it.place.bytes.as_constant()?.to_i64());
    let Some(size) = size.filter(|&it| it <= MAX_STEP && references.iter().all(is_plain)) else {
        return Ok(None);
    };
    // The negated end of a reference, with each row moved back by a step.
    let least = |assumptions: &mut Assumptions, it: &Reference, step: i64| {
        let end = &(&it.place.offset + &it.place.bytes) - &it.place.row.scale(&step.into());
        assumptions.least(&it.domain, &-&end, it.inst)
    };
    let flat =
        references.iter().map(|it| least(assumptions, it, 0)).collect::<Attempt<Vec<_>>>()?;
    let floors = assumptions.lower_bounds()?;
    'steps: for (step, longest) in [(size, &range[1]), (-size, &range[0])] {
        let mut ends = Vec::new();
        for it in &references {
            let own = least(assumptions, it, step)?;
            let widest = &own - &longest.scale(&step.into());
            if !flat.iter().any(|other| assumptions.is_natural(&(&widest - other), &floors)) {
                continue 'steps;
            }
            ends.push((own, assumptions.projection(&it.domain)?));
        }
        return Ok(Some((Formula::greatest(lowest(symbols, assumptions, ends, -1)?), step)));
    }
    Ok(None)
}

/// Drops the bounds that are never below another, and multiplies the rest by `sign`.
fn lowest(
    symbols: &Symbols,
    assumptions: &Assumptions,
    bounds: Vec<(Polynomial, Set)>,
    sign: i64,
) -> Attempt<Vec<Formula>> {
    let floors = assumptions.lower_bounds()?;
    let covers = |(a, when): &(Polynomial, Set), (b, other): &(Polynomial, Set)| {
        (when.is_obviously_universe() || when.is_obviously_equal(other))
            && assumptions.is_natural(&(b - a), &floors)
    };
    let mut kept = Vec::new();
    for bound in bounds {
        Budget::charge(16 * kept.len() as u64)?;
        if !kept.iter().any(|other| covers(other, &bound)) {
            kept.retain(|other| !covers(&bound, other));
            kept.push(bound);
        }
    }
    let far = || Formula::Constant(sign * FAR);
    let case = |(bound, when): &(Polynomial, Set)| {
        let value = symbols.formula(&bound.scale(&sign.into()))?;
        Ok(Formula::select(Test::from_set(when)?, value, far()))
    };
    if kept.is_empty() { Ok(vec![far()]) } else { kept.iter().map(case).collect() }
}
