//! Chooses the walks over tables that make their rows an ordinary array.
//!
//! All rows must have the length that the model takes for a parameter. A row that is written must
//! meet no other row, and nothing else that the region touches. A row that is only read must meet
//! nothing that is written. Each row counts with the bytes that the region may touch in any of them.

use super::extent::{FAR, extent};
use super::{Memory, Separation, Tables};
use crate::assume::Assumptions;
use crate::attempt::{Attempt, reject};
use crate::polynomial::Polynomial;
use crate::rejection::Obstacle;
use crate::trace::Trace;
use crate::{Assumption, Entries, Formula, Inspection, Premise, Rows, Test};

/// The instances of statements that pay for looking at one entry of a table.
const WORK_PER_ENTRY: i64 = 8;

/// So many runs of rising or falling rows are always compared, and one more for each time that the
/// region has [`WORK_PER_RUN`] instances for every entry.
const FREE_RUNS: i64 = 8;
const WORK_PER_RUN: i64 = 32;

/// The walks of a guard.
#[derive(Debug)]
pub(crate) struct Inspections {
    /// The walks in order, each with its assumption in words.
    pub(crate) steps: Vec<(Inspection, Premise)>,
    /// See [`Guard::pays`](crate::Guard::pays).
    pub(crate) pays: Test,
}

/// Returns the walks that the arrays of a region need.
pub(crate) fn inspect(
    trace: &Trace,
    assumptions: &mut Assumptions,
    memories: &[Memory],
    tables: &Tables,
    separation: &Separation,
) -> Attempt<Inspections> {
    let mut steps = same_lengths(trace, tables);
    let mut arrays = Vec::new();
    for (at, memory) in memories.iter().enumerate() {
        arrays.extend(rows(trace, assumptions, memory)?.map(|rows| (at, memory, rows)));
    }
    if tables.iter().next().is_none() {
        return Ok(Inspections { steps, pays: Test::TRUE });
    }
    let (symbols, work) = (trace.symbols, work(trace, assumptions, memories)?);
    let counts = tables.iter().map(|(_, table)| (&table.range[1] - &table.range[0]).plus(1));
    let entries = counts.fold(Polynomial::ZERO, |sum, count| &sum + &count);
    let pays = symbols.test(&(&work - &entries.scale(&WORK_PER_ENTRY.into())))?;
    let [work, pass] = [work, entries.scale(&WORK_PER_RUN.into())].map(|it| symbols.formula(&it));
    let more = Formula::Quotient(Box::new(work?), Box::new(pass?));
    let runs = Formula::sum([more, Formula::Constant(FREE_RUNS)]);
    for (at, memory, rows) in &arrays {
        let name = &memory.array.id;
        if let Some(ranges) = separation.ranges.get(at).cloned() {
            let reason = Premise::RowsClear(name.clone());
            steps.push((Inspection::Clear { rows: rows.clone(), ranges }, reason));
        }
        if memory.is_written() {
            let others = arrays.iter().filter(|(other, it, _)| other < at || !it.is_written());
            let others = others.map(|(.., rows)| rows.clone()).collect();
            let inspection = Inspection::Apart { rows: rows.clone(), others, runs: runs.clone() };
            steps.push((inspection, Premise::RowsApart(name.clone())));
        }
    }
    Ok(Inspections { steps, pays })
}

/// A length that bounds a loop may decide which entries of other tables exist, so it comes first.
fn same_lengths(trace: &Trace, tables: &Tables) -> Vec<(Inspection, Premise)> {
    let mut all = Vec::from_iter(tables.iter());
    all.sort_by_key(|(_, table)| {
        (!table.steers(trace), table.loads.iter().map(|&load| trace.outline.place(load)).min())
    });
    all.retain(|(_, table)| matches!(table.entries, Entries::Lengths(_)));
    let walks = all.into_iter().map(|(table, draft)| {
        let parameter = draft.parameters[0].clone();
        let reason = Premise::OneLength(draft.field.base);
        (Inspection::SameLength { table, parameter }, reason)
    });
    walks.collect()
}

/// Returns the bytes that the region may touch in each row, if an array has rows behind pointers.
fn rows(trace: &Trace, assumptions: &mut Assumptions, memory: &Memory) -> Attempt<Option<Rows>> {
    let Some(table) = memory.array.rows() else {
        return Ok(None);
    };
    for reference in &memory.references {
        let (place, limit) = (&reference.place, Polynomial::constant(FAR));
        if !trace.symbols.is_bounded(&place.offset) {
            let name = &memory.array.id;
            return reject(reference.inst, Obstacle::overlap(name, name));
        }
        for margin in [&limit + &place.offset, &(&limit - &place.offset) - &place.bytes] {
            assumptions.require(&reference.domain, &margin, Assumption::NoWrap, reference.inst)?;
        }
    }
    Ok(Some(Rows { table, extent: extent(trace.symbols, assumptions, &memory.references)? }))
}

/// Returns about how often the deepest access runs: the product of the lengths of its loops.
fn work(trace: &Trace, assumptions: &mut Assumptions, memories: &[Memory]) -> Attempt<Polynomial> {
    let references = memories.iter().flat_map(|memory| &memory.references);
    let depths = references.map(|it| (trace.outline.nest(trace.home(it.inst)).len(), &it.domain));
    let mut product = Polynomial::constant(1);
    if let Some((depth, domain)) = depths.max_by_key(|&(depth, _)| depth) {
        for counter in (0..depth).map(Polynomial::counter) {
            product = &product * &(-&assumptions.minimum(domain, &-&counter)?).plus(1);
        }
    }
    Ok(product)
}
