//! No-wrap flags.
//!
//! A flag on an expression says that the operation gives the same result on unbounded integers,
//! *wherever the expression has a value*: for a recurrence, in every iteration that begins.
//! Expressions are shared, so nothing that holds only behind a branch may become a flag.

use crate::range::Sign;

/// The kinds of overflow that an expression is known to be free of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NoWrap(u8);

impl NoWrap {
    pub(crate) const UNSIGNED: Self = Self(1);
    pub(crate) const SIGNED: Self = Self(2);
    pub(crate) const SELF: Self = Self(4);
    /// A recurrence stays among the unsigned values when its step is read as signed.
    pub(crate) const MIXED: Self = Self(8);

    /// Whether the result fits when all is read as unsigned (`nuw`).
    pub fn unsigned(self) -> bool {
        self.contains(Self::UNSIGNED)
    }

    /// Whether the result fits when all is read as signed (`nsw`).
    pub fn signed(self) -> bool {
        self.contains(Self::SIGNED)
    }

    /// Whether a recurrence never comes round to its start again (`nw`).
    pub fn self_wrap(self) -> bool {
        self.contains(Self::SELF)
    }

    /// Whether a recurrence stays among the unsigned values when its step is read as signed, as
    /// one that counts down to zero does.
    pub fn unsigned_with_signed_step(self) -> bool {
        self.contains(Self::MIXED)
    }

    pub(crate) fn of(sign: Sign) -> Self {
        if sign.is_signed() { Self::SIGNED } else { Self::UNSIGNED }
    }

    /// The flag of a recurrence whose values are read by `sign` and whose step is signed.
    pub(crate) fn walking(sign: Sign) -> Self {
        if sign.is_signed() { Self::SIGNED } else { Self::MIXED }
    }

    pub(crate) fn empty() -> Self {
        Self(0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn contains(self, other: Self) -> bool {
        self & other == other
    }

    pub(crate) fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub(crate) fn when(self, condition: bool) -> Self {
        if condition { self } else { Self::empty() }
    }
}

impl std::ops::BitOr for NoWrap {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl std::ops::BitOrAssign for NoWrap {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl std::ops::BitAnd for NoWrap {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}
