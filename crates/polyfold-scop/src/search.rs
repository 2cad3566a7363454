//! Chooses the regions of a function.
//!
//! A candidate is a run of sibling loops that follow one another. When it has no model, it is cut
//! at the obstacle and the pieces are tried; when a single nest has none, its inner loops are.

use polyfold_ir::{BlockId, Function, LoopId, Uses, ValueId};
use polyfold_scev::Evolution;
use presburger::Budget;

use crate::attempt::{Attempt, Growths, RetryState, Stop, Version, reject_all};
use crate::outline::{Analyses, Outline};
use crate::print::Log;
use crate::symbols::Symbols;
use crate::tally::Tallies;
use crate::trace::Tracer;
use crate::{Obstacle, Region, Rejection, Scop, build, pragmas, prepare, print, screen};

/// The most nests in one region.
const MAX_NESTS: usize = 12;

/// The most attempts at one candidate, each of which learns from the wrong guesses of the last.
const MAX_ATTEMPTS: usize = 24;

/// The work that one candidate may cost, in the units of [`Budget`].
const WORK_PER_CANDIDATE: u64 = 4_000_000;

/// The answers for which scalar evolution may study loops and branches. It only supplies hints and ranges.
const EVOLUTION_PER_CANDIDATE: usize = 2000;

/// The regions of one function, offered one at a time. The function must not change in between.
///
/// Regions that have a model do not overlap, unless [`Search::retry_parts`] asks for that,
/// or they are versions of one region. Versions follow one another, and differ in what their guards
/// expect: arrays in row-major or in column-major order, the signs of strides, the step of a window.
#[derive(Debug)]
pub struct Search {
    /// The headers of each candidate's outermost loops. The last candidate is next.
    pending: Vec<Vec<BlockId>>,
    /// The candidates within the region that was offered last.
    parts: Vec<Vec<BlockId>>,
    /// The other versions of the region that was offered last.
    versions: std::vec::IntoIter<Scop>,
    analyses: Analyses,
    log: Log,
}

impl Search {
    /// Starts on the loops that `function` has now. It gives each a preheader, splits or unrolls some
    /// and keeps small objects in registers, so pass a copy of a function that may have to stay as it is.
    pub fn new(function: &mut Function) -> Search {
        prepare::prepare(function);
        let mut analyses = Analyses::new(function);
        analyses.tallies = Tallies::new(function, &analyses.failures(function));
        if analyses.tallies.flag.is_some() {
            analyses.uses = Uses::new(function);
        }
        let mut pending = runs(&analyses, analyses.loops.roots());
        pending.reverse();
        Search {
            pending,
            parts: Vec::new(),
            versions: Default::default(),
            analyses,
            log: Log::default(),
        }
    }

    /// Returns the next region's model, or why a nest has none.
    pub fn next(&mut self, function: &Function) -> Option<Result<Scop, Rejection>> {
        self.parts.clear();
        if let Some(version) = self.versions.next() {
            return Some(Ok(version));
        }
        let analyses = &self.analyses;
        loop {
            let headers = self.pending.pop()?;
            let nests = headers.iter().map(|&h| analyses.loops.with_header(h));
            let nests: Vec<LoopId> = nests.flatten().collect();
            if nests.is_empty() {
                continue;
            }
            let (obstacle, culprit) = match versions(function, analyses, &nests, &self.log) {
                Ok((scop, others)) => {
                    self.versions = others.into_iter();
                    self.parts = parts(function, analyses, &nests, None);
                    return Some(Ok(scop));
                }
                Err(Stop::Rejected { obstacle, culprit }) => (obstacle, culprit),
                Err(Stop::Retry(_)) => (Obstacle::TooManyGuesses, None),
            };
            let parts = parts(function, analyses, &nests, culprit);
            self.pending.extend(parts.into_iter().rev());
            if nests.len() == 1 || obstacle.is_fault() {
                return Some(Err(rejection(function, analyses, nests[0], obstacle, culprit)));
            }
        }
    }

    /// Offers the nests, or else the inner loops, of the last region next. That region must have
    /// been left as it was.
    pub fn retry_parts(&mut self) {
        self.pending.extend(self.parts.drain(..).rev());
    }

    /// Takes note that a region gets new code, in a copy of `function`. Later models then share no
    /// block with it, and use none of its values but the live ones.
    pub fn bypass(&mut self, function: &Function, region: &Region) {
        let Analyses { bypassed_values, bypassed_blocks, .. } = &mut self.analyses;
        bypassed_blocks.extend(region.blocks.iter().chain([&region.entry]));
        bypassed_values.extend(region.blocks.iter().flat_map(|&block| function.insts(block)));
        region.live_outs.iter().for_each(|(value, _)| _ = bypassed_values.remove(value));
    }

    /// Returns the text of every stage of every attempt that it takes to offer all that is left,
    /// with the models and the rejections.
    pub fn stages(mut self, function: &Function) -> String {
        self.log = Log::kept();
        while let Some(found) = self.next(function) {
            self.log.stage(|| match &found {
                Ok(scop) => scop.display(function).to_string(),
                Err(rejection) => format!("rejected: {rejection}\n"),
            });
        }
        self.log.into_text()
    }

    /// Returns all that is left to offer.
    pub fn all(mut self, function: &Function) -> Vec<Result<Scop, Rejection>> {
        std::iter::from_fn(|| self.next(function)).collect()
    }
}

