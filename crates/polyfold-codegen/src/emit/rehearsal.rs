//! The last part of a guard: loops that compute the region's checks on data.

use polyfold_ir::{BlockId, IntPredicate, Type};

use super::{Check, Emitter, Frame, Lowered};

impl<'a> Emitter<'a> {
    /// Runs the loops of a rehearsal, and goes to `original` if they find a check that fails.
    pub(super) fn rehearse(
        &mut self,
        own: &'a Lowered<'a>,
        rehearsal: &'a Lowered<'a>,
        original: BlockId,
    ) {
        let model = own.program.scop.guard.rehearsal.as_ref().expect("the loops have a model");
        let (flag, one) = (self.alloca(Type::Int(8), Some(1)), self.b.int(8, 1));
        self.b.store(one, flag, 1);
        self.guarded.insert(model.flag, flag);
        self.turn_to(rehearsal);
        self.loops(false, original);
        self.turn_to(own);
        let outcome = self.b.load(Type::Int(8), flag, 1);
        let (passed, next) =
            (self.b.icmp(IntPredicate::Eq, outcome, one), self.block("polyfold.guard.rehearsed"));
        self.checks.push((self.b.cond_br(passed, next, original), Check::Rehearsal));
        self.enter(next);
    }

    /// Forgets all that belongs to one program, and goes on with another.
    fn turn_to(&mut self, Lowered { program, nest, storage }: &'a Lowered<'a>) {
        (self.scop, self.nest, self.storage) = (&program.scop, nest, storage);
        self.frame = Frame::new(self.frame.entry);
        self.scopes.clear();
        self.counters.clear();
    }
}
