//! Checks that a model is well formed. It runs after each stage that makes or changes one.
//!
//! - The guard defines each parameter and each value of the region before it uses it, and mentions
//!   no counter.
//! - The guard defines all the parameters and bases of the statements, the arrays and the exits.
//! - Names are distinct, and the loops form a tree: the statements of a loop are adjacent.
//! - A domain has a dimension for each loop. A relation leads from its statement to its array.
//! - A formula mentions only the counters of its statement.
//! - An access of an instruction belongs to one that the statement runs, and is to memory.
//!
//! Whether the model says what the region does is not checked here; the tests do that by running it.

use hashbrown::HashSet;
use polyfold_ir::{Function, ValueId};
use presburger::{DimKind, Error, ErrorKind, Id};

use super::{Address, ArrayKind, Formula, Inspection, Role, Scop, Statement, Step, TableId, Test};

fn flaw(what: String) -> Error {
    Error::new(ErrorKind::Invalid, format!("a malformed model: {what}"))
}

fn ensure(holds: bool, otherwise: impl FnOnce() -> String) -> Result<(), Error> {
    if holds { Ok(()) } else { Err(flaw(otherwise())) }
}

/// What the steps of the guard have defined so far.
struct Scope<'a> {
    function: &'a Function,
    scop: &'a Scop,
    parameters: HashSet<Id>,
    values: HashSet<ValueId>,
}

impl Scop {
    /// Checks that the model is well formed.
    ///
    /// # Errors
    ///
    /// With [`ErrorKind::Invalid`] and the first flaw, if it is not.
    pub fn verify(&self, function: &Function) -> Result<(), Error> {
        let mut scope =
            Scope { function, scop: self, parameters: HashSet::new(), values: HashSet::new() };
        self.guard.steps.iter().try_for_each(|step| scope.step(step))?;
        scope.test(&self.guard.pays)?;
        self.region.exits.iter().try_for_each(|exit| scope.test(&exit.when))?;
        let mut names = HashSet::new();
        let arrays = self.arrays.iter().map(|array| &array.id);
        for id in arrays.chain(self.statements.iter().map(|statement| &statement.id)) {
            ensure(names.insert(id), || format!("two things are called {id}"))?;
        }
        for array in &self.arrays {
            array.sizes.iter().flatten().try_for_each(|size| scope.formula(size, 0))?;
            if let ArrayKind::Memory { base, origin, lookup } = &array.kind {
                if let Some(lookup) = lookup {
                    lookup.table().into_iter().try_for_each(|table| scope.table(table))?;
                    scope.formula(&lookup.offset(Formula::ZERO), 0)?;
                }
                scope.value(*base)?;
                scope.formula(origin, 0)?;
            }
        }
        let (mut entered, mut open) = (HashSet::new(), &[][..]);
        for statement in &self.statements {
            scope.statement(statement)?;
            let shared = open.iter().zip(&statement.loops).take_while(|(a, b)| a == b).count();
            let is_tree = statement.loops[shared..].iter().all(|&id| entered.insert(id));
            ensure(is_tree, || format!("{} is apart from the rest of its loop", statement.id))?;
            open = &statement.loops;
        }
        self.guard.rehearsal.iter().try_for_each(|it| it.scop.verify(function))
    }
}

