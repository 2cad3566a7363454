//! Makes arrays of the memory that a region touches.
//!
//! All accesses with one base pointer form an array. Its element is the largest size that divides
//! all their lengths and distances, so an access may cover several elements. One whose place is
//! unknown, or fits no shape, may touch any element.

mod alias;
mod overlap;
mod shape;
mod target;

use polyfold_ir::ValueId;
use presburger::{Condition, Dim, DimKind, Int, Set};

pub(crate) use self::overlap::separate;
use self::shape::{Search, Shape, Span};
pub(crate) use self::target::{Place, Target, Targets, find_targets};
use crate::assume::Assumptions;
use crate::polynomial::{Atom, Polynomial};
use crate::rejection::{Assumption, Attempt};
use crate::symbols::Symbols;
use crate::trace::Trace;
use crate::{Array, ArrayKind};

/// A place that an instruction touches in some iterations.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    pub(crate) inst: ValueId,
    pub(crate) is_write: bool,
    pub(crate) align: u64,
    pub(crate) place: Place,
    /// The iterations. They are those of the statement, as far as the place applies.
    pub(crate) domain: Set,
}

/// An array in the program's memory, with all the references to it.
#[derive(Debug)]
pub(crate) struct Memory {
    pub(crate) array: Array,
    pub(crate) base: ValueId,
    pub(crate) references: Vec<Reference>,
    /// The subscripts of each reference, if they are known.
    subscripts: Vec<Option<Vec<Span>>>,
}

impl Memory {
    /// Finds the element and the shape of the array at `base`.
    pub(crate) fn new<'s>(
        trace: &Trace<'_, 's>,
        assumptions: &mut Assumptions<'s>,
        base: ValueId,
        references: Vec<Reference>,
    ) -> Attempt<Memory> {
        let symbols = trace.symbols;
        let is_placed =
            |r: &Reference| symbols.is_bounded(&r.place.offset) && !r.domain.is_obviously_empty();
        let mut placed =
            Vec::from_iter((0..references.len()).filter(|&at| is_placed(&references[at])));
        let (origin, element) = grid(
            symbols,
            &Vec::from_iter(placed.iter().map(|&at| &references[at])),
        );
        let span = |&at: &usize| {
            let Place { offset, bytes, .. } = &references[at].place;
            let in_elements = |p: &Polynomial| p.map_coefficients(|k| k.div_floor(&element));
            Span {
                start: in_elements(&(offset - &origin)),
                count: in_elements(bytes),
            }
        };
        let is_written = references.iter().any(|r| r.is_write);
        // No shape makes a product of counters affine.
        placed.retain(|at| {
            let Span { start, count } = span(at);
            [start, count]
                .iter()
                .all(|p| p.strides().keys().all(|monomial| monomial.len() == 1))
        });
        let domains = placed.iter().map(|&at| &references[at].domain).collect();
        let mut search = Search {
            symbols,
            assumptions,
            domains,
            is_written,
        };
        let shape = search
            .run(&Vec::from_iter(placed.iter().map(span)))?
            .unwrap_or_else(|| {
                placed.retain(|at| span(at).is_linear());
                Shape::flat(&Vec::from_iter(placed.iter().map(span)))
            });

        let mut subscripts = vec![None; references.len()];
        for (at, spans) in placed.into_iter().zip(shape.subscripts) {
            let Reference { inst, domain, .. } = &references[at];
            let margins = spans[1..]
                .iter()
                .zip(&shape.lengths)
                .flat_map(|(span, length)| span.margins(length));
            for margin in margins.filter(|_| is_written) {
                assumptions.require(domain, &margin, Assumption::InRow, *inst)?;
            }
            subscripts[at] = Some(spans);
        }
        let lengths = shape
            .lengths
            .iter()
            .map(|length| symbols.formula(length).map(Some));
        let element_size = element.to_i64().expect("an element is small") as u64;
        let aligns = references.iter().map(|r| r.align);
        let origin = symbols.formula(&(&origin + &shape.origin.scale(&element)))?;
        let array = Array {
            id: symbols.fresh_id(&trace.name(base)),
            kind: ArrayKind::Memory { base, origin },
            element_size,
            align: aligns.fold(1 << element_size.trailing_zeros(), u64::min),
            sizes: [Ok(None)]
                .into_iter()
                .chain(lengths)
                .collect::<Result<_, _>>()?,
        };
        Ok(Memory {
            array,
            base,
            references,
            subscripts,
        })
    }

    pub(crate) fn is_written(&self) -> bool {
        self.references.iter().any(|reference| reference.is_write)
    }

    /// Returns whether the subscripts of a reference name just what it touches, and whether that
    /// is one element.
    pub(crate) fn precision(&self, reference: usize) -> (bool, bool) {
        let Some(spans) = &self.subscripts[reference] else {
            return (false, false);
        };
        let is_exact = spans.iter().all(|span| span.start.is_closed());
        (
            is_exact,
            is_exact && spans.iter().all(|span| span.count.plus(-1).is_zero()),
        )
    }

    /// Returns the condition on a map from counters to the elements that a reference may touch.
    pub(crate) fn condition(&self, symbols: &Symbols, reference: usize) -> Condition {
        let spans = self.subscripts[reference].iter().flatten();
        Condition::all(spans.enumerate().map(|(at, Span { start, count })| {
            let first = symbols.least_over_data(start);
            let last = -&symbols.least_over_data(&-&(start + count).plus(-1));
            let (subscript, low) = (Dim::output(at), symbols.expr(&first, DimKind::In));
            match first == last {
                true => low.equals(subscript),
                false => low.le(subscript) & symbols.expr(&last, DimKind::In).ge(subscript),
            }
        }))
    }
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
    let distances = references
        .iter()
        .flat_map(|r| [&r.place.offset - &fixed, r.place.bytes.clone()]);
    let mut element = distances.fold(Int::ZERO, |gcd, p| gcd.gcd(&p.content()));
    // A block that is only set or copied whole would be one huge element.
    if references
        .iter()
        .all(|r| r.place.bytes.degree() > 0 || r.place.bytes.content() > Int::from(64))
        || element.is_zero()
    {
        element = element.gcd(&Int::from(8));
    }
    let shapes_loops = |leaf: &Atom| {
        let Atom::Parameter(place) = *leaf else {
            return true;
        };
        let id = symbols.parameter(place).id;
        references.iter().any(|r| {
            r.domain.param_ids().contains(&id)
                || r.place
                    .offset
                    .strides()
                    .values()
                    .any(|s| s.leaves().contains(leaf))
        })
    };
    let origin = fixed.terms().map(|(monomial, k)| {
        let term = Polynomial::term(monomial.clone(), k.clone());
        let is_shared = references
            .iter()
            .all(|r| r.place.offset.filter(|m, _| m == monomial) == term);
        let is_foreign = is_shared && !term.leaves().iter().all(shapes_loops);
        (
            monomial.clone(),
            if is_foreign {
                k.clone()
            } else {
                k.mod_floor(&element)
            },
        )
    });
    (origin.collect(), element)
}
