//! Makes an affine access of a read through a table of indices.
//!
//! `b[column[e]·n + j]` may read any row of `b`. But if nothing writes `b`, it can be taken for an
//! array of its own whose row `e` is found through `column`. The access is then to element `[e, j]`,
//! and two of those rows may well be the same memory.

use hashbrown::HashSet;
use polyfold_ir::ValueId;

use super::{Base, Place, Tables, Target, Targets};
use crate::polynomial::Polynomial;
use crate::symbols::Field;
use crate::trace::Trace;
use crate::{Entries, TableId};

/// Memory as it is seen through a table of indices.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct View {
    pub(crate) base: ValueId,
    pub(crate) table: TableId,
    /// The bytes that an index counts in.
    pub(crate) stride: Polynomial,
}

/// Moves the loads that allow it into views, and returns the views.
pub(super) fn find_views(trace: &Trace, tables: &Tables, targets: &mut Targets) -> Vec<View> {
    let writes = targets.values().flatten().filter(|target| target.is_write);
    let written: HashSet<Base> = writes.flat_map(|it| &it.places).map(|it| it.base).collect();
    let mut views = Vec::new();
    for inst in trace.outline.instructions(trace.function) {
        // A call that copies keeps its operands, and has a second target.
        let Some([Target { places, is_exact, operand, .. }]) =
            targets.get_mut(&inst).map(Vec::as_mut_slice)
        else {
            continue;
        };
        if let [place] = &mut places[..]
            && !written.contains(&place.base)
            && let Some((view, row, shift)) = view_of(trace, tables, inst, place)
        {
            let at = views.iter().position(|known| *known == view).unwrap_or(views.len());
            views.extend((at == views.len()).then_some(view));
            place.offset = &place.offset - &shift;
            (place.base, place.row, place.shift) = (Base::View(at), row, shift);
            (*is_exact, *operand) = (true, None);
        }
    }
    views
}

/// Returns the view of a place, its row there, and the part of its offset that the index gives.
fn view_of(
    trace: &Trace,
    tables: &Tables,
    inst: ValueId,
    place: &Place,
) -> Option<(View, Polynomial, Polynomial)> {
    let (Base::Pointer(base), [(atom, _)]) =
        (place.base, &trace.symbols.data_in(&place.offset)[..])
    else {
        return None;
    };
    let index = Polynomial::from(atom.clone());
    let &(_, load) = trace.relied.tables.indices.iter().find(|(known, _)| *known == index)?;
    let stride = place.offset.strides().remove(&[atom.clone()][..])?;
    let shift = &stride * &index;
    if !(&place.offset - &shift).is_closed() || !trace.is_in_scope(load, trace.home(inst)) {
        return None;
    }
    let (table, draft) = tables.iter().find(|(_, table)| table.loads.contains(&load))?;
    debug_assert!(matches!(draft.entries, Entries::Indices { .. }));
    let read = &trace.relied.tables.loads[&load].cases[0];
    let (_, row) = Field::at(read.holder, &read.offset, draft.field.stride);
    Some((View { base, table, stride }, row, shift))
}
