//! Finds a schedule that keeps given dependences (Bondhugula et al., "A practical automatic
//! polyhedral parallelizer and locality optimizer", 2008; Verdoolaege and Janssens, "Scheduling for
//! PPCG", 2017).
//!
//! The statements form a graph whose edges are the pairs of instances that no outer node has
//! ordered. Unconnected parts become a set node. Strongly connected components are fused where a
//! common [`band`] costs neither depth nor parallelism, and become a sequence otherwise. A
//! component that admits no band gets one loop that carries as many dependences as possible
//! (Feautrier, "Some efficient solutions to the affine scheduling problem, part II", 1992). Every
//! step shrinks the graph or fixes a further dimension of a statement, so the recursion ends.

mod band;
mod graph;
mod program;

use std::str::FromStr;

use presburger::{Error, Map, Set, Tuple, UnionMap, UnionSet};

use crate::yaml::Value;
use crate::{Band, Branch, Member, Node, Schedule, invalid};
use band::Row;
use graph::{Graph, Kind};

/// The constraints on a schedule, and the options of the search for one.
///
/// Each relation maps a source instance to a target instance. `FromStr` reads isl's YAML for
/// schedule constraints, and keeps its `conditional_validity` pairs whatever the `condition`.
#[derive(Clone, Debug)]
pub struct Scheduler {
    domain: UnionSet,
    context: Option<Set>,
    validity: UnionMap,
    proximity: Option<UnionMap>,
    coincidence: Option<UnionMap>,
    algorithm: Algorithm,
    fusion: Fusion,
    outer_coincidence: bool,
    parametric_shifts: bool,
    max_coefficient: Option<u64>,
    max_constant: Option<u64>,
}

/// What the scheduler looks for first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// Deep permutable bands with short distances, which suit tiling.
    #[default]
    Pluto,
    /// Loops that carry dependences as early as possible, which leave the inner loops parallel.
    Feautrier,
}

/// When statements that could run one after another share their loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fusion {
    /// Never.
    Minimal,
    /// If a proximity pair joins them, and the common band is as deep and as parallel as their own.
    #[default]
    Balanced,
    /// Whenever there is a common loop.
    Maximal,
}

impl Scheduler {
    /// Starts with the instances to schedule, and no constraint.
    pub fn new(domain: UnionSet) -> Scheduler {
        Scheduler {
            domain,
            context: None,
            validity: UnionMap::empty(),
            proximity: None,
            coincidence: None,
            algorithm: Algorithm::default(),
            fusion: Fusion::default(),
            outer_coincidence: false,
            parametric_shifts: true,
            max_coefficient: None,
            max_constant: None,
        }
    }

    /// Asks for a schedule that is right only for the parameter values in `context`.
    #[must_use]
    pub fn context(self, context: Set) -> Scheduler {
        Scheduler { context: Some(context), ..self }
    }

    /// Sets the pairs whose source must run before their target.
    #[must_use]
    pub fn validity(self, validity: UnionMap) -> Scheduler {
        Scheduler { validity, ..self }
    }

    /// Sets the pairs that should run close to each other. By default these are the validity pairs.
    #[must_use]
    pub fn proximity(self, proximity: UnionMap) -> Scheduler {
        Scheduler { proximity: Some(proximity), ..self }
    }

    /// Sets the pairs that should share an iteration; a member in which all do is marked
    /// coincident. By default these are the validity pairs, so that coincident means parallel.
    #[must_use]
    pub fn coincidence(self, coincidence: UnionMap) -> Scheduler {
        Scheduler { coincidence: Some(coincidence), ..self }
    }

    /// Chooses the algorithm.
    #[must_use]
    pub fn algorithm(self, algorithm: Algorithm) -> Scheduler {
        Scheduler { algorithm, ..self }
    }

    /// Chooses how eagerly loops are fused.
    #[must_use]
    pub fn fusion(self, fusion: Fusion) -> Scheduler {
        Scheduler { fusion, ..self }
    }

    /// Prefers distributing, or carrying dependences, to a band whose first member is not coincident.
    #[must_use]
    pub fn outer_coincidence(self, outer_coincidence: bool) -> Scheduler {
        Scheduler { outer_coincidence, ..self }
    }

    /// Tells whether the members of a permutable band may involve parameters, as they may by default.
    #[must_use]
    pub fn parametric_shifts(self, parametric_shifts: bool) -> Scheduler {
        Scheduler { parametric_shifts, ..self }
    }

    /// Bounds the magnitude of the coefficients in permutable bands.
    #[must_use]
    pub fn max_coefficient(self, bound: u64) -> Scheduler {
        Scheduler { max_coefficient: Some(bound), ..self }
    }

    /// Bounds the constant terms in permutable bands.
    #[must_use]
    pub fn max_constant(self, bound: u64) -> Scheduler {
        Scheduler { max_constant: Some(bound), ..self }
    }

    /// Returns a tree that gives the instances of each statement distinct times and keeps the validity pairs.
    ///
    /// # Errors
    ///
    /// Fails if no affine schedule is found, as when the pairs form a cycle, or if the budget runs out.
    pub fn compute(&self) -> Result<Schedule, Error> {
        let domain = self
            .context
            .as_ref()
            .map_or(Ok(self.domain.clone()), |context| self.domain.intersect_params(context))?;
        let relations = [
            (Kind::Proximity, self.proximity.as_ref()),
            (Kind::Coincidence, self.coincidence.as_ref()),
        ];
        Ok(Schedule::new(
            self.domain.clone(),
            self.tree(&Graph::new(&domain, &self.validity, relations)?)?,
        ))
    }

