//! Compares a model with a run of its function.
//!
//! The guard is evaluated on the run's values. If it passes, the instances of the statements must
//! be the runs of their blocks, each access must cover the bytes that its instruction touched, the
//! closed forms must be the values, and no byte that is written may belong to two elements.

use std::collections::{BTreeSet, HashMap};

use polyfold_ir::{Cfg, Datum, Dominators, Function, Interpreter, Op, ValueId};
use polyfold_scop::{
    Access, AccessKind, Array, ArrayKind, Formula, Role, Scop, Statement, Step, Test,
};
use presburger::{DimKind, Id, Set};

use crate::record::{Record, Recorder, Touch, lookup};

/// Which side of the guard a run takes.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Side {
    New,
    /// The original code, with the reason of the test that failed.
    Original(String),
    /// The run does not reach the region, or does not show a value that the guard needs.
    Unknown,
}

pub(crate) struct Oracle<'a> {
    function: &'a Function,
    pub(crate) scop: &'a Scop,
    record: Record,
    values: HashMap<ValueId, i64>,
    pub(crate) parameters: HashMap<Id, i64>,
    /// What the objects of the arguments held at the start, each with its address.
    objects: Vec<(i64, Vec<Option<u8>>)>,
}

/// Runs a function and checks the model of one of its regions.
pub(crate) fn check(
    mut interpreter: Interpreter,
    function: &Function,
    scop: &Scop,
    args: &[Datum],
) -> Side {
    let pointers =
        args.iter().filter_map(|arg| if let Datum::Pointer(p) = arg { Some(*p) } else { None });
    let objects = Vec::from_iter(
        pointers
            .filter(|p| p.address() != 0)
            .map(|p| (p.address() as i64, interpreter.contents(p))),
    );
    let mut recorder = Recorder::new(function, scop, args);
    let outcome = interpreter.run(function, args, &mut recorder);
    let record = recorder.record;
    let Some(values) = record.visits.first().map(|visit| visit.values.clone()) else {
        return Side::Unknown;
    };
    if outcome.is_err() && record.exit.is_none() {
        return Side::Unknown;
    }
    let mut oracle = Oracle { function, scop, record, values, parameters: HashMap::new(), objects };
    let side = oracle.run(&scop.guard.steps).unwrap_or(Side::Unknown);
    if side == Side::New {
        oracle.check_exit();
        oracle.check_instances();
        oracle.check_accesses();
    }
    side
}

