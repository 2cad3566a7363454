//! Keeps each written array apart from the other arrays and from the invariant loads.
//!
//! Where the origins of two pointers do not settle it, the guard compares the ranges of addresses.

use std::collections::{BTreeMap, BTreeSet};

use polyfold_ir::ValueId;
use presburger::{Id, Int, Set};

use super::alias::{are_apart, may_be_a_lone_int, object_size};
use super::extent::extent;
use super::{Memory, Reference, TableDraft, Tables};
use crate::Assumption;
use crate::assume::{Assumptions, Requirement};
use crate::attempt::{Attempt, Stop, reject};
use crate::library::is_errno;
use crate::polynomial::{Atom, Polynomial, power_of_two};
use crate::rejection::{Obstacle, Quantity};
use crate::symbols::Source;
use crate::trace::{Location, Trace};
use crate::{Formula, Premise, Test};

/// The most pairs of ranges that a guard compares.
const MAX_PAIRS: usize = 200;

/// The most ranges that the rows of one array are compared with.
const MAX_RANGES: usize = 24;

/// The first address that may be touched, and the one after the last.
pub(super) type Range = [Formula; 2];

/// The tests that keep a region's memory apart.
#[derive(Debug, Default)]
pub(crate) struct Separation {
    pub(crate) requirements: Vec<Requirement>,
    /// For each array of rows, by position, the ranges that none of its rows may meet.
    /// Each has the loads whose memory it is, if the guard makes them.
    pub(super) ranges: BTreeMap<usize, Vec<(Range, Vec<ValueId>)>>,
}

/// Some writes to an array, and their range.
type Stage = (Vec<ValueId>, Range);

struct Separator<'a, 's> {
    trace: &'a Trace<'s>,
    assumptions: &'a mut Assumptions<'s>,
    memories: &'a [Memory],
    tables: &'a Tables,
    ranges: BTreeMap<usize, Option<Range>>,
    found: Separation,
}

/// Returns the tests that keep the arrays apart and the hoisted locations unchanged.
pub(crate) fn separate<'s>(
    trace: &Trace<'s>,
    assumptions: &mut Assumptions<'s>,
    memories: &[Memory],
    tables: &Tables,
    sets_errno: bool,
) -> Attempt<Separation> {
    if sets_errno {
        avoid_errno(trace, memories)?;
    }
    let mut separator = Separator {
        trace,
        assumptions,
        memories,
        ranges: BTreeMap::new(),
        tables,
        found: Separation::default(),
    };
    let written = || (0..memories.len()).filter(|&at| memories[at].is_written());
    for at in written() {
        separator.protect_locations(at)?;
        separator.protect_tables(at)?;
    }
    for at in written() {
        for other in
            (0..memories.len()).filter(|&other| other < at || !memories[other].is_written())
        {
            separator.keep_apart(at, other)?;
        }
        separator.confine(at)?;
    }
    Ok(separator.found)
}

/// Rejects a region that touches what may be `errno`.
fn avoid_errno(trace: &Trace, memories: &[Memory]) -> Attempt<()> {
    let accessed = memories.iter().map(|memory| (memory.base, memory.references[0].inst));
    let loaded = trace.relied.locations.values().map(|location| (location.base, location.loads[0]));
    for (base, access) in accessed.chain(loaded) {
        if is_errno(trace.function, base) {
            return reject(access, Obstacle::UsesErrno);
        }
        if may_be_a_lone_int(trace.function, &trace.analyses.uses, base) {
            return reject(access, Obstacle::MayUseErrno(trace.name(base)));
        }
    }
    Ok(())
}

fn writes(references: &[Reference]) -> Vec<ValueId> {
    references.iter().filter(|r| r.is_write).map(|r| r.inst).collect()
}

impl Separator<'_, '_> {
    fn are_apart(&self, a: ValueId, b: ValueId) -> bool {
        are_apart(self.trace.function, &self.trace.analyses.uses, a, b)
    }

