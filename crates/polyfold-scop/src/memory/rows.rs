//! Chooses the walks over tables that make their rows an ordinary array.
//!
//! All rows must have the length that the model takes for a parameter. A row that is written must
//! meet no other row, and nothing else that the region touches. A row that is only read must meet
//! nothing that is written. Each row counts with the bytes that the region may touch in any of them,
//! or in its own part of a triangle.

use polyfold_ir::ValueId;

use super::extent::{FAR, extent, taper};
use super::{Memory, Separation, Tables};
use crate::assume::{Assumptions, Domains};
use crate::attempt::{Attempt, Growths, reject};
use crate::polynomial::Polynomial;
use crate::rejection::Obstacle;
use crate::trace::Trace;
use crate::{Assumption, Demand, Entries, Formula, Inspection, Premise, Rows, TableId, Test};

/// The instances of statements that pay for looking at one entry of a table.
const WORK_PER_ENTRY: i64 = 8;

/// So many runs of rising or falling rows are always compared, and one more for each time that the
/// region has [`WORK_PER_RUN`] instances for every entry.
const FREE_RUNS: i64 = 8;
const WORK_PER_RUN: i64 = 32;

/// The walks of a guard.
#[derive(Debug)]
pub(crate) struct Inspections {
    pub(crate) vettings: Vec<Vetting>,
    /// The walks that follow those, each with its assumption in words.
    pub(crate) steps: Vec<(Inspection, Premise)>,
    /// See [`Guard::pays`](crate::Guard::pays).
    pub(crate) pays: Test,
    /// The tables of lengths whose rows are used as a triangle, and so may well be one.
    pub(crate) growths: Growths,
}

/// What each entry of a table must pass, for the original to stay on the model's course.
#[derive(Debug)]
pub(crate) struct Vetting {
    pub(crate) table: TableId,
    pub(crate) demand: Demand,
    /// For each range of a [`Demand::Clear`], the loads whose memory it is.
    pub(crate) guarded: Vec<Vec<ValueId>>,
    pub(crate) reason: Premise,
}

/// Returns the walks that the arrays of a region need.
pub(crate) fn inspect(
    trace: &Trace,
    assumptions: &mut Assumptions,
    domains: &Domains,
    memories: &[Memory],
    tables: &Tables,
    separation: &Separation,
) -> Attempt<Inspections> {
    let is_fragile = is_fragile(trace, tables);
    let mut vettings = if is_fragile { integer_tables(tables) } else { Vec::new() };
    let mut steps = Vec::new();
    let mut arrays = Vec::new();
    for (at, memory) in memories.iter().enumerate() {
        arrays.extend(rows(trace, assumptions, tables, memory)?.map(|rows| (at, memory, rows)));
    }
    if tables.iter().next().is_none() {
        return Ok(Inspections { vettings, steps, pays: Test::TRUE, growths: Growths::new() });
    }
    let (symbols, work) = (trace.symbols, work(trace, assumptions, domains, memories)?);
    let counts = tables.iter().map(|(_, table)| (&table.range[1] - &table.range[0]).plus(1));
    let entries = counts.fold(Polynomial::ZERO, |sum, count| &sum + &count);
    let pays = symbols.test(&(&work - &entries.scale(&WORK_PER_ENTRY.into())))?;
    let [work, pass] = [work, entries.scale(&WORK_PER_RUN.into())].map(|it| symbols.formula(&it));
    let more = Formula::Quotient(Box::new(work?), Box::new(pass?));
    let runs = Formula::sum([more, Formula::Constant(FREE_RUNS)]);
    for (at, memory, rows) in &arrays {
        let name = &memory.array.id;
        let (vital, others): (Vec<_>, Vec<_>) =
            (separation.ranges.get(at).into_iter().flatten().cloned())
                .partition(|(_, loads)| is_fragile && !loads.is_empty());
        let reason = Premise::RowsClear(name.clone());
        if !vital.is_empty() {
            let (ranges, guarded) = vital.into_iter().unzip();
            let demand = Demand::Clear { rows: rows.clone(), ranges, gaps: Vec::new() };
            vettings.push(Vetting { table: rows.table, demand, guarded, reason: reason.clone() });
        }
        if !others.is_empty() {
            let ranges = others.into_iter().map(|(range, _)| range).collect();
            steps.push((Inspection::Clear { rows: rows.clone(), ranges }, reason));
        }
        if memory.is_written() {
            let others = arrays.iter().filter(|(other, it, _)| other < at || !it.is_written());
            let others = others.map(|(.., rows)| rows.clone()).collect();
            let inspection = Inspection::Apart { rows: rows.clone(), others, runs: runs.clone() };
            steps.push((inspection, Premise::RowsApart(name.clone())));
        }
    }
    let growths = arrays.iter().filter_map(|(.., rows)| {
        let field = &tables.get(rows.table).field;
        let mut lengths = tables.iter().filter(|(_, it)| matches!(it.entries, Entries::Lengths(_)));
        let has_lengths =
            lengths.any(|(_, it)| it.field.base == field.base && it.field.through.is_none());
        Some((field.base, rows.taper.as_ref().filter(|_| has_lengths)?.1))
    });
    Ok(Inspections { vettings, steps, pays, growths: growths.collect() })
}

