//! Why a region has no model.

use std::fmt;

use polyfold_ir::{BlockId, SourceLocation, ValueId};
use presburger::ErrorKind;

/// A loop nest that could not be modelled as a whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rejection {
    /// The header of its outermost loop.
    pub header: BlockId,
    /// The number of its loops.
    pub loops: usize,
    /// The obstacle and, where there is one, the remedy.
    pub reason: String,
    /// The instruction that is in the way, if one can be named.
    pub culprit: Option<ValueId>,
    /// Where that instruction is in the source, or else the nest.
    pub location: Option<SourceLocation>,
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.reason)?;
        self.location.iter().try_for_each(|at| write!(f, " ({at})"))
    }
}

impl std::error::Error for Rejection {}

/// Why one attempt at a model ended early.
#[derive(Debug)]
pub(crate) enum Stop {
    /// The region has no model.
    Obstacle { reason: String, culprit: Option<ValueId> },
    /// A guess was wrong, and the lesson is noted. Another attempt may succeed.
    Retry,
}

/// What kind of thing the model takes for granted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Assumption {
    Moderate,
    Runs,
    Ends,
    Positive,
    Regular,
    Dense,
    NoWrap,
    NoPanic,
    InRow,
}

impl Assumption {
    /// Returns it in words.
    pub(crate) fn statement(self) -> &'static str {
        match self {
            Assumption::Moderate => "sizes are moderate",
            Assumption::Runs => "the loops run",
            Assumption::Ends => "the loops end",
            Assumption::Positive => "steps and strides go forward",
            Assumption::Regular => "chunks are whole",
            Assumption::Dense => "arrays are dense",
            Assumption::NoWrap => "no integer wraps",
            Assumption::NoPanic => "no check fails",
            Assumption::InRow => "subscripts stay in their rows",
        }
    }

    /// Returns the reason to reject a region in which it is never true.
    pub(crate) fn denial(self) -> &'static str {
        match self {
            Assumption::Moderate => "a bound or a trip count is too large",
            Assumption::Runs => "the loop never runs",
            Assumption::Ends => "the loop does not end before its counter wraps around",
            Assumption::Positive => "a stride or an operand of a division is negative",
            Assumption::Regular => "the last chunk is always shorter than the others",
            Assumption::Dense => "no subscript of an array steps from one element to the next",
            Assumption::NoWrap => "an index or a bound wraps around; use a wider or a signed type",
            Assumption::NoPanic => "a check in the loop always fails",
            Assumption::InRow => "a subscript leaves its row",
        }
    }
}

pub(crate) type Attempt<T> = Result<T, Stop>;

/// Gives up because of an instruction.
pub(crate) fn reject<T>(culprit: ValueId, reason: impl Into<String>) -> Attempt<T> {
    Err(Stop::Obstacle { reason: reason.into(), culprit: Some(culprit) })
}

/// Gives up because of the region as a whole.
pub(crate) fn reject_all<T>(reason: impl Into<String>) -> Attempt<T> {
    Err(Stop::Obstacle { reason: reason.into(), culprit: None })
}

impl From<presburger::Error> for Stop {
    fn from(error: presburger::Error) -> Stop {
        let reason = match error.kind() {
            ErrorKind::Budget | ErrorKind::Cancelled | ErrorKind::Limit => {
                format!("the nest is too complex to model: {error}")
            }
            _ => format!("internal error while modelling: {error}"),
        };
        Stop::Obstacle { reason, culprit: None }
    }
}
