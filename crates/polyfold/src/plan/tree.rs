//! Turns the chosen [`Nest`] into a schedule tree, and works out the buffers that it needs.
//!
//! Each leaf of the tree is a *site*, with a mark above it. The mark brings the indices of the
//! enclosing tiles into the generated code, where they locate the cells of buffers.

use polyfold_schedule::code::Execution;
use polyfold_schedule::{Band, Branch, Member, Node, Schedule};
use polyfold_scop::{Access, AccessKind, ArrayId, ArrayKind, Role, Scop, Statement};
use presburger::{Aff, Dim, Error, Id, PwAff, Set, Space, Tuple, UnionPwAff, UnionSet};

use super::nest::{Loop, Nest, Pack, Part};
use super::subscripts::{map_to, slopes, subscripts};

pub(super) struct Tree {
    pub(super) schedule: Schedule,
    /// The mark of each holds its position.
    pub(super) sites: Vec<Site>,
    pub(super) buffers: Vec<Buffer>,
}

/// A statement at one leaf.
pub(super) struct Site {
    pub(super) statement: Statement,
    /// The instances that run here.
    pub(super) instances: Set,
    /// The iteration of each loop around it. A copy has none.
    pub(super) iterations: Vec<Aff>,
    /// The accesses that go to a buffer instead, and the buffer of each.
    pub(super) redirected: Vec<(usize, usize)>,
}

/// Storage for what one iteration of some outer loops needs of an array.
pub(super) struct Buffer {
    pub(super) array: ArrayId,
    /// The one site inside those loops, if the buffer holds a copy for it. Otherwise it replaces a temporary.
    pub(super) copied_for: Option<usize>,
    /// The number of those loops.
    pub(super) depth: usize,
    /// Its dimensions.
    pub(super) windows: Vec<Window>,
    /// Whether each thread, lane and jammed iteration needs its own.
    pub(super) is_private: bool,
}

/// The values of a counter in one tile.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) counter: usize,
    /// The position of the loop over the tiles.
    pub(super) member: usize,
    pub(super) size: u32,
}

struct Builder<'a> {
    scop: &'a Scop,
    loops: Vec<&'a Loop>,
    sites: Vec<Site>,
    buffers: Vec<Buffer>,
    /// The redirections of the enclosing pack.
    packed: Vec<(usize, usize)>,
}

impl Tree {
    pub(super) fn new(scop: &Scop, nest: &Nest) -> Result<Tree, Error> {
        let (paths, mut buffers) = (nest.paths(), Vec::new());
        for (index, array) in scop.arrays.iter().enumerate() {
            let uses = |part: &Part| {
                scop.statements[part.statement]
                    .accesses
                    .iter()
                    .any(|access| access.array.0 == index)
            };
            let users: Vec<&[&Loop]> =
                paths.iter().filter(|(part, _)| uses(part)).map(|(_, loops)| &loops[..]).collect();
            if matches!(array.kind, ArrayKind::Temporary { .. }) && !users.is_empty() {
                buffers.push(contracted(ArrayId(index), array.sizes.len(), &users)?);
            }
        }
        let mut builder =
            Builder { scop, loops: Vec::new(), sites: Vec::new(), buffers, packed: Vec::new() };
        let root = builder.node(nest)?;
        Ok(Tree {
            schedule: Schedule::new(scop.domains(), root),
            sites: builder.sites,
            buffers: builder.buffers,
        })
    }
}

/// Returns the buffer of a temporary whose subscripts are the first `rank` counters. A loop through
/// one of them around all its `users` removes that dimension, and a loop over tiles narrows it.
fn contracted(array: ArrayId, rank: usize, users: &[&[&Loop]]) -> Result<Buffer, Error> {
    let is_shared = |&(position, each): &(usize, &&Loop)| {
        users.iter().all(|user| user.get(position).is_some_and(|own| std::ptr::eq(*own, *each)))
    };
    let shared: Vec<&Loop> =
        users[0].iter().enumerate().take_while(is_shared).map(|(_, each)| *each).collect();
    let depth = shared
        .iter()
        .take_while(|each| each.counter().is_some_and(|counter| counter < rank))
        .count();
    let windows = (0..rank).map(|counter| window(&shared[..depth], counter));
    let mut windows = windows.collect::<Result<Vec<_>, _>>()?;
    windows.retain(|window| window.size > 1);

    let busiest = users.iter().max_by_key(|loops| loops.len()).copied().unwrap_or_default();
    let vector = busiest.iter().find(|each| matches!(each.execution, Execution::Vector(_)));
    let fastest = vector.or(busiest.last()).and_then(|each| each.counter());
    windows.sort_by_key(|window| Some(window.counter) == fastest);
    let is_private = shared[depth..].iter().all(|each| each.execution == Execution::Sequential);
    // Iterations that run at once need a buffer each. Lanes and jammed copies get only scalars.
    let would_share = |each: &&Loop| match each.execution {
        Execution::Vector(_) | Execution::Jam(_) => true,
        Execution::Threads => !is_private,
        _ => false,
    };
    if !windows.is_empty() && shared[..depth].iter().any(would_share) {
        return Err(Error::limit("iterations that run at once would share a temporary"));
    }
    Ok(Buffer { array, copied_for: None, depth, windows, is_private })
}

