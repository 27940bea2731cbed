//! Groups consecutive rows into one board, by deciding where that board ends and the next begins.
//!
//! Files need not have empty lines between boards, so the tiles decide. The rows of one board have
//! no tile in common, while the first row of the next board repeats tiles already seen. In the four
//! lines `1 2 3`, `4 0 5`, `1 2 3`, `4 5 0`, a new board begins at the third. A row is judged by
//! the majority of its tiles, so one mistyped tile spoils only its own board.

use std::sync::Arc;

use super::alphabet::{Alphabet, SMALLEST_GRID, WILDCARD};
use super::prose::{is_size, resembles};
use super::row::{Gap, Row, RowKind};
use super::rows::Rows;
use crate::board::puzzle::rules::MAX_CELLS;
use crate::text::plain::characters;

/// This leaves room for the tallest board, with a comment line for each row.
pub(super) const MAX_ROWS: usize = 2 * MAX_CELLS;

/// Which rows may join a board, and which of their cells count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grouping {
    /// Rows of cells may join, and so may text that is shaped like the row above it.
    Plain,
    /// So may a single word, or text as long as the row above, which may be tiles such as `DEF`.
    WithWords,
    /// Any text may join, and a `#` or `%` is a cell, since any of these may be the blank.
    WithAnyText,
    /// Only the left half of each row counts, because two boards may stand side by side.
    LeftHalf,
}

/// Collects the rows of the board that begins `first` rows ahead, without consuming them. Also
/// returns how many rows of the input it covers, with the comment lines within it.
pub(super) fn group(rows: &mut Rows, first: usize, mode: Grouping) -> (Vec<Row>, usize) {
    let context = Arc::clone(&rows.context);
    let mut board = PartialBoard { alphabet: &context.alphabet, mode, seen: Vec::new(), width: 0 };
    // `gap` is the strongest separator since the last row that joined the board.
    let (mut group, mut taken, mut gap) = (Vec::new(), 0, Gap::Slash);
    for at in first..first + MAX_ROWS {
        let Some(row) = rows.peek(at) else { break };
        gap = gap.max(row.gap);
        let row = match (row.kind, &row.with_comment_mark) {
            (_, Some(cells)) if mode == Grouping::WithAnyText => row.with_cells(cells),
            (RowKind::Comment, _) => continue,
            _ => row.clone(),
        };
        let belongs = group.last().is_none_or(|above| match gap {
            Gap::Slash => true,
            _ if gap == Gap::Boundary || context.family.is_one_row() => false,
            _ if !board.admits(&row, above) || !board.continues_with(&row) => false,
            _ => gap == Gap::Line || board.has_room_for_block(rows, at),
        });
        if !belongs {
            break;
        }
        let symbols = board.symbols_of(&row);
        board.width = board.width.max(symbols.len());
        board.seen.extend(symbols.into_iter().map(String::from));
        group.push(row);
        (taken, gap) = (at + 1 - first, Gap::Slash);
    }
    (group, taken)
}

/// Collects a board that is written one tile a line, starting `first` rows ahead, into a single
/// row. It ends after `cells` tiles if that number is known, and otherwise before a repeated tile.
pub(super) fn column(rows: &mut Rows, first: usize, cells: Option<usize>) -> Option<Row> {
    let (context, mut tiles) = (Arc::clone(&rows.context), Vec::<String>::new());
    while tiles.len() < cells.unwrap_or(MAX_CELLS)
        && let Some(row) = rows.peek(first + tiles.len())
        && (tiles.is_empty() || row.gap == Gap::Line)
        && let Some(tile) = row.lone_word()
        && (context.alphabet.is_symbol(tile)
            || row.kind == RowKind::MaybeText
            || tile.starts_with('-'))
        && (cells.is_some() || tile == WILDCARD || !tiles.iter().any(|seen| seen == tile))
    {
        tiles.push(tile.into());
    }
    let is_enough = tiles.len() >= cells.unwrap_or(SMALLEST_GRID).clamp(2, SMALLEST_GRID);
    Some(rows.peek(first).filter(|_| is_enough)?.with_cells(tiles))
}

