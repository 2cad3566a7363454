//! What became of each loop nest.

use std::fmt;

use polyfold_ir::SourceLocation;
use serde::{Deserialize, Serialize, Serializer};

use crate::Remedy;

const HOW_TO_REPORT: &str = concat!(
    "the function is left as it was. This is a bug in Polyfold ",
    env!("CARGO_PKG_VERSION"),
    "; please report it with this message, the command and the input"
);

/// The outcome for a module.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The functions that have a body, in the order of the text.
    pub functions: Vec<FunctionReport>,
}

/// The outcome for a function.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct FunctionReport {
    /// Its symbol.
    pub name: String,
    /// Its regions. One that was not optimized may be followed by its own parts.
    pub regions: Vec<RegionReport>,
}

/// The outcome for a loop nest, or for a sequence of them.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RegionReport {
    /// The name of the first loop's header.
    pub entry: String,
    /// The number of the input's loops in it.
    pub loops: usize,
    /// The levels of its deepest nest.
    pub depth: usize,
    /// How far it got.
    pub status: Status,
    /// The kind of reason for which it was not optimized.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<Cause>,
    /// That reason in words.
    pub reason: Option<String>,
    /// More of what was tried in vain.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tried: Vec<String>,
    /// What the programmer can do about it.
    #[serde(serialize_with = "as_text", skip_serializing_if = "Option::is_none")]
    pub remedy: Option<Remedy>,
    /// Where it is in the source, if there is debug information.
    #[serde(serialize_with = "as_text")]
    pub location: Option<SourceLocation>,
    /// Where in the source the instruction is that stands in the way.
    #[serde(serialize_with = "as_text", skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<SourceLocation>,
    /// Whether it has no new code as a whole, but some of its loops do, as a later region.
    #[serde(skip)]
    pub has_optimized_part: bool,
    /// What was done, in words.
    pub steps: Vec<String>,
    /// The same as the text of a [`polyfold_plan::Plan`], for each version of its new code.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub plans: Vec<String>,
    /// The text of each plan that was weighed, and its estimated time over the original's, if
    /// [`Options::candidates`](crate::Options::candidates) asks for them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<(String, f64)>,
    /// Absent if it was rejected.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scalar_writes_in_loops: Option<ScalarWrites>,
    /// Present if it has a model and [`Options::details`](crate::Options::details) asks for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub details: Option<Details>,
}

/// How far a region got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// It has new code.
    Optimized,
    /// It has a model, and was left as it was.
    Kept,
    /// It has no model.
    Rejected,
}

/// The kind of reason for which a region has no new code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Cause {
    /// Something in it cannot be modelled.
    Obstacle,
    /// It is left alone whatever its loops do, as in a function that is optimized for size.
    Excluded,
    /// Its loops are single, or will be unrolled, and so are LLVM's business.
    Simple,
    /// Its dependences forbid every move that was tried.
    Dependence,
    /// No legal plan is expected to be clearly faster.
    Cost,
    /// A stage has spent its [budget](crate::Options::budget).
    Budget,
    /// A stage has met a fixed limit.
    Limit,
    /// The [plan](crate::Options::plan) that was given does not apply to it, or fails its proof.
    Plan,
    /// The optimizer is at fault.
    Fault,
    /// It had new code, which a fault elsewhere in the function has undone.
    Withdrawn,
}

/// All that a report says of why a region has no new code.
#[derive(Clone, Debug)]
pub(crate) struct Refusal {
    pub(crate) cause: Cause,
    pub(crate) reason: String,
    pub(crate) tried: Vec<String>,
    pub(crate) remedy: Option<Remedy>,
    pub(crate) obstacle: Option<SourceLocation>,
}

impl Refusal {
    pub(crate) fn new(cause: Cause, reason: impl Into<String>) -> Refusal {
        let remedy = (cause == Cause::Budget).then_some(Remedy::LargerBudget);
        Refusal { cause, reason: reason.into(), tried: Vec::new(), remedy, obstacle: None }
    }

    /// Tools know a fault by the first words of its reason.
    pub(crate) fn fault(doing: &str, message: impl fmt::Display) -> Refusal {
        Refusal::new(Cause::Fault, format!("internal error while {doing}: {message}"))
    }
}

/// The writes inside loops of registers that cross statements. Each one orders its loops.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct ScalarWrites {
    /// In the model of the input.
    pub before: usize,
    /// After forwarding, DeLICM and simplification.
    pub after: usize,
}

/// The stages of a region, as text.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Details {
    /// What the guard assumes, in words.
    pub assumptions: Vec<String>,
    /// What became of the scalars.
    pub scalars: Vec<String>,
    /// The guard, the arrays and the statements, once the scalars are removed.
    pub model: String,
    /// Where each of those statements is in the source.
    pub legend: Vec<String>,
    /// Each version of the new code. The first whose conditions hold runs.
    pub versions: Vec<VersionDetails>,
    /// The new loops, in the style of C.
    pub code: Option<String>,
    /// Filled in if [`Options::pictures`](crate::Options::pictures) asks for it.
    pub pictures: Vec<Picture>,
}

/// One version of a region's new code, in words.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct VersionDetails {
    /// The sizes that it serves.
    pub shapes: Shapes,
    /// What was done.
    pub steps: Vec<Steps>,
    /// The conditions on the sizes under which it runs.
    pub threshold: Vec<String>,
}

/// The sizes for which a version of new code was planned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Shapes {
    /// Any that pass its size test.
    Usual,
    /// Some that the usual version turns away, as a loop is short or a sliding window is long.
    Special,
}

/// Steps that were taken one after the other, for the same statement.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Steps {
    /// The statement or its part, unless they concern all or say so themselves.
    pub subject: Option<String>,
    /// What was done to it.
    pub actions: Vec<String>,
}

/// A drawing of a part of a nest.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Picture {
    /// What it shows.
    pub title: String,
    /// An `<svg>` element.
    pub svg: String,
    /// Its width and height, in pixels.
    pub size: [u32; 2],
}

impl Report {
    /// Iterates over the regions of all functions.
    pub fn regions(&self) -> impl Iterator<Item = (&FunctionReport, &RegionReport)> {
        self.functions
            .iter()
            .flat_map(|function| function.regions.iter().map(move |region| (function, region)))
    }

    /// Describes each fault of the optimizer itself. The functions concerned were left as they were.
    pub fn internal_errors(&self) -> impl Iterator<Item = String> {
        self.regions().filter_map(|(function, region)| {
            let (name, entry, reason) = (&function.name, &region.entry, region.internal_error()?);
            Some(format!("in `{name}`, at `%{entry}`: {reason}\nnote: {HOW_TO_REPORT}"))
        })
    }
}

impl RegionReport {
    pub(crate) fn internal_error(&self) -> Option<&str> {
        self.reason.as_deref().filter(|_| self.cause == Some(Cause::Fault))
    }

    pub(crate) fn refuse(&mut self, Refusal { cause, reason, tried, remedy, obstacle }: Refusal) {
        (self.cause, self.reason) = (Some(cause), Some(reason));
        (self.tried, self.remedy, self.obstacle) = (tried, remedy, obstacle);
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Status::Optimized => "optimized",
            Status::Kept => "kept",
            Status::Rejected => "rejected",
        })
    }
}

fn as_text<S: Serializer>(value: &Option<impl ToString>, serializer: S) -> Result<S::Ok, S::Error> {
    value.as_ref().map(ToString::to_string).serialize(serializer)
}
