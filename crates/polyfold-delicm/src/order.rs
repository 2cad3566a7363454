//! The order in which the original code runs, down to single accesses.
//!
//! Two instances are ordered by the first shared loop in which their counters differ, and by the
//! text if there is none. Working on pairs of statements keeps each relation to one disjunct for
//! each shared loop, and to the dimensions of those two statements.

use std::cell::RefCell;

use hashbrown::HashMap;
use polyfold_ir::LoopId;
use polyfold_scop::Scop;
use presburger::{Condition, Dim, Expr, Map, Set, Space, Tuple};

use crate::Result;

/// A place in the text. Points compare as the text has them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Point {
    pub(crate) statement: usize,
    pub(crate) step: usize,
}

impl Point {
    /// Where a statement reads its scalars.
    pub(crate) fn start(statement: usize) -> Point {
        Point { statement, step: 0 }
    }
}

/// Where to look from an instance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Past,
    Future,
}

/// The part of a search's answer that one candidate gives.
pub(crate) struct Nearest {
    pub(crate) candidate: usize,
    /// From the instances that asked to the one instance of the candidate that is nearest.
    pub(crate) instances: Map,
    /// The number of outer loops in which both ends are always in the same iteration.
    pub(crate) depth: usize,
}

/// One disjunct of the order: the first `equal` counters agree, and then either the next counter
/// or the text decides.
#[derive(Clone, Copy)]
struct Level {
    equal: usize,
    carried: bool,
}

impl Level {
    fn condition(self, direction: Direction) -> Condition {
        let same = (0..self.equal).map(|at| Dim::input(at).equals(Dim::output(at)));
        let (from, to) = (Dim::input(self.equal), Dim::output(self.equal));
        let step = self.carried.then(|| match direction {
            Direction::Past => Expr::from(to).lt(from),
            Direction::Future => Expr::from(from).lt(to),
        });
        Condition::all(same.chain(step))
    }
}

pub(crate) struct Order {
    tuples: Vec<Tuple>,
    loops: Vec<Vec<LoopId>>,
    before: RefCell<HashMap<(usize, usize, bool), Map>>,
}

impl Order {
    pub(crate) fn new(scop: &Scop) -> Order {
        let statements = scop.statements.iter();
        Order {
            tuples: (statements.clone())
                .map(|s| Tuple::named(s.id.clone(), s.loops.len()))
                .collect(),
            loops: statements.map(|s| s.loops.clone()).collect(),
            before: RefCell::default(),
        }
    }

    pub(crate) fn depth(&self, statement: usize) -> usize {
        self.loops[statement].len()
    }

    /// The number of loops around both statements.
    pub(crate) fn shared(&self, a: usize, b: usize) -> usize {
        let pairs = self.loops[a].iter().zip(&self.loops[b]);
        pairs.take_while(|(a, b)| a == b).count()
    }

    /// Relates the instances of a statement to the tuples that start with the same `equal` values.
    pub(crate) fn same_prefix(&self, statement: usize, to: Tuple, equal: usize) -> Result<Map> {
        let level = Level { equal, carried: false };
        self.relate(statement, to, level.condition(Direction::Future))
    }

    /// The pairs of instances in the same iteration of all shared loops.
    pub(crate) fn same_iteration(&self, a: usize, b: usize) -> Result<Map> {
        self.same_prefix(a, self.tuples[b].clone(), self.shared(a, b))
    }

    fn relate(&self, statement: usize, to: Tuple, condition: Condition) -> Result<Map> {
        Map::universe(Space::map(self.tuples[statement].clone(), to))?.constrain(condition)
    }

    /// The pairs of instances in which `a` runs strictly before `b`.
    pub(crate) fn before(&self, a: Point, b: Point) -> Result<Map> {
        let key = (a.statement, b.statement, a < b);
        if let Some(known) = self.before.borrow().get(&key) {
            return Ok(known.clone());
        }
        let shared = self.shared(a.statement, b.statement);
        // Where the text agrees, the last two levels are one: the innermost counter may be equal.
        let strict = if a < b { shared.saturating_sub(1) } else { shared };
        let carried = |equal| Level { equal, carried: true }.condition(Direction::Future);
        let last = (a < b).then(|| {
            let same = Level { equal: strict, carried: false }.condition(Direction::Future);
            match shared {
                0 => same,
                _ => same & Expr::from(Dim::input(strict)).le(Dim::output(strict)),
            }
        });
        let condition = Condition::any((0..strict).map(carried).chain(last));
        let pairs = self.relate(a.statement, self.tuples[b.statement].clone(), condition)?;
        self.before.borrow_mut().insert(key, pairs.clone());
        Ok(pairs)
    }

