//! The control flow of a candidate region.
//!
//! A *level* is the body of a loop, or the top of the region. Its *members* are its own blocks and
//! its inner loops, each of which its header stands for. Without back edges the members form an
//! acyclic graph, in which the *join* of a member is the first one that all paths from it reach.
//!
//! An edge *aborts* if it leads to code that never returns, as a panic does. Such edges are no
//! part of the graph: the guard will show that they are not taken.

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{BlockId, Cfg, Dominators, Function, LoopId, Loops, Op, Uses, ValueId};

use crate::attempt::{Attempt, reject, reject_all};
use crate::rejection::{Obstacle, Quantity};
use crate::tally::Tallies;

/// The deepest nest that is modelled.
const MAX_DEPTH: usize = 12;

/// The most instructions in a region.
const MAX_INSTRUCTIONS: usize = 20_000;

/// What is known of the whole function.
#[derive(Debug)]
pub(crate) struct Analyses {
    pub(crate) cfg: Cfg,
    pub(crate) dominators: Dominators,
    pub(crate) loops: Loops,
    pub(crate) uses: Uses,
    pub(crate) index: polyfold_scev::Index,
    /// The values of the regions that have new code, but for those that it hands on. They do not
    /// reach a later region, so its guard must do without them.
    pub(crate) bypassed_values: HashSet<ValueId>,
    /// The blocks of those regions, with their entries.
    pub(crate) bypassed_blocks: HashSet<BlockId>,
    /// What a rehearsal needs for each check.
    pub(crate) tallies: Tallies,
    /// The blocks from which the function can return.
    returning: HashSet<BlockId>,
    /// Those from which it can do so without catching an exception or a panic.
    untroubled: HashSet<BlockId>,
}

impl Analyses {
    pub(crate) fn new(function: &Function) -> Analyses {
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(function, &cfg);
        let returns =
            |&b: &BlockId| matches!(function.op(function.terminator(b)), Some(Op::Ret { .. }));
        let last = function.blocks().iter().copied().filter(returns);
        let normal_sources = |block| {
            let unwinds = |from| matches!(function.op(function.terminator(from)), Some(&Op::Invoke { unwind, .. }) if unwind == block);
            cfg.predecessors(block).iter().copied().filter(|&from| !unwinds(from)).collect()
        };
        Analyses {
            untroubled: closure(last.clone(), normal_sources),
            loops: Loops::new(function, &cfg, &dominators),
            uses: Uses::new(function),
            index: polyfold_scev::Index::new(function, &cfg),
            bypassed_values: HashSet::new(),
            bypassed_blocks: HashSet::new(),
            tallies: Tallies::default(),
            returning: closure(last, |block| cfg.predecessors(block).to_vec()),
            cfg,
            dominators,
        }
    }

    /// Returns the blocks that reach one of `targets` by paths that stay at or after `first` in
    /// reverse postorder, and take no back edge of a loop around `first`.
    pub(crate) fn leading_to(
        &self,
        targets: impl IntoIterator<Item = BlockId>,
        first: BlockId,
    ) -> HashSet<BlockId> {
        let start = self.cfg.rank(first);
        closure(targets, |block| {
            let sources = self.cfg.predecessors(block).iter().copied();
            let later = sources.filter(|&source| block != first && self.cfg.rank(source) >= start);
            later.collect()
        })
    }

    /// Returns whether the function can return once it has reached a block.
    pub(crate) fn can_return(&self, block: BlockId) -> bool {
        self.returning.contains(&block)
    }

    /// Returns the edges on which the checks in loops fail.
    pub(crate) fn failures(&self, function: &Function) -> Vec<(BlockId, BlockId)> {
        let exits = self.loops.roots().iter().flat_map(|&id| &self.loops[id].exits).copied();
        exits.filter(|&(from, to)| self.aborts(function, from, to)).collect()
    }

    /// Returns whether an edge leads to a panic or the like, and is not just how the code ends.
    fn aborts(&self, function: &Function, from: BlockId, to: BlockId) -> bool {
        if let Some(blocks) =
            [&self.untroubled, &self.returning].iter().find(|it| it.contains(&from))
        {
            return !blocks.contains(&to);
        }
        // Here nothing returns, so only a dead end beside a path that goes on is suspect, and not
        // if it is the one way out of a loop.
        let is_last_resort =
            self.loops.innermost(from).is_some_and(|id| self.loops[id].exits.len() == 1);
        let dead_end = |b| matches!(function.op(function.terminator(b)), Some(Op::Unreachable));
        let goes_on = |&b: &BlockId| !dead_end(b) && !self.dominators.dominates(b, from);
        dead_end(to) && !is_last_resort && self.cfg.successors(from).iter().any(goes_on)
    }
}

