//! Writes down what loads, stores and calls imply, so that it outlives them.

use polyfold_ir::{Cfg, Dominators, Function, Op, Uses, ValueId};

use super::assumes::{Stated, Validity, has_side_effects, insert_assume, is_assume};
use super::{Fact, join_into};

/// States the facts of every load, store and call in an `llvm.assume` before it, except those that
/// are not worth keeping or that an existing assume can cover.
pub fn build_assumes(function: &mut Function) {
    let is_invoke = |&inst: &ValueId| matches!(function.op(inst), Some(Op::Invoke { .. }));
    let insts: Vec<_> = function.all_insts().filter(|inst| !is_invoke(inst)).collect();
    save_facts(function, &insts);
}

/// Does what [`build_assumes`] does for `insts` alone, which may be `invoke`s too. Call it before deleting them.
///
/// It analyses the whole function, so pass many instructions at once where you can.
pub fn save_facts(function: &mut Function, insts: &[ValueId]) {
    let (dominators, uses) = (Dominators::new(function, &Cfg::new(function)), Uses::new(function));
    let validity = Validity { dominators: &dominators, uses: &uses };
    let mut stated = Stated::in_function(function);
    for &inst in insts {
        let mut new = Vec::new();
        for fact in Fact::implied_by(function, inst) {
            if fact.is_evident(function) || dies_with(function, &uses, fact, inst) {
                continue;
            }
            // A fact without a variable in it marks its place, so no other place can stand in.
            let is_shared =
                fact.subject.is_some_and(|subject| function.as_constant(subject).is_none());
            if !(is_shared && stated.absorb(function, &validity, fact, inst)) {
                join_into(&mut new, fact);
            }
        }
        if !new.is_empty() && function.block_of(inst).is_some() {
            let assume = insert_assume(function, inst, &new);
            new.into_iter().for_each(|fact| stated.add(assume, fact));
        }
    }
}

/// Whether the subject of `fact` would be dead without `inst`. An assume would only keep it alive.
fn dies_with(function: &Function, uses: &Uses, fact: Fact, inst: ValueId) -> bool {
    let Some(subject) = fact.subject.filter(|&subject| is_removable(function, subject)) else {
        return false;
    };
    let real_users = uses.users(subject).iter().filter(|&&user| !is_assume(function, user));
    let times_used = function.operands(inst).iter().filter(|&&operand| operand == subject).count();
    times_used == 1 && real_users.copied().eq([inst])
}

fn is_removable(function: &Function, value: ValueId) -> bool {
    let Some(op) = function.op(value) else {
        return false;
    };
    let allocates = matches!(op, Op::Call(_)) && function.call_has(value, "allockind");
    allocates || !has_side_effects(function, value)
}
