//! A candidate: a tree of loops around statements, cheap to build and to price.

use std::collections::BTreeMap;
use std::rc::Rc;

use polyfold_schedule::code::Execution;
use presburger::{Aff, Dim, Error, Set, Space};

use super::subscripts::lead;

#[derive(Clone)]
pub(super) enum Nest {
    Run(Part),
    Sequence(Vec<Nest>),
    Loop(Loop, Box<Nest>),
    /// Copies what some accesses of the one statement below will read into contiguous buffers.
    Pack(Pack, Box<Nest>),
    /// Says in words how the nest below differs from the original.
    Step(String, Box<Nest>),
}

/// Some or all instances of a statement.
#[derive(Clone)]
pub(super) struct Part {
    pub(super) statement: usize,
    /// The instances lie in this set.
    pub(super) within: Option<Set>,
    /// Bounds that `within` puts on the nominal extents of some counters.
    pub(super) limits: Vec<(usize, f64)>,
    /// Pairs of counters that no longer bound each other.
    pub(super) uncoupled: Vec<(usize, usize)>,
}

#[derive(Clone)]
pub(super) struct Loop {
    pub(super) axis: Axis,
    /// How many values of the axis one iteration covers. More than one makes it a loop over tiles.
    pub(super) block: u32,
    pub(super) execution: Execution,
    /// Whether its iterations must run in order.
    pub(super) is_ordered: bool,
}

/// A direction through the instances.
#[derive(Clone)]
pub(super) enum Axis {
    /// The counter of the original loop at this depth.
    Counter(usize),
    /// A function for each statement.
    Affine(Rc<BTreeMap<usize, Aff>>),
}

#[derive(Clone)]
pub(super) struct Pack {
    /// Positions among the statement's accesses.
    pub(super) accesses: Vec<usize>,
    /// The counters of a buffer's rows and of its columns. Both are tiled above.
    pub(super) counters: [usize; 2],
    /// The width of the vectors that copy a row.
    pub(super) lanes: u32,
    /// How many rows are copied at once, if it is their elements that are neighbours in the array.
    pub(super) transposed: Option<u32>,
}

impl Pack {
    /// Returns the loops of the copy.
    pub(super) fn loops(&self) -> [Loop; 2] {
        let [row, column] = self.counters;
        let columns = Loop::parallel(column, Execution::Vector(self.lanes));
        match self.transposed {
            None => [Loop::points(row, false), columns],
            Some(rows) => [columns, Loop::parallel(row, Execution::Jam(rows))],
        }
    }
}

impl Part {
    pub(super) fn whole(statement: usize) -> Part {
        Part { statement, within: None, limits: Vec::new(), uncoupled: Vec::new() }
    }

    pub(super) fn restricted(&self, set: &Set) -> Result<Part, Error> {
        let within = self.within.as_ref().map_or(Ok(set.clone()), |own| own.intersect(set))?;
        Ok(Part { within: Some(within), ..self.clone() })
    }

    pub(super) fn limited(mut self, counter: usize, extent: f64) -> Part {
        self.limits.push((counter, extent));
        self
    }
}

impl Axis {
    /// Returns the counter of a statement that the axis mainly runs along.
    pub(super) fn lead(&self, statement: usize) -> Option<usize> {
        match self {
            Axis::Counter(counter) => Some(*counter),
            Axis::Affine(functions) => lead(&functions[&statement]),
        }
    }
}

impl Loop {
    /// Returns the loop through the values of a counter.
    pub(super) fn points(counter: usize, is_ordered: bool) -> Loop {
        Loop::tiles(counter, 1, is_ordered)
    }

    /// Returns the loop through blocks of the values of a counter.
    pub(super) fn tiles(counter: usize, block: u32, is_ordered: bool) -> Loop {
        Loop { axis: Axis::Counter(counter), block, execution: Execution::Sequential, is_ordered }
    }

    /// Returns the loop through the values of a counter along which nothing depends.
    pub(super) fn parallel(counter: usize, execution: Execution) -> Loop {
        Loop { execution, ..Loop::points(counter, false) }
    }

