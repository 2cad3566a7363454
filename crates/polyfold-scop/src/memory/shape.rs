//! Recovers the dimensions of an array from the offsets of its accesses.
//!
//! The search peels off one dimension at a time, innermost first. It tries each stride that occurs
//! as the length of a row, and divides all offsets by it: `n·i + j - n + 1` is row `i - 1`, column
//! `j + 1`. Division is an identity of polynomials, so any shape gives the right addresses. What
//! needs proof is that columns stay in their row, for only then are different elements different
//! bytes. A shape for which the domains prove that is preferred. Failing that it is assumed, if it
//! leaves the loops room to run. A flat array is always right, but affine only for constant strides.

use std::collections::BTreeSet;

use presburger::{Budget, DimKind, Int, Set};

use crate::Formula;
use crate::assume::Assumptions;
use crate::attempt::Attempt;
use crate::polynomial::{Atom, Monomial, Polynomial};
use crate::symbols::{Source, Symbols};

/// The most row lengths that are tried for one dimension.
const MAX_LENGTHS: usize = 8;

/// The most columns at which a row is tried to start.
const MAX_STARTS: usize = 4;

/// The most dimensions of an array.
const MAX_RANK: usize = 10;

/// A smaller constant stride is more likely the step of a sliding window than a row.
const MIN_ASSUMED_LENGTH: i64 = 16;

/// An assumption must let each loop run for this many iterations.
const TYPICAL_TRIPS: i64 = 4;

/// Adjacent elements along one dimension.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Span {
    pub(super) start: Polynomial,
    pub(super) count: Polynomial,
}

impl Span {
    fn is_linear(&self) -> bool {
        self.start.is_linear() && self.count.is_linear()
    }

    /// Returns what is not negative just if the span lies in a row of this length.
    pub(super) fn margins(&self, length: &Polynomial) -> [Polynomial; 2] {
        [self.start.clone(), &(length - &self.start) - &self.count]
    }
}

/// The dimensions of an array.
#[derive(Debug)]
pub(super) struct Shape {
    /// The length of each dimension but the first.
    pub(super) lengths: Vec<Polynomial>,
    /// The elements before the one whose subscripts are zero.
    pub(super) origin: Polynomial,
    /// For each access, a span in each dimension.
    pub(super) subscripts: Vec<Vec<Span>>,
}

impl Shape {
    fn flat(spans: &[Span]) -> Shape {
        let subscripts = spans.iter().map(|span| vec![span.clone()]).collect();
        Shape { lengths: Vec::new(), origin: Polynomial::ZERO, subscripts }
    }
}

/// How sure it must be that columns stay in their row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Evidence {
    Proved,
    Plausible,
    /// Enough for an array that is only read.
    None,
}

/// The accesses of an array with the innermost dimension peeled off.
struct Split {
    start: Polynomial,
    rows: Vec<Span>,
    columns: Vec<Span>,
    /// The parameters for which the columns fit.
    valid: Set,
}

/// The search for one array's shape.
pub(super) struct Search<'a, 's> {
    pub(super) symbols: &'s Symbols,
    pub(super) assumptions: &'a mut Assumptions<'s>,
    /// The iterations of each access.
    pub(super) domains: Vec<&'a Set>,
    pub(super) is_written: bool,
}

impl Search<'_, '_> {
    /// Returns a shape in which all subscripts are affine.
    pub(super) fn run(&mut self, spans: &[Span]) -> Attempt<Option<Shape>> {
        for span in spans {
            self.assumptions.admit_polynomial(&span.start)?;
            self.assumptions.admit_polynomial(&span.count)?;
        }
        self.peel(spans, &self.assumptions.context.clone(), 1)
    }

    fn peel(&mut self, spans: &[Span], valid: &Set, rank: usize) -> Attempt<Option<Shape>> {
        let lengths = if rank < MAX_RANK { lengths(spans) } else { Vec::new() };
        for evidence in [Evidence::Proved, Evidence::Plausible, Evidence::None] {
            for length in &lengths {
                let is_tried = match (evidence, length.as_constant()) {
                    (Evidence::Proved, _) | (Evidence::Plausible, None) => true,
                    (Evidence::Plausible, Some(length)) => length >= MIN_ASSUMED_LENGTH,
                    (Evidence::None, constant) => constant.is_none() && !self.is_written,
                };
                if is_tried
                    && let Some(split) = self.split(spans, length, evidence, valid)?
                    && let Some(mut shape) = self.peel(&split.rows, &split.valid, rank + 1)?
                {
                    shape.lengths.push(length.clone());
                    shape.origin = &(&shape.origin * length) + &split.start;
                    for (subscripts, column) in shape.subscripts.iter_mut().zip(split.columns) {
                        subscripts.push(column);
                    }
                    return Ok(Some(shape));
                }
            }
        }
        Ok(spans.iter().all(Span::is_linear).then(|| Shape::flat(spans)))
    }

