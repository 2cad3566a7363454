//! From values of the IR to expressions.
//!
//! An expression equals its value whenever that is not poison. A value that no rule takes apart,
//! or whose expression would be too large, stands for itself as an unknown.

mod address;
mod bits;
mod intrinsic;
mod phi;
mod promise;
mod select;

use polyfold_ir::{BinaryOp, CastOp, Flags, Op, ValueId};
use smallvec::SmallVec;

pub use self::intrinsic::checked_operation;
use self::promise::Operation;
use crate::evolution::Evolution;
use crate::expr::{Expr, Node};
use crate::flags::NoWrap;
use crate::range::Sign;

fn promised(flags: Flags) -> NoWrap {
    NoWrap::UNSIGNED.when(flags.intersects(Flags::NUW | Flags::DISJOINT))
        | NoWrap::SIGNED.when(flags.intersects(Flags::NSW | Flags::DISJOINT))
}

impl Evolution<'_> {
    /// The expression for `value`; `None` unless it is an integer or a pointer.
    pub fn of(&mut self, value: ValueId) -> Option<Expr> {
        self.program.scalar(value)?;
        if let Some(int) = self.program.function.as_int(value) {
            return Some(self.constant(int.clone()));
        }
        if let Some(known) = self.recall(|caches| &mut caches.values, &value) {
            return Some(known);
        }
        // Operands first, on a stack of our own, since a chain of instructions can be very long.
        let mut pending = SmallVec::<[(ValueId, bool); 8]>::from_slice(&[(value, false)]);
        let mut result = None;
        while let Some((next, ready)) = pending.pop() {
            if ready {
                result = Some(self.translate_cached(next));
            } else if self.recall(|caches| &mut caches.values, &next).is_none() {
                pending.push((next, true));
                let operands = self.inputs(next).into_iter();
                pending.extend(
                    operands
                        .filter(|&input| self.is_translatable(input))
                        .map(|input| (input, false)),
                );
            }
        }
        result
    }

    /// The expression for an operand that is known to be an integer or a pointer.
    fn operand(&mut self, value: ValueId) -> Expr {
        self.of(value).expect("the operand has the type of a scalar")
    }

    /// The expression in which `value`, an integer or a pointer, stands for itself.
    ///
    /// # Panics
    ///
    /// If it has another type.
    pub fn unknown(&mut self, value: ValueId) -> Expr {
        let scalar = self.program.scalar(value).expect("the value has the type of a scalar");
        self.intern(Node::Unknown(value), scalar)
    }

    /// Unreachable instructions may use themselves, so they are left alone.
    fn is_translatable(&self, value: ValueId) -> bool {
        let program = &self.program;
        program.function.op(value).is_some()
            && program.scalar(value).is_some()
            && !self.skips_phi(value)
            && program.block_at(program.definition(value)).is_some()
    }

    /// The operands that the translation of `value` may need, other than through a back edge.
    fn inputs(&self, value: ValueId) -> SmallVec<[ValueId; 4]> {
        let program = &self.program;
        let mut inputs = match program.function.op(value) {
            _ if self.skips_phi(value) => SmallVec::new(),
            Some(Op::Load { .. } | Op::Opaque(_) | Op::Freeze { .. }) | None => SmallVec::new(),
            Some(Op::Call(_) | Op::Invoke { .. })
                if program.function.intrinsic(value).is_none() =>
            {
                SmallVec::new()
            }
            Some(op) => op.operands(),
        };
        inputs.retain(|&mut input| program.definition(input) < program.definition(value));
        inputs
    }

    fn translate_cached(&mut self, value: ValueId) -> Expr {
        let unknown = self.unknown(value);
        if !self.is_translatable(value) {
            return unknown;
        }
        let translate = |this: &mut Self| {
            this.translate(value).filter(|&e| !this.is_oversized(e)).unwrap_or(unknown)
        };
        self.guessing(|caches| &mut caches.values, value, unknown, |&e| e != unknown, translate)
    }

    pub(crate) fn is_being_translated(&mut self, value: ValueId) -> bool {
        self.is_open(|caches| &mut caches.values, &value)
    }

    fn translate(&mut self, value: ValueId) -> Option<Expr> {
        let inst = self.program.function.inst(value)?;
        match inst.op {
            Op::Binary { op, lhs, rhs } => self.translate_binary(value, op, inst.flags, lhs, rhs),
            Op::Cast { op, value: source } => {
                self.translate_cast(op, source, self.program.scalar(value)?.width, value)
            }
            Op::Gep { .. } => self.translate_gep(value),
            Op::Phi { ref incoming } => self.translate_phi(value, incoming),
            Op::Select { condition, if_true, if_false } => {
                let (if_true, if_false) = (self.operand(if_true), self.operand(if_false));
                self.translate_select(condition, if_true, if_false)
            }
            Op::Call(_) | Op::Invoke { .. } => self.translate_call(value),
            Op::ExtractValue { aggregate, ref indices } if indices[..] == [0] => {
                let (op, _, a, b) = self.checked_arithmetic(aggregate)?;
                Some(self.arithmetic(value, op, a, b, NoWrap::empty()))
            }
            _ => None,
        }
    }

    fn translate_binary(
        &mut self,
        value: ValueId,
        op: BinaryOp,
        flags: Flags,
        lhs: ValueId,
        rhs: ValueId,
    ) -> Option<Expr> {
        let (a, b) = (self.operand(lhs), self.operand(rhs));
        Some(match op {
            BinaryOp::Add | BinaryOp::Sub | BinaryOp::Mul => {
                self.arithmetic(value, op, a, b, promised(flags))
            }
            BinaryOp::Or if flags.contains(Flags::DISJOINT) => {
                self.arithmetic(value, BinaryOp::Add, a, b, promised(flags))
            }
            BinaryOp::SDiv | BinaryOp::SRem
                if !self.is_non_negative(a) || !self.is_non_negative(b) =>
            {
                return None;
            }
            BinaryOp::UDiv | BinaryOp::SDiv => self.udiv(a, b),
            BinaryOp::URem | BinaryOp::SRem => self.urem(a, b),
            _ => return self.translate_bitwise(value, op, flags, [a, b], lhs),
        })
    }

    /// The sum, difference or product that the instruction `value` computes.
    fn arithmetic(
        &mut self,
        value: ValueId,
        op: BinaryOp,
        a: Expr,
        b: Expr,
        mut promise: NoWrap,
    ) -> Expr {
        let operation = if op == BinaryOp::Mul { Operation::Mul } else { Operation::Add };
        if op == BinaryOp::Sub {
            self.keep_promise_of_difference(value, a, b, promise);
        }
        let b = if op == BinaryOp::Sub {
            let lowest = Sign::Signed.lowest(self.width(b));
            promise = promise
                & NoWrap::SIGNED.when(!promise.is_empty() && !self.bounds(b).contains(&lowest));
            let minus_one = self.int(self.width(b), -1);
            self.apply(value, Operation::Mul, minus_one, b, promise)
        } else {
            b
        };
        self.apply(value, operation, a, b, promise)
    }

    fn translate_cast(
        &mut self,
        op: CastOp,
        source: ValueId,
        width: u32,
        value: ValueId,
    ) -> Option<Expr> {
        let e = self.of(source)?;
        match op {
            CastOp::Trunc | CastOp::ZExt => Some(self.resize(e, width, Sign::Unsigned)),
            CastOp::SExt => Some(self.resize_signed(source, e, width)),
            CastOp::PtrToInt | CastOp::PtrToAddr if self.program.is_numeric(source) => {
                Some(self.resize(e, width, Sign::Unsigned))
            }
            CastOp::Bitcast if self.program.scalar(source) == self.program.scalar(value) => Some(e),
            _ => None,
        }
    }

    /// `source`, whose expression is `e`, sign-extended or truncated.
    fn resize_signed(&mut self, source: ValueId, e: Expr, width: u32) -> Expr {
        let by_parts = (width > self.width(e)).then(|| self.sign_extend_difference(source, width));
        by_parts.flatten().unwrap_or_else(|| self.resize(e, width, Sign::Signed))
    }

    /// A `sub nsw` that overflows makes its extension poison, so the extension may be taken by
    /// parts. A flag could not say this, since the negation inside the difference may wrap.
    fn sign_extend_difference(&mut self, source: ValueId, width: u32) -> Option<Expr> {
        let inst =
            self.program.function.inst(source).filter(|inst| inst.flags.contains(Flags::NSW))?;
        let Op::Binary { op: BinaryOp::Sub, lhs, rhs } = inst.op else {
            return None;
        };
        let [a, b] = [lhs, rhs].map(|value| {
            let e = self.operand(value);
            self.sign_extend(e, width)
        });
        Some(self.sub(a, b))
    }
}
