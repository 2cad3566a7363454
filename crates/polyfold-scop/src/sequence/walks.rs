//! Orders the guard's reads of tables.
//!
//! A table may end where the original would have stopped: at a row that fails a check, at an index
//! that does, or after a write through a row has changed a bound or an index. So the entries on which the
//! original's course depends are *vetted* in the order in which it first loads them, and the walk
//! ends at the first that fails. From then on the original is known to run as the model says, and
//! the other inspections may read the tables in any order.
//!
//! The first entry of a table of lengths or indices is read early, as it defines parameters. Before
//! that read, and before any other load, the entries that the original loads sooner are vetted.

use hashbrown::HashSet;
use polyfold_ir::ValueId;
use presburger::{Id, Set};

use super::timeline::{Visits, before, interleave, moments};
use super::{Item, Sequencer, items_of_formula, items_of_test};
use crate::attempt::{Attempt, Stop};
use crate::memory::Vetting;
use crate::rejection::Obstacle;
use crate::{
    Cursor, Demand, Direction, Entries, Formula, Gap, Inspection, Premise, Step, TableId, Test,
};

/// A table whose entries may take the original off the model's course.
#[derive(Debug)]
pub(super) struct Vetted {
    pub(super) vetting: Vetting,
    pub(super) visits: Visits,
}

/// What the guard is about to read.
#[derive(Clone, Copy, PartialEq)]
enum Goal<'a> {
    /// The location that these loads read.
    Location(&'a [ValueId]),
    /// The start of a table.
    Table(TableId),
}

/// What it takes to vet some entries.
enum Walk {
    /// There are none.
    Needless,
    /// The guard lacks a value, or no order is safe.
    Impossible,
    Ready(Vec<Cursor>, Premise),
}

impl Sequencer<'_, '_> {
    /// Returns the step that defines the parameters of a table, or the first of them.
    pub(super) fn measurement(&self, table: TableId) -> Step {
        let parameter = self.tables.get(table).parameters[0].clone();
        Step::Measure { parameter, table, entry: Formula::ZERO }
    }

    /// Defines the parameters of a table, if all that leads to its first load has been tested.
    pub(super) fn measure(&mut self, id: TableId) -> Attempt<bool> {
        let (table, symbols) = (self.tables.get(id), self.trace.symbols);
        let mut inputs = items_of_formula(&symbols.formula(&table.origin(symbols))?);
        inputs.push(Item::Value(table.field.base));
        let steps = match self.vetted.iter().find(|it| it.vetting.table == id) {
            Some(Vetted { visits, .. }) => {
                let entry = visits.start()?;
                inputs.extend(items_of_formula(&entry));
                if !self.is_ready(&inputs)?
                    || !self.clear_the_way(&visits.first, Goal::Table(id))?
                {
                    return Ok(false);
                }
                let step = |parameter| Step::Measure { parameter, table: id, entry: entry.clone() };
                table.parameters.iter().cloned().map(step).collect()
            }
            // Nothing that is loaded can change the original's course.
            None => {
                for end in &table.range {
                    inputs.extend(items_of_formula(&symbols.formula(end)?));
                }
                if !self.is_ready(&inputs)? {
                    return Ok(false);
                }
                let parameters = [0, 1].map(|end| table.parameters[end].clone());
                vec![Step::Bound { parameters, table: id }]
            }
        };
        self.define(&inputs)?;
        self.defined.extend(table.parameters.iter().cloned().map(Item::Parameter));
        self.steps.extend(steps);
        Ok(true)
    }

    /// Vets the entries that are loaded before the first run of a load. Returns whether the original
    /// is then known to get there, or to a load among `twins`.
    pub(super) fn catch_up(&mut self, load: ValueId, twins: &[ValueId]) -> Attempt<bool> {
        let mut loads = self.vetted.iter().flat_map(|it| &self.tables.get(it.vetting.table).loads);
        let (outline, nest) =
            (self.trace.outline, |it| self.trace.outline.nest(self.trace.home(it)));
        if loads.all(|&it| {
            outline.place(it) > outline.place(load) && nest(it).first() != nest(load).first()
        }) {
            return Ok(true);
        }
        let domain = &self.domains[&self.trace.home(load)];
        let first = self.assumptions.simplify(&moments(self.trace, load, domain)?.lexmin()?)?;
        self.clear_the_way(&first, Goal::Location(twins))
    }

