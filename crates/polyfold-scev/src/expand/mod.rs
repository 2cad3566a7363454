//! From expressions back to IR.
//!
//! The analysed function is only read. Code goes into a clone of it, in which the old ids still
//! name the same values. A [`Substitution`] is consulted at each unknown leaf, on demand, because
//! leaves also hide inside instructions that have no expression (`instruction`). The expansion
//! then goes on into the evolution of the replacement.
//!
//! New code carries no flags and cannot trap, so it may run where the old code would not have.

mod instruction;
mod recurrence;

use std::collections::HashMap;

use polyfold_ir::{BinaryOp, Builder, CastOp, Flags, LoopId, Type, ValueId};

use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};

/// Expansions in progress at one time, which bounds the stack.
const MAX_NESTING: u32 = 400;

/// Says what stands for old values and loop counters in new code. Either method may emit code.
pub trait Substitution {
    /// What replaces `old`. A value of the analysed function is expanded in turn; a new one is
    /// used as it is.
    fn value(&mut self, _builder: &mut Builder<'_>, _old: ValueId) -> Option<ValueId> {
        None
    }

    /// The iteration that `lp` is in: an unsigned integer of any width that counts from zero.
    fn iteration(&mut self, _builder: &mut Builder<'_>, _lp: LoopId) -> Option<ValueId> {
        None
    }
}

impl Substitution for () {}

/// A [`Substitution`] from two tables.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Replacements {
    /// What replaces each old value.
    pub values: HashMap<ValueId, ValueId>,
    /// The iteration that each loop is in.
    pub iterations: HashMap<LoopId, ValueId>,
}

impl Substitution for Replacements {
    fn value(&mut self, _: &mut Builder<'_>, old: ValueId) -> Option<ValueId> {
        self.values.get(&old).copied()
    }

    fn iteration(&mut self, _: &mut Builder<'_>, lp: LoopId) -> Option<ValueId> {
        self.iterations.get(&lp).copied()
    }
}

/// Why an expression cannot be computed at a place. What was emitted until then is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ExpandError {
    /// The value does not exist there yet, and cannot be computed again.
    #[error("a value is needed before it exists")]
    Unavailable(ValueId),
    /// The loop has not been entered there, and no iteration was given.
    #[error("a counter is needed before its loop")]
    OutsideLoop(LoopId),
    /// Replacements form a cycle, or instructions a very long chain.
    #[error("the computation is nested more than {MAX_NESTING} deep")]
    TooDeep,
}

type Emitted = Result<ValueId, ExpandError>;

/// Emits the code for expressions, each only once.
///
/// Because it reuses its results, an expander serves one substitution, and positions that the
/// earlier ones dominate. Clone it on entering a branch.
#[derive(Clone, Debug)]
pub struct Expander {
    anchor: ValueId,
    exprs: hashbrown::HashMap<Expr, ValueId>,
    values: hashbrown::HashMap<ValueId, ValueId>,
    counters: hashbrown::HashMap<(LoopId, u32), ValueId>,
}

impl Expander {
    /// An expander for code that can use whatever is available just before the instruction
    /// `anchor` of the analysed function.
    pub fn new(anchor: ValueId) -> Self {
        Self {
            anchor,
            exprs: Default::default(),
            values: Default::default(),
            counters: Default::default(),
        }
    }

    /// Emits code that computes `e`. A quotient by zero gets some value.
    ///
    /// # Errors
    ///
    /// If a leaf can be neither replaced, used nor computed again.
    pub fn expand(
        &mut self,
        evolution: &mut Evolution<'_>,
        builder: &mut Builder<'_>,
        substitution: &mut dyn Substitution,
        e: Expr,
    ) -> Emitted {
        Emitter { known: self, evolution, builder, substitution, nesting: 0 }.expr(e)
    }

    /// Emits code that computes `value`, which may have any type.
    ///
    /// # Errors
    ///
    /// As for [`Expander::expand`].
    pub fn expand_value(
        &mut self,
        evolution: &mut Evolution<'_>,
        builder: &mut Builder<'_>,
        substitution: &mut dyn Substitution,
        value: ValueId,
    ) -> Emitted {
        Emitter { known: self, evolution, builder, substitution, nesting: 0 }.value(value)
    }
}

struct Emitter<'a, 'f, 'b> {
    known: &'a mut Expander,
    evolution: &'a mut Evolution<'f>,
    builder: &'a mut Builder<'b>,
    substitution: &'a mut dyn Substitution,
    nesting: u32,
}

