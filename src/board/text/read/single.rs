//! Parses a text that should be exactly one board or goal, such as a command-line argument or a
//! cell of an answer sheet.

use super::boards::BoardParser;
use super::candidate::Candidate;
use super::entries::no_board;
use super::grouping::MAX_ROWS;
use super::row::{Context, Gap, Row, RowKind};
use super::rows::Rows;
use crate::base::error::Error;
use crate::board::puzzle::family::{Family, RulesCache};
use crate::board::puzzle::{Board, Goal};
use crate::text::lines::Lines;
use crate::text::read_options::ReadOptions;

pub(crate) fn one_board(text: &str, family: &Family, rules: &RulesCache) -> Result<Board, Error> {
    read_one(text, family, |candidate| candidate.to_start(rules))
}

pub(crate) fn one_goal(text: &str, family: &Family, start: &Board) -> Result<Goal, Error> {
    read_one(text, family, |candidate| candidate.to_goal(start))
}

/// Finds the one board in `text`, and converts it with `finish`.
fn read_one<T>(
    text: &str,
    family: &Family,
    finish: impl Fn(Candidate) -> Result<T, Error>,
) -> Result<T, Error> {
    let open = || {
        let mut lines = Lines::of(text.as_bytes())?;
        let no_board = no_board(&mut lines, family);
        let context = Context::new(family.clone(), ReadOptions::default());
        let mut boards = BoardParser::new(Rows::new(lines, context, None));
        if boards.has_more() { Ok(boards) } else { Err(no_board) }
    };
    let mut boards = open()?;
    if !text.trim_end().contains(['\n', '\r']) {
        return all_rows(boards.rows).and_then(finish).map_err(Error::without_line);
    }
    // Text of several lines may have a title and a size line, so it is first parsed as a file.
    match boards.next().filter(|_| !boards.has_more()) {
        Some((_, only @ (Err(_) | Ok(Candidate { beside: None, .. })))) => finish(only?),
        _ => finish(all_rows(open()?.rows)?),
    }
}

/// Takes all rows up to the first boundary as one board. Fails if more cells follow.
fn all_rows(mut rows: Rows) -> Result<Candidate, Error> {
    let is_joined = |&at: &usize| rows.peek(at).is_some_and(|row| row.gap < Gap::Boundary);
    let height = 1 + (1..MAX_ROWS).take_while(is_joined).count();
    let mut board: Vec<Row> = rows.by_ref().take(height).collect::<Result<_, _>>()?;
    board.retain(|row| row.kind != RowKind::Comment);
    match rows.find(|row| !row.as_ref().is_ok_and(|row| row.kind != RowKind::Cells)).transpose()? {
        None => Ok(Candidate::new(&board, None, &rows.context)),
        Some(row) => Err(Error::input("expected one board, but more follows").at_line(row.line)),
    }
}
