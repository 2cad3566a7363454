//! Turns disjoint cells with a formula each into few pieces with short formulas.
//!
//! Neighbouring formulas of a count agree on a strip along their border, so a thin cell can often
//! take its neighbour's: `7 : n = 0` joins `n^2 + 7 : n > 0`. Cells are therefore visited from the
//! widest to the thinnest, and each joins the first piece whose formula provably has its values. One
//! point of the cell rules out most pieces; the proof simplifies the difference on each slice.

use std::collections::VecDeque;
use std::sync::Arc;

use super::gist::{Cell, length};
use super::poly::Poly;
use crate::algebra::Disjuncts;
use crate::algebra::coalesce::coalesce;
use crate::algebra::redundancy::minimal;
use crate::budget::charge;
use crate::error::Result;
use crate::row::Row;
use crate::solve::{Context, Tableau};
use crate::system::Locals;

/// The most slices on which a difference is simplified, one by one.
const SLICES: i64 = 8;

/// A cell with formulas that hold on it, the shorter first.
type Valued = (Cell, Vec<Poly>);

struct Group {
    cells: Disjuncts,
    /// Formulas that hold on all its cells, the shorter first.
    formulas: Vec<Poly>,
}

/// A row whose values on the tableau are `0..count`, for the least count within `most`.
pub(crate) fn thinnest(
    rows: &[Row],
    tableau: &mut Tableau,
    most: i64,
) -> Result<Option<(i64, Row)>> {
    let mut best: Option<(i64, Row)> = None;
    for row in rows {
        let count = tableau.upper_bound(row)?.and_then(|top| (top + 1).to_i64());
        if let Some(count) = count.filter(|&count| count <= most)
            && best.as_ref().is_none_or(|(least, _)| count < *least)
        {
            best = Some((count, row.clone()));
        }
    }
    Ok(best)
}

/// The part of a cell on which `row` is zero, if it has a point.
fn slice(cell: &Cell, row: Row, table: &mut Locals) -> Result<Option<Cell>> {
    let mut slice = cell.context.system.with_room(1);
    slice.add_equality(row);
    let context = slice.simplify().map(|slice| minimal(&slice)).transpose()?;
    Ok(context.flatten().map(|context| Cell::new(context, table)))
}

/// The slices of a thin cell, each with its formula, if they print shorter than the whole.
fn shorter_in_slices(
    cell: &mut Cell,
    poly: &Poly,
    table: &mut Locals,
) -> Result<Option<Vec<Valued>>> {
    let domain = 2 + 4 * cell.context.system.rows().len();
    let (whole, mut total, mut slices) = (length(poly, table.first()) + domain, 0, Vec::new());
    let most = ((whole - 1) / (domain + 2)).min(SLICES as usize) as i64;
    let thin = if most < 2 {
        None
    } else {
        thinnest(cell.context.system.inequalities(), &mut cell.context.tableau, most)?
    };
    let Some((count, row)) = thin else { return Ok(None) };
    for value in 0..count {
        let Some(mut slice) = slice(cell, row.clone().shifted(-value), table)? else { continue };
        let short = slice.gist(poly, table)?;
        total += length(&short, table.first()) + domain;
        if total >= whole {
            return Ok(None);
        }
        slices.extend((!short.is_zero()).then(|| (slice, vec![short])));
    }
    Ok(Some(slices))
}

