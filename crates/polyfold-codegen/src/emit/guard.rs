//! The guard: the steps of the model, each test of which may branch to the original code.
//!
//! Every value comes with a flag that says whether computing it overflowed. For `end = a + 8·n` and
//! the test `end <= b`, the flag of `end` is that of the product or that of the sum, and the guard
//! goes on only if the comparison holds and the flag is clear. The sizes are tested as early as they
//! are known, so that a small call pays for little else.

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{BinaryOp, BlockId, Constant, Flags, Int, IntPredicate, Op, Type, ValueId};
use polyfold_scop::{
    Cursor, Demand, Entries, Formula, Inspection, Premise, Rows, Step, TableId, Test,
};
use presburger::{Error, Id};

use super::Emitter;
use super::instance::drop_promises;
use super::tables::Located;
use super::vetting::Placed;
use super::walks::Span;
use crate::nest::Nest;
use crate::{Program, invalid};

const BLOCK: &str = "polyfold.guard";

/// What a call must pass before new code runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Check {
    /// A part of [`Program::worthwhile`].
    Size(Test),
    /// A step of the model's guard.
    Step(Step),
    /// Neither the guard's arithmetic overflows, nor that of the new loops.
    Exact,
    /// The rehearsal finds no check that fails.
    Rehearsal,
    /// The arena has room for the buffers.
    Room,
}

#[derive(Clone, Copy)]
struct Checked {
    value: ValueId,
    /// True if `value` is meaningless.
    overflow: Option<ValueId>,
}

struct Checker<'e, 'a> {
    emitter: &'e mut Emitter<'a>,
    /// Where a failure leads, unless it only computes.
    original: Option<BlockId>,
    /// In a walk, the numbers of the cursors' entries.
    counters: Vec<ValueId>,
    /// The overflows that no branch has tested yet.
    pending: Option<ValueId>,
    known: HashMap<Formula, Checked>,
    /// What to call the block after a test. It gives the assumption, for those who read the IR.
    name: String,
}

impl Emitter<'_> {
    /// Emits the steps of the guard, and goes on where they have passed. Returns the condition of each exit but the
    /// last.
    pub(super) fn guard(
        &mut self,
        program: &Program,
        rehearsal: Option<&Nest>,
        original: BlockId,
        is_measured: bool,
    ) -> Result<Vec<ValueId>, Error> {
        let (scop, nest) = (self.scop, self.nest);
        let steps = free_steps_first(self, &scop.guard.steps);
        let mut sizes = HashSet::new();
        program.worthwhile.visit_leaves(&mut |leaf| _ = sizes.insert(leaf.clone()));
        let defines_size = |step: &&Step| defined(step).iter().any(|name| sizes.contains(name));
        let (early, late) =
            steps.split_at(steps.iter().rposition(defines_size).map_or(0, |at| at + 1));

        let mut checker = Checker { original: Some(original), ..Checker::new(self) };
        early.iter().try_for_each(|step| checker.step(step))?;
        // The first test of the sizes turns away most small calls, so it gets a branch to itself.
        let tests = match &program.worthwhile {
            Test::All(tests) if is_measured => tests.iter().collect(),
            all @ Test::All(tests) if tests.len() > 1 => vec![&tests[0], all],
            all => vec![all],
        };
        for test in tests {
            checker.require(test, Check::Size(test.clone()))?;
        }
        late.iter().try_for_each(|step| checker.step(step))?;
        let tested = scop.region.exits.split_last().map_or(&[][..], |(_, others)| others);
        let exits =
            tested.iter().map(|exit| checker.exact_test(&exit.when)).collect::<Result<_, _>>()?;
        for (at, table) in scop.tables.iter().enumerate() {
            if !matches!(table.entries, Entries::Lengths(_)) {
                let located = checker.locate(TableId(at))?;
                checker.emitter.tables.insert(located.id, located);
            }
        }
        for nest in rehearsal.into_iter().chain([nest]) {
            checker.require(&nest.limits, Check::Exact)?;
        }
        Ok(exits)
    }

    /// Returns whether a test of some counters is known to hold.
    pub(super) fn surely_holds(
        &mut self,
        test: &Test,
        counters: Vec<ValueId>,
    ) -> Result<ValueId, Error> {
        Checker { counters, ..Checker::new(self) }.surely(test)
    }

    /// Makes the definitions among some steps, and returns whether the requirements among them hold.
    pub(super) fn all_pass(&mut self, steps: &[Step]) -> Result<ValueId, Error> {
        let (mut checker, mut parts) = (Checker::new(self), Vec::new());
        for step in steps {
            match step {
                Step::Require { test, .. } => parts.push(checker.surely(test)?),
                Step::Define { .. } => checker.step(step)?,
                _ => return Err(invalid("a walk repeats a step that is no formula")),
            }
        }
        parts.extend(checker.pending.map(|overflow| self.not(overflow)));
        Ok(self.connect(true, parts))
    }
}

