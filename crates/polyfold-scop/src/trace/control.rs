//! Follows the control flow: the reach of blocks and edges, and the trips of loops.
//!
//! Take `for (i = 0; i < n; i++) if (i > 2) f(i);`, rotated so that it tests at its end. Its body is
//! traced once, for any `i >= 0`. The call is reached where `i >= 3`, and the exit where `i + 1 >= n`.
//! The least such `i` is the last trip: `n - 1` for `n >= 1`, and else 0. A branch on data leaves the
//! reach as it is, and makes a subregion of its arms, or a gate if they hold a loop.

use polyfold_ir::{BlockId, LoopId, Op, ValueId};
use presburger::{Budget, DimKind, Map, Set};

use super::{Reach, Subregion, Tracer, Trips};
use crate::attempt::{Attempt, reject};
use crate::cases::Stake;
use crate::cases::Truth;
use crate::cases::{Cases, Claim, Piece};
use crate::outline::{Analyses, Level};
use crate::polynomial::{Atom, Polynomial};
use crate::rejection::{Obstacle, Quantity};
use crate::symbols::COUNTER_BITS;
use crate::{Assumption, Gate};

/// The most disjuncts in the reach of a block.
const MAX_DISJUNCTS: usize = 24;

/// The most branches before a region that are looked at.
const MAX_ENTRY_BRANCHES: usize = 12;

/// Small sizes lead to this many trips only if a bound has wrapped around.
const WRAPPED_TRIPS: i64 = 1 << 24;

/// The greatest magnitude of a small size.
const SMALL_SIZE: i64 = 1 << 16;

/// Returns whether a set has a point at which all parameters are small.
fn has_small_parameters(set: &Set) -> Attempt<bool> {
    let mut small = set.clone();
    for id in set.param_ids() {
        small = small.lower_bound(id, -SMALL_SIZE)?.upper_bound(id, SMALL_SIZE)?;
    }
    Ok(!small.is_empty()?)
}

impl Tracer<'_, '_> {
    /// Traces the whole region.
    pub(crate) fn run(&mut self) -> Attempt<()> {
        self.trace_level(None, &self.symbols.universe())
    }

    /// Returns what the nearest branches before the region say, if nothing wraps.
    pub(crate) fn entry_conditions(&mut self) -> Attempt<Vec<Set>> {
        let (cfg, dominators, entry) =
            (&self.analyses.cfg, &self.analyses.dominators, self.outline.entry());
        let above =
            std::iter::successors(dominators.parent(entry), |&block| dominators.parent(block));
        let mut conditions = Vec::new();
        for block in above.filter(|&block| cfg.successors(block).len() > 1).take(MAX_ENTRY_BRANCHES)
        {
            let mut targets = cfg.successors(block).iter();
            if let Some(&to) = targets.find(|&&to| dominators.edge_dominates(cfg, block, to, entry))
            {
                let truth = self.goes_to(block, &|other| other == to)?;
                conditions.push(self.arithmetic.decide(&truth, Stake::Instructions)?.possible);
            }
        }
        Ok(conditions)
    }

    fn trace_level(&mut self, level: Level, known: &Set) -> Attempt<()> {
        for (at, &member) in self.outline.members(level).iter().enumerate() {
            Budget::charge(16)?;
            if let Some(inner) = self.outline.inner_loop(level, member, &self.analyses.loops) {
                self.trace_loop(inner)?;
                continue;
            }
            let reach = match at {
                0 => Reach { when: self.symbols.universe(), doubt: None },
                _ => self.arrival(level, member)?,
            };
            let convex = reach.when.disjunct_count() == 1;
            let here = if convex { known.intersect(&reach.when)? } else { known.clone() };
            self.trace.control.known.insert(member, here);
            self.trace.control.reach.insert(member, reach);
            self.branch(level, member)?;
        }
        Ok(())
    }

    /// Unites the edges into a block. Where all paths from a member meet again, that member's
    /// reach stands for them, which is simpler, and exact even if they branch on data.
    fn arrival(&self, level: Level, block: BlockId) -> Attempt<Reach> {
        let (loops, dominators) = (&self.analyses.loops, &self.analyses.dominators);
        let heads = self.outline.heads(level, block);
        let (mut parts, mut used) = (Vec::new(), Vec::new());
        for &from in self.analyses.cfg.predecessors(block) {
            match heads.iter().find(|&&head| dominators.dominates(head, from)) {
                Some(head) if used.contains(head) => {}
                Some(&head) => {
                    used.push(head);
                    let inner = self.outline.inner_loop(level, head, loops);
                    parts.push(&self.control.reach[&inner.map_or(head, |id| loops[id].entries[0])]);
                }
                None => parts.extend(self.control.flows.get(&(from, block))),
            }
        }
        let doubt = parts.iter().find_map(|part| part.doubt);
        let when = self.unite(parts.iter().map(|part| &part.when))?;
        if when.disjunct_count() > MAX_DISJUNCTS {
            let obstacle = Obstacle::TooLarge(Quantity::Conditions, MAX_DISJUNCTS);
            return reject(self.function.terminator(block), obstacle);
        }
        Ok(Reach { when, doubt })
    }

