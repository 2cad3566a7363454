//! A run-time estimate of the instructions that part of the nest will run.
//!
//! A loop counts as its number of iterations times its middle one. That is exact for boxes and close
//! for triangles, and takes no loop itself.

use polyfold_ir::{BinaryOp, IntPredicate, ValueId};

use super::Emitter;
use crate::nest::{Loop, LoopKind, Node};

/// Factors are cut off here, far above any threshold, so that no product overflows.
const MUCH: i64 = 1 << 30;
/// About how many iterations of an independent loop LLVM will run with one instruction.
const IMPLICIT_LANES: i64 = 4;
/// About how many lanes a vector register has.
const REGISTER_LANES: u32 = 8;

impl Emitter<'_> {
    /// Returns whether `work` is at least `least`.
    pub(super) fn reaches(&mut self, work: ValueId, least: i64) -> ValueId {
        let least = self.number(least);
        self.b.icmp(IntPredicate::Sge, work, least)
    }

    /// The counters in `node` are left with values that mean nothing.
    pub(super) fn work(&mut self, node: &Node) -> ValueId {
        match node {
            Node::Instance(instance) => self
                .number(self.scop.statements[instance.statement].instructions.len().max(1) as i64),
            Node::Block(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| self.work(part)).collect();
                let sum = parts.into_iter().reduce(|a, b| self.arithmetic(BinaryOp::Add, a, b));
                sum.unwrap_or_else(|| self.number(0))
            }
            Node::If(cond, then, otherwise) => {
                let (holds, sides) = (self.truth(cond), [self.work(then), self.work(otherwise)]);
                self.b.select(holds, sides[0], sides[1])
            }
            Node::Promote(_, body) | Node::Fold(_, body) => self.work(body),
            Node::Lanes(lanes, body) => {
                let (first, registers) = (self.number(0), lanes.width.div_ceil(REGISTER_LANES));
                let registers = self.number(registers.into());
                self.repeated(body, lanes.var.id, first, registers)
            }
            Node::For(counted) => self.loop_work(counted),
        }
    }

    pub(super) fn loop_work(&mut self, counted: &Loop) -> ValueId {
        let ([zero, one], count) = ([0, 1].map(|it| self.number(it)), self.integer(&counted.count));
        let mut count = self.b.intrinsic("smax", &[count, zero]);
        let last = self.arithmetic(BinaryOp::Sub, count, one);
        let middle = self.arithmetic(BinaryOp::AShr, last, one);
        if counted.kind == LoopKind::Independent {
            let lanes = self.number(IMPLICIT_LANES);
            count = self.arithmetic(BinaryOp::UDiv, count, lanes);
        }
        self.repeated(&counted.body, counted.var.id, middle, count)
    }

    /// Returns `times` the work of `body` at one value of a counter.
    fn repeated(&mut self, body: &Node, counter: u32, value: ValueId, times: ValueId) -> ValueId {
        self.counters.insert(counter, value);
        let (each, much) = (self.scoped(|this| this.work(body)), self.number(MUCH));
        let [each, times] = [each, times].map(|factor| self.b.intrinsic("smin", &[factor, much]));
        let product = self.arithmetic(BinaryOp::Mul, each, times);
        self.b.intrinsic("smin", &[product, much])
    }
}
