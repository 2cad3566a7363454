//! The bounds of a recurrence: how far it can travel from its start.
//!
//! An affine recurrence moves at most `|step| × limit`, where the limit bounds the iterations of
//! its loop. If the start leaves that much room before a wrapping point, it does not wrap there.
//! The limit comes from the loop's count, and from any counter of the loop that is known not to
//! wrap: `{0,+,4}<nsw>` in 32 bits leaves room for fewer than `2^29` iterations.

use polyfold_ir::{Int, LoopId, Op};

use crate::bounds::Bounds;
use crate::condition::Place;
use crate::evolution::Evolution;
use crate::expr::{Expr, Node};
use crate::flags::NoWrap;
use crate::fold::Affine;
use crate::range::{Range, Sign};

/// The bounds of `start + step × t` for `t` up to `limit`, with the flags that this shows.
fn travel(start: &Bounds, step: &Bounds, limit: &Int) -> Bounds {
    let (width, zero) = (start.width(), Int::zero(start.width()));
    let mut bounds = Bounds::full(width);
    if limit.active_bits() > width {
        return bounds;
    }
    let limit = limit.zext_or_trunc(width);
    let distance = |step: Int| step.abs().checked_mul(&limit, false);
    let down = distance(Sign::Signed.lesser(step.min(Sign::Signed), zero.clone()));
    let up = distance(Sign::Signed.greater(step.max(Sign::Signed), zero.clone()));
    let has_room = |sign: Sign, down: &Int, up: &Int| {
        down.cmp_unsigned(&(&start.min(sign) - &sign.lowest(width))).is_le()
            && up.cmp_unsigned(&(&sign.highest(width) - &start.max(sign))).is_le()
    };
    if let (Some(down), Some(up)) = (down, up) {
        bounds = Bounds::by_sign(0, |sign| start.range(sign).widen(&down, &up));
        bounds.flags = NoWrap::SELF;
        bounds.flags |= NoWrap::SIGNED.when(has_room(Sign::Signed, &down, &up));
        bounds.flags |= NoWrap::MIXED.when(has_room(Sign::Unsigned, &down, &up));
    }
    if let Some(up) = step.max(Sign::Unsigned).checked_mul(&limit, false) {
        bounds = bounds.within(start.range(Sign::Unsigned).widen(&zero, &up));
        bounds.flags |= NoWrap::UNSIGNED.when(has_room(Sign::Unsigned, &zero, &up));
    }
    bounds
}

/// Cuts `bounds` at the start, on the side from which a recurrence that does not wrap moves away.
fn keep_direction(mut bounds: Bounds, operands: &[Bounds]) -> Bounds {
    let (start, steps) = (&operands[0], &operands[1..]);
    let rises = steps.iter().all(Bounds::is_non_negative);
    let falls = steps
        .iter()
        .all(|step| step.max(Sign::Signed).cmp_signed(&Int::zero(step.width())).is_le());
    let mut flags = bounds.flags;
    let from_zero = flags.contains(NoWrap::SELF) && start.as_single().is_some_and(Int::is_zero);
    if rises
        && (from_zero
            || flags.contains(NoWrap::MIXED)
            || (flags.contains(NoWrap::SIGNED) && start.is_non_negative()))
    {
        flags |= NoWrap::UNSIGNED;
    }
    if rises && flags.contains(NoWrap::UNSIGNED) {
        flags |= NoWrap::MIXED;
    }
    for (sign, flag) in [(Sign::Signed, NoWrap::SIGNED), (Sign::Unsigned, NoWrap::MIXED)] {
        if flags.contains(flag) && rises {
            bounds = bounds.within(Range::at_least(sign, start.min(sign)));
        } else if flags.contains(flag) && falls {
            bounds = bounds.within(Range::at_most(sign, start.max(sign)));
        }
    }
    if flags.contains(NoWrap::UNSIGNED) {
        bounds = bounds.within(Range::at_least(Sign::Unsigned, start.min(Sign::Unsigned)));
    }
    if bounds.is_non_negative() && flags.intersects(NoWrap::SIGNED | NoWrap::MIXED) {
        flags |= NoWrap::SIGNED | NoWrap::MIXED;
    }
    if !flags.is_empty() {
        flags |= NoWrap::SELF;
    }
    bounds.flags = flags;
    bounds
}

