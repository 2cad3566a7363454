//! Proves no-wrap flags.
//!
//! Flags come from ranges (`bounds`), from instructions whose poison would be fatal
//! (`translate::promise`), and, here, by induction: a recurrence does not wrap if the conditions
//! on its loop's back edge leave room for one more step.

use crate::condition::Place;
use crate::evolution::Evolution;
use crate::expr::{Expr, Node};
use crate::flags::NoWrap;
use crate::fold::Affine;
use crate::range::Sign;

impl Evolution<'_> {
    /// The overflow that the outermost operation of `e` is free of, wherever `e` has a value.
    pub fn flags(&mut self, e: Expr) -> NoWrap {
        if !matches!(self.node(e), Node::Add(_) | Node::Mul(_) | Node::Recurrence(..)) {
            return NoWrap::empty();
        }
        self.bounds(e);
        if let Some(affine) = self.as_affine(e) {
            let improves = |flags: &NoWrap| !flags.is_empty();
            let proved = self.guessing(
                |caches| &mut caches.induction,
                e,
                NoWrap::empty(),
                improves,
                |this| this.induction(affine),
            );
            let short = NoWrap::SELF.when(self.has_short_step(affine));
            self.learn_flags(e, proved | short);
            self.bounds(e);
        }
        self.exprs[e].flags
    }

    pub(crate) fn never_wraps(&mut self, e: Expr, sign: Sign) -> bool {
        self.exprs[e].flags.contains(NoWrap::of(sign)) || self.flags(e).contains(NoWrap::of(sign))
    }

    /// Records flags that hold wherever `e` has a value.
    pub(crate) fn learn_flags(&mut self, e: Expr, flags: NoWrap) {
        if self.exprs[e].flags.contains(flags) {
            return;
        }
        self.exprs[e].flags |= flags;
        self.caches.bounds.remove(&(Place::Anywhere, e));
        if let Some(affine) = self.as_affine(e) {
            self.exprs[e].flags |= NoWrap::SELF;
            self.caches.short_steps.insert((affine.lp, affine.step));
            if let Some(step) = self.as_constant(affine.step) {
                let opposite = self.constant(-step);
                self.caches.short_steps.insert((affine.lp, opposite));
            }
        }
    }

    /// Passes on flags to `to`, which is `from` with each operand written in another way.
    pub(crate) fn copy_flags(&mut self, from: Expr, to: Expr) {
        let alike = match (self.node(from), self.node(to)) {
            (Node::Recurrence(a, old), Node::Recurrence(b, new)) => {
                a == b && old.len() == new.len()
            }
            (Node::Add(old), Node::Add(new)) => {
                // Only a plain pointer that became its address leaves the other operands as they were.
                old.len() == new.len()
                    && old.iter().all(|e| {
                        new.contains(e)
                            || (self.is_pointer(*e) && matches!(self.node(*e), Node::Unknown(_)))
                    })
            }
            _ => false,
        };
        if alike {
            self.learn_flags(to, self.exprs[from].flags);
        }
    }

    /// Coming round to the start depends only on the step and the loop, so all recurrences share it.
    pub(crate) fn has_short_step(&self, affine: Affine) -> bool {
        self.caches.short_steps.contains(&(affine.lp, affine.step))
    }

    fn induction(&mut self, affine: Affine) -> NoWrap {
        let mut proved = NoWrap::empty();
        for sign in Sign::BOTH {
            let flag = NoWrap::walking(sign);
            if !self.exprs[affine.whole].flags.contains(flag) {
                proved |= flag.when(self.has_room_to_step(affine, sign));
            }
        }
        proved
    }
}
