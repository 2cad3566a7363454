//! Runs a region symbolically, to find when each block runs and what its integers are.
//!
//! Values become [`Cases`] of polynomials and conditions become sets. All is relative to one iteration of the
//! innermost loop, whose counter has no upper bound yet: the *reach* of a block is the condition
//! on which that iteration gets there. The first iteration in which an exit is reached is the
//! loop's last, and from then on the loop counts as one step of the level around it.
//!
//! Wherever a form is relied on, its preconditions become obligations. They are stated on the model's
//! own iterations, which is no circle: up to the first moment at which one fails, model and
//! program agree, so that moment is among the model's iterations, and the guard sees it.

mod conditions;
mod control;
mod flow;
mod indices;
mod invariant;
mod likely;
mod operations;
mod recurrence;
mod remainders;
mod selection;
mod slices;
mod tables;
mod values;

use std::collections::BTreeMap;
use std::ops::Deref;

use hashbrown::HashMap;
use polyfold_ir::{BlockId, Function, Type, ValueId};
use polyfold_scev::Evolution;
use presburger::{DimKind, Set};

use self::flow::{ControlFlow, Reach, Subregion, Trips};
pub(crate) use self::invariant::Location;
use self::likely::Hunches;
use self::remainders::Division;
use self::tables::TableLoads;
pub(crate) use self::tables::{POINTER_BYTES, TableLoad, TableRead, common_stride};
use crate::attempt::{Attempt, Representatives, RetryState, Wraparound};
use crate::cases::{Arithmetic, Cases, Claim, Preconditions, Truth};
use crate::outline::{Analyses, Outline};
use crate::polynomial::{Atom, Polynomial};
use crate::symbols::Symbols;

/// An edge of the control-flow graph.
pub(crate) type Edge = (BlockId, BlockId);

/// A region, and what a symbolic run has found out about it. Only a [`Tracer`] changes it.
pub(crate) struct Trace<'f> {
    pub(crate) function: &'f Function,
    pub(crate) analyses: &'f Analyses,
    pub(crate) outline: &'f Outline,
    pub(crate) symbols: &'f Symbols,
    pub(crate) control: ControlFlow,
    pub(crate) relied: Reliance,
}

/// What the forms rest on, besides claims.
#[derive(Debug)]
pub(crate) struct Reliance {
    /// The locations that look invariant, each by its representative.
    pub(crate) locations: BTreeMap<ValueId, Location>,
    pub(crate) tables: TableLoads,
    pub(crate) wraparounds: Vec<Wraparound>,
}

/// Follows the control flow of a region, and then gives the forms of its values on demand. It reads
/// as the [`Trace`] that it has made so far.
pub(crate) struct Tracer<'t, 'f> {
    trace: Trace<'f>,
    pub(crate) arithmetic: Arithmetic<'f>,
    pub(crate) retry: &'t RetryState,
    evolution: &'t mut Evolution<'f>,
    /// The claims that have been relied on since they were last taken. Each has a site.
    obligations: Vec<Claim>,
    memo: Memo,
}

/// What has been evaluated so far.
#[derive(Debug, Default)]
struct Memo {
    /// The form of each value, as seen from the loop depth that is given with it.
    forms: HashMap<(ValueId, usize), Cases>,
    truths: HashMap<(ValueId, bool), Truth>,
    invariants: HashMap<ValueId, Option<Preconditions>>,
    representatives: Representatives,
    divisions: Vec<Division>,
    hunches: Hunches,
    /// How deep evaluation has recursed.
    nesting: usize,
}

impl<'f> Deref for Tracer<'_, 'f> {
    type Target = Trace<'f>;

    fn deref(&self) -> &Trace<'f> {
        &self.trace
    }
}

impl<'t, 'f> Tracer<'t, 'f> {
    pub(crate) fn new(
        analyses: &'f Analyses,
        outline: &'f Outline,
        symbols: &'f Symbols,
        evolution: &'t mut Evolution<'f>,
        retry: &'t RetryState,
    ) -> Self {
        let (function, control) = (evolution.function(), ControlFlow::default());
        let tables = TableLoads::new(function, outline);
        let relied = Reliance { locations: BTreeMap::new(), tables, wraparounds: Vec::new() };
        Tracer {
            trace: Trace { function, analyses, outline, symbols, control, relied },
            arithmetic: Arithmetic { symbols },
            retry,
            evolution,
            obligations: Vec::new(),
            memo: Memo { representatives: retry.representatives.clone(), ..Memo::default() },
        }
    }

    /// Makes obligations of the preconditions of something that is used at `site`.
    pub(crate) fn rely(&mut self, preconditions: &Preconditions, site: ValueId) {
        for claim in &preconditions.claims {
            let site = claim.site.or(Some(site));
            self.obligations.push(Claim { site, ..Claim::clone(claim) });
        }
        for representative in &preconditions.locations {
            if let Some(location) = self.trace.relied.locations.get_mut(representative) {
                location.hoisted = true;
            }
            if let Some(load) = self.trace.relied.tables.loads.get_mut(representative) {
                load.is_used = true;
            }
        }
    }

    /// Hands over the claims that the guard must make true.
    pub(crate) fn take_obligations(&mut self) -> Vec<Claim> {
        std::mem::take(&mut self.obligations)
    }
}

impl Trace<'_> {
    /// Returns the width of a value that can have a form.
    pub(crate) fn width(&self, value: ValueId) -> Option<u32> {
        let layout = self.function.layout();
        let bits = match *self.function.ty(value) {
            Type::Int(bits) => bits,
            Type::Ptr(0) if layout.index_bits(0) == layout.pointer_bits(0) => layout.index_bits(0),
            _ => return None,
        };
        (bits <= 64).then_some(bits)
    }

    /// Returns what to call a value in the model.
    pub(crate) fn name(&self, value: ValueId) -> String {
        self.function.display_value(value).to_string()
    }

    /// Returns the representative of the location that a load reads, if it looks invariant.
    pub(crate) fn location_of(&self, load: ValueId) -> Option<ValueId> {
        let mut all = self.relied.locations.iter();
        all.find(|(_, location)| location.loads.contains(&load)).map(|(&key, _)| key)
    }

    /// Returns the block of a value of the region, or the entry for one from before it.
    pub(crate) fn home(&self, value: ValueId) -> BlockId {
        let block = self.function.block_of(value).filter(|_| self.outline.defines(value));
        block.unwrap_or(self.outline.entry())
    }

    /// Returns whether `block` lies in all the loops of the region that are around a value.
    pub(crate) fn is_in_scope(&self, value: ValueId, block: BlockId) -> bool {
        self.outline.nest(block).starts_with(self.outline.nest(self.home(value)))
    }

    /// Returns whether an instruction stands behind a gate, and neither a set nor a polynomial
    /// depends on the loops around that gate.
    pub(crate) fn is_alike_in_each_opening(
        &self,
        inst: ValueId,
        set: &Set,
        value: &Polynomial,
    ) -> Attempt<bool> {
        let Some(head) = self.control.gate_before(self.home(inst)) else { return Ok(false) };
        let depth = self.outline.nest(head).len();
        let is_outer = |leaf: &Atom| matches!(*leaf, Atom::Counter(at) if at < depth);
        Ok(!value.leaves().iter().any(is_outer) && !set.involves(DimKind::Set, ..depth)?)
    }

    fn known_at(&self, block: BlockId) -> Set {
        self.control.known.get(&block).cloned().unwrap_or_else(|| self.symbols.universe())
    }
}