    /// From each instance to a time point for it: places in the text alternate with counters, and
    /// the step comes last. Steps are two apart, so the zone after one is not named like another.
    pub(crate) fn time(&self, point: Point) -> Result<Map> {
        let Point { statement, step } = point;
        let deepest = self.loops.iter().map(Vec::len).max().unwrap_or(0);
        let depth = self.depth(statement);
        // A loop has the place of its first statement.
        let place = |level: usize| {
            let first = (0..statement).find(|&other| self.shared(other, statement) > level);
            Expr::from(first.unwrap_or(statement))
        };
        let counter = |level| match level < depth {
            true => Expr::from(Dim::input(level)),
            false => Expr::from(0),
        };
        let loops = (0..deepest).flat_map(|level| [place(level), counter(level)]);
        let time = loops.chain([Expr::from(statement), Expr::from(2 * step)]);
        let equal = time.enumerate().map(|(at, e)| e.equals(Dim::output(at)));
        self.relate(statement, Tuple::anonymous(2 * deepest + 2), Condition::all(equal))
    }

    /// Finds, for each of the `instances` at `point`, the last instance of any candidate before it
    /// or the first after it. With writes as candidates these are its reaching definitions.
    ///
    /// The levels are tried from the inside out (Maslov, 1994). An answer at one level is nearer
    /// than any at the next, so most searches end after a level or two.
    pub(crate) fn nearest(
        &self,
        point: Point,
        instances: &Set,
        direction: Direction,
        candidates: &[(Point, Set)],
    ) -> Result<Vec<Nearest>> {
        let mut open = instances.clone();
        let mut found = Vec::new();
        let depth = self.depth(point.statement);
        let levels = (0..=2 * depth).rev().map(|at| Level { equal: at / 2, carried: at % 2 == 1 });
        for level in levels {
            let mut rivals = Vec::new();
            for (candidate, (other, theirs)) in candidates.iter().enumerate() {
                let shared = self.shared(point.statement, other.statement);
                let applies = match (level.carried, direction) {
                    (true, _) => shared > level.equal,
                    (false, Direction::Past) => shared == level.equal && *other < point,
                    (false, Direction::Future) => shared == level.equal && *other > point,
                };
                if !applies {
                    continue;
                }
                let to = self.tuples[other.statement].clone();
                let pairs = self.relate(point.statement, to, level.condition(direction))?;
                let pairs = pairs.intersect_domain(&open)?.intersect_range(theirs)?;
                if pairs.is_empty()? {
                    continue;
                }
                let instances = match direction {
                    _ if self.depth(other.statement) == level.equal => pairs,
                    Direction::Past => pairs.lexmax()?,
                    Direction::Future => pairs.lexmin()?,
                };
                rivals.push((candidate, instances));
            }
            for (candidate, instances) in &rivals {
                open = open.subtract(&instances.domain()?)?;
                let mut won = instances.clone();
                for (rival, theirs) in rivals.iter().filter(|(rival, _)| rival != candidate) {
                    let (ours, rival) = (candidates[*candidate].0, candidates[*rival].0);
                    let farther = match direction {
                        Direction::Past => self.before(ours, rival)?.reverse()?,
                        Direction::Future => self.before(rival, ours)?,
                    };
                    let lost = won.intersect(&theirs.apply_range(&farther)?)?;
                    won = won.subtract_domain(&lost.domain()?)?;
                }
                if !won.is_empty()? {
                    let (candidate, depth) = (*candidate, level.equal);
                    found.push(Nearest { candidate, instances: won.coalesce()?, depth });
                }
            }
            if !rivals.is_empty() && open.is_empty()? {
                break;
            }
        }
        Ok(found)
    }
}
