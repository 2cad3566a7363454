//! The function under analysis, with the indexes that evolution needs on top of its graph.

mod undefined;

use std::borrow::Cow;
use std::cell::OnceCell;

use polyfold_ir::{
    BlockId, Cfg, Constant, Dominators, Function, LoopId, Loops, Op, Type, Uses, ValueId,
};
use polyfold_knowledge::{FactIndex, Facts};
use smallvec::SmallVec;

/// A place between instructions. A place that dominates another comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    /// The block's position in reverse postorder.
    rank: u32,
    /// The number of the block's instructions that have run.
    index: u32,
}

impl Point {
    pub(crate) const ENTRY: Self = Self { rank: 0, index: 0 };
    const UNREACHABLE: Self = Self { rank: u32::MAX, index: 0 };
}

/// The tables of a function that take time in proportion to its size. Several analyses of small
/// parts of it can share them.
#[derive(Clone, Debug)]
pub struct Index {
    definitions: Vec<Point>,
    /// For each block, the positions of the instructions from which execution may not go on.
    stops: Vec<SmallVec<[u32; 4]>>,
    /// For each block, its calls that establish their first argument.
    assertions: Vec<SmallVec<[ValueId; 2]>>,
    has_assertions: bool,
    uses: OnceCell<Uses>,
    facts: OnceCell<FactIndex>,
}

impl Index {
    /// Indexes `function`, given its graph.
    pub fn new(function: &Function, cfg: &Cfg) -> Self {
        let mut definitions = vec![Point::ENTRY; function.value_count()];
        let mut stops = vec![SmallVec::new(); function.block_count()];
        let mut assertions = vec![SmallVec::new(); function.block_count()];
        for &block in function.blocks() {
            for (index, &inst) in (0..).zip(function.insts(block)) {
                let after = |rank| Point { rank: rank as u32, index: index + 1 };
                definitions[inst.index()] = cfg.rank(block).map_or(Point::UNREACHABLE, after);
                if !function.always_continues(inst) {
                    stops[block.index()].push(index);
                }
                if matches!(function.intrinsic(inst), Some("assume" | "experimental.guard")) {
                    assertions[block.index()].push(inst);
                }
            }
        }
        let has_assertions = assertions.iter().any(|calls| !calls.is_empty());
        let (uses, facts) = Default::default();
        Self { definitions, stops, assertions, has_assertions, uses, facts }
    }

    /// Returns what is known of the pointers of `function`, which must be the one that was indexed.
    pub fn facts<'f>(&'f self, function: &'f Function, dominators: &'f Dominators) -> Facts<'f> {
        Facts::new(function, dominators, self.facts.get_or_init(|| FactIndex::new(function)))
    }
}

pub(crate) struct Program<'f> {
    pub(crate) function: &'f Function,
    pub(crate) cfg: &'f Cfg,
    pub(crate) dominators: &'f Dominators,
    pub(crate) loops: &'f Loops,
    index: Cow<'f, Index>,
}

impl<'f> Program<'f> {
    pub(crate) fn new(
        function: &'f Function,
        cfg: &'f Cfg,
        dominators: &'f Dominators,
        loops: &'f Loops,
        index: Cow<'f, Index>,
    ) -> Self {
        Self { function, cfg, dominators, loops, index }
    }

    /// The place just after an instruction; the entry for any other value.
    pub(crate) fn definition(&self, value: ValueId) -> Point {
        self.index.definitions[value.index()]
    }

    pub(crate) fn start_of(&self, block: BlockId) -> Point {
        self.cfg
            .rank(block)
            .map_or(Point::UNREACHABLE, |rank| Point { rank: rank as u32, index: 0 })
    }

    pub(crate) fn block_at(&self, point: Point) -> Option<BlockId> {
        self.cfg.reverse_postorder().get(point.rank as usize).copied()
    }

    pub(crate) fn header(&self, lp: LoopId) -> BlockId {
        self.loops[lp].header
    }

    pub(crate) fn users(&self, value: ValueId) -> &[ValueId] {
        self.index.uses.get_or_init(|| Uses::new(self.function)).users(value)
    }

