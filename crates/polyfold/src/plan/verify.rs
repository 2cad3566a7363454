//! Proves a plan right before any code is made from it.
//!
//! The proof uses nothing that the search used. It finds the dependences anew, from the model's own
//! order, and leaves them to [`check_schedule`]. Then it shows that each buffer behaves like the
//! memory that it stands for.

use polyfold_ir::{Function, ValueId};
use polyfold_schedule::check_schedule;
use polyfold_scop::Scop;
use presburger::{Aff, Dim, Error, ErrorKind, Map, Set, Tuple, UnionMap};

use super::reductions::Reduction;
use super::subscripts::map_to;
use super::tree::{Buffer, Site, Tree};

/// Returns the operations that the plan regroups, if it is right only because reductions commute.
pub(super) fn verify(function: &Function, scop: &Scop, tree: &Tree) -> Result<Vec<ValueId>, Error> {
    let wrong = |fault: String| {
        Err(Error::new(ErrorKind::Invalid, format!("the plan failed its proof: {fault}")))
    };
    let check = |pairs: UnionMap| check_schedule(&tree.schedule, &scop.domains(), &pairs);
    let mut regrouped = Vec::new();
    if check(dependences(scop)?)?.is_some() {
        let reductions: Vec<_> =
            scop.statements.iter().map(|it| Reduction::of(function, it)).collect();
        if let Some(violation) = check(relaxed(scop, &reductions, &tree.schedule.to_map()?)?)? {
            return wrong(violation.to_string());
        }
        regrouped.extend(reductions.into_iter().flatten().flat_map(|it| it.chain));
    }
    for (index, buffer) in tree.buffers.iter().enumerate() {
        if !is_faithful(tree, index, buffer, &scop.context)? {
            return wrong(format!("the buffer for {} loses a value", scop.array(buffer.array).id));
        }
    }
    Ok(regrouped)
}

/// Returns all pairs of instances that touch one element, one of them to write it, in their original order.
pub(super) fn dependences(scop: &Scop) -> Result<UnionMap, Error> {
    let writes = scop.must_writes().union(&scop.may_writes())?;
    let conflicts = writes.apply_range(&writes.union(&scop.reads())?.coalesce()?.reverse()?)?;
    in_order(scop, &conflicts, &scop.schedule()?)
}

/// Returns the same pairs, but two updates of a reduction are in the order of their new `times`.
/// So those may swap, and yet are caught if they run at once.
fn relaxed(
    scop: &Scop,
    reductions: &[Option<Reduction>],
    times: &UnionMap,
) -> Result<UnionMap, Error> {
    let (mut reads, mut updates) = (Vec::new(), Vec::new());
    let statements = || scop.statements.iter().zip(reductions);
    for (statement, reduction) in statements() {
        // The write of an update stands for its read of the same element.
        let is_own = |index| reduction.as_ref().is_some_and(|it| it.read == index);
        let others = statement
            .accesses
            .iter()
            .enumerate()
            .filter(|&(index, it)| !it.is_write() && !is_own(index));
        reads.extend(others.map(|(_, read)| read.relation.clone()));
        for (other, theirs) in statements() {
            if let (Some(own), Some(theirs)) = (reduction, theirs)
                && let (from, to) = (&statement.accesses[own.write], &other.accesses[theirs.write])
                && from.array == to.array
                && own.commutes_with(theirs)
            {
                updates.push(from.relation.apply_range(&to.relation.reverse()?)?);
            }
        }
    }
    let (reads, updates) = (UnionMap::from_iter(reads), UnionMap::from_iter(updates));
    let writes = scop.must_writes().union(&scop.may_writes())?;
    let overwrites = writes.apply_range(&writes.reverse()?)?.subtract(&updates)?;
    let conflicts = writes.apply_range(&reads.reverse()?)?.union(&overwrites)?;
    in_order(scop, &conflicts, &scop.schedule()?)?.union(&in_order(scop, &updates, times)?)
}

/// Returns the pairs of `conflicts`, each turned to go from the earlier of its `times` to the later.
fn in_order(scop: &Scop, conflicts: &UnionMap, times: &UnionMap) -> Result<UnionMap, Error> {
    let conflicts =
        conflicts.union(&conflicts.reverse()?)?.intersect_params(&scop.context)?.coalesce()?;
    let time = |instances: presburger::Set| times.intersect_domain(&instances.to_universe().into());
    conflicts.iter().try_fold(UnionMap::empty(), |all, pairs| {
        let rising = time(pairs.domain()?)?.lex_lt(&time(pairs.range()?)?)?;
        all.union(&UnionMap::from(pairs.clone()).intersect(&rising)?)
    })
}

