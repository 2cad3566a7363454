//! Gives forms to the loads from a table of rows.
//!
//! In `a[i][j]` on a `Vec<Vec<f64>>`, the program loads a length from `a + 24i + 16` and a pointer
//! from `a + 24i + 8`. The pointer becomes an [`Atom::Entry`], so the element is at
//! `entry(a, 24i + 8) + 8j`. All the lengths are assumed to be one parameter, which makes the bounds
//! check affine. A `std::vector` stores the end of a row instead, which becomes its start plus such
//! a parameter.
//!
//! Which loads are lengths is a guess from the shape of the code. The guard walks the table to test
//! it, and shows that the region does not write the table.

use std::collections::BTreeMap;
use std::rc::Rc;

use hashbrown::HashSet;
use polyfold_ir::{BinaryOp, BlockId, CastOp, Flags, Function, GepOffset, Op, ValueId};
use presburger::{Int, Set};

use super::Tracer;
use crate::attempt::{Attempt, Stop};
use crate::cases::{Cases, Piece, Preconditions};
use crate::outline::Outline;
use crate::polynomial::{Atom, Holder, Polynomial};
use crate::rejection::Obstacle;
use crate::symbols::{Field, Source, signed_window};
use crate::{Entries, Length};

/// The bytes of a pointer. With narrower ones the guard would have to show that no table wraps.
pub(crate) const POINTER_BYTES: u64 = 8;

/// Where a load reads a table in some iterations.
#[derive(Clone, Debug)]
pub(crate) struct TableRead {
    pub(crate) when: Set,
    pub(crate) holder: Holder,
    pub(crate) offset: Polynomial,
}

/// A load from a table.
#[derive(Clone, Debug)]
pub(crate) struct TableLoad {
    pub(crate) cases: Vec<TableRead>,
    pub(crate) entries: Entries,
    /// See [`Table::growth`](crate::Table::growth).
    pub(crate) growth: i64,
    /// Whether counters and parameters say which entry it reads.
    pub(crate) is_exact: bool,
    /// Whether the model relies on its form.
    pub(crate) is_used: bool,
}

/// The loads from tables that a trace has met.
#[derive(Debug)]
pub(crate) struct TableLoads {
    pub(crate) loads: BTreeMap<ValueId, TableLoad>,
    /// The data atom of each load from a table of indices.
    pub(crate) indices: Vec<(Polynomial, ValueId)>,
    /// The objects from which the region loads pointers.
    holders: HashSet<ValueId>,
}

impl TableLoads {
    pub(super) fn new(function: &Function, outline: &Outline) -> TableLoads {
        let holder = |inst| match function.op(inst) {
            Some(&Op::Load { ptr, .. }) if function.ty(inst).is_ptr() => {
                Some(object(function, ptr))
            }
            _ => None,
        };
        let holders = outline.instructions(function).filter_map(holder).collect();
        TableLoads { loads: BTreeMap::new(), indices: Vec::new(), holders }
    }

    /// Returns whether a load may give a row or its length, by its type and its object.
    pub(super) fn may_hold(&self, function: &Function, load: ValueId, ptr: ValueId) -> bool {
        let ty = function.ty(load);
        has_wide_pointers(function)
            && (ty.is_ptr() || matches!(ty.int_bits(), Some(32 | 64)))
            && self.holders.contains(&object(function, ptr))
    }

    /// Returns the loads of lengths on which something rests.
    pub(super) fn lengths_in<'a>(
        &'a self,
        preconditions: &'a Preconditions,
    ) -> impl Iterator<Item = (ValueId, &'a TableLoad)> {
        let loads = preconditions.locations.iter();
        let known = loads.filter_map(|load| Some((*load, self.loads.get(load)?)));
        known.filter(|(_, load)| matches!(load.entries, Entries::Lengths(_)))
    }
}

pub(super) fn has_wide_pointers(function: &Function) -> bool {
    u64::from(function.layout().pointer_bits(0)) == 8 * POINTER_BYTES
}

