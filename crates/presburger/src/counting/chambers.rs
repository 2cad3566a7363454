//! The vertices of a parametric polyhedron, and the *chambers* of parameters that share them
//! (Loechner and Wilde 1997).
//!
//! For `0 <= x <= n, x <= m` the chambers are `0 <= n <= m`, with the vertices 0 and `n`, and
//! `0 <= m < n`, with 0 and `m`.
//!
//! Constraint `k` is loosened by `ε^(k + 1)`, for an infinitely small `ε`. That keeps the integer
//! points and removes every special case: exactly one constraint for each variable meets at a
//! vertex, and the chambers share no point. A degenerate vertex appears several times, and the
//! cones of its copies triangulate its own.
//!
//! The search takes an integer point that no known chamber covers, and walks along the edges of the
//! polyhedron there by simplex pivots. The chamber is where all those vertices stay feasible.

use std::cmp::Ordering;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::algebra::redundancy::minimal;
use crate::budget::charge;
use crate::error::{Error, Result};
use crate::int::Int;
use crate::limits;
use crate::row::Row;
use crate::solve::{Context, Reach};
use crate::system::{Floor, System};

/// A form over a positive denominator.
type Quotient = Floor;

/// For each variable's column, the constraint whose slack stands there. A variable that is still in
/// its column spans a line of the polyhedron, or was fixed by an equality.
type BasisRows = SmallVec<[Option<u32>; 12]>;

/// The simplex dictionary of a vertex: everything in terms of the parameters and of the slacks of
/// the constraints that meet there.
#[derive(Clone)]
pub(crate) struct BasicSolution {
    pub(crate) basis: BasisRows,
    slacks: Vec<Quotient>,
    pub(crate) coordinates: Vec<Quotient>,
    /// The absolute determinant of the basis, with each constraint's normal made primitive.
    pub(crate) index: Int,
}

pub(crate) struct ChamberCell {
    /// Constraints on the parameters, those of the context among them.
    pub(crate) domain: System,
    pub(crate) vertices: Vec<usize>,
}

pub(crate) struct Chambers<'a> {
    variables: &'a [usize],
    /// The column of the first variable. No parameter comes after it.
    first: usize,
    pub(crate) vertices: Vec<BasicSolution>,
    known: HashMap<BasisRows, usize>,
    /// Those in which the polyhedron has a rational point.
    pub(crate) chambers: Vec<ChamberCell>,
    /// The directions in which it is unbounded, with a coordinate in each variable's column.
    pub(crate) rays: Vec<Row>,
}

/// The terms of a row from column `first` on, made primitive, and the factor that was taken out.
pub(crate) fn normal(row: &Row, first: usize) -> (Row, Int) {
    let mut normal = row.clone().minus(&row.prefix(first));
    let factor = normal.gcd().max(Int::ONE);
    if !factor.is_one() {
        normal.divide(&factor);
    }
    (normal, factor)
}

impl BasicSolution {
    /// Replaces a column by the slack of a line, or by nothing if that slack must be zero.
    fn exchange(&mut self, line: &Quotient, column: usize, keeps_slack: bool) -> Result<()> {
        charge(2 + self.slacks.len() + self.coordinates.len())?;
        // From `d·s = p·x + rest` follows `x = (d·s - rest)/p`.
        let pivot = line.numerator.get(column);
        let mut value = Floor::solving(&line.numerator, column);
        if keeps_slack {
            value.numerator.set(column, &line.denominator * i64::from(pivot.signum()));
            self.index = (&self.index * &value.denominator).div_floor(&line.denominator);
        }
        for own in self.slacks.iter_mut().chain(&mut self.coordinates) {
            if own.numerator.involves(column) {
                let factor = own.numerator.take(column);
                own.numerator.combine(&value.denominator, &factor, &value.numerator);
                own.denominator *= &value.denominator;
                if !own.denominator.is_one() {
                    own.numerator.cancel(&mut own.denominator);
                }
            }
        }
        Ok(())
    }

    fn pivot(&mut self, constraint: usize, place: usize, variables: &[usize]) -> Result<()> {
        self.basis[place] = Some(constraint as u32);
        self.exchange(&self.slacks[constraint].clone(), variables[place], true)
    }

    /// The coefficient of the `ε` of constraint `of` in the numerator of a slack outside the basis.
    fn perturbation(&self, slack: usize, of: usize, variables: &[usize]) -> Int {
        match self.basis.iter().position(|&held| held == Some(of as u32)) {
            Some(place) => -self.slacks[slack].numerator.get(variables[place]),
            None if of == slack => self.slacks[slack].denominator.clone(),
            None => Int::ZERO,
        }
    }

