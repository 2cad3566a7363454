//! Takes the conditions of branches and checks apart, down to comparisons of forms.

use polyfold_ir::{BinaryOp, BlockId, IntPredicate, Op, ValueId};
use polyfold_scev::{Sign, checked_operation};
use presburger::{Budget, Set};

use super::Tracer;
use super::values::MAX_NESTING;
use crate::Assumption;
use crate::attempt::{Attempt, reject};
use crate::cases::{Cases, Preconditions};
use crate::cases::{Relation, Truth, leans_positive, number, window};
use crate::outline::Analyses;
use crate::polynomial::Polynomial;
use crate::rejection::Obstacle;

/// The most levels of `and` and `or` under a comparison that are taken apart.
const MAX_MERGED: usize = 4;

/// If a comparison of `x op y` with a constant is decided by the same comparisons of `x` and of
/// `y`, returns whether both must hold, or just one.
fn needs_both(op: BinaryOp, predicate: IntPredicate, constant: &polyfold_ir::Int) -> Option<bool> {
    let is_or = op == BinaryOp::Or;
    match predicate {
        IntPredicate::Sge | IntPredicate::Slt if constant.is_zero() => {
            Some(is_or == (predicate == IntPredicate::Sge))
        }
        IntPredicate::Sgt | IntPredicate::Sle if constant.is_all_ones() => {
            Some(is_or == (predicate == IntPredicate::Sgt))
        }
        IntPredicate::Eq | IntPredicate::Ne if is_or && constant.is_zero() => {
            Some(predicate == IntPredicate::Eq)
        }
        IntPredicate::Ult | IntPredicate::Uge if is_or && constant.count_ones() == 1 => {
            Some(predicate == IntPredicate::Ult)
        }
        _ => None,
    }
}

impl Tracer<'_, '_> {
    /// Returns the condition on which a block branches to a target that `accepts` accepts.
    pub(super) fn goes_to(
        &mut self,
        block: BlockId,
        accepts: &dyn Fn(BlockId) -> bool,
    ) -> Attempt<Truth> {
        match *self
            .function
            .op(self.function.terminator(block))
            .expect("a terminator is an instruction")
        {
            Op::CondBr { condition, if_true, if_false }
                if accepts(if_true) != accepts(if_false) =>
            {
                self.truth(condition, accepts(if_true), block)
            }
            Op::Switch { value, default, ref cases } => {
                let Some(bits) = self.width(value) else {
                    return Ok(Truth::Unknown);
                };
                let all = accepts(default);
                let predicate = if all { IntPredicate::Ne } else { IntPredicate::Eq };
                let (form, known) = (self.operand(value, block)?, self.known_at(block));
                let neutral = if all { self.symbols.universe() } else { self.symbols.nothing() };
                let mut result = Truth::affine(neutral, Preconditions::default());
                for (label, _) in cases.iter().filter(|(_, to)| accepts(*to) != all) {
                    let label = self.arithmetic.plain(None, Polynomial::constant(number(label)));
                    let case = self.compare(predicate, [form.clone(), label], bits, &known)?;
                    result = Truth::join(all, result, case)?;
                    if !result.is_complete() {
                        return Ok(Truth::Unknown);
                    }
                }
                Ok(result)
            }
            _ => Ok(Truth::Unknown),
        }
    }

    /// Returns the condition on which a truth value, as `block` sees it, equals `outcome`.
    pub(super) fn truth(
        &mut self,
        value: ValueId,
        outcome: bool,
        block: BlockId,
    ) -> Attempt<Truth> {
        if self.width(value) != Some(1) {
            return Ok(Truth::Unknown);
        }
        if !self.is_in_scope(value, block) {
            let form = self.operand(value, block)?;
            return self.lowest_bit(form, outcome, block);
        }
        if let Some(truth) = self.memo.truths.get(&(value, outcome)) {
            return Ok(truth.clone());
        }
        Budget::charge(16)?;
        self.memo.nesting += 1;
        let found = match self.memo.nesting < MAX_NESTING {
            true => self.take_apart(value, outcome),
            false => Ok(Truth::Unknown),
        };
        self.memo.nesting -= 1;
        let mut truth = found?;
        if !truth.is_complete() && self.invariant(value)?.is_some() {
            let form = self.opaque(value)?;
            truth = self.lowest_bit(form, outcome, block)?;
        }
        self.memo.truths.insert((value, outcome), truth.clone());
        Ok(truth)
    }

