//! Finds the values of a region that the guard can compute before it.
//!
//! These are the pure functions of values from before the region, and of loads from fixed
//! addresses. Such a load is assumed to be invariant; whether it is, and whether the guard may
//! perform it, is settled once the accesses and the domains are known.

use polyfold_ir::{Function, ModRef, Op, Type, ValueId};

use super::Tracer;
use super::values::MAX_NESTING;
use crate::attempt::{Attempt, LocationKey};
use crate::cases::{Piece, Preconditions};
use crate::polynomial::Polynomial;

/// The most instructions before the region that are searched for an access to a location.
const MAX_LOOK_BACK: usize = 400;

/// Memory at a fixed address that the region loads.
#[derive(Clone, Debug)]
pub(crate) struct Location {
    pub(crate) base: ValueId,
    pub(crate) offset: Polynomial,
    pub(crate) size: u64,
    pub(crate) loads: Vec<ValueId>,
    /// Whether it can be loaded before the region, whatever the region does.
    pub(crate) is_readable: bool,
    /// Whether the model relies on its not changing.
    pub(crate) hoisted: bool,
}

/// Returns whether a load yields what the memory holds, and not poison because its metadata is false.
fn is_faithful(function: &Function, load: ValueId) -> bool {
    let has = |kind| function.inst(load).is_some_and(|inst| inst.attachment(kind).is_some());
    has("noundef") || !["range", "nonnull", "align", "nofpclass"].into_iter().any(has)
}

impl Tracer<'_, '_> {
    /// Returns whether the guard has a pointer that is the base of a form.
    pub(crate) fn is_fixed_base(&self, base: ValueId) -> bool {
        !self.outline.defines(base) && !self.analyses.bypassed_values.contains(&base)
            || self.relied.locations.contains_key(&base)
            || self.memo.invariants.get(&base).is_some_and(Option::is_some)
    }

    /// Returns the base and the offset at which memory holds a pointer while the region starts, if
    /// the pointer was loaded from there.
    pub(crate) fn source_of(&mut self, pointer: ValueId) -> Attempt<Option<(ValueId, Polynomial)>> {
        if let Some(location) = self.relied.locations.get(&pointer) {
            return Ok(Some((location.base, location.offset.clone())));
        }
        let (Some(&Op::Load { ptr, .. }), false) =
            (self.function.op(pointer), self.outline.defines(pointer))
        else {
            return Ok(None);
        };
        let address = self.operand(ptr, self.outline.entry())?;
        let piece =
            address.single().filter(|_| address.is_closed() && address.preconditions.is_empty());
        let Some(Piece { base: Some(base), value, .. }) = piece.cloned() else {
            return Ok(None);
        };
        let key = (base, value, Type::Ptr(0));
        let (held, _) = self.earlier_access(&key, 1)?;
        Ok((held == Some(pointer)).then_some((key.0, key.1)))
    }

    /// Returns a value that the guard has and that always equals `value`, if the preconditions hold.
    pub(super) fn invariant(
        &mut self,
        value: ValueId,
    ) -> Attempt<Option<(ValueId, Preconditions)>> {
        if !self.outline.defines(value) {
            let is_available = !self.analyses.bypassed_values.contains(&value);
            return Ok(is_available.then(|| (value, Preconditions::default())));
        }
        if !self.memo.invariants.contains_key(&value) {
            self.memo.nesting += 1;
            let found =
                if self.memo.nesting < 2 * MAX_NESTING { self.examine(value) } else { Ok(None) };
            self.memo.nesting -= 1;
            self.memo.invariants.insert(value, found?);
        }
        let preconditions = self.memo.invariants[&value].clone();
        Ok(preconditions
            .map(|preconditions| (self.location_of(value).unwrap_or(value), preconditions)))
    }

    fn examine(&mut self, value: ValueId) -> Attempt<Option<Preconditions>> {
        match self.function.op(value) {
            _ if self.retry.opaque.contains(&value) => return Ok(None),
            Some(&Op::Load { ptr, ref access }) => {
                return self.examine_load(value, ptr, access.align);
            }
            // A copy of a `freeze` may choose another value.
            Some(Op::Freeze { .. }) => return Ok(None),
            Some(Op::Binary { .. }) if self.function.ty(value).as_vector().is_none() => {}
            _ if self.function.is_speculatable(value) => {}
            _ => return Ok(None),
        }
        let mut preconditions = Preconditions::default();
        for operand in self.function.operands(value) {
            match self.invariant(operand)? {
                Some((_, more)) => preconditions.add(&more),
                None => return Ok(None),
            }
        }
        Ok(Some(preconditions))
    }