/// Returns the parameters or the value that a step defines, as leaves.
fn defined(step: &Step) -> Vec<Formula> {
    match step {
        Step::Compute(value) | Step::Load { value, .. } => vec![Formula::Address(*value)],
        Step::Read { parameter, .. }
        | Step::Define { parameter, .. }
        | Step::Measure { parameter, .. } => vec![Formula::Parameter(parameter.clone())],
        Step::Bound { parameters, .. } => parameters.clone().map(Formula::Parameter).into(),
        Step::Inspect { inspection: Inspection::InOrder { cursors, .. }, .. } => {
            let extremes = cursors.iter().flat_map(|cursor| cursor.demand.extremes());
            extremes.cloned().map(Formula::Parameter).collect()
        }
        Step::Call(_) | Step::Require { .. } | Step::Inspect { .. } | Step::Expect(_) => Vec::new(),
    }
}

/// Moves to the front the definitions that depend on no load, so that sizes can be tested first.
fn free_steps_first<'s>(emitter: &Emitter<'_>, steps: &'s [Step]) -> Vec<&'s Step> {
    let mut seen = HashSet::new();
    let mut bound: HashSet<Formula> =
        steps.iter().flat_map(defined).filter(|name| !seen.insert(name.clone())).collect();
    let (free, rest): (Vec<_>, Vec<_>) = steps.iter().partition(|step| {
        let mut inputs = defined(step);
        match step {
            Step::Compute(value) => {
                inputs.extend(emitter.old.operands(*value).into_iter().map(Formula::Address))
            }
            Step::Read { value, .. } => inputs.push(Formula::Address(*value)),
            Step::Define { formula, .. } => {
                formula.visit_leaves(&mut |leaf| inputs.push(leaf.clone()))
            }
            _ => {
                bound.extend(inputs);
                return false;
            }
        }
        let is_free = !inputs.iter().any(|input| bound.contains(input));
        if !is_free {
            bound.extend(defined(step));
        }
        is_free
    });
    [free, rest].concat()
}

impl<'e, 'a> Checker<'e, 'a> {
    fn new(emitter: &'e mut Emitter<'a>) -> Self {
        let (original, counters, pending, known) = Default::default();
        Checker { emitter, original, counters, pending, known, name: BLOCK.into() }
    }

    fn step(&mut self, step: &Step) -> Result<(), Error> {
        match step {
            Step::Require { test, reason } => {
                self.name = self.block_after(reason);
                self.require(test, Check::Step(step.clone()))?;
                self.name = BLOCK.into();
            }
            Step::Expect(test) => self.require(test, Check::Step(step.clone()))?,
            Step::Inspect { inspection, reason } => {
                let passes = self.inspect(inspection)?;
                self.name = self.block_after(reason);
                self.pass_if(passes, Check::Step(step.clone()));
                self.name = BLOCK.into();
            }
            Step::Measure { parameter, table, entry } => {
                let table = self.locate_part(*table, [entry; 2])?;
                let [length, is_whole] = self.emitter.length(table, table.first);
                let is_broken = self.emitter.not(is_whole);
                self.pending = self.either(self.pending, Some(is_broken));
                self.define_parameter(parameter, length);
            }
            Step::Bound { parameters, table } => {
                let table = self.locate(*table)?;
                for (parameter, end) in parameters.iter().zip(self.emitter.extremes(table)) {
                    self.define_parameter(parameter, end);
                }
            }
            Step::Compute(value) => {
                let copy = self.compute(*value);
                self.define_value(*value, copy);
            }
            Step::Call(call) => {
                self.require(&Test::TRUE, Check::Exact)?;
                let (copy, ty) = (self.emitter.copy_of(*call), self.emitter.old.ty(*call));
                self.emitter.b.insert(copy, ty.clone());
            }
            Step::Load { value, base, offset, when } => {
                let (offset, is_safe) = (self.formula(offset)?, self.exact_test(when)?);
                // An offset that is not used may overflow.
                let overflow = offset
                    .overflow
                    .map(|overflow| self.emitter.arithmetic(BinaryOp::And, overflow, is_safe));
                self.pending = self.either(self.pending, overflow);
                self.require(&Test::TRUE, Check::Exact)?;
                let emitter = &mut *self.emitter;
                let ty = emitter.old.ty(*value).clone();
                let zero = emitter.b.function.constant(ty.clone(), Constant::zero(&ty));
                let loaded = emitter.value_if(is_safe, Some(zero), |emitter| {
                    let pointer = emitter.advance(emitter.invariant(*base), offset.value);
                    emitter.b.load(ty, pointer, 1)
                });
                self.define_value(*value, loaded);
            }
            Step::Read { parameter, value } => {
                let value = self.emitter.invariant(*value);
                let b = &mut self.emitter.b;
                let frozen = b.freeze(value);
                let wide = b.resize(frozen, 64, b.ty(value) != Type::I1);
                self.define_parameter(parameter, wide);
            }
            Step::Define { parameter, formula } => {
                let value = self.exact(formula)?;
                self.define_parameter(parameter, value);
            }
        }
        Ok(())
    }

