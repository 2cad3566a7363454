//! Bounds a polynomial on a parametric polyhedron by Bernstein expansion (Clauss, Fernández,
//! Garbervetsky and Verdoolaege 2009).
//!
//! A polynomial `p` of degree `D` has one *blossom*: a symmetric function of `D` points, affine in
//! each, that equals `p` where they coincide. At a mean of vertices, `p` is therefore a mean of the
//! blossom's values at `D` vertices each, and those *coefficients* bound it. On `0 <= i <= n`,
//! `i·(n - i)` has the coefficients 0, `n^2/2` and 0. A ray may stand in place of a vertex, but
//! its weight has no limit, so such a coefficient must not be positive.

use smallvec::SmallVec;

use super::chambers::Chambers;
use super::extrema::{Candidate, Extrema};
use super::floors::{floors_of, transplant};
use super::poly::{Monomial, Poly, Variable, product};
use super::region::{Frame, Region};
use crate::algebra::redundancy::minimal;
use crate::budget::charge;
use crate::error::Result;
use crate::int::Int;
use crate::row::Row;
use crate::solve::{Cone, Context};
use crate::system::{Floor, Locals, System};

#[derive(PartialEq)]
struct Generator {
    /// With integer coefficients.
    numerators: Vec<Poly>,
    /// Positive for a vertex, and 0 for a ray.
    denominator: Int,
}

/// What a coefficient's arguments are.
#[derive(Clone, Copy, PartialEq)]
enum Arguments {
    /// Only this vertex, so that the coefficient is the value there.
    Vertex(usize),
    Vertices,
    WithRay,
}

struct Expansion<'a> {
    variables: &'a [Variable],
    generators: &'a [Generator],
}

type Visit<'a> = &'a mut dyn FnMut(Poly, Arguments) -> bool;

