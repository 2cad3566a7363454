//! Polynomials by cases, and what a machine's arithmetic makes of them.
//!
//! The *form* of an integer or a pointer is given by [`Cases`]: polynomials in counters and parameters,
//! each valid on a set of iterations. That of `max(i - 1, 0)` is `i - 1` where `i >= 1`, and `0`
//! elsewhere. It is right only if `i - 1` does not wrap, which is a [`Claim`] among its preconditions.

mod arithmetic;
mod comparison;
mod decision;
#[cfg(test)]
mod tests;
mod truth;

use std::rc::Rc;

use polyfold_ir::ValueId;
use presburger::{Error, Set};

pub(crate) use self::arithmetic::{Arithmetic, NARROW_BITS, leans_positive, number, window};
pub(crate) use self::decision::Stake;
pub(crate) use self::truth::{Relation, Truth};
use crate::Assumption;
use crate::polynomial::{Atom, Polynomial};

/// The most pieces of a form.
const MAX_PIECES: usize = 12;

/// The most terms of a piece.
const MAX_TERMS: usize = 96;

/// The highest degree of a piece.
const MAX_DEGREE: usize = 6;

/// The most claims on which a form may rest.
const MAX_CLAIMS: usize = 128;

/// The statement that a polynomial is not negative.
#[derive(Clone, Debug)]
pub(crate) struct Claim {
    pub(crate) value: Polynomial,
    /// The iterations that it concerns, among those in which its site runs.
    pub(crate) when: Set,
    pub(crate) assumption: Assumption,
    /// The instruction at which it must hold; without one, wherever its form is used.
    pub(crate) site: Option<ValueId>,
}

/// What must be true for a form to be right. None of it reaches the guard unless the form is used.
#[derive(Clone, Debug, Default)]
pub(crate) struct Preconditions {
    pub(crate) claims: Vec<Rc<Claim>>,
    /// The memory locations that the region must not change, each by its representative, and the
    /// loads from tables.
    pub(crate) locations: Vec<ValueId>,
}

impl Preconditions {
    pub(crate) fn is_empty(&self) -> bool {
        self.claims.is_empty() && self.locations.is_empty()
    }

    /// Returns whether they guess at the outcome of a check, and so serve no other purpose.
    pub(crate) fn foresee_a_check(&self) -> bool {
        self.claims.iter().any(|claim| claim.assumption == Assumption::NoPanic)
    }

    pub(crate) fn claim(&mut self, value: Polynomial, when: &Set, assumption: Assumption) {
        let when = when.clone();
        self.claims.push(Rc::new(Claim { value, when, assumption, site: None }));
    }

    fn has(&self, claim: &Rc<Claim>) -> bool {
        self.claims.iter().any(|own| Rc::ptr_eq(own, claim))
    }

    /// Returns the preconditions without the claims that `other` makes too.
    pub(crate) fn beyond(&self, other: &Preconditions) -> Preconditions {
        let mut rest = self.clone();
        rest.claims.retain(|claim| !other.has(claim));
        rest
    }

    pub(crate) fn add(&mut self, other: &Preconditions) {
        for claim in &other.claims {
            if !self.has(claim) {
                self.claims.push(claim.clone());
            }
        }
        self.locations.extend(&other.locations);
        self.locations.sort_unstable();
        self.locations.dedup();
    }

    /// Returns the preconditions of a form that matters only on `set`.
    pub(crate) fn within(&self, set: &Set) -> Result<Preconditions, Error> {
        let mut narrowed = self.clone();
        if !set.is_obviously_universe() {
            for claim in narrowed.claims.iter_mut().filter(|claim| claim.site.is_none()) {
                Rc::make_mut(claim).when = claim.when.intersect(set)?;
            }
        }
        Ok(narrowed)
    }

    /// Gives a site to the claims that have none.
    pub(crate) fn pin(&mut self, site: ValueId) {
        for claim in self.claims.iter_mut().filter(|claim| claim.site.is_none()) {
            Rc::make_mut(claim).site = Some(site);
        }
    }

    pub(crate) fn is_too_large(&self) -> bool {
        self.claims.len() > MAX_CLAIMS
    }
}

/// One of some [`Cases`].
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub(crate) when: Set,
    /// For a pointer, what `value` counts bytes from. One into a row has an [`Atom::Entry`] instead.
    pub(crate) base: Option<ValueId>,
    pub(crate) value: Polynomial,
}

/// A value modulo its width. The pieces cover the iterations in which the value is computed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cases {
    pub(crate) pieces: Vec<Piece>,
    pub(crate) preconditions: Preconditions,
    /// Whether pieces may overlap, and data chooses among them.
    pub(crate) uncertain: bool,
}

impl Cases {
    /// Returns whether counters and parameters determine the value.
    pub(crate) fn is_closed(&self) -> bool {
        !self.uncertain && self.pieces.iter().all(|piece| piece.value.is_closed())
    }

    /// Returns whether counters, parameters and the contents of tables determine the value.
    pub(crate) fn is_determined(&self) -> bool {
        !self.uncertain && self.pieces.iter().all(|piece| piece.value.is_determined())
    }

