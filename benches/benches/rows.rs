//! Ways to lay rows out, and vector against scalar kernels, on the recorded conjunctions.
//!
//! The work is the step that every algorithm repeats: copy a row, cancel a column with another one,
//! detect overflow, and find the signs of the result. Conjunctions with a coefficient past 16 bits are
//! left out, so that all layouts do the same work.

use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use fearless_simd::Level;
use num_bigint::{BigInt, Sign};
use polyfold_benches::{Value, WORKLOADS, cases};
use presburger::{Matrices, UnionMap, UnionSet};

/// The engine's own kernels, which are private to it.
#[path = "../../crates/presburger/src/row/kernels.rs"]
mod kernels;

const LANES: usize = 32;

#[derive(Clone, Copy, Default, PartialEq, Debug)]
struct Signs {
    positive: u64,
    negative: u64,
}

fn signs(values: impl Iterator<Item = i64>) -> Signs {
    values.enumerate().fold(Signs::default(), |all, (column, value)| Signs {
        positive: all.positive | u64::from(value > 0) << column,
        negative: all.negative | u64::from(value < 0) << column,
    })
}

/// `a·x + b·y` cancels a column.
struct Step<T> {
    a: i16,
    b: i16,
    x: T,
    y: T,
}

fn recorded_steps() -> Vec<Step<Vec<i16>>> {
    let of_set =
        |set: UnionSet| set.disjuncts().map(|part| part.to_matrices()).collect::<Vec<Matrices>>();
    let of_map = |map: UnionMap| of_set(map.wrap().unwrap());
    let operands =
        cases(WORKLOADS[0].1).unwrap().into_iter().flat_map(|case| case.operands().unwrap());
    let conjunctions = operands.flat_map(|operand| match operand {
        Value::Set(set) => of_set(set.into()),
        Value::UnionSet(set) => of_set(set),
        Value::Map(map) => of_map(map.into()),
        Value::UnionMap(map) => of_map(map),
        _ => Vec::new(),
    });
    let narrow = conjunctions.filter_map(|matrices| {
        let rows = matrices.equalities().iter().chain(matrices.inequalities());
        let lanes = |row: &Vec<presburger::Int>| {
            row[..row.len() - 1].iter().map(|value| i16::try_from(value.to_i64()?).ok()).collect()
        };
        rows.map(lanes)
            .collect::<Option<Vec<Vec<i16>>>>()
            .filter(|rows| rows.iter().all(|row| row.len() <= LANES))
    });
    let mut steps = Vec::new();
    for rows in narrow {
        let pairs = rows
            .iter()
            .enumerate()
            .flat_map(|(index, x)| rows[..index].iter().map(move |y| (x, y)));
        let shared = pairs.filter_map(|(x, y)| {
            x.iter()
                .zip(y)
                .rfind(|(x, y)| **x != 0 && **y != 0)
                .map(|(own, theirs)| (x, y, *theirs, -*own))
        });
        steps.extend(shared.take(1).map(|(x, y, a, b)| Step { a, b, x: x.clone(), y: y.clone() }));
    }
    steps
}

fn main() {
    let brief = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    let (mut criterion, recorded) =
        (brief.nresamples(2000).configure_from_args(), recorded_steps());
    let mut group = criterion.benchmark_group("rows");
    macro_rules! time {
        ($name:literal, $lay_out:expr, $combine:expr) => {
            let steps: Vec<_> = recorded
                .iter()
                .map(|step| Step {
                    a: step.a,
                    b: step.b,
                    x: $lay_out(&step.x),
                    y: $lay_out(&step.y),
                })
                .collect();
            group.bench_function($name, |bencher| {
                bencher.iter(|| steps.iter().for_each(|step| _ = black_box($combine(step))))
            });
        };
    }

    let lanes = |row: &Vec<i16>| {
        std::array::from_fn::<i16, LANES, _>(|column| row.get(column).copied().unwrap_or(0))
    };
    let vectorized = |level: Level| {
        move |step: &Step<[i16; LANES]>| {
            let mut sum = step.x;
            kernels::combine_lanes(level, step.a, &mut sum, step.b, &step.y)
                .map(|signs| (sum, signs))
        }
    };
    let (best, baseline) = (vectorized(Level::new()), vectorized(Level::baseline()));
    time!("32 x i16 in line, best vectors", lanes, best);
    time!("32 x i16 in line, baseline vectors", lanes, baseline);
    time!("32 x i16 in line, scalar", lanes, |step: &Step<[i16; LANES]>| {
        let mut sum = step.x;
        for (x, y) in sum.iter_mut().zip(step.y) {
            *x = x.checked_mul(step.a)?.checked_add(y.checked_mul(step.b)?)?;
        }
        Some((sum, signs(sum.iter().map(|&value| value.into()))))
    });

    // A slice of one buffer stands for a row of a contiguous matrix, which needs no allocation.
    let words = |row: &Vec<i16>| row.iter().map(|&value| value.into()).collect::<Vec<i64>>();
    let buffer = std::cell::RefCell::new([0; LANES]);
    time!("i64 matrix, best vectors", words, |step: &Step<Vec<i64>>| {
        let sum = &mut buffer.borrow_mut()[..step.x.len()];
        sum.copy_from_slice(&step.x);
        kernels::combine_words(Level::new(), step.a.into(), sum, step.b.into(), &step.y)
            .then(|| signs(sum.iter().copied()))
    });
    time!("i64 matrix, scalar", words, |step: &Step<Vec<i64>>| {
        let sum = &mut buffer.borrow_mut()[..step.x.len()];
        for ((sum, x), y) in sum.iter_mut().zip(&step.x).zip(&step.y) {
            *sum = x.checked_mul(step.a.into())?.checked_add(y.checked_mul(step.b.into())?)?;
        }
        Some(signs(sum.iter().copied()))
    });

    let big = |row: &Vec<i16>| row.iter().map(|&value| value.into()).collect::<Vec<BigInt>>();
    time!("BigInt", big, |step: &Step<Vec<BigInt>>| {
        let sum: Vec<BigInt> =
            step.x.iter().zip(&step.y).map(|(x, y)| x * step.a + y * step.b).collect();
        (
            signs(sum.iter().map(|value| {
                i64::from(value.sign() == Sign::Plus) - i64::from(value.sign() == Sign::Minus)
            })),
            sum,
        )
    });
}
