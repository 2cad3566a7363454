//! How an attempt at a region ends early, and what it hands to the next.
//!
//! The trace is optimistic: it takes a PHI for a counter, a load for a constant, a remainder for one
//! that wraps once. The stage that refutes a guess returns a [`Correction`]. The search adds that to
//! its [`RetryState`], which stages only read, and traces the region again.

use std::collections::BTreeSet;

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{BlockId, Type, ValueId};
use presburger::ErrorKind;

use crate::Assumption;
use crate::cases::Cases;
use crate::polynomial::Polynomial;
use crate::rejection::Obstacle;

/// Why one attempt at a model ended early.
#[derive(Debug)]
pub(crate) enum Stop {
    /// The region has no model.
    Rejected { obstacle: Obstacle, culprit: Option<ValueId> },
    /// A guess was wrong. With this correction another attempt may succeed.
    Retry(Box<Correction>),
}

pub(crate) type Attempt<T> = Result<T, Stop>;

/// Gives up because of an instruction.
pub(crate) fn reject<T>(culprit: ValueId, obstacle: Obstacle) -> Attempt<T> {
    Err(Stop::Rejected { obstacle, culprit: Some(culprit) })
}

/// Gives up because of the region as a whole.
pub(crate) fn reject_all<T>(obstacle: Obstacle) -> Attempt<T> {
    Err(Stop::Rejected { obstacle, culprit: None })
}

impl From<presburger::Error> for Stop {
    fn from(error: presburger::Error) -> Stop {
        let obstacle = match error.kind() {
            ErrorKind::Budget | ErrorKind::Cancelled | ErrorKind::Limit => Obstacle::TooComplex,
            _ => Obstacle::Fault,
        };
        Stop::Rejected { obstacle: obstacle(error.to_string()), culprit: None }
    }
}

/// What a stage has found wrong with the guesses of its attempt.
#[derive(Debug)]
pub(crate) enum Correction {
    /// These values must be taken for data.
    Opaque(Vec<ValueId>),
    /// These loads cannot share a parameter.
    Separate(Vec<ValueId>),
    /// These loads are not from a table of rows, for this reason.
    NoTable(Vec<ValueId>, Obstacle),
    /// These remainders may wrap around more than once.
    LongRemainders(Vec<Wraparound>),
    /// These parameters are likely to equal something simpler, or else what other versions expect.
    Expect { equal: Vec<Expectation>, others: Vec<Version> },
    /// An array is written at offsets that are quadratic, but not those of a packed triangle.
    NoTriangles,
    /// Some PHIs are no counters, and others step differently.
    Recurrences { opaque: Vec<ValueId>, guesses: Guesses, representatives: Representatives },
}

impl From<Correction> for Stop {
    fn from(correction: Correction) -> Stop {
        Stop::Retry(Box::new(correction))
    }
}

impl Stop {
    /// Says that the guard cannot load these values, or not at once if `together` was the fault.
    pub(crate) fn refuse_loads(loads: &[ValueId], together: bool) -> Stop {
        match together && loads.len() > 1 {
            true => Correction::Separate(loads.to_vec()).into(),
            false => Stop::keep_opaque(loads),
        }
    }

    /// Says that these loads cannot be taken for those from a table of rows.
    pub(crate) fn refuse_table(loads: &[ValueId], why: Obstacle) -> Stop {
        Correction::NoTable(loads.to_vec(), why).into()
    }

    /// Says that these values must be taken for data.
    pub(crate) fn keep_opaque(values: &[ValueId]) -> Stop {
        Correction::Opaque(values.to_vec()).into()
    }
}

