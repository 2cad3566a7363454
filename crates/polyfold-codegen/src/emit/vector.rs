//! Lanes, their masks, and the vector form of instructions.
//!
//! A value on which all lanes agree stays a scalar until it meets a vector. It may be computed for
//! real only if some lane runs, so a mask knows whether it can be empty.
//!
//! A loop's last vector may have lanes past its last iteration. Those are not masked off: they repeat
//! the first lane, in their counters and in what they load, and so take its branches and can trap only
//! where it does. Only loads and stores tell them from the lanes that are *present*.

use std::sync::Arc;

use polyfold_ir::{
    Attribute, CastOp, Constant, Inst, Int, IntPredicate, Op, Type, TypedConstant, ValueId,
};

use super::Emitter;
use super::arithmetic::Computation;
use super::traps::Exposure;
use crate::nest::{Lanes, Node};

/// The lanes that run.
#[derive(Clone, Copy)]
pub(super) struct Mask {
    /// A vector of truth values without poison, unless all lanes run.
    pub(super) lanes: Option<ValueId>,
    pub(super) may_be_empty: bool,
}

impl Mask {
    pub(super) const ALL: Mask = Mask { lanes: None, may_be_empty: false };

    /// Returns the mask of these lanes, which may be none.
    pub(super) fn of(lanes: ValueId) -> Mask {
        Mask { lanes: Some(lanes), may_be_empty: true }
    }
}