    fn require(
        &mut self,
        sites: Vec<ValueId>,
        [a, b]: [Range; 2],
        reason: Premise,
        protects: Option<Vec<ValueId>>,
    ) -> Attempt<()> {
        if self.found.requirements.len() >= MAX_PAIRS {
            return reject(sites[0], Obstacle::TooLarge(Quantity::Overlaps, MAX_PAIRS));
        }
        let ([a_start, a_end], [b_start, b_end]) = (a, b);
        let test = Test::any([Test::less_equal(a_end, b_start), Test::less_equal(b_end, a_start)]);
        self.found.requirements.push(Requirement { test, reason, sites, protects, excluded: None });
        Ok(())
    }

    fn keep_apart(&mut self, written: usize, other: usize) -> Attempt<()> {
        let [a, b] = [written, other].map(|at| &self.memories[at]);
        let is_rows = [a, b].map(|memory| memory.array.rows().is_some());
        if self.are_apart(a.base, b.base) && is_rows != [true; 2] {
            return Ok(());
        }
        let (first, second) = (&a.array.id, &b.array.id);
        let Some(ranges) = self.range(written)?.zip(self.range(other)?) else {
            let is_wild = |r: &&Reference| !self.trace.symbols.is_bounded(&r.place.offset);
            let wild = a.references.iter().chain(&b.references).find(is_wild);
            let obstacle = Obstacle::overlap(first, second);
            return reject(wild.unwrap_or(&a.references[0]).inst, obstacle);
        };
        match (is_rows, ranges.clone()) {
            // The rows of two tables are compared by an inspection of its own.
            ([true, true], _) => return Ok(()),
            ([true, false], (_, range)) => return self.keep_clear(written, range, Vec::new()),
            ([false, true], (range, _)) => return self.keep_clear(other, range, Vec::new()),
            _ => {}
        }
        let reason = Premise::Apart(first.clone(), second.clone());
        self.require(writes(&a.references), ranges.into(), reason, Some(Vec::new()))
    }

    fn keep_clear(&mut self, rows: usize, range: Range, loads: Vec<ValueId>) -> Attempt<()> {
        let ranges = self.found.ranges.entry(rows).or_default();
        if ranges.len() >= MAX_RANGES {
            let obstacle = Obstacle::TooLarge(Quantity::Overlaps, MAX_RANGES);
            return reject(self.memories[rows].references[0].inst, obstacle);
        }
        ranges.push((range, loads));
        Ok(())
    }

    /// Keeps the writes to an array from the tables. The fields of one array of records share a test.
    fn protect_tables(&mut self, written: usize) -> Attempt<()> {
        let (memory, symbols) = (&self.memories[written], self.trace.symbols);
        let mut groups = BTreeMap::<ValueId, Vec<&TableDraft>>::new();
        for (_, table) in self.tables.iter() {
            groups.entry(table.field.base).or_default().push(table);
        }
        for (base, group) in groups {
            let loads = Vec::from_iter(group.iter().flat_map(|table| &table.loads).copied());
            if base == memory.base && memory.array.rows().is_none() {
                let mut writes = memory.references.iter().filter(|r| r.is_write);
                let misses = |write: &Reference| {
                    symbols.is_bounded(&write.place.offset)
                        && group.iter().all(|table| table.is_missed_by(&write.place))
                };
                if !writes.all(misses) {
                    return Err(Stop::refuse_table(&loads, Obstacle::TableWritten));
                }
                continue;
            } else if self.are_apart(base, memory.base) {
                continue;
            }
            let Some(own) = self.range(written)? else {
                let obstacle = Obstacle::overlap(&memory.array.id, &Id::new(self.trace.name(base)));
                return Err(Stop::refuse_table(&loads, obstacle));
            };
            let side = |end: usize| {
                let offsets = group.iter().map(|table| symbols.formula(&table.bytes(symbols)[end]));
                let offsets = offsets.collect::<Result<Vec<_>, _>>()?;
                let offset =
                    if end == 0 { Formula::least(offsets) } else { Formula::greatest(offsets) };
                Attempt::Ok(Formula::sum([Formula::Address(base), offset]))
            };
            let listed = [side(0)?, side(1)?];
            if memory.array.rows().is_some() {
                self.keep_clear(written, listed, loads)?;
            } else {
                let reason = Premise::ApartFromTable(memory.array.id.clone(), base);
                self.require(writes(&memory.references), [own, listed], reason, Some(loads))?;
            }
        }
        Ok(())
    }

