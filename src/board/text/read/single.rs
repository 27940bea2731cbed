//! Parses a text that should be exactly one board or goal, such as a command-line argument or a
//! cell of an answer sheet.

use super::alphabet::Alphabet;
use super::boards::BoardParser;
use super::candidate::Candidate;
use super::entries::no_board;
use super::grouping::height_within;
use super::row::Context;
use super::row::{Gap, Row, RowKind};
use super::rows::Rows;
use crate::base::error::Error;
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::graph::Grid;
use crate::board::puzzle::{Board, Goal};
use crate::text::lines::Lines;
use crate::text::read_options::ReadOptions;

pub(crate) fn one_board(text: &str, family: &Family, rules: &RulesCache) -> Result<Board, Error> {
    read_one(text, family, |candidate, declared_shape, _| {
        candidate.to_start(family, rules, declared_shape)
    })
}

pub(crate) fn one_goal(text: &str, family: &Family, start: &Board) -> Result<Goal, Error> {
    read_one(text, family, |candidate, _, alphabet| candidate.to_goal(start, alphabet))
}

/// Finds the one board in `text`, and converts it with `finish`. That function also receives the
/// shape from a size line, if there was one.
fn read_one<T>(
    text: &str,
    family: &Family,
    finish: impl Fn(&Candidate, Option<Grid>, &Alphabet) -> Result<T, Error>,
) -> Result<T, Error> {
    let alphabet = Alphabet::of(family);
    let open = || -> Result<BoardParser, Error> {
        let mut lines = Lines::of(text.as_bytes())?;
        let no_board = no_board(&mut lines, family);
        let context = Context {
            family: family.clone(),
            alphabet: alphabet.clone(),
            options: ReadOptions::default(),
        };
        let mut boards = BoardParser::new(Rows::new(lines, context, None));
        if boards.has_more() { Ok(boards) } else { Err(no_board) }
    };
    if !text.trim_end().contains(['\n', '\r']) {
        let result = all_rows(&mut open()?.rows, &alphabet)
            .and_then(|candidate| finish(&candidate, None, &alphabet));
        return result.map_err(Error::without_line);
    }
    // Text of several lines may have a title and a size line, so it is first parsed as a file. If
    // that does not give exactly one board or error, all its rows are taken as one board.
    let mut boards = open()?;
    let first = boards.next().filter(|_| !boards.has_more()).map(|written| written.found);
    match first {
        Some(Ok(found)) if found.right_board.is_none() => {
            finish(&found.candidate, boards.declared_shape, &alphabet)
        }
        Some(Err(error)) => Err(error),
        _ => finish(&all_rows(&mut open()?.rows, &alphabet)?, None, &alphabet),
    }
}

/// Takes all rows up to the first boundary as one board. Fails if more cells follow.
fn all_rows(rows: &mut Rows, alphabet: &Alphabet) -> Result<Candidate, Error> {
    let height = height_within(rows, Gap::EmptyLine);
    let mut board: Vec<Row> = rows.take(height).collect::<Result<_, _>>()?;
    board.retain(|row| row.kind != RowKind::Comment);
    match rows.find(|row| !row.as_ref().is_ok_and(|row| row.kind != RowKind::Cells)).transpose()? {
        None => Ok(Candidate::new(&board, alphabet)),
        Some(row) => Err(Error::input("expected one board, but more follows").at_line(row.line)),
    }
}
