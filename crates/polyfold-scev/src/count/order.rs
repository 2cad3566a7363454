//! Exits on `<`, `<=`, `>` and `>=`.
//!
//! A counter that rises by `s` from `a` is below `n` for `⌈(max(a, n) - a) / s⌉` iterations,
//! provided that it does not wrap before it gets there. One that falls is the mirror image, so
//! the rules are written for a [`Race`], which has a direction. The counter cannot wrap if:
//!
//! - a flag says so;
//! - the bound leaves room for a whole step;
//! - it cannot come round to its start, and nothing else ends or stalls the loop: after wrapping
//!   it would stay behind the bound until it did.

use polyfold_ir::Int;

use super::exit::{Exit, Limit};
use crate::bounds::Bounds;
use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::expr::{Expr, MinMax};
use crate::flags::NoWrap;
use crate::fold::Affine;
use crate::range::{Sign, predecessor};
use crate::trips::Assumption;

/// A counter that must stay behind a bound.
#[derive(Clone, Copy)]
struct Race {
    counter: Affine,
    bound: Expr,
    sign: Sign,
    /// Whether "behind" means below.
    rises: bool,
    strict: bool,
}

impl Race {
    fn place(self) -> Place {
        Place::Entry(self.counter.lp)
    }

    fn behind(self, strict: bool, a: Expr, b: Expr) -> Comparison {
        let (low, high) = if self.rises { (a, b) } else { (b, a) };
        if strict {
            Comparison::below(self.sign, low, high)
        } else {
            Comparison::at_most(self.sign, low, high)
        }
    }

    /// The least and the greatest distance of a value from where the counter would wrap.
    fn room(self, value: &Bounds) -> [Int; 2] {
        let (sign, width) = (self.sign, value.width());
        match self.rises {
            true => [value.max(sign), value.min(sign)].map(|end| &sign.highest(width) - &end),
            false => [value.min(sign), value.max(sign)].map(|end| &end - &sign.lowest(width)),
        }
    }
}

