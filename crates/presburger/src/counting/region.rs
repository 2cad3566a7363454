//! A polynomial on a parametric polyhedron, with no floors of the variables to be removed.
//!
//! The columns are the dimensions that stay, then their floors, then the *variables*: the other
//! dimensions, their floors and the hidden locals. All before the variables act as parameters. So
//! `floor(i/4)` on `0 <= i < n` becomes `q` on `0 <= i < n, 0 <= i - 4q <= 3`, with the same points.

use smallvec::SmallVec;

use super::floors::with_variables;
use super::poly::{Poly, Variable};
use crate::error::Result;
use crate::int::Int;
use crate::lattice;
use crate::row::Row;
use crate::system::{ColumnMap, Floor, Locals, System};

/// In a weight, the first variable. Those before it are columns of a table of floors.
const FIRST_VARIABLE: Variable = 1 << 30;

pub(super) type Columns = SmallVec<[usize; 16]>;

/// What the parameter columns of a region mean.
pub(super) struct Frame {
    floors: Locals,
    /// Each of those floors, over the table.
    images: Vec<Row>,
}

#[derive(Clone)]
pub(super) struct Region {
    /// Without locals.
    pub(super) system: System,
    /// The columns of the variables that are left, in order.
    pub(super) variables: Columns,
    pub(super) weight: Poly,
    /// Forms in the parameters that must be multiples of their denominators.
    pub(super) congruences: Vec<Floor>,
}

impl Frame {
    /// The column of the first variable.
    pub(super) fn first(&self) -> usize {
        self.floors.end()
    }

    pub(super) fn variable(&self, column: usize) -> Variable {
        FIRST_VARIABLE + (column - self.first()) as Variable
    }

    /// A form in the parameters, over the table.
    pub(super) fn over_table(&self, row: &Row) -> Row {
        row.substituted(self.floors.first(), &self.images)
    }

    /// A form in parameters and variables, as a weight.
    pub(super) fn poly(&self, row: &Row) -> Poly {
        let name = |column| if column < self.first() { column as _ } else { self.variable(column) };
        if self.images.is_empty() {
            return Poly::of_row_with(row, name);
        }
        let fixed = row.prefix(self.first());
        Poly::of_row_with(&row.clone().minus(&fixed), name)
            .plus(&Poly::of_row(&self.over_table(&fixed)))
    }

    /// The greatest weight that is at most `numerator/denominator`. Its variables must have whole
    /// coefficients.
    pub(super) fn floor(&self, numerator: &Row, denominator: &Int, table: &mut Locals) -> Poly {
        if denominator.is_one() {
            return self.poly(numerator);
        }
        let fixed = numerator.prefix(self.first());
        let whole = self.poly(&numerator.clone().minus(&fixed)).over(denominator);
        Poly::of_row(&table.flattened_floor_of(self.over_table(&fixed), denominator)).plus(&whole)
    }

    /// The normal form, over the dimensions that stay, of constraints on the parameters.
    pub(super) fn domain(&self, constraints: &System, congruences: &[Floor]) -> Option<System> {
        let mut domain = System::over(self.floors.clone());
        constraints
            .constraints()
            .for_each(|(row, is_equality)| domain.add(row.clone(), is_equality));
        for Floor { numerator, denominator } in congruences {
            let quotient = domain.locals.floor_of(numerator.clone(), denominator);
            let mut remainder = numerator.clone();
            remainder.add_multiple(&-denominator, &quotient);
            domain.add_equality(remainder);
        }
        domain.simplify()
    }
}