fn window(loops: &[&Loop], counter: usize) -> Result<Window, Error> {
    let member = loops.iter().rposition(|each| each.counter() == Some(counter));
    let member = member.ok_or_else(|| Error::limit("a temporary would outgrow a tile"))?;
    Ok(Window { counter, member, size: loops[member].block })
}

fn band(functions: impl IntoIterator<Item = Aff>, execution: Execution) -> Result<Band, Error> {
    let function = functions
        .into_iter()
        .try_fold(UnionPwAff::empty(), |all, own| all.union_add(&PwAff::from(own).into()))?;
    let mut member = Member::new(function);
    member.execution = execution;
    Ok(Band::new([member]))
}

impl<'a> Builder<'a> {
    fn node(&mut self, nest: &'a Nest) -> Result<Node, Error> {
        match nest {
            Nest::Step(_, body) => self.node(body),
            Nest::Run(part) => {
                let site = self.site(part)?;
                Ok(self.leaf(site))
            }
            Nest::Sequence(nests) => {
                let branches = nests
                    .iter()
                    .map(|nest| Ok(Branch { filter: self.filter(nest)?, node: self.node(nest)? }));
                Ok(Node::Sequence(branches.collect::<Result<_, Error>>()?))
            }
            Nest::Loop(each, body) => {
                let mut statements: Vec<usize> = body.parts().map(|part| part.statement).collect();
                statements.sort_unstable();
                statements.dedup();
                let functions = statements.iter().map(|&statement| {
                    each.iteration(statement, self.scop.statements[statement].domain.space())
                });
                let functions = functions.collect::<Result<Vec<_>, _>>()?;
                let is_independent =
                    each.execution == Execution::Sequential && !each.is_ordered && !body.has_loop();
                self.loops.push(each);
                let (child, isolated) = (self.node(body)?, self.full_fronts(body)?);
                self.loops.pop();
                let mut band = band(
                    functions,
                    if is_independent { Execution::Independent } else { each.execution },
                )?;
                band.isolated = isolated;
                Ok(band.above(child))
            }
            Nest::Pack(pack, body) => self.pack(pack, body),
        }
    }

    /// If `body` runs a few rows of a wavefront, returns the iterations of the loops so far in which
    /// all of them run. Those get straight code of their own.
    fn full_fronts(&self, body: &Nest) -> Result<Option<Set>, Error> {
        let ([.., tiles, fronts], Nest::Loop(rows, inner)) = (&self.loops[..], body) else {
            return Ok(None);
        };
        if fronts.counter().is_some()
            || rows.counter() != tiles.counter()
            || rows.execution != Execution::Jam(tiles.block)
            || inner.has_loop()
        {
            return Ok(None);
        }
        let depth = self.loops.len();
        let mut full = Set::universe(Space::set(Tuple::anonymous(depth)))?;
        for part in inner.parts() {
            let Site { instances, iterations, .. } = self.site(part)?;
            let row = rows.iteration(part.statement, instances.space())?.modulo(tiles.block)?;
            for end in [0, tiles.block - 1] {
                let at_end = instances
                    .intersect(&row.eq_set(&Aff::constant_on(instances.space(), end)?)?)?;
                full = full
                    .intersect(&map_to(&at_end, Tuple::anonymous(depth), &iterations)?.range()?)?;
            }
        }
        full.coalesce().map(Some)
    }

    fn filter(&self, nest: &Nest) -> Result<UnionSet, Error> {
        let instances = |part: &Part| {
            part.within
                .clone()
                .unwrap_or_else(|| self.scop.statements[part.statement].domain.to_universe())
        };
        nest.parts().map(instances).collect::<UnionSet>().coalesce()
    }

