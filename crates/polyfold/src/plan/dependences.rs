//! The pairs of instances whose order must stay: they touch one element, and one of them writes it.
//!
//! The pairs of two statements are kept apart by *level*, the first common loop in which their
//! counters differ. So the pairs within one iteration of a loop are found without any set operation.

use std::cell::Cell;
use std::rc::Rc;

use polyfold_scop::{Access, Statement};
use presburger::{Budget, Condition, Dim, Error, Map};

use super::Region;

/// A statement with more accesses than this has been unrolled or generated.
const MANY_ACCESSES: usize = 64;

pub(super) struct Dependence {
    pub(super) source: usize,
    pub(super) target: usize,
    /// The loop that carries the pairs, or the number of common loops if none does.
    pub(super) level: usize,
    pub(super) pairs: Map,
    /// Whether the two of a pair may swap, as updates of a reduction. They still may not run at once.
    pub(super) commutes: bool,
    directions: Vec<Cell<Option<Direction>>>,
}

/// Which ways a counter may change from source to target.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Direction {
    pub(super) falls: bool,
    pub(super) rises: bool,
}

impl Direction {
    pub(super) fn moves(self) -> bool {
        self.falls || self.rises
    }
}

impl Dependence {
    /// Returns the direction in one of the common loops.
    pub(super) fn direction(&self, counter: usize) -> Result<Direction, Error> {
        if counter <= self.level {
            return Ok(Direction { falls: false, rises: counter == self.level });
        }
        if let Some(known) = self.directions[counter].get() {
            return Ok(known);
        }
        let (from, to) = (Dim::input(counter), Dim::output(counter));
        let direction =
            Direction { falls: self.allows(to.lt(from))?, rises: self.allows(to.gt(from))? };
        self.directions[counter].set(Some(direction));
        Ok(direction)
    }

    pub(super) fn allows(&self, condition: Condition) -> Result<bool, Error> {
        Ok(!self.pairs.constrain(condition)?.is_empty()?)
    }

    /// Returns the dependence of only some of the pairs, unless there are none.
    pub(super) fn narrowed(&self, pairs: Map) -> Result<Option<Rc<Dependence>>, Error> {
        // A counter that never changed does not change in fewer pairs.
        let kept =
            |known: &Cell<Option<Direction>>| Cell::new(known.get().filter(|it| !it.moves()));
        let directions = self.directions.iter().map(kept).collect();
        Ok((!pairs.is_empty()?).then(|| Rc::new(Dependence { pairs, directions, ..*self })))
    }
}

pub(super) fn common_loops(a: &Statement, b: &Statement) -> usize {
    a.loops.iter().zip(&b.loops).take_while(|(a, b)| a == b).count()
}

/// Returns the dependences between statements in loops. Those outside all loops keep their place.
pub(super) fn dependences(region: &Region<'_>) -> Result<Vec<Rc<Dependence>>, Error> {
    let scop = &region.scop;
    let accesses: Vec<_> =
        scop.statements.iter().map(distinct_accesses).collect::<Result<_, _>>()?;
    let mut found = Vec::new();
    for (source, from) in scop.statements.iter().enumerate() {
        for (target, to) in scop.statements.iter().enumerate() {
            let common = common_loops(from, to);
            if common == 0 && (source >= target || from.loops.is_empty() || to.loops.is_empty()) {
                continue;
            }
            let [own, other] = [source, target].map(|at| region.profiles[at].reduction.as_ref());
            let are_alike = own.zip(other).is_some_and(|(own, other)| own.commutes_with(other));
            for commutes in [false, true] {
                let select = |a: &Access, b: &Access| {
                    commutes == (are_alike && a.is_write() && b.is_write())
                };
                let Some(mut open) = conflicts(&accesses[source], &accesses[target], select)?
                else {
                    continue;
                };
                open = open.intersect_params(&scop.context)?;
                for level in 0..common + usize::from(source < target) {
                    let mut pairs = open.clone();
                    if level < common {
                        let (from, to) = (Dim::input(level), Dim::output(level));
                        (pairs, open) =
                            (open.constrain(from.lt(to))?, open.constrain(from.equals(to))?);
                    }
                    if !pairs.is_empty()? {
                        let directions = vec![Cell::new(None); common];
                        let new = Dependence { source, target, level, pairs, commutes, directions };
                        found.push(Rc::new(new));
                    }
                }
            }
        }
    }
    Ok(found)
}

/// Leaves out the accesses that a write, or an earlier read, stands for.
/// Accesses are compared in pairs, so in a long statement neighbours that adjoin become one.
fn distinct_accesses(statement: &Statement) -> Result<Vec<Access>, Error> {
    let (writes, reads): (Vec<_>, Vec<_>) =
        statement.accesses.iter().partition(|access| access.is_write());
    let mut kept: Vec<Access> = Vec::new();
    for access in writes.into_iter().chain(reads) {
        if kept.iter().any(|other| {
            other.array == access.array && other.relation.is_obviously_equal(&access.relation)
        }) {
            continue;
        }
        let is_alike =
            |other: &&mut Access| (other.array, other.kind) == (access.array, access.kind);
        if statement.accesses.len() > MANY_ACCESSES
            && let Some(last) = kept.iter_mut().rfind(is_alike)
            && let both = last.relation.union(&access.relation)?.coalesce()?
            && both.disjunct_count() <= last.relation.disjunct_count()
        {
            last.relation = both;
        } else {
            kept.push(access.clone());
        }
    }
    Ok(kept)
}

fn conflicts(
    sources: &[Access],
    targets: &[Access],
    select: impl Fn(&Access, &Access) -> bool,
) -> Result<Option<Map>, Error> {
    // Paying ahead ends a hopeless case at once.
    if sources.len().min(targets.len()) > MANY_ACCESSES {
        Budget::charge(16 * (sources.len() * targets.len()) as u64)?;
    }
    let mut parts = Vec::new();
    for source in sources {
        for target in targets.iter().filter(|target| {
            target.array == source.array
                && (source.is_write() || target.is_write())
                && select(source, target)
        }) {
            parts.push(source.relation.apply_range(&target.relation.reverse()?)?);
        }
    }
    (!parts.is_empty()).then(|| unite(&parts)).transpose()
}

/// Unites by halves, since each union looks at all the disjuncts of both sides.
fn unite(parts: &[Map]) -> Result<Map, Error> {
    match parts.split_at(parts.len() / 2) {
        ([], [only]) => Ok(only.clone()),
        (left, right) => unite(left)?.union(&unite(right)?),
    }
}
