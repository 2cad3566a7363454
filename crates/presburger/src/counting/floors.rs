//! Polynomials in dimensions and floors. Their variables are the columns of some [`Locals`].
//!
//! An algorithm keeps the floors of all its polynomials in one table, so that they add term by term.
//! A finished value takes along only those that it needs.

use smallvec::SmallVec;

use std::ops::Range;

use super::poly::{Poly, Variable};
use crate::error::Result;
use crate::row::Row;
use crate::system::Locals;

/// The columns of the floors that `poly` needs, itself or through a definition, in order.
pub(crate) fn floors_of(poly: &Poly, locals: &Locals) -> SmallVec<[usize; 16]> {
    let mut needed = SmallVec::<[usize; 16]>::new();
    if locals.is_empty() {
        return needed;
    }
    let columns = poly.variables().into_iter().map(|variable| variable as usize);
    needed.extend(columns.filter(|column| (locals.first()..locals.end()).contains(column)));
    let mut next = needed.len();
    while next > 0 {
        next -= 1;
        let floor = locals.floor(needed[next]).expect("polynomials have no hidden locals");
        for inner in floor.numerator.columns_from(locals.first()) {
            if let Err(at) = needed.binary_search(&inner) {
                needed.insert(at, inner);
                next += 1;
            }
        }
    }
    needed
}

/// `row` with some columns replaced, all at once.
pub(crate) fn with_columns(row: &Row, values: &[(usize, Row)]) -> Row {
    let mut result = row.clone();
    let present = || values.iter().filter(|(column, _)| row.involves(*column));
    present().for_each(|(column, _)| drop(result.take(*column)));
    present().for_each(|(column, value)| result.add_multiple(&row.get(*column), value));
    result
}

/// `poly` with some variables replaced by forms, all at once. The columns are in order.
pub(crate) fn with_variables(poly: &Poly, values: &[(usize, Row)]) -> Result<Poly> {
    let as_column = |value: &Row| {
        value.only_column().filter(|&own| value.constant.is_zero() && value.get(own).is_one())
    };
    if values.iter().all(|(column, value)| as_column(value) == Some(*column)) {
        return Ok(poly.clone());
    }
    // Most values are other variables. The rest wait under names that nothing else has.
    let waiting = |index: usize| Variable::MAX - index as Variable;
    let renamed = poly.renamed(|variable| {
        match values.binary_search_by_key(&(variable as usize), |(column, _)| *column) {
            Ok(index) => as_column(&values[index].1).map_or(waiting(index), |own| own as Variable),
            Err(_) => variable,
        }
    });
    let mut forms = values.iter().enumerate().filter(|(_, (_, value))| as_column(value).is_none());
    forms.try_fold(renamed, |poly, (index, (_, value))| {
        poly.substituted(waiting(index), &Poly::of_row(value))
    })
}

/// Rewrites a polynomial over `from` as one over `to`, which gains the floors that it needs.
/// `dims` has the forms over `to` of the dimensions that change, in order.
pub(crate) fn transplant(
    poly: &Poly,
    from: &Locals,
    to: &mut Locals,
    dims: &[(usize, Row)],
) -> Result<Poly> {
    let mut values = dims.to_vec();
    for column in floors_of(poly, from) {
        let floor = from.floor(column).expect("polynomials have no hidden locals");
        let value = to.floor_of(with_columns(&floor.numerator, &values), &floor.denominator);
        values.push((column, value));
    }
    with_variables(poly, &values)
}

/// Whether a polynomial mentions one of these columns, in a floor or outside.
pub(crate) fn depends_on(poly: &Poly, locals: &Locals, columns: Range<usize>) -> bool {
    let floors = floors_of(poly, locals);
    let floors = floors.iter().filter_map(|&column| locals.floor(column));
    let direct = poly.variables().into_iter().map(|own| own as usize);
    direct.chain(floors.flat_map(|own| own.numerator.columns())).any(|own| columns.contains(&own))
}
