//! Closed polyhedra of rational points, and their duals by Farkas' lemma.
//!
//! A [`System`] in normal form keeps only its integer points, so a polyhedron holds a raw one, and
//! never simplifies it but through the rational simplex.

mod vertices;
mod width;

pub use vertices::{Chamber, Vertex};

use crate::algebra::hull::generators;
use crate::constraint::Constraint;
use crate::error::{Error, Result};
use crate::function::Aff;
use crate::int::Int;
use crate::relation::marker::{Kind, OneSpace};
use crate::relation::{Piece, Relation, Set};
use crate::row::Row;
use crate::solve::{Cone, Tableau};
use crate::space::{Id, Params, Space, Tuple};
use crate::system::{ColumnMap, Locals, System};

/// The rational points of one conjunction: `[n] -> { rat: [x] : 0 <= 2x <= n }`. Its parameters are
/// rational too.
///
/// ```
/// use presburger::Polyhedron;
///
/// let half: Polyhedron = "[n] -> { rat: [x] : 0 <= 2x <= n }".parse()?;
/// let corners: Vec<String> = half.vertices()?.iter().map(|own| own.to_string()).collect();
/// assert_eq!(corners, ["[n] -> { [(0)] : n >= 0 }", "[n] -> { [(n/2)] : n >= 0 }"]);
/// assert!(half.coefficients()?.solutions()?.is_equal(&half)?);
/// # Ok::<(), presburger::Error>(())
/// ```
#[derive(Clone)]
pub struct Polyhedron {
    /// That of a set, or of parameters.
    pub(crate) space: Space,
    /// Without locals. The equalities are in echelon form, and no inequality is implied or is an
    /// equality in disguise. If there is no point, the only row is `-1 >= 0`.
    pub(crate) system: System,
}

/// Whether `row` is never negative on a tableau that is not empty.
fn implies(tableau: &mut Tableau, row: &Row) -> Result<bool> {
    Ok(tableau.maximum(&row.negated())?.is_some_and(|most| !most.numerator.is_positive()))
}

/// The same rational points, in the form that a polyhedron keeps.
fn minimal(raw: &System) -> Result<System> {
    let (mut tableau, mut system) = (Tableau::of(raw)?, System::universe(raw.dims()));
    if tableau.is_empty() {
        system.add_inequality(Row::constant(Int::MINUS_ONE));
        return Ok(system);
    }
    let (mut equalities, mut inequalities) = (Vec::<Row>::new(), Vec::new());
    let reduced = |mut row: Row, equalities: &[Row]| {
        for equality in equalities {
            if row.involves(equality.end() - 1) {
                row.eliminate(equality.end() - 1, equality);
            }
        }
        row.make_primitive();
        row
    };
    for (row, is_equality) in raw.constraints() {
        if !is_equality && !implies(&mut tableau, &row.negated())? {
            inequalities.push(row.clone());
            continue;
        }
        let row = reduced(row.clone(), &equalities);
        if let Some(last) = row.last_column() {
            let new = [if row.sign(last) < 0 { row.negated() } else { row }];
            equalities.iter_mut().for_each(|own| *own = reduced(std::mem::take(own), &new));
            equalities.extend(new);
        }
    }
    inequalities.iter_mut().for_each(|row| *row = reduced(std::mem::take(row), &equalities));
    for index in (0..inequalities.len()).rev() {
        let (row, mut others) = (inequalities.remove(index), System::universe(raw.dims()));
        others.extend(inequalities.iter().cloned());
        if !implies(&mut Tableau::of(&others)?, &row)? {
            inequalities.insert(index, row);
        }
    }
    equalities.into_iter().for_each(|row| system.add_equality(row));
    system.extend(inequalities);
    Ok(system)
}

/// The points `x` for which `(x, 1)` is in the dual of a cone.
fn constrained_by(cone: &Cone, dims: usize) -> System {
    let affine = |row: &Row| {
        let mut row = row.clone();
        row.constant = row.take(dims);
        row
    };
    let mut system = System::universe(dims);
    cone.lines.iter().for_each(|line| system.add_equality(affine(line)));
    system.extend(cone.rays.iter().map(affine));
    system
}

impl Polyhedron {
    pub(crate) fn of(space: Space, raw: &System) -> Result<Polyhedron> {
        Ok(Polyhedron { space, system: minimal(raw)? })
    }

    /// The rational points of a space that satisfy constraints without floors.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if a constraint has a floor.
    pub fn from_constraints(space: &Space, constraints: &[Constraint]) -> Result<Polyhedron> {
        crate::function::check_domain("from_constraints", space)?;
        let all = constraints.iter().map(|own| &own.aff().domain.params);
        let space = space.over(&all.fold(space.params.clone(), |all, own| all.merged(own)));
        let mut system = System::universe(space.width());
        for constraint in constraints {
            let aff = constraint.aff().on("from_constraints", &space)?;
            if !aff.locals.is_empty() {
                return Err(Error::invalid("a rational polyhedron has no floors"));
            }
            system.add(aff.numerator, constraint.is_equality());
        }
        Polyhedron::of(space, &system)
    }

    /// The closed convex hull of the rational points that satisfy a relation's constraints, with
    /// pairs as wrapped points. It holds all the relation's points.
    ///
    /// A relation has already moved each constraint to its integer points: `2x <= 1` is `x <= 0`
    /// there. Read a polyhedron from text to keep it.
    pub fn around<K: Kind, F: OneSpace>(relation: &Relation<K, F>) -> Result<Polyhedron> {
        let (space, mut inhabited) = (relation.space().wrap(), Vec::new());
        for system in &relation.piece().disjuncts {
            inhabited.extend((!system.is_empty()?).then(|| system.clone()));
        }
        let dims = space.width();
        match &inhabited[..] {
            [only] if only.locals.is_empty() => Polyhedron::of(space, only),
            all => Polyhedron::of(space, &constrained_by(&generators(all)?.dual(dims + 1)?, dims)),
        }
    }

