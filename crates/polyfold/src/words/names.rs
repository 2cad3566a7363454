//! The names of a model's loops, statements and arrays.

use polyfold_ir::{
    BlockId, Cfg, Dominators, Function, Loops, Op, SourceLocation, SourceNames, SourceScope,
    ValueId,
};
use polyfold_plan::Variant;
use polyfold_scop::{Access, Array, ArrayId, ArrayKind, Role, Scop, Statement};
use presburger::Id;

use super::listed;

/// The most PHIs that are followed from a scalar to the memory that LLVM took it from.
const MAX_PHIS: usize = 4;

/// What is known of the source of a function.
pub(crate) struct Source<'f> {
    pub(crate) function: &'f Function,
    cfg: Cfg,
    loops: Loops,
    pub(super) variables: SourceNames<'f>,
}

impl<'f> Source<'f> {
    pub(crate) fn new(function: &'f Function) -> Source<'f> {
        let cfg = Cfg::new(function);
        let loops = Loops::new(function, &cfg, &Dominators::new(function, &cfg));
        Source { function, cfg, loops, variables: SourceNames::new(function) }
    }

    /// Returns where the loop with this header starts.
    pub(crate) fn location(&self, header: BlockId) -> Option<SourceLocation> {
        self.function.loop_location(&self.cfg, header)
    }

    /// Returns whether a block lies in the loop with this header.
    pub(crate) fn encloses(&self, header: BlockId, block: BlockId) -> bool {
        self.loops.with_header(header).is_some_and(|id| self.loops.contains(id, block))
    }

    /// Returns whether the loop with this header, or one inside it, starts at a place.
    pub(super) fn has_loop_at(&self, header: BlockId, place: &SourceLocation) -> bool {
        let blocks =
            self.loops.with_header(header).into_iter().flat_map(|id| &self.loops[id].blocks);
        let mut headers = blocks.filter(|&&block| self.loops.with_header(block).is_some());
        headers.any(|&header| self.location(header).as_ref() == Some(place))
    }

    /// Returns whether a branch leaves a loop that has a test of its own at its end.
    pub(super) fn is_early_exit(&self, branch: ValueId) -> bool {
        let Some(block) = self.function.block_of(branch) else { return false };
        let Some(own) = self.loops.innermost(block).map(|id| &self.loops[id]) else { return false };
        let leaves = |block| own.exits.iter().any(|&(from, _)| from == block);
        leaves(block) && own.latch().is_some_and(|latch| latch != block && leaves(latch))
    }

    /// Returns the levels of loops in some blocks, from the loop with this header inwards.
    pub(crate) fn depth(&self, header: BlockId, blocks: Option<&[BlockId]>) -> usize {
        let Some(outermost) = self.loops.with_header(header).map(|id| &self.loops[id]) else {
            return 0;
        };
        let inside = blocks.unwrap_or(&outermost.blocks).iter();
        let depths =
            inside.filter_map(|&block| Some(self.loops[self.loops.innermost(block)?].depth));
        (depths.fold(outermost.depth, u32::max) - outermost.depth + 1) as usize
    }
}

/// Names the parts of one model. What comes from the source stands in backticks.
#[derive(Clone, Copy)]
pub(crate) struct Names<'a> {
    pub(super) source: &'a Source<'a>,
    pub(super) scope: SourceScope<'a>,
    pub(crate) scop: &'a Scop,
    variant: Variant,
}

