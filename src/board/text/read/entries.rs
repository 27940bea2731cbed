//! The last stage of parsing a board file: it pairs each start with its goal, if the file gives one.
//!
//! A goal may be another field of the start's table row or object, a board beside the start, a board
//! labelled as a goal, or, with `--pairs`, simply the next board. A labelled goal that comes before
//! its starts is shared by all of them.

use std::sync::Arc;

use super::boards::BoardParser;
use super::candidate::Candidate;
use super::headings::Tally;
use super::row::{Context, Row};
use super::rows::Rows;
use super::table::TableReader;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::goals::StandardGoal;
use crate::board::puzzle::{Board, Goal};
use crate::text::lines::Lines;
use crate::text::numbers::LOST_ZERO;
use crate::text::read_options::{ReadOptions, Tag};
use crate::text::vocabulary::{NamedColumn, Role};

/// A start, and the goal that the file gives it.
pub(crate) struct BoardEntry {
    pub start: Board,
    pub goal: Option<Goal>,
    pub tag: Tag,
}

/// An iterator that parses the entries of a file on demand. A bad board yields an error in its place.
pub(crate) struct Entries {
    boards: BoardParser,
    rules: RulesCache,
    /// The latest goal that came before its starts, and whether one of them has used it.
    shared_goal: Option<(Result<Candidate, Error>, bool)>,
    /// Whether a label such as `Start and goal:` has said what two boards side by side are.
    is_side_by_side: bool,
    seen: Seen,
}

/// What the notes at the end need to know about the entries.
#[derive(Default)]
struct Seen {
    /// The line of the first start that the file gave no goal.
    without_goal: Option<usize>,
    /// The name of the field that held the first start, if it had one.
    start_source: Option<String>,
    /// The field or the line of the first goal in the file.
    goal_source: Option<String>,
    /// The number of cells of the last board that was valid as it was written.
    whole_cells: Option<usize>,
    /// The first two valid starts. If the file has only these and one is solved, they may be a pair.
    first_two: Vec<Board>,
}

impl Entries {
    /// Starts to read `lines`. Fails if the text has nothing that could be a board, or lacks a
    /// column that `options` names.
    pub fn new(
        mut lines: Lines,
        family: Family,
        rules: RulesCache,
        options: ReadOptions,
        solved: Option<Board>,
    ) -> Result<Self, Error> {
        let no_board = no_board(&mut lines, &family);
        let context = Context { solved, ..Context::new(family, options) };
        let mut boards = BoardParser::new(Rows::new(lines, context, Some(TableReader::default())));
        let has_boards = boards.has_more();
        let Rows { context, table, has_objects, .. } = &boards.rows;
        let groups = table.iter().flat_map(|table| &table.header).flat_map(|header| &header.groups);
        let is_missing =
            |named: &&NamedColumn| !groups.clone().any(|group| named.matches(&group.name));
        if let Some(named) =
            context.options.columns.iter().find(is_missing).filter(|_| !has_objects)
        {
            return Err(Error::input(format!("no column is called {}", quote(&named.header))));
        }
        let (shared_goal, is_side_by_side, seen) = Default::default();
        has_boards
            .then_some(Self { boards, rules, shared_goal, is_side_by_side, seen })
            .ok_or(no_board)
    }

    /// Whether another entry or error will follow. On a stream, this waits only for one more line.
    pub fn has_more(&mut self) -> bool {
        let is_zero = |row: &mut Row| row.words().all(|word| word == "0");
        let is_end = |rows: &mut Rows| rows.peek(0).is_some_and(is_zero) && rows.peek(1).is_none();
        self.boards.has_more() && !is_end(&mut self.boards.rows) || self.count_error().is_some()
    }

