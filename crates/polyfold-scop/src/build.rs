//! Builds the model of an outlined region, from its trace to its guard.
//!
//! For `a[i·m + j] += 1`, the trace gives the address `a + 4mi + 4j` and the trips of both loops.
//! The assumptions make the domain `0 <= i < n, 0 <= j < m` of those. The draft is one statement with
//! a load and a store, whose references become the array `a[][m]`. Last, all that was assumed on the
//! way is put in an order in which it is safe to test.

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::HashMap;
use polyfold_ir::ValueId;
use presburger::{DimKind, Id, Map, Set, Tuple};

use crate::assume::{Assumptions, without_limits};
use crate::attempt::{Attempt, Correction, Growths, Stop, reject_all};
use crate::density::sample_gates;
use crate::memory::{
    Memory, Reference, Tables, Target, expect_dense_arrays, find_targets, find_triangles, inspect,
    separate,
};
use crate::polynomial::Polynomial;
use crate::print::{self, Log};
use crate::rejection::Obstacle;
use crate::screen::{Effect, effect};
use crate::sequence::{Duties, Item, doubtful_call, sequence};
use crate::statement::{Draft, Goal, draft};
use crate::trace::{Edge, Trace, Tracer};
use crate::{
    Access, AccessKind, Address, Array, ArrayId, ArrayKind, Derived, Exit, Formula, Guard, Lookup,
    Region, Rehearsal, Role, Scop, Statement, Test, rehearsal,
};

struct Builder<'a, 's> {
    trace: &'a Trace<'s>,
    assumptions: Assumptions<'s>,
    memories: Vec<Memory>,
    tables: &'a Tables,
    /// The array and the position there of each reference that is not an access yet.
    references: BTreeMap<usize, (usize, usize)>,
    /// The arrays in memory, then the scalars.
    arrays: Vec<Array>,
}

/// Makes one attempt at a model. Also returns the tables that another version may take for triangles.
pub(crate) fn build(tracer: &mut Tracer, log: &Log) -> Attempt<(Scop, Growths)> {
    stages(tracer, log).map_err(|stop| match stop {
        // A guess at a remainder may be the cause.
        Stop::Rejected { obstacle, .. }
            if obstacle.is_curable() && !tracer.relied.wraparounds.is_empty() =>
        {
            Correction::LongRemainders(tracer.relied.wraparounds.clone()).into()
        }
        other => other,
    })
}

