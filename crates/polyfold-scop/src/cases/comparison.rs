//! Compares two forms.
//!
//! An order needs the exact values of both sides. An equality needs only their difference, which
//! is claimed to be less than the modulus.

use std::rc::Rc;

use polyfold_ir::IntPredicate;
use polyfold_scev::Sign;
use presburger::{Error, Set};

use super::arithmetic::scrambles;
use super::truth::{Leaf, Relation, Truth};
use super::{Arithmetic, Cases};
use crate::Assumption;
use crate::polynomial::{Atom, Polynomial, power_of_two};

impl Arithmetic<'_> {
    /// Returns the condition on which a predicate holds of two integers, or of two addresses.
    pub(crate) fn compare(
        &self,
        predicate: IntPredicate,
        [a, b]: [Cases; 2],
        are_pointers: bool,
        bits: u32,
        known: &Set,
    ) -> Result<Truth, Error> {
        let sign = if predicate.is_signed() { Sign::Signed } else { Sign::Unsigned };
        let (swap, gap) = match predicate {
            IntPredicate::Eq | IntPredicate::Ne => {
                let difference = a.combine(&b, known, |a, b| (a - b).wrap(bits))?;
                let relation =
                    if predicate == IntPredicate::Eq { Relation::Zero } else { Relation::NonZero };
                let is_null = b.single().is_some_and(|b| b.value.is_zero());
                if are_pointers && bits == 64 && is_null && a.varies() {
                    return self.never_null(a, relation, bits, known);
                }
                return self.vanishes(difference, relation, bits, known);
            }
            IntPredicate::Sge | IntPredicate::Uge => (false, 0),
            IntPredicate::Sgt | IntPredicate::Ugt => (false, -1),
            IntPredicate::Sle | IntPredicate::Ule => (true, 0),
            IntPredicate::Slt | IntPredicate::Ult => (true, -1),
        };
        let [greater, lesser] = if swap { [b, a] } else { [a, b] }.map(|form| match are_pointers {
            true => self.exact(form, bits, sign, known),
            false => self.comparable(form, bits, sign, known),
        });
        match greater?.zip(lesser?) {
            Some((a, b)) => {
                self.relate(&a.combine(&b, known, |a, b| (a - b).plus(gap))?, Relation::NonNegative)
            }
            None => Ok(Truth::Unknown),
        }
    }

    /// Relates a moving address to zero, by the claim that it is positive. Rust's iterators say
    /// that they have ended by a null pointer.
    fn never_null(
        &self,
        address: Cases,
        relation: Relation,
        bits: u32,
        known: &Set,
    ) -> Result<Truth, Error> {
        let before = address.map(|p| p.plus(-1));
        let exact = self.exact(before, bits, Sign::Unsigned, known)?;
        match exact
            .filter(|form| form.is_closed() && form.pieces.iter().all(|p| p.value.degree() > 0))
        {
            Some(form) => self.relate(&form.map(|_| Polynomial::constant(1)), relation),
            None => Ok(Truth::Unknown),
        }
    }

    /// Relates a difference to zero modulo its width. It is claimed to be less than the modulus.
    fn vanishes(
        &self,
        mut difference: Cases,
        relation: Relation,
        bits: u32,
        known: &Set,
    ) -> Result<Truth, Error> {
        if bits < 8 {
            let exact = self.exact(difference, bits, Sign::Unsigned, known)?;
            return exact.map_or(Ok(Truth::Unknown), |form| self.relate(&form, relation));
        }
        for piece in &difference.pieces {
            if scrambles(&piece.value, bits) {
                return Ok(Truth::Unknown);
            }
            for side in [piece.value.clone(), -&piece.value] {
                let margin = side.plus(power_of_two(bits)).plus(-1);
                if self.symbols.interval(&margin).0.is_negative() {
                    difference.preconditions.claim(margin, &piece.when, Assumption::NoWrap);
                }
            }
        }
        self.relate(&difference, relation)
    }

    /// Relates an exact form to zero.
    pub(crate) fn relate(&self, form: &Cases, relation: Relation) -> Result<Truth, Error> {
        // The worst case of the data can be demanded of a length. A check against a constant would
        // not be there if the worst case passed it.
        let has_worst_case = |value: &Polynomial| {
            let data = self.symbols.data_in(value);
            matches!(relation, Relation::NonNegative)
                && self.symbols.is_bounded(value)
                && (value.leaves().iter().any(|leaf| matches!(leaf, Atom::Parameter(_)))
                    || data.iter().all(|(_, [_, high])| high.degree() > 0))
        };
        if form.uncertain
            || !form.pieces.iter().all(|p| p.value.is_closed() || has_worst_case(&p.value))
        {
            return Ok(Truth::Unknown);
        }
        let (mut holds, mut non_affine) = (self.symbols.nothing(), Vec::new());
        for piece in &form.pieces {
            if piece.value.degree() <= 1 && piece.value.is_closed() {
                holds = holds
                    .union(&self.solutions(&piece.value, relation)?.intersect(&piece.when)?)?;
            } else {
                non_affine.push((piece.when.clone(), piece.value.clone(), relation));
            }
        }
        if form.pieces.len() > 1 {
            holds = holds.coalesce()?;
        }
        Ok(Truth::Leaf(Rc::new(Leaf {
            holds,
            non_affine,
            preconditions: form.preconditions.clone(),
        })))
    }

    pub(crate) fn solutions(&self, affine: &Polynomial, relation: Relation) -> Result<Set, Error> {
        match relation {
            Relation::NonNegative => self.symbols.non_negative(affine),
            Relation::Zero => self.symbols.zero(affine),
            Relation::NonZero => self.symbols.non_zero(affine),
        }
    }
}