    /// Returns a sentence for where the boards came from, and one for each thing that was skipped or
    /// could have been read another way. Call this after the last entry.
    pub fn notes(&mut self) -> Vec<String> {
        let (Rows { context, lexer, .. }, seen) = (&mut self.boards.rows, &self.seen);
        let is_goal_open = context.options.goal.is_none() && !context.options.starts_only;
        if let Some(line) = seen.without_goal.filter(|_| is_goal_open && seen.goal_source.is_some())
        {
            let remark = "this board has no goal of its own, although others do, so it takes the \
                usual one; --goal gives one to all";
            lexer.notes.remark(line, remark);
        }
        let starts =
            seen.start_source.as_ref().map(|name| format!("the starts are read from {name}"));
        let goal = match &seen.goal_source {
            _ if context.options.starts_only => None,
            Some(source) if is_goal_open => Some(format!("the first goal is read from {source}")),
            Some(source) => Some(format!("the goal on the command line replaces that of {source}")),
            None => (starts.is_some() && is_goal_open).then(|| "the goal is the usual one".into()),
        };
        let sources = starts.into_iter().chain(goal).reduce(|a, b| format!("{a}, and {b}"));
        let mut sentences = Vec::from_iter(sources.into_iter().chain(lexer.notes.sentences()));
        let hint =
            "every board was taken as a start; if they alternate start and goal, pass --pairs";
        let is_unpaired = is_goal_open && seen.goal_source.is_none();
        sentences.extend((is_unpaired && self.looks_paired()).then(|| hint.into()));
        sentences
    }

    fn looks_paired(&self) -> bool {
        let (Tally { starts, count, .. }, first_two) = (&self.boards.tally, &self.seen.first_two);
        let is_goal = |board: &Board| StandardGoal::ALL.iter().any(|goal| goal.of(board) == *board);
        let has_goal =
            first_two.iter().any(|board| board.rules.has_numbered_tiles() && is_goal(board));
        // Labels in a language that is not known may say "start" and "goal".
        let has_labels =
            starts % 2 == 0 && (2..=self.boards.rows.lexer.labels.unknown).contains(starts);
        has_labels
            || *starts == 2 && has_goal && matches!(&first_two[..], [a, b] if a.rules == b.rules)
            || count.is_some_and(|(count, shape)| 2 * count == *starts && count != shape.rows)
    }

    /// Finds the goal for `start`, which may consume the next board, and validates both.
    fn entry(&mut self, mut start: Result<Candidate, Error>) -> Result<BoardEntry, Error> {
        let context = Arc::clone(&self.boards.rows.context);
        let options = &context.options;
        let line = start.as_ref().map_or_else(|error| error.line().unwrap_or(0), Candidate::line);
        let beside = start.as_mut().ok().and_then(|start| start.beside.take());
        let record = start.as_ref().ok().and_then(|start| start.rows()[0].record.clone());
        let field = record.as_ref().and_then(|record| record.goal.as_ref());
        let named = |name: &String| (!name.is_empty()).then(|| quote(name));
        let goal_name = field.and_then(|(name, _)| named(name));
        let is_unnamed = record.as_ref().is_some_and(|record| record.is_goal_unnamed);
        let doubt = match goal_name.as_deref().unwrap_or("this line") {
            _ if options.pairs || self.is_side_by_side => None,
            place if is_unnamed && options.goal.is_none() => Some(format!(
                "{place} holds a second board; pass --pairs if it is the goal, or --goal if it is not"
            )),
            _ if field.is_some() || beside.is_none() => None,
            _ => Some(
                "two boards stand side by side; if the second is the goal, pass --pairs".into(),
            ),
        };
        let own = field.map(|(_, rows)| Candidate::new(rows, None, &context));
        let goal = own.or(beside.map(|board| *board)).map(Ok).or_else(|| self.other_goal(line));
        self.boards.tally.starts += 1;
        doubt.map_or(Ok(()), |doubt| Err(Error::input(doubt).at_line(line)))?;

        let Seen { start_source, goal_source, without_goal, .. } = &mut self.seen;
        let goal_line = goal.as_ref().map(|goal| goal.as_ref().map_or(line, Candidate::line));
        let place = || goal_line.map(|line| goal_name.unwrap_or(format!("line {line}")));
        *start_source = start_source.take().or_else(|| named(&record.as_ref()?.start_name));
        *goal_source = goal_source.take().or_else(place);
        *without_goal = without_goal.or(goal.is_none().then_some(line));

        let start = self.as_meant(start?).to_start(&self.rules)?;
        self.seen.first_two.extend((self.seen.first_two.len() < 2).then(|| start.clone()));
        let mut read =
            |goal| self.as_meant(goal).to_goal(&start).map_err(|e| e.within("in the goal"));
        let goal = goal.filter(|_| options.goal.is_none()).map(|goal| read(goal?)).transpose()?;
        let tag = record.as_ref().map_or(Ok(Tag::default()), |record| record.tag.clone());
        Ok(BoardEntry { start, goal, tag: tag.map_err(|error| error.at_line(line))? })
    }