    fn split(
        &mut self,
        spans: &[Span],
        length: &Polynomial,
        evidence: Evidence,
        valid: &Set,
    ) -> Attempt<Option<Split>> {
        Budget::charge(64 * spans.len() as u64)?;
        let (mut rows, mut columns) = (Vec::new(), Vec::new());
        for span in spans {
            let (row, column) = span.start.div_rem(length);
            let (height, width) = match span.count.div_exact(length) {
                Some(height) => (height, length.clone()),
                None => (Polynomial::constant(1), span.count.clone()),
            };
            rows.push(Span { start: row, count: height });
            columns.push(Span { start: column, count: width });
        }
        // With a constant length and a single column there is nothing to tell apart.
        let is_idle = length.degree() == 0
            && columns.iter().all(|c| c.start.degree() == 0 && *c == columns[0]);
        if is_idle || !columns.iter().all(Span::is_linear) {
            return Ok(None);
        }
        if evidence == Evidence::Plausible && self.is_mere_step(length, &rows, &columns) {
            return Ok(None);
        }
        let whole = Split { start: Polynomial::ZERO, rows, columns, valid: valid.clone() };
        if evidence == Evidence::None {
            return Ok(Some(whole));
        }
        if evidence == Evidence::Proved
            && let Some(split) = self.fit(&whole, length, Polynomial::ZERO, evidence)?
        {
            return Ok(Some(split));
        }
        for start in self.starts(&whole.columns)? {
            if let Some(split) = self.fit(&whole, length, start, evidence)? {
                return Ok(Some(split));
            }
        }
        Ok(None)
    }

    /// Returns whether a length is the step of a loop, as in `i += step`, and does not look like
    /// that of a row too: some access lacks it, or has another stride that is as good.
    fn is_mere_step(&self, length: &Polynomial, rows: &[Span], columns: &[Span]) -> bool {
        let mut strides = columns.iter().flat_map(|column| column.start.strides().into_values());
        self.symbols.is_step(&length.primitive())
            && (rows.iter().any(|row| row.start.degree() == 0)
                || strides.any(|stride| stride.content() >= MIN_ASSUMED_LENGTH))
    }

    /// Returns whether an assumption concerns a size that has nothing to do with the accesses that
    /// go from row to row. An access of that size more likely runs over the whole array.
    fn is_foreign(&self, assumed: &Set, rows: &[Span], length: &Polynomial) -> Attempt<bool> {
        let strided = rows.iter().zip(&self.domains).filter(|(row, _)| row.start.varies());
        let mut known = Vec::from_iter(strided.flat_map(|(_, domain)| domain.param_ids().to_vec()));
        known.extend_from_slice(self.symbols.negative(length)?.param_ids());
        // A length in elements may be stated by the stride in bytes that it is a quotient of.
        if let Some(Source::Formula(formula)) = self.symbols.source(length) {
            formula.visit_leaves(&mut |leaf| {
                if let Formula::Parameter(id) = leaf {
                    known.push(id.clone());
                }
            });
        }
        Ok(assumed.drop_unused_params()?.param_ids().iter().any(|id| !known.contains(id)))
    }

    /// Returns the first columns of the accesses: constants first, and the least of them first.
    fn starts(&mut self, columns: &[Span]) -> Attempt<Vec<Polynomial>> {
        let mut starts = BTreeSet::new();
        for (column, domain) in columns.iter().zip(&self.domains) {
            let least = self.assumptions.minimum(domain, &column.start)?;
            let has_cases = |leaf: &Atom| matches!(leaf, &Atom::Parameter(p) if matches!(self.symbols.parameter(p).source, Source::Formula(_)));
            let start = if least.leaves().iter().any(has_cases) {
                column.start.fixed_part()
            } else {
                least
            };
            starts.insert((start.degree(), start.constant_term(), start));
        }
        Ok(starts.into_iter().map(|(_, _, start)| start).take(MAX_STARTS).collect())
    }

