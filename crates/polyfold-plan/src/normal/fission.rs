//! Splits statements, so that their parts may get different loops.
//!
//! ```text
//! c[i][j] += l[i][k] * b[k][j];  c[k][j] += l[i][k] * b[i][j];      two products that share a load
//! next[x] = u[x] + step;  error += step * step;                     a stencil, and an ordered sum
//! ```
//!
//! The first becomes two statements, each with its own load. In the second, the sum becomes a
//! statement that gets `step` through a scalar, and so no longer keeps the rest from running as
//! vectors. The parts of an instance run one after the other, so they must not touch an element in
//! common that one of them writes.

use polyfold_codegen::{Target, moved_value};
use polyfold_ir::{Function, ValueId};
use polyfold_scop::{Access, AccessKind, Address, Array, ArrayKind, Role, Scop, Statement};
use presburger::{Error, Id, Map, Set};

use super::parts::{part, renamed, slice};
use crate::profile::{Chain, Work, slopes, subscripts};

/// The slots that the terms of a sum must take to be worth storing.
const MIN_TERM_SLOTS: f64 = 8.0;

/// Tells whether the removal of scalars has kept a running sum in the element that is overwritten
/// next. Each iteration then hands it on through memory, and no split can free them.
pub(super) fn has_wandering_sum(scop: &Scop) -> Result<bool, Error> {
    for statement in scop.statements.iter().filter(|it| !it.loops.is_empty()) {
        let is_mapped =
            |it: &&Access| matches!(it.role, Role::Scalar(_)) && !scop.array(it.array).is_scalar();
        for write in statement.accesses.iter().filter(|it| it.is_write()).filter(is_mapped) {
            let is_other = |it: &&Access| {
                it.is_write()
                    && it.array == write.array
                    && !it.relation.is_obviously_equal(&write.relation)
            };
            if statement.accesses.iter().any(|it| is_other(&it)) && !is_fixed(write, statement)? {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

/// Tells whether an access stays at one element while the innermost loop runs.
fn is_fixed(access: &Access, statement: &Statement) -> Result<bool, Error> {
    let last = statement.loops.len() - 1;
    Ok(subscripts(access)?.is_some_and(|all| all.iter().all(|it| slopes(it)[last] == 0.0)))
}

/// Returns the model with every statement split that can be, unless none can.
pub(super) fn split(function: &Function, old: &Scop) -> Result<Option<Scop>, Error> {
    let mut scop = Scop { statements: Vec::new(), ..old.clone() };
    for statement in &old.statements {
        let is_simple = statement.branching.is_none()
            && !statement.sets_errno
            && !statement.loops.is_empty()
            && statement.accesses.iter().all(|it| it.is_single() && it.address != Address::Operand);
        let mut parts = Vec::new();
        if is_simple {
            parts = by_results(function, statement)?;
        }
        if is_simple && parts.len() < 2 {
            parts = off_the_sum(function, &mut scop, statement)?;
        }
        if parts.len() < 2 {
            scop.statements.push(statement.clone());
            continue;
        }
        for (part, letter) in parts.into_iter().zip('a'..='z') {
            scop.statements.push(renamed(part, format!("{}{letter}", statement.id.name()))?);
        }
    }
    Ok((scop.statements.len() > old.statements.len()).then_some(scop))
}

/// Tells whether two parts of an instance may touch one element, one of them to write it.
fn conflict(a: &Statement, b: &Statement) -> Result<bool, Error> {
    for (own, other) in
        a.accesses.iter().flat_map(|own| b.accesses.iter().map(move |other| (own, other)))
    {
        if own.array == other.array
            && (own.is_write() || other.is_write())
            && !own.relation.intersect(&other.relation)?.intersect_domain(&a.domain)?.is_empty()?
        {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns a part for each of a few writes, if they share only loads, and update elements that
/// different loops move.
fn by_results(function: &Function, statement: &Statement) -> Result<Vec<Statement>, Error> {
    const MAX_RESULTS: usize = 4;
    let writes: Vec<&Access> = statement.accesses.iter().filter(|it| it.is_write()).collect();
    let fixed = writes.iter().map(|it| is_fixed(it, statement)).collect::<Result<Vec<_>, _>>()?;
    if writes.len() > MAX_RESULTS || !(fixed.contains(&true) && fixed.contains(&false)) {
        return Ok(Vec::new());
    }
    let of = |write: &&Access| {
        part(statement, &slice(function, statement, &[write.role.value()], None), |it| {
            std::ptr::eq(it, *write)
        })
    };
    let parts: Vec<Statement> = writes.iter().map(of).collect();
    let is_load = |inst: &ValueId| {
        statement.accesses.iter().any(|it| !it.is_write() && it.role.value() == *inst)
    };
    for (index, own) in parts.iter().enumerate() {
        for other in &parts[..index] {
            let mut shared = own.instructions.iter().filter(|it| other.instructions.contains(it));
            if !shared.all(is_load) || conflict(own, other)? {
                return Ok(Vec::new());
            }
        }
    }
    Ok(parts)
}

/// Returns the terms of an ordered sum with the rest of the statement, and then the sum, if the terms
/// are costly. Adds the scalars that carry them over to `scop`.
fn off_the_sum(
    function: &Function,
    scop: &mut Scop,
    statement: &Statement,
) -> Result<Vec<Statement>, Error> {
    let (target, mut carried) = (Target::of(function), Vec::new());
    for read in statement.accesses.iter().filter(|it| !it.is_write()) {
        let is_written =
            statement.accesses.iter().any(|it| it.is_write() && it.array == read.array);
        carried.extend((is_written && is_fixed(read, statement)?).then(|| read.role.value()));
    }
    let chain = Chain::from(function, &target, statement, &carried);
    if chain.insts.is_empty() || chain.is_associative(function) {
        return Ok(Vec::new());
    }
    let late = [carried, chain.insts.clone()].concat();
    let is_late = |write: &Access| late.contains(&write.role.value());
    let mut sum = part(statement, &late, is_late);
    let defined = statement
        .accesses
        .iter()
        .map(|it| it.role.value())
        .chain(statement.instructions.iter().copied());
    let early: Vec<ValueId> = defined.filter(|it| !late.contains(it)).collect();
    let mut terms = part(statement, &early, |write| !is_late(write));

    let used = chain.insts.iter().flat_map(|&inst| {
        match sum.accesses.iter().find(|it| it.role == Role::Instruction(inst)) {
            Some(store) => moved_value(function, store).into_iter().collect(),
            None => function.operands(inst),
        }
    });
    let mut handed: Vec<ValueId> = used.filter(|it| early.contains(it)).collect();
    handed.sort_unstable();
    handed.dedup();
    let sizes = handed
        .iter()
        .map(|&it| function.layout().size(function.ty(it)).filter(|_| function.ty(it).is_float()));
    let is_costly = Work::of(function, &target, &terms.instructions, 8).slots()
        >= MIN_TERM_SLOTS * handed.len() as f64;
    let Some(sizes) = sizes.collect::<Option<Vec<_>>>().filter(|_| is_costly && !handed.is_empty())
    else {
        return Ok(Vec::new());
    };
    if !polyfold_codegen::can_vectorize(function, &terms) || conflict(&terms, &sum)? {
        return Ok(Vec::new());
    }
    for (value, size) in handed.into_iter().zip(sizes) {
        let id = Id::from(format!("{}_term{}", statement.id.name(), scop.arrays.len()));
        let array = Array {
            id,
            kind: ArrayKind::Value(value),
            element_size: size,
            align: size,
            sizes: Vec::new(),
        };
        let relation =
            Map::from_domain_and_range(&statement.domain, &Set::universe(array.space())?)?;
        let id = scop.add_array(array);
        let access = |kind| Access::element(id, kind, Role::Scalar(value), relation.clone());
        terms.accesses.push(access(AccessKind::Write));
        sum.accesses.insert(0, access(AccessKind::Read));
    }
    Ok(vec![terms, sum])
}
