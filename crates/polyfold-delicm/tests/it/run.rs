//! Runs a model instance by instance, on terms instead of numbers.
//!
//! A term is the hash of an operation and the terms of its operands, and an element that was never
//! written holds the hash of its name. Two runs therefore agree only if they compute each result by
//! the same operations from the same inputs.

use std::collections::{BTreeMap, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};

use polyfold_ir::{Function, Op, ValueId};
use polyfold_scop::{Access, ArrayId, ArrayKind, Formula, Role, Scop, Statement, Test};
use presburger::{Dim, Id, Point, Set};

type Term = u64;
type Cell = (ArrayId, Vec<i64>);

fn term(parts: impl Hash) -> Term {
    let mut hasher = DefaultHasher::new();
    parts.hash(&mut hasher);
    hasher.finish()
}

/// The coordinates of every point of a set, for the given parameters.
fn points(set: &Set, parameters: &[(Id, i64)]) -> Vec<Vec<i64>> {
    let ids: Vec<_> = parameters.iter().map(|(id, _)| id.clone()).collect();
    let mut set = set.align_params(&ids);
    for (id, value) in parameters {
        set = set.fix(id, *value).unwrap();
    }
    let coordinates =
        |point: Point| point.coordinates().iter().map(|c| c.to_i64().unwrap()).collect();
    set.points().unwrap().map(|point| coordinates(point.unwrap())).collect()
}

/// Values for the parameters within the context, each as near to its wish as that allows.
pub(crate) fn parameters(scop: &Scop, mut wish: impl FnMut() -> i64) -> Vec<(Id, i64)> {
    let mut ids = scop.context.param_ids().to_vec();
    for statement in &scop.statements {
        let relations = statement.accesses.iter().flat_map(|access| access.relation.param_ids());
        ids.extend(relations.chain(statement.domain.param_ids()).cloned());
    }
    ids.sort();
    ids.dedup();
    let mut context = scop.context.align_params(&ids);
    let choose = |id: Id| {
        let (wish, position) =
            (wish(), context.param_ids().iter().position(|other| *other == id).unwrap());
        let fix = |value: i64| context.fix(Dim::param(position), value).unwrap();
        let mut nearby = (0..64).flat_map(|distance| [wish - distance, wish + distance]);
        let value = nearby.find(|&value| !fix(value).is_empty().unwrap()).expect("a small value");
        context = fix(value);
        (id, value)
    };
    ids.into_iter().map(choose).collect()
}

struct Instance<'a> {
    function: &'a Function,
    scop: &'a Scop,
    statement: &'a Statement,
    parameters: &'a [(Id, i64)],
    counters: &'a [i64],
    /// For each access, the element of each instance.
    elements: &'a [HashMap<Vec<i64>, Vec<i64>>],
    memory: &'a mut BTreeMap<Cell, Term>,
    values: HashMap<ValueId, Term>,
}

