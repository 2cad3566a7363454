//! Takes each region from its model to new code.
//!
//! Every region is modelled on the function as it was, and all new code goes into one copy of it.
//! A stage works under a budget of its own. If it gives up, the region stays as it was
//! and its parts get their turn. If it fails or panics, the whole function stays as it was.

use std::panic::{self, AssertUnwindSafe};

use polyfold_codegen::Rewriter;
use polyfold_ir::{BlockId, Function, Module};
use polyfold_plan::{Decision, Plan, Problem, Settings, Variant, Version};
use polyfold_scop::{Scop, Search, Step};
use presburger::{Budget, Error, ErrorKind};
use rayon::prelude::*;

use crate::eligible::{self, Eligibility};
use crate::report::Refusal;
use crate::words::{Names, Source};
use crate::{
    Cause, Details, FunctionReport, Options, RegionReport, Report, ScalarWrites, Shapes, Status,
    VersionDetails, measure, pictures, rehearsal,
};

/// A region can do without the removal of scalars, so that gets only this fraction of the budget.
const SCALAR_SHARE: u64 = 4;

/// Optimizes the functions of a module, side by side. The result does not depend on the number of
/// threads.
pub fn optimize(module: &mut Module, options: &Options) -> Report {
    let optimize = |function: &mut Function| FunctionReport {
        name: function.symbol(),
        regions: optimize_function(function, options, rewrite),
    };
    Report { functions: module.functions_mut().par_iter_mut().map(optimize).collect() }
}

/// The type of [`rewrite`].
type Rewrite =
    fn(&Source<'_>, &mut Rewriter<'_>, Scop, &Options, &mut RegionReport) -> Result<(), Refusal>;

fn optimize_function(
    function: &mut Function,
    options: &Options,
    rewrite: Rewrite,
) -> Vec<RegionReport> {
    let mut regions = Vec::new();
    let drafted = contain("finding regions", || draft(function, options, rewrite, &mut regions));
    let draft = drafted.flatten().unwrap_or_else(|refusal| {
        regions.push_mut(blank(function, function.entry(), 0, Status::Rejected)).refuse(refusal);
        None
    });
    match draft {
        Some(draft) => *function = draft,
        None => {
            for region in regions.iter_mut().filter(|region| region.status == Status::Optimized) {
                let reason = "the optimizer failed on another part of the function";
                region.status = Status::Kept;
                region.refuse(Refusal::new(Cause::Withdrawn, reason));
                (region.steps, region.plans) = Default::default();
            }
        }
    }
    regions
}

/// Reports on each region. Returns the function with its new code, unless it has none or one of the
/// regions has met a fault.
fn draft(
    function: &Function,
    options: &Options,
    rewrite: Rewrite,
    regions: &mut Vec<RegionReport>,
) -> Result<Option<Function>, Refusal> {
    let excluded = |reason| Refusal::new(Cause::Excluded, reason);
    let Some(eligibility) = Eligibility::new(function, options).map_err(excluded)? else {
        return Ok(None);
    };
    let mut function = function.clone();
    let mut search = Search::new(&mut function);
    let (source, mut rewriter) = (Source::new(&function), Rewriter::new(&function));
    let located = |header, loops, status| RegionReport {
        location: source.location(header),
        ..blank(&function, header, loops, status)
    };
    let mut headers = Vec::new();
    while let Some(found) = search.next(&function) {
        headers.push(found.as_ref().map_or_else(|it| it.header, |it| it.region.header));
        let report = match found {
            Err(rejection) => {
                let mut report = RegionReport {
                    depth: source.depth(rejection.header, None),
                    ..located(rejection.header, rejection.loops, Status::Rejected)
                };
                report.refuse(source.rejection(&rejection));
                report
            }
            Ok(scop) => {
                let (region, before) = (scop.region.clone(), scop.scalar_writes_in_loops());
                let mut report = RegionReport {
                    depth: source.depth(region.header, Some(&region.blocks)),
                    scalar_writes_in_loops: Some(ScalarWrites { before, after: before }),
                    ..located(region.header, region.loops.len(), Status::Kept)
                };
                let is_blurred = scop.is_blurred();
                if let Some(reason) = eligibility.refusal(&function, &region, options) {
                    report.refuse(excluded(reason));
                } else if let Err(refusal) =
                    rewrite(&source, &mut rewriter, scop, options, &mut report)
                {
                    report.refuse(refusal);
                    search.retry_parts();
                } else if is_blurred && report.status == Status::Kept {
                    search.retry_parts();
                }
                if report.status == Status::Optimized {
                    search.bypass(&function, &region);
                }
                report
            }
        };
        if regions.push_mut(report).internal_error().is_some() {
            return Ok(None);
        }
    }
    if regions.iter().all(|region| region.status != Status::Optimized) {
        return Ok(None);
    }
    let rewritten = rewriter.finish();
    rewritten.verify().map_err(|error| Refusal::fault("verifying the new code", error))?;
    mark_optimized_parts(&source, &headers, regions);
    Ok(Some(rewritten))
}

