//! Places the search for a [witness](crate::density) in the guard: after all that stands outside a
//! gate has been loaded and tested, and before the loads behind it.

use hashbrown::HashSet;
use polyfold_ir::ValueId;

use super::{Item, Sequencer, items_of_formula, items_of_test};
use crate::Step;
use crate::attempt::{Attempt, Stop};
use crate::rejection::Obstacle;

/// Returns what some steps that sample a gate need, besides what they define.
pub(super) fn inputs(steps: &[Step]) -> Vec<Item> {
    let (mut inputs, mut own) = (Vec::new(), HashSet::new());
    for step in steps {
        let (needed, defined) = match step {
            Step::Load { value, base, offset, .. } => (
                [items_of_formula(offset), vec![Item::Value(*base)]].concat(),
                Some(Item::Value(*value)),
            ),
            Step::Define { parameter, formula }
            | Step::Measure { parameter, entry: formula, .. } => {
                (items_of_formula(formula), Some(Item::Parameter(parameter.clone())))
            }
            Step::Read { parameter, .. } => (Vec::new(), Some(Item::Parameter(parameter.clone()))),
            Step::Require { test, .. } => (items_of_test(test), None),
            _ => continue,
        };
        inputs.extend(needed.into_iter().filter(|item| !own.contains(item)));
        own.extend(defined);
    }
    inputs
}

impl Sequencer<'_, '_> {
    /// Adds the search for a witness, if it is still to be made and can be. Returns whether it did.
    pub(super) fn find_witness(&mut self) -> Attempt<bool> {
        let Some(steps) = self.witness.take() else { return Ok(false) };
        let is_gated =
            |&inst: &ValueId| self.trace.control.gates.contains_key(&self.trace.home(inst));
        let untested = self.requirements.iter().flat_map(|requirement| &requirement.sites);
        let unloaded = self.waiting.values().flat_map(|location| &location.loads);
        let unmeasured = self.unmeasured.iter().flat_map(|&id| &self.tables.get(id).loads);
        let (postponed, inputs) = (self.postponed()?, inputs(&steps));
        let stops = self.call.iter().chain(&self.trace.control.checks);
        self.is_open =
            untested.chain(unloaded).chain(unmeasured).chain(&postponed).chain(stops).all(is_gated)
                && self.is_ready(&inputs)?;
        if self.is_open {
            self.define(&inputs)?;
            self.steps.extend(steps);
        }
        Ok(self.is_open)
    }

    /// Makes sure that the original reads the tables behind a gate, or else refuses them.
    pub(super) fn witness_tables(&mut self) -> Attempt<()> {
        let gated = self.tables.iter().filter(|(_, table)| table.needs_witness);
        let loads = Vec::from_iter(gated.flat_map(|(_, table)| table.loads.clone()));
        match loads.is_empty() || self.is_open || self.find_witness()? {
            true => Ok(()),
            false => Err(Stop::refuse_table(&loads, Obstacle::UnknownRows)),
        }
    }
}
