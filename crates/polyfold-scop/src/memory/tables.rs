//! Finds the tables of rows that a region uses, and which of their entries the guard may read.
//!
//! An access at `entry(a, 24i + 8) + 8j` is to row `i` of the table at `a + 8` with a stride of 24.
//! The guard may read a table from the first to the last entry that the region is sure to load: they
//! lie in one object. Entries that it loads only behind a test on data must lie between those,
//! or below the table's length if that is known.

use polyfold_ir::{BlockId, ValueId};
use presburger::{Dim, DimKind, Id, Int, Set};

use super::lookups::{View, find_views};
use super::{Base, Place, Targets};
use crate::assume::{Assumptions, Domains};
use crate::attempt::{Attempt, Stop, reject};
use crate::polynomial::{Holder, Polynomial};
use crate::rejection::Obstacle;
use crate::screen::{Effect, effect};
use crate::symbols::{End, Field, Source, Symbols};
use crate::trace::{POINTER_BYTES, TableLoad, TableRead, Trace, Tracer, common_stride};
use crate::{Assumption, Entries, Length, Table, TableId};

/// The entries of a table that an instruction needs in some iterations.
#[derive(Debug)]
struct Use {
    inst: ValueId,
    when: Set,
    index: Polynomial,
    /// Whether these entries are known to exist, once the original gets there.
    is_sure: bool,
}

/// The entries of a table that an instruction may use.
#[derive(Debug)]
pub(crate) struct Visit {
    pub(crate) inst: ValueId,
    /// Its iterations, with the number of the entry as one more dimension.
    pub(crate) graph: Set,
    /// Whether that entry is then known to exist.
    pub(crate) is_sure: bool,
    /// Whether it loads a length or an index, or writes to a row.
    pub(crate) matters: bool,
}

/// A table while the model is built.
#[derive(Debug)]
pub(crate) struct TableDraft {
    pub(crate) field: Field,
    pub(crate) entries: Entries,
    /// See [`Table::growth`].
    pub(crate) growth: i64,
    /// The parameters that the guard takes from it: a length, or the least and the greatest index.
    pub(crate) parameters: Vec<Id>,
    /// The loads from it that the model relies on.
    pub(crate) loads: Vec<ValueId>,
    /// Its first and its last entry, once [`Tables::bound`] has run.
    pub(crate) range: [Polynomial; 2],
    /// Whether the original reads it only if a gate opens.
    pub(crate) needs_witness: bool,
    uses: Vec<Use>,
}

/// The tables of a region, by [`TableId`].
#[derive(Debug, Default)]
pub(crate) struct Tables {
    all: Vec<TableDraft>,
    /// What [`Base::View`] refers to.
    pub(crate) views: Vec<View>,
}

impl Tables {
    /// Collects the tables that the model relies on, and moves the places behind them into rows.
    pub(crate) fn new(trace: &mut Tracer, targets: &mut Targets) -> Attempt<Tables> {
        let (mut tables, listed) = (Tables::default(), listed_loads(trace)?);
        let used =
            Vec::from_iter(trace.relied.tables.loads.iter().filter(|(_, load)| load.is_used));
        for &(&inst, load) in &used {
            let is_sure = is_certain(trace, inst) || listed.contains(&inst);
            let is_gated = |inst: ValueId| trace.control.gates.contains_key(&trace.home(inst));
            for TableRead { when, holder, offset } in &load.cases {
                // All the pointers of one object share a stride, so that they can be one table.
                let peers = used.iter().filter(|&&(&other, peer)| match load.entries {
                    Entries::Rows => {
                        peer.entries == Entries::Rows
                            && peer.cases.iter().any(|it| it.holder == *holder)
                    }
                    _ => other == inst,
                });
                let offsets = peers.flat_map(|(_, peer)| &peer.cases).map(|case| &case.offset);
                let Some(stride) = common_stride(offsets) else {
                    return Err(Stop::refuse_table(&[inst], Obstacle::MovingBase));
                };
                let (field, index) = Field::at(*holder, offset, stride);
                // Once the guard has seen a gate open, it knows what each opening reads.
                let mut others = used
                    .iter()
                    .filter(|(_, peer)| peer.cases.iter().any(|it| it.holder.base == holder.base));
                let is_witnessed = load.is_exact
                    && !is_sure
                    && others.all(|&(&other, _)| is_gated(other))
                    && trace.is_alike_in_each_opening(inst, when, &index)?;
                let (table, is_sure) =
                    (tables.intern(trace.symbols, field, load), is_sure || is_witnessed);
                table.needs_witness |= is_witnessed;
                table.loads.push(inst);
                table.uses.push(Use { inst, when: when.clone(), index, is_sure });
            }
        }
        if !tables.all.is_empty() {
            tables.find_rows(trace, targets)?;
            tables.views = find_views(trace, &tables, targets);
        }
        Ok(tables)
    }

