//! Frees a polyhedral model of the dependences that registers cause.
//!
//! A register that carries a value from one statement to another is a single memory cell to the
//! model, so it orders every iteration of the loops around it. Most such registers were array
//! elements before LICM and GVN ran, and this crate puts them back:
//!
//! 1. [`remove_scalars`] computes a value again where it is used, loads it from an element that
//!    still holds it, or keeps it in an element that is about to be overwritten (Kruse and Grosser,
//!    *DeLICM: scalar dependence removal at zero memory cost*, 2018). It allocates nothing.
//! 2. [`expand_scalars`] gives what is left a temporary array, with an element for each iteration.
//!
//! Every step maps a model to an equivalent one. No operation is reordered, so results keep their
//! bits. The work is paid from the caller's [`presburger::Budget`].

mod expand;
mod forward;
mod mapping;
mod names;
mod note;
mod order;
mod program;
mod results;
mod simplify;
mod sites;
mod sweep;
mod targets;
mod zones;

use polyfold_ir::Function;
use polyfold_scop::{Array, ArrayKind, Scop};
use presburger::Error;

pub use note::Note;
use program::Program;

type Result<T> = std::result::Result<T, Error>;

/// An equivalent model. Statements keep their names and arrays their positions, but a statement
/// may have lost instances or be gone.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rewritten {
    /// The model.
    pub scop: Scop,
    /// What became of the scalars.
    pub notes: Vec<Note>,
}

/// Removes the scalars that can go without new memory, then the writes that have no effect.
///
/// # Errors
///
/// If the budget runs out.
pub fn remove_scalars(scop: &Scop, function: &Function) -> Result<Rewritten> {
    let mut program = Program::new(scop, function)?;
    program.simplify()?;
    // Each rewrite can open the way for the other, and both only ever remove reads of scalars.
    program.forward_scalars()?;
    while program.map_scalars_onto_stores()? && program.forward_scalars()? {}
    let rewritten = program.finish()?.postpone_results(function)?;
    rewritten.scop.verify(function)?;
    Ok(rewritten)
}

/// Removes only the scalars that can be computed or loaded again, and keeps none in the program's arrays.
/// No division moves into a deeper loop.
///
/// # Errors
///
/// If the budget runs out.
pub fn forward_scalars(scop: &Scop, function: &Function) -> Result<Rewritten> {
    let mut program = Program::new(scop, function)?;
    program.sinks_costly = false;
    program.simplify()?;
    program.forward_scalars()?;
    program.finish()?.postpone_results(function)
}

/// Moves each scalar that is private to the iterations of some outer loops into a temporary array
/// with a dimension for each of those loops. There are no notes if nothing changes.
///
/// The subscripts of such an array are the counters of those loops, and it has no sizes yet. The
/// result is meant for finding a schedule, which then decides how few elements are live at once.
///
/// # Errors
///
/// If the budget runs out.
pub fn expand_scalars(scop: &Scop, function: &Function) -> Result<Rewritten> {
    let mut program = Program::new(scop, function)?;
    program.expand()?;
    let expanded = program.finish()?;
    let is_total =
        |array: &Array| array.sizes.is_empty() && matches!(array.kind, ArrayKind::Temporary { .. });
    if expanded.scop.arrays.iter().any(is_total) {
        expanded.postpone_results(function)
    } else {
        Ok(expanded)
    }
}
