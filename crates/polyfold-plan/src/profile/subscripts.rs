//! The subscripts of an access as affine functions of a statement's counters.

use polyfold_scop::Access;
use presburger::{Aff, Dim, DimKind, Error, Map, MultiAff, PwAff, PwMultiAff, Set, Space, Tuple};

/// Returns the subscripts, if the access touches one element and they have neither cases nor floors.
pub(crate) fn subscripts(access: &Access) -> Result<Option<Vec<Aff>>, Error> {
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
pub(crate) fn slopes(aff: &Aff) -> Vec<f64> {
    let slope = |counter| aff.coefficient(Dim::set(counter)).ok().and_then(|it| it.to_i64());
    let counters = 0..aff.domain_space().dim(DimKind::Set);
    counters.map(|counter| slope(counter).unwrap_or(i64::MAX) as f64).collect()
}

/// Returns the innermost counter that `aff` involves.
pub(crate) fn lead(aff: &Aff) -> Option<usize> {
    slopes(aff).iter().rposition(|&slope| slope != 0.0)
}

/// Returns the map whose coordinates are `functions` of the points of `domain`.
pub(crate) fn map_to(domain: &Set, range: Tuple, functions: &[Aff]) -> Result<Map, Error> {
    let space = Space::map(domain.space().tuple().expect("a domain is a set").clone(), range);
    MultiAff::new(space, functions.to_vec())?.to_map()?.intersect_domain(domain)
}

/// Returns the subscript along one dimension, if each instance has just one.
pub(crate) fn subscript(access: &Access, dimension: usize) -> Result<Option<PwAff>, Error> {
    let others = access.relation.project_out(DimKind::Out, dimension + 1..)?;
    let own = others.project_out(DimKind::Out, ..dimension)?.coalesce()?;
    if !access.is_single() && !own.is_single_valued()? {
        return Ok(None);
    }
    let function = PwMultiAff::from_map(&own)?.coordinate(0)?.coalesce()?;
    function.gist(&function.domain()?.coalesce()?).map(Some)
}

/// Returns the case of a subscript that most instances are likely to take: one that the most counters
/// move, that holds on more than a line, and that is neither reflected nor wrapped around by a parameter.
pub(crate) fn likeliest(subscript: &PwAff) -> Result<Option<(&Set, &Aff)>, Error> {
    let mut ranked = Vec::new();
    for (set, aff) in subscript.pieces() {
        let moving = slopes(aff).into_iter().filter(|&slope| slope != 0.0).count();
        let is_flat = !set.affine_hull()?.is_equal(&set.to_universe())?;
        let parameters = aff.domain_space().dims().filter(|dim| dim.kind() == DimKind::Param);
        let wraps = parameters.filter(|&dim| aff.involves(dim) == Ok(true)).count();
        let falling = slopes(aff).into_iter().filter(|&slope| slope < 0.0).count();
        let rank = (std::cmp::Reverse(moving), is_flat, falling, wraps, aff.constant().abs());
        ranked.push((rank, (set, aff)));
    }
    Ok(ranked.into_iter().min_by(|a, b| a.0.cmp(&b.0)).map(|(_, case)| case))
}

/// Tells whether a counter takes a subscript from one of its cases to another.
pub(crate) fn has_cases_along(subscript: &PwAff, counter: usize) -> bool {
    let involves = |set: &Set| set.involves(DimKind::Set, counter..=counter) == Ok(true);
    subscript.pieces().len() > 1 && subscript.pieces().any(|(set, _)| involves(set))
}

/// Returns the instances that take the likeliest case, for each subscript that has cases along a counter.
pub(crate) fn main_case(access: &Access, counter: usize) -> Result<Vec<Set>, Error> {
    let mut sets = Vec::new();
    for dimension in 0..access.relation.space().dim(DimKind::Out) {
        if let Some(subscript) =
            subscript(access, dimension)?.filter(|it| has_cases_along(it, counter))
        {
            sets.extend(likeliest(&subscript)?.map(|(set, _)| set.clone()));
        }
    }
    Ok(sets)
}

/// Returns how far each counter moves `aff` on average: a half for `floor(i/2)`, and 0 for `i mod 2`.
pub(crate) fn mean_slopes(aff: &Aff) -> Vec<f64> {
    let mut sums = slopes(aff);
    for (coefficient, inner) in aff.floors() {
        let factor = coefficient.to_i64().unwrap_or(i64::MAX) as f64;
        sums.iter_mut().zip(mean_slopes(&inner)).for_each(|(sum, slope)| *sum += factor * slope);
    }
    let denominator = aff.denominator().to_i64().unwrap_or(i64::MAX) as f64;
    sums.into_iter().map(|sum| sum / denominator).collect()
}
