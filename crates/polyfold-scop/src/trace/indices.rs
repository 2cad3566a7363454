//! Gives bounds to the subscripts that come from a table of indices.
//!
//! In `b[column[e]·n + j]` the guard finds the least and the greatest `column[e]`. The subscript is
//! then data between two parameters, for which bounds checks and tests of overlap can be made.
//!
//! In `b[column[e]][j]` the index chooses a row's pointer. Those pointers are a table of their own,
//! whose entry `e` the guard and new code find through `column`.

use hashbrown::HashSet;
use polyfold_ir::{BinaryOp, Op, ValueId};

use super::Tracer;
use super::tables::{TableLoad, TableRead, common_stride, has_wide_pointers};
use crate::Entries;
use crate::attempt::Attempt;
use crate::cases::Cases;
use crate::polynomial::{Atom, Holder, Polynomial};
use crate::symbols::{End, Field, Indirection, Source, signed_window};

/// The most instructions between an index and the address that it goes into.
const MAX_SLICE: usize = 16;

impl Tracer<'_, '_> {
    /// Returns the form of a load from a table of indices, unless it is no such load. The table
    /// must have fewer dimensions than the region has loops, or walking it would cost too much.
    pub(super) fn table_index(&mut self, load: ValueId, ptr: ValueId) -> Attempt<Option<Cases>> {
        let Some(bits @ (32 | 64)) = self.function.ty(load).int_bits() else {
            return Ok(None);
        };
        if self.retry.opaque.contains(&load)
            || !has_wide_pointers(self.function)
            || !self.is_subscript(load)
            || self.invariant(load)?.is_some()
        {
            return Ok(None);
        }
        let address = self.operand(ptr, self.home(load))?;
        let Some(piece) = address.single().filter(|_| address.is_predictable()) else {
            return Ok(None);
        };
        let (offset, base) = (&piece.value, piece.base.filter(|&base| self.is_fixed_base(base)));
        let counters = offset.leaves().into_iter().filter(|leaf| matches!(leaf, Atom::Counter(_)));
        let is_small = offset.is_affine() && counters.count() < self.outline.depth;
        let (Some(base), Some(stride), true) = (base, common_stride([offset]), is_small) else {
            return Ok(None);
        };
        let [low, high] =
            [(End::Least, "least"), (End::Greatest, "greatest")].map(|(end, word)| {
                let source = Source::Extreme(Field::at(base.into(), offset, stride).0, bits, end);
                self.symbols.intern(
                    source,
                    &format!("{}_{word}", self.name(base)),
                    signed_window(bits),
                )
            });
        let index = self.symbols.data(low, high);
        let (when, holder) = (piece.when.clone(), base.into());
        let cases = vec![TableRead { when, holder, offset: offset.clone() }];
        let entries = Entries::Indices { bits };
        self.trace.relied.tables.indices.push((index.clone(), load));
        self.trace
            .relied
            .tables
            .loads
            .insert(load, TableLoad { cases, entries, growth: 0, is_exact: true, is_used: false });
        let mut form =
            Cases { preconditions: address.preconditions, ..self.arithmetic.plain(None, index) };
        form.preconditions.pin(load);
        form.preconditions.locations.push(load);
        Ok(Some(form))
    }

    /// If an index alone chooses the record at an offset from `base`, returns the records as they are
    /// seen through its table, and the offset there.
    pub(super) fn indirect(
        &self,
        base: ValueId,
        offset: &Polynomial,
        user: ValueId,
    ) -> Option<(Holder, Polynomial)> {
        let fixed = offset.fixed_part();
        let (varying, tables) = (offset - &fixed, &self.relied.tables);
        let stride = varying.content();
        let (index, load) = tables.indices.iter().find(|(it, _)| it.scale(&stride) == varying)?;
        let TableLoad { cases, entries: Entries::Indices { bits }, .. } = &tables.loads[load]
        else {
            unreachable!("an index comes from a table of indices")
        };
        let TableRead { holder, offset, .. } = &cases[0];
        let (indices, number) = Field::at(*holder, offset, common_stride([offset])?);
        let (_, extremes) = self.symbols.data_in(index).pop()?;
        let shift = fixed.map_coefficients(|k| k.div_floor(&stride));
        let offset = &fixed + &(&number - &shift).scale(&stride);
        self.is_in_scope(*load, self.home(user)).then(|| {
            let indirection = Indirection { indices, bits: *bits, shift, stride, extremes };
            (Holder { base, through: Some(self.symbols.place_indirection(indirection)) }, offset)
        })
    }

    /// Returns whether sums, products and signed remainders take an integer to an address in the region.
    fn is_subscript(&self, value: ValueId) -> bool {
        let (mut seen, mut pending) = (HashSet::new(), vec![value]);
        while let Some(value) = pending.pop().filter(|_| seen.len() <= MAX_SLICE) {
            let users = self.analyses.uses.users(value).iter().copied();
            for user in users.filter(|&user| self.outline.defines(user) && seen.insert(user)) {
                match self.function.op(user) {
                    Some(Op::Gep { .. }) => return true,
                    Some(Op::Cast { .. }) if self.function.ty(user).is_int() => pending.push(user),
                    Some(Op::Binary {
                        op: BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul | BinaryOp::Shl,
                        ..
                    }) => pending.push(user),
                    Some(&Op::Binary { op: BinaryOp::SRem, lhs, .. }) if lhs == value => {
                        pending.push(user)
                    }
                    _ => {}
                }
            }
        }
        false
    }
}