fn stages(tracer: &mut Tracer, log: &Log) -> Attempt<(Scop, Growths)> {
    tracer.symbols.free_array_ids();
    let ran = tracer.run();
    tracer.follow_hunches()?;
    ran?;
    log.stage(|| print::control(tracer));
    let mut targets = find_targets(tracer)?;
    log.stage(|| print::targets(tracer, &targets));
    tracer.follow_hunches()?;
    find_triangles(tracer, &mut targets)?;
    let mut tables = Tables::new(tracer, &mut targets)?;
    expect_dense_arrays(tracer, &targets)?;

    let (hints, obligations) = (tracer.entry_conditions()?, tracer.take_obligations());
    log.stage(|| print::obligations(tracer, &obligations));
    let mut assumptions = Assumptions::new(tracer.symbols)?;
    let domains = assumptions.domains(tracer, &hints, obligations)?;
    log.stage(|| print::domains(tracer, &domains));
    assumptions.check_wraparounds(tracer, &domains)?;
    let call = doubtful_call(tracer, &mut assumptions, &domains)?;
    let mut drafts = draft(tracer, &mut assumptions, &domains, &targets, Goal::Effects)?;
    let own = drafts.statements.len();
    if !tracer.control.checks.is_empty() {
        let checks = draft(tracer, &mut assumptions, &domains, &targets, Goal::Checks)?.statements;
        rehearsal::vet(tracer, &tables, &drafts.statements, &checks)?;
        drafts.statements.extend(checks);
    }
    log.stage(|| print::drafts(tracer, &drafts.statements));

    // No form is asked for from here on, so the trace is final.
    let (obligations, trace): (_, &Trace) = (tracer.take_obligations(), tracer);
    assumptions.discharge(trace, &domains, obligations)?;
    tables.refuse_latecomers(trace)?;
    tables.bound(trace, &mut assumptions, &domains)?;

    let samples =
        sample_gates(trace, &mut assumptions, &domains, &targets, &tables, &drafts.statements)?;
    let memories = gather(trace, &mut assumptions, &tables, &drafts.statements)?;
    let sets_errno = drafts.statements.iter().any(|draft| draft.sets_errno);
    let apart = separate(trace, &mut assumptions, &memories, &tables, sets_errno)?;
    let inspections = inspect(trace, &mut assumptions, &domains, &memories, &tables, &apart)?;
    assumptions.settle()?;

    let arrays = memories.iter().map(|memory| memory.array.clone()).collect();
    let mut references = BTreeMap::new();
    for (at, memory) in memories.iter().enumerate() {
        let numbers = memory.references.iter().map(|reference| reference.number);
        references.extend(numbers.enumerate().map(|(position, number)| (number, (at, position))));
    }
    let mut builder = Builder { trace, assumptions, tables: &tables, references, memories, arrays };
    let mut statements = Vec::new();
    let rehearsed = drafts.statements.split_off(own);
    for draft in drafts.statements {
        statements.extend(builder.statement(draft, statements.len())?);
    }
    let own = statements.len();
    for draft in rehearsed {
        statements.extend(builder.statement(draft, statements.len())?);
    }
    let region = builder.region(&drafts.exits, &drafts.live_outs)?;

    let Builder { mut assumptions, arrays, .. } = builder;
    let context = assumptions.context.clone();
    let (guard, listed) = (Guard::default(), tables.finish(trace.symbols)?);
    let mut scop = Scop { region, guard, context, arrays, tables: listed, statements };
    let parameters = set_parameters(&scop);
    for id in &parameters {
        assumptions.admit(trace.symbols.place(id))?;
    }
    scop.context = published(&assumptions.context, &parameters)?;
    let mut requirements = assumptions.requirements()?;
    requirements.extend(apart.requirements);
    let mut wanted = Vec::from_iter(parameters.into_iter().map(Item::Parameter));
    wanted.extend(other_items(&scop));
    let growths = inspections.growths.clone();
    let duties = Duties { requirements, inspections, call, samples, wanted };
    scop.guard = sequence(trace, &mut assumptions, &domains, &tables, duties)?;
    let statements = scop.statements.split_off(own);
    if let Some(flag) = trace.analyses.tallies.flag.filter(|_| !statements.is_empty()) {
        let region = Region { live_outs: Vec::new(), ..scop.region.clone() };
        let rehearsal = Rehearsal { scop: Scop { region, statements, ..scop.clone() }, flag };
        scop.guard.rehearsal = Some(Box::new(rehearsal));
    }
    scop.verify(trace.function)?;
    Ok((scop, growths))
}

/// Groups the references of all statements by base, in the order of the text.
fn gather<'s>(
    trace: &Trace<'s>,
    assumptions: &mut Assumptions<'s>,
    tables: &Tables,
    drafts: &[Draft],
) -> Attempt<Vec<Memory>> {
    let mut groups: Vec<Vec<Reference>> = Vec::new();
    let (mut positions, mut number) = (HashMap::new(), 0);
    for draft in drafts {
        for &(inst, ref target) in &draft.targets {
            let block = trace.home(inst);
            let around =
                trace.control.subregion_around(block).map(|_| &trace.control.reach[&block].when);
            for place in &target.places {
                let mut place = place.clone();
                if let Some(reach) = around {
                    place.when = place.when.intersect(reach)?;
                }
                let domain = match place.when.is_obviously_universe() {
                    true => draft.domain.clone(),
                    false => assumptions.simplify(&draft.domain.intersect(&place.when)?)?,
                };
                let at = *positions.entry(place.base).or_insert(groups.len());
                if at == groups.len() {
                    groups.push(Vec::new());
                }
                groups[at].push(Reference {
                    number,
                    inst,
                    is_write: target.is_write,
                    align: target.align,
                    place,
                    domain,
                });
                number += 1;
            }
        }
    }
    let mut memories = Vec::new();
    for references in &groups {
        memories.extend(Memory::all(trace, assumptions, tables, references)?);
    }
    Ok(memories)
}

