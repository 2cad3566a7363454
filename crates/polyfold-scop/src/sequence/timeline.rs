//! When the original first loads each entry of a table.
//!
//! A *moment* is one run of an instruction: the places of its loops in the text, interleaved with
//! their counters, and then its own place. Moments compare lexicographically.
//!
//! While all that the original has used is as the model assumes, it goes on as the model says. So an
//! entry exists if the original loads it, or one beyond it, before it uses one that has not passed.
//! In `for i, j, k: c[i][j] += a[i][k] * b[k][j]`, row `k` of `b` is first loaded at `(0, 0, k)` and
//! row `i` of `a` at `(i, 0, 0)`. So all of `b` comes before row 1 of `a`, and `a` and `c` go in step.

use polyfold_ir::ValueId;
use presburger::{Condition, Dim, DimKind, Expr, Map, Set};

use crate::assume::{Assumptions, Domains};
use crate::attempt::Attempt;
use crate::memory::TableDraft;
use crate::trace::Trace;
use crate::{Direction, Formula, Test};

/// The uses of one table. A point of its sets is a moment, and then the number of an entry.
#[derive(Debug)]
pub(super) struct Visits {
    /// Those at which a bad entry may take the original off its course.
    possible: Set,
    /// Those at which the original is sure to have loaded the entry.
    sure: Set,
    /// The moment of the first sure one.
    pub(super) first: Set,
    /// The entry that it loads.
    start: Set,
    /// Whether indices choose the entries, so that one says nothing of another.
    is_indirect: bool,
}

/// The entries of a table on one side of its start, each with the moment at which the original
/// first gets that far.
#[derive(Debug)]
pub(super) struct Front {
    /// All integers from the front's first entry on.
    ahead: Set,
    /// The moments at which an entry that far may take it off its course.
    possible: Map,
    /// The moments by which it is sure to have loaded one.
    sure: Map,
}

/// Returns the length of a moment.
fn length(trace: &Trace) -> usize {
    2 * trace.outline.depth + 1
}

/// Returns the moments of an instruction. `graph` has its iterations, and may have more dimensions,
/// which are kept.
pub(super) fn moments(trace: &Trace, inst: ValueId, graph: &Set) -> Attempt<Set> {
    let (outline, depth) = (trace.outline, trace.outline.depth);
    let mut moment = Vec::new();
    for (counter, &id) in outline.nest(trace.home(inst)).iter().enumerate() {
        let start = trace.function.insts(trace.analyses.loops[id].header)[0];
        moment.extend([Expr::from(outline.place(start) as i64), Dim::set(counter).into()]);
    }
    moment.push(Expr::from(outline.place(inst) as i64));
    moment.resize(length(trace), Expr::from(0));
    let equations = moment.into_iter().zip(depth..).map(|(it, at)| it.equals(Dim::set(at)));
    let graph = graph.insert_dims(DimKind::Set, depth, length(trace))?;
    Ok(graph.constrain(Condition::all(equations))?.project_out(DimKind::Set, ..depth)?)
}

/// Returns the moments before the only one of a set.
pub(super) fn before(moment: &Set) -> Attempt<Set> {
    Ok(moment.apply(&Map::lex_gt_on(moment.space().clone())?)?)
}

/// Returns the relation between the first dimension of a set and the others.
fn by_first(set: &Set) -> Attempt<Map> {
    Ok(Map::from_range(set)?.move_dims(DimKind::Out, ..1, DimKind::In, 0)?)
}

fn flat(map: &Map) -> Attempt<Set> {
    Ok(map.wrap()?.flatten())
}

impl Visits {
    pub(super) fn new(
        trace: &Trace,
        assumptions: &mut Assumptions,
        domains: &Domains,
        table: &TableDraft,
    ) -> Attempt<Visits> {
        let length = length(trace);
        let nothing = trace.symbols.nothing().add_dims(DimKind::Set, 1)?;
        let mut sure = moments(trace, table.loads[0], &nothing)?;
        let mut possible = sure.clone();
        for visit in table.visits(trace, domains)? {
            let own = moments(trace, visit.inst, &assumptions.simplify(&visit.graph)?)?;
            for (set, belongs) in [(&mut sure, visit.is_sure), (&mut possible, visit.matters)] {
                if belongs {
                    *set = set.union(&own)?;
                }
            }
        }
        let earliest = assumptions.simplify(&sure.lexmin()?)?;
        Ok(Visits {
            possible,
            sure,
            is_indirect: table.field.through.is_some(),
            first: earliest.project_out(DimKind::Set, length..)?,
            start: assumptions.simplify(&earliest.project_out(DimKind::Set, ..length)?)?,
        })
    }

