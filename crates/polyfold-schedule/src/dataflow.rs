//! Exact dataflow analysis (Feautrier, "Dataflow analysis of array and scalar references", 1991).
//!
//! A *use* is a pair of a sink instance and an element that it accesses. The time of a source that
//! runs before the sink shares a prefix with the sink's time and is less in the next coordinate. A
//! longer prefix means a later source, so the search goes from the longest prefix to the shortest,
//! takes the lexicographic maximum at each, and goes on with only the uses that found nothing.

use std::str::FromStr;

use presburger::{Condition, Dim, DimKind, Error, Map, Space, Tuple, UnionMap};

use crate::Schedule;
use crate::tree::flatten::of_one_length;
use crate::yaml::Value;

/// A question of dataflow: which earlier access does each *sink* access see?
///
/// Accesses map instances to array elements. With reads as sinks and writes as sources the answer
/// is the flow of values. `FromStr` reads isl's YAML for the same question.
///
/// ```
/// use polyfold_schedule::Dataflow;
///
/// let order = "{ W[i] -> [0, i]; R[] -> [1, 0] }".parse()?;
/// let flow = Dataflow::from_map("{ R[] -> a[] }".parse()?, order)
///     .must_sources("{ W[i] -> a[] : 0 <= i < 10 }".parse()?)
///     .compute()?;
/// assert!(flow.must_dependences()?.is_equal(&"{ W[9] -> R[] }".parse()?)?);
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataflow {
    sinks: UnionMap,
    must_sources: UnionMap,
    may_sources: UnionMap,
    kills: UnionMap,
    order: Order,
}

#[derive(Clone, Debug)]
enum Order {
    Tree(Schedule),
    Map(UnionMap),
}

/// The answer to a [`Dataflow`] question. Each `may` relation includes its `must` relation.
#[derive(Clone, Debug)]
pub struct Flow {
    must: UnionMap,
    may: UnionMap,
    must_no_source: UnionMap,
    may_no_source: UnionMap,
}

impl Dataflow {
    /// Asks for the sources of `sinks` when instances run in the order of a tree.
    pub fn new(sinks: UnionMap, schedule: Schedule) -> Dataflow {
        Dataflow::in_order(sinks, Order::Tree(schedule))
    }

    /// Asks for the sources of `sinks` when instances run in the lexicographic order of their
    /// `times`. Shorter times are extended with zeros.
    pub fn from_map(sinks: UnionMap, times: UnionMap) -> Dataflow {
        Dataflow::in_order(sinks, Order::Map(times))
    }

    fn in_order(sinks: UnionMap, order: Order) -> Dataflow {
        let none = UnionMap::empty;
        Dataflow { sinks, must_sources: none(), may_sources: none(), kills: none(), order }
    }

    /// Sets the accesses that certainly happen, and so hide every earlier source.
    #[must_use]
    pub fn must_sources(self, must_sources: UnionMap) -> Dataflow {
        Dataflow { must_sources, ..self }
    }

    /// Sets the accesses that may happen, and hide nothing.
    #[must_use]
    pub fn may_sources(self, may_sources: UnionMap) -> Dataflow {
        Dataflow { may_sources, ..self }
    }

    /// Sets the accesses that hide every earlier source without being sources themselves. A sink
    /// that sees a kill does not count as having no source.
    #[must_use]
    pub fn kills(self, kills: UnionMap) -> Dataflow {
        Dataflow { kills, ..self }
    }

