//! Proves a schedule against dependences. It shares no code with the scheduler or the rewrites.
//!
//! A dependent pair is *open* at a node if no node above has told its two instances apart. The walk
//! carries the open pairs down the tree. A node may close a pair only by putting its source first,
//! and none may be open at a leaf. Each step is an exact test of emptiness, for all parameter values.

use std::fmt::{self, Display, Formatter};

use presburger::{Error, Map, Tuple, UnionMap, UnionSet};

use crate::code::Execution;
use crate::{Band, Branch, Node, Schedule};

/// The way in which a schedule is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// An instance never runs.
    Missing,
    /// An instance runs twice, or is not in the domain.
    Extra,
    /// The target of a dependence runs before its source.
    Reversed,
    /// Nothing orders the two ends of a dependence.
    Unordered,
    /// A band claims to be permutable, but a dependence goes backwards in a member.
    NotPermutable,
    /// A member claims to be coincident or its iterations independent, but a dependence crosses them.
    NotParallel,
}

/// A fault of a schedule, with instances that show it.
#[derive(Clone, Debug)]
pub struct Violation {
    fault: Fault,
    witness: UnionSet,
}

impl Violation {
    /// Returns what is wrong.
    pub fn fault(&self) -> Fault {
        self.fault
    }

    /// Returns instances, or wrapped pairs `[source -> target]`, that have the fault.
    pub fn witness(&self) -> &UnionSet {
        &self.witness
    }
}

impl Display for Violation {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let fault = match self.fault {
            Fault::Missing => "the schedule leaves out",
            Fault::Extra => "the schedule adds or repeats",
            Fault::Reversed => "the schedule reverses",
            Fault::Unordered => "the schedule does not order",
            Fault::NotPermutable => "a band is not permutable because of",
            Fault::NotParallel => "a loop is not parallel because of",
        };
        write!(f, "{fault} {}", self.witness)
    }
}

/// Returns a violation unless `schedule` runs each instance of `domain` once, runs the source of
/// each of the `dependences` before its target, and is right in what its bands claim.
///
/// Pairs outside the domain are ignored, as is an instance's dependence on itself. The instances
/// that an extension node adds are not judged and must not be in `domain`.
///
/// # Errors
///
/// Fails if the tree is malformed or the budget runs out.
pub fn check_schedule(
    schedule: &Schedule,
    domain: &UnionSet,
    dependences: &UnionMap,
) -> Result<Option<Violation>, Error> {
    let verdict = || {
        let stand_in = stand_ins(schedule.root(), schedule.domain())?;
        let scheduled = stand_in.domain()?;
        forbid(Fault::Missing, domain.subtract(&scheduled)?)?;
        forbid(Fault::Extra, scheduled.subtract(domain)?)?;
        let open = dependences.intersect_domain(domain)?.intersect_range(domain)?;
        walk(schedule.root(), schedule.domain(), open, &[])
    };
    match verdict() {
        Ok(()) => Ok(None),
        Err(Stop::Wrong(violation)) => Ok(Some(violation)),
        Err(Stop::Failed(error)) => Err(error),
    }
}

