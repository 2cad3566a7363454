//! Emits a nest as IR, with the guard before it and the region's exits after it.
//!
//! Variables become allocas and arithmetic is emitted where it is first needed. The compiler that
//! takes the output promotes the former and hoists the latter.

mod aliasing;
mod arithmetic;
mod branching;
mod control;
mod folds;
mod gathers;
mod guard;
mod instance;
mod memory;
mod parts;
mod process;
mod rehearsal;
mod storage;
mod tables;
mod threads;
mod transposing;
mod traps;
mod vector;
mod vetting;
mod walks;
mod work;

use hashbrown::HashMap;
use polyfold_ir::{Attribute, BlockId, Builder, Function, Metadata, Position, Type, ValueId};
use polyfold_scop::{ArrayId, Scop, TableId};
use presburger::{Error, Id};

use self::arithmetic::Memo;
pub use self::guard::Check;
pub(crate) use self::storage::Storage;
pub use self::transposing::PIECE_BYTES;
use self::traps::Exposure;
use self::vector::Mask;
use crate::nest::{Nest, Node, Poly, SlotId, Var};
use crate::{Program, Target};

struct Emitter<'a> {
    /// The function as it was modelled.
    old: &'a Function,
    scop: &'a Scop,
    nest: &'a Nest,
    target: &'a Target,
    storage: &'a Storage,
    b: Builder<'a>,
    /// The values of the region that the guard has computed.
    guarded: HashMap<ValueId, ValueId>,
    parameters: HashMap<Id, ValueId>,
    /// The tables in which new code looks up rows and indices.
    tables: HashMap<TableId, tables::Located>,
    counters: HashMap<u32, ValueId>,
    frame: Frame,
    /// The variable and the width of the enclosing lanes.
    lanes: Option<(Var, u32)>,
    /// The lanes that stand for an iteration, unless all do. The others repeat the first lane, and
    /// touch no memory.
    present: Option<ValueId>,
    mask: Mask,
    exposure: Exposure,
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
    /// The variable that names the process that may start threads, once it is defined.
    first_process: Option<ValueId>,
    /// See [`Emitted::checks`].
    checks: Vec<(ValueId, Check)>,
}

/// A program, with its nest and the places of its temporaries.
pub(crate) struct Lowered<'a> {
    pub(crate) program: &'a Program,
    pub(crate) nest: Nest,
    pub(crate) storage: Storage,
}