    /// Answers the question. An instance is never its own source, and one without a time is ignored.
    ///
    /// # Errors
    ///
    /// Fails if a sink has infinitely many earlier must-sources and no last one, or the budget runs out.
    pub fn compute(&self) -> Result<Flow, Error> {
        let times = match &self.order {
            Order::Tree(schedule) => schedule.to_map()?,
            Order::Map(times) => of_one_length(times)?,
        };
        let length = times.iter().next().map_or(0, |map| map.dim(DimKind::Out));
        let sinks = self.sinks.intersect_domain(&times.domain()?)?;
        // All relations from here on start at a use.
        let (sink_time, element) = (sinks.domain_map()?.apply_range(&times)?, sinks.range_map()?);
        let accessors = |accesses: &UnionMap| element.apply_range(&accesses.reverse()?);
        let definite = accessors(&self.must_sources.union(&self.kills)?)?;
        let last_time = last_before(&definite.apply_range(&times)?, &sink_time, length)?;
        let at_last_time = last_time.apply_range(&times.reverse()?)?;
        let last = at_last_time.intersect(&definite)?;
        let unsourced = sinks.wrap()?.subtract(&last_time.domain()?)?;

        let (mut possible, mut tied) = (accessors(&self.may_sources)?, last.clone());
        if !possible.is_obviously_empty() {
            let earlier = possible.intersect(&sink_time.lex_gt(&times)?)?;
            tied = tied.union(&earlier.intersect(&at_last_time)?)?;
            possible = earlier
                .intersect(&last_time.lex_lt(&times)?)?
                .union(&earlier.intersect_domain(&unsourced)?)?;
        }
        // Of several sources at one time, any may be the last.
        let mut disturbed = possible.domain()?;
        if !tied.is_single_valued()? {
            let two = tied.range_product(&tied)?;
            disturbed = disturbed
                .union(&two.subtract_range(&tied.range()?.identity()?.wrap()?)?.domain()?)?;
        }
        let certain = last.intersect(&accessors(&self.must_sources)?)?;
        let tied = tied.intersect(&accessors(&self.must_sources.union(&self.may_sources)?)?)?;
        Ok(Flow {
            must: certain.subtract_domain(&disturbed)?.reverse()?.coalesce()?,
            may: tied.union(&possible)?.reverse()?.coalesce()?,
            must_no_source: unsourced.subtract(&disturbed)?.unwrap()?.coalesce()?,
            may_no_source: unsourced.unwrap()?.coalesce()?,
        })
    }
}

/// Returns, for each use, the greatest of its `candidates` that is less than its `own` time.
fn last_before(candidates: &UnionMap, own: &UnionMap, length: usize) -> Result<UnionMap, Error> {
    let time = Tuple::anonymous(length);
    let pairs = Map::universe(Space::map(time.clone(), time))?;
    let earlier_at = |level: usize| {
        let shared = (0..level).map(|position| Dim::input(position).equals(Dim::output(position)));
        pairs.constrain(Condition::all(shared) & Dim::output(level).lt(Dim::input(level)))
    };
    let levels = (0..length).rev().map(earlier_at).collect::<Result<Vec<_>, _>>()?;
    let mut last = Vec::new();
    for candidates in candidates.iter() {
        let mut open = own.extract(candidates.space())?;
        for earlier in &levels {
            let found = open.apply_range(earlier)?.intersect(&candidates)?;
            if found.is_empty()? {
                continue;
            }
            open = open.subtract_domain(&found.domain()?)?.coalesce()?;
            last.push(found.lexmax()?);
        }
    }
    Ok(last.into_iter().collect())
}

impl Flow {
    /// Maps a source instance to the sink instances that certainly see it.
    pub fn must_dependences(&self) -> Result<UnionMap, Error> {
        self.must.range_factor_domain()?.coalesce()
    }

    /// Maps a source instance to the sink instances that may see it.
    pub fn may_dependences(&self) -> Result<UnionMap, Error> {
        self.may.range_factor_domain()?.coalesce()
    }

    /// Like [`Flow::must_dependences`], with the element: `source -> [sink -> element]`.
    pub fn full_must_dependences(&self) -> &UnionMap {
        &self.must
    }

    /// Like [`Flow::may_dependences`], with the element: `source -> [sink -> element]`.
    pub fn full_may_dependences(&self) -> &UnionMap {
        &self.may
    }

    /// Returns the sink accesses that no source of any kind precedes.
    pub fn must_no_source(&self) -> &UnionMap {
        &self.must_no_source
    }

    /// Returns the sink accesses that no must-source and no kill precedes.
    pub fn may_no_source(&self) -> &UnionMap {
        &self.may_no_source
    }
}

impl FromStr for Dataflow {
    type Err = Error;

    fn from_str(text: &str) -> Result<Dataflow, Error> {
        let value = Value::read(text)?;
        let (key, order) = match value.parse_key("schedule_map")? {
            Some(times) => ("schedule_map", Order::Map(times)),
            None => ("schedule", Order::Tree(Schedule::from_yaml(value.require("schedule")?)?)),
        };
        value.allow(&["sink", "must_source", "may_source", "kill", key])?;
        let accesses = |key| Ok::<_, Error>(value.parse_key(key)?.unwrap_or_else(UnionMap::empty));
        Ok(Dataflow {
            sinks: value.require("sink")?.parse()?,
            must_sources: accesses("must_source")?,
            may_sources: accesses("may_source")?,
            kills: accesses("kill")?,
            order,
        })
    }
}
