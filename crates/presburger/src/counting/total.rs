//! Adds up quasi-polynomials on overlapping domains.
//!
//! The domains are cut into disjoint cells, each cell gets the sum of the summands that cover it, and
//! cells with one formula are merged. `n` on `0 <= n <= 9` and `1` on `n >= 5` become `n`, `n + 1` and `1`
//! on `0..=4`, `5..=9` and `10..`.

use std::sync::Arc;

use hashbrown::HashMap;

use super::floors::transplant;
use super::merge::merge;
use super::overlay::{Owners, overlay};
use super::poly::Poly;
use crate::algebra::coalesce::coalesce;
use crate::algebra::quantifiers::define_all;
use crate::algebra::redundancy::minimal;
use crate::algebra::subtract::subtract;
use crate::algebra::{self, Disjuncts};
use crate::error::{Error, Result};
use crate::system::{Locals, System};

/// A polynomial, or an infinity.
#[derive(Clone, PartialEq)]
pub(crate) enum Extended {
    Finite(Poly),
    Infinite { is_positive: bool },
}

impl Extended {
    pub(crate) fn undefined() -> Error {
        Error::invalid("infinity less infinity has no value")
    }
}

/// The values of a function on disjoint domains, and the table of their floors.
pub(crate) type Pieces<V> = (Vec<(Disjuncts, V)>, Locals);

/// A sum in the making.
pub(crate) struct Total {
    /// The floors of all the summands.
    pub(crate) table: Locals,
    summands: Vec<Poly>,
    /// Each with the number of its summand. Those of one summand may overlap.
    domains: Vec<(Arc<System>, usize)>,
    /// Where a summand is minus infinity, and where one is infinity.
    infinite: [Disjuncts; 2],
    /// Set by a caller who knows that no two domains overlap.
    pub(crate) is_disjoint: bool,
}

impl Total {
    pub(crate) fn new(dims: usize) -> Total {
        let (table, infinite) = (Locals::none(dims), Default::default());
        Total { table, summands: Vec::new(), domains: Vec::new(), infinite, is_disjoint: false }
    }

    /// The number of summands.
    pub(crate) fn len(&self) -> usize {
        self.summands.len()
    }

    /// Forgets all summands but the first `count`.
    pub(crate) fn truncate(&mut self, count: usize) {
        self.summands.truncate(count);
        self.domains.retain(|(_, summand)| *summand < count);
    }

    /// Adds a polynomial over the table, on a conjunction without hidden locals.
    pub(crate) fn add(&mut self, domain: System, summand: Poly) {
        self.domains.push((Arc::new(domain), self.summands.len()));
        self.summands.push(summand);
    }

    pub(crate) fn add_infinity(&mut self, domain: &[Arc<System>], is_positive: bool) {
        self.infinite[usize::from(is_positive)].extend(domain.iter().cloned());
    }

    pub(crate) fn add_piece(
        &mut self,
        domain: &[Arc<System>],
        (value, floors): (&Extended, &Locals),
    ) -> Result<()> {
        match value {
            Extended::Infinite { is_positive } => self.add_infinity(domain, *is_positive),
            Extended::Finite(poly) => {
                let summand = self.summands.len();
                self.domains.extend(define_all(domain)?.into_iter().map(|own| (own, summand)));
                self.summands.push(transplant(poly, floors, &mut self.table, &[])?);
            }
        }
        Ok(())
    }

    /// The sum of summands that have no variables, and so one domain.
    pub(crate) fn into_constant(self) -> Result<Poly> {
        Poly::sum(self.summands)
    }

    /// Adds up the summands whose only domain is the same conjunction.
    fn join_equal_domains(&mut self) {
        let mut first = HashMap::<u64, usize>::new();
        for index in 0..self.domains.len() {
            let (domain, summand) = &self.domains[index];
            let earlier = *first.entry(domain.digest()).or_insert(index);
            if earlier != index && self.domains[earlier].0.has_same_rows(domain) {
                let moved = std::mem::take(&mut self.summands[*summand]);
                let sum = &mut self.summands[self.domains[earlier].1];
                *sum = moved.plus(sum);
            }
        }
    }

    /// Disjoint pieces, on which the sum is not obviously zero.
    pub(crate) fn into_pieces(mut self) -> Result<Pieces<Extended>> {
        let mut cells = Vec::with_capacity(self.domains.len());
        let one_each = self.domains.iter().enumerate().all(|(index, own)| own.1 == index);
        if one_each && (self.is_disjoint || self.domains.len() == 1) {
            for ((domain, _), summand) in self.domains.iter().zip(self.summands) {
                cells.extend(minimal(domain)?.map(|cell| (cell, summand)));
            }
        } else {
            if one_each {
                self.join_equal_domains();
            }
            self.domains.retain(|(_, summand)| !self.summands[*summand].is_zero());
            let mut sums = HashMap::<Owners, Poly>::new();
            for (cell, owners) in overlay(&self.domains)? {
                let sum = sums.entry(owners).or_insert_with_key(|owners| {
                    owners.iter().fold(Poly::default(), |sum, &own| sum.plus(&self.summands[own]))
                });
                cells.extend((!sum.is_zero()).then(|| (cell, sum.clone())));
            }
        }
        let [below, above] = &self.infinite;
        if !below.is_empty() && !algebra::is_disjoint(below, above)? {
            return Err(Extended::undefined());
        }
        let (mut pieces, infinite) = (Vec::new(), algebra::unite(below, above));
        for (mut domain, poly) in merge(cells, &mut self.table)? {
            if !infinite.is_empty() {
                domain = coalesce(&subtract(&domain, &infinite)?)?;
            }
            if !domain.is_empty() {
                pieces.push((domain, Extended::Finite(poly)));
            }
        }
        for (domain, is_positive) in [(below, false), (above, true)] {
            if !algebra::is_empty(domain)? {
                pieces.push((coalesce(&define_all(domain)?)?, Extended::Infinite { is_positive }));
            }
        }
        Ok((pieces, self.table))
    }
}
