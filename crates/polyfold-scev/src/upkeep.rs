//! Forgetting cached answers, and checking them against a fresh analysis.
//!
//! The function cannot change while it is borrowed, so no answer ever becomes false. But an early
//! answer was folded without the flags that later questions revealed, and forgetting it lets it be
//! worked out again with them. Expressions and their flags are never forgotten: ids stay valid.

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{Int, LoopId, ValueId};

use crate::evolution::{Caches, Evolution};
use crate::expr::{Expr, List};
use crate::range::Sign;
use crate::trips::Mode;

/// A cached answer that cannot be true together with that of a fresh analysis.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{subject} is cached as {cached}, but is {fresh} when analysed afresh")]
pub struct Contradiction {
    subject: String,
    cached: String,
    fresh: String,
}

impl Evolution<'_> {
    /// Drops the expression of `value`, those of its users, and the counts of the loops that
    /// branch on any of them.
    pub fn forget_value(&mut self, value: ValueId) {
        self.forget_values(vec![value]);
    }

    /// Drops the counts of `lp` and of its inner loops, and all that follows from their PHIs.
    pub fn forget_loop(&mut self, lp: LoopId) {
        let (function, loops) = (self.program.function, self.program.loops);
        let mut phis = Vec::new();
        for inner in loops.ids().filter(|&inner| loops.contains_loop(lp, inner)) {
            self.forget_counts(inner);
            phis.extend(function.phis(loops[inner].header));
        }
        self.forget_values(phis);
    }

    fn forget_counts(&mut self, lp: LoopId) {
        for mode in [Mode::Proved, Mode::Predicated] {
            self.caches.counts.remove(&(lp, mode));
        }
    }

    fn forget_values(&mut self, mut pending: Vec<ValueId>) {
        let (function, loops) = (self.program.function, self.program.loops);
        let mut seen: HashSet<ValueId> = pending.iter().copied().collect();
        while let Some(value) = pending.pop() {
            self.caches.values.remove(&value);
            self.caches.conditions.remove(&value);
            let ended =
                function.block_of(value).filter(|&block| function.terminator(block) == value);
            for lp in ended.into_iter().flat_map(|block| loops.enclosing(block)) {
                self.forget_counts(lp);
            }
            pending.extend(self.program.users(value).iter().filter(|&&user| seen.insert(user)));
        }
        // The other tables are keyed by expressions and places, and are cheap to fill again.
        let old = std::mem::take(&mut self.caches);
        self.caches = Caches {
            values: old.values,
            conditions: old.conditions,
            counts: old.counts,
            short_steps: old.short_steps,
            learned_ranges: old.learned_ranges,
            ..Caches::default()
        };
    }

    /// Compares the cached expressions and exact counts with those of a fresh analysis, which is
    /// asked in the opposite order. The two may differ in form, and one may know more.
    ///
    /// # Errors
    ///
    /// If two answers differ by a constant. In code that can run, that is a fault of this crate.
    pub fn verify(&mut self) -> Result<(), Contradiction> {
        let program = &self.program;
        let (function, loops) = (program.function, program.loops);
        let mut fresh = Evolution::new(function, program.cfg, program.dominators, loops);
        let mut copies = HashMap::new();
        for lp in loops.ids().rev() {
            let cached = self.recall(|caches| &mut caches.counts, &(lp, Mode::Proved));
            if let Some(cached) = cached.and_then(|counts| counts.whole.exact)
                && let Some(count) = fresh.proved_count(lp).exact
            {
                let count = self.import(&fresh, count, &mut copies);
                let name = function.block_name(loops[lp].header);
                self.compare(cached, count, || format!("the count of %{name}"))?;
            }
        }
        for &block in self.program.cfg.reverse_postorder().iter().rev() {
            for &value in function.insts(block).iter().rev() {
                if let Some(cached) = self.recall(|caches| &mut caches.values, &value)
                    && let Some(e) = fresh.of(value)
                {
                    let e = self.import(&fresh, e, &mut copies);
                    self.compare(cached, e, || function.display_value(value).to_string())?;
                }
            }
        }
        Ok(())
    }

    /// The expression `e` of another analysis of the same function.
    fn import(&mut self, other: &Self, e: Expr, copies: &mut HashMap<Expr, Expr>) -> Expr {
        if let Some(&known) = copies.get(&e) {
            return known;
        }
        let operands: List =
            other.operands(e).iter().map(|&operand| self.import(other, operand, copies)).collect();
        let copy = self.rebuild_node(other.node(e), &operands, other.width(e));
        copies.insert(e, copy);
        copy
    }

    fn compare(
        &mut self,
        cached: Expr,
        fresh: Expr,
        subject: impl FnOnce() -> String,
    ) -> Result<(), Contradiction> {
        let width = self.width(cached).max(self.width(fresh));
        let [a, b] = [cached, fresh].map(|e| self.resize(e, width, Sign::Unsigned));
        let difference = self.sub(a, b);
        // Ranges would also tell apart two answers about code that never runs.
        if self.as_constant(difference).is_none_or(Int::is_zero) {
            return Ok(());
        }
        Err(Contradiction {
            subject: subject(),
            cached: self.display(cached).to_string(),
            fresh: self.display(fresh).to_string(),
        })
    }
}

#[cfg(test)]
mod tests {
    use polyfold_ir::{Cfg, Dominators, Loops, Module};

    use super::*;

    const LOOP: &str = "define void @f(i8 %n) {
entry:
  %end = add i8 %n, 3
  br label %loop
loop:
  %i = phi i8 [ 0, %entry ], [ %next, %loop ]
  %next = add i8 %i, 1
  %more = icmp ne i8 %i, %end
  br i1 %more, label %loop, label %done
done:
  ret void
}";

    #[test]
    fn a_false_answer_is_found_and_can_be_forgotten() {
        let module: Module = LOOP.parse().unwrap();
        let function = &module.functions()[0];
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(function, &cfg);
        let loops = Loops::new(function, &cfg, &dominators);
        let (lp, [n, end, i]) =
            (loops.roots()[0], ["n", "end", "i"].map(|name| function.value_named(name).unwrap()));
        let mut evolution = Evolution::new(function, &cfg, &dominators, &loops);
        let wrong = evolution.unknown(n);
        evolution.caches.values.overwrite(end, wrong);
        assert_eq!(evolution.backedge_count(lp).exact, Some(wrong));
        assert_eq!(
            evolution.verify().unwrap_err().to_string(),
            "the count of %loop is cached as %n, but is (3 + %n) when analysed afresh"
        );
        evolution.forget_value(end);
        assert_eq!(evolution.backedge_count(lp).exact, evolution.of(end));
        assert_eq!(evolution.verify(), Ok(()));

        let counter = evolution.of(i).unwrap();
        let wrong = evolution.offset(counter, 1);
        evolution.caches.values.overwrite(i, wrong);
        assert!(evolution.verify().is_err());
        evolution.forget_loop(lp);
        assert_eq!(evolution.of(i), Some(counter));
    }
}
