//! Looks up rows and indices in the tables that the guard has inspected.
//!
//! A lookup is a plain load at its first use. Its alias scope says that no store changes a table, so
//! LLVM moves it out of the loops that it does not depend on, and a tile keeps its rows in registers.

use polyfold_ir::{BinaryOp, Op, Type, ValueId};
use polyfold_scop::{Entries, Length, TableId};

use super::Emitter;
use super::aliasing::TABLES;
use super::arithmetic::Computation;
use crate::nest::Poly;

/// A table, by the values that the guard has computed.
#[derive(Clone, Copy)]
pub(super) struct Located {
    pub(super) id: TableId,
    /// The address of entry 0, which need not exist.
    pub(super) zero: ValueId,
    /// The table of indices that chooses its entries, with the address of its entry 0.
    pub(super) through: Option<(TableId, ValueId)>,
    pub(super) first: ValueId,
    pub(super) last: ValueId,
}

impl Emitter<'_> {
    /// Returns the type of a table's entries.
    fn entry_type(&self, table: TableId) -> Type {
        match self.scop.tables[table.0].entries {
            Entries::Rows | Entries::Lengths(Length::End { .. }) => Type::Ptr(0),
            Entries::Lengths(Length::Integer { bits }) | Entries::Indices { bits } => {
                Type::Int(bits)
            }
        }
    }

    pub(super) fn entry_address(&mut self, table: Located, number: ValueId) -> ValueId {
        let stride = self.b.int(64, self.scop.tables[table.id.0].stride.into());
        let bytes = self.arithmetic(BinaryOp::Mul, number, stride);
        self.advance(table.zero, bytes)
    }

    /// Loads an entry. The model does not say how tables are aligned.
    pub(super) fn entry(&mut self, table: Located, mut number: ValueId) -> ValueId {
        if let Some((id, zero)) = table.through {
            let index = self.entry(Located { id, zero, through: None, ..table }, number);
            number = self.b.resize(index, 64, true);
        }
        let address = self.entry_address(table, number);
        let load = self.b.load(self.entry_type(table.id), address, 1);
        self.annotate(load, TABLES)
    }

    /// Returns a row's pointer or an index of 64 bits, for one instance or for each lane. Where it
    /// `may_be_idle`, or under a mask, the number may be out of range and is clamped.
    pub(super) fn look_up(&mut self, id: TableId, number: &Poly, may_be_idle: bool) -> ValueId {
        self.once(Computation::Entry(id, number.clone()), |this| {
            let table = this.tables[&id];
            let found = match this.adjacent_entries(table, number) {
                Some(vector) => vector,
                None => {
                    let mut number = this.integer(number);
                    if may_be_idle || this.mask.lanes.is_some() {
                        for (bound, name) in [(table.first, "smax"), (table.last, "smin")] {
                            let operands = this.alike([number, bound]);
                            number = this.b.intrinsic(name, &operands);
                        }
                    }
                    this.entries(table, number)
                }
            };
            if this.entry_type(id).is_ptr() { found } else { this.b.resize(found, 64, true) }
        })
    }

    /// Loads the entries of all lanes at once, if they lie side by side.
    fn adjacent_entries(&mut self, table: Located, number: &Poly) -> Option<ValueId> {
        let (lane, width) = self.lanes.filter(|_| self.present.or(self.mask.lanes).is_none())?;
        let (first, step) = number.split(lane)?;
        let ty = self.entry_type(table.id);
        let is_packed = self.old.layout().size(&ty) == Some(self.scop.tables[table.id.0].stride);
        (is_packed && table.through.is_none() && step == 1.into()).then(|| {
            let first = self.integer(&first);
            let address = self.entry_address(table, first);
            let load = self.b.load(Type::vector(ty, width), address, 1);
            self.annotate(load, TABLES)
        })
    }

    /// Loads one entry, or one for each lane. LLVM would not move a gather out of a loop as readily.
    fn entries(&mut self, table: Located, numbers: ValueId) -> ValueId {
        let Some((_, width)) = self.lanes.filter(|_| self.is_vector(numbers)) else {
            return self.entry(table, numbers);
        };
        let ty = Type::vector(self.entry_type(table.id), width);
        (0..width).fold(self.b.poison(ty.clone()), |vector, lane| {
            let index = self.number(lane.into());
            let number = self.b.insert(Op::ExtractElement { vector: numbers, index }, Type::I64);
            let value = self.entries(table, number);
            self.b.insert(Op::InsertElement { vector, value, index }, ty.clone())
        })
    }

    /// Returns the row that a derived pointer is. The branches of its statement may not need it.
    pub(super) fn derived_row(&mut self, poly: &Poly) -> Option<ValueId> {
        let (table, number, rest) = poly.split_row()?;
        debug_assert_eq!(rest, Poly::default());
        Some(self.look_up(table, &number, true))
    }
}
