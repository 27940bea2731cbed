//! The lexer for board files. It turns each line into rows of cells, skipped text and errors.
//!
//! The lexer first removes a line's comment and its leading label, such as `Goal:`. It splits the
//! rest into *pieces* at each bracket, `:` and `=`, and each piece becomes rows or skipped text.
//! For example, `goal = [[1, 2], [3, 0]]` gives the rows `1 2` and `3 0`, and the first of them is
//! marked as the beginning of a goal. A whole file may be one line, so pieces are scanned on demand.

use std::collections::VecDeque;
use std::sync::Arc;

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::candidate::holds_board;
use super::cells::{MAX_CELLS_IN_A_ROW, leading_string_of_cells, split_rows, verbatim_rows};
use super::comments::Comments;
use super::labels::{self, Labels, PieceKind, TERMINATORS};
use super::prose::{self, CLOSERS, OPENERS, is_size};
use super::row::{Gap, Row, RowKind};
use crate::base::error::Error;
use crate::board::puzzle::rules::MAX_CELLS;
use crate::text::notes::Notes;
use crate::text::vocabulary::Role;

pub(super) const MAX_NESTING: usize = 32;
const UNMATCHED_GOALS: &str =
    "a list of goals cannot be matched to its starts; put each goal after its start";

#[derive(Default)]
pub(super) struct Lexer {
    /// The rows that are ready for the parser, with the errors between them.
    pub rows: VecDeque<Result<Row, Error>>,
    pub notes: Notes,
    alphabet: Alphabet,
    pub labels: Labels,
    comments: Comments,
    number: usize,
    /// The current line, in plain characters and without its comment.
    line: String,
    /// The byte offset in `line` at which scanning continues.
    position: usize,
    /// The cells that the line would have if its `#` or `%` were the blank, as in `4 # 6`.
    with_comment_mark: Option<Vec<String>>,
    /// For each open bracket: its character, its line, and whether it holds other brackets.
    brackets: Vec<(char, usize, bool)>,
    /// An indented list has each cell on a line of its own. They are collected into this row.
    column: Option<Row>,
    /// The separator between the last row and the next one.
    gap: Gap,
}

/// The rows in one field of a table or one quoted string, which starts on `line`, or none if it has
/// an error. Labels in `text` are dropped, since they say nothing about the rest of the file.
pub(super) fn rows_of(text: &str, line: usize, alphabet: &Alphabet) -> Vec<Row> {
    let mut lexer = Lexer::new(alphabet);
    for (text, number) in text.lines().zip(line..) {
        lexer.start_line(number, text);
        while lexer.scan_piece() {}
    }
    lexer.finish();
    let rows: Vec<Row> = lexer.rows.into_iter().collect::<Result<_, _>>().unwrap_or_default();
    let rows = rows.into_iter().filter(|row| row.kind != RowKind::Comment);
    rows.map(|row| Row { role: None, ..row }).collect()
}

impl Lexer {
    pub fn new(alphabet: &Alphabet) -> Self {
        Self { alphabet: alphabet.clone(), ..Self::default() }
    }

    /// Whether the next line is neither inside brackets, nor below a label such as `Output:`.
    pub fn is_between_values(&self) -> bool {
        self.brackets.is_empty() && !self.labels.skips_block
    }