    fn lowest_bit(&self, form: Cases, outcome: bool, block: BlockId) -> Attempt<Truth> {
        let wanted = self.arithmetic.plain(None, Polynomial::constant(i64::from(outcome)));
        match self.arithmetic.exact(form, 1, Sign::Unsigned, &self.known_at(block))? {
            Some(bit) => Ok(self.arithmetic.relate(
                &bit.combine(&wanted, &self.symbols.universe(), |a, b| a - b)?,
                Relation::Zero,
            )?),
            None => Ok(Truth::Unknown),
        }
    }

    fn take_apart(&mut self, value: ValueId, outcome: bool) -> Attempt<Truth> {
        let (function, block) = (self.function, self.home(value));
        let is =
            |value, wanted: bool| function.as_int(value).is_some_and(|bit| bit.is_one() == wanted);
        let mut both = |all: bool, (a, first): (ValueId, bool), (b, second): (ValueId, bool)| {
            Attempt::Ok(Truth::join(
                all,
                self.truth(a, first, block)?,
                self.truth(b, second, block)?,
            )?)
        };
        match function.op(value) {
            Some(&Op::Binary { op: op @ (BinaryOp::And | BinaryOp::Or), lhs, rhs }) => {
                both((op == BinaryOp::And) == outcome, (lhs, outcome), (rhs, outcome))
            }
            Some(&Op::Binary { op: BinaryOp::Xor, lhs, rhs }) if is(rhs, true) => {
                self.truth(lhs, !outcome, block)
            }
            Some(&Op::Binary { op: BinaryOp::Xor | BinaryOp::Add | BinaryOp::Sub, lhs, rhs }) => {
                let with = both(true, (lhs, true), (rhs, !outcome))?;
                Ok(Truth::join(false, with, both(true, (lhs, false), (rhs, outcome))?)?)
            }
            Some(&Op::Select { condition, if_true, if_false }) => {
                for (side, settled, open) in [(true, if_true, if_false), (false, if_false, if_true)]
                {
                    if function.as_int(settled).is_some() {
                        let all = !is(settled, outcome);
                        return both(all, (condition, side != all), (open, outcome));
                    }
                }
                let then = both(true, (condition, true), (if_true, outcome))?;
                Ok(Truth::join(false, then, both(true, (condition, false), (if_false, outcome))?)?)
            }
            Some(&Op::ICmp { predicate, lhs, rhs }) => {
                let predicate = if outcome { predicate } else { predicate.inverse() };
                self.compare_values(predicate, [lhs, rhs], block, MAX_MERGED)
            }
            Some(&Op::ExtractValue { aggregate, ref indices }) if indices[..] == [1] => {
                self.overflows(aggregate, outcome, block)
            }
            // Unswitching freezes a check. If it is poison, it may as well pass.
            Some(&Op::Freeze { value: thawed }) if self.is_only_checked(value, MAX_MERGED) => {
                self.truth(thawed, outcome, block)
            }
            Some(Op::Binary { .. } | Op::ExtractValue { .. }) => Ok(Truth::Unknown),
            _ => {
                let form = self.operand(value, block)?;
                self.lowest_bit(form, outcome, block)
            }
        }
    }

    /// Returns whether a truth value decides nothing but checks of the region, through at most `depth`
    /// logical operations. New code then never computes it.
    fn is_only_checked(&self, value: ValueId, depth: usize) -> bool {
        let is_check = |&user: &ValueId| match self.function.op(user) {
            _ if !self.outline.defines(user) => false,
            Some(&Op::CondBr { if_true, if_false, .. }) => {
                [if_true, if_false].iter().any(|&to| self.outline.aborts(self.home(user), to))
            }
            Some(Op::Binary { .. } | Op::Select { .. }) => {
                depth > 0 && self.width(user) == Some(1) && self.is_only_checked(user, depth - 1)
            }
            _ => false,
        };
        self.outline.defines(value) && self.analyses.uses.users(value).iter().all(is_check)
    }

