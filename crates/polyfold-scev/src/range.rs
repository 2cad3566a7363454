//! Wrapped intervals: arcs on the circle of `2^width` bit patterns (Navas et al. 2012).
//!
//! An arc runs upwards from `first` to `last` and may pass the point where unsigned or signed
//! values wrap. It is never empty. Where the exact result of an operation is not one arc, the
//! caller's [`Sign`] picks the cover: one that does not wrap under that reading, else the shorter.

use std::cmp::Ordering;
use std::fmt;

use polyfold_ir::Int;

/// How a bit pattern is read as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Sign {
    /// From zero to `2^width - 1`.
    Unsigned,
    /// In two's complement.
    Signed,
}

impl Sign {
    pub(crate) const BOTH: [Self; 2] = [Self::Unsigned, Self::Signed];

    pub(crate) fn is_signed(self) -> bool {
        self == Self::Signed
    }

    pub(crate) fn other(self) -> Self {
        if self.is_signed() { Self::Unsigned } else { Self::Signed }
    }

    pub(crate) fn lowest(self, width: u32) -> Int {
        if self.is_signed() { Int::signed_min(width) } else { Int::zero(width) }
    }

    pub(crate) fn highest(self, width: u32) -> Int {
        !&self.lowest(width)
    }

    pub(crate) fn compare(self, a: &Int, b: &Int) -> Ordering {
        if self.is_signed() { a.cmp_signed(b) } else { a.cmp_unsigned(b) }
    }

    pub(crate) fn lesser(self, a: Int, b: Int) -> Int {
        if self.compare(&a, &b).is_le() { a } else { b }
    }

    pub(crate) fn greater(self, a: Int, b: Int) -> Int {
        if self.compare(&a, &b).is_ge() { a } else { b }
    }

    pub(crate) fn resize(self, value: &Int, width: u32) -> Int {
        if self.is_signed() { value.sext_or_trunc(width) } else { value.zext_or_trunc(width) }
    }

    /// The number that `value` stands for, if it fits.
    pub(crate) fn read(self, value: &Int) -> Option<i128> {
        value.to_i128(self.is_signed())
    }
}

pub(crate) fn successor(value: &Int) -> Int {
    value + &Int::one(value.bits())
}

pub(crate) fn predecessor(value: &Int) -> Int {
    value - &Int::one(value.bits())
}

/// A non-empty set of consecutive bit patterns, which may wrap around.
///
/// It prints as the half-open interval `[first,end)` of signed numbers, or as `full-set`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Range {
    first: Int,
    last: Int,
}

impl Range {
    /// The patterns from `first` upwards to `last`, both included.
    pub(crate) fn new(first: Int, last: Int) -> Self {
        if successor(&last) == first { Self::full(first.bits()) } else { Self { first, last } }
    }

    pub(crate) fn full(width: u32) -> Self {
        Self { first: Int::zero(width), last: Int::all_ones(width) }
    }

    pub(crate) fn single(value: Int) -> Self {
        Self { first: value.clone(), last: value }
    }

    pub(crate) fn at_least(sign: Sign, low: Int) -> Self {
        let high = sign.highest(low.bits());
        Self::new(low, high)
    }

    pub(crate) fn at_most(sign: Sign, high: Int) -> Self {
        Self::new(sign.lowest(high.bits()), high)
    }

    pub(crate) fn except(value: &Int) -> Self {
        Self::new(successor(value), predecessor(value))
    }

    pub(crate) fn width(&self) -> u32 {
        self.first.bits()
    }

    pub(crate) fn first(&self) -> &Int {
        &self.first
    }

    pub(crate) fn last(&self) -> &Int {
        &self.last
    }

    /// The number of members, less one.
    pub(crate) fn span(&self) -> Int {
        &self.last - &self.first
    }

    /// Whether every pattern is a member.
    pub fn is_full(&self) -> bool {
        self.first.is_zero() && self.last.is_all_ones()
    }

    /// The member, if there is only one.
    pub fn as_single(&self) -> Option<&Int> {
        (self.first == self.last).then_some(&self.first)
    }

    /// Whether `value`, which must have the range's width, is a member.
    pub fn contains(&self, value: &Int) -> bool {
        (value - &self.first).cmp_unsigned(&self.span()).is_le()
    }