    /// Returns the ordered loop through blocks of the values of a function.
    pub(super) fn affine(functions: BTreeMap<usize, Aff>, block: u32) -> Loop {
        Loop { axis: Axis::Affine(Rc::new(functions)), ..Loop::tiles(0, block, true) }
    }

    pub(super) fn counter(&self) -> Option<usize> {
        match self.axis {
            Axis::Counter(counter) => Some(counter),
            Axis::Affine(_) => None,
        }
    }

    /// Returns the loop through the sums of this loop's iterations and those of `inner`. If no
    /// dependence goes back along either, the iterations of `inner` with one sum are independent.
    pub(super) fn diagonals(&self, inner: &Loop) -> Result<Option<Loop>, Error> {
        let Axis::Affine(functions) = &self.axis else {
            return Ok(None);
        };
        let sums = functions.iter().map(|(&statement, function)| {
            let index = inner.iteration(statement, function.domain_space())?;
            Ok((statement, function.add(&index.scale(self.block))?))
        });
        Ok(Some(Loop::affine(sums.collect::<Result<_, Error>>()?, self.block)))
    }

    /// Returns the iteration in which each instance of a statement runs.
    pub(super) fn iteration(&self, statement: usize, space: &Space) -> Result<Aff, Error> {
        let value = match &self.axis {
            Axis::Counter(counter) => Aff::var(space, Dim::set(*counter))?,
            Axis::Affine(functions) => functions[&statement].clone(),
        };
        Ok(value.scale_down(self.block)?.floor())
    }
}

impl Nest {
    pub(super) fn sequence(mut parts: Vec<Nest>) -> Nest {
        if parts.len() == 1 { parts.remove(0) } else { Nest::Sequence(parts) }
    }

    /// Returns the nest inside `loops`, which are given outermost first.
    pub(super) fn inside(
        self,
        loops: impl IntoIterator<Item = Loop, IntoIter: DoubleEndedIterator>,
    ) -> Nest {
        loops.into_iter().rfold(self, |body, each| Nest::Loop(each, Box::new(body)))
    }

    pub(super) fn described(self, step: impl Into<String>) -> Nest {
        Nest::Step(step.into(), Box::new(self))
    }

    pub(super) fn children(&self) -> &[Nest] {
        match self {
            Nest::Run(_) => &[],
            Nest::Sequence(parts) => parts,
            Nest::Loop(_, body) | Nest::Pack(_, body) | Nest::Step(_, body) => {
                std::slice::from_ref(body)
            }
        }
    }

    pub(super) fn children_mut(&mut self) -> &mut [Nest] {
        match self {
            Nest::Run(_) => &mut [],
            Nest::Sequence(parts) => parts,
            Nest::Loop(_, body) | Nest::Pack(_, body) | Nest::Step(_, body) => {
                std::slice::from_mut(body)
            }
        }
    }

    /// Returns this nest and all below it, parents first.
    pub(super) fn descendants(&self) -> Vec<&Nest> {
        std::iter::once(self).chain(self.children().iter().flat_map(Nest::descendants)).collect()
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = &Part> {
        self.descendants()
            .into_iter()
            .filter_map(|nest| if let Nest::Run(part) = nest { Some(part) } else { None })
    }

    pub(super) fn steps(&self) -> impl Iterator<Item = &String> {
        self.descendants()
            .into_iter()
            .filter_map(|nest| if let Nest::Step(step, _) = nest { Some(step) } else { None })
    }

    pub(super) fn is_threaded(&self) -> bool {
        self.descendants()
            .iter()
            .any(|nest| matches!(nest, Nest::Loop(each, _) if each.execution == Execution::Threads))
    }

    /// Returns each part with the loops around it, in the order in which they stand.
    pub(super) fn paths(&self) -> Vec<(&Part, Vec<&Loop>)> {
        let mut paths: Vec<_> = self.children().iter().flat_map(Nest::paths).collect();
        match self {
            Nest::Run(part) => paths.push((part, Vec::new())),
            Nest::Loop(each, _) => paths.iter_mut().for_each(|(_, loops)| loops.insert(0, each)),
            _ => {}
        }
        paths
    }

    pub(super) fn has_loop(&self) -> bool {
        matches!(self, Nest::Loop(..)) || self.children().iter().any(Nest::has_loop)
    }
}
