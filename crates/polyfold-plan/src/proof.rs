//! Proves a plan right before any code is made from it.
//!
//! The proof uses nothing that the search used. It finds the dependences anew, from the model's own
//! order, and leaves them to [`check_schedule`], which also sees that each instance runs once. Then
//! it shows that each buffer behaves like the memory that it stands for, and that no simplified
//! access has changed its elements.

use polyfold_codegen::Update;
use polyfold_ir::{Function, ValueId};
use polyfold_schedule::code::Execution;
use polyfold_schedule::{Node, Schedule, check_schedule};
use polyfold_scop::{ArrayKind, Scop};
use presburger::{Aff, Dim, Error, Map, Set, Tuple, UnionMap, UnionSet};

use crate::invalid;
use crate::lower::{Site, Store, Tree};
use crate::profile::map_to;

/// Returns the operations that the plan regroups, if it is right only because reductions commute.
pub(crate) fn prove(function: &Function, scop: &Scop, tree: &Tree) -> Result<Vec<ValueId>, Error> {
    let wrong = |fault: String| Err(invalid(format!("the plan failed its proof: {fault}")));
    // A split makes no part for instances that exist only where the guard fails.
    let instances = scop.domains().intersect_params(&scop.context)?;
    let check = |root: &Node, pairs: &UnionMap| {
        check_schedule(&Schedule::new(instances.clone(), root.clone()), &instances, pairs)
    };
    let (root, mut regrouped) = (tree.schedule.root(), Vec::new());
    if check(root, &dependences(scop)?)?.is_some() {
        let updates = scop.statements.iter().map(|it| Update::all(function, it));
        let updates = updates.collect::<Result<Vec<_>, _>>()?;
        let [bound, folded] = relaxed(scop, &updates, tree)?;
        let violation = check(root, &bound)?.or(check(&without_lanes(root.clone()), &folded)?);
        if let Some(violation) = violation {
            return wrong(violation.to_string());
        }
        regrouped.extend(updates.into_iter().flatten().flat_map(|it| it.chain));
    }
    for (index, store) in tree.stores.iter().enumerate() {
        if !is_faithful(tree, index, store, &scop.context)? {
            return wrong(format!(
                "the buffer for {} loses a value",
                scop.array(store.buffer.array).id
            ));
        }
    }
    for site in &tree.sites {
        if !keeps_accesses(scop, site)? {
            return wrong(format!("a part of {} touches other elements", site.statement.id));
        }
    }
    Ok(regrouped)
}

/// Tells whether the instances at a site touch what they do in the model.
fn keeps_accesses(scop: &Scop, site: &Site) -> Result<bool, Error> {
    let Some(original) = scop.statements.iter().find(|it| it.id == site.statement.id) else {
        return Ok(true);
    };
    let pairs = site.statement.accesses.iter().zip(&original.accesses);
    for (own, old) in pairs.filter(|(own, old)| !own.relation.is_obviously_equal(&old.relation)) {
        let instances = site.instances.intersect_params(&scop.context)?;
        let [own, old] = [own, old].map(|access| access.relation.intersect_domain(&instances));
        if !own?.is_equal(&old?)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Returns all pairs of instances that touch one element, one of them to write it, in their original order.
pub(crate) fn dependences(scop: &Scop) -> Result<UnionMap, Error> {
    let writes = scop.must_writes().union(&scop.may_writes())?;
    let conflicts = writes.apply_range(&writes.union(&scop.reads())?.coalesce()?.reverse()?)?;
    in_order(scop, &conflicts, &scop.schedule()?)
}

/// Returns the same pairs, but two updates that commute are in their new order. So those may swap, and
/// yet are caught if they run at once. The second map has the pairs that lanes may fold into a register.
fn relaxed(scop: &Scop, updates: &[Vec<Update>], tree: &Tree) -> Result<[UnionMap; 2], Error> {
    let mut touches = Vec::new();
    for (statement, updates) in scop.statements.iter().zip(updates) {
        // The write of an update stands for its read of the same element.
        let accesses = statement.accesses.iter().enumerate();
        let accesses = accesses.filter(|&(at, _)| updates.iter().all(|it| it.read != Some(at)));
        touches.extend(
            accesses.map(|(at, access)| (access, updates.iter().find(|it| it.write == at))),
        );
    }
    let is_register = |array| {
        let mut buffers = tree.stores.iter().map(|it| &it.buffer).filter(|it| it.array == array);
        !matches!(scop.array(array).kind, ArrayKind::Memory { .. })
            && buffers.all(|it| it.windows.is_empty())
    };
    let (mut ordered, mut commuting, mut folding) = (Vec::new(), Vec::new(), Vec::new());
    for &(write, own) in touches.iter().filter(|(it, _)| it.is_write()) {
        for &(access, other) in touches.iter().filter(|(it, _)| it.array == write.array) {
            let kind = match own.zip(other).filter(|(own, other)| own.commutes_with(other)) {
                Some((own, _)) if own.is_foldable() && is_register(write.array) => &mut folding,
                Some(_) => &mut commuting,
                None => &mut ordered,
            };
            kind.push(write.relation.apply_range(&access.relation.reverse()?)?);
        }
    }
    let (old, new) = (scop.schedule()?, tree.schedule.to_map()?);
    let by = |pairs: Vec<Map>, times| in_order(scop, &pairs.into_iter().collect(), times);
    Ok([by(ordered, &old)?.union(&by(commuting, &new)?)?, by(folding, &new)?])
}

/// Returns the tree in which vector and jammed loops run in order.
fn without_lanes(mut node: Node) -> Node {
    let mut pending = vec![&mut node];
    while let Some(next) = pending.pop() {
        if let Node::Band(band, _) = next {
            for member in &mut band.members {
                if matches!(member.execution, Execution::Vector(_) | Execution::Jam(_)) {
                    member.execution = Execution::Sequential;
                }
            }
        }
        pending.extend(next.children_mut());
    }
    node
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
/// buffer if places and elements correspond one to one, and no other buffer has any of them. A copy may be read if each place holds one
/// element, which nothing writes during that iteration.
fn is_faithful(tree: &Tree, index: usize, store: &Store, context: &Set) -> Result<bool, Error> {
    let Store { buffer, copied_for, .. } = store;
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
    let Some(reader) = copied_for.map(|site| &tree.sites[site]) else {
        return Ok(
            holds.is_bijective()? && holds.range()?.is_disjoint(&kept_elsewhere(tree, index)?)?
        );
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

/// Returns the elements of a store's array that some access does not find in that store.
fn kept_elsewhere(tree: &Tree, index: usize) -> Result<UnionSet, Error> {
    let mut elements = Vec::new();
    for site in &tree.sites {
        for (at, access) in site.statement.accesses.iter().enumerate() {
            if access.array == tree.stores[index].buffer.array
                && !site.redirected.contains(&(at, index))
            {
                elements.push(site.instances.apply(&access.relation)?);
            }
        }
    }
    Ok(elements.into_iter().collect())
}

/// Maps the values of some functions to the elements that an access touches where they have those values.
fn touched(site: &Site, access: usize, functions: &[Aff]) -> Result<Map, Error> {
    let values = map_to(&site.instances, Tuple::anonymous(functions.len()), functions)?;
    values.reverse()?.apply_range(&site.statement.accesses[access].relation)
}
