//! What a programmer can do about a nest that stays as it is.

use std::fmt;

/// A change to the source or to a flag that removes what is in the way. It displays as advice.
// Each has a sample in tests/it/samples, which it must get optimized.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the text of each says what it is")]
pub enum Remedy {
    SingleEntry,
    RemovePragma,
    PlainAccess,
    HoistArray,
    InlineCall,
    HoistCall,
    NoErrno,
    TestErrnoLater,
    CountFirst,
    SinkTest,
    CheckFirst,
    UncheckedIndex,
    Subscripts,
    Restrict,
    Reassociate,
    LargerBudget,
}

impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Remedy::SingleEntry => "enter the loop only at its top",
            Remedy::RemovePragma => "remove the pragma",
            Remedy::PlainAccess => {
                "make that access before or after the nest, and use a plain variable in it"
            }
            Remedy::HoistArray => "declare the array before the nest",
            Remedy::InlineCall => {
                "let the compiler inline the function, or move the call out of the nest"
            }
            Remedy::HoistCall => "move the call out of the nest",
            Remedy::NoErrno => "compile with `-fno-math-errno`",
            Remedy::TestErrnoLater => "test `errno` after the nest",
            Remedy::CountFirst => {
                "compute the trip count before the nest if it is known by then, and make block \
                 sizes constants"
            }
            Remedy::SinkTest => {
                "move the test into the innermost loop, unless it skips most of the work"
            }
            Remedy::CheckFirst => {
                "check the data before the nest if it is known by then, and drop the check in \
                 it"
            }
            Remedy::UncheckedIndex => {
                "check the data before the nest if it is known by then, and drop the check in \
                 it: for an index, with `get_unchecked`"
            }
            Remedy::Subscripts => {
                "keep each array in one block whose address the nest does not change, and \
                 subscript it by the counters"
            }
            Remedy::Restrict => "declare the pointers `restrict`, if the arrays never overlap",
            Remedy::Reassociate => {
                "compile with `-ffast-math`, if the sum may be rounded differently"
            }
            Remedy::LargerBudget => "allow more work with `--budget`",
        })
    }
}
