//! Products.
//!
//! Products are flat, with their constants multiplied together. A recurrence absorbs the factors
//! that are known before its loop, and two recurrences of one loop multiply into one of higher
//! degree. A constant is distributed over a sum only where the result is no larger.

use polyfold_ir::{Int, LoopId};

use crate::evolution::Evolution;
use crate::expr::{Expr, List, Node};

/// Products are flattened only up to this many factors, since repeated squaring doubles them.
const MAX_FACTORS: usize = 32;
/// The most operands that a product of recurrences may get.
const MAX_CHAIN: usize = 8;

impl Evolution<'_> {
    /// `a × b`.
    pub fn mul(&mut self, a: Expr, b: Expr) -> Expr {
        self.product(&[a, b])
    }

    /// `-e`.
    pub fn negate(&mut self, e: Expr) -> Expr {
        self.scaled_product(&Int::all_ones(self.width(e)), &[e])
    }

    pub(crate) fn scaled_product(&mut self, coefficient: &Int, factors: &[Expr]) -> Expr {
        let mut operands = List::from_slice(factors);
        if !coefficient.is_one() || factors.is_empty() {
            operands.push(self.constant(coefficient.clone()));
        }
        self.product(&operands)
    }

    /// The product of one or more operands. A pointer among several counts as its address.
    pub fn product(&mut self, operands: &[Expr]) -> Expr {
        if let [only] = *operands {
            return only;
        }
        debug_assert!(
            operands.iter().all(|&e| self.width(e) == self.width(operands[0])),
            "operands differ in width"
        );
        let operands = self.map_list(operands, Self::address);
        self.within_limits(&operands, |this| Some(this.fold_product(&operands)))
            .unwrap_or_else(|| self.intern_sorted(operands, Node::Mul))
    }

    fn fold_product(&mut self, operands: &[Expr]) -> Expr {
        let (mut coefficient, mut factors) = (Int::one(self.width(operands[0])), List::new());
        for &operand in operands {
            let (own, inner) = self.split_coefficient(operand);
            if inner.len() > 1 && factors.len() + inner.len() > MAX_FACTORS {
                factors.push(operand);
            } else {
                coefficient = &coefficient * &own;
                factors.extend(inner);
            }
        }
        if coefficient.is_zero() || factors.is_empty() {
            return self.constant(coefficient);
        }
        if !coefficient.is_one() {
            if let [sum] = factors[..]
                && self.distributes(&coefficient, sum)
            {
                return self.map_operands(sum, |this, addend| {
                    this.scaled_product(&coefficient, &[addend])
                });
            }
            factors.push(self.constant(coefficient));
        }
        self.absorb_factors(&factors).unwrap_or_else(|| self.intern_sorted(factors, Node::Mul))
    }

    /// Whether `e` is a sum in which `coefficient` would merge with another constant.
    fn distributes(&self, coefficient: &Int, e: Expr) -> bool {
        let Node::Add(addends) = self.node(e) else {
            return false;
        };
        let cancels_negation = |&addend: &Expr| {
            let (own, factors) = self.split_coefficient(addend);
            factors.is_empty()
                || (own.is_all_ones() && factors.len() == 1)
                || matches!(self.node(addend), Node::Recurrence(..))
        };
        (addends.len() == 2 && self.holds_constant(e))
            || (coefficient.is_all_ones() && addends.iter().any(cancels_negation))
    }

    fn holds_constant(&self, e: Expr) -> bool {
        match self.node(e) {
            Node::Constant(_) => true,
            Node::Add(operands) | Node::Mul(operands) => {
                operands.iter().any(|&operand| self.holds_constant(operand))
            }
            _ => false,
        }
    }

    fn absorb_factors(&mut self, factors: &[Expr]) -> Option<Expr> {
        let lp = self.absorbing_loop(factors)?;
        let (mut chain, mut early, mut rest) = (List::new(), List::new(), List::new());
        for &factor in factors {
            match self.node(factor).clone() {
                Node::Recurrence(own, operands) if own == lp && chain.is_empty() => {
                    chain = operands.0
                }
                Node::Recurrence(own, operands)
                    if own == lp && chain.len() + operands.len() - 1 <= MAX_CHAIN =>
                {
                    chain = self.multiply_chains(&chain, &operands);
                }
                _ if self.is_known_before(factor, lp) => early.push(factor),
                _ => rest.push(factor),
            }
        }
        if rest.len() + 1 == factors.len() {
            return None;
        }
        if !early.is_empty() {
            let scale = self.product(&early);
            chain = self.map_list(&chain, |this, operand| this.mul(scale, operand));
        }
        rest.push(self.recurrence(lp, &chain));
        Some(self.product(&rest))
    }

    /// Chains are polynomials in the binomial basis, where
    /// `C(t,i)·C(t,j)` is the sum over `k` of `C(k,i)·C(i,k-j)·C(t,k)`.
    fn multiply_chains(&mut self, left: &[Expr], right: &[Expr]) -> List {
        let choose =
            |n: usize, k: usize| (0..k).fold(1, |c, m| c * (n - m) as i128 / (m as i128 + 1));
        let mut columns = vec![List::new(); left.len() + right.len() - 1];
        for (i, &a) in left.iter().enumerate() {
            for (j, &b) in right.iter().enumerate() {
                for (k, column) in columns.iter_mut().enumerate().take(i + j + 1).skip(i.max(j)) {
                    let weight = Int::new(self.width(a), choose(k, i) * choose(i, k - j));
                    column.push(self.scaled_product(&weight, &[a, b]));
                }
            }
        }
        columns.iter().map(|column| self.sum(column)).collect()
    }

    /// The latest loop whose recurrence can absorb another of `operands`.
    pub(super) fn absorbing_loop(&self, operands: &[Expr]) -> Option<LoopId> {
        let loop_of = |e: Expr| match self.node(e) {
            Node::Recurrence(lp, _) => Some(*lp),
            _ => None,
        };
        let absorbs = |lp: LoopId| {
            operands
                .iter()
                .filter(|&&other| loop_of(other) == Some(lp) || self.is_known_before(other, lp))
                .count()
                > 1
        };
        let candidates = operands.iter().filter(|&&e| loop_of(e).is_some_and(absorbs));
        loop_of(*candidates.max_by_key(|&&e| self.exprs[e].birth)?)
    }
}
