//! Estimates the cycles of a [`Nest`].
//!
//! Each statement is priced with the loops around it, once for the [`core`] and once for its
//! [`traffic`] through the caches. The two overlap in part. The figures are those of no particular
//! processor: they only have to rank candidates that differ by large factors.

mod core;
mod traffic;

use polyfold_schedule::code::Execution;

use super::Region;
use super::nest::{Loop, Nest, Pack, Part};
use super::profile::{Profile, Reference};

/// The steps that a wavefront loses while it fills and drains.
const RAMP: f64 = 16.0;
/// The most iterations of constant loops that LLVM is expected to unroll.
pub(super) const MAX_UNROLLED: f64 = 32.0;
/// Lanes that are at most this many elements apart take wide accesses and shuffles, not gathers.
pub(super) const MAX_SPREAD: f64 = 4.0;
/// The bytes that each lane loads for a transposition in registers.
pub(super) const PIECE: f64 = 16.0;

/// Gives the extent of a counter of a statement.
pub(super) type Extents<'a> = &'a dyn Fn(usize, usize) -> f64;

/// A statement, or a copy for it, with the loops around it.
struct Leaf<'a> {
    profile: &'a Profile,
    is_copy: bool,
    /// Outermost first. The first stands for the whole nest and has one iteration.
    levels: Vec<Level>,
    /// How many values each counter takes within an iteration of the innermost level.
    spans: Vec<f64>,
    streams: Vec<Stream>,
}

struct Level {
    /// The same for all the statements in one loop.
    id: usize,
    /// How many those are.
    statements: usize,
    counter: Option<usize>,
    trips: f64,
    /// How many values each counter takes in all the iterations.
    spans: Vec<f64>,
    is_tile: bool,
    execution: Execution,
    is_ordered: bool,
}

/// An access, as the loops move it through memory.
struct Stream {
    /// The same for all the accesses to one array or buffer.
    storage: usize,
    is_write: bool,
    is_local: bool,
    is_conditional: bool,
    /// Whether nothing is known of its places, so that no order of the loops can be said to suit it.
    is_erratic: bool,
    bytes: f64,
    /// The bytes between iterations of each loop: as the compiler must expect them, and as they are
    /// at the extents that are priced.
    steps: Vec<f64>,
    distances: Vec<f64>,
    /// The size of a buffer, which is used again and again.
    capacity: f64,
}

impl Stream {
    fn new(reference: &Reference, share: impl Fn(usize) -> f64) -> Stream {
        let &Reference { array, is_write, is_local, is_conditional, bytes, .. } = reference;
        Stream {
            storage: array.0,
            is_write,
            is_local,
            is_conditional,
            is_erratic: reference.subscripts.is_none(),
            bytes,
            steps: reference.steps.clone(),
            distances: reference.steps_at(share),
            capacity: f64::INFINITY,
        }
    }
}

/// Returns the cycles of `nest` inside the loops `outer`, at the nominal extents.
pub(super) fn cycles(region: &Region<'_>, outer: &[Loop], nest: &Nest) -> f64 {
    cycles_at(region, outer, nest, &|statement, counter| {
        region.profiles[statement].extents[counter]
    })
}

pub(super) fn cycles_at(
    region: &Region<'_>,
    outer: &[Loop],
    nest: &Nest,
    extents: Extents<'_>,
) -> f64 {
    let mut walk = Walk::new(region, outer, extents);
    walk.visit(nest);
    walk.count_statements();
    let memory = traffic::cycles(&walk.leaves, &region.machine);
    let total = |(leaf, memory): (&Leaf<'_>, f64)| {
        let core = core::cycles(leaf, &region.machine);
        core.max(memory) + 0.25 * core.min(memory)
    };
    walk.leaves.iter().zip(memory).map(total).sum()
}

struct Walk<'a> {
    region: &'a Region<'a>,
    extents: Extents<'a>,
    loops: Vec<(Loop, usize)>,
    last_id: usize,
    /// The packing that applies, and the number of loops around it.
    pack: Option<(&'a Pack, usize)>,
    leaves: Vec<Leaf<'a>>,
}

