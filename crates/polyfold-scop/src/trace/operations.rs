//! Gives a form to the result of an instruction with two operands.

use polyfold_ir::{BinaryOp, BlockId, Flags, Op, ValueId};
use polyfold_scev::Sign;

use super::Tracer;
use crate::attempt::Attempt;
use crate::cases::{Cases, Piece};
use crate::polynomial::Polynomial;
use crate::triangular::{cancel_triangles, half_product};

impl Tracer<'_, '_> {
    /// Returns -1, 0 or 1 as the first operand is less than, equal to or greater than the second.
    pub(super) fn three_way(
        &mut self,
        sign: Sign,
        [lhs, rhs]: [ValueId; 2],
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let (known, operands) =
            (self.known_at(block), [self.operand(lhs, block)?, self.operand(rhs, block)?]);
        let Some(bits) = self.width(lhs) else {
            return Ok(None);
        };
        let [a, b] = operands.map(|form| self.arithmetic.comparable(form, bits, sign, &known));
        let Some((a, b)) = a?.zip(b?) else {
            return Ok(None);
        };
        let mut result = a.blank(&b);
        for (when, left, right) in a.pairs(&b, &known)? {
            let lead = &left.value - &right.value;
            if !lead.is_affine() {
                return Ok(None);
            }
            let sides = [
                self.symbols.negative(&lead)?,
                self.symbols.zero(&lead)?,
                self.symbols.negative(&-&lead)?,
            ];
            for (outcome, side) in (-1..).zip(sides) {
                let value = Polynomial::constant(outcome);
                result.push(Piece { when: when.intersect(&side)?, base: None, value }, &known)?;
            }
        }
        Ok(Some(result))
    }

    pub(super) fn binary(
        &mut self,
        op: BinaryOp,
        flags: Flags,
        [lhs, rhs]: [ValueId; 2],
        bits: u32,
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let known = self.known_at(block);
        let (mut a, mut b) = (self.operand(lhs, block)?, self.operand(rhs, block)?);
        let result = match op {
            BinaryOp::Add => a.combine(&b, &known, |a, b| a + b)?,
            BinaryOp::Or if flags.contains(Flags::DISJOINT) => {
                a.combine(&b, &known, |a, b| a + b)?
            }
            BinaryOp::Sub => match self.whole_multiple(lhs, rhs, bits, block)? {
                Some(multiple) => multiple,
                None => a.combine(&b, &known, |a, b| a - b)?,
            },
            BinaryOp::Mul => {
                self.suspect_reload(&a, &b);
                self.suspect_reload(&b, &a);
                // A stride with cases would give an array several shapes.
                let (a_scales, b_scales) = (b.varies(), a.varies());
                for (form, value, scales) in [(&mut a, lhs, a_scales), (&mut b, rhs, b_scales)] {
                    if scales && form.pieces.len() > 1 && self.invariant(value)?.is_some() {
                        *form = self.opaque(value)?;
                    }
                }
                a.combine(&b, &known, |a, b| a * b)?
            }
            _ => {
                if let Some(half) = self.halved_product(op, [lhs, rhs], bits, block)? {
                    return Ok(Some(half));
                }
                return match self.function.as_int(rhs) {
                    Some(constant) => {
                        Ok(self.arithmetic.by_constant(op, flags, a, constant, &known)?)
                    }
                    // The guard can divide what it has.
                    None if !op.is_division() || !a.varies() && self.invariant(lhs)?.is_some() => {
                        Ok(None)
                    }
                    None => self.by_parameter(op, [a, b], bits, block),
                };
            }
        };
        Ok(Some(result))
    }

    /// Returns the likes of `i * (i + 1) / 2`, unless the operation is another.
    fn halved_product(
        &mut self,
        op: BinaryOp,
        [product, by]: [ValueId; 2],
        bits: u32,
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let sign = match (op, self.function.as_int(by).and_then(|it| it.to_u64())) {
            (BinaryOp::SDiv, Some(2)) | (BinaryOp::AShr, Some(1)) => Sign::Signed,
            (BinaryOp::UDiv, Some(2)) | (BinaryOp::LShr, Some(1)) => Sign::Unsigned,
            _ => return Ok(None),
        };
        let mut source = product;
        while let Some(&Op::Cast { value, .. }) = self.function.op(source) {
            source = value;
        }
        let (Some(&Op::Binary { op: BinaryOp::Mul, lhs, rhs }), false) =
            (self.function.op(source), self.retry.has_no_triangles)
        else {
            return Ok(None);
        };
        let (a, b) = (self.operand(lhs, block)?, self.operand(rhs, block)?);
        let Some(half) =
            a.single().zip(b.single()).and_then(|(a, b)| half_product(&a.value, &b.value))
        else {
            return Ok(None);
        };
        let whole = self.operand(product, block)?;
        let whole = self.arithmetic.exact(whole, bits, sign, &self.known_at(block))?;
        let twice = cancel_triangles(&half.scale(&2.into()));
        Ok(whole.and_then(|form| form.try_map(|value| (*value == twice).then(|| half.clone()))))
    }

    /// Returns `a - a % b` as a multiple of `b`, if both are fixed.
    fn whole_multiple(
        &mut self,
        a: ValueId,
        remainder: ValueId,
        bits: u32,
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let Some(&Op::Binary { op: BinaryOp::URem, lhs, rhs }) = self.function.op(remainder) else {
            return Ok(None);
        };
        if lhs != a || self.function.as_int(rhs).is_some() {
            return Ok(None);
        }
        let operands = [self.operand(a, block)?, self.operand(rhs, block)?];
        let Some([a, b]) =
            self.arithmetic.both_exact(operands, bits, Sign::Unsigned, &self.known_at(block))?
        else {
            return Ok(None);
        };
        let (Some(dividend), Some(divisor), false) =
            (a.single(), b.single(), a.varies() || b.varies())
        else {
            return Ok(None);
        };
        let multiple = &self.symbols.steps(&dividend.value, &divisor.value)? * &divisor.value;
        Ok(Some(a.combine(&b, &self.symbols.universe(), |_, _| multiple.clone())?))
    }
}
