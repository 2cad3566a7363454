//! Loops that threads share, through the GNU interface that both libgomp and libomp offer.
//!
//! The loop moves into a function that runs a range of its iterations. Each thread runs a second
//! function, which asks the runtime for ranges until none is left. Without enough work for threads,
//! the first function is called once, with the whole range.

use std::collections::BTreeSet;

use polyfold_ir::{BinaryOp, BlockId, Call, Flags, IntPredicate, Op, Signature, Type, ValueId};
use polyfold_scop::ArrayId;

use super::{Emitter, Frame, constant_bytes};
use crate::nest::{Loop, Node, SlotId, Target};

/// About how many ranges each thread gets. More of them even out a triangle.
const RANGES_PER_THREAD: i64 = 8;

/// A function that was split off, and the values that it takes.
struct Part {
    address: ValueId,
    inputs: Vec<ValueId>,
}

impl Emitter<'_> {
    pub(super) fn share(&mut self, counted: &Loop, count: ValueId, private: &[ArrayId]) {
        let shared: Vec<_> = self
            .slots_only_read(&counted.body)
            .into_iter()
            .map(|slot| (slot, self.read_slot(slot)))
            .collect();
        let zero = self.number(0);
        // Values of their own, so that they become parameters.
        let range = [zero, count].map(|bound| self.b.freeze(bound));
        let body = self.split_off("loop", |this| {
            shared.into_iter().for_each(|(slot, value)| this.write_slot(slot, value));
            for &array in private {
                this.put_on_stack(
                    array,
                    constant_bytes(this.scop.array(array))
                        .expect("a private array has a constant size"),
                );
            }
            this.iterate(counted, range[0], range[1]);
        });
        let one = self.number(1);
        let several = self.b.icmp(IntPredicate::Sgt, count, one);
        let threaded = self.connect(true, self.threaded.into_iter().chain([several]).collect());
        self.branch(
            threaded,
            |this| this.start_threads(&body, range),
            |this| this.call_part(body.address, body.inputs.clone()),
        );
    }

    fn slots_only_read(&self, body: &Node) -> BTreeSet<SlotId> {
        let (mut read, mut written) = (BTreeSet::new(), BTreeSet::new());
        body.visit(|node| {
            let Node::Instance(instance) = node else {
                return;
            };
            for (access, place) in
                self.scop.statements[instance.statement].accesses.iter().zip(&instance.places)
            {
                if let Target::Slot(slot) = place.target {
                    if access.is_write() { &mut written } else { &mut read }.insert(slot);
                }
            }
        });
        &read - &written
    }

    /// Emits code into a function of its own.
    fn split_off(&mut self, purpose: &str, fill: impl FnOnce(&mut Self)) -> Part {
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

        let blocks: Vec<BlockId> =
            self.b.function.blocks().iter().copied().skip_while(|&block| block != entry).collect();
        let (address, inputs) = self.b.function.outline(&blocks, purpose);
        Part { address, inputs }
    }

    fn call_part(&mut self, address: ValueId, args: Vec<ValueId>) {
        let signature =
            Signature::new(Type::Void, args.iter().map(|&arg| self.b.ty(arg)).collect());
        self.b.insert(Op::Call(Box::new(Call::new(address, signature.ty, args))), Type::Void);
    }

    fn start_threads(&mut self, body: &Part, range: [ValueId; 2]) {
        let types: Vec<_> = body.inputs.iter().map(|&input| self.b.ty(input)).collect();
        let record_type = Type::structure(types.clone());
        let record = self.alloca(record_type.clone(), None);
        let field = |this: &mut Self, index: usize| {
            let indices =
                [0, index as i128].map(|index| this.b.int(32, index)).into_iter().collect();
            let pointer = this.b.insert(
                Op::Gep { source: record_type.clone(), base: record, indices },
                Type::Ptr(0),
            );
            (pointer, this.old.layout().align(&types[index]))
        };
        for (index, &input) in body.inputs.iter().enumerate() {
            let (pointer, align) = field(self, index);
            self.b.store(input, pointer, align);
        }
        let worker = self.split_off("thread", |this| {
            let load = |(index, ty): (usize, &Type)| {
                let (pointer, align) = field(this, index);
                this.b.load(ty.clone(), pointer, align)
            };
            let mut args: Vec<_> = types.iter().enumerate().map(load).collect();
            let places = range.map(|bound| {
                body.inputs
                    .iter()
                    .position(|&input| input == bound)
                    .expect("the loop uses its range")
            });
            this.for_each_range(args[places[1]], |this, own| {
                places.into_iter().zip(own).for_each(|(place, bound)| args[place] = bound);
                this.call_part(body.address, args);
            });
        });
        let default = self.b.int(32, 0);
        self.b.call("GOMP_parallel", Type::Void, &[worker.address, record, default, default]);
    }

    /// Runs `body` on each range of `0..count` that the runtime hands to this thread.
    fn for_each_range(&mut self, count: ValueId, body: impl FnOnce(&mut Self, [ValueId; 2])) {
        let [zero, one, share] = [0, 1, RANGES_PER_THREAD].map(|number| self.number(number));
        let threads = self.b.call("omp_get_num_threads", Type::I32, &[]);
        let threads = self.b.resize(threads, 64, true);
        let ranges = self.b.binary(BinaryOp::Mul, Flags::empty(), threads, share);
        let length = self.b.binary(BinaryOp::SDiv, Flags::empty(), count, ranges);
        let length = self.b.intrinsic("smax", &[length, one]);
        let bounds = [(); 2].map(|()| self.alloca(Type::I64, Some(8)));

        let [more, done] = ["range", "done"].map(|name| self.block(name));
        let ask = |this: &mut Self, name: &str, args: &[ValueId]| {
            let given = this.b.call(name, Type::Int(8), &[args, &bounds].concat());
            let none = this.b.int(8, 0);
            let is_given = this.b.icmp(IntPredicate::Ne, given, none);
            this.b.cond_br(is_given, more, done);
        };
        ask(self, "GOMP_loop_dynamic_start", &[zero, count, one, length]);
        self.enter(more);
        let own = bounds.map(|bound| self.b.load(Type::I64, bound, 8));
        body(self, own);
        ask(self, "GOMP_loop_dynamic_next", &[]);
        self.enter(done);
        self.b.call("GOMP_loop_end_nowait", Type::Void, &[]);
    }
}