    /// Compares two values. Compilers merge `x >= 0 && y >= 0` into `(x | y) >= 0`, and likewise
    /// other tests of bits; up to `depth` levels of that are undone.
    fn compare_values(
        &mut self,
        predicate: IntPredicate,
        [lhs, rhs]: [ValueId; 2],
        block: BlockId,
        depth: usize,
    ) -> Attempt<Truth> {
        if let Some(&Op::Binary { op: op @ (BinaryOp::Or | BinaryOp::And), lhs: x, rhs: y }) =
            self.function.op(lhs)
            && depth > 0
            && self.function.as_int(y).is_none()
            && self.is_in_scope(lhs, block)
            && let Some(all) = self.function.as_int(rhs).and_then(|k| needs_both(op, predicate, k))
        {
            let [x, y] =
                [x, y].map(|part| self.compare_values(predicate, [part, rhs], block, depth - 1));
            return Ok(Truth::join(all, x?, y?)?);
        }
        let Some(bits) = self.width(lhs) else {
            return Ok(Truth::Unknown);
        };
        if let Some(truth) = self.compare_low_bits(predicate, [lhs, rhs], block)? {
            return Ok(truth);
        }
        let mut operands = [self.operand(lhs, block)?, self.operand(rhs, block)?];
        if matches!(predicate, IntPredicate::Eq | IntPredicate::Ne) {
            self.order_ends([lhs, rhs], &mut operands)?;
        }
        self.compare(predicate, operands, bits, &self.known_at(block))
    }

    /// Undoes `(x | y) & 0xffffffff == 0`, which `x == 0 && y == 0` becomes once the counters are wide.
    fn compare_low_bits(
        &mut self,
        predicate: IntPredicate,
        [lhs, rhs]: [ValueId; 2],
        block: BlockId,
    ) -> Attempt<Option<Truth>> {
        let function = self.function;
        let Some(&Op::Binary { op: BinaryOp::And, lhs: merged, rhs: mask }) = function.op(lhs)
        else {
            return Ok(None);
        };
        let applies = matches!(predicate, IntPredicate::Eq | IntPredicate::Ne)
            && function.as_int(mask).and_then(|it| it.to_u64()) == Some(u32::MAX.into())
            && function.as_int(rhs).is_some_and(|it| it.is_zero())
            && [lhs, merged].iter().all(|&it| self.is_in_scope(it, block));
        let (true, Some(&Op::Binary { op: BinaryOp::Or, lhs: x, rhs: y })) =
            (applies, function.op(merged))
        else {
            return Ok(None);
        };
        let [x, y] = [x, y].map(|part| {
            let operands = [self.operand(part, block)?, self.operand(rhs, block)?];
            self.compare(predicate, operands, 32, &self.known_at(block))
        });
        Ok(Some(Truth::join(predicate == IntPredicate::Eq, x?, y?)?))
    }

    /// Returns the condition on which the flag of a checked operation equals `outcome`.
    fn overflows(&mut self, call: ValueId, outcome: bool, block: BlockId) -> Attempt<Truth> {
        let operation =
            checked_operation(self.function, call).filter(|_| self.is_in_scope(call, block));
        let Some(((op, sign, [lhs, rhs]), bits)) =
            operation.and_then(|o| Some(o).zip(self.width(o.2[0])))
        else {
            return Ok(Truth::Unknown);
        };
        let (operands, known) =
            ([self.operand(lhs, block)?, self.operand(rhs, block)?], self.known_at(block));
        let Some([a, b]) = self.arithmetic.both_exact(operands, bits, sign, &known)? else {
            return Ok(Truth::Unknown);
        };
        let result = a.combine(&b, &known, |a, b| match op {
            BinaryOp::Add => a + b,
            BinaryOp::Sub => a - b,
            _ => a * b,
        })?;
        let (low, high) = window(bits, sign);
        let margins =
            [result.clone().map(|p| p.plus(-&low)), result.map(|p| (-p).plus(high.clone()))];
        let [below, above] = margins.map(|margin| {
            let side = if outcome { margin.map(|p| (-p).plus(-1)) } else { margin };
            self.arithmetic.relate(&side, Relation::NonNegative)
        });
        Ok(Truth::join(!outcome, below?, above?)?)
    }

