//! Predicated evolution: answers that hold under conditions which a guard can test.
//!
//! An assumption never becomes a flag or a cached fact. It travels with the answer that needs it.

use polyfold_ir::{LoopId, ValueId};

use super::exit::Exit;
use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, Node};
use crate::flags::NoWrap;
use crate::fold::Affine;
use crate::range::Sign;
use crate::trips::{Assumption, Mode, Predicated};

impl Exit {
    /// Makes an assumption, if that is allowed.
    pub(super) fn assume(&mut self, assumption: Assumption) -> bool {
        if self.mode == Mode::Predicated && !self.assumptions.contains(&assumption) {
            self.assumptions.push(assumption);
        }
        self.mode == Mode::Predicated
    }
}

impl Evolution<'_> {
    /// `e` as a recurrence of `lp`, assuming that the narrow counters inside it do not wrap.
    pub fn predicated_recurrence(&mut self, e: Expr, lp: LoopId) -> Option<Predicated<Expr>> {
        let mut exit = Exit { lp, is_sole: false, mode: Mode::Predicated, assumptions: Vec::new() };
        let value = self.assume_recurrences(&mut exit, e);
        matches!(self.node(value), Node::Recurrence(own, _) if *own == lp)
            .then_some(Predicated { value, assumptions: exit.assumptions })
    }

    pub(super) fn assume_recurrences(&mut self, exit: &mut Exit, e: Expr) -> Expr {
        self.rewrite(e, |this, part| match *this.node(part) {
            _ if this.is_known_before(part, exit.lp) => Some(part),
            Node::Unknown(phi) => this.assume_casts_do_nothing(exit, phi),
            Node::Cast(kind @ (CastKind::ZeroExtend | CastKind::SignExtend), narrow) => {
                let sign = if kind == CastKind::SignExtend { Sign::Signed } else { Sign::Unsigned };
                let narrow = this.assume_recurrences(exit, narrow);
                Some(match this.as_affine_in(narrow, exit.lp) {
                    Some(counter) => this.assume_no_wrap(exit, counter, sign, this.width(part)),
                    None => this.extend(narrow, this.width(part), sign),
                })
            }
            _ => None,
        })
    }

    /// The extension of a counter that is assumed not to wrap.
    fn assume_no_wrap(&mut self, exit: &mut Exit, counter: Affine, sign: Sign, width: u32) -> Expr {
        if !self.flags(counter.whole).contains(NoWrap::walking(sign)) {
            exit.assume(Assumption::NoWrap { recurrence: counter.whole, sign });
        }
        self.widened(counter, sign, width)
    }

    fn widened(&mut self, counter: Affine, sign: Sign, width: u32) -> Expr {
        let operands =
            [self.extend(counter.start, width, sign), self.sign_extend(counter.step, width)];
        self.recurrence(counter.lp, &operands)
    }

    /// Whether the assumptions so far keep the recurrence `e` from wrapping.
    pub(super) fn is_assumed_exact(&mut self, exit: &Exit, e: Expr, sign: Sign) -> bool {
        exit.assumptions.iter().any(|assumption| match *assumption {
            Assumption::NoWrap { recurrence, sign: own }
                if self.width(recurrence) < self.width(e) && (own == sign || sign.is_signed()) =>
            {
                self.as_affine(recurrence)
                    .is_some_and(|narrow| self.widened(narrow, own, self.width(e)) == e)
            }
            other => other == Assumption::NoWrap { recurrence: e, sign },
        })
    }

    /// A PHI that goes round as `ext(trunc(phi)) + step` is `{start,+,step}` while that fits the
    /// narrow type.
    fn assume_casts_do_nothing(&mut self, exit: &mut Exit, phi: ValueId) -> Option<Expr> {
        let lp = self.program.loop_of_phi(phi).filter(|&lp| lp == exit.lp)?;
        let (entry, repeat) = self.program.entry_and_repeat(phi, lp)?;
        let (own, start, next) = (self.unknown(phi), self.of(entry)?, self.of(repeat)?);
        let cut =
            self.find(next, |part| *self.node(part) == Node::Cast(CastKind::Truncate, own))?;
        let (narrow, width) = (self.width(cut), self.width(own));
        let (sign, step) = Sign::BOTH.into_iter().find_map(|sign| {
            let restored = self.extend(cut, width, sign);
            Some((sign, self.sub(next, restored)))
                .filter(|&(_, step)| self.is_known_before(step, lp))
        })?;
        let operands = [start, step].map(|e| self.truncate(e, narrow));
        let counter = self.recurrence(lp, &operands);
        let counter = self.as_affine_in(counter, lp)?;
        let fits = [(start, counter.start, sign), (step, counter.step, Sign::Signed)]
            .map(|(wide, cut, sign)| Comparison::equals(wide, self.extend(cut, width, sign)));
        let verdicts = fits.map(|fits| self.decide_by_ranges(Place::Entry(lp), fits));
        if verdicts.contains(&Some(false)) {
            return None;
        }
        for (fits, _) in fits.into_iter().zip(verdicts).filter(|(_, verdict)| verdict.is_none()) {
            exit.assume(Assumption::Holds(fits));
        }
        self.assume_no_wrap(exit, counter, sign, width);
        Some(self.recurrence(lp, &[start, step]))
    }
}
