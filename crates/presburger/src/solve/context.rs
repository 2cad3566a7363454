//! A system that grows one constraint at a time, with a tableau kept in step with it.
//!
//! Searches that split a set carry one down each branch. The tableau settles most questions; the
//! system is there for the complete integer test, and to become a disjunct of the result.

use super::tableau::{Reach, Tableau};
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::system::System;

pub(crate) struct Context {
    pub(crate) system: System,
    pub(crate) tableau: Tableau,
}

impl Context {
    pub(crate) fn new(system: System) -> Result<Context> {
        Ok(Context { tableau: Tableau::of(&system)?, system })
    }

    pub(crate) fn snapshot(&self) -> Context {
        Context { system: self.system.with_room(2), tableau: self.tableau.snapshot() }
    }

    /// Adds `row >= 0`, and returns its number in the tableau.
    pub(crate) fn add(&mut self, row: Row) -> Result<u32> {
        let number = self.tableau.add(&row)?;
        self.system.add_inequality(row);
        Ok(number)
    }

    pub(crate) fn add_equality(&mut self, row: Row) -> Result<()> {
        self.tableau.add_equality(&row)?;
        self.system.add_equality(row);
        Ok(())
    }

    /// A snapshot with `row >= 0` added.
    pub(crate) fn with(&self, row: Row) -> Result<Context> {
        let mut branch = self.snapshot();
        branch.add(row)?;
        Ok(branch)
    }

    /// Gives the tableau the locals that the system has gained.
    fn catch_up(&mut self) -> Result<()> {
        for column in self.tableau.width()..self.system.width() {
            self.tableau.add_variable();
            for bound in
                self.system.locals.floor(column).iter().flat_map(|floor| floor.bounds(column))
            {
                self.tableau.add(&bound)?;
            }
        }
        Ok(())
    }

    /// The form whose value is `floor(numerator/denominator)`.
    pub(crate) fn floor_of(&mut self, numerator: Row, denominator: &Int) -> Result<Row> {
        let value = self.system.locals.floor_of(numerator, denominator);
        self.catch_up()?;
        Ok(value)
    }

    /// Takes over the locals of `other`, and returns its constraints over these columns, unadded.
    pub(crate) fn translate(&mut self, other: &System) -> Result<System> {
        let map = self.system.locals.import(&other.locals, |dim| dim);
        self.catch_up()?;
        let mut translated = System::with_capacity(self.system.width(), other.rows().len());
        for (row, is_equality) in other.constraints() {
            translated.add(row.remapped(|column| map[column]), is_equality);
        }
        Ok(translated)
    }

    /// An integer point, over all columns.
    pub(crate) fn sample(&self) -> Result<Option<Vec<Int>>> {
        match self.tableau.search_briefly()? {
            Some(found) => Ok(found),
            None => self.system.sample(),
        }
    }

    pub(crate) fn is_empty(&self) -> Result<bool> {
        self.tableau.has_no_point(|| &self.system)
    }

    /// Whether `row >= 0` at some integer point.
    pub(crate) fn admits(&mut self, row: &Row) -> Result<bool> {
        match self.tableau.reach(row)? {
            Reach::Never => Ok(false),
            Reach::AtAnIntegerPoint => Ok(true),
            Reach::Rationally => Ok(!self.with(row.clone())?.is_empty()?),
        }
    }

    /// Whether `row >= 0` at every integer point.
    pub(crate) fn entails(&mut self, row: &Row) -> Result<bool> {
        Ok(!self.admits(&row.complement())?)
    }
}
