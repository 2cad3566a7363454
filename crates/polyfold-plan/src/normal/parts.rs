//! Makes new statements from parts of an old one.

use polyfold_ir::{Function, ValueId};
use polyfold_scop::{Access, AccessKind, Array, ArrayId, Role, Scop, Statement};
use presburger::{Aff, Dim, Error, Id, Set, Tuple};

use crate::profile::map_to;

pub(super) fn renamed(mut statement: Statement, name: String) -> Result<Statement, Error> {
    statement.id = Id::from(name);
    let tuple = Tuple::named(statement.id.clone(), statement.loops.len());
    statement.domain = statement.domain.with_tuple(tuple.clone())?;
    for access in &mut statement.accesses {
        access.relation = access.relation.with_domain_tuple(tuple.clone())?;
    }
    Ok(statement)
}

/// Returns the part of a statement that has these values: the instructions among them, and their accesses.
pub(super) fn part(
    statement: &Statement,
    values: &[ValueId],
    has_write: impl Fn(&Access) -> bool,
) -> Statement {
    let has = |it: &&Access| {
        if it.is_write() { has_write(it) } else { values.contains(&it.role.value()) }
    };
    Statement {
        instructions: statement
            .instructions
            .iter()
            .copied()
            .filter(|it| values.contains(it))
            .collect(),
        accesses: statement.accesses.iter().filter(has).cloned().collect(),
        ..statement.clone()
    }
}

/// Returns `roots` and all that the statement computes them from, if it is `given` one value.
pub(super) fn slice(
    function: &Function,
    statement: &Statement,
    roots: &[ValueId],
    given: Option<ValueId>,
) -> Vec<ValueId> {
    let mut values = roots.to_vec();
    for &inst in statement.instructions.iter().rev() {
        if values.contains(&inst) && Some(inst) != given {
            values.extend(function.operands(inst));
        }
    }
    values
}

/// Returns the access of some instances to the element of a temporary that their first counters name.
pub(super) fn element(
    scop: &Scop,
    instances: &Set,
    kind: AccessKind,
    array: ArrayId,
    value: ValueId,
) -> Result<Access, Error> {
    let Array { id, sizes, .. } = scop.array(array);
    let counters = (0..sizes.len()).map(|at| Aff::var(instances.space(), Dim::set(at)));
    let counters = counters.collect::<Result<Vec<_>, _>>()?;
    let relation = map_to(instances, Tuple::named(id.clone(), sizes.len()), &counters)?;
    Ok(Access::element(array, kind, Role::Scalar(value), relation))
}