    pub(crate) fn includes(&self, other: &Self) -> bool {
        let end = (&other.first - &self.first).checked_add(&other.span(), false);
        self.is_full() || end.is_some_and(|end| end.cmp_unsigned(&self.span()).is_le())
    }

    fn wraps(&self, sign: Sign) -> bool {
        sign.compare(&self.first, &self.last).is_gt()
    }

    /// The least member under the given reading.
    pub fn min(&self, sign: Sign) -> Int {
        if self.wraps(sign) { sign.lowest(self.width()) } else { self.first.clone() }
    }

    /// The greatest member under the given reading.
    pub fn max(&self, sign: Sign) -> Int {
        if self.wraps(sign) { sign.highest(self.width()) } else { self.last.clone() }
    }

    pub(crate) fn complement(&self) -> Option<Self> {
        (!self.is_full()).then(|| Self::new(successor(&self.last), predecessor(&self.first)))
    }

    /// The better of two covers of one set.
    fn or_better(self, other: Self, sign: Sign) -> Self {
        let loose = |range: &Self| range.is_full() || range.wraps(sign);
        let order =
            loose(&self).cmp(&loose(&other)).then_with(|| self.span().cmp_unsigned(&other.span()));
        if order.is_le() { self } else { other }
    }

    /// A cover of the common members, if there are any.
    pub(crate) fn intersect(&self, other: &Self, sign: Sign) -> Option<Self> {
        if other.includes(self) {
            return Some(self.clone());
        }
        if self.includes(other) {
            return Some(other.clone());
        }
        match (self.contains(&other.first), other.contains(&self.first)) {
            (true, true) => Some(self.clone().or_better(other.clone(), sign)),
            (true, false) => Some(Self::new(other.first.clone(), self.last.clone())),
            (false, true) => Some(Self::new(self.first.clone(), other.last.clone())),
            (false, false) => None,
        }
    }

    /// Combines two covers of one set. If they are disjoint the value cannot occur, and either serves.
    pub(crate) fn narrow(self, other: &Self, sign: Sign) -> Self {
        self.intersect(other, sign).unwrap_or(self)
    }

    pub(crate) fn union(&self, other: &Self, sign: Sign) -> Self {
        [(self, self), (self, other), (other, self), (other, other)]
            .into_iter()
            .map(|(from, to)| Self::new(from.first.clone(), to.last.clone()))
            .filter(|cover| cover.includes(self) && cover.includes(other))
            .fold(Self::full(self.width()), |best, cover| best.or_better(cover, sign))
    }

    /// The members and all that lies up to `down` below or `up` above one.
    pub(crate) fn widen(&self, down: &Int, up: &Int) -> Self {
        let span =
            self.span().checked_add(down, false).and_then(|span| span.checked_add(up, false));
        match span {
            Some(_) => Self::new(&self.first - down, &self.last + up),
            None => Self::full(self.width()),
        }
    }

    pub(crate) fn shift(&self, offset: &Int) -> Self {
        Self::new(&self.first + offset, &self.last + offset)
    }

    pub(crate) fn add(&self, other: &Self) -> Self {
        self.shift(&other.first).widen(&Int::zero(self.width()), &other.span())
    }

    pub(crate) fn negate(&self) -> Self {
        Self::new(-&self.last, -&self.first)
    }

    /// The products, if none overflows under the given reading.
    pub(crate) fn checked_mul(&self, other: &Self, sign: Sign) -> Option<Self> {
        let ([a, b], [c, d]) =
            ([self.min(sign), self.max(sign)], [other.min(sign), other.max(sign)]);
        let mut low = a.checked_mul(&c, sign.is_signed())?;
        let mut high = low.clone();
        for (x, y) in [(&a, &d), (&b, &c), (&b, &d)] {
            let corner = x.checked_mul(y, sign.is_signed())?;
            low = sign.lesser(low, corner.clone());
            high = sign.greater(high, corner);
        }
        Some(Self::new(low, high))
    }

    fn scale(&self, factor: &Int) -> Option<Self> {
        self.span().checked_mul(&factor.abs(), false)?;
        let (a, b) = (&self.first * factor, &self.last * factor);
        Some(if factor.is_negative() { Self::new(b, a) } else { Self::new(a, b) })
    }

