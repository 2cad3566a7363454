//! The condition under which one iteration leaves its loop, by whichever path.
//!
//! It is built backwards from the exits and the back edges. A branch whose successors agree does
//! not matter, whatever it tests. A test that the solver cannot encode counts as false both ways,
//! which leaves a condition that is only sufficient.

use hashbrown::HashMap;
use polyfold_ir::{BlockId, LoopId};

use super::shape::Survey;
use crate::condition::Condition;
use crate::evolution::Evolution;

/// The most comparisons in the condition.
const MAX_LEAVES: usize = 24;

pub(super) struct Leaving {
    pub(super) condition: Condition,
    /// Whether the loop goes on when the condition fails.
    pub(super) is_exact: bool,
    pub(super) survey: Survey,
}

struct Walk<'e, 'f> {
    evolution: &'e mut Evolution<'f>,
    lp: LoopId,
    /// For each block, the condition under which the loop is left from its start.
    from: HashMap<BlockId, Condition>,
    is_exact: bool,
    survey: Survey,
}

impl Evolution<'_> {
    /// `None` if the condition is too large, or would not be exact although it `must_be_exact`.
    pub(super) fn leaving(&mut self, lp: LoopId, must_be_exact: bool) -> Option<Leaving> {
        let loops = self.program.loops;
        let mut walk = Walk {
            evolution: self,
            lp,
            from: HashMap::new(),
            is_exact: true,
            survey: Survey::new(Some(lp)),
        };
        for &block in loops[lp].blocks.iter().rev() {
            let condition =
                match loops.with_header(block).filter(|&inner| loops[inner].parent == Some(lp)) {
                    Some(inner) => walk.through_loop(inner),
                    None if loops.innermost(block) == Some(lp) => walk.through_branch(block),
                    None => continue,
                };
            if condition.leaves() > MAX_LEAVES || (must_be_exact && !walk.is_exact) {
                return None;
            }
            walk.from.insert(block, condition);
        }
        Some(Leaving {
            condition: walk.from.remove(&loops[lp].header)?,
            is_exact: walk.is_exact,
            survey: walk.survey,
        })
    }
}

impl Walk<'_, '_> {
    fn unknown(&mut self) -> Condition {
        self.is_exact = false;
        Condition::Constant(false)
    }

    /// The targets, grouped by the condition under which the loop is left from there.
    fn outcomes(
        &mut self,
        targets: impl Iterator<Item = BlockId>,
    ) -> Vec<(Condition, Vec<BlockId>)> {
        let (loops, mut groups) = (self.evolution.loops(), Vec::<(Condition, Vec<BlockId>)>::new());
        for to in targets {
            let outcome = match self.from.get(&to) {
                Some(known) => known.clone(),
                None if !loops.contains(self.lp, to) => Condition::Constant(true),
                None if to == loops[self.lp].header => Condition::Constant(false),
                // A cycle that is no loop.
                None => self.unknown(),
            };
            match groups.iter_mut().find(|(known, _)| *known == outcome) {
                Some((_, group)) => group.push(to),
                None => groups.push((outcome, vec![to])),
            }
        }
        groups
    }

    fn through_loop(&mut self, inner: LoopId) -> Condition {
        let outcomes = self.outcomes(self.evolution.loops()[inner].exits.iter().map(|&(_, to)| to));
        self.is_exact &= outcomes.len() == 1;
        Condition::join(true, false, outcomes.into_iter().map(|(outcome, _)| outcome))
    }

    fn through_branch(&mut self, block: BlockId) -> Condition {
        let mut outcomes =
            self.outcomes(self.evolution.program.cfg.successors(block).iter().copied());
        let mut ways = Vec::new();
        // Leaving for certain needs no matching test on the other ways.
        if outcomes.len() > 1
            && let Some(at) =
                outcomes.iter().position(|(outcome, _)| *outcome == Condition::Constant(true))
        {
            let (_, targets) = outcomes.remove(at);
            ways.push(self.test(block, &targets));
        }
        let is_decided = outcomes.len() == 1;
        for (outcome, targets) in outcomes {
            let needs_test = !is_decided && outcome != Condition::Constant(false);
            let test = needs_test.then(|| self.test(block, &targets));
            ways.push(Condition::join(true, true, test.into_iter().chain([outcome])));
        }
        Condition::join(false, true, ways)
    }

    fn test(&mut self, block: BlockId, targets: &[BlockId]) -> Condition {
        let Some(test) = self.evolution.scoped_branch_condition(block, |to| targets.contains(&to))
        else {
            return self.unknown();
        };
        test.map(&mut |comparison| match self.survey.admits(self.evolution, comparison) {
            true => Condition::Compare(comparison),
            false => self.unknown(),
        })
    }
}
