//! Quotients and remainders by a value that is no constant.
//!
//! `(n·i + 3) / n` is `i` plus a parameter. On a ring or a torus, `(i + k) % n` wraps around at most
//! once, and so is affine in two cases, or three. That is assumed at first, and kept if the domains then make
//! it likely. Of any other quotient or remainder only bounds are known, until the two are put
//! together again: `(c / n)·n + c % n` is `c`, as it is under OpenMP's `collapse`.

use polyfold_ir::{BinaryOp, BlockId, LoopId};
use polyfold_scev::Sign;
use presburger::Set;

use super::Tracer;
use crate::Assumption;
use crate::attempt::{Attempt, Wraparound};
use crate::cases::{Cases, Piece};
use crate::polynomial::{Atom, Polynomial};

/// A quotient or a remainder that is data.
#[derive(Clone, Debug)]
pub(super) struct Division {
    result: Atom,
    is_remainder: bool,
    /// The dividend, the divisor, and the loops whose counters the dividend has.
    operands: (Polynomial, Polynomial, Vec<LoopId>),
}

impl Tracer<'_, '_> {
    /// Returns a polynomial without each quotient and remainder that only add up to their dividend.
    pub(super) fn undivide(&self, value: &Polynomial) -> Polynomial {
        let mut value = value.clone();
        for remainder in self.memo.divisions.iter().filter(|it| it.is_remainder) {
            let twins = self
                .memo
                .divisions
                .iter()
                .filter(|it| !it.is_remainder && it.operands == remainder.operands);
            for quotient in twins {
                let (dividend, divisor, _) = &remainder.operands;
                let has_quotient = |value: &Polynomial| value.leaves().contains(&quotient.result);
                if has_quotient(&value) {
                    let rest = dividend - &(divisor * &quotient.result.clone().into());
                    let whole = value.substitute(&remainder.result, &rest);
                    if !has_quotient(&whole) {
                        value = whole;
                    }
                }
            }
        }
        value
    }

    /// Returns the quotient or the remainder of two natural numbers.
    pub(super) fn by_parameter(
        &mut self,
        op: BinaryOp,
        operands: [Cases; 2],
        bits: u32,
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let known = &self.known_at(block);
        if !operands[1].is_closed() || operands[1].single().is_none() {
            return Ok(None);
        }
        if !operands[0].is_closed() {
            return self.remainder_of_data(op, operands, bits, known);
        }
        let Some([a, b]) = self.arithmetic.both_exact(operands, bits, Sign::Signed, known)? else {
            return Ok(None);
        };
        let (mut result, divisor) = (a.blank(&b), &b.pieces[0].value);
        let is_remainder = matches!(op, BinaryOp::URem | BinaryOp::SRem);
        for Piece { when, value: dividend, .. } in &a.pieces {
            let Some(form) = self.divide([dividend, divisor], is_remainder, block)? else {
                return Ok(None);
            };
            result.adopt(&form, when, known)?;
            for natural in [dividend.clone(), divisor.plus(-1)] {
                result.preconditions.claim(natural, when, Assumption::Positive);
            }
        }
        Ok(Some(result))
    }

    /// Returns the bounds of the remainder of data by a fixed divisor. A signed one is negative if
    /// its dividend is, which the guard can rule out for an index from a table.
    fn remainder_of_data(
        &mut self,
        op: BinaryOp,
        [a, b]: [Cases; 2],
        bits: u32,
        known: &Set,
    ) -> Attempt<Option<Cases>> {
        let is_remainder = matches!(op, BinaryOp::URem | BinaryOp::SRem) && !b.varies();
        let divisor = self.arithmetic.exact(b, bits, Sign::Signed, known)?;
        let Some(mut form) =
            divisor.filter(|it| is_remainder && it.pieces.iter().all(|it| it.value.degree() <= 1))
        else {
            return Ok(None);
        };
        let (everywhere, high) = (self.symbols.universe(), form.pieces[0].value.plus(-1));
        form.preconditions.claim(high.clone(), &everywhere, Assumption::Positive);
        let mut low = if op == BinaryOp::URem { Polynomial::ZERO } else { -&high };
        let indices = &self.relied.tables.indices;
        let is_index = |it: &Piece| indices.iter().any(|(index, _)| *index == it.value);
        if op == BinaryOp::SRem
            && let Some(a) = self.arithmetic.exact(a, bits, Sign::Signed, known)?
            && let Some(index) = a.single().filter(|it| !a.uncertain && is_index(it))
        {
            form.preconditions.add(&a.preconditions);
            form.preconditions.claim(index.value.clone(), &everywhere, Assumption::Positive);
            low = Polynomial::ZERO;
        }
        Ok(Some(form.map(|_| self.symbols.data(low.clone(), high.clone()))))
    }

