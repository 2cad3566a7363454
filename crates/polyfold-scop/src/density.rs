//! Decides when a test on data is worth moving into the loop that it stands around.
//!
//! In `if (b[k][j] != 0) for i { c[i][j] += .. }` the test becomes a mask on the statement, so that
//! `j` can run innermost. That pays only if the original loop strides through memory, and if the test
//! mostly holds: otherwise the test is the optimization. The first is known here. For the second the
//! guard evaluates the test at a few points that the region is sure to reach.
//!
//! Behind the test the original may load pointers and rows that the guard needs, and that may be
//! invalid unless the test ever holds. So the guard first looks for a *witness*: it evaluates the test
//! in the original's first iterations, and stops where it holds. If nothing is written outside the
//! gate, the original gets there too, and then makes those loads.

use polyfold_ir::{BlockId, Op, ValueId};
use presburger::{DimKind, Int, Set};

use crate::assume::{Assumptions, Domains};
use crate::attempt::{Attempt, reject};
use crate::memory::{Base, Place, TableDraft, Tables, Target, Targets};
use crate::polynomial::{Atom, Polynomial};
use crate::rejection::Obstacle;
use crate::statement::Draft;
use crate::symbols::Field;
use crate::trace::Trace;
use crate::{Assumption, Entries, Formula, Gate, Premise, Step, TableId, Test};

/// The points at which a test is evaluated, and at how many of them it must hold.
const SAMPLES: i64 = 16;
const QUORUM: i64 = 5;

/// The iterations in which a witness is looked for.
const PROBES: usize = 8;

/// Sample `s` lies `s` times one of these sixty-fourths along each loop, modulo 1. They are odd and
/// differ, so the samples share no row or column, and avoid the diagonal.
const SLOPES: [i64; 4] = [39, 27, 47, 11];

/// The most instructions that may compute a test.
const MAX_SLICE: usize = 8;

/// A loop strides through memory if each iteration moves on by a cache line.
const LINE_BYTES: i64 = 64;

/// What the guard does about the gates of a region.
#[derive(Debug, Default)]
pub(crate) struct Samples {
    /// The steps that pass only if the original opens its gate, unless there can be none. They must
    /// follow the tests of all that stands outside the gate.
    pub(crate) witness: Option<Vec<Step>>,
    /// The steps that pass if the gates are mostly open. They must come last.
    pub(crate) density: Vec<Step>,
}

/// Evaluates the test of one gate, whose block runs on a box of iterations.
struct Sampler<'a> {
    trace: &'a Trace<'a>,
    tables: &'a Tables,
    head: BlockId,
    gate: Gate,
    slice: Vec<(ValueId, Option<&'a Place>)>,
    /// The parameters for which the box has points.
    runs: Test,
    lengths: Vec<Formula>,
}

/// Returns the steps that sample the gates of the statements, or rejects a gate that cannot pay.
pub(crate) fn sample_gates(
    trace: &Trace,
    assumptions: &mut Assumptions,
    domains: &Domains,
    targets: &Targets,
    tables: &Tables,
    drafts: &[Draft],
) -> Attempt<Samples> {
    let (mut samples, mut heads) = (Samples::default(), Vec::new());
    for draft in drafts {
        let Some(&(head, gate)) = trace.control.gates.get(&draft.block) else { continue };
        let (branch, depth) =
            (trace.function.terminator(head), trace.outline.nest(draft.block).len());
        let writes = draft.targets.iter().filter(|(_, target)| target.is_write);
        let is_looped = depth > trace.outline.nest(head).len();
        if is_looped && !writes.flat_map(|(_, it)| &it.places).all(|it| strides(it, depth - 1)) {
            return reject(branch, Obstacle::LoopOnData);
        }
        if is_looped && !heads.contains(&(head, gate)) {
            heads.push((head, gate));
            let Some(sampler) =
                Sampler::new(trace, assumptions, &domains[&head], targets, tables, head, gate)?
            else {
                return reject(branch, Obstacle::LoopOnData);
            };
            samples.density.extend(sampler.density()?);
            if sampler.can_witness(assumptions, domains, drafts)? {
                samples.witness = sampler.witness()?;
            }
        }
    }
    Ok(samples)
}

fn strides(place: &Place, depth: usize) -> bool {
    let counter = Atom::Counter(depth);
    let is_long = |stride: Polynomial| stride.as_constant().is_none_or(|k| k.abs() >= LINE_BYTES);
    place.row.leaves().contains(&counter)
        || place.offset.strides().remove(&[counter][..]).is_some_and(is_long)
}

