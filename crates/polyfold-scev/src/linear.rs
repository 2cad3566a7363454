//! Linear forms over unbounded integers. Coefficients are `i128`, and arithmetic that would overflow
//! them gives up.

use polyfold_ir::LoopId;
use smallvec::SmallVec;

use crate::expr::Expr;
use crate::range::Sign;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Atom {
    /// An expression under a reading. One that is never negative is always read as unsigned.
    Value(Expr, Sign),
    /// The number of a loop's iteration.
    Iteration(LoopId),
}

/// `constant + Σ coefficient × atom`, with the atoms in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LinearForm {
    pub(crate) terms: SmallVec<[(Atom, i128); 2]>,
    pub(crate) constant: i128,
}

/// A guard in linear form.
pub(crate) enum Fact {
    NonNegative(LinearForm),
    NonZero(LinearForm),
}

impl LinearForm {
    pub(crate) fn constant(constant: i128) -> Self {
        Self { terms: SmallVec::new(), constant }
    }

    pub(crate) fn atom(atom: Atom) -> Self {
        Self { terms: SmallVec::from_slice(&[(atom, 1)]), constant: 0 }
    }

    pub(crate) fn coefficient(&self, atom: Atom) -> i128 {
        self.terms.iter().find(|(own, _)| *own == atom).map_or(0, |&(_, coefficient)| coefficient)
    }

    /// `self + factor × other`.
    pub(crate) fn plus(mut self, factor: i128, other: &Self) -> Option<Self> {
        self.constant = self.constant.checked_add(factor.checked_mul(other.constant)?)?;
        for &(atom, coefficient) in &other.terms {
            let added = factor.checked_mul(coefficient)?;
            match self.terms.binary_search_by_key(&atom, |&(own, _)| own) {
                Ok(at) => self.terms[at].1 = self.terms[at].1.checked_add(added)?,
                Err(at) => self.terms.insert(at, (atom, added)),
            }
        }
        self.terms.retain(|(_, coefficient)| *coefficient != 0);
        Some(self)
    }

    pub(crate) fn offset(self, amount: i128) -> Option<Self> {
        self.plus(1, &Self::constant(amount))
    }

    pub(crate) fn scaled(&self, factor: i128) -> Option<Self> {
        Self::default().plus(factor, self)
    }

    /// The forms that are non-negative when `self` is not below, and not above, a reading's window.
    pub(crate) fn window_margins(&self, sign: Sign, width: u32) -> [Option<Self>; 2] {
        let (low, high) = (sign.read(&sign.lowest(width)), sign.read(&sign.highest(width)));
        [
            low.and_then(|low| self.clone().plus(-1, &Self::constant(low))),
            high.and_then(|high| Self::constant(high).plus(-1, self)),
        ]
    }
}
