//! Finds where each instruction that touches memory may do so.

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{CastOp, Op, ValueId};
use polyfold_scev::Sign;
use presburger::Set;

use crate::TableId;
use crate::attempt::{Attempt, reject};
use crate::cases::{Cases, Piece};
use crate::messages::is_for_a_panic;
use crate::polynomial::{Atom, Holder, Polynomial};
use crate::rejection::{Obstacle, Quantity};
use crate::screen::{Effect, effect};
use crate::trace::Tracer;

/// The most accesses in a region.
const MAX_ACCESSES: usize = 1000;

/// What the offset of a place counts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Base {
    /// A pointer that the guard has.
    Pointer(ValueId),
    /// The pointer that is stored [`Place::row`] bytes into some records. It lasts only until the
    /// tables are known.
    Entry(Holder),
    /// The pointer that a table holds at entry [`Place::row`].
    Rows(TableId),
    /// Where row [`Place::row`] starts, in the view of this number.
    View(usize),
    /// Where row [`Place::row`] starts, in the packed triangle at this pointer.
    Packed(ValueId),
}

/// Some adjacent bytes, and the iterations in which they are touched.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    pub(crate) when: Set,
    pub(crate) base: Base,
    pub(crate) row: Polynomial,
    /// In a view or a packed triangle, the bytes from its pointer to the row.
    pub(crate) shift: Polynomial,
    pub(crate) offset: Polynomial,
    pub(crate) bytes: Polynomial,
}

/// What an instruction reads, or what it writes.
#[derive(Clone, Debug)]
pub(crate) struct Target {
    pub(crate) is_write: bool,
    pub(crate) align: u64,
    pub(crate) places: Vec<Place>,
    /// Whether counters and parameters determine the bytes.
    pub(crate) is_exact: bool,
    /// The pointer, if new code must compute it as the original does.
    pub(crate) operand: Option<ValueId>,
}

/// The targets of each instruction that has any, reads first.
pub(crate) type Targets = HashMap<ValueId, Vec<Target>>;

pub(crate) fn find_targets(trace: &mut Tracer) -> Attempt<Targets> {
    let (function, outline) = (trace.function, trace.outline);
    let mut targets = Targets::new();
    for inst in outline.instructions(function) {
        let found = match effect(function, inst) {
            _ if is_for_a_panic(function, trace.analyses, outline, inst) => continue,
            Ok(Effect::Load(from)) => vec![element(trace, inst, from, inst)?],
            Ok(Effect::Store { value, to }) => vec![element(trace, inst, to, value)?],
            Ok(Effect::Fill { to, from, bytes }) => {
                let sides = from.map(|from| (1, from)).into_iter().chain([(0, to)]);
                sides
                    .map(|(index, ptr)| block(trace, inst, index, ptr, bytes))
                    .collect::<Attempt<_>>()?
            }
            _ => continue,
        };
        targets.insert(inst, found);
        if targets.len() > MAX_ACCESSES {
            return reject(inst, Obstacle::TooLarge(Quantity::Accesses, MAX_ACCESSES));
        }
    }
    Ok(targets)
}

/// Returns the target of a load or a store that moves `value`.
fn element(trace: &mut Tracer, inst: ValueId, ptr: ValueId, value: ValueId) -> Attempt<Target> {
    let (layout, ty) = (trace.function.layout(), trace.function.ty(value));
    let bytes = Polynomial::constant(layout.store_size(ty).expect("screening checked the size"));
    let align = match trace.function.op(inst) {
        Some(Op::Load { access, .. } | Op::Store { access, .. }) => access.align,
        _ => None,
    };
    let address = address(trace, inst, ptr)?;
    Ok(Target {
        is_write: value != inst,
        align: align.unwrap_or_else(|| layout.align(ty)),
        places: address
            .pieces
            .iter()
            .map(|piece| place(piece, piece.when.clone(), &bytes))
            .collect(),
        is_exact: address.is_determined(),
        operand: (!address.is_determined()).then_some(ptr),
    })
}

