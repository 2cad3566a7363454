//! A polyhedral loop optimizer for LLVM IR.
//!
//! [`optimize`] rewrites the loop nests of a module and says what became of each. The new code of a
//! nest computes the same bits as the old, which stays behind a run-time guard as the fallback.
//!
//! ```
//! use polyfold::{Options, Status};
//!
//! # let text = include_str!("../tests/it/ir/matmul.ll");
//! let mut module: polyfold_ir::Module = text.parse()?;
//! let report = polyfold::optimize(&mut module, &Options::default());
//! assert_eq!(report.functions[0].regions[0].status, Status::Optimized);
//! # Ok::<(), polyfold_ir::ParseError>(())
//! ```

mod eligible;
mod measure;
mod pictures;
mod pipeline;
mod rehearsal;
mod remedy;
mod report;
mod selection;
mod symbols;
mod words;

pub use pipeline::optimize;
pub use polyfold_plan::Plan;
pub use remedy::Remedy;
pub use report::{
    Cause, Details, FunctionReport, Picture, RegionReport, Report, ScalarWrites, Shapes, Status,
    Steps, VersionDetails,
};
pub use selection::{Selector, SelectorError};
pub use symbols::{demangled, without_parameters};

/// What the optimizer may do, and for which machine. Vector registers follow from each function's
/// target features.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Rewrites every region that has a model, and runs the new code at every size. For testing.
    pub force: bool,
    /// Shares loops among the threads of an OpenMP runtime.
    pub parallel: bool,
    /// The bytes of the first three levels of cache that one core can count on.
    pub caches: [u64; 3],
    /// The work that each stage may spend on a region, in the units of [`presburger::Budget`].
    pub budget: u64,
    /// Says that LLVM may take functions such as `exp` from a vector library, as under `-fveclib`.
    /// Loops that call them are then kept. IR that names the vector functions needs no such hint.
    pub vector_library: bool,
    /// Takes the place of the search. Each region that it suits gets it, at every size.
    pub plan: Option<Plan>,
    /// Lists the plans that the search weighs in the report.
    pub candidates: bool,
    /// Makes the program count the calls of each changed nest, and report them when it exits.
    pub measure: bool,
    /// The nests to leave alone.
    pub skip: Vec<Selector>,
    /// The only nests that may change, unless it is empty. [`Options::skip`] overrides it.
    pub only: Vec<Selector>,
    /// Fills in the [`Details`] of the report.
    pub details: bool,
    /// Adds pictures to the details.
    pub pictures: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            force: false,
            parallel: false,
            caches: polyfold_plan::Settings::default().caches,
            budget: 8_000_000,
            vector_library: false,
            plan: None,
            candidates: false,
            measure: false,
            skip: Vec::new(),
            only: Vec::new(),
            details: false,
            pictures: false,
        }
    }
}
