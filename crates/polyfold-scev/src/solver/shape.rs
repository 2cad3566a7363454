//! Which expressions the solver can take apart, decided by syntax before any set is built.
//!
//! In `for (i = a; i % 5 != f(a); i++)`, `i` is a counter, `i % 5` a remainder by a constant, and `a` and
//! `f(a)` are parameters. With `i * i` in its place the loop would be declined at once.

use hashbrown::HashSet;
use num_bigint::BigInt;
use polyfold_ir::{BinaryOp, Int, LoopId, Op, ValueId};

use crate::condition::{Comparison, Condition};
use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, List, MinMax, Node};
use crate::flags::NoWrap;
use crate::fold::Affine;
use crate::range::Sign;

/// The most subexpressions in one problem.
const MAX_PARTS: usize = 64;
/// The widest integers in a problem.
const MAX_WIDTH: u32 = 256;
/// A counter is followed until it repeats itself if that takes at most so many laps of its type.
const MAX_LAPS: u32 = 3;

/// The outermost operation of an expression, as the solver sees it.
pub(super) enum Shape {
    Constant(Int),
    /// A parameter.
    Atom,
    /// The sum, which is exact under the readings that the flags name.
    Sum(List, NoWrap),
    Scaled(Int, Expr, NoWrap),
    Counter(Affine, Int),
    /// The number that the operand is under a reading, brought to this width.
    Resized(Expr, Sign),
    /// A division or remainder by a constant, or an arithmetic shift.
    Divided(BinaryOp, Expr, BigInt),
    Extreme(MinMax, List),
    Choice(Condition, Expr, Expr),
}

impl Evolution<'_> {
    /// `None` if `e` varies in the `counted` loop in a way that is not affine.
    pub(super) fn shape(&mut self, e: Expr, counted: Option<LoopId>) -> Option<Shape> {
        let is_fixed = counted.is_some_and(|lp| self.is_known_before(e, lp));
        let shape = match self.node(e).clone() {
            Node::Constant(value) => Some(Shape::Constant(value)),
            Node::Add(parts) => match self.as_urem(e) {
                Some(_) if is_fixed => None,
                Some((dividend, divisor)) => self.divided(BinaryOp::URem, dividend, divisor),
                None => Some(Shape::Sum(parts.0, self.flags(e))),
            },
            Node::Mul(factors) => self.as_constant(factors[0]).cloned().map(|factor| {
                let flags = self.flags(e).when(factors.len() == 2);
                Shape::Scaled(factor, self.product(&factors[1..]), flags)
            }),
            Node::Cast(CastKind::ZeroExtend, inner) => Some(Shape::Resized(inner, Sign::Unsigned)),
            Node::Cast(CastKind::SignExtend, inner) => Some(Shape::Resized(inner, Sign::Signed)),
            // A count reads better in terms of an outer counter than of that loop's iteration.
            Node::Recurrence(..) if is_fixed => {
                let (base, offset) = self.split_offset(e);
                (base != e).then(|| {
                    Shape::Sum([self.constant(offset), base].into_iter().collect(), NoWrap::empty())
                })
            }
            _ if is_fixed => None,
            Node::Recurrence(lp, _) if counted.is_none_or(|counted| counted == lp) => {
                self.as_affine(e).and_then(|affine| {
                    Some(Shape::Counter(affine, self.as_constant(affine.step)?.clone()))
                })
            }
            Node::Cast(CastKind::Truncate, inner) => Some(Shape::Resized(inner, Sign::Unsigned)),
            Node::UDiv(dividend, divisor) => self.divided(BinaryOp::UDiv, dividend, divisor),
            Node::MinMax(kind, parts) => Some(Shape::Extreme(kind, parts.0)),
            Node::SequentialUMin(parts) => Some(Shape::Extreme(MinMax::UMin, parts.0)),
            Node::Unknown(value) => self.instruction_shape(value, counted),
            _ => None,
        };
        shape.or((is_fixed || counted.is_none()).then_some(Shape::Atom))
    }

    fn divided(&self, op: BinaryOp, dividend: Expr, divisor: Expr) -> Option<Shape> {
        let divisor = self.as_constant(divisor)?;
        let divisor = match op {
            BinaryOp::AShr => {
                BigInt::from(1)
                    << divisor.to_u64().filter(|&amount| amount < divisor.bits().into())?
            }
            _ if divisor.is_zero() => return None,
            BinaryOp::UDiv | BinaryOp::URem => divisor.unsigned(),
            _ => divisor.signed(),
        };
        Some(Shape::Divided(op, dividend, divisor))
    }

    /// The instructions that have no expression, and yet are affine piece by piece.
    fn instruction_shape(&mut self, value: ValueId, counted: Option<LoopId>) -> Option<Shape> {
        let function = self.program.function;
        self.program
            .block_at(self.program.definition(value))
            .filter(|_| function.ty(value).is_int())?;
        let scoped = |this: &mut Self, e| counted.map_or(e, |lp| this.at_scope(e, Some(lp)));
        let operand = |this: &mut Self, value| this.of(value).map(|e| scoped(this, e));
        let (test, if_true, if_false) = match *function.op(value)? {
            Op::Binary { op, lhs, rhs } => {
                let [a, b] = [operand(self, lhs)?, operand(self, rhs)?];
                let mut is_bit = |e| self.bounds(e).max(Sign::Unsigned).active_bits() <= 1;
                return match op {
                    BinaryOp::SDiv | BinaryOp::SRem | BinaryOp::AShr => self.divided(op, a, b),
                    BinaryOp::And | BinaryOp::Or if is_bit(a) && is_bit(b) => Some(Shape::Extreme(
                        MinMax::new(Sign::Unsigned, op == BinaryOp::Or),
                        List::from_slice(&[a, b]),
                    )),
                    _ => None,
                };
            }
            Op::ICmp { lhs, .. } if self.program.is_numeric(lhs) => {
                (value, self.int(1, 1), self.int(1, 0))
            }
            Op::Select { condition, if_true, if_false } => {
                (condition, operand(self, if_true)?, operand(self, if_false)?)
            }
            _ => return None,
        };
        let own = self.unknown(value);
        let condition = self
            .condition(test)
            .map(&mut |comparison| Condition::Compare(comparison.map(|e| scoped(self, e))));
        // Past the limits of nesting, a comparison stands for itself.
        let is_circular =
            matches!(condition, Condition::Compare(comparison) if comparison.lhs == own);
        (!is_circular).then_some(Shape::Choice(condition, if_true, if_false))
    }
}

