//! Rolls up a sum of constant length that LLVM has unrolled, so that it is a loop like any other.
//!
//! ```text
//! s = 0 + q[t][0] * k[u][0];                 sum[t][u] = 0
//! s = s + q[t][1] * k[u][1];        =>       for d < 64: sum[t][u] += q[t][d] * k[u][d]
//! ...                                        s = sum[t][u]
//! ```
//!
//! The last *step* of such a chain is the pattern. An earlier one matches if it does the same to elements
//! that lie a constant distance away, and so the order of all operations stays as it is.

use polyfold_ir::{Function, LoopId, Op, ValueId};
use polyfold_scop::{Access, AccessKind, Address, Array, ArrayKind, Role, Scop, Statement};
use presburger::{Aff, Dim, DimKind, Error, Id, Tuple};

use super::parts::{element, part, renamed, slice};
use crate::profile::{map_to, slopes, subscripts};

/// The fewest steps that are worth a loop. LLVM vectorizes across rows of up to eight elements.
const MIN_STEPS: usize = 9;
/// More than LLVM makes of one loop by itself.
const MAX_INSTRUCTIONS: usize = 600;

/// Steps that differ only in the elements that they read.
struct Chain {
    /// The result of the last step, and its operand from the step before.
    last: ValueId,
    carried: ValueId,
    /// What the first step starts from, and how many there are.
    start: ValueId,
    steps: usize,
    /// The position of each read of the last step, with how far its subscripts move from step to step.
    reads: Vec<(usize, Vec<i64>)>,
}

