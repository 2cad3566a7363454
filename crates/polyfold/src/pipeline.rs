//! Takes each region from its model to new code.
//!
//! A stage works on copies and under a budget of its own. If it gives up, the region stays as it was
//! and its parts get their turn. If it fails or panics, the whole function stays as it was.

use std::panic::{self, AssertUnwindSafe};

use polyfold_ir::{BlockId, Function, Module};
use polyfold_scop::{Rejection, Scop, Search, Step, Test};
use presburger::{Budget, Error, ErrorKind};
use rayon::prelude::*;

use crate::eligible::{self, Eligibility};
use crate::plan::{self, Decision};
use crate::report::INTERNAL_ERROR;
use crate::{
    Details, FunctionReport, Options, RegionReport, Report, ScalarWrites, Status, pictures,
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
type Rewrite = fn(&Function, Scop, &Options, &mut RegionReport) -> Result<Option<Function>, String>;

fn optimize_function(
    function: &mut Function,
    options: &Options,
    rewrite: Rewrite,
) -> Vec<RegionReport> {
    let mut regions = Vec::new();
    let drafted = contain("finding regions", || {
        let Some(mut eligibility) = Eligibility::new(function, options)? else {
            return Ok(None);
        };
        let mut draft = function.clone();
        let mut search = Search::new(&mut draft);
        while let Some(found) = search.next(&draft) {
            let scop = match found {
                Ok(scop) => scop,
                Err(rejection) => {
                    regions.push(rejected(&draft, rejection));
                    continue;
                }
            };
            let before = scop.scalar_writes_in_loops();
            let mut report = RegionReport {
                reason: eligibility.refusal(scop.region.header),
                scalar_writes_in_loops: Some(ScalarWrites { before, after: before }),
                ..blank(&draft, scop.region.header, scop.region.loops.len(), Status::Kept)
            };
            if report.reason.is_none() {
                match rewrite(&draft, scop, options, &mut report) {
                    Ok(Some(rewritten)) => {
                        eligibility.charge(&rewritten);
                        (draft, report.status) = (rewritten, Status::Optimized);
                    }
                    Ok(None) => {}
                    Err(reason) => {
                        report.reason = Some(reason);
                        search.retry_parts();
                    }
                }
            }
            regions.push(report);
            if eligibility.is_spent() && search.has_next() {
                regions.push(whole(function, eligible::TOO_MANY_REWRITES.into()));
                break;
            }
        }
        Ok(Some(draft))
    });
    let draft = drafted.flatten().unwrap_or_else(|reason| {
        regions.push(whole(function, reason));
        None
    });
    let is_faulty = regions.iter().any(|region| region.internal_error().is_some());
    let optimized = regions.iter_mut().filter(|region| region.status == Status::Optimized);
    if is_faulty {
        for region in optimized {
            let reason = "the optimizer failed on another part of the function".into();
            (region.status, region.reason, region.steps) = (Status::Kept, Some(reason), Vec::new());
        }
    } else if let Some(draft) = draft.filter(|_| optimized.count() > 0) {
        *function = draft;
    }
    regions
}

/// Returns the function with new code for a region, if that pays; or why a stage did not finish.
fn rewrite(
    function: &Function,
    mut scop: Scop,
    options: &Options,
    report: &mut RegionReport,
) -> Result<Option<Function>, String> {
    let before = scop.scalar_writes_in_loops();
    let mut notes = Vec::new();
    match stage("removing scalars", options.budget / SCALAR_SHARE, || {
        polyfold_delicm::remove_scalars(&scop, function)
    }) {
        Ok(rewritten) => (scop, notes) = (rewritten.scop, rewritten.notes),
        Err(reason) if reason.starts_with(INTERNAL_ERROR) => return Err(reason),
        // The model is still right, with its scalars.
        Err(_) => {}
    }
    report.scalar_writes_in_loops =
        Some(ScalarWrites { before, after: scop.scalar_writes_in_loops() });
    report.details = options.details.then(|| Details {
        assumptions: assumptions(&scop),
        scalars: notes.iter().map(ToString::to_string).collect(),
        model: scop.display(function).to_string(),
        ..Details::default()
    });

    let decision = stage("scheduling", options.budget, || plan::plan(function, &scop, options))?;
    if let Some(details) = report.details.as_mut().filter(|_| options.pictures) {
        let drawn = stage("drawing", options.budget, || match &decision {
            Decision::Rewrite(plan) => pictures::draw(&plan.model, Some(&plan.schedule)),
            Decision::Keep(_) => pictures::draw(&scop, None),
        });
        // What becomes of the region does not depend on its pictures.
        details.pictures = drawn.unwrap_or_default();
    }
    let plan = match decision {
        Decision::Rewrite(plan) => plan,
        Decision::Keep(reason) => {
            report.reason = Some(reason);
            return Ok(None);
        }
    };
    if let Some(details) = &mut report.details {
        details.code = Some(plan.program.code.to_string());
        details.threshold =
            (plan.program.worthwhile != Test::TRUE).then(|| plan.program.worthwhile.to_string());
    }
    let rewritten = stage("generating code", options.budget, || {
        polyfold_codegen::generate(function, &plan.program)
    })?;
    rewritten
        .verify()
        .map_err(|error| format!("{INTERNAL_ERROR}: the new code is malformed: {error}"))?;
    report.steps = plan.steps;
    Ok(Some(rewritten))
}

fn stage<T>(
    doing: &str,
    budget: u64,
    work: impl FnOnce() -> Result<T, Error>,
) -> Result<T, String> {
    contain(doing, || Budget::new(budget).run(work))?.map_err(|error| match error.kind() {
        ErrorKind::Budget | ErrorKind::Cancelled | ErrorKind::Limit => {
            format!("gave up {doing}: {}", error.message())
        }
        _ => format!("{INTERNAL_ERROR} while {doing}: {error}"),
    })
}

/// Turns a panic into a reason. A fault of the optimizer must not break a build.
fn contain<T>(doing: &str, work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let text = payload
            .downcast_ref::<String>()
            .map(String::as_str)
            .or(payload.downcast_ref::<&str>().copied());
        format!("{INTERNAL_ERROR} while {doing}: {}", text.unwrap_or("a panic"))
    })
}

