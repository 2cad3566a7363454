//! Chooses the new loops of a region.
//!
//! 1. Calls that make [`copies`] become loops, counters are [`align`]ed with the subscripts, and
//!    leftover scalars become arrays, so that they tie no loops together. A nest that walks along
//!    [`diagonals`] is also tried by rows.
//! 2. The [`search`] arranges each nest, guided by the [`dependences`] and the [`cost`] model.
//! 3. The winner becomes a schedule [`tree`], which is proved right ([`verify`]) and scanned into loops.
//! 4. Expanded scalars and packed panels get [`buffers`] the size of a tile.
//! 5. A [`threshold`] on the sizes leaves small problems to the original code.

mod align;
mod buffers;
mod copies;
mod cost;
mod dependences;
mod diagonals;
mod group;
mod machine;
mod nest;
mod profile;
mod reductions;
mod search;
mod subscripts;
mod threads;
mod threshold;
mod tree;
mod verify;

use polyfold_codegen::Program;
use polyfold_ir::{Function, LoopId};
use polyfold_schedule::{Generator, Schedule};
use polyfold_scop::{Scop, Test};
use presburger::Error;

use crate::Options;
use group::Group;
use machine::Machine;
use nest::Nest;
use profile::Profile;
use search::Choice;
use tree::Tree;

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

/// A region, and all that is known of it before the search.
struct Region<'a> {
    scop: Scop,
    /// One for each statement.
    profiles: Vec<Profile>,
    machine: Machine,
    options: &'a Options,
}

impl<'a> Region<'a> {
    fn new(
        function: &Function,
        mut scop: Scop,
        known: &[(LoopId, f64)],
        options: &'a Options,
    ) -> Result<Region<'a>, Error> {
        align::align(&mut scop)?;
        let scop = polyfold_delicm::expand_scalars(&scop, function)?.scop;
        let profiles = profile::profiles(function, &scop, known)?;
        Ok(Region { scop, profiles, machine: Machine::new(function, options), options })
    }

    fn cycles(&self, choices: &[Choice]) -> f64 {
        choices.iter().map(|choice| cost::cycles(self, &[], &choice.best)).sum()
    }

    fn choices(&self) -> Result<Vec<Choice>, Error> {
        let mut choices = search::choices(&Group::new(self, dependences::dependences(self)?))?;
        if self.options.parallel {
            choices.iter_mut().try_for_each(|choice| threads::share(self, &mut choice.best))?;
        }
        Ok(choices)
    }
}

/// Decides on a region.
///
/// # Errors
///
/// If the budget runs out, or, with [`presburger::ErrorKind::Invalid`], if the plan fails its proof.
pub(crate) fn plan(function: &Function, scop: &Scop, options: &Options) -> Result<Decision, Error> {
    let mut scop = scop.clone();
    copies::make_loops(&mut scop, function)?;
    let known = profile::known_extents(&scop)?;
    let mut region = Region::new(function, scop.clone(), &known, options)?;
    let mut choices = region.choices()?;
    if let Some(turned) = diagonals::by_rows(&scop)? {
        let turned = Region::new(function, turned, &known, options)?;
        let mut others = turned.choices()?;
        if others.iter().any(Choice::is_change)
            && (options.force || turned.cycles(&others) < region.cycles(&choices))
        {
            others[0].best = others[0]
                .best
                .clone()
                .described("went through a table by rows instead of diagonals");
            (region, choices) = (turned, others);
        }
    }
    let worthwhile =
        if options.force { Test::TRUE } else { threshold::worthwhile(&region, &choices)? };
    if worthwhile == Test::FALSE {
        return Ok(Decision::Keep("no other order of the loops is expected to be faster".into()));
    }
    let nest = Nest::Sequence(choices.into_iter().map(|choice| choice.best).collect());
    let tree = Tree::new(&region.scop, &nest)?;
    let regrouped = verify::verify(function, &region.scop, &tree)?;
    let code = Generator::new().context(region.scop.context.clone()).generate(&tree.schedule)?;

    let mut program = buffers::program(&region.scop, &tree, code)?;
    program.worthwhile = worthwhile;
    program.rations_threads = !options.force;
    let mut steps: Vec<String> = nest.steps().cloned().collect();
    if !regrouped.is_empty() {
        steps.push("reordered the updates of a reduction, whose operation allows that".into());
    }
    program.regrouped = regrouped;
    Ok(Decision::Rewrite(Box::new(Plan {
        program,
        model: region.scop,
        schedule: tree.schedule,
        steps,
    })))
}