    fn compare(
        &self,
        predicate: IntPredicate,
        operands: [Cases; 2],
        bits: u32,
        known: &Set,
    ) -> Attempt<Truth> {
        let are_pointers = operands[0].pieces.iter().any(|piece| piece.base.is_some());
        let integers = operands.map(|form| self.address(form));
        Ok(self.arithmetic.compare(predicate, integers, are_pointers, bits, known)?)
    }

    /// Makes it an obligation that a condition holds whenever `site` runs in `when`.
    pub(super) fn demand(&mut self, truth: &Truth, when: &Set, site: ValueId) -> Attempt<()> {
        match truth {
            _ if when.is_obviously_empty() => Ok(()),
            Truth::Unknown => self.defer(site),
            Truth::Join { all: true, parts } => {
                parts.iter().try_for_each(|part| self.demand(part, when, site))
            }
            Truth::Join { all: false, parts } => {
                let [a, b] = &**parts;
                let (first, second) =
                    if b.as_affine().is_some() || !a.is_complete() { (b, a) } else { (a, b) };
                let Some(leaf) = first.as_affine() else {
                    return self.demand(first, when, site);
                };
                self.rely(&leaf.preconditions.within(when)?, site);
                self.demand(second, &when.subtract(&leaf.holds)?, site)
            }
            Truth::Leaf(leaf) => {
                self.rely(&leaf.preconditions.within(when)?, site);
                let mut fails = when.subtract(&leaf.holds)?;
                for (case, value, relation) in &leaf.non_affine {
                    fails = fails.subtract(case)?;
                    let claims = match relation {
                        Relation::NonNegative => vec![value.clone()],
                        Relation::Zero => vec![value.clone(), -value],
                        Relation::NonZero if leans_positive(value) => vec![value.plus(-1)],
                        Relation::NonZero => vec![(-value).plus(-1)],
                    };
                    for claim in claims {
                        self.oblige(claim, case.intersect(when)?, Assumption::NoPanic, site);
                    }
                }
                self.oblige(Polynomial::constant(-1), fails, Assumption::NoPanic, site);
                Ok(())
            }
        }
    }

    /// Deals with a check that depends on data.
    fn defer(&mut self, site: ValueId) -> Attempt<()> {
        let block = self.home(site);
        if self.is_in_doomed_clone(block) {
            self.oblige(
                Polynomial::constant(-1),
                self.symbols.universe(),
                Assumption::NoPanic,
                site,
            );
        } else if !self.analyses.tallies.by_check.contains_key(&site)
            || !self.control.is_certain(block)
        {
            return reject(site, Obstacle::CheckOnData);
        } else if !self.control.checks.contains(&site) {
            self.trace.control.checks.push(site);
        }
        Ok(())
    }

    /// Returns whether a block is in the clone that unswitching has made for a check that fails.
    fn is_in_doomed_clone(&self, block: BlockId) -> bool {
        let dominators = &self.analyses.dominators;
        let above = std::iter::successors(dominators.parent(block), |&it| dominators.parent(it));
        let mut arms = above
            .take_while(|&head| self.outline.contains(head))
            .filter_map(|head| self.doomed_arm(head));
        arms.any(|(_, arm)| dominators.dominates(arm, block))
    }

    /// Recognises the branch on a check that unswitching has moved out of a loop. Returns the check's
    /// condition, and the arm in which it fails. That clone has lost the code behind the check, so it
    /// has fewer checks than its twin. It is no dead end if the check may be skipped.
    pub(super) fn doomed_arm(&self, head: BlockId) -> Option<(ValueId, BlockId)> {
        let (function, Analyses { cfg, dominators, uses, .. }) = (self.function, self.analyses);
        let &Op::CondBr { condition, if_true, if_false } = function.op(function.terminator(head))?
        else {
            return None;
        };
        let &Op::Freeze { value } =
            function.op(condition).filter(|_| uses.users(condition).len() == 1)?
        else {
            return None;
        };
        let checks = |arm| {
            let blocks = self.outline.blocks.iter().filter(|&&it| dominators.dominates(arm, it));
            blocks
                .filter(|&&it| cfg.successors(it).iter().any(|&to| self.outline.aborts(it, to)))
                .count()
        };
        let [few, many] = if checks(if_true) < checks(if_false) {
            [if_true, if_false]
        } else {
            [if_false, if_true]
        };
        (0 < checks(few) && checks(few) < checks(many)).then_some((value, few))
    }
}