impl Oracle<'_> {
    /// Returns the integer that an argument's object held at the start.
    pub(crate) fn initial(&self, address: i64, bytes: usize) -> Option<i64> {
        self.objects.iter().find_map(|(start, contents)| {
            let bytes = contents.get(usize::try_from(address - start).ok()?..)?.get(..bytes)?;
            let fill = if bytes.last()?.is_some_and(|top| top >= 128) { -1 } else { 0 };
            bytes
                .iter()
                .rev()
                .try_fold(fill, |number: i64, byte| Some(number << 8 | i64::from((*byte)?)))
        })
    }

    pub(crate) fn value(&self, value: ValueId) -> Option<i64> {
        // Globals only need to be far from all else.
        let global = self.function.as_global(value).map(|_| (value.index() as i64 + 1) << 44);
        global.or(lookup(self.function, &self.values, value))
    }

    /// Returns a formula's value; if `checked`, nothing for one that overflows 64 bits on the way.
    fn evaluate(&self, formula: &Formula, counters: &[i64], checked: bool) -> Option<i64> {
        let value = |part: &Formula| self.evaluate(part, counters, checked);
        let all = |parts: &[Formula]| parts.iter().map(value).collect::<Option<Vec<_>>>();
        let fold = |parts: &[Formula], unit, operation: fn(i64, i64) -> (i64, bool)| {
            let step = |a, b| Some(operation(a, b)).filter(|&(_, wrapped)| !(checked && wrapped));
            all(parts)?.into_iter().try_fold(unit, |a, b| Some(step(a, b)?.0))
        };
        match formula {
            Formula::Constant(constant) => Some(*constant),
            Formula::Parameter(id) => Some(self.parameters[id]),
            Formula::Counter(depth) => Some(counters[*depth]),
            Formula::Address(pointer) => Some(self.value(*pointer).unwrap_or(0)),
            Formula::Row(table, at) | Formula::Index(table, at) => {
                Some(self.entry(*table, value(at)?))
            }
            Formula::Sum(terms) => fold(terms, 0, i64::overflowing_add),
            Formula::Product(factors) => fold(factors, 1, i64::overflowing_mul),
            Formula::FloorDiv(dividend, by) => Some(value(dividend)?.div_euclid(*by)),
            Formula::Quotient(a, b) => {
                value(a).zip(value(b)).map(|(a, b)| if b > 0 { a.div_euclid(b) } else { 0 })
            }
            Formula::Min(parts) => all(parts)?.into_iter().min(),
            Formula::Max(parts) => all(parts)?.into_iter().max(),
            Formula::Select(test, a, b) => {
                value(if self.holds(test, counters, checked)? { a } else { b })
            }
        }
    }

    pub(crate) fn holds(&self, test: &Test, counters: &[i64], checked: bool) -> Option<bool> {
        let value = |part| self.evaluate(part, counters, checked);
        let all = |parts: &[Test]| {
            parts.iter().map(|t| self.holds(t, counters, checked)).collect::<Option<Vec<_>>>()
        };
        Some(match test {
            Test::LessEqual(a, b) => value(a)? <= value(b)?,
            Test::Equal(a, b) => value(a)? == value(b)?,
            Test::Not(test) => !self.holds(test, counters, checked)?,
            Test::All(parts) => !all(parts)?.contains(&false),
            Test::Any(parts) => all(parts)?.contains(&true),
        })
    }

    pub(crate) fn at(&self, formula: &Formula, counters: &[i64]) -> i64 {
        self.evaluate(formula, counters, false).unwrap()
    }

    /// Runs some steps of the guard.
    pub(crate) fn run(&mut self, steps: &[Step]) -> Option<Side> {
        let overflow = || Some(Side::Original("overflow".into()));
        for step in steps {
            match step {
                Step::Compute(value) => {
                    self.values.remove(value);
                    self.values
                        .extend(self.record.first_values.get(value).map(|&first| (*value, first)));
                }
                Step::Load { value, base, offset, when } => {
                    let Some((offset, when)) =
                        self.evaluate(offset, &[], true).zip(self.holds(when, &[], true))
                    else {
                        return overflow();
                    };
                    let address = self.value(*base)? + offset;
                    let size =
                        self.function.layout().store_size(self.function.ty(*value))? as usize;
                    let twin = self
                        .record
                        .touches
                        .iter()
                        .find(|t| !t.is_write && t.address == Some(address));
                    let seen =
                        twin.and_then(|twin| self.record.first_values.get(&twin.inst).copied());
                    let content = seen.or_else(|| self.initial(address, size));
                    let is_global = self.function.as_global(*base).is_some();
                    assert!(
                        !when || twin.is_some() || content.is_some() || is_global,
                        "the guard loads from {address}"
                    );
                    if self.function.ty(*value).is_int() || self.function.ty(*value).is_ptr() {
                        self.values.insert(*value, if when { content? } else { 0 });
                    }
                }
                Step::Measure { parameter, table, entry } => {
                    let value = self.read(*table, self.at(entry, &[]));
                    self.parameters.insert(parameter.clone(), value);
                }
                Step::Bound { parameters, table } => {
                    let all = Vec::from_iter(self.numbers(*table).map(|at| self.entry(*table, at)));
                    let ends = [all.iter().min(), all.iter().max()].map(|end| *end.unwrap());
                    self.parameters.extend(parameters.iter().cloned().zip(ends));
                }
                Step::Inspect { inspection, reason } if !self.passes(inspection) => {
                    return Some(Side::Original(reason.in_model(self.function)));
                }
                Step::Inspect { .. } | Step::Expect(_) => {}
                Step::Call(call) => {
                    let home = self.function.block_of(*call);
                    let is_made = self.record.visits.iter().any(|visit| Some(visit.block) == home);
                    assert!(is_made, "the guard makes a call that the original does not");
                }
                Step::Read { parameter, value } => {
                    _ = self.parameters.insert(parameter.clone(), self.value(*value)?)
                }
                Step::Define { parameter, formula } => match self.evaluate(formula, &[], true) {
                    Some(value) => drop(self.parameters.insert(parameter.clone(), value)),
                    None => return overflow(),
                },
                Step::Require { test, reason } => match self.holds(test, &[], true) {
                    Some(true) => {}
                    Some(false) => return Some(Side::Original(reason.in_model(self.function))),
                    None => return overflow(),
                },
            }
        }
        Some(Side::New)
    }

    /// Returns a set with the run's parameters in place.
    fn bind(&self, set: &Set) -> Set {
        let ids = set.param_ids();
        let fixed =
            ids.iter().fold(set.clone(), |set, id| set.fix(id, self.parameters[id]).unwrap());
        fixed.project_out_params(ids).unwrap()
    }

    fn points(set: &Set) -> BTreeSet<Vec<i64>> {
        let coordinates = |point: presburger::Point| {
            point.coordinates().iter().map(|c| c.to_i64().unwrap()).collect()
        };
        set.points().unwrap().map(|point| coordinates(point.unwrap())).collect()
    }

    fn check_exit(&self) {
        assert!(!self.bind(&self.scop.context).is_empty().unwrap(), "the context is false");
        let exits = &self.scop.region.exits;
        let taken = exits.iter().find(|exit| self.holds(&exit.when, &[], false).unwrap());
        assert_eq!(taken.map(|exit| (exit.from, exit.to)), self.record.exit, "the exit");
    }

    fn check_instances(&self) {
        let dominators = Dominators::new(self.function, &Cfg::new(self.function));
        let mut modelled = HashMap::<_, BTreeSet<_>>::new();
        for statement in &self.scop.statements {
            let instances = Self::points(&self.bind(&statement.domain));
            let visits = self
                .record
                .visits
                .iter()
                .filter(|v| v.block == statement.block && instances.contains(&v.counters));
            for mut visit in visits {
                if statement.block == self.scop.region.entry {
                    visit = self.record.visits.last().unwrap();
                }
                for derived in &statement.derived {
                    let home = self.function.block_of(derived.value).unwrap();
                    let Some(&actual) = visit.values.get(&derived.value) else {
                        continue;
                    };
                    let base = derived.base.map(|base| lookup(self.function, &self.values, base));
                    if let Some(base) =
                        base.unwrap_or(Some(0)).filter(|_| dominators.dominates(home, visit.block))
                    {
                        let counters = &visit.counters[..statement.loops.len()];
                        let error = base
                            .wrapping_add(self.at(&derived.formula, counters))
                            .wrapping_sub(actual);
                        let bits = self.function.ty(derived.value).int_bits().unwrap_or(64);
                        assert!(
                            error.trailing_zeros() >= bits,
                            "{} at {counters:?}",
                            self.function.display_value(derived.value)
                        );
                    }
                }
            }
            modelled.entry(statement.block).or_default().extend(instances);
        }
        for (block, instances) in modelled {
            let visits = self.record.visits.iter().filter(|visit| visit.block == block);
            let actual = BTreeSet::from_iter(visits.map(|visit| visit.counters.clone()));
            assert_eq!(instances, actual, "the instances of {}", self.function.block_name(block));
        }
    }

    /// Returns the subscripts and the address of each element that an instance may touch, unless
    /// there is no end to them.
    fn elements(
        &self,
        access: &Access,
        image: &Set,
        counters: &[i64],
    ) -> Option<Vec<(Vec<i64>, i64)>> {
        let array = self.scop.array(access.array);
        let ArrayKind::Memory { base, origin, lookup } = &array.kind else {
            unreachable!("an instruction touches memory")
        };
        let own = counters
            .iter()
            .enumerate()
            .fold(image.clone(), |set, (at, &value)| set.fix(at, value).unwrap());
        let own = own.project_out(DimKind::Set, ..counters.len()).unwrap();
        own.is_bounded().unwrap().then_some(())?;
        let strides = Vec::from_iter(array.strides().iter().map(|stride| self.at(stride, &[])));
        let start = self.start(array, *base) + self.at(origin, &[]);
        let address = |subscripts: &[i64]| {
            let mut terms = Vec::from_iter(subscripts.iter().zip(&strides).map(|(s, by)| s * by));
            if let Some(lookup) = lookup {
                terms[0] = self.at(&lookup.offset(Formula::Constant(subscripts[0])), &[]);
            }
            start + terms.iter().sum::<i64>()
        };
        Some(
            Self::points(&own)
                .into_iter()
                .map(|subscripts| (subscripts.clone(), address(&subscripts)))
                .collect(),
        )
    }

    /// Returns what the offsets into an array count from. Those into rows hold the row's address.
    fn start(&self, array: &Array, base: ValueId) -> i64 {
        if array.rows().is_some() { 0 } else { self.value(base).unwrap() }
    }

    fn check_accesses(&self) {
        let mut accesses = HashMap::<_, Vec<(&Access, Set)>>::new();
        for access in self.scop.statements.iter().flat_map(|s: &Statement| &s.accesses) {
            let ArrayKind::Memory { base, .. } = self.scop.array(access.array).kind else {
                continue;
            };
            let Role::Instruction(inst) = access.role else {
                continue;
            };
            if self.function.as_global(base).is_none() {
                let image = self.bind(&access.relation.wrap().unwrap().flatten());
                accesses.entry((inst, access.is_write())).or_default().push((access, image));
            }
        }
        // The owner of each byte, and whether it was written.
        let mut owners = HashMap::<i64, (BTreeSet<_>, bool)>::new();
        for touch in self.record.touches.iter().filter(|touch| touch.bytes > 0) {
            let Some((candidates, start)) =
                accesses.get(&(touch.inst, touch.is_write)).zip(touch.address)
            else {
                let is_hoisted = self
                    .scop
                    .guard
                    .steps
                    .iter()
                    .any(|s| matches!(s, Step::Load { value, .. } if *value == touch.inst))
                    || !self.scop.tables.is_empty()
                        && !touch.is_write
                        && self.function.ty(touch.inst).is_ptr();
                for byte in touch
                    .address
                    .into_iter()
                    .flat_map(|start| start..start + touch.bytes)
                    .filter(|_| is_hoisted)
                {
                    owners.entry(byte).or_default().0.insert((usize::MAX, Vec::new()));
                }
                let mut stores = self.scop.statements.iter().flat_map(|s| &s.accesses);
                // The operands of a message may be left out.
                let is_local = |ptr| matches!(self.function.op(ptr), Some(Op::Alloca { .. }));
                let is_store = matches!(self.function.op(touch.inst), Some(&Op::Store { ptr, .. }) if !is_local(ptr));
                assert!(
                    !is_store || stores.any(|a| a.role == Role::Instruction(touch.inst)),
                    "a store is lost"
                );
                continue;
            };
            let mut covers = candidates
                .iter()
                .filter_map(|(access, image)| Some((access, self.cover(access, image, touch)?)));
            let name = self.function.display_value(touch.inst);
            let (access, elements) = covers
                .next()
                .unwrap_or_else(|| panic!("no access covers {name} at {:?}", touch.counters));
            for (byte, subscripts) in (start..).zip(elements) {
                let (owners, is_written) = owners.entry(byte).or_default();
                owners.insert((access.array.0, subscripts));
                *is_written |= touch.is_write;
            }
        }
        for (byte, (owners, is_written)) in owners {
            assert!(!is_written || owners.len() == 1, "byte {byte} is in {owners:?}");
        }
    }

    /// Returns the subscripts of each byte of a touch, if the access covers them all.
    fn cover(&self, access: &Access, image: &Set, touch: &Touch) -> Option<Vec<Vec<i64>>> {
        let (array, start) = (self.scop.array(access.array), touch.address?);
        let Some(elements) = self.elements(access, image, &touch.counters) else {
            assert_ne!(access.kind, AccessKind::Write);
            return Some(Vec::new());
        };
        let size = array.element_size as i64;
        let owner =
            |byte| elements.iter().find(|(_, address)| (*address..address + size).contains(&byte));
        let subscripts: Vec<_> = (start..start + touch.bytes)
            .map(|byte| Some(owner(byte)?.0.clone()))
            .collect::<Option<_>>()?;
        if access.is_single() || access.kind == AccessKind::Write {
            assert_eq!(elements.len() as i64 * size, touch.bytes, "an exact access names too much");
        }
        if let (ArrayKind::Memory { base, .. }, Some(offset)) =
            (&array.kind, self.scop.offset(access).unwrap())
        {
            assert_eq!(
                self.start(array, *base) + self.at(&offset, &touch.counters),
                start,
                "the offset"
            );
        }
        Some(subscripts)
    }
}