/// What the comparisons of one problem are made of.
#[derive(Clone)]
pub(super) struct Survey {
    pub(super) counted: Option<LoopId>,
    seen: HashSet<Expr>,
    /// The parameters, and the loops whose iterations are parameters.
    pub(super) atoms: HashSet<Expr>,
    pub(super) loops: HashSet<LoopId>,
    /// The reading of the first ordered comparison. Equalities use it too.
    pub(super) sign: Option<Sign>,
    /// The last iteration of the counted loop that is looked at.
    pub(super) horizon: BigInt,
    /// After so many iterations, the counters that may wrap all repeat themselves.
    pub(super) period: BigInt,
    /// The width of the widest counter.
    pub(super) width: u32,
}

impl Survey {
    pub(super) fn new(counted: Option<LoopId>) -> Self {
        Self {
            counted,
            seen: HashSet::new(),
            atoms: HashSet::new(),
            loops: HashSet::new(),
            sign: None,
            horizon: BigInt::ZERO,
            period: 1.into(),
            width: 1,
        }
    }

    /// Takes in `comparison` if it can be encoded, and else stays as it was.
    pub(super) fn admits(&mut self, evolution: &mut Evolution<'_>, comparison: Comparison) -> bool {
        let mut trial = self.clone();
        let admitted = trial.comparison(evolution, comparison);
        if admitted {
            *self = trial;
        }
        admitted
    }

    fn comparison(&mut self, evolution: &mut Evolution<'_>, comparison: Comparison) -> bool {
        self.sign = self.sign.or(comparison.order().map(|order| order.sign));
        self.expr(evolution, comparison.lhs) && self.expr(evolution, comparison.rhs)
    }

    fn condition(&mut self, evolution: &mut Evolution<'_>, condition: &Condition) -> bool {
        match condition {
            Condition::Constant(_) => true,
            Condition::Compare(comparison) => self.comparison(evolution, *comparison),
            Condition::Join(join) => join.parts.iter().all(|part| self.condition(evolution, part)),
        }
    }

    fn expr(&mut self, evolution: &mut Evolution<'_>, e: Expr) -> bool {
        if !self.seen.insert(e) {
            return true;
        }
        if self.seen.len() > MAX_PARTS || evolution.width(e) > MAX_WIDTH || evolution.is_pointer(e)
        {
            return false;
        }
        match evolution.shape(e, self.counted) {
            None => false,
            Some(Shape::Constant(_)) => true,
            Some(Shape::Atom) => self.atoms.insert(e),
            Some(Shape::Sum(parts, _) | Shape::Extreme(_, parts)) => {
                parts.iter().all(|&part| self.expr(evolution, part))
            }
            Some(
                Shape::Scaled(_, inner, _) | Shape::Resized(inner, _) | Shape::Divided(_, inner, _),
            ) => self.expr(evolution, inner),
            Some(Shape::Choice(test, a, b)) => {
                self.condition(evolution, &test)
                    && self.expr(evolution, a)
                    && self.expr(evolution, b)
            }
            Some(Shape::Counter(counter, step)) => {
                self.loops.insert(counter.lp);
                self.follow(&step, evolution.flags(e).intersects(NoWrap::SIGNED | NoWrap::MIXED));
                self.expr(evolution, counter.start)
            }
        }
    }

    /// Moves the horizon out to where a counter repeats itself, or else has made one lap.
    fn follow(&mut self, step: &Int, is_flagged: bool) {
        let (width, stride) = (step.bits(), step.abs().unsigned());
        let (lap, period) =
            (BigInt::from(1) << width, BigInt::from(1) << (width - step.trailing_zeros()));
        let repeats_soon = !is_flagged && &period * &stride <= &lap * MAX_LAPS;
        let last: BigInt =
            if repeats_soon { &period - 1 } else { (lap - 1) / stride + u8::from(!is_flagged) };
        self.horizon = last.max(self.horizon.clone());
        self.width = self.width.max(width);
        if !is_flagged {
            self.period = period.max(self.period.clone());
        }
    }
}
