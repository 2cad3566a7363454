//! The arithmetic of a statement: what it takes of each execution unit, and how long a value that it
//! carries from one iteration to the next waits for it.

use std::ops::Add;

use polyfold_codegen::Target;
use polyfold_ir::{BinaryOp, CastOp, Flags, Function, Op, Type, ValueId};
use polyfold_scop::Statement;

const INTEGER_EXTREMA: [&str; 4] = ["smin", "smax", "umin", "umax"];
/// The floating-point reductions that LLVM vectorizes without any flag.
const EXTREMA: [&str; 6] = ["maxnum", "minnum", "maximum", "minimum", "maximumnum", "minimumnum"];

/// The most registers that one register of narrow elements is priced as filling when it is widened.
const MAX_WIDENING: f64 = 4.0;

/// Amounts of arithmetic, in *slots*: a processor has two in each cycle.
#[derive(Clone, Copy, Default)]
pub(crate) struct Work {
    /// What vector instructions do for a whole register.
    pub(crate) parallel: f64,
    /// The same for one element, in scalar code.
    pub(crate) scalar: f64,
    /// The instructions that do any of this.
    pub(crate) count: f64,
    /// What the divider does, for 16 bytes at a time.
    pub(crate) dividing: f64,
    /// What has no vector instruction, so that each lane takes it by itself, and how many such
    /// instructions there are.
    pub(crate) serial: f64,
    pub(crate) serial_count: f64,
}

impl Add for Work {
    type Output = Work;

    fn add(self, other: Work) -> Work {
        Work {
            parallel: self.parallel + other.parallel,
            scalar: self.scalar + other.scalar,
            count: self.count + other.count,
            dividing: self.dividing + other.dividing,
            serial: self.serial + other.serial,
            serial_count: self.serial_count + other.serial_count,
        }
    }
}

impl Work {
    /// Returns the work of some instructions, if a register has as many lanes as it holds elements of
    /// `width` bytes. An instruction on a wider type then takes several registers.
    pub(crate) fn of(function: &Function, target: &Target, insts: &[ValueId], width: u64) -> Work {
        let each = insts.iter().enumerate().map(|(index, &inst)| {
            let (mut work, _) = price(function, target, inst);
            let values = function.operands(inst).into_iter().chain([inst]);
            let bits = values.filter_map(|it| function.ty(it).int_bits()).max().unwrap_or(0);
            work.parallel *= (f64::from(bits / 8) / width as f64).clamp(1.0, MAX_WIDENING);
            // Scalar code gets a quotient and a remainder from one instruction.
            let is_twin = |&other: &ValueId| {
                price(function, target, other).0.serial > 0.0
                    && function.operands(other) == function.operands(inst)
            };
            let is_shared = work.serial > 0.0
                && function.callee(inst).is_none()
                && insts[..index].iter().any(is_twin);
            if is_shared { Work { serial: 0.0, serial_count: 4.0, ..work } } else { work }
        });
        each.fold(Work::default(), Work::add)
    }

    /// Returns its slots in scalar code.
    pub(crate) fn slots(self) -> f64 {
        self.scalar + self.dividing + self.serial
    }
}