/// Returns a pointer without the offsets that were added to it.
fn object(function: &Function, mut pointer: ValueId) -> ValueId {
    while let Some(&Op::Gep { base, .. }) = function.op(pointer) {
        pointer = base;
    }
    pointer
}

/// Returns the greatest stride that some offsets into one table allow, if any of them varies.
pub(crate) fn common_stride<'a>(offsets: impl IntoIterator<Item = &'a Polynomial>) -> Option<u64> {
    let steps = offsets.into_iter().map(|offset| (offset - &offset.fixed_part()).content());
    let stride = steps.fold(Int::ZERO, |gcd, step| gcd.gcd(&step));
    u64::try_from(stride.to_i64()?).ok().filter(|stride| (1..1 << 20).contains(stride))
}

impl Tracer<'_, '_> {
    /// Returns the form of a load from a table, unless it is no such load.
    pub(super) fn table_entry(&mut self, load: ValueId, ptr: ValueId) -> Attempt<Option<Cases>> {
        if self.retry.opaque.contains(&load) || self.invariant(load)?.is_some() {
            return Ok(None);
        }
        let address = self.operand(ptr, self.home(load))?;
        let lookup = |piece: &Piece| {
            let base = piece.base.filter(|&base| self.is_fixed_base(base))?;
            let is_simple = piece.value.is_linear() && self.symbols.is_bounded(&piece.value);
            let direct = || (base.into(), piece.value.clone());
            let (holder, offset) = self.indirect(base, &piece.value, load).unwrap_or_else(direct);
            is_simple.then(|| TableRead { when: piece.when.clone(), holder, offset })
        };
        let Some(cases) = address.pieces.iter().map(lookup).collect::<Option<Vec<_>>>() else {
            return Ok(None);
        };
        let Some(stride) = common_stride(cases.iter().map(|case| &case.offset)) else {
            return Ok(None);
        };
        let length = match self.function.ty(load).int_bits() {
            Some(bits) => Some(Length::Integer { bits }),
            None if cases.iter().all(|case| follows_a_pointer(&case.offset, stride)) => {
                self.end_of_row(load)
            }
            None => None,
        };
        if address.preconditions.foresee_a_check()
            || stride < POINTER_BYTES + u64::from(length.is_some())
        {
            return Ok(None);
        }
        let holder = Some(cases[0].holder).filter(|&it| cases.iter().all(|case| case.holder == it));
        let bytes = holder
            .filter(|it| it.through.is_none())
            .and_then(|it| self.retry.growths.get(&it.base));
        let growth = match length.zip(bytes) {
            Some((Length::Integer { .. }, bytes)) => bytes.signum(),
            Some((Length::End { unit }, bytes)) => bytes / unit as i64,
            None => 0,
        };
        let mut form = address.blank(&address);
        for TableRead { when, holder, offset } in &cases {
            let entry = |offset| Polynomial::from(Atom::Entry(*holder, Rc::new(offset)));
            let parameter = |length, bits| {
                let (field, number) = Field::at(*holder, offset, stride);
                let name = format!("{}_length", self.name(holder.base));
                let range = signed_window(if growth == 0 { bits } else { 64 });
                let first =
                    self.symbols.intern(Source::Length(field, length, growth), &name, range);
                &first + &number.scale(&growth.into())
            };
            let value = match length {
                None => entry(offset.clone()),
                Some(length @ Length::Integer { bits }) => parameter(length, bits),
                Some(length @ Length::End { unit }) => {
                    let start = entry(offset.plus(-Int::from(POINTER_BYTES)));
                    &start + &parameter(length, 64).scale(&unit.into())
                }
            };
            form.pieces.push(Piece { when: when.clone(), base: None, value });
        }
        form.preconditions.pin(load);
        form.preconditions.locations.push(load);
        let entries = length.map_or(Entries::Rows, Entries::Lengths);
        let is_exact = !address.uncertain && cases.iter().all(|case| case.offset.is_closed());
        self.trace
            .relied
            .tables
            .loads
            .insert(load, TableLoad { cases, entries, growth, is_exact, is_used: false });
        Ok(Some(form))
    }

