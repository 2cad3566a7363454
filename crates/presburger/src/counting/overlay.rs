//! Cuts overlapping conjunctions into disjoint cells, and says which of them cover each.
//!
//! Conjunctions that meet no other pass through whole. The others are cut by a binary space
//! partition: each node drops the constraints that it has decided, and splits on the one that most
//! conjunctions still have. For `0 <= n <= 9` and `n >= 5` the cells are `0..=4`, `5..=9` and `10..`.

use std::sync::Arc;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::algebra::Nearby;
use crate::algebra::redundancy::minimal;
use crate::budget::charge;
use crate::error::Result;
use crate::row::Row;
use crate::solve::{Context, Reach};
use crate::system::{Locals, System};

/// With more conjunctions than this, a node is split in their middle.
const CHAIN: usize = 32;

/// The numbers of those who cover a cell, in order and each once.
pub(crate) type Owners = SmallVec<[usize; 8]>;

/// A hyperplane, and whether a constraint keeps the side where its row is not negative.
type Side = (usize, bool);

/// A conjunction that covers part of a node.
#[derive(Clone)]
struct Pending {
    owner: usize,
    undecided: SmallVec<[Side; 8]>,
    /// Whether it is known to have a point in the node.
    is_present: bool,
}

struct Node {
    context: Context,
    pending: Vec<Pending>,
    owners: Owners,
}

/// The cells of conjunctions without hidden locals, each of which has an owner. Every cell has a
/// point and no redundant row.
pub(crate) fn overlay(parts: &[(Arc<System>, usize)]) -> Result<Vec<(Context, Owners)>> {
    let mut inhabited = Vec::with_capacity(parts.len());
    for (system, owner) in parts {
        inhabited.extend(minimal(system)?.map(|context| (context, *owner)));
    }
    // Each part points to an earlier one of its group, and the first to itself.
    let mut group: Vec<usize> = (0..inhabited.len()).collect();
    let systems: Vec<&System> = inhabited.iter().map(|(context, _)| &context.system).collect();
    let nearby = Nearby::new(&systems, systems.len())?;
    for (later, system) in systems.iter().enumerate().skip(1) {
        for earlier in nearby.near(system)?.take_while(|&earlier| earlier < later) {
            charge(1)?;
            let (a, b) = (first_of(&mut group, earlier), first_of(&mut group, later));
            if a != b && meet(&inhabited[earlier].0, system)? {
                group[a.max(b)] = a.min(b);
            }
        }
    }
    (0..group.len()).for_each(|part| group[part] = group[group[part]]);
    let mut groups: Vec<Vec<(Context, usize)>> = group.iter().map(|_| Vec::new()).collect();
    inhabited.into_iter().zip(group).for_each(|(part, group)| groups[group].push(part));
    let mut cells = Vec::new();
    for members in groups {
        if members.len() < 2 {
            cells
                .extend(members.into_iter().map(|(own, owner)| (own, Owners::from_elem(owner, 1))));
        } else {
            partition(&members, &mut cells)?;
        }
    }
    Ok(cells)
}

fn first_of(group: &mut [usize], mut part: usize) -> usize {
    while group[part] != part {
        group[part] = group[group[part]];
        part = group[part];
    }
    part
}

fn meet(one: &Context, other: &System) -> Result<bool> {
    if one.system.is_obviously_apart(other, 1) {
        return Ok(false);
    }
    let mut both = one.snapshot();
    for (row, is_equality) in both.translate(other)?.constraints() {
        match is_equality {
            true => both.add_equality(row.clone())?,
            false => drop(both.add(row.clone())?),
        }
    }
    Ok(!both.is_empty()?)
}

