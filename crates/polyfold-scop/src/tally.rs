//! The instructions by which a rehearsal notes whether checks pass.
//!
//! Statements run instructions of the function, and the function has none that do this. So each check
//! in a loop gets some in advance, which stand in no block: `flag &= passes`, on a byte in memory.
//! To later stages that is an ordinary reduction. Checks get them only if they panic as Rust does.

use hashbrown::HashMap;
use polyfold_ir::{
    BinaryOp, BlockId, Builder, CastOp, Flags, Function, Op, Position, Type, ValueId,
};

/// The most blocks from a failed check to the call that panics.
const MAX_BLOCKS: usize = 4;

/// What the checks of a function share, and what each has.
#[derive(Debug, Default)]
pub(crate) struct Tallies {
    /// The address of the byte. Code generation gives it a value.
    pub(crate) flag: Option<ValueId>,
    /// By the check's branch.
    pub(crate) by_check: HashMap<ValueId, Tally>,
}

/// The instructions that clear the flag unless one check passes.
#[derive(Debug)]
pub(crate) struct Tally {
    pub(crate) condition: ValueId,
    /// All of them, in order.
    pub(crate) instructions: Vec<ValueId>,
    pub(crate) load: ValueId,
    pub(crate) store: ValueId,
}

impl Tallies {
    /// Makes the instructions for some checks, each given by the edge on which it fails.
    pub(crate) fn new(function: &mut Function, failures: &[(BlockId, BlockId)]) -> Tallies {
        let mut tallies = Tallies::default();
        for &(from, to) in failures {
            let branch = function.terminator(from);
            let Some(&Op::CondBr { condition, if_true, .. }) =
                function.op(branch).filter(|_| panics_as_rust(function, to))
            else {
                continue;
            };
            let before = function.insts(from).len() - 1;
            let b = &mut Builder::new(function, Position::Before(branch));
            let flag = *tallies.flag.get_or_insert_with(|| {
                let nothing = b.poison(Type::Ptr(0));
                let flag = b.freeze(nothing);
                b.function.set_name(flag, "passed");
                b.function.remove(flag);
                flag
            });
            let yes = b.int(1, 1);
            let passes = if if_true == to {
                b.binary(BinaryOp::Xor, Flags::empty(), condition, yes)
            } else {
                condition
            };
            // What follows a failure may be poison, and must not hide that failure.
            let passes = b.freeze(passes);
            let (bit, load) =
                (b.cast(CastOp::ZExt, passes, Type::Int(8)), b.load(Type::Int(8), flag, 1));
            let both = b.binary(BinaryOp::And, Flags::empty(), load, bit);
            let store = b.store(both, flag, 1);
            let all = function.insts(from);
            let instructions = all[before..all.len() - 1].to_vec();
            instructions.iter().for_each(|&inst| function.remove(inst));
            tallies.by_check.insert(branch, Tally { condition, instructions, load, store });
        }
        tallies
    }
}

/// Returns whether a block leads straight to a call of a Rust function that does not return.
fn panics_as_rust(function: &Function, start: BlockId) -> bool {
    let next = |&block: &BlockId| {
        <[_; 1]>::try_from(&function.successors(block)[..]).ok().map(|[only]| only)
    };
    let blocks = std::iter::successors(Some(start), next).take(MAX_BLOCKS);
    blocks.flat_map(|block| function.insts(block)).any(|&inst| {
        let is_rust = |name: &str| {
            name.starts_with("_R") || name.starts_with("_ZN4core") && name.contains("17h")
        };
        function
            .callee(inst)
            .is_some_and(|callee| is_rust(&callee.name) && function.call_has(inst, "noreturn"))
    })
}
