//! Truncation, which commutes with all wrapping arithmetic.
//!
//! It always moves into a recurrence, and into a sum or product if that leaves at most one
//! truncation that was not a cast before.

use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, Node};
use crate::program::Scalar;
use crate::range::Sign;

impl Evolution<'_> {
    /// `e` at another width: truncated, or extended as `sign` says. A pointer counts as its address.
    pub fn resize(&mut self, e: Expr, width: u32, sign: Sign) -> Expr {
        if width < self.width(e) { self.truncate(e, width) } else { self.extend(e, width, sign) }
    }

    /// The low `width` bits of `e`, which must have at least as many.
    pub fn truncate(&mut self, e: Expr, width: u32) -> Expr {
        let e = self.address(e);
        debug_assert!(width <= self.width(e), "a truncation cannot widen");
        if width == self.width(e) {
            return e;
        }
        if let Some(value) = self.as_constant(e) {
            return self.constant(value.zext_or_trunc(width));
        }
        self.memoized(
            |caches| &mut caches.casts,
            (CastKind::Truncate, e, width),
            |this| {
                this.within_limits(&[e], |this| this.fold_truncation(e, width)).unwrap_or_else(
                    || this.intern(Node::Cast(CastKind::Truncate, e), Scalar::int(width)),
                )
            },
        )
    }

    fn fold_truncation(&mut self, e: Expr, width: u32) -> Option<Expr> {
        match self.node(e).clone() {
            Node::Cast(CastKind::Truncate | CastKind::ZeroExtend, inner) => {
                return Some(self.resize(inner, width, Sign::Unsigned));
            }
            Node::Cast(CastKind::SignExtend, inner) => {
                return Some(self.resize(inner, width, Sign::Signed));
            }
            Node::Add(operands) | Node::Mul(operands) | Node::Recurrence(_, operands) => {
                let narrow =
                    self.map_list(&operands, |this, operand| this.truncate(operand, width));
                let is_new = |&(&old, &new): &(&Expr, &Expr)| matches!(self.node(new), Node::Cast(CastKind::Truncate, inner) if *inner == old);
                if matches!(self.node(e), Node::Recurrence(..))
                    || operands.iter().zip(&narrow).filter(is_new).count() < 2
                {
                    return Some(self.rebuild(e, &narrow, width));
                }
            }
            _ => {}
        }
        (self.trailing_zeros(e) >= width).then(|| self.int(width, 0))
    }
}
