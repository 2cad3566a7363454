//! Finds the length of a table that is a Rust slice or a `std::vector`.
//!
//! In `if (d < least) sums[best][k] += x`, the original need not load any entry of `sums`, so only its
//! length shows that they exist. A length counts as that of a table if the library's own bounds
//! check reports it, and it belongs to the table's pointer. In C++ it is then the distance from that
//! pointer to an end. In Rust the pointer is a reference, and the length is the next argument or the next
//! word of memory. A raw pointer may have any neighbour, and so may one of C++.

use hashbrown::HashSet;
use polyfold_ir::{BinaryOp, CastOp, Function, GepOffset, Op, ValueId};

use super::tables::{POINTER_BYTES, divisor};
use super::{TableRead, Tracer};
use crate::Assumption;
use crate::attempt::Attempt;
use crate::cases::Cases;
use crate::library::{Container, reported_length};
use crate::outline::closure;
use crate::polynomial::Polynomial;

/// The most values that are looked at for being a length.
const MAX_LENGTHS: usize = 256;

impl Tracer<'_, '_> {
    /// Returns the lengths that the region's failing bounds checks would report.
    pub(crate) fn checked_lengths(&self) -> Vec<(ValueId, Container)> {
        let (function, outline, cfg) = (self.function, self.outline, &self.analyses.cfg);
        let failures = outline.blocks.iter().flat_map(|&from| {
            cfg.successors(from).iter().copied().filter(move |&to| outline.aborts(from, to))
        });
        let onward = |block| match function.op(function.terminator(block)) {
            Some(Op::Invoke { .. }) => Vec::new(),
            _ => cfg.successors(block).to_vec(),
        };
        let insts = closure(failures, onward).into_iter().flat_map(|block| function.insts(block));
        let mut pending = Vec::from_iter(insts.filter_map(|&call| reported_length(function, call)));
        pending.sort_unstable();
        // LLVM merges the calls of several checks.
        let (mut seen, mut lengths) = (HashSet::new(), Vec::new());
        let (dominators, start) = (&self.analyses.dominators, function.terminator(outline.entry()));
        while let Some(length @ (value, container)) =
            pending.pop().filter(|_| seen.len() < MAX_LENGTHS)
        {
            match function.op(value) {
                _ if !seen.insert(length) => {}
                _ if outline.defines(value) || dominators.is_available(function, value, start) => {
                    lengths.push(length)
                }
                Some(op @ Op::Phi { .. }) => {
                    pending.extend(op.operands().into_iter().map(|it| (it, container)))
                }
                _ => {}
            }
        }
        lengths
    }

    /// If one of `lengths` is that of the table that a load reads, assumes that the load stays below
    /// it in every iteration. Returns whether it did.
    pub(crate) fn assume_listed(
        &mut self,
        load: ValueId,
        lengths: &[(ValueId, Container)],
    ) -> Attempt<bool> {
        let cases = self.relied.tables.loads[&load].cases.clone();
        let (holder, size) = (cases[0].holder, record_size(self.function, load));
        let is_direct = holder.through.is_none() && cases.iter().all(|it| it.holder == holder);
        let Some(size) = size.filter(|_| is_direct) else {
            return Ok(false);
        };
        for &(length, container) in lengths {
            let is_own = match container {
                Container::Slice => self.is_slice(holder.base, length)?,
                Container::Standard => self.is_vector(holder.base, length, size)?,
            };
            if !is_own {
                continue;
            }
            let form = self.operand(length, self.home(length))?;
            let Some(count) =
                form.single().filter(|it| form.is_predictable() && !it.value.varies())
            else {
                continue;
            };
            let bytes = self.function.layout().store_size(self.function.ty(load));
            let last =
                &count.value.scale(&size.into()) - &Polynomial::constant(bytes.unwrap_or(size));
            self.rely(&form.preconditions, load);
            for TableRead { when, offset, .. } in cases {
                for margin in [&last - &offset, offset] {
                    self.oblige(margin, when.clone(), Assumption::Listed, load);
                }
            }
            return Ok(true);
        }
        Ok(false)
    }

    fn is_slice(&mut self, base: ValueId, length: ValueId) -> Attempt<bool> {
        let function = self.function;
        if let Some(all) = function.arg_attributes(base) {
            let mut pairs = function.args().zip(function.args().skip(1));
            return Ok(all.has("noalias")
                && all.has("nonnull")
                && pairs.any(|it| it == (base, length)));
        }
        let is_reference = function.inst(base).is_some_and(|it| it.attachment("nonnull").is_some());
        Ok(is_reference && self.are_neighbours(base, length)?)
    }

    /// Returns whether a length counts the records of some size from a base to an end.
    fn is_vector(&mut self, base: ValueId, length: ValueId, size: u64) -> Attempt<bool> {
        let Some(start) = start_of_distance(self.function, length, size) else {
            return Ok(false);
        };
        let form = self.operand(start, self.home(start))?;
        Ok(form.single().is_some_and(|it| it.base == Some(base) && it.value.is_zero()))
    }

