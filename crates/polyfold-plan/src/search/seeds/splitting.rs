//! Cuts off the few iterations of a loop that keep the others from running as vectors.

use presburger::Error;

use super::{Draft, Scope, Seed};
use crate::moves::{At, Cut, Move, has_borders};

pub(super) fn cuts(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (band, pieces, mut seeds) = (scope.band(), scope.nest.pieces(), Vec::new());
    let split = |cut| vec![Move::Split { at: scope.at(band.start), cut }];
    if pieces.len() == 1 && scope.depth() == band.start + 1 && scope.is_ordered(band.start) {
        seeds.push(Seed::closed(split(Cut::Operand(band.start))));
    }
    // Cutting the loop outside it too lets the borders run along that one.
    for counter in band.clone().take(2) {
        let is_cut = pieces.iter().any(|piece| piece.limits.iter().any(|limit| limit.0 == counter));
        let is_along_rows =
            scope.references().any(|it| it.is_write && it.steps[counter] == it.bytes);
        if !is_cut && is_along_rows && pieces.iter().any(|piece| has_borders(piece, counter)) {
            seeds.push(Seed { moves: split(Cut::Borders(counter)), open: Some(0) });
        }
    }
    Ok(seeds)
}

/// Returns the cut around an overwritten operand, for a loop that a permutation has made innermost.
pub(super) fn operands(draft: &Draft) -> Option<Move> {
    let [(piece, loops)] = &draft.nest.paths()[..] else { return None };
    let innermost = loops.last().filter(|it| it.is_ordered && piece.cut.is_none())?;
    let counter = innermost.origin.filter(|&counter| counter + 1 < piece.depth())?;
    Some(Move::Split { at: At::points(piece, counter), cut: Cut::Operand(counter) })
}