/// Returns the target of argument `index` of a call that sets or copies `length` bytes.
fn block(
    trace: &mut Tracer,
    call: ValueId,
    index: usize,
    ptr: ValueId,
    length: ValueId,
) -> Attempt<Target> {
    let everywhere = trace.symbols.universe();
    let mut address = address(trace, call, ptr)?;
    let form = trace.operand(length, trace.home(call))?;
    let exact = trace
        .width(length)
        .map(|bits| trace.arithmetic.exact(form, bits, Sign::Unsigned, &everywhere));
    let mut places = Vec::new();
    if let Some(bytes) = exact.transpose()?.flatten().filter(Cases::is_predictable) {
        trace.rely(&bytes.preconditions, call);
        let pairs = address.pairs(&bytes, &everywhere)?;
        places
            .extend(pairs.into_iter().map(|(when, start, bytes)| place(start, when, &bytes.value)));
    } else {
        address = address.map(|start| {
            &start.filter(|m, _| matches!(m[..], [Atom::Entry(..)])) + &trace.symbols.anything()
        });
        let byte = Polynomial::constant(1);
        places.extend(address.pieces.iter().map(|piece| place(piece, piece.when.clone(), &byte)));
    }
    let aligns =
        trace.function.call_arg_attributes(call, index).filter_map(|all| all.amount("align"));
    Ok(Target {
        is_write: index == 0,
        align: aligns.max().unwrap_or(1),
        places,
        is_exact: address.is_determined(),
        operand: Some(ptr),
    })
}

fn place(start: &Piece, when: Set, bytes: &Polynomial) -> Place {
    let (base, row, offset) = match start.base {
        Some(pointer) => (Base::Pointer(pointer), Polynomial::ZERO, start.value.clone()),
        None => {
            let (table, entry, offset) =
                start.value.as_row().expect("a pointer has a base or a row");
            (Base::Entry(table), entry.clone(), offset)
        }
    };
    Place { when, base, row, shift: Polynomial::ZERO, offset, bytes: bytes.clone() }
}

/// Returns a form of a pointer whose bases the guard has.
fn address(trace: &mut Tracer, inst: ValueId, ptr: ValueId) -> Attempt<Cases> {
    let has_bases = |trace: &Tracer, form: &Cases| {
        !form.preconditions.foresee_a_check()
            && form.pieces.iter().all(|piece| match piece.base {
                Some(base) => trace.is_fixed_base(base),
                None => piece.value.as_row().is_some(),
            })
    };
    let form = trace.operand(ptr, trace.home(inst))?;
    if has_bases(trace, &form) {
        trace.rely(&form.preconditions, inst);
        return Ok(form);
    }
    // However it is computed, a pointer stays in the objects that it is derived from.
    let mut result = Cases { uncertain: true, ..Cases::default() };
    let (mut seen, mut pending) = (HashSet::new(), vec![ptr]);
    while let Some(value) = pending.pop() {
        match trace.function.op(value).filter(|_| trace.outline.defines(value)) {
            _ if !seen.insert(value) => {}
            Some(&Op::Gep { base, .. } | &Op::Cast { op: CastOp::Bitcast, value: base }) => {
                pending.push(base)
            }
            Some(&Op::Select { if_true, if_false, .. }) => pending.extend([if_true, if_false]),
            Some(Op::Phi { incoming }) => pending.extend(incoming.iter().map(|&(_, value)| value)),
            _ => {
                let root = trace.operand(value, trace.home(value))?;
                let is_row = root.pieces.iter().any(|piece| piece.base.is_none());
                if is_row || !has_bases(trace, &root) || result.pieces.len() > 8 {
                    let refusal = trace.retry.refused.get(&value).cloned();
                    return reject(inst, refusal.unwrap_or(Obstacle::MovingBase));
                }
                trace.rely(&root.preconditions, inst);
                for Piece { base, .. } in root.pieces {
                    if result.pieces.iter().all(|piece| piece.base != base) {
                        let (when, value) = (trace.symbols.universe(), trace.symbols.anything());
                        result.pieces.push(Piece { when, base, value });
                    }
                }
            }
        }
    }
    Ok(result)
}
