//! The two ways to run a check.

use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{LazyLock, Mutex};
use std::time::{Duration, Instant};

use presburger::Budget;

use crate::{Case, Check, Skip, Tally};

/// More bytes than any generator draws.
const CASE_BYTES: usize = 1 << 14;

/// The work after which a case is skipped: a few seconds.
const CASE_BUDGET: u64 = 100_000_000;

const JUDGED: &str = "cases judged";

fn run(check: Check, bytes: &[u8], tally: &mut Tally) {
    match Budget::new(CASE_BUDGET).run(|| check(&mut Case::new(bytes, tally))) {
        Ok(()) => tally.add(JUDGED, 1),
        Err(Skip(reason)) => tally.add(&format!("cases skipped as {reason}"), 1),
    }
}

/// Runs a check on the first `count` seeds, or on those of `POLYFOLD_SEEDS=1000..9000`.
///
/// # Panics
///
/// With the first few seeds that fail, or if over a tenth are skipped.
pub fn seeded(count: u64, check: Check) -> Tally {
    let (seeds, mut tally) = (chosen_seeds().unwrap_or(0..count), Tally::new());
    let fails = |&seed: &u64| {
        let mut bytes = [0; CASE_BYTES];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        panic::catch_unwind(AssertUnwindSafe(|| run(check, &bytes, &mut tally))).is_err()
    };
    let failed: Vec<u64> = seeds.clone().filter(fails).take(3).collect();
    println!("{tally}");
    assert!(failed.is_empty(), "these seeds fail: {failed:?}");
    assert!(10 * tally.count(JUDGED) >= 9 * (seeds.end - seeds.start), "too many are skipped");
    tally
}

fn chosen_seeds() -> Option<Range<u64>> {
    let text = std::env::var("POLYFOLD_SEEDS").ok()?;
    let range = || {
        let (first, end) = text.split_once("..")?;
        Some(first.parse().ok()?..end.parse().ok()?)
    };
    Some(range().expect("POLYFOLD_SEEDS is a range, such as 0..100"))
}

/// Runs a check on one input of a fuzzer, and now and then prints the tally of all so far.
pub fn fuzzed(check: Check, bytes: &[u8]) {
    static TOTAL: LazyLock<Mutex<(Tally, Instant)>> =
        LazyLock::new(|| Mutex::new((Tally::new(), Instant::now())));
    let (tally, printed) = &mut *TOTAL.lock().expect("a panic ends the fuzzer");
    run(check, bytes, tally);
    if printed.elapsed() > Duration::from_secs(2) {
        eprintln!("tally: {tally}");
        *printed = Instant::now();
    }
}
