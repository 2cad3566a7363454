//! The constants of the cost model that are fitted to a clock.
//!
//! Each has two values. The first is a *prior*: a round figure for x86 cores since Skylake and Zen 2.
//! The second is what `cargo xtask calibrate --fit` made of it on an Ice Lake Xeon, with the nests of
//! the seeds below 1000. The fit draws each value towards its prior, so that it suits other cores too.

macro_rules! prices {
    ($($(#[$doc:meta])* $name:ident: $prior:literal => $fitted:literal,)*) => {
        /// What the parts of a nest cost. A *slot* is half a cycle.
        #[derive(Clone, Copy, Debug)]
        pub struct Prices {
            $($(#[$doc])* pub(super) $name: f64,)*
        }

        impl Prices {
            /// The values from which the fit starts.
            pub const PRIOR: Prices = Prices { $($name: $prior,)* };
            /// The values that the planner uses.
            pub const FITTED: Prices = Prices { $($name: $fitted,)* };

            /// Returns each price with its name.
            pub fn each_mut(&mut self) -> Vec<(&'static str, &mut f64)> {
                vec![$((stringify!($name), &mut self.$name),)*]
            }
        }
    };
}

prices! {
    /// The instructions that start in one cycle.
    issue_width: 4.0 => 3.49,
    /// The loads that one lane of a gather costs.
    gathered_lane: 6.0 => 6.29,
    /// The same where each lane has a load of its own.
    loaded_lane: 3.0 => 2.78,
    /// The stores that one lane of a scatter costs.
    scattered_lane: 4.0 => 3.40,
    /// The loads that one lane costs of a piece that is transposed in registers.
    piece_access: 5.0 => 4.83,
    /// The same for what all lanes share under a mask, which must first be tested for being empty.
    shared_access: 4.0 => 4.00,
    /// The same for a vector that straddles two lines.
    split_access: 1.5 => 2.02,
    /// The same in a loop that LLVM vectorizes, since it fills only half of such a register.
    halved_access: 3.0 => 2.49,
    /// The same for each register of a vector whose lanes are a few elements apart.
    spread_access: 2.0 => 2.00,
    /// The slots to take the operands of a scalar instruction out of a lane, and to put its result back.
    lane_moves: 4.0 => 3.93,
    /// The slots of a branch.
    branch_slots: 1.0 => 1.25,
    /// The slots of the mask that replaces it.
    mask_slots: 3.0 => 3.05,
    /// The cycles that a mispredicted branch loses.
    misprediction: 15.0 => 11.57,
    /// The least cycles of one pass through a loop.
    least_pass: 1.0 => 1.00,
    /// What the iterations that are too few to jam lose against the original.
    remainder_penalty: 1.5 => 1.25,
    /// What a register loses when most of its lanes are idle: its masked accesses overlap other rows.
    idle_penalty: 2.0 => 1.72,
    /// The cycles that a load waits for an earlier store of which it overlaps a part.
    stall: 16.0 => 17.46,
    /// The same for each register of an update that the last pass made a few elements away.
    reload: 12.0 => 11.99,
    /// The cycles from one masked update of a vector in memory to the next.
    masked_update: 64.0 => 57.02,
    /// The cycles of work that a processor looks ahead, and so overlaps with the end of a chain of results.
    lookahead: 64.0 => 68.88,
    /// The cycles to start a loop.
    loop_start: 3.0 => 3.02,
    /// The same for one that has vectors and a remainder.
    vector_loop_start: 10.0 => 8.60,
    /// What the last iterations of a loop that LLVM has vectorized cost, as a share of half a vector of
    /// scalar ones.
    scalar_rest: 0.5 => 0.49,
    /// The cycles to fill a line of the first cache from the second.
    first_fill: 1.5 => 0.71,
    /// The lines that starting a run of such fills costs.
    first_run: 3.0 => 1.67,
    /// The cycles to fill a line of the second cache from the third.
    second_fill: 3.0 => 3.70,
    /// The lines that starting a run of such fills costs.
    second_run: 3.0 => 2.88,
    /// The cycles to fill a line of the third cache from memory.
    third_fill: 8.0 => 8.64,
    /// The lines that starting a run of such fills costs.
    third_run: 6.0 => 5.44,
    /// The cycles to translate the address of a page.
    page_walk: 10.0 => 7.25,
    /// How much of the lesser of the core's cycles and the memory's is not hidden by the greater.
    exposed: 0.25 => 0.29,
}