/// Tells whether a model has such a chain.
pub(super) fn may_apply(function: &Function, scop: &Scop) -> Result<bool, Error> {
    for statement in scop.statements.iter().filter(|it| is_candidate(it)) {
        if Matcher::new(function, statement)?.longest().is_some() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_candidate(statement: &Statement) -> bool {
    statement.loops.len() >= 2
        && statement.accesses.len() > MIN_STEPS
        && statement.instructions.len() <= MAX_INSTRUCTIONS
        && statement.branching.is_none()
        && !statement.sets_errno
}

/// Rolls up a chain in each statement of a model whose scalars are expanded. Adds the new loops to the
/// `known` extents, and returns whether there are any.
pub(super) fn roll(
    function: &Function,
    scop: &mut Scop,
    known: &mut Vec<(LoopId, f64)>,
) -> Result<bool, Error> {
    let loops = scop.statements.iter().flat_map(|it| &it.loops).chain(&scop.region.loops);
    let (Some(mut id), count) = (loops.max().copied(), known.len()) else { return Ok(false) };
    for at in (0..scop.statements.len()).rev() {
        let statement = scop.statements[at].clone();
        if is_candidate(&statement)
            && let Some(chain) = Matcher::new(function, &statement)?.longest()
        {
            id = id.next();
            let parts = parts(function, scop, &statement, &chain, id)?;
            // Other sums over the same rows share their loads only while they stay together.
            if parts.iter().all(|it| it.accesses.len() <= MIN_STEPS) {
                scop.statements.splice(at..=at, parts);
                known.push((id, chain.steps as f64));
            }
        }
    }
    Ok(known.len() > count)
}

struct Matcher<'a> {
    function: &'a Function,
    statement: &'a Statement,
    /// The subscripts of each access that reads one element.
    subscripts: Vec<Option<Vec<Aff>>>,
}

impl<'a> Matcher<'a> {
    fn new(function: &'a Function, statement: &'a Statement) -> Result<Matcher<'a>, Error> {
        let plain = |it: &Access| match !it.is_write()
            && it.is_single()
            && it.address != Address::Operand
        {
            true => subscripts(it),
            false => Ok(None),
        };
        let subscripts = statement.accesses.iter().map(plain).collect::<Result<_, _>>()?;
        Ok(Matcher { function, statement, subscripts })
    }

    /// Returns the last chain before any store, if it is long and crosses the rows that the innermost
    /// loop walks down. LLVM vectorizes the others as they are.
    fn longest(&self) -> Option<Chain> {
        let is_store = |inst| {
            self.statement
                .accesses
                .iter()
                .any(|it| it.is_write() && it.role == Role::Instruction(inst))
        };
        let early: Vec<ValueId> =
            self.statement.instructions.iter().copied().take_while(|&it| !is_store(it)).collect();
        let ends = early.into_iter().rev().filter(|&it| self.function.ty(it).is_float());
        let links = ends
            .flat_map(|last| (0..self.function.operands(last).len()).map(move |link| (last, link)));
        let chain = links
            .filter_map(|(last, link)| self.chain(last, link))
            .find(|it| it.steps >= MIN_STEPS)?;
        let innermost = self.statement.loops.len() - 1;
        let crosses = |(read, step): &(usize, Vec<i64>)| {
            let mut rows = self.subscripts[*read].iter().flatten().rev().skip(1);
            step.last().is_some_and(|&it| it != 0) && rows.any(|it| slopes(it)[innermost] != 0.0)
        };
        chain.reads.iter().any(crosses).then_some(chain)
    }

    /// Follows the operand at position `link` back from `last` for as long as the steps match.
    fn chain(&self, last: ValueId, link: usize) -> Option<Chain> {
        let carried = self.function.operands(last)[link];
        let mut chain = Chain { last, carried, start: carried, steps: 1, reads: Vec::new() };
        while self.is_used_once(chain.start) {
            let mut pairs = Vec::new();
            let is_alike = self.are_alike([last, chain.start], Some(link), &mut pairs);
            let steps = is_alike.then(|| self.steps(&pairs, chain.steps as i64)).flatten();
            match steps.filter(|steps| chain.steps == 1 || *steps == chain.reads) {
                Some(steps) => chain.reads = steps,
                None => break,
            }
            (chain.start, chain.steps) =
                (self.function.operands(chain.start)[link], chain.steps + 1);
        }
        (chain.steps > 1).then_some(chain)
    }

    /// Tells whether a value is an instruction of the statement that only one other uses.
    fn is_used_once(&self, value: ValueId) -> bool {
        let Statement { instructions, accesses, .. } = self.statement;
        let operands = instructions.iter().flat_map(|&it| self.function.operands(it));
        instructions.contains(&value)
            && accesses.iter().all(|it| it.role.value() != value)
            && operands.filter(|&it| it == value).count() == 1
    }

    fn read_of(&self, value: ValueId) -> Option<usize> {
        self.statement.accesses.iter().position(|it| !it.is_write() && it.role.value() == value)
    }

    /// Tells whether a value of the pattern and another are computed alike, but for their operands at
    /// `link`. Adds the values that correspond to `pairs`.
    fn are_alike(
        &self,
        pair @ [own, other]: [ValueId; 2],
        link: Option<usize>,
        pairs: &mut Vec<[ValueId; 2]>,
    ) -> bool {
        let (function, statement) = (self.function, self.statement);
        if let Some(known) = pairs.iter().find(|it| it[0] == own) {
            return known[1] == other;
        }
        pairs.push(pair);
        let is_inside = |value| {
            statement.instructions.contains(&value)
                || self.read_of(value).is_some()
                || statement.derived.iter().any(|it| it.value == value)
        };
        if !is_inside(own) || function.ty(own) != function.ty(other) {
            return own == other;
        }
        if self.read_of(own).is_some() {
            return self.read_of(other).is_some();
        }
        let blank = |value: ValueId| {
            let inst = function.inst(value).filter(|_| statement.instructions.contains(&value))?;
            let (mut op, name) = (inst.op.clone(), function.intrinsic(value));
            op.map_operands(|_| own);
            let is_pure = name.is_some() || !matches!(op, Op::Call(_) | Op::Freeze { .. });
            (is_pure && self.read_of(value).is_none()).then_some((op, inst.flags, name))
        };
        let operands = function.operands(own).into_iter().zip(function.operands(other)).enumerate();
        blank(own).is_some_and(|it| Some(it) == blank(other))
            && operands
                .filter(|&(at, _)| Some(at) != link)
                .all(|(_, pair)| self.are_alike(pair.into(), None, pairs))
    }

    /// Returns how far each read among `pairs` moves in one step, if the two lie `count` steps apart.
    fn steps(&self, pairs: &[[ValueId; 2]], count: i64) -> Option<Vec<(usize, Vec<i64>)>> {
        let reads =
            pairs.iter().filter_map(|pair| self.read_of(pair[0]).zip(self.read_of(pair[1])));
        let step = |(own, other): (usize, usize)| {
            let accesses = &self.statement.accesses;
            let pairs = self.subscripts[own].as_ref()?.iter().zip(self.subscripts[other].as_ref()?);
            let each = pairs.map(|(own, other)| {
                let distance = own.sub(other).ok()?.as_constant()?;
                distance.to_i64().filter(|it| it % count == 0).map(|it| it / count)
            });
            let each = each.collect::<Option<_>>()?;
            (accesses[own].array == accesses[other].array).then_some((own, each))
        };
        reads.map(step).collect()
    }
}