    fn unite<'s>(&self, mut sets: impl Iterator<Item = &'s Set>) -> Attempt<Set> {
        let union = sets.try_fold(self.symbols.nothing(), |union, set| union.union(set))?;
        Ok(if union.disjunct_count() > 1 { union.coalesce()? } else { union })
    }

    fn branch(&mut self, level: Level, block: BlockId) -> Attempt<()> {
        let (outline, terminator) = (self.outline, self.function.terminator(block));
        let targets = outline.successors(&self.analyses.cfg, block);
        if targets.len() < self.analyses.cfg.successors(block).len() {
            let passes = self.goes_to(block, &|to| !outline.aborts(block, to))?;
            self.demand(&passes, &self.symbols.universe(), terminator)?;
        }
        let Reach { when, mut doubt } = self.control.reach[&block].clone();
        let mut conditions = Vec::new();
        let shunned = self.shun_doomed_arm(block)?;
        for &to in &targets {
            if targets.len() == 1 || shunned.is_some() {
                conditions.push(if shunned == Some(to) {
                    self.symbols.nothing()
                } else {
                    self.symbols.universe()
                });
                continue;
            }
            let truth = self.goes_to(block, &|other| other == to)?;
            let stake = self.stake(level, block, &targets);
            let mut decision = self.arithmetic.decide(&truth, stake)?;
            // A field beside a row's pointer that only chooses among instructions is likely to be data.
            if stake == Stake::Instructions
                && self.relied.tables.lengths_in(&decision.preconditions).next().is_some()
            {
                decision = self.arithmetic.decide(&Truth::Unknown, stake)?;
            }
            self.refuse_sentinels(&decision.preconditions, block, to)?;
            self.rely(&decision.preconditions, terminator);
            if !decision.exact && stake != Stake::Exit {
                self.suspect_slides(&truth);
            }
            let is_gate = !decision.exact && stake == Stake::Entry && self.gate(level, block);
            if !(decision.exact || is_gate) {
                self.enclose(level, block)?;
                doubt = doubt.or(Some(terminator));
            }
            conditions.push(decision.possible);
        }
        for (to, condition) in targets.into_iter().zip(conditions) {
            let when = when.intersect(&condition)?;
            self.trace.control.flows.insert((block, to), Reach { when, doubt });
            self.trace.control.taken.insert((block, to), condition);
        }
        Ok(())
    }

    /// Assumes that a check passes which unswitching has made a branch of, if it is not affine. Returns
    /// the arm that is then never taken. If the condition is poison, it may as well pass.
    fn shun_doomed_arm(&mut self, block: BlockId) -> Attempt<Option<BlockId>> {
        let Some((check, arm)) = self.doomed_arm(block) else { return Ok(None) };
        let passes = self.truth(check, self.function.successors(block)[0] != arm, block)?;
        if !passes.is_complete() || passes.non_affine().is_empty() {
            return Ok(None);
        }
        self.demand(&passes, &self.symbols.universe(), self.function.terminator(block))?;
        Ok(Some(arm))
    }

    fn stake(&self, level: Level, block: BlockId, targets: &[BlockId]) -> Stake {
        let (outline, Analyses { loops, dominators, .. }) = (self.outline, self.analyses);
        if level.is_some_and(|id| targets.iter().any(|&to| !loops.contains(id, to))) {
            return Stake::Exit;
        }
        let arms = outline.between(level, block, dominators);
        let members = arms.as_ref().map_or(outline.members(level), |(inside, _)| inside);
        let is_entered = |&m: &BlockId| outline.level(m) != level && dominators.dominates(block, m);
        if members.iter().any(is_entered) { Stake::Entry } else { Stake::Instructions }
    }

    /// Makes a gate of a branch on data around a loop, if each of its arms has one entry and no
    /// other such branch stands around it. Returns whether it is one.
    fn gate(&mut self, level: Level, head: BlockId) -> bool {
        let Analyses { cfg, dominators, .. } = self.analyses;
        let (Some(&Op::CondBr { condition, if_true, if_false }), Some((members, join))) = (
            self.function.op(self.function.terminator(head)),
            self.outline.between(level, head, dominators),
        ) else {
            return false;
        };
        let arms = Vec::from_iter(
            [(if_true, true), (if_false, false)].into_iter().filter(|arm| arm.0 != join),
        );
        let arm_of = |block| arms.iter().find(|&&(start, _)| dominators.dominates(start, block));
        if !self.control.is_certain(head)
            || !members.iter().any(|&member| self.outline.level(member) != level)
            || !arms.iter().all(|&(start, _)| cfg.predecessors(start).len() == 1)
            || !members.iter().all(|&member| arm_of(member).is_some())
        {
            return false;
        }
        for &block in &self.outline.blocks {
            if let Some(&(_, holds)) = arm_of(block) {
                self.trace.control.gates.insert(block, (head, Gate { test: condition, holds }));
            }
        }
        self.trace.control.gate_joins.insert(join);
        true
    }

    /// Makes a subregion of the smallest part with one entry and one exit that holds a branch.
    fn enclose(&mut self, level: Level, block: BlockId) -> Attempt<()> {
        if self.control.subregions.contains_key(&block)
            || self.control.subregion_around(block).is_some()
        {
            return Ok(());
        }
        let branch = self.function.terminator(block);
        let mut head = block;
        let subregion = loop {
            let inside = self.outline.between(level, head, &self.analyses.dominators);
            match inside {
                Some((blocks, join)) if head == block || blocks.contains(&block) => {
                    break Subregion { blocks, join };
                }
                _ if head == self.outline.members(level)[0] => {
                    return reject(
                        branch,
                        if level.is_some() { Obstacle::ExitOnData } else { Obstacle::LoopOnData },
                    );
                }
                _ => {
                    head =
                        self.analyses.dominators.parent(head).expect("the level's start is above")
                }
            }
            if self.outline.level(head) != level {
                return reject(branch, Obstacle::LoopOnData);
            }
        };
        if subregion.blocks.iter().any(|&inner| self.outline.level(inner) != level) {
            return reject(branch, Obstacle::LoopOnData);
        }
        self.trace.control.subregions.retain(|other, _| !subregion.blocks.contains(other));
        self.trace.control.subregions.insert(head, subregion);
        Ok(())
    }

    fn trace_loop(&mut self, id: LoopId) -> Attempt<()> {
        let natural = &self.analyses.loops[id];
        let (preheader, depth) = (natural.entries[0], self.outline.nest(natural.header).len() - 1);
        let entered = self.control.reach[&preheader].clone();
        if let Some(branch) = entered.doubt {
            return reject(branch, Obstacle::LoopOnData);
        }
        let before = self.known_at(preheader);
        let started = self.counted_from_zero(depth)?;
        let guessed = self.guess_recurrences(id)?;
        self.trace_level(Some(id), &before.intersect(&started)?)?;

        let exits =
            Vec::from_iter(natural.exits.iter().filter(|e| self.control.flows.contains_key(*e)));
        if let Some(branch) = exits.iter().find_map(|&edge| self.control.flows[edge].doubt) {
            return reject(branch, Obstacle::ExitOnData);
        }
        let leaving = self.unite(exits.iter().map(|&edge| &self.control.flows[edge].when))?;
        let (trips, endless) = self.count_trips(&leaving.intersect(&started)?, depth, &before)?;
        // The guard rules out an endless loop. But a counter that is wrongly taken for a constant
        // repeats only there, and would pass for want of iterations.
        let back = &self.control.flows[&(natural.latches[0], natural.header)].when;
        let running = match back.is_disjoint(&trips.iterations)? {
            true => trips.iterations.union(&endless.intersect(&started)?)?,
            false => trips.iterations.clone(),
        };
        self.verify_recurrences(id, &guessed, &running)?;

        let never = Polynomial::constant(-1);
        self.oblige(never, endless, Assumption::Ends, self.function.terminator(preheader));
        self.rule_out_wrapped_bounds(&trips, self.function.terminator(preheader))?;
        let room = Polynomial::constant(1i64 << COUNTER_BITS);
        let header = self.function.terminator(natural.header);
        let everywhere = self.symbols.universe();
        self.oblige(&room - &Polynomial::counter(depth), everywhere, Assumption::Moderate, header);
        for &edge in &exits {
            let mut when = entered.when.clone();
            if exits.len() > 1 {
                let cases = self.in_last_trip(&self.control.flows[edge].when, &trips, depth)?;
                when = when.intersect(&self.unite(cases.iter())?)?;
            }
            self.trace.control.flows.insert(*edge, Reach { when, doubt: None });
        }
        self.trace.control.trips.insert(id, trips);
        Ok(())
    }

    /// An unsigned `i < n - 1` has a case of four billion trips for `n = 0`, which would stretch
    /// every bound that is derived from the domain. Assumes that no such case occurs.
    fn rule_out_wrapped_bounds(&mut self, trips: &Trips, site: ValueId) -> Attempt<()> {
        let mut wrapped = Vec::new();
        for (when, last) in &trips.last {
            let at_zero = (last.leaves().iter())
                .fold(last.clone(), |rest, leaf| rest.substitute(leaf, &Polynomial::ZERO));
            let is_long = (at_zero.constant_term().to_i64())
                .is_some_and(|count| (WRAPPED_TRIPS..1 << COUNTER_BITS).contains(&count));
            if is_long && last.degree() > 0 && has_small_parameters(when)? {
                wrapped.push(when);
            }
        }
        if wrapped.len() < trips.last.len() {
            for when in wrapped {
                self.oblige(Polynomial::constant(-1), when.clone(), Assumption::NoWrap, site);
            }
        }
        Ok(())
    }

    fn counted_from_zero(&self, depth: usize) -> Attempt<Set> {
        Ok(self.symbols.universe().lower_bound(depth, 0)?)
    }

    pub(crate) fn oblige(
        &mut self,
        value: Polynomial,
        when: Set,
        assumption: Assumption,
        site: ValueId,
    ) {
        if !when.is_obviously_empty() {
            self.obligations.push(Claim { value, when, assumption, site: Some(site) });
        }
    }

    /// Returns the trips of a loop that is left in the first iteration in `leaving`, and the set
    /// on which there is no such iteration.
    fn count_trips(&self, leaving: &Set, depth: usize, known: &Set) -> Attempt<(Trips, Set)> {
        let symbols = self.symbols;
        let ends = leaving.eliminate(DimKind::Set, depth..=depth)?;
        let at_once = symbols.substitute(leaving, depth, &Polynomial::ZERO)?;
        let own = leaving.intersect(known)?.project_out(DimKind::Set, depth + 1..)?;
        let by_outer = Map::from_range(&own)?.move_dims(DimKind::Out, ..depth, DimKind::In, 0)?;
        let deeper = leaving.dim(DimKind::Set) - depth;
        let (mut last, mut iterations) = (Vec::new(), Vec::new());
        for (case, counter) in by_outer.lexmin_function()?.coordinate(0)?.coalesce()?.pieces() {
            let case = case.add_dims(DimKind::Set, deeper)?;
            let counter = symbols.polynomial(counter);
            let within = symbols.non_negative(&(&counter - &Polynomial::counter(depth)))?;
            iterations.push(case.intersect(&within)?.lower_bound(depth, 0)?);
            last.push((case.gist(known)?.drop_unused_params()?, counter));
        }
        let trips = Trips {
            iterations: self.unite(iterations.iter())?,
            repeats: ends.subtract(&at_once)?,
            last,
        };
        Ok((trips, known.subtract(&ends)?))
    }

    /// Returns, for each case of the last iteration, where that iteration lies in `set`.
    fn in_last_trip(&self, set: &Set, trips: &Trips, depth: usize) -> Attempt<Vec<Set>> {
        let case = |(when, last): &(Set, Polynomial)| {
            Ok(self.symbols.substitute(set, depth, last)?.intersect(when)?)
        };
        trips.last.iter().map(case).collect()
    }

    /// Returns what a form of the loop at `depth` is in that loop's last iteration.
    pub(super) fn after_loop(
        &self,
        form: &Cases,
        id: LoopId,
        depth: usize,
    ) -> Attempt<Option<Cases>> {
        let Some(trips) = self.control.trips.get(&id) else {
            return Ok(None);
        };
        let known = self.known_at(self.analyses.loops[id].entries[0]);
        let mut result = form.blank(form);
        for piece in &form.pieces {
            let mut data = self.symbols.data_in(&piece.value);
            data.retain(|(_, bounds)| bounds.iter().any(Polynomial::varies));
            if data.iter().any(|(atom, _)| self.symbols.divisor(atom).is_some()) {
                return Ok(None);
            }
            let cases = self.in_last_trip(&piece.when, trips, depth)?;
            for (when, (_, last)) in cases.into_iter().zip(&trips.last) {
                let at_last = |value: &Polynomial| value.substitute(&Atom::Counter(depth), last);
                let value =
                    data.iter().fold(at_last(&piece.value), |value, (atom, [low, high])| {
                        value.substitute(atom, &self.symbols.data(at_last(low), at_last(high)))
                    });
                result.push(Piece { when, base: piece.base, value }, &known)?;
            }
        }
        Ok(result.tidy()?)
    }
}
