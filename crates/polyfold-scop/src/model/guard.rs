//! The run-time guard, as data.

use polyfold_ir::{Function, ValueId};
use presburger::Id;

use super::{Formula, Inspection, Scop, TableId, Test};

/// A program that runs before a region, defines its parameters and tests its assumptions.
///
/// Formulas are computed in 64 bits. An overflow fails the guard as a false requirement does, and
/// no load may run after a failure. So the guard cannot trap, and it never acts on a wrapped value.
/// A value or a parameter may be defined more than once; the latest definition counts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Guard {
    /// The steps, in order.
    pub steps: Vec<Step>,
    /// The parameters for which the region has enough work to repay the guard's walks over tables.
    /// It belongs in a test of the sizes; the model is right without it.
    pub pays: Test,
    /// What must run after the steps, if the region has checks that depend on data.
    pub rehearsal: Option<Box<Rehearsal>>,
}

/// Statements that compute the checks of a region, and nothing else.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rehearsal {
    /// Their model. It has the region's parameters, and repeats the steps that define them.
    pub scop: Scop,
    /// A pointer that stands in no block. It must be given a byte that holds 1, which is all that the
    /// statements write. The guard fails unless the byte still holds 1 after them.
    pub flag: ValueId,
}

impl Default for Guard {
    fn default() -> Guard {
        Guard { steps: Vec::new(), pays: Test::TRUE, rehearsal: None }
    }
}

/// One step of a [`Guard`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    /// Defines a value of the region by a copy of its instruction, whose operands come from before
    /// the region or from earlier steps. The copy has no poison flags, and a division must be made
    /// safe: the original may never have run it.
    Compute(ValueId),
    /// Defines the value of a load that the region is assumed never to change.
    Load {
        /// The load.
        value: ValueId,
        /// A pointer from before the region or from an earlier step.
        base: ValueId,
        /// The bytes from `base` to the value.
        offset: Formula,
        /// When it is safe to load. Otherwise the value is zero.
        when: Test,
    },
    /// Defines a parameter as a frozen integer, read as signed; a truth value is 0 or 1.
    Read {
        /// The parameter.
        parameter: Id,
        /// An integer of at most 64 bits, from before the region or from an earlier step.
        value: ValueId,
    },
    /// Defines a parameter as the length or the index that an entry of a table gives. It fails the
    /// guard if a length is no whole number of elements.
    Measure {
        /// The parameter.
        parameter: Id,
        /// The table.
        table: TableId,
        /// The number of the entry.
        entry: Formula,
    },
    /// Defines two parameters as the least and the greatest entry of a table of indices.
    Bound {
        /// The parameters.
        parameters: [Id; 2],
        /// The table.
        table: TableId,
    },
    /// Defines a parameter by a formula.
    Define {
        /// The parameter.
        parameter: Id,
        /// Its value.
        formula: Formula,
    },
    /// Makes a call that touches no memory but may not return, and whose operands come from before
    /// the region. The region is sure to make it too; if it returns here, it does there.
    Call(ValueId),
    /// Fails the guard unless the test holds.
    Require {
        /// The test.
        test: Test,
        /// What the test stands for.
        reason: Premise,
    },
    /// Fails the guard unless the tests around loops, as the steps before have sampled them, mostly
    /// let the loops run. It serves speed alone, and may be dropped.
    Expect(Test),
    /// Fails the guard unless the entries of some tables pass a test.
    Inspect {
        /// The test.
        inspection: Inspection,
        /// What the test stands for.
        reason: Premise,
    },
}

/// What a test of the guard makes sure of. An [`Id`] names an array, and a value is a pointer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Premise {
    /// An assumption about the parameters.
    Holds(Assumption),
    /// A written array does not overlap another.
    Apart(Id, Id),
    /// A written array does not overlap the table behind a pointer.
    ApartFromTable(Id, ValueId),
    /// A written array does not overlap what the guard loads through a pointer.
    ApartFromLoads(Id, ValueId),
    /// The rows of an array overlap no other memory.
    RowsClear(Id),
    /// The rows of a written array overlap no other row.
    RowsApart(Id),
    /// The rows that the table behind a pointer lists have one length.
    OneLength(ValueId),
    /// Each of those rows is one element longer than the one before, or each is one shorter.
    Triangle(ValueId),
    /// No index in the table behind a pointer fails a check, or leads to another array.
    InRange(ValueId),
    /// Several things, which one walk tests.
    Each(Vec<Premise>),
}

