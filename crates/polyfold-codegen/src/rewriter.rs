//! Gives several regions of one function their new code.
//!
//! All are modelled on the function as it was, and emitted into one copy of it. Whatever needs a
//! pass over the whole copy waits until the end, so the time is linear in the number of regions.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use polyfold_ir::{BlockId, Function, ValueId};
use presburger::Error;

use crate::emit::{Lowered, Storage};
use crate::measure::Probe;
use crate::{Labels, Program, Target, emit, invalid, nest};

/// A function, some of whose regions have new code.
#[derive(Debug)]
pub struct Rewriter<'f> {
    old: &'f Function,
    new: Cow<'f, Function>,
    /// What new code hands on in place of each live value, and the block where it ends.
    results: BTreeMap<ValueId, Vec<(BlockId, ValueId)>>,
    scoped_allocas: BTreeSet<ValueId>,
    /// Those of the measured regions, by their entries.
    probes: BTreeMap<BlockId, Probe>,
}

impl<'f> Rewriter<'f> {
    /// Starts on a function without new code.
    pub fn new(function: &'f Function) -> Rewriter<'f> {
        Rewriter {
            old: function,
            new: Cow::Borrowed(function),
            results: BTreeMap::new(),
            scoped_allocas: BTreeSet::new(),
            probes: BTreeMap::new(),
        }
    }

    /// Adds the guard and the new code of a region. The search that found it must have been told to
    /// [bypass](polyfold_scop::Search::bypass) the regions that were added before. Another version
    /// of the same region runs where the guards of the earlier ones fail.
    ///
    /// # Errors
    ///
    /// If the budget runs out, the code would grow too large, or its buffers do not fit: then
    /// nothing was added. `Invalid` if the program names a statement or a parameter that the model
    /// lacks: then the rewriter is of no further use.
    pub fn add(&mut self, program: &Program) -> Result<(), Error> {
        self.emit(program, None)
    }

    /// Like [`Rewriter::add`], but the region counts its calls, and the program reports them when it
    /// exits. All versions of a region must be added in this way, or none.
    ///
    /// # Errors
    ///
    /// As for that. `Invalid` also unless [`can_measure`](crate::can_measure).
    pub fn add_measured(&mut self, program: &Program, labels: &Labels<'_>) -> Result<(), Error> {
        self.emit(program, Some(labels))
    }

    fn emit(&mut self, program: &Program, labels: Option<&Labels<'_>>) -> Result<(), Error> {
        let target = Target::of(self.old);
        if program.scop.guard.rehearsal.is_some() != program.rehearsal.is_some() {
            return Err(invalid("the guard's rehearsal and its loops must come together"));
        }
        let lower = |program| {
            let nest = nest::lower(self.old, program, &target)?;
            let storage = Storage::new(&program.scop, &nest.temporaries, &target)?;
            Ok::<_, Error>(Lowered { program, nest, storage })
        };
        let (own, rehearsal) =
            (lower(program)?, program.rehearsal.as_deref().map(lower).transpose()?);
        let (old, new) = (self.old, self.new.to_mut());
        let emitted = emit::region(old, new, &own, rehearsal.as_ref(), &target, labels.is_some())
            .map_err(|error| invalid(error.message()))?;
        let region = &program.scop.region;
        if let Some(labels) = labels {
            let probe = (self.probes.remove(&region.entry))
                .or_else(|| Probe::new(old, new, region, emitted.guard, labels))
                .ok_or_else(|| invalid("the function cannot be measured"))?;
            probe.watch(new, &emitted, labels);
            self.probes.insert(region.entry, probe);
        }
        for (&(value, _), result) in region.live_outs.iter().zip(emitted.results) {
            self.results.entry(value).or_default().push((emitted.end, result));
        }
        self.scoped_allocas.extend(&region.scoped_allocas);
        Ok(())
    }

    /// Returns the function with all its new code.
    pub fn finish(self) -> Function {
        let mut function = self.new.into_owned();
        function.merge_definitions(&self.results);
        self.probes.values().for_each(|probe| probe.finish(&mut function));
        drop_lifetimes(&mut function, &self.scoped_allocas);
        function
    }
}

fn drop_lifetimes(function: &mut Function, allocas: &BTreeSet<ValueId>) {
    let is_marker = |&inst: &ValueId| {
        matches!(function.intrinsic(inst), Some("lifetime.start" | "lifetime.end"))
            && function.operands(inst).iter().any(|operand| allocas.contains(operand))
    };
    let markers: Vec<_> = function.all_insts().filter(is_marker).collect();
    markers.into_iter().for_each(|marker| function.remove(marker));
}
