//! Simplifies a quasi-polynomial on one conjunction, the *cell*.
//!
//! A floor goes if the cell fixes its remainder, or holds its numerator to one step: where
//! `8i <= n < 8i + 8`, `floor(n/8)` is `i`. Then each equality removes a variable. Both steps can
//! lengthen a formula, so the shortest stage is kept.

use super::floors::{floors_of, with_columns, with_variables};
use super::poly::{Poly, Variable};
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::Context;
use crate::system::{Floor, Locals};

/// The greatest denominator of a floor whose powers are worth lowering.
const SHORT_PERIOD: i64 = 3;

/// A cell without hidden locals, and its constraints over a table of floors.
pub(crate) struct Cell {
    pub(crate) context: Context,
    /// None involves the last column of an earlier one.
    equalities: Vec<Row>,
    inequalities: Vec<Row>,
}

/// About the length of the printed formula.
pub(super) fn length(poly: &Poly, dims: usize) -> usize {
    let of = |variable: &Variable| if (*variable as usize) < dims { 1 } else { 5 };
    poly.terms().iter().map(|(monomial, _)| 2 + monomial.iter().map(of).sum::<usize>()).sum()
}

/// A remainder `r` by `d` is a root of `r(r - 1)...(r - d + 1)`, so the powers of its floor from the
/// `d`th on can be written with lower ones. `None` if there are none.
fn with_lower_powers(poly: &Poly, column: usize, table: &Locals) -> Result<Option<Poly>> {
    let (floor, variable) = (table.floor(column).expect("it is a floor"), column as Variable);
    let period = floor.denominator.to_i64().filter(|&own| own <= SHORT_PERIOD);
    let Some(period) = period.filter(|&own| own as usize <= poly.degree_in(|own| own == variable))
    else {
        return Ok(None);
    };
    let factor = |root: i64| Poly::of_row(&floor.remainder(column).shifted(-root));
    let zero = (0..period).try_fold(Poly::one(), |product, root| product.times(&factor(root)))?;
    let zero = zero.over(&Int::from(-period).pow(period as u32)).by_powers(variable);
    let mut powers = poly.by_powers(variable);
    while powers.len() >= zero.len() {
        let (highest, first) = (powers.pop().unwrap_or_default(), powers.len() + 1 - zero.len());
        for (power, factor) in powers[first..].iter_mut().zip(&zero) {
            *power = std::mem::take(power).minus(&highest.times(factor)?);
        }
    }
    Poly::horner(&powers, &Poly::variable(variable)).map(Some)
}

impl Cell {
    /// The context must have a point.
    pub(crate) fn new(context: Context, table: &mut Locals) -> Cell {
        let (system, mut images) = (&context.system, Vec::new());
        table.import_values(&system.locals, system.dims(), &mut images);
        let over_table = |row: &Row| row.substituted(system.dims(), &images);
        let mut equalities: Vec<Row> = Vec::new();
        for mut row in system.equalities().iter().map(over_table) {
            for earlier in &equalities {
                if row.involves(earlier.end() - 1) {
                    row.eliminate(earlier.end() - 1, earlier);
                }
            }
            equalities.extend((!row.is_constant()).then_some(row));
        }
        let inequalities = match table.is_empty() {
            true => Vec::new(),
            false => system.inequalities().iter().map(over_table).collect(),
        };
        Cell { context, equalities, inequalities }
    }

    /// A formula with the same values on the cell, and no longer.
    pub(crate) fn gist(&mut self, poly: &Poly, table: &mut Locals) -> Result<Poly> {
        let fewer_floors = self.without_fixed_floors(poly, table)?;
        let fewer_variables = self.on_equalities(fewer_floors.as_ref().unwrap_or(poly))?;
        let stages = [Some(poly), fewer_variables.as_ref(), fewer_floors.as_ref()];
        let shortest = stages.into_iter().flatten().min_by_key(|own| length(own, table.first()));
        let mut shortest = shortest.unwrap_or(poly).clone();
        for column in floors_of(&shortest, table).into_iter().rev() {
            let lower = with_lower_powers(&shortest, column, table)?;
            let is_shorter =
                |own: &Poly| length(own, table.first()) < length(&shortest, table.first());
            shortest = lower.filter(is_shorter).unwrap_or(shortest);
        }
        Ok(shortest)
    }

