//! Why a region has no model.

use std::fmt;

use polyfold_ir::{BlockId, Function, SourceLocation, Type, ValueId};
use presburger::Id;

use crate::Assumption;

/// A loop nest that could not be modelled as a whole.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Rejection {
    /// The header of its outermost loop.
    pub header: BlockId,
    /// The number of its loops.
    pub loops: usize,
    /// What is in the way.
    pub obstacle: Obstacle,
    /// The instruction that is in the way, if one can be named.
    pub culprit: Option<ValueId>,
    /// Where that instruction is in the source, or else the nest.
    pub location: Option<SourceLocation>,
}

/// What keeps a region from having a model.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// No guard can be put before the loop.
    FixedEntry,
    /// It has a block in common with a region that has new code.
    SharedBranch,
    /// A loop that is no part of it lies between two of its nests.
    LoopBetween,
    /// A cycle has several entries.
    Irreducible,
    /// A loop has this `llvm.loop` property.
    Pragma(String),
    /// A volatile or atomic access.
    OrderedAccess,
    /// It allocates on the stack.
    Alloca,
    /// An instruction with this opcode cannot be moved.
    Pinned(String),
    /// An access is in another address space.
    AddressSpace,
    /// A value of this type has no fixed size.
    Unsized(Type),
    /// A call cannot be moved.
    Call {
        /// The function, unless the call is indirect.
        callee: Option<String>,
        /// What it may do.
        hazard: Hazard,
    },
    /// It reads or writes the `errno` that one of its calls sets.
    UsesErrno,
    /// The pointer of this name may point to that `errno`.
    MayUseErrno(String),
    /// The end of a loop depends on data, or is not affine.
    ExitOnData,
    /// Whether a loop runs depends on data, or is not affine.
    LoopOnData,
    /// Whether a check fails depends on data.
    CheckOnData,
    /// Data chooses between two pointers.
    PointerOnData,
    /// The base of an access changes in the loop.
    MovingBase,
    /// The guard could not tell which entries of a table of rows it may read.
    UnknownRows,
    /// It may change a table of rows that it reads.
    TableWritten,
    /// Two nests give one array different shapes.
    TwoShapes,
    /// The two arrays of these names may overlap, and one has a subscript without bounds.
    UnboundedOverlap(Box<[Id; 2]>),
    /// It has no exit but a panic.
    NoExit,
    /// An assumption that the model needs is never true.
    NeverHolds(Assumption),
    /// It has more of something than this number.
    TooLarge(Quantity, usize),
    /// The set engine ran out of budget, with this message.
    TooComplex(String),
    /// Too many guesses at its values were wrong.
    TooManyGuesses,
    /// The optimizer is at fault, as this message says.
    Fault(String),
}

/// What a call may do that rules it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hazard {
    /// It may unwind.
    Unwinds,
    /// It may not return.
    Diverges,
    /// It depends on where it stands, as a convergent call does.
    Pinned,
    /// It may touch memory.
    TouchesMemory,
    /// It may touch memory, and looks like a function of `<math.h>`.
    TouchesMemoryOrErrno,
    /// It may set `errno` to one of several values.
    SetsErrno,
    /// It may set `errno` to another value than an earlier call does.
    SetsOtherErrno,
}

/// Something of which a region may have only so much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Quantity {
    /// Instructions.
    Instructions,
    /// Levels of loops.
    Depth,
    /// Instructions that touch memory.
    Accesses,
    /// Statements.
    Statements,
    /// Disjuncts in the condition of a block.
    Conditions,
    /// Pairs of arrays that the guard compares.
    Overlaps,
}

impl Obstacle {
    /// Returns whether the optimizer is at fault, and not the region.
    pub fn is_fault(&self) -> bool {
        matches!(self, Obstacle::Fault(_))
    }

    /// Returns whether fewer cases or fewer assumptions might remove it.
    pub(crate) fn is_curable(&self) -> bool {
        matches!(
            self,
            Self::NeverHolds(_)
                | Self::TooLarge(..)
                | Self::TwoShapes
                | Self::MovingBase
                | Self::CheckOnData
                | Self::UnboundedOverlap(..)
        )
    }

    pub(crate) fn overlap(first: &Id, second: &Id) -> Obstacle {
        Obstacle::UnboundedOverlap(Box::new([first.clone(), second.clone()]))
    }

