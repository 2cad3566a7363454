//! The `llvm.assume` calls of a function: where each is valid, and an index of their facts.

use hashbrown::{HashMap, HashSet};
use polyfold_ir::{
    Builder, Bundle, Dominators, Function, Int, ModRef, Op, Position, Type, Uses, ValueId,
};

use super::{Fact, Topic};

/// The most instructions that are searched for a later assume, which keeps long blocks linear.
const LOOKAHEAD: usize = 14;

pub(super) fn is_assume(function: &Function, inst: ValueId) -> bool {
    matches!(function.op(inst), Some(Op::Call(_))) && function.intrinsic(inst) == Some("assume")
}

pub(super) fn bundles(function: &Function, assume: ValueId) -> &[Bundle] {
    function.op(assume).and_then(Op::as_call).map_or(&[], |call| &call.bundles)
}

pub(super) fn set_bundles(function: &mut Function, assume: ValueId, bundles: Vec<Bundle>) {
    if let Op::Call(call) = &mut function.inst_mut(assume).op {
        call.bundles = bundles;
    }
}

/// Inserts an assume of `facts` before `next`.
pub(super) fn insert_assume(function: &mut Function, next: ValueId, facts: &[Fact]) -> ValueId {
    let bundles = facts.iter().map(|fact| fact.to_bundle(function)).collect();
    let always = function.int(Int::from_bool(true));
    let assume =
        Builder::new(function, Position::Before(next)).call("llvm.assume", Type::Void, &[always]);
    set_bundles(function, assume, bundles);
    assume
}

/// Decides where a fact may be used. It stays right while assumes come and go.
pub(super) struct Validity<'a> {
    pub(super) dominators: &'a Dominators,
    pub(super) uses: &'a Uses,
}

impl Validity<'_> {
    /// Whether what `source` implies may be used at `inst`: `source` has run by then, or is sure
    /// to run soon after and does not itself depend on `inst`.
    pub(super) fn holds_at(&self, function: &Function, source: ValueId, inst: ValueId) -> bool {
        let (Some(home), Some(block)) = (function.block_of(source), function.block_of(inst)) else {
            return false;
        };
        if home != block {
            return self.dominators.dominates(home, block);
        }
        let index = |inst| function.locate(inst).map_or(0, |(_, index)| index);
        let Some(between) = function.insts(block).get(index(inst)..index(source)) else {
            return true;
        };
        (1..=LOOKAHEAD).contains(&between.len())
            && between.iter().all(|&passed| function.always_continues(passed))
            && !self.serves(function, between, source)
    }

    /// Whether the first of `between` exists to compute an operand of `source`. Simplifying it by
    /// what `source` says would erase the fact.
    fn serves(&self, function: &Function, between: &[ValueId], source: ValueId) -> bool {
        let mut serving: HashSet<_> = HashSet::from([source]);
        for &inst in between.iter().rev() {
            let users = self.uses.users(inst);
            let is_pure = inst == between[0] || !has_side_effects(function, inst);
            if is_pure && !users.is_empty() && users.iter().all(|user| serving.contains(user)) {
                serving.insert(inst);
            }
        }
        serving.contains(&between[0]) || function.operands(source).contains(&between[0])
    }
}

/// Whether `inst` must stay even if its result is unused.
pub(super) fn has_side_effects(function: &Function, inst: ValueId) -> bool {
    let writes = match function.op(inst) {
        Some(Op::Load { access, .. }) => {
            access.volatile
                || access.atomic.as_ref().is_some_and(|order| !order.ends_with("unordered"))
        }
        _ => function.memory_effect(inst).contains(ModRef::WRITE),
    };
    writes || !function.always_continues(inst) || function.op(inst).is_some_and(Op::is_terminator)
}

/// Whether `inst` may free memory, or let another thread do so.
pub(super) fn may_free(function: &Function, inst: ValueId) -> bool {
    match function.op(inst) {
        Some(Op::Load { access, .. } | Op::Store { access, .. }) => access.atomic.is_some(),
        Some(Op::Call(_) | Op::Invoke { .. }) => {
            let is_harmless = matches!(
                function.intrinsic(inst),
                Some("assume" | "memset" | "memcpy" | "memmove")
            ) || function.memory_effect(inst) == ModRef::empty()
                || function.call_has(inst, "nofree") && function.call_has(inst, "nosync");
            !is_harmless
                || function.intrinsic(inst).is_some_and(|name| name.starts_with("lifetime."))
        }
        _ => !function.memory_effect(inst).is_empty(),
    }
}

/// The assumes that state each topic, with their amounts.
#[derive(Clone, Debug, Default)]
pub(super) struct Stated(HashMap<Topic, Vec<(ValueId, Fact)>>);

impl Stated {
    pub(super) fn in_function(function: &Function) -> Self {
        let mut stated = Self::default();
        for assume in function.all_insts().filter(|&inst| is_assume(function, inst)) {
            let facts = bundles(function, assume)
                .iter()
                .filter_map(|bundle| Fact::from_bundle(function, bundle));
            facts.for_each(|fact| stated.add(assume, fact));
        }
        stated
    }

    pub(super) fn add(&mut self, assume: ValueId, fact: Fact) {
        self.0.entry(fact.topic()).or_default().push((assume, fact));
    }

    pub(super) fn about(&self, topic: Topic) -> &[(ValueId, Fact)] {
        self.0.get(&topic).map_or(&[], Vec::as_slice)
    }

    /// Tries to cover `fact`, which holds at `inst`, by an assume that is valid there. One that says
    /// too little is strengthened if `fact` holds at its place too.
    pub(super) fn absorb(
        &mut self,
        function: &mut Function,
        validity: &Validity,
        fact: Fact,
        inst: ValueId,
    ) -> bool {
        for (assume, stated) in self.0.get_mut(&fact.topic()).into_iter().flatten() {
            if !validity.holds_at(function, *assume, inst) {
                continue;
            }
            if stated.implies(fact) {
                return true;
            }
            if validity.holds_at(function, inst, *assume) {
                let mut all = bundles(function, *assume).to_vec();
                let weaker = all
                    .iter()
                    .position(|bundle| Fact::from_bundle(function, bundle) == Some(*stated));
                all[weaker.expect("the index lists what the assume states")] =
                    fact.to_bundle(function);
                set_bundles(function, *assume, all);
                *stated = fact;
                return true;
            }
        }
        false
    }
}
