//! The subscripts of an access as affine functions of a statement's counters.

use polyfold_scop::Access;
use presburger::{Aff, Dim, DimKind, Error, Map, MultiAff, PwMultiAff, Set, Space, Tuple};

/// Returns the subscripts, if the access touches one element and they have neither cases nor floors.
pub(super) fn subscripts(access: &Access) -> Result<Option<Vec<Aff>>, Error> {
    if !access.is_single() && !access.relation.is_single_valued()? {
        return Ok(None);
    }
    let function = PwMultiAff::from_map(&access.relation)?;
    let is_plain = |aff: &Aff| aff.floors().is_empty() && aff.denominator().is_one();
    // A piece may differ from another only by a counter that is fixed in it.
    for (_, piece) in function.pieces().filter(|(_, piece)| piece.members().iter().all(is_plain)) {
        if function.pieces().count() == 1 || access.relation.is_subset(&piece.to_map()?)? {
            return Ok(Some(piece.members().to_vec()));
        }
    }
    Ok(None)
}

/// Returns the coefficient of each counter. They only guide choices, so they need not be exact.
pub(super) fn slopes(aff: &Aff) -> Vec<f64> {
    let slope = |counter| aff.coefficient(Dim::set(counter)).ok().and_then(|it| it.to_i64());
    let counters = 0..aff.domain_space().dim(DimKind::Set);
    counters.map(|counter| slope(counter).unwrap_or(i64::MAX) as f64).collect()
}

/// Returns the innermost counter that `aff` involves.
pub(super) fn lead(aff: &Aff) -> Option<usize> {
    slopes(aff).iter().rposition(|&slope| slope != 0.0)
}

/// Returns the map whose coordinates are `functions` of the points of `domain`.
pub(super) fn map_to(domain: &Set, range: Tuple, functions: &[Aff]) -> Result<Map, Error> {
    let space = Space::map(domain.space().tuple().expect("a domain is a set").clone(), range);
    MultiAff::new(space, functions.to_vec())?.to_map()?.intersect_domain(domain)
}