    pub(crate) fn has_assertions(&self) -> bool {
        self.index.has_assertions
    }

    /// The alignment of `pointer`, and whether it is not null, by the assumes that hold as soon as
    /// it has a value.
    pub(crate) fn assumed_of_pointer(&self, pointer: ValueId) -> Option<(u64, bool)> {
        let birth = Some(self.definition(pointer)).filter(|_| self.index.has_assertions)?;
        let mut later = self.function.insts(self.block_at(birth)?)[birth.index as usize..].iter();
        let &next = later.find(|&&inst| self.function.intrinsic(inst) != Some("assume"))?;
        let facts = self.index.facts(self.function, self.dominators);
        Some((facts.alignment(pointer, next), facts.is_nonnull(pointer, next)))
    }

    /// The conditions that hold after `block` because it assumes or checks them.
    pub(crate) fn asserted_in(&self, block: BlockId) -> impl Iterator<Item = ValueId> {
        self.index.assertions[block.index()]
            .iter()
            .filter_map(|&call| self.arguments(call).first().copied())
    }

    pub(crate) fn arguments(&self, call: ValueId) -> &'f [ValueId] {
        self.function.op(call).and_then(Op::as_call).map_or(&[], |call| &call.args)
    }

    /// The type of an integer or a pointer.
    pub(crate) fn scalar(&self, value: ValueId) -> Option<Scalar> {
        match *self.function.ty(value) {
            Type::Int(width) => Some(Scalar::int(width)),
            Type::Ptr(space) => Some(Scalar {
                width: self.function.layout().index_bits(space),
                address_space: Some(space),
            }),
            _ => None,
        }
    }

    /// Whether `value` is an integer, or a pointer that is no more than its offset from null.
    pub(crate) fn is_numeric(&self, value: ValueId) -> bool {
        let layout = self.function.layout();
        match *self.function.ty(value) {
            Type::Ptr(space) => {
                !layout.is_non_integral(space)
                    && layout.pointer_bits(space) == layout.index_bits(space)
            }
            ref ty => ty.is_int(),
        }
    }

    pub(crate) fn is_null(&self, value: ValueId) -> bool {
        self.function.as_constant(value) == Some(&Constant::Null)
    }

    pub(crate) fn is_in_loop(&self, value: ValueId, lp: LoopId) -> bool {
        self.function.block_of(value).is_some_and(|block| self.loops.contains(lp, block))
    }

    /// The loop in whose header `value` is a PHI.
    pub(crate) fn loop_of_phi(&self, value: ValueId) -> Option<LoopId> {
        self.function.op(value).filter(|op| op.is_phi())?;
        self.loops.with_header(self.function.block_of(value)?)
    }

    /// The value that `phi` takes from all of `blocks`, if it is the same.
    pub(crate) fn common_incoming(&self, phi: ValueId, blocks: &[BlockId]) -> Option<ValueId> {
        let mut values = blocks.iter().map(|&block| self.function.incoming(phi, block));
        let first = values.next()??;
        values.all(|value| value == Some(first)).then_some(first)
    }

    /// The values that a PHI in the header of `lp` takes on entry and on the back edges.
    pub(crate) fn entry_and_repeat(&self, phi: ValueId, lp: LoopId) -> Option<(ValueId, ValueId)> {
        let lp = &self.loops[lp];
        self.common_incoming(phi, &lp.entries).zip(self.common_incoming(phi, &lp.latches))
    }

    /// Whether every iteration of `lp` that goes on to another passes `block`.
    pub(crate) fn is_in_every_iteration(&self, block: BlockId, lp: LoopId) -> bool {
        self.loops.contains(lp, block)
            && self.loops[lp].latches.iter().all(|&latch| self.dominators.dominates(block, latch))
    }
}

/// An integer type, or a pointer type with the width of its offsets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Scalar {
    pub(crate) width: u32,
    pub(crate) address_space: Option<u32>,
}

impl Scalar {
    pub(crate) fn int(width: u32) -> Self {
        Self { width, address_space: None }
    }
}
