//! DeLICM: the elements that a store is about to overwrite serve as homes for scalars.
//!
//! From each store in a loop the search goes backwards: to the scalars that its statement reads,
//! and from each one that moves in to those that its writers read. An accumulator, its PHIs and its
//! initial value so all end up in the element that takes the sum.

use std::collections::VecDeque;

use polyfold_ir::ValueId;
use polyfold_scop::{AccessKind, ArrayId, Role};
use presburger::{Map, Set};

use crate::Result;
use crate::mapping::{Definition, Proposal, Web};
use crate::note::{Fate, Obstacle};
use crate::order::Direction;
use crate::program::{Program, Site, defining_read, evaluated_operands};

impl Program<'_> {
    /// Maps as many scalars as it can. Returns whether there was one.
    pub(crate) fn map_scalars_onto_stores(&mut self) -> Result<bool> {
        let mut changed = false;
        for at in (0..self.scop.statements.len())
            .filter(|&at| self.order.depth(at) > 0)
            .collect::<Vec<_>>()
        {
            let accesses = self.scop.statements[at].accesses.iter();
            let stores: Vec<_> = (accesses
                .filter(|a| a.kind == AccessKind::Write && a.is_single()))
            .filter(|access| matches!(access.role, Role::Instruction(_)))
            .map(|access| (access.array, access.role))
            .collect();
            for (array, role) in stores {
                changed |= self.fill(at, array, role)?;
            }
        }
        if changed {
            self.simplify()?;
        }
        Ok(changed)
    }

    /// Maps scalars onto the elements of one store.
    fn fill(&mut self, statement: usize, array: ArrayId, role: Role) -> Result<bool> {
        if self.scalars_behind(statement, None).is_empty() {
            return Ok(false);
        }
        let accesses = &self.scop.statements[statement].accesses;
        let is_store =
            |site: &Site| site.point.statement == statement && accesses[site.index].role == role;
        let store = self.sites(array)?.into_iter().find(is_store);
        let Some(store) = store.filter(|store| store.value.is_some()) else {
            return Ok(false);
        };
        // A single element would order the iterations just as the scalar does.
        if store.relation.range()?.is_singleton()? {
            return Ok(false);
        }
        let mut queue = VecDeque::from(self.scalars_behind(statement, store.value));
        let (mut tried, mut changed) = (Vec::new(), false);
        while let Some(scalar) = queue.pop_front() {
            if tried.contains(&scalar) {
                continue;
            }
            tried.push(scalar);
            let Some(web) = self.web(scalar)? else {
                continue;
            };
            let name = self.scop.array(array).id.clone();
            match self.find_room(&web, &store)? {
                Ok(proposal) => {
                    self.carry_out(&web, &proposal)?;
                    self.note(scalar, Fate::Mapped(name));
                    changed = true;
                    // Depth first, so that a whole accumulator moves in before anything beside it.
                    for write in web
                        .definitions
                        .iter()
                        .rev()
                        .map(|definition| &definition.write)
                    {
                        let behind = self.scalars_behind(write.point.statement, write.value);
                        let feeding = self.scalars_under(write.point.statement, write.value);
                        queue.extend(behind);
                        feeding
                            .into_iter()
                            .rev()
                            .for_each(|scalar| queue.push_front(scalar));
                    }
                }
                Err(obstacle) => self.note(scalar, Fate::Declined(name, obstacle)),
            }
        }
        Ok(changed)
    }

    /// The scalars that a statement reads, beginning with those that `value` is computed from.
    fn scalars_behind(&self, statement: usize, value: Option<Role>) -> Vec<ArrayId> {
        let reads = self.scop.statements[statement]
            .accesses
            .iter()
            .filter(|a| !a.is_write());
        let mut scalars = self.scalars_under(statement, value);
        scalars.extend(
            reads
                .map(|read| read.array)
                .filter(|&array| self.is_scalar(array)),
        );
        scalars
    }

    /// The scalars in the operand tree of `value`: first the PHIs of the statement, which are what
    /// a recurrence runs through, and otherwise the nearest to the root.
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
        scalars.sort_by_key(|&scalar| {
            !matches!(
                self.scop.array(scalar).kind,
                polyfold_scop::ArrayKind::Phi(_)
            )
        });
        scalars
    }

    /// Proposes the element of the same iteration, and failing that the next one to be stored.
    fn find_room(
        &self,
        web: &Web,
        store: &Site,
    ) -> Result<std::result::Result<Proposal, Obstacle>> {
        if !self.fits(web.scalar, store.array) {
            return Ok(Err(Obstacle::TooWide));
        }
        let stored = self.certainly_written(store.array)?;
        let mut aligned = Vec::new();
        for definition in &web.definitions {
            aligned.push(self.element_of_iteration(definition, store, &stored)?);
        }
        loop {
            let elements = web
                .definitions
                .iter()
                .zip(&aligned)
                .map(|(definition, aligned)| {
                    aligned
                        .clone()
                        .map_or_else(|| self.next_element(definition, store), Ok)
                });
            let proposal = Proposal {
                array: store.array,
                elements: elements.collect::<Result<_>>()?,
            };
            match self.obstacle(web, &proposal)? {
                None => return Ok(Ok(proposal)),
                Some(obstacle) if aligned.iter().all(Option::is_none) => return Ok(Err(obstacle)),
                Some(_) => aligned.fill(None),
            }
        }
    }

    /// The elements that the region is sure to write. No others may be written: they could be
    /// unmapped, constant or in use by another thread.
    fn certainly_written(&self, array: ArrayId) -> Result<Set> {
        let mut elements = Set::empty(self.scop.array(array).space())?;
        for write in self
            .sites(array)?
            .iter()
            .filter(|site| site.kind == AccessKind::Write)
        {
            elements = elements.union(&write.relation.range()?)?;
        }
        Ok(elements)
    }

    /// The element that the store's subscripts name in the iteration of a definition before it,
    /// whether the store runs then or not. This also serves where a branch picks one of two stores.
    fn element_of_iteration(
        &self,
        definition: &Definition,
        store: &Site,
        stored: &Set,
    ) -> Result<Option<Map>> {
        let point = definition.write.point;
        if point > store.point {
            return Ok(None);
        }
        let together = self
            .order
            .same_iteration(point.statement, store.point.statement)?;
        let hull = store.relation.affine_hull()?;
        let elements = together
            .intersect_domain(&definition.live)?
            .apply_range(&hull)?;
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
