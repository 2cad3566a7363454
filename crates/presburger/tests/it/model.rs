//! Random formulas that can be evaluated without the crate.

use std::collections::BTreeSet;
use std::fmt;

use fastrand::Rng;
use presburger::{Int, Map, Point, Set, Space};

/// Every variable of a random set lies in `-REACH..=REACH`.
pub(crate) const REACH: i128 = 3;

pub(crate) type Points = BTreeSet<Vec<i128>>;

/// Runs `test` once for each seed, or for `PRESBURGER_SEEDS` of them, and names one that fails.
pub(crate) fn for_seeds(count: u64, test: impl Fn(&mut Rng)) {
    struct Reporter(u64);
    impl Drop for Reporter {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("the seed was {}", self.0);
            }
        }
    }
    let count = std::env::var("PRESBURGER_SEEDS").map_or(count, |count| count.parse().unwrap());
    for seed in 0..count {
        let _reporter = Reporter(seed);
        test(&mut Rng::with_seed(seed));
    }
}

/// Variable `k` is named `xk`.
#[derive(Clone)]
pub(crate) enum Term {
    Linear(Vec<i128>, i128),
    Sum(Box<Term>, i128, Box<Term>),
    Floor(Box<Term>, i128),
    Mod(Box<Term>, i128),
    Min(Box<Term>, Box<Term>),
    Select(Box<Formula>, Box<Term>, Box<Term>),
}

#[derive(Clone)]
pub(crate) enum Formula {
    Compare(Term, &'static str),
    All(Vec<Formula>),
    Any(Vec<Formula>),
    Not(Box<Formula>),
    /// Binds the variable with this number, within the reach.
    Exists(usize, Box<Formula>),
}

impl Term {
    fn linear(rng: &mut Rng, variables: usize) -> Term {
        // Now and then near the limit of a width, with small differences that still matter.
        let scale = if rng.u8(..12) == 0 { 1 << [13, 15, 31, 62, 64][rng.usize(..5)] } else { 0 };
        let mut entry = |most: i128| match rng.u8(..3) {
            0 => 0,
            _ => scale * rng.i128(-1..=1) + rng.i128(-most..=most),
        };
        Term::Linear((0..variables).map(|_| entry(3)).collect(), entry(6))
    }

    pub(crate) fn quasi_affine(rng: &mut Rng, variables: usize, depth: u8) -> Term {
        let linear = Box::new(Term::linear(rng, variables));
        if depth == 0 || rng.u8(..3) > 0 {
            return *linear;
        }
        let (inner, divisor) =
            (Box::new(Term::quasi_affine(rng, variables, depth - 1)), rng.i128(2..=5));
        let rounded =
            if rng.bool() { Term::Floor(inner, divisor) } else { Term::Mod(inner, divisor) };
        Term::Sum(linear, rng.i128(-3..=3), Box::new(rounded))
    }

    pub(crate) fn piecewise(rng: &mut Rng, variables: usize) -> Term {
        let [a, b, c] = [(); 3].map(|()| Box::new(Term::quasi_affine(rng, variables, 1)));
        match rng.u8(..4) {
            0 => Term::Min(a, b),
            1 => Term::Sum(a, -1, Box::new(Term::Floor(Box::new(Term::Min(b, c)), 2))),
            2 => Term::Select(Box::new(Formula::comparison(rng, variables)), a, b),
            _ => *a,
        }
    }

