//! Lays out the references to one base pointer as arrays.
//!
//! Normally they fit one shape. If not, they may be blocks of a workspace, each with a shape and
//! an offset of its own, which the guard then keeps apart. Failing that, the references in the
//! deepest loop decide, and the others may touch any element.

use std::collections::{BTreeMap, BTreeSet};

use presburger::Int;

use super::shape::{Search, Shape, Span};
use super::{Place, Reference};
use crate::assume::Assumptions;
use crate::attempt::{Attempt, reject};
use crate::polynomial::{Atom, Polynomial, degree};
use crate::rejection::Obstacle;
use crate::symbols::Symbols;
use crate::trace::Trace;

/// A fixed length above this is no element, but a block that is set or copied whole.
const MAX_ELEMENT_BYTES: i64 = 64;

/// Some references, and the array that they form.
pub(super) struct Layout {
    pub(super) references: Vec<Reference>,
    /// The bytes from the base to the first element of the flat array.
    pub(super) origin: Polynomial,
    pub(super) element: Int,
    /// The references whose subscripts the shape has, by position.
    pub(super) placed: Vec<usize>,
    pub(super) shape: Shape,
}

/// Returns the strides of a reference that are not constants.
fn strides(reference: &Reference) -> BTreeSet<Polynomial> {
    let all = reference.place.offset.strides().into_values();
    all.filter(|stride| stride.degree() > 0).map(|stride| stride.primitive()).collect()
}

pub(super) fn lay_out<'s>(
    trace: &Trace<'s>,
    assumptions: &mut Assumptions<'s>,
    references: &[Reference],
) -> Attempt<Vec<Layout>> {
    let symbols = trace.symbols;
    if let Some(whole) = fit(symbols, assumptions, references, |_| true)? {
        return Ok(vec![whole]);
    }
    let blocks = blocks(symbols, references);
    if blocks.len() > 1 {
        let layouts = blocks.iter().map(|block| fit(symbols, assumptions, block, |_| true));
        if let Some(layouts) = layouts.collect::<Attempt<_>>()? {
            return Ok(layouts);
        }
    }
    let nest = |reference: &Reference| trace.outline.nest(trace.home(reference.inst));
    let strided = || references.iter().filter(|r| !strides(r).is_empty());
    if let Some(main) = strided().max_by_key(|r| (nest(r).len(), r.is_write)) {
        let wanted = strides(main);
        let is_apart =
            |r: &&Reference| strides(r) != wanted && nest(r).first() != nest(main).first();
        if let Some(other) =
            strided().find(is_apart).filter(|_| references.iter().any(|r| r.is_write))
        {
            return reject(other.inst, Obstacle::TwoShapes);
        }
        if let Some(layout) = fit(symbols, assumptions, references, |r| strides(r) == wanted)? {
            return Ok(vec![layout]);
        }
    }
    let is_linear = |r: &Reference| r.place.offset.is_linear() && r.place.bytes.is_linear();
    let flat = fit(symbols, assumptions, references, is_linear)?;
    Ok(vec![flat.expect("linear offsets fit a flat array")])
}

/// Looks for a shape for the references that `keep` accepts, and that some shape could suit.
fn fit<'s>(
    symbols: &'s Symbols,
    assumptions: &mut Assumptions<'s>,
    references: &[Reference],
    keep: impl Fn(&Reference) -> bool,
) -> Attempt<Option<Layout>> {
    let is_placed = |r: &Reference| {
        // No shape makes a product of counters affine.
        let is_simple = |p: &Polynomial| p.strides().keys().all(|monomial| degree(monomial) == 1);
        keep(r)
            && !r.domain.is_obviously_empty()
            && symbols.is_bounded(&r.place.offset)
            && is_simple(&r.place.offset)
            && is_simple(&r.place.bytes)
    };
    let (placed, chosen): (Vec<_>, Vec<_>) =
        references.iter().enumerate().filter(|(_, r)| is_placed(r)).unzip();
    let (origin, element) = grid(symbols, &chosen);
    let in_elements = |p: &Polynomial| p.map_coefficients(|k| k.div_floor(&element));
    let span = |Place { offset, bytes, .. }: &Place| Span {
        start: in_elements(&(offset - &origin)),
        count: in_elements(bytes),
    };
    let mut search = Search {
        symbols,
        assumptions,
        domains: chosen.iter().map(|r| &r.domain).collect(),
        is_written: references.iter().any(|r| r.is_write),
    };
    let shape = search.run(&Vec::from_iter(chosen.iter().map(|r| span(&r.place))))?;
    Ok(shape.map(|shape| Layout {
        references: references.to_vec(),
        origin,
        element,
        placed,
        shape,
    }))
}

/// Groups references by the large terms of their fixed offsets. There are no groups if that would
/// part the places of one instruction, or if a place is unknown.
fn blocks(symbols: &Symbols, references: &[Reference]) -> Vec<Vec<Reference>> {
    let all = Vec::from_iter(references);
    let (mut blocks, mut chosen) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
    for reference in references {
        let fixed = reference.place.offset.fixed_part();
        let start = fixed
            .filter(|m, _| m.len() > 1 || m.iter().any(|atom| !shapes_loops(symbols, &all, atom)));
        let earlier = chosen.insert((reference.inst, reference.is_write), start.clone());
        if earlier.is_some_and(|other| other != start)
            || !symbols.is_bounded(&reference.place.offset)
        {
            return Vec::new();
        }
        blocks.entry(start).or_default().push(reference.clone());
    }
    blocks.into_values().collect()
}

/// Returns whether an atom may have to do with the loops' bounds or with the strides.
fn shapes_loops(symbols: &Symbols, references: &[&Reference], atom: &Atom) -> bool {
    let Atom::Parameter(place) = *atom else {
        return true;
    };
    let id = symbols.parameter(place).id;
    let in_strides = |r: &Reference| strides(r).iter().any(|stride| stride.leaves().contains(atom));
    references.iter().any(|r| r.domain.param_ids().contains(&id) || in_strides(r))
}

/// Returns an origin and an element size of which all distances from it are multiples.
///
/// The origin also takes the terms that all offsets share and that have nothing to do with the
/// loops, such as the place of a block in a larger matrix.
fn grid(symbols: &Symbols, references: &[&Reference]) -> (Polynomial, Int) {
    let Some(first) = references.first() else {
        return (Polynomial::ZERO, Int::ONE);
    };
    let fixed = first.place.offset.fixed_part();
    let distances =
        references.iter().flat_map(|r| [&r.place.offset - &fixed, r.place.bytes.clone()]);
    let mut element = distances.fold(Int::ZERO, |gcd, p| gcd.gcd(&p.content()));

    if references
        .iter()
        .all(|r| r.place.bytes.degree() > 0 || r.place.bytes.content() > MAX_ELEMENT_BYTES)
        || element.is_zero()
    {
        element = element.gcd(&Int::from(8));
    }

    let origin = fixed.terms().map(|(monomial, k)| {
        let term = Polynomial::term(monomial.clone(), k.clone());
        let is_shared =
            references.iter().all(|r| r.place.offset.filter(|m, _| m == monomial) == term);
        let is_foreign =
            is_shared && !term.leaves().iter().all(|leaf| shapes_loops(symbols, references, leaf));
        (monomial.clone(), if is_foreign { k.clone() } else { k.mod_floor(&element) })
    });
    (origin.collect(), element)
}
