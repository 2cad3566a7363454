//! Reorders and tiles the loops of a band, so that the inner ones walk along cache lines.

use presburger::Error;

use super::{Layer, Scope, Seed, arrange};
use crate::cost::LINE;
use crate::moves::Move;

/// The longest band of which every order is tried.
const MAX_PERMUTED: usize = 4;

/// Tries each order in which the outermost loop moves inwards. The others are found inside that loop.
pub(super) fn orders(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let band: Vec<usize> = scope.band().collect();
    let mut orders = match band.len() {
        ..=MAX_PERMUTED => permutations(&band),
        _ => vec![[&band[1..], &band[..1]].concat()],
    };
    orders.retain(|order| order[0] != band[0]);
    let layers = |order: Vec<usize>| order.into_iter().map(Layer::Points).collect::<Vec<_>>();
    Ok(orders.into_iter().map(|order| Seed::closed(arrange(scope, &layers(order)))).collect())
}

/// Returns all orders of some counters, in lexicographic order.
fn permutations(counters: &[usize]) -> Vec<Vec<usize>> {
    if counters.len() < 2 {
        return vec![counters.to_vec()];
    }
    let starting = |first: usize| {
        let rest = permutations(&[&counters[..first], &counters[first + 1..]].concat());
        rest.into_iter().map(move |rest| [&counters[first..=first], &rest].concat())
    };
    (0..counters.len()).flat_map(starting).collect()
}

/// Tiles the two innermost loops, for accesses that cross each other as in a transposition.
pub(super) fn squares(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    const SIDE: u32 = 64;
    const MAX_LANES: u32 = 16;
    let (outer, inner) = (scope.band().start, scope.band().start + 1);
    if scope.band().end != inner + 1
        || scope.depth() != inner + 1
        || scope.is_bounded(inner)
        || !scope.references().any(|it| it.moves_with(outer) && it.steps[outer] < it.steps[inner])
    {
        return Ok(Vec::new());
    }
    let lanes = scope.region.target.lanes(scope.width()).min(MAX_LANES);
    // The rows of a triangle end at different columns, and so fill no squares of registers.
    let is_square = scope.deepest().coupled_with(outer).all(|it| it != inner);
    // A total needs no transposition, and elements of 8 bytes gain nothing from one.
    let can_gain = scope.width() < 8 && scope.references().any(|it| it.is_write && !it.is_local);
    let in_registers = can_gain
        && is_square
        && lanes > 1
        && scope.profiles().all(|profile| profile.is_vectorizable);
    let mut seeds = Vec::new();
    for [rows, columns] in [[outer, inner], [inner, outer]] {
        let tiled = |side| {
            let tiles = [rows, columns].map(|counter| Layer::Tiles(counter, side));
            arrange(scope, &[tiles, [rows, columns].map(Layer::Points)].concat())
        };
        seeds.push(Seed::closed(tiled(SIDE)));
        if in_registers {
            let count = (LINE as u64 / scope.width()).min(MAX_LANES.into()) as u32;
            let sides = [
                Move::Jam { at: scope.at(rows), count },
                Move::Vectorize { at: scope.at(columns), lanes },
            ];
            seeds.push(Seed::closed([tiled(SIDE), sides.into()].concat()));
        }
    }
    Ok(seeds)
}
