//! Gives statements loops of their own, so that each can be arranged by itself.

use polyfold_schedule::ordered_components;
use presburger::{Error, Id};

use super::{Layer, STREAMS, Scope, Seed, arrange};
use crate::moves::Move;
use crate::nest::{Axis, Loop, Piece};

/// The most bytes of the temporaries of one tile.
const MAX_TILE_BYTES: u64 = 512 << 10;

/// The iterations of an innermost loop whose parts a processor still overlaps when it is distributed.
const OVERLAPPED: u64 = 64;

/// Returns the groups of pieces that must stay in one loop, in a legal order: those on a cycle of
/// dependences, and the users of a temporary that no outer loop bounds.
pub(super) fn groups<'s>(scope: &'s Scope<'_>) -> Result<Vec<Vec<&'s Piece>>, Error> {
    let pieces = scope.nest.pieces();
    let position = |piece: &Piece| pieces.iter().position(|it| it.lies_in(piece));
    let mut edges: Vec<_> =
        scope.live.iter().filter_map(|it| position(&it.source).zip(position(&it.target))).collect();
    for array in scope.unbounded_temporaries() {
        let uses =
            |&index: &usize| pieces[index].profile.references.iter().any(|it| it.array == array);
        let users: Vec<usize> = (0..pieces.len()).filter(uses).collect();
        edges.extend(users.windows(2).flat_map(|pair| [(pair[0], pair[1]), (pair[1], pair[0])]));
    }
    let components = ordered_components(pieces.len(), edges)?;
    Ok(components
        .into_iter()
        .map(|group| group.into_iter().map(|index| &**pieces[index]).collect())
        .collect())
}

/// Returns the seed that distributes the outermost loop over `groups`, inside these `tiles`.
fn seed(scope: &Scope<'_>, tiles: &[Layer], groups: &[Vec<&Piece>]) -> Vec<Seed> {
    let names =
        |group: &Vec<&Piece>| group.iter().map(|piece| piece.name.clone()).collect::<Vec<Id>>();
    let mut moves = arrange(scope, tiles);
    moves.push(Move::Distribute {
        at: scope.at(scope.band().start),
        groups: groups.iter().map(names).collect(),
    });
    Vec::from_iter((groups.len() > 1).then_some(Seed { moves, open: Some(tiles.len()) }))
}

pub(super) fn whole(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    Ok(seed(scope, &[], &groups(scope)?))
}

/// Distributes a few iterations at a time, so that passes over one matrix still find its rows in the
/// cache.
pub(super) fn in_strips(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let row = scope.band().start;
    if scope.is_bounded(row) || !scope.unbounded_temporaries().is_empty() {
        return Ok(Vec::new());
    }
    let mut groups = groups(scope)?;
    if !passes_twice(scope, &groups) {
        groups.clear();
    }
    Ok(seed(scope, &[Layer::Tiles(row, STREAMS)], &groups))
}

/// Tells whether several groups each pass over the rows of a matrix.
fn passes_twice(scope: &Scope<'_>, groups: &[Vec<&Piece>]) -> bool {
    let depth = scope.band().start + 2;
    let passes = groups.iter().filter(|group| group.iter().any(|piece| piece.depth() == depth));
    scope.depth() == depth && passes.count() >= 2
}

/// Tiles the loops that temporaries are expanded along. Within a tile they are small, so the
/// statements that use them may part.
pub(super) fn in_tiles(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (band, temporaries) = (scope.band(), scope.unbounded_temporaries());
    let arrays = || temporaries.iter().map(|&id| scope.region.scop.array(id));
    let end = arrays().map(|array| array.sizes.len()).filter(|&rank| rank <= band.end).max();
    let bytes = MAX_TILE_BYTES.min(scope.region.target.buffer_bytes / 2);
    let elements = bytes / arrays().map(|array| array.element_size).sum::<u64>().max(8);
    let counters = band.start..end.unwrap_or(0);
    let block = match counters.len() {
        1 if scope.depth() == band.start + 1 => elements.min(OVERLAPPED),
        1 => (elements / 16).max(elements.min(64)),
        2 => elements.isqrt(),
        _ => 0,
    };
    let is_tiled = |it: &Loop| it.counter() == Some(band.start) && u64::from(it.block) <= block;
    if block < 2 || scope.outer.iter().any(is_tiled) {
        return Ok(Vec::new());
    }
    let tiles = |size| counters.clone().map(|it| Layer::Tiles(it, size)).collect::<Vec<_>>();
    // Temporaries of a greater rank still tie their users.
    let mut bounded = scope.clone();
    bounded.outer.extend(counters.clone().map(|it| Loop::tiles(Axis::Counter(it), 2)));
    let groups = groups(&bounded)?;
    let mut seeds = seed(scope, &tiles(1 << block.ilog2()), &groups);
    if counters.len() == 1 && block > STREAMS.into() && passes_twice(scope, &groups) {
        seeds.extend(seed(scope, &tiles(STREAMS), &groups));
    }
    Ok(seeds)
}
