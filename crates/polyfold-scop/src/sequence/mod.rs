//! Orders the guard, so that it loads nothing that the original code would not have loaded.
//!
//! The model says when a load first runs, but the model is right only as far as its assumptions
//! hold, and some of those concern values that are yet to be loaded. So the guard goes in stages.
//! It tests all that it can with the values it has; then it performs a load if everything that can
//! happen before that load's first run has been tested. A set of parameters is tested by its projection
//! on those at hand: some values of the others complete it, and what happens before the load does not
//! depend on them.
//!
//! A call that may not return could keep the original from all that follows it. So the guard's last
//! step is to make that call, and no load that follows it is hoisted.
//!
//! Tables take more care, as they are read whole: see [`walks`].

mod gates;
mod timeline;
mod walks;

use std::collections::BTreeMap;

use hashbrown::HashSet;
use polyfold_ir::{Op, ValueId};
use presburger::{Id, Set};

use self::timeline::Visits;
use self::walks::Vetted;
use crate::Assumption;
use crate::assume::{Assumptions, Domains, Requirement};
use crate::attempt::{Attempt, Stop, reject, reject_all};
use crate::density::Samples;
use crate::memory::{Inspections, Tables};
use crate::polynomial::Polynomial;
use crate::rejection::{Hazard, Obstacle};
use crate::screen::{Effect, effect};
use crate::symbols::Source;
use crate::trace::{Location, Trace};
use crate::{Formula, Guard, Premise, Step, TableId, Test};

/// Something that the guard can define.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Item {
    Parameter(Id),
    Value(ValueId),
}

impl Item {
    /// Returns what a leaf of a formula needs.
    pub(crate) fn of(leaf: &Formula) -> Option<Item> {
        match leaf {
            Formula::Parameter(id) => Some(Item::Parameter(id.clone())),
            Formula::Address(pointer) => Some(Item::Value(*pointer)),
            _ => None,
        }
    }
}

fn items_of_formula(formula: &Formula) -> Vec<Item> {
    let mut items = Vec::new();
    formula.visit_leaves(&mut |leaf| items.extend(Item::of(leaf)));
    items
}

fn items_of_test(test: &Test) -> Vec<Item> {
    let mut items = Vec::new();
    test.visit_leaves(&mut |leaf| items.extend(Item::of(leaf)));
    items
}

/// What a guard has to do besides testing the context.
pub(crate) struct Duties {
    pub(crate) requirements: Vec<Requirement>,
    pub(crate) inspections: Inspections,
    /// The call that may not return.
    pub(crate) call: Option<ValueId>,
    pub(crate) samples: Samples,
    /// What the model needs defined.
    pub(crate) wanted: Vec<Item>,
}

struct Sequencer<'a, 's> {
    trace: &'a Trace<'s>,
    assumptions: &'a mut Assumptions<'s>,
    domains: &'a Domains,
    requirements: Vec<Requirement>,
    /// The call that may not return.
    call: Option<ValueId>,
    /// The locations that are still to be loaded.
    waiting: BTreeMap<ValueId, Location>,
    tables: &'a Tables,
    vetted: &'a [Vetted],
    /// The tables whose parameters are still to be defined.
    unmeasured: Vec<TableId>,
    /// The steps that look for a witness, until they are made.
    witness: Option<Vec<Step>>,
    /// Whether the original is known to open its gate.
    is_open: bool,
    defined: HashSet<Item>,
    /// What the steps so far have established of the context.
    tested: Set,
    steps: Vec<Step>,
}

