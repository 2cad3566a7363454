//! Decides which instructions the statements need, and how each gets its operands.
//!
//! Blocks that always run one after the other form a *segment*, with the subregion at their end if
//! there is one. What writes memory is needed, and so is what is used after the region. From there
//! the need spreads through operands, but stops at a value that has a closed form.

use std::cell::LazyCell;

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{BlockId, Op, ValueId};
use presburger::Id;

use crate::Entries;
use crate::assume::{Assumptions, Domains};
use crate::attempt::{Attempt, Stop};
use crate::cases::Cases;
use crate::memory::Targets;
use crate::outline::closure;
use crate::polynomial::{Atom, Polynomial};
use crate::screen::{Effect, effect};
use crate::trace::{Edge, Trace, Tracer};

/// How a statement gets a value.
pub(super) enum Supply {
    /// It exists before the region, or the guard defines it.
    Given,
    /// From counters and parameters.
    Derived(Cases),
    /// By a copy of its instruction, whose operands lead to counters and parameters.
    Copied,
    /// From the statement that computes it.
    Computed,
}

/// What statements are for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// What the region writes and hands on.
    Effects,
    /// The outcomes of its checks on data.
    Checks,
}

/// What the statements of a region must do.
pub(super) struct Needs<'a> {
    pub(super) targets: &'a Targets,
    /// The first block of each block's segment.
    pub(super) segments: HashMap<BlockId, BlockId>,
    /// The instructions that run in their own segment.
    pub(super) computed: HashSet<ValueId>,
    /// Those of them that are read in another segment, or after the region.
    pub(super) shared: HashSet<ValueId>,
    /// The first blocks of the subregions that are needed.
    pub(super) subregions: HashSet<BlockId>,
    /// The edges that some iteration takes.
    pub(super) live_edges: HashSet<Edge>,
    /// The values that are used after the region, in the order of the text.
    pub(super) live_outs: Vec<ValueId>,
    /// The checks whose outcomes are wanted.
    pub(super) checks: Vec<ValueId>,
    hoisted: HashSet<ValueId>,
    /// The parameters that control flow has given limits.
    confined: Vec<Id>,
}

impl<'a> Needs<'a> {
    pub(super) fn new(
        trace: &mut Tracer,
        assumptions: &mut Assumptions,
        domains: &Domains,
        targets: &'a Targets,
        goal: Goal,
    ) -> Attempt<Self> {
        let (function, outline) = (trace.function, trace.outline);
        let hoisted = trace.relied.locations.values().filter(|location| location.hoisted);
        let mut needs = Needs {
            targets,
            segments: segments(trace),
            computed: HashSet::new(),
            shared: HashSet::new(),
            subregions: HashSet::new(),
            live_edges: HashSet::new(),
            live_outs: Vec::new(),
            checks: Vec::new(),
            confined: assumptions.context.param_ids().to_vec(),
            hoisted: hoisted.flat_map(|location| location.loads.clone()).collect(),
        };
        for &from in &outline.blocks {
            for to in outline.successors(&trace.analyses.cfg, from) {
                let taken = domains[&from].intersect(&trace.control.taken[&(from, to)])?;
                if !assumptions.in_context(&taken)?.is_empty()? {
                    needs.live_edges.insert((from, to));
                }
            }
        }
        let mut pending = Vec::new();
        match goal {
            Goal::Effects => needs.live_outs = needs.find_live_outs(trace),
            Goal::Checks => {
                needs.checks.clone_from(&trace.control.checks);
                needs.checks.retain(|&check| !domains[&trace.home(check)].is_obviously_empty());
                let tested = |check: &ValueId| {
                    (trace.analyses.tallies.by_check[check].condition, trace.home(*check))
                };
                pending.extend(needs.checks.iter().map(tested));
            }
        }
        for inst in outline.instructions(function).filter(|_| goal == Goal::Effects) {
            let writes = targets.get(&inst).is_some_and(|own| own.iter().any(|it| it.is_write));
            let acts = writes || matches!(effect(function, inst), Ok(Effect::Errno(_)));
            if acts && !domains[&trace.home(inst)].is_obviously_empty() {
                needs.compute(trace, inst, &mut pending);
            }
        }
        for value in needs.live_outs.clone() {
            if let Supply::Copied | Supply::Computed =
                needs.supply(trace, value, outline.entry())?
            {
                needs.shared.insert(value);
                needs.compute(trace, value, &mut pending);
            }
        }
        let mut seen = HashSet::new();
        while let Some((value, block)) = pending.pop() {
            let segment = needs.segments[&block];
            if !seen.insert((value, segment)) {
                continue;
            }
            match needs.supply(trace, value, block)? {
                Supply::Given | Supply::Derived(_) => {}
                Supply::Copied => {
                    pending.extend(function.operands(value).into_iter().map(|o| (o, block)))
                }
                Supply::Computed => {
                    if needs.segments[&trace.home(value)] != segment {
                        needs.shared.insert(value);
                    }
                    needs.compute(trace, value, &mut pending);
                }
            }
        }
        needs.check_freezes(trace)?;
        Ok(needs)
    }

