//! Checks that serve both `cargo test` and the fuzzer.
//!
//! A [`Check`] draws an input from a [`Case`], runs a part of Polyfold on it, and panics if a second,
//! simpler method disagrees. A case is a string of bytes, so one check runs under two drivers:
//! [`seeded`] makes the bytes from a seed, and [`fuzzed`] takes them from libFuzzer. Both keep a
//! [`Tally`] of what the checks saw and skipped.

mod case;
mod drivers;
mod listing;

#[cfg(feature = "ir")]
pub mod calls;
#[cfg(feature = "evolution")]
pub mod evolution;
#[cfg(feature = "ir")]
pub mod ir_text;
#[cfg(feature = "knowledge")]
pub mod knowledge;
pub mod nests;
#[cfg(feature = "optimizer")]
pub mod optimizer;
#[cfg(feature = "schedules")]
pub mod schedules;
pub mod sets;

pub use case::{Case, Check, Outcome, Skip, Tally};
pub use drivers::{fuzzed, seeded};
