//! Small objects that become registers before the search.

use polyfold_ir::{Datum, Function, Interpreter, Op, Trap, Type};

use crate::Case;

const OBJECTS: &str = include_str!("ir/objects.ll");
const SWAPS: &str = include_str!("ir/swaps.ll");

/// How a call ends, and what the objects of its arguments then hold.
type Outcome = (Result<Datum, Trap>, Vec<Vec<Option<u8>>>);

/// Calls a function. `records` makes the contents of each argument from the addresses of two blocks.
fn run(
    case: &Case,
    function: &Function,
    sizes: [i64; 3],
    records: &dyn Fn(usize, [u64; 2]) -> Option<Vec<u64>>,
) -> Outcome {
    let mut interpreter = Interpreter::new(&case.module);
    interpreter.set_fuel(100_000);
    let bytes = |seed: usize| Vec::from_iter((0..512).map(|at| ((at + seed) * 7 % 251) as u8));
    let mut objects = Vec::from([1, 2].map(|seed| interpreter.allocate(&bytes(seed)).unwrap()));
    let (addresses, mut args) = ([0, 1].map(|at| objects[at].address()), Vec::new());
    for (at, arg) in function.args().enumerate() {
        if let Type::Int(bits) = *function.ty(arg) {
            args.push(Datum::int(bits, sizes[at].into()));
            continue;
        }
        let words = records(at, addresses).map(|it| it.into_iter().flat_map(u64::to_le_bytes));
        objects.push(interpreter.allocate(&words.map_or(bytes(at), Vec::from_iter)).unwrap());
        args.push(objects[objects.len() - 1].into());
    }
    let result = interpreter.run(function, &args, &mut ());
    (result, objects.into_iter().map(|object| interpreter.contents(object)).collect())
}

/// Checks that the prepared function does what the original does, at all small sizes.
fn assert_same(case: &Case, records: &dyn Fn(usize, [u64; 2]) -> Option<Vec<u64>>) {
    case.function.verify().unwrap();
    let (original, mut returns) = (case.module.function(case.function.name()).unwrap(), 0);
    for sizes in (0..125).map(|at| [at % 5, at / 5 % 5, at / 25]) {
        let expected = run(case, original, sizes, records);
        assert!(matches!(expected.0, Ok(_) | Err(Trap::External(_))), "{:?}", expected.0);
        assert_eq!(run(case, &case.function, sizes, records), expected, "{sizes:?}");
        returns += usize::from(expected.0.is_ok());
    }
    assert!(returns > 60, "{returns}");
}

/// Returns whether a function reads or writes an alloca.
fn uses_its_stack(function: &Function) -> bool {
    function.all_insts().any(|inst| match function.op(inst) {
        Some(&Op::Load { mut ptr, .. } | &Op::Store { mut ptr, .. }) => {
            while let Some(&Op::Gep { base, .. }) = function.op(ptr) {
                ptr = base;
            }
            matches!(function.op(ptr), Some(Op::Alloca { .. }))
        }
        _ => false,
    })
}

#[test]
fn the_lanes_of_a_sum_become_scalars() {
    for name in ["lanes", "left_early"] {
        let mut case = Case::new(OBJECTS, name);
        // The interpreter releases no stack before a function returns.
        let lines = OBJECTS.lines().filter(|line| !line.contains("@llvm.stack"));
        case.module = Vec::from_iter(lines).join("\n").parse().unwrap();
        assert!(!uses_its_stack(&case.function), "{name}");
        assert_same(&case, &|_, _| None);
    }
    assert_eq!(Case::new(OBJECTS, "lanes").main().region.loops.len(), 3);
}

#[test]
fn sums_that_have_escaped_or_are_vector_code_stay_in_memory() {
    for name in ["kept", "adjacent"] {
        assert!(uses_its_stack(&Case::new(OBJECTS, name).function), "{name}");
    }
}

#[test]
fn structs_that_are_swapped_alternate() {
    let case = Case::new(SWAPS, "swapped");
    assert_eq!(case.main().region.loops.len(), 3);
    // The second grid is wider, or too short for the later rows.
    for [length, width] in [[100, 3], [100, 5], [8, 3]] {
        let grid = |at, [a, b]: [u64; 2]| if at == 3 { [a, 100, 3] } else { [b, length, width] };
        assert_same(&case, &|at, blocks| Some(grid(at, blocks).into()));
    }
}

/// Returns a nest that steps from the buffer at `%from` to that at `%to`, with some code before its
/// loops, at their start and at their end.
fn stepping([entry, header, latch]: [&str; 3]) -> String {
    format!(
        "define void @nest(i64 %n, i64 %m, i64 %p, ptr noalias dereferenceable(16) %pair) {{
        entry:
          %second = getelementptr i8, ptr %pair, i64 8
          {entry}
          br label %outer
        outer:
          %t = phi i64 [ 0, %entry ], [ %u, %latch ]
          {header}
          br label %inner
        inner:
          %i = phi i64 [ 0, %outer ], [ %j, %inner ]
          %j = add i64 %i, 1
          %source = getelementptr i32, ptr %from, i64 %j
          %target = getelementptr i32, ptr %to, i64 %i
          %element = load i32, ptr %source
          store i32 %element, ptr %target
          %goes_on = icmp slt i64 %j, %m
          br i1 %goes_on, label %inner, label %latch
        latch:
          {latch}
          %u = add i64 %t, 1
          %repeats = icmp slt i64 %u, %n
          br i1 %repeats, label %outer, label %exit
        exit:
          ret void
        }}"
    )
}

#[test]
fn pointers_that_are_swapped_as_integers_alternate() {
    let in_memory = [
        "",
        "%from = load ptr, ptr %pair
         %to = load ptr, ptr %second",
        "%a = load i64, ptr %pair
         %b = load i64, ptr %second
         store i64 %b, ptr %pair
         store i64 %a, ptr %second",
    ];
    let in_registers = [
        "%first = load ptr, ptr %pair
         %a0 = ptrtoint ptr %first to i64
         %b0 = load i64, ptr %second",
        "%a = phi i64 [ %a0, %entry ], [ %b, %latch ]
         %b = phi i64 [ %b0, %entry ], [ %a, %latch ]
         %from = phi ptr [ %first, %entry ], [ %to, %latch ]
         %to = inttoptr i64 %b to ptr",
        "store i64 %b, ptr %pair",
    ];
    for parts in [in_memory, in_registers] {
        let case = Case::new(&stepping(parts), "nest");
        assert_eq!(case.main().region.loops.len(), 2);
        assert_same(&case, &|_, blocks| Some(blocks.into()));
    }
}
