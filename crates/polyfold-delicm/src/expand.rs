//! Scalar expansion (Feautrier, *Array expansion*, 1988).
//!
//! A scalar is private to an outer loop if none of its values outlives an iteration. It then gets
//! an element for each iteration of all such loops, which removes the dependences between them.
//!
//! An accumulator is several scalars that are copied into each other: a PHI for each of its loops,
//! and the sums. They share the array of the outermost, if that is free of conflicts. The copies
//! then vanish, and the array has no dimension for the loops that the accumulator runs through. That
//! of a total over a whole nest has none at all.
//!
//! ```text
//! for (i ...) {                           for (i ...) {
//!   s = 0;                                  T[i] = 0;
//!   for (j ...) s += A[j][i];    =>         for (j ...) T[i] += A[j][i];
//!   y[i] += s;                              y[i] += T[i];
//! }                                       }
//! ```

use polyfold_scop::{Array, ArrayId, ArrayKind};
use presburger::Tuple;

use crate::Result;
use crate::mapping::{Proposal, Web};
use crate::note::Fate;
use crate::program::{Program, id_after};

impl Program<'_> {
    pub(crate) fn expand(&mut self) -> Result<()> {
        let mut private = Vec::new();
        for scalar in self.array_ids() {
            let depth = self.web(scalar)?.map(|web| web.private_depth());
            if let Some(depth) = depth.filter(|&depth| depth > 0 || self.is_copied_in_loop(scalar))
            {
                private.push((depth, scalar));
            } else if self.is_scalar(scalar) && !self.is_read(scalar) {
                self.keep_last_writes(scalar)?;
            }
        }
        private.sort_unstable();
        for &(depth, seed) in &private {
            let Some(temporary) = self.add_temporary(seed, depth) else {
                continue;
            };
            let mut pending = vec![seed];
            while let Some(scalar) = pending.pop() {
                let Some(web) = self.web(scalar)?.filter(|web| web.private_depth() >= depth) else {
                    continue;
                };
                let proposal = self.by_outer_counters(&web, temporary, depth)?;
                if scalar == seed || self.obstacle(&web, &proposal)?.is_none() {
                    pending.extend(self.copies_of(scalar));
                    self.carry_out(&web, &proposal)?;
                    self.note(scalar, Fate::Expanded(self.scop.array(temporary).id.clone()));
                }
            }
        }
        if !private.is_empty() {
            self.simplify()?;
        }
        Ok(())
    }

    /// Adds an array for a scalar that is still read.
    fn add_temporary(&mut self, scalar: ArrayId, depth: usize) -> Option<ArrayId> {
        let like = self.register(scalar).filter(|_| self.is_read(scalar))?;
        let (layout, ty) = (self.function.layout(), self.function.ty(like));
        Some(self.scop.add_array(Array {
            id: id_after(&self.scop, scalar, "all"),
            kind: ArrayKind::Temporary { like },
            element_size: layout.size(ty)?,
            sizes: vec![None; depth],
            ..self.scop.array(scalar).clone()
        }))
    }

    fn by_outer_counters(&self, web: &Web, array: ArrayId, depth: usize) -> Result<Proposal> {
        let tuple = Tuple::named(self.scop.array(array).id.clone(), depth);
        let elements = web.definitions.iter().map(|definition| {
            let statement = definition.write.point.statement;
            // A write that is never read may lie outside the loops.
            let equal = depth.min(self.order.depth(statement));
            self.order
                .same_prefix(statement, tuple.clone(), equal)?
                .intersect_domain(&definition.live)
        });
        Ok(Proposal { array, elements: elements.collect::<Result<_>>()? })
    }

    /// Tells whether a loop copies another scalar into it, as an outer loop of a total does.
    fn is_copied_in_loop(&self, scalar: ArrayId) -> bool {
        let mut looped = self.scop.statements.iter().filter(|it| !it.loops.is_empty());
        self.is_read(scalar)
            && looped.any(|statement| {
                let mut writes =
                    statement.accesses.iter().filter(|it| it.is_write() && it.array == scalar);
                writes.any(|write| {
                    let mut reads = statement.accesses.iter().filter(|it| !it.is_write());
                    reads.any(|read| read.role == write.role && self.is_scalar(read.array))
                })
            })
    }

    /// The scalars that a statement reads or writes with the same value as `scalar`.
    fn copies_of(&self, scalar: ArrayId) -> Vec<ArrayId> {
        let mut copies = Vec::new();
        for statement in &self.scop.statements {
            for ours in statement.accesses.iter().filter(|access| access.array == scalar) {
                let same = statement.accesses.iter().filter(|access| access.role == ours.role);
                copies.extend(same.map(|access| access.array).filter(|&other| other != scalar));
            }
        }
        copies
    }

    /// Restricts the writes of a scalar that only the code after the region reads to the last one.
    fn keep_last_writes(&mut self, scalar: ArrayId) -> Result<()> {
        let writes = self.sites(scalar)?;
        for write in writes.iter().filter(|write| write.value.is_some()) {
            let last = self.final_instances(write.place(), &writes)?;
            if self.order.depth(write.point.statement) > 0
                && !write.relation.domain()?.is_subset(&last)?
            {
                let relation =
                    self.tidy(write.point.statement, &write.relation.intersect_domain(&last)?)?;
                self.scop.statements[write.point.statement].accesses[write.index].relation =
                    relation;
                self.note(scalar, Fate::LastWriteOnly);
            }
        }
        Ok(())
    }
}
