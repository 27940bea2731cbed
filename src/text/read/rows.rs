//! From text to rows of cells.

use std::collections::VecDeque;

use super::alphabet::Alphabet;
use super::cells::{MAX_CELLS_IN_A_ROW, leading_string_of_cells, split_rows, verbatim_rows};
use super::prose::{self, CLOSERS, OPENERS};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::puzzle::rules::MAX_CELLS;

const MAX_NESTING: usize = 32;

/// Cells that are written side by side.
#[derive(Clone, Debug)]
pub(super) struct Row {
    pub line: usize,
    /// What parts it from the row before.
    pub gap: Gap,
    /// An empty spreadsheet cell is an empty string.
    pub cells: Vec<String>,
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
    Wall,
}

/// The rows of a text, cut as they are asked for.
pub(super) struct Rows {
    alphabet: Alphabet,
    text: String,
    /// Where in `text` the next line starts.
    next_line: usize,
    line_number: usize,
    /// The current line in plain characters, and how much of it has been cut into rows.
    line: String,
    cut: usize,
    /// For each open bracket, its line and whether it holds other brackets.
    brackets: Vec<(usize, bool)>,
    /// Single cells on lines of their own, as in indented JSON, until their bracket closes.
    column: Option<Row>,
    gap: Gap,
    has_rows: bool,
    ready: VecDeque<Result<Row, Error>>,
}

impl Rows {
    pub fn new(text: String, alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            text,
            next_line: 0,
            line_number: 0,
            line: String::new(),
            cut: 0,
            brackets: Vec::new(),
            column: None,
            gap: Gap::Wall,
            has_rows: false,
            ready: VecDeque::new(),
        }
    }

    /// The row that is `ahead` rows from the next one, unless the text ends or is faulty there.
    pub fn peek(&self, ahead: usize) -> Option<&Row> {
        self.ready.get(ahead)?.as_ref().ok()
    }

    pub fn is_finished(&self) -> bool {
        self.ready.is_empty()
    }

    /// Cuts enough rows that a board of any height, and the row after it, can be peeked at.
    pub fn look_ahead(&mut self) {
        while self.ready.len() < MAX_CELLS + 2 {
            if self.cut < self.line.len() {
                self.cut_next_piece();
            } else if self.next_line < self.text.len() {
                self.start_line();
            } else {
                if let Some(&(line, _)) = self.brackets.first() {
                    self.brackets.clear();
                    self.fail(line, "a bracket opens here and never closes".to_owned());
                }
                return;
            }
        }
    }

    fn start_line(&mut self) {
        let raw = self.text[self.next_line..].split('\n').next().unwrap_or_default();
        self.next_line += raw.len() + 1;
        self.line_number += 1;
        if let Some(rows) = verbatim_rows(raw, &self.alphabet) {
            return self.push_rows(rows);
        }

        let plain = prose::plain(raw);
        let line = prose::without_comment(&plain);
        let is_code = !self.brackets.is_empty() || line.trim_start().starts_with(OPENERS);
        let line = prose::board_field(line, &self.alphabet).filter(|_| !is_code).unwrap_or(line);
        if plain.chars().all(|c| " \t,;\"".contains(c)) {
            self.widen_gap(Gap::EmptyLine);
        } else if prose::is_title(line, &self.alphabet) {
            self.skip_title(line.trim());
        } else if !prose::is_border(line) {
            self.line = prose::without_name(line).to_owned();
            self.cut = 0;
        }
    }

    /// Words right under a row are a title only if they read like `Board 2` or `Hard:`.
    /// Others may be what is left of a board.
    fn skip_title(&mut self, title: &str) {
        let is_heading = title.ends_with(':')
            || title.starts_with(char::is_alphabetic) && title.contains(char::is_numeric);
        let follows_empty_line = self.text.as_bytes()[..self.next_line - 1]
            .rsplit(|&byte| byte == b'\n')
            .nth(1)
            .is_none_or(|line| line.iter().all(|byte| b" \t,;\"".contains(byte)));
        if self.has_rows && !is_heading && !follows_empty_line {
            let title = quote(title);
            self.fail(self.line_number, format!("{title} is not a board; start a note with `#`"));
        }
        self.widen_gap(Gap::Wall);
    }

    /// Cuts one string of a list, or else everything up to the next bracket.
    fn cut_next_piece(&mut self) {
        let rest = &self.line[self.cut..];
        if !self.brackets.is_empty()
            && let Some((cells, after)) = leading_string_of_cells(rest, &self.alphabet)
        {
            let rows = split_rows(cells, true);
            self.cut = self.line.len() - after.len();
            return self.push_rows(rows);
        }
        let end = rest.find(|c| OPENERS.contains(&c) || CLOSERS.contains(&c)).unwrap_or(rest.len());
        let bracket = rest[end..].chars().next();
        let rows = split_rows(&rest[..end], !self.brackets.is_empty());
        self.cut += end + 1;
        self.push_rows(rows);
        match bracket {
            Some(bracket) if OPENERS.contains(&bracket) => self.open_bracket(),
            Some(_) => self.close_bracket(),
            None => {}
        }
    }

    fn open_bracket(&mut self) {
        self.end_column();
        if let Some((_, holds_brackets)) = self.brackets.last_mut() {
            *holds_brackets = true;
        }
        self.brackets.push((self.line_number, false));
        if self.brackets.len() > MAX_NESTING {
            self.brackets.clear();
            self.cut = self.line.len();
            self.fail(self.line_number, format!("brackets nest deeper than {MAX_NESTING}"));
        }
    }

    fn close_bracket(&mut self) {
        self.end_column();
        if self.brackets.pop().is_some_and(|(_, holds_brackets)| holds_brackets) {
            self.widen_gap(Gap::Wall);
        }
    }

    /// Takes the rows between two brackets or line ends. Several were parted by slashes.
    fn push_rows(&mut self, rows: Vec<Vec<String>>) {
        if rows.iter().map(Vec::len).sum::<usize>() > MAX_CELLS_IN_A_ROW {
            return self.fail(self.line_number, format!("a board has at most {MAX_CELLS} cells"));
        }
        let is_whole_board = rows.len() > 1;
        if is_whole_board {
            self.widen_gap(Gap::Wall);
        }
        for cells in rows {
            self.push_row(cells, !is_whole_board);
            self.gap = if is_whole_board { Gap::Slash } else { Gap::Line };
        }
        if is_whole_board {
            self.widen_gap(Gap::Wall);
        }
    }

    fn push_row(&mut self, cells: Vec<String>, may_be_column: bool) {
        self.has_rows = true;
        let row = Row { line: self.line_number, gap: self.gap, cells };
        let is_one_cell = matches!(&row.cells[..], [cell] if self.alphabet.is_symbol(cell));
        if !(may_be_column && is_one_cell && !self.brackets.is_empty()) {
            self.end_column();
            self.ready.push_back(Ok(row));
        } else if let Some(column) = &mut self.column {
            if column.cells.len() <= MAX_CELLS {
                column.cells.extend(row.cells);
            }
        } else {
            self.column = Some(row);
        }
    }

    fn end_column(&mut self) {
        self.ready.extend(self.column.take().map(Ok));
    }

    fn widen_gap(&mut self, gap: Gap) {
        self.gap = self.gap.max(gap);
    }

    fn fail(&mut self, line: usize, message: String) {
        self.end_column();
        self.ready.push_back(Err(Error::input(message).at_line(line)));
        self.gap = Gap::Wall;
    }
}

impl Iterator for Rows {
    type Item = Result<Row, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = self.ready.pop_front();
        self.look_ahead();
        row
    }
}
