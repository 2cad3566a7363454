//! Removal of writes that have no effect.
//!
//! Mapping turns the copies between a value and its PHIs into stores of what an element already
//! holds, and one value into several partial writes to the same element. Without them the
//! statements that only moved scalars become empty, and the nest is as the programmer wrote it.
//!
//! Writes go one at a time, since two may each be needless only thanks to the other.

use polyfold_scop::{AccessKind, ArrayId, Role};
use presburger::{Budget, ErrorKind};

use crate::Result;
use crate::program::Program;
use crate::sites::Site;

/// The most work for the proof that one write is needless. Stores at unrelated parametric offsets
/// can overlap in exponentially many ways, and would leave no budget for the scalars.
const MAX_PROOF_WORK: u64 = 200_000;

/// Whether a claim is proved within that work.
fn is_provable(claim: impl FnOnce() -> Result<bool>) -> Result<bool> {
    match Budget::new(MAX_PROOF_WORK).run(claim) {
        // The charge fails if it is the caller's budget that ran out.
        Err(error) if error.kind() == ErrorKind::Budget => Budget::charge(1).map(|()| false),
        answer => answer,
    }
}

impl Program<'_> {
    pub(crate) fn simplify(&mut self) -> Result<()> {
        self.sweep();
        for array in self.array_ids() {
            let mut accesses = self.scop.statements.iter().flat_map(|s| &s.accesses);
            if !self.is_scalar(array) && accesses.any(|a| a.array == array && a.is_write()) {
                while self.merge_writes(array)? {}
                self.remove_writes(array, Self::is_redundant)?;
                // The reads that fed those writes would keep others alive.
                self.sweep();
                self.remove_writes(array, Self::is_overwritten)?;
            }
        }
        self.sweep();
        Ok(())
    }

    /// Joins two writes of one value at the end of a statement. Returns whether there were two.
    fn merge_writes(&mut self, array: ArrayId) -> Result<bool> {
        let sites = self.sites(array)?;
        let role = |site: &Site| self.role(site);
        let mut writes: Vec<_> = sites
            .iter()
            .filter(|s| s.is_write() && !matches!(role(s), Role::Instruction(_)))
            .collect();
        writes.sort_by_key(|site| site.point);
        for (at, first) in writes.iter().enumerate() {
            let statement = first.point.statement;
            for second in
                writes[at + 1..].iter().take_while(|site| site.point.statement == statement)
            {
                if role(first) == role(second) {
                    let both = first.relation.union(&second.relation)?;
                    if both.is_single_valued()? {
                        let merged = self.tidy(statement, &both)?;
                        let accesses = &mut self.scop.statements[statement].accesses;
                        accesses[second.index].relation = merged;
                        accesses.remove(first.index);
                        return Ok(true);
                    }
                } else if !first.relation.is_disjoint(&second.relation)? {
                    // The first may not move past another value for the same element.
                    break;
                }
            }
        }
        Ok(false)
    }

    /// Removes the writes that are `needless`, the last in the text first.
    fn remove_writes(
        &mut self,
        array: ArrayId,
        needless: fn(&Self, &Site, &[Site]) -> Result<bool>,
    ) -> Result<()> {
        let mut sites = self.sites(array)?;
        for at in (0..sites.len()).rev() {
            let site = &sites[at];
            if site.kind == AccessKind::Write
                && site.value.is_some()
                && is_provable(|| needless(self, site, &sites))?
            {
                let statement = &mut self.scop.statements[site.point.statement];
                if let Role::Instruction(store) = statement.accesses.remove(site.index).role {
                    statement.instructions.retain(|&inst| inst != store);
                }
                sites = self.sites(array)?;
            }
        }
        Ok(())
    }

    /// Whether every instance stores what its element holds.
    fn is_redundant(&self, write: &Site, sites: &[Site]) -> Result<bool> {
        let Some(value) = write.value else {
            return Ok(false);
        };
        // A statement that only passes a scalar on needs no proof.
        let is_earlier =
            |it: &&Site| it.point.statement == write.point.statement && it.point < write.point;
        if sites.iter().filter(is_earlier).all(|it| !it.is_write()) {
            for read in sites.iter().filter(is_earlier).filter(|it| it.value == Some(value)) {
                if write.relation.is_subset(&read.relation)? {
                    return Ok(true);
                }
            }
        }
        let names = self.names(write.point.statement, value)?;
        write.relation.domain()?.is_subset(&self.already_held(write.place(), &names, sites)?)
    }

    /// Whether every instance stores into a zone in which its element is unused.
    fn is_overwritten(&self, write: &Site, sites: &[Site]) -> Result<bool> {
        if self.outlives_region(write.array) {
            // A write cannot cover its own last instance.
            let writes = sites.iter().filter(|site| site.kind == AccessKind::Write);
            if writes.count() < 2 || !self.final_instances(write.place(), sites)?.is_empty()? {
                return Ok(false);
            }
        }
        self.read_instances(write.place(), sites)?.is_empty()
    }
}
