//! Tables of rows and of indices, and what the guard finds out by walking them.
//!
//! `double **a` is a table of pointers with a stride of 8. A `Vec<Vec<f64>>` is two tables with a
//! stride of 24: one of pointers and one of lengths.

use polyfold_ir::ValueId;
use presburger::Id;

use super::{Formula, Step, Test};

/// A position in [`Scop::tables`](super::Scop::tables).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TableId(pub usize);

/// One field of an array of records, which the region reads and never writes.
///
/// The entries from `first` to `last` may be read once the guard's last [`Inspection::InOrder`] has
/// passed, if it has one. There is at least one, and the region needs no other.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// A pointer from before the region, or from a step of the guard.
    pub base: ValueId,
    /// The bytes from `base` to entry 0.
    pub origin: Formula,
    /// The bytes from one entry to the next.
    pub stride: u64,
    /// A table of indices, if entry `k` is the one that its entry `k` numbers.
    pub through: Option<TableId>,
    /// In a table of lengths, entry `k` gives its length less `k` times this. So the rows of a
    /// triangle all give the same.
    pub growth: i64,
    /// What the entries are.
    pub entries: Entries,
    /// The number of the first entry.
    pub first: Formula,
    /// The number of the last entry.
    pub last: Formula,
}

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Entries {
    /// Pointers to rows.
    Rows,
    /// The lengths of rows.
    Lengths(Length),
    /// Subscripts, as signed integers.
    Indices {
        /// Their width.
        bits: u32,
    },
}

/// How an array finds the place that its first subscript names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Lookup {
    /// A table of rows has a pointer to it. The array's base is that of the table.
    Row(TableId),
    /// It is a number of strides from the array's base, which a table of indices gives. The array is
    /// only read.
    Index {
        /// The table.
        table: TableId,
        /// The bytes of a stride.
        stride: Formula,
    },
    /// It is a row of a packed triangle, this many bytes from the array's base. The formula's one
    /// counter stands for the subscript.
    Packed(Formula),
}

/// How an entry of a table gives the length of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Length {
    /// It is a signed integer.
    Integer {
        /// Its width.
        bits: u32,
    },
    /// It points to the end of the row, and follows a pointer to the start.
    End {
        /// The bytes of an element. The two pointers must be a multiple of this apart.
        unit: u64,
    },
}

/// Some bytes of each row that a table of pointers lists.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rows {
    /// The table.
    pub table: TableId,
    /// The offsets from a row's pointer to its first byte, and to the one after its last. Their
    /// magnitude is at most 2^60.
    pub extent: [Formula; 2],
    /// For a triangle, an offset and a step: row `k` also ends by the offset plus `k` steps.
    pub taper: Option<(Formula, i64)>,
}

impl Rows {
    fn formulas(&self) -> impl Iterator<Item = &Formula> {
        self.extent.iter().chain(self.taper.as_ref().map(|(end, _)| end))
    }
}

/// A place in a table, which a walk moves from one entry to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cursor {
    /// The table.
    pub table: TableId,
    /// The number of its first entry.
    pub from: Formula,
    /// Which way it moves.
    pub direction: Direction,
    /// Whether it has no entry left.
    pub is_done: Test,
    /// Whether the next entry is known to exist, given that all before the cursors have passed.
    pub may_read: Test,
    /// What each entry must pass.
    pub demand: Demand,
}

/// A way through a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To greater numbers.
    Up,
    /// To lesser numbers.
    Down,
}

/// What a [`Cursor`] asks of an entry.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Demand {
    /// It gives this length.
    Length(Id),
    /// The walk's retests pass, once these two parameters have been widened to hold it.
    Extremes([Id; 2]),
    /// Its row meets none of some ranges, as they are when the walk starts.
    Clear {
        /// The rows of the cursor's table.
        rows: Rows,
        /// The first address of each range, and the one after its last.
        ranges: Vec<[Formula; 2]>,
        /// The room around those of the ranges that grow with an extreme.
        gaps: Vec<Gap>,
    },
}

/// The addresses around a range that no row so far has. A row narrows it, and the walk's retests,
/// which must then pass, say that the range still lies within.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gap {
    /// The position of the range.
    pub range: usize,
    /// Parameters for the greatest end of a row below it, and the least start of one above.
    pub ends: [Id; 2],
}