/// Marks each unchanged region that is followed by a smaller, optimized one inside it.
fn mark_optimized_parts(source: &Source<'_>, headers: &[BlockId], regions: &mut [RegionReport]) {
    for part in 0..regions.len() {
        if regions[part].status != Status::Optimized {
            continue;
        }
        let loops = regions[part].loops;
        for (whole, &header) in regions[..part].iter_mut().zip(headers) {
            whole.has_optimized_part |= whole.status != Status::Optimized
                && whole.loops > loops
                && source.encloses(header, headers[part]);
        }
    }
}

/// Gives a region new code, if that pays; or returns why a stage did not finish.
fn rewrite(
    source: &Source<'_>,
    rewriter: &mut Rewriter<'_>,
    mut found: Scop,
    options: &Options,
    report: &mut RegionReport,
) -> Result<(), Refusal> {
    found.guard.steps.retain(|step| !(options.force && matches!(step, Step::Expect(_))));
    let (function, mut scop) = (source.function, found.clone());
    if let Some(reason) = eligible::obstacle(function, &scop, options) {
        return Err(Refusal::new(Cause::Limit, reason));
    }
    let before = scop.scalar_writes_in_loops();
    let (mut notes, mut budget) = (Vec::new(), options.budget);
    match stage("removing scalars", options.budget / SCALAR_SHARE, || {
        polyfold_delicm::remove_scalars(&scop, function)
    }) {
        Ok(rewritten) => (scop, notes) = (rewritten.scop, rewritten.notes),
        Err(refusal) if refusal.cause == Cause::Fault => return Err(refusal),
        // The model is still right, with its scalars. They leave few plans, so the search is kept short.
        Err(_) => budget /= SCALAR_SHARE,
    }
    report.scalar_writes_in_loops =
        Some(ScalarWrites { before, after: scop.scalar_writes_in_loops() });
    let names = Names::new(source, &scop);
    report.details = options.details.then(|| Details {
        assumptions: names.premises(),
        legend: names.legend(),
        scalars: notes.iter().map(ToString::to_string).collect(),
        model: scop.display(function).to_string(),
        ..Details::default()
    });

    let settings =
        Settings { force: options.force, parallel: options.parallel, caches: options.caches };
    let problem = Problem { function, found: &found, model: &scop, settings: &settings };
    if options.candidates {
        let weighed = stage("scheduling", options.budget, || problem.candidates())?;
        report.candidates =
            weighed.iter().map(|it| (it.plan.to_string(), it.relative_cost)).collect();
    }
    let decision = match &options.plan {
        None => stage("scheduling", budget, || problem.decide())?,
        Some(plan) => Decision::Rewrite(vec![follow(problem, plan, options.budget)?]),
    };
    if let Some(details) = report.details.as_mut().filter(|_| options.pictures) {
        let drawn = stage("drawing", options.budget, || match &decision {
            Decision::Rewrite(versions) => pictures::changed(names, &versions[0]),
            Decision::Keep { model, .. } => pictures::kept(names.of_variant(model, Variant::Plain)),
        });
        // What becomes of the region does not depend on its pictures.
        details.pictures = drawn.unwrap_or_default();
    }
    let mut versions = match decision {
        Decision::Rewrite(versions) => versions,
        Decision::Keep { reason, model } => {
            report.refuse(names.of_variant(&model, Variant::Plain).keeping(&reason));
            return Ok(());
        }
    };
    if !stage("scheduling", options.budget, || rehearsal::attach(problem, &mut versions))? {
        let reason = "to compute its checks on data in advance would cost what the new loops gain";
        return Err(Refusal::new(Cause::Cost, reason));
    }
    for (version, shapes) in versions.iter().zip([Shapes::Usual, Shapes::Special]) {
        let add = || match options.measure {
            true => measure::add(rewriter, source, &version.program, shapes),
            false => rewriter.add(&version.program),
        };
        match stage("generating code", options.budget, add) {
            Ok(()) => describe(report, names, version, shapes),
            Err(refusal) if shapes == Shapes::Usual || refusal.cause == Cause::Fault => {
                return Err(refusal);
            }
            Err(_) => {}
        }
    }
    Ok(())
}

