//! Finds the iterations of each block, from the outside in, and makes assumptions on the way.
//!
//! Each loop's obligations are discharged before its inner loops are looked at, and the loop is
//! assumed to run at all. So the tests by which a compiler skips empty loops vanish early.

use hashbrown::HashMap;
use polyfold_ir::{BlockId, LoopId};
use presburger::{Constraint, Set};

use super::{Assumptions, is_polyhedron};
use crate::Assumption;
use crate::attempt::Attempt;
use crate::cases::Claim;
use crate::outline::Level;
use crate::trace::Trace;

/// The iterations of each block. In a subregion they are a superset.
pub(crate) type Domains = HashMap<BlockId, Set>;

impl Assumptions<'_> {
    /// Returns the domains, and discharges the obligations. The hints are conditions on which the
    /// region is entered.
    pub(crate) fn domains(
        &mut self,
        trace: &Trace,
        hints: &[Set],
        mut obligations: Vec<Claim>,
    ) -> Attempt<Domains> {
        let (mut domains, everywhere) = (Domains::new(), self.symbols.universe());
        self.visit(trace, None, [&everywhere; 2], hints, &mut obligations, &mut domains)?;
        self.settle()?;
        for block in &trace.outline.blocks {
            domains.insert(*block, self.simplify(&domains[block])?);
        }
        self.discharge(trace, &domains, obligations)?;
        Ok(domains)
    }

    /// Assumes that each claim holds wherever its site runs.
    pub(crate) fn discharge(
        &mut self,
        trace: &Trace,
        domains: &Domains,
        obligations: Vec<Claim>,
    ) -> Attempt<()> {
        let mut done: HashMap<_, Vec<Set>> = HashMap::new();
        for claim in obligations {
            let site = claim.site.expect("an obligation has a site");
            let block = trace.home(site);
            let seen = done.entry((block, claim.value.clone())).or_default();
            if !seen.iter().any(|when| when.is_obviously_equal(&claim.when)) {
                seen.push(claim.when.clone());
                let domain = domains[&block].intersect(&claim.when)?;
                self.require(&domain, &claim.value, claim.assumption, site)?;
            }
        }
        Ok(())
    }

    fn visit(
        &mut self,
        trace: &Trace,
        level: Level,
        [around, own]: [&Set; 2],
        hints: &[Set],
        obligations: &mut Vec<Claim>,
        domains: &mut Domains,
    ) -> Attempt<()> {
        let (outline, loops) = (trace.outline, &trace.analyses.loops);
        let members = outline.members(level).iter().copied();
        let (inner, blocks): (Vec<_>, Vec<_>) = members.partition(|&m| outline.level(m) != level);
        for &block in &blocks {
            domains.insert(block, own.intersect(&trace.control.reach[&block].when)?);
        }
        let is_ready = |claim: &mut Claim| {
            claim.site.is_some_and(|site| outline.level(trace.home(site)) == level)
                && claim.value.degree() <= 1
        };
        self.discharge(trace, domains, obligations.extract_if(.., is_ready).collect())?;
        if let Some(id) = level {
            self.take_hints(hints)?;
            self.expect_to_run(trace, id, around, own)?;
            self.expect_a_full_trip(trace, id, around, own)?;
            self.settle()?;
        }
        let own = self.simplify(own)?;
        for &block in &blocks {
            domains.insert(block, own.intersect(&trace.control.reach[&block].when)?);
        }
        for id in inner.into_iter().filter_map(|header| loops.with_header(header)) {
            let entered = self.simplify(&domains[&loops[id].entries[0]])?;
            let iterations =
                self.simplify(&entered.intersect(&trace.control.trips[&id].iterations)?)?;
            self.visit(trace, Some(id), [&own, &iterations], hints, obligations, domains)?;
        }
        Ok(())
    }

    /// Adds to the context what the entry conditions say of its parameters.
    fn take_hints(&mut self, hints: &[Set]) -> Attempt<()> {
        for hint in hints {
            let hint = hint.params()?.drop_unused_params()?;
            let (known, others): (Vec<_>, Vec<_>) = (hint.param_ids().iter().cloned())
                .partition(|id| self.context.param_ids().contains(id));
            if known.is_empty() {
                continue;
            }
            let inside =
                self.context.intersect(&hint.project_out_params(&others)?.remove_divs()?)?;
            let narrowed = self.context.intersect(&inside.simple_hull()?)?;
            if is_polyhedron(&narrowed)
                && !narrowed.is_empty()?
                && !self.context.is_subset(&narrowed)?
            {
                self.narrow(narrowed.remove_redundancies()?, Assumption::Runs);
            }
        }
        Ok(())
    }
    /// A loop that tests at its end runs once even if its bound is zero. Where that makes a case of
    /// its own, assumes the bound to be at most one short of what makes the loop repeat.
    fn expect_a_full_trip(
        &mut self,
        trace: &Trace,
        id: LoopId,
        around: &Set,
        own: &Set,
    ) -> Attempt<()> {
        let cases = self.simplify(own)?.disjunct_count();
        if cases <= 1 {
            return Ok(());
        }
        let repeats =
            self.in_context(&around.intersect(&trace.control.trips[&id].repeats)?)?.params()?;
        let mut narrowed = self.context.clone();
        for constraint in self.bounds_of(&repeats)? {
            if is_lower_bound(&constraint)? {
                let once = Constraint::inequality(constraint.aff().add_constant(1));
                narrowed = narrowed.intersect(&repeats.to_universe().add_constraint(&once)?)?;
            }
        }
        if is_polyhedron(&narrowed)
            && own.intersect_params(&narrowed)?.coalesce()?.disjunct_count() < cases
            && !narrowed.is_empty()?
        {
            self.narrow(narrowed, Assumption::Runs);
        }
        Ok(())
    }

    /// Returns inequalities that hold on a set of parameters in the context, but not on all of it.
    fn bounds_of(&self, parameters: &Set) -> Attempt<Vec<Constraint>> {
        let mut bounds = Vec::new();
        let hull = parameters.remove_divs()?.simple_hull()?.gist(&self.context)?;
        for conjunction in hull.disjuncts() {
            bounds.extend(conjunction.constraints()?.into_iter().filter(|c| !c.is_equality()));
        }
        Ok(bounds)
    }

    /// Assumes those conditions for a loop to run that only exclude empty loops.
    ///
    /// A side loop may well be empty in ordinary use, as one that pads from `m` to `n` is. So it
    /// is assumed to run only if that takes no more than lower bounds on sizes.
    fn expect_to_run(&mut self, trace: &Trace, id: LoopId, around: &Set, own: &Set) -> Attempt<()> {
        let runs = self.projection(own)?;
        if runs.is_obviously_universe() || runs.is_obviously_empty() {
            return Ok(());
        }
        let (mut busy, mut deepest) = (Vec::new(), 0);
        let mut pending = vec![(id, around.clone())];
        while let Some((id, outer)) = pending.pop() {
            let natural = &trace.analyses.loops[id];
            let repeats = outer.intersect(&trace.control.trips[&id].repeats)?;
            let parameters = self.in_context(&repeats)?.params()?;
            if !parameters.is_empty()? {
                busy.push(parameters);
            }
            let depth = trace.outline.nest(natural.header).len();
            deepest = deepest.max(depth);
            let started = outer.lower_bound(depth - 1, 0)?;
            pending.extend(natural.children.iter().map(|&child| (child, started.clone())));
        }
        let is_main = deepest == trace.outline.depth;
        let mut narrowed = self.context.clone();
        let runs = self.in_context(&runs)?;
        for constraint in self.bounds_of(&runs)? {
            let half = runs.to_universe().add_constraint(&constraint)?;
            let mut accepted = false;
            for parameters in &busy {
                accepted = accepted || parameters.is_subset(&half)?;
            }
            if accepted && (is_main || is_lower_bound(&constraint)?) {
                narrowed = narrowed.intersect(&half)?;
            }
        }
        if is_polyhedron(&narrowed)
            && (is_main || narrowed.is_subset(&runs)?)
            && !narrowed.is_empty()?
        {
            self.narrow(narrowed, Assumption::Runs);
        }
        Ok(())
    }
}

/// Returns whether a constraint stays true as parameters grow.
fn is_lower_bound(constraint: &Constraint) -> Attempt<bool> {
    for dim in constraint.aff().domain_space().dims() {
        if constraint.aff().coefficient(dim)?.is_negative() {
            return Ok(false);
        }
    }
    Ok(true)
}