    /// Starts to scan the line `raw`. All pieces of the previous line must have been scanned.
    pub fn start_line(&mut self, number: usize, raw: &str) {
        let is_in_list = !self.brackets.is_empty();
        (self.number, self.with_comment_mark, self.position) = (number, None, usize::MAX);
        self.labels.start_line(is_in_list);
        let (plain, may_be_label) = self.comments.uncover(prose::plain(raw), &self.alphabet);
        if let Some(rows) =
            verbatim_rows(raw, &self.alphabet).filter(|_| !self.labels.is_skipping())
        {
            return self.push_rows(rows, raw, RowKind::Cells);
        } else if is_in_list && plain.contains('"') && prose::is_empty(&plain) {
            // In a list, a line such as `"",` is an empty cell and not an empty line.
            return self.push_rows(vec![vec![String::new()]], "", RowKind::Cells);
        } else if prose::is_empty(&plain) {
            self.labels.end_block();
            return self.gap = self.gap.max(Gap::EmptyLine);
        }
        let code = self.strip_comment(&plain, may_be_label);
        if prose::is_empty(code) || prose::is_border(code) {
            return;
        }
        let code = labels::without_arrow(code, &self.alphabet);
        let (name, value) = labels::split_leading(&code, &self.alphabet);
        name.into_iter().for_each(|name| self.read_label(name, prose::is_empty(value)));
        let title = name.unwrap_or(value);
        self.labels.unknown += usize::from(
            !title.contains(char::is_numeric)
                && Role::of(title).is_none()
                && prose::is_prose(title, &self.alphabet),
        );
        // The label is replaced by spaces, so that the cells still line up with the rows below.
        let line = " ".repeat(name.map_or(0, |name| name.chars().count() + 1)) + value;
        let is_commentary = self.labels.is_skipping() && !value.trim_start().starts_with(OPENERS);
        if !is_in_list
            && !labels::board_may_follow(value)
            && (is_commentary || prose::is_prose(value, &self.alphabet))
        {
            // A line of prose is one piece, because its brackets do not start a list.
            return self.push_piece(&line);
        }
        (self.line, self.position) = (line, 0);
    }

    /// Scans one quoted string of a list, or else everything up to the next bracket, `:` or `=`.
    /// Returns false if the line has no more pieces.
    pub fn scan_piece(&mut self) -> bool {
        if self.position >= self.line.len() {
            return false;
        }
        let (line, is_in_list) = (std::mem::take(&mut self.line), !self.brackets.is_empty());
        let (before, rest) = line.split_at(self.position);
        if let Some((string, after)) =
            leading_string_of_cells(rest, &self.alphabet).filter(|_| is_in_list)
        {
            self.position = line.len() - after.len();
            let string = string.replace("\\n", "/").replace("\\t", " ").replace("\\\"", " ");
            let rows = rows_of(string.trim_matches('/'), self.number, &self.alphabet);
            let kind = rows.first().map_or(RowKind::Cells, |row| row.kind);
            match self.labels.classify(&string, &self.alphabet) {
                PieceKind::Text => {}
                PieceKind::MaybeText if self.labels.follows_key => {}
                _ => self.push_rows(rows.into_iter().map(|row| row.cells).collect(), &string, kind),
            }
        } else {
            // An unmatched closing bracket among cells is a typing error, so it stays in the piece.
            let may_close =
                is_in_list || before.ends_with(CLOSERS) || prose::pieces(rest).next().is_none();
            let is_mark = |c| "[{(:=".contains(c) || may_close && CLOSERS.contains(&c);
            let (piece, rest) = rest.split_at(rest.find(is_mark).unwrap_or(rest.len()));
            self.position += piece.len() + 1;
            self.take_piece(piece, before.ends_with(CLOSERS), rest.chars().next().unwrap_or(' '));
        }
        self.line = line;
        true
    }

    /// Ends the input, and queues an error for an unclosed bracket or a goal label with no board.
    pub fn finish(&mut self) {
        if let Some(&(_, line, _)) = self.brackets.first() {
            self.fail(line, "a bracket opens here and never closes");
        } else if let (Some(Role::Goal), Some(line)) = (self.labels.role, self.labels.line) {
            self.fail(line, "no board follows this label of a goal");
        }
    }

    /// If the last piece ended at a `{`, returns the line's number and its text from that bracket on.
    pub fn open_object(&self) -> Option<(usize, &str)> {
        let rest = self.line.get(self.position.checked_sub(1)?..)?;
        (rest.starts_with('{') && !self.labels.is_skipping()).then_some((self.number, rest))
    }

    /// Continues after that object, which takes `length` bytes of its last line. If that is not the
    /// current line, `last_line` has its number and its text.
    pub fn close_object(&mut self, length: usize, last_line: Option<(usize, String)>) {
        self.brackets.pop();
        self.position += length - 1;
        if let Some((number, text)) = last_line {
            let rest = prose::plain(&text[length - 1..]);
            (self.number, self.line, self.position) =
                (number, prose::split_comment(&rest).0.into(), 1);
        }
    }

