//! The library's only error type. A search that runs out of time or memory is not an error: it ends
//! with a report that says so.

use std::fmt;

/// Input that cannot be read, or a request that cannot be served.
///
/// The message names the cause and, where there is one, the fix. It may quote the input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    line: Option<usize>,
    message: String,
    /// Whether the input is valid, and failed only because it does not fit the memory limit.
    pub(crate) is_too_large: bool,
}

/// What an [`Error`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A state, goal, move, name or file is malformed or exceeds a limit.
    Input,
    /// The input is valid, but the chosen algorithm, heuristic or notation does not apply to it.
    Unsupported,
}

impl Error {
    pub(crate) fn input(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Input, line: None, message: message.into(), is_too_large: false }
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self { kind: ErrorKind::Unsupported, ..Self::input(message) }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self { line: Some(line).filter(|&line| line > 0), ..self }
    }

    pub(crate) fn without_line(self) -> Self {
        Self { line: None, ..self }
    }

    /// Puts `place`, such as "in the goal", before the message.
    pub(crate) fn within(self, place: &str) -> Self {
        Self { message: format!("{place}, {}", self.message), ..self }
    }

    /// The error for a file that cannot be opened or read.
    pub(crate) fn unreadable(name: impl fmt::Display, cause: std::io::Error) -> Self {
        Self::input(format!("cannot read {name}: {cause}"))
    }

    /// Puts the name of the file before the line and the message.
    pub(crate) fn in_file(self, name: impl fmt::Display) -> Self {
        Self { message: format!("{name}: {self}"), line: None, ..self }
    }

    /// What the error is about.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The line of the input that is at fault, counted from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(formatter, "line {line}: "))?;
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