    fn intern(&mut self, symbols: &Symbols, field: Field, load: &TableLoad) -> &mut TableDraft {
        let TableLoad { entries, growth, .. } = *load;
        let known = self
            .all
            .iter()
            .position(|it| (&it.field, it.entries, it.growth) == (&field, entries, growth));
        let at = known.unwrap_or(self.all.len());
        if known.is_none() {
            let sources = match entries {
                Entries::Rows => Vec::new(),
                Entries::Lengths(length) => vec![Source::Length(field.clone(), length, growth)],
                Entries::Indices { bits } => [End::Least, End::Greatest]
                    .map(|end| Source::Extreme(field.clone(), bits, end))
                    .into(),
            };
            let parameters = sources.iter().map(|source| symbols.id_of(source)).collect();
            let (loads, uses, range, needs_witness) = Default::default();
            self.all.push(TableDraft {
                field,
                entries,
                growth,
                parameters,
                loads,
                range,
                needs_witness,
                uses,
            });
        }
        &mut self.all[at]
    }

    /// Returns the table of pointers that has an entry at an address, and the entry's number.
    pub(crate) fn find(
        &self,
        holder: Holder,
        offset: &Polynomial,
    ) -> Option<(TableId, Polynomial)> {
        self.iter().filter(|(_, table)| table.entries == Entries::Rows).find_map(|(id, table)| {
            let (field, index) = Field::at(holder, offset, table.field.stride);
            (field == table.field).then_some((id, index))
        })
    }

    /// A row with a fixed number, such as `a[0]`, joins the others. As an array of its own it would
    /// overlap them.
    fn find_rows(&mut self, trace: &mut Tracer, targets: &mut Targets) -> Attempt<()> {
        for inst in trace.outline.instructions(trace.function) {
            let own = targets.get_mut(&inst).into_iter().flatten();
            for place in own.flat_map(|target| &mut target.places) {
                let found = match place.base {
                    Base::Pointer(pointer) => match trace.source_of(pointer)? {
                        Some((base, offset)) => self.find(base.into(), &offset),
                        None => None,
                    },
                    Base::Entry(holder) => self.find(holder, &place.row),
                    Base::Rows(_) | Base::View(_) | Base::Packed(_) => None,
                };
                if let Some((id, index)) = found {
                    let is_sure = matches!(place.base, Base::Pointer(_));
                    (place.base, place.row) = (Base::Rows(id), index.clone());
                    self.all[id.0].uses.push(Use {
                        inst,
                        when: place.when.clone(),
                        index,
                        is_sure,
                    });
                } else if let Base::Entry(_) = place.base {
                    return reject(inst, Obstacle::MovingBase);
                }
            }
        }
        Ok(())
    }

    /// Finds the range of each table, and assumes that it has all the entries that are needed.
    pub(crate) fn bound(
        &mut self,
        trace: &Trace,
        assumptions: &mut Assumptions,
        domains: &Domains,
    ) -> Attempt<()> {
        self.all.iter_mut().try_for_each(|table| table.bound(trace, assumptions, domains))
    }