/// Returns the model of a candidate, and its other versions.
fn versions(
    function: &Function,
    analyses: &Analyses,
    nests: &[LoopId],
    log: &Log,
) -> Attempt<(Scop, Vec<Scop>)> {
    let model = |retry: &mut RetryState| {
        Budget::new(WORK_PER_CANDIDATE).run(|| model(function, analyses, nests, retry, log))
    };
    let is_fault = |it: &Attempt<Scop>| matches!(it, Err(Stop::Rejected { obstacle, .. }) if obstacle.is_fault());
    let mut retry = RetryState::default();
    let mut all = vec![model(&mut retry)];
    if let Ok((_, growths)) = &all[0]
        && !growths.is_empty()
    {
        all.push(model(&mut RetryState { growths: growths.clone(), ..RetryState::default() }));
    }
    let others = retry.others.into_iter().filter(|&it| it != Version::default());
    all.extend(others.map(|version| model(&mut RetryState::new(version))));
    let mut all = Vec::from_iter(all.into_iter().map(|it| it.map(|(scop, _)| scop)));
    if let Some(fault) = all.iter().position(is_fault) {
        all.swap_remove(fault)?;
    }
    let first = all.remove(all.iter().position(Result::is_ok).unwrap_or(0))?;
    // Later regions may use just the values that all versions hand on.
    let results = |it: &Scop| Vec::from_iter(it.region.live_outs.iter().map(|(value, _)| *value));
    let others = all.into_iter().flatten().filter(|it| results(it) == results(&first)).collect();
    Ok((first, others))
}

fn model(
    function: &Function,
    analyses: &Analyses,
    nests: &[LoopId],
    retry: &mut RetryState,
    log: &Log,
) -> Attempt<(Scop, Growths)> {
    let outline = Outline::new(function, analyses, nests)?;
    screen::screen(function, analyses, &outline)?;
    let symbols = Symbols::new(outline.depth)?;
    let Analyses { cfg, dominators, loops, index, .. } = analyses;
    let mut evolution = Evolution::indexed(function, cfg, dominators, loops, index);
    evolution.limit_work(EVOLUTION_PER_CANDIDATE);
    evolution.start_after(outline.entry());

    for _ in 0..MAX_ATTEMPTS {
        let mut tracer = Tracer::new(analyses, &outline, &symbols, &mut evolution, retry);
        match build::build(&mut tracer, log) {
            Err(Stop::Retry(correction)) => {
                log.stage(|| print::correction(&tracer, &correction));
                retry.apply(*correction);
            }
            outcome => return outcome,
        }
    }
    reject_all(Obstacle::TooManyGuesses)
}

fn rejection(
    function: &Function,
    analyses: &Analyses,
    nest: LoopId,
    obstacle: Obstacle,
    culprit: Option<ValueId>,
) -> Rejection {
    let loops = &analyses.loops;
    let header = loops[nest].header;
    let mut places = culprit.iter().chain(function.insts(header));
    let blocks = loops[nest].blocks.iter();
    Rejection {
        header,
        loops: blocks.filter_map(|&b| loops.with_header(b)).count(),
        obstacle,
        culprit,
        location: places.find_map(|&inst| function.source_location(inst)),
    }
}

/// Returns the candidates that are left when `nests` cannot be one region.
fn parts(
    function: &Function,
    analyses: &Analyses,
    nests: &[LoopId],
    culprit: Option<ValueId>,
) -> Vec<Vec<BlockId>> {
    let Analyses { loops, cfg, .. } = analyses;
    if let [only] = *nests {
        return match pragmas::directive(function, loops, only) {
            Some(_) => Vec::new(),
            None => runs(analyses, &loops[only].children),
        };
    }
    let pieces: Vec<&[LoopId]> = match culprit.and_then(|inst| function.block_of(inst)) {
        None => nests.chunks(1).collect(),
        Some(block) => match nests.iter().position(|&nest| loops.contains(nest, block)) {
            Some(at) => vec![&nests[..at], &nests[at..=at], &nests[at + 1..]],
            None => {
                let at = nests.partition_point(|&n| cfg.rank(loops[n].header) < cfg.rank(block));
                let (before, after) = nests.split_at(at.clamp(1, nests.len() - 1));
                vec![before, after]
            }
        },
    };
    let candidates = pieces.into_iter().flat_map(|piece| runs(analyses, piece));
    candidates.collect()
}

/// Cuts sibling loops into runs in which each can be reached from an earlier one. So the clones
/// that unswitching makes, which exclude each other or end in a panic, are regions of their own.
fn runs(analyses: &Analyses, siblings: &[LoopId]) -> Vec<Vec<BlockId>> {
    let mut runs: Vec<Vec<BlockId>> = Vec::new();
    for &sibling in siblings {
        let header = analyses.loops[sibling].header;
        let follows = |run: &[BlockId]| {
            let before = analyses.leading_to([header], run[0]);
            run.iter().any(|earlier| before.contains(earlier))
        };
        let mut alike = runs.iter_mut().rev();
        match alike.find(|run| analyses.can_return(run[0]) == analyses.can_return(header)) {
            Some(run) if run.len() < MAX_NESTS && follows(run) => run.push(header),
            _ => runs.push(vec![header]),
        }
    }
    runs
}