    /// Whether simplifying leaves zero.
    pub(crate) fn obviously_annuls(&mut self, poly: &Poly, table: &mut Locals) -> Result<bool> {
        let fewer_floors = self.without_fixed_floors(poly, table)?;
        let poly = fewer_floors.as_ref().unwrap_or(poly);
        Ok(self.on_equalities(poly)?.as_ref().unwrap_or(poly).is_zero())
    }

    fn on_equalities(&self, poly: &Poly) -> Result<Option<Poly>> {
        let mut reduced: Option<Poly> = None;
        for equality in &self.equalities {
            let column = equality.end() - 1;
            if reduced.as_ref().unwrap_or(poly).involves(column as Variable) {
                let Floor { numerator, denominator } = Floor::solving(equality, column);
                let value = Poly::of_row(&numerator).over(&denominator);
                let poly = reduced.unwrap_or_else(|| poly.clone());
                reduced = Some(poly.substituted(column as Variable, &value)?);
            }
        }
        Ok(reduced)
    }

    fn without_fixed_floors(&mut self, poly: &Poly, table: &mut Locals) -> Result<Option<Poly>> {
        let (mut values, needed) = (Vec::<(usize, Row)>::new(), floors_of(poly, table));
        for (index, &column) in needed.iter().enumerate() {
            charge(4 + self.inequalities.len())?;
            let floor = table.floor(column).expect("polynomials have no hidden locals").clone();
            let mut numerator = with_columns(&floor.numerator, &values);
            for equality in &self.equalities {
                let last = equality.end() - 1;
                if equality.is_unit(last) && numerator.involves(last) {
                    numerator.eliminate(last, equality);
                }
            }
            let is_its_half = |&&earlier: &&usize| {
                table.floor(earlier).is_some_and(|other| {
                    other.denominator == 2 && other.numerator.is_parallel(&floor.numerator)
                })
            };
            let value = match self.fixed_floor(&numerator, &floor.denominator)? {
                Some(value) => value,
                // floor(f/2) + floor((f + 1)/2) = f, in which `f` has a constant of 0.
                None if floor.denominator == 2
                    && let Some(&half) = needed[..index].iter().find(is_its_half) =>
                {
                    let mut whole = floor.numerator.minus(&Row::unit(half));
                    whole.constant = Int::ZERO;
                    with_columns(&whole, &values)
                }
                None if numerator == floor.numerator => continue,
                None => table.floor_of(numerator, &floor.denominator),
            };
            values.push((column, value));
        }
        (!values.is_empty()).then(|| with_variables(poly, &values)).transpose()
    }

    /// The form that `floor(numerator/denominator)` equals on the cell, if one is found.
    fn fixed_floor(&mut self, numerator: &Row, denominator: &Int) -> Result<Option<Row>> {
        let is_whole = |row: &Row| row.gcd_with(denominator) == *denominator;
        let quotient = |mut row: Row| {
            row.divide(denominator);
            row
        };
        let mut reduced = numerator.clone();
        for equality in &self.equalities {
            let is_loose = |&column: &usize| {
                equality.is_unit(column) && !reduced.get(column).is_multiple_of(denominator)
            };
            if let Some(column) = equality.columns().filter(is_loose).last() {
                reduced.eliminate(column, equality);
            }
        }
        if is_whole(&reduced) {
            return Ok(Some(quotient(reduced)));
        }
        let Context { system, tableau } = &mut self.context;
        if numerator.end() <= system.dims()
            && let Some((low, high)) = tableau.range(numerator)?
            && low.div_floor(denominator) == high.div_floor(denominator)
        {
            return Ok(Some(Row::constant(low.div_floor(denominator))));
        }
        // The numerator may differ from a multiple of the denominator by a row of small range.
        for (row, own) in self.inequalities.iter().zip(system.inequalities()) {
            if numerator.support() & row.support() == 0 {
                continue;
            }
            for sign in [1, -1] {
                let mut rest = numerator.clone();
                rest.add_multiple(&Int::from(-sign), row);
                if is_whole(&rest)
                    && let Some(most) = tableau.upper_bound(own)?
                    && (&rest.constant + most * sign).div_floor(denominator)
                        == rest.constant.div_floor(denominator)
                {
                    return Ok(Some(quotient(rest)));
                }
            }
        }
        Ok(None)
    }
}
