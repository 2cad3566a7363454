//! Expressions as piecewise quasi-affine functions, and conditions as sets.
//!
//! The one dimension is the iteration of the counted loop, and all else is a parameter. An
//! operation is computed on unbounded integers and then brought into its type's window, with one
//! piece for each lap that it can be in; only if those are many does it take a floor.
//!
//! Where a flag rules out wrapping, the unbounded result stands. It is then wrong only in
//! iterations that never begin, or in which it is poison and so decides nothing.

use hashbrown::HashMap;
use num_bigint::BigInt;
use polyfold_ir::{BinaryOp, IntPredicate, LoopId};
use presburger::{Aff, Error, Id, Int, PwAff, Set, Space, Tuple};

use super::shape::{Shape, Survey};
use crate::condition::{Comparison, Condition, Place};
use crate::evolution::Evolution;
use crate::expr::Expr;
use crate::flags::NoWrap;
use crate::range::Sign;

pub(super) type Result<T> = std::result::Result<T, Error>;

/// The most laps that get a piece each.
const MAX_LAPS: i64 = 5;
/// The most guards that are taken into the context.
const MAX_GUARDS: usize = 8;

pub(super) struct Parameter {
    pub(super) id: Id,
    pub(super) value: Expr,
    pub(super) sign: Sign,
}

pub(super) struct Encoder<'e, 'f> {
    pub(super) evolution: &'e mut Evolution<'f>,
    place: Place,
    survey: Survey,
    space: Space,
    /// What is known of the parameters, and the horizon.
    pub(super) context: Set,
    pub(super) parameters: Vec<Parameter>,
    values: HashMap<(Expr, Sign), PwAff>,
}

fn number(value: &polyfold_ir::Int, sign: Sign) -> Int {
    if sign.is_signed() { value.signed() } else { value.unsigned() }.into()
}

/// The least and the greatest value of `aff` on `set`, if there are both.
pub(super) fn extent(aff: &Aff, set: &Set) -> Result<Option<(Int, Int)>> {
    Ok(set.min_value(aff)?.value().zip(set.max_value(aff)?.value()))
}

impl<'e, 'f> Encoder<'e, 'f> {
    /// An encoder for what `survey` has admitted, under the guards of `place` that bear on it.
    pub(super) fn new(
        evolution: &'e mut Evolution<'f>,
        place: Place,
        survey: Survey,
    ) -> Result<Self> {
        let space = Space::set(Tuple::anonymous(1));
        let context = Set::universe(space.clone())?
            .lower_bound(0, 0)?
            .upper_bound(0, survey.horizon.clone())?;
        let mut encoder = Self {
            evolution,
            place,
            survey,
            space,
            context,
            parameters: Vec::new(),
            values: HashMap::new(),
        };
        for guard in encoder.related_guards() {
            encoder.context = encoder.set(&Condition::Compare(guard))?.coalesce()?;
        }
        Ok(encoder)
    }

    /// The guards that share a parameter with the problem, or with a guard that does.
    fn related_guards(&mut self) -> Vec<Comparison> {
        let mut others = Vec::new();
        for &guard in &self.evolution.guards(self.place).comparisons {
            let mut own = Survey::new(self.survey.counted);
            if own.admits(self.evolution, guard) && (own.counted.is_none() || own.loops.is_empty())
            {
                others.push((guard, own));
            }
        }
        let (mut related, survey) = (Vec::new(), &mut self.survey);
        while related.len() < MAX_GUARDS
            && let Some(at) = others.iter().position(|(_, own)| {
                !own.atoms.is_disjoint(&survey.atoms) || !own.loops.is_disjoint(&survey.loops)
            })
        {
            let (guard, own) = others.remove(at);
            survey.atoms.extend(own.atoms);
            survey.loops.extend(own.loops);
            related.push(guard);
        }
        related
    }

