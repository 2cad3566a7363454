//! What is known at a place: the branches that dominate it, the assumes on the way, and the
//! invariants of the loops around it.
//!
//! A guard from inside a loop speaks of the current iteration, or of the last if the loop has
//! ended. That is sound because a block that dominates the place cannot be skipped between the
//! header and the place.

use std::rc::Rc;

use hashbrown::HashMap;
use polyfold_ir::{BlockId, LoopId};

use crate::condition::{Comparison, Condition, Guards, Place};
use crate::evolution::Evolution;

/// The most comparisons that are gathered for one place, nearest first.
const MAX_GUARDS: usize = 48;
/// The most dominators that are searched for them.
const MAX_DOMINATORS: usize = 128;

impl Evolution<'_> {
    /// Comparisons that hold whenever `block` begins, the nearest first.
    pub fn guards_at(&mut self, block: BlockId) -> Vec<Comparison> {
        self.guards(Place::Start(block)).comparisons.clone()
    }

    pub(crate) fn guards(&mut self, place: Place) -> Rc<Guards> {
        if let Some(known) = self.recall(|caches| &mut caches.guards, &place) {
            return known;
        }
        if self.is_out_of_work() {
            return Rc::default();
        }
        let improves = |guards: &Rc<Guards>| !guards.comparisons.is_empty();
        self.guessing(
            |caches| &mut caches.guards,
            place,
            Rc::default(),
            improves,
            |this| {
                let mut guards =
                    Guards { comparisons: this.gather(place), narrowed: HashMap::new() };
                for at in (0..guards.comparisons.len()).rev() {
                    this.narrow_by(guards.comparisons[at], &mut guards.narrowed);
                }
                Rc::new(guards)
            },
        )
    }

    fn gather(&mut self, place: Place) -> Vec<Comparison> {
        let mut found = Vec::new();
        match place {
            Place::Anywhere => {}
            Place::Entry(lp) => self.gather_above(self.program.header(lp), None, &mut found),
            Place::BackEdge(lp) => {
                self.gather_round(lp, &mut found);
                found.extend_from_slice(&self.invariants(lp));
                found.extend_from_slice(&self.guards(Place::Entry(lp)).comparisons);
            }
            Place::Start(block) => {
                if let Some(lp) = self.program.loops.with_header(block) {
                    found.extend_from_slice(&self.invariants(lp));
                }
                self.gather_above(block, None, &mut found);
            }
        }
        found.truncate(MAX_GUARDS);
        found
    }

    /// The guards on the way from the header of `lp` round to it again.
    pub(super) fn gather_round(&mut self, lp: LoopId, found: &mut Vec<Comparison>) {
        let (program, header) = (&self.program, self.program.header(lp));
        let latches = &program.loops[lp].latches;
        let last = latches
            .iter()
            .fold(latches[0], |common, &latch| program.dominators.common(common, latch));
        if latches.len() == 1 {
            self.gather_edge(last, header, found);
        }
        self.gather_assertions(last, found);
        self.gather_above(last, Some(header), found);
    }

    /// The guards from the dominators of `block`, as far up as `top`.
    fn gather_above(
        &mut self,
        mut block: BlockId,
        top: Option<BlockId>,
        found: &mut Vec<Comparison>,
    ) {
        let (cfg, dominators) = (self.program.cfg, self.program.dominators);
        for _ in 0..MAX_DOMINATORS {
            let Some(parent) =
                dominators.parent(block).filter(|_| Some(block) != top && found.len() < MAX_GUARDS)
            else {
                return;
            };
            let comes_back =
                |from: BlockId| !cfg.is_reachable(from) || dominators.dominates(block, from);
            if cfg.predecessors(block).iter().all(|&from| from == parent || comes_back(from)) {
                self.gather_edge(parent, block, found);
            }
            self.gather_assertions(parent, found);
            if let Some(lp) = self.program.loops.with_header(parent).filter(|_| Some(parent) != top)
            {
                found.extend_from_slice(&self.invariants(lp));
            }
            block = parent;
        }
    }

    fn gather_edge(&mut self, from: BlockId, to: BlockId, found: &mut Vec<Comparison>) {
        if let Some(condition) = self.branch_condition(from, |target| target == to) {
            self.gather_condition(&condition, from, found);
        }
    }

    fn gather_assertions(&mut self, block: BlockId, found: &mut Vec<Comparison>) {
        let asserted: Vec<_> = self.program.asserted_in(block).take(MAX_GUARDS).collect();
        for value in asserted
            .into_iter()
            .filter(|&value| self.program.function.ty(value).int_bits() == Some(1))
            .collect::<Vec<_>>()
        {
            let condition = self.condition(value);
            self.gather_condition(&condition, block, found);
        }
    }

    /// Counts are stated with the exit values of earlier loops, so guards are added in both forms.
    fn gather_condition(
        &mut self,
        condition: &Condition,
        block: BlockId,
        found: &mut Vec<Comparison>,
    ) {
        let (first, scope) = (found.len(), self.program.loops.innermost(block));
        condition.consequences(found);
        for at in first..found.len() {
            let seen = found[at]
                .map(|e| if self.exprs[e].has_recurrence { self.at_scope(e, scope) } else { e });
            if seen != found[at] {
                found.push(seen);
            }
        }
    }
}