/// Returns the instructions that compute a test, in order, each load with its place. They must give
/// before the region what they give in it.
fn slice<'t>(
    trace: &Trace,
    targets: &'t Targets,
    tables: &Tables,
    test: ValueId,
) -> Option<Vec<(ValueId, Option<&'t Place>)>> {
    let writes = || targets.values().flatten().filter(|target| target.is_write);
    let (mut slice, mut pending) = (Vec::new(), vec![test]);
    while let Some(inst) = pending.pop() {
        // The guard has the loads that never change, and statements use what it has.
        let is_hoisted =
            trace.location_of(inst).is_some_and(|key| trace.relied.locations[&key].hoisted);
        if !trace.outline.defines(inst)
            || is_hoisted
            || slice.iter().any(|&(known, _)| known == inst)
        {
            continue;
        }
        let home = trace.home(inst);
        (slice.len() < MAX_SLICE && trace.control.is_certain(home)).then_some(())?;
        match (trace.function.op(inst)?, targets.get(&inst).map(Vec::as_slice)) {
            (Op::Load { .. }, Some([Target { places, is_exact: true, .. }])) => {
                let [place] = &places[..] else { return None };
                let is_written = writes().flat_map(|it| &it.places).any(|it| it.base == place.base);
                let is_direct = match place.base {
                    Base::Rows(id) => tables.get(id).field.through.is_none(),
                    base => matches!(base, Base::Pointer(_)),
                };
                (is_direct && !is_written && trace.is_in_scope(inst, trace.home(test)))
                    .then_some(())?;
                slice.push((inst, Some(place)));
            }
            (Op::Phi { .. } | Op::Freeze { .. }, _) => return None,
            // Arithmetic that LLVM has moved ahead of a test could trap here.
            _ if trace.function.ty(inst).is_float()
                && trace.function.intrinsic(inst) != Some("fabs") =>
            {
                return None;
            }
            _ if trace.function.is_speculatable(inst) => {
                pending.extend(trace.function.operands(inst));
                slice.push((inst, None));
            }
            _ => return None,
        }
    }
    slice.sort_by_key(|&(inst, _)| trace.outline.place(inst));
    Some(slice)
}

