//! Counts a bounded set without parameters by whichever method is quicker.
//!
//! The closed form takes time in the digits of the constants, but exponential in the dimensions and
//! floors. Scanning takes time in the points, and wins where those are few or the floors many. The two
//! take turns with growing budgets.

use std::sync::Arc;

use super::add_sum_over;
use super::poly::Poly;
use super::total::Total;
use crate::algebra::count::by_scanning;
use crate::budget::attempt;
use crate::error::{ErrorKind, Result};
use crate::int::Int;
use crate::row::Row;
use crate::system::{Locals, System};

/// The work of the first turn.
const FIRST_TURN: u64 = 10_000;
/// With this many floors in a disjunct, or with so few points in the box of each, scanning goes first.
const FEW_POINTS: i64 = 4096;
const MANY_FLOORS: usize = 6;

fn is_small(system: &System) -> bool {
    let mut free =
        (0..system.dims()).filter(|&dim| !system.solves_for(dim..dim + 1)).map(Row::unit);
    let volume = free.try_fold(Int::ONE, |volume, dim| {
        Some(volume * (system.obvious_maximum(&dim)? + system.obvious_maximum(&dim.negated())? + 1))
    });
    volume.is_some_and(|volume| volume <= FEW_POINTS)
}

pub(crate) fn in_turns(disjuncts: &[Arc<System>]) -> Result<Int> {
    let Some(dims) = disjuncts.first().map(|system| system.dims()) else { return Ok(Int::ZERO) };
    let closed_form = || {
        let mut total = Total::new(0);
        add_sum_over(disjuncts, (&Poly::one(), &Locals::none(dims)), &mut total)?;
        Ok(total.into_constant()?.constant_numerator().expect("no variable is left"))
    };
    let scans_first = disjuncts.iter().any(|own| own.locals.floors().count() >= MANY_FLOORS)
        || disjuncts
            .iter()
            .all(|own| (disjuncts.len() > 1 || !own.locals.is_empty()) && is_small(own));
    let mut units = FIRST_TURN;
    loop {
        if scans_first && let Some(count) = attempt(units, || by_scanning(disjuncts))? {
            return Ok(count);
        }
        match attempt(units, closed_form) {
            Err(error) if error.kind() == ErrorKind::Limit => return by_scanning(disjuncts),
            Ok(None) => {}
            done => return done.map(Option::unwrap_or_default),
        }
        if !scans_first && let Some(count) = attempt(units / 2, || by_scanning(disjuncts))? {
            return Ok(count);
        }
        units = units.saturating_mul(8);
    }
}
