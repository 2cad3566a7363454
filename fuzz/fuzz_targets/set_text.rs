//! Any text is refused with a position, or prints as text that reads back as equal.

#![no_main]

use polyfold_oracles::{fuzzed, sets};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzed(sets::text, bytes));