/// Where a version of a region has gone.
pub(crate) struct Emitted {
    /// The first block of its guard.
    pub(crate) guard: BlockId,
    /// The branches that may go to `original`, in order, and what each tests.
    pub(crate) checks: Vec<(ValueId, Check)>,
    /// The block that stands for the original from here on.
    pub(crate) original: BlockId,
    /// The branch from the guard's last block to the new code.
    pub(crate) passed: ValueId,
    /// The block where the new code ends.
    pub(crate) end: BlockId,
    /// What it has there for each live value.
    pub(crate) results: Vec<ValueId>,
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

/// Adds a region's new code to `function`, which began as a copy of `old`. If it `is_measured`,
/// each test of the sizes gets a branch of its own.
pub(crate) fn region(
    old: &Function,
    function: &mut Function,
    own: &Lowered<'_>,
    rehearsal: Option<&Lowered<'_>>,
    target: &Target,
    is_measured: bool,
) -> Result<Emitted, Error> {
    let Lowered { program, nest, storage } = own;
    let (scop, region) = (&program.scop, &program.scop.region);
    rehearsal
        .into_iter()
        .chain([own])
        .for_each(|it| revise_attributes(function, &it.nest, &it.storage));
    // The guard of an earlier version of the region may stand before its first branch.
    let branch = old.terminator(region.entry);
    let before = function.block_of(branch).expect("the entry keeps its terminator");
    let original = function.split_block(branch, "polyfold.original");
    let start = function.add_block("polyfold.guard");
    function.inst_mut(function.terminator(before)).op.map_successors(|_| start);

    let mut emitter = Emitter {
        old,
        scop,
        nest,
        target,
        storage,
        b: Builder::new(function, Position::End(start)),
        guarded: HashMap::new(),
        parameters: HashMap::new(),
        tables: HashMap::new(),
        counters: HashMap::new(),
        frame: Frame::new(old.entry()),
        lanes: None,
        present: None,
        mask: Mask::ALL,
        exposure: Exposure::Certain,
        contents: HashMap::new(),
        scopes: HashMap::new(),
        group: None,
        unmerged: Vec::new(),
        is_large: None,
        first_process: None,
        checks: Vec::new(),
    };
    let mut header = old.insts(region.header).iter().rev();
    emitter.b.location = header
        .find_map(|&inst| old.inst(inst)?.attachment("dbg"))
        .cloned()
        .or_else(|| old.unknown_location());
    let exits = emitter.guard(program, rehearsal.map(|it| &it.nest), original, is_measured)?;
    if let Some(rehearsal) = rehearsal {
        emitter.rehearse(own, rehearsal, original);
    }
    let new = emitter.block("polyfold.new");
    let passed = emitter.b.br(new);
    emitter.enter(new);
    emitter.loops(program.rations_threads, original);
    let (end, results) = emitter.leave(original, &exits);
    let checks = emitter.checks;
    function.remove_dead(start, &results);
    Ok(Emitted { guard: start, checks, original, passed, end, results })
}

/// Takes from a function the attributes that its new code would belie.
fn revise_attributes(function: &mut Function, nest: &Nest, storage: &Storage) {
    let is_threaded = nest.root.any(&mut Node::is_threaded);
    let is_in_comdat = function.placement().comdat.is_some();
    let belied = [
        // New code may read what the old only wrote.
        ("memory", true),
        ("speculatable", true),
        ("nosync", is_threaded || storage.claims()),
        ("nofree", is_threaded),
        ("nocallback", is_threaded),
        ("alwaysinline", is_in_comdat),
    ];
    for (name, _) in belied.into_iter().filter(|&(_, is_belied)| is_belied) {
        function.attributes_mut().remove(name);
    }
    // Its parts are discarded with its comdat, so a copy of it elsewhere could not call them.
    if is_in_comdat {
        function.attributes_mut().insert(Attribute::flag("noinline"));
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
    /// Goes to `original` if they find no room for their buffers.
    fn loops(&mut self, rations_threads: bool, original: BlockId) {
        let live_outs = self.scop.region.live_outs.iter();
        let slots = live_outs.filter_map(|(_, array)| self.nest.scalars[array.0]);
        let results: Vec<_> = slots.map(|slot| (slot, self.slot(slot))).collect();
        // The new function inherits the attributes.
        let attributes = self.b.function.attributes().clone();
        self.allow_wide_vectors();
        let has_run = self.storage.claims().then(|| self.alloca(Type::I1, Some(1)));
        let [no, yes] = [0, 1].map(|truth| self.b.int(1, truth));
        let part = self.split_off("loops", |this| {
            has_run.into_iter().for_each(|flag| _ = this.b.store(no, flag, 1));
            this.allocate_on_stack(&this.nest.temporaries);
            this.with_arena(|this| {
                this.declare_scopes();
                if rations_threads {
                    this.ration_threads();
                }
                this.node(&this.nest.root);
                for (slot, (pointer, _, align)) in results {
                    let value = this.read_slot(slot);
                    this.b.store(value, pointer, align);
                }
                has_run.into_iter().for_each(|flag| _ = this.b.store(yes, flag, 1));
            });
        });
        // How a vector is passed depends on the width that is allowed, so both ends must then agree.
        let is_scalar = |ty: &Type| matches!(ty, Type::Int(_) | Type::Float(_) | Type::Ptr(_));
        if part.inputs.iter().all(|&input| is_scalar(self.b.function.ty(input))) {
            *self.b.function.attributes_mut() = attributes;
        }
        self.call_part(part.address, part.inputs);
        if let Some(flag) = has_run {
            let (has_run, next) = (self.b.load(Type::I1, flag, 1), self.block("polyfold.ran"));
            self.checks.push((self.b.cond_br(has_run, next, original), Check::Room));
            self.enter(next);
        }
    }

    /// Takes the first exit whose condition holds, and returns [`Emitted::end`] and the results.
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
