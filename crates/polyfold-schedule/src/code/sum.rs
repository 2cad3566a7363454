//! Linear combinations of expressions: the normal form through which expressions are folded.

use presburger::Int;

use super::{Expr, Op};

/// `constant + Σ factor * atom`, where the atoms differ and no factor is zero.
#[derive(Clone, Debug)]
pub(super) struct Sum {
    pub(super) terms: Vec<(Int, Expr)>,
    pub(super) constant: Int,
}

impl Sum {
    pub(super) fn constant(constant: Int) -> Sum {
        Sum { terms: Vec::new(), constant }
    }

    pub(super) fn of(expr: &Expr) -> Sum {
        Sum::constant(Int::ZERO).plus(&Int::ONE, expr)
    }

    pub(super) fn difference(left: &Expr, right: &Expr) -> Sum {
        Sum::of(left).plus(&Int::from(-1), right)
    }

    /// Returns `self + factor * expr`.
    pub(super) fn plus(mut self, factor: &Int, expr: &Expr) -> Sum {
        match expr {
            Expr::Int(value) => self.constant = &self.constant + &(factor * value),
            Expr::Neg(inner) => return self.plus(&-factor, inner),
            Expr::Binary(Op::Add, left, right) => {
                return self.plus(factor, left).plus(factor, right);
            }
            Expr::Binary(Op::Sub, left, right) => {
                return self.plus(factor, left).plus(&-factor, right);
            }
            Expr::Binary(Op::Mul, left, right) => match (left.as_int(), right.as_int()) {
                (Some(scale), _) => return self.plus(&(factor * scale), right),
                (_, Some(scale)) => return self.plus(&(factor * scale), left),
                _ => self.add_atom(factor, expr),
            },
            _ => self.add_atom(factor, expr),
        }
        self
    }

    fn add_atom(&mut self, factor: &Int, atom: &Expr) {
        match self.terms.iter_mut().find(|(_, known)| known == atom) {
            Some((total, _)) => *total = &*total + factor,
            None => self.terms.push((factor.clone(), atom.clone())),
        }
        self.terms.retain(|(factor, _)| !factor.is_zero());
    }

    pub(super) fn as_constant(&self) -> Option<&Int> {
        self.terms.is_empty().then_some(&self.constant)
    }

    pub(super) fn negated(self) -> Sum {
        let terms = self.terms.into_iter().map(|(factor, atom)| (-factor, atom)).collect();
        Sum { terms, constant: -self.constant }
    }

    /// Returns `(left, right)` with `self = left - right`, positive factors, and the constant on the right.
    pub(super) fn sides(self) -> (Sum, Sum) {
        let (left, right) = self.terms.into_iter().partition(|(factor, _)| factor.is_positive());
        (
            Sum { terms: left, constant: Int::ZERO },
            Sum { terms: right, constant: self.constant }.negated(),
        )
    }

    pub(super) fn into_expr(mut self) -> Expr {
        // Lead with something positive, so that `n - i` needs no negation.
        if let Some(first) = self.terms.iter().position(|(factor, _)| factor.is_positive()) {
            self.terms[..=first].rotate_right(1);
        }
        let mut total = None;
        if self.constant.is_positive()
            && self.terms.first().is_some_and(|(factor, _)| factor.is_negative())
        {
            total = Some(Expr::Int(std::mem::replace(&mut self.constant, Int::ZERO)));
        }
        let op = |factor: &Int| {
            if factor.is_negative() { Op::Sub } else { Op::Add }
        };
        for (factor, atom) in self.terms {
            total = Some(match total {
                None => scaled(factor, atom),
                Some(total) => Expr::binary(op(&factor), total, scaled(factor.abs(), atom)),
            });
        }
        match total {
            None => Expr::Int(self.constant),
            Some(total) if self.constant.is_zero() => total,
            Some(total) => Expr::binary(op(&self.constant), total, Expr::Int(self.constant.abs())),
        }
    }
}

fn scaled(factor: Int, atom: Expr) -> Expr {
    match factor.to_i64() {
        Some(1) => atom,
        Some(-1) => Expr::Neg(Box::new(atom)),
        _ => Expr::binary(Op::Mul, Expr::Int(factor), atom),
    }
}