/// Returns `seeds` and all that `next` leads to from them.
pub(crate) fn closure(
    seeds: impl IntoIterator<Item = BlockId>,
    next: impl Fn(BlockId) -> Vec<BlockId>,
) -> HashSet<BlockId> {
    let (mut found, mut pending) = (HashSet::new(), Vec::from_iter(seeds));
    while let Some(block) = pending.pop() {
        if found.insert(block) {
            pending.extend(next(block));
        }
    }
    found
}

/// The body of a loop of the region, or `None` for the top of the region.
pub(crate) type Level = Option<LoopId>;

/// The blocks and loops of a candidate region.
#[derive(Debug, Default)]
pub(crate) struct Outline {
    /// The entry and then the other blocks. Those of a loop are together, and edges go forward
    /// unless they are back edges.
    pub(crate) blocks: Vec<BlockId>,
    /// The loops in the order of their headers.
    pub(crate) loops: Vec<LoopId>,
    /// The depth of the deepest loop.
    pub(crate) depth: usize,
    /// The loops of the region around each block, outermost first.
    nests: HashMap<BlockId, Vec<LoopId>>,
    /// The place of each instruction in the order of `blocks`.
    places: HashMap<ValueId, usize>,
    members: HashMap<Level, Vec<BlockId>>,
    /// The join of each member that dominates all between them.
    joins: HashMap<(Level, BlockId), BlockId>,
    /// The converse of `joins`, in the order of the members.
    heads: HashMap<(Level, BlockId), Vec<BlockId>>,
    aborts: HashSet<(BlockId, BlockId)>,
}

impl Outline {
    /// Outlines the smallest region that holds some sibling loops.
    pub(crate) fn new(
        function: &Function,
        analyses: &Analyses,
        nests: &[LoopId],
    ) -> Attempt<Outline> {
        let Analyses { cfg, dominators, loops, .. } = analyses;
        let mut entry = loops[nests[0]].entries[0];
        for &from in nests.iter().flat_map(|&nest| &loops[nest].entries) {
            entry = dominators.common(entry, from);
        }
        let parent = loops[nests[0]].parent;
        if loops.innermost(entry) != parent {
            return reject_all(Obstacle::FixedEntry);
        }
        let looped = nests.iter().flat_map(|&nest| &loops[nest].blocks).copied();
        let mut blocks = Vec::from_iter(analyses.leading_to(looped, entry));
        blocks.sort_by_key(|&block| cfg.rank(block));
        if blocks.iter().any(|block| analyses.bypassed_blocks.contains(block)) {
            return reject_all(Obstacle::SharedBranch);
        }
        let size = blocks[1..].iter().map(|&block| function.insts(block).len());
        if size.sum::<usize>() > MAX_INSTRUCTIONS {
            return reject_all(Obstacle::TooLarge(Quantity::Instructions, MAX_INSTRUCTIONS));
        }
        let mut outline = Outline::default();
        for &block in &blocks {
            let around = loops.enclosing(block).take_while(|&id| Some(id) != parent);
            let mut around: Vec<_> = around.collect();
            around.reverse();
            if around.first().is_some_and(|nest| !nests.contains(nest)) {
                return reject(function.terminator(block), Obstacle::LoopBetween);
            }
            outline.add(block, around, loops);
        }
        if outline.depth > MAX_DEPTH {
            return reject_all(Obstacle::TooLarge(Quantity::Depth, MAX_DEPTH));
        }
        outline.arrange(None, function, loops);
        outline.classify_edges(function, analyses)?;
        for level in outline.levels() {
            outline.find_joins(level, analyses);
        }
        Ok(outline)
    }

    fn add(&mut self, block: BlockId, around: Vec<LoopId>, loops: &Loops) {
        let mut levels = around.iter().rev().copied();
        let own = levels.next();
        self.members.entry(own).or_default().push(block);
        if own.is_some_and(|id| loops[id].header == block) {
            self.members.entry(levels.next()).or_default().push(block);
        }
        self.depth = self.depth.max(around.len());
        self.nests.insert(block, around);
    }

    fn arrange(&mut self, level: Level, function: &Function, loops: &Loops) {
        self.loops.extend(level);
        for member in self.members(level).to_vec() {
            if let Some(inner) = self.inner_loop(level, member, loops) {
                self.arrange(Some(inner), function, loops);
                continue;
            }
            self.blocks.push(member);
            let insts = function.insts(member);
            let skipped = if member == self.entry() { insts.len() - 1 } else { 0 };
            for &inst in &insts[skipped..] {
                self.places.insert(inst, self.places.len());
            }
        }
    }

    fn classify_edges(&mut self, function: &Function, analyses: &Analyses) -> Attempt<()> {
        let Analyses { cfg, dominators, loops, .. } = analyses;
        for &from in &self.blocks {
            for &to in cfg.successors(from) {
                if to == self.entry() || !self.nests.contains_key(&to) {
                    if analyses.aborts(function, from, to) {
                        self.aborts.insert((from, to));
                    }
                } else if cfg.rank(to) <= cfg.rank(from) && !dominators.dominates(to, from) {
                    return reject(function.terminator(from), Obstacle::Irreducible);
                }
            }
        }
        let mut headers = self.loops.iter().map(|&id| &loops[id]);
        let stray = |&block: &BlockId| !dominators.dominates(self.entry(), block);
        if headers.any(|l| l.entry().is_none() || l.latch().is_none())
            || self.blocks.iter().any(stray)
        {
            return reject_all(Obstacle::FixedEntry);
        }
        Ok(())
    }

