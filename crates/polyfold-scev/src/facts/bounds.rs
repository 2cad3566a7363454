//! Ranges and trailing zeros, by abstract interpretation of an expression.
//!
//! Each expression gets two [`Range`]s, one kept tight for each reading of the sign, since one arc
//! cannot say both "not zero" and "small in magnitude". The same rules serve everywhere in the
//! function and at one [`Place`], where the guards narrow each subexpression that they mention.
//! They also show which operations cannot wrap.

use polyfold_ir::Int;
use smallvec::SmallVec;

use crate::bounds::Bounds;
use crate::condition::Place;
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};
use crate::flags::NoWrap;
use crate::range::{Range, Sign, predecessor};

/// The least and the greatest value of a sum, each if it does not overflow.
fn sum_ends(operands: &[Bounds], sign: Sign) -> [Option<Int>; 2] {
    [Bounds::min, Bounds::max].map(|end| {
        let mut total = Int::zero(operands[0].width());
        let mut carries = 0;
        for value in operands.iter().map(|operand| end(operand, sign)) {
            if total.checked_add(&value, sign.is_signed()).is_none() {
                carries += if sign.is_signed() && value.is_negative() { -1 } else { 1 };
            }
            total = &total + &value;
        }
        (carries == 0).then_some(total)
    })
}

fn sum_bounds(operands: &[Bounds], mut flags: NoWrap) -> Bounds {
    let zeros = operands.iter().map(|operand| operand.zeros).min().unwrap_or(0);
    let wrapped = |sign| {
        operands[1..]
            .iter()
            .fold(operands[0].range(sign).clone(), |sum, next| sum.add(next.range(sign)))
    };
    let mut bounds = Bounds::by_sign(zeros, wrapped);
    let width = bounds.width();
    if flags.contains(NoWrap::SIGNED) && operands.iter().all(Bounds::is_non_negative) {
        flags |= NoWrap::UNSIGNED;
    }
    for sign in Sign::BOTH {
        let [low, high] = sum_ends(operands, sign);
        if low.is_some() && high.is_some() {
            flags |= NoWrap::of(sign);
        }
        if flags.contains(NoWrap::of(sign)) {
            bounds = bounds.within(Range::new(
                low.unwrap_or(sign.lowest(width)),
                high.unwrap_or(sign.highest(width)),
            ));
        }
    }
    Bounds { flags, ..bounds }
}

fn product_bounds(operands: &[Bounds], mut flags: NoWrap) -> Bounds {
    let zeros = operands.iter().fold(0, |zeros: u32, operand| zeros.saturating_add(operand.zeros));
    let wrapped = |sign| {
        operands[1..].iter().fold(operands[0].range(sign).clone(), |product, next| {
            product.mul(next.range(sign), sign)
        })
    };
    let mut bounds = Bounds::by_sign(zeros, wrapped);
    let non_negative = operands.iter().all(Bounds::is_non_negative);
    if flags.contains(NoWrap::SIGNED) && non_negative {
        flags |= NoWrap::UNSIGNED;
    }
    for sign in Sign::BOTH {
        let (first, rest) = (&operands[0], &operands[1..]);
        if let Some(exact) = rest
            .iter()
            .try_fold(first.hull(sign), |product, next| product.checked_mul(&next.hull(sign), sign))
        {
            flags |= NoWrap::of(sign);
            bounds = bounds.within(exact);
        } else if flags.contains(NoWrap::of(sign)) && (non_negative || !sign.is_signed()) {
            let least = rest.iter().try_fold(first.min(sign), |least, next| {
                least.checked_mul(&next.min(sign), sign.is_signed())
            });
            bounds =
                bounds.within(Range::at_least(sign, least.unwrap_or(Int::zero(first.width()))));
        }
    }
    Bounds { flags, ..bounds }
}

fn min_max_bounds(kind: MinMax, operands: &[Bounds]) -> Bounds {
    let sign = kind.sign();
    operands[1..].iter().fold(operands[0].clone(), |a, b| {
        a.union(b).within(Range::new(
            kind.pick(a.min(sign), b.min(sign)),
            kind.pick(a.max(sign), b.max(sign)),
        ))
    })
}

pub(super) fn cast_bounds(kind: CastKind, operand: &Bounds, width: u32) -> Bounds {
    let sign = match kind {
        CastKind::PtrToInt | CastKind::Truncate => {
            return Bounds::by_sign(operand.zeros.min(width), |sign| {
                operand.range(sign).truncate(width)
            });
        }
        CastKind::ZeroExtend => Sign::Unsigned,
        CastKind::SignExtend => Sign::Signed,
    };
    Bounds::by_sign(operand.zeros, |_| operand.hull(sign).extend(sign, width))
}

