//! The lexer for board files. It turns each line into tokens: rows of cells, keys of objects,
//! skipped text and errors.
//!
//! The lexer first removes a line's comment and its leading label, such as `Goal:`. It splits the
//! rest into *pieces* at each bracket, `:` and `=`, and each piece becomes rows or skipped text.
//! For example, `goal = [[1, 2], [3, 0]]` gives the rows `1 2` and `3 0`, and the first of them is
//! marked as the beginning of a goal.

use std::sync::Arc;

use super::alphabet::{Alphabet, SMALLEST_GRID, number};
use super::cells::{MAX_CELLS_IN_A_ROW, leading_string_of_cells, split_rows, verbatim_rows};
use super::labels::{self, Labels, ValueKind};
use super::prose::{self, CLOSERS, OPENERS};
use super::row::{Gap, Row, RowKind};
use super::tokens::{Token, TokenQueue};
use crate::base::error::Error;
use crate::board::puzzle::rules::MAX_CELLS;
use crate::text::vocabulary::Role;

/// The lexer. It produces tokens only on demand, because a whole file may be one long line.
pub(super) struct Scanner {
    alphabet: Alphabet,
    line_number: usize,
    /// The current line, with look-alike characters replaced by ASCII and the comment removed.
    line: String,
    /// The byte offset in `line` at which scanning continues.
    position: usize,
    /// The cells that the line would have if its `#` or `%` were the blank, as in `4 # 6`.
    with_comment_mark: Option<Vec<String>>,
    labels: Labels,
    tokens: TokenQueue,
}

/// Returns the rows in one field of a table or one quoted string, which starts on `line`. Labels in
/// `text` are dropped, since they say nothing about the rest of the file.
pub(super) fn rows_of(text: &str, line: usize, alphabet: &Alphabet) -> Result<Vec<Row>, Error> {
    let (mut scanner, mut rows) = (Scanner::new(alphabet.clone()), Vec::new());
    for next in text.lines().zip(line..).map(Some).chain([None]) {
        match next {
            Some((text, line)) => scanner.start_line(line, text),
            None => scanner.finish(),
        }
        for token in scanner.by_ref() {
            match token {
                Token::Row(row) if rows.len() <= MAX_CELLS => rows.push(Row { role: None, ..row }),
                Token::Error(error) => return Err(error),
                _ => {}
            }
        }
    }
    rows.retain(|row| row.kind != RowKind::Comment);
    Ok(rows)
}

impl Scanner {
    pub fn new(alphabet: Alphabet) -> Self {
        Self {
            alphabet,
            line_number: 0,
            line: String::new(),
            position: 0,
            with_comment_mark: None,
            labels: Labels::default(),
            tokens: TokenQueue::new(),
        }
    }

    pub fn is_in_brackets(&self) -> bool {
        self.tokens.depth() > 0
    }

    /// Whether the coming lines are skipped because they belong to a label such as `Output:`.
    pub fn is_skipping(&self) -> bool {
        self.labels.skips_block()
    }

    /// Takes the role, such as start or goal, that the last label gave to the next board.
    pub fn take_role(&mut self) -> Option<Role> {
        self.labels.take_role()
    }

    pub fn widen_gap(&mut self, gap: Gap) {
        self.tokens.widen_gap(gap);
    }