impl Instance<'_> {
    fn formula(&self, formula: &Formula) -> i64 {
        let all = |parts: &[Formula]| {
            parts.iter().map(|part| self.formula(part)).collect::<Vec<_>>().into_iter()
        };
        match formula {
            Formula::Constant(value) => *value,
            Formula::Parameter(id) => {
                self.parameters.iter().find(|p| p.0 == *id).map_or(1, |p| p.1)
            }
            Formula::Counter(at) => self.counters[*at],
            Formula::Sum(parts) => all(parts).sum(),
            Formula::Product(parts) => all(parts).product(),
            Formula::FloorDiv(dividend, divisor) => self.formula(dividend).div_euclid(*divisor),
            Formula::Min(parts) => all(parts).min().unwrap(),
            Formula::Max(parts) => all(parts).max().unwrap(),
            Formula::Select(test, then, otherwise) => {
                self.formula(if self.test(test) { then } else { otherwise })
            }
            other => panic!("{other:?} belongs in a guard"),
        }
    }

    fn test(&self, test: &Test) -> bool {
        match test {
            Test::LessEqual(left, right) => self.formula(left) <= self.formula(right),
            Test::Equal(left, right) => self.formula(left) == self.formula(right),
            Test::Not(test) => !self.test(test),
            Test::All(tests) => tests.iter().all(|test| self.test(test)),
            Test::Any(tests) => tests.iter().any(|test| self.test(test)),
        }
    }

    /// A value that the instance has not defined is the same everywhere, so a lost definition shows.
    fn value(&self, value: ValueId) -> Term {
        self.values.get(&value).copied().unwrap_or_else(|| term(value))
    }

    fn cell(&self, index: usize) -> Option<Cell> {
        let element = self.elements[index].get(self.counters)?;
        Some((self.statement.accesses[index].array, element.clone()))
    }

    fn read(&mut self, index: usize, value: ValueId) {
        let cell = self.cell(index).expect("every instance of a read has an element");
        let initial =
            matches!(self.scop.array(cell.0).kind, ArrayKind::Memory { .. }).then(|| term(&cell));
        let content = self.memory.get(&cell).copied().or(initial);
        self.values.insert(value, content.unwrap_or(0));
    }

    fn write(&mut self, index: usize, content: Term) {
        if let Some(cell) = self.cell(index) {
            self.memory.insert(cell, content);
        }
    }

    fn execute(&mut self, inst: ValueId) {
        let access = self.statement.accesses.iter().position(|a| a.role == Role::Instruction(inst));
        match *self.function.op(inst).unwrap() {
            Op::Load { .. } => self.read(access.unwrap(), inst),
            Op::Store { value, .. } => self.write(access.unwrap(), self.value(value)),
            ref op => {
                let operands: Vec<_> =
                    op.operands().iter().map(|&operand| self.value(operand)).collect();
                self.values.insert(inst, term((inst, operands)));
            }
        }
    }

    /// Follows the branches on data, by a bit of the condition's term. Returns the last block.
    fn branch(&mut self) -> polyfold_ir::BlockId {
        let (function, mut block) = (self.function, self.statement.block);
        while let Some(branching) = &self.statement.branching {
            let next = match *function.op(function.terminator(block)).unwrap() {
                Op::CondBr { condition, if_false, .. }
                    if self.value(condition).is_multiple_of(2) =>
                {
                    if_false
                }
                ref op => op.successors()[0],
            };
            if next == branching.join {
                break;
            }
            for &inst in function.insts(next).iter().filter(|inst| branching.kept.contains(inst)) {
                match function.incoming(inst, block) {
                    Some(incoming) => drop(self.values.insert(inst, self.value(incoming))),
                    None => self.execute(inst),
                }
            }
            block = next;
        }
        block
    }

    fn run(&mut self) {
        let statement = self.statement;
        let of_kind = |write: bool| {
            statement.accesses.iter().enumerate().filter(move |(_, a)| a.is_write() == write)
        };
        for (index, access) in of_kind(false) {
            if let Role::Scalar(value) = access.role {
                self.read(index, value);
            }
        }
        for derived in &statement.derived {
            self.values.insert(derived.value, term(self.formula(&derived.formula)));
        }
        statement.instructions.iter().for_each(|&inst| self.execute(inst));
        let last = self.branch();
        for (index, access) in of_kind(true) {
            match access.role {
                Role::Scalar(value) => self.write(index, self.value(value)),
                Role::Merge(phi) => {
                    self.write(index, self.value(self.function.incoming(phi, last).unwrap()))
                }
                Role::Instruction(_) => {}
            }
        }
    }
}

fn elements(
    access: &Access,
    depth: usize,
    parameters: &[(Id, i64)],
) -> HashMap<Vec<i64>, Vec<i64>> {
    let mut elements = HashMap::new();
    for mut instance in points(&access.relation.wrap().unwrap(), parameters) {
        let element = instance.split_off(depth);
        assert!(
            elements.insert(instance, element).is_none(),
            "{} has two elements",
            access.relation
        );
    }
    elements
}

/// Returns what has changed in memory and in the scalars that outlive the region.
pub(crate) fn run(
    function: &Function,
    scop: &Scop,
    parameters: &[(Id, i64)],
) -> BTreeMap<Cell, Term> {
    let schedule = scop.schedule().unwrap();
    let (mut timeline, mut tables) = (Vec::new(), Vec::new());
    for (at, statement) in scop.statements.iter().enumerate() {
        let depth = statement.loops.len();
        for times in schedule.intersect_domain(&statement.domain.clone().into()).unwrap().iter() {
            for mut counters in points(&times.wrap().unwrap(), parameters) {
                timeline.push((counters.split_off(depth), at, counters));
            }
        }
        tables.push(
            statement.accesses.iter().map(|a| elements(a, depth, parameters)).collect::<Vec<_>>(),
        );
    }
    timeline.sort();
    let mut memory = BTreeMap::new();
    for (_, at, counters) in &timeline {
        let (statement, elements, memory) = (&scop.statements[*at], &tables[*at], &mut memory);
        Instance {
            function,
            scop,
            statement,
            parameters,
            counters,
            elements,
            memory,
            values: HashMap::new(),
        }
        .run();
    }
    memory.retain(|cell, content| match scop.array(cell.0).kind {
        ArrayKind::Memory { .. } => *content != term(cell),
        _ => scop.region.live_outs.iter().any(|&(_, scalar)| scalar == cell.0),
    });
    memory
}
