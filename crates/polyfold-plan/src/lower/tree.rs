//! Turns the chosen [`Nest`] into a schedule tree, with the buffers that it needs.
//!
//! Each leaf of the tree is a *site*, with a mark above it. The mark brings the indices of the
//! enclosing tiles into the generated code, where they locate the cells of buffers.

use polyfold_schedule::code::Execution;
use polyfold_schedule::{Band, Branch, Member, Node, Schedule};
use polyfold_scop::{Access, AccessKind, Role, Scop, Statement};
use presburger::{Aff, Dim, DimKind, Error, Id, PwAff, Set, Space, Tuple, UnionPwAff, UnionSet};

use crate::invalid;
use crate::nest::{Loop, Nest, Pack, Piece};
use crate::profile::{map_to, slopes};
use crate::region::Region;
use crate::storage::{self, Buffer, Window};

pub(crate) struct Tree {
    pub(crate) schedule: Schedule,
    /// The mark of each holds its position.
    pub(crate) sites: Vec<Site>,
    pub(crate) stores: Vec<Store>,
}

/// A statement at one leaf.
pub(crate) struct Site {
    pub(crate) statement: Statement,
    /// The instances that run here.
    pub(crate) instances: Set,
    /// The iteration of each loop around it. A copy has none.
    pub(crate) iterations: Vec<Aff>,
    /// The accesses that go to a buffer instead, and the buffer of each.
    pub(crate) redirected: Vec<(usize, usize)>,
}

/// A buffer, and what it is for.
pub(crate) struct Store {
    pub(crate) buffer: Buffer,
    /// The one site inside its loops, if it holds a copy for that. Otherwise it replaces a temporary.
    pub(crate) copied_for: Option<usize>,
    /// If the columns of a copy lie in strips, each of which is contiguous: how many one strip has.
    pub(crate) strip: Option<u32>,
}

struct Builder<'a> {
    scop: &'a Scop,
    loops: Vec<&'a Loop>,
    sites: Vec<Site>,
    stores: Vec<Store>,
    /// The redirections of the enclosing packs.
    packed: Vec<(usize, usize)>,
}

impl Tree {
    pub(crate) fn new(region: &Region<'_>, nest: &Nest) -> Result<Tree, Error> {
        let buffers = storage::buffers(region, &[], nest);
        let buffers = buffers.ok_or_else(|| Error::limit("a temporary would outgrow a tile"))?;
        let stores = buffers
            .into_iter()
            .map(|buffer| Store { buffer, copied_for: None, strip: None })
            .collect();
        let scop = &region.scop;
        let mut builder =
            Builder { scop, loops: Vec::new(), sites: Vec::new(), stores, packed: Vec::new() };
        let schedule = Schedule::new(scop.domains(), builder.node(nest)?);
        Ok(Tree { schedule, sites: builder.sites, stores: builder.stores })
    }
}

fn band(functions: impl IntoIterator<Item = Aff>, execution: Execution) -> Result<Band, Error> {
    let function = functions
        .into_iter()
        .try_fold(UnionPwAff::empty(), |all, own| all.union_add(&PwAff::from(own).into()))?;
    let mut member = Member::new(function);
    member.execution = execution;
    Ok(Band::new([member]))
}

/// Returns the lanes with which `body` reads the columns of a copy, if the copy has several such strips
/// and each vector starts where a strip does.
fn strip(windows: &[Window], body: &Nest, reader: &Site) -> Result<Option<u32>, Error> {
    let (Window { counter, size, .. }, (_, loops)) = (windows[1], body.paths().swap_remove(0));
    let mut along = loops.iter().filter(|each| each.counter() == Some(counter));
    let Some(&&Loop { execution: Execution::Vector(lanes), .. }) = along.next() else {
        return Ok(None);
    };
    let column = Aff::var(reader.instances.space(), Dim::set(counter))?;
    let zero = Aff::constant_on(reader.instances.space(), 0)?;
    let others = |instances: &Set| instances.project_out(DimKind::Set, counter..=counter);
    let is_aligned = size > lanes
        && size.is_multiple_of(lanes)
        && lanes.is_power_of_two()
        && reader.instances.is_subset(&column.ge_set(&zero)?)?
        && others(&reader.instances)?
            .is_subset(&others(&reader.instances.intersect(&column.eq_set(&zero)?)?)?)?;
    Ok(is_aligned.then_some(lanes))
}

