//! Chooses the new loops of a region. So far they are the old ones.

use polyfold_codegen::Program;
use polyfold_ir::Function;
use polyfold_schedule::{Generator, Schedule};
use polyfold_scop::Scop;
use presburger::Error;

use crate::Options;

/// What is to become of a region.
pub(crate) enum Decision {
    Rewrite(Box<Plan>),
    /// It stays as it is, for this reason.
    Keep(String),
}

/// New code for a region.
pub(crate) struct Plan {
    pub(crate) program: Program,
    /// The model that was scheduled.
    pub(crate) model: Scop,
    pub(crate) schedule: Schedule,
    /// What was done, in words.
    pub(crate) steps: Vec<String>,
}

pub(crate) fn plan(_: &Function, scop: &Scop, options: &Options) -> Result<Decision, Error> {
    if !options.force {
        return Ok(Decision::Keep(
            "no other order of the loops is known".into(),
        ));
    }
    let schedule = Schedule::from_map(&scop.schedule()?)?;
    let code = Generator::new()
        .context(scop.context.clone())
        .generate(&schedule)?;
    let program = Program::new(scop.clone(), code);
    Ok(Decision::Rewrite(Box::new(Plan {
        program,
        model: scop.clone(),
        schedule,
        steps: Vec::new(),
    })))
}
