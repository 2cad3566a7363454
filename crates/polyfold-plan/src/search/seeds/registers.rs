//! Register tiles: runs several independent reductions side by side, each in its own order.
//!
//! One parallel loop becomes the lanes of some vectors, and another is unrolled and jammed, around
//! whatever loops must run in order. An operand that only the lanes move is then loaded once for
//! all the jammed rows. For one statement that operand can also be packed, which gives the loops of
//! a fast matrix product (Goto and van de Geijn 2008; Low et al. 2016):
//!
//! ```text
//! for each block of rows, chunk of the reduction, and strip of lanes:
//!     copy the chunk of the strip into a contiguous panel
//!     for rows, a few at a time: for the lanes, all at once: for the chunk: update
//! ```
//!
//! Where the rows are many, a panel of many strips is copied once for all of them instead.
//!
//! No dependence moves along a parallel loop, so these loops may go anywhere, and the others keep
//! their order.

use presburger::Error;

use super::{Layer, STREAMS, Scope, Seed, arrange};
use crate::moves::Move;
use crate::profile::Reference;

/// The most instructions that a register tile may make of a body.
const MAX_INSTRUCTIONS: f64 = 600.0;
/// The scalar reductions that it takes to hide the latency of their updates.
const SCALAR_CHAINS: u32 = 8;

/// The most iterations of the reduction that a panel of many strips covers.
const WIDE_CHUNK: u64 = 256;

/// A counter, and how many of its values a register tile covers.
#[derive(Clone, Copy)]
struct Side {
    counter: usize,
    count: u32,
}

struct Tile<'a> {
    scope: &'a Scope<'a>,
    /// The parallel counters, which all go outside the ordered ones.
    parallel: &'a [usize],
    rows: Option<Side>,
    lanes: Option<Side>,
}

pub(super) fn tiles(scope: &Scope<'_>) -> Result<Vec<Seed>, Error> {
    let (band, mut parallel, mut seeds) = (scope.band(), Vec::new(), Vec::new());
    for counter in band.clone() {
        parallel.extend(scope.is_parallel(counter)?.then_some(counter));
    }
    if band.start + parallel.len() == scope.depth() {
        return Ok(seeds);
    }
    // A loop that no access moves with only bounds others, as one over the program's own tiles does.
    let sides = || parallel.iter().copied().filter(|&it| scope.deepest().profile.is_spatial(it));
    let pieces = scope.nest.pieces();
    let is_free_of_inner_loops = |counter: usize| {
        let mut coupled = pieces.iter().flat_map(|piece| piece.coupled_with(counter));
        coupled.all(|other| other < band.start || parallel.contains(&other))
    };
    let per_register = scope.region.target.lanes(scope.width());
    let size: f64 = scope.profiles().map(|it| it.slots() + it.references.len() as f64).sum();
    let most = (MAX_INSTRUCTIONS / size) as u32;
    let is_vectorizable =
        per_register > 1 && scope.profiles().all(|profile| profile.is_vectorizable);

    let mut offer = |rows: Option<(usize, u32)>, lanes: Option<(usize, u32)>| {
        let side = |(counter, count)| Side { counter, count };
        let lanes = lanes.map(|(counter, registers)| (counter, registers * per_register));
        seeds.extend(
            Tile { scope, parallel: &parallel, rows: rows.map(side), lanes: lanes.map(side) }
                .seeds(),
        );
    };
    for counter in sides().rev().filter(|_| most >= 2) {
        if !is_free_of_inner_loops(counter) {
            // Each row of a triangle runs its own end by itself, which doubles the code.
            if scope.depth() == band.start + 2 && most >= 8 * SCALAR_CHAINS {
                offer(Some((counter, SCALAR_CHAINS)), None);
            }
            continue;
        }
        offer(Some((counter, SCALAR_CHAINS.min(most))), None);
        if !is_vectorizable {
            continue;
        }
        for registers in [8, 4, 2].into_iter().filter(|&registers| registers <= most) {
            offer(None, Some((counter, registers)));
        }
        for row in sides()
            .filter(|&row| row != counter && (pieces.len() == 1 || is_free_of_inner_loops(row)))
        {
            for (rows, registers) in
                shapes(scope).into_iter().filter(|(rows, registers)| rows * registers <= most)
            {
                offer(Some((row, rows)), Some((counter, registers)));
            }
        }
    }
    Ok(seeds)
}

/// Returns pairs of rows and registers per row whose accumulators leave room for the operands.
fn shapes(scope: &Scope<'_>) -> Vec<(u32, u32)> {
    let operands = scope.deepest().profile.references.len();
    match (scope.region.target.registers >= 32, operands <= 4) {
        (true, true) => vec![(6, 4), (8, 2)],
        (true, false) => vec![(4, 4), (8, 2), (4, 2)],
        (false, true) => vec![(6, 2)],
        (false, false) => vec![(4, 2)],
    }
}