    /// Claims that the start of a `std::vector` is not past its end, if two pointers are those. Else
    /// `start != end`, by which C++ skips a loop over it, would split all that follows into two cases.
    pub(super) fn order_ends(
        &mut self,
        pointers: [ValueId; 2],
        forms: &mut [Cases; 2],
    ) -> Attempt<()> {
        let users = |value| self.analyses.uses.users(value).iter().copied();
        let is_start = |&at: &usize| {
            let mut differences = users(pointers[1 - at]).flat_map(users);
            differences.any(|it| subtrahend(self.function, it) == Some(pointers[at]))
        };
        let is_fixed =
            |form: &Cases| form.single().is_some_and(|it| it.base.is_some()) && !form.varies();
        if let Some(start) = (0..2).filter(|_| forms.iter().all(is_fixed)).find(is_start)
            && self.are_neighbours(pointers[start], pointers[1 - start])?
        {
            let [low, high] =
                [start, 1 - start].map(|at| self.address(forms[at].clone()).pieces.remove(0).value);
            let distance = &high - &low;
            if distance.is_closed() {
                forms[0].preconditions.claim(
                    distance,
                    &self.symbols.universe(),
                    Assumption::Positive,
                );
            }
        }
        Ok(())
    }

    /// Returns the bytes that can be read at the base of a load, if it is a slice with one of
    /// `lengths`, or a reference to something of a fixed size.
    pub(crate) fn readable_bytes(
        &mut self,
        load: ValueId,
        base: ValueId,
        lengths: &[(ValueId, Container)],
    ) -> Attempt<Option<Polynomial>> {
        let function = self.function;
        let size = record_size(function, load).or(function.layout().store_size(function.ty(load)));
        for &(length, container) in lengths {
            if container == Container::Slice && self.is_slice(base, length)? {
                let form = self.operand(length, self.home(length))?;
                let count = form.single().filter(|it| form.is_predictable() && !it.value.varies());
                if let Some((count, size)) = count.zip(size) {
                    self.rely(&form.preconditions, load);
                    return Ok(Some(count.value.scale(&size.into())));
                }
            }
        }
        let facts = self.analyses.index.facts(function, &self.analyses.dominators);
        let start = function.terminator(self.outline.entry());
        let bytes = (!self.outline.defines(base)).then(|| facts.dereferenceable_bytes(base, start));
        Ok(bytes.filter(|&it| it > 0).map(Polynomial::constant))
    }

    /// Returns whether a value is loaded from the word after that of a pointer.
    fn are_neighbours(&mut self, pointer: ValueId, value: ValueId) -> Attempt<bool> {
        let (first, second) = (self.loaded_from(pointer)?, self.loaded_from(value)?);
        Ok(first.is_some_and(|(object, at)| second == Some((object, at.plus(POINTER_BYTES)))))
    }

    /// Returns the base and the offset from which a value is loaded.
    pub(crate) fn loaded_from(&mut self, value: ValueId) -> Attempt<Option<(ValueId, Polynomial)>> {
        let Some(&Op::Load { ptr, .. }) = self.function.op(value) else {
            return Ok(None);
        };
        let address = self.operand(ptr, self.home(value))?;
        Ok(address.single().and_then(|piece| Some((piece.base?, piece.value.clone()))))
    }
}

/// Returns the bytes of the records among which a load's one subscript chooses.
fn record_size(function: &Function, load: ValueId) -> Option<u64> {
    let (mut pointer, mut sizes) = (function.operands(load)[0], Vec::new());
    while let Some(&Op::Gep { base, .. }) = function.op(pointer) {
        sizes.extend(function.gep_offsets(pointer)?.iter().filter_map(|offset| match *offset {
            GepOffset::Scaled(index, size) if function.as_int(index).is_none() => Some(size),
            _ => None,
        }));
        pointer = base;
    }
    sizes.first().copied().filter(|&size| sizes.iter().all(|&it| it == size))
}

/// Returns `start` if a value is `(end - start) / size`, for two pointers.
fn start_of_distance(function: &Function, value: ValueId, size: u64) -> Option<ValueId> {
    divisor(function, value).filter(|&it| it == size)?;
    subtrahend(function, function.operands(value)[0])
}

/// Returns the pointer whose address an instruction subtracts.
fn subtrahend(function: &Function, inst: ValueId) -> Option<ValueId> {
    let &Op::Binary { op: BinaryOp::Sub, rhs, .. } = function.op(inst)? else {
        return None;
    };
    match *function.op(rhs)? {
        Op::Cast { op: CastOp::PtrToInt | CastOp::PtrToAddr, value } => Some(value),
        _ => None,
    }
}