    /// Starts to scan the line `raw`. All tokens of the previous line must have been taken.
    pub fn start_line(&mut self, number: usize, raw: &str) {
        (self.line_number, self.with_comment_mark) = (number, None);
        self.labels.start_line(self.is_in_brackets());
        if let Some(rows) =
            verbatim_rows(raw, &self.alphabet).filter(|_| self.labels.value != ValueKind::Skipped)
        {
            return self.push_rows(rows, raw, RowKind::Cells);
        }
        let plain = prose::plain(raw);
        // In a list, a line such as `"",` is an empty cell and not an empty line.
        if self.is_in_brackets() && plain.contains('"') && prose::is_empty(&plain) {
            return self.push_rows(vec![vec![String::new()]], "", RowKind::Cells);
        } else if prose::is_empty(&plain) {
            self.labels.end_block();
            return self.widen_gap(Gap::EmptyLine);
        }
        let code = self.strip_comment(&plain);
        if prose::is_empty(code) || prose::is_border(code) {
            return;
        }
        let code = labels::without_arrow(code, &self.alphabet);
        let (name, value) = match self.tokens.innermost_opener() {
            Some('{') => (None, code.as_ref()),
            _ => labels::split_leading(&code, &self.alphabet),
        };
        if let Some(name) = name {
            self.label(name, prose::is_empty(value));
        }
        // The label is replaced by spaces, so that the cells still line up with the rows below.
        let margin =
            if name.is_some() { code[..code.len() - value.len()].chars().count() } else { 0 };
        (self.line, self.position) = (" ".repeat(margin) + value, 0);
        // A line of prose is pushed as one piece, because its brackets do not start a list.
        let is_commentary =
            self.labels.value == ValueKind::Skipped && !value.trim_start().starts_with(OPENERS);
        if !self.is_in_brackets()
            && !labels::board_may_follow(value)
            && (is_commentary || prose::is_prose(value, &self.alphabet))
        {
            let line = std::mem::take(&mut self.line);
            self.push_piece(&line);
        }
    }

    /// Ends the input, and queues an error for an unclosed bracket or a goal label with no board.
    pub fn finish(&mut self) {
        if let Some(line) = self.tokens.close_brackets() {
            self.tokens.fail(line, "a bracket opens here and never closes".into());
        } else if let Some(line) = self.labels.dangling_goal_line() {
            self.tokens.fail(line, "no board follows this label of a goal".into());
        }
    }

