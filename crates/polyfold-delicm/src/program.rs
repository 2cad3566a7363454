//! A model while it is rewritten, seen as a list of accesses in time.

use polyfold_ir::{Function, Op, ValueId};
use polyfold_scop::{Access, Address, ArrayId, ArrayKind, Role, Scop, Statement};
use presburger::{Id, Map, Set};

use crate::names::Names;
use crate::note::{Fate, Note};
use crate::order::Order;
use crate::sites::{InContext, Site, sites};
use crate::{Result, Rewritten};

/// Statements keep their positions until [`Program::finish`].
pub(crate) struct Program<'f> {
    pub(crate) function: &'f Function,
    pub(crate) scop: Scop,
    pub(crate) order: Order,
    pub(crate) names: Names,
    pub(crate) relations: InContext,
    pub(crate) notes: Vec<Note>,
    /// Whether a division or a square root may be computed again in a deeper loop.
    pub(crate) sinks_costly: bool,
}

/// The operands that new code evaluates for an instruction: all but an address that the model has.
pub(crate) fn evaluated_operands(
    function: &Function,
    statement: &Statement,
    inst: ValueId,
) -> Vec<ValueId> {
    let mut accesses = statement.accesses.iter();
    let modelled =
        accesses.any(|a| a.role == Role::Instruction(inst) && a.address != Address::Operand);
    match function.op(inst) {
        Some(Op::Load { .. }) if modelled => Vec::new(),
        Some(&Op::Store { value, .. }) if modelled => vec![value],
        _ => function.operands(inst).to_vec(),
    }
}

/// The read that defines `value` at the start of a statement.
pub(crate) fn defining_read(statement: &Statement, value: ValueId) -> Option<&Access> {
    let mut reads = statement.accesses.iter().filter(|access| !access.is_write());
    reads.find(|access| access.role == Role::Scalar(value))
}

/// An unused name for an array that stands in for another.
pub(crate) fn id_after(scop: &Scop, array: ArrayId, suffix: &str) -> Id {
    let mut name = format!("{}_{suffix}", scop.array(array).id);
    while scop.arrays.iter().any(|array| array.id.name() == name) {
        name.push('_');
    }
    Id::new(name)
}

impl<'f> Program<'f> {
    pub(crate) fn new(scop: &Scop, function: &'f Function) -> Result<Self> {
        let (order, relations) = (Order::new(scop), InContext::default());
        let names = Names::new(scop, function, &order, &relations)?;
        Ok(Self {
            function,
            scop: scop.clone(),
            order,
            names,
            relations,
            notes: Vec::new(),
            sinks_costly: true,
        })
    }

    pub(crate) fn sites(&self, array: ArrayId) -> Result<Vec<Site>> {
        sites(&self.scop, self.function, &self.relations, |other| other == array)
    }

    pub(crate) fn array_ids(&self) -> impl Iterator<Item = ArrayId> + use<> {
        (0..self.scop.arrays.len()).map(ArrayId)
    }

    pub(crate) fn is_scalar(&self, array: ArrayId) -> bool {
        self.scop.array(array).is_scalar()
    }

    pub(crate) fn is_phi(&self, array: ArrayId) -> bool {
        matches!(self.scop.array(array).kind, ArrayKind::Phi(_))
    }

    pub(crate) fn role(&self, site: &Site) -> Role {
        self.scop.statements[site.point.statement].accesses[site.index].role
    }

    /// Whether the code after the region may read an array.
    pub(crate) fn outlives_region(&self, array: ArrayId) -> bool {
        let mut live_outs = self.scop.region.live_outs.iter();
        matches!(self.scop.array(array).kind, ArrayKind::Memory { .. })
            || live_outs.any(|&(_, scalar)| scalar == array)
    }

    /// The register that a scalar stands for.
    pub(crate) fn register(&self, array: ArrayId) -> Option<ValueId> {
        match self.scop.array(array).kind {
            ArrayKind::Value(value) | ArrayKind::Phi(value) => Some(value),
            _ => None,
        }
    }

    /// Whether a statement still reads an array.
    pub(crate) fn is_read(&self, array: ArrayId) -> bool {
        let mut accesses = self.scop.statements.iter().flat_map(|s| &s.accesses);
        accesses.any(|access| access.array == array && !access.is_write())
    }

    /// The instances of a statement within the context.
    pub(crate) fn instances(&self, statement: usize) -> Result<Set> {
        self.scop.statements[statement].domain.intersect_params(&self.scop.context)
    }

    /// Returns a plain form of a single-valued `relation`. Both agree within the context.
    ///
    /// Pieces such as `A[0] : i = 0` and `A[i] : i > 0` come from different edges into a PHI, and
    /// are one affine function again if their hull is single-valued.
    pub(crate) fn tidy(&self, statement: usize, relation: &Map) -> Result<Map> {
        let domain = &self.scop.statements[statement].domain;
        let (all, covered) = (self.instances(statement)?, relation.domain()?);
        let covered = match all.is_subset(&covered)? {
            true => domain.clone(),
            false => covered.coalesce()?.gist(&all)?.intersect(domain)?,
        };
        let hull = relation.affine_hull()?;
        // The hull also has the equalities of the domain, which may hold only in the context.
        let hull = hull.gist_domain(&hull.domain()?)?.intersect_domain(&covered)?;
        if hull.is_single_valued()? {
            return Ok(hull);
        }
        let pieces = relation.coalesce()?;
        let plain = pieces.gist_params(&self.scop.context)?.intersect_domain(domain)?;
        Ok(if plain.is_single_valued()? { plain } else { pieces })
    }

    /// Records what became of a scalar.
    pub(crate) fn note(&mut self, scalar: ArrayId, fate: Fate) {
        let name = self.scop.array(scalar).id.to_string();
        let note = Note { scalar, name, fate };
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub(crate) fn finish(mut self) -> Result<Rewritten> {
        let mut notes = std::mem::take(&mut self.notes);
        notes.retain(|note| !matches!(note.fate, Fate::Declined(..)) || self.is_read(note.scalar));
        self.drop_idle_instances()?;
        Ok(Rewritten { scop: self.scop, notes })
    }
}
