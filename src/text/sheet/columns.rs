//! Finds a sheet's header row, and works out which columns hold the names, starts and goals.
//!
//! Headings vary ("Student", "Your board"), so each has a *merit* for each role. Of the columns
//! whose cells fit a role, the one with the highest merit gets it. A tie is an error.

use crate::base::error::Error;
use crate::base::words::{listed, quote};
use crate::text::lines::Lines;
use crate::text::notes::Cases;
use crate::text::plain::plain_words;
use crate::text::table::{MAX_HEADER_LINE, Record};
use crate::text::vocabulary::{
    Column, EXACT, FIRST_NAME, LAST_NAME, NamedColumn, SAID, is_heading_of_names,
};
use crate::text::vocabulary::{MEASURES, Role, mentions};

/// A longer cell is neither a heading nor a board, and is not worth trying as one.
pub(super) const MAX_EXAMINED_BYTES: usize = 64 << 10;

/// Whether the text of a cell looks like a start or a goal.
pub(crate) type IsState<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetKind {
    Answers,
    Key,
    Roster,
}

/// Finds the header of a sheet, which is the row near the top whose cells have the highest merit.
pub(super) fn find_header(
    lines: &mut Lines,
    kind: SheetKind,
    said: &[NamedColumn],
) -> Result<Option<Record>, Error> {
    let score = |row: &Record, _: &mut Lines| {
        let names = || row.cells.iter().filter(|cell| cell.len() <= MAX_EXAMINED_BYTES);
        let best = |column: Column| names().map(|name| column.merit(name, said)).max().unwrap_or(0);
        let [name, moves, start] = [Column::Name, Column::Moves, Column::Start].map(best);
        let is_parted = row.cells.len() > 1;
        let is_answers = moves >= EXACT || moves > 0 && is_parted && name + start > 0;
        let is_roster = || name >= EXACT || names().any(|name| is_heading_of_names(name));
        match kind {
            _ if said.iter().any(|named| !names().any(|name| named.matches(name))) => 0,
            SheetKind::Answers if is_answers => moves + name + usize::from(is_parted),
            SheetKind::Key if name > 0 && start > 0 && is_parted => name + start,
            SheetKind::Roster if is_roster() => name + usize::from(is_parted),
            _ => 0,
        }
    };
    let header = Record::find_header(lines, MAX_HEADER_LINE, &score);
    if header.is_some() || said.is_empty() {
        return Ok(header);
    }
    let headers = listed(said.iter().map(|named| quote(&named.header)), "and");
    let fault = format!("no header row has the column {headers} beside a name and moves");
    Err(Error::input(format!("{fault}; check the spelling, and give --column for each")))
}

/// The index of the column that holds each part of a row.
#[derive(Default)]
pub(crate) struct Columns {
    /// One column for a whole name, or two for a first and a last name. It is empty if the sheet
    /// has no names.
    pub name: Vec<usize>,
    pub moves: Option<usize>,
    /// The number of moves that each student claims.
    pub count: Option<usize>,
    pub start: Option<usize>,
    pub goal: Option<usize>,
    pub length: Option<usize>,
    pub cost: Option<usize>,
    /// The columns that hold boards, and have no role.
    pub other_boards: Vec<usize>,
}

impl Columns {
    /// Chooses all the columns but those of the answers, from the headings and a `sample` of rows.
    pub(super) fn new(
        header: &Record,
        sample: &[Record],
        is_state: IsState,
        said: &[NamedColumn],
    ) -> Result<Self, Error> {
        let all = || 0..header.cells.len();
        let merit = |column: Column, at: usize| column.merit(&header.cells[at], said);
        let is_empty = |at: usize| filled(sample, at).next().is_none();
        // A few digits can make a small board by chance, so half of the cells must be boards.
        let holds_boards = Vec::from_iter(all().map(|at| {
            let is_named = merit(Column::Start, at) + merit(Column::Goal, at) > 0;
            let is_board =
                |cell: &&str| is_state(cell) || is_named && is_state(&format!("0{cell}"));
            let boards =
                filled(sample, at).filter(|cell| cell.len() <= MAX_EXAMINED_BYTES).filter(is_board);
            2 * boards.count() >= filled(sample, at).count().max(1)
        }));
        let choose = |column: Column, sure: usize, fits: &dyn Fn(usize) -> bool| {
            let merit = |at: usize| {
                Some(merit(column, at)).filter(|&merit| merit >= sure || merit > 0 && fits(at))
            };
            let best = all().filter_map(merit).max();
            match Vec::from_iter(all().filter(|&at| best.is_some() && merit(at) == best))[..] {
                [a, b, ..] => Err(undecided(header, column, a, b)),
                ref only => Ok(only.first().copied()),
            }
        };
        let name = choose(Column::Name, SAID, &|at| !is_empty(at))?;
        let name = name.map_or_else(|| choose(Column::Name, SAID, &|_| true), |at| Ok(Some(at)))?;
        let is_split = name.is_some_and(|at| merit(Column::Name, at) == FIRST_NAME);
        let last_name = all().find(|&at| is_split && merit(Column::Name, at) == LAST_NAME);
        let called = |word: &str| all().find(|&at| plain_words(&header.cells[at]) == word);
        let mut columns = Self {
            name: name.into_iter().chain(last_name).collect(),
            start: choose(Column::Start, EXACT, &|at| holds_boards[at])?,
            goal: choose(Column::Goal, EXACT, &|at| holds_boards[at] || is_empty(at))?,
            length: called("length"),
            cost: called("cost"),
            ..Self::default()
        };
        // Where nodes are numbers, so that any figure could be one, only the heading can tell.
        let is_figure = |at: usize| {
            Role::of(&header.cells[at]) == Some(Role::Metadata)
                || mentions(&header.cells[at], MEASURES)
        };
        let has_no_role =
            |&at: &usize| columns.is_free(at) && merit(Column::Moves, at) == 0 && !is_figure(at);
        columns.other_boards = all().filter(|&at| holds_boards[at]).filter(has_no_role).collect();
        Ok(columns)
    }

    /// Whether column `at` holds neither the names, the starts nor the goals.
    pub(super) fn is_free(&self, at: usize) -> bool {
        !self.name.contains(&at) && ![self.start, self.goal].contains(&Some(at))
    }
}

/// The cells of column `at` that are not empty.
pub(super) fn filled(sample: &[Record], at: usize) -> impl Iterator<Item = &str> {
    sample
        .iter()
        .filter_map(move |row| row.cells.get(at))
        .map(String::as_str)
        .filter(|cell| !cell.is_empty())
}

/// The error for the columns `a` and `b`, which could both have the role `column`.
pub(super) fn undecided(header: &Record, column: Column, a: usize, b: usize) -> Error {
    let (a, b) = (quote(&header.cells[a]), quote(&header.cells[b]));
    let fault = format!("two columns, {a} and {b}, could be `{column}`");
    with_headers(header, &format!("{fault}; choose with --column {column}=HEADER"))
}

/// An error that asks the user to name a column, and lists the headers to choose from.
pub(crate) fn with_headers(header: &Record, request: &str) -> Error {
    let mut headers = Cases::<_, 40>::default();
    header.cells.iter().filter(|name| !name.is_empty()).for_each(|name| headers.add(quote(name)));
    let headers = headers.list().unwrap_or_default();
    Error::input(format!("{request}; the headers are {headers}")).at_line(header.line)
}
