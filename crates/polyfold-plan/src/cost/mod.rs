//! Estimates the cycles of a [`Nest`].
//!
//! The statements of each loop body are priced with the loops around them, once for the [`core`] and
//! once for their [`traffic`] through the caches. The two overlap in part. How often a branch on data
//! is taken is unknown, so a nest that has one is priced at three densities.

mod core;
mod leaves;
mod prices;
mod traffic;

use self::leaves::{Leaf, Level, Stream};
pub use self::prices::Prices;
use crate::nest::{Loop, Nest, Piece};
use crate::region::Region;
use crate::shape::Shape;
use crate::storage;

/// The bytes of a cache line.
pub(crate) const LINE: f64 = 64.0;
/// The most iterations of constant loops that LLVM is expected to unroll.
pub(crate) const MAX_UNROLLED: f64 = 32.0;
/// Lanes that are at most this many elements apart take wide accesses and shuffles, not gathers.
pub(crate) const MAX_SPREAD: f64 = polyfold_codegen::MAX_SPREAD as f64;
/// The bytes that each lane loads for a transposition in registers.
pub(crate) const PIECE: f64 = polyfold_codegen::PIECE_BYTES as f64;
/// The shares of the branches on data that are taken: in sparse data, in random data, and in dense.
const DENSITIES: [f64; 3] = [0.02, 0.5, 1.0];
/// The most that is asked of new loops at each of them.
const DENSITY_MARGIN: f64 = 1.15;
/// How much more is asked of them on the whole, if they still branch.
const BRANCH_DOUBT: f64 = 1.25;
/// The least share for a test around a loop. The guard samples it, and turns sparser data away.
const GATE_DENSITY: f64 = 0.3;

/// The cycles of a nest.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    /// At each of the densities.
    cycles: [f64; 3],
    /// Those of dense data if it were all in the nearest cache.
    core: f64,
    /// The share of them that faster caches would save.
    pub(crate) waiting: f64,
}

impl Estimate {
    /// Returns one figure for sparse data and dense.
    pub(crate) fn cycles(self) -> f64 {
        (self.cycles[0] * self.cycles[2]).sqrt()
    }

    /// Returns the cycles at the density that is nearest to this one.
    pub(crate) fn at(self, density: f64) -> f64 {
        let distance = |&at: &usize| (DENSITIES[at] - density).abs();
        let nearest = (0..DENSITIES.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        self.cycles[nearest.unwrap_or(0)]
    }

    pub(crate) fn plus(self, cycles: f64) -> Estimate {
        Estimate { cycles: self.cycles.map(|own| own + cycles), ..self }
    }

    /// Tells whether the two differ only in the order in which they walk through memory.
    pub(crate) fn has_same_core(self, other: Estimate) -> bool {
        (self.core / other.core - 1.0).abs() < 0.03
    }

    /// Tells whether it would be cheaper by twice `margin` if all data were in the nearest cache.
    pub(crate) fn has_lighter_core(self, other: Estimate, margin: f64) -> bool {
        2.0 * margin * self.core < other.core
    }

    /// Tells whether branches on data make it depend on their density.
    pub(crate) fn branches(self) -> bool {
        self.cycles[0] != self.cycles[2]
    }

    /// Tells whether it is cheaper than `other` by a factor of `margin`, and somewhat at each density.
    pub(crate) fn beats(self, other: Estimate, margin: f64) -> bool {
        // How well a branch is predicted changes with the order of the loops, which is not modelled.
        let doubt = if self.branches() && margin >= DENSITY_MARGIN { BRANCH_DOUBT } else { 1.0 };
        let each = margin.min(DENSITY_MARGIN);
        self.cycles() * margin * doubt < other.cycles()
            && (0..DENSITIES.len()).all(|at| self.cycles[at] * each < other.cycles[at])
    }
}

/// Returns the cycles of `nest` inside the loops `outer`, unless its temporaries have no room.
pub(crate) fn estimate(
    region: &Region<'_>,
    shape: &Shape,
    outer: &[Loop],
    nest: &Nest,
) -> Option<Estimate> {
    estimate_at(&Prices::FITTED, region, shape, outer, nest)
}

/// Returns the same at other prices.
pub(crate) fn estimate_at(
    prices: &Prices,
    region: &Region<'_>,
    shape: &Shape,
    outer: &[Loop],
    nest: &Nest,
) -> Option<Estimate> {
    let leaves =
        leaves::leaves(region, shape, &storage::buffers(region, outer, nest)?, outer, nest);
    let mut order: Vec<usize> = (0..leaves.len()).collect();
    order.sort_by_key(|&index| leaves[index].body());
    let bodies: Vec<&[usize]> =
        order.chunk_by(|&a, &b| leaves[a].body() == leaves[b].body()).collect();
    let each_body = |density: f64| -> Vec<(f64, f64)> {
        let traffic = traffic::cycles(&leaves, region.settings.caches, prices, density);
        let price = |body: &&[usize]| {
            let members: Vec<&Leaf<'_>> = body.iter().map(|&index| &leaves[index]).collect();
            let core = core::cycles(&members, &region.target, prices, density);
            let memory: f64 = body.iter().map(|&index| traffic[index]).sum();
            (core.max(memory) + prices.exposed * core.min(memory), core)
        };
        bodies.iter().map(price).collect()
    };
    let full = each_body(1.0);
    let at = |density: f64| {
        let costs = bodies.iter().zip(&full).zip(each_body(density));
        let costs = costs.map(|((body, full), own)| {
            match body.iter().all(|&it| leaves[it].is_unswitched()) {
                true => own.0.min(density * full.0),
                false => own.0,
            }
        });
        costs.sum::<f64>()
    };
    let (dense, core) = full.iter().fold((0.0, 0.0), |sum, body| (sum.0 + body.0, sum.1 + body.1));
    let branching = leaves.iter().filter_map(|leaf| leaf.piece.statement.branching.as_ref());
    let sparsest = branching.map(|it| if it.gate.is_some() { GATE_DENSITY } else { DENSITIES[0] });
    let [sparse, random] =
        sparsest.reduce(f64::min).map_or([dense; 2], |it| [it, DENSITIES[1]].map(at));
    Some(Estimate { cycles: [sparse, random, dense], core, waiting: 1.0 - core / dense })
}

/// Returns how often the body of the innermost of `loops` runs for a piece.
pub(crate) fn trips(region: &Region<'_>, shape: &Shape, loops: &[Loop], piece: &Piece) -> f64 {
    let numbered: Vec<_> = loops.iter().zip(1..).collect();
    leaves::levels(shape, &region.target, piece, &numbered)
        .0
        .iter()
        .map(|level| level.trips)
        .product()
}
