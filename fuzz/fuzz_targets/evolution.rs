//! Evolutions, ranges and trip counts against the interpreter.

#![no_main]

use polyfold_oracles::{evolution, fuzzed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzed(evolution::function, bytes));