impl<'a> Builder<'a> {
    fn node(&mut self, nest: &'a Nest) -> Result<Node, Error> {
        match nest {
            Nest::Run(piece) => {
                let site = self.site(piece)?;
                for &(_, store) in &self.packed {
                    self.stores[store].copied_for = Some(self.sites.len());
                }
                Ok(self.leaf(site))
            }
            Nest::Sequence(nests) => {
                let branches = nests
                    .iter()
                    .map(|nest| Ok(Branch { filter: self.filter(nest)?, node: self.node(nest)? }));
                Ok(Node::Sequence(branches.collect::<Result<_, Error>>()?))
            }
            Nest::Loop(each, body) => {
                let mut pieces = body.pieces();
                pieces.sort_by_key(|piece| piece.id);
                pieces.dedup_by_key(|piece| piece.id);
                let functions = pieces.iter().map(|piece| each.iteration(piece));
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
        if !fronts.is_wavefront()
            || rows.counter() != tiles.counter()
            || rows.execution != Execution::Jam(tiles.block)
            || inner.has_loop()
        {
            return Ok(None);
        }
        let depth = self.loops.len();
        let mut full = Set::universe(Space::set(Tuple::anonymous(depth)))?;
        for piece in inner.pieces() {
            let Site { instances, iterations, .. } = self.site(piece)?;
            let row = rows.iteration(piece)?.modulo(tiles.block)?;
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
        let instances = |piece: &Piece| {
            piece.within().cloned().unwrap_or_else(|| piece.statement.domain.to_universe())
        };
        nest.pieces().into_iter().map(|piece| instances(piece)).collect::<UnionSet>().coalesce()
    }

    fn site(&self, piece: &Piece) -> Result<Site, Error> {
        let (statement, instances) = (Statement::clone(&piece.statement), piece.instances()?);
        let iterations =
            self.loops.iter().map(|each| each.iteration(piece)).collect::<Result<_, _>>()?;
        let temporary = |(index, access): (usize, &Access)| {
            let is_own =
                |it: &Store| it.buffer.serves(piece, access.array) && it.copied_for.is_none();
            let is_temporary = piece.profile.references[index].is_local;
            Some((index, self.stores.iter().position(is_own).filter(|_| is_temporary)?))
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
        let piece = body.pieces()[0];
        let reader = self.site(piece)?;
        let id = Id::from(format!("{}_pack{}", reader.statement.id.name(), self.sites.len()));
        let tuple = Tuple::named(id.clone(), piece.depth());
        let windows = pack.counters.iter().map(|&counter| Window::new(&self.loops, counter));
        let windows: Vec<Window> =
            windows.collect::<Option<_>>().ok_or_else(|| invalid("a panel is not tiled"))?;
        let read = &reader.statement.accesses[pack.access];
        let subscripts = piece.profile.references[pack.access].subscripts.as_ref();
        let subscripts = subscripts.expect("only plain subscripts are packed");
        let elements = Tuple::named(self.scop.array(read.array).id.clone(), subscripts.len());
        let relation = map_to(&reader.instances.to_universe(), elements, subscripts)?
            .with_domain_tuple(tuple.clone())?;
        let accesses = [AccessKind::Read, AccessKind::Write].map(|kind| {
            Access::element(read.array, kind, Role::Scalar(read.role.value()), relation.clone())
        });
        let redirected = vec![(1, self.stores.len())];
        self.packed.push((pack.access, self.stores.len()));
        let strip = strip(&windows, body, &reader)?;
        let buffer = Buffer {
            array: read.array,
            depth: self.loops.len(),
            windows,
            is_private: true,
            sides: Vec::new(),
        };
        self.stores.push(Store { buffer, copied_for: None, strip });

        let coordinate = |counter| {
            let is_relevant = pack.counters.contains(&counter)
                || subscripts.iter().any(|subscript| slopes(subscript)[counter] != 0.0);
            if is_relevant {
                piece.counter(counter)
            } else {
                Aff::constant_on(reader.instances.space(), 0)
            }
        };
        let coordinates = (0..piece.depth()).map(coordinate).collect::<Result<Vec<_>, _>>()?;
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
            accesses: accesses.into(),
            sets_errno: false,
            ..reader.statement
        };
        let leaf = self.leaf(Site {
            statement,
            instances: domain.clone(),
            iterations: Vec::new(),
            redirected,
        });
        let copy = pack.loops.iter().try_rfold(leaf, |child, each| {
            let counter = Dim::set(each.counter().expect("a copy runs along counters"));
            let execution = match (each.execution, strip) {
                (Execution::Vector(lanes), Some(strip)) => Execution::Vector(lanes.min(strip)),
                (execution, _) => execution,
            };
            Ok::<_, Error>(band([Aff::var(domain.space(), counter)?], execution)?.above(child))
        })?;

        let filter = reader.instances.to_universe().into();
        let branches = vec![
            Branch { filter: domain.into(), node: copy },
            Branch { filter, node: self.node(body)? },
        ];
        self.packed.pop();
        Ok(Node::Extension(extension.into(), Box::new(Node::Sequence(branches))))
    }
}
