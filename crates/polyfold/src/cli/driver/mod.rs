//! The optimizer inside a build: `polyfold cc` and `cargo polyfold`.
//!
//! Both let a stock compiler do its work, and take a snapshot of each module on the way. Where the
//! optimizer changes one, clang compiles it, and that object replaces the compiler's own.
//! Whatever goes wrong on our side, the build goes on with the code as it was, and a warning.

#[cfg(unix)]
pub(super) mod cargo;
#[cfg(unix)]
pub(super) mod cc;
mod clang;
#[cfg(unix)]
mod outcome;
#[cfg(unix)]
mod process;
#[cfg(unix)]
mod settings;
mod snapshot;
mod source;

use std::fmt::Display;
use std::io;

pub(super) use source::{compile_source, is_source};

use super::Failure;

/// Says what could not be done: `cannot("read x")` maps an error to "cannot read x: ...".
fn cannot(action: impl Display) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::Input(format!("cannot {action}: {error}"))
}
