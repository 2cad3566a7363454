//! Makes arrays of the memory that a region touches.
//!
//! As a rule the accesses with one base pointer form an array. Its element is the largest size that divides
//! all their lengths and distances, so an access may cover several elements. One whose place is
//! unknown, or fits no shape, may touch any element. The rows of a table form an array too, with one
//! more dimension in front.

mod alias;
mod dense;
mod extent;
mod layout;
mod lookups;
mod overlap;
mod packed;
mod rows;
mod shape;
mod tables;
mod target;

use polyfold_ir::ValueId;
use presburger::{Condition, Dim, DimKind, Set};

pub(crate) use self::dense::expect_dense_arrays;
use self::layout::{Layout, lay_out};
use self::lookups::View;
pub(crate) use self::overlap::{Separation, separate};
pub(crate) use self::packed::find_triangles;
pub(crate) use self::rows::{Inspections, Vetting, inspect};
use self::shape::Span;
pub(crate) use self::tables::{TableDraft, Tables};
pub(crate) use self::target::{Base, Place, Target, Targets, find_targets};
use crate::assume::Assumptions;

use crate::Assumption;
use crate::attempt::Attempt;
use crate::polynomial::Polynomial;
use crate::symbols::Symbols;
use crate::trace::Trace;
use crate::{Array, ArrayKind, Lookup};

/// A place that an instruction touches in some iterations.
#[derive(Clone, Debug)]
pub(crate) struct Reference {
    /// How many references of the region come before it.
    pub(crate) number: usize,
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
    /// The pointer from which all its addresses derive. For rows it is a load of one of them.
    pub(crate) base: ValueId,
    pub(crate) references: Vec<Reference>,
    /// The subscripts of each reference, if they are known.
    subscripts: Vec<Option<Vec<Span>>>,
}

impl Memory {
    /// Returns the arrays that the references to one base form.
    pub(crate) fn all<'s>(
        trace: &Trace<'s>,
        assumptions: &mut Assumptions<'s>,
        tables: &Tables,
        references: &[Reference],
    ) -> Attempt<Vec<Memory>> {
        let layouts = lay_out(trace, assumptions, references)?;
        layouts.into_iter().map(|layout| Memory::new(trace, assumptions, tables, layout)).collect()
    }

    fn new(
        trace: &Trace,
        assumptions: &mut Assumptions,
        tables: &Tables,
        layout: Layout,
    ) -> Attempt<Memory> {
        let Layout { references, origin, element, placed, shape } = layout;
        let symbols = trace.symbols;
        let (base, pointer, lookup) = match references[0].place.base {
            Base::Pointer(base) => (base, base, None),
            Base::Rows(id) => {
                (tables.get(id).field.base, tables.get(id).loads[0], Some(Lookup::Row(id)))
            }
            Base::View(at) => {
                let View { base, table, ref stride } = tables.views[at];
                (base, base, Some(Lookup::Index { table, stride: symbols.formula(stride)? }))
            }
            Base::Packed(base) => {
                (base, base, Some(packed::lookup(symbols, assumptions, &references)?))
            }
            Base::Entry(_) => unreachable!("the tables are known"),
        };
        let is_written = references.iter().any(|r| r.is_write);
        let mut subscripts = vec![None; references.len()];
        for (at, spans) in placed.into_iter().zip(shape.subscripts) {
            let Reference { inst, domain, .. } = &references[at];
            let margins = spans[1..]
                .iter()
                .zip(&shape.lengths)
                .flat_map(|(span, length)| span.margins(length));
            // A block of `n·m` bytes is `n` rows of `m` only if they are not both negative.
            let widths = spans[1..].iter().map(|span| span.count.clone());
            for margin in margins.chain(widths).filter(|_| is_written) {
                assumptions.require(domain, &margin, Assumption::InRow, *inst)?;
            }
            subscripts[at] = Some(spans);
        }
        let lengths = shape.lengths.iter().map(|length| symbols.formula(length).map(Some));
        let element_size = element.to_i64().expect("an element is small") as u64;
        let aligns = references.iter().map(|r| r.align);
        let origin = symbols.formula(&(&origin + &shape.origin.scale(&element)))?;
        let array = Array {
            id: symbols.fresh_id(&trace.name(base)),

            element_size,
            align: aligns.fold(1 << element_size.trailing_zeros(), u64::min),
            sizes: (0..=usize::from(lookup.is_some()))
                .map(|_| Ok(None))
                .chain(lengths)
                .collect::<Result<_, _>>()?,
            kind: ArrayKind::Memory { base, origin, lookup },
        };
        Ok(Memory { array, base: pointer, references, subscripts })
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
        let is_exact = spans.iter().all(|span| span.start.is_closed())
            && self.references[reference].place.row.is_closed();
        (is_exact, is_exact && spans.iter().all(|span| span.count.plus(-1).is_zero()))
    }

    /// Returns the condition on a map from counters to the elements that a reference may touch.
    pub(crate) fn condition(&self, symbols: &Symbols, reference: usize) -> Condition {
        let row = self.array.lookup().map(|_| Span {
            start: self.references[reference].place.row.clone(),
            count: Polynomial::constant(1),
        });
        let spans = row.iter().chain(self.subscripts[reference].iter().flatten());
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