    fn divide(
        &mut self,
        [dividend, divisor]: [&Polynomial; 2],
        is_remainder: bool,
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let symbols = self.symbols;
        let (multiple, rest) = dividend.div_rem(divisor);
        let is_linear = dividend.degree().max(divisor.degree()) <= 1;
        if is_remainder
            && is_linear
            && !divisor.varies()
            && let Some(cases) = self.wraparound([dividend, divisor], block)?
        {
            return Ok(Some(cases));
        }
        let value = if !divisor.varies() && !rest.varies() {
            let more = symbols.steps(&rest, divisor)?;
            if is_remainder { &rest - &(&more * divisor) } else { &multiple + &more }
        } else if !is_linear {
            return Ok(None);
        } else if divisor.varies() {
            symbols.data(Polynomial::ZERO, dividend.clone())
        } else if is_remainder {
            symbols.data(Polynomial::ZERO, divisor.plus(-1))
        } else {
            symbols.ratio(dividend.clone(), divisor.clone())
        };
        if let ([result @ Atom::Data(_)], false) = (&value.leaves()[..], divisor.varies()) {
            let depths = dividend.leaves().into_iter().filter_map(|leaf| match leaf {
                Atom::Counter(depth) => Some(depth + 1),
                _ => None,
            });
            let loops = self.outline.nest(block)[..depths.max().unwrap_or(0)].to_vec();
            let operands = (dividend.clone(), divisor.clone(), loops);
            self.memo.divisions.push(Division { result: result.clone(), is_remainder, operands });
        }
        Ok(Some(self.arithmetic.plain(None, value)))
    }

    /// Returns the cases of a remainder, unless it is known to have many. The operands are
    /// exact and affine, and the divisor is fixed.
    fn wraparound(
        &mut self,
        [dividend, divisor]: [&Polynomial; 2],
        block: BlockId,
    ) -> Attempt<Option<Cases>> {
        let guess = Wraparound { block, dividend: dividend.clone(), divisor: divisor.clone() };
        if self.retry.long_remainders.contains(&guess) {
            return Ok(None);
        }
        self.trace.relied.wraparounds.push(guess);
        // In `(i + d + n) % n` the divisor is added for a negative `d`. If `d` may also be positive,
        // the sum wraps around at either end.
        let (multiple, rest) = dividend.div_rem(divisor);
        let rising = rest.terms().filter(|(_, k)| k.is_positive()).count();
        let laps = if multiple.plus(-1).is_zero() && rising > 1 { 3 } else { 2 };
        let (mut form, mut value) = (Cases::default(), dividend.clone());
        let mut left = self.symbols.universe();
        for lap in 1..=laps {
            let excess = &value - divisor;
            let mut when = left.clone();
            if lap < laps {
                when = when.intersect(&self.symbols.negative(&excess)?)?;
                left = self.symbols.non_negative(&excess)?;
            }
            form.push(Piece { when, base: None, value }, &self.known_at(block))?;
            value = excess;
        }
        form.preconditions.claim(
            (-&value).plus(-1),
            &self.symbols.universe(),
            Assumption::WrapsOnce,
        );
        Ok(Some(form))
    }
}
