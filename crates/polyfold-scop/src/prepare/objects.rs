//! Chooses the small objects whose fields a nest should keep in registers.
//!
//! LLVM does so once it has unrolled the short loops that index them, which is after Polyfold runs.
//! Two kinds matter. In `float sum[4]`, each lane of a sum becomes a scalar, which can live in the
//! array that it ends up in. And `mem::swap` of two structs is a loop over their words, whose pointers
//! become PHIs that exchange their values. Even unrolled it stays in memory, as it stores integers
//! where pointers are loaded.

use std::collections::BTreeMap;

use hashbrown::HashSet;
use polyfold_ir::{BlockId, Function, Int, LoopId, Loops, Op, ValueId};

use super::find_loops;
use super::promote::{Touch, promote};
use super::unroll::{Iteration, evaluate, iterations, unroll};
use crate::outline::{Analyses, closure};
use crate::screen::{Effect, effect};

/// The most objects that are looked at in a function, and the most loops that are unrolled for one.
const MAX_OBJECTS: usize = 8;
const MAX_LOOPS: usize = 8;

/// Stands for a size or an address that is not known, to tell strides from steps of one element.
const SOME_SIZE: i128 = 1009;

/// The loops that can be unrolled.
type ShortLoops = BTreeMap<LoopId, Vec<Iteration>>;

/// Unrolls the short loops over small objects, where that lets their fields become registers.
/// Returns whether the function has changed.
pub(super) fn promote_small_objects(function: &mut Function, loops: &Loops) -> bool {
    let short = loops.ids().filter_map(|id| Some((id, iterations(function, loops, id)?)));
    let short = ShortLoops::from_iter(short);
    let swapped = with_pointers_as_words(function, loops);
    let mut objects = swapped.clone();
    for natural in short.keys().map(|&id| &loops[id]).filter(|it| it.parent.is_some()) {
        for &inst in natural.blocks.iter().flat_map(|&block| function.insts(block)) {
            let object = address(function, inst).and_then(|it| exclusive_object(function, it));
            objects.extend(object.map(|object| (object, natural.header)));
        }
    }
    if objects.is_empty() {
        return false;
    }
    let analyses = Analyses::new(function);
    let (mut chosen, mut unrolled) = (Vec::new(), BTreeMap::new());
    for (object, block) in objects.into_iter().take(MAX_OBJECTS) {
        let Some(survey) = Survey::new(function, &analyses, &short, object, block) else {
            continue;
        };
        let deepest = survey.indexing.iter().max_by_key(|&&id| loops[id].depth);
        let is_scalar = |id: &LoopId| is_scalar_code(function, &analyses, *id, &short[id]);
        if deepest.map_or(swapped.contains_key(&object), is_scalar)
            && survey.indexing.len() <= MAX_LOOPS
        {
            chosen.push((object, block));
            unrolled.extend(survey.indexing.iter().map(|id| (loops[*id].header, short[id].len())));
        }
    }
    for (header, trips) in unrolled {
        let loops = find_loops(function);
        let id = loops.with_header(header).expect("unrolling a loop leaves the others");
        unroll(function, &loops[id], trips);
    }
    let mut casts = Vec::new();
    for &(object, block) in &chosen {
        let analyses = Analyses::new(function);
        if let Some(survey) = Survey::new(function, &analyses, &ShortLoops::new(), object, block) {
            let start = survey.scope.map(|id| analyses.loops[id].entries[0]);
            promote(function, &analyses.cfg, object, start, &survey.touches, &mut casts);
        }
    }
    !chosen.is_empty()
}

