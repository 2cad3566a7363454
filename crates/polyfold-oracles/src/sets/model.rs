//! Random formulas that can be evaluated without the engine.

use std::collections::BTreeSet;
use std::fmt;

use presburger::{Int, Map, Point, Set, Space};

use crate::{Case, Outcome};

/// Every variable of a random set lies in `-REACH..=REACH`.
pub(super) const REACH: i128 = 3;

pub(super) type Points = BTreeSet<Vec<i128>>;

/// Variable `k` is named `xk`.
#[derive(Clone)]
pub(super) enum Term {
    Linear(Vec<i128>, i128),
    Sum(Box<Term>, i128, Box<Term>),
    Floor(Box<Term>, i128),
    Mod(Box<Term>, i128),
    Min(Box<Term>, Box<Term>),
    Select(Box<Formula>, Box<Term>, Box<Term>),
}

#[derive(Clone)]
pub(super) enum Formula {
    Compare(Term, &'static str),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
    /// Binds the variable with this number, within the reach.
    Exists(usize, Box<Formula>),
}

impl Term {
    fn linear(case: &mut Case<'_>, variables: usize) -> Term {
        // Now and then near the limit of a width, with small differences that still matter.
        let scale = if case.one_in(12) { 1 << case.pick(&[13, 15, 31, 62, 63, 64]) } else { 0 };
        let mut entry = |most: i128| match case.below(3) {
            0 => 0,
            _ => scale * case.int(-1..=1) + case.int(-most..=most),
        };
        Term::Linear((0..variables).map(|_| entry(3)).collect(), entry(6))
    }

    pub(super) fn quasi_affine(case: &mut Case<'_>, variables: usize, depth: u8) -> Term {
        let linear = Box::new(Term::linear(case, variables));
        if depth == 0 || !case.one_in(3) {
            return *linear;
        }
        let (inner, divisor) =
            (Box::new(Term::quasi_affine(case, variables, depth - 1)), case.int(2..=5));
        let rounded =
            if case.coin() { Term::Floor(inner, divisor) } else { Term::Mod(inner, divisor) };
        Term::Sum(linear, case.int(-3..=3), Box::new(rounded))
    }

    pub(super) fn piecewise(case: &mut Case<'_>, variables: usize) -> Term {
        let [a, b, c] = [(); 3].map(|()| Box::new(Term::quasi_affine(case, variables, 1)));
        match case.below(4) {
            0 => Term::Min(a, b),
            1 => Term::Sum(a, -1, Box::new(Term::Floor(Box::new(Term::Min(b, c)), 2))),
            2 => Term::Select(Box::new(Formula::comparison(case, variables)), a, b),
            _ => *a,
        }
    }

    pub(super) fn at(&self, point: &[i128]) -> i128 {
        match self {
            Term::Linear(factors, constant) => {
                factors.iter().zip(point).map(|(a, x)| a * x).sum::<i128>() + constant
            }
            Term::Sum(a, factor, b) => a.at(point) + factor * b.at(point),
            Term::Floor(a, divisor) => a.at(point).div_euclid(*divisor),
            Term::Mod(a, divisor) => a.at(point).rem_euclid(*divisor),
            Term::Min(a, b) => a.at(point).min(b.at(point)),
            Term::Select(condition, a, b) => if condition.holds(point) { a } else { b }.at(point),
        }
    }
}

impl Formula {
    fn comparison(case: &mut Case<'_>, variables: usize) -> Formula {
        let term = if case.one_in(12) {
            Term::piecewise(case, variables)
        } else {
            Term::quasi_affine(case, variables, 2)
        };
        match case.below(10) {
            0 => Formula::Compare(Term::Mod(Box::new(term), case.int(2..=4)), "="),
            1 => Formula::Compare(term, case.pick(&["=", "=", "!="])),
            _ => Formula::Compare(term, case.pick(&[">=", ">=", "<=", "<", ">"])),
        }
    }

