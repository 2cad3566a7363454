//! Finds the floating-point operations that the source has behind a test, though the IR has not.
//!
//! LLVM assumes that nothing traps. It turns `y = b != 0 ? a / b : 0` into a division and a `select`,
//! and its back end turns that into a branch again. So the original does not divide by zero, but a
//! vector of the same instructions would.
//!
//! A value is *demanded* under a test if each of its uses is in that arm of a `select`, or in a value
//! that is demanded under the test. Where the test fails, it may be computed from any operands.

use hashbrown::HashMap;
use polyfold_ir::{BinaryOp, CastOp, Flags, Function, Op, Type, ValueId};
use polyfold_scop::{Role, Statement};

/// A truth value, and what it is where some operation matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Outcome {
    pub(crate) test: ValueId,
    pub(crate) holds: bool,
    /// Whether the test stands in an `and` or an `or`, which passes poison on where a `select` does
    /// not. Such an outcome goes no further than arithmetic on floats, whose substitutes make none.
    is_eager: bool,
}

/// The tests behind which the source has the operations of a statement that may trap.
#[derive(Debug, Default)]
pub(crate) struct Speculation(HashMap<ValueId, Vec<Outcome>>);

/// Returns whether an instruction may raise the exception for an invalid operation or a division by
/// zero. Comparisons do not count: they may signal on a NaN, as they do under LLVM's vectorizer.
pub(crate) fn may_raise(function: &Function, inst: ValueId) -> bool {
    use CastOp::{FpExt, FpToSi, FpToUi, FpTrunc};
    match function.op(inst) {
        Some(Op::Binary { op, .. }) => op.is_float(),
        Some(Op::Cast { op, .. }) => matches!(op, FpExt | FpTrunc | FpToSi | FpToUi),
        Some(Op::Call(call)) => {
            function.is_speculatable(inst)
                && call.args.iter().any(|&arg| function.ty(arg).scalar().is_float())
                && !matches!(function.intrinsic(inst), Some("fabs" | "copysign" | "is.fpclass"))
        }
        _ => false,
    }
}

/// Returns whether an instruction divides `float`s. Two such divisions in a register of four lanes
/// divide by whatever the other lanes hold, which is mostly zero.
pub(crate) fn divides_singles(function: &Function, inst: ValueId) -> bool {
    matches!(function.op(inst), Some(Op::Binary { op: BinaryOp::FDiv, .. }))
        && *function.ty(inst) == Type::F32
}

/// Returns whether an instruction is an `fmax` or an `fmin` that may meet zeros of both signs. The
/// sign of a reduction's result then follows the order of its operands.
pub fn is_ordered_extremum(function: &Function, inst: ValueId) -> bool {
    let is_magnitude = |&operand: &ValueId| function.intrinsic(operand) == Some("fabs");
    matches!(function.intrinsic(inst), Some("maxnum" | "minnum"))
        && function.inst(inst).is_some_and(|inst| !inst.flags.contains(Flags::NSZ))
        && !function.operands(inst).iter().any(is_magnitude)
}

/// Returns whether the source has an operation of a statement that may trap behind `test`.
pub fn averts_trap(function: &Function, statement: &Statement, test: ValueId) -> bool {
    Speculation::new(function, statement).0.values().flatten().any(|it| it.test == test)
}

impl Speculation {
    pub(super) fn new(function: &Function, statement: &Statement) -> Speculation {
        let insts: Vec<_> = statement.all_instructions().collect();
        let positions: HashMap<_, _> = insts.iter().copied().zip(0usize..).collect();
        let is_before = |a: ValueId, b: ValueId| positions.get(&a) < positions.get(&b);
        let mut demands: HashMap<ValueId, Vec<Outcome>> = HashMap::new();
        demands.extend(always_demanded(function, statement).into_iter().map(|it| (it, Vec::new())));
        for &inst in insts.iter().rev() {
            let passes_on = function.is_speculatable(inst);
            let own = demands.get(&inst).filter(|_| passes_on).cloned().unwrap_or_default();
            for (index, operand) in function.operands(inst).into_iter().enumerate() {
                let mut outcomes = own.clone();
                outcomes.retain(|it| !it.is_eager || function.ty(operand).is_float());
                outcomes.extend(outcome_for(function, inst, index));
                // A test that comes later cannot have kept the operation from running.
                outcomes.retain(|it| is_before(it.test, operand));
                demands
                    .entry(operand)
                    .and_modify(|known| known.retain(|it| outcomes.contains(it)))
                    .or_insert(outcomes);
            }
        }
        demands.retain(|&value, outcomes| !outcomes.is_empty() && may_raise(function, value));
        Speculation(demands)
    }

    /// Returns the outcomes under which alone `inst` matters, the outermost first.
    pub(crate) fn outcomes(&self, inst: ValueId) -> &[Outcome] {
        self.0.get(&inst).map_or(&[], Vec::as_slice)
    }

    /// Returns whether a test in the statement stands before an operation that may trap.
    pub(crate) fn guards_any(&self, function: &Function, statement: &Statement) -> bool {
        let mut conditional = statement.branching.iter().flat_map(|branching| &branching.kept);
        !self.0.is_empty() || conditional.any(|&inst| may_raise(function, inst))
    }
}

/// Returns the values that leave a statement's instructions, or that a PHI or a branch takes.
fn always_demanded(function: &Function, statement: &Statement) -> Vec<ValueId> {
    let mut values = Vec::new();
    for access in statement.accesses.iter().filter(|access| access.is_write()) {
        match access.role {
            Role::Scalar(value) => values.push(value),
            Role::Merge(phi) => values.extend(function.operands(phi)),
            Role::Instruction(_) => {}
        }
    }
    if let Some(branching) = &statement.branching {
        let phis = branching.blocks.iter().flat_map(|&block| function.phis(block)).copied();
        values.extend(phis.flat_map(|phi| function.operands(phi)));
        values.extend(statement.conditions(function));
    }
    values
}

/// Returns the outcome without which `inst` ignores its operand at `index`.
fn outcome_for(function: &Function, inst: ValueId, index: usize) -> Option<Outcome> {
    let (test, holds, is_eager) = match *function.op(inst)? {
        Op::Select { condition, .. } if index > 0 => (condition, index == 1, false),
        Op::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), lhs, rhs } => {
            ([rhs, lhs][index], op == BinaryOp::And, true)
        }
        _ => return None,
    };
    (*function.ty(test) == Type::I1).then_some(Outcome { test, holds, is_eager })
}
