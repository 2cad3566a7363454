//! Drafts the statements of a region: all but their arrays, which depend on every access.

mod needs;
mod split;

use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{BlockId, Op, ValueId};
use presburger::Set;

pub(crate) use self::needs::Goal;
use self::needs::{Needs, Supply};
use self::split::{Storage, Ties, split};
use crate::assume::{Assumptions, Domains};
use crate::attempt::{Attempt, reject};
use crate::cases::Cases;
use crate::memory::{Base, Target, Targets};
use crate::rejection::{Obstacle, Quantity};
use crate::screen::{Effect, effect};
use crate::trace::{Edge, Tracer};
use crate::{ArrayKind, Branching, Role};

/// The most statements in a region.
const MAX_STATEMENTS: usize = 256;

/// A statement whose sets are still in the region's common space.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    pub(crate) block: BlockId,
    pub(crate) domain: Set,
    /// The closed forms. Within the domain each pointer has one base.
    pub(crate) derived: Vec<(ValueId, Cases)>,
    pub(crate) instructions: Vec<ValueId>,
    pub(crate) branching: Option<Branching>,
    /// The scalars that it reads, and those that it writes.
    pub(crate) reads: Vec<(ArrayKind, Role)>,
    pub(crate) writes: Vec<(ArrayKind, Role)>,
    /// Its instructions' targets. Within the domain those without an operand have one base.
    pub(crate) targets: Vec<(ValueId, Target)>,
    pub(crate) sets_errno: bool,
    /// The checks whose outcomes it notes, after its instructions.
    pub(crate) checks: Vec<ValueId>,
}

/// The statements of a region and how it ends.
#[derive(Debug)]
pub(crate) struct Drafts {
    pub(crate) statements: Vec<Draft>,
    pub(crate) live_outs: Vec<ValueId>,
    pub(crate) exits: Vec<Edge>,
}

/// A unit of a segment that cannot be split.
#[derive(Clone, Copy, Debug)]
enum Step {
    /// An instruction, or the reading of a PHI.
    Run(ValueId),
    /// The subregion that starts at the end of this block.
    Branch(BlockId),
    /// The noting of a check's outcome.
    Check(ValueId),
    /// The passing of a value to a scalar.
    Pass { value: ValueId, to: ValueId, is_phi: bool },
}

struct Drafter<'a, 't, 's> {
    trace: &'a mut Tracer<'t, 's>,
    assumptions: &'a mut Assumptions<'s>,
    needs: Needs<'a>,
    statements: Vec<Draft>,
}

pub(crate) fn draft<'s>(
    trace: &mut Tracer<'_, 's>,
    assumptions: &mut Assumptions<'s>,
    domains: &Domains,
    targets: &Targets,
    goal: Goal,
) -> Attempt<Drafts> {
    let outline = trace.outline;
    let needs = Needs::new(trace, assumptions, domains, targets, goal)?;
    let mut chains = BTreeMap::<usize, Vec<BlockId>>::new();
    for &block in
        outline.blocks.iter().filter(|&&block| trace.control.subregion_around(block).is_none())
    {
        let place = outline.place(trace.function.terminator(needs.segments[&block]));
        chains.entry(place).or_default().push(block);
    }
    let mut drafter = Drafter { trace, assumptions, needs, statements: Vec::new() };
    for chain in chains.values().filter(|chain| !domains[&chain[0]].is_obviously_empty()) {
        let steps = drafter.steps(chain);
        drafter.add_segment(&steps, chain[chain.len() - 1], &domains[&chain[0]])?;
    }
    // A result that has a closed form is computed once, at the end.
    let closed =
        drafter.needs.live_outs.iter().filter(|value| !drafter.needs.shared.contains(*value));
    let steps = Vec::from_iter(closed.map(|&value| Step::Pass { value, to: value, is_phi: false }));
    if !steps.is_empty() {
        let everywhere = drafter.trace.symbols.universe();
        drafter.add_statement(&steps, outline.entry(), None, &everywhere)?;
    }
    let Drafter { needs, statements, trace, .. } = drafter;
    let mut exits =
        Vec::from_iter(needs.live_edges.iter().copied().filter(|(_, to)| !outline.contains(*to)));
    exits.sort_by_key(|&(from, to)| (outline.place(trace.function.terminator(from)), to));
    Ok(Drafts { statements, live_outs: needs.live_outs, exits })
}

