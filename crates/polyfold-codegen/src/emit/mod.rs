//! Emits a nest as IR, with the guard before it and the region's exits after it.
//!
//! Variables become allocas and arithmetic is emitted where it is first needed. The compiler that
//! takes the output promotes the former and hoists the latter.

mod aliasing;
mod arithmetic;
mod branching;
mod control;
mod gathers;
mod guard;
mod instance;
mod memory;
mod parts;
mod temporaries;
mod threads;
mod transposing;
mod vector;
mod work;

use hashbrown::HashMap;
use polyfold_ir::{BlockId, Builder, Function, Metadata, Position, Type, ValueId};
use polyfold_scop::{ArrayId, Scop};
use presburger::{Error, Id};

use self::arithmetic::Memo;
pub(crate) use self::temporaries::{check_heap, constant_bytes};
use self::vector::Mask;
use crate::Program;
use crate::nest::{Nest, Poly, SlotId, Var};

struct Emitter<'a> {
    /// The function as it was modelled.
    old: &'a Function,
    scop: &'a Scop,
    nest: &'a Nest,
    /// See [`Program::regrouped`].
    regrouped: &'a [ValueId],
    b: Builder<'a>,
    /// The values of the region that the guard has computed.
    guarded: HashMap<ValueId, ValueId>,
    parameters: HashMap<Id, ValueId>,
    counters: HashMap<u32, ValueId>,
    frame: Frame,
    /// The variable and the width of the enclosing lanes.
    lanes: Option<(Var, u32)>,
    mask: Mask,
    /// What memory is known to hold, in the current block.
    contents: HashMap<memory::Key, ValueId>,
    /// The alias scope of each array, and the scopes that it is apart from.
    scopes: HashMap<ArrayId, [Metadata; 2]>,
    /// The access group of the enclosing loop, if that is innermost and independent.
    group: Option<Metadata>,
    /// The loads of the enclosing loop that must stay scalar: their arrays and offsets.
    unmerged: Vec<(ArrayId, Poly)>,
    /// Whether the region has enough work for threads, unless any amount will do.
    is_large: Option<ValueId>,
}

/// What belongs to the function that is being filled: the original one, or a thread's.
#[derive(Clone)]
struct Frame {
    entry: BlockId,
    slots: HashMap<SlotId, ValueId>,
    temporaries: HashMap<ArrayId, ValueId>,
    memo: Memo,
}

impl Frame {
    fn new(entry: BlockId) -> Frame {
        Frame { entry, slots: HashMap::new(), temporaries: HashMap::new(), memo: Memo::default() }
    }
}

/// Adds a region's new code to `function`, which began as a copy of `old`. Returns the block where
/// that code ends, and what it has there for each live value.
pub(crate) fn region(
    old: &Function,
    function: &mut Function,
    program: &Program,
    nest: &Nest,
) -> Result<(BlockId, Vec<ValueId>), Error> {
    let (scop, region) = (&program.scop, &program.scop.region);
    drop_effects(function);
    let original = function.split_block(old.terminator(region.entry), "polyfold.original");
    let start = function.add_block("polyfold.guard");
    function.inst_mut(function.terminator(region.entry)).op.map_successors(|_| start);

    let mut emitter = Emitter {
        old,
        scop,
        nest,
        regrouped: &program.regrouped,
        b: Builder::new(function, Position::End(start)),
        guarded: HashMap::new(),
        parameters: HashMap::new(),
        counters: HashMap::new(),
        frame: Frame::new(old.entry()),
        lanes: None,
        mask: Mask::ALL,
        contents: HashMap::new(),
        scopes: HashMap::new(),
        group: None,
        unmerged: Vec::new(),
        is_large: None,
    };
    let mut header = old.insts(region.header).iter().rev();
    emitter.b.location = header
        .find_map(|&inst| old.inst(inst)?.attachment("dbg"))
        .cloned()
        .or_else(|| old.unknown_location());
    let passed = emitter.guard(program, original)?;
    emitter.loops(program.rations_threads);
    emitter.release(passed.heap);
    let (end, results) = emitter.leave(original, &passed.exits);
    function.remove_dead(start, &results);
    Ok((end, results))
}

/// New code may read what the old only wrote, allocate, and start threads. LLVM infers again
/// whatever still holds.
fn drop_effects(function: &mut Function) {
    for name in ["memory", "nofree", "nosync", "nocallback", "speculatable"] {
        function.attributes_mut().remove(name);
    }
    function.args().for_each(|arg| function.arg_attributes_mut(arg).remove("writeonly"));
}

impl Emitter<'_> {
    /// Returns what stands for a value that no statement defines.
    fn invariant(&self, value: ValueId) -> ValueId {
        self.guarded.get(&value).copied().unwrap_or(value)
    }

    /// Emits the new loops as a function of their own. In the old one, their frame, their wide
    /// registers and the constants that LLVM hoists out of them would slow the original code too.
    fn loops(&mut self, rations_threads: bool) {
        let live_outs = self.scop.region.live_outs.iter();
        let slots = live_outs.filter_map(|(_, array)| self.nest.scalars[array.0]);
        let results: Vec<_> = slots.map(|slot| (slot, self.slot(slot))).collect();
        // The new function inherits the attributes.
        let attributes = self.b.function.attributes().clone();
        self.allow_wide_vectors();
        let part = self.split_off("loops", |this| {
            this.allocate_on_stack();
            this.declare_scopes();
            if rations_threads {
                this.ration_threads();
            }
            this.node(&this.nest.root);
            for (slot, (pointer, _, align)) in results {
                let value = this.read_slot(slot);
                this.b.store(value, pointer, align);
            }
        });
        // How a vector is passed depends on the width that is allowed, so both ends must then agree.
        let is_scalar = |ty: &Type| matches!(ty, Type::Int(_) | Type::Float(_) | Type::Ptr(_));
        if part.inputs.iter().all(|&input| is_scalar(self.b.function.ty(input))) {
            *self.b.function.attributes_mut() = attributes;
        }
        self.call_part(part.address, part.inputs);
    }

    /// Takes the first exit whose condition holds, and returns as [`region`] does.
    /// `original` has the terminator of the region's entry.
    fn leave(&mut self, original: BlockId, conditions: &[ValueId]) -> (BlockId, Vec<ValueId>) {
        let region = &self.scop.region;
        let mut results = Vec::new();
        for &(_, array) in &region.live_outs {
            let slot = self.nest.scalars[array.0].expect("a live value ends in a scalar");
            results.push(self.read_slot(slot));
        }
        let end = self.b.block();
        for (number, exit) in region.exits.iter().enumerate() {
            let from = if exit.from == region.entry { original } else { exit.from };
            let here = self.b.block();
            for phi in self.b.function.phis(exit.to).to_vec() {
                let value = self.b.function.incoming(phi, from).expect("an exit is an edge");
                self.b.function.add_incoming(phi, here, value);
            }
            let Some(&taken) = conditions.get(number) else {
                self.b.br(exit.to);
                break;
            };
            let next = self.block("polyfold.exit");
            self.b.cond_br(taken, exit.to, next);
            self.enter(next);
        }
        if region.exits.is_empty() {
            self.unreachable();
        }
        (end, results)
    }
}
