//! The values that an expression can take: a range under each reading of the sign, and its trailing zeros.

use polyfold_ir::Int;

use crate::flags::NoWrap;
use crate::range::{Range, Sign};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    pub(crate) ranges: [Range; 2],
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
    pub(crate) fn reduce(self) -> Self {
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
