//! A tree of loops around statements, cheap to copy, to change and to price.

use std::collections::BTreeMap;
use std::rc::Rc;

use polyfold_schedule::code::Execution;
use polyfold_scop::Statement;
use presburger::{Aff, Dim, Error, Id, Set};

use crate::profile::{Profile, lead};

/// A position among the statements of a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct StatementId(pub(crate) usize);

#[derive(Clone)]
pub(crate) enum Nest {
    Run(Rc<Piece>),
    /// None of its members is a sequence.
    Sequence(Vec<Nest>),
    Loop(Loop, Box<Nest>),
    /// Copies what an access of the one piece below will read into a contiguous buffer.
    Pack(Pack, Box<Nest>),
}

/// Some or all instances of a statement.
#[derive(Clone)]
pub(crate) struct Piece {
    /// That of the statement, and a suffix for each cut.
    pub(crate) name: Id,
    pub(crate) id: StatementId,
    /// The statement, perhaps with accesses that are simpler for these instances.
    pub(crate) statement: Rc<Statement>,
    pub(crate) profile: Rc<Profile>,
    /// The piece that this was cut from, and a set that tells its instances from the statement's others.
    pub(crate) cut: Option<(Rc<Piece>, Set)>,
    /// Bounds that the cuts put on the extents of some counters.
    pub(crate) limits: Vec<(usize, f64)>,
    /// Pairs of counters of which one was cut off outside a block of the other.
    pub(crate) parted: Vec<(usize, usize)>,
    /// Those of them that no longer bound each other within a tile.
    pub(crate) uncoupled: Vec<(usize, usize)>,
    /// The cuts that it has come from, as far as they compare two counters.
    pub(crate) sides: Vec<Side>,
}

/// Where one counter lies against the block of `size` that another is in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Side {
    pub(crate) counters: [usize; 2],
    pub(crate) size: u32,
    /// Before, within or after.
    pub(crate) place: usize,
}

#[derive(Clone)]
pub(crate) struct Loop {
    pub(crate) axis: Axis,
    /// How many values of the axis one iteration covers.
    pub(crate) block: u32,
    /// The counter whose original loop this is. A loop over tiles has none.
    pub(crate) origin: Option<usize>,
    /// Whether legality is judged by its iterations, which takes floors, or only by its axis.
    pub(crate) is_judged_exactly: bool,
    pub(crate) execution: Execution,
    /// Whether its iterations must run in order. The test of legality sets this.
    pub(crate) is_ordered: bool,
}

/// A direction through the instances.
#[derive(Clone)]
pub(crate) enum Axis {
    /// The counter of the original loop at this depth.
    Counter(usize),
    Affine(Rc<BTreeMap<StatementId, Aff>>),
}

#[derive(Clone)]
pub(crate) struct Pack {
    /// A position among the statement's accesses.
    pub(crate) access: usize,
    /// The counters of the buffer's rows and of its columns. Both are tiled above.
    pub(crate) counters: [usize; 2],
    /// The loops of the copy.
    pub(crate) loops: [Loop; 2],
}

/// A piece, and the loops around it from the outermost inwards.
pub(crate) type Path<'n> = (&'n Rc<Piece>, Vec<&'n Loop>);

impl Piece {
    pub(crate) fn whole(id: StatementId, statement: Statement, profile: Profile) -> Piece {
        Piece {
            name: statement.id.clone(),
            id,
            statement: Rc::new(statement),
            profile: Rc::new(profile),
            cut: None,
            limits: Vec::new(),
            parted: Vec::new(),
            uncoupled: Vec::new(),
            sides: Vec::new(),
        }
    }

    pub(crate) fn depth(&self) -> usize {
        self.statement.loops.len()
    }

    /// Returns the set that tells its instances from the statement's others, unless it has all.
    pub(crate) fn within(&self) -> Option<&Set> {
        self.cut.as_ref().map(|(_, within)| within)
    }

    pub(crate) fn instances(&self) -> Result<Set, Error> {
        let domain = &self.statement.domain;
        self.within().map_or_else(|| Ok(domain.clone()), |within| domain.intersect(within))
    }

    /// Tells whether it is `other`, or was cut from it.
    pub(crate) fn lies_in(&self, other: &Piece) -> bool {
        std::ptr::eq(self, other)
            || self.cut.as_ref().is_some_and(|(whole, _)| whole.lies_in(other))
    }

    pub(crate) fn counter(&self, counter: usize) -> Result<Aff, Error> {
        Aff::var(self.statement.domain.space(), Dim::set(counter))
    }

    /// Iterates over the counters that bound `counter`, or that it bounds.
    pub(crate) fn coupled_with(&self, counter: usize) -> impl Iterator<Item = usize> {
        let pairs = self.profile.couplings.iter().filter(|pair| !self.uncoupled.contains(pair));
        pairs.filter(move |&&(own, other)| own == counter && other != counter).map(|pair| pair.1)
    }
}

impl Axis {
    /// Returns the counter of a piece that the axis mainly runs along.
    pub(crate) fn lead(&self, piece: &Piece) -> Option<usize> {
        match self {
            Axis::Counter(counter) => Some(*counter),
            Axis::Affine(functions) => lead(&functions[&piece.id]),
        }
    }

    pub(crate) fn of(&self, piece: &Piece) -> Result<Aff, Error> {
        match self {
            Axis::Counter(counter) => piece.counter(*counter),
            Axis::Affine(functions) => Ok(functions[&piece.id].clone()),
        }
    }