impl Emitter<'_> {
    /// Lets the back end use the widest registers, which it avoids on some processors unless the
    /// function is known to have vectors that fill them.
    pub(super) fn allow_wide_vectors(&mut self) {
        const NAME: &str = "min-legal-vector-width";
        let has_lanes = self.nest.root.any(&mut |node| matches!(node, Node::Lanes(..)));
        let attributes = self.b.function.attributes_mut();
        let stated = attributes.string(NAME).and_then(|bits| bits.parse::<u32>().ok());
        if has_lanes
            && stated.is_some_and(|bits| bits < 512)
            && attributes.string("prefer-vector-width").is_none()
        {
            attributes.insert(Attribute::string(NAME, "512"));
        }
    }

    pub(super) fn on_lanes(&mut self, lanes: &Lanes, body: &Node) {
        self.lanes = Some((lanes.var, lanes.width));
        self.present = lanes.active.as_ref().map(|active| {
            let active = self.integer(active);
            let active = self.b.resize(active, 32, true);
            let (numbers, active) =
                (self.sequence(32, (0..lanes.width).map(i64::from)), self.splat(active));
            self.b.icmp(IntPredicate::Slt, numbers, active)
        });
        self.exposed(Exposure::Certain, |this| this.node(body));
        (self.lanes, self.present) = (None, None);
        self.contents.clear();
    }

    /// Returns `vector` with its first lane in those that are not present.
    pub(super) fn repeat_first(&mut self, vector: ValueId) -> ValueId {
        let (Some(present), Some((_, width))) = (self.present, self.lanes) else {
            return vector;
        };
        let first = self.shuffle(vector, vec![0; width as usize]);
        self.b.select(present, vector, first)
    }

    /// Returns the lanes that load and store, unless all do.
    pub(super) fn accessing(&mut self) -> Option<ValueId> {
        match (self.present, self.mask.lanes) {
            (Some(present), Some(_)) => Some(self.running(present)),
            (present, running) => present.or(running),
        }
    }

    /// Returns the same as a vector.
    pub(super) fn access_mask(&mut self) -> ValueId {
        self.accessing().unwrap_or_else(|| self.mask_value())
    }

    pub(super) fn is_vector(&self, value: ValueId) -> bool {
        self.lanes.is_some() && self.b.function.ty(value).as_vector().is_some()
    }

    /// Returns a value in every lane. Outside lanes it stays as it is.
    pub(super) fn splat(&mut self, value: ValueId) -> ValueId {
        let Some((_, width)) = self.lanes.filter(|_| !self.is_vector(value)) else {
            return value;
        };
        if let Some(Constant::Int(_) | Constant::Float(_)) = self.b.function.as_constant(value) {
            return self.constant_lanes(value, width);
        }
        let ty = Type::vector(self.b.ty(value), width);
        self.once(Computation::Splat(value, width), |this| {
            let (poison, index) = (this.b.poison(ty.clone()), this.number(0));
            let first =
                this.b.insert(Op::InsertElement { vector: poison, value, index }, ty.clone());
            let mask = this.b.function.constant(Type::vector(Type::I32, width), Constant::Zero);
            this.b.insert(Op::ShuffleVector { lhs: first, rhs: poison, mask }, ty)
        })
    }

    /// Returns a vector with a constant in each lane.
    pub(super) fn constant_lanes(&mut self, constant: ValueId, width: u32) -> ValueId {
        let value = self.b.function.as_constant(constant).expect("it is a constant").clone();
        let lane = TypedConstant { ty: self.b.ty(constant), value };
        let ty = Type::vector(lane.ty.clone(), width);
        self.b.function.constant(ty, Constant::Splat(Arc::new(lane)))
    }

    /// Makes all the values vectors, if one is.
    pub(super) fn alike<const N: usize>(&mut self, values: [ValueId; N]) -> [ValueId; N] {
        if values.iter().any(|&value| self.is_vector(value)) {
            values.map(|value| self.splat(value))
        } else {
            values
        }
    }

    /// Returns a constant vector of integers.
    pub(super) fn sequence(&mut self, bits: u32, numbers: impl Iterator<Item = i64>) -> ValueId {
        let lane = |number: i64| TypedConstant {
            ty: Type::Int(bits),
            value: Constant::Int(Int::new(bits, number.into())),
        };
        let lanes: Arc<[_]> = numbers.map(lane).collect();
        self.b
            .function
            .constant(Type::vector(Type::Int(bits), lanes.len() as u32), Constant::Aggregate(lanes))
    }

    /// Picks members of a vector. An index past its end picks zero.
    pub(super) fn shuffle(&mut self, vector: ValueId, indices: Vec<usize>) -> ValueId {
        let ty = self.b.ty(vector);
        if indices.iter().map(|&index| index as u64).eq(0..ty.member_count().unwrap_or(0)) {
            return vector;
        }
        let mask = self.sequence(32, indices.iter().map(|&index| index as i64));
        let zero = self.b.function.constant(ty.clone(), Constant::Zero);
        self.b.insert(
            Op::ShuffleVector { lhs: vector, rhs: zero, mask },
            Type::vector(ty.scalar().clone(), indices.len() as u32),
        )
    }

    pub(super) fn mask_value(&mut self) -> ValueId {
        let always = self.b.int(1, 1);
        self.splat(self.mask.lanes.unwrap_or(always))
    }

    /// Returns the running lanes for which `holds` does. It may be poison in the others.
    pub(super) fn running(&mut self, holds: ValueId) -> ValueId {
        let (holds, never) = (self.splat(holds), self.b.int(1, 0));
        let Some(mask) = self.mask.lanes else {
            return holds;
        };
        let never = self.splat(never);
        self.b.select(mask, holds, never)
    }

    pub(super) fn under<T>(&mut self, mask: Mask, emit: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.mask, mask);
        let result = emit(self);
        self.mask = outer;
        result
    }

    /// Emits code for the running lanes for which `holds` does.
    pub(super) fn narrowed<T>(&mut self, holds: ValueId, emit: impl FnOnce(&mut Self) -> T) -> T {
        let lanes = self.running(holds);
        self.under(Mask::of(lanes), emit)
    }

    /// Returns whether a mask has a lane.
    pub(super) fn any_of(&mut self, lanes: ValueId) -> ValueId {
        let width = self.lanes.map_or(1, |(_, width)| width);
        let (bits, zero) =
            (self.b.cast(CastOp::Bitcast, lanes, Type::Int(width)), self.b.int(width, 0));
        self.b.icmp(IntPredicate::Ne, bits, zero)
    }

    /// Like [`Self::narrowed`], but the code is skipped if there are no such lanes.
    pub(super) fn unless_idle(&mut self, holds: ValueId, emit: impl FnOnce(&mut Self)) {
        let lanes = self.running(holds);
        let any = self.any_of(lanes);
        self.run_if(any, |this| this.under(Mask { lanes: Some(lanes), may_be_empty: false }, emit));
    }

    /// Inserts `inst`, a copy of `old` with new operands, for all lanes.
    pub(super) fn widen(&mut self, old: ValueId, mut inst: Inst) -> ValueId {
        let ty = self.old.ty(old).clone();
        let may_trap = !self.old.is_speculatable(old) || inst.op.as_call().is_some();
        let varies = inst.op.operands().iter().any(|&operand| self.is_vector(operand));
        let Some((_, width)) = self.lanes.filter(|_| varies || may_trap && self.mask.may_be_empty)
        else {
            return self.b.insert(inst, ty);
        };
        match &mut inst.op {
            // The indices of fields must stay scalars.
            Op::Gep { base, .. } => *base = self.splat(*base),
            Op::Call(call) => {
                let arg = |&arg: &ValueId| {
                    if self.b.ty(arg) == ty { self.splat(arg) } else { arg }
                };
                let args: Vec<_> = call.args.iter().map(arg).collect();
                let result = self.b.intrinsic(
                    self.old.intrinsic(old).expect("only intrinsics have a vector form"),
                    &args,
                );
                self.b.function.inst_mut(result).flags = inst.flags;
                return result;
            }
            op => op.map_operands(|operand| self.splat(operand)),
        }
        if let (Op::Binary { rhs, .. }, Some(mask), true) =
            (&mut inst.op, self.mask.lanes, may_trap)
        {
            let one = self.b.int(ty.int_bits().expect("only integer division traps"), 1);
            let one = self.splat(one);
            *rhs = self.b.select(mask, *rhs, one);
        }
        self.b.insert(inst, Type::vector(ty, width))
    }
}
