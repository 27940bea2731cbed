//! The command's exit codes, and which results and errors lead to each.

use std::io;

use super::output::warn;
use crate::base::error::Error;
use crate::base::report::Stop;
use crate::records::mark::{Mark, Verdict};
use crate::records::search::{Record, Status};
use crate::tasks::failure::Failure;

/// How a command ended. The variants are in rising order of precedence: a run on many boards exits
/// with the greatest that applies to any of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Done,
    Unsolvable,
    Stopped,
    BadInput,
    WrongAnswer,
    Interrupted,
}

impl Exit {
    pub fn of(record: &Record) -> Self {
        match record.status {
            Status::Solved | Status::Feasible => Self::Done,
            Status::Unsolvable => Self::Unsolvable,
            Status::Stopped => Self::from_stop(record.stop).max(Self::Stopped),
        }
    }

    pub fn of_mark(mark: &Mark) -> Self {
        match mark.verdict {
            Verdict::Optimal | Verdict::Valid | Verdict::Absent => Self::from_stop(mark.stop),
            Verdict::Incomplete | Verdict::Illegal => Self::Unsolvable,
            Verdict::Invalid if mark.stop.is_some() => Self::from_stop(mark.stop),
            Verdict::Invalid => Self::BadInput,
        }
    }

    pub fn from_stop(stop: Option<Stop>) -> Self {
        match stop {
            None => Self::Done,
            Some(Stop::Cancelled) => Self::Interrupted,
            Some(_) => Self::Stopped,
        }
    }

    /// Prints the error, and returns its exit code. A broken pipe, as in `search … | head`, is not
    /// printed and counts as success.
    pub fn from_error(error: anyhow::Error) -> Self {
        if error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
        {
            return Self::Done;
        }
        warn("error", format_args!("{error:#}"));
        let is_too_large = error.downcast_ref::<Error>().is_some_and(|error| error.is_too_large);
        match error.downcast_ref() {
            _ if is_too_large => Self::Stopped,
            Some(&Failure::Stopped(cause, _)) => Self::from_stop(Some(cause)),
            Some(Failure::WrongAnswer(_)) => Self::WrongAnswer,
            Some(Failure::Refused(_) | Failure::Unsaved(_)) | None => Self::BadInput,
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
