//! Tests.
mod calc;