    fn examine_load(
        &mut self,
        load: ValueId,
        ptr: ValueId,
        align: Option<u64>,
    ) -> Attempt<Option<Preconditions>> {
        let address = self.operand(ptr, self.home(load))?;
        let fixed =
            address.single().filter(|piece| address.is_predictable() && !piece.value.varies());
        let Some((base, offset)) = fixed.and_then(|piece| Some((piece.base?, piece.value.clone())))
        else {
            return Ok(None);
        };
        let ty = self.function.ty(load);
        let size = self.function.layout().store_size(ty).expect("screening checked the size");
        let align = align.unwrap_or_else(|| self.function.layout().align(ty));
        let key = (base, offset.clone(), ty.clone());
        let (earlier, mut is_readable) = match address.preconditions.is_empty() {
            true => self.earlier_access(&key, align)?,
            false => (None, false),
        };
        if let Some(start) = offset.as_constant().and_then(|k| u64::try_from(k.to_i64()?).ok())
            && !is_readable
            && !self.outline.defines(base)
        {
            let facts = self.analyses.index.facts(self.function, &self.analyses.dominators);
            let at = self.function.terminator(self.outline.entry());
            is_readable = start + size <= facts.dereferenceable_bytes(base, at)
                && start % align == 0
                && align <= facts.alignment(base, at);
        }
        let representative = match self.retry.separate.contains(&load) {
            true => load,
            false => {
                // Two locations may hold one value, but each needs a representative of its own.
                let taken =
                    |value: &ValueId| self.memo.representatives.values().any(|r| r == value);
                let first = earlier.filter(|value| !taken(value)).unwrap_or(load);
                *self.memo.representatives.entry(key).or_insert(first)
            }
        };
        let blank = Location { base, offset, size, loads: Vec::new(), is_readable, hoisted: false };
        self.trace.relied.locations.entry(representative).or_insert(blank).loads.push(load);
        let mut preconditions = address.preconditions;
        preconditions.pin(load);
        preconditions.locations.push(representative);
        Ok(Some(preconditions))
    }

    /// Looks for an access to a location on every path to the region. Returns the value that the
    /// location still holds, if nothing was written since, and whether it still is allocated.
    fn earlier_access(
        &mut self,
        key: &LocationKey,
        align: u64,
    ) -> Attempt<(Option<ValueId>, bool)> {
        let (function, entry) = (self.function, self.outline.entry());
        let dominators = &self.analyses.dominators;
        let above = std::iter::successors(Some(entry), |&block| dominators.parent(block));
        let insts =
            above.flat_map(|block| function.insts(block).iter().rev().map(move |&i| (block, i)));
        for (block, inst) in insts.take(MAX_LOOK_BACK) {
            let (ptr, content, known) = match function.op(inst) {
                Some(&Op::Load { ptr, ref access }) if access.is_simple() => {
                    (ptr, inst, access.align)
                }
                Some(&Op::Store { ptr, value, ref access }) if access.is_simple() => {
                    (ptr, value, access.align)
                }
                _ => continue,
            };
            if *function.ty(content) != key.2
                || known.unwrap_or_else(|| function.layout().align(&key.2)) < align
            {
                continue;
            }
            let address = self.operand(ptr, entry)?;
            let is_same =
                address.single().is_some_and(|p| p.base == Some(key.0) && p.value == key.1);
            if !is_same || !address.preconditions.is_empty() {
                continue;
            }
            let others =
                self.analyses.leading_to([entry], block).into_iter().filter(|&b| b != block);
            let rest = function.insts(block).iter().skip_while(|&&i| i != inst).skip(1);
            let since = rest.chain(others.flat_map(|b| function.insts(b)));
            let writers = Vec::from_iter(
                since.filter(|&&i| function.memory_effect(i).contains(ModRef::WRITE)),
            );
            let only_stores = writers.iter().all(|&&i| {
                matches!(function.op(i), Some(Op::Store { access, .. }) if access.is_simple())
                    || matches!(
                        function.intrinsic(i),
                        Some("memset" | "memcpy" | "memmove" | "assume")
                    )
            });
            let is_held = writers.is_empty()
                && !self.analyses.bypassed_values.contains(&content)
                && (content != inst || is_faithful(function, inst));
            return Ok((is_held.then_some(content), only_stores));
        }
        Ok((None, false))
    }
}
