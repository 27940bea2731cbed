//! [`Failure`]: the error type of tasks such as solving and grading. Either the request was refused, or a
//! limit stopped the work, or a search gave a wrong answer, which is a bug.

use std::fmt;

use crate::base::error::Error;
use crate::base::report::Stop;
use crate::platform::threads::NoThread;

#[derive(Debug)]
pub(crate) enum Failure {
    /// The input is bad, or the request is not supported.
    Refused(Error),
    /// A limit stopped work that has no partial result to show. The text says what was left undone.
    Stopped(Stop, Option<String>),
    /// A result could not be saved. The text says why.
    Unsaved(String),
    /// A path does not replay, or two strategies disagree. Either is a bug in this program.
    WrongAnswer(String),
}

impl Failure {
    pub fn stopped(cause: Stop, undone: impl Into<String>) -> Self {
        Self::Stopped(cause, Some(undone.into()))
    }

    /// Sorts the failures of one instance in a batch. A refusal becomes the inner error, which
    /// affects only that instance. Any other failure becomes the outer error, which ends the task.
    pub fn of_one_board<T>(result: Result<T, Self>) -> Result<Result<T, Error>, Self> {
        match result {
            Err(Self::Refused(error)) => Ok(Err(error)),
            other => other.map(Ok),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}

/// The library's public functions return only [`Error`], so a failure must convert to one.
impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Refused(error) => error,
            Failure::WrongAnswer(fault) => {
                Self::input(format!("{fault}; does each heuristic and each move keep its promise?"))
            }
            stopped => Self::unsupported(stopped.to_string()),
        }
    }
}

impl From<Stop> for Failure {
    fn from(cause: Stop) -> Self {
        Self::Stopped(cause, None)
    }
}

/// A failure to start a thread counts as reaching the memory limit, and not as bad input.
impl From<NoThread> for Failure {
    fn from(NoThread(cause): NoThread) -> Self {
        Self::stopped(
            Stop::Memory,
            format!("could not start a thread ({cause}); try fewer threads"),
        )
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Refused(error) => error.fmt(formatter),
            Self::Unsaved(cause) => cause.fmt(formatter),
            Self::Stopped(cause, None) => cause.fmt(formatter),
            Self::Stopped(cause, Some(undone)) => write!(formatter, "{undone}: {cause}"),
            Self::WrongAnswer(fault) => {
                write!(formatter, "{fault}; this is a bug in hopsearch, please report it")
            }
        }
    }
}

impl std::error::Error for Failure {}