    pub(crate) fn call(function: &Function, call: ValueId, hazard: Hazard) -> Obstacle {
        let callee = function.callee(call).map(|callee| callee.name.to_string());
        Obstacle::Call { callee, hazard }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self {
            Self::FixedEntry => "the loop is entered by a jump that cannot be redirected",
            Self::SharedBranch => "it shares a branch with a region that has new code",
            Self::LoopBetween => "another loop lies between",
            Self::Irreducible => "a jump enters a cycle in its middle",
            Self::Pragma(name) => {
                &format!("a pragma or an earlier pass has settled the loop's form ({name})")
            }
            Self::OrderedAccess => "a volatile or atomic access must keep its place",
            Self::Alloca => "the loop allocates on the stack",
            Self::Pinned(opcode) => &format!("`{opcode}` must keep its place"),
            Self::AddressSpace => "an access is not in the default address space",
            Self::Unsized(ty) => &format!("a value of type {ty} has no fixed size"),
            Self::Call { callee: Some(name), hazard } => &format!("the call to `{name}` {hazard}"),
            Self::Call { callee: None, hazard } => {
                &format!("the call to a function pointer {hazard}")
            }
            Self::UsesErrno => "the loop uses the `errno` that a call may set",
            Self::MayUseErrno(pointer) => {
                &format!("`{pointer}` may point to the `errno` that a call sets")
            }
            Self::ExitOnData => {
                "when the loop ends depends on data, or is not affine in the counters"
            }
            Self::LoopOnData => {
                "a condition that depends on data, or is not affine, decides whether a loop runs"
            }
            Self::CheckOnData => "whether this check fails depends on data",
            Self::PointerOnData => "a pointer is chosen by a condition that depends on data",
            Self::MovingBase => "the pointer of an access is loaded or made inside the loop",
            Self::UnknownRows => "which rows of a table are used depends on data",
            Self::TableWritten => "the loop changes a table of rows that it uses",
            Self::TwoShapes => "two nests give one array different shapes",
            Self::UnboundedOverlap(names) => &format!(
                "a subscript depends on data, and `{}` may overlap `{}`",
                names[0], names[1]
            ),
            Self::NoExit => "the loop ends only by a panic",
            Self::NeverHolds(assumption) => denial(*assumption),
            Self::TooLarge(quantity, most) => &match quantity {
                Quantity::Instructions => format!("the nest has over {most} instructions"),
                Quantity::Depth => format!("the nest is over {most} loops deep"),
                Quantity::Accesses => format!("the nest has over {most} memory accesses"),
                Quantity::Statements => format!("the nest has over {most} statements"),
                Quantity::Conditions => "too many conditions decide whether this code runs".into(),
                Quantity::Overlaps => "too many arrays may overlap".into(),
            },
            Self::TooComplex(message) => &format!("the nest is too complex to model: {message}"),
            Self::TooManyGuesses => "too many values look like counters or constants and are not",
            Self::Fault(message) => &format!("internal error while modelling: {message}"),
        };
        f.write_str(words)
    }
}

impl fmt::Display for Hazard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Unwinds => "may unwind",
            Self::Diverges => "may not return",
            Self::Pinned => "must keep its place",
            Self::TouchesMemory => "may touch memory",
            Self::TouchesMemoryOrErrno => "may touch memory, such as `errno`",
            Self::SetsErrno => "may set errno",
            Self::SetsOtherErrno => "and an earlier one set errno differently",
        })
    }
}

/// Returns the words for a region in which an assumption is never true.
fn denial(assumption: Assumption) -> &'static str {
    match assumption {
        Assumption::Moderate => "a bound or a trip count is too large",
        Assumption::Runs => "the loop never runs",
        Assumption::Ends => "the loop does not end before its counter wraps around",
        Assumption::Positive => "a stride or an operand of a division is negative",
        Assumption::Regular => "the last chunk is always shorter than the others",
        Assumption::WrapsOnce => "a subscript wraps around more than once",
        Assumption::Slides => "the window never has a stride of 1 or 2",
        Assumption::Unchanged => "a size changes between two loads",
        Assumption::Dense | Assumption::DenseByColumns | Assumption::DenseBackward => {
            "no subscript of an array steps from one element to the next"
        }
        Assumption::NoWrap => "an index or a bound wraps around; use a wider or a signed type",
        Assumption::Opens => "the test around a loop never holds",
        Assumption::NoPanic => "a check in the loop always fails",
        Assumption::InRow => "a subscript leaves its row",
        Assumption::Listed => "a row that is used only behind a test on data may not exist",
    }
}

impl fmt::Display for Rejection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.obstacle.fmt(f)?;
        self.location.iter().try_for_each(|at| write!(f, " ({at})"))
    }
}

impl std::error::Error for Rejection {}