impl<'a> Sampler<'a> {
    fn new(
        trace: &'a Trace<'a>,
        assumptions: &mut Assumptions,
        domain: &Set,
        targets: &'a Targets,
        tables: &'a Tables,
        head: BlockId,
        gate: Gate,
    ) -> Attempt<Option<Sampler<'a>>> {
        let symbols = trace.symbols;
        let is_local = trace.is_in_scope(gate.test, head);
        let Some(slice) = slice(trace, targets, tables, gate.test).filter(|_| is_local) else {
            return Ok(None);
        };
        let runs = assumptions.projection(domain)?;
        let (mut lengths, mut all) = (Vec::new(), symbols.universe().intersect_params(&runs)?);
        for depth in 0..trace.outline.nest(head).len() {
            let counter = Polynomial::counter(depth);
            let last = -&assumptions.minimum(domain, &-&counter)?;
            all = all.lower_bound(depth, 0)?;
            all = all.intersect(&symbols.non_negative(&(&last - &counter))?)?;
            lengths.push(symbols.formula(&last.plus(1))?);
        }
        let (is_box, runs) =
            (assumptions.in_context(&all)?.is_subset(domain)?, Test::from_set(&runs)?);
        Ok(is_box.then_some(Sampler { trace, tables, head, gate, slice, runs, lengths }))
    }

    /// Returns the first step of all sampling, which makes sure that the gate is reached.
    fn begin(&self) -> Vec<Step> {
        let step =
            Step::Require { test: self.runs.clone(), reason: Premise::Holds(Assumption::Runs) };
        Vec::from_iter((self.runs != Test::TRUE).then_some(step))
    }

    /// Adds the steps that evaluate the test at a point, and returns its value as 0 or 1.
    fn evaluate(&self, point: &[Formula], steps: &mut Vec<Step>) -> Attempt<Formula> {
        let symbols = self.trace.symbols;
        let load = |value, base, offset: &Polynomial| {
            let offset = symbols.formula(offset)?.substitute(point);
            Attempt::Ok(Step::Load { value, base, offset, when: Test::TRUE })
        };
        for &(value, place) in &self.slice {
            match place.map(|place| (place.base, place)) {
                None => steps.push(Step::Compute(value)),
                Some((Base::Pointer(base), place)) => steps.push(load(value, base, &place.offset)?),
                Some((Base::Rows(id), place)) => {
                    let TableDraft { field, loads, .. } = self.tables.get(id);
                    let entry = &field.origin + &place.row.scale(&field.stride.into());
                    steps.extend([
                        load(loads[0], field.base, &entry)?,
                        load(value, loads[0], &place.offset)?,
                    ]);
                }
                Some(_) => unreachable!("a slice has no other places"),
            }
        }
        let parameter = symbols.fresh_id("sample");
        steps.push(Step::Read { parameter: parameter.clone(), value: self.gate.test });
        Ok(Formula::Parameter(parameter))
    }

    fn density(&self) -> Attempt<Vec<Step>> {
        let (mut steps, mut outcomes) = (self.begin(), Vec::new());
        for number in 1..=SAMPLES {
            let along = |(length, slope): (&Formula, &i64)| {
                let share = Formula::Constant(number * slope % 64);
                Formula::product([length.clone(), share]).floor_div(&Int::from(64))
            };
            let point = self.lengths.iter().zip(SLOPES.iter().cycle()).map(along);
            outcomes.push(self.evaluate(&point.collect::<Result<Vec<_>, _>>()?, &mut steps)?);
        }
        let hits = Formula::sum(outcomes);
        steps.push(Step::Expect(match self.gate.holds {
            true => Test::less_equal(Formula::Constant(QUORUM), hits),
            false => Test::less_equal(hits, Formula::Constant(SAMPLES - QUORUM)),
        }));
        Ok(steps)
    }

    /// Returns whether this is the only gate, nothing is written outside it, and the same code runs
    /// each time that it opens.
    fn can_witness(
        &self,
        assumptions: &mut Assumptions,
        domains: &Domains,
        drafts: &[Draft],
    ) -> Attempt<bool> {
        let gates = &self.trace.control.gates;
        let acts = |draft: &&Draft| draft.targets.iter().any(|(_, target)| target.is_write);
        let mut suits = !self.lengths.is_empty()
            && gates.values().all(|&it| it == (self.head, self.gate))
            && drafts.iter().filter(acts).all(|draft| gates.contains_key(&draft.block));
        for block in self.trace.outline.blocks.iter().filter(|&block| gates.contains_key(block)) {
            let own = assumptions.in_context(&domains[block])?;
            let anywhere = own.eliminate(DimKind::Set, ..self.lengths.len())?;
            suits = suits && anywhere.intersect(&domains[&self.head])?.is_subset(&own)?;
        }
        Ok(suits)
    }

    /// Returns each table of lengths outside the gate with the entry that an iteration reads. There
    /// are none unless those loads all come before the gate, and are from one array of records.
    fn checked_lengths(&self) -> Option<Vec<(TableId, Polynomial)>> {
        let (trace, mut lengths, mut only) = (self.trace, Vec::new(), None);
        for (id, TableDraft { field, entries, loads, .. }) in self.tables.iter() {
            for &load in
                loads.iter().filter(|&&it| !trace.control.gates.contains_key(&trace.home(it)))
            {
                let [read] = &trace.relied.tables.loads[&load].cases[..] else { return None };
                let is_before = trace.analyses.dominators.dominates(trace.home(load), self.head)
                    && trace.is_in_scope(load, self.head);
                let (_, entry) = Field::at(read.holder, &read.offset, field.stride);
                let record = (field.base, entry.clone());
                (is_before && entry.is_closed() && *only.get_or_insert(record.clone()) == record)
                    .then_some(())?;
                match entries {
                    Entries::Rows => {}
                    Entries::Lengths(_) => lengths.push((id, entry)),
                    _ => return None,
                }
            }
        }
        Some(lengths)
    }

    /// Probes along the innermost loop around the gate. After a hit, the rest repeat that probe.
    fn witness(&self) -> Attempt<Option<Vec<Step>>> {
        let (symbols, Some(lengths)) = (self.trace.symbols, self.checked_lengths()) else {
            return Ok(None);
        };
        let (mut steps, mut point) = (self.begin(), vec![Formula::ZERO; self.lengths.len()]);
        let (inner, mut is_open) = (point.len() - 1, Test::FALSE);
        for probe in 0..PROBES {
            if probe > 0 {
                let last = Formula::sum([self.lengths[inner].clone(), Formula::Constant(-1)]);
                let next = Formula::least([Formula::Constant(probe as i64), last]);
                let (parameter, formula) = (
                    symbols.fresh_id("probe"),
                    Formula::select(is_open, point[inner].clone(), next),
                );
                point[inner] = Formula::Parameter(parameter.clone());
                steps.push(Step::Define { parameter, formula });
            }
            for (table, entry) in &lengths {
                let (parameter, draft) = (symbols.fresh_id("length"), self.tables.get(*table));
                let [own, first] =
                    [&parameter, &draft.parameters[0]].map(|id| Formula::Parameter(id.clone()));
                steps.push(Step::Measure {
                    parameter,
                    table: *table,
                    entry: symbols.formula(entry)?.substitute(&point),
                });
                steps.push(Step::Require {
                    test: Test::Equal(own, first),
                    reason: Premise::OneLength(draft.field.base),
                });
            }
            is_open = Test::Equal(
                self.evaluate(&point, &mut steps)?,
                Formula::Constant(self.gate.holds.into()),
            );
        }
        steps.push(Step::Require { test: is_open, reason: Premise::Holds(Assumption::Opens) });
        Ok(Some(steps))
    }
}
