//! Errors that point at their place in a script.

use std::fmt;

use presburger::ErrorKind;

/// The characters of a long line that are shown on each side of a fault.
const MARGIN: usize = 60;

/// The text of a script or of a saved value.
#[derive(Clone, Debug)]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// Its lines end in line feeds.
    pub text: String,
}

/// Why a script stopped, as a message for its author.
#[derive(Clone, Debug)]
pub struct Error(String);

impl Error {
    /// An error with this message.
    pub fn new(message: impl fmt::Display) -> Error {
        Error(message.to_string())
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// Why a statement has no value.
#[derive(Debug)]
pub(crate) struct Fault {
    /// The offset in the script. An operation leaves it to its caller.
    place: Option<usize>,
    cause: String,
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    pub(crate) fn new(cause: impl Into<String>) -> Fault {
        Fault { place: None, cause: cause.into() }
    }

    /// Places a fault that has no place yet.
    pub(crate) fn at(self, offset: usize) -> Fault {
        Fault { place: self.place.or(Some(offset)), ..self }
    }

    /// Gives the position and the cause, then the line with a mark under the place.
    pub(crate) fn report(&self, Source { name, text: script }: &Source) -> Error {
        let (before, after) = script.split_at(self.place.unwrap_or(0));
        let line = before.matches('\n').count() + 1;
        let left: Vec<char> = before.rsplit('\n').next().unwrap_or("").chars().collect();
        let shown = &left[left.len().saturating_sub(MARGIN)..];
        let right = after.lines().next().unwrap_or("").chars().take(MARGIN);
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        let text: String = shown.iter().copied().chain(right).map(printable).collect();
        let (column, cause, indent) = (left.len() + 1, &self.cause, " ".repeat(shown.len()));
        Error(format!("{name}:{line}:{column}: {cause}\n  {text}\n  {indent}^"))
    }
}

impl From<presburger::Error> for Fault {
    fn from(error: presburger::Error) -> Fault {
        Fault::new(match error.kind() {
            ErrorKind::Budget => format!("{error}; `--budget` allows more"),
            _ => error.to_string(),
        })
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault::new(error.0)
    }
}