/// Returns the guard that tests the context and does its other duties.
pub(crate) fn sequence<'s>(
    trace: &Trace<'s>,
    assumptions: &mut Assumptions<'s>,
    domains: &Domains,
    tables: &Tables,
    Duties { requirements, inspections, call, samples, mut wanted }: Duties,
) -> Attempt<Guard> {
    // A check on data may keep the original from the call, and is rehearsed only after the guard's steps.
    let must_wait = tables.iter().next().is_some() || !trace.control.checks.is_empty();
    if let Some(call) = call.filter(|_| must_wait) {
        return reject(call, Obstacle::call(trace.function, call, Hazard::Diverges));
    }
    let lengths = tables.iter().filter(|(_, table)| !table.parameters.is_empty());
    let mut waiting = trace.relied.locations.clone();
    waiting.retain(|_, location| location.hoisted);
    let mut vetted = Vec::new();
    for vetting in inspections.vettings {
        let visits = Visits::new(trace, assumptions, domains, tables.get(vetting.table))?;
        vetted.push(Vetted { vetting, visits });
    }
    let mut sequencer = Sequencer {
        tested: assumptions.given.clone(),
        trace,
        assumptions,
        domains,
        requirements,
        call,
        waiting,
        tables,
        vetted: &vetted,
        unmeasured: lengths.map(|(id, _)| id).collect(),
        witness: samples.witness,
        is_open: false,
        defined: HashSet::new(),
        steps: Vec::new(),
    };
    while !sequencer.waiting.is_empty() || !sequencer.unmeasured.is_empty() {
        sequencer.load_next()?;
    }
    let walks = inspections.steps.iter().flat_map(|(inspection, _)| inspection.formulas());
    wanted.extend(walks.flat_map(|formula| items_of_formula(&formula)));
    wanted.extend(items_of_test(&inspections.pays));
    wanted.extend(gates::inputs(&samples.density));
    let context = sequencer.assumptions.context.param_ids().iter().cloned().map(Item::Parameter);
    let tests = sequencer.requirements.iter().flat_map(|r| items_of_test(&r.test));
    let all = Vec::from_iter(context.chain(tests).chain(wanted.iter().cloned()));
    // A guess from an earlier attempt may mention a load that this one does not rely on.
    if let Some(load) = sequencer.missing_load(&all)? {
        return Err(Stop::refuse_loads(&[load], false));
    }
    sequencer.test_what_is_ready()?;
    sequencer.define(&wanted)?;
    sequencer.witness_tables()?;
    sequencer.vet_all()?;
    let walks = inspections.steps.into_iter();
    sequencer.steps.extend(walks.map(|(inspection, reason)| Step::Inspect { inspection, reason }));
    sequencer.steps.extend(call.map(Step::Call));
    sequencer.steps.extend(samples.density);
    Ok(Guard { steps: sequencer.steps, pays: inspections.pays, rehearsal: None })
}

/// Returns the call that may not return, and assumes that the region makes it. The guard can try
/// out only one, and only if its operands never change.
pub(crate) fn doubtful_call(
    trace: &Trace,
    assumptions: &mut Assumptions,
    domains: &Domains,
) -> Attempt<Option<ValueId>> {
    let (function, outline) = (trace.function, trace.outline);
    let mut found = None;
    for call in outline.instructions(function) {
        let block = trace.home(call);
        if effect(function, call) != Ok(Effect::Doubtful) || domains[&block].is_obviously_empty() {
            continue;
        }
        let can_be_tried = function.callee(call).is_some()
            && function.call_has(call, "nounwind")
            && trace.control.is_certain(block)
            && !function.operands(call).iter().any(|&operand| outline.defines(operand));
        if !can_be_tried || found.replace(call).is_some() {
            return reject(call, Obstacle::call(function, call, Hazard::Diverges));
        }
        let runs = assumptions.projection(&domains[&block])?;
        let idle = trace.symbols.universe().intersect_params(&runs.complement()?)?;
        assumptions.require(&idle, &Polynomial::constant(-1), Assumption::Runs, call)?;
    }
    Ok(found)
}

impl Sequencer<'_, '_> {
    /// Returns the step that defines an item, unless it is a load or needs none, and its inputs.
    fn recipe(&self, item: &Item) -> Attempt<(Option<Step>, Vec<Item>)> {
        let symbols = self.trace.symbols;
        let parameter = match item {
            Item::Parameter(id) => id.clone(),
            Item::Value(value) if self.trace.outline.defines(*value) => {
                let operands = self.trace.function.operands(*value).into_iter();
                return Ok((Some(Step::Compute(*value)), operands.map(Item::Value).collect()));
            }
            Item::Value(_) => return Ok((None, Vec::new())),
        };
        let formula = match symbols.parameter(symbols.place(&parameter)).source {
            Source::Value(value) => {
                return Ok((Some(Step::Read { parameter, value }), vec![Item::Value(value)]));
            }
            Source::Address(pointer) => Formula::Address(pointer),
            Source::Product(factors) => symbols.formula(&Polynomial::term(factors, 1.into()))?,
            Source::Formula(formula) => formula,
            Source::Length(..) | Source::Extreme(..) => {
                // A guess from an earlier attempt may mention a table that this one does not rely on.
                let Some((table, _)) =
                    self.tables.iter().find(|(_, it)| it.parameters.contains(&parameter))
                else {
                    return reject_all(Obstacle::TooManyGuesses);
                };
                return Ok((Some(self.measurement(table)), Vec::new()));
            }
        };
        let inputs = items_of_formula(&formula);
        Ok((Some(Step::Define { parameter, formula }), inputs))
    }

