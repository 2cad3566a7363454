//! Lists the integer points of a bounded system in lexicographic order.
//!
//! Each level fixes one dimension, running through the exact integer range that the earlier ones
//! leave it. Values come in *runs* along the last dimension, so counting skips the innermost loop.

use super::{Context, Optimum};
use crate::budget::charge;
use crate::error::{Error, ErrorKind, Result};
use crate::int::Int;
use crate::row::Row;
use crate::system::System;

/// The points that agree with `first` except that the last coordinate is up to `length - 1` greater.
pub(crate) struct Run {
    pub(crate) first: Vec<Int>,
    pub(crate) length: Int,
}

struct Level {
    /// The system with the earlier dimensions fixed, in normal form.
    system: System,
    next: Int,
    last: Int,
}

pub(crate) struct Scan {
    /// A system to open as the next level.
    entering: Option<System>,
    levels: Vec<Level>,
    point: Vec<Int>,
}

impl Scan {
    /// The system must be in normal form.
    pub(crate) fn new(system: System) -> Scan {
        Scan { point: vec![Int::ZERO; system.dims()], entering: Some(system), levels: Vec::new() }
    }

    pub(crate) fn next_run(&mut self) -> Result<Option<Run>> {
        loop {
            charge(1)?;
            if let Some(system) = self.entering.take() {
                if let Some(run) = self.enter(system)? {
                    return Ok(Some(run));
                }
                continue;
            }
            let Some(dim) = self.levels.len().checked_sub(1) else { return Ok(None) };
            let level = &mut self.levels[dim];
            if level.next > level.last {
                self.levels.pop();
                continue;
            }
            self.point[dim] = level.next.clone();
            level.next += 1;
            self.entering = level.system.with_value(dim, &self.point[dim]).inhabited()?;
            if self.entering.is_none() {
                // Skips a gap in one step, however long it is.
                let mut later = Row::unit(dim);
                later.constant = -&level.next;
                let mut rest = level.system.with_room(1);
                rest.add_inequality(later);
                level.next = Context::new(rest)?
                    .minimum(&Row::unit(dim))?
                    .value()
                    .unwrap_or(&level.last + 1);
            }
        }
    }

    fn enter(&mut self, system: System) -> Result<Option<Run>> {
        let dim = self.levels.len();
        if dim == self.point.len() {
            return Ok(
                (!system.is_empty()?).then(|| Run { first: self.point.clone(), length: Int::ONE })
            );
        }
        let mut context = Context::new(system)?;
        let (first, last) =
            match (context.minimum(&Row::unit(dim))?, context.maximum(&Row::unit(dim))?) {
                (Optimum::Value(first), Optimum::Value(last)) => (first, last),
                (Optimum::Empty, _) => return Ok(None),
                _ => {
                    return Err(Error::new(
                        ErrorKind::Unbounded,
                        "the set has infinitely many points",
                    ));
                }
            };
        if dim + 1 == self.point.len() && context.system.locals.is_empty() {
            let length = last - &first + 1;
            self.point[dim] = first;
            return Ok(Some(Run { first: self.point.clone(), length }));
        }
        self.levels.push(Level { system: context.system, next: first, last });
        Ok(None)
    }
}

impl System {
    /// The raw system with `value` in place of a column that is no floor.
    pub(crate) fn with_value(&self, column: usize, value: &Int) -> System {
        self.with_form(column, &Row::constant(value.clone()))
    }

    /// As [`with_value`](Self::with_value), for a form over the dimensions.
    pub(crate) fn with_form(&self, column: usize, value: &Row) -> System {
        let mut changed = self.with_room(0);
        changed.substitute(column, value);
        changed.locals.floors_mut().for_each(|floor| floor.numerator.substitute(column, value));
        changed
    }
}