    /// Returns `line` without its comment. If the `#` or `%` is clearly the blank of a board, as in
    /// `1 2 3/4 # 5`, the whole line is returned.
    ///
    /// A comment such as `# goal` also acts as a label for the next board.
    fn strip_comment<'a>(&mut self, line: &'a str) -> &'a str {
        let (code, comment) = prose::split_comment(line);
        let is_number = |piece: &str| {
            piece.split(['/', '-']).all(|part| part.bytes().all(|byte| byte.is_ascii_digit()))
        };
        // A single tab after cells that are separated in another way introduces a real comment.
        let is_set_off = code.ends_with('\t')
            && !code.trim().contains('\t')
            && code.trim().contains([' ', ',', ';', '|']);
        if comment.starts_with(['#', '%'])
            && !is_set_off
            && prose::pieces(&comment[1..]).all(is_number)
        {
            let cells = labels::split_leading(line, &self.alphabet).1;
            // A short line such as `2 1 # 3` is more likely a row and a comment than a board.
            if cells.matches(char::is_numeric).count() >= SMALLEST_GRID
                && labels::holds_board(cells, &self.alphabet)
            {
                return line;
            }
            self.with_comment_mark =
                <[_; 1]>::try_from(split_rows(line, false)).ok().map(|[cells]| cells);
        }
        if let Some(role) = Role::of_bare(comment, false)
            .filter(|&role| role == Role::Goal || code.trim().is_empty())
        {
            self.labels.set_role(role);
            self.widen_gap(Gap::Boundary);
        } else if prose::is_empty(code) {
            let with_comment_mark =
                self.with_comment_mark.take().filter(|_| !self.is_in_brackets());
            let token = match with_comment_mark {
                None => Token::Text { line: self.line_number },
                Some(_) => {
                    let row = Row::new(
                        self.line_number,
                        std::mem::replace(&mut self.tokens.gap, Gap::Line),
                        Vec::new(),
                        line.into(),
                    );
                    Token::Row(Row {
                        kind: RowKind::Comment,
                        with_comment_mark,
                        role: self.labels.take_role(),
                        ..row
                    })
                }
            };
            self.tokens.push(token);
        } else if prose::has_enough_cells(comment, &self.alphabet) {
            self.tokens.push(Token::Text { line: self.line_number });
        }
        // A tab before a comment only aligns the comment, so it must not create an empty cell.
        if comment.is_empty() { code } else { code.trim_end_matches('\t') }
    }

    /// Handles the label `name`, which inside `{…}` is the key of an object. `stands_alone` means
    /// that nothing follows the label on its line.
    fn label(&mut self, name: &str, stands_alone: bool) {
        self.tokens.end_column();
        let (line, depth) = (self.line_number, self.tokens.depth());
        if self.tokens.innermost_opener() == Some('{') {
            self.tokens.gap = Gap::Boundary;
            let name = name.trim().trim_matches(['"', '\'']).into();
            return self.tokens.push(Token::Key { name, line, depth });
        }
        match self.labels.read(name, line, stands_alone) {
            Some(Role::Goals) => {
                self.tokens.fail(
                    line,
                    "a list of goals cannot be matched to its starts; put each goal after its \
                     start"
                        .into(),
                );
            }
            Some(Role::Start | Role::Goal | Role::Both | Role::Size) => {
                self.widen_gap(Gap::Boundary)
            }
            _ if stands_alone && number(name.trim()).is_none() => {
                self.widen_gap(Gap::Boundary);
                self.tokens.push(Token::Text { line });
            }
            _ => {}
        }
    }

    /// Scans one quoted string of a list, or else everything up to the next bracket, `:` or `=`.
    fn scan_next_piece(&mut self) {
        let line = std::mem::take(&mut self.line);
        let (before, rest) = line.split_at(self.position);
        if let Some((string, after)) =
            leading_string_of_cells(rest, &self.alphabet).filter(|_| self.is_in_brackets())
        {
            self.position = line.len() - after.len();
            self.push_string(string);
        } else {
            // An unmatched closing bracket among cells is a typing error, so it is left in the
            // piece. It is ignored if it follows another closing bracket or if no cells remain.
            let may_close = self.is_in_brackets()
                || before.ends_with(CLOSERS)
                || prose::pieces(rest).next().is_none();
            let is_mark = |c| {
                OPENERS.contains(&c)
                    || may_close && CLOSERS.contains(&c)
                    || labels::TERMINATORS.contains(&c)
            };
            let (piece, rest) = rest.split_at(rest.find(is_mark).unwrap_or(rest.len()));
            let mark = rest.chars().next();
            self.position += piece.len() + 1;
            self.take_piece(piece, before.ends_with(CLOSERS), mark);
        }
        self.line = line;
    }

    /// Handles `piece` and then `mark`, the bracket, `:` or `=` that ended it. `follows_closer`
    /// says whether the piece comes directly after a closing bracket.
    fn take_piece(&mut self, piece: &str, follows_closer: bool, mark: Option<char>) {
        let is_terminator = mark.is_some_and(|mark| labels::TERMINATORS.contains(&mark));
        let is_opener = mark.is_some_and(|mark| OPENERS.contains(&mark));
        let (value, name) = if is_terminator { labels::split_trailing(piece) } else { (piece, "") };
        // Next to a list, a single word or number or some prose is not part of the board. An
        // example is `puzzle` in `puzzle([1, 2, 3, 0])`.
        let is_outside_text = prose::pieces(value).nth(1).is_none()
            && !labels::holds_board(value, &self.alphabet)
            && !labels::is_size(value)
            || prose::is_prose(value, &self.alphabet);
        if is_opener && is_outside_text {
            let role = Role::of(value).filter(|role| matches!(role, Role::Start | Role::Goal));
            if let Some(role) = role.filter(|_| self.labels.value != ValueKind::Skipped) {
                self.labels.set_role(role);
                self.widen_gap(Gap::Boundary);
            }
        } else if !(follows_closer && is_outside_text) {
            self.push_piece(value);
        }
        if (is_opener || follows_closer)
            && is_outside_text
            && value.matches(char::is_numeric).count() >= SMALLEST_GRID
        {
            self.tokens.push(Token::Text { line: self.line_number });
        }
        match mark {
            Some(_) if is_terminator => self.label(name, false),
            Some(opener) if is_opener => {
                let is_open = self.tokens.open_bracket(opener, self.line_number);
                if !is_open {
                    self.position = usize::MAX;
                }
            }
            Some(_) => self.tokens.close_bracket(),
            None => {}
        }
    }

    /// Queues the rows in a quoted string from a list, in which `\n` also separates rows.
    fn push_string(&mut self, string: &str) {
        let string = string.replace("\\n", "/").replace("\\t", " ").replace("\\\"", " ");
        let rows =
            rows_of(string.trim_matches('/'), self.line_number, &self.alphabet).unwrap_or_default();
        let kind = rows.first().map_or(RowKind::Cells, |row| row.kind);
        self.push_rows(rows.into_iter().map(|row| row.cells).collect(), &string, kind);
    }

    /// Queues `piece` as rows or as skipped text, depending on its content and its label.
    fn push_piece(&mut self, piece: &str) {
        let (role, piece) = labels::split_bare(piece);
        if let Some(role) = role
            .filter(|_| self.labels.value != ValueKind::Skipped || !self.labels.is_on_this_line())
        {
            self.labels.set_role(role);
            self.widen_gap(Gap::Boundary);
        }
        if prose::is_empty(piece) {
            return;
        }
        match self.labels.classify(piece, &self.alphabet) {
            labels::PieceKind::Text => self.tokens.push(Token::Text { line: self.line_number }),
            labels::PieceKind::Word(word) => {
                self.push_rows(vec![vec![word]], piece, RowKind::Cells);
                self.widen_gap(Gap::Boundary);
            }
            labels::PieceKind::Rows(RowKind::Cells) => {
                let mut rows = split_rows(piece, self.is_in_brackets());
                // In a Prolog term such as `start(1/2/3/0)`, slashes separate cells, not rows.
                let is_one_cell =
                    |row: &Vec<String>| matches!(&row[..], [cell] if self.alphabet.is_symbol(cell));
                let is_term = self.tokens.innermost_opener() == Some('(');
                if is_term
                    && rows.len() >= SMALLEST_GRID
                    && rows[1..rows.len() - 1].iter().all(is_one_cell)
                {
                    rows = vec![rows.concat()];
                }
                self.push_rows(rows, piece, RowKind::Cells);
            }
            labels::PieceKind::Rows(kind) => {
                self.push_rows(vec![prose::pieces(piece).map(String::from).collect()], piece, kind);
            }
        }
    }

    /// Queues the rows that were found in `text`. Several rows in one piece, as in `1 2/3 0`, are a
    /// board by themselves, so they get a boundary before and after them.
    fn push_rows(&mut self, mut rows: Vec<Vec<String>>, text: &str, kind: RowKind) {
        if rows.iter().map(Vec::len).sum::<usize>() > MAX_CELLS_IN_A_ROW {
            return self
                .tokens
                .fail(self.line_number, format!("a board has at most {MAX_CELLS} cells"));
        }
        rows.retain(|cells| !cells.is_empty());
        let (is_whole_board, text) = (rows.len() > 1, Arc::<str>::from(text));
        if is_whole_board {
            self.widen_gap(Gap::Boundary);
        }
        for cells in rows {
            let row = Row::new(self.line_number, self.tokens.gap, cells, Arc::clone(&text));
            let row = Row {
                kind,
                role: self.labels.take_role(),
                with_comment_mark: self.with_comment_mark.take(),
                ..row
            };
            self.tokens.push_row(row, !is_whole_board, &self.alphabet);
            self.tokens.gap = if is_whole_board { Gap::Slash } else { Gap::Line };
        }
        if is_whole_board {
            self.widen_gap(Gap::Boundary);
        }
    }
}

/// Yields the tokens of the current line. After `None`, call `start_line` or `finish`.
impl Iterator for Scanner {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        while self.tokens.is_empty() && self.position < self.line.len() {
            self.scan_next_piece();
        }
        self.tokens.pop()
    }
}
