//! The last stage of parsing a board file: it pairs each start with its goal, if the file gives
//! one.
//!
//! A goal may be another field of the start's table row or object, a board beside the start, a
//! board labelled as a goal, or, with `--pairs`, simply the next board. A labelled goal that comes
//! before its starts is shared by all of them.

use std::sync::Arc;

use super::alphabet::Alphabet;
use super::boards::{BoardParser, CountHeading, ParsedBoard};
use super::candidate::Candidate;
use super::extras::FoundBoards;
use super::headings::Heading;
use super::record::Context;
use super::row::RecordInfo;
use super::rows::Rows;
use super::table::TableReader;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::goals::StandardGoal;
use crate::board::puzzle::{Board, Goal};
use crate::text::lines::Lines;
use crate::text::read_options::{ReadOptions, Tag};
use crate::text::vocabulary::Role;

/// A start, and the goal that the file gives it.
pub(crate) struct BoardEntry {
    pub start: Board,
    pub goal: Option<Goal>,
    pub tag: Tag,
}

/// An iterator that parses the entries of a file on demand. A bad board yields an error in its
/// place.
pub(crate) struct Entries {
    boards: BoardParser,
    context: Arc<Context>,
    rules: RulesCache,
    /// The latest goal that came before its starts. It applies to each later start that has no goal
    /// in its own record or beside it.
    shared_goal: Option<SharedGoal>,
    /// Whether a label such as `Start and goal:` has said what two boards side by side are.
    is_side_by_side: bool,
    /// The line of the first start that the file gave no goal.
    first_without_goal: Option<usize>,
    /// The line of the first start that the file gave a goal.
    first_with_goal: Option<usize>,
    /// The first two valid starts. If the file has only these and one is solved, a note suggests
    /// `--pairs`.
    first_two: Vec<Board>,
}