impl Emitter<'_, '_, '_> {
    fn nested(&mut self, emit: impl FnOnce(&mut Self) -> Emitted) -> Emitted {
        if self.nesting == MAX_NESTING {
            return Err(ExpandError::TooDeep);
        }
        self.nesting += 1;
        let emitted = emit(self);
        self.nesting -= 1;
        emitted
    }

    fn expr(&mut self, e: Expr) -> Emitted {
        if let Some(&known) = self.known.exprs.get(&e) {
            return Ok(known);
        }
        let emitted = self.nested(|this| this.node(e))?;
        self.known.exprs.insert(e, emitted);
        Ok(emitted)
    }

    fn node(&mut self, e: Expr) -> Emitted {
        let ty = Type::Int(self.evolution.width(e));
        match self.evolution.node(e).clone() {
            Node::Constant(value) => Ok(self.builder.function.int(value)),
            Node::VScale => Ok(self.builder.call(&format!("llvm.vscale.{ty}"), ty, &[])),
            Node::Unknown(value) => self.value(value),
            Node::Cast(kind, operand) => {
                let op = match kind {
                    CastKind::PtrToInt => CastOp::PtrToInt,
                    CastKind::Truncate => CastOp::Trunc,
                    CastKind::ZeroExtend => CastOp::ZExt,
                    CastKind::SignExtend => CastOp::SExt,
                };
                let operand = self.expr(operand)?;
                Ok(self.builder.cast(op, operand, ty))
            }
            Node::Add(addends) => self.sum(e, &addends),
            Node::Mul(factors) => self.product(&factors),
            Node::UDiv(dividend, divisor) => {
                let (dividend, divisor) = (self.expr(dividend)?, self.expr(divisor)?);
                Ok(self.divide(BinaryOp::UDiv, dividend, divisor))
            }
            Node::Recurrence(lp, operands) => self.recurrence(e, lp, &operands),
            Node::MinMax(kind, operands) => {
                self.reduce(&operands, |this, a, b| this.extreme(kind, b, a))
            }
            Node::SequentialUMin(operands) => self.reduce(&operands, |this, a, b| {
                let b = this.builder.freeze(b);
                this.extreme(MinMax::UMin, a, b)
            }),
        }
    }

    fn reduce(
        &mut self,
        operands: &[Expr],
        join: impl Fn(&mut Self, ValueId, ValueId) -> ValueId,
    ) -> Emitted {
        let first = self.expr(operands[0])?;
        operands[1..]
            .iter()
            .try_fold(first, |joined, &next| self.expr(next).map(|next| join(self, joined, next)))
    }

    fn binary(&mut self, op: BinaryOp, a: ValueId, b: ValueId) -> ValueId {
        self.builder.binary(op, Flags::empty(), a, b)
    }

    /// `base + offset`, where the base may be a pointer.
    fn plus(&mut self, base: ValueId, offset: ValueId) -> ValueId {
        match self.builder.function.as_int(base) {
            Some(value) if value.is_zero() => offset,
            _ if self.builder.ty(base).is_ptr() => {
                self.builder.gep(Flags::empty(), Type::Int(8), base, offset)
            }
            _ => self.binary(BinaryOp::Add, base, offset),
        }
    }

    fn sum(&mut self, e: Expr, addends: &[Expr]) -> Emitted {
        if let Some((dividend, divisor)) = self.evolution.as_urem(e) {
            let (dividend, divisor) = (self.expr(dividend)?, self.expr(divisor)?);
            return Ok(self.divide(BinaryOp::URem, dividend, divisor));
        }
        // The pointer first, then what changes least, so that partial sums can leave inner loops.
        let mut addends = addends.to_vec();
        addends.sort_by_key(|&addend| {
            (!self.evolution.is_pointer(addend), self.evolution.exprs[addend].birth)
        });
        self.reduce(&addends, Self::plus)
    }

    /// Equal factors are neighbours, and their power is taken by squaring.
    fn product(&mut self, factors: &[Expr]) -> Emitted {
        let mut product = None;
        for run in factors.chunk_by(|a, b| a == b) {
            let base = self.expr(run[0])?;
            let power = (0..run.len().ilog2()).rev().fold(base, |power, bit| {
                let square = self.binary(BinaryOp::Mul, power, power);
                match run.len() >> bit & 1 {
                    0 => square,
                    _ => self.binary(BinaryOp::Mul, square, base),
                }
            });
            product = Some(product.map_or(power, |rest| self.binary(BinaryOp::Mul, power, rest)));
        }
        Ok(product.expect("a product has factors"))
    }

    fn extreme(&mut self, kind: MinMax, a: ValueId, b: ValueId) -> ValueId {
        use polyfold_ir::IntPredicate::{Sgt, Slt, Ugt, Ult};
        let (name, predicate) = match kind {
            MinMax::UMax => ("umax", Ugt),
            MinMax::SMax => ("smax", Sgt),
            MinMax::UMin => ("umin", Ult),
            MinMax::SMin => ("smin", Slt),
        };
        if !self.builder.ty(a).is_ptr() {
            return self.builder.intrinsic(name, &[a, b]);
        }
        let wins = self.builder.icmp(predicate, a, b);
        self.builder.select(wins, a, b)
    }
}
