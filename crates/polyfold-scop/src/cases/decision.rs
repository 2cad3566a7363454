//! Turns a condition into the set of iterations in which a branch is taken.

use presburger::{Dim, DimKind, Error, Set};

use super::truth::{MAX_DISJUNCTS, Relation, Truth};
use super::{Arithmetic, Preconditions};
use crate::Assumption;
use crate::polynomial::Polynomial;

/// What hangs on a condition, and so how much is worth assuming to make it affine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stake {
    /// Some instructions, which could as well depend on data.
    Instructions,
    /// Whether a loop runs.
    Entry,
    /// When a loop ends.
    Exit,
}

/// A condition as a set.
pub(crate) struct Decision {
    /// Where it may hold.
    pub(crate) possible: Set,
    /// Whether it does hold there.
    pub(crate) exact: bool,
    pub(crate) preconditions: Preconditions,
}

/// Returns whether a polynomial is the case of a comparison in which an operand has wrapped.
fn has_wrapped(value: &Polynomial) -> bool {
    value.constant_term().to_i64().is_none()
}

/// Returns whether a case applies only if its one parameter is negative, as is the length that
/// means "all the rest" to `std::span`.
fn is_sentinel(case: &Set) -> Result<bool, Error> {
    let case = case.drop_unused_params()?;
    Ok(case.dim(DimKind::Param) == 1 && case.lower_bound(Dim::param(0), 0)?.is_empty()?)
}

impl Arithmetic<'_> {
    /// Returns the set on which a condition may hold.
    pub(crate) fn decide(&self, truth: &Truth, stake: Stake) -> Result<Decision, Error> {
        let unknown = Decision {
            possible: self.symbols.universe(),
            exact: false,
            preconditions: Preconditions::default(),
        };
        match truth {
            Truth::Leaf(leaf) if !leaf.preconditions.foresee_a_check() => {
                let (mut possible, mut preconditions) =
                    (leaf.holds.clone(), leaf.preconditions.clone());
                for (when, value, relation) in &leaf.non_affine {
                    let linear = match value.is_affine() {
                        true => Some(value.clone()),
                        false if stake == Stake::Instructions => None,
                        false if has_wrapped(value) || is_sentinel(when)? => {
                            preconditions.claim(
                                Polynomial::constant(-1),
                                when,
                                Assumption::Positive,
                            );
                            continue;
                        }
                        false => {
                            self.linearize(value, *relation, when, stake, &mut preconditions)?
                        }
                    };
                    let Some(affine) = linear else {
                        return Ok(unknown);
                    };
                    possible =
                        possible.union(&self.solutions(&affine, *relation)?.intersect(when)?)?;
                }
                Ok(Decision { possible, exact: true, preconditions })
            }
            Truth::Join { all, parts } => {
                let (mut a, b) = (self.decide(&parts[0], stake)?, self.decide(&parts[1], stake)?);
                a.possible = if *all {
                    a.possible.intersect(&b.possible)?
                } else {
                    a.possible.union(&b.possible)?
                };
                a.exact &= b.exact;
                a.preconditions.add(&b.preconditions);
                Ok(if a.possible.disjunct_count() > MAX_DISJUNCTS { unknown } else { a })
            }
            _ => Ok(unknown),
        }
    }

    /// Divides `s·a + f`, with `a` affine and `s` and `f` fixed, by `s`. For a positive `s` it is
    /// not negative just where `a + floor(f/s)` is not, and if `s` divides `f` they vanish together.
    fn linearize(
        &self,
        value: &Polynomial,
        relation: Relation,
        when: &Set,
        stake: Stake,
        preconditions: &mut Preconditions,
    ) -> Result<Option<Polynomial>, Error> {
        let Some(step) = value.strides().into_values().next().map(|stride| stride.primitive())
        else {
            return Ok(None);
        };
        let (affine, fixed) = value.div_rem(&step);
        // Only of a loop that must end is it likely that `s` divides `f`.
        let must_divide = !matches!(relation, Relation::NonNegative) && !fixed.is_zero();
        if !affine.is_affine() || fixed.varies() || (must_divide && stake != Stake::Exit) {
            return Ok(None);
        }
        let quotient = self.symbols.steps(&fixed, &step)?;
        preconditions.claim(step.plus(-1), when, Assumption::Positive);
        if must_divide {
            preconditions.claim(&(&quotient * &step) - &fixed, when, Assumption::Ends);
        }
        Ok(Some(&affine + &quotient))
    }
}