impl Tile<'_> {
    fn seeds(&self) -> Vec<Seed> {
        let mut outsides = vec![self.others(|_| true)];
        outsides.extend(self.in_chunks());
        if let Some((rows, lanes)) = self.rows.zip(self.lanes) {
            let shared = self.operands(lanes.counter, rows.counter);
            let moves_shared = |counter| shared.iter().any(|(_, it)| it.moves_with(counter));
            let (before, after) = (self.others(moves_shared), self.others(|it| !moves_shared(it)));
            outsides
                .push([&before[..], &[Layer::Tiles(lanes.counter, lanes.count)], &after].concat());
            let packed = self.packed(rows, lanes).into_iter();
            outsides.extend(packed.map(|packed| [&before[..], &packed, &after].concat()));
        }
        outsides.into_iter().map(|outside| self.seed(outside)).collect()
    }

    /// Returns the seed with the loops of the two sides inside these layers.
    fn seed(&self, mut layers: Vec<Layer>) -> Seed {
        layers.extend(
            self.rows.into_iter().chain(self.lanes).map(|side| Layer::Points(side.counter)),
        );
        let mut moves = arrange(self.scope, &layers);
        moves.extend(
            self.rows.map(|it| Move::Jam { at: self.scope.at(it.counter), count: it.count }),
        );
        moves.extend(
            self.lanes.map(|it| Move::Vectorize { at: self.scope.at(it.counter), lanes: it.count }),
        );
        Seed::closed(moves)
    }

    fn ordered(&self) -> Vec<usize> {
        self.scope.band().filter(|counter| !self.parallel.contains(counter)).collect()
    }

    /// Returns the layers that take the outermost ordered loop a few iterations at a time. If lanes
    /// alone walk down the columns of a matrix, they then stream through a few whole rows.
    fn in_chunks(&self) -> Option<Vec<Layer>> {
        let (scope, ordered) = (self.scope, *self.ordered().first()?);
        let suits = self.rows.is_none()
            && scope.references().all(|it| !it.is_write || !it.moves_with(ordered))
            && !scope.is_bounded(ordered);
        suits.then(|| [self.others(|_| true), vec![Layer::Tiles(ordered, STREAMS)]].concat())
    }

    /// Returns the loops of the selected parallel counters that are no side of the tile.
    fn others(&self, select: impl Fn(usize) -> bool) -> Vec<Layer> {
        let is_side =
            |counter| self.rows.into_iter().chain(self.lanes).any(|side| side.counter == counter);
        self.parallel
            .iter()
            .copied()
            .filter(|&it| !is_side(it) && select(it))
            .map(Layer::Points)
            .collect()
    }

    /// Returns the reads of memory that one counter `moves` and another `leaves`, with their positions.
    fn operands(&self, moves: usize, leaves: usize) -> Vec<(usize, &Reference)> {
        let references = self.scope.deepest().profile.references.iter().enumerate();
        references
            .filter(|(_, it)| {
                !it.is_write && !it.is_local && it.moves_with(moves) && !it.moves_with(leaves)
            })
            .collect()
    }

    /// Returns the layers that pack the operand which the rows share, those that pack the other too, and
    /// those that pack many strips of the first.
    fn packed(&self, rows: Side, lanes: Side) -> Vec<Vec<Layer>> {
        let (scope, mut ordered) = (self.scope, self.ordered());
        let (Some(reduction), [_]) = (ordered.pop(), &scope.nest.pieces()[..]) else {
            return Vec::new();
        };
        let [shared, own] = [(lanes, rows), (rows, lanes)].map(|(moves, leaves)| {
            let mut operands = self.operands(moves.counter, leaves.counter);
            operands.retain(|(_, it)| it.moves_with(reduction) && it.subscripts.is_some());
            operands
        });
        // The panel takes a sixteenth of the second cache, and a block of the rows' operand half of it.
        let (cache, width) = (scope.region.settings.caches[1], scope.width());
        let chunk = (cache / 16 / (u64::from(lanes.count) * width)).clamp(16, 512);
        // Threads share the blocks, and need more of them.
        let most = if scope.region.settings.parallel { 96 } else { 1024 };
        let block = (cache / 2 / (chunk * width)).clamp(32, most) as u32 / rows.count * rows.count;
        let bytes =
            |operands: &[_], side: u32| operands.len() as u64 * chunk * u64::from(side) * width;
        let room = scope.region.target.buffer_bytes / 2;
        if shared.is_empty() || bytes(&shared, lanes.count) > room {
            return Vec::new();
        }

        let tiles =
            |counter, size| (!scope.is_bounded(counter)).then_some(Layer::Tiles(counter, size));
        let ordered = || ordered.iter().copied().map(Layer::Points);
        let panels = || shared.iter().map(|&(at, _)| Layer::Panel(at, [reduction, lanes.counter]));
        let mut outer = Vec::from_iter(tiles(rows.counter, block));
        outer.extend(ordered().chain(tiles(reduction, chunk as u32)));
        let inner: Vec<_> =
            [Layer::Tiles(lanes.counter, lanes.count)].into_iter().chain(panels()).collect();
        let blocks =
            own.iter().map(|&(access, it)| match it.steps[reduction] < it.steps[rows.counter] {
                true => Layer::Panel(access, [rows.counter, reduction]),
                false => Layer::Panel(access, [reduction, rows.counter]),
            });
        let both = [outer.clone(), blocks.collect(), inner.clone()].concat();
        let fits = !own.is_empty() && bytes(&shared, lanes.count) + bytes(&own, block) <= room;

        // A wide panel takes half of the second cache. Threads would each copy it for too few columns.
        let chunk = chunk.min(WIDE_CHUNK);
        let strips =
            (cache / 2).min(room) / (shared.len() as u64 * chunk * u64::from(lanes.count) * width);
        let columns = tiles(lanes.counter, strips as u32 * lanes.count);
        let is_square = scope.deepest().coupled_with(lanes.counter).next().is_none()
            && scope.deepest().cut.is_none();
        let wide = columns
            .filter(|_| is_square && strips > 1 && !scope.region.settings.parallel)
            .map(|columns| {
                let reductions = ordered().chain(tiles(reduction, chunk as u32));
                [columns].into_iter().chain(reductions).chain(panels()).collect()
            });
        [Some([outer, inner].concat()), fits.then_some(both), wide].into_iter().flatten().collect()
    }
}
