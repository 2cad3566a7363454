//! Recurrences, as polynomials in the number of the iteration.
//!
//! That number comes from the substitution, else from the loop's count if the loop has ended,
//! else from a new counter in its header. Binomial coefficients are as in `fold::recurrence`.

use polyfold_ir::{
    BinaryOp, Builder, Cfg, Dominators, Flags, Int, LoopId, Position, Type, ValueId,
};

use super::{Emitted, Emitter, ExpandError};
use crate::expr::Expr;
use crate::fold::{factorial_twos, inverse_odd_factorial};

impl Emitter<'_, '_, '_> {
    pub(super) fn recurrence(&mut self, e: Expr, lp: LoopId, operands: &[Expr]) -> Emitted {
        let width = self.evolution.width(e);
        let iteration = self.iteration(lp, width + factorial_twos(operands.len() as u32 - 1))?;
        let mut total = self.expr(operands[0])?;
        for (k, &operand) in (1..).zip(&operands[1..]) {
            let (mut term, factor) = (self.binomial(iteration, k, width), self.expr(operand)?);
            if !self.evolution.as_constant(operand).is_some_and(Int::is_one) {
                term = self.binary(BinaryOp::Mul, term, factor);
            }
            total = self.plus(total, term);
        }
        Ok(total)
    }

    fn binomial(&mut self, n: ValueId, k: u32, width: u32) -> ValueId {
        let twos = factorial_twos(k);
        let n = self.builder.resize(n, width + twos, false);
        if k == 1 {
            return n;
        }
        let falling = (1..k).fold(n, |product, i| {
            let i = self.builder.int(width + twos, i.into());
            let factor = self.binary(BinaryOp::Sub, n, i);
            self.binary(BinaryOp::Mul, product, factor)
        });
        let amount = self.builder.int(width + twos, twos.into());
        let shifted = self.binary(BinaryOp::LShr, falling, amount);
        let (shifted, odd) = (
            self.builder.resize(shifted, width, false),
            self.builder.function.int(inverse_odd_factorial(k, width)),
        );
        self.binary(BinaryOp::Mul, shifted, odd)
    }

    /// The number of the iteration of `lp`, right in at least its low `width` bits.
    fn iteration(&mut self, lp: LoopId, width: u32) -> Emitted {
        if let Some(given) = self.substitution.iteration(self.builder, lp) {
            return Ok(given);
        }
        let program = &self.evolution.program;
        let place = program
            .function
            .block_of(self.known.anchor)
            .filter(|&block| program.dominators.dominates(program.header(lp), block));
        let has_ended = !program.loops.contains(lp, place.ok_or(ExpandError::OutsideLoop(lp))?);
        if has_ended && let Some(count) = self.evolution.backedge_count(lp).exact {
            return self.expr(count);
        }
        let (header, function) = (self.evolution.program.header(lp), &mut *self.builder.function);
        Ok(*self.known.counters.entry((lp, width)).or_insert_with(|| {
            let cfg = Cfg::new(function);
            let dominators = Dominators::new(function, &cfg);
            let first = function.insts(header)[0];
            let counter =
                Builder::new(function, Position::Before(first)).phi(Type::Int(width), Vec::new());
            let last = function.terminator(header);
            let mut builder = Builder::new(function, Position::Before(last));
            let (zero, one) = (builder.int(width, 0), builder.int(width, 1));
            let next = builder.binary(BinaryOp::Add, Flags::empty(), counter, one);
            for &from in cfg.predecessors(header) {
                let comes_back = cfg.is_reachable(from) && dominators.dominates(header, from);
                function.add_incoming(counter, from, if comes_back { next } else { zero });
            }
            counter
        }))
    }
}