/// A *place* is an iteration of the loops around a buffer, and a cell. A temporary may live in a
/// buffer if places and elements correspond one to one. A copy may be read if each place holds one
/// element, which nothing writes during that iteration.
fn is_faithful(tree: &Tree, index: usize, buffer: &Buffer, context: &Set) -> Result<bool, Error> {
    let mut holds = UnionMap::empty();
    for site in tree.sites.iter().filter(|site| !site.iterations.is_empty() || buffer.depth == 0) {
        for &(access, _) in site.redirected.iter().filter(|(_, own)| *own == index) {
            let cell = buffer.windows.iter().map(|window| {
                Aff::var(site.instances.space(), Dim::set(window.counter))?.modulo(window.size)
            });
            let place = site.iterations[..buffer.depth]
                .iter()
                .cloned()
                .map(Ok)
                .chain(cell)
                .collect::<Result<Vec<_>, _>>()?;
            holds = holds.union(&touched(site, access, &place)?.into())?;
        }
    }
    // Accesses were simplified for the parameters that pass the guard, and mean nothing for others.
    let holds = holds.intersect_params(context)?.coalesce()?;
    let Some(reader) = buffer.copied_for.map(|site| &tree.sites[site]) else {
        return holds.is_bijective();
    };
    let (accesses, iteration) = (&reader.statement.accesses, &reader.iterations[..buffer.depth]);
    for write in (0..accesses.len())
        .filter(|&access| accesses[access].is_write() && accesses[access].array == buffer.array)
    {
        for &(read, _) in reader.redirected.iter().filter(|(_, own)| *own == index) {
            if !touched(reader, write, iteration)?
                .is_disjoint(&touched(reader, read, iteration)?)?
            {
                return Ok(false);
            }
        }
    }
    holds.is_single_valued()
}

/// Maps the values of some functions to the elements that an access touches where they have those values.
fn touched(site: &Site, access: usize, functions: &[Aff]) -> Result<Map, Error> {
    let values = map_to(&site.instances, Tuple::anonymous(functions.len()), functions)?;
    values.reverse()?.apply_range(&site.statement.accesses[access].relation)
}

#[cfg(test)]
mod tests {
    use polyfold_ir::Module;
    use polyfold_schedule::code::Execution;
    use polyfold_scop::Search;

    use super::*;
    use crate::Options;
    use crate::plan::Region;
    use crate::plan::nest::{Loop, Nest};

    const MATMUL: &str = include_str!("../../tests/it/ir/matmul.ll");
    const FAMILIES: &str = include_str!("../../tests/it/ir/families.ll");

    /// Plans a function, spoils the plan, and returns the verdict of the proof.
    fn verdict(
        name: &str,
        spoil_nest: impl Fn(&mut Nest),
        spoil_tree: impl Fn(&mut Tree),
    ) -> Result<(), String> {
        let mut module: Module = [MATMUL, FAMILIES][usize::from(name != "matmul")].parse().unwrap();
        let function =
            module.functions_mut().iter_mut().find(|function| function.symbol() == name).unwrap();
        let scop = Search::new(function).next(function).unwrap().unwrap();
        let (scop, options) =
            (polyfold_delicm::remove_scalars(&scop, function).unwrap().scop, Options::default());
        let region = Region::new(function, scop, &[], &options).unwrap();
        let mut nest = Nest::sequence(
            region.choices().unwrap().into_iter().map(|choice| choice.best).collect(),
        );
        visit(&mut nest, &spoil_nest);
        let mut tree = Tree::new(&region.scop, &nest).unwrap();
        spoil_tree(&mut tree);
        verify(function, &region.scop, &tree).map(drop).map_err(|error| error.to_string())
    }

    fn visit(nest: &mut Nest, change: &impl Fn(&mut Nest)) {
        change(nest);
        nest.children_mut().iter_mut().for_each(|child| visit(child, change));
    }

    #[test]
    fn spoiled_plans_fail_the_proof() {
        assert_eq!(verdict("matmul", |_| {}, |_| {}), Ok(()));
        let swap = |nest: &mut Nest| {
            if let Nest::Sequence(parts) = nest {
                parts.reverse();
            }
        };
        assert!(verdict("matmul", swap, |_| {}).unwrap_err().contains("reverses"));
        let share_all = |nest: &mut Nest| {
            if let Nest::Loop(each, _) = nest {
                each.execution = Execution::Threads;
            }
        };
        assert!(verdict("matmul", share_all, |_| {}).unwrap_err().contains("not parallel"));
        let shrink = |tree: &mut Tree| tree.buffers[0].windows[0].size /= 2;
        assert!(verdict("matmul", |_| {}, shrink).unwrap_err().contains("loses a value"));
    }

    #[test]
    fn only_updates_that_commute_may_swap_and_none_may_run_at_once() {
        let share_inner = |nest: &mut Nest| match nest {
            Nest::Loop(each, _) if each.counter() == Some(1) => each.execution = Execution::Jam(2),
            _ => {}
        };
        assert_eq!(verdict("integer_sums", |_| {}, |_| {}), Ok(()));
        assert!(verdict("integer_sums", share_inner, |_| {}).unwrap_err().contains("not parallel"));
        let interchange = |nest: &mut Nest| match nest {
            Nest::Loop(each, _) if matches!(each.counter(), Some(1 | 2)) => {
                *each = Loop::points(3 - each.counter().unwrap(), true)
            }
            _ => {}
        };
        assert_eq!(verdict("integer_sums", interchange, |_| {}), Ok(()));
        assert!(verdict("rounded_sums", interchange, |_| {}).unwrap_err().contains("reverses"));
    }
}
