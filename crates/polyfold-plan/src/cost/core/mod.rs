//! The cycles of a loop body if all its data were in the nearest cache.
//!
//! One pass through the body takes as long as its scarcest resource: arithmetic, the divider, loads,
//! stores, or the latency of a value that the loop carries. What [`llvm`] will do to the loops is
//! taken into account.

mod llvm;

use polyfold_codegen::{Target, narrowest_vector};
use polyfold_schedule::code::Execution;

use super::{LINE, Leaf, Level, MAX_SPREAD, MAX_UNROLLED, PIECE, Prices, Stream};
use crate::profile::{Profile, Work};

/// The vector units and the load ports of x86 cores since Skylake and Zen 2.
const SLOTS_PER_CYCLE: f64 = 2.0;
const LOADS_PER_CYCLE: f64 = 2.0;
/// What a vector loop is charged for scattering its results, however rarely. It insures against
/// reductions that are shorter than they are priced.
const SCATTER_PENALTY: f64 = 1.25;
/// The registers that operands and intermediate results need.
const SCRATCH_REGISTERS: f64 = 3.0;

/// The instances of one pass through a body.
#[derive(Clone)]
struct Pass<'a> {
    leaves: &'a [&'a Leaf<'a>],
    target: &'a Target,
    prices: &'a Prices,
    /// The share of the branches on data that is taken.
    density: f64,
    /// The loops that remain around it.
    levels: &'a [Level],
    spans: Vec<f64>,
    /// The counter that runs along vectors, and the lanes of a register.
    vector: Option<(usize, f64)>,
    /// Whether LLVM makes those vectors.
    is_llvms: bool,
    /// The share of the arithmetic that is left by instructions that do several operations.
    fusion: f64,
}