impl Drafter<'_, '_, '_> {
    fn computed_in(&self, blocks: &[BlockId]) -> Vec<ValueId> {
        let insts = blocks.iter().flat_map(|&block| self.trace.function.insts(block));
        insts.copied().filter(|inst| self.needs.computed.contains(inst)).collect()
    }

    fn needed_phis(&self, block: BlockId) -> impl Iterator<Item = ValueId> {
        let phis = self.trace.function.phis(block).iter().copied();
        phis.filter(|phi| self.needs.computed.contains(phi))
    }

    fn steps(&self, chain: &[BlockId]) -> Vec<Step> {
        let last = chain[chain.len() - 1];
        let mut steps = Vec::from_iter(self.computed_in(chain).into_iter().map(Step::Run));
        let checks =
            self.needs.checks.iter().filter(|&&check| chain.contains(&self.trace.home(check)));
        steps.extend(checks.copied().map(Step::Check));
        if self.trace.control.subregions.contains_key(&last) {
            steps.extend(self.needs.subregions.contains(&last).then_some(Step::Branch(last)));
            return steps;
        }
        // A write on an edge that is not taken does no harm: the edge that is taken writes later.
        for &to in self.trace.analyses.cfg.successors(last) {
            for phi in self.needed_phis(to).filter(|_| self.needs.live_edges.contains(&(last, to)))
            {
                let value =
                    self.trace.function.incoming(phi, last).expect("a PHI covers its predecessors");
                steps.push(Step::Pass { value, to: phi, is_phi: true });
            }
        }
        steps
    }

    /// Returns the instructions that a step runs.
    fn instructions(&self, step: Step) -> Vec<ValueId> {
        match step {
            Step::Run(inst) => vec![inst],
            Step::Branch(head) => self.computed_in(&self.trace.control.subregions[&head].blocks),
            Step::Check(_) | Step::Pass { .. } => Vec::new(),
        }
    }

    fn operands(&self, step: Step) -> Vec<ValueId> {
        let function = self.trace.function;
        match step {
            Step::Run(inst) if function.op(inst).is_some_and(Op::is_phi) => Vec::new(),
            Step::Run(inst) => self.needs.operands(self.trace, inst),
            Step::Check(check) => vec![self.trace.analyses.tallies.by_check[&check].condition],
            Step::Pass { value, .. } => vec![value],
            Step::Branch(head) => {
                let subregion = &self.trace.control.subregions[&head];
                let sources = || subregion.blocks.iter().chain([&head]).copied();
                let mut operands = Vec::from_iter(
                    sources().flat_map(|b| function.operands(function.terminator(b))),
                );
                for inst in
                    self.instructions(step).into_iter().chain(self.needed_phis(subregion.join))
                {
                    match function.op(inst).is_some_and(Op::is_phi) {
                        true => operands
                            .extend(sources().filter_map(|from| function.incoming(inst, from))),
                        false => operands.extend(self.needs.operands(self.trace, inst)),
                    }
                }
                operands
            }
        }
    }

    /// Returns how a statement gets each value that it uses, directly or through copies. One that
    /// its own segment computes is left out, and is added to `own`.
    fn supplies(
        &mut self,
        mut pending: Vec<ValueId>,
        block: BlockId,
        segment: Option<BlockId>,
        own: &mut Vec<ValueId>,
    ) -> Attempt<Vec<(ValueId, Supply)>> {
        let (mut supplies, mut seen) = (Vec::new(), HashSet::new());
        while let Some(value) = pending.pop() {
            if !self.trace.outline.defines(value) || !seen.insert(value) {
                continue;
            }
            if self.needs.computed.contains(&value)
                && Some(self.needs.segments[&self.trace.home(value)]) == segment
            {
                own.push(value);
                continue;
            }
            let supply = self.needs.supply(self.trace, value, block)?;
            if let Supply::Copied = supply {
                pending.extend(self.trace.function.operands(value));
            }
            supplies.push((value, supply));
        }
        supplies.sort_by_key(|(value, _)| self.trace.outline.place(*value));
        Ok(supplies)
    }

    fn add_segment(&mut self, steps: &[Step], block: BlockId, domain: &Set) -> Attempt<()> {
        let segment = Some(self.needs.segments[&block]);
        let mut step_of = HashMap::new();
        let mut all = Vec::new();
        for (at, &step) in steps.iter().enumerate() {
            let mut ties = Ties::default();
            for inst in self.instructions(step) {
                step_of.insert(inst, at);
                for target in self.needs.targets.get(&inst).into_iter().flatten() {
                    ties.touches.extend(
                        target.places.iter().map(|p| (Storage::Memory(p.base), target.is_write)),
                    );
                }
            }
            match step {
                Step::Run(phi) if self.trace.function.op(phi).is_some_and(Op::is_phi) => {
                    ties.touches.push((Storage::Phi(phi), false));
                }
                Step::Pass { to, .. } => ties.touches.push((Storage::Phi(to), true)),
                _ => {}
            }
            let mut own = Vec::new();
            self.supplies(self.operands(step), block, segment, &mut own)?;
            ties.uses = own.iter().map(|value| step_of[value]).collect();
            all.push(ties);
        }
        for members in split(&all)? {
            let steps = Vec::from_iter(members.into_iter().map(|at| steps[at]));
            self.add_statement(&steps, block, segment, domain)?;
        }
        Ok(())
    }

    fn add_statement(
        &mut self,
        steps: &[Step],
        block: BlockId,
        segment: Option<BlockId>,
        domain: &Set,
    ) -> Attempt<()> {
        let function = self.trace.function;
        let mut draft = Draft {
            block,
            domain: domain.clone(),
            derived: Vec::new(),
            instructions: Vec::new(),
            branching: None,
            reads: Vec::new(),
            writes: Vec::new(),
            targets: Vec::new(),
            sets_errno: false,
            checks: Vec::new(),
        };
        let gate = self.trace.control.gates.get(&block).copied();
        let test = gate.map(|(_, gate)| gate.test);
        let operands = steps.iter().flat_map(|&step| self.operands(step)).chain(test).collect();
        let mut gated = Vec::new();
        for (value, supply) in self.supplies(operands, block, segment, &mut Vec::new())? {
            match supply {
                Supply::Given => {}
                Supply::Derived(form) => draft.derived.push((value, form)),
                Supply::Copied => draft.instructions.push(value),
                Supply::Computed => {
                    draft.reads.push((ArrayKind::Value(value), Role::Scalar(value)))
                }
            }
        }
        for &step in steps {
            match step {
                Step::Run(phi) if function.op(phi).is_some_and(Op::is_phi) => {
                    draft.reads.push((ArrayKind::Phi(phi), Role::Scalar(phi)));
                }
                Step::Run(inst) if gate.is_some() => gated.push(inst),
                Step::Run(inst) => draft.instructions.push(inst),
                Step::Check(check) => draft.checks.push(check),
                Step::Pass { value, to, is_phi } => {
                    let scalar = if is_phi { ArrayKind::Phi(to) } else { ArrayKind::Value(to) };
                    draft.writes.push((scalar, Role::Scalar(value)));
                }
                Step::Branch(head) => {
                    let (blocks, join) = (
                        self.trace.control.subregions[&head].blocks.clone(),
                        self.trace.control.subregions[&head].join,
                    );
                    draft.writes.extend(
                        self.needed_phis(join).map(|phi| (ArrayKind::Phi(phi), Role::Merge(phi))),
                    );
                    draft.branching =
                        Some(Branching { blocks, kept: self.instructions(step), join, gate: None });
                }
            }
            for inst in self.instructions(step) {
                if self.needs.shared.contains(&inst) {
                    draft.writes.push((ArrayKind::Value(inst), Role::Scalar(inst)));
                }
                let targets = self.needs.targets.get(&inst).into_iter().flatten();
                draft.targets.extend(targets.map(|target| (inst, target.clone())));
                draft.sets_errno |= matches!(effect(function, inst), Ok(Effect::Errno(_)));
            }
        }
        draft.instructions.sort_by_key(|&inst| self.trace.outline.place(inst));
        if let Some((head, gate)) = gate {
            // A scalar would be written where the gate is shut too.
            if !draft.writes.is_empty() || draft.branching.is_some() {
                return reject(function.terminator(head), Obstacle::LoopOnData);
            }
            draft.branching =
                Some(Branching { blocks: Vec::new(), kept: gated, join: block, gate: Some(gate) });
        }
        self.add_by_base(draft)
    }

    /// Adds a statement for each choice of base pointers, such as even and odd steps make when
    /// two buffers are swapped.
    fn add_by_base(&mut self, mut draft: Draft) -> Attempt<()> {
        let mut choices = Vec::new();
        for (_, form) in &mut draft.derived {
            self.keep_applicable(&mut form.pieces, |piece| &piece.when, &draft.domain)?;
            choices.push(Vec::from_iter(
                form.pieces.iter().map(|piece| (piece.base.map(Base::Pointer), &piece.when)),
            ));
        }
        for (_, target) in &mut draft.targets {
            self.keep_applicable(&mut target.places, |place| &place.when, &draft.domain)?;
            let places = target.places.iter().filter(|_| target.operand.is_none());
            choices.push(places.map(|place| (Some(place.base), &place.when)).collect());
        }
        let Some(choice) =
            choices.iter().find(|cases| cases.iter().any(|case| case.0 != cases[0].0))
        else {
            if self.statements.len() >= MAX_STATEMENTS {
                let obstacle = Obstacle::TooLarge(Quantity::Statements, MAX_STATEMENTS);
                return reject(self.trace.function.terminator(draft.block), obstacle);
            }
            self.statements.push(draft);
            return Ok(());
        };
        let mut first = choice.iter().filter(|case| case.0 == choice[0].0);
        let first =
            first.try_fold(self.trace.symbols.nothing(), |union, case| union.union(case.1))?;
        let mut rest = choice.iter().filter(|case| case.0 != choice[0].0);
        let rest =
            rest.try_fold(self.trace.symbols.nothing(), |union, case| union.union(case.1))?;
        // Pieces partition the iterations that compute their value; the others may go either way.
        if !self
            .assumptions
            .in_context(&first.intersect(&rest)?.intersect(&draft.domain)?)?
            .is_empty()?
        {
            return reject(self.trace.function.terminator(draft.block), Obstacle::PointerOnData);
        }
        for part in [draft.domain.intersect(&first)?, draft.domain.subtract(&first)?] {
            let domain = self.assumptions.simplify(&part)?;
            self.add_by_base(Draft { domain, ..draft.clone() })?;
        }
        Ok(())
    }

    /// Keeps the cases that apply somewhere in a domain, and at least one.
    fn keep_applicable<T>(
        &mut self,
        cases: &mut Vec<T>,
        when: impl Fn(&T) -> &Set,
        domain: &Set,
    ) -> Attempt<()> {
        for at in (0..cases.len()).rev() {
            if cases.len() > 1
                && self.assumptions.in_context(&when(&cases[at]).intersect(domain)?)?.is_empty()?
            {
                cases.remove(at);
            }
        }
        Ok(())
    }
}
