//! The limits that a caller sets on the analysis.

use polyfold_ir::{Function, Module};
use polyfold_scev::Evolution;

/// `count` loops in a row. Each runs ten times, and its counter starts where the last one stopped.
fn chain(count: usize) -> Module {
    let each = (1..=count).map(|k| {
        let last = k - 1;
        format!(
            "loop{k}:
               %i{k} = phi i32 [ %next{last}, %done{last} ], [ %next{k}, %loop{k} ]
               %j{k} = phi i32 [ 0, %done{last} ], [ %trips{k}, %loop{k} ]
               %next{k} = add i32 %i{k}, 3
               %trips{k} = add i32 %j{k}, 1
               %more{k} = icmp ult i32 %trips{k}, 10
               br i1 %more{k}, label %loop{k}, label %done{k}
             done{k}:
               br label %loop{}\n",
            k + 1
        )
    });
    let body: String = each.collect();
    crate::parse(&format!(
        "define void @f(i32 %next0) {{\ndone0:\nbr label %loop1\n{body}loop{}:\nret void\n}}",
        count + 1
    ))
}

fn shown(evolution: &mut Evolution<'_>, name: &str) -> String {
    let e = evolution.of(evolution.function().value_named(name).unwrap()).unwrap();
    evolution.display(e).to_string()
}

/// The count of each loop, in order.
fn counts(function: &Function, prepare: impl FnOnce(&mut Evolution<'_>)) -> Vec<Option<i64>> {
    crate::analyse(function, |evolution| {
        prepare(evolution);
        let loops = evolution.loops().ids();
        loops
            .map(|lp| evolution.backedge_count(lp).exact.and_then(|e| evolution.as_i64(e)))
            .collect()
    })
}

#[test]
fn past_the_limit_on_work_counts_are_missing_but_never_wrong() {
    let module = chain(6);
    let function = &module.functions()[0];
    let mut known = Vec::new();
    for limit in (0..1000).step_by(7) {
        let counts = counts(function, |evolution| evolution.limit_work(limit));
        assert!(counts.iter().flatten().all(|&count| count == 9), "{limit}: {counts:?}");
        known.push(counts.iter().flatten().count());
    }
    assert!(known.is_sorted(), "{known:?}");
    known.dedup();
    assert_eq!(known, [0, 1, 2, 3, 4, 5, 6]);
}

#[test]
fn past_the_limit_on_work_values_have_expressions_and_branches_say_nothing() {
    let module = chain(1);
    let function = &module.functions()[0];
    let answers = [usize::MAX, 0].map(|limit| {
        crate::analyse(function, |evolution| {
            evolution.limit_work(limit);
            let guards = evolution.guards_at(function.block_named("done1").unwrap());
            (shown(evolution, "next1").starts_with("{(3 + %next0),+,3}"), guards.is_empty())
        })
    });
    assert_eq!(answers, [(true, false), (true, true)]);
}

#[test]
fn what_comes_before_the_start_is_not_looked_into() {
    let module = chain(3);
    let function = &module.functions()[0];
    let start = function.block_named("done2").unwrap();
    assert_eq!(counts(function, |evolution| evolution.start_after(start)), [None, None, Some(9)]);
    crate::analyse(function, |evolution| {
        evolution.start_after(start);
        assert_eq!(shown(evolution, "i3"), "{(3 + %i2),+,3}<%loop3>");
    });
}