    fn block_after(&self, premise: &Premise) -> String {
        format!("{BLOCK}.{}", premise.in_model(self.emitter.old).replace(' ', "_"))
    }

    /// Computes where a table is, and fails on an overflow.
    fn locate(&mut self, id: TableId) -> Result<Located, Error> {
        let table = &self.emitter.scop.tables[id.0];
        self.locate_part(id, [&table.first, &table.last])
    }

    /// The same, for the entries between two numbers.
    fn locate_part(&mut self, id: TableId, ends: [&Formula; 2]) -> Result<Located, Error> {
        let indices = self.emitter.scop.tables[id.0].through;
        let through = indices.map(|it| self.entry_zero(it).map(|zero| (it, zero))).transpose()?;
        let (zero, first, last) =
            (self.entry_zero(id)?, self.exact(ends[0])?, self.exact(ends[1])?);
        self.require(&Test::TRUE, Check::Exact)?;
        Ok(Located { id, zero, through, first, last })
    }

    fn entry_zero(&mut self, id: TableId) -> Result<ValueId, Error> {
        let table = &self.emitter.scop.tables[id.0];
        let origin = self.exact(&table.origin)?;
        let zero = self.emitter.advance(self.emitter.invariant(table.base), origin);
        // As an instruction it is the same address on every thread, even if the table is thread-local.
        Ok(self.emitter.b.freeze(zero))
    }

    fn range(&mut self, [start, end]: &[Formula; 2]) -> Result<[ValueId; 2], Error> {
        Ok([self.exact(start)?, self.exact(end)?])
    }

    fn ranges(&mut self, ranges: &[[Formula; 2]]) -> Result<Vec<[ValueId; 2]>, Error> {
        ranges.iter().map(|range| self.range(range)).collect()
    }

    /// Computes the rows between two numbers.
    fn span_part(&mut self, rows: &Rows, ends: [&Formula; 2]) -> Result<Span, Error> {
        let (extent, mut taper) = (self.range(&rows.extent)?, None);
        if let Some((first, step)) = &rows.taper {
            taper = Some((self.exact(first)?, *step));
        }
        Ok(Span { extent, taper, table: self.locate_part(rows.table, ends)? })
    }

    fn span(&mut self, rows: &Rows) -> Result<Span, Error> {
        let table = &self.emitter.scop.tables[rows.table.0];
        self.span_part(rows, [&table.first, &table.last])
    }

