//! Conjunctions as lists of constraints and as matrices, in and out.

use crate::algebra::{self, hull};
use crate::error::{Error, Result};
use crate::function::Aff;
use crate::int::Int;
use crate::limits;
use crate::relation::marker::{Basic, Form, Kind};
use crate::relation::{BasicSet, Piece, Relation};
use crate::row::Row;
use crate::space::{Space, Tuple};
use crate::system::{Floor, System};

/// `aff = 0` or `aff >= 0`. A constraint of a map is on the space of its pairs.
#[derive(Clone)]
#[doc(alias = "isl_constraint")]
pub struct Constraint {
    aff: Aff,
    is_equality: bool,
}

impl Constraint {
    /// `aff = 0`
    #[doc(alias = "equality_from_aff")]
    pub fn equality(aff: Aff) -> Constraint {
        Constraint { aff, is_equality: true }
    }

    /// `aff >= 0`
    #[doc(alias = "inequality_from_aff")]
    pub fn inequality(aff: Aff) -> Constraint {
        Constraint { aff, is_equality: false }
    }

    /// Whether this is `aff = 0`.
    pub fn is_equality(&self) -> bool {
        self.is_equality
    }

    /// The left side.
    #[doc(alias("get_aff", "get_coefficient_val", "get_constant_val"))]
    pub fn aff(&self) -> &Aff {
        &self.aff
    }
}

impl std::fmt::Display for Constraint {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        BasicSet::from_piece(self.aff.compared_with_zero(self.is_equality)).fmt(f)
    }
}

/// The constraints of a conjunction as rows of numbers. The columns are the parameters, the inputs,
/// the outputs, the existential variables and the constant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Matrices {
    equalities: Vec<Vec<Int>>,
    inequalities: Vec<Vec<Int>>,
    existentials: usize,
}

impl Matrices {
    /// The rows that are zero.
    pub fn equalities(&self) -> &[Vec<Int>] {
        &self.equalities
    }

    /// The rows that are not negative.
    pub fn inequalities(&self) -> &[Vec<Int>] {
        &self.inequalities
    }

    /// The number of existential variables.
    pub fn existentials(&self) -> usize {
        self.existentials
    }
}

impl Piece {
    fn add_constraint(&self, constraint: &Constraint) -> Result<Piece> {
        let aff = constraint.aff.on("add_constraint", &self.space.wrap())?;
        let allowed = aff.compared_with_zero(constraint.is_equality);
        let own = self.aligned(&allowed.space.params);
        Ok(own.with(algebra::intersect(&own.disjuncts, &allowed.disjuncts)?))
    }
}

impl<K: Kind, F: Form> Relation<K, F> {
    /// The elements that also satisfy a constraint. The other spaces of a union stay as they are.
    pub fn add_constraint(&self, constraint: &Constraint) -> Result<Self> {
        let on = constraint.aff.domain_space();
        let constrained = |piece: &Piece| {
            let is_apart =
                F::IS_UNION && !on.is_params() && !on.has_equal_tuples(&piece.space.wrap());
            if is_apart { Ok(piece.clone()) } else { piece.add_constraint(constraint) }
        };
        self.data.remade(F::IS_UNION, &constrained).map(Self::new)
    }
}

impl<K: Kind> Relation<K, Basic> {
    /// The one system, with `-1 >= 0` standing for none.
    fn system(&self) -> System {
        self.piece().disjuncts.first().map_or_else(
            || {
                let mut never = System::universe(self.space().width());
                never.add_inequality(Row::default().complement());
                never
            },
            |system| system.with_room(0),
        )
    }

