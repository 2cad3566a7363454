//! The pairs of instances whose order must stay: they touch one element, and one of them writes it.
//!
//! The pairs of two statements are kept apart by *level*, the first common loop in which their
//! counters differ. So the pairs within one iteration of a loop are found without any set operation.

use std::cell::RefCell;
use std::rc::Rc;

use polyfold_codegen::Update;
use polyfold_scop::{Access, Scop, Statement};
use presburger::{Budget, Condition, Dim, Error, Map};

use crate::nest::{Loop, Piece};

/// A statement with more accesses than this has been unrolled or generated.
const MANY_ACCESSES: usize = 64;

pub(crate) struct Dependence {
    pub(crate) source: Rc<Piece>,
    pub(crate) target: Rc<Piece>,
    /// The loop that carries the pairs, or the number of common loops if none does.
    level: usize,
    is_carried: bool,
    pub(crate) pairs: Map,
    pub(crate) bond: Bond,
    /// What was found of each loop that it was asked about. The search asks again and again.
    answers: RefCell<Vec<Answer>>,
}

/// How tightly the two instances of a pair are bound.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Bond {
    /// They keep their order.
    Ordered,
    /// They are updates that may swap, but may not run at once.
    Commuting,
    /// They are such updates of a register, which may also run as lanes or jammed copies.
    Folding,
}

/// An access, and the update that it makes.
struct Touch<'a> {
    access: Access,
    update: Option<&'a Update>,
    folds: bool,
}

struct Answer {
    about: Loop,
    direction: Direction,
    /// The pairs within one iteration, once they were asked for.
    within: Option<Option<Rc<Dependence>>>,
}

/// Which ways a loop's iteration may change from source to target.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Direction {
    pub(crate) falls: bool,
    pub(crate) rises: bool,
}

impl Direction {
    pub(crate) fn moves(self) -> bool {
        self.falls || self.rises
    }
}

/// Tells whether a loop is judged by its iterations, and not only by its axis.
fn is_exact(each: &Loop) -> bool {
    each.block == 1 || each.is_judged_exactly
}

impl Dependence {
    /// Tells whether the two of a pair may swap.
    pub(crate) fn commutes(&self) -> bool {
        self.bond != Bond::Ordered
    }

    /// Returns its direction along a loop around both its ends.
    pub(crate) fn direction(&self, each: &Loop) -> Result<Direction, Error> {
        if let Some(direction) = self.direction_by_level(each) {
            return Ok(direction);
        }
        let index = self.answer(each)?;
        Ok(self.answers.borrow()[index].direction)
    }

    /// Returns at least those of its pairs that share an iteration of a loop, unless there are none.
    pub(crate) fn within_iteration(
        self: &Rc<Self>,
        each: &Loop,
    ) -> Result<Option<Rc<Self>>, Error> {
        if !is_exact(each) || !self.direction(each)?.moves() {
            return Ok(Some(Rc::clone(self)));
        }
        if each.block == 1 && self.direction_by_level(each).is_some() {
            return Ok(None);
        }
        let index = self.answer(each)?;
        if let Some(known) = &self.answers.borrow()[index].within {
            return Ok(known.clone());
        }
        let [from, to] = self.times(each)?;
        let together = self.pairs.intersect(&from.apply_range(&to.reverse()?)?)?;
        let within = self.narrowed(&self.source, &self.target, together)?;
        Ok(self.answers.borrow_mut()[index].within.insert(within).clone())
    }

    /// Returns its pairs between parts of its two ends, unless there are none.
    pub(crate) fn between(
        self: &Rc<Self>,
        source: &Rc<Piece>,
        target: &Rc<Piece>,
    ) -> Result<Option<Rc<Self>>, Error> {
        let [from, to] = [(source, &self.source), (target, &self.target)]
            .map(|(part, whole)| part.within().filter(|_| !Rc::ptr_eq(part, whole)));
        if from.is_none() && to.is_none() {
            return Ok(Some(Rc::clone(self)));
        }
        let pairs = from.map_or(Ok(self.pairs.clone()), |set| self.pairs.intersect_domain(set))?;
        let pairs = to.map_or(Ok(pairs.clone()), |set| pairs.intersect_range(set))?;
        self.narrowed(source, target, pairs)
    }

    /// Tells whether some pair meets a condition on its counters.
    pub(crate) fn allows(&self, condition: Condition) -> Result<bool, Error> {
        Ok(!self.pairs.constrain(condition)?.is_empty()?)
    }

    /// Tells whether the original loop of a counter carries it.
    pub(crate) fn is_carried_by(&self, counter: usize) -> bool {
        self.is_carried && self.level == counter
    }

    fn direction_by_level(&self, each: &Loop) -> Option<Direction> {
        let counter = each.counter().filter(|_| each.block == 1 || !each.is_judged_exactly)?;
        let rises = self.is_carried_by(counter);
        (counter < self.level || rises).then_some(Direction { falls: false, rises })
    }

    /// Returns the position of the answer about a loop, which is found if it is new.
    fn answer(&self, each: &Loop) -> Result<usize, Error> {
        let scale = |it: &Loop| if is_exact(it) { it.block } else { 1 };
        let is_same = |it: &Answer| it.about.axis.is(&each.axis) && scale(&it.about) == scale(each);
        if let Some(index) = self.answers.borrow().iter().position(is_same) {
            return Ok(index);
        }
        let direction = match each.counter().filter(|_| scale(each) == 1) {
            Some(counter) => {
                let (from, to) = (Dim::input(counter), Dim::output(counter));
                Direction { falls: self.allows(to.lt(from))?, rises: self.allows(to.gt(from))? }
            }
            None => {
                let [from, to] = self.times(each)?;
                let falls = !self.pairs.is_disjoint(&from.lex_gt(&to)?)?;
                let rises = !is_exact(each) || !self.pairs.is_disjoint(&from.lex_lt(&to)?)?;
                Direction { falls, rises }
            }
        };
        let mut answers = self.answers.borrow_mut();
        answers.push(Answer { about: each.clone(), direction, within: None });
        Ok(answers.len() - 1)
    }

