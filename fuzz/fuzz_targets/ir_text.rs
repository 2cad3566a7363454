//! Any text is refused with a position, or is written back with the same meaning.

#![no_main]

use polyfold_oracles::{fuzzed, ir_text};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzed(ir_text::module, bytes));