    /// Finds post-dominators from the last member to the first, as for any acyclic graph.
    fn find_joins(&mut self, level: Level, analyses: &Analyses) {
        let Analyses { cfg, loops, dominators, .. } = analyses;
        let members = self.members(level).to_vec();
        let position: HashMap<_, _> = members.iter().copied().zip(0..).collect();
        let end = members.len();
        let (mut joins, mut next) = (vec![end; end], vec![Vec::new(); end]);
        for (at, &member) in members.iter().enumerate().rev() {
            let edges = match self.inner_loop(level, member, loops) {
                Some(inner) => loops[inner].exits.clone(),
                None => cfg.successors(member).iter().map(|&to| (member, to)).collect(),
            };
            let targets = edges.iter().filter(|&&(from, to)| !self.aborts(from, to));
            let targets = targets.map(|(_, to)| position.get(to).copied().filter(|&p| p > at));
            next[at] = targets.map(|to| to.unwrap_or(end)).collect();
            let join = next[at].iter().copied().reduce(|mut a, mut b| {
                while a != b {
                    (a, b) = (joins[a.min(b)], a.max(b));
                }
                a
            });
            joins[at] = join.unwrap_or(end);
            let Some(&join) = members.get(joins[at]) else {
                continue;
            };
            let is_own = |other: usize| dominators.dominates(member, members[other]);
            let mut onward =
                (at..joins[at]).filter(|&other| is_own(other)).flat_map(|other| &next[other]);
            if onward.all(|&to| to == joins[at] || (to < joins[at] && is_own(to))) {
                self.joins.insert((level, member), join);
                self.heads.entry((level, join)).or_default().insert(0, member);
            }
        }
    }

    fn levels(&self) -> Vec<Level> {
        self.loops.iter().copied().map(Some).chain([None]).collect()
    }

    pub(crate) fn entry(&self) -> BlockId {
        self.members[&None][0]
    }

    /// Returns whether a block is in the region and is not its entry.
    pub(crate) fn contains(&self, block: BlockId) -> bool {
        block != self.entry() && self.nests.contains_key(&block)
    }

    /// Returns whether a value is an instruction of the region.
    pub(crate) fn defines(&self, value: ValueId) -> bool {
        self.places.contains_key(&value)
    }

    /// Iterates over the instructions of the region, in order.
    pub(crate) fn instructions(&self, function: &Function) -> impl Iterator<Item = ValueId> {
        let all = self.blocks.iter().flat_map(|&block| function.insts(block));
        all.copied().filter(|&inst| self.defines(inst))
    }

    /// Returns how many instructions of the region come before one.
    pub(crate) fn place(&self, inst: ValueId) -> usize {
        self.places[&inst]
    }

    /// Returns the loops of the region around a block, outermost first; none outside the region.
    pub(crate) fn nest(&self, block: BlockId) -> &[LoopId] {
        self.nests.get(&block).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn level(&self, block: BlockId) -> Level {
        self.nest(block).last().copied()
    }

    pub(crate) fn members(&self, level: Level) -> &[BlockId] {
        &self.members[&level]
    }

    /// Returns the loop that a member of a level stands for, unless it is a plain block.
    pub(crate) fn inner_loop(
        &self,
        level: Level,
        member: BlockId,
        loops: &Loops,
    ) -> Option<LoopId> {
        loops.with_header(member).filter(|_| self.level(member) != level)
    }

    /// Returns the members between one and its join, and the join, if only it leads to them.
    pub(crate) fn between(
        &self,
        level: Level,
        head: BlockId,
        dominators: &Dominators,
    ) -> Option<(Vec<BlockId>, BlockId)> {
        let join = *self.joins.get(&(level, head))?;
        let before = self.members(level).iter().copied().take_while(|&member| member != join);
        let inside = before.filter(|&member| member != head && dominators.dominates(head, member));
        Some((inside.collect(), join))
    }

    /// Returns the members whose join is `block`, and that alone lead to all between.
    pub(crate) fn heads(&self, level: Level, block: BlockId) -> &[BlockId] {
        self.heads.get(&(level, block)).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn aborts(&self, from: BlockId, to: BlockId) -> bool {
        self.aborts.contains(&(from, to))
    }

    /// Returns the successors of a block by edges that do not abort.
    pub(crate) fn successors(&self, cfg: &Cfg, block: BlockId) -> Vec<BlockId> {
        let all = cfg.successors(block).iter().copied();
        all.filter(|&to| !self.aborts(block, to)).collect()
    }
}
