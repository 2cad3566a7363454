//! Sums.
//!
//! A sum is taken apart into a constant and terms `coefficient × factors`, and like terms are
//! collected. A term `c × (a + b)` is multiplied out only if that brings like terms together.
//! Then a factor that two terms share is pulled out (`n·i + n·j` is `n·(i + j)`), and the
//! recurrence of the latest loop absorbs the others of that loop and all that is known before it.

use polyfold_ir::Int;
use smallvec::SmallVec;

use crate::evolution::Evolution;
use crate::expr::{Expr, List, Node};

/// Sums with more terms than this are not searched for shared factors, and not flattened.
const MAX_TERMS: usize = 128;

struct Term {
    coefficient: Int,
    factors: List,
    /// The term as an expression, while it is unchanged.
    whole: Option<Expr>,
}

struct Terms {
    constant: Int,
    list: SmallVec<[Term; 4]>,
    /// How often two terms or two constants became one.
    merges: usize,
}

impl Evolution<'_> {
    /// `a + b`.
    pub fn add(&mut self, a: Expr, b: Expr) -> Expr {
        self.sum(&[a, b])
    }

    /// `a - b`. A pointer that is subtracted counts as its address, and then so does `a`;
    /// see also [`Evolution::pointer_difference`].
    pub fn sub(&mut self, a: Expr, b: Expr) -> Expr {
        if a == b {
            return self.int(self.width(a), 0);
        }
        let (a, b) = if self.is_pointer(b) { (self.address(a), self.address(b)) } else { (a, b) };
        let negated = self.negate(b);
        self.add(a, negated)
    }

    pub(crate) fn offset(&mut self, e: Expr, amount: i64) -> Expr {
        let amount = self.int(self.width(e), amount);
        self.add(e, amount)
    }

    /// The bitwise complement, `-1 - e`.
    pub(crate) fn not(&mut self, e: Expr) -> Expr {
        let negated = self.negate(e);
        self.offset(negated, -1)
    }

    /// The sum of one or more operands, of which at most one is a pointer.
    pub fn sum(&mut self, operands: &[Expr]) -> Expr {
        if let [only] = *operands {
            return only;
        }
        debug_assert!(
            operands.iter().all(|&e| self.width(e) == self.width(operands[0])),
            "operands differ in width"
        );
        self.within_limits(operands, |this| Some(this.fold_sum(operands)))
            .unwrap_or_else(|| self.intern_sorted(operands.into(), Node::Add))
    }

    /// The constant term of `e`, and the rest if there is any.
    pub(crate) fn split_constant(&mut self, e: Expr) -> (Int, Option<Expr>) {
        match self.node(e) {
            Node::Constant(value) => return (value.clone(), None),
            Node::Add(operands) => {
                if let Some(value) = self.as_constant(operands[0]).cloned() {
                    return (value, Some(self.intern_sorted(operands[1..].into(), Node::Add)));
                }
            }
            _ => {}
        }
        (Int::zero(self.width(e)), Some(e))
    }

    /// The constant factor of `e`, and its other factors.
    pub(crate) fn split_coefficient(&self, e: Expr) -> (Int, List) {
        let factors = match self.node(e) {
            Node::Mul(factors) => &factors[..],
            _ => std::slice::from_ref(&e),
        };
        match self.as_constant(factors[0]) {
            Some(coefficient) => (coefficient.clone(), factors[1..].into()),
            None => (Int::one(self.width(e)), factors.into()),
        }
    }

    fn fold_sum(&mut self, operands: &[Expr]) -> Expr {
        let mut terms = self.collect_terms(operands, false);
        if terms.list.iter().any(|term| self.as_scaled_sum(&term.factors).is_some()) {
            let opened = self.collect_terms(operands, true);
            if opened.merges > terms.merges {
                terms = opened;
            }
        }
        terms.list.retain(|term| !term.coefficient.is_zero());
        let factored = self.pull_out_shared_factor(&mut terms);
        let mut parts = List::new();
        if !terms.constant.is_zero() || terms.list.is_empty() {
            parts.push(self.constant(terms.constant.clone()));
        }
        // A rebuilt term may have turned into a sum or a constant, which calls for another round.
        let mut unsettled = factored;
        for term in &terms.list {
            let part =
                term.whole.unwrap_or_else(|| self.scaled_product(&term.coefficient, &term.factors));
            unsettled |=
                term.whole.is_none() && matches!(self.node(part), Node::Add(_) | Node::Constant(_));
            parts.push(part);
        }
        if unsettled {
            return self.sum(&parts);
        }
        self.absorb_addends(&parts).unwrap_or_else(|| self.intern_sorted(parts, Node::Add))
    }

    fn as_scaled_sum(&self, factors: &[Expr]) -> Option<&[Expr]> {
        match (factors, self.node(factors[0])) {
            ([_], Node::Add(addends)) if addends.len() <= MAX_TERMS => Some(addends),
            _ => None,
        }
    }

    fn collect_terms(&self, operands: &[Expr], open_scaled: bool) -> Terms {
        let width = self.width(operands[0]);
        let mut terms = Terms { constant: Int::zero(width), list: SmallVec::new(), merges: 0 };
        for &operand in operands {
            self.collect_term(operand, &Int::one(width), open_scaled, &mut terms);
        }
        terms
    }

    fn collect_term(&self, e: Expr, scale: &Int, open_scaled: bool, terms: &mut Terms) {
        let (own, factors) = self.split_coefficient(e);
        let coefficient = &own * scale;
        if factors.is_empty() {
            terms.merges += usize::from(!terms.constant.is_zero() && !coefficient.is_zero());
            terms.constant = &terms.constant + &coefficient;
        } else if let Some(addends) =
            self.as_scaled_sum(&factors).filter(|_| open_scaled || coefficient.is_one())
        {
            addends
                .iter()
                .for_each(|&addend| self.collect_term(addend, &coefficient, open_scaled, terms));
        } else if let Some(like) = terms.list.iter_mut().find(|term| term.factors == factors) {
            like.coefficient = &like.coefficient + &coefficient;
            like.whole = None;
            terms.merges += 1;
        } else {
            terms.list.push(Term { coefficient, factors, whole: scale.is_one().then_some(e) });
        }
    }

    /// Joins all terms that have one factor in common, if some two do.
    fn pull_out_shared_factor(&mut self, terms: &mut Terms) -> bool {
        let list = &mut terms.list;
        let users =
            |factor: &Expr| list.iter().filter(|term| term.factors.contains(factor)).count();
        let products = list.iter().filter(|term| term.factors.len() > 1 && list.len() <= MAX_TERMS);
        let shared = products.flat_map(|term| &term.factors).filter(|factor| users(factor) > 1);
        let Some(&shared) = shared.min_by(|&&a, &&b| self.canonical_order(a, b)) else {
            return false;
        };
        let mut cofactors = List::new();
        list.retain(|term| {
            let Some(at) = term.factors.iter().position(|&factor| factor == shared) else {
                return true;
            };
            term.factors.remove(at);
            cofactors.push(self.scaled_product(&term.coefficient, &term.factors));
            false
        });
        let cofactor = self.sum(&cofactors);
        let coefficient = Int::one(self.width(shared));
        list.push(Term {
            coefficient,
            factors: List::from_slice(&[shared, cofactor]),
            whole: None,
        });
        true
    }

    /// `{a,+,b} + {c,+,d} + x` is `{a+c+x,+,b+d}`, if `x` is known before the loop.
    fn absorb_addends(&mut self, parts: &[Expr]) -> Option<Expr> {
        let lp = self.absorbing_loop(parts)?;
        let (mut columns, mut rest) =
            (SmallVec::<[List; 2]>::from_elem(List::new(), 1), List::new());
        for &part in parts {
            match self.node(part) {
                Node::Recurrence(own, operands) if *own == lp => {
                    columns.resize(columns.len().max(operands.len()), List::new());
                    columns
                        .iter_mut()
                        .zip(operands.iter())
                        .for_each(|(column, &operand)| column.push(operand));
                }
                _ if self.is_known_before(part, lp) => columns[0].push(part),
                _ => rest.push(part),
            }
        }
        let operands: List = columns.iter().map(|column| self.sum(column)).collect();
        rest.push(self.recurrence(lp, &operands));
        Some(self.sum(&rest))
    }
}