    pub(crate) fn is(&self, other: &Axis) -> bool {
        match (self, other) {
            (Axis::Counter(own), Axis::Counter(other)) => own == other,
            (Axis::Affine(own), Axis::Affine(other)) => Rc::ptr_eq(own, other),
            _ => false,
        }
    }
}

impl Loop {
    /// Returns the loop through the values of a counter.
    pub(crate) fn points(counter: usize, execution: Execution) -> Loop {
        Loop { origin: Some(counter), execution, ..Loop::tiles(Axis::Counter(counter), 1) }
    }

    /// Returns the loop through blocks of the values of an axis.
    pub(crate) fn tiles(axis: Axis, block: u32) -> Loop {
        let execution = Execution::Sequential;
        Loop { axis, block, origin: None, is_judged_exactly: false, execution, is_ordered: true }
    }

    /// Returns the counter that it runs along, unless it is slanted.
    pub(crate) fn counter(&self) -> Option<usize> {
        match self.axis {
            Axis::Counter(counter) => Some(counter),
            Axis::Affine(_) => None,
        }
    }

    /// Returns how many iterations run side by side in one thread, if several do.
    pub(crate) fn width(&self) -> Option<u32> {
        match self.execution {
            Execution::Vector(count) | Execution::Jam(count) => Some(count),
            _ => None,
        }
    }

    /// Tells whether it is a slanted loop through single values.
    pub(crate) fn is_wavefront(&self) -> bool {
        self.origin.is_some() && self.counter().is_none()
    }

    /// Returns the iteration in which each instance of a piece runs.
    pub(crate) fn iteration(&self, piece: &Piece) -> Result<Aff, Error> {
        Ok(self.axis.of(piece)?.scale_down(self.block)?.floor())
    }
}

impl Nest {
    /// Returns the original loops around some pieces, from `depth` inwards.
    pub(crate) fn original(pieces: &[Rc<Piece>], depth: usize) -> Nest {
        let loop_of = |piece: &Piece| piece.statement.loops.get(depth).copied();
        let groups = pieces.chunk_by(|a, b| loop_of(a).is_some() && loop_of(a) == loop_of(b));
        Nest::sequence(groups.map(|group| match loop_of(&group[0]) {
            Some(_) => {
                Nest::original(group, depth + 1).inside(Loop::points(depth, Execution::Sequential))
            }
            None => Nest::Run(Rc::clone(&group[0])),
        }))
    }

    pub(crate) fn sequence(members: impl IntoIterator<Item = Nest>) -> Nest {
        let flat: Vec<_> = members.into_iter().flat_map(Nest::into_members).collect();
        <[Nest; 1]>::try_from(flat).map_or_else(Nest::Sequence, |[only]| only)
    }

    /// Returns the members of a sequence, or else the nest itself.
    pub(crate) fn into_members(self) -> Vec<Nest> {
        match self {
            Nest::Sequence(members) => members,
            other => vec![other],
        }
    }

    pub(crate) fn inside(self, outer: Loop) -> Nest {
        Nest::Loop(outer, Box::new(self))
    }

    /// Leaves an empty sequence in the nest's place.
    pub(crate) fn take(&mut self) -> Nest {
        std::mem::replace(self, Nest::Sequence(Vec::new()))
    }

    pub(crate) fn children(&self) -> &[Nest] {
        match self {
            Nest::Run(_) => &[],
            Nest::Sequence(members) => members,
            Nest::Loop(_, body) | Nest::Pack(_, body) => std::slice::from_ref(body),
        }
    }

    /// Returns the loops at the top that have nothing between them, and what is inside the last.
    pub(crate) fn band(&self) -> (Vec<&Loop>, &Nest) {
        let (mut loops, mut body) = (Vec::new(), self);
        while let Nest::Loop(each, inner) = body {
            loops.push(each);
            body = inner;
        }
        (loops, body)
    }

    /// Returns the pieces in the order in which they stand.
    pub(crate) fn pieces(&self) -> Vec<&Rc<Piece>> {
        match self {
            Nest::Run(piece) => vec![piece],
            _ => self.children().iter().flat_map(Nest::pieces).collect(),
        }
    }

    /// Returns each piece with the loops around it, in the same order.
    pub(crate) fn paths(&self) -> Vec<Path<'_>> {
        let mut paths: Vec<_> = self.children().iter().flat_map(Nest::paths).collect();
        match self {
            Nest::Run(piece) => paths.push((piece, Vec::new())),
            Nest::Loop(each, _) => paths.iter_mut().for_each(|(_, loops)| loops.insert(0, each)),
            _ => {}
        }
        paths
    }

    /// Returns the nest with the image of each piece, and without the loops that are left empty.
    pub(crate) fn filter_map(
        &self,
        image: &impl Fn(&Rc<Piece>) -> Option<Rc<Piece>>,
    ) -> Option<Nest> {
        Some(match self {
            Nest::Run(piece) => Nest::Run(image(piece)?),
            Nest::Loop(each, body) => body.filter_map(image)?.inside(each.clone()),
            Nest::Pack(pack, body) => Nest::Pack(pack.clone(), Box::new(body.filter_map(image)?)),
            Nest::Sequence(members) => {
                let kept: Vec<_> = members.iter().filter_map(|it| it.filter_map(image)).collect();
                (!kept.is_empty()).then(|| Nest::sequence(kept))?
            }
        })
    }

    pub(crate) fn any_loop(&self, test: &impl Fn(&Loop) -> bool) -> bool {
        matches!(self, Nest::Loop(each, _) if test(each))
            || self.children().iter().any(|child| child.any_loop(test))
    }

    pub(crate) fn has_loop(&self) -> bool {
        self.any_loop(&|_| true)
    }
}
