//! Blocks, branches and loops.

use polyfold_ir::{BinaryOp, BlockId, Flags, IntPredicate, Metadata, Op, Position, Type, ValueId};

use super::Emitter;
use super::traps::Exposure;
use crate::nest::{Cond, Loop, LoopKind, Node, Promoted};

/// A loop with no more iterations than this is a remainder, which is not worth more code.
const SHORT_LOOP: i64 = 8;

impl Emitter<'_> {
    pub(super) fn block(&mut self, name: &str) -> BlockId {
        self.b.function.add_block(name)
    }

    pub(super) fn enter(&mut self, block: BlockId) {
        self.b.position = Position::End(block);
        self.contents.clear();
    }

    pub(super) fn unreachable(&mut self) {
        self.b.insert(Op::Unreachable, Type::Void);
    }

    pub(super) fn node(&mut self, node: &Node) {
        match node {
            Node::Block(parts) => {
                self.load_transposed(parts);
                parts.iter().for_each(|part| self.node(part));
            }
            Node::Instance(instance) => self.instance(instance),
            Node::Lanes(lanes, body) => self.on_lanes(lanes, body),
            Node::Promote(promoted, body) => self.promote(promoted, body),
            Node::Fold(totals, body) => self.fold(totals, body),
            Node::For(counted) => {
                let runs = self.truth(&counted.runs);
                self.run_if(runs, |this| this.counted(counted));
            }
            Node::If(cond, then, otherwise) => {
                let holds = self.truth(cond);
                if !self.is_vector(holds) {
                    return self.conditional(|this| {
                        this.branch(holds, |this| this.node(then), |this| this.node(otherwise))
                    });
                }
                let fails = self.not(holds);
                for (lanes, side) in [(holds, then), (fails, otherwise)] {
                    if !side.is_empty() {
                        self.unless_idle(lanes, |this| this.node(side));
                    }
                }
            }
        }
    }

    pub(super) fn branch(
        &mut self,
        condition: ValueId,
        then: impl FnOnce(&mut Self),
        otherwise: impl FnOnce(&mut Self),
    ) {
        let [yes, no, join] =
            ["polyfold.then", "polyfold.else", "polyfold.join"].map(|name| self.block(name));
        self.b.cond_br(condition, yes, no);
        self.arm(yes, then, join);
        self.arm(no, otherwise, join);
        self.enter(join);
    }

    /// Fills `block`, goes on to `join`, and returns the block that does.
    fn arm(&mut self, block: BlockId, fill: impl FnOnce(&mut Self), join: BlockId) -> BlockId {
        self.enter(block);
        self.scoped(fill);
        self.b.br(join);
        self.b.block()
    }

    /// Returns the edges into the block that follows, unless the condition is constantly true.
    fn try_if(&mut self, condition: ValueId, then: impl FnOnce(&mut Self)) -> Option<[BlockId; 2]> {
        if self.b.function.as_int(condition).is_some_and(|truth| truth.is_one()) {
            then(self);
            return None;
        }
        let (skipped, yes, join) =
            (self.b.block(), self.block("polyfold.then"), self.block("polyfold.join"));
        self.b.cond_br(condition, yes, join);
        let taken = self.arm(yes, then, join);
        self.enter(join);
        Some([taken, skipped])
    }

    pub(super) fn run_if(&mut self, condition: ValueId, then: impl FnOnce(&mut Self)) {
        self.try_if(condition, then);
    }

    /// Computes a value only if the condition holds. If not, it is `default`, or else poison.
    pub(super) fn value_if(
        &mut self,
        condition: ValueId,
        default: Option<ValueId>,
        compute: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let mut value = condition;
        let Some([taken, skipped]) = self.try_if(condition, |this| value = compute(this)) else {
            return value;
        };
        let ty = self.b.ty(value);
        let default = default.unwrap_or_else(|| self.b.poison(ty.clone()));
        self.b.phi(ty, vec![(taken, value), (skipped, default)])
    }

    /// Runs `then` where `cond` holds: under a branch, or under a mask.
    pub(super) fn run_where(&mut self, cond: &Cond, then: impl FnOnce(&mut Self)) {
        let holds = self.truth(cond);
        if self.is_vector(holds) { self.narrowed(holds, then) } else { self.run_if(holds, then) }
    }

    /// Computes a value where `cond` holds. Elsewhere it is arbitrary or poison.
    pub(super) fn value_where(
        &mut self,
        cond: &Cond,
        compute: impl FnOnce(&mut Self) -> ValueId,
    ) -> ValueId {
        let holds = self.truth(cond);
        if self.is_vector(holds) {
            self.narrowed(holds, compute)
        } else {
            self.value_if(holds, None, compute)
        }
    }

    fn promote(&mut self, promoted: &[Promoted], body: &Node) {
        match body {
            // One test serves the loop and the elements.
            Node::For(counted) if promoted.iter().all(|it| it.when == counted.runs) => {
                self.run_where(&counted.runs, |this| {
                    promoted.iter().for_each(|it| this.fetch(it));
                    this.counted(counted);
                    this.put_back(promoted);
                });
            }
            _ => {
                let groups = || promoted.chunk_by(|a, b| a.when == b.when);
                promoted.iter().for_each(|it| self.forget_slot(it.slot));
                groups().for_each(|group| {
                    self.run_where(&group[0].when, |this| {
                        group.iter().for_each(|it| this.fetch(it))
                    })
                });
                self.node(body);
                groups()
                    .for_each(|group| self.run_where(&group[0].when, |this| this.put_back(group)));
            }
        }
    }

    fn fetch(&mut self, promoted: &Promoted) {
        self.forget_slot(promoted.slot);
        let value = self.load(&promoted.element);
        self.write_slot(promoted.slot, value);
    }

    /// Neighbouring scalars are stored as volatile. LLVM's SLP vectorizer would otherwise start from
    /// those stores and gather all that feeds them, which is several times slower.
    fn put_back(&mut self, promoted: &[Promoted]) {
        for Promoted { slot, element, .. } in promoted {
            let value = self.read_slot(*slot);
            let store = self.store(element, value);
            let is_neighbour = |other: &Promoted| {
                let distance = (&other.element.offset - &element.offset).as_constant();
                other.slot != *slot && other.element.array == element.array && distance.is_some()
            };
            if let (Op::Store { access, .. }, None) =
                (&mut self.b.function.inst_mut(store).op, self.lanes)
            {
                access.volatile = promoted.iter().any(is_neighbour);
            }
        }
    }

    /// Emits a loop that runs at least once.
    fn counted(&mut self, counted: &Loop) {
        let (zero, count) = (self.number(0), self.integer(&counted.count));
        match &counted.kind {
            LoopKind::Threads(private) => self.share(counted, count, private),
            _ => self.iterate(counted, zero, count),
        }
    }

    /// Runs the iterations from `first` to before `end`, of which there is at least one.
    pub(super) fn iterate(&mut self, counted: &Loop, first: ValueId, end: ValueId) {
        let is_innermost = !counted.body.any(&mut |node| matches!(node, Node::For(_)));
        let has_vectors =
            self.lanes.is_some() || counted.body.any(&mut |node| matches!(node, Node::Lanes(..)));
        let is_short = counted.count.as_constant().is_none()
            && counted.var.last.is_some_and(|last| last < SHORT_LOOP);
        let property = |name: &str, arguments: &[Metadata]| {
            Metadata::tuple(
                [&[Metadata::String(format!("llvm.loop.{name}").into())], arguments].concat(),
            )
        };
        let mut properties = Vec::new();
        if is_short || has_vectors && !is_innermost {
            properties.push(property("unroll.disable", &[]));
        } else if has_vectors {
            properties.push(property("unroll.runtime.disable", &[]));
        }
        let is_independent = is_innermost && !has_vectors && counted.kind != LoopKind::Sequential;
        let is_ordered = is_innermost && !has_vectors && counted.kind == LoopKind::Sequential;
        let is_as_before = is_ordered && self.is_as_before(counted);
        if is_short
            || is_innermost && !has_vectors && !is_as_before && self.must_stay_scalar(counted)
        {
            properties.push(property("isvectorized", &[Metadata::int(32, 1)]));
        } else if is_independent && self.would_gather(counted) {
            properties.push(property("vectorize.width", &[Metadata::int(32, 1)]));
        } else if is_independent {
            let group = self.b.function.add_metadata(true, Vec::new());
            properties.push(property("parallel_accesses", std::slice::from_ref(&group)));
            self.group = Some(group);
        }
        if is_ordered {
            self.unmerged = self.chain_operands(counted);
        }

        let (before, header) = (self.b.block(), self.block("polyfold.loop"));
        self.b.br(header);
        self.enter(header);
        let counter = self.b.phi(Type::I64, vec![(before, first)]);
        self.counters.insert(counted.var.id, counter);
        let exposure = if is_as_before { Exposure::AsBefore } else { Exposure::Certain };
        self.exposed(exposure, |this| this.scoped(|this| this.node(&counted.body)));
        self.group = None;
        self.unmerged.clear();

        let (one, after) = (self.number(1), self.block("polyfold.done"));
        let next = self.b.binary(BinaryOp::Add, Flags::NUW | Flags::NSW, counter, one);
        self.b.function.add_incoming(counter, self.b.block(), next);
        let goes_on = self.b.icmp(IntPredicate::Slt, next, end);
        let latch = self.b.cond_br(goes_on, header, after);
        if !properties.is_empty() {
            let id = self.b.function.add_distinct_metadata(properties);
            self.b.function.inst_mut(latch).attach("llvm.loop", id);
        }
        self.enter(after);
    }
}