    /// Queues the rows of a table row or an object. A label such as `Goal:` before it applies to them.
    pub fn push_record(&mut self, mut rows: Vec<Result<Row, Error>>) {
        if let Some(Ok(first)) = rows.first_mut() {
            first.role = first.role.or(self.labels.role.take());
        }
        self.rows.extend(rows);
        self.gap = Gap::Boundary;
    }

    /// Returns `line` without its comment, or whole if its `#` or `%` is clearly the blank of a
    /// board, as in `1 2 3/4 # 5`. A comment such as `# goal` acts as a label for the next board.
    fn strip_comment<'a>(&mut self, line: &'a str, may_be_label: bool) -> &'a str {
        let (code, comment) = prose::split_comment(line);
        if prose::may_be_blank(code, comment) {
            let cells = labels::split_leading(line, &self.alphabet).1;
            // A short line such as `2 1 # 3` is more likely a row and a comment than a board.
            if cells.matches(char::is_numeric).count() >= SMALLEST_GRID
                && holds_board(cells, &self.alphabet)
            {
                return line;
            }
            self.with_comment_mark =
                <[_; 1]>::try_from(split_rows(line, false)).ok().map(|[cells]| cells);
        }
        let is_alone = prose::is_empty(code);
        match Role::of_bare(comment, self.labels.follows_start).filter(|_| may_be_label) {
            Some(role) if role == Role::Goal || is_alone => self.set_role(role),
            _ if is_alone && self.with_comment_mark.is_some() && self.brackets.is_empty() => {
                self.push_rows(vec![vec![comment.into()]], line, RowKind::Comment);
            }
            _ if is_alone || prose::has_enough_cells(comment, &self.alphabet) => {
                self.notes.skip(self.number)
            }
            _ => {}
        }
        // A tab before a comment only aligns the comment, so it must not create an empty cell.
        if comment.is_empty() { code } else { code.trim_end_matches('\t') }
    }

    /// Handles the label `name`. It `stands_alone` if nothing follows it on its line.
    fn read_label(&mut self, name: &str, stands_alone: bool) {
        self.end_column();
        self.labels.follows_key = matches!(self.brackets.last(), Some(('{', ..)));
        match self.labels.read(name, self.number, stands_alone) {
            Some(Role::Goals) => self.fail(self.number, UNMATCHED_GOALS),
            Some(Role::Start | Role::Goal | Role::Both | Role::Size) => self.gap = Gap::Boundary,
            _ if stands_alone && number(name.trim()).is_none() => {
                self.gap = Gap::Boundary;
                self.notes.skip(self.number);
            }
            _ => {}
        }
    }

    fn set_role(&mut self, role: Role) {
        self.labels.set_role(role);
        self.gap = Gap::Boundary;
    }

    /// Handles `piece` and then `mark`, which is the bracket, `:` or `=` that ended it, or a space.
    fn take_piece(&mut self, piece: &str, follows_closer: bool, mark: char) {
        let (is_label, is_opener) = (TERMINATORS.contains(&mark), OPENERS.contains(&mark));
        let (value, name) = if is_label { labels::split_trailing(piece) } else { (piece, "") };
        // Next to a list, a single word or some prose is not part of the board, as `puzzle` is not
        // in `puzzle([1, 2, 3, 0])`.
        let is_lone = prose::pieces(value).nth(1).is_none();
        let is_word = || is_lone && !holds_board(value, &self.alphabet) && !is_size(value);
        if !(is_opener || follows_closer) || !is_word() && !prose::is_prose(value, &self.alphabet) {
            self.push_piece(value);
        } else if let Some(role @ (Role::Start | Role::Goal)) =
            Role::of(value).filter(|_| is_opener && !self.labels.is_skipping())
        {
            self.set_role(role);
        } else if value.matches(char::is_numeric).count() >= SMALLEST_GRID {
            self.notes.skip(self.number);
        }
        if is_label {
            self.read_label(name, false);
        } else if is_opener {
            self.end_column();
            self.brackets.iter_mut().for_each(|(.., holds_brackets)| *holds_brackets = true);
            self.brackets.push((mark, self.number, false));
            self.labels.follows_key = false;
        } else if mark != ' ' {
            self.end_column();
            // A board cannot continue past the end of a list such as `[[1, 2], [3, 0]]`.
            if let Some((.., true)) = self.brackets.pop() {
                self.gap = Gap::Boundary;
            }
        }
        if self.brackets.len() > MAX_NESTING {
            (self.brackets, self.position) = (Vec::new(), usize::MAX);
            self.fail(self.number, &format!("brackets nest deeper than {MAX_NESTING}"));
        }
    }

    /// Queues `piece` as rows or as skipped text, depending on its content and its label.
    fn push_piece(&mut self, piece: &str) {
        let (role, piece) = labels::split_bare(piece, self.labels.follows_start)
            .map_or((None, piece), |(role, rest)| (Some(role), rest));
        if let Some(role) =
            role.filter(|_| !self.labels.is_skipping() || !self.labels.is_on_this_line)
        {
            self.set_role(role);
        }
        if prose::is_empty(piece) {
            return;
        }
        match self.labels.classify(piece, &self.alphabet) {
            PieceKind::Text => self.notes.skip(self.number),
            PieceKind::MaybeText => {
                let words = prose::pieces(piece).map(String::from).collect();
                self.push_rows(vec![words], piece, RowKind::MaybeText);
            }
            PieceKind::Word(word) => {
                self.push_rows(vec![vec![word]], piece, RowKind::Cells);
                self.gap = Gap::Boundary;
            }
            PieceKind::Cells => {
                let rows = split_rows(piece, !self.brackets.is_empty());
                // In a Prolog term such as `start(1/2/3/0)`, slashes separate cells, not rows.
                let is_cell =
                    |row: &Vec<String>| matches!(&row[..], [cell] if self.alphabet.is_symbol(cell));
                let is_term = matches!(self.brackets.last(), Some(('(', ..)))
                    && rows.len() >= SMALLEST_GRID
                    && rows[1..rows.len() - 1].iter().all(is_cell);
                let rows = if is_term { vec![rows.concat()] } else { rows };
                self.push_rows(rows, piece, RowKind::Cells);
            }
        }
    }

    /// Queues the `rows` that were found in `text`. Several rows in one piece, as in `1 2/3 0`, are
    /// a board by themselves, so they get a boundary before and after them.
    fn push_rows(&mut self, rows: Vec<Vec<String>>, text: &str, kind: RowKind) {
        if rows.iter().map(Vec::len).sum::<usize>() > MAX_CELLS_IN_A_ROW {
            return self.fail(self.number, &format!("a board has at most {MAX_CELLS} cells"));
        }
        let (text, is_board) = (Arc::from(text), rows.len() > 1);
        self.gap = if is_board { Gap::Boundary } else { self.gap };
        for cells in rows {
            let (role, with_comment_mark) =
                (self.labels.role.take(), self.with_comment_mark.take());
            let (line, text, record) = (self.number, Arc::clone(&text), None);
            let gap =
                std::mem::replace(&mut self.gap, if is_board { Gap::Slash } else { Gap::Line });
            let row = Row { line, gap, cells, kind, with_comment_mark, text, role, record };
            let is_cell =
                |cell: &str| self.alphabet.is_symbol(cell) || ["", "null"].contains(&cell);
            let is_single =
                matches!(&row.cells[..], [cell] if self.column.is_some() || is_cell(cell));
            match (is_single && !is_board && !self.brackets.is_empty(), &mut self.column) {
                (true, Some(column)) if column.cells.len() > MAX_CELLS => {}
                (true, Some(column)) => column.cells.extend(row.cells),
                (true, None) => self.column = Some(Row { kind: RowKind::Cells, ..row }),
                (false, column) => self.rows.extend(column.take().into_iter().chain([row]).map(Ok)),
            }
        }
        self.gap = if is_board { Gap::Boundary } else { self.gap };
    }

    fn end_column(&mut self) {
        self.rows.extend(self.column.take().map(Ok));
    }

    /// Queues an error, which also ends the current board.
    fn fail(&mut self, line: usize, message: &str) {
        self.end_column();
        self.rows.push_back(Err(Error::input(message).at_line(line)));
        self.gap = Gap::Boundary;
    }
}
