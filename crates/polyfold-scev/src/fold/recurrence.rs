//! Chains of recurrences (Bachmann, Wang and Zima 1994) and their value at an iteration.
//!
//! `{a,+,b,+,c}` starts at `a` and grows by `{b,+,c}`, so in iteration `t` it is
//! `a + b·C(t,1) + c·C(t,2)`. A binomial coefficient needs a division by `k!`, which does not
//! exist modulo `2^w`. With `k! = 2^z · odd`, the falling factorial is taken in `w + z` bits and
//! shifted right by `z`, and the odd part is divided out by its inverse.

use polyfold_ir::{Int, LoopId};

use crate::evolution::Evolution;
use crate::expr::{Expr, List, Node, Operands};
use crate::range::Sign;

/// The highest degree whose value at an iteration is worked out.
const MAX_DEGREE: usize = 64;

/// A recurrence `{start,+,step}` of degree one.
#[derive(Clone, Copy)]
pub(crate) struct Affine {
    pub(crate) whole: Expr,
    pub(crate) lp: LoopId,
    pub(crate) start: Expr,
    pub(crate) step: Expr,
}

/// The number of factors two in `k!`.
pub(crate) fn factorial_twos(k: u32) -> u32 {
    k - k.count_ones()
}

/// The inverse, modulo `2^width`, of what is left of `k!` without its factors two.
pub(crate) fn inverse_odd_factorial(k: u32, width: u32) -> Int {
    let odd = (1..=k)
        .fold(Int::one(width), |odd, i| &odd * &Int::new(width, (i >> i.trailing_zeros()).into()));
    super::inverse(&odd)
}

impl Evolution<'_> {
    /// The recurrence of `lp` with these operands, which must be known before the loop is entered.
    /// Only the first may be a pointer.
    pub fn recurrence(&mut self, lp: LoopId, operands: &[Expr]) -> Expr {
        let mut operands = List::from_slice(operands);
        while operands.len() > 1 && self.is_zero(operands[operands.len() - 1]) {
            operands.pop();
        }
        match operands[..] {
            [start] => start,
            _ => {
                let scalar = self.exprs[operands[0]].scalar;
                self.intern(Node::Recurrence(lp, Operands(operands)), scalar)
            }
        }
    }

    pub(crate) fn as_affine(&self, e: Expr) -> Option<Affine> {
        match self.node(e) {
            Node::Recurrence(lp, operands) if operands.len() == 2 => {
                Some(Affine { whole: e, lp: *lp, start: operands[0], step: operands[1] })
            }
            _ => None,
        }
    }

    pub(crate) fn as_affine_in(&self, e: Expr, lp: LoopId) -> Option<Affine> {
        self.as_affine(e).filter(|affine| affine.lp == lp)
    }

    /// The operands of `e` as a chain of `lp`: just `e`, if it is known before the loop.
    pub(crate) fn as_chain(&self, e: Expr, lp: LoopId) -> Option<List> {
        match self.node(e) {
            Node::Recurrence(own, operands) if *own == lp => Some(operands.0.clone()),
            _ => self.is_known_before(e, lp).then(|| List::from_slice(&[e])),
        }
    }

    /// The value of the recurrence `e` in an iteration, which is unsigned, counts from zero and may
    /// have any width. `None` if `e` is no recurrence, or one of a degree above 64.
    pub fn at_iteration(&mut self, e: Expr, iteration: Expr) -> Option<Expr> {
        let Node::Recurrence(_, operands) = self.node(e).clone() else {
            return None;
        };
        if operands.len() > MAX_DEGREE + 1 {
            return None;
        }
        let mut terms = List::from_slice(&operands[..1]);
        for (k, &operand) in operands.iter().enumerate().skip(1) {
            let weight = self.binomial(iteration, k as u32, self.width(e));
            terms.push(self.mul(operand, weight));
        }
        Some(self.sum(&terms))
    }

    /// `C(n, k)` modulo `2^width`.
    fn binomial(&mut self, n: Expr, k: u32, width: u32) -> Expr {
        let twos = factorial_twos(k);
        let wide = width + twos;
        // In its own width `n - i` wraps only if `n < i`, and then an earlier factor is zero.
        let factors: List = (0..k)
            .map(|i| {
                let factor = self.offset(n, -i64::from(i));
                self.resize(factor, wide, Sign::Unsigned)
            })
            .collect();
        let (falling, power) =
            (self.product(&factors), self.constant(Int::power_of_two(wide, twos)));
        let shifted = self.udiv(falling, power);
        let shifted = self.truncate(shifted, width);
        self.scaled_product(&inverse_odd_factorial(k, width), &[shifted])
    }

    /// Rewrites each recurrence of `lp` in `e` from its operands. `None` if `e` also varies in the
    /// loop in another way.
    fn rewrite_chains(
        &mut self,
        e: Expr,
        lp: LoopId,
        mut change: impl FnMut(&mut Self, List) -> Expr,
    ) -> Option<Expr> {
        self.is_computable(e, lp).then(|| {
            self.rewrite(e, |this, part| match this.as_chain(part, lp)? {
                chain if chain.len() == 1 => Some(part),
                chain => Some(change(this, chain)),
            })
        })
    }

    /// The value of `e` in the first iteration of `lp`.
    pub(crate) fn initial_value(&mut self, e: Expr, lp: LoopId) -> Option<Expr> {
        self.rewrite_chains(e, lp, |_, chain| chain[0])
    }

    /// The value that `e` had one iteration of `lp` earlier.
    pub(crate) fn previous_value(&mut self, e: Expr, lp: LoopId) -> Option<Expr> {
        self.rewrite_chains(e, lp, |this, mut chain| {
            for i in (0..chain.len() - 1).rev() {
                chain[i] = this.sub(chain[i], chain[i + 1]);
            }
            this.recurrence(lp, &chain)
        })
    }
}
