//! `getelementptr`: the base plus a sum of scaled indices.
//!
//! `nusw` (part of `inbounds`) promises that the offset is computed without signed overflow, and
//! that adding it, read as signed, does not wrap the address. `nuw` promises all that unsigned.

use polyfold_ir::{Flags, Int, Op, Type, ValueId};

use super::promise::Operation;
use crate::evolution::Evolution;
use crate::expr::Expr;
use crate::flags::NoWrap;

impl Evolution<'_> {
    pub(super) fn translate_gep(&mut self, gep: ValueId) -> Option<Expr> {
        let inst = self.program.function.inst(gep)?;
        let Op::Gep { source, base, indices } = &inst.op else {
            return None;
        };
        let (base, signed) = (self.of(*base)?, inst.flags.contains(Flags::NUSW));
        let unsigned = NoWrap::UNSIGNED.when(inst.flags.contains(Flags::NUW));
        let offset =
            self.gep_offset(gep, source, indices, unsigned | NoWrap::SIGNED.when(signed))?;
        let forwards = NoWrap::UNSIGNED.when(signed && self.is_non_negative(offset));
        let address = self.apply(gep, Operation::Add, base, offset, unsigned | forwards);
        if signed
            && self.walks_exactly(base, offset, address)
            && self.is_fatal_wherever_defined(gep, address)
        {
            self.learn_flags(address, NoWrap::MIXED);
        }
        Some(address)
    }

    fn gep_offset(
        &mut self,
        gep: ValueId,
        source: &Type,
        indices: &[ValueId],
        promise: NoWrap,
    ) -> Option<Expr> {
        let (function, width) = (self.program.function, self.program.scalar(gep)?.width);
        let (mut ty, mut offset) = (source, self.int(width, 0));
        for (position, &index) in indices.iter().enumerate() {
            let term = if let (Type::Struct(fields), 1..) = (ty, position) {
                let field = function.as_int(index)?.to_u64()?;
                ty = ty.member(field)?;
                self.constant(Int::new(
                    width,
                    function.layout().field_offset(fields, field as usize)?.into(),
                ))
            } else {
                ty = if position == 0 { ty } else { ty.member(0)? };
                let (narrow, size) = (self.of(index)?, self.size_of(ty, width)?);
                let index = self.resize_signed(index, narrow, width);
                self.apply(gep, Operation::Mul, index, size, promise)
            };
            offset = if self.is_zero(offset) {
                term
            } else {
                self.apply(gep, Operation::Add, offset, term, promise)
            };
        }
        Some(offset)
    }

    /// The distance in bytes between the elements of an array of `ty`, as an integer of the given
    /// width. `None` for a type without a size.
    pub fn size_of(&mut self, ty: &Type, width: u32) -> Option<Expr> {
        let layout = self.program.function.layout();
        let (count, unit) = match (layout.size(ty), ty) {
            (Some(size), _) => return Some(self.constant(Int::new(width, size.into()))),
            (None, Type::Vector(vector)) => (
                layout.size(&Type::vector(vector.element.clone(), vector.lanes))?,
                self.vscale(width),
            ),
            (None, Type::Array(array)) => (array.len, self.size_of(&array.element, width)?),
            _ => return None,
        };
        Some(self.scaled_product(&Int::new(width, count.into()), &[unit]))
    }

    /// Whether `address` is a recurrence that moves exactly as one of `base` and `offset` does.
    fn walks_exactly(&mut self, base: Expr, offset: Expr, address: Expr) -> bool {
        let Some(affine) =
            self.as_affine(address).filter(|_| !self.exprs[address].flags.contains(NoWrap::MIXED))
        else {
            return false;
        };
        [(offset, base, NoWrap::SIGNED), (base, offset, NoWrap::MIXED)].into_iter().any(
            |(moving, fixed, flag)| {
                self.as_affine_in(moving, affine.lp).is_some()
                    && self.is_known_before(fixed, affine.lp)
                    && self.flags(moving).contains(flag)
            },
        )
    }
}
