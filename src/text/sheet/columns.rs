//! Finds a sheet's header row, and works out which column holds the names, moves, starts and goals.
//!
//! Headings vary ("Student", "Your answer"), so each is given a score, its *merit*, for each role.
//! The heading with the highest merit gets the role.

use crate::base::error::Error;
use crate::base::words::{listed, quote};
use crate::text::lines::Lines;
use crate::text::table::{MAX_HEADER_LINE, Record};
use crate::text::vocabulary::{Column, NamedColumn, is_among, words_of};

/// A longer cell is neither a heading nor a board, and is not worth trying as one.
const MAX_EXAMINED_BYTES: usize = 64 << 10;

/// The merit of a heading that the user named with `--column`, which beats any other.
const SAID: u8 = 9;
/// The merit of a heading that is exactly the role's name, such as `moves`.
const EXACT: u8 = 8;

/// Whether the text of a cell looks like a start or a goal.
pub(crate) type IsState<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SheetKind {
    Answers,
    Key,
    Roster,
}

/// The index of the column that holds each part of a row.
#[derive(Default)]
pub(super) struct Columns {
    /// One column for a whole name, or two for a first and a last name. It is empty if the sheet
    /// has no names.
    pub name: Vec<usize>,
    pub moves: Option<usize>,
    pub start: Option<usize>,
    pub goal: Option<usize>,
    pub length: Option<usize>,
    pub cost: Option<usize>,
    /// Warnings about columns that are not used, but perhaps should be.
    pub warnings: Vec<String>,
}

/// Scores how well the heading `header` fits the role `column`, from 0 (not at all) to [`SAID`].
/// `said` holds the user's `--column` options.
fn merit(header: &str, column: Column, said: &[NamedColumn]) -> u8 {
    if let Some(named) = said.iter().find(|named| named.matches(header)) {
        return if named.column == column { SAID } else { 0 };
    } else if said.iter().any(|named| named.column == column) {
        return 0;
    }
    let words = words_of(header);
    let has = |list: &str| words.iter().any(|word| is_among(word, list));
    let is_count =
        has("number num count length many total optimal shortest n time score points feedback")
            && !has("sequence list");
    let is_answer = has("moves move solution answer path sequence steps response") && !is_count;
    let is_exact =
        header.trim_matches(|c: char| !c.is_alphanumeric()).eq_ignore_ascii_case(column.name());
    match column {
        _ if is_exact => EXACT,
        Column::Moves if is_answer => {
            if has("moves") {
                6
            } else {
                5
            }
        }
        Column::Moves => 0,
        _ if is_answer => 0,
        Column::Name
            if has("name names")
                && !has("first last given family user file puzzle board teacher") =>
        {
            7
        }
        Column::Name
            if has("first given forename firstname") && (has("name") || words.len() == 1) =>
        {
            6
        }
        Column::Name
            if has("student students pupil learner participant") && !has("id number email") =>
        {
            5
        }
        Column::Name if has("surname lastname") || has("last family") && has("name") => 4,
        Column::Name if has("username login user") || has("student") && !has("email") => 3,
        Column::Name if has("email mail") => 2,
        Column::Name => u8::from(words == ["id"]),
        Column::Goal if has("goal target destination desired") => 5,
        Column::Start if has("goal target destination desired end final finish last result") => 0,
        Column::Start if has("start starting initial scramble from") => 5,
        Column::Start if has("board puzzle state position tiles grid configuration") => 4,
        Column::Goal | Column::Start | Column::Id | Column::Expected => 0,
    }
}

/// Whether `header` has only words such as "Student name", and so is a heading and not a person.
fn is_heading_of_names(header: &str) -> bool {
    let words = words_of(header);
    let is_known = |word: &String| {
        is_among(
            word,
            "name names student students pupil pupils full first last given family surname your user username email address id",
        )
    };
    !words.is_empty() && words.iter().all(is_known) && !header.contains(char::is_numeric)
}

/// Finds the header of a sheet, which is the row near the top whose cells have the highest merit.
pub(super) fn find_header(
    lines: &mut Lines,
    kind: SheetKind,
    said: &[NamedColumn],
) -> Result<Option<Record>, Error> {
    let score = |row: &Record, _: &mut Lines| {
        let names = || row.cells.iter().filter(|cell| cell.len() <= MAX_EXAMINED_BYTES);
        let best = |column| names().map(|name| merit(name, column, said)).max().unwrap_or(0);
        let [name, moves, start] = [Column::Name, Column::Moves, Column::Start].map(best);
        let is_parted = row.cells.len() > 1;
        let is_answers = moves >= EXACT || moves > 0 && is_parted && name + start > 0;
        let is_roster = || name >= EXACT || names().any(|name| is_heading_of_names(name));
        usize::from(match kind {
            _ if said.iter().any(|named| !names().any(|name| named.matches(name))) => 0,
            SheetKind::Answers if is_answers => moves + name + u8::from(is_parted),
            SheetKind::Key if name > 0 && start > 0 && is_parted => name + start,
            SheetKind::Roster if is_roster() => name + u8::from(is_parted),
            _ => 0,
        })
    };
    let header = Record::find_header(lines, MAX_HEADER_LINE, &score);
    if header.is_some() || said.is_empty() {
        return Ok(header);
    }
    let headers = listed(said.iter().map(|named| quote(&named.header)), "and");
    let advice = "check the spelling, and give --column for each";
    Err(Error::input(format!(
        "no header row has the column {headers} beside a name and moves; {advice}"
    )))
}

