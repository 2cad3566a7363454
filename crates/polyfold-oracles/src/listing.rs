//! The text of a function's body, as a generator writes it.

use std::fmt::Display;

#[derive(Default)]
pub(crate) struct Listing {
    pub(crate) text: String,
    /// The name of the block that is being written.
    pub(crate) block: String,
    names: u32,
}

impl Listing {
    pub(crate) fn fresh(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub(crate) fn line(&mut self, line: impl Display) {
        self.text += &format!("  {line}\n");
    }

    /// Writes an instruction, and returns the name of its result.
    pub(crate) fn define(&mut self, instruction: impl Display) -> String {
        let name = self.fresh("%v");
        self.line(format_args!("{name} = {instruction}"));
        name
    }

    pub(crate) fn begin(&mut self, block: &str) {
        self.text += &format!("{block}:\n");
        self.block = block.into();
    }

    /// Puts a name where `<hole>` stands, as it does in a PHI until the back edge is known.
    pub(crate) fn fill(&mut self, hole: &str, name: &str) {
        self.text = self.text.replace(&format!("<{hole}>"), name);
    }
}