/// Returns the cycles of the statements of one body, in all its passes.
pub(super) fn cycles(leaves: &[&Leaf<'_>], target: &Target, prices: &Prices, density: f64) -> f64 {
    let pins = |leaf: &Leaf<'_>| leaf.piece.profile.pinned.len();
    let fewest = leaves.iter().map(|leaf| pins(leaf)).min().unwrap_or(0);
    // The statements for the borders cost next to nothing, but their tests keep LLVM from vectorizing.
    let (leaves, borders): (Vec<&Leaf<'_>>, Vec<&Leaf<'_>>) =
        leaves.iter().partition(|it| pins(it) == fewest);
    let (leaves, first) = (&leaves[..], leaves[0]);
    let (levels, spans) = (&first.levels[..], first.spans.clone());
    let mut pass = Pass {
        leaves,
        target,
        prices,
        density,
        levels,
        spans,
        vector: None,
        is_llvms: false,
        fusion: 1.0,
    };
    while pass.unroll(MAX_UNROLLED).is_some() {}
    let lanes = f64::from(target.lanes(pass.profiles().map(|it| it.width).max().unwrap_or(8)));
    let penalty = pass.widen(lanes);
    let as_written =
        pass.passes() * penalty * (pass.throughput().max(pass.latency()) + pass.stalls());
    let innermost = pass.levels.last().and_then(|it| it.counter);
    let is_tested =
        |it: &&Leaf<'_>| innermost.is_some_and(|own| it.piece.profile.pinned.contains(&own));
    let vectorized =
        pass.vectorized_by_llvm(lanes, as_written).filter(|_| !borders.iter().any(is_tested));
    vectorized.unwrap_or(pass.starts() + as_written)
}

impl Level {
    /// Tells whether the loop runs through single values, one at a time.
    fn is_plain(&self) -> bool {
        !self.is_tile && !matches!(self.execution, Execution::Vector(_) | Execution::Jam(_))
    }
}

impl<'a> Pass<'a> {
    fn profiles(&self) -> impl Iterator<Item = &'a Profile> + use<'a> {
        self.leaves.iter().filter(|leaf| !leaf.is_copy).map(|leaf| &*leaf.piece.profile)
    }

    fn streams(&self) -> impl Iterator<Item = &'a Stream> + use<'a> {
        self.leaves.iter().flat_map(|leaf| &leaf.streams)
    }

    fn passes(&self) -> f64 {
        self.levels.iter().map(|level| level.trips).product()
    }

    /// Returns the body's share of the cycles that starting its loops takes.
    fn starts(&self) -> f64 {
        let (mut runs, mut cycles) = (1.0, 0.0);
        for level in self.levels {
            let is_vector = matches!(level.execution, Execution::Vector(_));
            let share = self.leaves.len() as f64 / level.statements as f64;
            cycles += runs
                * share
                * if is_vector { self.prices.vector_loop_start } else { self.prices.loop_start };
            if let (Execution::Vector(width), true) = (level.execution, level.is_ordered) {
                // The lanes are folded by halves, and half a vector of iterations is left over.
                let latency = self.profiles().map(|it| it.update_latency).fold(1.0, f64::max);
                cycles += runs * share * latency * f64::from(width.ilog2() + width / 2);
            }
            runs *= level.trips;
        }
        cycles
    }

    /// Takes in the plan's vector and jammed loops, and returns the factor that they lose by.
    fn widen(&mut self, lanes: f64) -> f64 {
        let mut penalty = 1.0;
        for level in self.levels {
            match (level.counter, level.execution) {
                (Some(counter), Execution::Vector(width)) => {
                    let lanes = if self.leaves[0].is_copy {
                        self.target.vector_bytes as f64 / self.leaves[0].streams[0].bytes
                    } else {
                        lanes
                    };
                    self.vector = Some((counter, lanes));
                    if level.spans[counter] * 4.0 <= lanes.max(8.0) {
                        penalty *= self.prices.idle_penalty;
                    }
                    // A short loop runs the whole vector, a half or a quarter.
                    let needed = (self.spans[counter].ceil() as u32).next_power_of_two();
                    self.spans[counter] = f64::from(needed.clamp(narrowest_vector(width), width));
                }
                (Some(counter), Execution::Jam(count))
                    if level.spans[counter] < f64::from(count) =>
                {
                    penalty *= self.prices.remainder_penalty;
                }
                _ => {}
            }
        }
        let scatters = self.streams().any(|stream| stream.is_write && self.is_scattered(stream));
        penalty * if scatters { SCATTER_PENALTY } else { 1.0 }
    }

    /// Returns the instructions that one operation needs, if it differs along the `varying` counters.
    fn copies(&self, varying: impl Fn(usize) -> bool) -> f64 {
        let along = |counter: usize| match self.vector {
            Some((vector, lanes)) if vector == counter => (self.spans[counter] / lanes).ceil(),
            _ => self.spans[counter],
        };
        (0..self.spans.len()).filter(|&counter| varying(counter)).map(along).product()
    }

    fn is_scattered(&self, stream: &Stream) -> bool {
        self.vector.is_some_and(|(counter, _)| {
            let is_unmasked = stream.is_conditional
                && self.target.masked_bits.is_none_or(|bits| 8.0 * stream.bytes < f64::from(bits));
            !stream.is_register
                && (stream.steps[counter] > MAX_SPREAD * stream.bytes
                    || stream.is_uneven_along[counter]
                    || is_unmasked)
        })
    }

    /// Returns the passes for which an element stays in a register: until an outer loop moves on.
    fn reuses(&self, stream: &Stream) -> f64 {
        let stays = |level: &&Level| {
            level.is_plain()
                && !stream.is_conditional
                && level.counter.is_some_and(|counter| !stream.moves_with(counter))
        };
        self.levels.iter().rev().take_while(stays).map(|level| level.trips).product()
    }

    /// Returns the cost of one lane of a scattered access. Whole vectors that touch neighbouring
    /// elements in jammed copies share their loads.
    fn lane_accesses(&self, stream: &Stream, counter: usize, lanes: f64) -> f64 {
        let piece = (PIECE / stream.bytes).min(lanes);
        let fills_pieces = |level: &Level| {
            let is_jam = matches!(level.execution, Execution::Jam(_));
            level.counter.is_some_and(|other| {
                is_jam && stream.steps[other] == stream.bytes && self.spans[other] % piece == 0.0
            })
        };
        let is_written = self.streams().any(|it| it.is_write && it.storage == stream.storage);
        let is_irregular =
            self.profiles().any(|it| it.branches > 0.0) || stream.is_uneven_along.contains(&true);
        let alone = match (stream.is_write, self.target.gathers && stream.bytes >= 4.0) {
            (true, _) => self.prices.scattered_lane,
            (false, true) => self.prices.gathered_lane,
            // Each lane is tested by a branch of its own.
            (false, false) if stream.is_conditional => self.prices.gathered_lane,
            (false, false) => self.prices.loaded_lane,
        };
        if is_written || is_irregular || !self.levels.iter().any(fills_pieces) {
            return alone;
        }
        let extent = self.leaves[0].levels[0].spans[counter];
        // Pieces of narrower elements take more rounds of shuffles.
        let rounds = (f64::from((piece as u32).max(1).ilog2()) / 2.0).max(1.0);
        let partial = extent % lanes / extent;
        partial * alone + (1.0 - partial) * self.prices.piece_access * rounds / piece
    }

    fn accesses(&self, stream: &Stream) -> f64 {
        if stream.is_register {
            return 0.0;
        }
        let each = match self.vector {
            Some((counter, lanes)) if self.is_scattered(stream) => {
                self.lane_accesses(stream, counter, lanes) * lanes.min(self.spans[counter])
            }
            Some((counter, lanes)) if stream.steps[counter] != 0.0 => {
                // The program's arrays are seldom aligned, and a vector as wide as a line then touches two.
                let is_split = lanes * stream.bytes >= LINE && stream.capacity.is_infinite();
                let spread = (stream.steps[counter] / stream.bytes).max(1.0);
                match (spread > 1.0, is_split) {
                    (true, _) => spread * self.prices.spread_access,
                    (false, true) if self.is_llvms => self.prices.halved_access,
                    (false, true) => self.prices.split_access,
                    (false, false) => 1.0,
                }
            }
            Some(_) if stream.is_conditional => self.prices.shared_access,
            None if stream.is_conditional => self.density,
            _ => 1.0,
        };
        // Jammed copies have different masks, and so share no load under one.
        let is_masked = stream.is_conditional && self.vector.is_some() && self.is_scattered(stream);
        each * self.copies(|counter| is_masked || stream.moves_with(counter)) / self.reuses(stream)
    }

    /// Returns the accumulators that find no register, each of which a pass loads and stores.
    fn spills(&self) -> f64 {
        let held = self.streams().filter(|stream| stream.is_write && self.reuses(stream) > 1.0);
        let needed: f64 =
            held.map(|stream| self.copies(|counter| stream.moves_with(counter))).sum();
        (needed + SCRATCH_REGISTERS - f64::from(self.target.registers)).max(0.0)
    }

    /// Returns the cycles that a pass waits for masked stores to reach the cache: those of a short
    /// row, which overlap the next, and those of a conditional update, which the next pass loads again.
    fn stalls(&self) -> f64 {
        let Some((counter, lanes)) = self.vector.filter(|_| !self.leaves[0].is_copy) else {
            return 0.0;
        };
        let is_short = self.leaves[0].levels[0].spans[counter] < lanes.max(self.spans[counter]);
        let innermost =
            self.levels.last().filter(|level| level.is_plain()).and_then(|it| it.counter);
        let stall = |stream: &Stream| match innermost {
            Some(it) if stream.is_conditional && stream.steps[it] == 0.0 => {
                let updates = self.copies(|counter| stream.moves_with(counter));
                if is_short { self.prices.stall * updates } else { self.prices.stall }
            }
            // The next pass loads the same lanes again, shifted by a few elements.
            Some(it) if self.is_reloaded(stream, it, counter) => {
                self.prices.reload * self.copies(|counter| stream.moves_with(counter))
            }
            _ if is_short && stream.capacity.is_infinite() => {
                self.prices.stall / self.reuses(stream)
            }
            _ => 0.0,
        };
        self.streams().filter(|stream| stream.is_write && !stream.is_register).map(stall).sum()
    }

    /// Tells whether a vector along `counter` that a pass writes overlaps one that the next pass of
    /// `innermost` reads.
    fn is_reloaded(&self, write: &Stream, innermost: usize, counter: usize) -> bool {
        let reach = self.spans[counter] * write.steps[counter];
        let is_read = self.streams().any(|it| !it.is_write && it.storage == write.storage);
        is_read && write.distances[innermost] > 0.0 && write.distances[innermost] < reach
    }

    /// Returns the slots of one instruction's worth of a statement, and those of the divider.
    fn slots(&self, profile: &Profile) -> (f64, f64) {
        let Some((counter, lanes)) = self.vector else {
            let mispredicted = if profile.conditional_work.slots() > 0.0 {
                self.density.min(1.0 - self.density)
            } else {
                0.0
            };
            let branching = self.prices.branch_slots * profile.branches
                + SLOTS_PER_CYCLE * self.prices.misprediction * mispredicted;
            let [always, maybe] = [profile.work, profile.conditional_work];
            // The divider works beside the other units, but shares a port with them.
            let issued = |work: Work| work.scalar + work.serial + work.dividing / 2.0;
            let slots = issued(always) + self.density * issued(maybe) + branching;
            return (slots, always.dividing + self.density * maybe.dividing);
        };
        // Vectors do under a mask what scalar code skips, and must make its operands harmless first.
        let (work, lanes) =
            (profile.work + profile.conditional_work, lanes.min(self.spans[counter]));
        let masking =
            self.prices.mask_slots * profile.branches + 0.5 * profile.conditional_work.parallel;
        let slots = self.fusion * work.parallel
            + masking
            + lanes * (work.serial + self.prices.lane_moves * work.serial_count);
        (slots, work.dividing * (lanes * profile.width as f64 / 16.0).max(1.0))
    }

    fn throughput(&self) -> f64 {
        let accesses = |is_write| {
            let streams = self.streams().filter(|stream| stream.is_write == is_write);
            streams.map(|stream| self.accesses(stream)).sum::<f64>() + self.spills()
        };
        let each = self.profiles().map(|profile| self.slots(profile));
        let (slots, dividing) = each.fold((0.0, 0.0), |sum, own| (sum.0 + own.0, sum.1 + own.1));
        let (instances, loads, stores) = (self.copies(|_| true), accesses(false), accesses(true));
        let share = if self.vector.is_some() { 1.0 } else { self.density };
        let counts = self.profiles().map(|it| it.work.count + share * it.conditional_work.count);
        let issued = self.fusion * counts.sum::<f64>() * instances + loads + stores;
        (f64::max(slots, dividing) * instances / SLOTS_PER_CYCLE)
            .max(loads / LOADS_PER_CYCLE)
            .max(stores)
            .max(issued / self.prices.issue_width)
            .max(self.prices.least_pass)
    }

    /// Returns the cycles that a pass waits for the one before it.
    fn latency(&self) -> f64 {
        let plain = || self.levels.iter().rev().filter(|level| level.is_plain());
        let Some((innermost, counter)) =
            plain().next().filter(|it| it.is_ordered).and_then(|it| Some((it, it.counter?)))
        else {
            return 0.0;
        };
        let throughput = self.throughput();
        let of = |profile: &Profile| {
            let overlapped = |latency: f64, length: f64| {
                latency / (1.0 + self.prices.lookahead / (length * throughput))
            };
            let sweep = overlapped(profile.sweep_latency, innermost.trips);
            if !profile.accumulates(counter) {
                return sweep;
            }
            // Other statements in an outer loop are there to start the chain afresh.
            let goes_on = |level: &&Level| {
                level.statements == innermost.statements
                    && level.counter.is_some_and(|it| profile.accumulates(it))
            };
            let outer: f64 = plain().skip(1).take_while(goes_on).map(|level| level.trips).product();
            let updates = self.copies(|other| profile.accumulates(other));
            let is_skipped = self.vector.is_none() && profile.conditional_work.slots() > 0.0;
            let share = if is_skipped { self.density } else { 1.0 };
            overlapped(profile.update_latency * updates * share, innermost.trips * outer).max(sweep)
        };
        self.profiles().map(of).fold(0.0, f64::max)
    }
}