/// Returns the work of an instruction, and its latency in cycles. The figures are rounded from those of
/// x86 cores since Skylake and Zen 2.
fn price(function: &Function, target: &Target, value: ValueId) -> (Work, f64) {
    let none = Work { count: 1.0, ..Work::default() };
    let unlike = |parallel, scalar, latency| (Work { parallel, scalar, ..none }, latency);
    let parallel = |slots, latency| unlike(slots, slots, latency);
    let serial = |slots, latency| (Work { serial: slots, serial_count: 1.0, ..none }, latency);
    let (ty, is_wide) =
        (function.ty(value), |ty: &Type| ty.int_bits().is_some_and(|bits| bits > 32));
    match function.op(value) {
        None
        | Some(
            Op::Load { .. }
            | Op::Store { .. }
            | Op::Freeze { .. }
            | Op::Gep { .. }
            | Op::Phi { .. },
        ) => (Work::default(), 0.0),
        Some(Op::FNeg { .. }) => (none, 0.0),
        Some(&Op::Binary { op, rhs, .. }) if op.is_division() => match function.as_int(rhs) {
            Some(by) if by.count_ones() == 1 => parallel(1.0, 2.0),
            Some(_) if is_wide(ty) => serial(3.0, 6.0),
            Some(_) => parallel(5.0, 6.0),
            None if is_wide(ty) => serial(20.0, 18.0),
            None => serial(12.0, 12.0),
        },
        Some(Op::Binary { op: BinaryOp::FDiv, .. }) => (Work { dividing: 8.0, ..none }, 13.0),
        Some(Op::Binary { op: BinaryOp::FRem, .. }) => serial(40.0, 30.0),
        Some(Op::Call(_)) if function.intrinsic(value) == Some("sqrt") => {
            (Work { dividing: 10.0, ..none }, 16.0)
        }
        Some(Op::Call(_)) if function.intrinsic(value) == Some("fabs") => parallel(0.5, 1.0),
        Some(Op::Call(_))
            if !polyfold_codegen::is_elementwise(function, value) && ty.is_float() =>
        {
            serial(30.0, 30.0)
        }
        Some(Op::Call(_)) if function.intrinsic(value).is_none() => serial(16.0, 16.0),
        Some(Op::Binary { .. } | Op::Call(_)) if ty.is_float() => parallel(1.0, 4.0),
        // What the target has no vector instruction for is made of several.
        Some(Op::Binary { op: BinaryOp::Mul, .. }) => match ty.int_bits() {
            Some(..=8) => unlike(3.0, 2.0, 3.0),
            Some(..=16) => unlike(1.0, 2.0, 3.0),
            Some(..=32) => unlike(if target.has_long_lanes { 2.0 } else { 5.0 }, 2.0, 3.0),
            _ => unlike(if target.vector_bytes == 64 { 3.0 } else { 6.0 }, 2.0, 3.0),
        },
        Some(Op::Call(_))
            if function.intrinsic(value).is_some_and(|it| INTEGER_EXTREMA.contains(&it)) =>
        {
            unlike(ordering(target, ty), 1.0, 2.0)
        }
        Some(&Op::ICmp { lhs, .. }) => unlike(0.5 * ordering(target, function.ty(lhs)), 0.5, 1.0),
        // A minimum or a maximum is one instruction with its comparison.
        Some(&Op::Select { condition, if_true, if_false })
            if ty.is_float()
                && [if_true, if_false]
                    .iter()
                    .all(|it| function.operands(condition).contains(it)) =>
        {
            (Work::default(), 1.0)
        }
        Some(Op::Select { .. }) if !target.has_long_lanes => unlike(2.0, 0.5, 1.0),
        Some(&Op::Cast { op, value: from }) => {
            let converts =
                matches!(op, CastOp::FpToSi | CastOp::FpToUi | CastOp::SiToFp | CastOp::UiToFp);
            match converts {
                true if (is_wide(ty) || is_wide(function.ty(from))) && target.vector_bytes < 64 => {
                    serial(2.0, 5.0)
                }
                true => parallel(1.0, 5.0),
                false => unlike(0.5, 0.25, 0.5),
            }
        }
        Some(Op::FCmp { .. }) => parallel(1.0, 3.0),
        Some(_) => parallel(0.5, 1.0),
    }
}

/// Returns the slots in which vectors find the lesser of two integers.
fn ordering(target: &Target, ty: &Type) -> f64 {
    match (ty.int_bits().unwrap_or(64), target.has_long_lanes) {
        (..=16, _) | (..=32, true) => 1.0,
        (..=32, false) => 4.0,
        _ if target.vector_bytes == 64 => 2.0,
        (_, true) => 4.0,
        (_, false) => 9.0,
    }
}

/// The instructions of a statement that compute on some of its values, in order.
pub(crate) struct Chain {
    pub(crate) insts: Vec<ValueId>,
    /// The cycles of the longest path through them.
    pub(crate) latency: f64,
}

impl Chain {
    pub(crate) fn from(
        function: &Function,
        target: &Target,
        statement: &Statement,
        values: &[ValueId],
    ) -> Chain {
        let mut ready: Vec<(ValueId, f64)> = values.iter().map(|&value| (value, 0.0)).collect();
        for inst in statement.all_instructions().filter(|inst| !values.contains(inst)) {
            let operands = function.operands(inst);
            let waits =
                ready.iter().filter(|(value, _)| operands.contains(value)).map(|&(_, time)| time);
            if let Some(start) = waits.reduce(f64::max) {
                ready.push((inst, start + price(function, target, inst).1));
            }
        }
        let latency = ready.iter().map(|&(_, time)| time).fold(0.0, f64::max);
        Chain { insts: ready[values.len()..].iter().map(|&(inst, _)| inst).collect(), latency }
    }

    /// Tells whether LLVM takes it for a reduction: it has one kind of operation, which is associative.
    pub(crate) fn is_associative(&self, function: &Function) -> bool {
        let mut kinds = Vec::new();
        for &value in &self.insts {
            let Some(inst) = function.inst(value) else { continue };
            let is_exact = !function.ty(value).is_float() || inst.flags.contains(Flags::REASSOC);
            kinds.push(match (&inst.op, function.intrinsic(value)) {
                (Op::Store { .. } | Op::Phi { .. } | Op::ICmp { .. }, _) => continue,
                (Op::Select { condition, .. }, _)
                    if is_exact || !self.insts.contains(condition) =>
                {
                    continue;
                }
                (_, Some(name)) if EXTREMA.contains(&name) => name,
                (_, Some("fmuladd" | "fma")) if is_exact => "fadd",
                (_, Some(name)) if INTEGER_EXTREMA.contains(&name) => name,
                (Op::Binary { op, .. }, _) if is_exact => match op {
                    BinaryOp::Sub => "add",
                    BinaryOp::FSub => "fadd",
                    BinaryOp::Add | BinaryOp::Mul | BinaryOp::FAdd | BinaryOp::FMul => op.keyword(),
                    BinaryOp::And | BinaryOp::Or | BinaryOp::Xor => op.keyword(),
                    _ => return false,
                },
                (Op::FCmp { .. }, _) if inst.flags.contains(Flags::NNAN) => continue,
                _ => return false,
            });
        }
        kinds.windows(2).all(|pair| pair[0] == pair[1])
    }
}
