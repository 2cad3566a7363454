//! Models before and after each rewrite, run side by side.

mod kernels;
mod random;
mod run;

use polyfold_delicm::{Rewritten, expand_scalars, remove_scalars};
use polyfold_ir::{Function, Module};
use polyfold_scop::{ArrayKind, Scop, Search};
use presburger::UnionSet;

/// The first function of `text`, and the models of its regions.
fn models(text: &str) -> (Function, Vec<Scop>) {
    let module: Module = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    let mut function = module.functions()[0].clone();
    let found = Search::new(&mut function).all(&function);
    (function, found.into_iter().flatten().collect())
}

/// The elements of the program's memory that a model may write.
fn written(scop: &Scop) -> UnionSet {
    let accesses = scop.statements.iter().flat_map(|statement| &statement.accesses);
    let writes = accesses.filter(|access| {
        access.is_write() && matches!(scop.array(access.array).kind, ArrayKind::Memory { .. })
    });
    let elements = writes.map(|write| write.relation.intersect_params(&scop.context)?.range());
    elements.collect::<Result<_, _>>().unwrap()
}

/// Removes and then expands the scalars of a model, and checks that neither changes its results.
fn rewrite_and_compare(function: &Function, scop: &Scop, case: &str) -> [Rewritten; 2] {
    let removed = remove_scalars(scop, function).unwrap_or_else(|error| panic!("{case}: {error}"));
    let expanded =
        expand_scalars(&removed.scop, function).unwrap_or_else(|error| panic!("{case}: {error}"));
    let borrowed = written(&expanded.scop).subtract(&written(scop)).unwrap();
    assert!(borrowed.is_empty().unwrap(), "{case} now writes {borrowed}");
    for wishes in [[3, 4], [1, 2], [2, 0]] {
        let mut wishes = wishes.into_iter().cycle();
        let parameters = run::parameters(scop, || wishes.next().unwrap());
        let expected = run::run(function, scop, &parameters);
        for new in [&removed.scop, &expanded.scop] {
            let (before, after) = (scop.display(function), new.display(function));
            assert!(
                run::run(function, new, &parameters) == expected,
                "{case} at {parameters:?}\n{before}\n{after}"
            );
        }
    }
    [removed, expanded]
}
