//! Which functions, and which parts of one, may get new code whatever their loops do.

use std::collections::BTreeSet;

use polyfold_ir::{BlockId, Cfg, Dominators, Function, Loops, Op, Type, ValueId};

use crate::Options;

/// The deepest loop in a function that is searched. The search takes time in the square of this.
const MAX_DEPTH: u32 = 128;

pub(crate) struct Eligibility {
    /// Why no part of the function may be rewritten.
    refusal: Option<String>,
    in_funclets: BTreeSet<BlockId>,
}

impl Eligibility {
    /// Returns `None` for a function without loops, and an error for one that is not to be searched.
    pub(crate) fn new(function: &Function, options: &Options) -> Result<Option<Self>, String> {
        let cfg = Cfg::new(function);
        match Loops::max_depth(function, &cfg, &Dominators::new(function, &cfg)) {
            0 => Ok(None),
            1..=MAX_DEPTH => Ok(Some(Eligibility {
                refusal: refusal(function, options),
                in_funclets: in_funclets(function, &cfg),
            })),
            _ => Err(format!("the function has loops over {MAX_DEPTH} deep")),
        }
    }

    /// Returns why the region with this header must be kept.
    pub(crate) fn refusal(&self, header: BlockId) -> Option<String> {
        let in_handler = || "the loop is in an exception handler of Windows".into();
        self.refusal.clone().or_else(|| self.in_funclets.contains(&header).then(in_handler))
    }
}

fn refusal(function: &Function, options: &Options) -> Option<String> {
    let wishes = ["optnone", "minsize", "optsize"].into_iter().filter(|_| !options.force);
    // Every call in a `strictfp` function must be marked so too.
    if let Some(mark) = wishes.chain(["strictfp"]).find(|mark| function.attributes().has(mark)) {
        return Some(format!("the function is marked `{mark}`"));
    }
    // The sizes of buffers would not fit a narrower pointer.
    let layout = function.layout();
    (layout.pointer_bits(0) < 32 || layout.alloca_type() != Type::Ptr(0))
        .then(|| "the target has pointers under 32 bits, or a separate stack memory".into())
}

/// Returns the blocks of Windows' exception handlers. A call there must name its handler, or LLVM
/// takes it for unreachable.
fn in_funclets(function: &Function, cfg: &Cfg) -> BTreeSet<BlockId> {
    let opcode = |inst| function.op(inst).map(Op::opcode);
    let is_pad = |&block: &BlockId| {
        let first = function.insts(block)[function.phis(block).len()];
        matches!(opcode(first), Some("catchpad" | "cleanuppad"))
    };
    let mut pending: Vec<_> = function.blocks().iter().copied().filter(is_pad).collect();
    let mut found = BTreeSet::new();
    while let Some(block) = pending.pop() {
        if found.insert(block) && !returns_to_body(function, function.terminator(block)) {
            pending.extend(cfg.successors(block));
        }
    }
    found
}

/// Returns whether an instruction ends a `catch` that lies in no other handler. It names its pad,
/// which names its `catchswitch`, which names the handler around it.
fn returns_to_body(function: &Function, inst: ValueId) -> bool {
    let named = |&inst: &ValueId| function.operands(inst).first().copied();
    let mut outward = std::iter::successors(Some(inst), named);
    function.op(inst).is_some_and(|op| op.opcode() == "catchret")
        && outward.nth(3).is_none_or(|parent| function.inst(parent).is_none())
}
