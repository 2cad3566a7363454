//! Prints each public type.

use std::fmt::{self, Debug, Display, Formatter};

use smallvec::SmallVec;

use super::printer::{Printer, write_params};
use crate::constraint::Constraint;
use crate::function::{
    Aff, MultiAff, MultiPwAff, MultiUnionPwAff, Piecewise, PwAff, UnionPiecewise, Value,
};
use crate::relation::marker::{Form, Kind};
use crate::relation::{Piece, Point, Relation};
use crate::row::Row;
use crate::space::{Id, Space, Tuple};

/// Writes `[params] -> { clause; clause }`.
pub(super) fn braces<T>(
    out: &mut String,
    params: &[Id],
    clauses: impl IntoIterator<Item = T>,
    mut write: impl FnMut(&mut String, T),
) {
    write_params(out, params);
    out.push('{');
    for (index, clause) in clauses.into_iter().enumerate() {
        out.push_str(if index == 0 { " " } else { "; " });
        write(out, clause);
    }
    out.push_str(" }");
}

pub(super) fn emit(f: &mut Formatter<'_>, write: impl FnOnce(&mut String)) -> fmt::Result {
    let mut out = String::with_capacity(256);
    write(&mut out);
    f.write_str(&out)
}

fn write_piece(out: &mut String, piece: &Piece) {
    let space = &piece.space;
    // In normal form, no other row involves the column that such an equality solves for.
    let solves_a_dim = |row: &&Row| {
        (space.params.len()..space.width()).contains(&(row.end() - 1)) && row.is_unit(row.end() - 1)
    };
    let candidates =
        piece.disjuncts.iter().take(1).flat_map(|first| first.equalities()).filter(solves_a_dim);
    let solved: SmallVec<[&Row; 16]> = candidates
        .filter(|row| piece.disjuncts[1..].iter().all(|other| other.equalities().contains(row)))
        .collect();
    let mut printer = Printer::new(out, space);
    printer.tuples(space, &solved);
    printer.condition(space, &piece.disjuncts, &solved);
}

/// Writes [isl's notation](crate#notation), which [`FromStr`](std::str::FromStr) and isl read back.
impl<K: Kind, F: Form> Display for Relation<K, F> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| braces(out, self.param_ids(), self.data.pieces(), write_piece))
    }
}

impl Display for Space {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| {
            braces(out, &self.params, [self], |out, space| match space.is_params() {
                true => out.push(':'),
                false => Printer::new(out, space).tuples(space, &[]),
            });
        })
    }
}

impl Display for Tuple {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let space = Space::set(self.clone());
        emit(f, |out| Printer::new(out, &space).tuples(&space, &[]))
    }
}

fn write_total<V: Value>(out: &mut String, value: &V) {
    let domain = value.domain_of();
    braces(out, &domain.params, [value], |out, value| {
        Printer::new(out, domain).function(domain, &value.range_of(), value.members_of())
    });
}

impl Display for Aff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| write_total(out, self))
    }
}

impl Display for MultiAff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| write_total(out, self))
    }
}

fn write_pieces<V: Value>(out: &mut String, function: &Piecewise<V>) {
    let (domain, range) = (function.domain_space(), &function.range);
    let mut printer = Printer::new(out, domain);
    if function.pieces().len() == 0 {
        printer.function(domain, range, &vec![Aff::zero(domain.clone()); range.len()]);
        printer.out.push_str(" : false");
    }
    printer.separated(function.pieces(), "; ", |printer, (set, value)| {
        printer.function(domain, range, value.members_of());
        if !set.is_obviously_universe() {
            printer.condition(domain, &set.piece().disjuncts, &[]);
        }
    });
}

impl<V: Value> Display for Piecewise<V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| braces(out, self.domain_space().param_ids(), [self], write_pieces))
    }
}

impl<V: Value> Display for UnionPiecewise<V> {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| braces(out, self.param_ids(), self.iter(), write_pieces))
    }
}

/// Writes `(value)`, or `((value) : condition; ...)`.
fn write_member(printer: &mut Printer<'_>, member: &PwAff) {
    if let Some((_, value)) = member.pieces().find(|(set, _)| set.is_obviously_universe()) {
        return printer.value(value);
    }
    printer.out.push_str(if member.pieces().len() == 0 { "(0 : false" } else { "(" });
    printer.separated(member.pieces(), "; ", |printer, (set, value)| {
        printer.value(value);
        printer.condition(set.space(), &set.piece().disjuncts, &[]);
    });
    printer.out.push(')');
}

impl Display for MultiPwAff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (domain, within) = (self.domain_space(), self.explicit_domain());
        let write = |out: &mut String, ()| {
            let mut printer = Printer::new(out, domain);
            printer.function_of(domain, self.range_tuple(), &mut |printer, position| {
                write_member(printer, &self.members()[position])
            });
            if !within.is_obviously_universe() {
                printer.condition(domain, &within.piece().disjuncts, &[]);
            }
        };
        emit(f, |out| braces(out, domain.param_ids(), [()], write))
    }
}

impl Display for MultiUnionPwAff {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        emit(f, |out| {
            write_params(out, self.param_ids());
            let domain = self.explicit_domain();
            out.extend(domain.map(|_| '('));
            Printer::new(out, &Space::params(self.param_ids())).tuple(
                self.range_tuple(),
                0,
                &mut |printer, position| {
                    braces(printer.out, &[], self.members()[position].iter(), write_pieces);
                },
            );
            if let Some(domain) = domain {
                out.push_str(" : ");
                braces(out, &[], domain.data.pieces(), write_piece);
                out.push(')');
            }
        })
    }
}

macro_rules! debug_as_display {
    ($([$($bounds:tt)*] $type:ty;)*) => {$(
        impl<$($bounds)*> Debug for $type {
            fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
                Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display! {
    [K: Kind, F: Form] Relation<K, F>;
    [V: Value] Piecewise<V>;
    [V: Value] UnionPiecewise<V>;
    [] Aff;
    [] MultiAff;
    [] MultiPwAff;
    [] MultiUnionPwAff;
    [] Space;
    [] Tuple;
    [] Point;
    [] Constraint;
}
