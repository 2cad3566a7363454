//! Judges the guesses that a remainder, as in `(i + 1) % n`, wraps around at most once.

use super::{Assumptions, Domains};
use crate::attempt::{Attempt, Correction};
use crate::polynomial::Polynomial;
use crate::trace::Trace;

/// The assumption must leave room for a divisor this large.
const TYPICAL_DIVISOR: i64 = 1024;

/// By how much a counter may pass the divisor, as that of a loop over ghost cells does.
const MAX_OVERHANG: i64 = 8;

impl Assumptions<'_> {
    /// Asks for another attempt without the guesses that the domains make unlikely. One is likely if
    /// the divisor also bounds a counter in the dividend, and may be large.
    pub(crate) fn check_wraparounds(&mut self, trace: &Trace, domains: &Domains) -> Attempt<()> {
        let (symbols, mut unlikely) = (self.symbols, Vec::new());
        for guess in &trace.relied.wraparounds {
            let domain = self.in_context(&domains[&guess.block])?;
            // A peeled iteration has a constant in place of the counter.
            let mut is_bounded = guess.dividend.div_rem(&guess.divisor).1.degree() == 0;
            for (monomial, k) in (&guess.dividend - &guess.dividend.fixed_part()).terms() {
                let room = &guess.divisor - &Polynomial::term(monomial.clone(), k.abs());
                is_bounded |= symbols.negative(&room.plus(MAX_OVERHANG))?.is_disjoint(&domain)?;
            }
            let large = symbols.non_negative(&guess.divisor.plus(-TYPICAL_DIVISOR))?;
            if !domain.is_empty()? && (!is_bounded || large.is_disjoint(&domain)?) {
                unlikely.push(guess.clone());
            }
        }
        if unlikely.is_empty() { Ok(()) } else { Err(Correction::LongRemainders(unlikely).into()) }
    }
}
