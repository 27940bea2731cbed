//! A text that is meant to be one board: an argument, or a cell of a sheet.

use super::alphabet::Alphabet;
use super::boards::Boards;
use super::draft::Draft;
use super::entries::no_board;
use super::record::{Context, ReadOptions};
use super::row::{Gap, Kind, Row};
use super::rows::Rows;
use super::stack::height_within;
use crate::base::error::Error;
use crate::puzzle::family::{Family, RulesCache};
use crate::puzzle::graph::Grid;
use crate::puzzle::{Board, Goal};
use crate::text::decode::{Lines, MAX_INPUT_BYTES};

pub(crate) fn one_board(text: &str, family: &Family, rules: &RulesCache) -> Result<Board, Error> {
    read_one(text, family, |draft, stated, alphabet| {
        let shape = draft.shape_in(family, stated)?;
        Ok(Board { rules: rules.get(family, shape), cells: draft.start_cells(alphabet)? })
    })
}

pub(crate) fn one_goal(text: &str, family: &Family, start: &Board) -> Result<Goal, Error> {
    read_one(text, family, |draft, _, alphabet| draft.to_goal(start, alphabet))
}

fn read_one<T>(
    text: &str,
    family: &Family,
    finish: impl Fn(&Draft, Option<Grid>, &Alphabet) -> Result<T, Error>,
) -> Result<T, Error> {
    let alphabet = Alphabet::of(family);
    let open = || -> Result<Boards, Error> {
        let mut lines = Lines::of(text.as_bytes(), MAX_INPUT_BYTES)?;
        let no_board = no_board(&mut lines, family);
        let context = Context {
            family: family.clone(),
            alphabet: alphabet.clone(),
            options: ReadOptions::default(),
        };
        let mut boards = Boards::new(Rows::new(lines, context, None));
        if boards.has_more() { Ok(boards) } else { Err(no_board()) }
    };
    if !text.trim_end().contains(['\n', '\r']) {
        let result = all_rows(&mut open()?.rows, &alphabet)
            .and_then(|draft| finish(&draft, None, &alphabet));
        return result.map_err(Error::without_line);
    }
    // Several lines may have a title and a size. If they do not read as a file, each is a row.
    let mut boards = open()?;
    let first = boards.next().filter(|_| !boards.has_more()).map(|written| written.found);
    match first {
        Some(Ok(found)) if found.twin.is_none() => finish(&found.draft, boards.stated, &alphabet),
        Some(Err(error)) => Err(error),
        _ => finish(&all_rows(&mut open()?.rows, &alphabet)?, None, &alphabet),
    }
}

fn all_rows(rows: &mut Rows, alphabet: &Alphabet) -> Result<Draft, Error> {
    let height = height_within(rows, Gap::EmptyLine);
    let mut board: Vec<Row> = rows.take(height).collect::<Result<_, _>>()?;
    board.retain(|row| row.kind != Kind::Comment);
    match rows.find(|row| !row.as_ref().is_ok_and(|row| row.kind != Kind::Cells)).transpose()? {
        None => Ok(Draft::new(&board, alphabet)),
        Some(row) => Err(Error::input("expected one board, but more follows").at_line(row.line)),
    }
}
