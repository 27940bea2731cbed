//! Why a task has no result.

use std::fmt;

use crate::base::error::Error;
use crate::base::report::Stop;
use crate::platform::threads::NoThread;

#[derive(Debug)]
pub(crate) enum Failure {
    Refused(Error),
    /// A limit ended work that has no part to show, with what that left undone.
    Stopped(Stop, Option<String>),
    /// A path that does not replay, or strategies that disagree: a fault in this program.
    WrongAnswer(String),
}

impl Failure {
    pub fn stopped(cause: Stop, undone: impl Into<String>) -> Self {
        Self::Stopped(cause, Some(undone.into()))
    }

    /// Lets a refusal cost only its own board among many, and any other failure end the task.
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

/// For the library's public functions, which have only the one error type.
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

/// Being short of memory is a limit, and not bad input.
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
            Self::Stopped(cause, None) => cause.fmt(formatter),
            Self::Stopped(cause, Some(undone)) => write!(formatter, "{undone}: {cause}"),
            Self::WrongAnswer(fault) => {
                write!(formatter, "{fault}; this is a bug in hopsearch, please report it")
            }
        }
    }
}

impl std::error::Error for Failure {}
