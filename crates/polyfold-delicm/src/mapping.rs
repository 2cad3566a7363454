//! Keeping a scalar in the elements of an array.
//!
//! A proposal gives an element to each write of the scalar that is ever read, and a read goes to
//! the element of the write that it sees. So each instance has exactly one element even where one
//! write feeds many reads, as it does for a PHI whose other writes the guard rules out. The lifetime
//! then simply lasts until the last of those reads.
//!
//! The scalar holds one value at a time, so a proposal never disturbs itself. If one of its
//! lifetimes meets one of the array's, the later of the two starts with a write inside the other.
//! It is therefore enough to describe the zones that follow a write, and [`Knowledge`] is asked
//! about those alone.

use polyfold_knowledge::{ConflictKind, Knowledge, Occupancy};
use polyfold_scop::{Access, AccessKind, ArrayId, Role};
use presburger::{Dim, DimKind, Map, Set, Tuple, UnionMap};

use crate::Result;
use crate::names::Source;
use crate::note::Obstacle;
use crate::program::Program;
use crate::sites::Site;
use crate::zones::Place;

/// A write of a scalar, and the reads that see it.
pub(crate) struct Definition {
    pub(crate) write: Site,
    value: Role,
    /// The instances that are read.
    pub(crate) live: Set,
    /// The position of a read in [`Web::reads`], and what it receives from this write.
    uses: Vec<(usize, Source)>,
}

/// All accesses to one scalar.
pub(crate) struct Web {
    pub(crate) scalar: ArrayId,
    pub(crate) definitions: Vec<Definition>,
    reads: Vec<Site>,
}

impl Web {
    /// The number of outer loops in which each value is written and read in one iteration.
    pub(crate) fn private_depth(&self) -> usize {
        let uses = self.definitions.iter().flat_map(|definition| &definition.uses);
        uses.map(|(_, source)| source.depth).min().unwrap_or(0)
    }
}

/// An array, and for each definition of a web the element of each live instance.
pub(crate) struct Proposal {
    pub(crate) array: ArrayId,
    pub(crate) elements: Vec<Map>,
}

/// The parts of a [`Knowledge`] while they are collected.
struct Side {
    occupied: presburger::UnionSet,
    known: UnionMap,
    written: UnionMap,
}

impl Side {
    fn new() -> Side {
        Side {
            occupied: presburger::UnionSet::empty(),
            known: UnionMap::empty(),
            written: UnionMap::empty(),
        }
    }

    fn into_knowledge(self) -> Knowledge {
        Knowledge::new(Occupancy::Occupied(self.occupied), self.known, self.written)
    }
}

