//! Gives each run of an inner loop its own result in a search for the least or the greatest value.
//!
//! ```text
//! for x:                                          first = (least, at)
//!   for y:                                        for x:
//!     if a[y][x] < least:                 =>        (l[x], p[x]) = first
//!       least = a[y][x]; at = y                     for y: if a[y][x] < l[x]: l[x] = a[y][x]; p[x] = y
//!                                                   if l[x] < least: least = l[x]; at = p[x]
//! ```
//!
//! The first of several equal values wins, so the steps do not commute. But they are associative: the
//! runs may be searched in any order, or side by side, if their results are merged in the original one.
//! A run that finds nothing better than `first` loses its merge, since the comparison is strict.

use polyfold_codegen::{Choice, Order, Update, averts_trap};
use polyfold_ir::{Function, Op, ValueId};
use polyfold_scop::{Access, AccessKind, Array, ArrayKind, Role, Scop, Statement};
use presburger::{DimKind, Error, Id, Tuple};

use super::parts::element;

/// A register that a search carries: the best value, or something that goes with it.
struct Carried {
    /// The positions of its accesses.
    read: usize,
    write: usize,
    /// The instruction that gives its next value.
    step: ValueId,
    /// What that is if the new value is better, and otherwise.
    taken: ValueId,
    kept: ValueId,
}

/// Tells cheaply whether a model may have such a search.
pub(super) fn may_apply(function: &Function, scop: &Scop) -> bool {
    let mut nested = scop.statements.iter().filter(|it| it.loops.len() >= 2);
    nested.any(|statement| choices(function, statement).next().is_some())
}

/// Iterates over the choices that compare with a scalar of a statement.
fn choices(function: &Function, statement: &Statement) -> impl Iterator<Item = Choice> {
    let is_read = |value| {
        statement.accesses.iter().any(|it| !it.is_write() && it.role == Role::Scalar(value))
    };
    statement.instructions.iter().filter_map(move |&inst| Choice::of(function, inst, is_read))
}

/// Splits the searches of a model whose scalars are expanded. Returns whether there was one.
pub(super) fn split(function: &Function, scop: &mut Scop) -> Result<bool, Error> {
    let count = scop.statements.len();
    for id in scop.statements.iter().map(|it| it.id.clone()).collect::<Vec<_>>() {
        let position = |scop: &Scop| scop.statements.iter().position(|it| it.id == id);
        let statement = scop.statements[position(scop).expect("none goes")].clone();
        let mut tests: Vec<Choice> = choices(function, &statement).collect();
        tests.dedup_by_key(|it| it.test);
        for (number, choice) in tests.into_iter().enumerate() {
            let at = position(scop).expect("none goes");
            if let Some(carried) = carried(function, scop, &scop.statements[at], choice)? {
                separate(scop, at, choice.test, &carried, number)?;
            }
        }
    }
    Ok(scop.statements.len() > count)
}

/// Returns the registers of the search that makes `choice`, the best value first, if its two innermost
/// loops carry them and nothing else there looks at them.
fn carried(
    function: &Function,
    scop: &Scop,
    statement: &Statement,
    choice: Choice,
) -> Result<Option<Vec<Carried>>, Error> {
    // A run takes values that the whole search would pass over, so taking one must be harmless.
    if statement.loops.len() < 2
        || statement.branching.is_some()
        || averts_trap(function, statement, choice.test)
    {
        return Ok(None);
    }
    let access = |is_write: bool, value| {
        let mut accesses = statement.accesses.iter();
        accesses.position(|it| it.is_write() == is_write && it.role == Role::Scalar(value))
    };
    let steps = statement.instructions.iter().filter_map(|&inst| step(function, inst, choice));
    let registers = steps.map(|(step, taken, kept)| {
        Some(Carried { read: access(false, kept)?, write: access(true, step)?, step, taken, kept })
    });
    let Some(mut all) = registers.collect::<Option<Vec<_>>>() else { return Ok(None) };
    let is_best = |it: &Carried| (it.kept, it.taken) == (choice.old, choice.new);
    let Some(best) = all.iter().position(is_best) else { return Ok(None) };
    all.swap(0, best);

    let is_step = |inst: ValueId| inst == choice.test || all.iter().any(|it| it.step == inst);
    let is_own = |value: ValueId| is_step(value) || all.iter().any(|it| it.kept == value);
    let is_watched = statement
        .all_instructions()
        .any(|inst| !is_step(inst) && function.operands(inst).into_iter().any(is_own))
        || statement.accesses.iter().filter(|it| is_own(it.role.value())).count() > 2 * all.len()
        || all.iter().any(|it| is_own(it.taken));
    let commutes = Update::all(function, statement)?.iter().any(|it| it.write == all[0].write);
    if is_watched || commutes {
        return Ok(None);
    }
    for register in &all {
        if !is_undisturbed(scop, statement, register)? {
            return Ok(None);
        }
    }
    Ok(Some(all))
}