    /// The constraints, equalities first. They are in a normal form, and not as they were given.
    ///
    /// # Errors
    ///
    /// [`Invalid`](crate::ErrorKind::Invalid) if an existential variable has no definition; see
    /// [`compute_divs`](Self::compute_divs) and [`to_matrices`](Self::to_matrices).
    ///
    /// ```
    /// # use presburger::BasicSet;
    /// let half_plane: BasicSet = "{ [i, j] : 2i + 4j >= 3 }".parse()?;
    /// let constraints = half_plane.constraints()?;
    /// assert_eq!(constraints[0].aff().coefficient("j")?, 2);
    /// assert_eq!(constraints[0].aff().constant(), -2);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias("foreach_constraint", "get_constraint_list"))]
    pub fn constraints(&self) -> Result<Vec<Constraint>> {
        let (system, space) = (self.system(), self.space().wrap());
        if system.locals.has_hidden() {
            return Err(Error::invalid(
                "an existential variable has no definition; call compute_divs first",
            )
            .during("constraints"));
        }
        let aff = |row: &Row| {
            Aff::from_parts(space.clone(), system.locals.clone(), row.clone(), Int::ONE)
        };
        Ok(system
            .constraints()
            .map(|(row, is_equality)| Constraint { aff: aff(row), is_equality })
            .collect())
    }

    /// The argument of each floor in the [`constraints`](Self::constraints), inner floors first.
    #[doc(alias = "get_div")]
    pub fn floors(&self) -> Vec<Aff> {
        let (locals, space) = (self.system().locals, self.space().wrap());
        locals
            .floors()
            .map(|(_, Floor { numerator, denominator })| {
                Aff::from_parts(
                    space.clone(),
                    locals.clone(),
                    numerator.clone(),
                    denominator.clone(),
                )
            })
            .collect()
    }

    /// The conjunction with these rows, which are laid out as in [`Matrices`].
    ///
    /// ```
    /// # use presburger::{BasicSet, Int, Space, Tuple};
    /// let row = |entries: [i32; 3]| entries.map(Int::from).to_vec();
    /// let space = Space::set(Tuple::anonymous(1));
    /// let even = BasicSet::from_matrices(space, 1, &[row([1, -2, 0])], &[row([1, 0, -3])])?;
    /// assert!(even.is_equal(&"{ [i] : i mod 2 = 0 and i >= 4 }".parse()?)?);
    /// # Ok::<(), presburger::Error>(())
    /// ```
    #[doc(alias = "from_constraint_matrices")]
    pub fn from_matrices(
        space: Space,
        existentials: usize,
        equalities: &[Vec<Int>],
        inequalities: &[Vec<Int>],
    ) -> Result<Self> {
        Self::check_space("from_matrices", &space)?;
        limits::check_dimensions(space.width().saturating_add(existentials))?;
        let mut system =
            System::with_capacity(space.width(), equalities.len() + inequalities.len());
        system.locals.add_hidden(existentials);
        for (index, entries) in equalities.iter().chain(inequalities).enumerate() {
            let Some((constant, coefficients)) =
                entries.split_last().filter(|_| entries.len() == system.width() + 1)
            else {
                let cause = format!(
                    "row {index} has {} entries, and needs {}",
                    entries.len(),
                    system.width() + 1
                );
                return Err(Error::invalid(cause).during("from_matrices"));
            };
            system.add(
                Row::from_dense(coefficients.to_vec(), constant.clone()),
                index < equalities.len(),
            );
        }
        Ok(Self::from_piece(Piece::from_system(space, system)))
    }

    /// The rows of the conjunction, with each floor as an existential variable and its two bounds.
    #[doc(alias("equalities_matrix", "inequalities_matrix"))]
    pub fn to_matrices(&self) -> Matrices {
        let system = self.system().lifted();
        let dense = |row: &Row| {
            (0..system.width())
                .map(|column| row.get(column))
                .chain([row.constant.clone()])
                .collect()
        };
        Matrices {
            equalities: system.equalities().iter().map(dense).collect(),
            inequalities: system.inequalities().iter().map(dense).collect(),
            existentials: system.width() - self.space().width(),
        }
    }

    /// The cone of the inequalities that hold on the conjunction, taken as a rational polyhedron
    /// (Farkas' lemma). A point of it has a coefficient for each parameter, input and output, and
    /// then the constant.
    #[doc(alias = "coefficients")]
    pub fn valid_inequalities(&self) -> Result<BasicSet> {
        let space = Space::set(Tuple::anonymous(self.space().width() + 1));
        let cone = hull::generators(if self.is_empty()? { &[] } else { &self.piece().disjuncts })?;
        let mut system = System::universe(space.width());
        cone.lines.into_iter().for_each(|line| system.add_equality(line));
        system.extend(cone.rays);
        Ok(BasicSet::from_piece(Piece::from_system(space, system)))
    }
}
