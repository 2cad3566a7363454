//! Limits that a caller sets on the analysis, when it asks about a small part of a large function.
//!
//! Through PHIs a single question can lead to every loop of a function, and the guards and counts of
//! those loops take most of the time. What is left out gets the answer that says nothing.

use polyfold_ir::{BlockId, LoopId, Op, ValueId};

use super::{Evolution, Guesses};
use crate::program::Point;

/// The answers that a fresh start on one loop may throw away, and all such starts may compute.
const ALLOWANCE_PER_LOOP: usize = 5000;
const MAX_REPEATED: usize = 500_000;

#[derive(Clone, Copy)]
pub(crate) struct Effort {
    /// The number of answers after which loops and branches are no longer studied.
    answers: usize,
    /// PHIs and loops before this point are not looked into.
    start: Point,
    /// If present, only this loop and those around and inside it are studied.
    focus: Option<LoopId>,
    /// The answers that [`Evolution::afresh`] has computed.
    repeated: usize,
}

impl Effort {
    pub(crate) const FULL: Self =
        Self { answers: usize::MAX, start: Point::ENTRY, focus: None, repeated: 0 };
}

impl Evolution<'_> {
    /// Stops counting loops and learning from branches once this many answers have been computed.
    /// Values still get their expressions. Later answers are true, but may be weaker.
    pub fn limit_work(&mut self, answers: usize) {
        self.effort.answers = answers;
    }

    /// Lets the PHIs that come before the end of `block`, in reverse postorder, stand for
    /// themselves, and leaves their loops uncounted. Later answers are true, but may be weaker.
    pub fn start_after(&mut self, block: BlockId) {
        self.effort.start = self.program.definition(self.program.function.terminator(block));
    }

    pub(crate) fn is_out_of_work(&self) -> bool {
        self.guesses.work() >= self.effort.answers
    }

    pub(crate) fn skips_loop(&self, lp: LoopId) -> bool {
        let lies_in = |inner, outer| self.program.loops.contains(outer, self.program.header(inner));
        self.is_out_of_work()
            || self.program.start_of(self.program.header(lp)) < self.effort.start
            || self.effort.focus.is_some_and(|own| !lies_in(lp, own) && !lies_in(own, lp))
    }

    /// Answers a question about one loop with empty caches, if the function's have gone weak.
    ///
    /// Dozens of loops inside one other all lead to each other, and can use up the allowance for
    /// retractions. Then even `for (i = 0; i != n; i++)` may be left without a count. By itself, and
    /// blind to its siblings, it is as easy as ever.
    pub(crate) fn afresh<T>(
        &mut self,
        lp: LoopId,
        question: impl FnOnce(&mut Self) -> T,
    ) -> Option<T> {
        if !self.guesses.is_spent()
            || self.skips_loop(lp)
            || self.effort.focus.is_some()
            || self.effort.repeated > MAX_REPEATED
        {
            return None;
        }
        let around = self.program.header(self.program.loops[lp].parent.unwrap_or(lp));
        let start = self.program.start_of(around).max(self.effort.start);
        let focused = Effort { start, focus: Some(lp), ..self.effort };
        let effort = std::mem::replace(&mut self.effort, focused);
        let caches = std::mem::take(&mut self.caches);
        let guesses = std::mem::replace(&mut self.guesses, Guesses::new(ALLOWANCE_PER_LOOP));
        let answer = question(self);
        self.effort = Effort { repeated: effort.repeated + self.guesses.work(), ..effort };
        (self.caches, self.guesses) = (caches, guesses);
        Some(answer)
    }

    pub(crate) fn skips_phi(&self, value: ValueId) -> bool {
        self.program.definition(value) < self.effort.start
            && self.program.function.op(value).is_some_and(Op::is_phi)
    }
}

#[cfg(test)]
mod tests {
    use polyfold_ir::{Cfg, Dominators, Loops, Module};

    use super::*;

    #[test]
    fn a_loop_is_counted_after_the_allowance_is_spent() {
        let module: Module = "define void @f(i32 %n) {
          entry:
            br label %loop
          loop:
            %i = phi i32 [ 0, %entry ], [ %step, %loop ]
            %next = add i32 %i, 1
            %more = icmp ne i32 %next, %n
            %step = select i1 %more, i32 %next, i32 0
            br i1 %more, label %loop, label %done
          done:
            ret void
        }"
        .parse()
        .unwrap();
        let function = &module.functions()[0];
        let cfg = Cfg::new(function);
        let dominators = Dominators::new(function, &cfg);
        let loops = Loops::new(function, &cfg, &dominators);
        let mut evolution = Evolution::new(function, &cfg, &dominators, &loops);
        evolution.guesses = Guesses::new(0);
        // The test of the loop is then translated for good while `%i` still stands for itself.
        evolution.of(function.value_named("i").unwrap());
        let lp = loops.roots()[0];
        assert_eq!(evolution.proved_count(lp).exact, None);
        let count = evolution.backedge_count(lp).exact.unwrap();
        assert_eq!(evolution.display(count).to_string(), "(-1 + %n)");
    }
}