    /// A `freeze` that runs makes its own choice for poison, so no use may take its closed form.
    fn check_freezes(&self, trace: &mut Tracer) -> Attempt<()> {
        let mut torn = Vec::new();
        for inst in trace.outline.instructions(trace.function) {
            if self.computed.contains(&inst)
                && matches!(trace.function.op(inst), Some(Op::Freeze { .. }))
                && trace.width(inst).is_some()
                && trace.operand(inst, trace.home(inst))?.is_closed()
            {
                torn.push(inst);
            }
        }
        if torn.is_empty() { Ok(()) } else { Err(Stop::keep_opaque(&torn)) }
    }

    /// Returns the values that code reachable from the exits uses.
    fn find_live_outs(&self, trace: &Trace) -> Vec<ValueId> {
        let (function, outline) = (trace.function, trace.outline);
        let exits = self.live_edges.iter().filter(|(_, to)| !outline.contains(*to));
        // This walks the rest of the function, and most regions can do without.
        let after = LazyCell::new(|| {
            closure(exits.map(|&(_, to)| to), |block| match block == outline.entry() {
                true => Vec::new(),
                false => trace.analyses.cfg.successors(block).to_vec(),
            })
        });
        let is_after = |block: &BlockId| !outline.contains(*block) && after.contains(block);
        let is_used_after = |value: ValueId, user: ValueId| {
            let Some(block) = function.block_of(user).filter(is_after) else {
                return false;
            };
            let Some(Op::Phi { incoming }) = function.op(user) else {
                return true;
            };
            let arrives = |from| after.contains(&from) || self.live_edges.contains(&(from, block));
            incoming.iter().any(|&(from, arriving)| arriving == value && arrives(from))
        };
        let is_live = |&value: &ValueId| {
            trace.analyses.uses.users(value).iter().any(|&u| is_used_after(value, u))
        };
        outline.instructions(function).filter(is_live).collect()
    }

    /// Marks an instruction, and adds its operands, each with the block that uses it, to `pending`.
    fn compute(&mut self, trace: &Trace, inst: ValueId, pending: &mut Vec<(ValueId, BlockId)>) {
        if !self.computed.insert(inst) {
            return;
        }
        let block = trace.home(inst);
        pending.extend(trace.control.gates.get(&block).map(|(_, gate)| (gate.test, block)));
        let mut involved = vec![block];
        if let Some(Op::Phi { incoming }) = trace.function.op(inst) {
            for &(from, value) in
                incoming.iter().filter(|(from, _)| self.passes(trace, (*from, block)))
            {
                pending.push((value, from));
                involved.push(from);
            }
        } else {
            pending.extend(self.operands(trace, inst).into_iter().map(|operand| (operand, block)));
        }
        let heads = involved[1..]
            .iter()
            .filter(|from| trace.control.subregions.contains_key(*from))
            .copied();
        for head in
            heads.chain(involved.iter().filter_map(|&block| trace.control.subregion_around(block)))
        {
            if self.subregions.insert(head) {
                for &branching in trace.control.subregions[&head].blocks.iter().chain([&head]) {
                    let operands = trace.function.operands(trace.function.terminator(branching));
                    pending.extend(operands.into_iter().map(|operand| (operand, branching)));
                }
            }
        }
    }