impl Builder<'_, '_> {
    /// Returns a set of the common space as instances of a statement.
    fn instances(set: &Set, tuple: &Tuple) -> Attempt<Set> {
        Ok(set.project_out(DimKind::Set, tuple.len()..)?.with_tuple(tuple.clone())?)
    }

    fn statement(&mut self, draft: Draft, number: usize) -> Attempt<Option<Statement>> {
        let loops = self.trace.outline.nest(draft.block).to_vec();
        let id = Id::new(format!("S{number}"));
        let names = (0..loops.len()).map(|depth| format!("i{depth}"));
        let tuple = Tuple::named(id.clone(), loops.len()).with_dim_names(names);
        let common = self.assumptions.simplify(&draft.domain)?;
        let domain = Self::instances(&common, &tuple)?;
        let mut in_memory = Vec::new();
        for (inst, target) in &draft.targets {
            in_memory.extend(self.memory_accesses(*inst, target, &common, &tuple)?);
        }
        if common.is_obviously_empty() {
            return Ok(None);
        }
        let mut accesses = Vec::new();
        for (kind, role) in draft.reads {
            accesses.push(self.scalar_access(kind, AccessKind::Read, role, &domain)?);
        }
        accesses.extend(in_memory);
        let mut instructions = draft.instructions;
        for check in &draft.checks {
            let tally = &self.trace.analyses.tallies.by_check[check];
            instructions.extend(&tally.instructions);
            for (kind, inst) in [(AccessKind::Read, tally.load), (AccessKind::Write, tally.store)] {
                accesses.push(self.flag_access(kind, inst, &domain)?);
            }
        }
        for (kind, role) in draft.writes {
            accesses.push(self.scalar_access(kind, AccessKind::Write, role, &domain)?);
        }
        let mut derived = Vec::new();
        for (value, form) in &draft.derived {
            let formula = match form.pieces[0].value.as_row() {
                Some((base, entry, _)) => {
                    let Some((table, row)) = self.tables.find(base, entry) else {
                        return Err(Stop::refuse_table(&[*value], Obstacle::MovingBase));
                    };
                    let only = [(&form.pieces[0].when, &row)].into_iter();
                    Formula::Row(table, Box::new(self.formula(only, &common)?))
                }
                None => self.formula(
                    form.pieces.iter().map(|piece| (&piece.when, &piece.value)),
                    &common,
                )?,
            };
            derived.push(Derived { value: *value, base: form.pieces[0].base, formula });
        }
        Ok(Some(Statement {
            id,
            domain,
            block: draft.block,
            loops,
            derived,
            instructions,
            branching: draft.branching,
            accesses,
            sets_errno: draft.sets_errno,
        }))
    }

