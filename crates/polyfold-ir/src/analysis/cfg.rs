//! The control-flow graph.

use smallvec::SmallVec;

use crate::{BlockId, Function};

pub(super) type Edges = SmallVec<[BlockId; 4]>;

/// The edges between blocks, in both directions. Parallel edges count once.
#[derive(Clone, Debug)]
pub struct Cfg {
    pub(super) successors: Vec<Edges>,
    pub(super) predecessors: Vec<Edges>,
    order: Vec<BlockId>,
    rank: Vec<Option<u32>>,
}

impl Cfg {
    /// Builds the graph of a function.
    pub fn new(function: &Function) -> Cfg {
        let mut successors = vec![Edges::new(); function.block_count()];
        let mut predecessors = successors.clone();
        for &block in function.blocks() {
            for target in function.successors(block) {
                if predecessors[target.index()].last() != Some(&block) {
                    predecessors[target.index()].push(block);
                    successors[block.index()].push(target);
                }
            }
        }
        let mut order = Search::new(&successors, function.entry()).postorder;
        order.reverse();
        let mut rank = vec![None; successors.len()];
        (0..).zip(&order).for_each(|(at, block)| rank[block.index()] = Some(at));
        Cfg { successors, predecessors, order, rank }
    }

    /// Returns the blocks that `block` branches to.
    pub fn successors(&self, block: BlockId) -> &[BlockId] {
        &self.successors[block.index()]
    }

    /// Returns the blocks that branch to `block`, unreachable ones included.
    pub fn predecessors(&self, block: BlockId) -> &[BlockId] {
        &self.predecessors[block.index()]
    }

    /// Returns the reachable blocks, each before its successors but for edges that close a cycle.
    pub fn reverse_postorder(&self) -> &[BlockId] {
        &self.order
    }

    /// Returns the index of a reachable block in [`Cfg::reverse_postorder`].
    pub fn rank(&self, block: BlockId) -> Option<usize> {
        self.rank[block.index()].map(|rank| rank as usize)
    }

    /// Returns whether a path leads from the entry to `block`.
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.rank(block).is_some()
    }
}

/// A depth-first search, on an explicit stack.
pub(super) struct Search {
    /// Each node with the index in this list of its parent; the root is its own.
    pub(super) preorder: Vec<(BlockId, usize)>,
    pub(super) postorder: Vec<BlockId>,
}

impl Search {
    pub(super) fn new(edges: &[Edges], root: BlockId) -> Search {
        let mut search = Search { preorder: vec![(root, 0)], postorder: Vec::new() };
        let mut seen = vec![false; edges.len()];
        seen[root.index()] = true;
        let mut stack = vec![(0, edges[root.index()].iter())];
        while let Some((at, rest)) = stack.last_mut() {
            if let Some(&next) = rest.find(|next| !seen[next.index()]) {
                seen[next.index()] = true;
                search.preorder.push((next, *at));
                stack.push((search.preorder.len() - 1, edges[next.index()].iter()));
            } else {
                search.postorder.push(search.preorder[*at].0);
                stack.pop();
            }
        }
        search
    }
}