    /// Returns whether new code has an edge. A subregion that runs keeps all its edges.
    pub(super) fn passes(&self, trace: &Trace, (from, to): Edge) -> bool {
        let head = trace
            .control
            .subregion_around(from)
            .or(Some(from).filter(|b| trace.control.subregions.contains_key(b)));
        let Some(head) = head else {
            return self.live_edges.contains(&(from, to));
        };
        let mut onward = trace.analyses.cfg.successors(head).iter();
        trace.control.taken.contains_key(&(from, to))
            && onward.any(|&next| self.live_edges.contains(&(head, next)))
    }

    /// Returns the operands of an instruction other than a PHI, without an address that the model has.
    pub(super) fn operands(&self, trace: &Trace, inst: ValueId) -> Vec<ValueId> {
        let pointer = || self.targets[&inst].iter().filter_map(|target| target.operand);
        match trace.function.op(inst) {
            Some(Op::Load { .. }) => pointer().collect(),
            Some(&Op::Store { value, .. }) => pointer().chain([value]).collect(),
            _ => trace.function.operands(inst).to_vec(),
        }
    }

    pub(super) fn supply(
        &self,
        trace: &mut Tracer,
        value: ValueId,
        block: BlockId,
    ) -> Attempt<Supply> {
        if !trace.outline.defines(value) || self.hoisted.contains(&value) {
            return Ok(Supply::Given);
        }
        if trace
            .relied
            .tables
            .loads
            .get(&value)
            .is_some_and(|it| it.is_used && it.entries == Entries::Rows)
        {
            let form = trace.operand(value, block)?;
            if form.is_determined()
                && form.single().is_some_and(|only| only.value.as_row().is_some())
            {
                return Ok(Supply::Derived(form));
            }
        }
        if trace.width(value).is_none() || self.targets.contains_key(&value) {
            return Ok(Supply::Computed);
        }
        let form = trace.operand(value, block)?;
        let has_bases =
            form.pieces.iter().filter_map(|piece| piece.base).all(|base| trace.is_fixed_base(base));
        // A value that merely flows into data is not worth an assumption.
        let can_be_copied = form.preconditions.locations.is_empty()
            && trace.function.is_speculatable(value)
            && !matches!(trace.function.op(value), Some(Op::Freeze { .. }))
            && trace.is_in_scope(value, block)
            && trace.control.subregion_around(trace.home(value)).is_none();
        Ok(match form.is_closed() && has_bases {
            true if form.preconditions.is_empty() && self.is_confined(trace, &form)? => {
                Supply::Derived(form)
            }
            true if can_be_copied => Supply::Copied,
            _ => Supply::Computed,
        })
    }

    /// Returns whether the parameters that a form compares or divides have limits already.
    fn is_confined(&self, trace: &Trace, form: &Cases) -> Attempt<bool> {
        let symbols = trace.symbols;
        let mut parameters = Vec::new();
        for piece in &form.pieces {
            let compared = piece.when.drop_unused_params()?;
            parameters
                .extend(compared.param_ids().iter().map(|id| symbols.parameter(symbols.place(id))));
            for leaf in piece.value.dividends().into_iter().flat_map(Polynomial::leaves) {
                if let Atom::Parameter(place) = leaf {
                    parameters.push(symbols.parameter(place));
                }
            }
        }
        Ok(parameters.iter().all(|p| p.limits() == p.range || self.confined.contains(&p.id)))
    }
}

fn segments(trace: &Trace) -> HashMap<BlockId, BlockId> {
    let (outline, cfg) = (trace.outline, &trace.analyses.cfg);
    let mut first = HashMap::new();
    for &block in &outline.blocks {
        let follows = |&before: &BlockId| {
            block != outline.entry()
                && cfg.predecessors(block).len() == 1
                && outline.successors(cfg, before).len() == 1
                && outline.level(before) == outline.level(block)
                && trace.function.phis(block).is_empty()
                && !trace.control.subregions.contains_key(&before)
                && trace.control.subregion_around(before).is_none()
        };
        let leader = trace.control.subregion_around(block).or(cfg
            .predecessors(block)
            .first()
            .copied()
            .filter(follows));
        first.insert(block, leader.map_or(block, |leader| first[&leader]));
    }
    first
}
