//! The value of an expression as seen from outside some of its loops.
//!
//! After a loop, a recurrence has its value of the last iteration. If the loop's count is known,
//! that is a closed form; a PHI of a short constant loop is found by running the loop.

use polyfold_ir::{LoopId, ValueId};

use super::LoopDisposition;
use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::expr::{Expr, Node};

impl Evolution<'_> {
    /// `e` as seen from inside the loop `scope`, or from outside all loops for `None`. Recurrences
    /// of loops that have ended by then become their exit values, where those are known.
    pub fn at_scope(&mut self, e: Expr, scope: Option<LoopId>) -> Expr {
        if self.exprs[e].birth == crate::program::Point::ENTRY
            || self.program.loops.roots().is_empty()
        {
            return e;
        }
        self.guessing(
            |caches| &mut caches.scoped,
            (e, scope),
            e,
            |&seen| seen != e,
            |this| {
                let seen = match *this.node(e) {
                    Node::Unknown(value) => this.unknown_at_scope(value, scope).unwrap_or(e),
                    Node::Recurrence(lp, _) => this.recurrence_at_scope(e, lp, scope),
                    _ => this.map_operands(e, |this, operand| this.at_scope(operand, scope)),
                };
                if this.is_oversized(seen) { e } else { seen }
            },
        )
    }

    /// The value that `e` has when `lp` is left, if it can be said without the loop.
    pub fn exit_value(&mut self, e: Expr, lp: LoopId) -> Option<Expr> {
        let outside = self.program.loops[lp].parent;
        let mut after = self.at_scope(e, outside);
        if self.loop_disposition(after, lp) == LoopDisposition::Computable {
            let count = self.backedge_count(lp).exact?;
            after = self.rewrite(after, |this, part| match *this.node(part) {
                Node::Recurrence(own, _) if own == lp => this.at_iteration(part, count),
                _ => None,
            });
            after = Some(after)
                .filter(|&after| !self.is_oversized(after))
                .map(|after| self.at_scope(after, outside))?;
        }
        self.is_invariant(after, lp).then_some(after)
    }

    fn has_ended(&self, lp: LoopId, scope: Option<LoopId>) -> bool {
        !scope.is_some_and(|scope| self.program.loops.contains_loop(lp, scope))
    }

    fn recurrence_at_scope(&mut self, e: Expr, lp: LoopId, scope: Option<LoopId>) -> Expr {
        let ended = self.has_ended(lp, scope);
        if ended
            && let Some(last) =
                self.proved_count(lp).exact.and_then(|count| self.at_iteration(e, count))
        {
            return self.at_scope(last, scope);
        }
        let seen = self.map_operands(e, |this, operand| this.at_scope(operand, scope));
        if !ended {
            self.copy_flags(e, seen);
        }
        seen
    }

    fn unknown_at_scope(&mut self, value: ValueId, scope: Option<LoopId>) -> Option<Expr> {
        match self.program.loop_of_phi(value) {
            Some(lp) if self.has_ended(lp, scope) => {
                self.last_value_of_phi(value, lp).map(|last| self.at_scope(last, scope))
            }
            Some(_) => None,
            None => self.fold_instruction(value, |this, operand| {
                this.of(operand).map(|e| this.at_scope(e, scope))
            }),
        }
    }

    fn last_value_of_phi(&mut self, phi: ValueId, lp: LoopId) -> Option<Expr> {
        let count = self.proved_count(lp).exact?;
        let (entry, repeat) = self.program.entry_and_repeat(phi, lp)?;
        if self.is_zero(count) {
            return self.of(entry);
        }
        let (repeat, zero) = (self.of(repeat)?, self.int(self.width(count), 0));
        if self.is_known_before(repeat, lp)
            && self.proves(Place::Entry(lp), Comparison::differs(count, zero))
        {
            return Some(repeat);
        }
        let last = self.as_constant(count)?.to_u64()?;
        self.run_to(phi, lp, last)
    }
}