/// The symbols of the rows that have joined a board so far.
struct PartialBoard<'a> {
    alphabet: &'a Alphabet,
    mode: Grouping,
    seen: Vec<String>,
    width: usize,
}

impl PartialBoard<'_> {
    fn symbols_of<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        let mut symbols = self.alphabet.symbols(&row.cells);
        // A whole board may be on one line with a word for each row, as in `123 405`.
        if symbols.len() > 1 && symbols.iter().all(|run| run.len() > 2) {
            let cells =
                symbols.iter().flat_map(|run| characters(run)).take(MAX_CELLS + 1).collect();
            symbols =
                if self.alphabet.is_whole_board(Vec::as_slice(&cells)) { cells } else { symbols };
        }
        // A hyphen separates cells, or is the blank. In neither case is it a tile.
        symbols.retain(|&symbol| symbol != "-" || !matches!(self.alphabet, Alphabet::Numbers));
        symbols.truncate(symbols.len() / if self.mode == Grouping::LeftHalf { 2 } else { 1 });
        symbols
    }

    fn has(&self, symbol: &str) -> bool {
        symbol != WILDCARD && self.seen.iter().any(|seen| seen == symbol)
    }

    /// Whether the mode allows `row` to join the board below the row `above`.
    fn admits(&self, row: &Row, above: &Row) -> bool {
        let is_run = row.lone_word().is_some() || row.text.len() == above.text.len();
        match self.mode {
            _ if above.lone_word().is_none() && row.lone_word().is_some_and(is_size) => false,
            Grouping::WithAnyText => true,
            Grouping::WithWords if is_run => true,
            _ => row.kind != RowKind::MaybeText || resembles(&row.text, &above.text),
        }
    }

    /// Whether the tiles of `row` suggest that it belongs to this board and not to the next.
    fn continues_with(&self, row: &Row) -> bool {
        let symbols = self.symbols_of(row);
        if let Alphabet::Labels(_) = self.alphabet {
            return self.has_room_for(symbols.len());
        }
        let (new, all) = (symbols.iter().filter(|symbol| !self.has(symbol)).count(), symbols.len());
        // New numbers may also come from a size line, or from the first row of a larger board.
        let starts_another = all > self.width || all == 1 && self.width > 1;
        let seen = Vec::from_iter(self.seen.iter().map(String::as_str));
        let is_whole = || seen.len() >= SMALLEST_GRID && self.alphabet.is_whole_board(&seen);
        2 * new > all && !starts_another || 2 * new >= all && !is_whole()
    }

    /// Whether all the rows from `first` up to the next empty line, text or size could join.
    fn has_room_for_block(&self, rows: &mut Rows, first: usize) -> bool {
        let mut added = 0;
        for at in first..first + MAX_ROWS {
            let Some(row) = rows.peek(at) else { break };
            let is_cells = row.kind == RowKind::Cells && !row.lone_word().is_some_and(is_size);
            if at > first && (row.gap > Gap::Line || !is_cells) {
                break;
            }
            let symbols = self.symbols_of(row);
            added += symbols.len();
            let repeats = symbols.iter().any(|symbol| self.has(symbol));
            if !self.has_room_for(added) || repeats && matches!(self.alphabet, Alphabet::Numbers) {
                return false;
            }
        }
        true
    }

    /// Whether `cells` more cells fit. The labels of a puzzle file may repeat, so only their number
    /// shows where a board ends. A row with one cell too many joins, so that its board is reported.
    fn has_room_for(&self, cells: usize) -> bool {
        let Alphabet::Labels(rules) = self.alphabet else { return true };
        let room = rules.shape().cells().saturating_sub(self.seen.len());
        room > 0 && cells <= room + usize::from(rules.columns > 1)
    }
}
