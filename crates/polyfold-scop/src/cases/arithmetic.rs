//! Machine arithmetic on forms.
//!
//! Sums and products are right modulo the width whatever happens. Extension, division and order
//! need the value itself, so there a form claims that its polynomial lies in the *window* of the
//! type. Wrap flags play no part: the guard tests what they would promise.

use polyfold_ir::{BinaryOp, Flags, ValueId};
use polyfold_scev::{MinMax, Sign};
use presburger::{Error, Int, Set};

use super::{Cases, Piece};
use crate::Assumption;
use crate::polynomial::{Atom, Polynomial, power_of_two};
use crate::symbols::{Interval, Symbols, signed_window};

/// Types up to this width are expected to wrap, and are modelled with remainders.
pub(crate) const NARROW_BITS: u32 = 16;

/// A mask that keeps this many bits is taken for a change of type, not for a remainder.
const WIDE_MASK_BITS: u32 = 29;

/// The operations of a machine, on the forms of one region. They look at no instruction.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Arithmetic<'s> {
    pub(crate) symbols: &'s Symbols,
}

/// Returns a constant as signed, or a truth value as 0 or 1.
pub(crate) fn number(value: &polyfold_ir::Int) -> Int {
    Int::from(if value.bits() == 1 { value.unsigned() } else { value.signed() })
}

/// Returns the integers that a type holds.
pub(crate) fn window(bits: u32, sign: Sign) -> Interval {
    match sign {
        Sign::Signed => signed_window(bits),
        Sign::Unsigned => (Int::ZERO, power_of_two(bits) - Int::ONE),
    }
}

/// Returns whether a polynomial counts up from near zero, as a narrow counter that is not meant
/// to wrap does.
fn counts_up(value: &Polynomial) -> bool {
    value.terms().all(|(monomial, k)| {
        matches!(monomial[..], [] | [Atom::Counter(_)]) && k.is_positive() && *k <= Int::from(8)
    })
}

/// Returns whether a coefficient is so large that the polynomial is meant to wrap, as a hash is.
pub(crate) fn scrambles(value: &Polynomial, bits: u32) -> bool {
    let limit = power_of_two(bits.saturating_sub(8).max(NARROW_BITS));
    value.terms().any(|(monomial, k)| !monomial.is_empty() && k.abs() > limit)
}

/// Returns whether the difference of an index and a length is likely to be positive. The index
/// has the products in it, and is likely to be the smaller.
pub(crate) fn leans_positive(difference: &Polynomial) -> bool {
    let terms = || difference.terms().filter(|(monomial, _)| !monomial.is_empty());
    let greatest = terms().max_by_key(|(m, _)| (m.len(), !m.iter().any(Atom::varies)));
    let falls = greatest.is_some_and(|(_, k)| k.is_negative());
    falls == terms().any(|(_, k)| k.is_negative() != falls)
}

/// Recognises the lesser of a fixed length and what is left of a slice, as `chunks` takes it, or a
/// `zip` with a `step_by`. Returns the two in that order.
fn whole_and_rest<'p>(kind: MinMax, a: &'p Piece, b: &'p Piece) -> Option<(&'p Piece, &'p Piece)> {
    let (whole, rest) = if a.value.varies() { (b, a) } else { (a, b) };
    let shrinks = !rest.value.is_closed()
        || rest.value.strides().values().all(|stride| stride.trend().is_negative());
    (kind == MinMax::UMin && !whole.value.varies() && shrinks).then_some((whole, rest))
}