    /// Refuses the loads that the model has come to rely on since the tables were collected.
    pub(crate) fn refuse_latecomers(&self, trace: &Trace) -> Attempt<()> {
        let is_listed = |load| self.all.iter().any(|table| table.loads.contains(load));
        let late = trace
            .relied
            .tables
            .loads
            .iter()
            .filter(|&(inst, load)| load.is_used && !is_listed(inst));
        match Vec::from_iter(late.map(|(&inst, _)| inst)) {
            late if late.is_empty() => Ok(()),
            late => Err(Stop::keep_opaque(&late)),
        }
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (TableId, &TableDraft)> {
        self.all.iter().enumerate().map(|(at, table)| (TableId(at), table))
    }

    pub(crate) fn get(&self, id: TableId) -> &TableDraft {
        &self.all[id.0]
    }

    /// Returns the tables of the model.
    pub(crate) fn finish(&self, symbols: &Symbols) -> Attempt<Vec<Table>> {
        let finish = |draft: &TableDraft| {
            let TableDraft { field, entries, range: [first, last], .. } = draft;
            let through = field.through.map(|place| symbols.indirection(place));
            let indices = through.map(|it| {
                let entries = Entries::Indices { bits: it.bits };
                let mut tables = self.iter();
                let own = tables.find(|(_, own)| own.field == it.indices && own.entries == entries);
                own.expect("a load relies on what its address does").0
            });
            Ok(Table {
                base: field.base,
                origin: symbols.formula(&draft.origin(symbols))?,
                through: indices,
                growth: draft.growth,
                stride: field.stride,
                entries: *entries,
                first: symbols.formula(first)?,
                last: symbols.formula(last)?,
            })
        };
        self.all.iter().map(finish).collect()
    }
}

impl Use {
    fn domain(&self, home: BlockId, domains: &Domains) -> Attempt<Set> {
        Ok(domains[&home].intersect(&self.when)?)
    }

    /// Returns its iterations, with the numbers of the entries that it may need as one more dimension.
    fn graph(&self, symbols: &Symbols, domain: &Set) -> Attempt<Set> {
        let ends = [symbols.least_over_data(&self.index), -&symbols.least_over_data(&-&self.index)];
        between(symbols, &domain.add_dims(DimKind::Set, 1)?, &ends)
    }

    /// Returns the numbers of the entries that it may need.
    fn entries(&self, symbols: &Symbols, domain: &Set) -> Attempt<Set> {
        Ok(self.graph(symbols, domain)?.project_out(DimKind::Set, ..domain.dim(DimKind::Set))?)
    }
}

/// Returns the points of a set whose last coordinate lies between two ends.
fn between(symbols: &Symbols, set: &Set, ends: &[Polynomial; 2]) -> Attempt<Set> {
    let last = Dim::set(set.dim(DimKind::Set) - 1);
    let [low, high] = ends.each_ref().map(|end| symbols.expr(end, DimKind::Set));
    Ok(set.constrain(low.le(last) & high.ge(last))?)
}

/// Returns whether counters and parameters say which entries a load reads.
fn is_certain(trace: &Trace, load: ValueId) -> bool {
    trace.relied.tables.loads[&load].is_exact && trace.control.is_certain(trace.home(load))
}

/// Returns the other loads from tables of rows, as far as they can be assumed to stay below a length.
fn listed_loads(trace: &mut Tracer) -> Attempt<Vec<ValueId>> {
    let loads = trace.relied.tables.loads.iter().filter(|&(&inst, load)| {
        load.is_used && !matches!(load.entries, Entries::Indices { .. }) && !is_certain(trace, inst)
    });
    let (loads, mut listed) = (Vec::from_iter(loads.map(|(&inst, _)| inst)), Vec::new());
    let lengths = if loads.is_empty() { Vec::new() } else { trace.checked_lengths() };
    for load in loads {
        listed.extend(trace.assume_listed(load, &lengths)?.then_some(load));
    }
    Ok(listed)
}

impl TableDraft {
    fn bound(
        &mut self,
        trace: &Trace,
        assumptions: &mut Assumptions,
        domains: &Domains,
    ) -> Attempt<()> {
        let symbols = trace.symbols;
        let mut sure = symbols.nothing().project_out(DimKind::Set, 1..)?;
        for it in self.uses.iter().filter(|it| it.is_sure) {
            let entries = it.entries(symbols, &it.domain(trace.home(it.inst), domains)?)?;
            sure = sure.union(&assumptions.simplify(&entries)?)?;
        }
        let sure = assumptions.simplify(&sure)?;
        if sure.is_obviously_empty() {
            let is_dead = |load: &ValueId| domains[&trace.home(*load)].is_obviously_empty();
            let obstacle = match self.loads.iter().all(is_dead) {
                true => Obstacle::NeverHolds(Assumption::Runs),
                false => Obstacle::UnknownRows,
            };
            return Err(Stop::refuse_table(&self.loads, obstacle));
        }
        let idle = assumptions.projection(&sure)?.complement()?;
        let (idle, never) = (symbols.universe().intersect_params(&idle)?, Polynomial::constant(-1));
        assumptions.require(&idle, &never, Assumption::Runs, self.loads[0])?;
        self.range = assumptions.range(&sure)?;
        let [first, last] = &self.range;
        if self.field.through.is_some() {
            // What lies between two indices need not name a record.
            let all = between(symbols, &sure.to_universe(), &self.range)?;
            let holes = all.intersect_params(&sure.params()?)?.subtract(&sure)?;
            if !assumptions.in_context(&holes)?.is_empty()? {
                return Err(Stop::refuse_table(&self.loads, Obstacle::UnknownRows));
            }
        }
        for it in self.uses.iter().filter(|it| !it.is_sure) {
            let domain = it.domain(trace.home(it.inst), domains)?;
            if it.index.is_closed()
                && assumptions.in_context(&it.entries(symbols, &domain)?)?.is_subset(&sure)?
            {
                continue;
            }
            for margin in [&it.index - first, last - &it.index] {
                assumptions.require(&domain, &margin, Assumption::Listed, it.inst)?;
            }
        }
        Ok(())
    }

