//! The last stage of parsing a board file: it pairs each start with its goal, if the file gives one.
//!
//! A goal may be another field of the start's table row or object, a board beside the start, a board
//! labelled as a goal, or, with `--pairs`, simply the next board. A labelled goal that comes before
//! its starts is shared by all of them.

use std::sync::Arc;

use super::alphabet::Alphabet;
use super::boards::{BoardParser, CountHeading, ParsedBoard};
use super::candidate::Candidate;
use super::extras::FoundBoards;
use super::headings::Heading;
use super::row::Context;
use super::rows::Rows;
use super::table::TableReader;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::goals::StandardGoal;
use crate::board::puzzle::{Board, Goal};
use crate::text::lines::Lines;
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
    context: Arc<Context>,
    rules: RulesCache,
    /// The latest goal that came before its starts, and whether one of them has used it.
    shared_goal: Option<(Result<Candidate, Error>, bool)>,
    /// Whether a label such as `Start and goal:` has said what two boards side by side are.
    is_side_by_side: bool,
    /// The line of the first start that the file gave no goal.
    first_without_goal: Option<usize>,
    /// The name of the field that held the first start, if it had one.
    start_source: Option<String>,
    /// The field or the line of the first goal in the file.
    goal_source: Option<String>,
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
    ) -> Result<Self, Error> {
        let no_board = no_board(&mut lines, &family);
        let context = Context { alphabet: Alphabet::of(&family), family, options };
        let mut boards = BoardParser::new(Rows::new(lines, context, Some(TableReader::default())));
        let (has_boards, Rows { context, table, has_objects, .. }) =
            (boards.has_more(), &boards.rows);
        let names = table.iter().flat_map(|table| &table.header).flat_map(|header| &header.groups);
        let is_missing = |named: &&NamedColumn| {
            !has_objects && !names.clone().any(|group| named.matches(&group.name))
        };
        if let Some(named) = context.options.columns.iter().find(is_missing) {
            return Err(Error::input(format!("no column is called {}", quote(&named.header))));
        }
        let entries = Self {
            context: Arc::clone(context),
            boards,
            rules,
            shared_goal: None,
            is_side_by_side: false,
            first_without_goal: None,
            start_source: None,
            goal_source: None,
            first_two: Vec::new(),
        };
        if has_boards { Ok(entries) } else { Err(no_board) }
    }

    /// Whether another entry or error will follow. On a stream, this waits only for one more line.
    pub fn has_more(&mut self) -> bool {
        let is_zero =
            |rows: &mut Rows| rows.peek(0).is_some_and(|row| row.words().all(|word| word == "0"));
        let is_end_mark = |rows: &mut Rows| is_zero(rows) && rows.peek(1).is_none();
        self.boards.has_more() && !is_end_mark(&mut self.boards.rows)
            || self.count_error().is_some()
    }

    /// Returns a sentence for where the boards came from, and one for each thing that was skipped or
    /// could have been read another way. Call this after the last entry.
    pub fn notes(&mut self) -> Vec<String> {
        let options = &self.context.options;
        let is_goal_open = options.goal.is_none() && !options.starts_only;
        let notes = &mut self.boards.rows.lexer.notes;
        if let Some(line) =
            self.first_without_goal.filter(|_| is_goal_open && self.goal_source.is_some())
        {
            let remark =
                "this board has no goal of its own, although others do, so it takes the usual one";
            notes.remark(line, &format!("{remark}; --goal gives one to all"));
        }
        let starts =
            self.start_source.as_ref().map(|name| format!("the starts are read from {name}"));
        let goal = match &self.goal_source {
            _ if options.starts_only => None,
            Some(source) if is_goal_open => Some(format!("the first goal is read from {source}")),
            Some(source) => Some(format!("the goal on the command line replaces that of {source}")),
            None => {
                starts.as_ref().filter(|_| is_goal_open).map(|_| "the goal is the usual one".into())
            }
        };
        let sources = Vec::from_iter(starts.into_iter().chain(goal)).join(", and ");
        let mut sentences = Vec::from_iter(Some(sources).filter(|sources| !sources.is_empty()));
        sentences.extend(notes.sentences());
        if is_goal_open && self.goal_source.is_none() && self.looks_paired() {
            sentences.push(
                "every board was taken as a start; if they alternate start and goal, pass --pairs"
                    .into(),
            );
        }
        sentences
    }

    fn looks_paired(&self) -> bool {
        let BoardParser { starts_read, count, .. } = &self.boards;
        let is_goal = |board: &Board| StandardGoal::ALL.iter().any(|goal| goal.of(board) == *board);
        let has_goal =
            self.first_two.iter().any(|board| board.rules.has_numbered_tiles() && is_goal(board));
        let counts_pairs = |count: &CountHeading| {
            2 * count.number == *starts_read && count.number != count.shape.rows
        };
        *starts_read == 2 && has_goal && matches!(&self.first_two[..], [a, b] if a.rules == b.rules)
            || count.as_ref().is_some_and(counts_pairs)
    }

    /// Finds the goal for `start`, which may consume the next board, and validates both.
    fn entry(&mut self, start: Result<FoundBoards, Error>) -> Result<BoardEntry, Error> {
        let Context { alphabet, options, .. } = &*Arc::clone(&self.context);
        let (start, right_board) = start.map_or_else(
            |error| (Err(error), None),
            |found| (Ok(found.candidate), found.right_board),
        );
        let line = start.as_ref().map_or_else(|error| error.line().unwrap_or(0), Candidate::line);
        let record = start.as_ref().ok().and_then(|start| start.first_row().record.clone());
        let (record, field) =
            (record.as_deref(), record.as_ref().and_then(|record| record.goal.as_ref()));
        let named = |name: &String| (!name.is_empty()).then(|| quote(name));
        let goal_name = field.and_then(|(name, _)| named(name));
        let is_paired = options.pairs || self.is_side_by_side;
        let doubt = if is_paired {
            None
        } else if record.is_some_and(|record| record.is_goal_unnamed) && options.goal.is_none() {
            let place = goal_name.as_deref().unwrap_or("this line");
            Some(format!(
                "{place} holds a second board; pass --pairs if it is the goal, or --goal if it is not"
            ))
        } else {
            let doubt = "two boards stand side by side; if the second is the goal, pass --pairs";
            (field.is_none() && right_board.is_some()).then(|| doubt.into())
        };
        let goal = match (
            field.map(|(_, rows)| Candidate::new(rows, alphabet)).or(right_board),
            &mut self.shared_goal,
        ) {
            (Some(own), _) => Some(Ok(own)),
            (None, Some((shared, is_used))) => {
                *is_used = true;
                Some(shared.clone())
            }
            (None, None) => {
                (options.pairs || self.boards.is_goal_next()).then(|| self.next_goal(line))
            }
        };
        self.boards.starts_read += 1;
        doubt.map_or(Ok(()), |doubt| Err(Error::input(doubt).at_line(line)))?;
        self.start_source = self.start_source.take().or_else(|| named(&record?.start_name));
        match &goal {
            Some(goal) => {
                let goal_line = || format!("line {}", goal.as_ref().map_or(line, Candidate::line));
                self.goal_source.get_or_insert_with(|| goal_name.unwrap_or_else(goal_line));
            }
            None => self.first_without_goal = self.first_without_goal.or(Some(line)),
        }

        let start = self.start(&start?)?;
        let read = |goal: Candidate| {
            goal.to_goal(&start, alphabet).map_err(|error| error.within("in the goal"))
        };
        let goal =
            goal.filter(|_| options.goal.is_none()).map(|goal| goal.and_then(read)).transpose()?;
        let tag = record.map_or(Ok(Tag::default()), |record| record.tag.clone());
        Ok(BoardEntry { start, goal, tag: tag.map_err(|error| error.at_line(line))? })
    }

    fn next_goal(&mut self, start_line: usize) -> Result<Candidate, Error> {
        let lacking = Error::input("no goal follows this board, and --pairs needs one for each");
        Ok(self.boards.next().ok_or(lacking.at_line(start_line))?.found?.candidate)
    }

    fn start(&mut self, candidate: &Candidate) -> Result<Board, Error> {
        let start =
            candidate.to_start(&self.context.family, &self.rules, self.boards.declared_shape)?;
        if let Some(line) = candidate.inferred_blank_line {
            let remark = "the board has a short row and no blank, so the blank is taken to end that row; write 0 to place it";
            self.boards.rows.lexer.notes.remark(line, remark);
        }
        self.first_two.extend((self.first_two.len() < 2).then(|| start.clone()));
        Ok(start)
    }

    /// The error for a count at the top of the file that is neither that of the boards nor of the starts.
    fn count_error(&self) -> Option<Error> {
        let BoardParser { boards_read, starts_read, ref count, .. } = self.boards;
        let &CountHeading { number, line, shape, .. } =
            count.as_ref().filter(|count| count.is_sure)?;
        let advice = "if they alternate start and goal, pass --pairs";
        let error = match number {
            _ if number == boards_read || number == starts_read => return None,
            _ if number == 2 * starts_read && self.goal_source.is_some() => return None,
            _ if 2 * number == boards_read => {
                Error::input(format!("{number} is half the number of boards; {advice}"))
            }
            _ => Heading::Number(number).mismatch(shape, boards_read),
        };
        Some(error.at_line(line))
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
        while let Some(ParsedBoard { role, found }) = self.boards.next() {
            self.is_side_by_side |= role == Some(Role::Both);
            if role != Some(Role::Goal) {
                return Some(self.entry(found));
            } else if let Some(error) = self.share_goal(Some(found.map(|found| found.candidate))) {
                return Some(Err(error));
            }
        }
        self.share_goal(None)
            .or_else(|| self.count_error().inspect(|_| self.boards.count = None))
            .map(Err)
    }
}

/// The error for a text without a board. It quotes the first line that is not empty, so call this
/// before any line is consumed.
pub(super) fn no_board(lines: &mut Lines, family: &Family) -> Error {
    let mut first = (0..100).map_while(|ahead| lines.peek(ahead).map(|line| quote(line.trim())));
    let place = first.find(|line| line != "``").unwrap_or_else(|| "the empty input".to_owned());
    Error::input(format!("no board in {place}; write one like `{}`", family.example()))
}
