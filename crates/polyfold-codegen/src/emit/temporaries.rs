//! Storage for temporaries: the stack for a few small ones, and one block of the heap for the rest.

use polyfold_ir::{BinaryOp, CastOp, Constant, Function, IntPredicate, Op, Type, ValueId};
use polyfold_scop::{Array, ArrayId, Formula, Scop, Test};
use presburger::Error;

use super::Emitter;
use super::guard::Checker;
use crate::invalid;
use crate::nest::Nest;

/// Each temporary starts a cache line.
const ALIGN: i64 = 64;

/// The most bytes on the stack, in any function and in one whose frame costs nothing.
const SMALL_STACK_BYTES: u64 = 2 << 10;
const LARGE_STACK_BYTES: u64 = 48 << 10;

/// The most bytes on the heap. Larger problems take the original code.
const MAX_HEAP_BYTES: i64 = 1 << 28;

fn bytes(array: &Array) -> Option<Formula> {
    let sizes: Option<Vec<_>> = array.sizes.iter().cloned().collect();
    Some(Formula::product(
        sizes?.into_iter().chain([Formula::Constant(array.element_size.try_into().ok()?)]),
    ))
}

/// Returns the size of an array, if it is constant.
pub(crate) fn constant_bytes(array: &Array) -> Option<u64> {
    bytes(array)?.as_constant()?.try_into().ok()
}

/// Returns the bytes that temporaries may add to the frame. A large frame could overflow a stack
/// that recursion has filled, is touched on each call by stack probes, and is too much for
/// freestanding code.
fn stack_room(old: &Function) -> u64 {
    let attributes = old.attributes();
    let is_free =
        attributes.has("norecurse") && attributes.string("probe-stack").is_none() && has_heap(old);
    let taken = old.insts(old.entry()).iter().filter_map(|&inst| match old.op(inst)? {
        Op::Alloca { ty, .. } => old.layout().size(ty),
        _ => None,
    });
    let large = taken.fold(LARGE_STACK_BYTES, u64::saturating_sub);
    if is_free { large.max(SMALL_STACK_BYTES) } else { SMALL_STACK_BYTES }
}

/// Returns whether `malloc` and `free` are the C library's. Freestanding code has none, and an
/// allocator must not call itself.
fn has_heap(old: &Function) -> bool {
    let is_foreign = |name| {
        old.attributes().string(&format!("no-builtin-{name}")).is_none()
            && old.name() != name
            && old.global(name).is_none_or(|global| {
                global.as_function().is_some()
                    && !["internal", "private"].iter().any(|word| global.qualifiers.has(word))
            })
    };
    old.attributes().string("no-builtins").is_none() && is_foreign("malloc") && is_foreign("free")
}

/// Returns the temporaries that do not fit on the stack.
fn on_heap(old: &Function, scop: &Scop, nest: &Nest) -> Vec<ArrayId> {
    let mut room = stack_room(old);
    let is_large = |&id: &ArrayId| {
        let left = constant_bytes(scop.array(id)).and_then(|size| room.checked_sub(size));
        room = left.unwrap_or(room);
        left.is_none()
    };
    nest.temporaries.iter().copied().filter(is_large).collect()
}

/// Refuses new code that needs a heap where there is none.
pub(crate) fn check_heap(old: &Function, scop: &Scop, nest: &Nest) -> Result<(), Error> {
    match has_heap(old) || on_heap(old, scop, nest).is_empty() {
        true => Ok(()),
        false => Err(Error::limit("the new code needs a buffer, and `malloc` is not available")),
    }
}

impl Checker<'_, '_> {
    /// Allocates the temporaries that are too large for the stack, or fails the guard. Returns
    /// the block that must be released.
    pub(super) fn allocate_temporaries(&mut self) -> Result<Option<ValueId>, Error> {
        let (scop, nest) = (self.emitter.scop, self.emitter.nest);
        let (mut heap, mut offsets) = (Formula::ZERO, Vec::new());
        for id in on_heap(self.emitter.old, scop, nest) {
            let array = scop.array(id);
            let size = bytes(array)
                .ok_or_else(|| invalid(format!("the size of {} is unknown", array.id)))?;
            self.require(&Test::less_equal(Formula::ZERO, size.clone()))?;
            offsets.push((id, self.exact(&heap)?));
            let lines = Formula::FloorDiv(
                Box::new(Formula::sum([size, Formula::Constant(ALIGN - 1)])),
                ALIGN,
            );
            heap = Formula::sum([heap, Formula::product([Formula::Constant(ALIGN), lines])]);
        }
        if offsets.is_empty() {
            return Ok(None);
        }
        let size = self.exact(&Formula::sum([heap.clone(), Formula::Constant(ALIGN)]))?;
        self.require(&Test::less_equal(heap, Formula::Constant(MAX_HEAP_BYTES)))?;

        let b = &mut self.emitter.b;
        let size = b.resize(size, b.function.layout().pointer_bits(0), false);
        let block = b.call("malloc", Type::Ptr(0), &[size]);
        let null = b.function.constant(Type::Ptr(0), Constant::Null);
        let succeeded = b.icmp(IntPredicate::Ne, block, null);
        self.pass_if(succeeded);

        let emitter = &mut *self.emitter;
        let address = emitter.b.cast(CastOp::PtrToInt, block, Type::I64);
        let (zero, low_bits) = (emitter.number(0), emitter.number(ALIGN - 1));
        let negated = emitter.arithmetic(BinaryOp::Sub, zero, address);
        let padding = emitter.arithmetic(BinaryOp::And, negated, low_bits);
        let start = emitter.advance(block, padding);
        for (id, offset) in offsets {
            let base = emitter.advance(start, offset);
            emitter.frame.temporaries.insert(id, base);
        }
        Ok(Some(block))
    }
}

impl Emitter<'_> {
    /// Allocates the temporaries that the guard has left for the stack.
    pub(super) fn allocate_on_stack(&mut self) {
        for &id in &self.nest.temporaries {
            let is_left = !self.frame.temporaries.contains_key(&id);
            if let Some(bytes) = constant_bytes(self.scop.array(id)).filter(|_| is_left) {
                self.put_on_stack(id, bytes);
            }
        }
    }

    pub(super) fn put_on_stack(&mut self, array: ArrayId, bytes: u64) {
        let base = self.alloca(Type::array(Type::Int(8), bytes), Some(ALIGN as u64));
        self.frame.temporaries.insert(array, base);
    }

    pub(super) fn release(&mut self, heap: Option<ValueId>) {
        if let Some(block) = heap {
            self.b.call("free", Type::Void, &[block]);
        }
    }
}