    fn place<'c>(&mut self, cursor: &'c Cursor) -> Result<Placed<'c>, Error> {
        let ends = [&cursor.from; 2];
        let Demand::Clear { rows, ranges, .. } = &cursor.demand else {
            return Ok(Placed {
                cursor,
                table: self.locate_part(cursor.table, ends)?,
                clear: None,
            });
        };
        let (ranges, rows) = (self.ranges(ranges)?, self.span_part(rows, ends)?);
        Ok(Placed { cursor, table: rows.table, clear: Some((rows, ranges)) })
    }

    /// Returns whether an inspection passes. Locating a table comes last, as it tests the overflows.
    fn inspect(&mut self, inspection: &Inspection) -> Result<ValueId, Error> {
        Ok(match inspection {
            Inspection::InOrder { cursors, retests } => {
                let cursors: Vec<_> =
                    cursors.iter().map(|cursor| self.place(cursor)).collect::<Result<_, _>>()?;
                let (passes, extremes) = self.emitter.vet(&cursors, retests)?;
                extremes.iter().for_each(|(id, value)| self.define_parameter(id, *value));
                passes
            }
            Inspection::Clear { rows, ranges } => {
                let ranges = self.ranges(ranges)?;
                let rows = self.span(rows)?;
                self.emitter.is_clear(rows, &ranges)
            }
            Inspection::Apart { rows, others, runs } => {
                let runs = self.exact(runs)?;
                let others: Vec<_> =
                    others.iter().map(|rows| self.span(rows)).collect::<Result<_, _>>()?;
                let rows = self.span(rows)?;
                self.emitter.are_apart(rows, &others, runs)
            }
        })
    }

    fn define_value(&mut self, old: ValueId, new: ValueId) {
        if self.emitter.guarded.insert(old, new).is_some() {
            self.known.clear();
        }
    }

    fn define_parameter(&mut self, parameter: &Id, value: ValueId) {
        if self.emitter.parameters.insert(parameter.clone(), value).is_some() {
            self.known.clear();
        }
    }

    /// Copies an instruction so that it neither traps nor makes poison through its flags.
    fn compute(&mut self, value: ValueId) -> ValueId {
        let emitter = &mut *self.emitter;
        let mut inst = emitter.copy_of(value);
        drop_promises(&mut inst);
        inst.op.map_operands(|operand| emitter.invariant(operand));
        if let Op::Binary { op, lhs, rhs } = &mut inst.op
            && !emitter.old.is_speculatable(value)
        {
            let b = &mut emitter.b;
            (*lhs, *rhs) = (b.freeze(*lhs), b.freeze(*rhs));
            let bits = b.ty(*rhs).int_bits().expect("the guard divides scalars");
            let [zero, one, minus_one] = [0, 1, -1].map(|number| b.int(bits, number));
            let mut traps = b.icmp(IntPredicate::Eq, *rhs, zero);
            if matches!(op, BinaryOp::SDiv | BinaryOp::SRem) {
                let least = b.function.int(Int::signed_min(bits));
                let tests = [(*lhs, least), (*rhs, minus_one)]
                    .map(|(value, bad)| b.icmp(IntPredicate::Eq, value, bad));
                let overflows = b.binary(BinaryOp::And, Flags::empty(), tests[0], tests[1]);
                traps = b.binary(BinaryOp::Or, Flags::empty(), traps, overflows);
            }
            *rhs = b.select(traps, one, *rhs);
            if bits == 1 {
                // There 1 is also -1, which divides only 0.
                *lhs = b.select(traps, zero, *lhs);
            }
        }
        emitter.b.insert(inst, emitter.old.ty(value).clone())
    }

    /// Goes on only if the test holds and nothing has overflowed.
    fn require(&mut self, test: &Test, check: Check) -> Result<(), Error> {
        let holds = (*test != Test::TRUE).then(|| self.surely(test)).transpose()?;
        let is_exact = self.pending.take().map(|overflow| self.emitter.not(overflow));
        for (condition, check) in [(holds, check), (is_exact, Check::Exact)] {
            if let Some(condition) = condition {
                self.pass_if(condition, check);
            }
        }
        Ok(())
    }

    fn pass_if(&mut self, condition: ValueId, check: Check) {
        let next = self.emitter.block(&self.name);
        let original = self.original.expect("only the guard itself branches");
        let branch = self.emitter.b.cond_br(condition, next, original);
        self.emitter.checks.push((branch, check));
        self.emitter.enter(next);
    }

    /// Returns the value of a formula, whose overflow fails the next requirement.
    fn exact(&mut self, formula: &Formula) -> Result<ValueId, Error> {
        let checked = self.formula(formula)?;
        self.pending = self.either(self.pending, checked.overflow);
        Ok(checked.value)
    }

    fn exact_test(&mut self, test: &Test) -> Result<ValueId, Error> {
        let checked = self.test(test)?;
        self.pending = self.either(self.pending, checked.overflow);
        Ok(checked.value)
    }

    /// Returns whether a test is known to hold. An overflow spoils only its own alternative.
    fn surely(&mut self, test: &Test) -> Result<ValueId, Error> {
        if let Test::All(parts) | Test::Any(parts) = test {
            let parts = parts.iter().map(|part| self.surely(part)).collect::<Result<_, _>>()?;
            return Ok(self.emitter.connect(matches!(test, Test::All(_)), parts));
        }
        let checked = self.test(test)?;
        let is_exact = checked.overflow.map(|overflow| self.emitter.not(overflow));
        Ok(self.emitter.connect(true, is_exact.into_iter().chain([checked.value]).collect()))
    }

    fn either(&mut self, a: Option<ValueId>, b: Option<ValueId>) -> Option<ValueId> {
        a.into_iter().chain(b).reduce(|a, b| self.emitter.arithmetic(BinaryOp::Or, a, b))
    }

    /// Applies `operation` to the values of `operands`, and unites their overflows.
    fn combine(
        &mut self,
        operands: &[Checked],
        operation: impl FnOnce(&mut Emitter<'_>, Vec<ValueId>) -> ValueId,
    ) -> Checked {
        let overflow =
            operands.iter().fold(None, |sum, operand| self.either(sum, operand.overflow));
        Checked {
            value: operation(self.emitter, operands.iter().map(|operand| operand.value).collect()),
            overflow,
        }
    }

    fn test(&mut self, test: &Test) -> Result<Checked, Error> {
        Ok(match test {
            Test::LessEqual(a, b) | Test::Equal(a, b) => {
                let predicate = if matches!(test, Test::Equal(..)) {
                    IntPredicate::Eq
                } else {
                    IntPredicate::Sle
                };
                let sides = [self.formula(a)?, self.formula(b)?];
                self.combine(&sides, |emitter, sides| emitter.b.icmp(predicate, sides[0], sides[1]))
            }
            Test::Not(inner) => {
                let inner = self.test(inner)?;
                Checked { value: self.emitter.not(inner.value), ..inner }
            }
            Test::All(parts) | Test::Any(parts) => {
                let parts: Vec<_> =
                    parts.iter().map(|part| self.test(part)).collect::<Result<_, _>>()?;
                self.combine(&parts, |emitter, parts| {
                    emitter.connect(matches!(test, Test::All(_)), parts)
                })
            }
        })
    }

    fn formula(&mut self, formula: &Formula) -> Result<Checked, Error> {
        if let Some(&known) = self.known.get(formula) {
            return Ok(known);
        }
        let plain = |value| Checked { value, overflow: None };
        let checked = match formula {
            Formula::Constant(value) => plain(self.emitter.number(*value)),
            Formula::Parameter(id) => plain(
                *self
                    .emitter
                    .parameters
                    .get(id)
                    .ok_or_else(|| invalid(format!("the guard does not define {id}")))?,
            ),
            &Formula::Counter(at) if at < self.counters.len() => plain(self.counters[at]),
            Formula::Counter(_) | Formula::Row(..) | Formula::Index(..) => {
                return Err(invalid("the guard mentions what only a statement has"));
            }
            Formula::Address(pointer) => plain(self.emitter.address(*pointer)),
            Formula::Sum(parts) => self.fold(parts, "sadd")?,
            Formula::Product(parts) => self.fold(parts, "smul")?,
            Formula::Min(parts) => self.fold(parts, "smin")?,
            Formula::Max(parts) => self.fold(parts, "smax")?,
            Formula::FloorDiv(dividend, divisor) => {
                let (dividend, divisor) = (self.formula(dividend)?, self.emitter.number(*divisor));
                Checked { value: self.emitter.floor(dividend.value, divisor), ..dividend }
            }
            Formula::Quotient(dividend, divisor) => {
                let operands = [self.formula(dividend)?, self.formula(divisor)?];
                self.combine(&operands, |emitter, operands| {
                    emitter.quotient(operands[0], operands[1])
                })
            }
            Formula::Select(test, then, otherwise) => {
                let (test, sides) =
                    (self.test(test)?, [self.formula(then)?, self.formula(otherwise)?]);
                let b = &mut self.emitter.b;
                let value = b.select(test.value, sides[0].value, sides[1].value);
                let overflow = sides.iter().any(|side| side.overflow.is_some()).then(|| {
                    let [then, otherwise] =
                        sides.map(|side| side.overflow.unwrap_or_else(|| b.int(1, 0)));
                    b.select(test.value, then, otherwise)
                });
                Checked { value, overflow: self.either(test.overflow, overflow) }
            }
        };
        self.known.insert(formula.clone(), checked);
        Ok(checked)
    }

    /// Combines the parts from the left with an intrinsic.
    fn fold(&mut self, parts: &[Formula], intrinsic: &str) -> Result<Checked, Error> {
        let parts: Vec<_> =
            parts.iter().map(|part| self.formula(part)).collect::<Result<_, _>>()?;
        let folded = parts.into_iter().reduce(|left, right| {
            if matches!(intrinsic, "smin" | "smax") {
                return self.combine(&[left, right], |emitter, operands| {
                    emitter.b.intrinsic(intrinsic, &operands)
                });
            }
            let (name, result) = (
                format!("llvm.{intrinsic}.with.overflow.i64"),
                Type::structure(vec![Type::I64, Type::I1]),
            );
            let pair = self.combine(&[left, right], |emitter, operands| {
                emitter.b.call(&name, result, &operands)
            });
            let [value, overflow] =
                [0, 1].map(|index| self.emitter.b.extract_value(pair.value, index));
            Checked { value, overflow: self.either(pair.overflow, Some(overflow)) }
        });
        folded.ok_or_else(|| invalid("a formula has no operands"))
    }
}
