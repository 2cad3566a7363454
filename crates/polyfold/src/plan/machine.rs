//! The machine that new code is meant for. It follows from the function's attributes and the
//! options, never from the machine that runs the optimizer.

use polyfold_ir::Function;

use crate::Options;

/// The bytes of a cache line.
pub(super) const LINE: f64 = 64.0;

pub(super) struct Machine {
    vector_bytes: u64,
    /// The number of vector registers.
    pub(super) registers: u32,
    /// The bytes of each level of cache, nearest first.
    pub(super) caches: [u64; 3],
}

impl Machine {
    pub(super) fn new(function: &Function, options: &Options) -> Machine {
        let has = |feature| function.attributes().has_target_feature(feature);
        let (vector_bytes, registers) = match () {
            () if has("avx512f") => (64, 32),
            () if has("avx") || has("avx2") => (32, 16),
            () if has("neon") => (16, 32),
            () => (16, 16),
        };
        Machine { vector_bytes, registers, caches: options.caches }
    }

    /// Returns how many elements of `bytes` bytes one register holds.
    pub(super) fn lanes(&self, bytes: u64) -> u32 {
        (self.vector_bytes / bytes.next_power_of_two()).max(1) as u32
    }
}