impl Evolution<'_> {
    pub(super) fn recurrence_bounds(
        &mut self,
        place: Place,
        e: Expr,
        lp: LoopId,
        operands: &[Bounds],
    ) -> Bounds {
        let mut bounds = Bounds::full(self.width(e));
        if let Some(affine) = self.as_affine(e) {
            if let Some(limit) = self.iteration_limit(lp) {
                bounds = travel(&operands[0], &operands[1], &limit);
                if let Some(by_case) = self.travel_by_case(place, affine, &limit) {
                    bounds = bounds.narrow(&by_case);
                    bounds.flags |= by_case.flags;
                }
            }
            if let Some(range) = self.caches.learned_ranges.get(&e) {
                bounds = bounds.within(range.clone());
            }
            bounds.flags |= self.exprs[e].flags;
            if self.has_short_step(affine) {
                bounds.flags |= NoWrap::SELF;
            }
            bounds = keep_direction(bounds, operands);
        }
        bounds.zeros = operands.iter().map(|operand| operand.zeros).min().unwrap_or(0);
        bounds
    }

    /// Records a range that holds wherever the recurrence `e` has a value.
    pub(crate) fn learn_range(&mut self, e: Expr, range: Range) {
        let known =
            self.caches.learned_ranges.entry(e).or_insert_with(|| Range::full(range.width()));
        if !range.includes(known) {
            *known = range.narrow(known, Sign::Signed);
            self.caches.bounds.remove(&(Place::Anywhere, e));
        }
    }

    /// Where one condition selects both start and step, as in a loop that runs either way, each
    /// case is bounded on its own.
    fn travel_by_case(&mut self, place: Place, affine: Affine, limit: &Int) -> Option<Bounds> {
        let function = self.program.function;
        let select = |this: &Self, e: Expr| match *this.node(e) {
            Node::Unknown(value) => match *function.op(value)? {
                Op::Select { condition, if_true, if_false } => {
                    Some((condition, [function.as_int(if_true)?, function.as_int(if_false)?]))
                }
                _ => None,
            },
            _ => None,
        };
        let (chooser, _) =
            select(self, self.find(affine.step, |part| select(self, part).is_some())?)?;
        let [first, second] = [0, 1].map(|case| {
            let [start, step] = [affine.start, affine.step].map(|e| {
                let chosen = self.rewrite(e, |this, part| {
                    let (_, arms) =
                        select(this, part).filter(|(condition, _)| *condition == chooser)?;
                    Some(this.constant(arms[case].clone()))
                });
                self.bounds_at(place, chosen)
            });
            travel(&start, &step, limit)
        });
        let mut either = first.union(&second);
        either.flags = first.flags & second.flags;
        Some(either)
    }

    /// The last iteration of `lp`, counted from zero, in which a recurrence can have a value.
    pub(crate) fn iteration_limit(&mut self, lp: LoopId) -> Option<Int> {
        if self.skips_loop(lp) {
            return self.recall(|caches| &mut caches.iteration_limits, &lp).flatten();
        }
        self.guessing(
            |caches| &mut caches.iteration_limits,
            lp,
            None,
            Option::is_some,
            |this| {
                let phis = this.program.function.phis(this.program.header(lp));
                let mut limits: Vec<Int> =
                    phis.iter().filter_map(|&phi| this.room_for_steps(phi, lp)).collect();
                limits.extend(
                    this.proved_count(lp)
                        .constant_max
                        .and_then(|max| this.as_constant(max).cloned()),
                );
                let width = limits.iter().map(Int::bits).max()?;
                limits.into_iter().map(|limit| limit.zext_or_trunc(width)).min_by(Int::cmp_unsigned)
            },
        )
    }

    /// How often `phi` can step without the wrapping that its flags rule out.
    fn room_for_steps(&mut self, phi: polyfold_ir::ValueId, lp: LoopId) -> Option<Int> {
        let affine = self.of(phi).and_then(|e| self.as_affine_in(e, lp))?;
        let (flags, step) =
            (self.exprs[affine.whole].flags, self.as_constant(affine.step)?.clone());
        let (start, width) = (self.bounds(affine.start), step.bits());
        let room = |sign: Sign| match step.is_negative() {
            true => &start.max(sign) - &sign.lowest(width),
            false => &sign.highest(width) - &start.min(sign),
        };
        let rooms = [
            flags.contains(NoWrap::SIGNED).then(|| room(Sign::Signed)),
            flags.contains(NoWrap::MIXED).then(|| room(Sign::Unsigned)),
            (!flags.is_empty()).then(|| Int::all_ones(width)),
        ];
        rooms.into_iter().flatten().min_by(Int::cmp_unsigned)?.udiv(&step.abs())
    }
}