    fn tree(&self, graph: &Graph) -> Result<Node, Error> {
        let parts = graph.connected_parts()?;
        if parts.len() > 1 {
            return Ok(Node::Set(self.branches(graph, &parts)?));
        }
        let components = graph.strong_components()?;
        let wants_band = graph.freedom() > 0
            && (self.algorithm == Algorithm::Pluto || !graph.has(Kind::Validity));
        if wants_band && components.len() > 1 && self.fusion == Fusion::Balanced {
            return self.clustered(graph, components);
        }
        let may_fuse = components.len() == 1 || self.fusion == Fusion::Maximal;
        self.below(
            graph,
            if wants_band && may_fuse { band::permutable(graph, self)? } else { Vec::new() },
        )
    }

    /// Returns the tree that starts with `rows`. Without any, it makes progress in another way.
    fn below(&self, graph: &Graph, rows: Vec<Row>) -> Result<Node, Error> {
        if !rows.is_empty() {
            return self.band(graph, &rows, true);
        }
        let components = graph.strong_components()?;
        if components.len() > 1 {
            return Ok(Node::Sequence(self.branches(graph, &components)?));
        }
        if graph.has(Kind::Validity) {
            let row = band::carrying(graph)?.ok_or_else(|| {
                invalid(format!(
                    "no affine schedule keeps the validity pairs among {}",
                    graph.instances()
                ))
            })?;
            return self.band(graph, &[row], false);
        }
        match graph.freedom() {
            0 => Ok(Node::Leaf),
            // Only options stood in the way of a band.
            _ => self.band(graph, &[band::any_independent(graph)], false),
        }
    }

    fn band(&self, graph: &Graph, rows: &[Row], permutable: bool) -> Result<Node, Error> {
        let member = |row: &Row| {
            Ok(Member { coincident: row.coincident, ..Member::new(graph.function(row)?) })
        };
        let members = rows.iter().map(member).collect::<Result<_, Error>>()?;
        Ok(Band { members, permutable, isolated: None }.above(self.tree(&graph.after(rows)?)?))
    }

    fn branches(&self, graph: &Graph, groups: &[Vec<usize>]) -> Result<Vec<Branch>, Error> {
        let branch = |part: Graph| Ok(Branch { filter: part.instances(), node: self.tree(&part)? });
        groups.iter().map(|group| branch(graph.part(group))).collect()
    }

    /// Fuses each component with the cluster before it, if that loses nothing. Neighbours in a
    /// topological order can be fused without creating a cycle.
    fn clustered(&self, graph: &Graph, components: Vec<Vec<usize>>) -> Result<Node, Error> {
        let parallel = |rows: &[Row]| rows.iter().filter(|row| row.coincident).count();
        let mut clusters: Vec<(Vec<usize>, Vec<Row>)> = Vec::new();
        for component in components {
            let own = band::permutable(&graph.part(&component), self)?;
            if let Some((cluster, rows)) = clusters
                .last_mut()
                .filter(|(cluster, _)| graph.joins(Kind::Proximity, cluster, &component))
            {
                let members = [&cluster[..], &component].concat();
                let fused = band::permutable(&graph.part(&members), self)?;
                let keeps =
                    |part: &[Row]| fused.len() >= part.len() && parallel(&fused) >= parallel(part);
                if !fused.is_empty() && keeps(rows) && keeps(&own) {
                    (*cluster, *rows) = (members, fused);
                    continue;
                }
            }
            clusters.push((component, own));
        }
        let branches = clusters.into_iter().map(|(cluster, rows)| {
            let part = graph.part(&cluster);
            Ok(Branch { filter: part.instances(), node: self.below(&part, rows)? })
        });
        Ok(match <[Branch; 1]>::try_from(branches.collect::<Result<Vec<_>, Error>>()?) {
            Ok([only]) => only.node,
            Err(branches) => Node::Sequence(branches),
        })
    }
}

impl FromStr for Scheduler {
    type Err = Error;

    fn from_str(text: &str) -> Result<Scheduler, Error> {
        let value = Value::read(text)?;
        value.allow(&[
            "domain",
            "context",
            "validity",
            "proximity",
            "coincidence",
            "condition",
            "conditional_validity",
        ])?;
        let pairs = |key| Ok::<_, Error>(value.parse_key(key)?.unwrap_or_else(UnionMap::empty));
        let scheduler = Scheduler {
            context: value.parse_key("context")?,
            ..Scheduler::new(value.require("domain")?.parse()?)
        };
        Ok(scheduler
            .validity(pairs("validity")?.union(&untagged(&pairs("conditional_validity")?)?)?)
            .proximity(pairs("proximity")?)
            .coincidence(pairs("coincidence")?))
    }
}

/// Drops the tags from pairs of the form `[S[] -> tag[]] -> [T[] -> tag[]]`.
fn untagged(pairs: &UnionMap) -> Result<UnionMap, Error> {
    let is_tagged = |pairs: &Map| pairs.space().domain_tuple().and_then(Tuple::factors).is_some();
    pairs
        .iter()
        .map(|pairs| if is_tagged(&pairs) { pairs.factor_domain() } else { Ok(pairs) })
        .collect()
}
