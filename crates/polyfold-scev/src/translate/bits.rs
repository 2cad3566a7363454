//! Shifts by constants and masks of adjacent bits, as products, quotients and casts.

use polyfold_ir::{BinaryOp, Flags, Int, Op, ValueId};

use super::promised;
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};
use crate::flags::NoWrap;
use crate::range::Sign;

impl Evolution<'_> {
    pub(super) fn translate_bitwise(
        &mut self,
        value: ValueId,
        op: BinaryOp,
        flags: Flags,
        [a, b]: [Expr; 2],
        lhs: ValueId,
    ) -> Option<Expr> {
        let width = self.width(a);
        match op {
            BinaryOp::And if width == 1 => Some(self.min_max(MinMax::UMin, &[a, b])),
            BinaryOp::Or if width == 1 => Some(self.min_max(MinMax::UMax, &[a, b])),
            BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => {
                let (e, mask) = if self.as_constant(b).is_some() { (a, b) } else { (b, a) };
                let mask = self.as_constant(mask)?.clone();
                match op {
                    BinaryOp::And => self.masked(e, &mask),
                    BinaryOp::Xor => self.flipped(e, &mask),
                    _ => mask.is_zero().then_some(e),
                }
            }
            _ => {
                let amount =
                    self.as_constant(b)?.to_u64().filter(|&amount| amount < width.into())? as u32;
                let power = self.constant(Int::power_of_two(width, amount));
                match op {
                    BinaryOp::Shl => {
                        // As a factor, `2^(width-1)` would be negative.
                        let promise = promised(flags)
                            & (NoWrap::UNSIGNED | NoWrap::SIGNED.when(amount + 1 < width));
                        Some(self.arithmetic(value, BinaryOp::Mul, a, power, promise))
                    }
                    BinaryOp::LShr => Some(self.udiv(a, power)),
                    BinaryOp::AShr if amount == 0 => Some(a),
                    BinaryOp::AShr => self.shifted_back(lhs, amount),
                    _ => None,
                }
            }
        }
    }

    /// `e & mask`, where the mask is one run of ones, but for bits that are zero in `e` anyway.
    fn masked(&mut self, e: Expr, mask: &Int) -> Option<Expr> {
        let (width, ones) = (mask.bits(), Int::all_ones(mask.bits()));
        let bounds = self.bounds(e);
        let possible =
            &ones.shl(bounds.zeros) & &!&ones.shl(bounds.max(Sign::Unsigned).active_bits());
        if (mask & &possible).is_zero() {
            return Some(self.int(width, 0));
        }
        if (&possible & &!mask).is_zero() {
            return Some(e);
        }
        let (low, high) = (mask.trailing_zeros(), mask.active_bits());
        let run = &ones.shl(low) & &!&ones.shl(high);
        if !(&(&run & &possible) & &!mask).is_zero() {
            return None;
        }
        // Twos in a coefficient cancel against the shift: the bits that differ are cut off.
        let (coefficient, factors) = self.split_coefficient(e);
        let cancelled = if factors.is_empty() { 0 } else { coefficient.trailing_zeros().min(low) };
        let smaller = self.scaled_product(&coefficient.lshr(cancelled), &factors);
        let shifted = self.udiv_by(smaller, Int::power_of_two(width, low - cancelled));
        let field = self.low_bits(shifted, high - low);
        Some(self.scaled_product(&Int::power_of_two(width, low), &[field]))
    }

    /// `e ^ mask`, for all bits, the sign bit, or all bits of a value that was zero-extended.
    fn flipped(&mut self, e: Expr, mask: &Int) -> Option<Expr> {
        match *self.node(e) {
            _ if mask.is_all_ones() => Some(self.not(e)),
            _ if mask.is_zero() || *mask == Int::signed_min(mask.bits()) => {
                let mask = self.constant(mask.clone());
                Some(self.add(e, mask))
            }
            Node::Cast(CastKind::ZeroExtend, narrow)
                if mask.active_bits() == self.width(narrow) =>
            {
                let flipped = self.flipped(narrow, &mask.zext_or_trunc(self.width(narrow)))?;
                Some(self.zero_extend(flipped, mask.bits()))
            }
            _ => None,
        }
    }

    /// `ashr (shl x, left) + c, amount` with `amount <= left`: the sign extension of a narrower value.
    fn shifted_back(&mut self, shifted: ValueId, amount: u32) -> Option<Expr> {
        let function = self.program.function;
        let with_constant = |value, wanted| match *function.op(value)? {
            Op::Binary { op, lhs, rhs } if op == wanted => Some((lhs, function.as_int(rhs)?)),
            _ => None,
        };
        let (shl, addend) = with_constant(shifted, BinaryOp::Add)
            .map_or((shifted, None), |(shl, addend)| (shl, Some(addend)));
        let (source, left) = with_constant(shl, BinaryOp::Shl)?;
        let (width, left) = (left.bits(), u32::try_from(left.to_u64()?).ok()?.checked_sub(amount)?);
        let (source, narrow) = (self.operand(source), width - amount);
        let source = self.truncate(source, narrow);
        let scaled = self.scaled_product(&Int::power_of_two(narrow, left), &[source]);
        let addend = self.constant(
            addend.map_or(Int::zero(narrow), |addend| addend.lshr(amount).zext_or_trunc(narrow)),
        );
        let sum = self.add(scaled, addend);
        Some(self.sign_extend(sum, width))
    }
}
