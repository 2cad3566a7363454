//! Plans the loops in which a guard computes the checks of its region.

use polyfold_plan::{Decision, Plan, Problem, Settings, Version};
use presburger::Error;

/// How much cheaper than the original the rehearsal and the new code must look together.
const MARGIN: f64 = 1.2;

/// Gives each version the loops of the guard's rehearsal, if there is one. Returns whether the first
/// version still pays.
pub(crate) fn attach(problem: Problem<'_>, versions: &mut [Version]) -> Result<bool, Error> {
    let Some(rehearsal) = &problem.found.guard.rehearsal else { return Ok(true) };
    let model = &polyfold_delicm::remove_scalars(&rehearsal.scop, problem.function)?.scop;
    let settings = &Settings { parallel: false, ..problem.settings.clone() };
    let own = Problem { found: &rehearsal.scop, model, settings, ..problem };
    let chosen = match own.decide()? {
        Decision::Rewrite(mut all) => all.swap_remove(0),
        Decision::Keep { .. } => own.follow(&Plan::default())?,
    };
    for version in versions.iter_mut() {
        version.program.rehearsal = Some(Box::new(chosen.program.clone()));
    }
    if problem.settings.force {
        return Ok(true);
    }
    let together = problem.cycles(&versions[0].plan)?.zip(own.cycles(&chosen.plan)?);
    let both = problem.cycles(&Plan::default())?.zip(together);
    Ok(both.is_some_and(|(original, (new, checks))| MARGIN * (new + checks) < original))
}