    /// Returns the formula that has each value on its set, within a domain.
    fn formula<'c>(
        &mut self,
        cases: impl ExactSizeIterator<Item = (&'c Set, &'c Polynomial)>,
        domain: &Set,
    ) -> Attempt<Formula> {
        let (count, mut pieces) = (cases.len(), Vec::new());
        for (at, (when, value)) in cases.enumerate() {
            let test = match at + 1 < count {
                true => Test::from_set(&when.gist(&self.assumptions.in_context(domain)?)?)?,
                false => Test::TRUE,
            };
            for dividend in value.dividends() {
                self.assumptions.admit_polynomial(dividend)?;
            }
            pieces.push((test, self.trace.symbols.formula(value)?));
        }
        Ok(Formula::cases(pieces))
    }

    /// Returns an access for each array that a target may lie in.
    fn memory_accesses(
        &mut self,
        inst: ValueId,
        target: &Target,
        domain: &Set,
        tuple: &Tuple,
    ) -> Attempt<Vec<Access>> {
        let is_sure = target.is_exact && self.trace.control.is_certain(self.trace.home(inst));
        let mut accesses: Vec<Access> = Vec::new();
        for _ in &target.places {
            let (_, (at, reference)) =
                self.references.pop_first().expect("each place is a reference");
            let memory = &self.memories[at];
            let mut own = domain.clone();
            let is_whole = is_sure && target.places.len() == 1;
            if !is_whole && !memory.references[reference].place.when.is_obviously_universe() {
                let part = self.assumptions.simplify(&memory.references[reference].domain)?;
                own = own.intersect(&part)?;
            }
            let elements = Set::universe(memory.array.space())?;
            let relation = Map::from_domain_and_range(&Self::instances(&own, tuple)?, &elements)?;
            let relation = relation.constrain(memory.condition(self.trace.symbols, reference))?;
            let (is_exact, is_single) = memory.precision(reference);
            let kind = match target.is_write {
                false => AccessKind::Read,
                true if is_sure && is_exact => AccessKind::Write,
                true => AccessKind::MayWrite,
            };
            let single = is_sure && is_single && target.operand.is_none();
            if let Some(earlier) = accesses.iter_mut().find(|access| access.array == ArrayId(at)) {
                // Exact cases exclude each other in the context, and must do so outside it too.
                let relation = match target.is_exact {
                    true => relation.subtract_domain(&earlier.relation.domain()?)?,
                    false => relation,
                };
                earlier.relation = earlier.relation.union(&relation)?.coalesce()?;
                earlier.single &= single;
                if earlier.kind != kind {
                    earlier.kind = AccessKind::MayWrite;
                }
                continue;
            }
            let (role, address) = (Role::Instruction(inst), Address::Operand);
            accesses.push(Access { array: ArrayId(at), kind, role, relation, address, single });
        }
        if let ([only], None) = (&mut accesses[..], target.operand) {
            let cases = target.places.iter().map(|place| (&place.when, &place.offset));
            only.address = if only.single {
                Address::Element
            } else {
                let mut terms = vec![self.formula(cases, domain)?];
                if let Some(lookup) = self.arrays[only.array.0].lookup().cloned() {
                    let rows = target.places.iter().map(|place| (&place.when, &place.row));
                    terms.push(lookup.offset(self.formula(rows, domain)?));
                }
                Address::Offset(Formula::sum(terms))
            };
        }
        Ok(accesses)
    }

    fn scalar(&mut self, kind: ArrayKind) -> ArrayId {
        if let Some(known) = self.arrays.iter().position(|array| array.kind == kind) {
            return ArrayId(known);
        }
        let (value, suffix) = match kind {
            ArrayKind::Phi(phi) => (phi, "_in"),
            ArrayKind::Value(value)
            | ArrayKind::Temporary { like: value }
            | ArrayKind::Memory { base: value, .. } => (value, ""),
        };
        let (layout, ty) = (self.trace.function.layout(), self.trace.function.ty(value));
        self.arrays.push(Array {
            id: self.trace.symbols.fresh_id(&(self.trace.name(value) + suffix)),
            kind,
            element_size: layout.size(ty).unwrap_or(0),
            align: layout.align(ty),
            sizes: Vec::new(),
        });
        ArrayId(self.arrays.len() - 1)
    }

    fn scalar_access(
        &mut self,
        scalar: ArrayKind,
        kind: AccessKind,
        role: Role,
        domain: &Set,
    ) -> Attempt<Access> {
        let array = self.scalar(scalar);
        let relation =
            Map::from_domain_and_range(domain, &Set::universe(self.arrays[array.0].space())?)?;
        Ok(Access::element(array, kind, role, relation))
    }

    /// Returns an access to the byte in which a rehearsal notes its outcome.
    fn flag_access(&mut self, kind: AccessKind, inst: ValueId, domain: &Set) -> Attempt<Access> {
        let base = self.trace.analyses.tallies.flag.expect("a check with a tally has the flag");
        let memory = ArrayKind::Memory { base, origin: Formula::ZERO, lookup: None };
        let at =
            self.arrays.iter().position(|array| array.kind == memory).unwrap_or(self.arrays.len());
        if at == self.arrays.len() {
            let id = self.trace.symbols.fresh_id("passed");
            self.arrays.push(Array {
                id,
                kind: memory,
                element_size: 1,
                align: 1,
                sizes: vec![None],
            });
        }
        let byte = Set::universe(self.arrays[at].space())?.fix(0, 0)?;
        let relation = Map::from_domain_and_range(domain, &byte)?;
        Ok(Access::element(ArrayId(at), kind, Role::Instruction(inst), relation))
    }

    fn region(&mut self, edges: &[Edge], live_outs: &[ValueId]) -> Attempt<Region> {
        let (function, outline) = (self.trace.function, self.trace.outline);
        let mut exits = Vec::new();
        for &(from, to) in edges {
            let when = self.assumptions.projection(&self.trace.control.flows[&(from, to)].when)?;
            if !when.is_obviously_empty() {
                exits.push(Exit { from, to, when: Test::from_set(&when)? });
            }
        }
        if exits.is_empty() {
            return reject_all(Obstacle::NoExit);
        }
        let marked =
            outline.instructions(function).filter_map(|inst| match effect(function, inst) {
                Ok(Effect::Lifetime(slot)) => Some(slot),
                _ => None,
            });
        let mut blocks = outline.blocks[1..].to_vec();
        blocks.sort_by_key(|&block| self.trace.analyses.cfg.rank(block));
        Ok(Region {
            entry: outline.entry(),
            blocks,
            loops: outline.loops.clone(),
            header: self.trace.analyses.loops[outline.loops[0]].header,
            exits,
            live_outs: live_outs
                .iter()
                .map(|&value| (value, self.scalar(ArrayKind::Value(value))))
                .collect(),
            scoped_allocas: Vec::from_iter(BTreeSet::from_iter(marked)),
        })
    }
}

