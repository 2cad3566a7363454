//! The cycles of a statement if all its data were in the nearest cache.
//!
//! One pass through the innermost body takes as long as its scarcest resource: arithmetic, loads,
//! stores, or the latency of a value that the loop carries. LLVM is expected to unroll short
//! constant loops, and to vectorize an innermost loop where that is legal and pays.

use polyfold_codegen::narrowest_vector;
use polyfold_schedule::code::Execution;

use super::{Leaf, Level, MAX_SPREAD, MAX_UNROLLED, PIECE, Stream};
use crate::plan::machine::{LINE, Machine};

const OPERATIONS_PER_CYCLE: f64 = 2.0;
const LOADS_PER_CYCLE: f64 = 2.0;
/// The loads or stores that one lane of a gather or a scatter costs. Processors differ widely in
/// this, and the figure is that of the slow ones.
const LANE_ACCESS: f64 = 6.0;
/// The same for a piece that is transposed in registers.
const PIECE_ACCESS: f64 = 5.0;
/// What a vector loop loses by scattering its results, however rarely: the code for that is long.
const SCATTER_PENALTY: f64 = 1.25;
/// What the iterations that are too few to jam lose against the original: LLVM leaves them as they are.
const REMAINDER_PENALTY: f64 = 1.5;
/// What a register loses when most of its lanes are idle: its masked accesses overlap other rows.
const IDLE_PENALTY: f64 = 2.0;
/// The cycles that a load waits for a masked store of which it overlaps a part.
const STALL: f64 = 16.0;
/// The cycles from one masked update of a vector in memory to the next.
const MASKED_UPDATE: f64 = 64.0;
/// The cycles of work that a processor looks ahead, and so overlaps with the end of a chain of results.
const LOOKAHEAD: f64 = 64.0;
/// The cycles to start a loop, and to start one that has vectors and a remainder.
const LOOP_START: f64 = 3.0;
const VECTOR_LOOP_START: f64 = 10.0;
/// The iterations below which a loop that LLVM has vectorized runs only its scalar remainder.
const MIN_VECTORIZED: f64 = 4.0;

/// The instances of one pass through the innermost body.
struct Body<'a> {
    leaf: &'a Leaf<'a>,
    /// The loops that remain around it.
    levels: &'a [Level],
    spans: Vec<f64>,
    /// The counter that runs along vectors, and the lanes of a register.
    vector: Option<(usize, f64)>,
    /// The arithmetic of an instance.
    operations: f64,
}

