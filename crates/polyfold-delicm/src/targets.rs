//! DeLICM: the elements that a store is about to overwrite serve as homes for scalars.
//!
//! From each store in a loop the search goes backwards: to the scalars that its statement reads,
//! and from each one that moves in to those that its writers read. An accumulator, its PHIs and its
//! initial value so all end up in the element that takes the sum.
//!
//! ```text
//! s = 0;                                  y[i] = 0;
//! for (j ...) s += A[i][j];      =>       for (j ...) y[i] += A[i][j];
//! y[i] = s;
//! ```

use std::collections::VecDeque;

use polyfold_ir::ValueId;
use polyfold_scop::{AccessKind, ArrayId, Role};
use presburger::{DimKind, Map, Set};

use crate::Result;
use crate::mapping::{Definition, Proposal, Web};
use crate::note::{Fate, Obstacle};
use crate::order::Direction;
use crate::program::{Program, defining_read, evaluated_operands};
use crate::sites::{Site, sites};

/// How well the elements of a store suit a scalar. The best are offered first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Room {
    /// Neighbouring iterations of the innermost loop have neighbouring elements.
    Row,
    Scattered,
    /// One element for all iterations, which orders them just as a scalar does.
    Cell,
}

impl Program<'_> {
    /// Maps as many scalars as it can. Returns whether there was one.
    pub(crate) fn map_scalars_onto_stores(&mut self) -> Result<bool> {
        let mut stores = Vec::new();
        for site in
            sites(&self.scop, self.function, &self.relations, |array| !self.is_scalar(array))?
        {
            let (at, role) = (site.point.statement, self.role(&site));
            let is_store = site.kind == AccessKind::Write && matches!(role, Role::Instruction(_));
            if is_store
                && site.value.is_some()
                && self.order.depth(at) > 0
                && !self.scalars_behind(at, None).is_empty()
            {
                stores.push((room(&site.relation)?, at, site.array, role));
            }
        }
        stores.sort_by_key(|&(room, at, ..)| (room == Room::Cell, at, room));
        let mut changed = false;
        for (room, at, array, role) in stores {
            let is_store = |site: &Site| site.point.statement == at && self.role(site) == role;
            if let Some(store) = self.sites(array)?.into_iter().find(is_store) {
                changed |= self.fill_without_splitting(&store, room)?;
            }
        }
        if changed {
            self.simplify()?;
        }
        Ok(changed)
    }

    /// Maps scalars onto the elements of one store, but no sum whose accumulator stays behind.
    /// That would put the store into the last iteration of the reduction, where it is in the way of
    /// every register tile; left alone, both can share a temporary.
    fn fill_without_splitting(&mut self, store: &Site, room: Room) -> Result<bool> {
        let mut excluded = Vec::new();
        loop {
            let before = (self.scop.statements.clone(), self.notes.clone());
            let moved = self.fill(store, room, &excluded)?;
            let mut split = Vec::new();
            for web in &moved {
                if self.leaves_accumulator_behind(web)? {
                    split.push(web.scalar);
                }
            }
            if split.is_empty() {
                return Ok(!moved.is_empty());
            }
            (self.scop.statements, self.notes) = before;
            let name = self.scop.array(store.array).id.clone();
            for &scalar in &split {
                self.note(scalar, Fate::Declined(name.clone(), Obstacle::Accumulator));
            }
            excluded.append(&mut split);
        }
    }

    /// Whether only some instances of a value have moved, and it goes on in a PHI that has not.
    fn leaves_accumulator_behind(&self, web: &Web) -> Result<bool> {
        for definition in &web.definitions {
            let at = definition.write.point.statement;
            let mut accesses = self.scop.statements[at].accesses.iter();
            let goes_on = accesses.any(|access| {
                access.is_write()
                    && Some(access.role) == definition.write.value
                    && self.is_phi(access.array)
                    && self.scalars_under(at, definition.write.value).contains(&access.array)
            });
            if goes_on && !self.instances(at)?.is_subset(&definition.live)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Maps scalars onto the elements of one store, and returns them as they were.
    fn fill(&mut self, store: &Site, room: Room, excluded: &[ArrayId]) -> Result<Vec<Web>> {
        let name = self.scop.array(store.array).id.clone();
        let mut queue = VecDeque::from(self.scalars_behind(store.point.statement, store.value));
        let (mut tried, mut moved) = (excluded.to_vec(), Vec::new());
        while let Some(scalar) = queue.pop_front() {
            if tried.contains(&scalar) {
                continue;
            }
            tried.push(scalar);
            let Some(web) = self.web(scalar)? else {
                continue;
            };
            // A cell would order the loops that a temporary leaves free, so it takes only what
            // runs as often as the store.
            let loops = |at: usize| &self.scop.statements[at].loops;
            let mut writers =
                web.definitions.iter().map(|definition| definition.write.point.statement);
            if room == Room::Cell && writers.any(|at| loops(at) != loops(store.point.statement)) {
                continue;
            }
            match self.find_room(&web, store)? {
                Ok(proposal) => {
                    self.carry_out(&web, &proposal)?;
                    self.note(scalar, Fate::Mapped(name.clone()));
                    // Depth first, so that a whole accumulator moves in before anything beside it.
                    for Definition { write, .. } in web.definitions.iter().rev() {
                        queue.extend(self.scalars_behind(write.point.statement, write.value));
                        let feeding = self.scalars_under(write.point.statement, write.value);
                        for scalar in feeding.into_iter().rev() {
                            queue.push_front(scalar);
                        }
                    }
                    moved.push(web);
                }
                Err(obstacle) => self.note(scalar, Fate::Declined(name.clone(), obstacle)),
            }
        }
        Ok(moved)
    }

    /// The scalars that a statement reads, beginning with those that `value` is computed from.
    fn scalars_behind(&self, statement: usize, value: Option<Role>) -> Vec<ArrayId> {
        let reads = self.scop.statements[statement].accesses.iter().filter(|a| !a.is_write());
        let mut scalars = self.scalars_under(statement, value);
        scalars.extend(reads.map(|read| read.array).filter(|&array| self.is_scalar(array)));
        scalars
    }

    /// The scalars in the operand tree of `value`: first its own accumulator, then the other PHIs,
    /// and otherwise the nearest to the root.
    fn scalars_under(&self, statement: usize, value: Option<Role>) -> Vec<ArrayId> {
        let statement = &self.scop.statements[statement];
        let mut tree: Vec<ValueId> = match value {
            Some(Role::Scalar(value)) => vec![value],
            _ => Vec::new(),
        };
        let (mut scalars, mut next) = (Vec::new(), 0);
        while let Some(&value) = tree.get(next) {
            next += 1;
            if let Some(read) = defining_read(statement, value) {
                scalars.extend(Some(read.array).filter(|&array| self.is_scalar(array)));
            } else if statement.instructions.contains(&value) {
                for operand in evaluated_operands(self.function, statement, value) {
                    if !tree.contains(&operand) {
                        tree.push(operand);
                    }
                }
            }
        }
        let takes_value = |scalar| {
            let mut writes = statement.accesses.iter().filter(|access| access.is_write());
            writes.any(|write| write.array == scalar && Some(write.role) == value)
        };
        scalars.sort_by_key(|&scalar| (!takes_value(scalar), !self.is_phi(scalar)));
        scalars
    }

    /// Proposes the element of the same iteration for the definitions before the store, and for the
    /// others the next one to be stored. Failing that, it proposes either kind for all.
    fn find_room(
        &self,
        web: &Web,
        store: &Site,
    ) -> Result<std::result::Result<Proposal, Obstacle>> {
        if !self.fits(web.scalar, store.array) {
            return Ok(Err(Obstacle::TooWide));
        }
        let stored = self.certainly_written(store.array)?;
        let aligned = web
            .definitions
            .iter()
            .map(|definition| self.element_of_iteration(definition, store, &stored));
        let aligned = aligned.collect::<Result<Vec<_>>>()?;
        let (mut tried, mut first_obstacle) = (Vec::new(), None);
        for (early, late) in [(true, false), (false, false), (true, true)] {
            let choice = web.definitions.iter().zip(&aligned).map(|(definition, aligned)| {
                aligned
                    .as_ref()
                    .filter(|_| if definition.write.point < store.point { early } else { late })
            });
            let pattern: Vec<_> = choice.clone().map(|aligned| aligned.is_some()).collect();
            if tried.contains(&pattern) {
                continue;
            }
            tried.push(pattern);
            let elements = web.definitions.iter().zip(choice).map(|(definition, aligned)| {
                aligned.cloned().map_or_else(|| self.next_element(definition, store), Ok)
            });
            let proposal =
                Proposal { array: store.array, elements: elements.collect::<Result<_>>()? };
            match self.obstacle(web, &proposal)? {
                None => return Ok(Ok(proposal)),
                obstacle => first_obstacle = first_obstacle.or(obstacle),
            }
        }
        Ok(Err(first_obstacle.unwrap_or(Obstacle::NoElement)))
    }

    /// The elements that the region is sure to write. No others may be written: they could be
    /// unmapped, constant or in use by another thread.
    fn certainly_written(&self, array: ArrayId) -> Result<Set> {
        let mut elements = Set::empty(self.scop.array(array).space())?;
        for write in self.sites(array)?.iter().filter(|site| site.kind == AccessKind::Write) {
            elements = elements.union(&write.relation.range()?)?;
        }
        Ok(elements)
    }

    /// The element that the store's subscripts name in the iteration of a definition, whether the
    /// store runs then or not. This also serves where a branch picks one of two stores.
    fn element_of_iteration(
        &self,
        definition: &Definition,
        store: &Site,
        stored: &Set,
    ) -> Result<Option<Map>> {
        let point = definition.write.point;
        let together = self.order.same_iteration(point.statement, store.point.statement)?;
        let hull = store.relation.affine_hull()?;
        let elements = together.intersect_domain(&definition.live)?.apply_range(&hull)?;
        let serves = elements.is_single_valued()?
            && definition.live.is_subset(&elements.domain()?)?
            && elements.range()?.is_subset(stored)?;
        Ok(serves.then_some(elements))
    }

    /// The element of the first instance of the store after each instance of a definition.
    fn next_element(&self, definition: &Definition, store: &Site) -> Result<Map> {
        let nowhere = Set::empty(self.scop.array(store.array).space())?;
        let mut elements = Map::from_domain_and_range(&definition.live, &nowhere)?;
        let stores = [(store.point, store.relation.domain()?)];
        for next in self.order.nearest(
            definition.write.point,
            &definition.live,
            Direction::Future,
            &stores,
        )? {
            elements = elements.union(&next.instances.apply_range(&store.relation)?)?;
        }
        elements.coalesce()
    }
}

fn room(elements: &Map) -> Result<Room> {
    let (loops, rank) = (elements.dim(DimKind::In), elements.dim(DimKind::Out));
    if rank == 0 || elements.range()?.is_singleton()? {
        return Ok(Room::Cell);
    }
    let rows =
        elements.project_out(DimKind::Out, rank - 1..)?.project_out(DimKind::In, loops - 1..)?;
    Ok(if rows.is_single_valued()? { Room::Row } else { Room::Scattered })
}
