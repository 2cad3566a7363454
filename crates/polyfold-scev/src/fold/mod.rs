//! Constructors that fold to canonical form, one module for each family of operations.
//!
//! Every fold preserves the value modulo `2^width`. None takes no-wrap flags: those are facts
//! about the result, which `facts::wrap` proves or is told afterwards.
//!
//! Operands of one operation must have one width; that is the caller's duty, as in IR.

mod division;
mod extension;
mod min_max;
mod pointer;
mod product;
mod recurrence;
mod sum;
mod truncation;

use hashbrown::HashMap;

pub(crate) use division::{gcd, inverse};
pub(crate) use recurrence::{Affine, factorial_twos, inverse_odd_factorial};

use crate::evolution::Evolution;
use crate::expr::{CastKind, Expr, List, Node};

/// Folds in progress at one time. Deeper operations are interned as they are.
const MAX_FOLD_DEPTH: u32 = 32;

impl Evolution<'_> {
    /// Runs `fold`, unless folds are nested too deeply or an operand is too large.
    fn within_limits(
        &mut self,
        operands: &[Expr],
        fold: impl FnOnce(&mut Self) -> Option<Expr>,
    ) -> Option<Expr> {
        if self.fold_depth >= MAX_FOLD_DEPTH
            || operands.iter().any(|&operand| self.is_oversized(operand))
        {
            return None;
        }
        self.fold_depth += 1;
        let folded = fold(self);
        self.fold_depth -= 1;
        folded
    }

    pub(crate) fn map_list(
        &mut self,
        list: &[Expr],
        mut change: impl FnMut(&mut Self, Expr) -> Expr,
    ) -> List {
        list.iter().map(|&e| change(self, e)).collect()
    }

    /// The operation of `e` on changed operands of the same widths, folded anew.
    pub(crate) fn map_operands(
        &mut self,
        e: Expr,
        change: impl FnMut(&mut Self, Expr) -> Expr,
    ) -> Expr {
        let old = self.operands(e);
        let new = self.map_list(&old, change);
        if new == old.0 { e } else { self.rebuild(e, &new, self.width(e)) }
    }

    /// The operation of `e` on other operands. `width` is the target of a cast.
    fn rebuild(&mut self, e: Expr, operands: &[Expr], width: u32) -> Expr {
        self.rebuild_node(&self.node(e).clone(), operands, width)
    }

    pub(crate) fn rebuild_node(&mut self, node: &Node, operands: &[Expr], width: u32) -> Expr {
        match *node {
            Node::Constant(ref value) => self.constant(value.clone()),
            Node::VScale => self.vscale(width),
            Node::Unknown(value) => self.unknown(value),
            Node::Cast(CastKind::PtrToInt, _) => self.address(operands[0]),
            Node::Cast(CastKind::Truncate, _) => self.truncate(operands[0], width),
            Node::Cast(CastKind::ZeroExtend, _) => self.zero_extend(operands[0], width),
            Node::Cast(CastKind::SignExtend, _) => self.sign_extend(operands[0], width),
            Node::Add(_) => self.sum(operands),
            Node::Mul(_) => self.product(operands),
            Node::UDiv(..) => self.udiv(operands[0], operands[1]),
            Node::Recurrence(lp, _) => self.recurrence(lp, operands),
            Node::MinMax(kind, _) => self.min_max(kind, operands),
            Node::SequentialUMin(_) => self.sequential_umin(operands),
        }
    }

    /// Replaces subexpressions, from the outside in, and folds the result.
    ///
    /// Where `rule` returns an expression of the same type, that takes the place of its argument;
    /// elsewhere the operands are rewritten. A shared subexpression is visited once.
    pub fn rewrite(
        &mut self,
        e: Expr,
        mut rule: impl FnMut(&mut Self, Expr) -> Option<Expr>,
    ) -> Expr {
        self.rewrite_shared(e, &mut rule, &mut HashMap::new())
    }

    fn rewrite_shared(
        &mut self,
        e: Expr,
        rule: &mut dyn FnMut(&mut Self, Expr) -> Option<Expr>,
        done: &mut HashMap<Expr, Expr>,
    ) -> Expr {
        if let Some(&known) = done.get(&e) {
            return known;
        }
        let result = match rule(self, e) {
            Some(replacement) => replacement,
            None => self.map_operands(e, |this, operand| this.rewrite_shared(operand, rule, done)),
        };
        done.insert(e, result);
        result
    }
}
