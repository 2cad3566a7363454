//! Runs a function before and after it was rewritten, and compares every byte.

use polyfold_ir::{Datum, Module, Type};
use polyfold_oracles::calls::{Argument, Call};

/// The bytes of each array.
const ARRAY_BYTES: usize = 20 << 10;

/// The values of the integer arguments: empty, tiny, and on either side of a vector.
const SIZES: [[i128; 2]; 6] = [[0, 3], [3, -1], [1, 1], [4, 16], [9, 7], [5, 37]];

/// How the arrays of a call lie.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Placement {
    Apart,
    /// Each starts one `double` after the one before.
    Overlapping,
}

fn call(module: &Module, name: &str, sizes: [i128; 2], placement: Placement) -> Call {
    let (mut call, mut random) = (Call::default(), fastrand::Rng::with_seed(7));
    let (mut sizes, mut arrays) = (sizes.into_iter().cycle(), 0..);
    for ty in &module.function(name).unwrap().signature().ty.params {
        if let Type::Int(bits) = *ty {
            call.arguments.push(Argument::Value(Datum::int(bits, sizes.next().unwrap())));
            continue;
        }
        // These bytes are ordinary numbers both as `float`s and as `double`s.
        let numbers = (0..ARRAY_BYTES / 4).map(|_| 1.0 + random.f32());
        call.blocks.push(numbers.flat_map(f32::to_le_bytes).collect());
        call.arguments.push(match (arrays.next().unwrap(), placement) {
            (block, Placement::Apart) => Argument::Pointer { block, offset: 0 },
            (number, Placement::Overlapping) => Argument::Pointer { block: 0, offset: 8 * number },
        });
    }
    call
}

/// Returns whether a call with these integers takes new code.
pub(crate) fn runs_new_code(module: &Module, name: &str, sizes: [i128; 2]) -> bool {
    call(module, name, sizes, Placement::Apart).run(module, name).passed > 0
}

/// Asserts that a function does the same in both modules, and that ordinary calls take its new code.
pub(crate) fn assert_same(before: &Module, after: &Module, name: &str, case: &str) {
    // Going through the text tests the writer too, and makes outlined functions callable.
    let after: Module =
        after.to_string().parse().unwrap_or_else(|error| panic!("{name}, {case}: {error}"));
    let function = before.function(name).unwrap();
    let may_overlap =
        function.signature().param_attributes.iter().all(|attributes| !attributes.has("noalias"));
    let overlapping = may_overlap.then_some(([4, 5], Placement::Overlapping));
    for (sizes, placement) in
        SIZES.into_iter().map(|sizes| (sizes, Placement::Apart)).chain(overlapping)
    {
        let (call, case) = (
            call(before, name, sizes, placement),
            format!("{name}{sizes:?}, {placement:?}, {case}"),
        );
        let expected = call.run(before, name);
        assert!(expected.is_defined(), "{case}: {:?}", expected.result);
        let found =
            call.repeat(&expected, &after, name).unwrap_or_else(|fault| panic!("{case}: {fault}"));
        let is_ordinary = expected.result.is_ok()
            && placement == Placement::Apart
            && sizes.iter().all(|&size| size > 3);
        assert!(found.passed > 0 || !is_ordinary, "{case}: the guard failed");
    }
}