    /// Returns whether an address has a subscript, and a base that the region loads from a place
    /// that it does not compute.
    pub(super) fn is_in_reloaded_table(&self, address: ValueId) -> bool {
        let (function, base) = (self.function, object(self.function, address));
        let is_reloaded =
            |ptr| self.outline.defines(base) && !self.outline.defines(object(function, ptr));
        base != address
            && matches!(function.op(base), Some(&Op::Load { ptr, .. }) if is_reloaded(ptr))
    }

    /// Recognises a pointer that is only compared with others, or that others are subtracted from.
    /// What the difference is divided by, or what the others step by, is the size of an element.
    fn end_of_row(&self, pointer: ValueId) -> Option<Length> {
        let (function, uses) = (self.function, &self.analyses.uses);
        let (mut seen, mut pending, mut unit) = (HashSet::new(), vec![pointer], 1);
        while let Some(value) = pending.pop() {
            for &user in uses.users(value).iter().filter(|&&user| seen.insert(user)) {
                match *function.op(user)? {
                    Op::Phi { .. }
                    | Op::Freeze { .. }
                    | Op::Cast { op: CastOp::PtrToInt | CastOp::PtrToAddr, .. } => {
                        pending.push(user)
                    }
                    Op::Binary { op: BinaryOp::Sub, lhs, .. } if lhs == value => {
                        let divisors = uses.users(user).iter().map(|&it| divisor(function, it));
                        unit = divisors.flatten().fold(unit, u64::max);
                    }
                    Op::ICmp { lhs, rhs, .. } => {
                        let other = if lhs == value { rhs } else { lhs };
                        if let Some([GepOffset::Scaled(count, size)]) =
                            function.gep_offsets(other).as_deref()
                            && let Some(count) = function.as_int(*count).and_then(|k| k.to_u64())
                        {
                            unit = unit.max(count.saturating_mul(*size));
                        }
                    }
                    Op::Binary { op: BinaryOp::Add, .. } => {}
                    _ => return None,
                }
            }
        }
        (unit < 1 << 20).then_some(Length::End { unit })
    }

    /// Refuses the lengths that decide when a walk over their own table ends. Rows of one length
    /// are unlikely there, and the table may stop at the entry that ends the walk.
    pub(super) fn refuse_sentinels(
        &mut self,
        preconditions: &Preconditions,
        from: BlockId,
        to: BlockId,
    ) -> Attempt<()> {
        let nest = self.outline.nest(from);
        let stays = nest.iter().take_while(|&&id| self.analyses.loops.contains(id, to)).count();
        let ends = |leaf: &Atom| matches!(*leaf, Atom::Counter(depth) if depth >= stays);
        let walks =
            |load: &TableLoad| load.cases.iter().any(|case| case.offset.leaves().iter().any(ends));
        let sentinels =
            self.relied.tables.lengths_in(preconditions).filter(|(_, load)| walks(load));
        match Vec::from_iter(sentinels.map(|(load, _)| load)) {
            loads if loads.is_empty() => Ok(()),
            loads => Err(Stop::refuse_table(&loads, Obstacle::ExitOnData)),
        }
    }
}

/// Returns whether there is room for a pointer before an offset, in its record.
fn follows_a_pointer(offset: &Polynomial, stride: u64) -> bool {
    offset.constant_term().mod_floor(&stride.into()) >= Int::from(POINTER_BYTES)
}

/// Returns the constant by which an instruction divides exactly.
pub(super) fn divisor(function: &Function, inst: ValueId) -> Option<u64> {
    let inst = function.inst(inst).filter(|inst| inst.flags.contains(Flags::EXACT))?;
    let Op::Binary { op, rhs, .. } = inst.op else {
        return None;
    };
    let constant = function.as_int(rhs)?.to_u64()?;
    if op.is_division() { Some(constant) } else { 1u64.checked_shl(constant.try_into().ok()?) }
}