/// What earlier attempts at a region have found out.
#[derive(Debug, Default)]
pub(crate) struct RetryState {
    /// The PHIs that are no counters, the loads that are not invariant, and the `freeze`s that run.
    pub(crate) opaque: HashSet<ValueId>,
    /// The loads that cannot share a parameter with others of the same address.
    pub(crate) separate: HashSet<ValueId>,
    /// The loads that looked like those from a table of rows, each with why it cannot be one.
    pub(crate) refused: HashMap<ValueId, Obstacle>,
    /// The remainders that may wrap around more than once.
    pub(crate) long_remainders: HashSet<Wraparound>,
    pub(crate) version: Version,
    /// The other versions that are worth a model.
    pub(crate) others: BTreeSet<Version>,
    pub(crate) guesses: Guesses,
    /// Those in terms of which the guesses are stated.
    pub(crate) representatives: Representatives,
    /// The parameters that are expected to equal something simpler to model.
    pub(crate) expected: HashMap<Polynomial, Expectation>,
    /// Whether the offsets in packed triangles must be taken for data.
    pub(crate) has_no_triangles: bool,
    /// The tables whose rows are expected to form a triangle.
    pub(crate) growths: Growths,
}

impl RetryState {
    pub(crate) fn new(version: Version) -> RetryState {
        RetryState { version, ..RetryState::default() }
    }

    /// Asks for another attempt if one of some expectations is new.
    pub(crate) fn expect(&self, equal: Vec<Expectation>, others: Vec<Version>) -> Attempt<()> {
        match equal.iter().all(|it| self.expected.contains_key(&it.parameter)) {
            true => Ok(()),
            false => Err(Correction::Expect { equal, others }.into()),
        }
    }

    pub(crate) fn apply(&mut self, correction: Correction) {
        // Guesses may mention values whose treatment changes.
        self.guesses.clear();
        self.representatives.clear();
        match correction {
            Correction::Opaque(values) => self.opaque.extend(values),
            Correction::Separate(loads) => self.separate.extend(loads),
            Correction::NoTable(loads, why) => {
                self.refused.extend(loads.iter().map(|&load| (load, why.clone())));
                self.opaque.extend(loads);
            }
            Correction::LongRemainders(guesses) => self.long_remainders.extend(guesses),
            Correction::NoTriangles => self.has_no_triangles = true,
            Correction::Expect { equal, others } => {
                self.others.extend(others);
                return self
                    .expected
                    .extend(equal.into_iter().map(|it| (it.parameter.clone(), it)));
            }
            Correction::Recurrences { opaque, guesses, representatives } => {
                (self.guesses, self.representatives) = (guesses, representatives);
                return self.opaque.extend(opaque);
            }
        }
        self.expected.clear();
    }
}

/// The bytes by which each row is longer than the one before, by the base of its table.
pub(crate) type Growths = HashMap<ValueId, i64>;

/// The better guesses at PHIs, each with the number of guesses that failed.
pub(crate) type Guesses = HashMap<ValueId, (Guess, usize)>;

/// The value that stands for all loads of each location.
pub(crate) type Representatives = HashMap<LocationKey, ValueId>;

/// A base, a fixed offset and the type that is loaded there.
pub(crate) type LocationKey = (ValueId, Polynomial, Type);

/// How a PHI may change from one iteration to the next.
#[derive(Clone, Debug)]
pub(crate) enum Guess {
    /// It grows by this much.
    Step(Cases),
    /// After the first iteration it is this, whatever it was before.
    Later(Cases),
}

/// A remainder that is assumed to wrap around at most once.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wraparound {
    pub(crate) block: BlockId,
    pub(crate) dividend: Polynomial,
    pub(crate) divisor: Polynomial,
}

/// A parameter, and what the model has in its place. The guard tests that they are equal.
#[derive(Clone, Debug)]
pub(crate) struct Expectation {
    pub(crate) parameter: Polynomial,
    pub(crate) value: Polynomial,
    pub(crate) assumption: Assumption,
}

/// What one version of a region expects, where the code leaves several cases likely.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Version {
    pub(crate) slide: Slide,
    /// Whether the longer of two unknown strides is negative, and whether the shorter is.
    pub(crate) backward: [bool; 2],
    /// The order of an array whose strides are all unknown.
    pub(crate) order: Order,
}

/// Which of its strides a dense array has shortest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Order {
    /// The one that is declared last, as in C.
    #[default]
    RowMajor,
    /// The one that is declared first, as in Fortran.
    ColumnMajor,
}

/// By how many elements a padded window moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Slide {
    #[default]
    One,
    Two,
    Any,
}