    pub(crate) fn at(&self, point: &[i128]) -> i128 {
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
    fn comparison(rng: &mut Rng, variables: usize) -> Formula {
        let term = if rng.u8(..12) == 0 {
            Term::piecewise(rng, variables)
        } else {
            Term::quasi_affine(rng, variables, 2)
        };
        match rng.u8(..10) {
            0 => Formula::Compare(Term::Mod(Box::new(term), rng.i128(2..=4)), "="),
            1 => Formula::Compare(term, ["=", "=", "!="][rng.usize(..3)]),
            _ => Formula::Compare(term, [">=", ">=", "<=", "<", ">"][rng.usize(..5)]),
        }
    }

    fn conjunction(rng: &mut Rng, variables: usize) -> Formula {
        let comparisons = |rng: &mut Rng, variables| {
            Formula::All((0..rng.u8(1..=3)).map(|_| Formula::comparison(rng, variables)).collect())
        };
        let quantified =
            |rng: &mut Rng| Formula::Exists(variables, Box::new(comparisons(rng, variables + 1)));
        match rng.u8(..12) {
            0 | 1 => quantified(rng),
            2 => Formula::Not(Box::new(quantified(rng))),
            _ => comparisons(rng, variables),
        }
    }

    pub(crate) fn random(rng: &mut Rng, variables: usize) -> Formula {
        Formula::Any((0..rng.u8(1..=3)).map(|_| Formula::conjunction(rng, variables)).collect())
    }

    pub(crate) fn holds(&self, point: &[i128]) -> bool {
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
pub(crate) fn cube(dimensions: usize) -> Points {
    let longer = |points: Points, _| {
        points
            .iter()
            .flat_map(|point| (-REACH..=REACH).map(move |x| [&point[..], &[x]].concat()))
            .collect()
    };
    (0..dimensions).fold([vec![]].into(), longer)
}

pub(crate) fn names(variables: std::ops::Range<usize>) -> String {
    variables.map(|k| format!("x{k}")).collect::<Vec<_>>().join(", ")
}

fn bounded(rng: &mut Rng, variables: usize, frame: String) -> (String, Points) {
    let formula = Formula::random(rng, variables);
    let text = format!("{frame} : -{REACH} <= {} <= {REACH} and {formula} }}", names(0..variables));
    (text, cube(variables).into_iter().filter(|point| formula.holds(point)).collect())
}

/// A set with the parameter `x0`, and its points, of which that is the first coordinate.
pub(crate) fn random_set(rng: &mut Rng, dimensions: usize) -> (Set, Points) {
    let (text, points) =
        bounded(rng, 1 + dimensions, format!("[x0] -> {{ [{}]", names(1..1 + dimensions)));
    (text.parse().unwrap(), points)
}

/// As [`random_set`].
pub(crate) fn random_map(rng: &mut Rng, inputs: usize, outputs: usize) -> (Map, Points) {
    let (middle, end) = (1 + inputs, 1 + inputs + outputs);
    let (text, points) =
        bounded(rng, end, format!("[x0] -> {{ [{}] -> [{}]", names(1..middle), names(middle..end)));
    (text.parse().unwrap(), points)
}

pub(crate) fn point(space: &Space, values: &[i128]) -> Point {
    Point::new(space.clone(), values.iter().copied()).unwrap()
}

pub(crate) fn values(point: &Point) -> Vec<i128> {
    point.params().iter().chain(point.coordinates()).map(|value| value.to_i128().unwrap()).collect()
}

/// The points of a set within the reach, each tested on its own.
pub(crate) fn visible(set: &Set) -> Points {
    let space = set.space();
    cube(space.dims().count())
        .into_iter()
        .filter(|values| set.contains(&point(space, values)).unwrap())
        .collect()
}

/// The set has these points and no others.
#[track_caller]
pub(crate) fn assert_set(set: &Set, expected: &Points) {
    for values in expected {
        assert!(
            set.contains(&point(set.space(), values)).unwrap(),
            "{values:?} is missing from {set}"
        );
    }
    assert_eq!(set.count().unwrap(), Int::from(expected.len()), "{set}");
}

#[track_caller]
pub(crate) fn assert_map(map: &Map, expected: &Points) {
    assert_set(&map.wrap().unwrap(), expected);
}

/// These coordinates of each point.
pub(crate) fn picked(points: &Points, coordinates: &[usize]) -> Points {
    points.iter().map(|point| coordinates.iter().map(|&k| point[k]).collect()).collect()
}