impl Evolution<'_> {
    pub(super) fn until_passed(&mut self, exit: &mut Exit, stay: Comparison) -> Option<Limit> {
        let (lp, order) = (exit.lp, stay.order()?);
        let races = [(order.low, order.high, true), (order.high, order.low, false)].map(
            |(counter, bound, rises)| {
                Some(Race {
                    counter: self.as_affine_in(counter, lp)?,
                    bound,
                    sign: order.sign,
                    rises,
                    strict: order.strict,
                })
            },
        );
        if let [Some(first), Some(second)] = races
            && let Some(limit) = self.until_met(exit, first, second)
        {
            return Some(limit);
        }
        races.into_iter().flatten().find_map(|race| self.run_race(exit, race))
    }

    /// How far `to` is ahead of `from`.
    fn lead(&mut self, race: Race, from: Expr, to: Expr) -> Expr {
        if race.rises { self.sub(to, from) } else { self.sub(from, to) }
    }

    fn is_flagged(&mut self, exit: &Exit, race: Race) -> bool {
        self.flags(race.counter.whole).contains(NoWrap::walking(race.sign))
            || self.is_assumed_exact(exit, race.counter.whole, race.sign)
    }

    fn run_race(&mut self, exit: &mut Exit, race: Race) -> Option<Limit> {
        let (counter, lp) = (race.counter, exit.lp);
        let stride = if race.rises { counter.step } else { self.negate(counter.step) };
        let strides = self.bounds_at(race.place(), stride);
        let is_fixed = self.is_known_before(race.bound, lp);
        let climbs = race.rises
            && race.sign == Sign::Unsigned
            && self.flags(counter.whole).contains(NoWrap::UNSIGNED);
        let proved = climbs || self.flags(counter.whole).contains(NoWrap::walking(race.sign));
        let flagged = proved || self.is_flagged(exit, race);
        let advances = climbs || strides.is_non_negative();
        // Going the wrong way without wrapping, it could end the loop only in the first iteration.
        if !(advances || (proved && is_fixed && self.goes_on_until(exit))) {
            return None;
        }
        if !is_fixed && strides.contains(&Int::zero(strides.width())) {
            return None;
        }
        let stride = self.nonzero_stride(exit, stride, &strides)?;
        let has_room = advances && self.leaves_room(race, stride, &strides);
        // This may have to count the inner loops, so it is asked only where it says more.
        let is_known = has_room || (proved && race.strict);
        let must_arrive = !is_known
            && is_fixed
            && (proved || self.never_comes_round(exit, counter))
            && self.goes_on_until(exit);
        if !(flagged
            || has_room
            || must_arrive
            || exit.assume(Assumption::NoWrap { recurrence: counter.whole, sign: race.sign }))
        {
            return None;
        }
        let least_stride =
            if advances { strides.min(Sign::Unsigned) } else { Int::zero(strides.width()) };
        let least_stride = Sign::Unsigned.greater(least_stride, Int::one(strides.width()));
        let most = self.most_steps(race, least_stride, proved || has_room || must_arrive);
        if !is_fixed {
            return Some(self.at_most(lp, most));
        }
        let count = self.steps_behind(race, stride, has_room || must_arrive);
        Some(self.exactly(lp, count, Some(most)))
    }

    /// Whether one more step from any value behind the bound does not wrap.
    fn leaves_room(&mut self, race: Race, stride: Expr, strides: &Bounds) -> bool {
        let bound = self.bounds_at(race.place(), race.bound);
        let ([room, _], longest) = (race.room(&bound), strides.max(Sign::Unsigned));
        let needed = if race.strict { predecessor(&longest) } else { longest };
        if needed.cmp_unsigned(&room).is_le() {
            return true;
        }
        // A counter that hits its bound exactly stops there.
        let Some(twos) = self.as_constant(stride).and_then(Int::exact_log2).filter(|_| race.strict)
        else {
            return false;
        };
        bound.zeros >= twos && self.bounds_at(race.place(), race.counter.start).zeros >= twos
    }

    /// The most steps that stay behind the bound, and do not wrap if that `is_proved`. An
    /// assumption must not shorten the count over which a guard tests it.
    fn most_steps(&mut self, race: Race, stride: Int, is_proved: bool) -> Int {
        let [at_bound, _] = race.room(&self.bounds_at(race.place(), race.bound));
        let [_, at_start] = race.room(&self.bounds_at(race.place(), race.counter.start));
        let [at_bound, at_start, stride] =
            [at_bound, at_start, stride].map(|value| value.unsigned());
        // If the counter starts behind the bound at all, this difference does not wrap.
        let lead = self.lead(race, race.counter.start, race.bound);
        let lead = self
            .bounds_at(race.place(), lead)
            .max(Sign::Unsigned)
            .unsigned()
            .min(&at_start - at_bound);
        let behind = (lead + &stride - u8::from(race.strict)) / &stride;
        let most = if is_proved { behind.min(at_start / stride) } else { behind }.max(0.into());
        Int::from_big(self.width(race.bound).max(most.bits() as u32), &most)
    }

    /// The number of iterations in which the counter is behind its fixed bound. `ends` says that
    /// the bound is not the very last value, which would never be passed.
    fn steps_behind(&mut self, mut race: Race, stride: Expr, ends: bool) -> Expr {
        let (start, place, width) = (race.counter.start, race.place(), self.width(stride));
        // A rotated loop has made its first test, one step back, before it is entered.
        let before = self.sub(start, race.counter.step);
        if self.proves(place, race.behind(race.strict, before, race.bound))
            && self.proves(place, race.behind(true, before, start))
        {
            let lead = self.lead(race, before, race.bound);
            let lead = self.offset(lead, -i64::from(race.strict));
            return self.udiv(lead, stride);
        }
        let (mut start, mut stride) = (start, stride);
        let forwards = if race.rises { 1 } else { -1 };
        let first = if race.rises { race.sign.lowest(width) } else { race.sign.highest(width) };
        // `i <= n` is `i - 1 < n`, or else `i < n + 1`.
        if !race.strict && !self.bounds_at(place, start).contains(&first) {
            start = self.offset(start, -forwards);
        } else if !race.strict {
            if !ends {
                [start, race.bound] =
                    [start, race.bound].map(|e| self.extend(e, 2 * width, race.sign));
                stride = self.zero_extend(stride, 2 * width);
                // Below zero the wider bound is negative.
                race.sign = if race.rises { race.sign } else { Sign::Signed };
            }
            race.bound = self.offset(race.bound, forwards);
        }
        self.steps_between(race, start, stride)
    }

    fn steps_between(&mut self, race: Race, start: Expr, stride: Expr) -> Expr {
        let end = match self.proves(race.place(), race.behind(false, start, race.bound)) {
            true => race.bound,
            false => self.min_max(MinMax::new(race.sign, race.rises), &[start, race.bound]),
        };
        let lead = self.lead(race, start, end);
        let slack = self.offset(stride, -1);
        let [longest, rounding] =
            [lead, slack].map(|e| self.bounds_at(race.place(), e).max(Sign::Unsigned));
        if longest.checked_add(&rounding, false).is_none() {
            return self.udiv_ceil(lead, stride);
        }
        let rounded = self.add(lead, slack);
        self.udiv(rounded, stride)
    }

    /// Two counters that do not wrap close their gap at the difference of their steps.
    fn until_met(&mut self, exit: &mut Exit, low: Race, high: Race) -> Option<Limit> {
        let [rise, retreat] = [low, high].map(|race| self.as_constant(race.counter.step).cloned());
        let stride = rise?
            .checked_sub(&retreat?, true)
            .filter(|stride| !stride.is_negative() && !stride.is_zero())?;
        for race in [low, high] {
            if !self.is_flagged(exit, race)
                && !exit
                    .assume(Assumption::NoWrap { recurrence: race.counter.whole, sign: race.sign })
            {
                return None;
            }
        }
        let width = stride.bits() * if low.strict { 1 } else { 2 };
        let [start, bound] =
            [low, high].map(|race| self.extend(race.counter.start, width, race.sign));
        let (bound, stride) =
            (self.offset(bound, (!low.strict).into()), self.constant(stride.zext_or_trunc(width)));
        let count = self.steps_between(Race { bound, ..low }, start, stride);
        let alone = [low, high]
            .into_iter()
            .filter_map(|race| self.run_race(exit, race)?.count().constant_max)
            .collect::<Vec<_>>();
        let most = alone
            .iter()
            .filter_map(|&most| self.as_constant(most).cloned())
            .min_by_key(Int::unsigned);
        Some(self.exactly(exit.lp, count, most))
    }
}
