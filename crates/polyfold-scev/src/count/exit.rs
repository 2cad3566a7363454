//! From the condition for staying in a loop to the iteration in which it first fails.
//!
//! A conjunction fails with the first of its parts, and a disjunction with the last if each fails for
//! good. So `for (i = 0; i < n && i != k; i++)` takes `umin(n, k)` back edges. A single comparison goes
//! to the rules of `equality` and `order`, and then to `constant`, which runs the loop.

use polyfold_ir::{BlockId, IntPredicate, LoopId};

use crate::condition::{Comparison, Condition, Join, Place};
use crate::evolution::Evolution;
use crate::expr::{CastKind, List, MinMax, Node};
use crate::predicate::Monotonic;
use crate::range::{Range, Sign};
use crate::trips::{Assumption, Count, Mode};

/// The exit whose count is sought.
pub(super) struct Exit {
    pub(super) lp: LoopId,
    /// Whether nothing else can end the loop: no other exit, and no call. A cycle inside may still
    /// stall it, so rules ask [`Evolution::goes_on_until`] or [`Evolution::must_be_taken`].
    pub(super) is_sole: bool,
    pub(super) mode: Mode,
    pub(super) assumptions: Vec<Assumption>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Limit {
    /// The condition holds in every iteration.
    Never,
    Reached(Count),
}

impl Limit {
    pub(super) const UNKNOWN: Self =
        Self::Reached(Count { exact: None, constant_max: None, symbolic_max: None });

    pub(super) fn count(self) -> Count {
        match self {
            Self::Never => Count::default(),
            Self::Reached(count) => count,
        }
    }

    fn is_settled(self) -> bool {
        self == Self::Never || self.count().exact.is_some()
    }
}

impl Evolution<'_> {
    /// Each block that may leave `lp`, with the condition under which it does not, if that is known.
    pub(super) fn staying_conditions(&mut self, lp: LoopId) -> Vec<(BlockId, Option<Condition>)> {
        let loops = self.program.loops;
        let blocks = loops[lp].exits.chunk_by(|a, b| a.0 == b.0).map(|edges| edges[0].0);
        let stays = blocks
            .map(|block| (block, self.scoped_branch_condition(block, |to| loops.contains(lp, to))));
        stays.filter(|(_, stay)| *stay != Some(Condition::Constant(true))).collect()
    }

    /// The condition of a branch, with the exit values of the loops that have ended by then.
    pub(crate) fn scoped_branch_condition(
        &mut self,
        from: BlockId,
        taken: impl Fn(BlockId) -> bool,
    ) -> Option<Condition> {
        let (condition, scope) =
            (self.branch_condition(from, taken)?, self.program.loops.innermost(from));
        Some(
            condition.map(&mut |comparison| {
                Condition::Compare(comparison.map(|e| self.at_scope(e, scope)))
            }),
        )
    }

    /// Whether the condition must fail at last, because a loop without end is undefined behaviour.
    /// So is then a stall inside it.
    pub(super) fn must_be_taken(&self, exit: &Exit) -> bool {
        exit.is_sole && self.program.must_end(exit.lp)
    }

    /// Whether one iteration follows another for as long as the condition holds.
    pub(super) fn goes_on_until(&mut self, exit: &Exit) -> bool {
        exit.is_sole && !self.may_stall_inside(exit.lp)
    }

    /// Whether one iteration of `lp` may last for ever, in a cycle inside it.
    fn may_stall_inside(&mut self, lp: LoopId) -> bool {
        let loops = self.program.loops;
        if self.program.must_end(lp) {
            return false;
        }
        self.program.has_irreducible_cycle(lp)
            || loops[lp].children.iter().any(|&inner| {
                !self.program.must_end(inner)
                    && (self.proved_count(inner).constant_max.is_none()
                        || self.may_stall_inside(inner))
            })
    }

    pub(super) fn limit_of(&mut self, exit: &mut Exit, stay: &Condition) -> Limit {
        let limit = match stay {
            Condition::Constant(true) => Limit::Never,
            Condition::Constant(false) => self.at_once(exit.lp, 1),
            Condition::Compare(comparison) => self.limit_of_comparison(exit, *comparison),
            Condition::Join(join) => self.limit_of_join(exit, join),
        };
        if limit.is_settled() {
            return limit;
        }
        match self.run_until_exit(exit.lp, stay) {
            Some(count) => self.exactly(exit.lp, count, None),
            None if limit == Limit::UNKNOWN => {
                self.limit_of_shifting(exit.lp, stay).unwrap_or(limit)
            }
            None => limit,
        }
    }

    fn at_once(&mut self, lp: LoopId, width: u32) -> Limit {
        let zero = self.int(width, 0);
        self.exactly(lp, zero, None)
    }

