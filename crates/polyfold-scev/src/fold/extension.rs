//! Zero and sign extension.
//!
//! An extension moves into an operation whose result, read with the extension's sign, is the
//! result on unbounded integers: a sum, product or recurrence that cannot wrap, a minimum or
//! maximum of that sign, and (unsigned) a quotient or remainder. The sign extension of something
//! that is never negative is written as a zero extension.

use polyfold_ir::Int;

use super::Affine;
use crate::condition::Place;
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, List, Node};
use crate::flags::NoWrap;
use crate::program::Scalar;
use crate::range::{Range, Sign};

impl Evolution<'_> {
    /// The unsigned value of `e` in `width` bits, which must be at least as many as it has.
    pub fn zero_extend(&mut self, e: Expr, width: u32) -> Expr {
        self.extend(e, width, Sign::Unsigned)
    }

    /// The signed value of `e` in `width` bits, which must be at least as many as it has.
    pub fn sign_extend(&mut self, e: Expr, width: u32) -> Expr {
        self.extend(e, width, Sign::Signed)
    }

    pub(crate) fn extend(&mut self, e: Expr, width: u32, sign: Sign) -> Expr {
        let (e, kind) = (self.address(e), CastKind::extension(sign));
        debug_assert!(width >= self.width(e), "an extension cannot narrow");
        if width == self.width(e) {
            return e;
        }
        if let Some(value) = self.as_constant(e) {
            return self.constant(sign.resize(value, width));
        }
        self.memoized(
            |caches| &mut caches.casts,
            (kind, e, width),
            |this| {
                this.within_limits(&[e], |this| this.fold_extension(e, width, sign))
                    .unwrap_or_else(|| this.intern(Node::Cast(kind, e), Scalar::int(width)))
            },
        )
    }

    fn fold_extension(&mut self, e: Expr, width: u32, sign: Sign) -> Option<Expr> {
        let unsigned = sign == Sign::Unsigned;
        let folded = match *self.node(e) {
            Node::Cast(CastKind::ZeroExtend, inner) => Some(self.zero_extend(inner, width)),
            Node::Cast(CastKind::SignExtend, inner) if !unsigned => {
                Some(self.sign_extend(inner, width))
            }
            Node::Cast(CastKind::Truncate, inner) => {
                let kept = Range::full(self.width(e)).extend(sign, self.width(inner));
                kept.includes(&self.range(inner, sign)).then(|| self.resize(inner, width, sign))
            }
            Node::Recurrence(..) => {
                self.as_affine(e).and_then(|affine| self.extend_recurrence(affine, width, sign))
            }
            Node::Add(_) => self.extend_sum(e, width, sign),
            Node::Mul(_) if unsigned => self.zero_extend_product(e, width),
            Node::UDiv(..) | Node::SequentialUMin(_) if unsigned => {
                Some(self.extend_operands(e, width, sign))
            }
            _ => None,
        };
        if folded.is_some() {
            return folded;
        }
        if !unsigned && self.is_non_negative(e) {
            return Some(self.zero_extend(e, width));
        }
        let distributes = match *self.node(e) {
            Node::MinMax(kind, _) => kind.sign() == sign,
            Node::Mul(_) => self.never_wraps(e, sign),
            _ => false,
        };
        distributes.then(|| self.extend_operands(e, width, sign))
    }

    fn extend_operands(&mut self, e: Expr, width: u32, sign: Sign) -> Expr {
        let wide =
            self.map_list(&self.operands(e), |this, operand| this.extend(operand, width, sign));
        self.rebuild(e, &wide, width)
    }

    fn extend_sum(&mut self, e: Expr, width: u32, sign: Sign) -> Option<Expr> {
        if sign == Sign::Unsigned
            && let Some((dividend, divisor)) = self.as_urem(e)
        {
            let (dividend, divisor) =
                (self.zero_extend(dividend, width), self.zero_extend(divisor, width));
            return Some(self.urem(dividend, divisor));
        }
        if self.never_wraps(e, sign) {
            return Some(self.extend_operands(e, width, sign));
        }
        let (constant, rest) = self.split_constant(e);
        self.extend_without_low_bits(e, &constant, rest?, width, sign)
    }

    /// For `e = constant + multiples of varying`: the bits of `constant` below the lowest bit of
    /// `varying` never carry, so they can be added after the extension.
    fn extend_without_low_bits(
        &mut self,
        e: Expr,
        constant: &Int,
        varying: Expr,
        width: u32,
        sign: Sign,
    ) -> Option<Expr> {
        if constant.is_zero() {
            return None;
        }
        let zeros = self.trailing_zeros(varying).min(self.width(e) - 1);
        let low = constant - &constant.lshr(zeros).shl(zeros);
        if low.is_zero() {
            return None;
        }
        let removed = self.constant(-&low);
        let high = self.add(e, removed);
        let parts = [self.extend(high, width, sign), self.constant(low.zext_or_trunc(width))];
        Some(self.sum(&parts))
    }

    fn zero_extend_product(&mut self, e: Expr, width: u32) -> Option<Expr> {
        if self.never_wraps(e, Sign::Unsigned) {
            return Some(self.extend_operands(e, width, Sign::Unsigned));
        }
        // `2^k · trunc x` shifts out k more bits of x; without them it cannot wrap.
        let (coefficient, factors) = self.split_coefficient(e);
        let (shift, &[factor]) = (coefficient.exact_log2()?, &factors[..]) else {
            return None;
        };
        matches!(self.node(factor), Node::Cast(CastKind::Truncate, _)).then(|| {
            let kept = self.truncate(factor, self.width(e) - shift);
            let kept = self.zero_extend(kept, width);
            self.scaled_product(&Int::power_of_two(width, shift), &[kept])
        })
    }

    fn extend_recurrence(&mut self, affine: Affine, width: u32, sign: Sign) -> Option<Expr> {
        let flags = self.flags(affine.whole);
        let walks = flags.contains(NoWrap::walking(sign));
        let step_sign = match flags.contains(NoWrap::of(sign)) {
            true if !(walks && self.bounds(affine.step).max(Sign::Signed).is_negative()) => sign,
            _ if walks => Sign::Signed,
            _ => {
                let start = self.as_constant(affine.start)?.clone();
                return self.extend_without_low_bits(
                    affine.whole,
                    &start,
                    affine.step,
                    width,
                    sign,
                );
            }
        };
        let parts =
            [self.extend_start(affine, width, sign), self.extend(affine.step, width, step_sign)];
        let wide = self.recurrence(affine.lp, &parts);
        // The same numbers in more bits.
        if self.as_affine_in(wide, affine.lp).is_some() {
            let unsigned = if sign == step_sign { NoWrap::UNSIGNED } else { NoWrap::MIXED };
            self.learn_range(wide, Range::full(self.width(affine.whole)).extend(sign, width));
            self.learn_flags(
                wide,
                if sign.is_signed() { NoWrap::SIGNED } else { NoWrap::SIGNED | unsigned },
            );
        }
        Some(wide)
    }

    /// Extends a start `x + step` by parts where that first increment cannot wrap once the loop is
    /// entered, so that a counter and its successor keep their distance when both are extended.
    pub(crate) fn extend_start(&mut self, affine: Affine, width: u32, sign: Sign) -> Expr {
        if matches!(self.node(affine.start), Node::Add(addends) if addends.contains(&affine.step))
            && !self.never_wraps(affine.start, sign)
        {
            let before = self.sub(affine.start, affine.step);
            if self.sum_fits(Place::Entry(affine.lp), &[before, affine.step], sign) {
                let parts: List = self
                    .map_list(&[before, affine.step], |this, part| this.extend(part, width, sign));
                return self.sum(&parts);
            }
        }
        self.extend(affine.start, width, sign)
    }
}
