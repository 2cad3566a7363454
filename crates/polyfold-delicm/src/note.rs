//! What became of a scalar, in words.

use std::fmt;

use polyfold_knowledge::ConflictKind;
use polyfold_scop::ArrayId;
use presburger::Id;

/// What was done to a scalar, or why it stays. It displays as one line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    pub(crate) scalar: ArrayId,
    /// The scalar as the source knows it.
    pub(crate) name: String,
    pub(crate) fate: Fate,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fate {
    Recomputed,
    Reloaded(Id),
    Mapped(Id),
    Expanded(Id),
    LastWriteOnly,
    Declined(Id, Obstacle),
}

/// Why a scalar cannot live in an array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    TooWide,
    NoElement,
    Accumulator,
    Conflict(ConflictKind),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.name)?;
        match &self.fate {
            Fate::Recomputed => write!(f, "is computed again where it is used"),
            Fate::Reloaded(array) => write!(f, "is loaded from {array} where it is used"),
            Fate::Mapped(array) => write!(f, "is kept in {array}"),
            Fate::Expanded(array) => write!(f, "is expanded into the temporary {array}"),
            Fate::LastWriteOnly => write!(f, "is saved only in the last iteration"),
            Fate::Declined(array, obstacle) => write!(f, "cannot be kept in {array}: {obstacle}"),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooWide => f.write_str("the elements are too small"),
            Self::NoElement => f.write_str("it is not always followed by a store"),
            Self::Accumulator => f.write_str("the accumulator that it comes from cannot"),
            Self::Conflict(kind) => kind.fmt(f),
        }
    }
}
