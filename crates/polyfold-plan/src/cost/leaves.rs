//! A nest as the cost model sees it: each statement with the trips of the loops around it, and its
//! accesses as streams.

use polyfold_codegen::Target;
use polyfold_schedule::code::Execution;

use crate::nest::{Loop, Nest, Pack, Piece};
use crate::profile::Reference;
use crate::region::Region;
use crate::shape::Shape;
use crate::storage::Buffer;

/// The steps that a wavefront loses while it fills and drains.
const RAMP: f64 = 16.0;

/// What a pass of a narrower vector costs, as a share of a whole one. It waits as long for its results.
const NARROW_PASS: f64 = 0.6;

/// A statement, or a copy for it, with the loops around it.
pub(super) struct Leaf<'a> {
    pub(super) piece: &'a Piece,
    pub(super) is_copy: bool,
    /// Outermost first. The first stands for the whole nest and has one iteration.
    pub(super) levels: Vec<Level>,
    /// How many values each counter takes within an iteration of the innermost level.
    pub(super) spans: Vec<f64>,
    pub(super) streams: Vec<Stream>,
}

pub(super) struct Level {
    /// The same for all the statements in one loop.
    pub(super) id: usize,
    /// How many those are.
    pub(super) statements: usize,
    pub(super) counter: Option<usize>,
    pub(super) trips: f64,
    /// How many values each counter takes in all the iterations.
    pub(super) spans: Vec<f64>,
    pub(super) is_tile: bool,
    pub(super) execution: Execution,
    pub(super) is_ordered: bool,
}

/// An access, as the loops move it through memory.
#[derive(Clone)]
pub(super) struct Stream {
    /// The same for all the accesses to one array or buffer.
    pub(super) storage: usize,
    pub(super) is_write: bool,
    pub(super) is_register: bool,
    pub(super) is_conditional: bool,
    pub(super) is_erratic: bool,
    /// Whether it is a packed copy, which is laid out in the order in which it is read.
    pub(super) is_panel: bool,
    pub(super) bytes: f64,
    /// The bytes between iterations of each loop: as the compiler must expect them, and as they are
    /// at the extents that are priced.
    pub(super) steps: Vec<f64>,
    pub(super) distances: Vec<f64>,
    /// Whether each loop moves it by uneven steps.
    pub(super) is_uneven_along: Vec<bool>,
    /// The size of a buffer, which is used again and again.
    pub(super) capacity: f64,
}

impl Leaf<'_> {
    /// Returns what is the same for the statements of one loop body.
    pub(super) fn body(&self) -> usize {
        self.levels[self.levels.len() - 1].id
    }

    /// Tells whether it branches on data that its innermost loop does not move through. LLVM then
    /// tests once, and skips the whole loop.
    pub(super) fn is_unswitched(&self) -> bool {
        let is_scalar = self.spans.iter().all(|&span| span == 1.0);
        let innermost = self.levels[self.levels.len() - 1].counter.filter(|_| is_scalar);
        let mut tested = self.streams.iter().filter(|stream| !stream.is_conditional);
        self.piece.statement.branching.is_some()
            && innermost
                .is_some_and(|counter| tested.all(|it| !it.moves_with(counter) && !it.is_write))
    }
}

impl Stream {
    fn new(reference: &Reference, share: impl Fn(usize) -> f64) -> Stream {
        let &Reference { array, is_write, is_local, is_conditional, is_erratic, bytes, .. } =
            reference;
        Stream {
            storage: array.0,
            is_write,
            is_register: is_local,
            is_conditional,
            is_erratic,
            is_panel: false,
            bytes,
            steps: reference.steps.clone(),
            distances: reference.steps_at(share),
            is_uneven_along: reference.is_uneven_along.clone(),
            capacity: f64::INFINITY,
        }
    }

    /// Tells whether a loop moves it. A subscript that wraps around moves, though on average it stays.
    pub(super) fn moves_with(&self, counter: usize) -> bool {
        self.steps[counter] != 0.0 || self.is_uneven_along[counter]
    }

    /// Returns the stream through a dense buffer with these counters and sizes, outermost first.
    fn through(&self, dimensions: impl DoubleEndedIterator<Item = (usize, f64)>) -> Stream {
        let (mut steps, mut capacity) = (vec![0.0; self.steps.len()], self.bytes);
        for (counter, size) in dimensions.rev() {
            (steps[counter], capacity) = (capacity, capacity * size);
        }
        let is_uneven_along = vec![false; steps.len()];
        Stream {
            is_register: false,
            distances: steps.clone(),
            steps,
            is_uneven_along,
            capacity,
            ..*self
        }
    }
}

struct Walk<'a, 'b> {
    region: &'b Region<'b>,
    shape: &'b Shape,
    buffers: &'b [Buffer],
    loops: Vec<(&'a Loop, usize)>,
    last_id: usize,
    /// The packs that apply, each with the number of loops around it.
    packs: Vec<(&'a Pack, usize)>,
    leaves: Vec<Leaf<'a>>,
}

/// Returns the leaves of `nest` inside the loops `outer`. Its temporaries lie in `buffers`.
pub(super) fn leaves<'a>(
    region: &Region<'_>,
    shape: &Shape,
    buffers: &[Buffer],
    outer: &'a [Loop],
    nest: &'a Nest,
) -> Vec<Leaf<'a>> {
    let (loops, last_id) = (outer.iter().zip(1..).collect(), outer.len());
    let mut walk =
        Walk { region, shape, buffers, loops, last_id, packs: Vec::new(), leaves: Vec::new() };
    walk.visit(nest);
    let mut counts = vec![0; walk.last_id + 1];
    walk.leaves.iter().flat_map(|leaf| &leaf.levels).for_each(|level| counts[level.id] += 1);
    for level in walk.leaves.iter_mut().flat_map(|leaf| &mut leaf.levels) {
        level.statements = counts[level.id];
    }
    walk.leaves
}