    /// Returns the uses that show entries to exist, or at which an entry may change the original's
    /// course.
    pub(crate) fn visits(&self, trace: &Trace, domains: &Domains) -> Attempt<Vec<Visit>> {
        let (symbols, mut visits) = (trace.symbols, Vec::new());
        for it @ &Use { inst, is_sure, .. } in &self.uses {
            let writes = matches!(
                effect(trace.function, inst),
                Ok(Effect::Store { .. } | Effect::Fill { .. })
            );
            let matters = writes || self.entries != Entries::Rows;
            if !is_sure && !matters {
                continue;
            }
            let mut graph = it.graph(symbols, &it.domain(trace.home(inst), domains)?)?;
            if !is_sure {
                graph = between(symbols, &graph, &self.range)?;
            }
            visits.push(Visit { inst, graph, is_sure, matters });
        }
        Ok(visits)
    }

    /// Returns the offsets from an entry at which what is read with it starts and ends.
    fn window(&self) -> [i64; 2] {
        let pointer = POINTER_BYTES as i64;
        match self.entries {
            Entries::Rows => [0, pointer],
            Entries::Lengths(Length::Integer { bits }) | Entries::Indices { bits } => {
                [0, i64::from(bits / 8)]
            }
            Entries::Lengths(Length::End { .. }) => [-pointer, pointer],
        }
    }

    /// Returns the bytes from the base to entry 0, or to the entry that an index of 0 names.
    pub(crate) fn origin(&self, symbols: &Symbols) -> Polynomial {
        let through = self.field.through.map(|place| symbols.indirection(place));
        &self.field.origin + &through.map_or(Polynomial::ZERO, |it| it.shift.scale(&it.stride))
    }

    /// Returns the offsets from the base at which the entries in its range start and end.
    pub(super) fn bytes(&self, symbols: &Symbols) -> [Polynomial; 2] {
        let through = self.field.through.map(|place| symbols.indirection(place));
        let records = through.map_or_else(|| self.range.clone(), |it| it.extremes);
        let (origin, stride) = (self.origin(symbols), Int::from(self.field.stride));
        [0, 1].map(|end| (&origin + &records[end].scale(&stride)).plus(self.window()[end]))
    }

    /// Returns whether a place with the table's base is always in another field of the records.
    pub(super) fn is_missed_by(&self, place: &Place) -> bool {
        let ([start, end], stride) = (self.window(), Int::from(self.field.stride));
        let distance = (&place.offset - &self.field.origin).plus(-start);
        let within = distance.map_coefficients(|k| k.mod_floor(&stride)).as_constant();
        within
            .zip(place.bytes.as_constant())
            .is_some_and(|(at, bytes)| at >= end - start && at + bytes <= stride)
    }
}
