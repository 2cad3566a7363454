//! The dominator tree, by the Semi-NCA algorithm (Georgiadis, Tarjan and Werneck,
//! "Finding dominators in practice", 2006).
//!
//! Number the nodes in depth-first preorder. The semidominator of `w` is the least node with a
//! path to `w` whose inner nodes all exceed `w`; it is found in decreasing order with path
//! compression. The immediate dominator of `w` is then the nearest ancestor of its parent, in the
//! tree built so far, that does not exceed its semidominator. Numbering the finished tree answers
//! each query in constant time.

use super::cfg::{Edges, Search};
use crate::{BlockId, Cfg, Function, Op, ValueId};

#[derive(Clone, Debug)]
struct Tree {
    parent: Vec<Option<BlockId>>,
    children: Vec<Edges>,
    /// The preorder and postorder numbers of each node in the tree.
    span: Vec<Option<(usize, usize)>>,
}

impl Tree {
    fn new(successors: &[Edges], predecessors: &[Edges], root: BlockId) -> Tree {
        let preorder = Search::new(successors, root).preorder;
        let semi = semidominators(&preorder, predecessors);
        let mut idom: Vec<usize> = preorder.iter().map(|&(_, parent)| parent).collect();
        let mut parent = vec![None; successors.len()];
        let mut children = vec![Edges::new(); successors.len()];
        for w in 1..preorder.len() {
            while idom[w] > semi[w] {
                idom[w] = idom[idom[w]];
            }
            let (node, dominator) = (preorder[w].0, preorder[idom[w]].0);
            parent[node.index()] = Some(dominator);
            children[dominator.index()].push(node);
        }
        let walk = Search::new(&children, root);
        let mut post = vec![0; successors.len()];
        walk.postorder.iter().enumerate().for_each(|(at, node)| post[node.index()] = at);
        let mut span = vec![None; successors.len()];
        for (at, (node, _)) in walk.preorder.iter().enumerate() {
            span[node.index()] = Some((at, post[node.index()]));
        }
        Tree { parent, children, span }
    }

    fn is_ancestor(&self, a: BlockId, b: BlockId) -> bool {
        match (self.span[a.index()], self.span[b.index()]) {
            (Some(a), Some(b)) => a.0 <= b.0 && b.1 <= a.1,
            (_, b) => b.is_none(),
        }
    }

    fn common_ancestor(&self, a: BlockId, b: BlockId) -> Option<BlockId> {
        std::iter::successors(Some(a), |a| self.parent[a.index()]).find(|&a| self.is_ancestor(a, b))
    }
}

fn semidominators(preorder: &[(BlockId, usize)], predecessors: &[Edges]) -> Vec<usize> {
    let mut number = vec![None; predecessors.len()];
    preorder.iter().enumerate().for_each(|(at, (node, _))| number[node.index()] = Some(at));
    let mut ancestor: Vec<usize> = preorder.iter().map(|&(_, parent)| parent).collect();
    let mut semi: Vec<usize> = (0..preorder.len()).collect();
    // The least semidominator on the compressed path from a node up to, but without, its ancestor.
    let mut least = semi.clone();
    let mut path = Vec::new();
    for w in (1..preorder.len()).rev() {
        for v in predecessors[preorder[w].0.index()].iter().filter_map(|v| number[v.index()]) {
            let mut top = v;
            while ancestor[top] > w {
                path.push(top);
                top = ancestor[top];
            }
            while let Some(node) = path.pop() {
                least[node] = least[node].min(least[ancestor[node]]);
                ancestor[node] = ancestor[ancestor[node]];
            }
            semi[w] = semi[w].min(least[v]);
        }
        least[w] = semi[w];
    }
    semi
}

/// Which blocks lie on every path from the entry. Everything dominates an unreachable block.
#[derive(Clone, Debug)]
pub struct Dominators {
    tree: Tree,
    /// The index of each instruction in its block.
    position: Vec<u32>,
}

impl Dominators {
    /// Builds the tree of a function.
    pub fn new(function: &Function, cfg: &Cfg) -> Dominators {
        let mut position = vec![0; function.value_count()];
        for &block in function.blocks() {
            (0..).zip(function.insts(block)).for_each(|(at, inst)| position[inst.index()] = at);
        }
        Dominators {
            tree: Tree::new(&cfg.successors, &cfg.predecessors, function.entry()),
            position,
        }
    }

    /// Returns the nearest strict dominator; `None` for the entry and for unreachable blocks.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.tree.parent[block.index()]
    }

    /// Returns the blocks whose nearest strict dominator is `block`.
    pub fn children(&self, block: BlockId) -> &[BlockId] {
        &self.tree.children[block.index()]
    }

    /// Returns whether every path from the entry to `b` meets `a`, which holds if they are equal.
    pub fn dominates(&self, a: BlockId, b: BlockId) -> bool {
        self.tree.is_ancestor(a, b)
    }

    /// Returns the nearest block that dominates both.
    pub fn common(&self, a: BlockId, b: BlockId) -> BlockId {
        self.tree.common_ancestor(a, b).unwrap_or(b)
    }

    /// Returns whether every path from the entry to `block` goes from `from` straight to `to`.
    pub fn edge_dominates(&self, cfg: &Cfg, from: BlockId, to: BlockId, block: BlockId) -> bool {
        let only_way_in = |&other: &BlockId| other == from || self.dominates(to, other);
        self.dominates(to, block) && cfg.predecessors(to).iter().all(only_way_in)
    }

    /// Returns whether `value` is computed on every path to the instruction `inst`, before it.
    /// Arguments and constants always are.
    pub fn is_available(&self, function: &Function, value: ValueId, inst: ValueId) -> bool {
        let (Some(home), Some(block)) = (function.block_of(value), function.block_of(inst)) else {
            return function.inst(value).is_none();
        };
        match function.op(value) {
            _ if self.tree.span[block.index()].is_none() => true,
            Some(&Op::Invoke { normal, .. }) => {
                self.parent(normal) == Some(home) && self.dominates(normal, block)
            }
            _ if home == block => self.position[value.index()] < self.position[inst.index()],
            _ => self.dominates(home, block),
        }
    }
}