impl<'a> Names<'a> {
    pub(crate) fn new(source: &'a Source<'a>, scop: &'a Scop) -> Names<'a> {
        let own = source.loops.with_header(scop.region.header);
        let latch = own.and_then(|id| source.loops[id].latch());
        let scope = source.variables.scope(latch.unwrap_or(scop.region.header));
        Names { source, scope, scop, variant: Variant::Plain }
    }

    /// Returns the names for a normal form of the same region.
    pub(crate) fn of_variant(self, scop: &'a Scop, variant: Variant) -> Names<'a> {
        Names { scop, variant, ..self }
    }

    /// Returns the statement that a piece such as `S1.0.2` is a part of.
    pub(crate) fn statement_of(self, piece: &Id) -> Option<&'a Statement> {
        let whole = piece.name().split('.').next()?;
        self.scop.statements.iter().find(|statement| statement.id.name() == whole)
    }

    /// Returns "line 7", with the file if that is not the region's.
    fn line(self, location: &SourceLocation) -> String {
        match self.source.location(self.scop.region.header) {
            Some(own) if own.file != location.file => {
                format!("{}:{}", location.file, location.line)
            }
            _ => format!("line {}", location.line),
        }
    }

    /// Returns where an access is, or else its statement.
    pub(super) fn location(
        self,
        statement: &Statement,
        access: Option<&Access>,
    ) -> Option<SourceLocation> {
        let function = self.source.function;
        // A register is touched where it is computed, or else where it is first used.
        let registers = access.filter(|it| !matches!(it.role, Role::Instruction(_)));
        let touches = registers.into_iter().flat_map(|access| {
            let value = access.role.value();
            statement.all_instructions().filter(move |&inst| {
                !function.op(inst).is_some_and(Op::is_phi)
                    && (inst == value || function.operands(inst).contains(&value))
            })
        });
        let writes = statement.accesses.iter().filter(|it| it.is_write());
        let instructions = access.into_iter().chain(writes).filter_map(|it| match it.role {
            Role::Instruction(inst) => Some(inst),
            Role::Scalar(_) | Role::Merge(_) => None,
        });
        let others =
            statement.instructions.iter().rev().copied().chain(statement.all_instructions());
        touches.chain(instructions).chain(others).find_map(|inst| function.source_location(inst))
    }

    /// Returns "line 7", or else "the statement that writes `C`".
    pub(crate) fn statement(self, statement: &Statement, access: Option<&Access>) -> String {
        if let Some(location) = self.location(statement, access) {
            return self.line(&location);
        }
        let mut written = statement.accesses.iter().filter(|it| it.is_write());
        let name = written.find_map(|access| self.array_name(self.scop.array(access.array)));
        if let Some(name) =
            name.as_ref().filter(|_| statement.accesses.iter().all(Access::is_write))
        {
            return format!("the initialization of `{name}`");
        }
        let function = self.source.function;
        let values = statement.accesses.iter().map(|it| it.role.value());
        let mut nearby = std::iter::once(function.terminator(statement.block)).chain(values);
        if let Some(location) = nearby.find_map(|inst| function.source_location(inst)) {
            return self.line(&location);
        }
        let mut alike =
            self.scop.statements.iter().filter(|it| it.loops.len() == statement.loops.len());
        let subject = match (alike.nth(1), statement.loops.len()) {
            _ if self.scop.statements.len() == 1 => return "the body".into(),
            (None, depth @ 1..) => format!("the statement at depth {depth}"),
            _ => "a statement".into(),
        };
        name.map_or(subject.clone(), |name| format!("{subject} that writes `{name}`"))
    }

    /// Returns the header of a statement's loop, unless that loop stands for a call of `memcpy` or was unrolled.
    pub(super) fn header(self, statement: &Statement, depth: usize) -> Option<BlockId> {
        let id = statement.loops.get(depth).filter(|id| self.scop.region.loops.contains(id))?;
        Some(self.source.loops[*id].header)
    }

    /// Returns "`k`", or else a word such as "outer", for a loop around a statement.
    pub(crate) fn counter(self, statement: &Statement, depth: usize) -> String {
        let count = statement.loops.len();
        if self.variant == Variant::Rows && depth < 2 && count >= 2 {
            return ["row", "column"][depth].into();
        }
        let Some(header) = self.header(statement, depth) else {
            return if statement.instructions.is_empty() { "copying" } else { "unrolled" }.into();
        };
        let name = |header| self.scope.counter(&self.source.cfg, header);
        let mut others = (0..count).filter(|&other| other != depth);
        let is_unique = |own: &String| {
            others.all(|other| self.header(statement, other).and_then(name).as_ref() != Some(own))
        };
        match (name(header).filter(is_unique), depth) {
            (Some(name), _) => format!("`{name}`"),
            (None, _) if depth + 1 == count => "inner".into(),
            (None, 0) => "outer".into(),
            (None, _) if count == 3 => "middle".into(),
            (None, 1) => "second".into(),
            (None, 2) => "third".into(),
            (None, _) => format!("{}th", depth + 1),
        }
    }

    /// Returns the name of an array, if the source has one.
    pub(crate) fn array_name(self, array: &Array) -> Option<String> {
        match array.kind {
            ArrayKind::Memory { base, .. } => self.scope.object(base).map(|name| name.to_string()),
            ArrayKind::Value(value)
            | ArrayKind::Phi(value)
            | ArrayKind::Temporary { like: value } => self.variable(value),
        }
    }

    /// Returns the name of a scalar. One in memory that LLVM keeps in a register starts with a load.
    pub(super) fn variable(self, value: ValueId) -> Option<String> {
        let function = self.source.function;
        let is_start =
            |&it: &ValueId| matches!(function.op(it), Some(Op::Load { .. } | Op::Phi { .. }));
        let earlier = |&it: &ValueId| {
            function.op(it).filter(|op| op.is_phi())?.operands().into_iter().find(is_start)
        };
        let mut values = std::iter::successors(Some(value), earlier).take(MAX_PHIS);
        values.find_map(|it| self.scope.value(it)).map(|name| name.to_string())
    }

    /// Returns "`C`", or else "the array on line 7".
    pub(crate) fn array(self, id: ArrayId) -> String {
        let array = self.scop.array(id);
        if let Some(name) = self.array_name(array) {
            return format!("`{name}`");
        }
        let noun =
            if matches!(array.kind, ArrayKind::Memory { .. }) { "array" } else { "variable" };
        let accesses = self
            .scop
            .statements
            .iter()
            .flat_map(|it| it.accesses.iter().map(move |access| (it, access)));
        let own = accesses.filter(|(_, access)| access.array == id);
        let is_written = own.clone().any(|(_, access)| access.is_write());
        let mut places = own.filter(|(_, access)| access.is_write() == is_written);
        let verb = if is_written { "written" } else { "read" };
        match places.find_map(|(statement, access)| self.location(statement, Some(access))) {
            Some(location) => format!("the {noun} {verb} on {}", self.line(&location)),
            None => format!("a {verb} {noun}"),
        }
    }

    /// Returns the same for the array that the model calls so.
    pub(crate) fn array_named(self, id: &Id) -> String {
        let position = self.scop.arrays.iter().position(|array| array.id == *id);
        position.map_or("an array".into(), |position| self.array(ArrayId(position)))
    }

    /// Returns "`m`", or else "a pointer".
    pub(crate) fn pointer(self, pointer: ValueId) -> String {
        self.scope.object(pointer).map_or("a pointer".into(), |name| format!("`{name}`"))
    }

    /// Says what each statement of the printed model stands for.
    pub(crate) fn legend(self) -> Vec<String> {
        let entry = |statement: &Statement| {
            let counters =
                Vec::from_iter((0..statement.loops.len()).map(|it| self.counter(statement, it)));
            let around = match counters.len() {
                0 => String::new(),
                1 => format!(", in the {} loop", counters[0]),
                _ => format!(", in the {} loops", listed(&counters)),
            };
            format!("{} is {}{around}", statement.id.name(), self.statement(statement, None))
        };
        self.scop.statements.iter().map(entry).collect()
    }
}
