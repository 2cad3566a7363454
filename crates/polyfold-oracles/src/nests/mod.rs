//! Random loop nests, written as IR the way a compiler leaves them.
//!
//! A nest assigns to a few variables, and loads and stores elements of three arrays. In SSA form
//! the variables become the PHIs and hoisted values that LICM and GVN make.

mod address;
mod choose;
mod idioms;
#[cfg(feature = "optimizer")]
pub(crate) mod tables;
mod write;

pub(crate) use self::idioms::Idiom;
use crate::Case;

const VARIABLES: usize = 3;
pub(crate) const ARRAYS: [&str; 3] = ["A", "B", "C"];

/// The elements in a row of fixed length.
pub(crate) const ROW: i64 = 40;

/// The elements of the local array.
const LANES: i64 = 3;

/// The indices at `sizes` are `n`, `m`, and two strides. After these comes a table of subscripts.
pub(crate) const FIELDS: usize = 4;

/// A module with one function, `@nest(n, m, stride, ptr sizes, x, A, A.len, B, B.len, C, C.len)`.
/// It displays as IR.
pub struct Nest {
    pub(crate) target: Target,
    pub(crate) index: IndexType,
    /// The type of the variables.
    pub(crate) number: Number,
    pub(crate) arrays: [Array; 3],
    /// Whether `n` and `m` are loaded from `sizes` wherever they are used.
    loads_sizes: bool,
    /// Whether checks are frozen, as unswitching leaves them.
    freezes_checks: bool,
    /// Whether a check first stores its subscript for the message of its panic.
    has_messages: bool,
    /// The idiom that it is built around. Calls choose sizes that suit it.
    pub(crate) idiom: Option<Idiom>,
    steps: Vec<Step>,
    returns_variable: bool,
}

impl Nest {
    /// Chooses one affine nest on `double`s in separate arrays, whose only obstacle is its scalars.
    pub fn plain(case: &mut Case<'_>) -> Nest {
        choose::nest(case, false)
    }

    /// Chooses any nests: for other targets, with indices that wrap, arrays that may overlap,
    /// bounds checks, early exits, and more.
    pub fn any(case: &mut Case<'_>) -> Nest {
        choose::nest(case, true)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Target {
    triple: &'static str,
    layout: &'static str,
    features: &'static str,
    pub(crate) pointer_bits: u32,
}

/// The type of counters, sizes and subscripts.
#[derive(Clone, Copy)]
pub(crate) struct IndexType {
    pub(crate) bits: u32,
    pub(crate) is_signed: bool,
    /// Whether its arithmetic is marked `nsw`.
    has_flags: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Number {
    Float(u32),
    Int(u32),
}

impl Number {
    pub(crate) fn bits(self) -> u32 {
        let (Number::Float(bits) | Number::Int(bits)) = self;
        bits
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Array {
    pub(crate) element: Number,
    pub(crate) rows: Rows,
    pub(crate) is_restrict: bool,
    /// Whether each subscript is checked against the length, as in Rust.
    pub(crate) is_checked: bool,
}

impl Array {
    /// Returns whether the subscript of a row is checked too. In `a[i].at(j)` it is not.
    pub(crate) fn checks_table(&self) -> bool {
        self.is_checked && !matches!(self.rows, Rows::Listed(Record::Vector))
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Rows {
    /// Of [`ROW`] elements, by the type of the `getelementptr`.
    Typed,
    /// Of [`ROW`] elements, in an offset of bytes.
    Bytes,
    /// As long as this parameter.
    Flat(&'static str),
    /// With a stride for rows and one for columns, both loaded from `sizes`.
    Strided,
    /// The same, with strides in bytes.
    ByteStrided,
    /// With `stride` between rows and `m` between columns.
    Turned,
    /// As a lower triangle, without gaps.
    Packed,
    /// Behind pointers. The array is a table of these records, and its length counts them.
    Listed(Record),
}

/// What a table holds for a row.
#[derive(Clone, Copy)]
pub(crate) enum Record {
    /// As in `double **`.
    Pointer,
    /// A capacity, a pointer and a length, as in Rust's `Vec`.
    Slice,
    /// A start, an end and a limit, as in `std::vector`.
    Vector,
}

impl Record {
    pub(crate) fn bytes(self) -> usize {
        if matches!(self, Record::Pointer) { 8 } else { 24 }
    }

    /// Returns the offset of the pointer to the row.
    fn pointer(self) -> usize {
        if matches!(self, Record::Slice) { 8 } else { 0 }
    }
}

#[derive(Clone)]
enum Index {
    Constant(i64),
    /// That of the loop at this depth.
    Counter(usize),
    Size(&'static str),
    /// An opcode, or `min`, `max`, `div` or `rem` with the sign of the index type.
    Binary(&'static str, Box<[Index; 2]>),
    /// Some bits of a variable.
    Data(usize),
    /// The length of a row of this array.
    Length(usize, Box<Index>),
    /// An entry of the table of subscripts.
    Listed(Box<Index>),
    /// What [`Step::Select`] has left.
    Best,
}

#[derive(Clone)]
struct Element {
    array: usize,
    subscripts: [Index; 2],
}

enum Step {
    Load(usize, Element),
    Store(usize, Element),
    /// A variable goes into a lane of the local array.
    Keep(usize, Index),
    /// It comes from one.
    Recall(usize, Index),
    Constant(usize),
    /// The first variable becomes a function of the others.
    Combine(Operation, [usize; 3]),
    /// The variable becomes a counter.
    Convert(usize, usize),
    /// A `memmove` of so many elements from the second to the first, or else a `memset`.
    Fill(Element, Option<Element>, Index),
    /// The selected index becomes the innermost counter if the condition holds; without one, 0.
    Select(Option<Condition>),
    /// The selected index grows by 1.
    Advance,
    /// A check that panics as Rust does, unless the condition holds.
    Assert(Condition),
    /// Two arrays change places.
    Swap(usize, usize),
    /// A volatile store, which no region may hold.
    Barrier,
    Break(Condition),
    If(Condition, [Vec<Step>; 2]),
    Loop(Loop),
}

#[derive(Clone, Copy)]
enum Operation {
    Add,
    Subtract,
    Multiply,
    MultiplyAdd,
    Max,
    Select,
    /// The first operand.
    Copy,
    /// The magnitude of the first operand, where there is an instruction for it.
    Magnitude,
    /// Of integers, behind a test of the divisor.
    Divide,
}

enum Condition {
    /// By a predicate without its sign, such as `lt`.
    Compare(&'static str, [Index; 2]),
    Data(usize),
    /// It fails for one value of a variable in 256.
    Usual(usize),
    /// The first variable is less than the second.
    Less([usize; 2]),
}

/// Visits `first..end`.
struct Loop {
    first: Index,
    end: Index,
    /// If it is negative, the loop starts at the end.
    step: i64,
    ending: Ending,
    body: Vec<Step>,
}

/// Where and how a loop tests for its end.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    /// It is bypassed if it is empty, and tests an order at its end.
    Rotated,
    /// The same, with a test for equality.
    Exact,
    TestFirst,
}