struct SharedGoal {
    candidate: Result<Candidate, Error>,
    is_used: bool,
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
        let context = Arc::clone(&boards.rows.context);
        let has_boards = boards.has_more();
        let header = boards.rows.table.as_ref().and_then(TableReader::header);
        let is_keyed = header.is_none() && boards.rows.has_keys();
        let mut named = context.options.columns.iter().filter(|_| !is_keyed);
        if let Some(column) = named.find(|column| {
            header.is_none_or(|header| !header.names().any(|name| column.matches(name)))
        }) {
            return Err(Error::input(format!("no column is called {}", quote(&column.header))));
        } else if !has_boards {
            return Err(no_board());
        }
        Ok(Self {
            boards,
            context,
            rules,
            shared_goal: None,
            is_side_by_side: false,
            first_without_goal: None,
            first_with_goal: None,
            first_two: Vec::new(),
        })
    }

    /// Whether another entry or error will follow. On a stream, this waits only for one more line,
    /// and not for a complete board.
    pub fn has_more(&mut self) -> bool {
        let is_end_mark = |boards: &mut BoardParser| {
            boards.rows.peek(0).is_some_and(|row| row.words().all(|word| word == "0"))
                && boards.rows.peek(1).is_none()
        };
        self.boards.has_more() && !is_end_mark(&mut self.boards) || self.count_error().is_some()
    }

    /// Returns one sentence for each thing that was skipped or could have been read another way.
    /// Call this after the last entry.
    pub fn notes(&mut self) -> Vec<String> {
        let options = &self.context.options;
        let notes = &mut self.boards.rows.notes;
        if let (Some(line), Some(_), None) =
            (self.first_without_goal, self.first_with_goal, &options.goal)
        {
            notes.remark(
                line,
                "this board has no goal of its own, although others do, so it takes the usual \
                 one; --goal gives one to all",
            );
        }
        let is_solved = |board: &Board| {
            board.rules.has_numbered_tiles()
                && StandardGoal::ALL.iter().any(|goal| goal.of(board) == *board)
        };
        let counts_pairs = self.boards.count.as_ref().is_some_and(|count| {
            2 * count.number == self.boards.starts_read && count.number != count.shape.rows
        });
        let looks_paired = matches!(
            &self.first_two[..],
            [a, b] if a.rules == b.rules && (is_solved(a) || is_solved(b))
        ) && self.boards.starts_read == 2;
        let mut sentences = notes.sentences();
        if (looks_paired || counts_pairs)
            && self.first_with_goal.is_none()
            && options.goal.is_none()
        {
            sentences.push(
                "every board was taken as a start; if they alternate start and goal, pass --pairs"
                    .into(),
            );
        }
        sentences
    }

    /// Finds the goal for `start`, which may consume the next board, and validates both.
    fn entry(&mut self, start: Result<FoundBoards, Error>) -> Result<BoardEntry, Error> {
        let (start, right_board) = start.map_or_else(
            |error| (Err(error), None),
            |found| (Ok(found.candidate), found.right_board),
        );
        let line = start.as_ref().map_or_else(|error| error.line().unwrap_or(0), Candidate::line);
        let record_info =
            start.as_ref().ok().and_then(|start| start.first_row().record_info.clone());
        let side_by_side = || {
            Error::input("two boards stand side by side; if the second is the goal, pass --pairs")
                .at_line(line)
        };
        let own = match record_info.as_deref() {
            Some(RecordInfo { goal: Some(rows), ambiguity, .. }) => Some((
                Candidate::new(rows, &self.context.alphabet),
                ambiguity.clone().filter(|_| self.context.options.goal.is_none()),
            )),
            _ => right_board.map(|goal| (goal, Some(side_by_side()))),
        };
        let is_paired = self.context.options.pairs;
        let goal = match own {
            Some((_, Some(ambiguity))) if !is_paired && !self.is_side_by_side => {
                self.boards.starts_read += 1;
                return Err(ambiguity);
            }
            Some((goal, _)) => Some(Ok(goal)),
            None if self.shared_goal.is_some() => self.shared_goal.as_mut().map(|goal| {
                goal.is_used = true;
                goal.candidate.clone()
            }),
            None if is_paired || self.boards.is_goal_next() => Some(self.next_goal(line)),
            None => None,
        };
        self.boards.starts_read += 1;
        if goal.is_some() { &mut self.first_with_goal } else { &mut self.first_without_goal }
            .get_or_insert(line);
        let start = self.start(&start?)?;
        self.first_two.extend((self.first_two.len() < 2).then(|| start.clone()));
        let goal = goal.filter(|_| self.context.options.goal.is_none());
        let goal = goal.map(|goal| {
            goal.and_then(|goal| {
                goal.to_goal(&start, &self.context.alphabet)
                    .map_err(|error| error.within("in the goal"))
            })
        });
        let tag =
            record_info.map_or_else(|| Ok(Tag::default()), |record_info| record_info.tag.clone());
        Ok(BoardEntry {
            goal: goal.transpose()?,
            start,
            tag: tag.map_err(|error| error.at_line(line))?,
        })
    }

    fn next_goal(&mut self, start_line: usize) -> Result<Candidate, Error> {
        let lacking = || {
            Error::input("no goal follows this board, and --pairs needs one for each")
                .at_line(start_line)
        };
        self.boards.next().ok_or_else(lacking)?.found.map(|found| found.candidate)
    }

    fn start(&mut self, candidate: &Candidate) -> Result<Board, Error> {
        let start =
            candidate.to_start(&self.context.family, &self.rules, self.boards.declared_shape)?;
        if let Some(line) = candidate.inferred_blank_line {
            self.boards.rows.notes.remark(
                line,
                "the board has a short row and no blank, so the blank is taken to end that \
                 row; write 0 to place it",
            );
        }
        Ok(start)
    }

    /// The error for a count at the top of the file that matches neither the number of boards nor
    /// the number of starts.
    fn count_error(&self) -> Option<Error> {
        let &CountHeading { number, line, shape, .. } =
            self.boards.count.as_ref().filter(|count| count.is_sure)?;
        let BoardParser { boards_read, starts_read, .. } = self.boards;
        let error = match number {
            _ if number == boards_read || number == starts_read => return None,
            _ if number == 2 * starts_read && self.first_with_goal.is_some() => return None,
            _ if 2 * number == boards_read => Error::input(format!(
                "{number} is half the number of boards; if they alternate start and goal, \
                 pass --pairs"
            )),
            _ => Heading::Number(number).mismatch(shape, boards_read),
        };
        Some(error.at_line(line))
    }

    /// Discards the shared goal, and returns an error if no start has used it.
    fn unused_goal(&mut self) -> Option<Error> {
        let candidate = self.shared_goal.take().filter(|goal| !goal.is_used)?.candidate;
        Some(
            candidate
                .map_or_else(|error| error, |candidate| candidate.error("this goal has no start")),
        )
    }
}

impl Iterator for Entries {
    type Item = Result<BoardEntry, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        while let Some(ParsedBoard { role, found }) = self.boards.next() {
            self.is_side_by_side |= role == Some(Role::Both);
            if role != Some(Role::Goal) {
                return Some(self.entry(found));
            }
            let unused = self.unused_goal();
            self.shared_goal =
                Some(SharedGoal { candidate: found.map(|found| found.candidate), is_used: false });
            if let Some(error) = unused {
                return Some(Err(error));
            }
        }
        self.unused_goal()
            .or_else(|| self.count_error().inspect(|_| self.boards.count = None))
            .map(Err)
    }
}

/// Prepares the error for a text without a board. The error quotes the first non-empty line, so
/// call this before any line is consumed.
pub(super) fn no_board(lines: &mut Lines, family: &Family) -> impl FnOnce() -> Error + use<> {
    let first = (0..)
        .map_while(|ahead| lines.peek(ahead).map(|line| quote(line.trim())))
        .take(100)
        .find(|line| line != "``");
    let family = family.clone();
    move || {
        let place = first.unwrap_or_else(|| "the empty input".to_owned());
        Error::input(format!("no board in {place}; write one like `{}`", family.example()))
    }
}
