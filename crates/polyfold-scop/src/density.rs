//! Decides when a test on data is worth moving into the loop that it stands around.
//!
//! In `if (b[k][j] != 0) for i { c[i][j] += .. }` the test becomes a mask on the statement, so that
//! `j` can run innermost. That pays only if the original loop strides through memory, and if the test
//! mostly holds: otherwise the test is the optimization. The first is known here. For the second the
//! guard evaluates the test at a few points that the region is sure to reach.

use polyfold_ir::{BlockId, Op, ValueId};
use presburger::{Int, Set};

use crate::assume::{Assumptions, Domains};
use crate::attempt::{Attempt, reject};
use crate::memory::{Base, Place, Target, Targets};
use crate::polynomial::{Atom, Polynomial};
use crate::rejection::Obstacle;
use crate::statement::Draft;
use crate::trace::Trace;
use crate::{Assumption, Formula, Gate, Premise, Step, Test};

/// The points at which a test is evaluated, and at how many of them it must hold.
const SAMPLES: i64 = 16;
const QUORUM: i64 = 5;

/// Sample `s` lies `s` times one of these sixty-fourths along each loop, modulo 1. They are odd and
/// differ, so the samples share no row or column, and avoid the diagonal.
const SLOPES: [i64; 4] = [39, 27, 47, 11];

/// The most instructions that may compute a test.
const MAX_SLICE: usize = 8;

/// A loop strides through memory if each iteration moves on by a cache line.
const LINE_BYTES: i64 = 64;

/// Returns the steps that sample the gates of the statements, or rejects a gate that cannot pay.
pub(crate) fn sample_gates(
    trace: &Trace,
    assumptions: &mut Assumptions,
    domains: &Domains,
    targets: &Targets,
    drafts: &[Draft],
) -> Attempt<Vec<Step>> {
    let (mut steps, mut heads) = (Vec::new(), Vec::new());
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
            match sample(trace, assumptions, &domains[&head], targets, head, gate)? {
                Some(own) => steps.extend(own),
                None => return reject(branch, Obstacle::LoopOnData),
            }
        }
    }
    Ok(steps)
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
                (!is_written && trace.is_in_scope(inst, trace.home(test))).then_some(())?;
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

/// Returns the steps that sample one gate, if its block runs on a box of iterations.
fn sample(
    trace: &Trace,
    assumptions: &mut Assumptions,
    domain: &Set,
    targets: &Targets,
    head: BlockId,
    gate: Gate,
) -> Attempt<Option<Vec<Step>>> {
    let symbols = trace.symbols;
    let is_local = trace.is_in_scope(gate.test, head);
    let Some(slice) = slice(trace, targets, gate.test).filter(|_| is_local) else {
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
    if !assumptions.in_context(&all)?.is_subset(domain)? {
        return Ok(None);
    }
    let (mut steps, mut outcomes) = (Vec::new(), Vec::new());
    let (test, reason) = (Test::from_set(&runs)?, Premise::Holds(Assumption::Runs));
    steps.extend((test != Test::TRUE).then_some(Step::Require { test, reason }));
    for number in 1..=SAMPLES {
        let along = |(length, slope): (&Formula, &i64)| {
            let share = Formula::Constant(number * slope % 64);
            Formula::product([length.clone(), share]).floor_div(&Int::from(64))
        };
        let point = lengths.iter().zip(SLOPES.iter().cycle()).map(along);
        let point = point.collect::<Result<Vec<_>, _>>()?;
        for &(value, place) in &slice {
            steps.push(match place {
                None => Step::Compute(value),
                Some(&Place { base: Base::Pointer(base), ref offset, .. }) => {
                    let offset = symbols.formula(offset)?.substitute(&point);
                    Step::Load { value, base, offset, when: Test::TRUE }
                }
                Some(_) => return Ok(None),
            });
        }
        let parameter = symbols.fresh_id("sample");
        outcomes.push(Formula::Parameter(parameter.clone()));
        steps.push(Step::Read { parameter, value: gate.test });
    }
    let hits = Formula::sum(outcomes);
    steps.push(Step::Expect(match gate.holds {
        true => Test::less_equal(Formula::Constant(QUORUM), hits),
        false => Test::less_equal(hits, Formula::Constant(SAMPLES - QUORUM)),
    }));
    Ok(Some(steps))
}
