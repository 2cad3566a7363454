//! Lowers loops to a nest: strip-mining, vector lanes, and unroll-and-jam.
//!
//! Code is lowered for a list of *copies* at once, each with its own values of the iterators. A
//! jammed loop multiplies the list. The copies share an inner loop or a test on which they agree,
//! and otherwise run one after the other. Either is right, as they are independent.

use std::collections::BTreeSet;

use hashbrown::HashMap;
use polyfold_ir::Function;
use polyfold_schedule::code::{self, Code, Execution, Expr};
use polyfold_scop::{ArrayId, ArrayKind, Scop};
use presburger::{Budget, Error, Id, Int};

use super::lanes::has_masks;
use super::statement::{Pattern, is_bound_to_thread, slot_type};
use super::{
    Cond, Instance, Lanes, Loop, LoopKind, Nest, Node, Place, Poly, Slot, SlotId, Target, Var,
    can_vectorize, convert, hold, limits,
};
use crate::{Program, invalid};

/// The most instructions that the new code of a region may copy.
const MAX_SIZE: usize = 40_000;

/// The most bytes of temporaries on a thread's stack.
const MAX_PRIVATE_BYTES: u64 = 1 << 20;

/// How often a partial vector may be halved, and the fewest lanes that it is halved to.
const MAX_HALVINGS: u32 = 2;
const MIN_HALVED_WIDTH: u32 = 8;

pub(crate) fn lower(function: &Function, program: &Program) -> Result<Nest, Error> {
    let scop = &program.scop;
    let mut lowering = Lowering {
        function,
        program,
        scop,
        positions: scop
            .statements
            .iter()
            .enumerate()
            .map(|(at, statement)| (&statement.id, at))
            .collect(),
        patterns: HashMap::new(),
        slots: Vec::new(),
        temporaries: BTreeSet::new(),
        lanes: None,
        threads: None,
        last_id: 0,
        size: 0,
    };
    let scalars: Vec<_> = scop
        .arrays
        .iter()
        .map(|array| {
            slot_type(function, array).map(|ty| {
                lowering.add_slot(Slot {
                    ty: ty.clone(),
                    lanes: None,
                })
            })
        })
        .collect();
    let whole = Copy {
        names: Vec::new(),
        scalars: scalars.clone(),
        path: Vec::new(),
    };
    let mut root = lowering.code(&program.code, &[whole])?;
    let mut slots = lowering.slots;
    hold::hold_elements(&mut root, scop, &mut slots)?;
    let limits = limits::parameter_limits(&root, function, scop)?;
    Ok(Nest {
        root,
        slots,
        scalars,
        temporaries: lowering.temporaries.into_iter().collect(),
        limits,
    })
}

struct Lowering<'a> {
    function: &'a Function,
    program: &'a Program,
    scop: &'a Scop,
    positions: HashMap<&'a Id, usize>,
    patterns: HashMap<usize, Vec<Pattern>>,
    slots: Vec<Slot>,
    temporaries: BTreeSet<ArrayId>,
    /// The width of the enclosing vector loop.
    lanes: Option<u32>,
    /// The temporaries that are private to the enclosing threaded loop.
    threads: Option<Vec<ArrayId>>,
    last_id: u32,
    size: usize,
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
            copy.names
                .push((self.source.iterator.clone(), first + &advance));
        }
        copies
    }
}