    /// Returns what a loop is judged by, at each end.
    fn times(&self, each: &Loop) -> Result<[Map; 2], Error> {
        let time = |piece: &Piece| match is_exact(each) {
            true => each.iteration(piece)?.to_map(),
            false => each.axis.of(piece)?.to_map(),
        };
        Ok([time(&self.source)?, time(&self.target)?])
    }

    fn narrowed(
        &self,
        source: &Rc<Piece>,
        target: &Rc<Piece>,
        pairs: Map,
    ) -> Result<Option<Rc<Dependence>>, Error> {
        // A loop that no pair crosses is not crossed by fewer.
        let answers = self.answers.borrow();
        let still = answers.iter().filter(|it| !it.direction.moves());
        let still = still.map(|it| Answer {
            about: it.about.clone(),
            direction: it.direction,
            within: None,
        });
        let (source, target, answers) =
            (Rc::clone(source), Rc::clone(target), still.collect::<Vec<_>>());
        Ok((!pairs.is_empty()?).then(|| {
            Rc::new(Dependence { source, target, pairs, answers: answers.into(), ..*self })
        }))
    }
}

fn common_loops(a: &Statement, b: &Statement) -> usize {
    a.loops.iter().zip(&b.loops).take_while(|(a, b)| a == b).count()
}

/// Returns the dependences between statements in loops. Those outside all loops keep their place.
pub(crate) fn dependences(scop: &Scop, pieces: &[Rc<Piece>]) -> Result<Vec<Rc<Dependence>>, Error> {
    let accesses: Vec<_> =
        pieces.iter().map(|it| distinct_accesses(it)).collect::<Result<_, _>>()?;
    let mut found = Vec::new();
    for (source, from) in scop.statements.iter().enumerate() {
        for (target, to) in scop.statements.iter().enumerate() {
            let common = common_loops(from, to);
            if common == 0 && (source >= target || from.loops.is_empty() || to.loops.is_empty()) {
                continue;
            }
            for bond in [Bond::Ordered, Bond::Commuting, Bond::Folding] {
                let Some(mut open) = conflicts(&accesses[source], &accesses[target], bond)? else {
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
                        found.push(Rc::new(Dependence {
                            source: Rc::clone(&pieces[source]),
                            target: Rc::clone(&pieces[target]),
                            level,
                            is_carried: level < common,
                            pairs,
                            bond,
                            answers: RefCell::default(),
                        }));
                    }
                }
            }
        }
    }
    Ok(found)
}

/// Leaves out the accesses that a write, or an earlier read, stands for.
/// Accesses are compared in pairs, so in a long statement neighbours that adjoin become one.
fn distinct_accesses(piece: &Piece) -> Result<Vec<Touch<'_>>, Error> {
    let (accesses, profile) = (&piece.statement.accesses, &piece.profile);
    let (writes, reads): (Vec<_>, Vec<_>) =
        (0..accesses.len()).partition(|&at| accesses[at].is_write());
    let mut kept: Vec<Touch<'_>> = Vec::new();
    for at in writes.into_iter().chain(reads) {
        let (access, update) = (&accesses[at], profile.update_of(at));
        let mut ordered = kept.iter().filter(|it| it.update.is_none()).map(|it| &it.access);
        if update.is_some_and(|it| it.read == Some(at))
            || ordered.any(|other| {
                other.array == access.array && other.relation.is_obviously_equal(&access.relation)
            })
        {
            continue;
        }
        let is_alike = |other: &&mut Touch<'_>| {
            (other.access.array, other.access.kind) == (access.array, access.kind)
        };
        if accesses.len() > MANY_ACCESSES
            && let Some(last) = kept.iter_mut().rfind(is_alike)
            && let both = last.access.relation.union(&access.relation)?.coalesce()?
            && both.disjunct_count() <= last.access.relation.disjunct_count()
        {
            (last.access.relation, last.update) = (both, None);
        } else {
            kept.push(Touch { access: access.clone(), update, folds: profile.folds(at) });
        }
    }
    Ok(kept)
}

impl Touch<'_> {
    /// Returns the bond between instances that meet by the two accesses, if that binds them at all.
    fn bond_with(&self, other: &Touch<'_>) -> Option<Bond> {
        let commute = self.update.zip(other.update).is_some_and(|(a, b)| a.commutes_with(b));
        let (own, its) = (&self.access, &other.access);
        (own.array == its.array && (own.is_write() || its.is_write())).then_some(match commute {
            true if self.folds && other.folds => Bond::Folding,
            true => Bond::Commuting,
            false => Bond::Ordered,
        })
    }
}

/// Returns the pairs of instances that meet at an element with this bond.
fn conflicts(
    sources: &[Touch<'_>],
    targets: &[Touch<'_>],
    bond: Bond,
) -> Result<Option<Map>, Error> {
    // Paying ahead ends a hopeless case at once.
    if bond == Bond::Ordered && sources.len().min(targets.len()) > MANY_ACCESSES {
        Budget::charge(16 * (sources.len() * targets.len()) as u64)?;
    }
    let mut parts = Vec::new();
    for source in sources {
        for target in targets.iter().filter(|it| source.bond_with(it) == Some(bond)) {
            parts.push(source.access.relation.apply_range(&target.access.relation.reverse()?)?);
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
