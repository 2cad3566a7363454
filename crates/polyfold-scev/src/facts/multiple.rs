//! Constant divisors. Powers of two survive wrapping; other factors need `nuw`.

use polyfold_ir::Int;

use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, Node};
use crate::fold::gcd;
use crate::range::Sign;

impl Evolution<'_> {
    /// A constant that divides every unsigned value of `e`. It is zero only if `e` is.
    pub fn constant_multiple(&mut self, e: Expr) -> Int {
        let (node, width) = (self.node(e).clone(), self.width(e));
        let power = Int::power_of_two(width, self.trailing_zeros(e));
        let structural = match node {
            Node::Constant(value) => return value,
            _ if self.is_oversized(e) => None,
            Node::Cast(CastKind::ZeroExtend, inner) => {
                Some(self.constant_multiple(inner).zext_or_trunc(width))
            }
            Node::Mul(factors) if self.never_wraps(e, Sign::Unsigned) => {
                factors.iter().try_fold(Int::one(width), |product, &factor| {
                    product.checked_mul(&self.constant_multiple(factor), false)
                })
            }
            Node::Add(parts) | Node::Recurrence(_, parts)
                if self.never_wraps(e, Sign::Unsigned) =>
            {
                self.common_multiple(&parts)
            }
            Node::MinMax(_, parts) | Node::SequentialUMin(parts) => self.common_multiple(&parts),
            _ => None,
        };
        let odd = structural
            .filter(|factor| !factor.is_zero())
            .map(|factor| factor.lshr(factor.trailing_zeros()));
        odd.and_then(|odd| odd.checked_mul(&power, false)).unwrap_or(power)
    }

    fn common_multiple(&mut self, parts: &[Expr]) -> Option<Int> {
        parts.iter().map(|&part| self.constant_multiple(part)).reduce(gcd)
    }
}
