//! The optimizer inside a build: `polyfold cc` and `cargo polyfold`.
//!
//! Both stop a stock compiler after its scalar pipeline, optimize the IR, and let clang finish it.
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
mod source;

use std::fmt::Display;
use std::io;

pub(super) use source::{compile_source, is_source};

use super::Failure;

/// LLVM's options against unrolling. `-fno-unroll-loops` would mark the loops for good.
const NO_UNROLLING: [&str; 4] = [
    "-unroll-threshold=0",
    "-unroll-runtime=false",
    "-unroll-allow-partial=false",
    "-unroll-allow-peeling=false",
];

fn clang_no_unrolling() -> impl Iterator<Item = &'static str> {
    NO_UNROLLING.into_iter().flat_map(|option| ["-mllvm", option])
}

/// The flags with which rustc neither vectorizes nor unrolls.
fn rustc_holding_back() -> impl Iterator<Item = String> {
    let vectorizing = ["-Cno-vectorize-loops", "-Cno-vectorize-slp"].map(String::from);
    vectorizing.into_iter().chain(NO_UNROLLING.map(|option| format!("-Cllvm-args={option}")))
}

/// Says what could not be done: `cannot("read x")` maps an error to "cannot read x: ...".
fn cannot(action: impl Display) -> impl FnOnce(io::Error) -> Failure {
    move |error| Failure::Input(format!("cannot {action}: {error}"))
}