impl Scope<'_> {
    fn parameter(&self, id: &Id) -> Result<(), Error> {
        ensure(self.parameters.contains(id), || format!("the guard does not define {id}"))
    }

    fn value(&self, value: ValueId) -> Result<(), Error> {
        let home = self.function.block_of(value);
        let is_inside = home.is_some_and(|block| self.scop.region.blocks.contains(&block));
        ensure(!is_inside || self.values.contains(&value), || {
            format!("the guard does not define {}", self.function.display_value(value))
        })
    }

    /// Checks that the guard can tell where a table's entries are, if not how many there are.
    fn table_start(&self, id: TableId) -> Result<(), Error> {
        let table = self.scop.tables.get(id.0).ok_or_else(|| flaw("a table is missing".into()))?;
        self.value(table.base)?;
        table.through.into_iter().try_for_each(|indices| self.table_start(indices))?;
        self.formula(&table.origin, 0)
    }

    fn table(&self, id: TableId) -> Result<(), Error> {
        self.table_start(id)?;
        self.scop.tables[id.0].formulas().into_iter().try_for_each(|it| self.formula(it, 0))
    }

    fn leaf(&self, leaf: &Formula, depth: usize) -> Result<(), Error> {
        match leaf {
            Formula::Parameter(id) => self.parameter(id),
            Formula::Address(pointer) => self.value(*pointer),
            &Formula::Counter(at) => ensure(at < depth, || format!("there is no counter {at}")),
            _ => Ok(()),
        }
    }

    fn formula(&self, formula: &Formula, depth: usize) -> Result<(), Error> {
        let mut outcome = Ok(());
        formula.visit_leaves(&mut |leaf| outcome = outcome.clone().and(self.leaf(leaf, depth)));
        outcome
    }

    fn test(&self, test: &Test) -> Result<(), Error> {
        self.test_within(test, 0)
    }

    fn test_within(&self, test: &Test, depth: usize) -> Result<(), Error> {
        let mut outcome = Ok(());
        test.visit_leaves(&mut |leaf| outcome = outcome.clone().and(self.leaf(leaf, depth)));
        outcome
    }

    fn step(&mut self, step: &Step) -> Result<(), Error> {
        match step {
            Step::Compute(value) | Step::Call(value) => {
                self.function.operands(*value).into_iter().try_for_each(|it| self.value(it))?;
                self.values.insert(*value);
            }
            Step::Load { value, base, offset, when } => {
                self.value(*base)?;
                self.formula(offset, 0)?;
                self.test(when)?;
                self.values.insert(*value);
            }
            Step::Read { parameter, value } => {
                self.value(*value)?;
                self.parameters.insert(parameter.clone());
            }
            Step::Define { parameter, formula } => {
                self.formula(formula, 0)?;
                self.parameters.insert(parameter.clone());
            }
            Step::Bound { parameters, table } => {
                self.table(*table)?;
                self.parameters.extend(parameters.clone());
            }
            Step::Measure { parameter, table, entry } => {
                self.table_start(*table)?;
                self.formula(entry, 0)?;
                self.parameters.insert(parameter.clone());
            }
            Step::Require { test, .. } | Step::Expect(test) => self.test(test)?,
            Step::Inspect { inspection: Inspection::InOrder { cursors, retests }, .. } => {
                for cursor in cursors {
                    self.table_start(cursor.table)?;
                    cursor.formulas().iter().try_for_each(|formula| self.formula(formula, 0))?;
                    cursor.demand.extremes().into_iter().try_for_each(|id| self.parameter(id))?;
                    self.test_within(&cursor.is_done, cursors.len())?;
                    self.test_within(&cursor.may_read, cursors.len())?;
                }
                retests.iter().try_for_each(|step| self.step(step))?;
            }
            Step::Inspect { inspection, .. } => {
                inspection.tables().into_iter().try_for_each(|table| self.table(table))?;
                inspection.formulas().iter().try_for_each(|formula| self.formula(formula, 0))?;
            }
        }
        Ok(())
    }

    fn statement(&self, statement: &Statement) -> Result<(), Error> {
        let (id, depth) = (&statement.id, statement.loops.len());
        let fits = statement.domain.dim(DimKind::Set) == depth;
        ensure(fits, || format!("{id} has not one dimension for each loop"))?;
        statement.domain.param_ids().iter().try_for_each(|id| self.parameter(id))?;
        for derived in &statement.derived {
            self.formula(&derived.formula, depth)?;
            derived.base.into_iter().try_for_each(|base| self.value(base))?;
        }
        for access in &statement.accesses {
            let known = access.array.0 < self.scop.arrays.len();
            ensure(known, || format!("{id} accesses an array that is not there"))?;
            let (array, relation) = (self.scop.array(access.array), &access.relation);
            let space = relation.space();
            let ends = [space.domain_tuple(), space.range_tuple()];
            let fits = ends.map(|end| end.map(|tuple| (tuple.id(), tuple.len())))
                == [Some((Some(id), depth)), Some((Some(&array.id), array.sizes.len()))];
            ensure(fits, || format!("{relation} does not lead from {id} to {}", array.id))?;
            relation.param_ids().iter().try_for_each(|id| self.parameter(id))?;
            if let Address::Offset(offset) = &access.address {
                self.formula(offset, depth)?;
            }
            if let Role::Instruction(inst) = access.role {
                let is_run = statement.all_instructions().any(|own| own == inst);
                ensure(is_run && !array.is_scalar(), || {
                    format!("{id} has a stray access to {}", array.id)
                })?;
            }
        }
        Ok(())
    }
}
