//! Decision procedures on one [`System`](crate::system::System), from cheap to complete.

mod bitmap;
mod context;
mod digits;
mod emptiness;
mod generators;
mod guess;
mod integer;
mod optimum;
mod parametric;
mod scan;
mod tableau;
#[cfg(test)]
mod tableau_tests;

pub(crate) use bitmap::{Bitmap, Interval, Walk};
pub(crate) use context::Context;
pub(crate) use digits::Digits;
pub(crate) use generators::Cone;
pub use optimum::Optimum;
pub(crate) use parametric::{Solution, lexmin, project};
pub(crate) use scan::Scan;
pub(crate) use tableau::{Reach, Tableau};
