//! Replaces the loads from an object by what was stored there.
//!
//! A *slot* is a range of bytes that every access touches whole or not at all. It is loaded once, where
//! the scope starts, and is a value in SSA form from there: each block that needs it gets a PHI, and
//! the trivial ones are removed (Braun et al., "Simple and Efficient Construction of Static Single
//! Assignment Form", 2013). The stores stay, unless nothing reads the object any more.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use hashbrown::HashMap;
use polyfold_ir::{
    BlockId, Builder, CastOp, Cfg, Constant, Flags, Function, Op, Position, Type, Uses, ValueId,
};

use super::{drop_trivial_phis, replace_values};
use crate::screen::{Effect, effect};

/// An instruction that touches fixed bytes of an object.
#[derive(Debug)]
pub(super) struct Touch {
    inst: ValueId,
    bytes: Range<u64>,
    kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Load,
    Store(ValueId),
    /// It sets the bytes to zero, or makes them undefined.
    Clear,
}

impl Touch {
    /// Describes a use of the pointer at an offset into an object of some size, unless it is none of
    /// the kinds that can be followed.
    pub(super) fn new(
        function: &Function,
        inst: ValueId,
        pointer: ValueId,
        offset: u64,
        size: u64,
    ) -> Option<Touch> {
        let width = |value| function.layout().store_size(function.ty(value));
        let (kind, count) = match effect(function, inst).ok()? {
            Effect::Load(_) => (Kind::Load, width(inst)?),
            Effect::Store { value, .. } if value != pointer => (Kind::Store(value), width(value)?),
            Effect::Fill { from: None, bytes, .. } => {
                function.as_int(function.operands(inst)[1]).filter(|byte| byte.is_zero())?;
                (Kind::Clear, function.as_int(bytes)?.to_u64()?)
            }
            Effect::Lifetime(_) => (Kind::Clear, size),
            _ => return None,
        };
        let end = offset.checked_add(count).filter(|&end| end <= size)?;
        Some(Touch { inst, bytes: offset..end, kind })
    }

    fn ty<'f>(&self, function: &'f Function) -> Option<&'f Type> {
        match self.kind {
            Kind::Load => Some(function.ty(self.inst)),
            Kind::Store(value) => Some(function.ty(value)),
            Kind::Clear => None,
        }
    }
}

/// Returns the type in which some touches keep a slot, unless one has only a part of it. Words that
/// are copied as integers keep the type that they are used in.
fn slot_type(function: &Function, bytes: &Range<u64>, touches: &[&Touch]) -> Option<Type> {
    let fits = |touch: &&Touch| match touch.kind {
        Kind::Clear => touch.bytes.start <= bytes.start && bytes.end <= touch.bytes.end,
        _ => touch.bytes == *bytes,
    };
    let types = || touches.iter().filter_map(|touch| touch.ty(function));
    let word = Type::Int(u32::try_from(8 * (bytes.end - bytes.start)).ok()?);
    let own = types().find(|&ty| *ty != word).unwrap_or(&word);
    let is_word = match own {
        Type::Ptr(0) => !function.layout().is_non_integral(0),
        Type::Float(float) => word == Type::Int(float.bits()),
        _ => false,
    };
    let agree = types().all(|ty| ty == own || is_word && *ty == word);
    let is_scalar = own.is_int() || own.is_float() || own.is_ptr();
    (is_scalar && agree && touches.iter().all(fits)).then(|| own.clone())
}

/// Forwards the stores among `touches`, which are all in the function, or in the loop after a
/// `preheader`. `casts` has those that stand for a word's way through memory, from object to object.
pub(super) fn promote(
    function: &mut Function,
    cfg: &Cfg,
    object: ValueId,
    preheader: Option<BlockId>,
    touches: &[Touch],
    casts: &mut Vec<ValueId>,
) {
    let read = touches.iter().filter(|touch| touch.kind == Kind::Load);
    let slots = BTreeSet::from_iter(read.map(|touch| (touch.bytes.start, touch.bytes.end)));
    let (mut replaced, mut loads) = (HashMap::new(), Vec::new());
    for bytes in slots.into_iter().map(|(start, end)| start..end) {
        let meets = |it: &&Touch| it.bytes.start < bytes.end && bytes.start < it.bytes.end;
        let own = Vec::from_iter(touches.iter().filter(meets));
        let Some(ty) = slot_type(function, &bytes, &own) else {
            continue;
        };
        let start = match preheader {
            Some(block) => Some(function.terminator(block)),
            None => function.arg_attributes(object).map(|_| function.insts(function.entry())[0]),
        };
        let first = start.map_or((object, Kind::Clear), |start| {
            let mut b = Builder::new(function, Position::Before(start));
            let offset = b.int(64, bytes.start.into());
            let address = b.gep(Flags::empty(), Type::Int(8), object, offset);
            let load = b.load(ty.clone(), address, 1);
            loads.push(load);
            (load, Kind::Store(load))
        });
        let (replaced, phis) = (&mut replaced, BTreeMap::new());
        Slot { function, cfg, ty, replaced, casts, phis }.forward(first, &own);
    }
    replace_values(function, &replaced);
    drop_trivial_phis(function);
    let source = |cast| match *function.op(cast).filter(|_| casts.contains(&cast))? {
        Op::Cast { value, .. } => Some(value),
        _ => None,
    };
    let round_trips = casts.iter().filter_map(|&cast| {
        let word = source(cast).filter(|&word| function.ty(word).is_int())?;
        Some((cast, source(word).filter(|&it| function.ty(it) == function.ty(cast))?))
    });
    replace_values(function, &round_trips.collect());
    function.remove_dead(function.entry(), &[]);
    casts.retain(|&cast| function.block_of(cast).is_some());
    remove_if_unread(function, object, touches, &loads);
}