    /// The shared goal, or else the next board if that is the goal of the start on `line`.
    fn other_goal(&mut self, line: usize) -> Option<Result<Candidate, Error>> {
        if let Some((shared, is_used)) = &mut self.shared_goal {
            *is_used = true;
            return Some(shared.clone());
        }
        let lacking = || Error::input("no goal follows this board, and --pairs needs one for each");
        let is_next = self.boards.rows.context.options.pairs || self.boards.is_goal_next();
        is_next.then(|| self.boards.next().ok_or_else(|| lacking().at_line(line))?.1)
    }

    /// Rewrites a `board` that follows another convention, and notes whatever had to be assumed.
    fn as_meant(&mut self, board: Candidate) -> Candidate {
        let Rows { lexer, context, .. } = &mut self.boards.rows;
        if let Some(line) = board.symbols.short_line {
            let remark = "the board has a short row and no blank, so the blank is taken to end that \
                      row; write 0 to place it";
            lexer.notes.remark(line, remark);
        }
        let whole_cells = &mut self.seen.whole_cells;
        let (meant, remark) = if lexer
            .labels
            .positions_from
            .is_some_and(|line| line <= board.line())
        {
            (board.inverted(), "the numbers are read as the cell of each tile, as the label says")
        } else if board.symbols.is_whole {
            *whole_cells = Some(board.cells());
            return board;
        } else if let Some(longer) = board.with_leading_zero().filter(|longer| {
            let is_size_known =
                context.family.shape().is_some() || *whole_cells == Some(longer.cells());
            is_size_known || board.rows()[0].record.is_some()
        }) {
            (Some(longer), LOST_ZERO)
        } else {
            // After a board with a usual blank, this number is more likely a typing error.
            let meant = board.with_largest_as_blank().filter(|_| whole_cells.is_none());
            (meant, "the board has no 0, so its largest number is taken as the blank")
        };
        meant.inspect(|_| lexer.notes.remark(board.line(), remark)).unwrap_or(board)
    }

    fn count_error(&self) -> Option<Error> {
        self.boards.tally.count_error(self.seen.goal_source.is_some())
    }

    /// Replaces the shared goal with `next`. Returns an error if no start has used the old one.
    fn share_goal(&mut self, next: Option<Result<Candidate, Error>>) -> Option<Error> {
        let old = std::mem::replace(&mut self.shared_goal, next.map(|goal| (goal, false)));
        let (unused, _) = old.filter(|(_, is_used)| !is_used)?;
        Some(unused.map_or_else(|error| error, |goal| goal.error("this goal has no start")))
    }
}

impl Iterator for Entries {
    type Item = Result<BoardEntry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some((role, board)) = self.boards.next() {
            self.is_side_by_side |= role == Some(Role::Both);
            if role != Some(Role::Goal) {
                return Some(self.entry(board));
            } else if let Some(error) = self.share_goal(Some(board)) {
                return Some(Err(error));
            }
        }
        let error = self.share_goal(None);
        error.or_else(|| self.count_error().inspect(|_| self.boards.tally.count = None)).map(Err)
    }
}

/// The error for a text without a board. It quotes the first line that is not empty, so call this
/// before any line is consumed.
pub(super) fn no_board(lines: &mut Lines, family: &Family) -> Error {
    let mut first = (0..100).map_while(|ahead| lines.peek(ahead).map(|line| quote(line.trim())));
    let place = first.find(|line| line != "``").unwrap_or_else(|| "the empty input".to_owned());
    Error::input(format!("no board in {place}; write one like `{}`", family.example()))
}