pub(super) fn cycles(leaf: &Leaf<'_>, machine: &Machine) -> f64 {
    let lanes = f64::from(machine.lanes(leaf.profile.width));
    let mut body = Body {
        leaf,
        levels: &leaf.levels,
        spans: leaf.spans.clone(),
        vector: None,
        operations: leaf.profile.operations,
    };
    while let [outer @ .., last] = body.levels
        && let Some(counter) =
            last.counter.filter(|&counter| last.is_plain() && leaf.profile.is_known[counter])
        && last.trips == leaf.profile.extents[counter]
        && last.trips * body.spans.iter().product::<f64>() <= MAX_UNROLLED
    {
        (body.levels, body.spans[counter]) = (outer, last.trips);
    }
    let (mut passes, mut starts) = (1.0, 0.0);
    for level in body.levels {
        let is_vector = matches!(level.execution, Execution::Vector(_));
        starts += passes * if is_vector { VECTOR_LOOP_START } else { LOOP_START };
        passes *= level.trips;
    }
    let mut penalty = 1.0;
    for level in body.levels {
        match (level.counter, level.execution) {
            (Some(counter), Execution::Vector(width)) => {
                body.vector = Some((counter, lanes));
                if level.spans[counter] * 4.0 <= lanes {
                    penalty *= IDLE_PENALTY;
                }
                // A short loop runs the whole vector, a half or a quarter.
                let needed = (body.spans[counter].ceil() as u32).next_power_of_two();
                body.spans[counter] = f64::from(needed.clamp(narrowest_vector(width), width));
            }
            (Some(counter), Execution::Jam(count)) if level.spans[counter] < f64::from(count) => {
                penalty *= REMAINDER_PENALTY;
            }
            _ => {}
        }
    }
    if leaf.streams.iter().any(|stream| stream.is_write && body.is_scattered(stream)) {
        penalty *= SCATTER_PENALTY;
    }
    let as_written = passes * penalty * (body.throughput().max(body.latency()) + body.stalls());

    let last = &body.levels[body.levels.len() - 1];
    let is_reduction = |counter| body.accumulates(counter) && leaf.profile.is_associative;
    let counter = last.counter.filter(|&counter| {
        last.is_plain() && body.vector.is_none() && (!last.is_ordered || is_reduction(counter))
    });
    let Some(counter) = counter else {
        return starts + as_written;
    };
    // Sums of narrow integers have instructions that multiply, widen and add all at once.
    let is_narrow = |stream: &Stream| stream.steps[counter] == 0.0 || stream.bytes <= 2.0;
    let widens = last.is_ordered && leaf.streams.iter().all(is_narrow);
    let lanes = if widens { 2.0 * lanes } else { lanes };
    if widens {
        body.operations /= 2.0;
    }
    body.spans[counter] = lanes.min(last.trips);
    body.vector = Some((counter, lanes));
    let vectorized = passes / body.spans[counter] * body.throughput();
    let is_worth_it = last.trips < 2.0 || vectorized < as_written;
    let tests = if is_worth_it { passes / last.trips * VECTOR_LOOP_START } else { 0.0 };
    if last.trips < MIN_VECTORIZED || !is_worth_it {
        return starts + tests + as_written;
    }
    (starts + tests + vectorized).max(passes / last.trips * body.masked_row())
}

impl Level {
    /// Tells whether the loop runs through single values, one at a time.
    fn is_plain(&self) -> bool {
        !self.is_tile && !matches!(self.execution, Execution::Vector(_) | Execution::Jam(_))
    }
}