impl Expansion<'_> {
    /// Hands over the coefficients, but for some zeros along rays, until `visit` returns false.
    fn all(&self, poly: &Poly, visit: Visit<'_>) -> Result<bool> {
        self.from(poly, poly.degree_in(|own| self.variables.contains(&own)), (0, None), visit)
    }

    /// The blossom with one argument fixed. For a vertex `v` that is `((D - x·∇)p + v·∇p)/D`, and for
    /// a ray only the last part.
    fn polar(&self, poly: &Poly, degree: usize, generator: &Generator) -> Result<Poly> {
        charge(2 + poly.terms().len())?;
        let mut terms = Vec::with_capacity(2 * poly.terms().len());
        for (monomial, coefficient) in poly.terms() {
            let mut missing = degree;
            for (at, own) in monomial.iter().enumerate() {
                let Some(axis) = self.variables.iter().position(|known| known == own) else {
                    continue;
                };
                missing -= 1;
                for (factors, factor) in generator.numerators[axis].terms() {
                    let mut lower = Monomial::from_slice(monomial);
                    lower.remove(at);
                    terms.push((
                        if factors.is_empty() { lower } else { product(&lower, factors) },
                        coefficient * factor,
                    ));
                }
            }
            if missing > 0 && !generator.denominator.is_zero() {
                let factor = &generator.denominator * Int::from(missing);
                terms.push((Monomial::from_slice(monomial), coefficient * factor));
            }
        }
        let over = generator.denominator.clone().max(Int::ONE) * Int::from(degree);
        Ok(Poly::from_terms(terms, over * poly.denominator()))
    }

    fn from(
        &self,
        poly: &Poly,
        degree: usize,
        (first, so_far): (usize, Option<Arguments>),
        visit: Visit<'_>,
    ) -> Result<bool> {
        if degree == 0 {
            return Ok(visit(poly.clone(), so_far.unwrap_or(Arguments::Vertex(0))));
        }
        for (index, generator) in self.generators.iter().enumerate().skip(first) {
            let polar = self.polar(poly, degree, generator)?;
            let arguments = match so_far {
                _ if generator.denominator.is_zero() => Arguments::WithRay,
                Some(Arguments::Vertex(other)) if other != index => Arguments::Vertices,
                _ => so_far.unwrap_or(Arguments::Vertex(index)),
            };
            let adds_nothing = polar.is_zero() && arguments == Arguments::WithRay;
            if !adds_nothing && !self.from(&polar, degree - 1, (index, Some(arguments)), visit)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Proves polynomials to be non-negative on a conjunction that has a point.
pub(crate) struct Prover {
    pub(crate) context: Context,
    cone: Option<Cone>,
}

impl Prover {
    pub(crate) fn new(context: Context) -> Prover {
        Prover { context, cone: None }
    }

    /// Whether a polynomial over the table is shown never to be negative.
    pub(crate) fn shows(&mut self, poly: &Poly, table: &Locals) -> Result<bool> {
        if floors_of(poly, table).is_empty() {
            return self.shows_in_own_columns(poly);
        }
        let mut system = self.context.system.with_room(0);
        let poly = transplant(poly, table, &mut system.locals, &[])?;
        Prover::new(Context::new(system)?).shows_in_own_columns(&poly)
    }

    fn shows_in_own_columns(&mut self, poly: &Poly) -> Result<bool> {
        if let Some(row) = poly.affine_numerator() {
            return self.context.tableau.implies(&row);
        }
        let cone = match &mut self.cone {
            Some(known) => known,
            unknown => unknown.insert(Cone::over(&self.context.system)?),
        };
        let (variables, scale) = (poly.variables(), self.context.system.width());
        // Most claims that are false fail far out along some ray.
        if let Some(vertex) = cone.rays.iter().find(|row| row.get(scale).is_one()) {
            for ray in cone.rays.iter().filter(|row| !row.involves(scale)) {
                let far = (0..scale).map(|column| vertex.get(column) + ray.get(column) * 1000);
                if poly.numerator_at(&far.collect::<SmallVec<[Int; 8]>>()).is_negative() {
                    return Ok(false);
                }
            }
        }
        let opposites: Vec<Row> = cone.lines.iter().map(Row::negated).collect();
        let mut generators = Vec::new();
        for row in cone.rays.iter().chain(&cone.lines).chain(&opposites) {
            let numerators = variables.iter().map(|&own| Poly::constant(row.get(own as usize)));
            let generator =
                Generator { numerators: numerators.collect(), denominator: row.get(scale) };
            generators.extend((!generators.contains(&generator)).then_some(generator));
        }
        Expansion { variables: &variables, generators: &generators }.all(poly, &mut |value, _| {
            value.constant_numerator().is_some_and(|value| !value.is_negative())
        })
    }
}

/// Adds upper bounds on a weight with these floors, over the dimensions that `extrema` lacks.
pub(crate) fn add_bounds(
    system: &System,
    weight: (&Poly, &Locals),
    extrema: &mut Extrema,
) -> Result<()> {
    let (frame, region) = Region::new(system, weight, &mut extrema.table)?;
    let Some(region) = reduced(region, &frame, &mut extrema.table)? else { return Ok(()) };
    let (first, columns) = (frame.first(), &region.variables);
    let (mut polyhedron, mut context) = (region.system.clone(), region.system.clone());
    polyhedron.retain(|_, row| row.end() > first);
    context.retain(|_, row| row.end() <= first);
    let chambers = Chambers::new(&polyhedron, columns, first, &context)?;
    let is_used = |&place: &usize| region.weight.involves(frame.variable(columns[place]));
    let used: Vec<usize> = (0..columns.len()).filter(is_used).collect();
    let variables: Vec<Variable> = used.iter().map(|&own| frame.variable(columns[own])).collect();
    for chamber in &chambers.chambers {
        let domain = frame.domain(&chamber.domain, &region.congruences);
        let Some(cell) = domain.map(|own| minimal(&own)).transpose()?.flatten() else { continue };
        let (mut generators, mut is_integral) = (Vec::new(), Vec::new());
        for vertex in chamber.vertices.iter().map(|&own| &chambers.vertices[own].coordinates) {
            let coordinate = |place: usize| {
                frame.poly(&vertex[place].numerator.prefix(first)).over(&vertex[place].denominator)
            };
            let is_whole = (0..columns.len()).all(|own| {
                vertex[own].denominator.is_one() || coordinate(own).denominator().is_one()
            });
            let point: Vec<Poly> = used.iter().map(|&place| coordinate(place)).collect();
            let denominator = point.iter().fold(Int::ONE, |all, own| all.lcm(own.denominator()));
            let numerators =
                point.into_iter().map(|own| own.scaled(&denominator, &Int::ONE)).collect();
            let generator = Generator { numerators, denominator };
            match generators.iter().position(|known| *known == generator) {
                Some(index) => is_integral[index] |= is_whole,
                None => {
                    generators.push(generator);
                    is_integral.push(is_whole);
                }
            }
        }
        generators.extend(chambers.rays.iter().map(|ray| Generator {
            denominator: Int::ZERO,
            numerators: used.iter().map(|&own| Poly::constant(ray.get(columns[own]))).collect(),
        }));
        let (mut candidates, mut along_rays) = (Vec::new(), Vec::new());
        let expansion = Expansion { variables: &variables, generators: &generators };
        expansion.all(&region.weight, &mut |poly, arguments| {
            let is_attained = matches!(arguments, Arguments::Vertex(own) if is_integral[own]);
            match arguments {
                Arguments::WithRay => along_rays.push(poly.negated()),
                _ => candidates.push(Candidate { poly, is_attained }),
            }
            true
        })?;
        let mut prover = Prover::new(cell);
        match crate::algebra::all(&along_rays, |poly| prover.shows(poly, &extrema.table))? {
            true => extrema.add(prover, candidates)?,
            false => extrema.add_unbounded(prover.context.system),
        }
    }
    Ok(())
}

/// The region without equalities on its variables, without redundant rows, and without the
/// variables that project exactly and whose best value is plain to see. `None` if it is empty.
fn reduced(mut region: Region, frame: &Frame, table: &mut Locals) -> Result<Option<Region>> {
    loop {
        let Some(solved) = region.solved(frame)? else { return Ok(None) };
        region = solved;
        let before = region.variables.len();
        for column in region.variables.clone() {
            remove_if_plain(&mut region, column, frame, table)?;
        }
        let Region { system, variables, .. } = &mut region;
        if variables.len() == before {
            let Some(context) = minimal(system)? else { return Ok(None) };
            *system = context.system;
            if system.equalities().iter().all(|row| row.end() <= frame.first()) {
                return Ok(Some(region));
            }
        }
    }
}

/// Projects out a variable that the weight lacks, or in which it has a constant slope towards a single
/// bound. The weight then takes its value at that bound, rounded to an integer.
fn remove_if_plain(
    region: &mut Region,
    column: usize,
    frame: &Frame,
    table: &mut Locals,
) -> Result<()> {
    let (variable, bounds) = (frame.variable(column), region.system.bounds_on(column));
    let degree = region.weight.degree_in(|own| own == variable);
    if degree > 1
        || bounds
            .as_ref()
            .is_some_and(|own| own.growth() > 0 || !region.system.projects_exactly(own))
    {
        return Ok(());
    }
    if degree == 1 {
        let powers = region.weight.by_powers(variable);
        let (Some(slope), Some(bounds)) = (powers[1].constant_numerator(), &bounds) else {
            return Ok(());
        };
        let [best] = (if slope.is_positive() { &bounds.upper } else { &bounds.lower })[..] else {
            return Ok(());
        };
        let Floor { mut numerator, denominator } =
            Floor::solving(&region.system.rows()[best], column);
        if !numerator
            .columns_from(frame.first())
            .all(|own| numerator.get(own).is_multiple_of(&denominator))
        {
            return Ok(());
        }
        if slope.is_negative() {
            numerator.constant += &denominator - 1;
        }
        region.weight = Poly::horner(&powers, &frame.floor(&numerator, &denominator, table))?;
    }
    bounds.iter().for_each(|bounds| region.system.project(bounds));
    region.variables.retain(|own| *own != column);
    Ok(())
}