impl Columns {
    /// Assigns roles to columns by their headings. Where the headings leave a doubt, it looks at
    /// the `sample` of rows below them.
    pub fn new(
        header: &Record,
        sample: &[&[String]],
        is_state: IsState,
        said: &[NamedColumn],
    ) -> Result<Self, Error> {
        let names = &header.cells;
        let cells = |at: usize| {
            sample.iter().filter_map(move |row| row.get(at)).filter(|cell| !cell.is_empty())
        };
        // A few digits can look like a small board by chance, so a column holds boards only if at
        // least half of its filled cells look like boards.
        let is_board = |cell: &&String| cell.len() <= MAX_EXAMINED_BYTES && is_state(cell);
        let holds_boards: Vec<bool> = (0..names.len())
            .map(|at| 2 * cells(at).filter(is_board).count() >= cells(at).count().max(1))
            .collect();
        let is_figures = |at: usize| cells(at).all(|cell| cell.parse::<u8>().is_ok());

        let choose = |column: Column, fits: &dyn Fn(usize, u8) -> bool| {
            let merits = (0..names.len()).map(|at| (at, merit(&names[at], column, said)));
            let candidates: Vec<(usize, u8)> = merits
                .filter(|&(at, merit)| merit > 0 && (merit == SAID || fits(at, merit)))
                .collect();
            let best = candidates.iter().map(|&(_, merit)| merit).max();
            match candidates.iter().filter(|&&(_, merit)| Some(merit) == best).collect::<Vec<_>>()[..]
            {
                [] => Ok(None),
                [&only] => Ok(Some(only)),
                [&(a, _), &(b, _), ..] => {
                    let (a, b) = (quote(&names[a]), quote(&names[b]));
                    let message = format!(
                        "two columns, {a} and {b}, could be `{column}`; rename one, or pass --column {column}=HEADER"
                    );
                    Err(Error::input(message).at_line(header.line))
                }
            }
        };
        let or_any = |column, fits: &dyn Fn(usize, u8) -> bool| {
            choose(column, fits).and_then(|found| {
                found.map_or_else(|| choose(column, &|_, _| true), |found| Ok(Some(found)))
            })
        };
        let name = or_any(Column::Name, &|at, _| cells(at).next().is_some())?;
        let is_last_name = |&at: &usize| merit(&names[at], Column::Name, said) == 4;
        let last_name =
            name.filter(|&(_, merit)| merit == 6).and_then(|_| (0..names.len()).find(is_last_name));
        let place = |found: Option<(usize, u8)>| found.map(|(at, _)| at);
        let mut columns = Self {
            name: place(name).into_iter().chain(last_name).collect(),
            // If there is also a `solution` column, a `moves` column of numbers is a move count.
            moves: place(or_any(Column::Moves, &|at, _| !is_figures(at))?),
            start: place(choose(Column::Start, &|at, merit| merit == EXACT || holds_boards[at])?),
            goal: place(choose(Column::Goal, &|at, merit| {
                merit == EXACT || holds_boards[at] || cells(at).next().is_none()
            })?),
            length: names.iter().position(|name| words_of(name) == ["length"]),
            cost: names.iter().position(|name| words_of(name) == ["cost"]),
            warnings: Vec::new(),
        };
        let taken: Vec<usize> = [columns.moves, columns.start, columns.goal]
            .into_iter()
            .flatten()
            .chain(columns.name.clone())
            .collect();
        for at in (0..names.len()).filter(|at| !taken.contains(at)) {
            let advice = match (holds_boards[at], columns.start, columns.goal) {
                (true, None, _) => {
                    "holds boards, and is not used; pass --column start=HEADER or --column goal=HEADER if it should be"
                }
                (true, Some(_), None) => {
                    "holds boards, and is not used; pass --column goal=HEADER if they are the goals"
                }
                (false, _, None) if merit(&names[at], Column::Goal, said) > 0 => {
                    "is not used, as it does not hold goals; pass --column goal=HEADER if it should be"
                }
                _ => continue,
            };
            columns.warnings.push(format!("the column {} {advice}", quote(&names[at])));
        }
        Ok(columns)
    }
}
