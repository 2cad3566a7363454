//! Code that goes into a function of its own: the new loops, and what their threads run.

use polyfold_ir::{Call, Op, Signature, Type, ValueId};

use super::{Emitter, Frame};

/// A function that was split off, and the values that it takes.
pub(super) struct Part {
    pub(super) address: ValueId,
    pub(super) inputs: Vec<ValueId>,
}

impl Emitter<'_> {
    /// Emits code into a function of its own.
    pub(super) fn split_off(&mut self, purpose: &str, fill: impl FnOnce(&mut Self)) -> Part {
        let caller = self.b.block();
        let [entry, start] = ["entry", "start"].map(|name| self.block(name));
        let inner = Frame { temporaries: self.frame.temporaries.clone(), ..Frame::new(entry) };
        let outer = std::mem::replace(&mut self.frame, inner);
        self.enter(entry);
        self.b.br(start);
        self.enter(start);
        fill(self);
        self.b.insert(Op::Ret { value: None }, Type::Void);
        self.frame = outer;
        self.enter(caller);

        self.b.function.remove_dead(entry, &[]);
        let (address, inputs) = self.b.function.outline(entry, purpose);
        Part { address, inputs }
    }

    pub(super) fn call_part(&mut self, address: ValueId, args: Vec<ValueId>) {
        let signature =
            Signature::new(Type::Void, args.iter().map(|&arg| self.b.ty(arg)).collect());
        self.b.insert(Op::Call(Box::new(Call::new(address, signature.ty, args))), Type::Void);
    }
}