    /// The part of the context where `condition` holds.
    pub(super) fn set(&mut self, condition: &Condition) -> Result<Set> {
        let set = match condition {
            Condition::Constant(true) => self.context.clone(),
            Condition::Constant(false) => Set::empty(self.space.clone())?,
            Condition::Compare(comparison) => self.compare(*comparison)?,
            Condition::Join(join) => {
                let mut joined = self.set(&join.parts[0])?;
                for part in &join.parts[1..] {
                    let part = self.set(part)?;
                    joined =
                        if join.all { joined.intersect(&part)? } else { joined.union(&part)? };
                }
                joined
            }
        };
        set.intersect(&self.context)
    }

    fn compare(&mut self, comparison: Comparison) -> Result<Set> {
        if let Some(order) = comparison.order() {
            let (low, high) =
                (self.value(order.low, order.sign)?, self.value(order.high, order.sign)?);
            return if order.strict { low.lt_set(&high) } else { low.le_set(&high) };
        }
        let sign = self.survey.sign.unwrap_or(Sign::Unsigned);
        let (lhs, rhs) = (self.value(comparison.lhs, sign)?, self.value(comparison.rhs, sign)?);
        if comparison.predicate == IntPredicate::Eq { lhs.eq_set(&rhs) } else { lhs.ne_set(&rhs) }
    }

    fn constant(&self, value: Int) -> Result<Aff> {
        Aff::constant_on(&self.space, value)
    }

    /// The number that `e` is under a reading.
    fn value(&mut self, e: Expr, sign: Sign) -> Result<PwAff> {
        if let Some(known) = self.values.get(&(e, sign)) {
            return Ok(known.clone());
        }
        let value = match self.unbounded(e, sign)? {
            (value, true) => value,
            (value, false) => self.wrapped(&value, e, sign)?,
        };
        self.values.insert((e, sign), value.clone());
        Ok(value)
    }

    /// A number congruent to `e`, and whether it is sure to be the one that `sign` reads.
    fn unbounded(&mut self, e: Expr, sign: Sign) -> Result<(PwAff, bool)> {
        let shape = self.evolution.shape(e, self.survey.counted);
        Ok(match shape.ok_or_else(|| Error::limit("an expression is not affine"))? {
            Shape::Constant(value) => (self.constant(number(&value, sign))?.into(), true),
            Shape::Atom => self.parameter(e, sign)?,
            Shape::Sum(parts, flags) => {
                let is_exact = flags.contains(NoWrap::of(sign));
                let mut sum = PwAff::from(self.constant(Int::ZERO)?);
                for part in parts {
                    let is_offset = !is_exact && self.evolution.as_constant(part).is_some();
                    sum =
                        sum.add(&self.value(part, if is_offset { Sign::Signed } else { sign })?)?;
                }
                (sum, is_exact)
            }
            Shape::Scaled(factor, inner, flags) => {
                let is_exact = flags.contains(NoWrap::of(sign));
                let factor = number(&factor, if is_exact { sign } else { Sign::Signed });
                (self.value(inner, sign)?.scale(factor)?, is_exact)
            }
            Shape::Counter(counter, step) => {
                let flags = self.evolution.flags(e);
                let reading = [sign, sign.other()]
                    .into_iter()
                    .find(|&reading| flags.contains(NoWrap::walking(reading)));
                let travel = self.iteration(counter.lp)?.scale(step.signed());
                (
                    self.value(counter.start, reading.unwrap_or(sign))?.add(&travel.into())?,
                    reading == Some(sign),
                )
            }
            Shape::Resized(inner, reading) => {
                let widens = self.evolution.width(inner) < self.evolution.width(e);
                let reading = if widens { reading } else { sign };
                (self.value(inner, reading)?, widens && (sign.is_signed() || !reading.is_signed()))
            }
            Shape::Divided(op, dividend, divisor) => {
                let is_unsigned = matches!(op, BinaryOp::UDiv | BinaryOp::URem);
                let dividend =
                    self.value(dividend, if is_unsigned { Sign::Unsigned } else { Sign::Signed })?;
                let result = match op {
                    BinaryOp::SDiv => dividend.div_toward_zero(divisor)?,
                    BinaryOp::SRem => dividend.rem_toward_zero(divisor)?,
                    BinaryOp::URem => dividend.modulo(divisor)?,
                    _ => dividend.scale_down(divisor)?.floor()?,
                };
                (result, is_unsigned != sign.is_signed())
            }
            Shape::Extreme(kind, parts) => {
                let mut best = self.value(parts[0], kind.sign())?;
                for &part in &parts[1..] {
                    let part = self.value(part, kind.sign())?;
                    best = if kind.is_max() { best.max(&part)? } else { best.min(&part)? };
                }
                (best, kind.sign() == sign)
            }
            Shape::Choice(test, if_true, if_false) => {
                let (if_true, if_false) = (self.value(if_true, sign)?, self.value(if_false, sign)?);
                (PwAff::select(&self.set(&test)?, &if_true, &if_false)?, true)
            }
        })
    }