    fn conjunction(case: &mut Case<'_>, variables: usize) -> Formula {
        let comparisons = |case: &mut Case<'_>, variables| {
            Formula::All(
                (0..case.int(1..=3)).map(|_| Formula::comparison(case, variables)).collect(),
            )
        };
        let quantified = |case: &mut Case<'_>| {
            Formula::Exists(variables, Box::new(comparisons(case, variables + 1)))
        };
        match case.below(12) {
            0 | 1 => quantified(case),
            2 => Formula::Not(Box::new(quantified(case))),
            _ => comparisons(case, variables),
        }
    }

    pub(super) fn random(case: &mut Case<'_>, variables: usize) -> Formula {
        Formula::Any((0..case.int(1..=3)).map(|_| Formula::conjunction(case, variables)).collect())
    }

    pub(super) fn holds(&self, point: &[i128]) -> bool {
        match self {
            Formula::Compare(term, order) => {
                let value = term.at(point);
                order.contains(['<', '=', '>'][(value.signum() + 1) as usize]) != (*order == "!=")
            }
            Formula::All(members) => members.iter().all(|member| member.holds(point)),
            Formula::Any(members) => members.iter().any(|member| member.holds(point)),
            Formula::Not(inner) => !inner.holds(point),
            Formula::Exists(_, body) => {
                (-REACH..=REACH).any(|value| body.holds(&[point, &[value]].concat()))
            }
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Term::Linear(factors, constant) => {
                factors
                    .iter()
                    .enumerate()
                    .try_for_each(|(k, factor)| write!(f, "{factor}x{k} + "))?;
                write!(f, "{constant}")
            }
            Term::Sum(a, factor, b) => write!(f, "{a} + {factor} * ({b})"),
            Term::Floor(a, divisor) => write!(f, "floor(({a})/{divisor})"),
            Term::Mod(a, divisor) => write!(f, "({a}) mod {divisor}"),
            Term::Min(a, b) => write!(f, "min({a}, {b})"),
            Term::Select(condition, a, b) => write!(f, "({condition} ? {a} : {b})"),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let joined = |members: &[Formula], by| {
            members.iter().map(Formula::to_string).collect::<Vec<_>>().join(by)
        };
        match self {
            Formula::Compare(term, order) => write!(f, "{term} {order} 0"),
            Formula::All(members) => write!(f, "({})", joined(members, " and ")),
            Formula::Any(members) => write!(f, "({})", joined(members, " or ")),
            Formula::Not(inner) => write!(f, "not {inner}"),
            Formula::Exists(k, body) => {
                write!(f, "exists (x{k} : -{REACH} <= x{k} <= {REACH} and {body})")
            }
        }
    }
}

/// All points within the reach.
pub(super) fn cube(dimensions: usize) -> Points {
    let longer = |points: Points, _| {
        points
            .iter()
            .flat_map(|point| (-REACH..=REACH).map(move |x| [&point[..], &[x]].concat()))
            .collect()
    };
    (0..dimensions).fold([vec![]].into(), longer)
}

pub(super) fn names(variables: std::ops::Range<usize>) -> String {
    variables.map(|k| format!("x{k}")).collect::<Vec<_>>().join(", ")
}

fn bounded(case: &mut Case<'_>, variables: usize, frame: String) -> (String, Points) {
    let formula = Formula::random(case, variables);
    let text = format!("{frame} : -{REACH} <= {} <= {REACH} and {formula} }}", names(0..variables));
    (text, cube(variables).into_iter().filter(|point| formula.holds(point)).collect())
}

/// A set with the parameter `x0`, and its points, of which that is the first coordinate.
pub(super) fn random_set(case: &mut Case<'_>, dimensions: usize) -> Outcome<(Set, Points)> {
    let (text, points) =
        bounded(case, 1 + dimensions, format!("[x0] -> {{ [{}]", names(1..1 + dimensions)));
    Ok((text.parse()?, points))
}

/// As [`random_set`].
pub(super) fn random_map(
    case: &mut Case<'_>,
    inputs: usize,
    outputs: usize,
) -> Outcome<(Map, Points)> {
    let (middle, end) = (1 + inputs, 1 + inputs + outputs);
    let (text, points) = bounded(
        case,
        end,
        format!("[x0] -> {{ [{}] -> [{}]", names(1..middle), names(middle..end)),
    );
    Ok((text.parse()?, points))
}

pub(super) fn point(space: &Space, values: &[i128]) -> Point {
    Point::new(space.clone(), values.iter().copied()).unwrap()
}

pub(super) fn values(point: &Point) -> Vec<i128> {
    point.params().iter().chain(point.coordinates()).map(|value| value.to_i128().unwrap()).collect()
}

/// The points of a set within the reach, each tested on its own.
pub(super) fn visible(set: &Set) -> Outcome<Points> {
    let mut points = Points::new();
    for values in cube(set.space().dims().count()) {
        points.extend(set.contains(&point(set.space(), &values))?.then_some(values));
    }
    Ok(points)
}

/// The set has these points and no others.
#[track_caller]
pub(super) fn assert_set(set: &Set, expected: &Points) -> Outcome {
    for values in expected {
        assert!(set.contains(&point(set.space(), values))?, "{values:?} is missing from {set}");
    }
    assert_eq!(set.count()?, Int::from(expected.len()), "{set}");
    Ok(())
}

#[track_caller]
pub(super) fn assert_map(map: &Map, expected: &Points) -> Outcome {
    assert_set(&map.wrap()?, expected)
}

/// These coordinates of each point.
pub(super) fn picked(points: &Points, coordinates: &[usize]) -> Points {
    points.iter().map(|point| coordinates.iter().map(|&k| point[k]).collect()).collect()
}