    /// Returns whether it is closed, and holds whatever the checks in the region do.
    pub(crate) fn is_predictable(&self) -> bool {
        self.is_closed() && !self.preconditions.foresee_a_check()
    }

    /// Returns the only piece.
    pub(crate) fn single(&self) -> Option<&Piece> {
        self.pieces.first().filter(|_| self.pieces.len() == 1)
    }

    pub(crate) fn varies(&self) -> bool {
        self.pieces.iter().any(|piece| piece.value.varies())
    }

    pub(crate) fn map(mut self, image: impl Fn(&Polynomial) -> Polynomial) -> Cases {
        for piece in &mut self.pieces {
            piece.value = image(&piece.value);
        }
        self
    }

    pub(crate) fn try_map(
        mut self,
        image: impl Fn(&Polynomial) -> Option<Polynomial>,
    ) -> Option<Cases> {
        for piece in &mut self.pieces {
            piece.value = image(&piece.value)?;
        }
        Some(self)
    }

    /// Returns a form without pieces that rests on all that two forms rest on.
    pub(crate) fn blank(&self, other: &Cases) -> Cases {
        let mut preconditions = self.preconditions.clone();
        preconditions.add(&other.preconditions);
        let uncertain = self.uncertain || other.uncertain;
        Cases { pieces: Vec::new(), preconditions, uncertain }
    }

    /// Adds a piece, unless it is empty where `known` holds.
    pub(crate) fn push(&mut self, piece: Piece, known: &Set) -> Result<(), Error> {
        if piece.when.is_obviously_universe() || !piece.when.is_disjoint(known)? {
            self.pieces.push(piece);
        }
        Ok(())
    }

    /// Adds the pieces of `other` as far as they lie in `set`.
    pub(crate) fn adopt(&mut self, other: &Cases, set: &Set, known: &Set) -> Result<(), Error> {
        self.preconditions.add(&other.preconditions.within(set)?);
        self.uncertain |= other.uncertain;
        for piece in &other.pieces {
            let when = piece.when.intersect(set)?;
            self.push(Piece { when, ..piece.clone() }, known)?;
        }
        Ok(())
    }

    /// Returns each pair of pieces that can apply together, and where it does.
    pub(crate) fn pairs<'f>(
        &'f self,
        other: &'f Cases,
        known: &Set,
    ) -> Result<Vec<(Set, &'f Piece, &'f Piece)>, Error> {
        let mut pairs = Vec::new();
        let crossing = self.pieces.len() > 1 && other.pieces.len() > 1;
        for left in &self.pieces {
            for right in &other.pieces {
                let when = left.when.intersect(&right.when)?;
                if !crossing || !when.is_disjoint(known)? {
                    pairs.push((when, left, right));
                }
            }
        }
        Ok(pairs)
    }

    /// Applies an operation to each pair of pieces. A pointer keeps its base.
    pub(crate) fn combine(
        &self,
        other: &Cases,
        known: &Set,
        operation: impl Fn(&Polynomial, &Polynomial) -> Polynomial,
    ) -> Result<Cases, Error> {
        let mut result = self.blank(other);
        for (when, left, right) in self.pairs(other, known)? {
            let (base, value) = (left.base.or(right.base), operation(&left.value, &right.value));
            result.pieces.push(Piece { when, base, value });
        }
        Ok(result)
    }

    /// Gives a piece that applies only in the first iteration of a loop the polynomial of another,
    /// if that has the same value there. Iterators that skip or step start with such a case.
    pub(crate) fn absorb_first_iteration(&mut self, depth: usize) -> Result<(), Error> {
        let counter = Atom::Counter(depth);
        for at in 0..self.pieces.len() {
            let Piece { when, base, value } = &self.pieces[at];
            let continues = |other: &&Piece| {
                other.base == *base
                    && other.value != *value
                    && (&other.value - value).substitute(&counter, &Polynomial::ZERO).is_zero()
            };
            if let Some(other) = self.pieces.iter().find(continues)
                && when.lower_bound(depth, 1)?.is_empty()?
            {
                self.pieces[at].value = other.value.clone();
            }
        }
        Ok(())
    }

    /// Unites equal pieces. Returns nothing if the form is empty, or too large to be of use.
    pub(crate) fn tidy(mut self) -> Result<Option<Cases>, Error> {
        let mut pieces: Vec<Piece> = Vec::new();
        for piece in self.pieces {
            match pieces.iter_mut().find(|p| p.base == piece.base && p.value == piece.value) {
                Some(equal) => equal.when = equal.when.union(&piece.when)?,
                None => pieces.push(piece),
            }
        }
        let is_large = |p: &Piece| p.value.size() > MAX_TERMS || p.value.degree() > MAX_DEGREE;
        if !(1..=MAX_PIECES).contains(&pieces.len())
            || pieces.iter().any(is_large)
            || self.preconditions.is_too_large()
        {
            return Ok(None);
        }
        if let [only] = &mut pieces[..] {
            if !only.when.is_obviously_universe() {
                only.when = only.when.to_universe().drop_unused_params()?;
            }
            self.uncertain = false;
        }
        for piece in pieces.iter_mut().filter(|p| p.when.disjunct_count() > 1) {
            piece.when = piece.when.coalesce()?;
        }
        self.pieces = pieces;
        Ok(Some(self))
    }
}
