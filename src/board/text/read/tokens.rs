//! The tokens that the lexer of board files produces, and the queue in which they wait for the
//! parser.
//!
//! The queue also tracks the open brackets, because they decide where rows and boards end.

use std::collections::VecDeque;

use super::alphabet::Alphabet;
use super::row::{Gap, Row, RowKind};
use crate::base::error::Error;
use crate::board::puzzle::rules::MAX_CELLS;

const MAX_NESTING: usize = 32;

pub(super) enum Token {
    Row(Row),
    Error(Error),
    /// A line that is skipped because it is not part of a board.
    Text {
        line: usize,
    },
    /// A key of an object, as in JSON. `depth` counts the open brackets, including the object's own
    /// `{`.
    Key {
        name: String,
        line: usize,
        depth: usize,
    },
    /// The `}` that ends the object at `depth`.
    Close {
        depth: usize,
    },
}

struct Bracket {
    opener: char,
    line: usize,
    /// Whether another bracket has opened inside this one, as in `[[1, 2], [3, 0]]`. A board cannot
    /// continue past the end of such a list.
    holds_brackets: bool,
}

pub(super) struct TokenQueue {
    queue: VecDeque<Token>,
    brackets: Vec<Bracket>,
    /// Indented JSON puts each cell on a line of its own. Such cells are collected here into one
    /// row, which is queued when their bracket closes or anything else interrupts them.
    column: Option<Row>,
    /// The separator between the last row and the next one.
    pub gap: Gap,
}

impl TokenQueue {
    pub fn new() -> Self {
        Self { queue: VecDeque::new(), brackets: Vec::new(), column: None, gap: Gap::Boundary }
    }

    pub fn push(&mut self, token: Token) {
        self.queue.push_back(token);
    }

    pub fn pop(&mut self) -> Option<Token> {
        self.queue.pop_front()
    }

    pub fn is_empty(&self) -> bool {
        self.queue.is_empty()
    }

    /// How many brackets are open.
    pub fn depth(&self) -> usize {
        self.brackets.len()
    }

    pub fn innermost_opener(&self) -> Option<char> {
        self.brackets.last().map(|bracket| bracket.opener)
    }

    /// Makes the separator before the next row at least as strong as `gap`.
    pub fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    /// Records an opening bracket. If brackets now nest too deeply, this closes them all, queues an
    /// error and returns false.
    pub fn open_bracket(&mut self, opener: char, line: usize) -> bool {
        self.end_column();
        if let Some(outer) = self.brackets.last_mut() {
            outer.holds_brackets = true;
        }
        self.brackets.push(Bracket { opener, line, holds_brackets: false });
        let is_too_deep = self.depth() > MAX_NESTING;
        if is_too_deep {
            self.close_brackets();
            self.fail(line, format!("brackets nest deeper than {MAX_NESTING}"));
        }
        !is_too_deep
    }

    pub fn close_bracket(&mut self) {
        self.end_column();
        let Some(bracket) = self.brackets.pop() else { return };
        if bracket.holds_brackets {
            self.widen_gap(Gap::Boundary);
        }
        if bracket.opener == '{' {
            self.push(Token::Close { depth: self.depth() + 1 });
        }
    }

    /// Closes every open bracket. Returns the line of the outermost one, or `None` if none was
    /// open.
    pub fn close_brackets(&mut self) -> Option<usize> {
        let line = self.brackets.first()?.line;
        while self.depth() > 0 {
            self.close_bracket();
        }
        Some(line)
    }

    /// Queues `row`. If `may_be_column` is set and the row is a single cell inside brackets, the
    /// cell is added to `self.column` instead.
    pub fn push_row(&mut self, row: Row, may_be_column: bool, alphabet: &Alphabet) {
        let is_cell = |cell: &str| {
            alphabet.is_symbol(cell) || cell.is_empty() || self.column.is_some() || cell == "null"
        };
        let is_one_cell = matches!(&row.cells[..], [cell] if is_cell(cell));
        if !(may_be_column && is_one_cell && self.depth() > 0) {
            self.end_column();
            self.push(Token::Row(row));
        } else if let Some(column) = &mut self.column {
            if column.cells.len() <= MAX_CELLS {
                column.cells.extend(row.cells);
            }
        } else {
            self.column = Some(Row { kind: RowKind::Cells, ..row });
        }
    }

    /// Queues the row that has been collected in `self.column`, if there is one.
    pub fn end_column(&mut self) {
        self.queue.extend(self.column.take().map(Token::Row));
    }

    /// Queues an error, which also ends the current board.
    pub fn fail(&mut self, line: usize, message: String) {
        self.end_column();
        self.push(Token::Error(Error::input(message).at_line(line)));
        self.gap = Gap::Boundary;
    }
}