impl<'a> Walk<'a, '_> {
    fn visit(&mut self, nest: &'a Nest) {
        match nest {
            Nest::Run(piece) => self.run(piece),
            Nest::Sequence(members) => members.iter().for_each(|member| self.visit(member)),
            Nest::Loop(each, body) => {
                let numbered = self.numbered(each);
                self.loops.push(numbered);
                self.visit(body);
                self.loops.pop();
            }
            Nest::Pack(pack, body) => {
                self.packs.push((pack, self.loops.len()));
                self.visit(body);
                self.packs.pop();
            }
        }
    }

    fn numbered(&mut self, each: &'a Loop) -> (&'a Loop, usize) {
        self.last_id += 1;
        (each, self.last_id)
    }

    fn run(&mut self, piece: &'a Piece) {
        let (own, spans) = levels(self.shape, &self.region.target, piece, &self.loops);
        let share = |counter| self.shape.side(piece, counter) / piece.profile.extents[counter];
        let stream = |reference: &Reference| {
            let stream = Stream::new(reference, share);
            match self
                .buffers
                .iter()
                .find(|it| it.serves(piece, reference.array) && it.elements() > 1.0)
            {
                Some(buffer) => stream.through(buffer.windows.iter().map(|it| {
                    (it.counter, self.shape.side(piece, it.counter).min(it.size.into()))
                })),
                None => stream,
            }
        };
        let streams = piece.profile.references.iter().map(stream).collect();
        let mut leaf = Leaf { piece, is_copy: false, levels: own, spans, streams };
        for (pack, depth) in self.packs.clone() {
            let copying = pack.loops.each_ref().map(|each| self.numbered(each));
            let (levels, mut spans) = levels(
                self.shape,
                &self.region.target,
                piece,
                &[&self.loops[..depth], &copying].concat(),
            );
            // The counters that the copy has no loop for take one value.
            (0..spans.len())
                .filter(|it| !pack.counters.contains(it))
                .for_each(|it| spans[it] = 1.0);
            let source = &mut leaf.streams[pack.access];
            let sizes =
                pack.counters.map(|counter| (counter, leaf.levels[depth + 1].spans[counter]));
            let storage = self.region.scop.arrays.len() + pack.access;
            let panel = Stream {
                storage,
                is_conditional: false,
                is_panel: true,
                ..source.through(sizes.into_iter())
            };
            let filled = Stream { is_write: true, ..panel.clone() };
            let streams =
                vec![Stream { is_conditional: false, ..std::mem::replace(source, panel) }, filled];
            self.leaves.push(Leaf { piece, is_copy: true, levels, spans, streams });
        }
        self.leaves.push(leaf);
    }
}

/// Returns the levels of numbered loops around a piece, and the spans within the innermost.
pub(super) fn levels(
    shape: &Shape,
    target: &Target,
    piece: &Piece,
    loops: &[(&Loop, usize)],
) -> (Vec<Level>, Vec<f64>) {
    let mut spans: Vec<f64> =
        (0..piece.depth()).map(|counter| shape.extent(piece, counter)).collect();
    let mut levels = vec![Level {
        id: 0,
        statements: 0,
        counter: None,
        trips: 1.0,
        spans: spans.clone(),
        is_tile: true,
        execution: Execution::Sequential,
        is_ordered: false,
    }];
    for &(each, id) in loops {
        let (counter, &Loop { execution, is_ordered, .. }) = (each.axis.lead(piece), each);
        let block = f64::from(match execution {
            // Too few iterations to jam run one by one.
            Execution::Jam(count) if counter.is_some_and(|it| spans[it] < f64::from(count)) => 1,
            _ => each.width().unwrap_or(each.block),
        });
        let has_masks =
            target.masked_bits.is_some_and(|bits| u64::from(bits) <= 8 * piece.profile.width);
        let trips = counter.map_or(1.0, |counter| match execution {
            Execution::Vector(_) if !has_masks && !piece.profile.is_known[counter] => {
                unmasked_passes(spans[counter], block)
            }
            _ => passes(spans[counter], block, execution),
        });
        levels.push(Level {
            id,
            statements: 0,
            counter,
            trips: if each.is_wavefront() { trips + RAMP } else { trips },
            spans: spans.clone(),
            is_tile: each.origin.is_none(),
            execution,
            is_ordered,
        });
        counter.into_iter().for_each(|counter| spans[counter] = spans[counter].min(block));
    }
    (levels, spans)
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

/// Returns the same for a vector loop of unknown length on a target without masks. Its last iterations
/// run in each of three narrower vectors half of the time, and then one by one.
fn unmasked_passes(extent: f64, block: f64) -> f64 {
    let narrower = [2.0, 4.0, 8.0].into_iter().filter(|share| block / share <= extent).count();
    let single = extent.min((block / 8.0).max(2.0)) / 2.0;
    (extent / block - 0.5).max(0.0) + NARROW_PASS * (narrower as f64 / 2.0 + single).max(2.0)
}