enum Stop {
    Wrong(Violation),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

fn forbid(fault: Fault, witness: UnionSet) -> Result<(), Stop> {
    if witness.is_empty()? { Ok(()) } else { Err(Stop::Wrong(Violation { fault, witness })) }
}

fn expands(node: &Node) -> bool {
    node.any(&|node| matches!(node, Node::Expansion { .. }))
}

/// Maps each instance that runs below `node` to the one of `instances` that stands for it there.
fn stand_ins(node: &Node, instances: &UnionSet) -> Result<UnionMap, Error> {
    match node {
        _ if !expands(node) => instances.identity(),
        Node::Expansion { expansion, child, .. } => {
            let groups = expansion.intersect_domain(instances)?;
            stand_ins(child, &groups.range()?)?.apply_range(&groups.reverse()?)
        }
        Node::Sequence(branches) | Node::Set(branches) => {
            branches.iter().try_fold(UnionMap::empty(), |all, branch| {
                all.union(&stand_ins(&branch.node, &instances.intersect(&branch.filter)?)?)
            })
        }
        _ => stand_ins(node.children()[0], instances),
    }
}

/// `outer` holds the members of the bands above, as maps from `instances`.
fn walk(node: &Node, instances: &UnionSet, open: UnionMap, outer: &[UnionMap]) -> Result<(), Stop> {
    match node {
        Node::Leaf => forbid(Fault::Unordered, open.subtract(&open.domain()?.identity()?)?.wrap()?),
        Node::Band(band, child) => {
            let (open, members) = walk_band(band, child, instances, open)?;
            walk(child, instances, open, &[outer, &members].concat())
        }
        Node::Sequence(branches) => walk_branches(branches, true, instances, &open, outer),
        Node::Set(branches) => walk_branches(branches, false, instances, &open, outer),
        Node::Filter(filter, child) => {
            forbid(Fault::Missing, instances.subtract(filter)?)?;
            walk(child, instances, open, outer)
        }
        Node::Guard(guard, child) => {
            let times =
                outer.iter().try_fold(UnionMap::from_domain(instances)?, |times, member| {
                    times.flat_range_product(member)
                })?;
            let passed = match guard.dim(presburger::DimKind::Set) {
                0 => times.intersect_params(&guard.params()?)?,
                length => {
                    times.intersect_range(&guard.with_tuple(Tuple::anonymous(length))?.into())?
                }
            };
            forbid(Fault::Missing, instances.subtract(&passed.domain()?)?)?;
            walk(child, instances, open, outer)
        }
        Node::Mark(_, child) | Node::Context(_, child) | Node::Extension(_, child) => {
            walk(child, instances, open, outer)
        }
        Node::Expansion { expansion, child, .. } => {
            let group_of = expansion.intersect_domain(instances)?.reverse()?;
            let expanded = group_of.domain()?;
            let two_groups =
                group_of.reverse()?.apply_range(&group_of)?.subtract(&instances.identity()?)?;
            forbid(Fault::Extra, two_groups.wrap()?)?;
            let outer = outer
                .iter()
                .map(|member| group_of.apply_range(member))
                .collect::<Result<Vec<_>, _>>()?;
            walk(child, &expanded, open, &outer)
        }
    }
}

/// Returns the pairs that the band leaves open, and its members as maps.
fn walk_band(
    band: &Band,
    child: &Node,
    instances: &UnionSet,
    entering: UnionMap,
) -> Result<(UnionMap, Vec<UnionMap>), Stop> {
    let stand_in = expands(child).then(|| stand_ins(child, instances)).transpose()?;
    let (mut open, mut members) = (entering.clone(), Vec::new());
    for member in &band.members {
        // The map lacks the instances whose value is a fraction, and no iteration runs those.
        let own = member.function.to_map()?;
        forbid(Fault::Missing, instances.subtract(&own.domain()?)?)?;
        let value =
            stand_in.as_ref().map_or(Ok(own.clone()), |stand_in| stand_in.apply_range(&own))?;
        let moving = |pairs: &UnionMap, order: Order| select(pairs, &value, order);
        forbid(Fault::Reversed, moving(&open, Map::lex_gt)?.wrap()?)?;
        if band.permutable || member.coincident {
            let fault = if band.permutable { Fault::NotPermutable } else { Fault::NotParallel };
            forbid(fault, moving(&entering, Map::lex_gt)?.wrap()?)?;
        }
        if member.coincident || member.execution != Execution::Sequential {
            forbid(
                Fault::NotParallel,
                moving(if member.coincident { &entering } else { &open }, Map::lex_lt)?.wrap()?,
            )?;
        } else {
            open = moving(&open, |source, target| source.apply_range(&target.reverse()?))?;
        }
        members.push(own);
    }
    Ok((open, members))
}

/// Relates the instances of two statements by their values.
type Order = fn(&Map, &Map) -> Result<Map, Error>;

/// Returns the `pairs` whose values are in the given order.
fn select(pairs: &UnionMap, value: &UnionMap, order: Order) -> Result<UnionMap, Error> {
    let mut selected = Vec::new();
    for pairs in pairs.iter() {
        let values = |tuple: Option<&Tuple>| {
            value.extract(&presburger::Space::map(
                tuple.cloned().unwrap_or(Tuple::anonymous(0)),
                Tuple::anonymous(1),
            ))
        };
        let (source, target) =
            (values(pairs.space().domain_tuple())?, values(pairs.space().range_tuple())?);
        let found = pairs.intersect(&order(&source, &target)?)?;
        if !found.is_empty()? {
            selected.push(found);
        }
    }
    Ok(selected.into_iter().collect())
}

fn walk_branches(
    branches: &[Branch],
    ordered: bool,
    instances: &UnionSet,
    open: &UnionMap,
    outer: &[UnionMap],
) -> Result<(), Stop> {
    let (mut left, mut earlier) = (instances.clone(), UnionSet::empty());
    for branch in branches {
        let own = instances.intersect(&branch.filter)?;
        forbid(Fault::Extra, own.subtract(&left)?)?;
        left = left.subtract(&branch.filter)?;
        let running = if expands(&branch.node) {
            stand_ins(&branch.node, &own)?.domain()?
        } else {
            own.clone()
        };
        let leaving = open.intersect_domain(&running)?;
        forbid(
            if ordered { Fault::Reversed } else { Fault::Unordered },
            leaving.intersect_range(&earlier)?.wrap()?,
        )?;
        if !ordered {
            forbid(
                Fault::Unordered,
                open.intersect_domain(&earlier)?.intersect_range(&running)?.wrap()?,
            )?;
        }
        walk(&branch.node, &own, leaving.intersect_range(&running)?, outer)?;
        earlier = earlier.union(&running)?;
    }
    forbid(Fault::Missing, left)
}