/// Tells whether a register passes from each instance of the search to the next, through all of its two
/// innermost loops, and no other access in those touches it.
fn is_undisturbed(scop: &Scop, search: &Statement, register: &Carried) -> Result<bool, Error> {
    let (read, write) = (&search.accesses[register.read], &search.accesses[register.write]);
    let (array, outer) = (scop.array(read.array), search.loops.len() - 2);
    let neighbours = scop.statements.iter().filter(|it| it.loops.contains(&search.loops[outer]));
    let uses = neighbours.flat_map(|it| &it.accesses).filter(|it| it.array == read.array);
    Ok(matches!(array.kind, ArrayKind::Temporary { .. })
        && array.sizes.len() <= outer
        && write.array == read.array
        && uses.count() == 2
        && search.domain.intersect_params(&scop.context)?.is_subset(&write.relation.domain()?)?)
}

/// If an instruction follows `choice`, returns it with what it takes and what it keeps.
fn step(function: &Function, inst: ValueId, choice: Choice) -> Option<(ValueId, ValueId, ValueId)> {
    if let Some(own) = Choice::of(function, inst, |it| it == choice.old) {
        return (own.test == choice.test).then_some((inst, own.taken, own.kept));
    }
    let (Order::Int(_), Op::Call(call)) = (choice.order, function.op(inst)?) else { return None };
    let picks = function.intrinsic(inst) == choice.order.extremum()
        && [choice.new, choice.old].iter().all(|it| call.args.contains(it));
    picks.then_some((inst, choice.new, choice.old))
}

/// Sends the search of the statement `at` to partial results, and adds the statements around it.
fn separate(
    scop: &mut Scop,
    at: usize,
    test: ValueId,
    carried: &[Carried],
    number: usize,
) -> Result<(), Error> {
    let mut search = scop.statements[at].clone();
    let outer = search.loops.len() - 2;
    let around = |role: &str, depth: usize| {
        let id = Id::from(format!("{}_{role}{number}", search.id.name()));
        let domain = search.domain.project_out(DimKind::Set, depth..outer + 2)?;
        Ok::<_, Error>(Statement {
            domain: domain.with_tuple(Tuple::named(id.clone(), depth))?.coalesce()?,
            id,
            loops: search.loops[..depth].to_vec(),
            derived: Vec::new(),
            instructions: Vec::new(),
            accesses: Vec::new(),
            sets_errno: false,
            ..search.clone()
        })
    };
    let (mut first, mut start, mut merge) =
        (around("first", outer)?, around("start", outer + 1)?, around("merge", outer + 1)?);
    let is_step = |inst: &ValueId| *inst == test || carried.iter().any(|it| it.step == *inst);
    merge.instructions = search.instructions.iter().copied().filter(is_step).collect();
    for &Carried { read, write, step, taken, kept: old } in carried {
        let total = search.accesses[read].array;
        let [saved, partial] = [("first", outer), ("part", outer + 1)].map(|(role, rank)| {
            let like = scop.array(total).clone();
            let id = Id::from(format!("{}_{role}{}", like.id.name(), scop.arrays.len()));
            scop.add_array(Array { id, sizes: vec![None; rank], ..like })
        });
        use AccessKind::{Read, Write};
        for (statement, accesses) in [
            (&mut first, vec![(Read, total, old), (Write, saved, old)]),
            (&mut start, vec![(Read, saved, old), (Write, partial, old)]),
            (&mut merge, vec![(Read, total, old), (Write, total, step)]),
        ] {
            for (kind, array, value) in accesses {
                statement.accesses.push(element(scop, &statement.domain, kind, array, value)?);
            }
        }
        // Registers that take the same value agree only once a run has found one. So the merge must
        // judge by the best value's own result, which comes first.
        if merge.accesses.iter().all(|it| it.role != Role::Scalar(taken)) {
            merge.accesses.push(element(scop, &merge.domain, Read, partial, taken)?);
        }
        search.accesses[read] = element(scop, &search.domain, Read, partial, old)?;
        search.accesses[write] = element(scop, &search.domain, Write, partial, step)?;
    }
    let inside = |scop: &Scop, depth: usize| {
        let has = |it: &Statement| it.loops.contains(&search.loops[depth]);
        let start = scop.statements.iter().position(has).expect("the search is inside");
        start..start + scop.statements.iter().filter(|it| has(it)).count()
    };
    let (rows, row) = (inside(scop, outer), inside(scop, outer + 1));
    scop.statements[at] = search.clone();
    for (position, mut statement) in [(row.end, merge), (row.start, start), (rows.start, first)] {
        statement.accesses.sort_by_key(Access::is_write);
        scop.statements.insert(position, statement);
    }
    Ok(())
}