    /// The space.
    pub fn space(&self) -> &Space {
        &self.space
    }

    /// The constraints, of which none follows from the others.
    pub fn constraints(&self) -> Vec<Constraint> {
        let constraint = |(row, is_equality): (&Row, bool)| {
            let none = Locals::none(self.space.width());
            let aff = Aff::from_parts(self.space.clone(), none, row.clone(), Int::ONE);
            if is_equality { Constraint::equality(aff) } else { Constraint::inequality(aff) }
        };
        self.system.constraints().map(constraint).collect()
    }

    /// The integer points, at integer parameters.
    pub fn integer_points(&self) -> Set {
        Set::from_piece(Piece::from_system(self.space.clone(), self.system.clone()))
    }

    /// Whether there is no rational point, whatever the parameters are.
    pub fn is_empty(&self) -> bool {
        self.system.rows().iter().any(Row::is_constant)
    }

    /// Both systems over one space.
    fn beside(&self, operation: &'static str, other: &Polyhedron) -> Result<(Space, [System; 2])> {
        let space = crate::function::common_domain(operation, &self.space, &other.space)?;
        let systems = [self, other].map(|own| {
            let mut target = own.space.params.positions_in(&space.params);
            target.extend((space.params.len()..).take(own.space.arity().1));
            own.system.moved(space.width(), &target)
        });
        Ok((space, systems))
    }

    /// The points of both. One on the parameters alone restricts those.
    pub fn intersect(&self, other: &Polyhedron) -> Result<Polyhedron> {
        let (space, [own, other]) = self.beside("intersect", other)?;
        Polyhedron::of(space, &own.and(&other))
    }

    /// Whether `other` has every point of `self`.
    pub fn is_subset(&self, other: &Polyhedron) -> Result<bool> {
        let (_, [own, other]) = self.beside("is_subset", other)?;
        let mut tableau = Tableau::of(&own)?;
        Ok(self.is_empty()
            || crate::algebra::all(other.halves(), |row| implies(&mut tableau, &row))?)
    }

    /// Whether both have the same points.
    pub fn is_equal(&self, other: &Polyhedron) -> Result<bool> {
        Ok(self.is_subset(other)? && other.is_subset(self)?)
    }

    /// The cone of the affine functions that are never negative on the polyhedron (Farkas' lemma).
    /// Its points are `coefficients[[c_cst, c_n] -> S[c_i]]`, for `c_cst + c_n·n + c_i·i`.
    pub fn coefficients(&self) -> Result<Polyhedron> {
        let (dims, prefixed) = (self.space.width(), |id: &Id| Id::new(format!("c_{}", id.name())));
        let fixed = [Id::new("c_cst")].into_iter().chain(self.space.params.iter().map(prefixed));
        let tuple = self.space.range_or_unit();
        let names: Vec<_> = tuple.names().iter().map(|name| name.as_ref().map(prefixed)).collect();
        let tuple = Tuple::nested(Tuple::from_names(fixed), tuple.renamed(&names));
        let mut system = System::universe(dims + 1);
        if !self.is_empty() {
            let Cone { lines, rays } = Cone::over(&self.system)?;
            let constant_first = |row: &Row| row.remapped(|column| (column + 1) % (dims + 1));
            lines.iter().for_each(|line| system.add_equality(constant_first(line)));
            system.extend(rays.iter().map(constant_first));
        }
        let space = Space::set(tuple.with_id("coefficients"));
        crate::limits::check_space(&space)?;
        Polyhedron::of(space, &system)
    }

    /// The points at which all these [`coefficients`](Self::coefficients) give no negative value.
    ///
    /// # Errors
    ///
    /// [`SpaceMismatch`](crate::ErrorKind::SpaceMismatch) unless the space is a pair without
    /// parameters, whose first tuple has the constant and then a named dimension for each parameter.
    pub fn solutions(&self) -> Result<Polyhedron> {
        let wanted = "the coefficients [[c_cst, c_n] -> [c_i]], without parameters";
        let wrong = || Error::wrong_space("solutions", wanted, &self.space);
        let pair = self.space.tuple().and_then(Tuple::factors);
        let (fixed, tuple) = pair
            .filter(|(fixed, _)| !fixed.is_empty() && self.space.params.is_empty())
            .ok_or_else(wrong)?;
        let bare = |name: &Option<Id>| {
            name.as_ref().map(|id| Id::new(id.name().strip_prefix("c_").unwrap_or(id.name())))
        };
        let ids: Vec<Id> = fixed.names()[1..].iter().filter_map(bare).collect();
        let params = Params::default().extended(&ids);
        if params.len() + 1 != fixed.len() {
            return Err(wrong());
        }
        let names: Vec<_> = tuple.names().iter().map(bare).collect();
        let space = Space::of(&params, None, Some(tuple.renamed(&names)));
        let (dims, mut cone) = (space.width(), Cone::default());
        if !self.is_empty() {
            let constant_last: ColumnMap = [dims].into_iter().chain(0..dims).collect();
            cone = Cone::over(&self.system)?;
            for row in cone.lines.iter_mut().chain(&mut cone.rays) {
                *row = row.prefix(dims + 1).remapped(|column| constant_last[column]);
            }
        }
        Polyhedron::of(space, &constrained_by(&cone, dims))
    }
}
