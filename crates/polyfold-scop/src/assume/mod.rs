//! Turns obligations into conditions on the parameters.
//!
//! An affine obligation fails on a set of iterations, whose projection is excluded. If what is
//! left is convex it becomes the new context, against which all else is simplified. An obligation
//! that is not affine is replaced by a lower bound of its polynomial, which the guard evaluates.

mod domains;
mod extremes;
mod wraparounds;

use std::collections::BTreeMap;

use polyfold_ir::ValueId;
use presburger::{Budget, Constraint, Dim, DimKind, Expr, Id, Int, Set, Space};

pub(crate) use self::domains::Domains;
use crate::attempt::{Attempt, reject};
use crate::polynomial::{Atom, Polynomial};
use crate::rejection::Obstacle;
use crate::symbols::{Interval, Symbols};
use crate::{Assumption, Premise, Test};

/// A constraint with a constant this large only keeps arithmetic from overflowing.
const LARGE_CONSTANT: i64 = 1 << 24;

/// A larger constant in a test is lowered to this, so that adding to it does not overflow.
const MAX_MARGIN: i64 = 1 << 56;

/// A test of the guard that is no part of the context.
#[derive(Clone, Debug)]
pub(crate) struct Requirement {
    pub(crate) test: Test,
    pub(crate) reason: Premise,
    /// The instructions at which the program could leave the model if the test failed.
    pub(crate) sites: Vec<ValueId>,
    /// For a test of overlap, the loads whose memory it keeps invariant. Until one of those has run,
    /// the model's control flow does not depend on it.
    pub(crate) protects: Option<Vec<ValueId>>,
    /// The parameters that fail it, if they are a set. It is then tested in stages, as the context is,
    /// and needs no sites.
    pub(crate) excluded: Option<Set>,
}

/// Parameters for which an assumption is false.
#[derive(Debug)]
struct Exclusion {
    parameters: Set,
    assumption: Assumption,
    /// An instruction at which it is false.
    site: ValueId,
}

/// A polynomial in the parameters that must not be negative on `when`.
#[derive(Debug)]
struct Margin {
    value: Polynomial,
    when: Set,
    assumption: Assumption,
    sites: Vec<ValueId>,
}

/// All that a model takes for granted.
#[derive(Debug)]
pub(crate) struct Assumptions<'s> {
    symbols: &'s Symbols,
    /// What holds without a test.
    pub(crate) given: Set,
    /// A convex set of parameters, which the guard tests.
    pub(crate) context: Set,
    /// Each earlier context, with the assumption that led to it.
    history: Vec<(Assumption, Set)>,
    /// The limits of each parameter that the context knows.
    limits: BTreeMap<usize, Interval>,
    exclusions: Vec<Exclusion>,
    margins: Vec<Margin>,
    /// The bounds that stand in the context for an obligation that is not affine, with its site.
    /// A projection of the context says nothing of one whose parameters it lacks.
    pub(crate) bounds: Vec<(ValueId, Polynomial)>,
    /// The least value of a polynomial on a domain, as far as it was asked for.
    minima: Vec<(Set, Polynomial, Polynomial)>,
}

impl<'s> Assumptions<'s> {
    pub(crate) fn new(symbols: &'s Symbols) -> Attempt<Self> {
        let anything = Set::universe(Space::params(Vec::<Id>::new()))?;
        Ok(Assumptions {
            symbols,
            given: anything.clone(),
            context: anything,
            history: Vec::new(),
            limits: BTreeMap::new(),
            exclusions: Vec::new(),
            margins: Vec::new(),
            bounds: Vec::new(),
            minima: Vec::new(),
        })
    }

    /// Confines a parameter on which the model depends, so that affine arithmetic cannot overflow.
    pub(crate) fn admit(&mut self, place: usize) -> Attempt<()> {
        if self.limits.contains_key(&place) {
            return Ok(());
        }
        let parameter = self.symbols.parameter(place);
        let confine = |set: &Set, (low, high): Interval| {
            let id = || Expr::from(&parameter.id);
            set.constrain(id().ge(low) & id().le(high))
        };
        self.given = confine(&self.given, parameter.range.clone())?;
        self.narrow(confine(&self.context, parameter.limits())?, Assumption::Moderate);
        self.limits.insert(place, parameter.limits());
        Ok(())
    }

    /// Admits the parameters of a set, and returns it without those that it does not use.
    pub(crate) fn admit_set(&mut self, set: &Set) -> Attempt<Set> {
        let set = set.drop_unused_params()?;
        for id in set.param_ids() {
            self.admit(self.symbols.place(id))?;
        }
        Ok(set)
    }

    pub(crate) fn admit_polynomial(&mut self, polynomial: &Polynomial) -> Attempt<()> {
        for leaf in polynomial.leaves() {
            if let Atom::Parameter(place) = leaf {
                self.admit(place)?;
            }
        }
        Ok(())
    }

    fn narrow(&mut self, context: Set, assumption: Assumption) {
        self.history.push((assumption, context.clone()));
        self.context = context;
    }

