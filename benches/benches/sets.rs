//! The set engine on recorded operations, on growing operands, and on one thread and two.

use std::hint::black_box;
use std::time::Duration;

use criterion::{BenchmarkId, Criterion, SamplingMode};
use polyfold_benches::{WORKLOADS, cases};
use presburger::{Set, UnionMap};

/// The operations that take most of the time in the recordings.
const COSTLIEST: [&str; 7] =
    ["lexmax", "lexmin", "coalesce", "apply_range", "subtract", "gist", "intersect"];
const SIZES: [usize; 3] = [10, 100, 1000];

fn recorded(criterion: &mut Criterion) {
    let (name, text) = WORKLOADS[0];
    let (all, mut group) = (cases(text).unwrap(), criterion.benchmark_group(name));
    group.sampling_mode(SamplingMode::Flat);
    for op in COSTLIEST {
        let parsed: Vec<_> = all
            .iter()
            .filter(|case| case.op == op)
            .map(|case| (case, case.operands().unwrap()))
            .collect();
        let calls: Vec<_> =
            parsed.iter().map(|(case, operands)| case.bind(operands).unwrap()).collect();
        group.bench_function(op, |bencher| {
            bencher.iter(|| calls.iter().for_each(|call| drop(black_box(call()))))
        });
    }
}

fn clauses(count: usize, clause: impl Fn(usize) -> String) -> String {
    format!("[n] -> {{ {} }}", (0..count).map(clause).collect::<Vec<_>>().join("; "))
}

/// Squares along a diagonal, which neither meet nor merge.
fn squares(count: usize, shift: usize) -> Set {
    clauses(count, |k| format!("[i, j] : 0 <= i - {0}, j - {0} < 6 and j < n", 10 * k + shift))
        .parse()
        .unwrap()
}

/// One map from each of so many spaces to the next.
fn chain(count: usize) -> UnionMap {
    clauses(count, |k| {
        format!("S{k}[i, j] -> S{}[a, b] : 0 <= a < i < n and 0 <= b <= a + j", k + 1)
    })
    .parse()
    .unwrap()
}

fn growth(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("growth");
    group.sampling_mode(SamplingMode::Flat);
    for size in SIZES {
        let (set, shifted, map) = (squares(size, 0), squares(size, 3), chain(size));
        let mut time = |name: &str, work: &dyn Fn() -> usize| {
            group.bench_function(BenchmarkId::new(name, size), |bencher| bencher.iter(work));
        };
        time("disjuncts, intersect", &|| set.intersect(&shifted).unwrap().disjunct_count());
        time("disjuncts, subtract", &|| set.subtract(&shifted).unwrap().disjunct_count());
        time("disjuncts, coalesce", &|| set.coalesce().unwrap().disjunct_count());
        time("spaces, apply_range", &|| map.apply_range(&map).unwrap().disjunct_count());
        time("spaces, lexmax", &|| map.lexmax().unwrap().disjunct_count());
    }
}

fn threads(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("threads");
    group.sampling_mode(SamplingMode::Flat);
    let (set, shifted, large, small) = (squares(1000, 0), squares(1000, 3), chain(1000), chain(4));
    for count in [1, 2] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count).build().unwrap();
        let mut time = |name: &str, work: &(dyn Fn() -> usize + Sync)| {
            group.bench_function(BenchmarkId::new(name, count), |bencher| {
                bencher.iter_custom(|rounds| {
                    pool.install(|| {
                        let start = std::time::Instant::now();
                        (0..rounds).for_each(|_| _ = black_box(work()));
                        start.elapsed()
                    })
                });
            });
        };
        time("subtract, 1000 disjuncts", &|| set.subtract(&shifted).unwrap().disjunct_count());
        time("lexmax, 1000 spaces", &|| large.lexmax().unwrap().disjunct_count());
        time("lexmax, 4 spaces", &|| small.lexmax().unwrap().disjunct_count());
    }
}

fn main() {
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global().unwrap();
    let brief = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    let mut criterion = brief.nresamples(2000).configure_from_args();
    recorded(&mut criterion);
    growth(&mut criterion);
    threads(&mut criterion);
}
