//! A loop's count as the least iteration in which it is left.
//!
//! The search ends at a horizon, so that each counter wraps only a few times. For the parameters
//! with an exit by then, the least one is exact. The others may be ignored if the loop would then
//! repeat itself for ever, and must not. Otherwise the count assumes that they do not occur.

use polyfold_ir::LoopId;
use presburger::Budget;

use super::decode::Decoder;
use super::encode::{Encoder, Result};
use super::leaving::Leaving;
use crate::condition::{Condition, Place};
use crate::evolution::Evolution;
use crate::expr::{Expr, List};
use crate::trips::{Assumption, Count, Predicated};

/// The work that one count may take.
const COUNT_BUDGET: u64 = 400_000;

impl Evolution<'_> {
    /// What the solver adds to the count of the rules, which is not exact.
    pub(crate) fn solved_count(&mut self, lp: LoopId) -> Option<Predicated<Count>> {
        if let Some(known) = self.caches.solved.get(&lp) {
            return known.clone();
        }
        if self.skips_loop(lp) {
            return None;
        }
        let has_bound = self.proved_count(lp).symbolic_max.is_some();
        let leaving = self
            .leaving(lp, has_bound)
            .filter(|leaving| leaving.condition != Condition::Constant(false));
        let solved = leaving
            .and_then(|leaving| Budget::new(COUNT_BUDGET).run(|| self.solve(lp, leaving)).ok()?);
        self.caches.solved.insert(lp, solved.clone());
        solved
    }

    fn solve(
        &mut self,
        lp: LoopId,
        Leaving { condition, is_exact, survey }: Leaving,
    ) -> Result<Option<Predicated<Count>>> {
        let proved = self.proved_count(lp);
        let sees_all = is_exact && survey.period <= &survey.horizon + 1;
        let must_leave = sees_all && self.program.must_end(lp) && !self.program.may_stop_inside(lp);
        let width = survey.width.max(survey.horizon.bits() as u32);
        let mut encoder = Encoder::new(self, Place::Entry(lp), survey)?;
        let exits = encoder.set(&condition)?.coalesce()?;
        let (first, context) = (exits.dim_min(0)?, encoder.context.params()?);
        let covered = first.domain()?.coalesce()?;
        let is_total = must_leave || context.is_subset(&covered)?;
        if covered.is_empty()? || !(is_total || is_exact) {
            return Ok(None);
        }
        let Encoder { evolution, parameters, .. } = encoder;
        let mut decoder = Decoder { evolution, parameters: &parameters, known: context, width };
        let Some(needed) =
            (if is_total { Some(Vec::new()) } else { decoder.comparisons(&covered)? })
        else {
            return Ok(None);
        };
        decoder.known = covered;
        let (count, most) = decoder.function(&first)?;
        let count = count.filter(|&count| self.is_usable(count, lp));
        if !needed.iter().all(|test| {
            count.is_some() && self.is_usable(test.lhs, lp) && self.is_usable(test.rhs, lp)
        }) {
            return Ok(None);
        }
        let maxima: List = [most].into_iter().chain(proved.constant_max).collect();
        let maxima = self.at_common_width(&maxima);
        let most = self.min_max(crate::MinMax::UMin, &maxima);
        Ok(Some(Predicated {
            value: Count {
                exact: count.filter(|_| is_exact),
                constant_max: Some(most),
                symbolic_max: count.or(proved.symbolic_max).or(Some(most)),
            },
            assumptions: needed.into_iter().map(Assumption::Holds).collect(),
        }))
    }

    /// Whether `e` is small, and is poison only if the first branch in `lp` is. The loop may well
    /// end before it looks at its other bounds.
    fn is_usable(&mut self, e: Expr, lp: LoopId) -> bool {
        let (header, cfg) = (self.program.header(lp), self.program.cfg);
        let only_successor = |&block: &_| match cfg.successors(block) {
            &[next] if next != header => Some(next),
            _ => None,
        };
        let straight = std::iter::successors(Some(header), only_successor)
            .take(self.program.loops[lp].blocks.len());
        let branch = straight.last().unwrap_or(header);
        let mut tested = List::new();
        if let Some(test) =
            self.scoped_branch_condition(branch, |to| to == cfg.successors(branch)[0])
        {
            surely_evaluated(&test, &mut tested);
        }
        !self.is_oversized(e) && self.is_poison_only_with(e, &tested)
    }
}

fn surely_evaluated(condition: &Condition, found: &mut List) {
    match condition {
        Condition::Constant(_) => {}
        Condition::Compare(comparison) => found.extend([comparison.lhs, comparison.rhs]),
        Condition::Join(join) => {
            let certain = if join.short_circuits { 1 } else { join.parts.len() };
            join.parts[..certain].iter().for_each(|part| surely_evaluated(part, found));
        }
    }
}
