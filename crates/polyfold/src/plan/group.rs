//! The statements that are still to be arranged inside the loops chosen so far.

use std::rc::Rc;

use polyfold_scop::{ArrayId, ArrayKind, Statement};
use presburger::{Condition, Dim, Error};

use super::Region;
use super::dependences::{Dependence, common_loops};
use super::nest::{Loop, Nest, Part};
use super::profile::Profile;

#[derive(Clone)]
pub(super) struct Group<'a> {
    pub(super) region: &'a Region<'a>,
    /// In the order of the text, and of different statements.
    pub(super) parts: Vec<Part>,
    /// At least the pairs that share an iteration of the loops `outer`.
    pub(super) dependences: Vec<Rc<Dependence>>,
    pub(super) outer: Vec<Loop>,
    /// The number of original loops that are among `outer`. They are the first ones.
    pub(super) depth: usize,
}

impl<'a> Group<'a> {
    pub(super) fn new(region: &'a Region<'a>, dependences: Vec<Rc<Dependence>>) -> Group<'a> {
        let parts = (0..region.scop.statements.len()).map(Part::whole).collect();
        Group { region, parts, dependences, outer: Vec::new(), depth: 0 }
    }

    pub(super) fn statement(&self, part: &Part) -> &'a Statement {
        &self.region.scop.statements[part.statement]
    }

    pub(super) fn profile(&self, part: &Part) -> &'a Profile {
        &self.region.profiles[part.statement]
    }

    pub(super) fn profiles(&self) -> impl Iterator<Item = &'a Profile> {
        self.parts.iter().map(|part| self.profile(part))
    }

    /// Returns the first of the parts that lie in the most loops.
    pub(super) fn deepest(&self) -> &Part {
        let parts = self.parts.iter().rev();
        parts.max_by_key(|part| self.statement(part).loops.len()).expect("a group has a part")
    }

    /// Returns the number of loops around the deepest part.
    pub(super) fn greatest_depth(&self) -> usize {
        self.statement(self.deepest()).loops.len()
    }

    /// Returns the number of loops that all parts lie in.
    pub(super) fn common_depth(&self) -> usize {
        common_loops(
            self.statement(&self.parts[0]),
            self.statement(&self.parts[self.parts.len() - 1]),
        )
    }

    /// Names the statements, for a description.
    pub(super) fn names(&self) -> String {
        self.parts.iter().map(|part| self.statement(part).id.name()).collect::<Vec<_>>().join(", ")
    }

    fn of(&self, parts: &[Part]) -> Group<'a> {
        let has = |statement| parts.iter().any(|part| part.statement == statement);
        let dependences = self
            .dependences
            .iter()
            .filter(|it| has(it.source) && has(it.target))
            .cloned()
            .collect();
        Group { parts: parts.to_vec(), dependences, outer: self.outer.clone(), ..*self }
    }

    /// Returns the group of the given parts, which restrict this one's.
    pub(super) fn restricted(&self, parts: &[Part]) -> Result<Group<'a>, Error> {
        Ok(Group { dependences: self.between(parts, parts)?, ..self.of(parts) })
    }

    /// Returns the dependences from instances of `sources` to instances of `targets`.
    pub(super) fn between(
        &self,
        sources: &[Part],
        targets: &[Part],
    ) -> Result<Vec<Rc<Dependence>>, Error> {
        let mut found = Vec::new();
        for dependence in &self.dependences {
            let source = sources.iter().find(|part| part.statement == dependence.source);
            let target = targets.iter().find(|part| part.statement == dependence.target);
            let Some((source, target)) = source.zip(target) else {
                continue;
            };
            let pairs = source
                .within
                .iter()
                .try_fold(dependence.pairs.clone(), |pairs, set| pairs.intersect_domain(set))?;
            let pairs =
                target.within.iter().try_fold(pairs, |pairs, set| pairs.intersect_range(set))?;
            found.extend(dependence.narrowed(pairs)?);
        }
        Ok(found)
    }

    /// Returns the original loops at the current depth, and the statements between them.
    pub(super) fn siblings(&self) -> Vec<Group<'a>> {
        let together =
            |a: &Part, b: &Part| common_loops(self.statement(a), self.statement(b)) > self.depth;
        self.parts.chunk_by(together).map(|parts| self.of(parts)).collect()
    }

    /// Cuts the group wherever no dependence points back and no temporary would have to grow.
    pub(super) fn distributed(&self) -> Vec<Group<'a>> {
        let mut ties: Vec<(usize, usize)> =
            self.dependences.iter().map(|it| (it.target, it.source)).collect();
        for array in self.unbounded_temporaries() {
            let mut users = self
                .parts
                .iter()
                .filter(|part| self.profile(part).references.iter().any(|it| it.array == array));
            ties.extend(
                users
                    .next()
                    .zip(users.next_back())
                    .map(|(first, last)| (first.statement, last.statement)),
            );
        }
        let tied = |a: &Part, b: &Part| {
            ties.iter().any(|&(first, last)| first <= a.statement && b.statement <= last)
        };
        self.parts.chunk_by(tied).map(|parts| self.of(parts)).collect()
    }

    /// Returns the temporaries along some dimension of which no outer loop runs yet. Their
    /// users must stay together until one does, since that keeps them small.
    pub(super) fn unbounded_temporaries(&self) -> Vec<ArrayId> {
        let mut arrays: Vec<ArrayId> =
            self.profiles().flat_map(|profile| &profile.references).map(|it| it.array).collect();
        arrays.sort_unstable();
        arrays.dedup();
        arrays.retain(|&id| {
            let array = self.region.scop.array(id);
            matches!(array.kind, ArrayKind::Temporary { .. })
                && !(0..array.sizes.len()).all(|counter| self.is_bounded(counter))
        });
        arrays
    }

    /// Tells whether an outer loop runs through the values of a counter or through blocks of them.
    pub(super) fn is_bounded(&self, counter: usize) -> bool {
        self.outer.iter().any(|outer| outer.counter() == Some(counter))
    }

    /// Tells whether a register is written that the iterations of a loop share.
    pub(super) fn shares_register(&self, counter: usize) -> bool {
        let mut references = self.profiles().flat_map(|profile| &profile.references);
        references.any(|it| {
            it.is_write && it.is_local && self.region.scop.array(it.array).sizes.len() <= counter
        })
    }

    /// Tells whether no dependence moves along a common loop, so that it may go anywhere.
    pub(super) fn is_parallel(&self, counter: usize) -> Result<bool, Error> {
        if self.is_ordered(counter) {
            return Ok(false);
        }
        for dependence in &self.dependences {
            if dependence.direction(counter)?.moves() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Tells whether a common loop must run in order where it stands.
    pub(super) fn is_ordered(&self, counter: usize) -> bool {
        self.dependences.iter().any(|it| it.level == counter) || self.shares_register(counter)
    }

    /// Tells whether a common loop must run in order inside all the others.
    pub(super) fn is_ordered_innermost(&self, counter: usize) -> Result<bool, Error> {
        let later = counter + 1..self.common_depth();
        let same = Condition::all(later.map(|other| Dim::input(other).equals(Dim::output(other))));
        for dependence in self.dependences.iter().filter(|it| it.level == counter) {
            if dependence.allows(same.clone())? {
                return Ok(true);
            }
        }
        Ok(self.shares_register(counter))
    }

    /// Tells whether no dependence goes backwards in any of these common loops.
    pub(super) fn is_permutable(&self, counters: std::ops::Range<usize>) -> Result<bool, Error> {
        for dependence in self.dependences.iter().filter(|it| !it.commutes) {
            for counter in counters.clone() {
                if dependence.direction(counter)?.falls {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Returns the original loop at the current depth, and the group in one iteration of it.
    pub(super) fn enter(&self) -> (Loop, Group<'a>) {
        let entered = Loop::points(self.depth, self.is_ordered(self.depth));
        let mut inner = self.below([entered.clone()]);
        inner.dependences.retain(|it| it.level > self.depth);
        inner.depth += 1;
        (entered, inner)
    }

    /// Returns the group in one iteration of some loops over tiles.
    pub(super) fn below(&self, loops: impl IntoIterator<Item = Loop>) -> Group<'a> {
        let mut inner = self.clone();
        inner.outer.extend(loops);
        inner
    }

    /// Returns the original loops, without the common ones in `moved`.
    pub(super) fn original(&self, moved: &[usize]) -> Nest {
        let each = self.siblings().into_iter().map(|sibling| {
            if sibling.common_depth() == self.depth {
                return Nest::Run(sibling.parts[0].clone());
            }
            let (entered, inner) = sibling.enter();
            inner.original(moved).inside((!moved.contains(&self.depth)).then_some(entered))
        });
        Nest::sequence(each.collect())
    }
}
