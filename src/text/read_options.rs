//! The user's choices for reading a file of instances, and what such a file says about each one.

use super::roles::NamedColumn;

/// The user's choices for reading a file, which settle what the file itself leaves ambiguous.
#[derive(Clone, Debug, Default)]
pub(crate) struct ReadOptions {
    /// The boards alternate start and goal.
    pub pairs: bool,
    pub columns: Vec<NamedColumn>,
    /// One goal is given for all the boards, in place of the file's.
    pub goal: Option<String>,
    /// No goal is needed, as in a census, so each start is its own.
    pub starts_only: bool,
}

/// What a file says about an instance, beside its start and its goal.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tag {
    pub id: Option<String>,
    pub expected: Option<Expected>,
}

/// The result that the file says a search should find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expected {
    Length(usize),
    Unsolvable,
}

impl Expected {
    /// The length, or -1 for an unsolvable board, as in programming contests.
    pub fn as_number(self) -> i64 {
        match self {
            Self::Length(moves) => moves as i64,
            Self::Unsolvable => -1,
        }
    }
}
