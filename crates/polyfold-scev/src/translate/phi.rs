//! PHIs (van Engelen 2001; Pop, Cohen and Silber 2005).
//!
//! While a PHI of a loop header is translated it stands for itself, and its value on the back edge
//! is expressed in terms of that. If this is `phi + step`, the PHI is `{start,+,step}`. If it does
//! not mention the PHI, the PHI lags one iteration behind it, provided that the start fits.
//!
//! Any other PHI is its incoming value if they all agree, or a select if a branch chooses it.

use polyfold_ir::{BinaryOp, BlockId, Flags, LoopId, Op, ValueId};

use super::promised;
use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::expr::{Expr, List, MinMax, Node};
use crate::flags::NoWrap;

impl Evolution<'_> {
    pub(super) fn translate_phi(
        &mut self,
        phi: ValueId,
        incoming: &[(BlockId, ValueId)],
    ) -> Option<Expr> {
        let (program, block) = (&self.program, self.program.function.block_of(phi)?);
        if let Some(lp) = program.loops.with_header(block) {
            return self.translate_header_phi(phi, lp);
        }
        let live = incoming
            .iter()
            .filter(|&&(from, value)| program.cfg.is_reachable(from) && value != phi);
        let live: Vec<(BlockId, ValueId)> = live.copied().collect();
        // In a cycle that is no loop, an incoming value can be from an earlier round.
        if live.iter().any(|&(from, _)| program.start_of(from) >= program.start_of(block)) {
            return None;
        }
        let first = self.operand(live.first()?.1);
        if live.iter().all(|&(_, value)| self.operand(value) == first) {
            return self.is_available_at(first, block).then_some(first);
        }
        self.select_like_phi(block, live.try_into().ok()?)
    }

    fn select_like_phi(
        &mut self,
        block: BlockId,
        incoming: [(BlockId, ValueId); 2],
    ) -> Option<Expr> {
        let program = &self.program;
        let chooser = program.dominators.parent(block)?;
        let &Op::CondBr { condition, if_true, if_false } =
            program.function.op(program.function.terminator(chooser))?
        else {
            return None;
        };
        let arm = |target: BlockId| {
            let follows = |&&(from, _): &&(BlockId, ValueId)| {
                if from == chooser {
                    target == block
                } else {
                    program.dominators.edge_dominates(program.cfg, chooser, target, from)
                }
            };
            incoming.iter().find(follows).map(|&(_, value)| value)
        };
        let arms = [arm(if_true)?, arm(if_false).filter(|_| if_true != if_false)?]
            .map(|value| self.operand(value));
        let available = arms.iter().all(|&arm| self.is_available_at(arm, block));
        available.then(|| self.translate_select(condition, arms[0], arms[1]))?
    }

    fn translate_header_phi(&mut self, phi: ValueId, lp: LoopId) -> Option<Expr> {
        let (entry, repeat) = self.program.entry_and_repeat(phi, lp)?;
        let (start, own, next) = (self.operand(entry), self.unknown(phi), self.operand(repeat));
        if next == own || next == start {
            return Some(start);
        }
        if self.find(next, |part| part == own).is_none() && self.is_computable(next, lp) {
            let lagging = self.previous_value(next, lp)?;
            return (self.initial_value(lagging, lp)? == start).then_some(lagging);
        }
        let steps = self.step_of(own, next, lp).or_else(|| {
            let repeated = self.on_back_edge(next, lp);
            self.step_of(own, repeated, lp)
        })?;
        let chain: List = [start].into_iter().chain(steps).collect();
        let recurrence = self.recurrence(lp, &chain);
        if chain.len() == 2 && recurrence != start {
            let flags = self.stepping_flags(phi, repeat, chain[1], lp);
            self.learn_flags(recurrence, flags);
        }
        Some(recurrence)
    }

    /// The chain that `next` adds to `own`, if that is all it does.
    fn step_of(&mut self, own: Expr, next: Expr, lp: LoopId) -> Option<List> {
        let Node::Add(addends) = self.node(next) else {
            return (next == own).then(List::new);
        };
        let at = addends.iter().position(|&addend| addend == own)?;
        let mut rest = addends.0.clone();
        rest.remove(at);
        let step = self.sum(&rest);
        self.as_chain(step, lp)
    }

    /// `e` when the back edge is taken: inner loops have ended, and the conditions for going round
    /// hold. Rust's `..=` steps by such a condition, and its `chunks` by a minimum that they decide.
    fn on_back_edge(&mut self, e: Expr, lp: LoopId) -> Expr {
        let e = if self.exprs[e].has_recurrence { self.at_scope(e, Some(lp)) } else { e };
        self.rewrite(e, |this, part| {
            let value = match *this.node(part) {
                Node::Unknown(value) => value,
                Node::MinMax(kind, _) => return this.winner_on_back_edge(part, kind, lp),
                _ => return None,
            };
            match *this.program.function.op(value).filter(|_| this.program.is_in_loop(value, lp))? {
                Op::ICmp { .. } => {
                    this.decide(Place::BackEdge(lp), value).map(|holds| this.int(1, holds.into()))
                }
                Op::Select { condition, if_true, if_false } => {
                    let holds = this.decide(Place::BackEdge(lp), condition)?;
                    this.of(if holds { if_true } else { if_false })
                }
                _ => None,
            }
        })
    }

    /// The fixed operand of a minimum or maximum of two, if the loop goes round only when it wins.
    fn winner_on_back_edge(&mut self, e: Expr, kind: MinMax, lp: LoopId) -> Option<Expr> {
        let (fixed, varying) = match self.operands(e)[..] {
            [a, b] if self.is_known_before(a, lp) => (a, b),
            [a, b] if self.is_known_before(b, lp) => (b, a),
            _ => return None,
        };
        if self.is_known_before(varying, lp) || self.is_pointer(e) {
            return None;
        }
        let (low, high) = if kind.is_max() { (varying, fixed) } else { (fixed, varying) };
        [Comparison::differs(varying, e), Comparison::at_most(kind.sign(), low, high)]
            .into_iter()
            .any(|goal| self.proves(Place::BackEdge(lp), goal))
            .then_some(fixed)
    }

    /// The flags that a recurrence gets from the one instruction that steps its PHI.
    fn stepping_flags(&mut self, phi: ValueId, repeat: ValueId, step: Expr, lp: LoopId) -> NoWrap {
        let Some(inst) = self.program.function.inst(repeat) else {
            return NoWrap::empty();
        };
        let mut flags = match inst.op {
            Op::Binary { op: BinaryOp::Add | BinaryOp::Or, lhs, rhs }
                if lhs == phi || rhs == phi =>
            {
                promised(inst.flags)
            }
            Op::Binary { op: BinaryOp::Sub, lhs, .. } if lhs == phi => {
                let step = self.bounds(step);
                let negates = !step.contains(&polyfold_ir::Int::signed_min(step.width()));
                let falls = step.max(crate::Sign::Signed).is_negative();
                NoWrap::SIGNED.when(inst.flags.contains(Flags::NSW) && negates)
                    | NoWrap::MIXED.when(inst.flags.contains(Flags::NUW) && falls)
            }
            Op::Gep { base, .. } if base == phi => {
                promised(inst.flags) | NoWrap::MIXED.when(inst.flags.contains(Flags::NUSW))
            }
            _ => NoWrap::empty(),
        };
        if flags.is_empty()
            || !(self.poison_ends_loop(phi, repeat, lp) || self.is_only_counter(phi, lp))
        {
            return NoWrap::empty();
        }
        if flags.intersects(NoWrap::UNSIGNED | NoWrap::MIXED) && self.is_non_negative(step) {
            flags |= NoWrap::UNSIGNED | NoWrap::MIXED;
        }
        flags
    }

    /// Whether no iteration can begin, without undefined behaviour, once the step has overflowed.
    fn poison_ends_loop(&self, phi: ValueId, repeat: ValueId, lp: LoopId) -> bool {
        let program = &self.program;
        let before_back_edge = |user| {
            program
                .function
                .block_of(user)
                .is_some_and(|block| program.is_in_every_iteration(block, lp))
        };
        program.fatal_uses(repeat).into_iter().any(before_back_edge)
            || program
                .fatal_uses(phi)
                .into_iter()
                .any(|user| program.must_reach(program.definition(phi), user))
    }

    /// Whether all recurrences of `lp` derive from `phi`. Then they are all poison once it is, and
    /// a flag cannot mislead about any of them.
    fn is_only_counter(&self, phi: ValueId, lp: LoopId) -> bool {
        let program = &self.program;
        let is_reloaded = |other| {
            let repeat = program
                .entry_and_repeat(other, lp)
                .and_then(|(_, repeat)| program.function.op(repeat));
            matches!(repeat, Some(Op::Load { .. }))
        };
        let phis = program.function.phis(program.header(lp));
        phis.iter()
            .all(|&other| other == phi || program.scalar(other).is_none() || is_reloaded(other))
    }
}