impl Evolution<'_> {
    /// A range that holds every value of `e`, kept tight for the given reading.
    pub fn range(&mut self, e: Expr, sign: Sign) -> Range {
        self.bounds(e).range(sign).clone()
    }

    /// The range of `e` when `block` begins, given the branches and assumes that dominate it.
    pub fn range_at(&mut self, e: Expr, sign: Sign, block: polyfold_ir::BlockId) -> Range {
        let e = self.address(e);
        self.bounds_at(Place::Start(block), e).range(sign).clone()
    }

    /// The number of low bits that are zero in every value of `e`.
    pub fn trailing_zeros(&mut self, e: Expr) -> u32 {
        self.bounds(e).zeros
    }

    pub(crate) fn is_non_negative(&mut self, e: Expr) -> bool {
        self.bounds(e).is_non_negative()
    }

    pub(crate) fn is_non_zero(&mut self, e: Expr) -> bool {
        !self.bounds(e).contains(&Int::zero(self.width(e)))
    }

    pub(crate) fn bounds(&mut self, e: Expr) -> Bounds {
        self.bounds_at(Place::Anywhere, e)
    }

    pub(crate) fn bounds_at(&mut self, place: Place, e: Expr) -> Bounds {
        match *self.node(e) {
            Node::Constant(ref value) => Range::single(value.clone()).into(),
            // Unknown values refer to each other in cycles. A second round would gain little.
            Node::Unknown(value) if place == Place::Anywhere => {
                let full = Bounds::full(self.width(e));
                self.guessing(
                    |caches| &mut caches.bounds,
                    (place, e),
                    full,
                    |_| false,
                    |this| this.opaque_bounds(value, e).reduce(),
                )
            }
            _ if place == Place::Anywhere => self.memoized(
                |caches| &mut caches.bounds,
                (place, e),
                |this| {
                    let bounds = this.derive_bounds(place, e).reduce();
                    this.exprs[e].flags |= bounds.flags;
                    bounds
                },
            ),
            _ => self.memoized(
                |caches| &mut caches.bounds,
                (place, e),
                |this| {
                    let anywhere = this.bounds(e);
                    let derived = this.derive_bounds(place, e).narrow(&anywhere);
                    this.narrow_by_guards(place, e, derived).reduce()
                },
            ),
        }
    }

    fn derive_bounds(&mut self, place: Place, e: Expr) -> Bounds {
        let (node, width) = (self.node(e).clone(), self.width(e));
        let operands: SmallVec<[Bounds; 2]> =
            node.operands().iter().map(|&operand| self.bounds_at(place, operand)).collect();
        let flags = self.exprs[e].flags;
        match node {
            Node::Constant(value) => Range::single(value).into(),
            Node::Unknown(value) => {
                self.guarded_quotient_bounds(place, value).unwrap_or(Bounds::full(width))
            }
            Node::VScale => self.vscale_bounds(width),
            Node::Cast(kind, _) => cast_bounds(kind, &operands[0], width),
            Node::Add(_) => self.bound_remainder(place, e, sum_bounds(&operands, flags)),
            Node::Mul(factors) => {
                let rounds = |a: Expr, b: Expr| matches!(self.node(a), Node::UDiv(_, divisor) if *divisor == b);
                let rounded = matches!(factors[..], [a, b] if rounds(a, b) || rounds(b, a));
                product_bounds(&operands, if rounded { flags | NoWrap::UNSIGNED } else { flags })
            }
            Node::UDiv(..) => Bounds::by_sign(0, |_| {
                operands[0].hull(Sign::Unsigned).udiv(&operands[1].hull(Sign::Unsigned))
            }),
            Node::Recurrence(lp, _) => self.recurrence_bounds(place, e, lp, &operands),
            Node::MinMax(kind, _) => min_max_bounds(kind, &operands),
            // The range of an operand that is poison says nothing, but then the result is zero.
            Node::SequentialUMin(_) => min_max_bounds(MinMax::UMin, &operands),
        }
    }

    fn bound_remainder(&mut self, place: Place, e: Expr, bounds: Bounds) -> Bounds {
        let Some((dividend, divisor)) = self.as_urem(e) else {
            return bounds;
        };
        let below_divisor = predecessor(&self.bounds_at(place, divisor).max(Sign::Unsigned));
        let most = Sign::Unsigned
            .lesser(below_divisor, self.bounds_at(place, dividend).max(Sign::Unsigned));
        bounds.within(Range::at_most(Sign::Unsigned, most))
    }
}
