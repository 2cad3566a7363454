//! Lowers loops to a nest.
//!
//! Code is lowered for a list of *copies* at once, each with its own values of the iterators. A
//! jammed loop multiplies the list. The copies share an inner loop or a test on which they agree,
//! and otherwise run one after the other. Either is right, as they are independent.

mod private;
mod strips;

use std::collections::BTreeSet;

use hashbrown::HashMap;
use polyfold_ir::{Function, ValueId};
use polyfold_schedule::code::{self, Code, Execution, Expr};
use polyfold_scop::{ArrayId, ArrayKind, Scop, Statement};
use presburger::{Budget, Error, Id, Int};

pub use self::strips::narrowest_vector;
use super::statement::{Pattern, slot_type};
use super::{
    Cond, Instance, Loop, LoopKind, Nest, Node, Place, Poly, Slot, SlotId, Speculation, Target,
    Var, convert, limits, promotion,
};
use crate::{Program, invalid};

/// Returns the instructions that each copy of a statement adds to new code.
pub fn statement_size(statement: &Statement) -> usize {
    1 + statement.all_instructions().count()
}

/// Returns how many instructions new code may copy from statements that have `original` of them.
/// LLVM's time grows faster than its input, so only small statements may be copied often.
pub fn size_limit(original: usize) -> usize {
    1000 + 4 * original
}

pub(crate) fn lower(
    function: &Function,
    program: &Program,
    target: &crate::Target,
) -> Result<Nest, Error> {
    let scop = &program.scop;
    let mut lowering = Lowering {
        function,
        program,
        scop,
        target,
        speculations: scop.statements.iter().map(|it| Speculation::new(function, it)).collect(),
        positions: scop
            .statements
            .iter()
            .enumerate()
            .map(|(at, statement)| (&statement.id, at))
            .collect(),
        patterns: HashMap::new(),
        slots: Vec::new(),
        temporaries: BTreeSet::new(),
        regrouped: program.regrouped.clone(),
        lanes: None,
        is_threaded: false,
        last_id: 0,
        size: 0,
        size_limit: size_limit(scop.statements.iter().map(statement_size).sum()),
    };
    let scalars: Vec<_> = scop
        .arrays
        .iter()
        .map(|array| {
            slot_type(function, array)
                .map(|ty| lowering.add_slot(Slot { ty: ty.clone(), lanes: None }))
        })
        .collect();
    let whole = Copy { names: Vec::new(), scalars: scalars.clone(), path: Vec::new() };
    let mut root = lowering.code(&program.code, &[whole])?;
    let mut slots = lowering.slots;
    promotion::promote_elements(&mut root, scop, &mut slots)?;
    let limits = limits::parameter_limits(&root, function, scop)?;
    Ok(Nest {
        root,
        slots,
        scalars,
        temporaries: lowering.temporaries.into_iter().collect(),
        speculations: lowering.speculations,
        regrouped: lowering.regrouped,
        limits,
    })
}

struct Lowering<'a> {
    function: &'a Function,
    program: &'a Program,
    scop: &'a Scop,
    target: &'a crate::Target,
    speculations: Vec<Speculation>,
    positions: HashMap<&'a Id, usize>,
    patterns: HashMap<usize, Vec<Pattern>>,
    slots: Vec<Slot>,
    temporaries: BTreeSet<ArrayId>,
    regrouped: Vec<ValueId>,
    /// The width of the enclosing vector loop.
    lanes: Option<u32>,
    /// Whether threads share an enclosing loop.
    is_threaded: bool,
    last_id: u32,
    /// The instructions that have been copied, and the most that may be.
    size: usize,
    size_limit: usize,
}

/// One of the copies of some code that run side by side.
#[derive(Clone)]
struct Copy {
    names: Vec<(Id, Poly)>,
    /// The slot of each array that is a scalar.
    scalars: Vec<Option<SlotId>>,
    /// See [`Instance::copies`].
    path: Vec<(u32, u32)>,
}

/// A loop that some copies run, and the first value of its iterator in each.
#[derive(Clone, Copy)]
struct Run<'a> {
    source: &'a code::Loop,
    copies: &'a [Copy],
    firsts: &'a [Poly],
}

impl Run<'_> {
    /// Returns the copies as they are in the iteration of this number.
    fn at(&self, iteration: &Poly) -> Vec<Copy> {
        let advance = iteration.scale(&self.source.step);
        let mut copies = self.copies.to_vec();
        for (copy, first) in copies.iter_mut().zip(self.firsts) {
            copy.names.push((self.source.iterator.clone(), first + &advance));
        }
        copies
    }
}

type Lowered = Result<Node, Error>;