/// Returns whether the original's course may depend on memory: on a location or a length that the
/// guard loads, or on an index that may fail a check. Which entries it loads does if indices choose them.
fn is_fragile(trace: &Trace, tables: &Tables) -> bool {
    let (outline, cfg) = (trace.outline, &trace.analyses.cfg);
    let checks = |&from: &_| cfg.successors(from).iter().any(|&to| outline.aborts(from, to));
    trace.relied.locations.values().any(|location| location.hoisted)
        || tables.iter().any(|(_, table)| match table.entries {
            Entries::Rows => table.field.through.is_some(),
            Entries::Lengths(_) => true,
            Entries::Indices { .. } => outline.blocks.iter().any(checks),
        })
}

/// Returns what the tables of lengths and of indices must pass.
fn integer_tables(tables: &Tables) -> Vec<Vetting> {
    let vettings = tables.iter().filter_map(|(table, draft)| {
        let base = draft.field.base;
        let (demand, reason) = match &draft.parameters[..] {
            [length] if draft.growth != 0 => {
                (Demand::Length(length.clone()), Premise::Triangle(base))
            }
            [length] => (Demand::Length(length.clone()), Premise::OneLength(base)),
            [least, greatest] => {
                (Demand::Extremes([least.clone(), greatest.clone()]), Premise::InRange(base))
            }
            _ => return None,
        };
        Some(Vetting { table, demand, guarded: Vec::new(), reason })
    });
    vettings.collect()
}

/// Returns the bytes that the region may touch in each row, if an array has rows behind pointers.
fn rows(
    trace: &Trace,
    assumptions: &mut Assumptions,
    tables: &Tables,
    memory: &Memory,
) -> Attempt<Option<Rows>> {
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
    let (symbols, references) = (trace.symbols, &memory.references);
    let extent = extent(symbols, assumptions, references)?;
    Ok(Some(Rows {
        table,
        extent,
        taper: taper(symbols, assumptions, references, &tables.get(table).range)?,
    }))
}

/// Returns about how often the deepest access runs: the product of the lengths of its loops.
fn work(
    trace: &Trace,
    assumptions: &mut Assumptions,
    domains: &Domains,
    memories: &[Memory],
) -> Attempt<Polynomial> {
    let references = memories.iter().flat_map(|memory| &memory.references);
    // A reference may be one case of its access, such as a clamped corner.
    let blocks = references.map(|it| trace.home(it.inst));
    let depths = blocks.map(|block| (trace.outline.nest(block).len(), &domains[&block]));
    let mut product = Polynomial::constant(1);
    if let Some((depth, domain)) = depths.max_by_key(|&(depth, _)| depth) {
        for counter in (0..depth).map(Polynomial::counter) {
            product = &product * &(-&assumptions.minimum(domain, &-&counter)?).plus(1);
        }
    }
    Ok(product)
}