impl Arithmetic<'_> {
    /// Returns a form with one piece and no preconditions.
    pub(crate) fn plain(&self, base: Option<ValueId>, value: Polynomial) -> Cases {
        let when = self.symbols.universe();
        Cases { pieces: vec![Piece { when, base, value }], ..Cases::default() }
    }

    /// Returns a form whose polynomials equal the value as `sign` reads it, not just modulo 2^bits.
    pub(crate) fn exact(
        &self,
        mut form: Cases,
        bits: u32,
        sign: Sign,
        known: &Set,
    ) -> Result<Option<Cases>, Error> {
        let (low, high) = window(bits, sign);
        // Formulas are signed, so even an unsigned value must stay below 2^63.
        let high = high.min(i64::MAX.into());
        for piece in &mut form.pieces {
            let (least, greatest) = self.symbols.interval(&piece.value);
            let margins = [
                (least < low, piece.value.plus(-&low)),
                (greatest > high, (-&piece.value).plus(high.clone())),
            ];
            let doubtful = Vec::from_iter(margins.into_iter().filter_map(|(d, m)| d.then_some(m)));
            let is_narrow = bits <= NARROW_BITS && !(bits >= 8 && counts_up(&piece.value));
            if doubtful.is_empty() || (is_narrow && self.always(&doubtful, &piece.when, known)?) {
                continue;
            }
            if is_narrow || piece.value.degree() == 0 {
                match piece.value.plus(-&low).modulo(&power_of_two(bits)) {
                    Some(remainder) => piece.value = remainder.plus(low.clone()),
                    None => return Ok(None),
                }
            } else if scrambles(&piece.value, bits) || !self.symbols.is_bounded(&piece.value) {
                return Ok(None);
            } else {
                for margin in doubtful {
                    form.preconditions.claim(margin, &piece.when, Assumption::NoWrap);
                }
            }
        }
        Ok(Some(form))
    }

    fn always(&self, non_negative: &[Polynomial], when: &Set, known: &Set) -> Result<bool, Error> {
        let here = when.intersect(known)?;
        for value in non_negative {
            if !value.is_affine() || !self.symbols.negative(value)?.is_disjoint(&here)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    pub(crate) fn both_exact(
        &self,
        [a, b]: [Cases; 2],
        bits: u32,
        sign: Sign,
        known: &Set,
    ) -> Result<Option<[Cases; 2]>, Error> {
        let both = self.exact(a, bits, sign, known)?.zip(self.exact(b, bits, sign, known)?);
        Ok(both.map(Into::into))
    }

    /// Returns an exact form for an operand of a comparison. Compilers test `0 <= x - a < b` by
    /// one unsigned comparison, so a difference that is negative gets a piece, not a claim.
    pub(crate) fn comparable(
        &self,
        form: Cases,
        bits: u32,
        sign: Sign,
        known: &Set,
    ) -> Result<Option<Cases>, Error> {
        let subtracts = |p: &Polynomial| p.degree() > 0 && p.terms().any(|(_, k)| k.is_negative());
        let values = || form.pieces.iter().map(|piece| &piece.value);
        if sign == Sign::Signed
            || bits <= NARROW_BITS
            || !values().any(subtracts)
            || !values().all(|value| value.degree() <= 1 && value.is_closed())
        {
            return self.exact(form, bits, sign, known);
        }
        let Some(signed) = self.exact(form, bits, Sign::Signed, known)? else {
            return Ok(None);
        };
        self.by_sign(&signed, known, |p| Some(p.clone()), |p| Some(p.plus(power_of_two(bits))))
    }

    /// Maps an exact form by one function where it is not negative, and by another where it is.
    fn by_sign(
        &self,
        form: &Cases,
        known: &Set,
        natural: impl Fn(&Polynomial) -> Option<Polynomial>,
        negative: impl Fn(&Polynomial) -> Option<Polynomial>,
    ) -> Result<Option<Cases>, Error> {
        let mut result = form.blank(form);
        for Piece { when, value, .. } in &form.pieces {
            let (Some(up), Some(down), true) = (natural(value), negative(value), value.is_affine())
            else {
                return Ok(None);
            };
            for (side, value) in
                [(self.symbols.non_negative(value)?, up), (self.symbols.negative(value)?, down)]
            {
                result.push(Piece { when: when.intersect(&side)?, base: None, value }, known)?;
            }
        }
        result.tidy()
    }

    pub(crate) fn extremum(
        &self,
        kind: MinMax,
        [a, b]: [Cases; 2],
        bits: u32,
        known: &Set,
    ) -> Result<Option<Cases>, Error> {
        let is_divided = |piece: &Piece| {
            let data = self.symbols.data_in(&piece.value);
            data.iter().all(|(atom, _)| self.symbols.divisor(atom).is_some())
        };
        let is_usable = |form: &Cases| !form.uncertain && form.pieces.iter().all(is_divided);
        if !is_usable(&a) || !is_usable(&b) {
            return Ok(None);
        }
        let a = self.comparable(a, bits, kind.sign(), known)?;
        let Some((a, b)) = a.zip(self.comparable(b, bits, kind.sign(), known)?) else {
            return Ok(None);
        };
        let mut result = a.blank(&b);
        for (when, left, right) in a.pairs(&b, known)? {
            // The left one wins where this is not negative.
            let lead =
                if kind.is_max() { &left.value - &right.value } else { &right.value - &left.value };
            let cases = if lead.is_affine() {
                vec![
                    (self.symbols.non_negative(&lead)?, left),
                    (self.symbols.negative(&lead)?, right),
                ]
            } else if let Some((whole, rest)) = whole_and_rest(kind, left, right) {
                result.preconditions.claim(&rest.value - &whole.value, &when, Assumption::Regular);
                vec![(self.symbols.universe(), whole)]
            } else if !lead.is_closed() {
                return Ok(None);
            } else {
                // This is how a compiler counts the iterations before a bounds check fails.
                let (lead, winner) =
                    if leans_positive(&lead) { (lead, left) } else { (-&lead, right) };
                result.preconditions.claim(lead, &when, Assumption::NoPanic);
                vec![(self.symbols.universe(), winner)]
            };
            for (side, winner) in cases {
                result.push(Piece { when: when.intersect(&side)?, ..winner.clone() }, known)?;
            }
        }
        Ok(Some(result))
    }

    /// Returns the result of an operation whose second operand is a constant.
    pub(crate) fn by_constant(
        &self,
        op: BinaryOp,
        flags: Flags,
        a: Cases,
        constant: &polyfold_ir::Int,
        known: &Set,
    ) -> Result<Option<Cases>, Error> {
        let bits = constant.bits();
        let shift = constant.to_u64().filter(|&by| by < u64::from(bits)).map(|by| by as u32);
        let (divisor, sign) = match (op, shift) {
            (BinaryOp::Shl, Some(by)) => return Ok(Some(a.map(|p| p.scale(&power_of_two(by))))),
            (BinaryOp::Xor, _) if constant.is_all_ones() => {
                return Ok(Some(a.map(|p| (-p).plus(-1))));
            }
            (BinaryOp::And, _) => return self.mask(a, constant, known),
            (BinaryOp::Or | BinaryOp::Xor, _) => {
                let Some(shared) = self.mask(a.clone(), constant, known)?.filter(Cases::is_closed)
                else {
                    return Ok(None);
                };
                let times = Int::from(if op == BinaryOp::Or { 1 } else { 2 });
                let rest = |a: &Polynomial, both: &Polynomial| {
                    (a - &both.scale(&times)).plus(number(constant))
                };
                return Ok(Some(a.combine(&shared, known, rest)?));
            }
            (BinaryOp::LShr, Some(by)) if by + 1 == bits => {
                let Some(signed) = self.exact(a, bits, Sign::Signed, known)? else {
                    return Ok(None);
                };
                let [zero, one] =
                    [0, 1].map(|k| move |_: &Polynomial| Some(Polynomial::constant(k)));
                return self.by_sign(&signed, known, zero, one);
            }
            (BinaryOp::LShr, Some(by)) => (power_of_two(by), Sign::Unsigned),
            (BinaryOp::AShr, Some(by)) => (power_of_two(by), Sign::Signed),
            (BinaryOp::UDiv | BinaryOp::URem, _) => {
                (Int::from(constant.unsigned()), Sign::Unsigned)
            }
            (BinaryOp::SDiv | BinaryOp::SRem, _) => (number(constant), Sign::Signed),
            _ => return Ok(None),
        };
        let usable = divisor.is_positive() && divisor.to_i64().is_some();
        let Some(a) = self.exact(a, bits, sign, known)?.filter(|_| usable) else {
            return Ok(None);
        };
        let natural = |p: &Polynomial| match op {
            BinaryOp::URem | BinaryOp::SRem => p.modulo(&divisor),
            _ => p.floor_div(&divisor),
        };
        if matches!(op, BinaryOp::SDiv | BinaryOp::SRem) && !flags.contains(Flags::EXACT) {
            return self.by_sign(&a, known, natural, |p| natural(&-p).map(|image| -&image));
        }
        Ok(a.try_map(natural))
    }

    /// Returns `a & mask` for a mask whose ones are adjacent.
    fn mask(&self, a: Cases, mask: &polyfold_ir::Int, known: &Set) -> Result<Option<Cases>, Error> {
        let (low, high) = (mask.trailing_zeros(), mask.bits() - mask.leading_zeros());
        if mask.is_zero() || mask.count_ones() != high - low || low > NARROW_BITS {
            return Ok(None);
        }
        let below = |bit: u32, p: &Polynomial| match bit {
            0 => Some(Polynomial::ZERO),
            _ => p.wrap(bit).modulo(&power_of_two(bit)),
        };
        if high < WIDE_MASK_BITS && high < mask.bits() {
            return Ok(a.try_map(|p| Some(&below(high, p)? - &below(low, p)?)));
        }
        let kept = match high == mask.bits() {
            true => Some(a),
            false => self.exact(a.map(|p| p.wrap(high)), high, Sign::Unsigned, known)?,
        };
        Ok(kept.and_then(|form| form.try_map(|p| Some(p - &below(low, p)?))))
    }
}
