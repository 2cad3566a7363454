//! Operations on sets, maps and functions against enumeration.

#![no_main]

use polyfold_oracles::{fuzzed, sets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzed(sets::operation, bytes));