    /// Like [`Sequencer::catch_up`], for the only moment of a set.
    fn clear_the_way(&mut self, first: &Set, goal: Goal<'_>) -> Attempt<bool> {
        let earlier = self.assumptions.simplify(&before(first)?)?;
        let mut sites = self.postponed()?;
        for requirement in self.requirements.clone() {
            let matters = match &requirement.protects {
                Some(loads) => self.any_runs(loads, &earlier)?,
                None => true,
            };
            sites.extend(requirement.sites.iter().filter(|_| matters));
        }
        let loads = self.waiting.values().flat_map(|location| &location.loads).copied();

        // If the original may read the goal sooner, what follows is of no concern to the guard's read
        // of it. But it may keep the original from the entries that a walk would read.
        let twins = if let Goal::Location(twins) = goal { twins } else { &[] };
        let is_own = |it: &ValueId| twins.contains(it) || self.is_behind(twins, *it);
        let (own_sites, sites): (Vec<_>, Vec<_>) =
            sites.into_iter().partition(|&it| self.is_behind(twins, it));
        let (own_loads, loads): (Vec<_>, Vec<_>) = loads.partition(is_own);
        if self.any_runs(&loads, &earlier)? || self.any_runs(&sites, &earlier.union(first)?)? {
            return Ok(false);
        }
        let mut is_read_sooner = self.any_runs(&[own_sites, own_loads].concat(), &earlier)?;
        for Vetted { vetting: Vetting { table, .. }, visits } in self.vetted {
            if self.unmeasured.contains(table) && visits.come(self.assumptions, &earlier)? {
                if goal != Goal::Table(*table) {
                    return Ok(false);
                }
                is_read_sooner = true;
            }
        }
        match self.walk(Some(&earlier))? {
            Walk::Needless => Ok(true),
            Walk::Ready(cursors, reason) if !is_read_sooner => {
                self.vet(cursors, reason)?;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    /// Vets all entries. Everything else must have been loaded and tested.
    pub(super) fn vet_all(&mut self) -> Attempt<()> {
        match self.walk(None)? {
            Walk::Needless => Ok(()),
            Walk::Ready(cursors, reason) => self.vet(cursors, reason),
            Walk::Impossible => {
                let tables = self.vetted.iter().map(|it| self.tables.get(it.vetting.table));
                let loads = Vec::from_iter(tables.flat_map(|table| table.loads.clone()));
                Err(Stop::refuse_table(&loads, Obstacle::UnknownRows))
            }
        }
    }

    /// Returns whether one of some instructions runs at one of some moments.
    fn any_runs(&mut self, insts: &[ValueId], when: &Set) -> Attempt<bool> {
        let mut seen = HashSet::new();
        for &inst in insts.iter().filter(|&&inst| seen.insert(inst)) {
            let own = moments(self.trace, inst, &self.domains[&self.trace.home(inst)])?;
            let both = own.intersect(when)?;
            if !both.is_empty()? && !self.assumptions.in_context(&both)?.is_empty()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Returns the walk that vets the entries that are loaded `within` some moments, or else all.
    fn walk(&mut self, within: Option<&Set>) -> Attempt<Walk> {
        let (mut fronts, mut parts, mut reasons) = (Vec::new(), Vec::new(), Vec::new());
        for Vetted { vetting, visits } in self.vetted {
            let Vetting { table, demand, guarded, reason } = vetting;
            let mut demand = demand.clone();
            if let (Demand::Clear { ranges, .. }, Some(earlier)) = (&mut demand, within) {
                // A write may change what has not been loaded yet.
                for at in (0..ranges.len()).rev() {
                    if !self.any_runs(&guarded[at], earlier)? {
                        ranges.remove(at);
                    }
                }
                if ranges.is_empty() {
                    continue;
                }
            }
            // Reading the start has vetted it, unless it is a pointer.
            let gap = i64::from(self.tables.get(*table).entries != Entries::Rows);
            for (direction, gap) in [(Direction::Up, gap), (Direction::Down, 1)] {
                let Some(front) = visits.front(self.assumptions, direction, gap, within)? else {
                    continue;
                };
                let from = [visits.start()?, Formula::Constant(gap * direction.step())];
                fronts.push(front);
                parts.push((*table, Formula::sum(from), direction, demand.clone()));
                reasons.extend((!reasons.contains(reason)).then(|| reason.clone()));
            }
        }
        if fronts.is_empty() {
            return Ok(Walk::Needless);
        }
        let Some(tests) = interleave(self.assumptions, &fronts)? else {
            return Ok(Walk::Impossible);
        };
        let cursor = |((table, from, direction, demand), [is_done, may_read]): (_, [_; 2])| {
            Cursor { table, from, direction, is_done, may_read, demand }
        };
        let cursors = Vec::from_iter(parts.into_iter().zip(tests).map(cursor));
        let inputs = self.inputs(&cursors)?;
        if !self.is_ready(&inputs)? {
            return Ok(Walk::Impossible);
        }
        // The rows that have passed would have to pass again whenever an extreme moves. Only a range
        // may grow, within a gap.
        let mut fixed = cursors.clone();
        for cursor in &mut fixed {
            if let Demand::Clear { ranges, .. } = &mut cursor.demand {
                ranges.clear();
            }
        }
        let ((moving, _), mut pending) = (self.dependents(&cursors), self.inputs(&fixed)?);
        while let Some(item) = pending.pop() {
            if moving.contains(&item) {
                return Ok(Walk::Impossible);
            }
            pending.extend(self.recipe(&item)?.1);
        }
        let reason = <[_; 1]>::try_from(reasons).map_or_else(Premise::Each, |[only]| only);
        Ok(Walk::Ready(cursors, reason))
    }

    /// Returns what some cursors need, besides the extremes that they move.
    fn inputs(&self, cursors: &[Cursor]) -> Attempt<Vec<Item>> {
        let mut inputs = Vec::new();
        for cursor in cursors {
            let (table, symbols) = (self.tables.get(cursor.table), self.trace.symbols);
            inputs.push(Item::Value(table.field.base));
            inputs.extend(items_of_formula(&symbols.formula(&table.origin(symbols))?));
            inputs.extend(cursor.formulas().iter().flat_map(items_of_formula));
            inputs.extend([&cursor.is_done, &cursor.may_read].into_iter().flat_map(items_of_test));
        }
        Ok(inputs)
    }

    /// Returns the parameters that change with the extremes that some cursors move, and the steps
    /// so far that define or test them.
    fn dependents(&self, cursors: &[Cursor]) -> (HashSet<Item>, Vec<Step>) {
        let extremes = cursors.iter().flat_map(|cursor| cursor.demand.extremes());
        let mut moving = HashSet::from_iter(extremes.cloned().map(Item::Parameter));
        let mut steps = Vec::new();
        for step in &self.steps {
            let (inputs, output) = match step {
                Step::Define { parameter, formula } => (items_of_formula(formula), Some(parameter)),
                Step::Require { test, .. } => (items_of_test(test), None),
                _ => continue,
            };
            if inputs.iter().any(|item| moving.contains(item)) && !steps.contains(step) {
                moving.extend(output.cloned().map(Item::Parameter));
                steps.push(step.clone());
            }
        }
        (moving, steps)
    }

    /// Defines the ends of a gap that is as wide as can be, and requires that it holds a range.
    fn open_gap(&mut self, [start, end]: &[Formula; 2], reason: &Premise) -> Attempt<[Id; 2]> {
        let ends = [("below", i64::MIN), ("above", i64::MAX)].map(|(name, address)| {
            let (parameter, formula) =
                (self.trace.symbols.fresh_id(name), Formula::Constant(address));
            self.defined.insert(Item::Parameter(parameter.clone()));
            self.steps.push(Step::Define { parameter: parameter.clone(), formula });
            parameter
        });
        let [below, above] = ends.clone().map(Formula::Parameter);
        let holds = [Test::less_equal(below, start.clone()), Test::less_equal(end.clone(), above)];
        self.require(Test::all(holds), reason.clone())?;
        Ok(ends)
    }

    /// Adds a walk, unless the same one has been made.
    fn vet(&mut self, mut cursors: Vec<Cursor>, reason: Premise) -> Attempt<()> {
        self.define(&self.inputs(&cursors)?)?;
        let (moving, _) = self.dependents(&cursors);
        for cursor in &mut cursors {
            if let Demand::Clear { ranges, gaps, .. } = &mut cursor.demand {
                for (at, range) in ranges.iter().enumerate() {
                    if range.iter().flat_map(items_of_formula).any(|item| moving.contains(&item)) {
                        gaps.push(Gap { range: at, ends: self.open_gap(range, &reason)? });
                    }
                }
            }
        }
        let (_, retests) = self.dependents(&cursors);
        let mut outdated = retests.clone();
        outdated.retain(|step| matches!(step, Step::Define { .. }));
        let step = Step::Inspect { inspection: Inspection::InOrder { cursors, retests }, reason };
        if !self.steps.contains(&step) {
            self.steps.push(step);
            self.steps.extend(outdated);
        }
        Ok(())
    }
}