/// Returns the statements that start a chain, that run its steps in the loop `id`, and that do the rest.
fn parts(
    function: &Function,
    scop: &mut Scop,
    statement: &Statement,
    chain: &Chain,
    id: LoopId,
) -> Result<[Statement; 3], Error> {
    let &Chain { last, carried, start, steps, .. } = chain;
    let (name, depth) = (statement.id.name(), statement.loops.len());
    let size = function.layout().size(function.ty(last)).expect("a number has a size");
    let sum = scop.add_array(Array {
        id: Id::from(format!("{name}_sum")),
        kind: ArrayKind::Temporary { like: last },
        element_size: size,
        align: size,
        sizes: vec![None; depth],
    });
    let of = |roots: &[ValueId], given: Option<ValueId>, has_writes: bool, suffix: &str| {
        let mut values = slice(function, statement, roots, given);
        values.retain(|&it| Some(it) != given);
        renamed(part(statement, &values, |_| has_writes), format!("{name}{suffix}"))
    };
    let writes = statement.accesses.iter().filter(|it| it.is_write());
    let results: Vec<ValueId> = writes.map(|it| it.role.value()).collect();
    let (mut first, mut rest) =
        (of(&[start], None, false, "_start")?, of(&results, Some(last), true, "")?);
    first.accesses.push(element(scop, &first.domain, AccessKind::Write, sum, start)?);
    rest.accesses.insert(0, element(scop, &rest.domain, AccessKind::Read, sum, last)?);

    let mut step = of(&[last], Some(carried), false, "_step")?;
    let domain = step
        .domain
        .add_dims(DimKind::Set, 1)?
        .with_tuple(Tuple::named(step.id.clone(), depth + 1))?;
    step.domain =
        domain.constrain(Dim::set(depth).ge(0))?.constrain(Dim::set(depth).lt(steps as i64))?;
    let early = Aff::var(step.domain.space(), Dim::set(depth))?.add_constant(1 - steps as i64);
    for read in &mut step.accesses {
        let is_own = |it: &&(usize, Vec<i64>)| statement.accesses[it.0].role == read.role;
        let (_, distances) = chain.reads.iter().find(is_own).expect("each read has matched");
        let wide = read
            .relation
            .add_dims(DimKind::In, 1)?
            .with_domain_tuple(Tuple::named(step.id.clone(), depth + 1))?;
        *read = Access::element(read.array, read.kind, read.role, wide);
        let old = subscripts(read)?.expect("only plain subscripts match");
        let moved =
            old.iter().zip(distances).map(|(old, &distance)| old.add(&early.scale(distance)));
        let elements = Tuple::named(scop.array(read.array).id.clone(), old.len());
        read.relation = map_to(&step.domain, elements, &moved.collect::<Result<Vec<_>, _>>()?)?;
    }
    step.accesses.insert(0, element(scop, &step.domain, AccessKind::Read, sum, carried)?);
    step.accesses.push(element(scop, &step.domain, AccessKind::Write, sum, last)?);
    step.loops.push(id);
    step.derived.clear();
    Ok([first, step, rest])
}