    pub(crate) fn mul(&self, other: &Self, sign: Sign) -> Self {
        let scaled = self.as_single().and_then(|factor| other.scale(factor));
        let covers = [scaled, self.checked_mul(other, sign), self.checked_mul(other, sign.other())];
        covers
            .iter()
            .flatten()
            .fold(Self::full(self.width()), |best, cover| best.narrow(cover, sign))
    }

    /// The quotients by the members of `divisor` other than zero.
    pub(crate) fn udiv(&self, divisor: &Self) -> Self {
        let (low, high) = (self.min(Sign::Unsigned), self.max(Sign::Unsigned));
        let low = low.udiv(&divisor.max(Sign::Unsigned)).unwrap_or(Int::zero(self.width()));
        Self::new(low, high.udiv(&divisor.min(Sign::Unsigned)).unwrap_or(high))
    }

    pub(crate) fn truncate(&self, width: u32) -> Self {
        if self.span().active_bits() > width {
            return Self::full(width);
        }
        Self::new(self.first.zext_or_trunc(width), self.last.zext_or_trunc(width))
    }

    pub(crate) fn extend(&self, sign: Sign, width: u32) -> Self {
        Self::new(sign.resize(&self.min(sign), width), sign.resize(&self.max(sign), width))
    }

    /// The members that are multiples of `2^zeros`, or more.
    pub(crate) fn align(self, zeros: u32, sign: Sign) -> Self {
        if zeros == 0 {
            return self;
        }
        let width = self.width();
        let (first, last) = if self.is_full() {
            (sign.lowest(width), sign.highest(width))
        } else {
            (self.first.clone(), self.last.clone())
        };
        let mask = Int::all_ones(width).shl(zeros);
        let aligned = Self::new(&(&first + &!&mask) & &mask, &last & &mask);
        if self.includes(&aligned) { aligned } else { self }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_full() {
            return f.write_str("full-set");
        }
        write!(f, "[{},{})", self.first, successor(&self.last))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const WIDTH: u32 = 3;

    fn members(range: &Range) -> Vec<Int> {
        let all = (0..1 << range.width()).map(|value| Int::new(range.width(), value));
        all.filter(|value| range.contains(value)).collect()
    }

    fn every_range() -> Vec<Range> {
        let ends = members(&Range::full(WIDTH));
        ends.iter()
            .flat_map(|first| ends.iter().map(|last| Range::new(first.clone(), last.clone())))
            .collect()
    }

    #[test]
    fn unary_operations_cover_their_results() {
        for (range, sign) in
            every_range().iter().flat_map(|range| Sign::BOTH.map(|sign| (range, sign)))
        {
            for x in members(range) {
                assert!(
                    sign.compare(&range.min(sign), &x).is_le()
                        && sign.compare(&x, &range.max(sign)).is_le()
                );
                assert!(range.negate().contains(&-&x));
                assert!(range.truncate(2).contains(&x.zext_or_trunc(2)));
                assert!(range.extend(sign, 5).contains(&sign.resize(&x, 5)));
                assert!(range.complement().is_none_or(|rest| !rest.contains(&x)));
                assert!(
                    (0..=x.trailing_zeros())
                        .all(|zeros| range.clone().align(zeros, sign).contains(&x))
                );
            }
        }
    }

    #[test]
    fn binary_operations_cover_their_results() {
        let ranges = every_range();
        for (a, b) in ranges.iter().flat_map(|a| ranges.iter().map(move |b| (a, b))) {
            let (xs, ys) = (members(a), members(b));
            assert_eq!(a.includes(b), ys.iter().all(|y| a.contains(y)));
            for sign in Sign::BOTH {
                let (common, either) = (a.intersect(b, sign), a.union(b, sign));
                let (sum, product, quotient) = (a.add(b), a.mul(b, sign), a.udiv(b));
                assert_eq!(common.is_some(), xs.iter().any(|x| b.contains(x)));
                for (x, y) in xs.iter().flat_map(|x| ys.iter().map(move |y| (x, y))) {
                    assert!(x != y || common.as_ref().is_some_and(|common| common.contains(x)));
                    assert!(either.contains(x) && either.contains(y));
                    assert!(sum.contains(&(x + y)) && product.contains(&(x * y)));
                    assert!(x.udiv(y).is_none_or(|q| quotient.contains(&q)));
                }
            }
        }
    }
}
