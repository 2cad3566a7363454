//! How often a loop takes its back edge.
//!
//! Each exit that is tested in every iteration gets a count from its condition (`exit`): the exit
//! is not taken in an earlier iteration, and is taken in that one if the loop gets so far. The
//! loop's count is the least of these. The rules for one comparison are in `equality`, `order`
//! and `constant`; `assumption` lets them go on under stated conditions.

mod assumption;
mod constant;
mod equality;
mod exit;
mod order;

use std::rc::Rc;

use polyfold_ir::{BlockId, Int, LoopId};

use self::exit::{Exit, Limit};
use crate::condition::Place;
use crate::evolution::Evolution;
use crate::expr::{Expr, List};
use crate::range::Sign;
use crate::trips::{Count, LoopCounts, Mode, Predicated};

impl Evolution<'_> {
    /// How often `lp` takes a back edge: one less than the number of times its header runs.
    pub fn backedge_count(&mut self, lp: LoopId) -> Count {
        let proved = self.best_counts(lp).whole;
        let solved = proved.exact.is_none().then(|| self.solved_count(lp));
        match solved.flatten() {
            Some(solved) if solved.assumptions.is_empty() => solved.value,
            _ => proved,
        }
    }

    /// The counts that the rules give, at a second try if the first may have been starved.
    fn best_counts(&mut self, lp: LoopId) -> Rc<LoopCounts> {
        let counts = self.loop_counts(lp, Mode::Proved);
        if counts.whole.exact.is_some() || self.caches.recounted.contains(&lp) {
            return counts;
        }
        let Some(again) = self.afresh(lp, |this| this.loop_counts(lp, Mode::Proved)) else {
            return counts;
        };
        self.caches.recounted.insert(lp);
        if again.whole.exact.is_none() && counts.whole != Count::default() {
            return counts;
        }
        self.caches.counts.overwrite((lp, Mode::Proved), again.clone());
        again
    }

    /// The count that the rules give. All other facts rest on this one.
    pub(crate) fn proved_count(&mut self, lp: LoopId) -> Count {
        self.loop_counts(lp, Mode::Proved).whole
    }

    /// How often `lp` takes a back edge before `exiting` leaves it, if no other exit does so first.
    /// The solver is not asked, since it takes all exits together.
    pub fn exit_count(&mut self, lp: LoopId, exiting: BlockId) -> Count {
        let counts = self.best_counts(lp);
        counts
            .exits
            .iter()
            .find(|(block, _)| *block == exiting)
            .map_or(Count::default(), |&(_, count)| count)
    }

    /// The count of `lp` under assumptions. A plain count that assumes no wrapping is preferred to
    /// the solver's, which follows each lap.
    pub fn predicated_backedge_count(&mut self, lp: LoopId) -> Predicated<Count> {
        let mode = if self.best_counts(lp).whole.exact.is_some() {
            Mode::Proved
        } else {
            Mode::Predicated
        };
        let counts = self.loop_counts(lp, mode);
        let solved = counts.whole.exact.is_none().then(|| self.solved_count(lp));
        let is_better = |solved: &Predicated<Count>| {
            solved.value.exact.is_some() || counts.whole == Count::default()
        };
        solved.flatten().filter(is_better).unwrap_or_else(|| Predicated {
            value: counts.whole,
            assumptions: counts.assumptions.clone(),
        })
    }

    /// A constant that divides the number of times that the header of `lp` runs.
    pub fn trip_multiple(&mut self, lp: LoopId) -> u32 {
        let Some(count) = self.backedge_count(lp).exact else {
            return 1;
        };
        // Where `count + 1` wraps to zero, only powers of two still divide the true number.
        let (width, trips) = (self.width(count), self.offset(count, 1));
        let may_wrap = self.bounds_at(Place::Entry(lp), count).contains(&Int::all_ones(width));
        let zeros = self.bounds_at(Place::Entry(lp), trips).zeros;
        let guarded = self.under_guards(trips, lp);
        let multiple = self.constant_multiple(guarded);
        let power = 1 << zeros.max(multiple.trailing_zeros()).min(31);
        let whole = multiple.to_u64().and_then(|multiple| u32::try_from(multiple).ok());
        whole.filter(|&whole| !may_wrap && whole > power).unwrap_or(power)
    }

    pub(crate) fn loop_counts(&mut self, lp: LoopId, mode: Mode) -> Rc<LoopCounts> {
        if let Some(known) = self.recall(|caches| &mut caches.counts, &(lp, mode)) {
            return known;
        }
        if self.skips_loop(lp) {
            return Rc::default();
        }
        let improves = |counts: &Rc<LoopCounts>| counts.whole != Count::default();
        self.guessing(
            |caches| &mut caches.counts,
            (lp, mode),
            Rc::default(),
            improves,
            |this| Rc::new(this.count_loop(lp, mode)),
        )
    }

    fn count_loop(&mut self, lp: LoopId, mode: Mode) -> LoopCounts {
        let stays = self.staying_conditions(lp);
        let is_sole = stays.len() == 1 && !self.program.may_stop_inside(lp);
        let (mut counts, mut limits) = (LoopCounts::default(), Vec::new());
        for (block, stay) in stays {
            let mut exit = Exit { lp, is_sole, mode, assumptions: Vec::new() };
            let stay = stay.filter(|_| self.program.is_in_every_iteration(block, lp));
            let limit = stay.map_or(Limit::UNKNOWN, |stay| self.limit_of(&mut exit, &stay));
            for assumption in exit.assumptions {
                if !counts.assumptions.contains(&assumption) {
                    counts.assumptions.push(assumption);
                }
            }
            counts.exits.push((block, limit.count()));
            limits.push(limit);
        }
        counts.whole = self.earliest(lp, &limits, true).count();
        counts
    }

    /// The limit of a loop that ends as soon as one of `limits` is reached. With `in_order`, a
    /// count may be poison if an earlier one is zero.
    fn earliest(&mut self, lp: LoopId, limits: &[Limit], in_order: bool) -> Limit {
        let counts: Vec<Count> = limits
            .iter()
            .filter(|&&limit| limit != Limit::Never)
            .map(|limit| limit.count())
            .collect();
        let mut least = |parts: List, in_order: bool| {
            let parts = self.at_common_width(&parts);
            (!parts.is_empty()).then(|| {
                if in_order {
                    self.sequential_umin(&parts)
                } else {
                    self.min_max(crate::MinMax::UMin, &parts)
                }
            })
        };
        match counts[..] {
            [] => Limit::Never,
            [only] => Limit::Reached(only),
            _ => {
                let constant_max =
                    least(counts.iter().filter_map(|count| count.constant_max).collect(), false);
                let symbolic_max =
                    least(counts.iter().filter_map(|count| count.symbolic_max).collect(), in_order);
                let exact =
                    symbolic_max.filter(|_| counts.iter().all(|count| count.exact.is_some()));
                self.completed(lp, Count { exact, constant_max, symbolic_max })
            }
        }
    }

    pub(crate) fn at_common_width(&mut self, counts: &[Expr]) -> List {
        let width = counts.iter().map(|&count| self.width(count)).max().unwrap_or(0);
        self.map_list(counts, |this, count| this.zero_extend(count, width))
    }

    /// Derives each part of a count from the others, where that says more.
    fn completed(&mut self, lp: LoopId, count: Count) -> Limit {
        let usable = |e: &Expr| !self.is_oversized(*e);
        let (exact, symbolic) = (count.exact.filter(usable), count.symbolic_max.filter(usable));
        let Some(symbolic) = exact.or(symbolic).or(count.constant_max) else {
            return Limit::UNKNOWN;
        };
        let most = self.bounds_at(Place::Entry(lp), symbolic).max(Sign::Unsigned);
        let maxima: List = [self.constant(most)].into_iter().chain(count.constant_max).collect();
        let maxima = self.at_common_width(&maxima);
        let most = self.min_max(crate::MinMax::UMin, &maxima);
        if self.is_zero(most) {
            return Limit::Reached(Count {
                exact: Some(most),
                constant_max: Some(most),
                symbolic_max: Some(most),
            });
        }
        Limit::Reached(Count { exact, constant_max: Some(most), symbolic_max: Some(symbolic) })
    }

    fn exactly(&mut self, lp: LoopId, exact: Expr, most: Option<Int>) -> Limit {
        let constant_max = most.map(|most| self.constant(most));
        self.completed(lp, Count { exact: Some(exact), constant_max, symbolic_max: None })
    }

    fn at_most(&mut self, lp: LoopId, most: Int) -> Limit {
        let constant_max = Some(self.constant(most));
        self.completed(lp, Count { constant_max, ..Count::default() })
    }
}