/// Returns the parameters of the domains and the relations.
fn set_parameters(scop: &Scop) -> Vec<Id> {
    let mut parameters = Vec::new();
    for statement in &scop.statements {
        let of_accesses = statement.accesses.iter().flat_map(|access| access.relation.param_ids());
        for id in statement.domain.param_ids().iter().chain(of_accesses) {
            if !parameters.contains(id) {
                parameters.push(id.clone());
            }
        }
    }
    parameters
}

/// Returns the bases, and the parameters of formulas.
fn other_items(scop: &Scop) -> Vec<Item> {
    let (mut items, mut formulas) = (Vec::new(), Vec::new());
    for array in &scop.arrays {
        formulas.extend(array.sizes.iter().flatten());
        if let ArrayKind::Memory { base, origin, .. } = &array.kind {
            items.push(Item::Value(*base));
            formulas.push(origin);
        }
        if let Some(Lookup::Index { stride: part, .. } | Lookup::Packed(part)) = array.lookup() {
            formulas.push(part);
        }
    }
    for table in &scop.tables {
        items.push(Item::Value(table.base));
        formulas.extend(table.formulas());
    }
    for statement in &scop.statements {
        items.extend(statement.derived.iter().filter_map(|derived| derived.base).map(Item::Value));
        formulas.extend(statement.derived.iter().map(|derived| &derived.formula));
        formulas.extend(statement.accesses.iter().filter_map(|access| match &access.address {
            Address::Offset(offset) => Some(offset),
            _ => None,
        }));
    }
    let mut visit = |leaf: &Formula| items.extend(Item::of(leaf));
    formulas.into_iter().for_each(|formula| formula.visit_leaves(&mut visit));
    scop.region.exits.iter().for_each(|exit| exit.when.visit_leaves(&mut visit));
    items
}

/// Returns what the context says of some parameters, without the limits of types.
fn published(context: &Set, parameters: &[Id]) -> Attempt<Set> {
    let others = context.param_ids().iter().filter(|id| !parameters.contains(id));
    let projection = context.project_out_params(&Vec::from_iter(others.cloned()))?.remove_divs()?;
    let projection = projection.simple_hull()?.remove_redundancies()?;
    Ok(without_limits(&projection)?.align_params(parameters))
}
