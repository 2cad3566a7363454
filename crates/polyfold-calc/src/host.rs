//! What the calculator needs from the program around it.

use std::path::Path;

use crate::fault::{Error, Source};

/// The output and the files of a [`Calculator`](crate::Calculator).
pub trait Host {
    /// Shows text to the user.
    fn print(&self, text: &str) -> Result<(), Error>;

    /// Returns a file, for `read` and `source`.
    fn read(&self, path: &Path) -> Result<Source, Error>;

    /// Replaces a file, for `write` and `plot`.
    fn write(&self, path: &Path, text: &str) -> Result<(), Error>;

    /// Calls `work` once. It may take long, so a terminal can show progress meanwhile.
    fn compute(&self, work: &mut dyn FnMut()) {
        work();
    }
}
