//! A hierarchy of bounding boxes: a balanced binary tree, whose nodes each hold a box around their
//! leaves, so that a search skips the subtrees that it cannot meet.
//!
//! Each node halves its leaves at the median of their lower ends, along the side on which that
//! leaves the most boxes wholly below the median. The shape is fixed, but a leaf's box may change.

use std::array::from_fn;

use crate::budget::{charge, spend};
use crate::error::Result;
use crate::int::Int;

/// The number of sides of a box.
pub(super) const DIRECTIONS: usize = 6;

/// Stands for itself and all that is greater. Clamping keeps the order, so boxes that meet still do.
const FAR: i128 = i128::MAX - 1;

/// A closed interval on each side.
#[derive(Clone, Copy)]
pub(super) struct Cuboid {
    low: [i128; DIRECTIONS],
    high: [i128; DIRECTIONS],
}

impl Cuboid {
    pub(super) const EVERYTHING: Cuboid =
        Cuboid { low: [-FAR; DIRECTIONS], high: [FAR; DIRECTIONS] };
    pub(super) const EMPTY: Cuboid =
        Cuboid { low: [i128::MAX; DIRECTIONS], high: [i128::MIN; DIRECTIONS] };

    /// Sets one side, where `None` is no bound.
    pub(super) fn bound(&mut self, side: usize, low: Option<Int>, high: Option<Int>) {
        let clamped = |end: Int| {
            end.to_i128().map_or(i128::from(end.signum()) * FAR, |end| end.clamp(-FAR, FAR))
        };
        self.low[side] = low.map_or(-FAR, clamped);
        self.high[side] = high.map_or(FAR, clamped);
    }

    /// The least box that holds both.
    pub(super) fn around(&self, other: &Cuboid) -> Cuboid {
        Cuboid {
            low: from_fn(|side| self.low[side].min(other.low[side])),
            high: from_fn(|side| self.high[side].max(other.high[side])),
        }
    }

    fn meets(&self, other: &Cuboid) -> bool {
        (0..DIRECTIONS)
            .all(|side| self.low[side] <= other.high[side] && other.low[side] <= self.high[side])
    }
}

const ROOT: usize = 1;

/// The children of node `k` are `2k` and `2k + 1`.
pub(super) struct Tree {
    boxes: Vec<Cuboid>,
    leaf_at: Vec<Option<usize>>,
    node_of: Vec<usize>,
}

impl Tree {
    /// A tree that suits these boxes as its leaves, with every leaf still empty.
    pub(super) fn shaped_for(boxes: &[Cuboid]) -> Result<Tree> {
        let nodes = 2 * boxes.len().next_power_of_two();
        let mut tree = Tree {
            boxes: vec![Cuboid::EMPTY; nodes],
            leaf_at: vec![None; nodes],
            node_of: vec![ROOT; boxes.len()],
        };
        let varies = |&side: &usize| boxes.iter().any(|own| own.low[side] != boxes[0].low[side]);
        let sides: Vec<usize> = (0..DIRECTIONS).filter(varies).collect();
        tree.divide(ROOT, &mut (0..boxes.len()).collect::<Vec<_>>(), boxes, &sides)?;
        Ok(tree)
    }

    fn divide(
        &mut self,
        node: usize,
        leaves: &mut [usize],
        boxes: &[Cuboid],
        sides: &[usize],
    ) -> Result<()> {
        if let [] | [_] = leaves {
            self.leaf_at[node] = leaves.first().copied();
            leaves.iter().for_each(|&leaf| self.node_of[leaf] = node);
            return Ok(());
        }
        charge(1 + leaves.len() * sides.len() / 4)?;
        let middle = leaves.len() / 2;
        // No two keys are equal, so the halves do not depend on how they are selected.
        let mut halve = |side: usize| {
            let key = |&leaf: &usize| (boxes[leaf].low[side], leaf);
            let (below, &mut median, _) = leaves.select_nth_unstable_by_key(middle, key);
            below.iter().filter(|&&leaf| boxes[leaf].high[side] < boxes[median].low[side]).count()
        };
        let best = sides.iter().copied().max_by_key(|&side| halve(side));
        halve(best.unwrap_or(0));
        let (below, above) = leaves.split_at_mut(middle);
        self.divide(2 * node, below, boxes, sides)?;
        self.divide(2 * node + 1, above, boxes, sides)
    }

    pub(super) fn set(&mut self, leaf: usize, cuboid: Cuboid) {
        let mut node = self.node_of[leaf];
        spend(node.ilog2() as usize);
        self.boxes[node] = cuboid;
        while node > ROOT {
            node /= 2;
            self.boxes[node] = self.boxes[2 * node].around(&self.boxes[2 * node + 1]);
        }
    }

    /// The leaves whose boxes meet `cuboid`.
    pub(super) fn meeting(&self, cuboid: &Cuboid) -> Result<Vec<usize>> {
        let (mut found, mut pending, mut visited) = (Vec::new(), vec![ROOT], 0);
        while let Some(node) = pending.pop() {
            visited += 1;
            if self.boxes[node].meets(cuboid) {
                match self.leaf_at[node] {
                    Some(leaf) => found.push(leaf),
                    None => pending.extend([2 * node + 1, 2 * node]),
                }
            }
        }
        charge(1 + visited / 4)?;
        Ok(found)
    }
}