/// Returns the objects in which a loop around others stores a word, and where it also loads a
/// pointer. Each has the header of that loop.
fn with_pointers_as_words(function: &Function, loops: &Loops) -> BTreeMap<ValueId, BlockId> {
    let mut objects = BTreeMap::new();
    for id in loops.ids().filter(|&id| !loops[id].children.is_empty()) {
        let own = loops[id].blocks.iter().filter(|&&block| loops.innermost(block) == Some(id));
        let words =
            own.flat_map(|&block| function.insts(block)).filter_map(|&inst| {
                match *function.op(inst)? {
                    Op::Store { value, ptr, .. } if function.ty(value).is_int() => {
                        field(function, ptr)
                    }
                    _ => None,
                }
            });
        let words = HashSet::<_>::from_iter(words);
        let all = loops[id].blocks.iter().filter(|_| !words.is_empty());
        let pointers = all.flat_map(|&block| function.insts(block)).filter_map(|&inst| {
            match *function.op(inst)? {
                Op::Load { ptr, .. } if function.ty(inst).is_ptr() => field(function, ptr),
                _ => None,
            }
        });
        objects.extend(pointers.filter(|it| words.contains(it)).map(|it| (it.0, loops[id].header)));
    }
    objects
}

/// Returns the exclusive object that a pointer is in, and its offset there if that is fixed.
fn field(function: &Function, pointer: ValueId) -> Option<(ValueId, u64)> {
    let object = exclusive_object(function, pointer)?;
    Some((object, offset(function, pointer, object, &Iteration::new())?))
}

/// Returns the bytes from an object to a pointer, in an iteration of a short loop.
fn offset(
    function: &Function,
    pointer: ValueId,
    object: ValueId,
    iteration: &Iteration,
) -> Option<u64> {
    let zero = || Int::zero(function.layout().index_bits(0));
    evaluate(function, pointer, &|it| iteration.get(&it).cloned().or((it == object).then(zero)))?
        .to_u64()
}

fn address(function: &Function, inst: ValueId) -> Option<ValueId> {
    match effect(function, inst) {
        Ok(Effect::Load(address) | Effect::Store { to: address, .. }) => Some(address),
        _ => None,
    }
}

/// Returns the object that a pointer is in, if no pointer from elsewhere can change it.
fn exclusive_object(function: &Function, mut pointer: ValueId) -> Option<ValueId> {
    while let Some(&Op::Gep { base, .. }) = function.op(pointer) {
        pointer = base;
    }
    readable_bytes(function, pointer).map(|_| pointer)
}

/// Returns the bytes of an alloca in the entry block, or those of a `noalias` argument that can be read.
fn readable_bytes(function: &Function, object: ValueId) -> Option<u64> {
    match (function.op(object), function.arg_attributes(object)) {
        (Some(Op::Alloca { ty, count: None, marker: None, .. }), _) => function
            .layout()
            .size(ty)
            .filter(|_| function.block_of(object) == Some(function.entry())),
        (_, Some(all)) if all.has("noalias") => all.amount("dereferenceable"),
        _ => None,
    }
}

/// Returns whether a loop only moves values, or reads or writes with a stride. One that computes on
/// adjacent elements is vector code written by hand, which LLVM will take as such.
fn is_scalar_code(
    function: &Function,
    analyses: &Analyses,
    id: LoopId,
    iterations: &[Iteration],
) -> bool {
    let at = |trip: usize, value| {
        let given = |it| match function.block_of(it).filter(|&b| analyses.loops.contains(id, b)) {
            Some(_) => iterations[trip].get(&it).cloned(),
            None => {
                let bits = function.ty(it).int_bits().unwrap_or(function.layout().index_bits(0));
                Some(Int::new(bits, SOME_SIZE))
            }
        };
        evaluate(function, value, &given)
    };
    let has_stride = |&inst: &ValueId| {
        let step = |address| at(1, address)?.wrapping_sub(&at(0, address)?).to_i64();
        address(function, inst).and_then(step).is_some_and(|bytes| bytes.unsigned_abs() > 16)
    };
    let computes = |&inst: &ValueId| match function.op(inst) {
        Some(Op::Load { .. } | Op::Store { .. } | Op::CondBr { .. }) => false,
        _ => effect(function, inst) != Ok(Effect::Hint) && at(0, inst).is_none(),
    };
    let insts = || analyses.loops[id].blocks.iter().flat_map(|&block| function.insts(block));
    iterations.len() > 1 && (insts().any(has_stride) || !insts().any(computes))
}