    fn site(&self, part: &Part) -> Result<Site, Error> {
        let statement = self.scop.statements[part.statement].clone();
        let instances = part
            .within
            .iter()
            .try_fold(statement.domain.clone(), |all, within| all.intersect(within))?;
        let iterations = self
            .loops
            .iter()
            .map(|each| each.iteration(part.statement, instances.space()))
            .collect::<Result<_, _>>()?;
        let temporary = |(index, access): (usize, &Access)| {
            Some((
                index,
                self.buffers.iter().position(|buffer| {
                    buffer.array == access.array && buffer.copied_for.is_none()
                })?,
            ))
        };
        let redirected = statement
            .accesses
            .iter()
            .enumerate()
            .filter_map(temporary)
            .chain(self.packed.iter().copied())
            .collect();
        Ok(Site { statement, instances, iterations, redirected })
    }

    fn leaf(&mut self, site: Site) -> Node {
        self.sites.push(site);
        Node::Mark(Id::new("site").with_data(self.sites.len() - 1), Box::new(Node::Leaf))
    }

    /// Adds a statement that copies, in each iteration of the loops so far, just the elements that
    /// `body` will read. Its instances are those of the reader, with zero for the irrelevant counters.
    fn pack(&mut self, pack: &Pack, body: &'a Nest) -> Result<Node, Error> {
        let part = body.parts().next().expect("a pack has a reader");
        let reader = self.site(part)?;
        let (space, depth) = (reader.instances.space(), reader.statement.loops.len());
        let id = Id::from(format!("{}_pack{}", reader.statement.id.name(), self.sites.len()));
        let tuple = Tuple::named(id.clone(), depth);
        let windows = pack
            .counters
            .iter()
            .map(|&counter| window(&self.loops, counter))
            .collect::<Result<Vec<_>, _>>()?;
        let (mut accesses, mut redirected, mut relevant) =
            (Vec::new(), Vec::new(), pack.counters.to_vec());
        for &index in &pack.accesses {
            let read = &reader.statement.accesses[index];
            let subscripts = subscripts(read)?.expect("only plain subscripts are packed");
            relevant.extend((0..depth).filter(|&counter| {
                subscripts.iter().any(|subscript| slopes(subscript)[counter] != 0.0)
            }));
            let elements = Tuple::named(self.scop.array(read.array).id.clone(), subscripts.len());
            let relation = map_to(&reader.instances.to_universe(), elements, &subscripts)?
                .with_domain_tuple(tuple.clone())?;
            let value = read.role.value();
            accesses.extend([AccessKind::Read, AccessKind::Write].map(|kind| {
                Access::element(read.array, kind, Role::Scalar(value), relation.clone())
            }));
            redirected.push((accesses.len() - 1, self.buffers.len()));
            self.packed.push((index, self.buffers.len()));
            let copied_for = Some(self.sites.len() + 1);
            self.buffers.push(Buffer {
                array: read.array,
                copied_for,
                depth: self.loops.len(),
                windows: windows.clone(),
                is_private: true,
            });
        }

        let coordinate = |counter| {
            if relevant.contains(&counter) {
                Aff::var(space, Dim::set(counter))
            } else {
                Aff::constant_on(space, 0)
            }
        };
        let coordinates = (0..depth).map(coordinate).collect::<Result<Vec<_>, _>>()?;
        let times =
            map_to(&reader.instances, Tuple::anonymous(self.loops.len()), &reader.iterations)?;
        let extension = times.reverse()?.apply_range(&map_to(
            &reader.instances.to_universe(),
            tuple.clone(),
            &coordinates,
        )?)?;
        let domain = Set::universe(Space::set(tuple))?;
        let (derived, instructions) = (Vec::new(), Vec::new());
        let statement = Statement {
            id,
            domain: domain.clone(),
            derived,
            instructions,
            branching: None,
            accesses,
            sets_errno: false,
            ..reader.statement
        };
        let leaf = self.leaf(Site {
            statement,
            instances: domain.clone(),
            iterations: Vec::new(),
            redirected,
        });
        let copy = pack.loops().iter().try_rfold(leaf, |child, each| {
            Ok::<_, Error>(
                band([each.iteration(part.statement, domain.space())?], each.execution)?
                    .above(child),
            )
        })?;

        let filter = reader.instances.to_universe().into();
        let branches = vec![
            Branch { filter: domain.into(), node: copy },
            Branch { filter, node: self.node(body)? },
        ];
        self.packed.clear();
        Ok(Node::Extension(extension.into(), Box::new(Node::Sequence(branches))))
    }
}