    fn bounded_parameter(&mut self, id: &Id, low: Int, high: Option<Int>) -> Result<Aff> {
        let parameter = Aff::var(&self.space.with_params([id.clone()]), id)?;
        self.context = self.context.intersect(&parameter.ge_set(&self.constant(low)?)?)?;
        if let Some(high) = high {
            self.context = self.context.intersect(&parameter.le_set(&self.constant(high)?)?)?;
        }
        Ok(parameter)
    }

    /// `e` as a parameter, which keeps the reading of its first use.
    fn parameter(&mut self, e: Expr, sign: Sign) -> Result<(PwAff, bool)> {
        if self.parameters.iter().any(|known| known.value == e)
            && let Some(other) = self.values.get(&(e, sign.other()))
        {
            return Ok((other.clone(), false));
        }
        let (id, bounds) = (
            Id::new(format!("p{}", self.parameters.len())),
            self.evolution.bounds_at(self.place, e),
        );
        let parameter = self.bounded_parameter(
            &id,
            number(&bounds.min(sign), sign),
            Some(number(&bounds.max(sign), sign)),
        )?;
        self.parameters.push(Parameter { id, value: e, sign });
        Ok((parameter.into(), true))
    }

    fn iteration(&mut self, lp: LoopId) -> Result<Aff> {
        if self.survey.counted.is_some() {
            return Aff::var(&self.space, 0);
        }
        let last = self.evolution.iteration_limit(lp).map(|last| last.unsigned().into());
        self.bounded_parameter(&Id::new(format!("t{}", lp.index())), Int::ZERO, last)
    }

    /// Brings `value`, which is congruent to `e`, into the window of `sign`.
    fn wrapped(&mut self, value: &PwAff, e: Expr, sign: Sign) -> Result<PwAff> {
        let width = self.evolution.width(e);
        let (low, lap) = (number(&sign.lowest(width), sign), Int::from(BigInt::from(1) << width));
        let inside = value.intersect_domain(&self.context)?;
        let mut result = inside.intersect_domain(&Set::empty(self.space.clone())?)?;
        for (set, aff) in inside.pieces() {
            let above_low = aff.add_constant(-&low);
            let laps = extent(&above_low, set)?
                .map(|(least, most)| (least.div_floor(&lap), most.div_floor(&lap)));
            let Some((mut number, last)) = laps.filter(|(first, last)| last - first < MAX_LAPS)
            else {
                if self.survey.counted.is_some_and(|lp| self.evolution.is_known_before(e, lp)) {
                    return self.opaque(e, sign);
                }
                result = result
                    .union_add(&PwAff::new(set, above_low.modulo(&lap)?.add_constant(&low))?)?;
                continue;
            };
            while number <= last {
                let start = &number * &lap;
                let window = above_low
                    .ge_set(&self.constant(start.clone())?)?
                    .intersect(&above_low.lt_set(&self.constant(&start + &lap)?)?)?;
                result = result
                    .union_add(&PwAff::new(&set.intersect(&window)?, aff.add_constant(-start))?)?;
                number += 1;
            }
        }
        Ok(result)
    }

    /// A fixed value that wraps too often is better left whole.
    fn opaque(&mut self, e: Expr, sign: Sign) -> Result<PwAff> {
        match self.parameter(e, sign)? {
            (value, true) => Ok(value),
            (value, false) => self.wrapped(&value, e, sign),
        }
    }
}
