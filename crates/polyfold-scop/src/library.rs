//! What is known of the C library and of the compiler's run-time library.
//!
//! A mathematical function may set `errno`, and never clears it. Calls that can only store one and
//! the same value there commute, so a region may hold any number of them.

use polyfold_ir::{Function, ValueId};

/// The functions of `<math.h>` that can fail only for an argument outside their domain.
const DOMAIN_ERRORS: &[&str] = &["acos", "acosh", "asin", "cos", "fmod", "sin", "sqrt", "tan"];

/// Those that can fail only for a result that is too large or too small.
const RANGE_ERRORS: &[&str] = &[
    "asinh", "atan", "atan2", "cbrt", "cosh", "erf", "erfc", "exp", "exp10", "exp2", "expm1",
    "hypot", "ldexp", "sinh", "tanh",
];

/// Complex products and quotients. Compilers declare them without attributes.
const COMPLEX_ARITHMETIC: &[&str] = &["__divdc3", "__divsc3", "__muldc3", "__mulsc3"];

/// A kind of container whose bounds checks report its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Container {
    /// A slice of Rust.
    Slice,
    /// One of libstdc++, such as a vector or a string.
    Standard,
}

/// What the symbols of the functions that report hold, and the position of the length among their
/// arguments.
const BOUNDS_REPORTS: &[(&str, usize, Container)] = &[
    ("4core9panicking18panic_bounds_check", 1, Container::Slice),
    ("_ZSt24__throw_out_of_range_fmtPKcz", 2, Container::Standard),
];

/// Returns the length of a container, if a call reports that a subscript is beyond it.
pub(crate) fn reported_length(function: &Function, call: ValueId) -> Option<(ValueId, Container)> {
    let name = function.callee(call)?.name.as_str();
    let &(_, at, container) = BOUNDS_REPORTS.iter().find(|(symbol, ..)| name.contains(symbol))?;
    Some((*function.op(call)?.as_call()?.args.get(at)?, container))
}

/// A value of `errno`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Errno {
    Domain,
    Range,
}

fn library_name(function: &Function, call: ValueId) -> Option<&str> {
    let is_library = function.call_has(call, "nounwind") && !function.call_has(call, "nobuiltin");
    function.callee(call).filter(|_| is_library).map(|callee| callee.name.as_str())
}

/// Returns whether a call returns, and touches no memory but `errno`.
pub(crate) fn only_sets_errno(function: &Function, call: ValueId) -> bool {
    let memory = function.call_memory(call);
    (memory.arguments | memory.inaccessible | memory.other).is_empty()
        && function.always_continues(call)
}

/// Returns the one value that a call may store in `errno`, if it has no other effect.
pub(crate) fn errno(function: &Function, call: ValueId) -> Option<Errno> {
    let name = library_name(function, call).filter(|_| only_sets_errno(function, call))?;
    let is_named = |stem: &&str| matches!(name.strip_prefix(stem), Some("" | "f" | "l"));
    let tables = [(DOMAIN_ERRORS, Errno::Domain), (RANGE_ERRORS, Errno::Range)];
    tables.into_iter().find(|(names, _)| names.iter().any(is_named)).map(|(_, errno)| errno)
}

/// Returns whether a call is known to compute a value and nothing else, whatever its attributes.
pub(crate) fn is_arithmetic(function: &Function, call: ValueId) -> bool {
    let is_float = |&operand: &ValueId| function.ty(operand).is_float();
    let takes_floats =
        function.op(call).and_then(|op| op.as_call()).is_some_and(|c| c.args.iter().all(is_float));
    takes_floats
        && library_name(function, call).is_some_and(|name| COMPLEX_ARITHMETIC.contains(&name))
}

/// Returns whether a pointer is where the C library keeps `errno`.
pub(crate) fn is_errno(function: &Function, pointer: ValueId) -> bool {
    let name =
        function.callee(pointer).or_else(|| function.as_global(pointer)).map(|g| g.name.as_str());
    matches!(name, Some("__errno_location" | "__error" | "__errno" | "_errno" | "errno"))
}
