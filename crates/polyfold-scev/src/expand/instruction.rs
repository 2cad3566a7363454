//! Leaves: values that are replaced, used as they are, or computed again from their operands.

use polyfold_ir::{BinaryOp, Flags, Inst, Int, IntPredicate, Op, ValueId};

use super::{Emitted, Emitter, ExpandError, MAX_NESTING};
use crate::expr::{MinMax, Node};

impl Emitter<'_, '_, '_> {
    pub(super) fn value(&mut self, value: ValueId) -> Emitted {
        if let Some(&known) = self.known.values.get(&value) {
            return Ok(known);
        }
        let emitted = self.nested(|this| this.replaced(value))?;
        self.known.values.insert(value, emitted);
        Ok(emitted)
    }

    fn is_old(&self, value: ValueId) -> bool {
        value.index() < self.evolution.function().value_count()
    }

    fn replaced(&mut self, value: ValueId) -> Emitted {
        let mut current = value;
        for _ in 0..MAX_NESTING {
            if !self.is_old(current) {
                return Ok(current);
            }
            match self.substitution.value(self.builder, current) {
                Some(new) if new != current => current = new,
                _ => return self.evolved(current, value),
            }
        }
        Err(ExpandError::TooDeep)
    }

    /// Expands `value`, which is not replaced itself and stands for `original`.
    fn evolved(&mut self, value: ValueId, original: ValueId) -> Emitted {
        let Some(e) =
            self.evolution.of(value).filter(|_| value != original || !self.is_available(value))
        else {
            return self.as_it_is(value);
        };
        // Going on into an evolution that mentions the original would come back here.
        let is_circular = |part| matches!(*self.evolution.node(part), Node::Unknown(leaf) if leaf == value || leaf == original);
        if self.evolution.find(e, is_circular).is_some() {
            self.as_it_is(value)
        } else {
            self.expr(e)
        }
    }

    fn is_available(&self, value: ValueId) -> bool {
        let program = &self.evolution.program;
        program.dominators.is_available(program.function, value, self.known.anchor)
    }

    fn as_it_is(&mut self, value: ValueId) -> Emitted {
        let function = self.evolution.function();
        let Some(inst) = function.inst(value).filter(|_| !self.is_available(value)) else {
            return Ok(value);
        };
        match inst.op {
            Op::Binary { op, lhs, rhs } if op.is_division() && function.ty(value).is_int() => {
                let (dividend, divisor) = (self.value(lhs)?, self.value(rhs)?);
                return Ok(self.divide(op, dividend, divisor));
            }
            // Two freezes of one poison may differ.
            Op::Freeze { .. } | Op::Phi { .. } | Op::Load { .. } | Op::Alloca { .. } => {
                return Err(ExpandError::Unavailable(value));
            }
            _ if !function.is_speculatable(value) => return Err(ExpandError::Unavailable(value)),
            _ => {}
        }
        let mut op = inst.op.clone();
        for operand in op.operands() {
            self.value(operand)?;
        }
        op.map_operands(|operand| self.known.values[&operand]);
        if let Op::Call(call) = &mut op {
            call.arg_attributes.fill(Default::default());
            call.result_attributes = Default::default();
        }
        let mut copy = Inst::from(op);
        copy.flags = inst.flags & (Flags::FAST - Flags::NNAN - Flags::NINF);
        Ok(self.builder.insert(copy, function.ty(value).clone()))
    }

    /// A division that has the usual result wherever that is defined, and never traps.
    pub(super) fn divide(&mut self, op: BinaryOp, dividend: ValueId, divisor: ValueId) -> ValueId {
        let signed = matches!(op, BinaryOp::SDiv | BinaryOp::SRem);
        if self
            .builder
            .function
            .as_int(divisor)
            .is_some_and(|divisor| !(divisor.is_zero() || (signed && divisor.is_all_ones())))
        {
            return self.binary(op, dividend, divisor);
        }
        let width = self.builder.ty(divisor).int_bits().expect("a divisor is an integer");
        let (divisor, one) = (self.builder.freeze(divisor), self.builder.int(width, 1));
        if signed && width == 1 {
            // Only `0 / -1` is defined.
            return self.builder.int(1, 0);
        }
        let divisor = self.extreme(MinMax::UMax, divisor, one);
        if !signed {
            return self.binary(op, dividend, divisor);
        }
        let dividend = self.builder.freeze(dividend);
        let [is_lowest, is_minus_one] =
            [(dividend, Int::signed_min(width)), (divisor, Int::all_ones(width))].map(
                |(value, edge)| {
                    let edge = self.builder.function.int(edge);
                    self.builder.icmp(IntPredicate::Eq, value, edge)
                },
            );
        let overflows = self.binary(BinaryOp::And, is_lowest, is_minus_one);
        let divisor = self.builder.select(overflows, one, divisor);
        self.binary(op, dividend, divisor)
    }
}
