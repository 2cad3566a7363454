//! The whole optimizer: a nest is interpreted before and after.

#![no_main]

use polyfold_oracles::{fuzzed, optimizer};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fuzzed(optimizer::nest, bytes));
