//! Rewrites the guard's formulas into equal ones that a person would write.
//!
//! `(a + 1 <= b ? a - 1 : b - 1) + 1` becomes `min(a, b)`, and `6 <= w - 2` becomes `8 <= w`.

use polyfold_scop::{Formula, Test};

/// Returns a sum without its number, and the number.
fn split(formula: &Formula) -> (Formula, i128) {
    match formula {
        Formula::Constant(number) => (Formula::ZERO, (*number).into()),
        Formula::Sum(terms) => match &terms[..] {
            [rest @ .., Formula::Constant(number)] => {
                (Formula::sum(rest.to_vec()), (*number).into())
            }
            _ => (formula.clone(), 0),
        },
        _ => (formula.clone(), 0),
    }
}

pub(super) fn formula(untidy: &Formula) -> Formula {
    match untidy {
        Formula::Sum(terms) => match &Vec::from_iter(terms.iter().map(formula))[..] {
            [Formula::Min(values), number @ Formula::Constant(_)] => {
                Formula::Min(shifted(values, number))
            }
            [Formula::Max(values), number @ Formula::Constant(_)] => {
                Formula::Max(shifted(values, number))
            }
            terms => Formula::sum(terms.to_vec()),
        },
        Formula::Product(factors) => Formula::product(factors.iter().map(formula)),
        Formula::Select(test, then, otherwise) => {
            extreme(test, then, otherwise).unwrap_or(untidy.clone())
        }
        _ => untidy.clone(),
    }
}

fn shifted(values: &[Formula], number: &Formula) -> Vec<Formula> {
    values.iter().map(|value| Formula::sum([value.clone(), number.clone()])).collect()
}

/// Returns the minimum or the maximum that a selection is, if it is one.
fn extreme(test: &Test, then: &Formula, otherwise: &Formula) -> Option<Formula> {
    let Test::LessEqual(left, right) = test else { return None };
    let [left, right, first, second] = [left, right, then, otherwise].map(split);
    // Where the two are equal, the test may go either way.
    let compares = |low: &(Formula, i128), high: &(Formula, i128)| {
        (&low.0, &high.0) == (&left.0, &right.0)
            && matches!((left.1 - right.1) - (low.1 - high.1), 0 | 1)
    };
    let values = vec![then.clone(), otherwise.clone()];
    match compares(&first, &second) {
        true => Some(Formula::Min(values)),
        false => compares(&second, &first).then_some(Formula::Max(values)),
    }
}

/// Returns the two sides of `low <= high`. A lower bound takes in the numbers of the other side.
pub(super) fn inequality(low: &Formula, high: &Formula) -> [Formula; 2] {
    let (low, high) = (formula(low), formula(high));
    let solved = || {
        let (rest, number) = split(&high);
        let (factor, rest) = match &rest {
            Formula::Product(factors) if factors[0].as_constant() > Some(0) => {
                (factors[0].as_constant()?, Formula::product(factors[1..].to_vec()))
            }
            _ => (1, rest),
        };
        let least = -(number - i128::from(low.as_constant()?)).div_euclid(factor.into());
        Some([Formula::Constant(least.try_into().ok()?), rest])
    };
    solved().unwrap_or([low, high])
}

/// Returns the sides of a simpler inequality that fails where `low <= high` does: `66 <= n` for
/// `4000 <= (n - 2) * (n - 2)`.
pub(super) fn solved(low: &Formula, high: &Formula) -> [Formula; 2] {
    match inequality(low, high) {
        [Formula::Constant(least), Formula::Product(factors)]
            if factors.iter().all(|factor| *factor == factors[0]) =>
        {
            let reaches =
                |root: &i64| root.checked_pow(factors.len() as u32).is_none_or(|it| it >= least);
            let root = (0..).find(reaches).expect("a large power overflows");
            inequality(&Formula::Constant(root), &factors[0])
        }
        sides => sides,
    }
}

/// Returns tests of the sizes, each solved, without a lower bound that a greater one implies.
pub(super) fn strongest<'t>(tests: impl IntoIterator<Item = &'t Test>) -> Vec<Test> {
    let solve = |test: &Test| match test {
        Test::LessEqual(low, high) => {
            let [low, high] = solved(low, high);
            Test::LessEqual(low, high)
        }
        _ => test.clone(),
    };
    let tests = Vec::from_iter(tests.into_iter().map(solve));
    let is_implied = |test: &Test| {
        tests.iter().any(|other| match (test, other) {
            (
                Test::LessEqual(Formula::Constant(own), size),
                Test::LessEqual(Formula::Constant(least), same),
            ) => size == same && own < least,
            _ => false,
        })
    };
    tests.iter().filter(|test| !is_implied(test)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use presburger::Id;

    use super::*;

    #[test]
    fn a_bound_on_a_power_is_the_least_size_that_passes() {
        let n = Formula::Parameter(Id::new("n"));
        let side = Formula::sum([n.clone(), Formula::Constant(-2)]);
        let size = Formula::product([Formula::Constant(3), side.clone(), side.clone(), side]);
        for least in 1..700 {
            let passing = (2i64..).find(|n| 3 * (n - 2).pow(3) >= least).unwrap();
            assert_eq!(
                solved(&Formula::Constant(least), &size),
                [Formula::Constant(passing), n.clone()]
            );
        }
    }

    fn value(formula: &Formula, counters: [i64; 2]) -> i64 {
        let each = |parts: &[Formula]| Vec::from_iter(parts.iter().map(|it| value(it, counters)));
        match formula {
            Formula::Min(parts) => each(parts).into_iter().min().unwrap(),
            Formula::Max(parts) => each(parts).into_iter().max().unwrap(),
            Formula::Sum(parts) => each(parts).into_iter().sum(),
            Formula::Product(parts) => each(parts).into_iter().product(),
            _ => formula.substitute(&counters.map(Formula::Constant)).as_constant().unwrap(),
        }
    }

    #[test]
    fn tidy_inequalities_hold_at_the_same_points() {
        let (mut random, mut extremes) = (fastrand::Rng::with_seed(1), 0);
        for _ in 0..2000 {
            let mut number = || Formula::Constant(random.i64(-2..=2));
            let [a, b, c, d] =
                [0, 1, 0, 1].map(|it| Formula::sum([Formula::Counter(it), number()]));
            let (low, factor, addend) = (number(), number(), number());
            let (c, d) = if random.bool() { (c, d) } else { (d, c) };
            let chosen = Formula::select(Test::LessEqual(a, b), c, d);
            let high = Formula::sum([Formula::product([factor, chosen]), addend]);
            let tidy = inequality(&low, &high);
            extremes += usize::from(matches!(tidy[1], Formula::Min(_) | Formula::Max(_)));
            for at in (-3..=3).flat_map(|a| (-3..=3).map(move |b| [a, b])) {
                let holds = |low, high| value(low, at) <= value(high, at);
                assert_eq!(holds(&tidy[0], &tidy[1]), holds(&low, &high), "{low} <= {high}");
            }
        }
        assert!(extremes > 50, "{extremes}");
    }
}