    fn limit_of_join(&mut self, exit: &mut Exit, join: &Join) -> Limit {
        let was_sole = std::mem::replace(&mut exit.is_sole, false);
        let limits: Vec<Limit> = join.parts.iter().map(|part| self.limit_of(exit, part)).collect();
        exit.is_sole = was_sole;
        if join.all {
            return self.earliest(exit.lp, &limits, join.short_circuits);
        }
        if limits.contains(&Limit::Never) {
            return Limit::Never;
        }
        // All parts must fail together: at one iteration, or each for good.
        let Some(counts) = limits.iter().map(|limit| limit.count().exact).collect::<Option<List>>()
        else {
            return Limit::UNKNOWN;
        };
        let mut fails_for_good = |part: &Condition| matches!(*part, Condition::Compare(comparison) if self.monotonicity(comparison, exit.lp) == Some(Monotonic::Decreasing));
        if counts.iter().any(|&count| count != counts[0])
            && !join.parts.iter().all(&mut fails_for_good)
        {
            return Limit::UNKNOWN;
        }
        let counts = self.at_common_width(&counts);
        let last = self.min_max(MinMax::UMax, &counts);
        self.exactly(exit.lp, last, None)
    }

    fn limit_of_comparison(&mut self, exit: &mut Exit, stay: Comparison) -> Limit {
        let stay = if self.is_known_before(stay.lhs, exit.lp) { stay.swapped() } else { stay };
        let mode = std::mem::replace(&mut exit.mode, Mode::Proved);
        let proved = self.apply_rules(exit, stay);
        exit.mode = mode;
        if proved.is_settled() || mode == Mode::Proved {
            return proved;
        }
        let assumed_before = exit.assumptions.len();
        let widened = stay.map(|e| self.assume_recurrences(exit, e));
        // Once an assumption fails the real loop may end, so nothing follows from a loop without end.
        let was_sole = exit.is_sole;
        exit.is_sole &= widened == stay;
        let assumed = self.apply_rules(exit, widened);
        exit.is_sole = was_sole;
        if assumed.is_settled() || (proved == Limit::UNKNOWN && assumed != proved) {
            return assumed;
        }
        exit.assumptions.truncate(assumed_before);
        proved
    }

    fn apply_rules(&mut self, exit: &mut Exit, stay: Comparison) -> Limit {
        let (lp, width) = (exit.lp, self.width(stay.lhs));
        if self.is_known_before(stay.lhs, lp) {
            return match () {
                () if self.proves(Place::Entry(lp), stay) => Limit::Never,
                () if self.must_be_taken(exit) || self.proves(Place::Entry(lp), stay.inverse()) => {
                    self.at_once(lp, width)
                }
                () => Limit::UNKNOWN,
            };
        }
        if let Some(narrow) = self.without_extension(lp, stay) {
            return self.apply_rules(exit, narrow);
        }
        if let Some(count) = self.leave_window(lp, stay) {
            return self.exactly(lp, count, None);
        }
        let limit = match stay.predicate {
            IntPredicate::Ne => self.until_equal(exit, stay),
            IntPredicate::Eq => self.until_different(lp, stay),
            _ => self.until_passed(exit, stay),
        };
        if limit.is_some_and(Limit::is_settled) {
            return limit.unwrap_or(Limit::UNKNOWN);
        }
        let first = stay.try_map(|e| self.initial_value(e, lp));
        match self.decide_by_ranges(Place::Anywhere, stay) {
            Some(true) => Limit::Never,
            Some(false) => self.at_once(lp, width),
            None if first.is_some_and(|first| self.proves(Place::Entry(lp), first.inverse())) => {
                self.at_once(lp, width)
            }
            None => limit.unwrap_or(Limit::UNKNOWN),
        }
    }

    /// `ext(a) < b` as `a < trunc(b)`, if `b` fits. Both extensions keep the unsigned order.
    fn without_extension(&mut self, lp: LoopId, stay: Comparison) -> Option<Comparison> {
        let (sign, narrow) = match *self.node(stay.lhs) {
            Node::Cast(CastKind::ZeroExtend, narrow) => (Sign::Unsigned, narrow),
            Node::Cast(CastKind::SignExtend, narrow) => (Sign::Signed, narrow),
            _ => return None,
        };
        let fitting = Range::full(self.width(narrow)).extend(sign, self.width(stay.lhs));
        if !self.bounds_at(Place::Entry(lp), stay.rhs).is_within(&fitting) {
            return None;
        }
        let predicate = match stay.predicate {
            predicate if sign.is_signed() => predicate,
            IntPredicate::Slt => IntPredicate::Ult,
            IntPredicate::Sle => IntPredicate::Ule,
            IntPredicate::Sgt => IntPredicate::Ugt,
            IntPredicate::Sge => IntPredicate::Uge,
            predicate => predicate,
        };
        Some(Comparison::new(predicate, narrow, self.truncate(stay.rhs, self.width(narrow))))
    }
}
