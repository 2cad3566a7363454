//! Turns a model and its new loops into LLVM IR, beside the original code.
//!
//! ```text
//!          entry
//!            |
//!          guard ---- fails ----> the region, untouched
//!            |                             |
//!        new loops --------------------> exits
//! ```
//!
//! The new loops are a function of their own. They are first lowered to a *nest*, in which every
//! choice is made: vector lanes and their masks, jammed copies, addresses as polynomials, and the
//! elements that stay in registers. The nest is then emitted piece by piece.
//!
//! A loop's [`Execution`](polyfold_schedule::code::Execution) is a permission. Where vectors or
//! threads cannot be used, the loop runs in order. The iterations of a vector or jammed loop are
//! independent, but for [`Update`]s of scalars.
//!
//! New code is a guest: the program must not be able to tell that it is there, except by the clock.
//! It calls no allocator, needs little stack, waits for no lock, and lets no operation trap that the
//! original would not have run. Only threads, which must be asked for, need a library.

mod choice;
mod emit;
mod measure;
mod nest;
mod rewriter;
mod target;
mod update;

use polyfold_ir::{Function, ValueId};
use polyfold_schedule::code::Code;
use polyfold_scop::{ArrayId, Scop, Test};
use presburger::{Error, ErrorKind};

pub use choice::{Choice, Order};
pub use emit::{Check, PIECE_BYTES};
pub use measure::{Labels, can_measure};
pub use nest::{
    MAX_SPREAD, averts_trap, can_vectorize, is_elementwise, is_ordered_extremum, narrowest_vector,
    size_limit, statement_size,
};
pub use rewriter::Rewriter;
pub use target::Target;
pub use update::{Operator, Update, moved_value};

/// New code for a region.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Program {
    /// The model, with any temporaries and statements that the loops add to it.
    pub scop: Scop,
    /// The loops. They call statements by name, and mention only the guard's parameters.
    pub code: Code,
    /// The parameters for which the new code is to run. It is tested before the assumptions.
    pub worthwhile: Test,
    /// Whether threads start only where a run-time estimate finds enough work for them.
    pub rations_threads: bool,
    /// Scalars and temporaries of constant size that carry nothing into or out of an iteration of
    /// any vector, jammed or threaded loop around all the statements that access them. Each lane,
    /// copy and thread gets its own scalar, and each thread its own temporary. Around such a
    /// temporary, a vector or jammed loop runs in order.
    pub private: Vec<ArrayId>,
    /// Associative operations that meet their operands in a new order. Their partial results
    /// differ, so their copies promise nothing about them, such as that they do not overflow.
    pub regrouped: Vec<ValueId>,
    /// The loops of the guard's [rehearsal](polyfold_scop::Guard::rehearsal), if it has one.
    pub rehearsal: Option<Box<Program>>,
}

impl Program {
    /// Returns the program that runs `code` whenever the guard passes.
    pub fn new(scop: Scop, code: Code) -> Program {
        Program {
            scop,
            code,
            worthwhile: Test::TRUE,
            rations_threads: false,
            private: Vec::new(),
            regrouped: Vec::new(),
            rehearsal: None,
        }
    }
}

/// Returns `function` with the guard and the new code of one of its regions.
///
/// # Errors
///
/// As for [`Rewriter::add`].
pub fn generate(function: &Function, program: &Program) -> Result<Function, Error> {
    let mut rewriter = Rewriter::new(function);
    rewriter.add(program)?;
    Ok(rewriter.finish())
}

fn invalid(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::Invalid, message.into())
}
