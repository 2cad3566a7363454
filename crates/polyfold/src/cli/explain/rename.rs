//! Names for the values of a function that a programmer can recognize. The model's follow from them.
//!
//! LLVM's passes decorate a name (`sum.038.us`), and a load has none. So the decoration goes, and a
//! load is named after its address: `m_rows` is the field `rows` of `m`, and `m_at8` lies at its byte 8.

use polyfold_ir::{Function, Op, ValueId};

/// The most steps from a load back to a named value.
const MAX_STEPS: usize = 6;

pub(super) fn after_the_source(function: &mut Function) {
    let renamed: Vec<_> = function
        .all_insts()
        .filter_map(|inst| Some((inst, source_name(function, inst, MAX_STEPS)?)))
        .collect();
    for (inst, name) in renamed {
        if function.value_name(inst) != Some(&name) {
            function.set_name(inst, &name);
        }
    }
}

/// A value's own name. Numbers, and names with a leading `_`, are a compiler's or a library's.
fn stem(function: &Function, value: ValueId) -> Option<&str> {
    let name = function.as_global(value).map(|global| &*global.name).or(function.value_name(value));
    name?.split('.').next().filter(|stem| stem.starts_with(char::is_alphabetic))
}

fn source_name(function: &Function, value: ValueId, steps: usize) -> Option<String> {
    if let Some(stem) = stem(function, value) {
        return Some(stem.into());
    }
    let &Op::Load { ptr, .. } = function.op(value)? else { return None };
    let of = |base| source_name(function, base, steps.checked_sub(1)?);
    let Some(Op::Gep { base, indices, .. }) = function.op(ptr) else {
        let is_variable = function.as_global(ptr).is_some();
        return if is_variable { of(ptr) } else { Some(format!("{}_at0", of(ptr)?)) };
    };
    let part = match (stem(function, ptr), function.as_int(*indices.last()?)) {
        (_, None) => "item".into(),
        (Some(field), _) if field != "arrayidx" => field.into(),
        (_, Some(offset)) => format!("at{offset}"),
    };
    Some(format!("{}_{part}", of(*base)?))
}
