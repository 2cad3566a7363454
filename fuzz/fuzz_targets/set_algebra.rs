//! Set operations against enumeration, on sets within a small cube.

#![no_main]

use std::collections::BTreeSet;

use arbitrary::Arbitrary;
use presburger::{Budget, Condition, Dim, DimKind, ErrorKind, Expr, Result, Set};

const REACH: i128 = 3;

type Points = BTreeSet<Vec<i128>>;

#[derive(Arbitrary, Debug)]
struct Constraint {
    factors: [i8; 3],
    constant: i8,
    /// Makes the first factor huge.
    shift: Option<u8>,
    modulus: Option<u8>,
    bound: i8,
    is_equality: bool,
}

impl Constraint {
    fn factor(&self, dim: usize) -> i128 {
        i128::from(self.factors[dim] / 8)
            << self.shift.filter(|_| dim == 0).map_or(0, |shift| shift % 70)
    }

    fn modulus(&self) -> Option<i128> {
        self.modulus.map(|modulus| i128::from(modulus % 12) + 1)
    }

    fn holds(&self, point: &[i128]) -> bool {
        let sum = (0..3).map(|dim| self.factor(dim) * point[dim]).sum::<i128>()
            + i128::from(self.constant);
        let (value, bound) = (
            self.modulus().map_or(sum, |modulus| sum.rem_euclid(modulus)),
            i128::from(self.bound % 8),
        );
        if self.is_equality { value == bound } else { value >= bound }
    }

    fn condition(&self) -> Condition {
        let sum = (0..3).map(|dim| Dim::set(dim) * self.factor(dim)).sum::<Expr>()
            + i128::from(self.constant);
        let (value, bound) =
            (self.modulus().into_iter().fold(sum, Expr::modulo), i128::from(self.bound % 8));
        if self.is_equality { value.equals(bound) } else { value.ge(bound) }
    }
}

/// A disjunction of conjunctions.
type Formula = [Option<[Option<Constraint>; 4]>; 3];

fn listed(set: &Set) -> Result<Points> {
    set.points()?
        .map(|point| {
            Ok(point?.coordinates().iter().map(|value| value.to_i128().unwrap()).collect())
        })
        .collect()
}

fn build(cube: &Set, formula: &Formula) -> Result<(Set, Points)> {
    let disjuncts = || formula.iter().flatten().map(|constraints| constraints.iter().flatten());
    let set = cube.constrain(Condition::any(
        disjuncts().map(|constraints| Condition::all(constraints.map(Constraint::condition))),
    ))?;
    let range = || -REACH..=REACH;
    let all = range().flat_map(|x| range().flat_map(move |y| range().map(move |z| vec![x, y, z])));
    Ok((
        set,
        all.filter(|point| {
            disjuncts().any(|mut constraints| constraints.all(|each| each.holds(point)))
        })
        .collect(),
    ))
}

fn check(first: &Formula, second: &Formula, operation: u8) -> Result<()> {
    let cube: Set = format!("{{ [x, y, z] : -{REACH} <= x, y, z <= {REACH} }}").parse()?;
    let ((a, of_a), (b, of_b)) = (build(&cube, first)?, build(&cube, second)?);
    let (result, expected) = match operation % 9 {
        0 => (a.intersect(&b)?, &of_a & &of_b),
        1 => (a.subtract(&b)?, &of_a - &of_b),
        2 => (a.union(&b)?.coalesce()?, &of_a | &of_b),
        3 => (a.gist(&b)?.intersect(&b)?, &of_a & &of_b),
        4 => (a.detect_equalities()?.remove_redundancies()?, of_a),
        5 => (
            a.project_out(DimKind::Set, 1..)?.compute_divs()?,
            of_a.iter().map(|point| point[..1].to_vec()).collect(),
        ),
        6 => (a.lexmin()?, of_a.into_iter().take(1).collect()),
        7 => (a.to_string().parse()?, of_a),
        _ => {
            assert_eq!(
                (a.is_subset(&b)?, a.is_disjoint(&b)?),
                (of_a.is_subset(&of_b), of_a.is_disjoint(&of_b))
            );
            return Ok(());
        }
    };
    assert_eq!(listed(&result)?, expected, "{result}");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|input: (u8, Formula, Formula)| {
    if let Err(error) = Budget::new(2_000_000).run(|| check(&input.1, &input.2, input.0)) {
        assert_eq!(error.kind(), ErrorKind::Budget, "{error}");
    }
});