    /// Returns a load that the items need and that the guard has not performed.
    fn missing_load(&self, items: &[Item]) -> Attempt<Option<ValueId>> {
        let (mut seen, mut pending) = (HashSet::new(), items.to_vec());
        while let Some(item) = pending.pop() {
            if self.defined.contains(&item) || !seen.insert(item.clone()) {
                continue;
            }
            match self.recipe(&item)? {
                (Some(Step::Compute(value)), _)
                    if matches!(self.trace.function.op(value), Some(Op::Load { .. })) =>
                {
                    return Ok(Some(value));
                }
                (Some(Step::Measure { table, .. }), _) => {
                    return Ok(Some(self.tables.get(table).loads[0]));
                }
                (_, inputs) => pending.extend(inputs),
            }
        }
        Ok(None)
    }

    fn is_ready(&self, items: &[Item]) -> Attempt<bool> {
        Ok(self.missing_load(items)?.is_none())
    }

    /// Adds the steps that define some items, which must be ready.
    fn define(&mut self, items: &[Item]) -> Attempt<()> {
        let mut pending = Vec::from_iter(items.iter().rev().cloned());
        while let Some(item) = pending.last().cloned() {
            if !self.defined.contains(&item) {
                let (step, mut inputs) = self.recipe(&item)?;
                inputs.retain(|input| !self.defined.contains(input));
                if !inputs.is_empty() {
                    pending.extend(inputs.into_iter().rev());
                    continue;
                }
                self.steps.extend(step);
                self.defined.insert(item);
            }
            pending.pop();
        }
        Ok(())
    }

    fn require(&mut self, test: Test, reason: Premise) -> Attempt<()> {
        let is_repeated =
            |step: &Step| matches!(step, Step::Require { test: same, .. } if *same == test);
        if test != Test::TRUE && !self.steps.iter().any(is_repeated) {
            self.define(&items_of_test(&test))?;
            self.steps.push(Step::Require { test, reason });
        }
        Ok(())
    }

    fn test_what_is_ready(&mut self) -> Attempt<()> {
        let mut absent = Vec::new();
        for id in self.assumptions.context.param_ids() {
            if !self.is_ready(&[Item::Parameter(id.clone())])? {
                absent.push(id.clone());
            }
        }
        let projection = self.assumptions.context.project_out_params(&absent)?.compute_divs()?;
        let fresh = projection.remove_redundancies()?.gist(&self.tested)?;
        let mut groups: Vec<(Assumption, Vec<Test>)> = Vec::new();
        let parts = match &Vec::from_iter(fresh.disjuncts())[..] {
            [only] => (only.constraints()?.iter())
                .map(|constraint| fresh.to_universe().add_constraint(constraint))
                .collect::<Result<_, _>>()?,
            _ => vec![fresh],
        };
        for part in parts {
            let (cause, test) = (self.assumptions.cause(&part)?, Test::from_set(&part)?);
            match groups.iter_mut().find(|(same, _)| *same == cause) {
                Some((_, tests)) => tests.push(test),
                None => groups.push((cause, vec![test])),
            }
        }
        groups.sort_by_key(|(cause, _)| *cause as usize);
        for (cause, tests) in groups {
            self.require(Test::all(tests), Premise::Holds(cause))?;
        }
        self.tested = self.tested.intersect(&projection)?;
        for requirement in std::mem::take(&mut self.requirements) {
            if self.is_ready(&items_of_test(&requirement.test))? {
                self.require(requirement.test, requirement.reason)?;
                continue;
            }
            if let Some(excluded) = &requirement.excluded {
                let passes = self.assumptions.context.subtract(excluded)?;
                let passes = passes.project_out_params(&absent)?.coalesce()?;
                if !self.tested.is_subset(&passes)? {
                    let test = Test::from_set(&passes.compute_divs()?.gist(&self.tested)?)?;
                    self.require(test, requirement.reason.clone())?;
                }
            }
            self.requirements.push(requirement);
        }
        Ok(())
    }

