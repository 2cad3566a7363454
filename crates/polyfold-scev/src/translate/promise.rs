//! From the flags of an instruction to the flags of an expression.
//!
//! `add nsw %a, %b` promises that the exact sum fits, or else yields poison. Two things must hold
//! before that becomes a flag of the folded, shared expression:
//!
//! 1. Folding must have kept the exact value. `(x + y) + z` says nothing of the flat sum
//!    `x + y + z` unless `x + y` does not wrap either.
//! 2. From the place where the expression first has a value, a fatal use of the instruction must
//!    be certain. Otherwise the flag would leak from behind a branch, or a call that may not
//!    return, to places where the same sum may well overflow.

use polyfold_ir::{Int, ValueId};

use crate::evolution::Evolution;
use crate::expr::{Expr, List, Node};
use crate::flags::NoWrap;
use crate::range::Sign;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Operation {
    Add,
    Mul,
}

impl Evolution<'_> {
    /// Folds `a op b`, which overflows as `promise` rules out only if `value` is poison.
    pub(super) fn apply(
        &mut self,
        value: ValueId,
        op: Operation,
        a: Expr,
        b: Expr,
        promise: NoWrap,
    ) -> Expr {
        let result = if op == Operation::Add { self.add(a, b) } else { self.mul(a, b) };
        if !promise.is_empty() && !self.exprs[result].flags.contains(promise) {
            self.keep_promise(value, op, [a, b], result, promise);
        }
        result
    }

    fn keep_promise(
        &mut self,
        value: ValueId,
        op: Operation,
        operands: [Expr; 2],
        result: Expr,
        promise: NoWrap,
    ) {
        let mut kept = NoWrap::empty();
        for sign in Sign::BOTH.into_iter().filter(|&sign| promise.contains(NoWrap::of(sign))) {
            kept |= NoWrap::of(sign).when(self.keeps_exact_value(op, operands, result, sign));
        }
        if kept.is_empty() || !self.is_fatal_wherever_defined(value, result) {
            return;
        }
        self.learn_flags(result, kept);
        // In the first iteration the instruction computes the start.
        if let Some(affine) = self.as_affine(result) {
            let first_inst = self.program.function.insts(self.program.header(affine.lp))[0];
            if self.program.must_reach(self.exprs[affine.start].birth, first_inst) {
                let starts = operands
                    .map(|e| self.as_affine_in(e, affine.lp).map_or(e, |operand| operand.start));
                self.keep_promise(value, op, starts, affine.start, kept);
            }
        }
    }

    /// A counter that does not wrap, less a fixed value, does not wrap if the difference never
    /// does; nor the other way round. This holds even if the negation inside the difference wraps.
    pub(super) fn keep_promise_of_difference(
        &mut self,
        value: ValueId,
        a: Expr,
        b: Expr,
        promise: NoWrap,
    ) {
        if promise.is_empty() || !(self.exprs[a].has_recurrence || self.exprs[b].has_recurrence) {
            return;
        }
        let difference = self.sub(a, b);
        let Some(affine) = self.as_affine(difference) else {
            return;
        };
        let lowest = Int::signed_min(self.width(a));
        let counter = match [a, b].map(|e| self.is_known_before(e, affine.lp)) {
            [false, true] => a,
            [true, false] if !self.bounds(affine.step).contains(&lowest) => b,
            _ => return,
        };
        let kept = NoWrap::SIGNED.when(promise.signed()) | NoWrap::MIXED.when(promise.unsigned());
        if self.as_affine_in(counter, affine.lp).is_some()
            && self.is_fatal_wherever_defined(value, difference)
        {
            let kept = kept & self.flags(counter);
            self.learn_flags(difference, kept);
        }
    }

    /// Whether behaviour is undefined if `value` is poison and `e` gets a value at all.
    pub(super) fn is_fatal_wherever_defined(&self, value: ValueId, e: Expr) -> bool {
        let (program, birth) = (&self.program, self.exprs[e].birth);
        program.fatal_uses(value).into_iter().any(|user| program.must_reach(birth, user))
    }

    /// Whether the outermost operation of `result`, on unbounded integers, gives exactly `a op b`.
    fn keeps_exact_value(
        &mut self,
        op: Operation,
        [a, b]: [Expr; 2],
        result: Expr,
        sign: Sign,
    ) -> bool {
        match (self.node(result).clone(), op) {
            (Node::Add(parts), Operation::Add) | (Node::Mul(parts), Operation::Mul) => {
                let mut pieces = self.exact_pieces(op, a, sign);
                pieces.extend(self.exact_pieces(op, b, sign));
                self.merge_constants(op, &mut pieces, sign).is_some() && {
                    pieces.sort_unstable_by(|&x, &y| self.canonical_order(x, y));
                    pieces == parts.0
                }
            }
            (Node::Recurrence(lp, parts), _) if parts.len() == 2 => {
                let mut steps = List::new();
                for operand in [a, b] {
                    match self.as_affine_in(operand, lp) {
                        Some(affine) if self.never_wraps(operand, sign) => steps.push(affine.step),
                        None if self.is_known_before(operand, lp) => {
                            steps.extend((op == Operation::Mul).then_some(operand))
                        }
                        _ => return false,
                    }
                }
                // An unsigned step that overflows would overflow the second value too.
                match steps[..] {
                    [x, y] if sign.is_signed() && op == Operation::Add => {
                        self.sum_fits(crate::condition::Place::Anywhere, &[x, y], sign)
                    }
                    [x, y] if sign.is_signed() => self
                        .bounds(x)
                        .hull(sign)
                        .checked_mul(&self.bounds(y).hull(sign), sign)
                        .is_some(),
                    _ => true,
                }
            }
            _ => false,
        }
    }

    fn exact_pieces(&mut self, op: Operation, e: Expr, sign: Sign) -> List {
        match (self.node(e).clone(), op) {
            (Node::Add(parts), Operation::Add) | (Node::Mul(parts), Operation::Mul)
                if self.never_wraps(e, sign) =>
            {
                parts.0
            }
            _ => List::from_slice(&[e]),
        }
    }

    /// Joins the constants among `pieces`; `None` if that overflows.
    fn merge_constants(&mut self, op: Operation, pieces: &mut List, sign: Sign) -> Option<()> {
        let neutral = Int::new(self.width(pieces[0]), (op == Operation::Mul).into());
        let join = if op == Operation::Add { Int::checked_add } else { Int::checked_mul };
        let mut constants = pieces.iter().filter_map(|&piece| self.as_constant(piece));
        let merged = constants
            .try_fold(neutral.clone(), |merged, next| join(&merged, next, sign.is_signed()))?;
        pieces.retain(|&mut piece| self.as_constant(piece).is_none());
        if merged != neutral {
            pieces.push(self.constant(merged));
        }
        Some(())
    }
}
