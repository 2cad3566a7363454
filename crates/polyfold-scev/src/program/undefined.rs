//! What follows from the absence of undefined behaviour.
//!
//! `nsw` on an instruction only says that overflow yields poison. It shows that there *is* no
//! overflow where that poison is sure to be branched on, dereferenced or divided by. Such a use
//! is called fatal here. All searches are bounded, and give up on the safe side.

use polyfold_ir::{BlockId, Constant, LoopId, ModRef, Op, Value, ValueId};
use smallvec::SmallVec;

use super::{Point, Program};

/// The most instructions or blocks that one search visits.
const SEARCH_LIMIT: usize = 64;

/// Attributes that make a poison argument or result undefined behaviour.
fn forbids_poison(attributes: &polyfold_ir::Attributes) -> bool {
    ["noundef", "dereferenceable", "dereferenceable_or_null"]
        .iter()
        .any(|name| attributes.has(name))
}

impl Program<'_> {
    fn may_be_poison(&self, value: ValueId) -> bool {
        let function = self.function;
        match function.value(value) {
            Value::Constant(constant) => matches!(constant, Constant::Poison | Constant::Expr(_)),
            Value::Inst(inst) => {
                !matches!(inst.op, Op::Freeze { .. } | Op::Alloca { .. })
                    && inst.attachment("noundef").is_none()
                    && !function.call_result_attributes(value).any(forbids_poison)
            }
            _ => !function.arg_attributes(value).is_some_and(forbids_poison),
        }
    }

    /// Whether `value` is poison only if one that `is_source` accepts is. A comparison makes no
    /// poison of its own.
    pub(crate) fn is_poison_only_from(
        &self,
        value: ValueId,
        is_source: &dyn Fn(ValueId) -> bool,
    ) -> bool {
        let is_covered = |value| !self.may_be_poison(value) || is_source(value);
        is_covered(value) || self.function.inst(value).is_some_and(|inst| {
            matches!(inst.op, Op::ICmp { lhs, rhs, .. } if inst.flags.is_empty() && is_covered(lhs) && is_covered(rhs))
        })
    }

    /// Whether `value` is sure to be poison if `source` is.
    pub(crate) fn is_poisoned_by(&self, value: ValueId, source: ValueId) -> bool {
        value == source
            || (self.function.operands(value).contains(&source)
                && self.passes_on_poison(value, source))
    }

    fn passes_on_poison(&self, user: ValueId, operand: ValueId) -> bool {
        match self.function.op(user) {
            Some(
                Op::Binary { .. }
                | Op::Cast { .. }
                | Op::ICmp { .. }
                | Op::Gep { .. }
                | Op::ExtractValue { .. },
            ) => true,
            Some(&Op::Select { condition, .. }) => condition == operand,
            Some(Op::Call(_)) => self.function.intrinsic(user).is_some_and(|name| {
                matches!(name, "smax" | "smin" | "umax" | "umin" | "abs")
                    || name.ends_with(".with.overflow")
                    || name.ends_with(".sat")
            }),
            _ => false,
        }
    }

    fn is_fatal_use(&self, user: ValueId, operand: ValueId) -> bool {
        let function = self.function;
        match function.op(user) {
            Some(&(Op::Load { ptr, .. } | Op::Store { ptr, .. })) => ptr == operand,
            Some(&Op::Binary { op, rhs, .. }) => op.is_division() && rhs == operand,
            Some(Op::CondBr { .. } | Op::Switch { .. }) => true,
            Some(Op::Ret { .. }) => forbids_poison(function.qualifiers()),
            Some(Op::Call(call) | Op::Invoke { call, .. }) => {
                let strict = |at| {
                    function.intrinsic(user) == Some("assume")
                        || function.call_arg_attributes(user, at).any(forbids_poison)
                };
                call.callee == operand
                    || call.args.iter().enumerate().any(|(at, &arg)| arg == operand && strict(at))
            }
            _ => false,
        }
    }

    /// Instructions whose behaviour is undefined if `value` is poison.
    pub(crate) fn fatal_uses(&self, value: ValueId) -> SmallVec<[ValueId; 4]> {
        let (mut poisoned, mut fatal) =
            (SmallVec::<[ValueId; 8]>::from_slice(&[value]), SmallVec::new());
        let (mut next, mut visits) = (0, 0);
        while let Some(&operand) = poisoned.get(next) {
            next += 1;
            for &user in self.users(operand).iter().take(SEARCH_LIMIT - visits) {
                visits += 1;
                if self.is_fatal_use(user, operand) {
                    fatal.push(user);
                } else if self.passes_on_poison(user, operand) && !poisoned.contains(&user) {
                    poisoned.push(user);
                }
            }
        }
        fatal
    }

    /// Whether execution at `from` is sure to come to the instruction `target`, and before it
    /// comes to `from` again.
    pub(crate) fn must_reach(&self, from: Point, target: ValueId) -> bool {
        let (goal, Some(origin)) = (self.definition(target), self.block_at(from)) else {
            return false;
        };
        let mut seen = SmallVec::<[BlockId; 8]>::from_slice(&[origin]);
        let mut next = 0;
        while let Some(&block) = seen.get(next) {
            next += 1;
            let here = if block == origin { from } else { self.start_of(block) };
            let end = if here.rank == goal.rank { goal.index.saturating_sub(1) } else { u32::MAX };
            let stops =
                self.index.stops[block.index()].iter().any(|stop| (here.index..end).contains(stop));
            if here >= goal || goal == Point::UNREACHABLE || stops || next > SEARCH_LIMIT {
                return false;
            }
            for &successor in self.cfg.successors(block).iter().filter(|_| here.rank != goal.rank) {
                let passes = |lp| {
                    self.loops.contains(lp, block)
                        && !self.loops.contains(lp, origin)
                        && self.must_end(lp)
                };
                if self.start_of(successor).rank <= here.rank
                    && !self.loops.with_header(successor).is_some_and(passes)
                {
                    return false;
                }
                if !seen.contains(&successor) {
                    seen.push(successor);
                }
            }
        }
        true
    }

    /// Whether it is undefined behaviour for `lp` to repeat for ever.
    pub(crate) fn must_end(&self, lp: LoopId) -> bool {
        let (function, lp) = (self.function, &self.loops[lp]);
        let marked = |&latch: &BlockId| {
            function
                .loop_properties(function.terminator(latch))
                .any(|(name, _)| name == "llvm.loop.mustprogress")
        };
        let must_progress =
            function.attributes().has("mustprogress") || lp.latches.iter().all(marked);
        let mut insts = lp.blocks.iter().flat_map(|&block| function.insts(block));
        function.attributes().has("willreturn")
            || (must_progress && !insts.any(|&inst| self.may_make_progress(inst)))
    }

    /// Whether `inst` may be observed from outside: volatile, atomic, or a call that may be either.
    fn may_make_progress(&self, inst: ValueId) -> bool {
        let function = self.function;
        match function.op(inst) {
            Some(Op::Load { access, .. } | Op::Store { access, .. }) => !access.is_simple(),
            Some(Op::Call(_) | Op::Invoke { .. } | Op::Opaque(_)) => {
                function.memory_effect(inst).contains(ModRef::WRITE)
                    && !matches!(
                        function.intrinsic(inst),
                        Some(
                            "assume"
                                | "lifetime.start"
                                | "lifetime.end"
                                | "experimental.noalias.scope.decl"
                        )
                    )
            }
            _ => false,
        }
    }

    /// Whether `lp` holds a cycle that is no loop, since it has several entries.
    pub(crate) fn has_irreducible_cycle(&self, lp: LoopId) -> bool {
        self.loops[lp].blocks.iter().any(|&from| {
            self.cfg.successors(from).iter().any(|&to| {
                self.loops.contains(lp, to)
                    && self.start_of(to).rank <= self.start_of(from).rank
                    && !self.loops.with_header(to).is_some_and(|it| self.loops.contains(it, from))
            })
        })
    }

    /// Whether execution can stop inside `lp`, by a call that unwinds or does not return.
    pub(crate) fn may_stop_inside(&self, lp: LoopId) -> bool {
        self.loops[lp].blocks.iter().any(|block| !self.index.stops[block.index()].is_empty())
    }
}