impl Premise {
    /// Returns the things that it stands for.
    pub fn parts(&self) -> &[Premise] {
        if let Premise::Each(parts) = self { parts } else { std::slice::from_ref(self) }
    }

    /// Returns it in words, with the names that `array` and `pointer` give.
    pub fn words(
        &self,
        array: impl Fn(&Id) -> String,
        pointer: impl Fn(ValueId) -> String,
    ) -> String {
        let parts = self.parts().iter().map(|part| match part {
            Premise::Holds(assumption) => assumption.statement().into(),
            Premise::Apart(a, b) => format!("{} and {} do not overlap", array(a), array(b)),
            Premise::ApartFromTable(a, table) => {
                format!("{} does not overlap the table at {}", array(a), pointer(*table))
            }
            Premise::ApartFromLoads(a, base) => {
                format!("{} does not overlap what is loaded from {}", array(a), pointer(*base))
            }
            Premise::RowsClear(a) => format!("the rows of {} overlap no other memory", array(a)),
            Premise::RowsApart(a) => format!("the rows of {} overlap no other row", array(a)),
            Premise::OneLength(table) => format!("the rows at {} have one length", pointer(*table)),
            Premise::Triangle(table) => format!("the rows at {} form a triangle", pointer(*table)),
            Premise::InRange(table) => format!("the indices at {} are in range", pointer(*table)),
            Premise::Each(_) => unreachable!("premises do not nest"),
        });
        Vec::from_iter(parts).join(", and ")
    }

    /// Returns it in words, with the names of the model and of the IR.
    pub fn in_model(&self, function: &Function) -> String {
        self.words(Id::to_string, |pointer| function.display_value(pointer).to_string())
    }
}

/// What kind of thing a model takes for granted of its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Assumption {
    /// Sizes, offsets and trip counts are far from overflowing.
    Moderate,
    /// Loops are not empty.
    Runs,
    /// Counters meet their bounds.
    Ends,
    /// Steps, strides and the operands of divisions are not negative.
    Positive,
    /// The last chunk of a slice is as long as the others.
    Regular,
    /// The strides of an array are those of a dense one.
    Dense,
    /// The same, with the first stride as the shortest.
    DenseByColumns,
    /// The same, in either order, with a stride that is negative.
    DenseBackward,
    /// A padded window moves by the step for which this version is made.
    Slides,
    /// A size that is loaded twice has one value.
    Unchanged,
    /// A remainder wraps around at most once, at either end.
    WrapsOnce,
    /// A test around a loop holds in one of the first iterations.
    Opens,
    /// Integers stay in the range of their types.
    NoWrap,
    /// No check fails.
    NoPanic,
    /// Subscripts stay in their rows.
    InRow,
    /// A row that is used only behind a test on data lies between two that are sure to be used, or
    /// below the length of its table.
    Listed,
}

impl Assumption {
    /// Returns it in words.
    fn statement(self) -> &'static str {
        match self {
            Assumption::Moderate => "sizes are moderate",
            Assumption::Runs => "the loops run",
            Assumption::Ends => "the loops end",
            Assumption::Positive => "steps and strides go forward",
            Assumption::Regular => "chunks are whole",
            Assumption::Dense => "arrays are dense",
            Assumption::DenseByColumns => "arrays are dense, in column-major order",
            Assumption::DenseBackward => "an array is dense, with a negative stride",
            Assumption::Slides => "the window has the expected stride",
            Assumption::Unchanged => "a size has not changed since it was loaded",
            Assumption::WrapsOnce => "subscripts wrap around at most once",
            Assumption::Opens => "the test around a loop holds early on",
            Assumption::NoWrap => "no integer wraps",
            Assumption::NoPanic => "no check fails",
            Assumption::InRow => "subscripts stay in their rows",
            Assumption::Listed => "the rows exist",
        }
    }
}
