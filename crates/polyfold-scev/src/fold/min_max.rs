//! Minima and maxima, and the sequential unsigned minimum.
//!
//! Nests of one kind are flat, and an operand that another is known to beat is dropped.
//!
//! `a umin_seq b` is zero when `a` is, even if `b` is poison. It is the plain minimum if `a`
//! cannot be zero, or if `b` can be poison only when `a` is.

use polyfold_ir::ValueId;

use crate::condition::{Comparison, Place};
use crate::evolution::Evolution;
use crate::expr::{Expr, List, MinMax, Node, Operands};
use crate::program::Scalar;
use crate::range::Sign;

/// With more operands than this, they are not compared in pairs.
const MAX_COMPARED: usize = 8;

impl Evolution<'_> {
    /// The minimum or maximum of one or more operands. Pointers mixed with integers count as addresses.
    pub fn min_max(&mut self, kind: MinMax, operands: &[Expr]) -> Expr {
        let mixed = operands.iter().any(|&operand| !self.is_pointer(operand));
        let (mut flat, mut constant) = (List::new(), None);
        for &operand in operands {
            let operand = if mixed { self.address(operand) } else { operand };
            let parts = match self.node(operand) {
                Node::MinMax(own, parts) if *own == kind && !self.is_oversized(operand) => {
                    &parts[..]
                }
                _ => std::slice::from_ref(&operand),
            };
            for &part in parts {
                if let Some(value) = self.as_constant(part) {
                    constant =
                        Some(kind.pick(constant.unwrap_or_else(|| value.clone()), value.clone()));
                } else if !flat.contains(&part) {
                    flat.push(part);
                }
            }
        }
        flat.sort_unstable_by(|&a, &b| self.canonical_order(a, b));
        if let Some(constant) = constant {
            flat.insert(0, self.constant(constant));
        }
        let folded = self.within_limits(operands, |this| {
            let contenders = this.drop_beaten(kind, flat.clone());
            Some(this.intern_sorted(contenders, |list| Node::MinMax(kind, list)))
        });
        folded.unwrap_or_else(|| self.intern_sorted(flat, |list| Node::MinMax(kind, list)))
    }

    fn drop_beaten(&mut self, kind: MinMax, mut operands: List) -> List {
        for at in
            (0..operands.len()).rev().filter(|_| operands.len() <= MAX_COMPARED).collect::<Vec<_>>()
        {
            let loser = operands[at];
            let beaten = operands.iter().any(|&winner| {
                let (low, high) = if kind.is_max() { (loser, winner) } else { (winner, loser) };
                winner != loser
                    && self.proves(Place::Anywhere, Comparison::at_most(kind.sign(), low, high))
            });
            if beaten {
                operands.remove(at);
            }
        }
        operands
    }

    /// The unsigned minimum of one or more operands, taken from the left and stopping at zero.
    pub fn sequential_umin(&mut self, operands: &[Expr]) -> Expr {
        let mut kept = List::new();
        for &operand in operands {
            let operand = self.address(operand);
            match self.node(operand).clone() {
                Node::SequentialUMin(parts) => {
                    parts.iter().for_each(|&part| self.append_sequential(&mut kept, part))
                }
                _ => self.append_sequential(&mut kept, operand),
            }
        }
        match kept[..] {
            [only] => only,
            _ => self
                .intern(Node::SequentialUMin(Operands(kept)), Scalar::int(self.width(operands[0]))),
        }
    }

    fn append_sequential(&mut self, kept: &mut List, next: Expr) {
        let Some(&last) = kept.last() else {
            return kept.push(next);
        };
        let parts = |this: &Self, e: Expr| match this.node(e) {
            Node::MinMax(MinMax::UMin, parts) => parts.0.clone(),
            _ => List::from_slice(&[e]),
        };
        let mut fresh = parts(self, next);
        fresh.retain(|part| !kept.iter().any(|&earlier| parts(self, earlier).contains(part)));
        if fresh.is_empty() {
            return;
        }
        let next = self.intern_sorted(fresh, |list| Node::MinMax(MinMax::UMin, list));
        if self.is_non_zero(last) || self.is_poison_only_with(next, &[last]) {
            kept.pop();
            let merged = self.min_max(MinMax::UMin, &[last, next]);
            self.append_sequential(kept, merged);
        } else if !self.proves(Place::Anywhere, Comparison::at_most(Sign::Unsigned, last, next)) {
            kept.push(next);
        }
    }

    /// Whether each unknown that might poison `e` is sure to poison one of `witnesses`.
    pub(crate) fn is_poison_only_with(&self, e: Expr, witnesses: &[Expr]) -> bool {
        let is_witnessed = |source| {
            witnesses
                .iter()
                .any(|&witness| !self.is_oversized(witness) && self.is_poisoned_by(witness, source))
        };
        let escapes = |part| match *self.node(part) {
            Node::Unknown(value) => !self.program.is_poison_only_from(value, &is_witnessed),
            _ => false,
        };
        self.find(e, escapes).is_none()
    }

    fn is_poisoned_by(&self, e: Expr, value: ValueId) -> bool {
        match self.node(e) {
            Node::Unknown(own) => self.program.is_poisoned_by(*own, value),
            Node::SequentialUMin(parts) => self.is_poisoned_by(parts[0], value),
            node => node.operands().iter().any(|&operand| self.is_poisoned_by(operand, value)),
        }
    }
}