fn partition(members: &[(Context, usize)], cells: &mut Vec<(Context, Owners)>) -> Result<()> {
    let dims = members[0].0.system.dims();
    let (mut locals, mut numbers) = (Locals::none(dims), HashMap::<Row, usize>::new());
    let (mut planes, mut pending) = (Vec::new(), Vec::new());
    for (Context { system, .. }, owner) in members {
        let (mut images, mut undecided) = (Vec::new(), SmallVec::new());
        locals.import_values(&system.locals, dims, &mut images);
        for mut row in system.halves().map(|row| row.substituted(dims, &images)) {
            row.tighten();
            let is_kept = row.last_column().is_none_or(|last| row.sign(last) > 0);
            let plane = if is_kept { row } else { row.complement() };
            let number = *numbers.entry(plane).or_insert_with_key(|plane| {
                planes.push(plane.clone());
                planes.len() - 1
            });
            undecided.push((number, is_kept));
        }
        pending.push(Pending { owner: *owner, undecided, is_present: true });
    }
    let context = Context::new(System::over(locals))?;
    let mut nodes = vec![Node { context, pending, owners: Owners::new() }];
    while let Some(mut node) = nodes.pop() {
        if node.context.is_empty()? {
            continue;
        }
        node.drop_decided(&planes)?;
        match node.most_shared(&planes)? {
            Some(plane) => node.split(plane, &planes, &mut nodes)?,
            None if node.owners.is_empty() => {}
            None => {
                node.owners.sort_unstable();
                let cell = node.context.system.simplify().map(|cell| minimal(&cell)).transpose()?;
                cells.extend(cell.flatten().map(|cell| (cell, node.owners)));
            }
        }
    }
    Ok(())
}

fn row_of((plane, is_kept): Side, planes: &[Row]) -> Row {
    if is_kept { planes[plane].clone() } else { planes[plane].complement() }
}

impl Node {
    fn drop_decided(&mut self, planes: &[Row]) -> Result<()> {
        // For each plane that was looked at, the side on which the whole node lies, if any.
        let mut lies: Vec<Option<Option<bool>>> = vec![None; planes.len()];
        let tableau = &mut self.context.tableau;
        'parts: for mut part in std::mem::take(&mut self.pending) {
            charge(part.undecided.len())?;
            for side @ (plane, is_kept) in std::mem::take(&mut part.undecided) {
                let mut misses = |side| Ok(tableau.reach(&row_of(side, planes))? == Reach::Never);
                let found = match lies[plane] {
                    Some(known) => known,
                    None if misses(side)? => Some(!is_kept),
                    None => misses((plane, !is_kept))?.then_some(is_kept),
                };
                lies[plane] = Some(found);
                match found {
                    None => part.undecided.push(side),
                    Some(found) if found == is_kept => {}
                    Some(_) => continue 'parts,
                }
            }
            if !part.undecided.is_empty() {
                self.pending.push(part);
            } else if !self.owners.contains(&part.owner) {
                self.owners.push(part.owner);
            }
        }
        self.pending.retain(|part| !self.owners.contains(&part.owner));
        Ok(())
    }

    /// The plane that most conjunctions have, one of which has a point in the node.
    fn most_shared(&mut self, planes: &[Row]) -> Result<Option<usize>> {
        loop {
            let mut counts = vec![0; planes.len()];
            let sides = self.pending.iter().flat_map(|part| &part.undecided);
            sides.for_each(|&(plane, _)| counts[plane] += 1);
            let Some(&most) = counts.iter().max().filter(|&&most| most > 0) else {
                return Ok(None);
            };
            let ties: Vec<usize> =
                (0..planes.len()).filter(|&plane| counts[plane] == most).collect();
            // Going from one end cuts the fewest cells apart, but takes quadratic time on a long chain.
            let best = ties[if self.pending.len() > CHAIN { ties.len() / 2 } else { 0 }];
            let has_best = |part: &Pending| part.undecided.iter().any(|side| side.0 == best);
            if self.pending.iter().any(|part| part.is_present && has_best(part)) {
                return Ok(Some(best));
            }
            let index = self.pending.iter().position(has_best).expect("its count is positive");
            let mut both = self.context.snapshot();
            for &side in &self.pending[index].undecided {
                both.add(row_of(side, planes))?;
            }
            match both.is_empty()? {
                true => drop(self.pending.remove(index)),
                false => self.pending[index].is_present = true,
            }
        }
    }

    fn split(self, plane: usize, planes: &[Row], nodes: &mut Vec<Node>) -> Result<()> {
        for is_kept in [true, false] {
            let mut pending = Vec::with_capacity(self.pending.len());
            for part in
                self.pending.iter().filter(|own| !own.undecided.contains(&(plane, !is_kept)))
            {
                let undecided: SmallVec<_> =
                    part.undecided.iter().copied().filter(|side| side.0 != plane).collect();
                let is_present = part.is_present && undecided.len() < part.undecided.len();
                pending.push(Pending { owner: part.owner, undecided, is_present });
            }
            if !pending.is_empty() || !self.owners.is_empty() {
                let context = self.context.with(row_of((plane, is_kept), planes))?;
                nodes.push(Node { context, pending, owners: self.owners.clone() });
            }
        }
        Ok(())
    }
}
