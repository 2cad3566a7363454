//! How small the loops around its users let a temporary be.
//!
//! An expanded scalar has an element for each iteration of its first few loops. A loop through one of
//! those counters around all its users removes that dimension, and a loop over tiles narrows it to a
//! *window*. With no window left, it is a register again. A split that parts its elements too gives each
//! part a buffer of its own.

use polyfold_schedule::code::Execution;
use polyfold_scop::{ArrayId, ArrayKind};

use crate::nest::{Loop, Nest, Path, Piece, Side};
use crate::region::Region;

/// Storage for what one iteration of some outer loops needs of an array.
#[derive(Clone)]
pub(crate) struct Buffer {
    pub(crate) array: ArrayId,
    /// The number of those loops.
    pub(crate) depth: usize,
    /// Its dimensions, outermost first.
    pub(crate) windows: Vec<Window>,
    /// Whether each thread, lane and jammed iteration needs its own.
    pub(crate) is_private: bool,
    /// The cuts that its users have come from, unless it serves all.
    pub(crate) sides: Vec<Side>,
}

/// The values of a counter in one tile.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    pub(crate) counter: usize,
    /// The position of the loop over the tiles.
    pub(crate) member: usize,
    pub(crate) size: u32,
}

impl Window {
    /// Returns the window that the innermost of `loops` along a counter leaves, if any runs along it.
    pub(crate) fn new(loops: &[&Loop], counter: usize) -> Option<Window> {
        let member = loops.iter().rposition(|each| each.counter() == Some(counter))?;
        Some(Window { counter, member, size: loops[member].block })
    }
}

impl Buffer {
    /// Tells whether a piece keeps the elements of `array` here.
    pub(crate) fn serves(&self, piece: &Piece, array: ArrayId) -> bool {
        self.array == array && self.sides.iter().all(|side| piece.sides.contains(side))
    }

    pub(crate) fn elements(&self) -> f64 {
        self.windows.iter().map(|window| f64::from(window.size)).product()
    }
}

/// Returns the buffer of each temporary that `nest` uses inside the loops `outer`, unless one would
/// be unbounded, or shared by iterations that run at once.
pub(crate) fn buffers(region: &Region<'_>, outer: &[Loop], nest: &Nest) -> Option<Vec<Buffer>> {
    let (paths, mut buffers) = (nest.paths(), Vec::new());
    for (index, array) in region.scop.arrays.iter().enumerate() {
        if !matches!(array.kind, ArrayKind::Temporary { .. }) {
            continue;
        }
        let uses = |piece: &Piece| piece.profile.references.iter().any(|it| it.array.0 == index);
        let here: Vec<&Path<'_>> = paths.iter().filter(|(piece, _)| uses(piece)).collect();
        if here.is_empty() {
            continue;
        }
        let mut all = region.nest.pieces().into_iter().filter(|piece| uses(piece));
        let is_used_elsewhere = all.any(|whole| here.iter().all(|(piece, _)| piece.id != whole.id));
        let rank = array.sizes.len();
        let buffer = |sides: Vec<Side>| {
            let served =
                here.iter().filter(|(piece, _)| sides.iter().all(|it| piece.sides.contains(it)));
            let users =
                served.map(|(_, loops)| outer.iter().chain(loops.iter().copied()).collect());
            let elsewhere = is_used_elsewhere.then(|| outer.iter().collect());
            contracted(ArrayId(index), rank, &users.chain(elsewhere).collect::<Vec<_>>(), sides)
        };
        match buffer(Vec::new()) {
            Some(whole) => buffers.push(whole),
            None => buffers
                .extend(parts(&here, rank)?.into_iter().map(buffer).collect::<Option<Vec<_>>>()?),
        }
    }
    Some(buffers)
}

/// Returns the cuts that tell the users of a temporary into groups which share no element, if any do.
fn parts(users: &[&Path<'_>], rank: usize) -> Option<Vec<Vec<Side>>> {
    let mut parts: Vec<Vec<Side>> = Vec::new();
    for (piece, _) in users {
        let own = piece.sides.iter().filter(|it| it.counters.iter().all(|&counter| counter < rank));
        let own: Vec<Side> = own.copied().collect();
        let opposes = |other: &Side| {
            own.iter().any(|it| it != other && Side { place: other.place, ..*it } == *other)
        };
        if !parts.contains(&own) {
            parts.iter().all(|other| other.iter().any(opposes)).then_some(())?;
            parts.push(own);
        }
    }
    Some(parts)
}

/// Returns the buffer of a temporary whose subscripts are the first `rank` counters.
fn contracted(
    array: ArrayId,
    rank: usize,
    users: &[Vec<&Loop>],
    sides: Vec<Side>,
) -> Option<Buffer> {
    let is_shared = |&(position, each): &(usize, &&Loop)| {
        users.iter().all(|user| user.get(position).is_some_and(|own| std::ptr::eq(*own, *each)))
    };
    let shared: Vec<&Loop> =
        users[0].iter().enumerate().take_while(is_shared).map(|(_, each)| *each).collect();
    let depth = shared.iter().take_while(|each| each.counter().is_some_and(|it| it < rank)).count();
    let windows = (0..rank).map(|counter| Window::new(&shared[..depth], counter));
    let mut windows = windows.collect::<Option<Vec<_>>>()?;
    windows.retain(|window| window.size > 1);

    let busiest = users.iter().max_by_key(|loops| loops.len())?;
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
    // Nor can they fold their updates into anything but one scalar.
    let folds = users.iter().flatten().any(|each| {
        each.width().is_some() && each.is_ordered && each.counter().is_none_or(|it| it >= rank)
    });
    let is_shared = folds && !(windows.is_empty() && sides.is_empty())
        || !windows.is_empty() && shared[..depth].iter().any(would_share);
    (!is_shared).then_some(Buffer { array, depth, windows, is_private, sides })
}