impl Body<'_> {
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
            !stream.is_local && stream.steps[counter] > MAX_SPREAD * stream.bytes
        })
    }

    /// Returns the passes for which an element stays in a register: until an outer loop moves on.
    fn reuses(&self, stream: &Stream) -> f64 {
        let stays = |level: &&Level| {
            level.is_plain()
                && !stream.is_conditional
                && level.counter.is_some_and(|counter| stream.steps[counter] == 0.0)
        };
        self.levels.iter().rev().take_while(stays).map(|level| level.trips).product()
    }

    /// Returns the cost of one lane of a scattered access. Whole vectors that read neighbouring
    /// elements in jammed copies share their loads.
    fn lane_accesses(&self, stream: &Stream, counter: usize, lanes: f64) -> f64 {
        let piece = (PIECE / stream.bytes).min(lanes);
        let fills_pieces = |level: &Level| {
            let is_jam = matches!(level.execution, Execution::Jam(_));
            level.counter.is_some_and(|other| {
                is_jam && stream.steps[other] == stream.bytes && self.spans[other] % piece == 0.0
            })
        };
        if stream.is_write || !self.levels.iter().any(fills_pieces) {
            return LANE_ACCESS;
        }
        let extent = self.leaf.levels[0].spans[counter];
        let partial = extent % lanes / extent;
        partial * LANE_ACCESS + (1.0 - partial) * PIECE_ACCESS / piece
    }

    fn accesses(&self, stream: &Stream) -> f64 {
        let moving =
            self.vector.filter(|&(counter, _)| !stream.is_local && stream.steps[counter] != 0.0);
        let each = moving.map_or(1.0, |(counter, lanes)| {
            if self.is_scattered(stream) {
                return self.lane_accesses(stream, counter, lanes) * lanes.min(self.spans[counter]);
            }
            // The program's arrays are seldom aligned, and a vector as wide as a line then touches two.
            let is_split = lanes * stream.bytes >= LINE && stream.capacity.is_infinite();
            let spread = (stream.steps[counter] / stream.bytes).max(1.0);
            spread * if is_split || spread > 1.0 { 2.0 } else { 1.0 }
        });
        // Scalar code skips what a branch guards, and vectors do it under a mask.
        let each = if stream.is_conditional && self.vector.is_none() { each / 2.0 } else { each };
        each * self.copies(|counter| stream.steps[counter] != 0.0) / self.reuses(stream)
    }

    /// Returns the cycles that a pass loses if rows are shorter than a vector, so that the update
    /// of one overlaps the next.
    fn stalls(&self) -> f64 {
        let Some((counter, lanes)) = self.vector.filter(|_| !self.leaf.is_copy) else {
            return 0.0;
        };
        let is_short = self.leaf.levels[0].spans[counter] < lanes.max(self.spans[counter]);
        let streams = self.leaf.streams.iter();
        let written = streams.filter(|stream| is_short && stream.is_write && !stream.is_local);
        written.map(|stream| STALL / self.reuses(stream)).sum()
    }

    /// Returns the least cycles of a run of the innermost loop that LLVM has vectorized. If the
    /// next run updates the same row under a mask, it must wait for these stores to reach the cache.
    fn masked_row(&self) -> f64 {
        let [.., Level { counter: Some(outer), .. }, _] = self.levels else {
            return 0.0;
        };
        let masked = self.leaf.streams.iter().filter(|it| it.is_write && it.is_conditional);
        masked.filter(|it| it.steps[*outer] == 0.0).map(|_| MASKED_UPDATE).fold(0.0, f64::max)
    }

    fn throughput(&self) -> f64 {
        let streams =
            |is_write| self.leaf.streams.iter().filter(move |stream| stream.is_write == is_write);
        let accesses =
            |is_write| streams(is_write).map(|stream| self.accesses(stream)).sum::<f64>();
        let profile = self.leaf.profile;
        // The divider is no wider than 16 bytes.
        let dividing = self.vector.map_or(1.0, |(_, lanes)| lanes * profile.width as f64 / 16.0)
            * profile.divisions;
        let operations = if self.leaf.is_copy {
            0.0
        } else {
            self.operations.max(dividing) * self.copies(|_| true)
        };
        (operations / OPERATIONS_PER_CYCLE)
            .max(accesses(false) / LOADS_PER_CYCLE)
            .max(accesses(true))
            .max(1.0)
    }

    fn accumulates(&self, counter: usize) -> bool {
        self.leaf
            .streams
            .iter()
            .filter(|stream| stream.is_write)
            .all(|stream| stream.steps[counter] == 0.0)
    }

    /// Returns the cycles that a pass waits for the one before it.
    fn latency(&self) -> f64 {
        let mut plain = self.levels.iter().rev().filter(|level| level.is_plain());
        let Some((innermost, counter)) =
            plain.next().filter(|it| it.is_ordered).and_then(|it| Some((it, it.counter?)))
        else {
            return 0.0;
        };
        let profile = self.leaf.profile;
        let (latency, length) = if self.accumulates(counter) {
            // Other statements in an outer loop are there to start the chain afresh.
            let goes_on = |level: &&Level| {
                level.statements == innermost.statements
                    && level.counter.is_some_and(|it| self.accumulates(it))
            };
            let outer: f64 = plain.take_while(goes_on).map(|level| level.trips).product();
            let updates = self.copies(|other| self.accumulates(other));
            (profile.update_latency * updates, innermost.trips * outer)
        } else {
            (profile.sweep_latency, innermost.trips)
        };
        latency / (1.0 + LOOKAHEAD / (length * self.throughput()))
    }
}
