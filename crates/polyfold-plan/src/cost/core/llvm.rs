//! What LLVM is expected to make of a loop that a plan leaves plain: it unrolls a short constant one, and
//! vectorizes an innermost one where that is legal and pays.

use super::{Level, Pass, Stream};

/// The iterations below which a loop that LLVM has vectorized runs only its scalar remainder.
const MIN_VECTORIZED: f64 = 4.0;
/// The most lanes of the narrower vectors in which it runs most of what is left over.
const MAX_REST: f64 = 8.0;
/// The most vectors of a constant loop that LLVM unrolls after vectorizing it.
const MAX_UNROLLED_VECTORS: f64 = 8.0;
/// The most accesses of a body for which it does so.
const MAX_UNROLLED_ACCESSES: usize = 16;
/// The share of the arithmetic of a sum of narrow integers that is left by instructions which multiply,
/// widen and add all at once.
const WIDENING_FUSION: f64 = 0.25;

impl Pass<'_> {
    /// Makes the innermost loop part of the pass, if it is constant and the pass stays within `most`
    /// instances. Returns its counter.
    pub(super) fn unroll(&mut self, most: f64) -> Option<usize> {
        let ([outer @ .., last], profile) = (self.levels, &self.leaves[0].piece.profile) else {
            return None;
        };
        let counter = last.counter.filter(|&counter| {
            last.is_plain()
                && profile.is_constant(counter)
                && last.trips == profile.extents[counter]
                && last.statements == self.leaves.len()
                && last.trips * self.spans.iter().product::<f64>() <= most
        })?;
        (self.levels, self.spans[counter]) = (outer, last.trips);
        Some(counter)
    }

    /// Returns the cycles if LLVM vectorizes the innermost loop, which takes `scalar` cycles otherwise.
    pub(super) fn vectorized_by_llvm(&self, lanes: f64, scalar: f64) -> Option<f64> {
        let last = self.levels.last()?;
        let counter = last.counter.filter(|_| last.is_plain() && self.vector.is_none())?;
        let is_innermost =
            last.statements == self.leaves.len() || self.levels.len() < self.leaves[0].levels.len();
        let reduces = self.profiles().any(|it| it.accumulates(counter))
            && self.profiles().all(|it| {
                it.sweep_latency == 0.0 && (it.is_associative || !it.accumulates(counter))
            });
        let is_forward = matches!(self.leaves, [only] if only.piece.profile.reads_ahead())
            && self.streams().all(|it| !it.is_write || it.steps[counter] != 0.0 && !it.is_erratic);
        if !is_innermost
            || last.is_ordered && !reduces && !is_forward
            || self.profiles().any(|it| !it.is_vectorizable)
        {
            return None;
        }
        let is_alone = self.spans.iter().all(|&span| span == 1.0);
        let widens = reduces
            && is_alone
            && self.streams().all(|it| it.steps[counter] == 0.0 || it.bytes <= 2.0);
        let (lanes, fusion) = if widens { (2.0 * lanes, WIDENING_FUSION) } else { (lanes, 1.0) };
        let mut pass =
            Pass { vector: Some((counter, lanes)), is_llvms: true, fusion, ..self.clone() };
        // Under a mask it accesses only neighbours, or what one instruction can gather.
        let is_refused = |it: &Stream| {
            let can_gather = self.target.gathers && it.bytes >= 4.0;
            let is_fixed = !it.moves_with(counter);
            (is_fixed || pass.is_scattered(it)) && !can_gather || is_fixed && it.is_write
        };
        if self.streams().any(|it| it.is_conditional && !it.is_register && is_refused(it)) {
            return None;
        }
        let is_small = self.streams().count() <= MAX_UNROLLED_ACCESSES;
        if is_small && pass.unroll(MAX_UNROLLED_VECTORS * lanes).is_some() {
            return Some(
                (pass.starts() + pass.passes() * pass.throughput().max(pass.latency()))
                    .min(self.starts() + scalar),
            );
        }
        pass.spans[counter] = lanes.min(last.trips);
        let (runs, vectorized) =
            (self.passes() / last.trips, self.passes() / pass.spans[counter] * pass.throughput());
        if vectorized >= scalar {
            return None;
        }
        if last.trips < MIN_VECTORIZED {
            return Some(self.starts() + scalar);
        }
        let left = self.prices.scalar_rest * lanes.min(MAX_REST).min(last.trips) / 2.0;
        let ends = runs * self.prices.vector_loop_start + scalar * left / last.trips;
        Some((self.starts() + ends + vectorized).max(runs * self.masked_row()))
    }

    /// Returns the least cycles of a run of the innermost loop that LLVM has vectorized. If the
    /// next run updates the same row under a mask, it must wait for these stores to reach the cache.
    fn masked_row(&self) -> f64 {
        let [.., Level { counter: Some(outer), .. }, _] = self.levels else {
            return 0.0;
        };
        let masked = self.streams().filter(|it| it.is_write && it.is_conditional);
        masked
            .filter(|it| it.steps[*outer] == 0.0)
            .map(|_| self.prices.masked_update)
            .fold(0.0, f64::max)
    }
}
