//! Limits that a caller sets on the analysis, when it asks about a small part of a large function.
//!
//! Through PHIs a single question can lead to every loop of a function, and the guards and counts of
//! those loops take most of the time. What is left out gets the answer that says nothing.

use polyfold_ir::{BlockId, LoopId, Op, ValueId};

use super::Evolution;
use crate::program::Point;

pub(crate) struct Effort {
    /// The number of answers after which loops and branches are no longer studied.
    answers: usize,
    /// PHIs and loops before this point are not looked into.
    start: Point,
}

impl Effort {
    pub(crate) const FULL: Self = Self { answers: usize::MAX, start: Point::ENTRY };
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
        self.is_out_of_work() || self.program.start_of(self.program.header(lp)) < self.effort.start
    }

    pub(crate) fn skips_phi(&self, value: ValueId) -> bool {
        self.program.definition(value) < self.effort.start
            && self.program.function.op(value).is_some_and(Op::is_phi)
    }
}
