//! Independent accumulators: each lane keeps a total of its own, and they are folded by halves.

use polyfold_ir::{BinaryOp, Constant, Flags, IntPredicate, Op, Type, ValueId};

use super::Emitter;
use crate::Operator;
use crate::nest::{Folded, Node, SlotId};

impl Emitter<'_> {
    pub(super) fn fold(&mut self, totals: &[Folded], body: &Node) {
        for &Folded { total, lanes, operator } in totals {
            let start = self.start(total, operator);
            let (pointer, ty, align) = self.slot(lanes);
            let (vector, index) = (self.b.poison(ty.clone()), self.number(0));
            let first = self.b.insert(Op::InsertElement { vector, value: start, index }, ty);
            let all = self.shuffle(first, vec![0; self.width_of(lanes)]);
            self.b.store(all, pointer, align);
        }
        self.node(body);
        for &Folded { total, lanes, operator } in totals {
            let (mut vector, mut width) = (self.read_slot(lanes), self.width_of(lanes));
            while width > 1 {
                width /= 2;
                let [low, high] =
                    [0, width].map(|at| self.shuffle(vector, (at..at + width).collect()));
                vector = self.combine(operator, low, high);
            }
            let (old, index) = (self.read_slot(total), self.number(0));
            let folded = self.b.insert(Op::ExtractElement { vector, index }, self.b.ty(old));
            let new = self.combine(operator, old, folded);
            self.write_slot(total, new);
        }
    }

    fn width_of(&self, slot: SlotId) -> usize {
        self.nest.slots[slot.0].lanes.expect("accumulators have lanes") as usize
    }

    /// Returns a value that leaves the total as it is when it is folded in, however often.
    fn start(&mut self, total: SlotId, operator: Operator) -> ValueId {
        let ty = self.nest.slots[total.0].ty.clone();
        let float = |value: f64| match ty == Type::F32 {
            true => Constant::Float((value as f32).to_bits().into()),
            false => Constant::Float(value.to_bits()),
        };
        match (operator, ty.int_bits()) {
            (Operator::Binary(BinaryOp::Add | BinaryOp::Xor), Some(bits)) => self.b.int(bits, 0),
            (Operator::Binary(BinaryOp::Mul), Some(bits)) => self.b.int(bits, 1),
            (Operator::Binary(BinaryOp::FAdd), _) => {
                self.b.function.constant(ty.clone(), float(-0.0))
            }
            (Operator::Binary(BinaryOp::FMul), _) => {
                self.b.function.constant(ty.clone(), float(1.0))
            }
            // It may have no value before its first assignment, and the fold compares every lane.
            (Operator::Assignment(_), _) => {
                let old = self.read_slot(total);
                self.b.freeze(old)
            }
            _ => self.read_slot(total),
        }
    }

    /// Returns `old ∘ new`, for scalars or for vectors.
    fn combine(&mut self, operator: Operator, old: ValueId, new: ValueId) -> ValueId {
        let ty = self.b.ty(old);
        let width = ty.as_vector().and(ty.member_count()).map(|width| width as u32);
        let is_taken = match operator {
            Operator::Binary(op) => return self.b.binary(op, Flags::empty(), old, new),
            Operator::Extremum(name) => return self.b.intrinsic(name, &[old, new]),
            Operator::Comparison(predicate) => {
                let truth = width.map_or(Type::I1, |width| Type::vector(Type::I1, width));
                self.b.insert(Op::FCmp { predicate, lhs: new, rhs: old }, truth)
            }
            Operator::Assignment(constant) => {
                let constant = width.map_or(constant, |width| self.constant_lanes(constant, width));
                self.b.icmp(IntPredicate::Eq, new, constant)
            }
        };
        self.b.select(is_taken, new, old)
    }
}
