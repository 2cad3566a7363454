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
