//! Quasi-polynomials: the values of counts, sums and bounds.
//!
//! These are the public types, with spaces and names. [`counting`](crate::counting) does the arithmetic.

mod approximate;
mod fold;
mod piecewise;
mod quasi;
mod reduce;
mod results;
mod union;

pub use approximate::Rounding;
pub use fold::{Bound, Fold};
pub use piecewise::{Formula, PwFold, PwFormula, PwQPolynomial};
pub use quasi::{QPolynomial, Quantity, Term};
pub use union::{UnionPwFold, UnionPwFormula, UnionPwQPolynomial};
