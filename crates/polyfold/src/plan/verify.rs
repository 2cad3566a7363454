//! Proves a plan right before any code is made from it.
//!
//! The proof uses nothing that the search used. It finds the dependences anew, from the model's own
//! order, and leaves them to [`check_schedule`]. Then it shows that each buffer behaves like the
//! memory that it stands for.

use polyfold_schedule::check_schedule;
use polyfold_scop::Scop;
use presburger::{Aff, Dim, Error, ErrorKind, Map, Tuple, UnionMap};

use super::subscripts::map_to;
use super::tree::{Buffer, Site, Tree};

pub(super) fn verify(scop: &Scop, tree: &Tree) -> Result<(), Error> {
    let wrong = |fault: String| {
        Err(Error::new(ErrorKind::Invalid, format!("the plan failed its proof: {fault}")))
    };
    if let Some(violation) = check_schedule(&tree.schedule, &scop.domains(), &dependences(scop)?)? {
        return wrong(violation.to_string());
    }
    for (index, buffer) in tree.buffers.iter().enumerate() {
        if !is_faithful(tree, index, buffer)? {
            return wrong(format!("the buffer for {} loses a value", scop.array(buffer.array).id));
        }
    }
    Ok(())
}

/// Returns all pairs of instances that touch one element, one of them to write it, in their original order.
pub(super) fn dependences(scop: &Scop) -> Result<UnionMap, Error> {
    let (writes, times) = (scop.must_writes().union(&scop.may_writes())?, scop.schedule()?);
    let from_writes = writes.apply_range(&writes.union(&scop.reads())?.coalesce()?.reverse()?)?;
    let conflicts =
        from_writes.union(&from_writes.reverse()?)?.intersect_params(&scop.context)?.coalesce()?;
    let ordered = conflicts.iter().map(|pairs| {
        let time =
            |instances: presburger::Set| times.intersect_domain(&instances.to_universe().into());
        UnionMap::from(pairs.clone())
            .intersect(&time(pairs.domain()?)?.lex_lt(&time(pairs.range()?)?)?)
    });
    ordered
        .collect::<Result<Vec<_>, _>>()?
        .iter()
        .try_fold(UnionMap::empty(), |all, pairs| all.union(pairs))
}

/// A *place* is an iteration of the loops around a buffer, and a cell. A temporary may live in a
/// buffer if places and elements correspond one to one. A copy may be read if each place holds one
/// element, which nothing writes during that iteration.
fn is_faithful(tree: &Tree, index: usize, buffer: &Buffer) -> Result<bool, Error> {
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
    let holds = holds.coalesce()?;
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
    use crate::plan::nest::Nest;

    /// Plans a matrix product, spoils the plan, and returns the verdict of the proof.
    fn verdict(
        spoil_nest: impl Fn(&mut Nest),
        spoil_tree: impl Fn(&mut Tree),
    ) -> Result<(), String> {
        let mut module: Module = include_str!("../../tests/it/ir/matmul.ll").parse().unwrap();
        let function = module
            .functions_mut()
            .iter_mut()
            .find(|function| function.symbol() == "matmul")
            .unwrap();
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
        verify(&region.scop, &tree).map_err(|error| error.to_string())
    }

    fn visit(nest: &mut Nest, change: &impl Fn(&mut Nest)) {
        change(nest);
        nest.children_mut().iter_mut().for_each(|child| visit(child, change));
    }

    #[test]
    fn spoiled_plans_fail_the_proof() {
        assert_eq!(verdict(|_| {}, |_| {}), Ok(()));
        let swap = |nest: &mut Nest| {
            if let Nest::Sequence(parts) = nest {
                parts.reverse();
            }
        };
        assert!(verdict(swap, |_| {}).unwrap_err().contains("reverses"));
        let share_all = |nest: &mut Nest| {
            if let Nest::Loop(each, _) = nest {
                each.execution = Execution::Threads;
            }
        };
        assert!(verdict(share_all, |_| {}).unwrap_err().contains("not parallel"));
        let shrink = |tree: &mut Tree| tree.buffers[0].windows[0].size /= 2;
        assert!(verdict(|_| {}, shrink).unwrap_err().contains("loses a value"));
    }
}
