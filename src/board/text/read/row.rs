//! [`Row`], one row of cells. The parser's first stage reduces every layout (plain lines, nested
//! lists, tables and objects) to a sequence of rows, and its second stage groups them into boards.

use std::sync::Arc;

use super::alphabet::Alphabet;
use crate::base::error::Error;
use crate::board::puzzle::Board;
use crate::board::puzzle::family::Family;
use crate::text::read_options::{ReadOptions, Tag};
use crate::text::vocabulary::Role;

/// The puzzle and the options, which every stage of the parser needs.
pub(super) struct Context {
    pub family: Family,
    pub alphabet: Alphabet,
    pub options: ReadOptions,
    /// The board from which scrambles are played, if the puzzle has named moves.
    pub solved: Option<Board>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: usize,
    /// The separator between the previous row and this one.
    pub gap: Gap,
    /// The cells as they were written, so `123` may yet turn out to be three cells. An empty
    /// spreadsheet cell is an empty string.
    pub cells: Vec<String>,
    pub kind: RowKind,
    /// The cells that the row would have if the `#` or `%` that seems to start a comment were the
    /// blank, as in `4 # 6`.
    pub with_comment_mark: Option<Vec<String>>,
    /// The text that the row came from. Both rows of `1 2/3 0` have that whole text.
    pub text: Arc<str>,
    /// The role, such as start or goal, that a label gave to the board that begins with this row.
    pub role: Option<Role>,
    /// The rest of the table row or object that this row came from, if it came from one.
    pub record: Option<Arc<RecordInfo>>,
}

/// The separator between two rows. The variants are ordered from the weakest to the strongest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    /// A `/` or its equivalent within a line. The rows certainly belong to the same board.
    Slash,
    /// A line break or a bracket. The tiles decide whether a new board begins.
    Line,
    EmptyLine,
    /// The rows certainly belong to different boards, for example because `Goal:` is between them.
    #[default]
    Boundary,
}

/// How sure the lexer is that a row holds cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum RowKind {
    /// The row must be part of a board or a heading. If it is neither, that is an error.
    #[default]
    Cells,
    /// The row is skipped as text, unless it helps to make a whole board or is shaped like the line
    /// above or below it.
    MaybeText,
    /// The row is skipped as a comment, unless its `#` or `%` turns out to be the blank.
    Comment,
}

/// What the other fields of a table row or an object say about the start board in it.
#[derive(Debug)]
pub(super) struct RecordInfo {
    pub tag: Result<Tag, Error>,
    pub start_name: String,
    /// The name of the goal's field, and its rows.
    pub goal: Option<(String, Vec<Row>)>,
    /// Whether `goal` is only a second board, which no name marks as the goal.
    pub is_goal_unnamed: bool,
}

impl Context {
    pub fn new(family: Family, options: ReadOptions) -> Self {
        Self { alphabet: Alphabet::of(&family), family, options, solved: None }
    }
}

impl Row {
    pub fn new(line: usize, cells: Vec<String>, text: &str) -> Self {
        Self { line, cells, text: text.into(), ..Self::default() }
    }

    /// The cells that are not empty.
    pub fn words(&self) -> impl Iterator<Item = &str> + Clone {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn has_empty_cell(&self) -> bool {
        self.cells.iter().any(String::is_empty)
    }

    /// The row's only non-empty cell, or `None` if it does not have exactly one.
    pub fn lone_word(&self) -> Option<&str> {
        self.words().next().filter(|_| self.words().nth(1).is_none())
    }

    /// A copy of this row with its cells replaced.
    pub fn with_cells(&self, cells: impl IntoIterator<Item: Into<String>>) -> Self {
        let cells = cells.into_iter().map(Into::into).collect();
        let (text, record) = (Arc::clone(&self.text), self.record.clone());
        Self { cells, with_comment_mark: None, text, record, ..*self }
    }
}

/// The cells of all the `rows` that are not empty.
pub(super) fn words_of(rows: &[Row]) -> Vec<&str> {
    rows.iter().flat_map(Row::words).collect()
}