    /// Returns the writes to an array with their range, in groups that depend on the same loads.
    /// So the guard can clear the early writes before it loads what only later ones need.
    fn stages(&mut self, written: usize) -> Attempt<Option<Vec<Stage>>> {
        let (memory, symbols) = (&self.memories[written], self.trace.symbols);
        let mut groups = BTreeMap::<Vec<usize>, Vec<Reference>>::new();
        for reference in memory.references.iter().filter(|r| r.is_write) {
            let bounding =
                reference.domain.param_ids().iter().map(|id| Atom::Parameter(symbols.place(id)));
            let loaded =
                bounding.chain(reference.place.offset.leaves()).filter_map(|leaf| match leaf {
                    Atom::Parameter(place) => match symbols.parameter(place).source {
                        Source::Value(value) if self.trace.outline.defines(value) => Some(place),
                        _ => None,
                    },
                    _ => None,
                });
            let key = Vec::from_iter(BTreeSet::from_iter(loaded));
            groups.entry(key).or_default().push(reference.clone());
        }
        if groups.len() == 1 || !self.is_placed(written) || memory.array.rows().is_some() {
            return Ok(self.range(written)?.map(|range| vec![(writes(&memory.references), range)]));
        }
        let stage = |group: &Vec<Reference>| {
            let offsets = extent(self.trace.symbols, self.assumptions, group)?;
            Ok((writes(group), self.addresses(memory, offsets)?))
        };
        groups.values().map(stage).collect::<Attempt<_>>().map(Some)
    }