fn assumptions(scop: &Scop) -> Vec<String> {
    let mut reasons = Vec::new();
    for step in &scop.guard.steps {
        if let Step::Require { reason, .. } = step
            && !reasons.contains(reason)
        {
            reasons.push(reason.clone());
        }
    }
    reasons
}

fn blank(function: &Function, header: BlockId, loops: usize, status: Status) -> RegionReport {
    RegionReport {
        entry: function.block_name(header).into(),
        loops,
        status,
        reason: None,
        location: function.loop_location(header),
        obstacle: None,
        steps: Vec::new(),
        scalar_writes_in_loops: None,
        details: None,
    }
}

/// Returns the report on loops that were not looked at one by one.
fn whole(function: &Function, reason: String) -> RegionReport {
    RegionReport { reason: Some(reason), ..blank(function, function.entry(), 0, Status::Rejected) }
}

fn rejected(function: &Function, rejection: Rejection) -> RegionReport {
    RegionReport {
        reason: Some(rejection.reason),
        obstacle: rejection.location,
        ..blank(function, rejection.header, rejection.loops, Status::Rejected)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_undoes_the_rewrites_before_it() {
        let text = include_str!("../tests/it/ir/two_regions.ll");
        let mut module: Module = text.parse().unwrap();
        let only_the_first: Rewrite = |function, scop, options, report| {
            assert_eq!(report.entry, "first", "a planted fault");
            rewrite(function, scop, options, report)
        };
        let options = Options { force: true, ..Options::default() };
        let regions = optimize_function(&mut module.functions_mut()[0], &options, only_the_first);
        assert_eq!(module.to_string(), text);
        assert!(regions[0].reason.as_ref().unwrap().contains("another part"), "{regions:?}");
        assert!(regions[1].internal_error().unwrap().contains("a planted fault"), "{regions:?}");
    }
}
