//! Cells that are written side by side: what every layout is brought down to.

use std::sync::Arc;

use super::tag::Tag;
use crate::base::error::Error;
use crate::text::roles::Role;

#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    /// What parts it from the row before.
    pub gap: Gap,
    /// An empty spreadsheet cell is an empty string.
    pub cells: Vec<String>,
    pub kind: RowKind,
    /// The cells if what looks like the start of a comment is the blank, as in `4 # 6`.
    pub with_comment_mark: Option<Vec<String>>,
    /// As written, with the rows that share its line.
    pub text: Arc<str>,
    /// What a label says of the board that begins here.
    pub role: Option<Role>,
    /// What its record says beside the board.
    pub record_info: Option<Arc<RecordInfo>>,
}

/// What stands between two rows, from the tightest to the widest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// The rows belong to one board.
    Slash,
    /// A new line or bracket.
    Line,
    EmptyLine,
    /// The rows belong to different boards.
    Boundary,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum RowKind {
    /// Part of a board or a heading, or else an error.
    Cells,
    /// Text, unless it makes a board or is shaped like the line beside it.
    MaybeText,
    /// Nothing, unless its mark is a blank.
    Comment,
}

/// The other fields of a start's record.
#[derive(Debug)]
pub(super) struct RecordInfo {
    pub tag: Result<Tag, Error>,
    pub goal: Option<Vec<Row>>,
    /// The error for that goal if nothing else says that it is one.
    pub ambiguity: Option<Error>,
}

impl Row {
    pub fn new(line: usize, gap: Gap, cells: Vec<String>, text: Arc<str>) -> Self {
        Self {
            line,
            gap,
            cells,
            kind: RowKind::Cells,
            with_comment_mark: None,
            text,
            role: None,
            record_info: None,
        }
    }

    /// The cells that are not empty.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// The word that is all of this row, if one is.
    pub fn lone_word(&self) -> Option<&str> {
        let mut words = self.words();
        words.next().filter(|_| words.next().is_none())
    }

    /// The same row with other cells.
    pub fn with_cells(&self, cells: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            cells: cells.into_iter().map(Into::into).collect(),
            with_comment_mark: None,
            text: Arc::clone(&self.text),
            record_info: self.record_info.clone(),
            ..*self
        }
    }
}
