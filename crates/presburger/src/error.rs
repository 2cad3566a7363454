//! The one error type of the crate.

use std::fmt;

use crate::space::Space;

/// The result of an operation that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong, for callers that react to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The text is not in the notation. [`Error::position`] says where.
    Parse,
    /// An operand has a space that the operation cannot take.
    SpaceMismatch,
    /// A name or a position denotes no dimension of the space.
    UnknownDim,
    /// The optimum or the enumeration asked for does not exist, as the set is unbounded.
    Unbounded,
    /// The [`Budget`](crate::Budget) ran out.
    Budget,
    /// The [`Budget`](crate::Budget) was cancelled.
    Cancelled,
    /// An argument is outside what the operation accepts, such as a divisor of zero.
    Invalid,
    /// The input is past one of the [stated limits](crate#limits).
    Limit,
}

/// Why an operation gave no result. Its operands are unchanged and remain usable.
#[derive(Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: String,
    position: Option<(usize, usize)>,
    operation: Option<&'static str>,
    spaces: Vec<Space>,
}

impl Error {
    /// An error of the caller's own, for code that builds on this crate and reports through it.
    #[cold]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        let message = message.into();
        Self(Box::new(Details { kind, message, position: None, operation: None, spaces: vec![] }))
    }

    /// An [`ErrorKind::Limit`] with this cause.
    #[cold]
    pub fn limit(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Limit, message)
    }

    #[cold]
    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    #[cold]
    pub(crate) fn mismatch(operation: &'static str, left: &Space, right: &Space) -> Self {
        let message = format!("the spaces {left} and {right} do not fit together");
        let mut error = Self::new(ErrorKind::SpaceMismatch, message).during(operation);
        error.0.spaces = vec![left.clone(), right.clone()];
        error
    }

    #[cold]
    pub(crate) fn wrong_space(operation: &'static str, wanted: &str, found: &Space) -> Self {
        let message = format!("expected {wanted}, found the space {found}");
        let mut error = Self::new(ErrorKind::SpaceMismatch, message).during(operation);
        error.0.spaces = vec![found.clone()];
        error
    }

    pub(crate) fn during(mut self, operation: &'static str) -> Self {
        self.0.operation = Some(operation);
        self
    }

    /// The same error, placed at a line and column of some text.
    #[must_use]
    pub fn at(mut self, line: usize, column: usize) -> Self {
        self.0.position = Some((line, column));
        self
    }

    /// Places the error at a byte offset of `text`.
    pub(crate) fn at_offset(self, text: &str, offset: usize) -> Self {
        let before = &text[..offset];
        let line = before.rsplit('\n').next().unwrap_or_default();
        self.at(before.matches('\n').count() + 1, line.chars().count() + 1)
    }

    /// The kind of failure.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The line and column, both from 1, of an error in text.
    pub fn position(&self) -> Option<(usize, usize)> {
        self.0.position
    }

    /// The name of the operation that refused its operands.
    pub fn operation(&self) -> Option<&'static str> {
        self.0.operation
    }

    /// The spaces at fault in an [`ErrorKind::SpaceMismatch`], in the order of the operands.
    pub fn spaces(&self) -> &[Space] {
        &self.0.spaces
    }

    /// The cause alone, without position or operation.
    pub fn message(&self) -> &str {
        &self.0.message
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.0.position {
            write!(f, "{line}:{column}: ")?;
        }
        if let Some(operation) = self.0.operation {
            write!(f, "{operation}: ")?;
        }
        f.write_str(&self.0.message)
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}: {self}", self.0.kind)
    }
}

impl std::error::Error for Error {}