impl Region {
    /// The region of a weight with these floors on a system. The dimensions of `table` stay.
    pub(super) fn new(
        system: &System,
        (weight, floors): (&Poly, &Locals),
        table: &mut Locals,
    ) -> Result<(Frame, Region)> {
        let (kept, mut locals) = (table.first(), system.locals.clone());
        let in_system = locals.import(floors, |dim| dim);
        let mut stays: SmallVec<[bool; 32]> = (0..locals.first()).map(|dim| dim < kept).collect();
        for column in locals.first()..locals.end() {
            let floor = locals.floor(column);
            stays.push(floor.is_some_and(|floor| floor.numerator.columns().all(|own| stays[own])));
        }
        let first = stays.iter().filter(|&&stays| stays).count();
        let mut next = [first, 0];
        let mut place = |&stays: &bool| {
            next[usize::from(stays)] += 1;
            next[usize::from(stays)] - 1
        };
        let target: ColumnMap = stays.iter().map(&mut place).collect();
        let moved = |row: &Row| row.remapped(|column| target[column]);

        let mut frame = Frame { floors: Locals::none(kept), images: Vec::new() };
        for (_, floor) in locals.floors().filter(|(column, _)| stays[*column]) {
            let denominator = floor.denominator.clone();
            frame.floors.push(Some(Floor { numerator: moved(&floor.numerator), denominator }));
        }
        table.import_values(&frame.floors, kept, &mut frame.images);
        let mut lifted = System::with_capacity(locals.end(), system.rows().len() + 4);
        system.constraints().for_each(|(row, is_equality)| lifted.add(moved(row), is_equality));
        lifted.extend(locals.bounds().map(|row| moved(&row)));

        let column_of = |variable: Variable| target[in_system[variable as usize]];
        let weight = weight.renamed(|variable| match column_of(variable) {
            column if column < first => column as Variable,
            column => frame.variable(column),
        });
        let images: Vec<(usize, Row)> = (kept..).zip(frame.images.iter().cloned()).collect();
        let weight = with_variables(&weight, &images)?;
        let variables = (first..locals.end()).collect();
        Ok((frame, Region { system: lifted, variables, weight, congruences: Vec::new() }))
    }

    /// A region with the same variables and congruences.
    pub(super) fn with(&self, system: System, weight: Poly) -> Region {
        let (variables, congruences) = (self.variables.clone(), self.congruences.clone());
        Region { system, variables, weight, congruences }
    }

    /// The region in normal form and without equalities on its variables, unless that shows it empty.
    ///
    /// A unimodular change leaves an equality with one variable: `a·x = f`. Then `x` is replaced by
    /// the fraction `f/a`, and `f` must be a multiple of `a`.
    pub(super) fn solved(mut self, frame: &Frame) -> Result<Option<Region>> {
        let first = frame.first();
        loop {
            let Some(system) = self.system.simplify() else { return Ok(None) };
            self.system = system;
            if self.system.equalities().iter().all(|row| row.end() <= first) {
                return Ok(Some(self));
            }
            while let Some(index) =
                self.system.equalities().iter().position(|row| row.end() > first)
            {
                let (mut equality, mut changes) = (self.system.remove_equality(index), Vec::new());
                let record = |column, value: &Row| changes.push((column, value.clone()));
                let column = lattice::isolate(&mut equality, |column| column >= first, record);
                for (column, value) in &changes {
                    self.system.substitute(*column, value);
                    self.substitute(frame, *column, value, &Int::ONE)?;
                }
                let value = Floor::solving(&equality, column);
                self.substitute(frame, column, &value.numerator, &value.denominator)?;
                self.variables.retain(|own| *own != column);
                if value.denominator.is_one() {
                    self.system.substitute(column, &value.numerator);
                    continue;
                }
                let mut rest = System::with_capacity(self.system.dims(), self.system.rows().len());
                for (row, is_equality) in self.system.constraints() {
                    let mut row = row.clone();
                    if row.involves(column) {
                        row.eliminate(column, &equality);
                    }
                    rest.add(row, is_equality);
                }
                self.system = rest;
                self.congruences.push(value);
            }
        }
    }

    fn substitute(&mut self, frame: &Frame, column: usize, value: &Row, over: &Int) -> Result<()> {
        let variable = frame.variable(column);
        if self.weight.involves(variable) {
            let value = frame.poly(value).over(over);
            self.weight = std::mem::take(&mut self.weight).substituted(variable, &value)?;
        }
        Ok(())
    }
}
