//! The optimizer and its command line, through the public API.

mod calc;