impl Program<'_> {
    /// Returns the accesses to a scalar, if it is read and every write is understood.
    pub(crate) fn web(&self, scalar: ArrayId) -> Result<Option<Web>> {
        if !self.is_scalar(scalar) || !self.names.is_traced(scalar) || !self.is_read(scalar) {
            return Ok(None);
        }
        let (writes, reads): (Vec<_>, Vec<_>) =
            self.sites(scalar)?.into_iter().partition(Site::is_write);
        let mut definitions = Vec::new();
        for write in writes {
            let Some(value) = write.value else {
                return Ok(None);
            };
            let mut live = Set::empty(write.relation.space().domain())?;
            let mut uses = Vec::new();
            for (at, read) in reads.iter().enumerate() {
                let Some(Role::Scalar(received)) = read.value else {
                    return Ok(None);
                };
                for source in self.names.sources(read.point.statement, received) {
                    if (source.statement, source.value) == (write.point.statement, value) {
                        live = live.union(&source.instances.range()?)?;
                        uses.push((at, source.clone()));
                    }
                }
            }
            definitions.push(Definition { write, value, live: live.coalesce()?, uses });
        }
        Ok(Some(Web { scalar, definitions, reads }))
    }

    /// Whether a scalar's bytes fit into an element.
    pub(crate) fn fits(&self, scalar: ArrayId, array: ArrayId) -> bool {
        let size = self
            .register(scalar)
            .and_then(|value| self.function.layout().store_size(self.function.ty(value)));
        size.is_some_and(|size| size <= self.scop.array(array).element_size)
    }

    /// Returns why a proposal would change what the program computes, if it would.
    pub(crate) fn obstacle(&self, web: &Web, proposal: &Proposal) -> Result<Option<Obstacle>> {
        for (definition, elements) in web.definitions.iter().zip(&proposal.elements) {
            if !definition.live.is_subset(&elements.domain()?)? {
                return Ok(Some(Obstacle::NoElement));
            }
        }
        Ok(self.conflict(web, proposal)?.map(Obstacle::Conflict))
    }

    fn conflict(&self, web: &Web, proposal: &Proposal) -> Result<Option<ConflictKind>> {
        let sites = self.sites(proposal.array)?;
        let (mut existing, mut proposed) = (Side::new(), Side::new());
        for (definition, elements) in web.definitions.iter().zip(&proposal.elements) {
            let place = Place { point: definition.write.point, elements };
            let names = self.names(place.point.statement, definition.value)?;

            // What the array needs where the scalar is written.
            let occupied = self.occupied(place, proposal.array, &sites)?;
            if !occupied.is_empty()? {
                let elements = &elements.intersect_domain(&occupied)?;
                let place = Place { elements, ..place };
                let held =
                    names.intersect_domain(&self.already_held(place, &names, &sites)?.into())?;
                self.describe(place, &names, &held, &mut proposed, &mut existing)?;
            }

            // What the scalar needs where the array is written.
            for write in sites.iter().filter(|site| site.is_write()) {
                let inside = self.writes_in_lifetime(web, definition, place, write)?;
                if inside.is_empty()? {
                    continue;
                }
                // The elements of one instance can be many, so they are taken from the definition.
                let elements = &inside.reverse()?.apply_range(elements)?;
                let written = match write.value {
                    Some(value) => self.names(write.point.statement, value)?,
                    None => UnionMap::empty(),
                };
                let held = UnionMap::from(inside.reverse()?).apply_range(&names)?;
                let place = Place { point: write.point, elements };
                self.describe(place, &written, &held, &mut existing, &mut proposed)?;
            }
        }
        let conflict = existing.into_knowledge().conflict(&proposed.into_knowledge())?;
        Ok(conflict.map(|conflict| conflict.kind()))
    }

    /// From the instances of a definition to the writes to their element while they are live.
    fn writes_in_lifetime(
        &self,
        web: &Web,
        definition: &Definition,
        place: Place,
        write: &Site,
    ) -> Result<Map> {
        let later = self.later_accesses(place, write.place())?;
        let mut inside = Map::empty(later.space().clone())?;
        if !later.is_empty()? {
            for (read, source) in &definition.uses {
                let earlier = self.order.before(write.point, web.reads[*read].point)?.reverse()?;
                let before_use = source.instances.reverse()?.apply_range(&earlier)?;
                inside = inside.union(&later.intersect(&before_use)?)?;
            }
        }
        Ok(inside)
    }

    /// Records that one side stores the values `written` at `place`, while the other occupies the
    /// elements there with the values `held`. An instance without a name has an unknown value.
    fn describe(
        &self,
        place: Place,
        written: &UnionMap,
        held: &UnionMap,
        writer: &mut Side,
        owner: &mut Side,
    ) -> Result<()> {
        let time = self.order.time(place.point)?;
        let last = time.dim(DimKind::Out) - 1;
        let zone = time
            .eliminate(DimKind::Out, last..last + 1)?
            .fix(Dim::output(last), 2 * place.point.step + 1)?;
        let at_time = UnionMap::from(place.elements.range_product(&time)?);
        let in_zone = UnionMap::from(place.elements.range_product(&zone)?);
        let nameless = UnionMap::from(self.order.same_prefix(
            place.point.statement,
            Tuple::anonymous(0),
            0,
        )?);
        let written = written.union(&nameless.subtract_domain(&written.domain()?)?)?;
        writer.written = writer.written.union(&written.apply_domain(&at_time)?)?;
        owner.occupied = owner.occupied.union(&in_zone.range()?)?;
        owner.known = owner.known.union(&held.apply_domain(&in_zone)?)?;
        Ok(())
    }

    /// Carries out a proposal that has no obstacle. If the scalar is needed after the region, its
    /// last write stays as well.
    pub(crate) fn carry_out(&mut self, web: &Web, proposal: &Proposal) -> Result<()> {
        let mut read_elements: Vec<Option<Map>> = vec![None; web.reads.len()];
        let mut added = Vec::new();
        let writes: Vec<_> =
            web.definitions.iter().map(|definition| definition.write.clone()).collect();
        for (definition, elements) in web.definitions.iter().zip(&proposal.elements) {
            for (read, source) in &definition.uses {
                let seen = source.instances.apply_range(elements)?;
                read_elements[*read] = Some(match &read_elements[*read] {
                    Some(others) => others.union(&seen)?,
                    None => seen,
                });
            }
            let write = &definition.write;
            added.push((write, proposal.array, elements.clone()));
            if self.outlives_region(web.scalar) {
                let last = self.final_instances(write.place(), &writes)?;
                added.push((write, web.scalar, write.relation.intersect_domain(&last)?));
            }
        }
        for (read, elements) in web.reads.iter().zip(read_elements) {
            let nowhere = || {
                Map::from_domain_and_range(
                    &read.relation.domain()?,
                    &Set::empty(self.scop.array(proposal.array).space())?,
                )
            };
            added.push((read, proposal.array, elements.map_or_else(nowhere, Ok)?));
        }

        // Each new access takes the place of the old one, as the order of writes was relied on.
        let mut replacements = Vec::new();
        for (site, array, relation) in added {
            let statement = site.point.statement;
            if site.kind == AccessKind::Read || !relation.is_empty()? {
                let role = self.scop.statements[statement].accesses[site.index].role;
                let access =
                    Access::element(array, site.kind, role, self.tidy(statement, &relation)?);
                replacements.push((statement, site.index, access));
            }
        }
        for (at, statement) in self.scop.statements.iter_mut().enumerate() {
            for (index, access) in std::mem::take(&mut statement.accesses).into_iter().enumerate() {
                if access.array != web.scalar {
                    statement.accesses.push(access);
                }
                let here = replacements.extract_if(.., |new| (new.0, new.1) == (at, index));
                statement.accesses.extend(here.map(|(_, _, access)| access));
            }
        }
        Ok(())
    }
}
