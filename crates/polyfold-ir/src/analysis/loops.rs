//! Natural loops.
//!
//! An edge to a block that dominates its source is a back edge, from a latch to a header. The loop
//! of a header is every block that reaches one of its latches without passing the header. Headers
//! are visited innermost first, and the backward walk steps over each inner loop at once. A cycle
//! with several entries has no back edge and is not a loop.

use crate::{BlockId, Cfg, Dominators, Function};

id! {
    /// A loop of one function. Ids follow the reverse postorder of the headers.
    LoopId
}

impl LoopId {
    /// Returns the next id. Past the last loop of a function, it can name one that a model adds.
    #[must_use]
    pub fn next(self) -> LoopId {
        LoopId::new(self.index() + 1)
    }
}

/// A natural loop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loop {
    /// The block through which it is entered.
    pub header: BlockId,
    /// The blocks that branch back to the header.
    pub latches: Vec<BlockId>,
    /// Its blocks, those of inner loops included, in reverse postorder.
    pub blocks: Vec<BlockId>,
    /// The edges that leave it, in the order of their sources in `blocks`.
    pub exits: Vec<(BlockId, BlockId)>,
    /// The reachable blocks outside it that branch to the header.
    pub entries: Vec<BlockId>,
    /// The loop that directly contains it.
    pub parent: Option<LoopId>,
    /// The loops directly inside it, in reverse postorder.
    pub children: Vec<LoopId>,
    /// The number of loops that contain it, itself included.
    pub depth: u32,
}

impl Loop {
    /// Returns the latch, if there is only one.
    pub fn latch(&self) -> Option<BlockId> {
        self.latches.first().copied().filter(|_| self.latches.len() == 1)
    }

    /// Returns the block that enters the loop, if there is only one. It may branch elsewhere too.
    pub fn entry(&self) -> Option<BlockId> {
        self.entries.first().copied().filter(|_| self.entries.len() == 1)
    }
}

/// The forest of the natural loops of a function. Index it by [`LoopId`].
#[derive(Clone, Debug)]
pub struct Loops {
    loops: Vec<Loop>,
    roots: Vec<LoopId>,
    innermost: Vec<Option<LoopId>>,
}

impl Loops {
    /// Finds the loops of a function.
    pub fn new(function: &Function, cfg: &Cfg, dominators: &Dominators) -> Loops {
        let mut forest = Loops::nested(function, cfg, dominators);
        cfg.reverse_postorder().iter().for_each(|&block| forest.list_block(block, cfg));
        forest
    }

    /// Returns the depth of the deepest loop, or 0. Unlike [`Loops::new`], which lists a block in each
    /// loop around it, this does not slow down with the depth.
    pub fn max_depth(function: &Function, cfg: &Cfg, dominators: &Dominators) -> u32 {
        let loops = Loops::nested(function, cfg, dominators).loops;
        loops.iter().map(|each| each.depth).max().unwrap_or(0)
    }

    /// Returns the forest without the lists of blocks and exits.
    fn nested(function: &Function, cfg: &Cfg, dominators: &Dominators) -> Loops {
        let headers = cfg.reverse_postorder().iter();
        let mut forest = Loops {
            loops: headers.filter_map(|&header| loop_at(header, cfg, dominators)).collect(),
            roots: Vec::new(),
            innermost: vec![None; function.block_count()],
        };
        forest.ids().rev().for_each(|id| forest.claim_blocks(id, cfg));
        for id in forest.ids() {
            match forest[id].parent {
                Some(parent) => {
                    forest.loops[id.index()].depth = forest[parent].depth + 1;
                    forest.loops[parent.index()].children.push(id);
                }
                None => forest.roots.push(id),
            }
        }
        forest
    }

    fn claim_blocks(&mut self, id: LoopId, cfg: &Cfg) {
        self.innermost[self.loops[id.index()].header.index()] = Some(id);
        let mut pending = self[id].latches.clone();
        while let Some(block) = pending.pop() {
            match self.enclosing(block).last() {
                None => {
                    self.innermost[block.index()] = Some(id);
                    pending
                        .extend(cfg.predecessors(block).iter().filter(|&&p| cfg.is_reachable(p)));
                }
                Some(inner) if inner != id => {
                    self.loops[inner.index()].parent = Some(id);
                    pending.extend(&self[inner].entries);
                }
                Some(_) => {}
            }
        }
    }

    fn list_block(&mut self, block: BlockId, cfg: &Cfg) {
        let mut leaving = cfg.successors(block).to_vec();
        let mut around = self.innermost(block);
        while let Some(id) = around {
            leaving.retain(|&target| !self.contains(id, target));
            let data = &mut self.loops[id.index()];
            data.blocks.push(block);
            data.exits.extend(leaving.iter().map(|&target| (block, target)));
            around = data.parent;
        }
    }

    /// Iterates over all loops, each before those inside it.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = LoopId> + ExactSizeIterator + use<> {
        (0..self.loops.len()).map(LoopId::new)
    }

    /// Returns the outermost loops, in reverse postorder.
    pub fn roots(&self) -> &[LoopId] {
        &self.roots
    }

    /// Returns the innermost loop that contains a block.
    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block.index()]
    }

    /// Returns the loop whose header is `block`.
    pub fn with_header(&self, block: BlockId) -> Option<LoopId> {
        self.innermost(block).filter(|&id| self[id].header == block)
    }

    /// Iterates over the loops that contain a block, innermost first.
    pub fn enclosing(&self, block: BlockId) -> impl Iterator<Item = LoopId> {
        std::iter::successors(self.innermost(block), |&id| self[id].parent)
    }

    /// Returns whether a loop contains a block.
    pub fn contains(&self, id: LoopId, block: BlockId) -> bool {
        self.innermost(block).is_some_and(|inner| self.contains_loop(id, inner))
    }

    /// Returns whether `inner` is `outer` or lies inside it.
    pub fn contains_loop(&self, outer: LoopId, inner: LoopId) -> bool {
        let mut around = std::iter::successors(Some(inner), |&id| self[id].parent);
        around.find(|&id| id <= outer) == Some(outer)
    }
}

fn loop_at(header: BlockId, cfg: &Cfg, dominators: &Dominators) -> Option<Loop> {
    let sources = cfg.predecessors(header).iter().filter(|&&source| cfg.is_reachable(source));
    let (latches, entries): (Vec<_>, _) =
        sources.partition(|&&from| dominators.dominates(header, from));
    (!latches.is_empty()).then_some(Loop {
        header,
        latches,
        blocks: Vec::new(),
        exits: Vec::new(),
        entries,
        parent: None,
        children: Vec::new(),
        depth: 1,
    })
}

impl std::ops::Index<LoopId> for Loops {
    type Output = Loop;

    fn index(&self, id: LoopId) -> &Loop {
        &self.loops[id.index()]
    }
}