/// A test that reads every entry of some tables. It compares their pointers and never follows one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Inspection {
    /// Each entry passes its demand. A cursor moves on while it may read; the test fails at the
    /// first entry that does not pass, or if no cursor can move and one is not done.
    InOrder {
        /// The cursors. Counter `k` in their tests is the number of the next entry of cursor `k`.
        cursors: Vec<Cursor>,
        /// The definitions and the requirements that depend on the extremes that the cursors move.
        retests: Vec<Step>,
    },
    /// No row meets any of some ranges.
    Clear {
        /// The rows.
        rows: Rows,
        /// The first address of each range, and the one after its last.
        ranges: Vec<[Formula; 2]>,
    },
    /// No row meets another of its own table, nor a row of other tables.
    Apart {
        /// The rows.
        rows: Rows,
        /// The rows of the other tables, which may meet each other.
        others: Vec<Rows>,
        /// The test takes a pass for each run of rising or falling addresses in `rows`. It may
        /// fail once there are more runs than this.
        runs: Formula,
    },
}

impl Table {
    /// Returns the formulas that place it.
    pub fn formulas(&self) -> [&Formula; 3] {
        [&self.origin, &self.first, &self.last]
    }
}

impl Lookup {
    /// Returns the table, if it takes one.
    pub fn table(&self) -> Option<TableId> {
        match *self {
            Lookup::Row(table) | Lookup::Index { table, .. } => Some(table),
            Lookup::Packed(_) => None,
        }
    }

    /// Returns the term that a first subscript adds to an offset.
    pub fn offset(&self, subscript: Formula) -> Formula {
        match self {
            Lookup::Packed(start) => start.substitute(&[subscript]),
            Lookup::Row(table) => Formula::Row(*table, Box::new(subscript)),
            Lookup::Index { table, stride } => {
                Formula::product([Formula::Index(*table, Box::new(subscript)), stride.clone()])
            }
        }
    }
}

impl Direction {
    /// Returns 1 or -1.
    pub fn step(self) -> i64 {
        if self == Direction::Up { 1 } else { -1 }
    }
}

impl Demand {
    /// Returns the parameters that it changes.
    pub fn extremes(&self) -> Vec<&Id> {
        match self {
            Demand::Length(_) => Vec::new(),
            Demand::Extremes(parameters) => parameters.iter().collect(),
            Demand::Clear { gaps, .. } => gaps.iter().flat_map(|gap| &gap.ends).collect(),
        }
    }
}

impl Cursor {
    /// Returns the formulas that it reads, without its tests and those of its table.
    pub fn formulas(&self) -> Vec<Formula> {
        let mut formulas = vec![self.from.clone()];
        match &self.demand {
            Demand::Length(parameter) => formulas.push(Formula::Parameter(parameter.clone())),
            Demand::Extremes(_) => {}
            Demand::Clear { rows, ranges, .. } => {
                formulas.extend(rows.formulas().chain(ranges.iter().flatten()).cloned())
            }
        }
        formulas
    }
}

impl Inspection {
    /// Returns the tables that it walks.
    pub fn tables(&self) -> Vec<TableId> {
        match self {
            Inspection::InOrder { cursors, .. } => cursors.iter().map(|it| it.table).collect(),
            Inspection::Clear { rows, .. } => vec![rows.table],
            Inspection::Apart { rows, others, .. } => {
                [rows].into_iter().chain(others).map(|rows| rows.table).collect()
            }
        }
    }

    /// Returns its formulas, without those of its tables.
    pub fn formulas(&self) -> Vec<Formula> {
        match self {
            Inspection::InOrder { cursors, .. } => {
                cursors.iter().flat_map(Cursor::formulas).collect()
            }
            Inspection::Clear { rows, ranges } => {
                rows.formulas().chain(ranges.iter().flatten()).cloned().collect()
            }
            Inspection::Apart { rows, others, runs } => {
                let extents = [rows].into_iter().chain(others).flat_map(Rows::formulas);
                extents.chain([runs]).cloned().collect()
            }
        }
    }
}
