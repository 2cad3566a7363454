//! The normal form of a model, in which the spellings of an algorithm look alike (Trümper, Ben-Nun,
//! Schaad, Calotoiu and Hoefler, "A Priori Loop Nest Normalization", 2024).
//!
//! Calls that make [`copies`] become loops. Counters are [`align`]ed with the subscripts, and arrays
//! get the [`rows`] and the [`wraps`] that their constant sizes hide. Leftover scalars become arrays, so
//! that they tie no loops together. Some changes help only some plans, and so make a [`Variant`] beside
//! that form.

mod align;
mod copies;
mod diagonals;
mod fission;
mod partials;
mod parts;
mod rolling;
mod rows;
mod wraps;

use polyfold_codegen::Target;
use polyfold_ir::{Function, LoopId};
use polyfold_scop::Scop;
use presburger::Error;

use crate::Problem;
use crate::profile::{self, Work};
use crate::region::{Region, Variant};

/// Returns those normal forms of a region that it has among the `wanted`.
pub(crate) fn variants<'a>(
    problem: Problem<'a>,
    wanted: &[Variant],
) -> Result<Vec<Region<'a>>, Error> {
    let Problem { function, found, model, settings } = problem;
    let looped = |mut scop: Scop| {
        copies::make_loops(&mut scop, function)?;
        wraps::into_cases(&mut scop).map(|()| scop)
    };
    let in_registers = || looped(polyfold_delicm::forward_scalars(found, function)?.scop);
    let mut plain = looped(model.clone())?;
    if fission::has_wandering_sum(&plain)? {
        plain = in_registers()?;
    }
    let known: Vec<(LoopId, f64)> = profile::known_extents(&plain)?;
    let mut regions = Vec::new();
    for &variant in wanted {
        let scop = match variant {
            Variant::Plain => Some(plain.clone()),
            Variant::Rows => diagonals::by_rows(&plain)?,
            Variant::Fission => fission::split(function, &plain)?,
            Variant::Partials => {
                partials::may_apply(function, found).then(in_registers).transpose()?
            }
            Variant::Rolled => {
                rolling::may_apply(function, &plain)?.then(in_registers).transpose()?
            }
            Variant::Hoisted => {
                divides_deeper(function, found, &plain).then(in_registers).transpose()?
            }
        };
        let Some(mut scop) = scop else { continue };
        let slanted = rows::undetermined(&scop)?;
        align::align(&mut scop, &slanted)?;
        slanted.into_iter().try_for_each(|array| rows::straighten(&mut scop, array))?;
        let mut scop = polyfold_delicm::expand_scalars(&scop, function)?.scop;
        let mut known = known.clone();
        let has_changed = match variant {
            Variant::Partials => partials::split(function, &mut scop)?,
            Variant::Rolled => rolling::roll(function, &mut scop, &mut known)?,
            _ => true,
        };
        if !has_changed {
            continue;
        }
        scop.verify(function)?;
        regions.push(Region::new(function, scop, variant, &known, settings)?);
    }
    Ok(regions)
}

/// Tells whether the removal of scalars has moved a division into the deepest loops.
fn divides_deeper(function: &Function, found: &Scop, model: &Scop) -> bool {
    let depth = found.statements.iter().map(|it| it.loops.len()).max();
    let dividing = |scop: &Scop| {
        let deepest = scop.statements.iter().filter(|it| Some(it.loops.len()) == depth);
        let work = deepest.map(|it| Work::of(function, &Target::of(function), &it.instructions, 8));
        work.map(|it| it.dividing).sum::<f64>()
    };
    depth >= Some(3) && dividing(model) > dividing(found)
}
