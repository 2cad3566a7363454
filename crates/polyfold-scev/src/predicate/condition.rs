//! Truth values and branches as trees of comparisons, with negation pushed to the leaves.

use polyfold_ir::{BinaryOp, BlockId, Int, IntPredicate, Op, ValueId};

use crate::condition::{Comparison, Condition};
use crate::evolution::Evolution;
use crate::expr::{Expr, Node};
use crate::range::{Range, Sign, predecessor, successor};

/// The most comparisons in the tree of one truth value, or of one edge of a switch.
const MAX_LEAVES: usize = 32;

impl Evolution<'_> {
    /// The condition under which the `i1` value `value` is true.
    pub fn condition(&mut self, value: ValueId) -> Condition {
        if let Some(constant) = self.program.function.as_int(value) {
            return Condition::Constant(constant.is_one());
        }
        // A PHI that is tested here may need this very condition to find its step.
        self.of(value);
        let (own, zero) = (self.unknown(value), self.int(1, 0));
        let opaque = Condition::Compare(Comparison::differs(own, zero));
        self.guessing(
            |caches| &mut caches.conditions,
            value,
            opaque,
            |_| true,
            |this| {
                let taken_apart =
                    this.take_apart(value).filter(|condition| condition.leaves() <= MAX_LEAVES);
                taken_apart.unwrap_or_else(|| {
                    Condition::Compare(Comparison::differs(this.of(value).unwrap_or(own), zero))
                })
            },
        )
    }

    fn take_apart(&mut self, value: ValueId) -> Option<Condition> {
        let function = self.program.function;
        let constant = |value| function.as_int(value).map(Int::is_one);
        Some(match *function.op(value)? {
            Op::ICmp { predicate, lhs, rhs } => {
                Condition::Compare(self.comparison(predicate, lhs, rhs)?)
            }
            Op::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), lhs, rhs } => {
                let first = self.condition(lhs);
                self.join_two(op == BinaryOp::And, false, first, rhs)
            }
            Op::Binary { op: BinaryOp::Xor, lhs, rhs } => {
                self.condition(lhs).negated_unless(!constant(rhs)?)
            }
            Op::Select { condition, if_true, if_false } => {
                let (fixed, when, other) = match constant(if_false) {
                    Some(fixed) => (fixed, false, if_true),
                    None => (constant(if_true)?, true, if_false),
                };
                let test = self.condition(condition).negated_unless(fixed == when);
                self.join_two(!fixed, true, test, other)
            }
            Op::ExtractValue { aggregate, ref indices } if indices[..] == [1] => {
                self.overflow_condition(aggregate)?
            }
            Op::Call(ref call)
                if function.intrinsic(value) == Some("expect")
                    && function.ty(*call.args.first()?) == function.ty(value) =>
            {
                self.condition(call.args[0])
            }
            _ => return None,
        })
    }

    /// `first` and (or else or) `second`, which is left out if it never changes the result.
    fn join_two(
        &mut self,
        all: bool,
        short_circuits: bool,
        first: Condition,
        second: ValueId,
    ) -> Condition {
        let second = self.condition(second);
        let as_conjuncts = [&first, &second].map(|part| part.clone().negated_unless(all));
        match as_conjuncts {
            [Condition::Compare(a), Condition::Compare(b)] if self.repeats_test(a, b) => first,
            _ => Condition::join(all, short_circuits, [first, second]),
        }
    }

    /// Whether `known` is `i < n` and `other` is `i + 1 <= n` or its mirror image, with the 1
    /// perhaps being the result of `known` itself. Rust's `..=` tests both.
    fn repeats_test(&mut self, known: Comparison, other: Comparison) -> bool {
        let (Some(strict), Some(weak)) = (known.order(), other.order()) else {
            return false;
        };
        let shares_a_side = strict.low == weak.low || strict.high == weak.high;
        if !strict.strict || weak.strict || strict.sign != weak.sign || !shares_a_side {
            return false;
        }
        let [low, high] = [weak.low, weak.high].map(|e| {
            self.rewrite(e, |this, part| {
                let &Node::Unknown(value) = this.node(part) else {
                    return None;
                };
                let &Op::ICmp { predicate, lhs, rhs } = this.program.function.op(value)? else {
                    return None;
                };
                let test = this.comparison(predicate, lhs, rhs)?;
                let holds = [known, known.inverse()]
                    .iter()
                    .position(|&view| view == test || view == test.swapped())?
                    == 0;
                Some(this.int(1, holds.into()))
            })
        });
        let (raised, lowered) = (self.offset(strict.low, 1), self.offset(strict.high, -1));
        [(raised, strict.high), (strict.low, lowered)].contains(&(low, high))
    }

    fn comparison(
        &mut self,
        predicate: IntPredicate,
        lhs: ValueId,
        rhs: ValueId,
    ) -> Option<Comparison> {
        let comparison = Comparison::new(predicate, self.of(lhs)?, self.of(rhs)?);
        if self.program.is_numeric(lhs) {
            return Some(comparison.map(|e| self.address(e)));
        }
        let difference = self
            .pointer_difference(comparison.lhs, comparison.rhs)
            .filter(|_| comparison.order().is_none())?;
        Some(Comparison::new(predicate, difference, self.int(self.width(difference), 0)))
    }

    /// Adding or subtracting a constant overflows exactly when the other operand is past a limit.
    fn overflow_condition(&mut self, call: ValueId) -> Option<Condition> {
        let (op, sign, a, b) = self.checked_arithmetic(call)?;
        let (a, b) =
            if op != BinaryOp::Sub && self.as_constant(a).is_some() { (b, a) } else { (a, b) };
        if sign == Sign::Unsigned && op != BinaryOp::Mul {
            let (low, high) = if op == BinaryOp::Sub { (a, b) } else { (self.not(b), a) };
            return Some(Condition::Compare(Comparison::below(sign, low, high)));
        }
        let constant = self.as_constant(b)?.clone();
        let (low, high) = (sign.lowest(constant.bits()), sign.highest(constant.bits()));
        let fitting = match (op, constant.is_negative()) {
            (BinaryOp::Mul, _) if sign == Sign::Unsigned => {
                Range::at_most(sign, high.udiv(&constant)?)
            }
            (BinaryOp::Mul, false) => Range::new(low.sdiv(&constant)?, high.sdiv(&constant)?),
            (BinaryOp::Mul, true) => {
                Range::new(high.sdiv(&constant)?, low.sdiv(&constant).unwrap_or(high))
            }
            (BinaryOp::Add, false) => Range::new(low, &high - &constant),
            (BinaryOp::Add, true) => Range::new(&low - &constant, high),
            (_, false) => Range::new(&low + &constant, high),
            (_, true) => Range::new(low, &high + &constant),
        };
        Some(self.membership(a, &fitting).negated())
    }

    /// The condition that `e` lies in `range`, as one comparison.
    fn membership(&mut self, e: Expr, range: &Range) -> Condition {
        let (first, last, width) = (range.first(), range.last(), range.width());
        if range.is_full() {
            return Condition::Constant(true);
        }
        let one_sided = Sign::BOTH
            .into_iter()
            .find(|sign| *first == sign.lowest(width) || *last == sign.highest(width));
        Condition::Compare(match one_sided {
            _ if first == last => Comparison::equals(e, self.constant(first.clone())),
            Some(sign) if *first == sign.lowest(width) => {
                Comparison::below(sign, e, self.constant(successor(last)))
            }
            Some(sign) => Comparison::below(sign, self.constant(predecessor(first)), e),
            None => {
                let first = self.constant(first.clone());
                Comparison::below(
                    Sign::Unsigned,
                    self.sub(e, first),
                    self.constant(successor(&range.span())),
                )
            }
        })
    }

    /// The condition under which `from` branches to a block that `taken` accepts; `None` if that
    /// is not decided by integers, or by too many cases.
    pub fn branch_condition(
        &mut self,
        from: BlockId,
        taken: impl Fn(BlockId) -> bool,
    ) -> Option<Condition> {
        let (function, successors) = (self.program.function, self.program.cfg.successors(from));
        if let Some(holds) =
            [true, false].into_iter().find(|&holds| successors.iter().all(|&to| taken(to) == holds))
        {
            return Some(Condition::Constant(holds));
        }
        match *function.op(function.terminator(from))? {
            Op::CondBr { condition, if_true, .. } => {
                Some(self.condition(condition).negated_unless(taken(if_true)))
            }
            Op::Switch { value, default, ref cases } => {
                let mut listed: Vec<&Int> = cases
                    .iter()
                    .filter(|(_, to)| taken(*to) != taken(default))
                    .map(|(case, _)| case)
                    .collect();
                listed.sort_by(|a, b| a.cmp_unsigned(b));
                let runs: Vec<&[&Int]> = listed.chunk_by(|a, b| successor(a) == **b).collect();
                let e = self.of(value).filter(|_| runs.len() <= MAX_LEAVES)?;
                let members = runs.iter().map(|run| {
                    self.membership(e, &Range::new(run[0].clone(), run[run.len() - 1].clone()))
                });
                Some(Condition::join(false, false, members).negated_unless(!taken(default)))
            }
            _ => None,
        }
    }
}
