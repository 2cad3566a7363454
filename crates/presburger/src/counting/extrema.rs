//! Takes the maximum of quasi-polynomials on overlapping domains, and keeps only the candidates that
//! no other one is shown to reach everywhere. A minimum is the maximum of the negated ones.

use std::sync::Arc;

use super::bernstein::{Prover, add_bounds};
use super::floors::{depends_on, transplant};
use super::gist::Cell;
use super::overlay::overlay;
use super::poly::Poly;
use super::shadow;
use super::total::{Extended, Pieces};
use crate::algebra::coalesce::coalesce;
use crate::algebra::quantifiers::define_all;
use crate::algebra::subtract::subtract;
use crate::algebra::{self, Disjuncts};
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::solve::Context;
use crate::system::{Locals, System};

/// Which of several values counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extremum {
    /// The least.
    Min,
    /// The greatest.
    Max,
}

#[derive(Clone, PartialEq)]
pub(crate) struct Candidate {
    pub(crate) poly: Poly,
    /// Whether the function that is bounded takes this value.
    pub(crate) is_attained: bool,
}

/// A maximum in the making.
pub(crate) struct Extrema {
    /// The floors of all candidates.
    pub(crate) table: Locals,
    pub(crate) kind: Extremum,
    lists: Vec<Vec<Candidate>>,
    /// Each with the number of its list.
    domains: Vec<(Arc<System>, usize)>,
    infinite: Disjuncts,
    is_tight: bool,
}

/// Compares polynomials on one cell: at a point of it, and only then by a proof.
struct Judge {
    prover: Prover,
    point: Option<Vec<Int>>,
}

impl Judge {
    fn reaches(&mut self, greater: &Poly, lesser: &Poly, table: &Locals) -> Result<bool> {
        charge(1)?;
        if greater == lesser {
            return Ok(true);
        }
        if greater.degree() + lesser.degree() == 0 {
            return Ok(greater.compare_at(lesser, &[]).is_ge());
        }
        if self.point.as_ref().is_none_or(|point| point.len() < table.end()) {
            let Some(mut point) = self.prover.context.sample()? else { return Ok(true) };
            point.truncate(table.first());
            table.extend_point(&mut point);
            self.point = Some(point);
        }
        Ok(self.point.iter().all(|point| greater.compare_at(lesser, point).is_ge())
            && self.prover.shows(&greater.clone().minus(lesser), table)?)
    }

    /// Whether each of `lesser` is reached by one of `greater`.
    fn covers(
        &mut self,
        greater: &[Candidate],
        lesser: &[Candidate],
        table: &Locals,
    ) -> Result<bool> {
        algebra::all(lesser, |low| {
            Ok(!algebra::all(greater, |high| Ok(!self.reaches(&high.poly, &low.poly, table)?))?)
        })
    }

    fn pruned(&mut self, mut candidates: Vec<Candidate>, table: &Locals) -> Result<Vec<Candidate>> {
        // Of two with the same values, the earlier stays.
        candidates.sort_by_key(|own| (!own.is_attained, own.poly.terms().len()));
        let mut kept: Vec<Candidate> = Vec::new();
        for candidate in candidates {
            let only = std::slice::from_ref(&candidate);
            if kept.iter().any(|own| own.poly == candidate.poly)
                || self.covers(&kept, only, table)?
            {
                continue;
            }
            for index in (0..kept.len()).rev() {
                if self.reaches(&candidate.poly, &kept[index].poly, table)? {
                    kept.remove(index);
                }
            }
            kept.push(candidate);
        }
        Ok(kept)
    }
}

impl Extrema {
    pub(crate) fn new(dims: usize, kind: Extremum) -> Extrema {
        let (lists, domains, infinite) = Default::default();
        Extrema { table: Locals::none(dims), kind, lists, domains, infinite, is_tight: true }
    }

    /// Adds candidates over the table, on the prover's conjunction.
    pub(crate) fn add(&mut self, prover: Prover, candidates: Vec<Candidate>) -> Result<()> {
        let mut judge = Judge { prover, point: None };
        let candidates = judge.pruned(candidates, &self.table)?;
        self.push([Arc::new(judge.prover.context.system)].into(), candidates);
        Ok(())
    }

