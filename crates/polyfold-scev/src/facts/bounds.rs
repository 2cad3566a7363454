//! Ranges and trailing zeros, by abstract interpretation of an expression.
//!
//! Each expression gets two [`Range`]s, one kept tight for each reading of the sign, since one arc
//! cannot say both "not zero" and "small in magnitude". The same rules serve everywhere in the
//! function and at one [`Place`], where the guards narrow each subexpression that they mention.
//! They also show which operations cannot wrap.

use polyfold_ir::Int;
use smallvec::SmallVec;

use super::NoWrap;
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, MinMax, Node};
use crate::predicate::Place;
use crate::range::{Range, Sign, predecessor};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    ranges: [Range; 2],
    /// Low bits that are zero.
    pub(crate) zeros: u32,
    /// What the ranges show about the outermost operation, with what was known before.
    pub(crate) flags: NoWrap,
}

impl From<Range> for Bounds {
    fn from(range: Range) -> Self {
        let zeros = range.as_single().map_or(0, Int::trailing_zeros);
        Self { ranges: [range.clone(), range], zeros, flags: NoWrap::empty() }
    }
}

impl Bounds {
    pub(crate) fn full(width: u32) -> Self {
        Range::full(width).into()
    }

    pub(crate) fn by_sign(zeros: u32, range: impl FnMut(Sign) -> Range) -> Self {
        Self { ranges: Sign::BOTH.map(range), zeros, flags: NoWrap::empty() }
    }

    pub(crate) fn range(&self, sign: Sign) -> &Range {
        &self.ranges[sign as usize]
    }

    pub(crate) fn width(&self) -> u32 {
        self.ranges[0].width()
    }

    pub(crate) fn min(&self, sign: Sign) -> Int {
        sign.greater(self.ranges[0].min(sign), self.ranges[1].min(sign))
    }

    pub(crate) fn max(&self, sign: Sign) -> Int {
        sign.lesser(self.ranges[0].max(sign), self.ranges[1].max(sign))
    }

    /// The range from the least to the greatest member under a reading.
    pub(crate) fn hull(&self, sign: Sign) -> Range {
        Range::new(self.min(sign), self.max(sign))
    }

    pub(crate) fn as_single(&self) -> Option<&Int> {
        self.ranges.iter().find_map(Range::as_single)
    }

    pub(crate) fn contains(&self, value: &Int) -> bool {
        value.trailing_zeros() >= self.zeros
            && self.ranges.iter().all(|range| range.contains(value))
    }

    pub(crate) fn is_within(&self, outer: &Range) -> bool {
        self.ranges.iter().any(|range| outer.includes(range))
    }

    pub(crate) fn is_non_negative(&self) -> bool {
        !self.min(Sign::Signed).is_negative()
    }

    pub(crate) fn narrow(self, other: &Self) -> Self {
        let narrowed = Self::by_sign(self.zeros.max(other.zeros), |sign| {
            self.range(sign).clone().narrow(other.range(sign), sign)
        });
        Self { flags: self.flags, ..narrowed }
    }

    pub(crate) fn within(self, range: Range) -> Self {
        self.narrow(&range.into())
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        Self::by_sign(self.zeros.min(other.zeros), |sign| {
            self.range(sign).union(other.range(sign), sign)
        })
    }

    pub(crate) fn shift(&self, offset: &Int) -> Self {
        Self::by_sign(self.zeros.min(offset.trailing_zeros()), |sign| {
            self.range(sign).shift(offset)
        })
    }

    /// Lets the two ranges and the trailing zeros tighten each other.
    fn reduce(self) -> Self {
        let zeros = self.zeros.min(self.width());
        if zeros == self.width() {
            return Self { flags: self.flags, ..Range::single(Int::zero(zeros)).into() };
        }
        let reduced = Self::by_sign(zeros, |sign| {
            let (own, other) = (self.range(sign), self.range(sign.other()));
            let common = own
                .intersect(other, sign)
                .filter(|common| own.includes(common))
                .unwrap_or_else(|| own.clone());
            let aligned = Range::full(own.width()).align(zeros, sign);
            common.narrow(&aligned, sign).align(zeros, sign)
        });
        Self { flags: self.flags, ..reduced }
    }
}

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
