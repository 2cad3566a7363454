//! Makes an array with rows and columns of a packed triangle.
//!
//! `ap[i·(i + 1)/2 + j]` becomes `ap[i][j]`, whose first subscript is looked up by a formula. If the
//! array is written, the domains must show that each row ends before the next one starts.

use std::collections::BTreeMap;

use presburger::Int;

use super::{Base, Place, Reference, Targets};
use crate::Lookup;
use crate::assume::Assumptions;
use crate::attempt::{Attempt, Correction};
use crate::polynomial::{Atom, Polynomial};
use crate::symbols::Symbols;
use crate::trace::Trace;
use crate::triangular::Packing;

/// Gives rows to the places at each pointer, if they all lie in one packed triangle.
pub(crate) fn find_triangles(trace: &Trace, targets: &mut Targets) -> Attempt<()> {
    let mut arrays = BTreeMap::<Base, (Vec<&mut Place>, bool)>::new();
    for target in targets.values_mut().flatten() {
        for place in &mut target.places {
            let (places, is_written) = arrays.entry(place.base).or_default();
            places.push(place);
            *is_written |= target.is_write;
        }
    }
    for (base, (places, is_written)) in arrays {
        let is_curved = |atom: &Atom| matches!(atom, Atom::Triangle(_)) && atom.varies();
        if !places.iter().any(|place| place.offset.atoms().any(is_curved)) {
            continue;
        }
        let split = |place: &&mut Place| {
            let is_plain =
                trace.symbols.data_in(&place.offset).is_empty() && place.bytes.is_linear();
            Packing::of(&place.offset).filter(|_| is_plain)
        };
        match (base, places.iter().map(split).collect::<Option<Vec<_>>>()) {
            (Base::Pointer(pointer), Some(rows)) if rows.iter().all(|it| it.0 == rows[0].0) => {
                for (place, (packing, row)) in places.into_iter().zip(rows) {
                    place.shift = packing.start(&row);
                    place.offset = &place.offset - &place.shift;
                    (place.base, place.row) = (Base::Packed(pointer), row);
                }
            }
            _ if is_written => return Err(Correction::NoTriangles.into()),
            _ => {}
        }
    }
    Ok(())
}

/// Returns how the rows of some references to a packed triangle are found.
pub(super) fn lookup(
    symbols: &Symbols,
    assumptions: &mut Assumptions,
    references: &[Reference],
) -> Attempt<Lookup> {
    let (packing, _) = Packing::of(&references[0].place.shift).expect("the place is in a triangle");
    for reference in references {
        assumptions.admit_polynomial(&reference.place.shift)?;
    }
    if references.iter().any(|it| it.is_write)
        && !are_rows_apart(symbols, assumptions, &packing, references)?
    {
        return Err(Correction::NoTriangles.into());
    }
    Ok(Lookup::Packed(symbols.formula(&packing.start(&Polynomial::counter(0)))?))
}

/// Looks for a line `first + slant·r` from which the columns of row `r` reach no further than that of
/// the next row. The room between the two is affine, so it is positive for the unused rows too.
fn are_rows_apart(
    symbols: &Symbols,
    assumptions: &mut Assumptions,
    packing: &Packing,
    references: &[Reference],
) -> Attempt<bool> {
    for slant in [0, 1, -1, 2, -2].map(|elements| packing.curvature.abs() * Int::from(elements)) {
        let column = |place: &Place| &place.offset - &place.row.scale(&slant);
        'firsts: for leader in references {
            let first = assumptions.minimum(&leader.domain, &column(&leader.place))?;
            for Reference { place, domain, .. } in references {
                let (start, room) =
                    (&column(place) - &first, packing.rise(&place.row.plus(1)).plus(slant.clone()));
                for margin in [&(&room - &start) - &place.bytes, start, room] {
                    let outside = symbols.negative(&margin)?.intersect(domain)?;
                    if !assumptions.in_context(&outside)?.is_empty()? {
                        continue 'firsts;
                    }
                }
            }
            return Ok(true);
        }
    }
    Ok(false)
}