    /// Adds a conjunction on which no finite bound was found.
    pub(crate) fn add_unbounded(&mut self, domain: System) {
        self.infinite.push(Arc::new(domain));
        self.is_tight = false;
    }

    fn push(&mut self, domain: Disjuncts, candidates: Vec<Candidate>) {
        let known = self.lists.iter().position(|list| *list == candidates);
        let list = known.unwrap_or(self.lists.len());
        self.lists.extend(known.is_none().then_some(candidates));
        self.domains.extend(domain.into_iter().map(|system| (system, list)));
    }

    /// Adds the values of a function on a domain, over the dimensions that the table lacks.
    pub(crate) fn add_values(
        &mut self,
        domain: &[Arc<System>],
        (value, floors): (&Extended, &Locals),
    ) -> Result<()> {
        let (kept, dims) = (self.table.first(), floors.first());
        let poly = match value {
            Extended::Infinite { is_positive } => {
                if *is_positive == (self.kind == Extremum::Max) {
                    self.infinite.extend(shadow(domain, kept)?);
                }
                return Ok(());
            }
            Extended::Finite(poly) if self.kind == Extremum::Max => poly.clone(),
            Extended::Finite(poly) => poly.clone().negated(),
        };
        if depends_on(&poly, floors, kept..dims) {
            return domain.iter().try_for_each(|own| add_bounds(own, (&poly, floors), self));
        }
        let poly = transplant(&poly, floors, &mut self.table, &[])?;
        self.push(define_all(&shadow(domain, kept)?)?, vec![Candidate { poly, is_attained: true }]);
        Ok(())
    }

    /// Disjoint pieces, and whether the function takes their value everywhere.
    pub(crate) fn into_pieces(mut self) -> Result<(Pieces<Vec<Extended>>, bool)> {
        let mut cells = overlay(&self.domains)?;
        cells.sort_by_key(|(cell, _)| cell.system.equalities().len());
        let mut groups: Vec<(Disjuncts, Vec<Candidate>)> = Vec::new();
        let is_whole = |cell: &System, list: usize| {
            self.domains.iter().any(|(domain, own)| *own == list && domain.has_same_rows(cell))
        };
        for (context, owners) in cells {
            let mut judge = Judge { prover: Prover::new(context), point: None };
            let all = owners.iter().flat_map(|&owner| self.lists[owner].iter().cloned());
            let own = match owners[..] {
                [only] if is_whole(&judge.prover.context.system, only) => all.collect(),
                _ => judge.pruned(all.collect(), &self.table)?,
            };
            self.is_tight &= own.iter().all(|candidate| candidate.is_attained);
            let mut home = None;
            for (index, (_, list)) in groups.iter().enumerate() {
                if judge.covers(list, &own, &self.table)?
                    && judge.covers(&own, list, &self.table)?
                {
                    home = Some(index);
                    break;
                }
            }
            let system = Arc::new(judge.prover.context.system);
            match home {
                Some(index) => groups[index].0.push(system),
                None => groups.push(([system].into(), own)),
            }
        }
        let mut pieces = Vec::with_capacity(groups.len());
        for (mut domain, mut list) in groups {
            if let [only] = &domain[..]
                && !only.equalities().is_empty()
            {
                let mut cell = Cell::new(Context::new(only.with_room(0))?, &mut self.table);
                for candidate in &mut list {
                    candidate.poly = cell.gist(&candidate.poly, &mut self.table)?;
                }
            }
            if !self.infinite.is_empty() {
                domain = subtract(&domain, &self.infinite)?;
            }
            let member = |Candidate { poly, .. }| {
                Extended::Finite(if self.kind == Extremum::Max { poly } else { poly.negated() })
            };
            if !domain.is_empty() {
                let domain = if domain.len() > 1 { coalesce(&domain)? } else { domain };
                pieces.push((domain, list.into_iter().map(member).collect()));
            }
        }
        if !algebra::is_empty(&self.infinite)? {
            let infinity = Extended::Infinite { is_positive: self.kind == Extremum::Max };
            pieces.push((coalesce(&define_all(&self.infinite)?)?, vec![infinity]));
        }
        Ok(((pieces, self.table), self.is_tight))
    }
}