impl Lowering<'_> {
    fn code(&mut self, code: &Code, copies: &[Copy]) -> Lowered {
        Budget::charge(copies.len() as u64)?;
        match code {
            Code::Block(parts) => self.each(parts, |this, part| this.code(part, copies)),
            Code::Mark { body, .. } => self.code(body, copies),
            Code::Call { name, args } => {
                self.each(copies, |this, copy| this.instance(name, args, copy))
            }
            Code::For(source) => self.counted(source, copies),
            Code::Let { name, value, body } => {
                let mut copies = copies.to_vec();
                for copy in &mut copies {
                    copy.names.push((name.clone(), convert::integer(value, &copy.names)?));
                }
                self.code(body, &copies)
            }
            Code::If { condition, then, otherwise } => {
                let conds: Vec<_> = copies
                    .iter()
                    .map(|copy| convert::truth(condition, &copy.names))
                    .collect::<Result<_, _>>()?;
                let mut rest = copies;
                self.each(conds.chunk_by(|a, b| a == b), |this, agreed| {
                    let copies = rest.split_off(..agreed.len()).unwrap_or_default();
                    this.choose(
                        agreed[0].clone(),
                        |this| this.code(then, copies),
                        |this| this.each(otherwise, |this, code| this.code(code, copies)),
                    )
                })
            }
        }
    }

    fn each<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut lower: impl FnMut(&mut Self, T) -> Lowered,
    ) -> Lowered {
        let parts: Result<Vec<_>, _> = items.into_iter().map(|item| lower(self, item)).collect();
        parts.map(Node::block)
    }

    fn choose(
        &mut self,
        cond: Cond,
        then: impl FnOnce(&mut Self) -> Lowered,
        otherwise: impl FnOnce(&mut Self) -> Lowered,
    ) -> Lowered {
        match cond.as_constant() {
            Some(true) => then(self),
            Some(false) => otherwise(self),
            None => Ok(Node::If(cond, Box::new(then(self)?), Box::new(otherwise(self)?))),
        }
    }

    fn when(&mut self, cond: Cond, then: impl FnOnce(&mut Self) -> Lowered) -> Lowered {
        self.choose(cond, then, |_| Ok(Node::NOTHING))
    }

    fn new_id(&mut self) -> u32 {
        self.last_id += 1;
        self.last_id
    }

    fn add_slot(&mut self, slot: Slot) -> SlotId {
        self.slots.push(slot);
        SlotId(self.slots.len() - 1)
    }

    /// Returns a loop of `count` iterations, which are at most `most`. One iteration needs no loop.
    fn repeat(
        &mut self,
        count: &Poly,
        most: Option<Int>,
        kind: LoopKind,
        body: impl FnOnce(&mut Self, &Poly) -> Lowered,
    ) -> Lowered {
        let most = most.into_iter().chain(count.upper_bound()).min().and_then(|most| most.to_i64());
        match most {
            Some(..=0) => Ok(Node::NOTHING),
            Some(1) => {
                self.when(Cond::less_equal(1.into(), count.clone()), |this| body(this, &0.into()))
            }
            _ => {
                let var = Var { id: self.new_id(), last: most.map(|most| most - 1) };
                Ok(Node::For(Loop {
                    var,
                    count: count.clone(),
                    runs: Cond::less_equal(1.into(), count.clone()),
                    kind,
                    body: Box::new(body(self, &var.into())?),
                }))
            }
        }
    }

    /// Copies whose ranges differ, as in a triangle, share the iterations that all of them run.
    /// Each runs its own earlier iterations before those, and its later ones after.
    fn counted(&mut self, source: &code::Loop, copies: &[Copy]) -> Lowered {
        let bounds = |bound| {
            copies
                .iter()
                .map(|copy| convert::integer(bound, &copy.names))
                .collect::<Result<Vec<_>, _>>()
        };
        let (firsts, lasts) = (bounds(&source.lower)?, bounds(&source.upper)?);
        let count = |first: &Poly, last: &Poly| &(last - first).floor_div(&source.step) + &1.into();
        let counts: Vec<_> =
            firsts.iter().zip(&lasts).map(|(first, last)| count(first, last)).collect();
        if counts.iter().all(|count| *count == counts[0]) {
            return self.run(Run { source, copies, firsts: &firsts }, &counts[0]);
        }
        let alone = |this: &mut Self, at: usize, first: Poly, last: Poly| {
            this.run(
                Run { source, copies: &copies[at..=at], firsts: std::slice::from_ref(&first) },
                &count(&first, &last),
            )
        };
        if !source.step.is_one() {
            return self.each(0..copies.len(), |this, at| {
                alone(this, at, firsts[at].clone(), lasts[at].clone())
            });
        }
        let first = firsts.iter().cloned().reduce(Poly::greater).unwrap_or_default();
        let last = lasts.iter().cloned().reduce(Poly::lesser).unwrap_or_default();
        let heads =
            self.each((0..copies.len()).filter(|&at| firsts[at] != first), |this, at| {
                alone(this, at, firsts[at].clone(), (&first - &1.into()).lesser(lasts[at].clone()))
            })?;
        let shared = self.run(
            Run { source, copies, firsts: &vec![first.clone(); copies.len()] },
            &count(&first, &last),
        )?;
        let tails = self.each((0..copies.len()).filter(|&at| lasts[at] != last), |this, at| {
            alone(this, at, (&last + &1.into()).greater(first.clone()), lasts[at].clone())
        })?;
        Ok(Node::block([heads, shared, tails]))
    }

    fn run(&mut self, run: Run<'_>, count: &Poly) -> Lowered {
        let execution = match run.source.execution {
            Execution::Independent
                if let Some(width) = self.own_vectors(&run.source.body, count) =>
            {
                Execution::Vector(width)
            }
            execution => execution,
        };
        let sharing = match execution {
            Execution::Sequential | Execution::Independent => None,
            Execution::Threads => self.sharing(&run.source.body)?.filter(|it| it.totals.is_empty()),
            // Lanes and copies would share a private temporary.
            _ => self.sharing(&run.source.body)?.filter(|it| {
                let mut arrays = it.private.iter().map(|&array| self.scop.array(array));
                arrays.all(|array| slot_type(self.function, array).is_some())
            }),
        };
        let special = match (execution, sharing) {
            (Execution::Vector(width @ 2..), Some(sharing)) if self.lanes.is_none() => {
                self.vectors(run, count, width, &sharing)?
            }
            (Execution::Jam(factor @ 2..), Some(sharing)) => {
                Some(self.jam(run, count, factor, &sharing.private)?)
            }
            (Execution::Threads, Some(sharing)) if self.lanes.is_none() && !self.is_threaded => {
                self.threads(run, count, sharing.private)?
            }
            _ => None,
        };
        special.map_or_else(|| self.plain(run, &0.into(), count, None), Ok)
    }

    /// Returns a loop over `count` iterations from number `start`.
    fn plain(&mut self, run: Run<'_>, start: &Poly, count: &Poly, most: Option<Int>) -> Lowered {
        let kind = match run.source.execution {
            Execution::Independent | Execution::Vector(_) if self.lanes.is_none() => {
                LoopKind::Independent
            }
            _ => LoopKind::Sequential,
        };
        self.repeat(count, most, kind, |this, iteration| {
            this.code(&run.source.body, &run.at(&(start + iteration)))
        })
    }

    fn instance(&mut self, name: &Id, args: &[Expr], copy: &Copy) -> Lowered {
        let scop = self.scop;
        let &at = self
            .positions
            .get(name)
            .ok_or_else(|| invalid(format!("the model has no statement {name}")))?;
        let statement = &scop.statements[at];
        self.size += statement_size(statement);
        if self.size > self.size_limit {
            let most = self.size_limit;
            return Err(Error::limit(format!("the new code would copy over {most} instructions")));
        }
        if !self.patterns.contains_key(&at) {
            let patterns =
                statement.accesses.iter().map(|access| Pattern::new(scop, statement, access));
            self.patterns.insert(at, patterns.collect::<Result<_, _>>()?);
        }
        let counters: Vec<_> =
            args.iter().map(|arg| convert::integer(arg, &copy.names)).collect::<Result<_, _>>()?;
        let mut places = Vec::new();
        for (access, pattern) in statement.accesses.iter().zip(&self.patterns[&at]) {
            let target = match copy.scalars[access.array.0] {
                Some(slot) => Target::Slot(slot),
                None => pattern
                    .element(self.function, scop, access, &counters)
                    .map_or(Target::Operand, Target::Element),
            };
            let is_temporary = matches!(
                (&target, &scop.array(access.array).kind),
                (Target::Element(_), ArrayKind::Temporary { .. })
            );
            if is_temporary {
                self.temporaries.insert(access.array);
            }
            places.push(Place { target, when: convert::test(&pattern.when, &counters) });
        }
        let derived = statement
            .derived
            .iter()
            .map(|derived| convert::formula(&derived.formula, &counters))
            .collect();
        Ok(Node::Instance(Instance {
            statement: at,
            innermost: statement.loops.len().checked_sub(1).map(|last| counters[last].clone()),
            derived,
            places,
            copies: copy.path.clone(),
        }))
    }
}
