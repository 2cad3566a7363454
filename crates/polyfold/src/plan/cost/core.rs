//! The cycles of a statement if all its data were in the nearest cache.
//!
//! One pass through the innermost body takes as long as its scarcest resource: arithmetic, loads,
//! stores, or the latency of a value that the loop carries. LLVM is expected to unroll short
//! constant loops, and to vectorize an innermost loop where that is legal and pays.

use polyfold_schedule::code::Execution;

use super::{Leaf, Level, MAX_UNROLLED, Stream};
use crate::plan::machine::{LINE, Machine};

const OPERATIONS_PER_CYCLE: f64 = 2.0;
const LOADS_PER_CYCLE: f64 = 2.0;
/// The loads or stores that one lane of a gather or a scatter costs.
const LANE_ACCESS: f64 = 2.0;
/// What a vector loop loses by scattering its results, however rarely: the code for that is long.
const SCATTER_PENALTY: f64 = 1.25;
/// The cycles to move one element into a transposed panel.
const TRANSPOSING_CYCLES: f64 = 3.0;
/// The cycles to start a loop, and to start one that LLVM has vectorized and run its remainder.
const LOOP_START: f64 = 3.0;
const VECTOR_LOOP_START: f64 = 12.0;

/// The instances of one pass through the innermost body.
struct Body<'a> {
    leaf: &'a Leaf<'a>,
    /// The loops that remain around it.
    levels: &'a [Level],
    spans: Vec<f64>,
    /// The counter that runs along vectors, and the lanes of a register.
    vector: Option<(usize, f64)>,
}

pub(super) fn cycles(leaf: &Leaf<'_>, machine: &Machine) -> f64 {
    let lanes = f64::from(machine.lanes(leaf.profile.width));
    let mut body = Body { leaf, levels: &leaf.levels, spans: leaf.spans.clone(), vector: None };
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
        starts += passes * LOOP_START;
        passes *= level.trips;
    }
    if let Some(level) =
        body.levels.iter().find(|level| matches!(level.execution, Execution::Vector(_)))
    {
        body.vector = level.counter.map(|counter| (counter, lanes));
        // A short loop still runs a quarter of the vector's width.
        if let (Some(counter), Execution::Vector(width)) = (level.counter, level.execution) {
            body.spans[counter] = body.spans[counter].max(f64::from(width / 4));
        }
    }
    if leaf.is_copy && body.vector.is_none() {
        return starts + passes * TRANSPOSING_CYCLES;
    }
    let scatters = leaf.streams.iter().any(|stream| stream.is_write && body.is_scattered(stream));
    let as_written = passes
        * body.throughput().max(body.latency())
        * if scatters { SCATTER_PENALTY } else { 1.0 };

    let last = &body.levels[body.levels.len() - 1];
    let is_reduction = |counter| body.accumulates(counter) && leaf.profile.is_associative;
    let counter = last.counter.filter(|&counter| {
        last.is_plain() && body.vector.is_none() && (!last.is_ordered || is_reduction(counter))
    });
    let vectorized = counter.map_or(f64::INFINITY, |counter| {
        body.spans[counter] = lanes.min(last.trips);
        body.vector = Some((counter, lanes));
        passes / body.spans[counter] * body.throughput() + passes / last.trips * VECTOR_LOOP_START
    });
    starts + as_written.min(vectorized)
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
            !stream.is_local && ![0.0, stream.bytes].contains(&stream.steps[counter])
        })
    }

    fn accesses(&self, stream: &Stream) -> f64 {
        let each = self
            .vector
            .filter(|_| self.is_scattered(stream))
            .map_or(1.0, |(counter, lanes)| LANE_ACCESS * lanes.min(self.spans[counter]));
        // The program's arrays are seldom aligned, and a vector as wide as a line then touches two.
        let is_split = |(counter, lanes): (usize, f64)| {
            stream.steps[counter] == stream.bytes
                && lanes * stream.bytes >= LINE
                && !stream.is_local
                && stream.capacity.is_infinite()
        };
        let each = if self.vector.is_some_and(is_split) { 2.0 } else { each };
        // An element stays in a register for as long as the innermost loops do not move on.
        let stays = |level: &&Level| {
            level.is_plain() && level.counter.is_some_and(|counter| stream.steps[counter] == 0.0)
        };
        let reuses: f64 =
            self.levels.iter().rev().take_while(stays).map(|level| level.trips).product();
        each * self.copies(|counter| stream.steps[counter] != 0.0) / reuses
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
            profile.operations.max(dividing) * self.copies(|_| true)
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
        let innermost = self.levels.iter().rfind(|level| level.is_plain());
        match innermost.filter(|level| level.is_ordered).and_then(|level| level.counter) {
            None => 0.0,
            Some(counter) if self.accumulates(counter) => {
                self.leaf.profile.update_latency * self.copies(|other| self.accumulates(other))
            }
            Some(_) => self.leaf.profile.sweep_latency,
        }
    }
}