fn has_loop(code: &Code) -> bool {
    matches!(code, Code::For(_)) || code.children().into_iter().any(has_loop)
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
                    copy.names
                        .push((name.clone(), convert::integer(value, &copy.names)?));
                }
                self.code(body, &copies)
            }
            Code::If {
                condition,
                then,
                otherwise,
            } => {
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
            None => Ok(Node::If(
                cond,
                Box::new(then(self)?),
                Box::new(otherwise(self)?),
            )),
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
        let most = most
            .into_iter()
            .chain(count.upper_bound())
            .min()
            .and_then(|most| most.to_i64());
        match most {
            Some(..=0) => Ok(Node::NOTHING),
            Some(1) => self.when(Cond::less_equal(1.into(), count.clone()), |this| {
                body(this, &0.into())
            }),
            _ => {
                let var = Var {
                    id: self.new_id(),
                    last: most.map(|most| most - 1),
                };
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
        let counts: Vec<_> = firsts
            .iter()
            .zip(&lasts)
            .map(|(first, last)| count(first, last))
            .collect();
        if counts.iter().all(|count| *count == counts[0]) {
            return self.run(
                Run {
                    source,
                    copies,
                    firsts: &firsts,
                },
                &counts[0],
            );
        }
        let alone = |this: &mut Self, at: usize, first: Poly, last: Poly| {
            this.run(
                Run {
                    source,
                    copies: &copies[at..=at],
                    firsts: std::slice::from_ref(&first),
                },
                &count(&first, &last),
            )
        };
        if !source.step.is_one() {
            return self.each(0..copies.len(), |this, at| {
                alone(this, at, firsts[at].clone(), lasts[at].clone())
            });
        }
        let first = firsts
            .iter()
            .cloned()
            .reduce(Poly::greater)
            .unwrap_or_default();
        let last = lasts
            .iter()
            .cloned()
            .reduce(Poly::lesser)
            .unwrap_or_default();
        let heads = self.each(
            (0..copies.len()).filter(|&at| firsts[at] != first),
            |this, at| {
                alone(
                    this,
                    at,
                    firsts[at].clone(),
                    (&first - &1.into()).lesser(lasts[at].clone()),
                )
            },
        )?;
        let shared = self.run(
            Run {
                source,
                copies,
                firsts: &vec![first.clone(); copies.len()],
            },
            &count(&first, &last),
        )?;
        let tails = self.each(
            (0..copies.len()).filter(|&at| lasts[at] != last),
            |this, at| {
                alone(
                    this,
                    at,
                    (&last + &1.into()).greater(first.clone()),
                    lasts[at].clone(),
                )
            },
        )?;
        Ok(Node::block([heads, shared, tails]))
    }

    fn run(&mut self, run: Run<'_>, count: &Poly) -> Lowered {
        let private = match run.source.execution {
            Execution::Sequential | Execution::Independent => None,
            Execution::Threads => self.private_to(&run.source.body),
            // Lanes and copies would share a private temporary.
            _ => self.private_to(&run.source.body).filter(|private| {
                private
                    .iter()
                    .all(|&array| slot_type(self.function, self.scop.array(array)).is_some())
            }),
        };
        let special = match (run.source.execution, private) {
            (Execution::Vector(width @ 2..), Some(private)) if self.lanes.is_none() => {
                self.vectors(run, count, width, &private)?
            }
            (Execution::Jam(factor @ 2..), Some(private)) => {
                Some(self.jam(run, count, factor, &private)?)
            }
            (Execution::Threads, Some(private))
                if self.lanes.is_none() && self.threads.is_none() =>
            {
                self.threads(run, count, private)?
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

    /// Cuts `count` iterations into whole strips of `width` and a rest. The rest gets its first
    /// iteration and its count, which is below `width` and may be zero or less.
    fn strips(
        &mut self,
        count: &Poly,
        width: u32,
        whole: impl FnOnce(&mut Self, &Poly) -> Lowered,
        rest: impl FnOnce(&mut Self, &Poly, &Poly) -> Lowered,
    ) -> Lowered {
        let width = Int::from(width);
        if count.upper_bound().is_some_and(|most| most <= width) {
            let is_whole = Cond::less_equal(width.into(), count.clone());
            return self.choose(
                is_whole,
                |this| whole(this, &0.into()),
                |this| rest(this, &0.into(), count),
            );
        }
        let strips = count.floor_div(&width);
        let whole = self.repeat(&strips, None, LoopKind::Sequential, |this, strip| {
            whole(this, &strip.scale(&width))
        })?;
        let done = strips.greater(0.into()).scale(&width);
        Ok(Node::block([whole, rest(self, &done, &(count - &done))?]))
    }

    fn jam(&mut self, run: Run<'_>, count: &Poly, factor: u32, private: &[ArrayId]) -> Lowered {
        let whole = |this: &mut Self, start: &Poly| {
            let id = this.new_id();
            let mut copies = Vec::new();
            for number in 0..factor {
                for mut copy in run.at(&(start + &i64::from(number).into())) {
                    copy.path.push((id, number));
                    this.privatize(&mut copy, private);
                    copies.push(copy);
                }
            }
            this.code(&run.source.body, &copies)
        };
        self.strips(count, factor, whole, |this, start, left| {
            this.plain(run, start, left, Some((factor - 1).into()))
        })
    }

    fn vectors(
        &mut self,
        run: Run<'_>,
        count: &Poly,
        width: u32,
        private: &[ArrayId],
    ) -> Result<Option<Node>, Error> {
        let statements = self.statements_in(&run.source.body);
        let most = count.upper_bound().and_then(|most| {
            u32::try_from(most.to_i64()?)
                .ok()?
                .checked_next_power_of_two()
        });
        let width = most.map_or(width, |most| width.min(most));
        if width < 2
            || !statements
                .iter()
                .all(|&at| can_vectorize(self.function, &self.scop.statements[at]))
        {
            return Ok(None);
        }
        let has_masks = statements
            .iter()
            .all(|&at| has_masks(self.function, &self.scop.statements[at]));
        let size = self.size;
        let node = self.strips(
            count,
            width,
            |this, start| this.vector(run, start, width, None, private),
            |this, start, left| {
                if !has_masks {
                    return this.step_down(run, start, left, width, private, MAX_HALVINGS + 1);
                }
                this.when(Cond::less_equal(1.into(), left.clone()), |this| {
                    this.partial_vector(run, start, left, width, private, MAX_HALVINGS)
                })
            },
        )?;
        if node.any(&mut |node| matches!(node, Node::Lanes(lanes, body) if !lanes.can_run(body, self.scop, &self.slots))) {
            self.size = size;
            return Ok(None);
        }
        Ok(Some(node))
    }

    /// Runs the `left` last iterations, which are fewer than `width`, without masks: in ever
    /// narrower vectors, and then one by one.
    fn step_down(
        &mut self,
        run: Run<'_>,
        start: &Poly,
        left: &Poly,
        width: u32,
        private: &[ArrayId],
        halvings: u32,
    ) -> Lowered {
        let half = width.div_ceil(2);
        if halvings == 0 || half < 2 {
            return self.plain(run, start, left, Some((width - 1).into()));
        }
        let lanes = Poly::from(i64::from(half));
        let fills = Cond::less_equal(lanes.clone(), left.clone());
        let vector = self.when(fills.clone(), |this| {
            this.vector(run, start, half, None, private)
        })?;
        let done = Poly::select(fills, lanes, 0.into());
        let rest = self.step_down(
            run,
            &(start + &done),
            &(left - &done),
            half,
            private,
            halvings - 1,
        )?;
        Ok(Node::block([vector, rest]))
    }

    /// Runs the `left` last iterations in a masked vector. Where that runs loops of its own, the
    /// vector is first halved for as long as they fit.
    fn partial_vector(
        &mut self,
        run: Run<'_>,
        start: &Poly,
        left: &Poly,
        width: u32,
        private: &[ArrayId],
        halvings: u32,
    ) -> Lowered {
        let half = width / 2;
        let masked = |this: &mut Self| {
            this.vector(
                run,
                start,
                width,
                (*left != i64::from(width).into()).then(|| left.clone()),
                private,
            )
        };
        if halvings == 0 || half < MIN_HALVED_WIDTH || !has_loop(&run.source.body) {
            return masked(self);
        }
        let fits = Cond::less_equal(left.clone(), i64::from(half).into());
        self.choose(
            fits,
            |this| this.partial_vector(run, start, left, half, private, halvings - 1),
            masked,
        )
    }

    fn vector(
        &mut self,
        run: Run<'_>,
        start: &Poly,
        width: u32,
        active: Option<Poly>,
        private: &[ArrayId],
    ) -> Lowered {
        let lanes = Lanes {
            var: Var {
                id: self.new_id(),
                last: Some((width - 1).into()),
            },
            width,
            active,
        };
        let mut copies = run.at(&(start + &lanes.var.into()));
        self.lanes = Some(width);
        copies
            .iter_mut()
            .for_each(|copy| self.privatize(copy, private));
        let body = self.code(&run.source.body, &copies)?;
        self.lanes = None;
        Ok(Node::Lanes(lanes, Box::new(body)))
    }

    fn threads(
        &mut self,
        run: Run<'_>,
        count: &Poly,
        mut private: Vec<ArrayId>,
    ) -> Result<Option<Node>, Error> {
        let (function, scop) = (self.function, self.scop);
        private.retain(|&array| slot_type(function, scop.array(array)).is_none());
        let bytes = |sum: u64, &array: &ArrayId| {
            sum.checked_add(crate::emit::constant_bytes(scop.array(array))?)
        };
        let statements = self.statements_in(&run.source.body);
        let is_possible = private
            .iter()
            .try_fold(0, bytes)
            .is_some_and(|bytes| bytes <= MAX_PRIVATE_BYTES)
            && function.layout().pointer_bits(0) == 64
            && statements
                .iter()
                .all(|&at| !is_bound_to_thread(function, scop, &scop.statements[at]));
        if !is_possible || count.upper_bound().is_some_and(|most| most <= Int::ONE) {
            return Ok(None);
        }
        self.threads = Some(private.clone());
        let node = self.repeat(
            count,
            None,
            LoopKind::Threads(private),
            |this, iteration| this.code(&run.source.body, &run.at(iteration)),
        );
        self.threads = None;
        node.map(Some)
    }

    fn statements_in(&self, code: &Code) -> BTreeSet<usize> {
        match code {
            Code::Call { name, .. } => self.positions.get(name).copied().into_iter().collect(),
            _ => code
                .children()
                .into_iter()
                .flat_map(|child| self.statements_in(child))
                .collect(),
        }
    }

    /// Returns the arrays that are private to an iteration of `body`, or `None` if it writes a
    /// scalar that is not.
    fn private_to(&self, body: &Code) -> Option<Vec<ArrayId>> {
        let inside = self.statements_in(body);
        let accesses = |within: bool| {
            let statements = self.scop.statements.iter().enumerate();
            let chosen = statements
                .filter(|(at, _)| inside.contains(at) == within)
                .collect::<Vec<_>>();
            chosen
                .into_iter()
                .flat_map(|(_, statement)| &statement.accesses)
        };
        let mut private = Vec::new();
        for array in accesses(true)
            .filter(|access| access.is_write())
            .map(|write| write.array)
            .collect::<BTreeSet<_>>()
        {
            if self.program.private.contains(&array)
                && accesses(false).all(|access| access.array != array)
            {
                private.push(array);
            } else if slot_type(self.function, self.scop.array(array)).is_some() {
                return None;
            }
        }
        Some(private)
    }

    /// Gives a copy slots of its own for the scalars among `private`.
    fn privatize(&mut self, copy: &mut Copy, private: &[ArrayId]) {
        for array in private {
            if let Some(slot) = &mut copy.scalars[array.0] {
                *slot = self.add_slot(Slot {
                    ty: self.slots[slot.0].ty.clone(),
                    lanes: self.lanes,
                });
            }
        }
    }

    fn instance(&mut self, name: &Id, args: &[Expr], copy: &Copy) -> Lowered {
        let scop = self.scop;
        let &at = self
            .positions
            .get(name)
            .ok_or_else(|| invalid(format!("the model has no statement {name}")))?;
        let statement = &scop.statements[at];
        let size = 1
            + statement.instructions.len()
            + statement
                .branching
                .as_ref()
                .map_or(0, |branching| branching.kept.len());
        self.size += size;
        if self.size > MAX_SIZE {
            return Err(Error::limit(format!(
                "the new code would have over {MAX_SIZE} instructions"
            )));
        }
        if !self.patterns.contains_key(&at) {
            let patterns = statement
                .accesses
                .iter()
                .map(|access| Pattern::new(scop, statement, access));
            self.patterns
                .insert(at, patterns.collect::<Result<_, _>>()?);
        }
        let counters: Vec<_> = args
            .iter()
            .map(|arg| convert::integer(arg, &copy.names))
            .collect::<Result<_, _>>()?;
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
            if is_temporary
                && !self
                    .threads
                    .as_ref()
                    .is_some_and(|private| private.contains(&access.array))
            {
                self.temporaries.insert(access.array);
            }
            places.push(Place {
                target,
                when: convert::test(&pattern.when, &counters),
            });
        }
        let derived = statement
            .derived
            .iter()
            .map(|derived| convert::formula(&derived.formula, &counters))
            .collect();
        Ok(Node::Instance(Instance {
            statement: at,
            derived,
            places,
            copies: copy.path.clone(),
        }))
    }
}
