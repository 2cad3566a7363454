//! Writes quasi-polynomials.

use std::fmt::{self, Debug, Display, Formatter, Write};

use super::display::{braces, emit};
use super::printer::Printer;
use crate::counting::extrema::Extremum;
use crate::counting::poly::Poly;
use crate::counting::total::Extended;
use crate::int::Int;
use crate::polynomial::{Formula, PwFormula, QPolynomial, UnionPwFormula};
use crate::space::Space;
use crate::system::Locals;

/// Writes the terms without floors, from the highest degree down, and then each power of each floor
/// with its coefficient.
struct Writer<'p, 'a> {
    printer: &'p mut Printer<'a>,
    locals: &'p Locals,
}

impl Writer<'_, '_> {
    fn sign(&mut self, is_negative: bool, is_first: &mut bool) {
        self.printer.out.push_str(match (std::mem::take(is_first), is_negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        });
    }

    fn power(&mut self, column: usize, exponent: usize) {
        match self.locals.floor(column) {
            Some(floor) => self.printer.floor(floor, self.locals),
            None => self.printer.name(column),
        }
        if exponent > 1 {
            // Writing to a string cannot fail.
            let _ = write!(self.printer.out, "^{exponent}");
        }
    }

    /// Writes a term without its sign.
    fn term(&mut self, (factors, numerator): (&[u32], &Int), denominator: &Int) {
        let common = numerator.gcd(denominator);
        let (numerator, denominator) =
            (numerator.abs().div_floor(&common), denominator.div_floor(&common));
        let mut has_factor = !(numerator.is_one() && denominator.is_one()) || factors.is_empty();
        if has_factor {
            let _ = write!(self.printer.out, "{numerator}");
        }
        if !denominator.is_one() {
            let _ = write!(self.printer.out, "/{denominator}");
        }
        for power in factors.chunk_by(|a, b| a == b) {
            self.printer.out.push_str(if std::mem::replace(&mut has_factor, true) {
                " * "
            } else {
                ""
            });
            self.power(power[0] as usize, power.len());
        }
    }

    fn sum(&mut self, mut terms: Vec<(&[u32], &Int)>, denominator: &Int) {
        let dims = self.locals.first();
        // The last floor of a term, and its exponent.
        let key = |(factors, _): &(&[u32], &Int)| {
            let last = factors.last().filter(|&&last| last as usize >= dims)?;
            Some((*last, std::cmp::Reverse(factors.iter().filter(|&own| own == last).count())))
        };
        terms.sort_by_key(|term| (key(term), std::cmp::Reverse(term.0.len())));
        let mut is_first = true;
        for group in terms.chunk_by(|a, b| key(a).is_some() && key(a) == key(b)) {
            let (Some((floor, std::cmp::Reverse(exponent))), [_, _, ..]) = (key(&group[0]), group)
            else {
                self.sign(group[0].1.is_negative(), &mut is_first);
                self.term(group[0], denominator);
                continue;
            };
            self.sign(false, &mut is_first);
            let rests =
                group.iter().map(|&(factors, own)| (&factors[..factors.len() - exponent], own));
            let rests: Vec<_> = rests.collect();
            let is_product =
                key(&rests[0]).is_some() && rests.iter().all(|own| key(own) == key(&rests[0]));
            self.printer.out.extend((!is_product).then_some('('));
            self.sum(rests, denominator);
            self.printer.out.push_str(if is_product { " * " } else { ") * " });
            self.power(floor as usize, exponent);
        }
        self.printer.out.extend(is_first.then_some('0'));
    }
}

fn write_value(printer: &mut Printer<'_>, value: &QPolynomial) {
    match &value.value {
        Extended::Infinite { is_positive } => {
            printer.out.push_str(if *is_positive { "infty" } else { "-infty" })
        }
        Extended::Finite(poly) => {
            let terms = poly.terms().iter().map(|(monomial, own)| (&monomial[..], own));
            Writer { printer, locals: &value.locals }.sum(terms.collect(), poly.denominator());
        }
    }
}

fn write_domain(printer: &mut Printer<'_>, domain: &Space) {
    if !domain.is_params() {
        printer.tuples(domain, &[]);
        printer.out.push_str(" -> ");
    }
}

fn write_pieces<V: Formula>(out: &mut String, function: &PwFormula<V>) {
    let mut printer = Printer::new(out, &function.domain);
    if function.pieces.is_empty() {
        write_domain(&mut printer, &function.domain);
        let zero = QPolynomial::without_floors(&function.domain, Extended::Finite(Poly::default()));
        printer.out.push_str(if V::assemble(None, vec![zero]).is_some() {
            "0"
        } else {
            "max(0) : false"
        });
    }
    printer.separated(&function.pieces, "; ", |printer, (set, value)| {
        write_domain(printer, &function.domain);
        let kind = value.kind_of();
        printer.out.extend(kind.map(|kind| if kind == Extremum::Max { "max(" } else { "min(" }));
        printer.separated(value.members_of(), ", ", write_value);
        printer.out.extend(kind.map(|_| ')'));
        if !set.is_obviously_universe() {
            printer.condition(&function.domain, &set.piece().disjuncts, &[]);
        }
    });
}

impl Display for QPolynomial {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| {
            braces(out, self.domain.param_ids(), [self], |out, value| {
                let mut printer = Printer::new(out, &value.domain);
                write_domain(&mut printer, &value.domain);
                write_value(&mut printer, value);
            });
        })
    }
}

impl<V: Formula> Display for PwFormula<V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| braces(out, self.domain.param_ids(), [self], write_pieces))
    }
}

impl<V: Formula> Display for UnionPwFormula<V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| braces(out, self.param_ids(), self.iter(), write_pieces))
    }
}

impl Debug for QPolynomial {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<V: Formula> Debug for PwFormula<V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

impl<V: Formula> Debug for UnionPwFormula<V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}