/// Removes the unused ones among the slots' first `loads`, and then the writes to an alloca that nothing reads.
fn remove_if_unread(
    function: &mut Function,
    object: ValueId,
    touches: &[Touch],
    loads: &[ValueId],
) {
    let uses = Uses::new(function);
    let unused = loads.iter().filter(|&&load| uses.users(load).is_empty());
    unused.for_each(|&load| function.remove(load));
    let (mut writes, mut pending) = (Vec::new(), vec![object]);
    while let Some(pointer) = pending.pop() {
        for &user in uses.users(pointer).iter().filter(|&&it| function.block_of(it).is_some()) {
            match function.op(user) {
                Some(Op::Gep { .. }) => pending.push(user),
                _ if touches.iter().any(|it| it.inst == user && it.kind != Kind::Load) => {
                    writes.push(user)
                }
                _ => return,
            }
        }
    }
    if function.arg_attributes(object).is_none() {
        writes.into_iter().for_each(|write| function.remove(write));
    }
}

/// A slot that is being put into SSA form.
struct Slot<'a> {
    function: &'a mut Function,
    cfg: &'a Cfg,
    ty: Type,
    /// The loads, each with what stands for it.
    replaced: &'a mut HashMap<ValueId, ValueId>,
    casts: &'a mut Vec<ValueId>,
    phis: BTreeMap<BlockId, ValueId>,
}

impl Slot<'_> {
    fn forward(&mut self, first: (ValueId, Kind), touches: &[&Touch]) {
        let mut events = Vec::from_iter(touches.iter().map(|touch| (touch.inst, touch.kind)));
        events.push(first);
        events.sort_by_cached_key(|&(inst, _)| self.function.locate(inst));
        let mut latest = HashMap::new();
        for (inst, kind) in events {
            let block = self.function.block_of(inst).expect("a touch is in a block");
            let value = match kind {
                Kind::Clear => self.function.constant(self.ty.clone(), Constant::zero(&self.ty)),
                Kind::Store(value) if inst == value => value,
                Kind::Store(value) => {
                    let typed = self.convert(value, self.ty.clone(), inst);
                    if let Op::Store { value, .. } = &mut self.function.inst_mut(inst).op {
                        *value = typed;
                    }
                    typed
                }
                Kind::Load => {
                    let held = latest.get(&block).copied().unwrap_or_else(|| self.phi(block));
                    let result = self.convert(held, self.function.ty(inst).clone(), inst);
                    self.replaced.insert(inst, result);
                    continue;
                }
            };
            latest.insert(block, value);
        }
        self.connect(&latest);
    }

    fn convert(&mut self, value: ValueId, to: Type, before: ValueId) -> ValueId {
        let op = match (self.function.ty(value), &to) {
            (from, to) if from == to => return value,
            (Type::Ptr(_), _) => CastOp::PtrToInt,
            (_, Type::Ptr(_)) => CastOp::IntToPtr,
            _ => CastOp::Bitcast,
        };
        let cast = self.function.insert(Position::Before(before), Op::Cast { op, value }, to);
        self.casts.push(cast);
        cast
    }

    /// Returns the PHI for what the slot holds when a block starts.
    fn phi(&mut self, block: BlockId) -> ValueId {
        *self.phis.entry(block).or_insert_with(|| {
            let start = Position::Before(self.function.insts(block)[0]);
            self.function.insert(start, Op::Phi { incoming: Vec::new() }, self.ty.clone())
        })
    }

    /// Gives each PHI its operands: the `latest` value of each predecessor, or else another PHI.
    fn connect(&mut self, latest: &HashMap<BlockId, ValueId>) {
        let mut pending = Vec::from_iter(self.phis.keys().copied());
        let poison = self.function.constant(self.ty.clone(), Constant::Poison);
        while let Some(block) = pending.pop() {
            for &from in self.cfg.predecessors(block) {
                let value = match latest.get(&from) {
                    Some(&value) => value,
                    None if !self.cfg.is_reachable(from) => poison,
                    None => {
                        pending.extend((!self.phis.contains_key(&from)).then_some(from));
                        self.phi(from)
                    }
                };
                for _ in self.function.successors(from).into_iter().filter(|&to| to == block) {
                    self.function.add_incoming(self.phis[&block], from, value);
                }
            }
        }
    }
}