/// A part of a function in which an object is touched only at fixed offsets, once some loops are unrolled.
struct Survey {
    /// A loop, or else the whole function.
    scope: Option<LoopId>,
    /// What touches it there, outside those loops.
    touches: Vec<Touch>,
    indexing: Vec<LoopId>,
}

impl Survey {
    /// Returns the widest scope around a block.
    fn new(
        function: &Function,
        analyses: &Analyses,
        short: &ShortLoops,
        object: ValueId,
        block: BlockId,
    ) -> Option<Survey> {
        let (mut users, mut pending) = (Vec::new(), vec![object]);
        while let Some(pointer) = pending.pop() {
            for &user in analyses.uses.users(pointer) {
                match function.op(user) {
                    Some(Op::Gep { .. }) => pending.push(user),
                    _ => users.push((user, pointer)),
                }
            }
        }
        let around = analyses.loops.enclosing(block).filter(|id| !short.contains_key(id));
        let around = Vec::from_iter(around.map(Some).chain([None]));
        let mut scopes = around.into_iter().rev();
        scopes.find_map(|scope| Survey::within(function, analyses, short, object, &users, scope))
    }

    fn within(
        function: &Function,
        Analyses { loops, cfg, .. }: &Analyses,
        short: &ShortLoops,
        object: ValueId,
        users: &[(ValueId, ValueId)],
        scope: Option<LoopId>,
    ) -> Option<Survey> {
        let size = readable_bytes(function, object)?;
        let earlier: HashSet<_> =
            closure(scope.map(|id| loops[id].header), |block| cfg.predecessors(block).to_vec());
        let is_entered =
            |id: LoopId| loops[id].entry().is_some_and(|from| cfg.successors(from).len() == 1);
        scope.is_none_or(is_entered).then_some(())?;
        let mut survey = Survey { scope, touches: Vec::new(), indexing: Vec::new() };
        for &(user, pointer) in users {
            let home = function.block_of(user).filter(|&block| cfg.is_reachable(block))?;
            if scope.is_some_and(|id| !loops.contains(id, home)) {
                (!earlier.contains(&home) || !captures(function, user, pointer)).then_some(())?;
                continue;
            }
            let touch = |iteration: &Iteration| {
                Touch::new(
                    function,
                    user,
                    pointer,
                    offset(function, pointer, object, iteration)?,
                    size,
                )
            };
            if let Some(touch) = touch(&Iteration::new()) {
                survey.touches.push(touch);
                continue;
            }
            let id = loops.innermost(home)?;
            short.get(&id)?.iter().all(|it| touch(it).is_some()).then_some(())?;
            survey.indexing.extend((!survey.indexing.contains(&id)).then_some(id));
        }
        Some(survey)
    }
}

/// Returns whether an instruction may keep a copy of a pointer, through which something can write.
fn captures(function: &Function, inst: ValueId, pointer: ValueId) -> bool {
    let lends = |index| {
        function.call_arg_attributes(inst, index).any(|all| {
            let kept = all.get("captures").and_then(|it| it.argument());
            all.has("nocapture")
                || kept.is_some_and(|it| !it.replace("read_provenance", "").contains("provenance"))
        })
    };
    match function.op(inst) {
        Some(Op::Load { .. } | Op::ICmp { .. }) => false,
        Some(&Op::Store { value, .. }) => value == pointer,
        _ if matches!(effect(function, inst), Ok(Effect::Fill { .. } | Effect::Lifetime(_))) => {
            false
        }
        Some(op) => op.as_call().is_none_or(|call| {
            let places = (0..call.args.len()).filter(|&index| call.args[index] == pointer);
            let places = Vec::from_iter(places);
            places.is_empty() || !places.into_iter().all(lends)
        }),
        None => true,
    }
}