    /// Returns the points of a set whose parameters are in the context.
    pub(crate) fn in_context(&mut self, set: &Set) -> Attempt<Set> {
        Ok(self.admit_set(set)?.intersect_params(&self.context)?)
    }

    /// Returns a simple set that has the same points in the context.
    pub(crate) fn simplify(&mut self, set: &Set) -> Attempt<Set> {
        if set.is_obviously_universe() {
            return self.admit_set(set);
        }
        let mut inside = self.in_context(set)?;
        if inside.is_empty()? {
            return Ok(Set::empty(set.space().clone())?.drop_unused_params()?);
        }
        if inside.disjunct_count() > 1 {
            inside = inside.coalesce()?;
        }
        if inside.disjunct_count() > 1 {
            let hull = inside.simple_hull()?;
            if hull.is_subset(&inside)? {
                inside = hull;
            }
        }
        Ok(inside.remove_redundancies()?.gist_params(&self.context)?.drop_unused_params()?)
    }

    /// Assumes that a polynomial is not negative anywhere on a domain.
    pub(crate) fn require(
        &mut self,
        domain: &Set,
        value: &Polynomial,
        assumption: Assumption,
        site: ValueId,
    ) -> Attempt<()> {
        self.admit_polynomial(value)?;
        if self.is_plainly_natural(value) {
            return Ok(());
        }
        let has_ratio = value.leaves().iter().any(|leaf| self.symbols.divisor(leaf).is_some());
        let (domain, least) = match value.degree() {
            0 | 1 if !has_ratio => (domain.clone(), self.symbols.least_over_data(value)),
            _ if self.in_context(domain)?.is_empty()? => return Ok(()),
            _ => (self.projection(domain)?, self.least(domain, value, site)?),
        };
        if least.degree() > 1 {
            let value = least.without_content();
            let excess = value.constant_term() - Int::from(MAX_MARGIN);
            let value = value.plus(-excess.max(Int::ZERO));
            self.margins.push(Margin { value, when: domain, assumption, sites: vec![site] });
            return Ok(());
        }
        let negative = self.symbols.negative(&least)?;
        let fails = match domain.space().is_params() {
            true => {
                self.bounds.push((site, least));
                negative.intersect_params(&domain)?
            }
            false => negative.intersect(&domain)?,
        };
        let fails = self.in_context(&fails)?;
        if !fails.is_empty()? {
            self.exclude(Exclusion { parameters: fails.params()?, assumption, site })?;
        }
        Ok(())
    }

    /// Returns the parameters for which a domain has points, simplified.
    pub(crate) fn projection(&mut self, domain: &Set) -> Attempt<Set> {
        self.simplify(&domain.params()?)
    }

    fn is_plainly_natural(&self, value: &Polynomial) -> bool {
        let limits = |place| self.limits.get(&place).cloned();
        let range = |place| limits(place).unwrap_or_else(|| self.symbols.parameter(place).range);
        !self.symbols.interval_with(value, &range).0.is_negative()
    }

    /// Narrows the context if it stays convex, and else keeps the exclusion. Returns which.
    fn exclude(&mut self, mut exclusion: Exclusion) -> Attempt<bool> {
        if matches!(exclusion.assumption, Assumption::NoWrap | Assumption::Moderate) {
            exclusion.parameters =
                widen_if_remote(&self.in_context(&exclusion.parameters)?.remove_redundancies()?)?;
        }
        exclusion.parameters = self.simplify(&exclusion.parameters)?;
        if exclusion.parameters.is_obviously_empty() {
            return Ok(false);
        }
        let rest = self.context.subtract(&exclusion.parameters)?.coalesce()?;
        if rest.is_empty()? {
            return reject(exclusion.site, Obstacle::NeverHolds(exclusion.assumption));
        }
        let convex = is_polyhedron(&rest);
        match convex {
            true => self.narrow(rest, exclusion.assumption),
            false => self.exclusions.push(exclusion),
        }
        Ok(convex)
    }

