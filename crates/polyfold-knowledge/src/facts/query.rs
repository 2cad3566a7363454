//! What is known of a pointer at an instruction.
//!
//! A question is put to the pointer and to each of its bases, and answered from declarations,
//! attributes and valid assumes. Each says that bytes are dereferenceable only at its own
//! place, so that fact ends at the first instruction that may free memory.

use hashbrown::HashSet;
use polyfold_ir::{Attributes, Cfg, Dominators, Function, Op, Uses, ValueId};

use super::assumes::{Stated, Validity, may_free};
use super::pointer::{derivations, null_is_valid};
use super::{Fact, FactKind};

/// The tables behind [`Facts`], which take time in proportion to the size of a function.
#[derive(Clone, Debug)]
pub struct FactIndex {
    cfg: Cfg,
    uses: Uses,
    stated: Stated,
}

impl FactIndex {
    /// Indexes the assumes of `function`.
    pub fn new(function: &Function) -> Self {
        let (cfg, uses) = (Cfg::new(function), Uses::new(function));
        Self { cfg, uses, stated: Stated::in_function(function) }
    }
}

/// The facts of one function, ready for questions. Each answer holds just before the instruction
/// `at`, unless the pointer is poison.
pub struct Facts<'f> {
    function: &'f Function,
    dominators: &'f Dominators,
    index: &'f FactIndex,
}

impl<'f> Facts<'f> {
    /// Opens `function` for questions, in constant time.
    pub fn new(function: &'f Function, dominators: &'f Dominators, index: &'f FactIndex) -> Self {
        Self { function, dominators, index }
    }

    /// The largest power of two that is known to divide the address.
    pub fn alignment(&self, pointer: ValueId, at: ValueId) -> u64 {
        let through = derivations(self.function, pointer)
            .filter_map(|from| Some(self.amount(from.base, FactKind::Align, at)?.min(from.align)));
        through.max().unwrap_or(1)
    }

    /// Whether the pointer is known not to be null.
    pub fn is_nonnull(&self, pointer: ValueId, at: ValueId) -> bool {
        let states = |value, kind| self.amount(value, kind, at).is_some();
        if null_is_valid(self.function, pointer) {
            return states(pointer, FactKind::NonNull);
        }
        derivations(self.function, pointer).take_while(|from| from.in_bounds).any(|from| {
            states(from.base, FactKind::NonNull) || states(from.base, FactKind::Dereferenceable)
        })
    }

    /// The number of bytes that can be loaded from the pointer without a trap.
    pub fn dereferenceable_bytes(&self, pointer: ValueId, at: ValueId) -> u64 {
        let through = derivations(self.function, pointer).filter_map(|from| {
            let unless_null = self.amount(from.base, FactKind::DereferenceableOrNull, at);
            let bytes = unless_null.filter(|_| self.is_nonnull(from.base, at));
            let bytes = bytes.max(self.amount(from.base, FactKind::Dereferenceable, at))?;
            bytes.checked_sub(from.offset?.try_into().ok()?)
        });
        through.max().unwrap_or(0)
    }

    /// The join of the facts of one kind about `value` itself.
    fn amount(&self, value: ValueId, kind: FactKind, at: ValueId) -> Option<u64> {
        let function = self.function;
        let validity = Validity { dominators: self.dominators, uses: &self.index.uses };
        let lasts = |source| !kind.can_expire() || !self.may_free_between(source, at);
        let assumed = self.index.stated.about((Some(value), kind)).iter();
        let assumed = assumed
            .filter(|(assume, _)| validity.holds_at(function, *assume, at) && lasts(*assume));
        let returned =
            function.call_result_attributes(value).filter_map(|list| kind.amount_in(list));
        let declared = function
            .arg_attributes(value)
            .and_then(|list| kind.amount_in(list).filter(|_| is_never_freed(list) || lasts(value)));
        let assumed = assumed.map(|&(_, fact)| Fact::amount(fact));
        assumed
            .chain(returned.filter(|_| lasts(value)))
            .chain(declared)
            .chain(self.of_variable(value, kind))
            .max()
    }

    /// What the declaration says, if `value` is the address of a variable.
    fn of_variable(&self, value: ValueId, kind: FactKind) -> Option<u64> {
        let function = self.function;
        let (ty, count, align) = match function.op(value) {
            Some(Op::Alloca { ty, count, align, .. }) => {
                (ty, count.map_or(Some(1), |count| function.as_int(count)?.to_u64()), *align)
            }
            _ => {
                let global = function
                    .as_global(value)
                    .filter(|global| !global.qualifiers.has("extern_weak"))?;
                (&global.as_variable()?.ty, Some(1), global.align)
            }
        };
        match kind {
            FactKind::Align => align,
            FactKind::Dereferenceable => {
                function.layout().size(ty)?.checked_mul(count?).filter(|&bytes| bytes > 0)
            }
            _ => None,
        }
    }

    /// Whether memory may be freed after the latest run of `source`, before `at`.
    fn may_free_between(&self, source: ValueId, at: ValueId) -> bool {
        let function = self.function;
        let Some((block, index)) = function.locate(at) else {
            return true;
        };
        if function.locate(source).is_some_and(|(home, later)| home == block && later > index) {
            // What will be dereferenceable is so already, unless a call makes it so.
            let ahead = function.insts(block)[index..].iter().take_while(|&&inst| inst != source);
            return ahead.copied().any(|inst| may_free(function, inst));
        }
        let (mut pending, mut seen) = (vec![(block, index)], HashSet::new());
        while let Some((block, end)) = pending.pop() {
            let mut earlier = function.insts(block)[..end].iter().rev();
            match earlier.find(|&&inst| inst == source || may_free(function, inst)) {
                Some(&inst) if inst == source => {}
                Some(_) => return true,
                None => {
                    let unseen = self
                        .index
                        .cfg
                        .predecessors(block)
                        .iter()
                        .filter(|&&from| seen.insert(from));
                    pending.extend(unseen.map(|&from| (from, function.insts(from).len())));
                }
            }
        }
        false
    }
}

/// Whether the attributes of a parameter keep its object alive until the function returns.
fn is_never_freed(list: &Attributes) -> bool {
    list.has("byval") || (list.has("noalias") && (list.has("readonly") || list.has("nofree")))
}