    /// Loads one more location, or learns that one cannot be.
    fn load_next(&mut self) -> Attempt<()> {
        let mut candidates = Vec::from_iter(self.waiting.clone());
        let first = |location: &Location| {
            location.loads.iter().map(|&load| self.trace.outline.place(load)).min()
        };
        candidates.sort_by_key(|(_, location)| (!location.is_readable, first(location)));
        let mut is_tested = false;
        for (key, location) in &candidates {
            let offset = self.trace.symbols.formula(&location.offset)?;
            let mut inputs = items_of_formula(&offset);
            inputs.push(Item::Value(location.base));
            if !self.is_ready(&inputs)? {
                continue;
            }
            if !location.is_readable && !std::mem::replace(&mut is_tested, true) {
                self.test_what_is_ready()?;
            }
            let when = if location.is_readable {
                Some(Test::TRUE)
            } else {
                self.safe_condition(&location.loads)?
            };
            let Some(when) = when else {
                continue;
            };
            inputs.extend(items_of_test(&when));
            self.define(&inputs)?;
            let own = Some(key).filter(|&&key| self.trace.outline.defines(key));
            for &value in location.loads.iter().chain(own) {
                if self.defined.insert(Item::Value(value)) {
                    self.steps.push(Step::Load {
                        value,
                        base: location.base,
                        offset: offset.clone(),
                        when: when.clone(),
                    });
                }
            }
            self.waiting.remove(key);
            return Ok(());
        }
        self.test_what_is_ready()?;
        for at in 0..self.unmeasured.len() {
            let id = self.unmeasured[at];
            if (self.is_open || !self.tables.get(id).needs_witness) && self.measure(id)? {
                self.unmeasured.remove(at);
                return Ok(());
            }
        }
        if self.find_witness()? {
            return Ok(());
        }
        if candidates.is_empty() {
            let stuck = &self.tables.get(self.unmeasured[0]).loads;
            return Err(Stop::refuse_table(stuck, Obstacle::UnknownRows));
        }
        let (_, stuck) = candidates.iter().find(|(_, l)| !l.is_readable).unwrap_or(&candidates[0]);
        Err(Stop::refuse_loads(&stuck.loads, true))
    }

    /// Returns a test that is true if any load of a location runs, and only if one is sure to.
    fn safe_condition(&mut self, loads: &[ValueId]) -> Attempt<Option<Test>> {
        let mut runs = Vec::new();
        for &load in loads {
            runs.push(self.assumptions.projection(&self.domains[&self.trace.home(load)])?);
        }
        for (&load, when) in loads.iter().zip(&runs) {
            let (control, block) = (&self.trace.control, self.trace.home(load));
            let mut covers =
                control.is_certain(block) || self.is_open && control.gate_before(block).is_some();
            for other in &runs {
                covers = covers && self.assumptions.in_context(other)?.is_subset(when)?;
            }
            let test = Test::from_set(when)?;
            if covers
                && self.is_ready(&items_of_test(&test))?
                && self.is_cleared(load, loads, when)?
                && self.catch_up(load, loads)?
            {
                return Ok(Some(test));
            }
        }
        Ok(None)
    }

    /// Returns whether all that can happen before a load first runs has been loaded and tested.
    /// What follows another load of the same location is of no concern.
    fn is_cleared(&mut self, load: ValueId, twins: &[ValueId], when: &Set) -> Attempt<bool> {
        let (outline, block) = (self.trace.outline, self.trace.home(load));
        let nest = outline.nest(block);
        // In this many loops, from the outermost, it first runs in the first iteration.
        let (mut prompt, mut start) = (0, self.domains[&block].clone());
        while prompt < nest.len() {
            start = start.fix(prompt, 0)?;
            if !self.assumptions.in_context(when)?.is_subset(&start.params()?)? {
                break;
            }
            prompt += 1;
        }
        let precedes = |&site: &ValueId| {
            let other = self.trace.home(site);
            let shared = nest.iter().zip(outline.nest(other)).take_while(|(a, b)| a == b).count();
            (outline.place(site) <= outline.place(load) || shared > prompt)
                && !self.is_behind(twins, site)
        };
        let is_loaded = |load: &ValueId| self.defined.contains(&Item::Value(*load));
        let matters =
            |r: &&Requirement| r.protects.as_ref().is_none_or(|loads| loads.iter().any(is_loaded));
        let untested = self.requirements.iter().filter(matters).flat_map(|r| &r.sites);
        let unmeasured = self.unmeasured.iter().flat_map(|&id| &self.tables.get(id).loads);
        let unloaded = (self.waiting.values().flat_map(|other| &other.loads))
            .chain(unmeasured)
            .filter(|other| !twins.contains(other));
        let postponed = self.postponed()?;
        let stops = self.call.iter().chain(&self.trace.control.checks);
        let mut doubts = untested.chain(unloaded).chain(&postponed).chain(stops);
        Ok(!doubts.any(precedes))
    }

    /// Returns whether an instruction runs only after one of some others.
    fn is_behind(&self, others: &[ValueId], inst: ValueId) -> bool {
        let Trace { outline, analyses, .. } = &self.trace;
        others.iter().any(|&other| {
            outline.place(other) < outline.place(inst)
                && analyses.dominators.dominates(self.trace.home(other), self.trace.home(inst))
        })
    }

    /// Returns the sites of the bounds in the context that cannot be tested yet.
    fn postponed(&self) -> Attempt<Vec<ValueId>> {
        let mut sites = Vec::new();
        for (site, bound) in &self.assumptions.bounds {
            if !self.is_ready(&items_of_formula(&self.trace.symbols.formula(bound)?))? {
                sites.push(*site);
            }
        }
        Ok(sites)
    }
}
