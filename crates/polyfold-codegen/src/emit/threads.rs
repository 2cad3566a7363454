//! Loops that threads share, through the GNU interface that both libgomp and libomp offer.
//!
//! The loop moves into a function that runs a range of its iterations. Each thread runs a second
//! function, which takes ranges off a shared count until none is left. Without enough
//! [work](super::work) for threads, the first function is called once, with the whole range.
//!
//! The count is ours because libomp takes 23 µs to set up a dynamic loop, and under 2 to wake its
//! threads. `GOMP_parallel` orders memory at both ends, so the count need not.

use std::collections::BTreeSet;

use polyfold_ir::{BinaryOp, IntPredicate, Op, Type, ValueId};
use polyfold_scop::ArrayId;

use super::parts::Part;
use super::{Emitter, constant_bytes};
use crate::nest::{Loop, Node, SlotId, Target};

/// About how many ranges each thread gets. More of them even out a triangle.
const RANGES_PER_THREAD: i64 = 8;
/// The instructions that a region must run to risk creating threads, which takes milliseconds.
const MIN_REGION_WORK: i64 = 8_000_000;
/// The instructions that one run of a loop must have to wake them, and to move its data to them.
const MIN_LOOP_WORK: i64 = 100_000;

impl Emitter<'_> {
    /// Decides, once for the region, whether any of its loops may start threads.
    pub(super) fn ration_threads(&mut self) {
        if self.nest.root.any(&mut Node::is_threaded) {
            let work = self.work(&self.nest.root);
            self.is_large = Some(self.reaches(work, MIN_REGION_WORK));
        }
    }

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
        let mut conditions = vec![self.b.icmp(IntPredicate::Sgt, count, one)];
        if let Some(is_large) = self.is_large {
            let work = self.loop_work(counted);
            conditions.extend([is_large, self.reaches(work, MIN_LOOP_WORK)]);
        }
        let threaded = self.connect(true, conditions);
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

    /// The threads get a record that holds the shared count, and then the inputs of `body`.
    fn start_threads(&mut self, body: &Part, range: [ValueId; 2]) {
        let places = range.map(|bound| {
            body.inputs.iter().position(|&input| input == bound).expect("the loop uses its range")
        });
        let fields = [&range[1..], &body.inputs[..]].concat();
        let types: Vec<_> = fields.iter().map(|&field| self.b.ty(field)).collect();
        let record_type = Type::structure(types.clone());
        let record =
            self.alloca(record_type.clone(), Some(self.old.layout().align(&record_type).max(8)));
        let field = |this: &mut Self, index: usize| {
            let indices =
                [0, index as i128].map(|index| this.b.int(32, index)).into_iter().collect();
            let pointer = this.b.insert(
                Op::Gep { source: record_type.clone(), base: record, indices },
                Type::Ptr(0),
            );
            (pointer, this.old.layout().align(&types[index]))
        };
        for (index, &value) in fields.iter().enumerate() {
            let (pointer, align) = field(self, index);
            self.b.store(value, pointer, align);
        }
        let worker = self.split_off("thread", |this| {
            let load = |index: usize| {
                let (pointer, align) = field(this, index);
                this.b.load(types[index].clone(), pointer, align)
            };
            let mut args: Vec<_> = (1..fields.len()).map(load).collect();
            this.for_each_range(args[places[1]], record, |this, own| {
                places.into_iter().zip(own).for_each(|(place, bound)| args[place] = bound);
                this.call_part(body.address, args);
            });
        });
        let default = self.b.int(32, 0);
        self.b.call("GOMP_parallel", Type::Void, &[worker.address, record, default, default]);
    }

    /// Runs `body` on each range of `0..count` that this thread takes, last first. The number of
    /// iterations that no thread has taken is at `left`.
    fn for_each_range(
        &mut self,
        count: ValueId,
        left: ValueId,
        body: impl FnOnce(&mut Self, [ValueId; 2]),
    ) {
        let [zero, one, share] = [0, 1, RANGES_PER_THREAD].map(|number| self.number(number));
        let threads = self.b.call("omp_get_num_threads", Type::I32, &[]);
        let threads = self.b.resize(threads, 64, true);
        let ranges = self.arithmetic(BinaryOp::Mul, threads, share);
        let length = self.arithmetic(BinaryOp::SDiv, count, ranges);
        let length = self.b.intrinsic("smax", &[length, one]);

        let [take, run, done] = ["take", "range", "done"].map(|name| self.block(name));
        self.b.br(take);
        self.enter(take);
        let end = self.b.fetch_sub(left, length);
        let is_taken = self.b.icmp(IntPredicate::Sgt, end, zero);
        self.b.cond_br(is_taken, run, done);
        self.enter(run);
        let first = self.arithmetic(BinaryOp::Sub, end, length);
        let first = self.b.intrinsic("smax", &[first, zero]);
        body(self, [first, end]);
        self.b.br(take);
        self.enter(done);
    }
}
