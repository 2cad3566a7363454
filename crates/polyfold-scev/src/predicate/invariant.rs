//! Comparisons that hold in every iteration of a loop, by induction.
//!
//! What holds on the back edge holds, shifted by one iteration, at the start of the next: from
//! `{1,+,1} < n` follows `{0,+,1} < n` in every iteration but the first. If the guards of the entry
//! prove it for the first too, it is an invariant. A counter that moves by one and stops at `n`
//! also stays on the side of `n` where it started.

use std::rc::Rc;

use polyfold_ir::{IntPredicate, LoopId};

use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::range::Sign;

impl Evolution<'_> {
    pub(super) fn invariants(&mut self, lp: LoopId) -> Rc<[Comparison]> {
        if self.skips_loop(lp) {
            return self.recall(|caches| &mut caches.invariants, &lp).unwrap_or_default();
        }
        let improves = |found: &Rc<[Comparison]>| !found.is_empty();
        self.guessing(
            |caches| &mut caches.invariants,
            lp,
            Rc::default(),
            improves,
            |this| {
                let mut round = Vec::new();
                this.gather_round(lp, &mut round);
                let mut candidates: Vec<Comparison> =
                    round.into_iter().flat_map(|guard| this.candidates(guard, lp)).collect();
                candidates.retain(|candidate| {
                    let first = candidate.try_map(|e| this.initial_value(e, lp));
                    first.is_some_and(|first| this.proves(Place::Entry(lp), first))
                });
                candidates.into()
            },
        )
    }

    /// Comparisons that hold in an iteration if they did in the one before, and `guard` did too.
    fn candidates(&mut self, guard: Comparison, lp: LoopId) -> Vec<Comparison> {
        let guard = if self.is_known_before(guard.lhs, lp) { guard.swapped() } else { guard };
        let shifted =
            guard.try_map(|e| self.previous_value(e, lp)).filter(|&shifted| shifted != guard);
        let mut candidates = Vec::from_iter(shifted);
        if let (Some(shifted), Some(counter)) = (shifted, self.as_affine_in(guard.lhs, lp))
            && guard.predicate == IntPredicate::Ne
            && self.is_known_before(guard.rhs, lp)
            && let Some(step @ (1 | -1)) =
                self.as_i64(counter.step).filter(|_| self.width(guard.lhs) > 1)
        {
            for sign in Sign::BOTH {
                let ordered = |a, b| if step == 1 { (a, b) } else { (b, a) };
                let ((low, high), (earlier_low, earlier_high)) =
                    (ordered(guard.lhs, guard.rhs), ordered(shifted.lhs, shifted.rhs));
                candidates.extend([
                    Comparison::below(sign, earlier_low, earlier_high),
                    Comparison::at_most(sign, low, high),
                ]);
            }
        }
        candidates
    }
}
