//! Decides whether a system has an integer point, at the cheapest rung that can.
//!
//! 1. *Peeling* reads sign masks only. A variable that is bounded on one side can satisfy its rows
//!    whatever the others are, so those rows can go, which may free further variables. Most
//!    iteration domains vanish this way.
//! 2. The simplex, on the rows that are left, with a few steps of branch and bound.
//! 3. The [complete search](super::integer).

use std::borrow::Borrow;

use smallvec::SmallVec;

use super::Tableau;
use crate::budget::charge;
use crate::error::Result;
use crate::row::{Mask, Row, SHARED_BIT, bit};
use crate::system::System;

impl Tableau {
    /// Whether no integer point is left. The complete search, if it is needed, runs on `system`.
    pub(crate) fn has_no_point<S: Borrow<System>>(
        &self,
        system: impl FnOnce() -> S,
    ) -> Result<bool> {
        if self.is_empty() || self.fractional_variable().is_none() {
            return Ok(self.is_empty());
        }
        match self.search_briefly()? {
            Some(found) => Ok(found.is_none()),
            None => system().borrow().has_no_point(),
        }
    }
}

impl System {
    /// Whether each equality gives its leading column an integer value, whatever the others are.
    pub(crate) fn has_only_unit_equalities(&self) -> bool {
        self.equalities().iter().all(|row| row.is_unit(row.end() - 1))
    }

    /// The inequalities that peeling leaves. Every integer point of those extends to one of all the
    /// inequalities, with two values at least for each variable peeled. Needs the normal form.
    pub(crate) fn core(&self) -> SmallVec<[&Row; 16]> {
        let mut rows: SmallVec<[&Row; 16]> = self.inequalities().iter().collect();
        loop {
            let (mut positive, mut negative, mut coupled): (Mask, Mask, Mask) =
                (0, 0, bit(SHARED_BIT));
            for row in &rows {
                positive |= row.signs().positive;
                negative |= row.signs().negative;
                coupled |= if row.support().is_power_of_two() { 0 } else { row.support() };
            }
            // In normal form, a variable that shares no row with another has an interval to itself.
            let free = (positive ^ negative) | !coupled;
            if (positive | negative) & free == 0 {
                return rows;
            }
            rows.retain(|row| row.support() & free == 0);
        }
    }

    /// Needs the normal form.
    pub(crate) fn is_empty(&self) -> Result<bool> {
        charge(1 + self.rows().len() / 4)?;
        if self.locals.floors().next().is_some() || !self.has_only_unit_equalities() {
            return self.has_no_point();
        }
        let core = self.core();
        if core.is_empty() {
            return Ok(false);
        }
        let mut tableau = Tableau::new(self.width(), core.len());
        core.iter().try_for_each(|row| tableau.add(row).map(drop))?;
        tableau.has_no_point(|| self)
    }

    /// [`is_empty`](Self::is_empty) for any system, raw ones too.
    pub(crate) fn has_no_point(&self) -> Result<bool> {
        // Projecting out every column runs the exact eliminations of the normal form.
        let Some(rest) = self.lifted().truncated(0).simplify() else { return Ok(true) };
        Ok(!rest.rows().is_empty() && rest.sample()?.is_none())
    }

    /// The normal form, or `None` exactly if there is no integer point.
    pub(crate) fn inhabited(self) -> Result<Option<System>> {
        match self.simplify() {
            Some(system) if !system.is_empty()? => Ok(Some(system)),
            _ => charge(0).map(|()| None),
        }
    }
}