    /// Whether a slack outside the basis is negative where its value without `ε` is zero.
    fn leans_out(&self, slack: usize, variables: &[usize]) -> bool {
        let row = &self.slacks[slack].numerator;
        let held = self.basis.iter().zip(variables).filter(|(_, column)| row.involves(**column));
        let largest = held.filter_map(|(&held, &column)| Some((held? as usize, column))).min();
        largest.is_some_and(|(held, column)| held < slack && row.sign(column) > 0)
    }

    fn outside(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.slacks.len()).filter(|&slack| !self.basis.contains(&Some(slack as u32)))
    }

    /// The direction in which the point moves as a column grows.
    fn direction(&self, column: usize, variables: &[usize]) -> Row {
        let common = self.coordinates.iter().fold(Int::ONE, |all, own| all.lcm(&own.denominator));
        let mut direction = Row::default();
        for (line, &variable) in self.coordinates.iter().zip(variables) {
            direction
                .set(variable, line.numerator.get(column) * common.div_floor(&line.denominator));
        }
        direction.make_primitive();
        direction
    }
}

impl<'a> Chambers<'a> {
    /// The chambers of `polyhedron` in its `variables`, within a context of the same dimensions.
    /// Neither has locals.
    pub(crate) fn new(
        polyhedron: &System,
        variables: &'a [usize],
        first: usize,
        context: &System,
    ) -> Result<Chambers<'a>> {
        if variables.len() > limits::COUPLED {
            let cause = format!("more than {} dimensions are coupled", limits::COUPLED);
            return Err(Error::limit(cause));
        }
        let (vertices, chambers, rays) = Default::default();
        let mut all =
            Chambers { variables, first, vertices, known: HashMap::new(), chambers, rays };
        let mut vertex = all.start(polyhedron)?;
        let mut point = vec![Int::ZERO; context.dims()];
        if vertex.slacks.iter().all(|line| line.numerator.columns().all(|own| own >= first)) {
            if all.make_feasible(&mut vertex, &point)?.is_none() {
                let vertices = all.walk(&vertex, &point)?;
                all.chambers.push(ChamberCell { domain: context.clone(), vertices });
            }
            return Ok(all);
        }
        let mut uncovered = vec![Context::new(context.clone())?];
        while let Some(mut part) = uncovered.pop() {
            let Some(sample) = part.sample()? else { continue };
            point[..first].clone_from_slice(&sample[..first]);
            let known = all.chambers.iter().position(|chamber| chamber.domain.holds_at(&point));
            if known.is_none() {
                if let Some(wall) = all.make_feasible(&mut vertex, &point)? {
                    part.add(wall)?;
                    uncovered.push(part);
                    continue;
                }
                all.add_chamber(&vertex, &point, context)?;
            }
            for wall in all.chambers[known.unwrap_or(all.chambers.len() - 1)].domain.halves() {
                if part.tableau.reach(&wall.complement())? != Reach::Never {
                    uncovered.push(part.with(wall.complement())?);
                    part.add(wall)?;
                }
            }
        }
        Ok(all)
    }

    /// A dictionary in which as many variables as possible have left their columns.
    fn start(&mut self, polyhedron: &System) -> Result<BasicSolution> {
        let (variables, whole) =
            (self.variables, |numerator| Quotient { numerator, denominator: Int::ONE });
        let slack = |row: Row| Quotient { denominator: normal(&row, self.first).1, numerator: row };
        let mut vertex = BasicSolution {
            basis: BasisRows::from_elem(None, variables.len()),
            slacks: polyhedron.halves().map(slack).collect(),
            coordinates: variables.iter().map(|&column| whole(Row::unit(column))).collect(),
            index: Int::ONE,
        };
        for equality in 0..polyhedron.equalities().len() {
            let line = vertex.slacks[2 * equality].clone();
            if let Some(column) = line.numerator.last_column().filter(|&own| own >= self.first) {
                vertex.exchange(&line, column, false)?;
            }
        }
        for (place, &column) in variables.iter().enumerate() {
            if let Some(slack) = vertex.slacks.iter().position(|own| own.numerator.involves(column))
            {
                vertex.pivot(slack, place, variables)?;
            }
        }
        for (_, &column) in vertex.basis.iter().zip(variables).filter(|(held, _)| held.is_none()) {
            let line = vertex.direction(column, variables);
            if !line.is_constant() {
                self.rays.extend([line.negated(), line]);
            }
        }
        Ok(vertex)
    }

    /// The condition on integer parameters under which a slack outside the basis is positive.
    fn wall(&self, vertex: &BasicSolution, slack: usize) -> Row {
        let row = vertex.slacks[slack].numerator.prefix(self.first);
        row.shifted(-i64::from(vertex.leans_out(slack, self.variables)))
    }

    /// Pivots to a vertex at `point`, by Bland's rule. If there is none, returns a constraint that
    /// the point violates and that every chamber satisfies.
    fn make_feasible(&self, vertex: &mut BasicSolution, point: &[Int]) -> Result<Option<Row>> {
        loop {
            let is_violated =
                |&slack: &usize| self.wall(vertex, slack).value_at(point).is_negative();
            let Some(slack) = vertex.outside().find(is_violated) else { return Ok(None) };
            let rising = (0..self.variables.len())
                .filter(|&place| vertex.slacks[slack].numerator.sign(self.variables[place]) > 0);
            match rising.min_by_key(|&place| vertex.basis[place]) {
                Some(place) => vertex.pivot(slack, place, self.variables)?,
                None => {
                    let mut wall = self.wall(vertex, slack);
                    wall.tighten();
                    return Ok(Some(wall));
                }
            }
        }
    }

    fn number(
        &mut self,
        basis: BasisRows,
        make: impl FnOnce(&Self) -> Result<BasicSolution>,
    ) -> Result<usize> {
        let mut key = basis;
        key.sort_unstable();
        if let Some(&number) = self.known.get(&key) {
            return Ok(number);
        }
        self.vertices.push(make(self)?);
        self.known.insert(key, self.vertices.len() - 1);
        Ok(self.vertices.len() - 1)
    }

    /// All the vertices at `point`, from one of them.
    fn walk(&mut self, start: &BasicSolution, point: &[Int]) -> Result<Vec<usize>> {
        let variables = self.variables;
        let mut found = vec![self.number(start.basis.clone(), |_| Ok(start.clone()))?];
        let (mut is_found, mut next) = (vec![false; self.vertices.len()], 0);
        is_found[found[0]] = true;
        while let Some(&number) = found.get(next) {
            next += 1;
            let vertex = &self.vertices[number];
            let value = |slack: usize| (slack, vertex.slacks[slack].numerator.value_at(point));
            let values: SmallVec<[(usize, Int); 8]> = vertex.outside().map(value).collect();
            for (place, &column) in variables.iter().enumerate() {
                charge(2 + values.len())?;
                let vertex = &self.vertices[number];
                if vertex.basis[place].is_none() {
                    continue;
                }
                let Some(blocker) = self.blocker(vertex, &values, column) else {
                    let ray = vertex.direction(column, variables);
                    self.rays.extend((!self.rays.contains(&ray)).then_some(ray));
                    continue;
                };
                let mut basis = vertex.basis.clone();
                basis[place] = Some(blocker as u32);
                let neighbour = self.number(basis, |all| {
                    let mut neighbour = all.vertices[number].clone();
                    neighbour.pivot(blocker, place, variables).map(|()| neighbour)
                })?;
                is_found.resize(self.vertices.len(), false);
                if !std::mem::replace(&mut is_found[neighbour], true) {
                    found.push(neighbour);
                }
            }
        }
        Ok(found)
    }

    /// The slack that first falls to zero as a column grows.
    fn blocker(
        &self,
        vertex: &BasicSolution,
        values: &[(usize, Int)],
        column: usize,
    ) -> Option<usize> {
        let row = |slack: usize| &vertex.slacks[slack].numerator;
        let falling = values.iter().filter(|(slack, _)| row(*slack).sign(column) < 0);
        let first = falling.min_by(|(a, value_a), (b, value_b)| {
            let (speed_a, speed_b) = (-row(*a).get(column), -row(*b).get(column));
            let compare = |of_a: &Int, of_b: &Int| (of_a * &speed_b).cmp(&(of_b * &speed_a));
            compare(value_a, value_b).then_with(|| {
                let epsilon = |slack, of| vertex.perturbation(slack, of, self.variables);
                let mut orders =
                    (0..=*a.min(b)).map(|of| compare(&epsilon(*a, of), &epsilon(*b, of)));
                orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
            })
        });
        first.map(|(slack, _)| *slack)
    }

    fn add_chamber(
        &mut self,
        start: &BasicSolution,
        point: &[Int],
        context: &System,
    ) -> Result<()> {
        let (vertices, mut domain) = (self.walk(start, point)?, context.with_room(16));
        for vertex in vertices.iter().map(|&number| &self.vertices[number]) {
            for mut wall in vertex.outside().map(|slack| self.wall(vertex, slack)) {
                wall.tighten();
                if !wall.is_constant() && !domain.obviously_implies(&wall) {
                    domain.add_inequality(wall);
                }
            }
        }
        let domain = domain.simplify().map(|domain| minimal(&domain)).transpose()?.flatten();
        let domain = domain.expect("a chamber has the point that it was found at").system;
        self.chambers.push(ChamberCell { domain, vertices });
        Ok(())
    }
}