/// Whether `poly` is shown to be zero on the cell, in at most `slices` slices of it.
fn annuls(cell: &mut Cell, poly: &Poly, table: &mut Locals, slices: i64) -> Result<bool> {
    if cell.obviously_annuls(poly, table)? {
        return Ok(true);
    }
    if slices < 2 || poly.degree() == 0 {
        return Ok(false);
    }
    let Some((count, row)) =
        thinnest(cell.context.system.inequalities(), &mut cell.context.tableau, slices)?
    else {
        return Ok(false);
    };
    for value in (0..count).rev() {
        if let Some(mut slice) = slice(cell, row.clone().shifted(-value), table)?
            && !annuls(&mut slice, poly, table, slices / count.max(2))?
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The pieces of a function with these values on disjoint cells, without those where it is zero.
pub(crate) fn merge(
    cells: Vec<(Context, Poly)>,
    table: &mut Locals,
) -> Result<Vec<(Disjuncts, Poly)>> {
    let (is_alone, mut ranked) = (cells.len() == 1, Vec::with_capacity(cells.len()));
    for (mut context, raw) in cells {
        let width = if is_alone {
            None
        } else {
            thinnest(context.system.inequalities(), &mut context.tableau, i64::MAX)?
        };
        let rank = (context.system.equalities().len(), width.map(|(count, _)| -count));
        let mut cell = Cell::new(context, table);
        let short = cell.gist(&raw, table)?;
        if !short.is_zero() {
            ranked.push((rank, cell, if short == raw { vec![raw] } else { vec![short, raw] }));
        }
    }
    ranked.sort_by_key(|(rank, ..)| *rank);
    let mut pieces: Vec<Group> = Vec::new();
    let mut waiting: VecDeque<_> = ranked.into_iter().map(|(_, cell, own)| (cell, own)).collect();
    while let Some((mut cell, mut formulas)) = waiting.pop_front() {
        let found = match is_alone && waiting.is_empty() && pieces.is_empty() {
            true => Home::New,
            false => home(&mut cell, &formulas, &pieces, table)?,
        };
        if let Home::New = found
            && let Some(slices) = shorter_in_slices(&mut cell, &formulas[0], table)?
        {
            waiting.extend(slices);
            continue;
        }
        let system = Arc::new(cell.context.system);
        match found {
            Home::Zero => {}
            Home::New => {
                // A formula that suits more cells is not worth being much longer.
                let longest = 2 * length(&formulas[0], table.first()) + 8;
                formulas.retain(|formula| length(formula, table.first()) <= longest);
                pieces.push(Group { cells: [system].into(), formulas });
            }
            Home::Group(index, formulas) => {
                pieces[index].cells.push(system);
                pieces[index].formulas = formulas;
            }
        }
    }
    let finish = |Group { cells, mut formulas }| {
        Ok((if cells.len() > 1 { coalesce(&cells)? } else { cells }, formulas.swap_remove(0)))
    };
    pieces.into_iter().map(finish).collect()
}

enum Home {
    Zero,
    New,
    /// With those of its formulas that hold on the cell too.
    Group(usize, Vec<Poly>),
}

fn home(cell: &mut Cell, own: &[Poly], pieces: &[Group], table: &mut Locals) -> Result<Home> {
    let Some(mut point) = cell.context.sample()? else { return Ok(Home::Zero) };
    point.truncate(table.first());
    table.extend_point(&mut point);
    let mut candidates = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        charge(1)?;
        if piece.formulas.iter().any(|formula| own[0].compare_at(formula, &point).is_eq()) {
            let is_far =
                piece.cells.iter().all(|own| own.is_obviously_apart(&cell.context.system, 2));
            candidates.push((is_far, index));
        }
    }
    candidates.sort_unstable();
    let mut holds = |formula: &Poly| -> Result<bool> {
        Ok(own.contains(formula)
            || own[0].compare_at(formula, &point).is_eq()
                && annuls(cell, &own[own.len() - 1].clone().minus(formula), table, SLICES)?)
    };
    if holds(&Poly::default())? {
        return Ok(Home::Zero);
    }
    for (_, index) in candidates {
        let mut valid = Vec::new();
        for formula in &pieces[index].formulas {
            valid.extend(holds(formula)?.then(|| formula.clone()));
        }
        if !valid.is_empty() {
            return Ok(Home::Group(index, valid));
        }
    }
    Ok(Home::New)
}
