//! Unsigned division and remainder.
//!
//! Division by a constant moves into a sum, product or recurrence only if that cannot wrap and
//! the parts divide exactly. A remainder has no node of its own: it is `x - (x / y)·y`, or the low
//! bits of `x` when `y` is a power of two.

use polyfold_ir::Int;

use crate::evolution::Evolution;
use crate::expr::{Expr, List, Node};
use crate::program::Scalar;
use crate::range::Sign;

/// The inverse of an odd number modulo `2^width`. Each Newton step doubles the correct bits.
pub(crate) fn inverse(odd: &Int) -> Int {
    let two = Int::new(odd.bits(), 2);
    (0..=odd.bits().ilog2()).fold(odd.clone(), |x, _| &x * &(&two - &(odd * &x)))
}

pub(crate) fn gcd(mut a: Int, mut b: Int) -> Int {
    while let Some(rest) = a.urem(&b) {
        (a, b) = (b, rest);
    }
    a
}

impl Evolution<'_> {
    /// The unsigned quotient `a / b`, rounded down. It has no value where `b` is zero.
    pub fn udiv(&mut self, a: Expr, b: Expr) -> Expr {
        let (a, b) = (self.address(a), self.address(b));
        let folded = match self.as_constant(b).cloned() {
            _ if self.is_zero(a) => Some(a),
            Some(divisor) if divisor.is_one() => Some(a),
            Some(divisor) if !divisor.is_zero() => {
                self.within_limits(&[a], |this| this.divide_by_constant(a, &divisor))
            }
            _ => None,
        };
        folded.unwrap_or_else(|| self.intern(Node::UDiv(a, b), Scalar::int(self.width(a))))
    }

    pub(crate) fn udiv_by(&mut self, a: Expr, divisor: Int) -> Expr {
        let divisor = self.constant(divisor);
        self.udiv(a, divisor)
    }

    /// `a / b`, for a caller who knows that nothing remains. Common factors then cancel.
    pub fn exact_udiv(&mut self, a: Expr, b: Expr) -> Expr {
        if !matches!(self.node(a), Node::Mul(_)) || !self.never_wraps(a, Sign::Unsigned) {
            return self.udiv(a, b);
        }
        let (coefficient, mut factors) = self.split_coefficient(a);
        if let Some(at) = factors.iter().position(|&factor| factor == b) {
            factors.remove(at);
            return self.scaled_product(&coefficient, &factors);
        }
        let reduced = self.as_constant(b).and_then(|divisor| {
            let common = gcd(coefficient.clone(), divisor.clone());
            coefficient.udiv(&common).zip(divisor.udiv(&common))
        });
        let Some((coefficient, divisor)) = reduced else {
            return self.udiv(a, b);
        };
        let dividend = self.scaled_product(&coefficient, &factors);
        self.udiv_by(dividend, divisor)
    }

    fn divide_by_constant(&mut self, a: Expr, divisor: &Int) -> Option<Expr> {
        match self.node(a).clone() {
            Node::Constant(value) => Some(self.constant(value.udiv(divisor)?)),
            Node::UDiv(inner, first) => Some(
                match self.as_constant(first).filter(|c| !c.is_zero())?.checked_mul(divisor, false)
                {
                    Some(both) => self.udiv_by(inner, both),
                    None => self.int(divisor.bits(), 0),
                },
            ),
            Node::Recurrence(..) => self.divide_recurrence(a, divisor),
            _ => self.divide_exactly(a, divisor),
        }
    }

    /// The `q` for which `e` is `q × divisor` without wrapping, if the form of `e` shows one.
    fn divide_exactly(&mut self, e: Expr, divisor: &Int) -> Option<Expr> {
        let node = self.node(e).clone();
        let quotient = match &node {
            Node::Constant(value) if value.urem(divisor)?.is_zero() => {
                return Some(self.constant(value.udiv(divisor)?));
            }
            Node::Mul(factors) => {
                let (at, part) = factors
                    .iter()
                    .enumerate()
                    .find_map(|(at, &f)| Some((at, self.divide_exactly(f, divisor)?)))?;
                let mut factors = factors.0.clone();
                factors[at] = part;
                factors
            }
            Node::Add(parts) | Node::Recurrence(_, parts) => parts
                .iter()
                .map(|&part| self.divide_exactly(part, divisor))
                .collect::<Option<List>>()?,
            _ => return None,
        };
        self.never_wraps(e, Sign::Unsigned).then(|| self.rebuild(e, &quotient, divisor.bits()))
    }

    fn divide_recurrence(&mut self, e: Expr, divisor: &Int) -> Option<Expr> {
        let affine = self.as_affine(e)?;
        let step = self.as_constant(affine.step)?.clone();
        if step.urem(divisor)?.is_zero() && self.never_wraps(e, Sign::Unsigned) {
            let parts =
                [self.udiv_by(affine.start, divisor.clone()), self.constant(step.udiv(divisor)?)];
            return Some(self.recurrence(affine.lp, &parts));
        }
        // If the step divides the divisor, what the start has beyond a multiple of the step never counts.
        let start = self.as_constant(affine.start)?.clone();
        let excess = start.urem(&step)?;
        if excess.is_zero()
            || !divisor.urem(&step)?.is_zero()
            || !self.never_wraps(e, Sign::Unsigned)
        {
            return None;
        }
        let start = self.constant(&start - &excess);
        let rounded = self.recurrence(affine.lp, &[start, affine.step]);
        Some(self.udiv_by(rounded, divisor.clone()))
    }

    /// `a / b` rounded up, in a form that cannot overflow: `min(a,1) + (a - min(a,1)) / b`.
    pub(crate) fn udiv_ceil(&mut self, a: Expr, b: Expr) -> Expr {
        let one = self.int(self.width(a), 1);
        let any = self.min_max(crate::MinMax::UMin, &[a, one]);
        let rest = self.sub(a, any);
        let quotient = self.udiv(rest, b);
        self.add(any, quotient)
    }

    /// The unsigned remainder of `a / b`.
    pub fn urem(&mut self, a: Expr, b: Expr) -> Expr {
        let a = self.address(a);
        if let Some(bits) = self.as_constant(b).and_then(Int::exact_log2) {
            return self.low_bits(a, bits);
        }
        let quotient = self.udiv(a, b);
        let multiple = self.mul(quotient, b);
        self.sub(a, multiple)
    }

    /// `e` with all but its lowest `bits` bits cleared.
    pub(crate) fn low_bits(&mut self, e: Expr, bits: u32) -> Expr {
        if bits == 0 {
            return self.int(self.width(e), 0);
        }
        let low = self.truncate(e, bits);
        self.zero_extend(low, self.width(e))
    }

    /// The dividend and divisor, if `e` is a remainder in the form `x - (x / y)·y`.
    pub(crate) fn as_urem(&mut self, e: Expr) -> Option<(Expr, Expr)> {
        let Node::Add(addends) = self.node(e).clone() else {
            return None;
        };
        addends.iter().find_map(|&addend| {
            let (coefficient, factors) = self.split_coefficient(addend);
            let quotient =
                *factors.iter().find(|&&factor| matches!(self.node(factor), Node::UDiv(..)))?;
            let cofactors: List =
                factors.iter().copied().filter(|&factor| factor != quotient).collect();
            if cofactors.is_empty() && coefficient.is_one() {
                return None;
            }
            let divisor = self.scaled_product(&-&coefficient, &cofactors);
            let rest: List = addends.iter().copied().filter(|&other| other != addend).collect();
            if rest.is_empty() || cofactors.len() + 1 != factors.len() {
                return None;
            }
            let dividend = self.intern_sorted(rest, Node::Add);
            (self.udiv(dividend, divisor) == quotient).then_some((dividend, divisor))
        })
    }
}
