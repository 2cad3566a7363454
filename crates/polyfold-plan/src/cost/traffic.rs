//! The cycles that statements wait for the caches and for memory.
//!
//! A loop finds in a cache what its last iteration left there if the data of one iteration fits.
//! The outermost such loop therefore fetches each of its lines once, and does so again for every
//! iteration of the loops around it. Lines come cheaper in long runs, which the hardware prefetches.
//! The buffer that translates addresses is one more cache, whose lines are pages.

use std::collections::BTreeMap;

use super::{LINE, Leaf, Level, Prices, Stream};

/// The share of a cache that can be filled before conflicts evict lines.
const USABLE: f64 = 0.75;
/// The runs that a prefetcher follows at once.
const MAX_RUNS: f64 = 24.0;
/// The bytes of a page, and the pages whose addresses a core keeps translated: two thirds of Skylake's
/// 1536, since rows of one length fall into few of its sets.
const PAGE: f64 = 4096.0;
const TRANSLATIONS: f64 = 1024.0;

struct Cache {
    /// The bytes that it holds, and those of one line.
    room: f64,
    line: f64,
    /// The cycles to fill a line from the next level, and the lines that starting a run costs.
    per_line: f64,
    per_run: f64,
}

/// The memory that a stream touches: runs of neighbouring lines.
#[derive(Clone, Copy)]
struct Footprint {
    runs: f64,
    lines_per_run: f64,
}

impl Footprint {
    fn new(stream: &Stream, spans: &[f64], line: f64) -> Footprint {
        let mut moves: Vec<(f64, f64)> =
            stream.distances.iter().copied().zip(spans.iter().copied()).collect();
        moves.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut runs, mut bytes) = (1.0, stream.bytes);
        for alike in moves.chunk_by(|a, b| a.0 == b.0) {
            let (step, further) =
                (alike[0].0, alike.iter().map(|(_, span)| span - 1.0).sum::<f64>());
            if step <= bytes.max(line) {
                bytes += step * further;
            } else {
                runs *= further + 1.0;
            }
        }
        // A run rarely starts where a line does.
        Footprint { runs, lines_per_run: (bytes.min(stream.capacity) - stream.bytes) / line + 1.0 }
    }

    fn lines(self) -> f64 {
        self.runs * self.lines_per_run
    }
}

impl Leaf<'_> {
    /// Returns the spans of the level at `position`; past the last one, those of its body.
    fn spans_at(&self, position: usize) -> &[f64] {
        self.levels.get(position).map_or(&self.spans, |level| &level.spans)
    }

    /// Returns one stream for each set of neighbouring accesses, such as those of a stencil.
    fn distinct_streams(&self) -> impl Iterator<Item = &Stream> {
        let is_first = |&(index, stream): &(usize, &Stream)| {
            !self.streams[..index]
                .iter()
                .any(|other| other.storage == stream.storage && other.steps == stream.steps)
        };
        self.streams
            .iter()
            .enumerate()
            .filter(is_first)
            .map(|(_, stream)| stream)
            .filter(|stream| !stream.is_register && !stream.is_erratic)
    }

    /// Returns the length of the runs in which a stream is met, in the order of time.
    fn run_length(&self, stream: &Stream) -> f64 {
        if stream.is_panel {
            return stream.capacity / LINE;
        }
        let footprint = |position| Footprint::new(stream, self.spans_at(position), LINE);
        let met = (0..=self.levels.len()).rev().map(footprint).find(|it| it.runs > MAX_RUNS);
        met.unwrap_or_else(|| footprint(0)).lines_per_run
    }
}

/// Returns the bytes of the lines that one iteration of each loop touches.
fn iteration_bytes(leaves: &[Leaf<'_>], line: f64) -> BTreeMap<usize, f64> {
    let mut by_storage = BTreeMap::new();
    for leaf in leaves {
        for (position, level) in leaf.levels.iter().enumerate() {
            let lines = |stream| Footprint::new(stream, leaf.spans_at(position + 1), line).lines();
            for stream in leaf.distinct_streams() {
                let most: &mut f64 = by_storage.entry((level.id, stream.storage)).or_default();
                *most = most.max(lines(stream));
            }
        }
    }
    let mut bytes = BTreeMap::new();
    for ((id, _), lines) in by_storage {
        *bytes.entry(id).or_default() += lines * line;
    }
    bytes
}

/// Returns the cycles of each leaf, if this share of the branches on data is taken.
pub(super) fn cycles(
    leaves: &[Leaf<'_>],
    sizes: [u64; 3],
    prices: &Prices,
    density: f64,
) -> Vec<f64> {
    let cache =
        |size: f64, line, per_line, per_run| Cache { room: USABLE * size, line, per_line, per_run };
    let [of_lines, of_pages] = [LINE, PAGE].map(|line| iteration_bytes(leaves, line));
    let caches = [
        (cache(sizes[0] as f64, LINE, prices.first_fill, prices.first_run), &of_lines),
        (cache(sizes[1] as f64, LINE, prices.second_fill, prices.second_run), &of_lines),
        (cache(sizes[2] as f64, LINE, prices.third_fill, prices.third_run), &of_lines),
        (cache(TRANSLATIONS * PAGE, PAGE, prices.page_walk, 0.0), &of_pages),
    ];
    // The statements of one loop share what it fetches: only more than an earlier one paid is charged.
    let mut paid: BTreeMap<(usize, usize, usize), f64> = BTreeMap::new();
    let mut of_leaf = |leaf: &Leaf<'_>| {
        let streams: Vec<_> =
            leaf.distinct_streams().map(|stream| (stream, leaf.run_length(stream))).collect();
        let mut total = 0.0;
        for (number, (cache, bytes)) in caches.iter().enumerate() {
            let fits =
                |level: &Level| bytes.get(&level.id).is_none_or(|&bytes| bytes <= cache.room);
            let position = leaf.levels.iter().position(fits).unwrap_or(leaf.levels.len() - 1);
            if position == 0 {
                // The caller has probably touched the data.
                continue;
            }
            let repeats: f64 = leaf.levels[..position].iter().map(|level| level.trips).product();
            let mut own: BTreeMap<usize, f64> = BTreeMap::new();
            for &(stream, run) in streams.iter().filter(|(it, _)| it.capacity > cache.room / 2.0) {
                let share = match stream.is_conditional {
                    true => (density * LINE / stream.bytes).min(1.0),
                    false => 1.0,
                };
                let lines =
                    share * Footprint::new(stream, leaf.spans_at(position), cache.line).lines();
                *own.entry(stream.storage).or_default() +=
                    repeats * lines * cache.per_line * (1.0 + cache.per_run / run);
            }
            for (storage, cycles) in own {
                let paid = paid.entry((number, leaf.levels[position].id, storage)).or_default();
                total += (cycles - *paid).max(0.0);
                *paid = paid.max(cycles);
            }
        }
        total
    };
    leaves.iter().map(&mut of_leaf).collect()
}