    /// Moves into the context the exclusions that later assumptions have made convex.
    pub(crate) fn settle(&mut self) -> Attempt<()> {
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for exclusion in std::mem::take(&mut self.exclusions) {
                changed |= self.exclude(exclusion)?;
            }
        }
        Ok(())
    }

    /// Returns the first assumption that confined the context to a set.
    pub(crate) fn cause(&self, set: &Set) -> Attempt<Assumption> {
        let (mut low, mut high) = (0, self.history.len());
        while low < high {
            let middle = (low + high) / 2;
            match self.history[middle].1.is_subset(set)? {
                true => high = middle,
                false => low = middle + 1,
            }
        }
        Ok(self.history.get(low).map_or(Assumption::Moderate, |(assumption, _)| *assumption))
    }

    /// Returns the tests that the context does not cover, without those that others imply.
    pub(crate) fn requirements(&mut self) -> Attempt<Vec<Requirement>> {
        let mut requirements = Vec::new();
        let mut add = |test, assumption: Assumption, sites, excluded| {
            let reason = Premise::Holds(assumption);
            requirements.push(Requirement { test, reason, sites, protects: None, excluded });
        };
        for Exclusion { parameters, assumption, .. } in self.widest_exclusions()? {
            add(Test::from_set(&parameters)?.negate(), assumption, Vec::new(), Some(parameters));
        }
        for margin in self.strongest_margins()? {
            let test = Test::any([
                Test::from_set(&margin.when)?.negate(),
                self.symbols.test(&margin.value)?,
            ]);
            add(test, margin.assumption, margin.sites, None);
        }
        Ok(requirements)
    }

    fn widest_exclusions(&mut self) -> Attempt<Vec<Exclusion>> {
        let mut kept: Vec<Exclusion> = Vec::new();
        'next: for exclusion in std::mem::take(&mut self.exclusions) {
            let own = self.in_context(&exclusion.parameters)?;
            for at in (0..kept.len()).rev() {
                if own.is_subset(&kept[at].parameters)? {
                    continue 'next;
                }
                if self.in_context(&kept[at].parameters)?.is_subset(&own)? {
                    kept.remove(at);
                }
            }
            kept.push(exclusion);
        }
        Ok(kept)
    }

    fn strongest_margins(&mut self) -> Attempt<Vec<Margin>> {
        let floors = self.lower_bounds()?;
        let mut kept: Vec<Margin> = Vec::new();
        for mut margin in std::mem::take(&mut self.margins) {
            Budget::charge(16 * kept.len() as u64)?;
            margin.when = self.simplify(&margin.when)?;
            let implies = |a: &Margin, b: &Margin| {
                (a.when.is_obviously_universe() || a.when.is_obviously_equal(&b.when))
                    && self.is_natural(&(&b.value - &a.value), &floors)
            };
            if margin.when.is_obviously_empty() || self.is_natural(&margin.value, &floors) {
                continue;
            }
            if let Some(stronger) = kept.iter_mut().find(|other| implies(other, &margin)) {
                stronger.sites.extend(margin.sites);
                continue;
            }
            let weaker = Vec::from_iter(kept.extract_if(.., |other| implies(&margin, other)));
            margin.sites.extend(weaker.into_iter().flat_map(|other| other.sites));
            kept.push(margin);
        }
        Ok(kept)
    }

    /// Returns the least value of each parameter in the context.
    pub(crate) fn lower_bounds(&self) -> Attempt<BTreeMap<usize, Int>> {
        let mut floors = BTreeMap::new();
        for position in 0..self.context.dim(DimKind::Param) {
            let place = self.symbols.place(&self.context.param_ids()[position]);
            floors.extend(
                self.context.dim_min_value(Dim::param(position))?.value().map(|low| (place, low)),
            );
        }
        Ok(floors)
    }

    /// Returns whether a fixed polynomial is sure not to be negative: its coefficients are not,
    /// once each parameter is counted from its lower bound.
    pub(crate) fn is_natural(&self, value: &Polynomial, floors: &BTreeMap<usize, Int>) -> bool {
        if self.is_plainly_natural(value) {
            return true;
        }
        let shifted = value.leaves().into_iter().try_fold(value.clone(), |shifted, leaf| {
            let Atom::Parameter(place) = leaf else {
                return None;
            };
            Some(shifted.substitute(
                &leaf,
                &Polynomial::from(leaf.clone()).plus(floors.get(&place)?.clone()),
            ))
        });
        let is_plain = |atom: &Atom| matches!(atom, Atom::Parameter(_));
        shifted.is_some_and(|p| p.terms().all(|(m, k)| k.is_positive() && m.iter().all(is_plain)))
    }
}

/// Replaces each disjunct that lies far from zero by a half-space that does too. Nothing ordinary
/// is lost by excluding more there, and the context stays convex.
fn widen_if_remote(set: &Set) -> Attempt<Set> {
    let mut widened = Set::empty(set.space().clone())?;
    for disjunct in set.disjuncts() {
        let mut part = Set::from(&disjunct);
        for relaxed in disjunct.remove_divs()?.disjuncts() {
            for constraint in relaxed.constraints()? {
                let (aff, is_equality) = (constraint.aff(), constraint.is_equality());
                let falling = if is_equality && aff.constant().is_positive() {
                    aff.neg()
                } else {
                    aff.clone()
                };
                if falling.constant() <= -LARGE_CONSTANT {
                    part = set.to_universe().add_constraint(&Constraint::inequality(falling))?;
                    break;
                }
            }
        }
        widened = widened.union(&part)?;
    }
    Ok(widened)
}

/// Returns a conjunction without the constraints that only keep arithmetic from overflowing.
pub(crate) fn without_limits(set: &Set) -> Attempt<Set> {
    let mut result = set.to_universe();
    for conjunction in set.disjuncts() {
        for constraint in conjunction.constraints()? {
            if constraint.aff().constant().abs() < LARGE_CONSTANT {
                result = result.add_constraint(&constraint)?;
            }
        }
    }
    Ok(result)
}

/// Returns whether a set is one conjunction without divisions.
fn is_polyhedron(set: &Set) -> bool {
    set.disjunct_count() == 1 && set.disjuncts().all(|only| only.to_matrices().existentials() == 0)
}