    /// Returns the number of the entry that the original is sure to load first.
    pub(super) fn start(&self) -> Attempt<Formula> {
        Ok(Formula::from_pw_aff(&self.start.dim_min(0)?)?)
    }

    /// Returns whether any may come at one of some moments.
    pub(super) fn come(&self, assumptions: &mut Assumptions, moments: &Set) -> Attempt<bool> {
        let early = self.possible.intersect(&moments.add_dims(DimKind::Set, 1)?)?;
        Ok(!early.is_empty()? && !assumptions.in_context(&early)?.is_empty()?)
    }

    /// Returns the front that begins so many entries from the start, unless the original loads
    /// none of it, or none `within` some moments.
    pub(super) fn front(
        &self,
        assumptions: &mut Assumptions,
        direction: Direction,
        gap: i64,
        within: Option<&Set>,
    ) -> Attempt<Option<Front>> {
        // The distance from dimension `from` to dimension `to`, in the front's direction.
        let distance = |from, to| (Expr::from(Dim::set(to)) - Dim::set(from)) * direction.step();
        let ahead = self.start.add_dims(DimKind::Set, 1)?.constrain(distance(0, 1).ge(gap))?;
        let ahead = ahead.project_out(DimKind::Set, ..1)?;
        let mut arrivals = |visits: &Set, is_exact: bool| {
            let visits = match within {
                Some(moments) => visits.intersect(&moments.add_dims(DimKind::Set, 1)?)?,
                None => visits.clone(),
            };
            let entry = visits.dim(DimKind::Set);
            let past = distance(0, entry);
            let reaches = if is_exact { past.equals(0) } else { past.ge(0) };
            let beyond = ahead.flat_product(&visits)?.constrain(reaches)?;
            let beyond = assumptions.simplify(&beyond.project_out(DimKind::Set, entry..)?)?;
            by_first(&assumptions.simplify(&flat(&by_first(&beyond)?.lexmin()?)?)?)
        };
        let possible = arrivals(&self.possible, false)?;
        if possible.is_obviously_empty() {
            return Ok(None);
        }
        let sure = match !self.is_indirect && self.sure.is_obviously_equal(&self.possible) {
            true => possible.clone(),
            false => arrivals(&self.sure, self.is_indirect)?,
        };
        Ok(Some(Front { ahead, possible, sure }))
    }
}

impl Front {
    /// Returns the test that one of some arrivals is at the entry that `counter` numbers.
    fn has(&self, assumptions: &mut Assumptions, arrivals: &Map, counter: usize) -> Attempt<Test> {
        let entries = assumptions.simplify(&arrivals.domain()?)?;
        let entries = entries.gist(&assumptions.in_context(&self.ahead)?)?;
        Ok(Test::from_set(&entries)?.substitute(&[Formula::Counter(counter)]))
    }

    /// Returns the pairs of an entry and one of `other` that the original may load sooner.
    fn awaits(&self, other: &Front) -> Attempt<Map> {
        Ok(self.sure.lex_gt(&other.possible)?)
    }
}

/// Returns two tests for each front, whose next entry is the counter of its position: that it is at
/// its end, and that the entry is known to exist. Returns none if two fronts may wait for each other.
pub(super) fn interleave(
    assumptions: &mut Assumptions,
    fronts: &[Front],
) -> Attempt<Option<Vec<[Test; 2]>>> {
    let mut tests = Vec::new();
    for (at, front) in fronts.iter().enumerate() {
        let mut exists = vec![front.has(assumptions, &front.sure, at)?];
        for (its_at, other) in fronts.iter().enumerate().filter(|&(its_at, _)| its_at != at) {
            let waits = front.awaits(other)?;
            if !other.sure.is_obviously_equal(&other.possible) {
                let both = waits.intersect(&other.awaits(front)?.reverse()?)?;
                if !assumptions.in_context(&flat(&both)?)?.is_empty()? {
                    return Ok(None);
                }
            }
            let known = assumptions.simplify(&front.sure.domain()?)?.flat_product(&other.ahead)?;
            let waits = assumptions.simplify(&flat(&waits)?)?;
            let waits = Test::from_set(&waits.gist(&assumptions.in_context(&known)?)?)?;
            exists.push(waits.substitute(&[at, its_at].map(Formula::Counter)).negate());
        }
        tests.push([front.has(assumptions, &front.possible, at)?.negate(), Test::all(exists)]);
    }
    Ok(Some(tests))
}
