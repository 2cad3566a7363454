//! Runs a function before and after it was rewritten, and compares every byte.

use polyfold_ir::{BlockId, Datum, Function, Interpreter, Module, Observer, Trap, Type};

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

#[derive(PartialEq)]
struct Outcome {
    result: Result<Datum, Trap>,
    arrays: Vec<Vec<Option<u8>>>,
}

/// Whether any new code ran.
#[derive(Default)]
struct NewCode(bool);

impl Observer for NewCode {
    fn enter(&mut self, function: &Function, _: Option<BlockId>, block: BlockId) {
        self.0 |= function.block_name(block).starts_with("polyfold.new");
    }
}

fn run(module: &Module, name: &str, sizes: [i128; 2], placement: Placement) -> (Outcome, bool) {
    let function = module.function(name).unwrap();
    let mut interpreter = Interpreter::new(module);
    let mut random = fastrand::Rng::with_seed(7);
    let (mut sizes, mut arrays) = (sizes.into_iter().cycle(), Vec::new());
    let mut argument = |ty: &Type| match (ty, arrays.last().copied(), placement) {
        (Type::Int(bits), ..) => Datum::int(*bits, sizes.next().unwrap()),
        (_, last, _) => {
            // These bytes are ordinary numbers both as `float`s and as `double`s.
            let mut bytes = || {
                (0..ARRAY_BYTES / 4)
                    .flat_map(|_| (1.0 + random.f32()).to_le_bytes())
                    .collect::<Vec<_>>()
            };
            let shared = last
                .filter(|_| placement == Placement::Overlapping)
                .map(|last: polyfold_ir::Pointer| last.offset(8));
            let array = shared.unwrap_or_else(|| interpreter.allocate(&bytes()).unwrap());
            arrays.push(array);
            array.into()
        }
    };
    let args: Vec<_> = function.signature().ty.params.iter().map(&mut argument).collect();
    let mut new_code = NewCode::default();
    let result = interpreter.run(function, &args, &mut new_code);
    (
        Outcome {
            result,
            arrays: arrays.into_iter().map(|array| interpreter.contents(array)).collect(),
        },
        new_code.0,
    )
}

/// Returns whether a call with these integers takes new code.
pub(crate) fn runs_new_code(module: &Module, name: &str, sizes: [i128; 2]) -> bool {
    run(module, name, sizes, Placement::Apart).1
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
        let call = format!("{name}{sizes:?}, {placement:?}, {case}");
        let ((expected, _), (found, ran_new_code)) =
            (run(before, name, sizes, placement), run(&after, name, sizes, placement));
        assert!(
            matches!(expected.result, Ok(_) | Err(Trap::External(_))),
            "{call}: {:?}",
            expected.result
        );
        assert_eq!(found.result, expected.result, "{call}");
        assert!(found == expected, "{call}: the arrays differ");
        let is_ordinary = expected.result.is_ok()
            && placement == Placement::Apart
            && sizes.iter().all(|&size| size > 3);
        assert!(ran_new_code || !is_ordinary, "{call}: the guard failed");
    }
}
