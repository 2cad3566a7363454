//! The first result of a trace: when each block runs, and how long each loop.

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{BlockId, LoopId, ValueId};
use presburger::Set;

use super::Edge;
use crate::Gate;
use crate::polynomial::Polynomial;

/// The control flow of a region, relative to one iteration of the loop around each block.
#[derive(Debug, Default)]
pub(crate) struct ControlFlow {
    pub(crate) reach: HashMap<BlockId, Reach>,
    /// A convex superset of the iterations of each block, to prune pieces with.
    pub(super) known: HashMap<BlockId, Set>,
    /// The condition of each edge, given that its source runs.
    pub(crate) taken: HashMap<Edge, Set>,
    /// The reach of each edge, at the innermost level that holds both its ends.
    pub(crate) flows: HashMap<Edge, Reach>,
    pub(crate) trips: HashMap<LoopId, Trips>,
    /// The subregions, each by the block whose terminator starts it.
    pub(crate) subregions: BTreeMap<BlockId, Subregion>,
    /// The blocks behind a test on data that has a loop behind it, each with the test's block. They
    /// are traced as if the test held.
    pub(crate) gates: HashMap<BlockId, (BlockId, Gate)>,
    /// The branches of the checks that depend on data. They are traced as if they passed.
    pub(crate) checks: Vec<ValueId>,
    /// The blocks at which the paths from such tests meet.
    pub(super) gate_joins: HashSet<BlockId>,
}

/// The condition on which one iteration gets to a block or takes an edge.
#[derive(Clone, Debug)]
pub(crate) struct Reach {
    pub(crate) when: Set,
    /// A branch on data, because of which `when` is only a superset.
    pub(crate) doubt: Option<ValueId>,
}

/// The iterations of a loop, given that it is entered.
#[derive(Clone, Debug)]
pub(crate) struct Trips {
    /// All of them. There are none where the loop would not end.
    pub(crate) iterations: Set,
    /// Where it would end after more than one, whatever the branches before it say.
    pub(crate) repeats: Set,
    /// The last value of the counter, by cases.
    pub(crate) last: Vec<(Set, Polynomial)>,
}

/// A non-affine subregion: the blocks between a branch on data and the block at which its paths meet.
#[derive(Clone, Debug)]
pub(crate) struct Subregion {
    pub(crate) blocks: Vec<BlockId>,
    pub(crate) join: BlockId,
}

impl ControlFlow {
    /// Returns the subregion's first block if `block` is in one.
    pub(crate) fn subregion_around(&self, block: BlockId) -> Option<BlockId> {
        let mut subregions = self.subregions.iter();
        subregions.find(|(_, subregion)| subregion.blocks.contains(&block)).map(|(&head, _)| head)
    }

    /// Returns the block of the gate behind which a block runs, if no other data decides that.
    pub(crate) fn gate_before(&self, block: BlockId) -> Option<BlockId> {
        self.gates.get(&block).filter(|_| self.subregion_around(block).is_none()).map(|it| it.0)
    }

    /// Returns whether a block runs in every iteration of its domain, whatever the data.
    pub(crate) fn is_certain(&self, block: BlockId) -> bool {
        self.subregion_around(block).is_none() && !self.gates.contains_key(&block)
    }
}
