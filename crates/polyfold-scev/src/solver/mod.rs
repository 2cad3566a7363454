//! The last resort: exact reasoning with Presburger sets.
//!
//! An expression whose operations are affine on unbounded integers, apart from wrapping, is a
//! piecewise quasi-affine function of its leaves (`shape`, `encode`). A comparison follows from
//! the guards if no point satisfies them and not it. A loop's count is the least iteration in which
//! it is left (`count`), turned back into an expression (`decode`).
//!
//! Only a caller's own questions come here, each under a budget. Nothing inside the analysis rests
//! on these answers, so they cannot slow its recursion, or depend on the order of the questions.

mod count;
mod decode;
mod encode;
mod leaving;
mod shape;

use presburger::Budget;

use self::encode::Encoder;
use self::shape::Survey;
use crate::condition::{Comparison, Condition, Place};
use crate::evolution::Evolution;

/// The work that one proof may take.
const PROOF_BUDGET: u64 = 40_000;

impl Evolution<'_> {
    pub(crate) fn solver_proves(&mut self, place: Place, goal: Comparison) -> bool {
        let mut survey = Survey::new(None);
        if !survey.admits(self, goal) {
            return false;
        }
        let refuted = Budget::new(PROOF_BUDGET).run(|| {
            let mut encoder = Encoder::new(self, place, survey)?;
            encoder.set(&Condition::Compare(goal.inverse()))?.is_empty()
        });
        refuted.unwrap_or(false)
    }
}
