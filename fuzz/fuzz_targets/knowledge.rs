//! Conflicts of knowledge against an enumerated timeline.

#![no_main]

use polyfold_oracles::{fuzzed, knowledge};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzed(knowledge::timelines, bytes));
