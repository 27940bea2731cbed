//! Exit codes.

use std::fmt;
use std::io;
use std::process::ExitCode;

use hopsearch::{Outcome, Stop};

use crate::output::warn;

/// In rising order of precedence: many boards exit with the greatest that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done,
    Unsolvable,
    Stopped,
    BadInput,
    WrongAnswer,
    Interrupted,
}

/// A path that does not replay, or algorithms that disagree: a fault in this program.
#[derive(Debug)]
pub struct WrongAnswer(pub String);

impl fmt::Display for WrongAnswer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}; this is a bug in hopsearch, please report it", self.0)
    }
}

impl std::error::Error for WrongAnswer {}

impl Exit {
    pub fn from_outcome<S>(outcome: &Outcome<S>) -> Self {
        match outcome {
            Outcome::Found(_) => Self::Done,
            Outcome::Stopped { cause, .. } => Self::from_stop(Some(*cause)),
            Outcome::Unreachable => Self::Unsolvable,
            _ => Self::WrongAnswer,
        }
    }

    pub fn from_stop(stop: Option<Stop>) -> Self {
        match stop {
            None => Self::Done,
            Some(Stop::Cancelled) => Self::Interrupted,
            Some(_) => Self::Stopped,
        }
    }

    /// Prints the error, unless it is only that the reader of the output has gone.
    pub fn from_error(error: anyhow::Error) -> Self {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Self::Done;
        }
        warn("error", format_args!("{error:#}"));
        match error.downcast_ref::<Stop>() {
            Some(&stop) => Self::from_stop(Some(stop)),
            None if error.is::<WrongAnswer>() => Self::WrongAnswer,
            None => Self::BadInput,
        }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Done => 0,
            Self::Unsolvable => 1,
            Self::BadInput => 2,
            Self::Stopped => 3,
            Self::WrongAnswer => 4,
            Self::Interrupted => 130,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        exit.code().into()
    }
}
