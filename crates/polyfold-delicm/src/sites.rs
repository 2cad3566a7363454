//! The accesses of a model, each with the point in time at which it happens.

use std::cell::RefCell;

use hashbrown::HashMap;
use polyfold_ir::{Function, Op};
use polyfold_scop::{Access, AccessKind, ArrayId, Role, Scop, Statement};
use presburger::{Map, Set};

use crate::Result;
use crate::order::Point;

/// An access and where it happens. An edit to the accesses of its statement makes it stale.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub(crate) point: Point,
    /// Its position among the accesses of the statement.
    pub(crate) index: usize,
    pub(crate) array: ArrayId,
    /// Under a branch on data a write is never certain.
    pub(crate) kind: AccessKind,
    /// Within the context.
    pub(crate) relation: Map,
    /// What the one element holds just after the access, if that is certain.
    pub(crate) value: Option<Role>,
}

impl Site {
    pub(crate) fn is_write(&self) -> bool {
        self.kind != AccessKind::Read
    }
}

/// The step of a statement at which an access happens, and whether it is sure to. Scalars are read
/// first and written last, and an instruction reads before it writes. Accesses under a branch
/// share their steps, since nothing here compares two of them.
fn step(statement: &Statement, index: usize) -> (usize, bool) {
    let access = &statement.accesses[index];
    let length = statement.instructions.len();
    match access.role {
        Role::Instruction(inst) => {
            let position = statement.instructions.iter().position(|&i| i == inst);
            let step = 1 + 2 * position.unwrap_or(length) + usize::from(access.is_write());
            (step, position.is_some())
        }
        _ if access.is_write() => (3 + 2 * length + index, true),
        _ => (0, true),
    }
}

/// The relations of the accesses within one context. Every question about an array needs those of all
/// its accesses, and few of them change in between.
#[derive(Default)]
pub(crate) struct InContext(RefCell<HashMap<(usize, usize), [Map; 2]>>);

impl InContext {
    /// The `relation` of the access at a position in a statement, within the `context`.
    fn get(&self, position: (usize, usize), relation: &Map, context: &Set) -> Result<Map> {
        let mut known = self.0.borrow_mut();
        if let Some([then, within]) = known.get(&position)
            && then.space() == relation.space()
            && then.is_obviously_equal(relation)
        {
            return Ok(within.clone());
        }
        let within = relation.intersect_params(context)?;
        known.insert(position, [relation.clone(), within.clone()]);
        Ok(within)
    }
}

/// The accesses to the arrays that are `wanted`, in the order of the statements.
pub(crate) fn sites(
    scop: &Scop,
    function: &Function,
    relations: &InContext,
    wanted: impl Fn(ArrayId) -> bool,
) -> Result<Vec<Site>> {
    let mut sites = Vec::new();
    for (at, statement) in scop.statements.iter().enumerate() {
        for (index, access) in statement.accesses.iter().enumerate() {
            if !wanted(access.array) {
                continue;
            }
            let (step, certain) = step(statement, index);
            let kind = match access.kind {
                AccessKind::Write if !certain => AccessKind::MayWrite,
                kind => kind,
            };
            let exact = certain && access.is_single() && kind != AccessKind::MayWrite;
            sites.push(Site {
                point: Point { statement: at, step },
                index,
                array: access.array,
                kind,
                relation: relations.get((at, index), &access.relation, &scop.context)?,
                value: moved_value(function, access).filter(|_| exact),
            });
        }
    }
    Ok(sites)
}

/// The value that an access loads or stores.
pub(crate) fn moved_value(function: &Function, access: &Access) -> Option<Role> {
    match access.role {
        Role::Instruction(inst) => match *function.op(inst)? {
            Op::Load { .. } => Some(Role::Scalar(inst)),
            Op::Store { value, .. } => Some(Role::Scalar(value)),
            _ => None,
        },
        role => Some(role),
    }
}