impl<'a> Walk<'a> {
    fn new(region: &'a Region<'a>, outer: &[Loop], extents: Extents<'a>) -> Walk<'a> {
        let loops = outer.iter().cloned().zip(1..).collect();
        Walk { region, extents, loops, last_id: outer.len(), pack: None, leaves: Vec::new() }
    }

    fn visit(&mut self, nest: &'a Nest) {
        match nest {
            Nest::Run(part) => self.run(part),
            Nest::Loop(each, body) => {
                let numbered = self.numbered(each.clone());
                self.loops.push(numbered);
                self.visit(body);
                self.loops.pop();
            }
            Nest::Pack(pack, body) => {
                self.pack = Some((pack, self.loops.len()));
                self.visit(body);
                self.pack = None;
            }
            Nest::Sequence(_) | Nest::Step(..) => {
                nest.children().iter().for_each(|child| self.visit(child))
            }
        }
    }

    fn count_statements(&mut self) {
        let mut counts = vec![0; self.last_id + 1];
        self.leaves.iter().flat_map(|leaf| &leaf.levels).for_each(|level| counts[level.id] += 1);
        for level in self.leaves.iter_mut().flat_map(|leaf| &mut leaf.levels) {
            level.statements = counts[level.id];
        }
    }

    fn numbered(&mut self, each: Loop) -> (Loop, usize) {
        self.last_id += 1;
        (each, self.last_id)
    }

    fn run(&mut self, part: &Part) {
        let mut leaf = self.leaf(part, &self.loops);
        if let Some((pack, depth)) = self.pack {
            let copying: Vec<_> =
                pack.loops().into_iter().map(|each| self.numbered(each)).collect();
            let mut copy = Leaf {
                is_copy: true,
                streams: Vec::new(),
                ..self.leaf(part, &[&self.loops[..depth], &copying].concat())
            };
            let ([row, column], spans) = (pack.counters, &leaf.levels[depth + 1].spans);
            for &access in &pack.accesses {
                let bytes = leaf.streams[access].bytes;
                let mut steps = vec![0.0; spans.len()];
                (steps[row], steps[column]) = (bytes * spans[column], bytes);
                let storage = self.region.scop.arrays.len() + access;
                let capacity = steps[row] * spans[row];
                let buffer = |is_write| Stream {
                    storage,
                    is_write,
                    is_local: false,
                    is_conditional: false,
                    is_erratic: false,
                    bytes,
                    steps: steps.clone(),
                    distances: steps.clone(),
                    capacity,
                };
                copy.streams.extend([
                    std::mem::replace(&mut leaf.streams[access], buffer(false)),
                    buffer(true),
                ]);
            }
            // The counters that the copy has no loop for take one value.
            for counter in (0..copy.spans.len()).filter(|counter| !pack.counters.contains(counter))
            {
                copy.spans[counter] = 1.0;
            }
            self.leaves.push(copy);
        }
        self.leaves.push(leaf);
    }

    fn leaf(&self, part: &Part, loops: &[(Loop, usize)]) -> Leaf<'a> {
        let profile = &self.region.profiles[part.statement];
        let mut spans: Vec<f64> = (0..profile.extents.len())
            .map(|counter| (self.extents)(part.statement, counter))
            .collect();
        part.limits.iter().for_each(|&(counter, limit)| spans[counter] = spans[counter].min(limit));
        let execution = Execution::Sequential;
        let mut levels = vec![Level {
            id: 0,
            statements: 0,
            counter: None,
            trips: 1.0,
            spans: spans.clone(),
            is_tile: true,
            execution,
            is_ordered: false,
        }];
        for (each, id) in loops {
            let block = f64::from(match each.execution {
                // Too few iterations to jam run one by one.
                Execution::Jam(count)
                    if each.counter().is_some_and(|counter| spans[counter] < f64::from(count)) =>
                {
                    1
                }
                Execution::Vector(count) | Execution::Jam(count) => count,
                _ => each.block,
            });
            let (counter, &Loop { execution, is_ordered, .. }) =
                (each.axis.lead(part.statement), each);
            let trips = counter.map_or(1.0, |counter| passes(spans[counter], block, execution));
            let trips =
                if each.counter().is_none() && each.block == 1 { trips + RAMP } else { trips };
            levels.push(Level {
                id: *id,
                statements: 0,
                counter,
                trips,
                spans: spans.clone(),
                is_tile: each.block > 1,
                execution,
                is_ordered,
            });
            counter.into_iter().for_each(|counter| spans[counter] = spans[counter].min(block));
        }
        let share = |counter| (self.extents)(part.statement, counter) / profile.extents[counter];
        Leaf {
            profile,
            is_copy: false,
            levels,
            spans,
            streams: profile.references.iter().map(|it| Stream::new(it, share)).collect(),
        }
    }
}

/// Returns the cost of a loop that takes `extent` values, `block` at a time, in whole iterations.
fn passes(extent: f64, block: f64, execution: Execution) -> f64 {
    let (whole, rest) = ((extent / block).floor(), extent % block);
    let passes = match execution {
        // The rest runs one by one, and each waits for its own results.
        Execution::Jam(_) => whole + rest * 0.4,
        Execution::Vector(_) if rest > 0.0 => whole + (rest / block).max(0.5),
        _ => extent / block,
    };
    passes.max(1.0)
}

/// Returns how often the body of the innermost of `loops` runs for `part`, at the nominal extents.
pub(super) fn trips(region: &Region<'_>, loops: &[Loop], part: &Part) -> f64 {
    let extents = &|statement: usize, counter: usize| region.profiles[statement].extents[counter];
    let walk = Walk::new(region, loops, extents);
    walk.leaf(part, &walk.loops).levels.iter().map(|level| level.trips).product()
}
