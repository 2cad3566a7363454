//! The congruence that a set puts on one dimension, given the others.

use std::sync::Arc;

use super::equalities;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::system::{Floor, System};

/// `x = offset/denominator (mod step)`, where the quotient is an integer on the set. A step of zero
/// fixes `x`.
pub(crate) struct Congruence {
    pub(crate) step: Int,
    pub(crate) offset: Row,
    pub(crate) denominator: Int,
}

impl Congruence {
    fn trivial() -> Congruence {
        Congruence { step: Int::ONE, offset: Row::default(), denominator: Int::ONE }
    }

    /// From `a·x + f + m·locals = 0`: with `g = gcd(a, m)`, `x = -(a/g)⁻¹·f/g (mod m/g)`.
    fn of(equality: &Row, dim: usize, dims: usize) -> Congruence {
        let modulus = equality
            .columns_from(dims)
            .fold(Int::ZERO, |gcd, column| gcd.gcd(&equality.get(column)));
        let Floor { numerator: mut offset, denominator: coefficient } =
            Floor::solving(&equality.prefix(dims), dim);
        let denominator = coefficient.gcd(&modulus);
        let step = modulus.div_floor(&denominator);
        offset.scale(&coefficient.div_floor(&denominator).inverse_modulo(&step));
        Congruence { step, offset, denominator }
    }

    /// Both at once, by the Chinese remainder theorem.
    fn and(mut self, other: Congruence) -> Congruence {
        let common = self.step.gcd(&other.step);
        let (own, theirs) = (self.step.div_floor(&common), other.step.div_floor(&common));
        // A multiple of `own` that is 1 modulo `theirs`.
        let weight = own.inverse_modulo(&theirs) * &own;
        self.offset.combine(
            &((Int::ONE - &weight) * &other.denominator),
            &(weight * &self.denominator),
            &other.offset,
        );
        Congruence {
            step: self.step * theirs,
            offset: self.offset,
            denominator: self.denominator * other.denominator,
        }
        .reduced()
    }

    /// One that each implies.
    fn or(self, other: Congruence) -> Congruence {
        let mut gap = self.offset.clone();
        gap.combine(&other.denominator, &-&self.denominator, &other.offset);
        let mut denominator = &self.denominator * &other.denominator;
        gap.cancel(&mut denominator);
        if !denominator.is_one() {
            return Congruence::trivial();
        }
        Congruence { step: gap.gcd_with(&gap.constant).gcd(&self.step).gcd(&other.step), ..self }
            .reduced()
    }

    fn reduced(mut self) -> Congruence {
        if self.step.is_one() {
            return Congruence::trivial();
        }
        if !self.step.is_zero() {
            self.offset = self.offset.residue(&(&self.step * &self.denominator));
        }
        self.offset.cancel(&mut self.denominator);
        self
    }
}

pub(crate) fn stride(disjuncts: &[Arc<System>], dim: usize) -> Result<Congruence> {
    let of_disjunct = |system: &Arc<System>| {
        let equalities = || system.equalities().iter().filter(|row| row.involves(dim));
        if let Some(fixed) = equalities().find(|row| row.only_column().is_some()) {
            return Congruence {
                step: Int::ZERO,
                offset: Floor::solving(fixed, dim).numerator,
                denominator: Int::ONE,
            };
        }
        let congruences = equalities()
            .filter(|row| row.end() > system.dims())
            .map(|row| Congruence::of(row, dim, system.dims()));
        congruences.fold(Congruence::trivial(), Congruence::and)
    };
    let common = equalities::detect(disjuncts)?.iter().map(of_disjunct).reduce(Congruence::or);
    Ok(common.filter(|common| !common.step.is_zero()).unwrap_or_else(Congruence::trivial))
}
