//! Drops redundant facts, moves facts to parameter attributes, and merges neighbouring assumes.

use hashbrown::HashSet;
use polyfold_ir::{BlockId, Cfg, Dominators, Function, Int, Uses, ValueId};

use super::assumes::{Stated, Validity, bundles, insert_assume, is_assume, may_free, set_bundles};
use super::{Fact, FactKind, join_into};

/// Says with fewer assumes what those of `function` say. Assumes of a condition are left alone.
pub fn simplify_assumes(function: &mut Function) {
    if !function.all_insts().any(|inst| has_only_bundles(function, inst)) {
        return;
    }
    drop_redundant(function);
    for block in function.blocks().to_vec() {
        for run in runs(function, block) {
            merge(function, &run);
        }
    }
}

fn has_only_bundles(function: &Function, inst: ValueId) -> bool {
    is_assume(function, inst)
        && function.as_int(function.operands(inst)[0]).is_some_and(Int::is_one)
}

/// Visits each block after its dominators, so that a fact meets all that could imply it.
fn drop_redundant(function: &mut Function) {
    let cfg = Cfg::new(function);
    let (dominators, uses) = (Dominators::new(function, &cfg), Uses::new(function));
    let validity = Validity { dominators: &dominators, uses: &uses };
    let in_order = cfg.reverse_postorder().iter().flat_map(|&block| function.insts(block));
    let assumes: Vec<_> =
        in_order.copied().filter(|&inst| has_only_bundles(function, inst)).collect();
    let mut stated = Stated::default();
    for &assume in &assumes {
        let mut kept = bundles(function, assume).to_vec();
        kept.retain(|bundle| {
            let Some(fact) = Fact::from_bundle(function, bundle) else {
                return bundle.tag != "ignore";
            };
            let is_covered = move_to_argument(function, &validity, fact, assume)
                || stated.absorb(function, &validity, fact, assume);
            if !is_covered {
                stated.add(assume, fact);
            }
            !is_covered
        });
        if kept.len() < bundles(function, assume).len() {
            set_bundles(function, assume, kept);
        }
    }
    for assume in assumes {
        if bundles(function, assume).is_empty() {
            function.remove(assume);
        }
    }
}

/// Returns whether an attribute now states `fact`, as one can if `assume` is valid on entry.
fn move_to_argument(
    function: &mut Function,
    validity: &Validity,
    fact: Fact,
    assume: ValueId,
) -> bool {
    let Some(argument) = fact.subject.filter(|&subject| function.arg_attributes(subject).is_some())
    else {
        return false;
    };
    if fact.is_on_argument(function) {
        return true;
    }
    let first = function.insts(function.entry())[0];
    let is_valid = assume == first || validity.holds_at(function, assume, first);
    if is_valid {
        function.arg_attributes_mut(argument).insert(fact.to_attribute());
    }
    is_valid
}

/// The groups of two or more assumes in `block` of which all run if the first does.
fn runs(function: &Function, block: BlockId) -> Vec<Vec<ValueId>> {
    let stretches = function.insts(block).split(|&inst| !function.always_continues(inst));
    let assumes = |stretch: &[ValueId]| -> Vec<_> {
        stretch.iter().copied().filter(|&inst| has_only_bundles(function, inst)).collect()
    };
    stretches.map(assumes).filter(|run| run.len() > 1).collect()
}

/// The first instruction before which the operands of `run` exist and it is sure to be reached.
fn meeting_point(function: &Function, run: &[ValueId]) -> ValueId {
    let all = run.iter().flat_map(|&assume| bundles(function, assume));
    let operands: HashSet<_> = all.flat_map(|bundle| &bundle.operands).collect();
    let (block, last) = function.locate(run[run.len() - 1]).expect("a run lies in a block");
    let insts = function.insts(block);
    let must_precede = |inst: &ValueId| {
        let leads_block = function.op(*inst).is_some_and(|op| op.is_phi() || op.is_exception_pad());
        leads_block || operands.contains(inst) || !function.always_continues(*inst)
    };
    insts[insts[..last].iter().rposition(must_precede).map_or(0, |at| at + 1)]
}

/// The assumes of `run` that are still true before `next`, though memory may be freed on the way.
fn lasting(function: &Function, run: &[ValueId], next: ValueId) -> Vec<ValueId> {
    let (block, end) = function.locate(next).expect("a run lies in a block");
    let before = &function.insts(block)[..end];
    let last_free = before.iter().rposition(|&inst| may_free(function, inst)).unwrap_or(0);
    let outlived: HashSet<_> = before[..last_free].iter().collect();
    let can_expire = |assume| {
        let mut kinds = bundles(function, assume).iter().filter_map(FactKind::of_bundle);
        kinds.any(FactKind::can_expire)
    };
    run.iter().copied().filter(|&it| !(outlived.contains(&it) && can_expire(it))).collect()
}

/// Replaces the assumes of `run` by one, as far as they hold at one point.
fn merge(function: &mut Function, run: &[ValueId]) {
    let next = meeting_point(function, run);
    let run = lasting(function, run, next);
    if run.len() < 2 {
        return;
    }
    let all: Vec<_> = run.iter().flat_map(|&assume| bundles(function, assume)).cloned().collect();
    let (mut facts, mut others) = (Vec::new(), Vec::new());
    for bundle in &all {
        match Fact::from_bundle(function, bundle).map(|fact| fact.canonical(function)) {
            Some(fact) if fact.is_evident(function) => {}
            Some(fact) => join_into(&mut facts, fact),
            None => others.push(bundle.clone()),
        }
    }
    if !facts.is_empty() || !others.is_empty() {
        let merged = insert_assume(function, next, &facts);
        let joined = [bundles(function, merged), &others].concat();
        set_bundles(function, merged, joined);
    }
    run.iter().for_each(|&assume| function.remove(assume));
}