    fn protect_locations(&mut self, written: usize) -> Attempt<()> {
        let (memory, symbols) = (&self.memories[written], self.trace.symbols);
        // The fields of one structure share a test.
        let mut groups = BTreeMap::<_, Vec<Location>>::new();
        for location in self.trace.relied.locations.values().filter(|l| l.hoisted) {
            let variable = location.offset.plus(-location.offset.constant_term());
            groups.entry((location.base, variable)).or_default().push(location.clone());
        }
        for ((base, variable), members) in groups {
            if base == memory.base && memory.array.rows().is_none() {
                for location in &members {
                    if self.may_write(memory, location)? {
                        return Err(Stop::refuse_loads(&location.loads, false));
                    }
                    // In 64 bits the guard notices if the offset of a load wraps.
                    if self.trace.function.layout().index_bits(0) < 64 {
                        let bytes = Polynomial::constant(location.size);
                        let anywhere = symbols.universe();
                        self.keep_near(&anywhere, [&location.offset, &bytes], location.loads[0])?;
                    }
                }
            } else if !self.are_apart(base, memory.base) {
                let Some(stages) = self.stages(written)? else {
                    return Err(Stop::refuse_loads(&members[0].loads, false));
                };
                let ends = members
                    .iter()
                    .flat_map(|l| [Int::ZERO, l.size.into()].map(|k| l.offset.constant_term() + k));
                let address = |end: Option<Int>| {
                    let offset = symbols.formula(&variable.plus(end.unwrap_or(Int::ZERO)))?;
                    Attempt::Ok(Formula::sum([Formula::Address(base), offset]))
                };
                let held = [address(ends.clone().min())?, address(ends.max())?];
                let loads = Vec::from_iter(members.iter().flat_map(|it| it.loads.clone()));
                if memory.array.rows().is_some() {
                    self.keep_clear(written, held, loads)?;
                    continue;
                }
                let reason = Premise::ApartFromLoads(memory.array.id.clone(), base);
                self.keep_in_address_space(&held, writes(&memory.references), Some(loads.clone()));
                for (sites, range) in stages {
                    self.require(
                        sites,
                        [range, held.clone()],
                        reason.clone(),
                        Some(loads.clone()),
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Returns whether a write to an array may touch a location with the same base.
    fn may_write(&mut self, memory: &Memory, location: &Location) -> Attempt<bool> {
        let symbols = self.trace.symbols;
        for Reference { place, domain, .. } in memory.references.iter().filter(|r| r.is_write) {
            let distance = &place.offset - &location.offset;
            if distance.degree().max(place.bytes.degree()) > 1 || !distance.is_closed() {
                return Ok(true);
            }
            self.assumptions.admit_polynomial(&distance)?;
            let ends_after = symbols.non_negative(&(&distance + &place.bytes).plus(-1))?;
            let starts_before = symbols.negative(&distance.plus(-Int::from(location.size)))?;
            let meeting = domain.intersect(&ends_after)?.intersect(&starts_before)?;
            if !self.assumptions.in_context(&meeting)?.is_empty()? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Makes sure that offsets into a written array do not wrap, which would let different
    /// elements be the same bytes. Computing a range in 64 bits has shown that already.
    fn confine(&mut self, written: usize) -> Attempt<()> {
        let bits = self.trace.function.layout().index_bits(0);
        if bits == 64 && self.ranges.contains_key(&written) && self.is_placed(written) {
            return Ok(());
        }
        for Reference { inst, place, domain, .. } in &self.memories[written].references {
            if self.trace.symbols.is_bounded(&place.offset) {
                self.keep_near(domain, [&place.offset, &place.bytes], *inst)?;
            }
        }
        Ok(())
    }

    /// Assumes that some bytes lie within a quarter of the address space from their base.
    fn keep_near(
        &mut self,
        domain: &Set,
        [offset, bytes]: [&Polynomial; 2],
        site: ValueId,
    ) -> Attempt<()> {
        let bits = self.trace.function.layout().index_bits(0);
        let limit = Polynomial::constant(power_of_two(bits.clamp(2, 64) - 2));
        for margin in [&limit + offset, &(&limit - offset) - bytes] {
            self.assumptions.require(domain, &margin, Assumption::NoWrap, site)?;
        }
        Ok(())
    }

    fn is_placed(&self, at: usize) -> bool {
        self.memories[at].references.iter().all(|r| self.trace.symbols.is_bounded(&r.place.offset))
    }

    /// Returns the addresses that an array may touch; for rows, the offsets in each.
    fn range(&mut self, at: usize) -> Attempt<Option<Range>> {
        if let Some(range) = self.ranges.get(&at) {
            return Ok(range.clone());
        }
        let memory = &self.memories[at];
        let offsets = match self.is_placed(at) {
            true => Some(extent(self.trace.symbols, self.assumptions, &memory.references)?),
            false => object_size(self.trace.function, memory.base)
                .map(|size| [Formula::ZERO, Formula::integer(&size.into())]),
        };
        let range = match memory.array.rows() {
            Some(_) => offsets,
            None => offsets.map(|offsets| self.addresses(memory, offsets)).transpose()?,
        };
        self.ranges.insert(at, range.clone());
        Ok(range)
    }

    /// Adds an array's base to a range of offsets, and gives names to the sums.
    fn addresses(&mut self, memory: &Memory, [start, end]: Range) -> Attempt<Range> {
        let symbols = self.trace.symbols;
        let named = |offset: Formula, word: &str| match Formula::sum([
            Formula::Address(memory.base),
            offset,
        ]) {
            address @ Formula::Address(_) => Ok(address),
            address => {
                symbols.formula(&symbols.computed(address, &format!("{}_{word}", memory.array.id)))
            }
        };
        let range = [named(start, "start")?, named(end, "end")?];
        self.keep_in_address_space(&range, writes(&memory.references), None);
        Ok(range)
    }

    /// Ranges are compared in 64 bits, which is right for narrower pointers only if none wraps.
    fn keep_in_address_space(
        &mut self,
        [start, end]: &Range,
        sites: Vec<ValueId>,
        protects: Option<Vec<ValueId>>,
    ) {
        let bits = self.trace.function.layout().pointer_bits(0);
        if bits < 64 {
            let top = Formula::integer(&power_of_two(bits));
            self.found.requirements.push(Requirement {
                test: Test::all([
                    Test::less_equal(Formula::ZERO, start.clone()),
                    Test::less_equal(end.clone(), top),
                ]),
                reason: Premise::Holds(Assumption::NoWrap),
                sites,
                protects,
                excluded: None,
            });
        }
    }
}