    /// Lets rows begin at column `start`, and moves each access to the row in which it fits.
    fn fit(
        &mut self,
        whole: &Split,
        length: &Polynomial,
        start: Polynomial,
        evidence: Evidence,
    ) -> Attempt<Option<Split>> {
        let mut split =
            Split { start, rows: Vec::new(), columns: Vec::new(), valid: whole.valid.clone() };
        // An array that is only read needs no assumptions. But an access that they would rule out, as
        // they do a second reflection at a border, has no say in its shape.
        let (mut likely, mut misfits) = (whole.valid.clone(), Vec::new());
        'accesses: for (at, (row, column)) in whole.rows.iter().zip(&whole.columns).enumerate() {
            // A reflection at the far end of a row is `2·n - 2 - j`.
            let falls = column.start.strides().values().any(|it| it.constant_term().is_negative());
            for wanted in [Evidence::Proved, evidence] {
                for borrow in [0, 1, -1].into_iter().chain(falls.then_some(2)) {
                    let moved = &(&column.start - &split.start) + &length.scale(&Int::from(borrow));
                    let column = Span { start: moved, count: column.count.clone() };
                    if let Some(valid) = self.check(at, &column, length, wanted, &split.valid)? {
                        let is_flat = wanted == Evidence::Plausible && row.start.degree() == 0;
                        if is_flat
                            && self.is_written
                            && self.is_foreign(&valid.gist(&split.valid)?, &whole.rows, length)?
                        {
                            return Ok(None);
                        }
                        split.rows.push(Span {
                            start: row.start.plus(-borrow),
                            count: row.count.clone(),
                        });
                        split.columns.push(column);
                        if self.is_written {
                            split.valid = valid;
                        } else if wanted == Evidence::Plausible {
                            likely = likely.intersect(&valid)?.coalesce()?;
                        }
                        continue 'accesses;
                    }
                }
                if wanted == evidence {
                    break;
                }
            }
            if self.is_written || evidence == Evidence::Proved {
                return Ok(None);
            }
            misfits.push(self.domains[at]);
            split.rows.push(row.clone());
            split.columns.push(Span { start: &column.start - &split.start, ..column.clone() });
        }
        for domain in misfits {
            if likely.is_empty()? || !domain.intersect_params(&likely)?.is_empty()? {
                return Ok(None);
            }
        }
        Ok(Some(split))
    }

    /// Returns the part of `valid` in which a column fits its row, if the evidence suffices.
    fn check(
        &mut self,
        at: usize,
        column: &Span,
        length: &Polynomial,
        evidence: Evidence,
        valid: &Set,
    ) -> Attempt<Option<Set>> {
        let domain = self.domains[at];
        let mut outside = self.symbols.nothing();
        for margin in column.margins(length) {
            outside =
                outside.union(&self.symbols.negative(&self.symbols.least_over_data(&margin))?)?;
        }
        let outside = outside.intersect(domain)?.intersect_params(valid)?;
        if outside.is_empty()? {
            return Ok(Some(valid.clone()));
        }
        if evidence == Evidence::Proved {
            return Ok(None);
        }
        let mut typical = domain.intersect_params(valid)?;
        for depth in 0..domain.dim(DimKind::Set) {
            let longer = typical.lower_bound(depth, TYPICAL_TRIPS - 1)?;
            if !longer.is_empty()? {
                typical = longer;
            }
        }
        // To the sets a product is just another parameter, but it exceeds its factors.
        for id in outside.drop_unused_params()?.param_ids() {
            if let Source::Product(factors) = self.symbols.parameter(self.symbols.place(id)).source
            {
                let product = Polynomial::term(factors.clone(), Int::ONE);
                for factor in factors.into_iter().map(Polynomial::from) {
                    let larger = typical.intersect(&self.symbols.non_negative(
                        &(&product - &factor.scale(&TYPICAL_TRIPS.into())).plus(-1),
                    )?)?;
                    if !larger.is_empty()? {
                        typical = larger;
                    }
                }
            }
        }
        let (typical, outside) = (typical.params()?, outside.params()?.gist(valid)?);
        let left = typical.subtract(&outside)?;
        // An assumption that pins a parameter to one value is a coincidence.
        if left.is_empty()? || !typical.is_subset(&left.remove_divs()?.affine_hull()?)? {
            return Ok(None);
        }
        Ok(Some(valid.subtract(&outside)?.coalesce()?))
    }
}

/// Returns the row lengths that the strides suggest, simplest first.
fn lengths(spans: &[Span]) -> Vec<Polynomial> {
    let mut found = BTreeSet::new();
    let mut common = Int::ZERO;
    for stride in spans.iter().flat_map(|span| span.start.strides().into_values()) {
        let (unit, content) = (stride.primitive(), stride.content());
        if !content.is_one() {
            common = common.gcd(&content);
        }
        if unit.trend().is_zero() {
            found.insert(stride.clone());
        }
        let variable = unit.filter(|monomial: &Monomial, _| !monomial.is_empty());
        found.extend([unit.scale(&content), Polynomial::constant(content), unit, variable]);
    }
    found.insert(Polynomial::constant(common));
    let is_row = |length: &Polynomial| length.as_constant().is_none_or(|k| k > Int::ONE);
    let mut lengths = Vec::from_iter(found.into_iter().filter(is_row));
    lengths.sort_by_key(|length| (length.degree(), length.size(), length.content()));
    lengths.truncate(MAX_LENGTHS);
    lengths
}
