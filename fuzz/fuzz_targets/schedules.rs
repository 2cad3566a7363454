//! Dataflow, schedules and generated loops against running the instances.

#![no_main]

use polyfold_oracles::{fuzzed, schedules};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzed(schedules::program, bytes));