/// Carries out the user's plan. If that is not valid here, the fault is not the optimizer's.
fn follow(problem: Problem<'_>, plan: &Plan, budget: u64) -> Result<Version, Refusal> {
    stage("scheduling", budget, || match problem.follow(plan) {
        Err(error) if error.kind() == ErrorKind::Invalid => {
            Ok(Err(Refusal::new(Cause::Plan, error.message())))
        }
        version => version.map(Ok),
    })?
}

/// Records that a region has got a version.
fn describe(report: &mut RegionReport, names: Names<'_>, version: &Version, shapes: Shapes) {
    let (names, program) =
        (names.of_variant(&version.model, version.plan.variant), &version.program);
    let context = match shapes {
        Shapes::Usual => "",
        Shapes::Special => "for other shapes, ",
    };
    let steps = names.steps(version);
    for group in &steps {
        let subject = group.subject.as_ref().map_or(String::new(), |it| format!("{it}: "));
        report.steps.extend(group.actions.iter().map(|it| format!("{context}{subject}{it}")));
    }
    report.status = Status::Optimized;
    report.plans.push(version.plan.to_string());
    if let Some(details) = &mut report.details {
        details.code.get_or_insert_with(|| program.code.to_string());
        let threshold = names.threshold(&program.worthwhile);
        details.versions.push(VersionDetails { shapes, steps, threshold });
    }
}

fn stage<T>(
    doing: &str,
    budget: u64,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T, Refusal> {
    contain(doing, || Budget::new(budget).run(work))?.map_err(|error| {
        let cause = match error.kind() {
            ErrorKind::Budget => Cause::Budget,
            ErrorKind::Cancelled | ErrorKind::Limit => Cause::Limit,
            _ => return Refusal::fault(doing, error),
        };
        Refusal::new(cause, format!("gave up {doing}: {}", error.message()))
    })
}

/// Turns a panic into a reason. A fault of the optimizer must not break a build.
fn contain<T>(doing: &str, work: impl FnOnce() -> T) -> Result<T, Refusal> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        Refusal::fault(doing, text.unwrap_or("a panic"))
    })
}

fn blank(function: &Function, header: BlockId, loops: usize, status: Status) -> RegionReport {
    RegionReport {
        entry: function.block_name(header).into(),
        loops,
        depth: 0,
        status,
        cause: None,
        reason: None,
        tried: Vec::new(),
        remedy: None,
        location: None,
        obstacle: None,
        has_optimized_part: false,
        steps: Vec::new(),
        plans: Vec::new(),
        candidates: Vec::new(),
        scalar_writes_in_loops: None,
        details: None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_undoes_the_rewrites_before_it() {
        let text = include_str!("../tests/it/ir/two_regions.ll");
        let mut module: Module = text.parse().unwrap();
        let only_the_first: Rewrite = |source, rewriter, scop, options, report| {
            assert_eq!(report.entry, "first", "a planted fault");
            rewrite(source, rewriter, scop, options, report)
        };
        let options = Options { force: true, ..Options::default() };
        let regions = optimize_function(&mut module.functions_mut()[0], &options, only_the_first);
        assert_eq!(module.to_string(), text);
        assert_eq!(regions[0].cause, Some(Cause::Withdrawn), "{regions:?}");
        assert!(regions[1].internal_error().unwrap().contains("a planted fault"), "{regions:?}");
    }
}
