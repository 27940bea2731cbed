//! Groups consecutive rows into one board, by deciding where that board ends and the next begins.
//!
//! Files need not have empty lines between boards, so the tiles decide. The rows of one board have
//! no tile in common, while the first row of the next board repeats tiles already seen. In the four
//! lines `1 2 3`, `4 0 5`, `1 2 3`, `4 5 0`, a new board begins at the third. A row is judged by
//! the majority of its tiles, so one mistyped tile spoils only its own board.

use std::sync::Arc;

use super::alphabet::{Alphabet, SMALLEST_GRID, WILDCARD};
use super::prose::is_size;
use super::prose::resembles;
use super::row::{Gap, Row, RowKind};
use super::rows::Rows;
use crate::board::puzzle::rules::MAX_CELLS;
use crate::text::plain::characters;

/// This leaves room for the tallest board, with a comment line for each row.
const MAX_ROWS: usize = 2 * MAX_CELLS;

/// Which rows may join a board, and which of their cells count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GroupingMode {
    /// Rows of cells may join, and so may text that is shaped like the row above it.
    Plain,
    /// A single word, or text as long as the row above, may also join. Such a row may be lettered
    /// tiles without spaces, such as `DEF`.
    WithWords,
    /// Any text may join, and a `#` or `%` counts as a cell. This finds a board whose blank is
    /// written as a word or as one of those marks.
    WithAnyText,
    /// Only the left half of each row counts, because two boards may stand side by side.
    LeftHalf,
}

/// The rows of one board.
pub(super) struct RowGroup {
    pub rows: Vec<Row>,
    /// How many rows of the input the board covers, including comment lines within it.
    pub taken: usize,
}

/// Collects the rows of the board that begins `first` rows ahead, without consuming them.
pub(super) fn group_rows(rows: &mut Rows, first: usize, mode: GroupingMode) -> RowGroup {
    let context = Arc::clone(&rows.context);
    let is_one_row = context.family.is_one_row();
    let mut board =
        PartialBoard { alphabet: &context.alphabet, mode, symbols: Vec::new(), width: 0 };
    let mut group = RowGroup { rows: Vec::new(), taken: 0 };
    // The strongest separator since the last row that joined the board.
    let mut gap = Gap::Slash;
    for at in first..first + MAX_ROWS {
        let Some(row) = rows.peek(at) else { break };
        gap = gap.max(row.gap);
        let row = match (row.kind, &row.with_comment_mark) {
            (_, Some(cells)) if mode == GroupingMode::WithAnyText => row.with_cells(cells),
            (RowKind::Comment, _) => continue,
            _ => row.clone(),
        };
        let belongs = group.rows.last().is_none_or(|above| match gap {
            Gap::Slash => true,
            _ if is_one_row || !board.admits(&row, above) => false,
            _ if above.lone_word().is_none() && row.lone_word().is_some_and(is_size) => false,
            Gap::Line => board.continues_with(&row),
            Gap::EmptyLine => board.continues_with(&row) && board.has_room_for_block(rows, at),
            Gap::Boundary => false,
        });
        if !belongs {
            break;
        }
        board.push(&row);
        gap = Gap::Slash;
        group.rows.push(row);
        group.taken = at + 1 - first;
    }
    group
}

/// Collects a board that is written one tile a line, starting `first` rows ahead, into a single
/// row. The board ends after `cells` tiles if that number is known, and otherwise before the first
/// repeated tile.
pub(super) fn column(rows: &mut Rows, first: usize, cells: Option<usize>) -> Option<RowGroup> {
    let context = Arc::clone(&rows.context);
    let mut tiles: Vec<String> = Vec::new();
    while tiles.len() < cells.unwrap_or(MAX_CELLS)
        && let Some(row) =
            rows.peek(first + tiles.len()).filter(|row| tiles.is_empty() || row.gap == Gap::Line)
        && let Some(tile) = row.lone_word().filter(|word| {
            context.alphabet.is_symbol(word)
                || row.kind == RowKind::MaybeText
                || word.starts_with('-')
        })
        && (cells.is_some() || tile == WILDCARD || !tiles.iter().any(|seen| seen == tile))
    {
        tiles.push(tile.into());
    }
    let taken = tiles.len();
    let row = rows
        .peek(first)
        .filter(|_| taken >= cells.unwrap_or(SMALLEST_GRID).min(SMALLEST_GRID) && taken > 1)?;
    Some(RowGroup { rows: vec![row.with_cells(tiles)], taken })
}

/// Counts the upcoming rows, up to the first separator that is stronger than `gap`.
pub(super) fn height_within(rows: &mut Rows, gap: Gap) -> usize {
    1 + (1..MAX_ROWS)
        .take_while(|&ahead| rows.peek(ahead).is_some_and(|row| row.gap <= gap))
        .count()
}

/// The symbols of the rows that have joined a board so far.
struct PartialBoard<'a> {
    alphabet: &'a Alphabet,
    mode: GroupingMode,
    symbols: Vec<String>,
    width: usize,
}

impl PartialBoard<'_> {
    fn symbols_of<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        let mut symbols = self.alphabet.symbols(&row.cells);
        // A whole board may be on one line with a word for each row, as in `123 405`.
        if symbols.len() > 1 && symbols.iter().all(|run| run.len() > 2) {
            let cells: Vec<&str> =
                symbols.iter().flat_map(|run| characters(run)).take(MAX_CELLS + 1).collect();
            symbols = if self.alphabet.is_whole_board(&cells) { cells } else { symbols };
        }
        // In `1 - 2 - 3` the hyphens separate cells. A single hyphen may be the blank instead, but
        // in neither case is it a tile.
        if symbols.contains(&"-") && matches!(self.alphabet, Alphabet::Numbers) {
            symbols.retain(|&symbol| symbol != "-");
        }
        symbols.truncate(if self.mode == GroupingMode::LeftHalf {
            symbols.len() / 2
        } else {
            symbols.len()
        });
        symbols
    }

    fn has(&self, symbol: &str) -> bool {
        symbol != WILDCARD && self.symbols.iter().any(|seen| seen == symbol)
    }

    fn push(&mut self, row: &Row) {
        let symbols = self.symbols_of(row);
        self.width = self.width.max(symbols.len());
        self.symbols.extend(symbols.into_iter().map(String::from));
    }

    /// Whether the mode allows `row` to join the board below the row `above`.
    fn admits(&self, row: &Row, above: &Row) -> bool {
        row.kind != RowKind::MaybeText
            || self.mode == GroupingMode::WithAnyText
            || self.mode == GroupingMode::WithWords
                && (row.lone_word().is_some() || row.text.len() == above.text.len())
            || resembles(&row.text, &above.text)
    }

    /// Whether the tiles of `row` suggest that it belongs to this board and not to the next.
    fn continues_with(&self, row: &Row) -> bool {
        let symbols = self.symbols_of(row);
        if let Alphabet::Labels(_) = self.alphabet {
            return self.has_room_for(symbols.len());
        }
        let new = symbols.iter().filter(|symbol| !self.has(symbol)).count();
        let is_mostly_new = 2 * new > symbols.len();
        let is_half_new = 2 * new == symbols.len();
        // New numbers may also come from a size line, or from the first row of a larger board.
        let starts_another = symbols.len() > self.width || symbols.len() == 1 && self.width > 1;
        let is_whole = || {
            let symbols: Vec<&str> = self.symbols.iter().map(String::as_str).collect();
            symbols.len() >= SMALLEST_GRID && self.alphabet.is_whole_board(&symbols)
        };
        is_mostly_new && !starts_another || (is_mostly_new || is_half_new) && !is_whole()
    }

    /// Whether all the rows from `first` up to the next empty line could join this board.
    fn has_room_for_block(&self, rows: &mut Rows, first: usize) -> bool {
        let mut added = 0;
        for at in first..first + MAX_ROWS {
            let Some(row) = rows.peek(at).filter(|row| at == first || row.gap <= Gap::Line) else {
                break;
            };
            // A line of text or a size introduces the next board.
            if at > first && (row.kind != RowKind::Cells || row.lone_word().is_some_and(is_size)) {
                break;
            }
            let symbols = self.symbols_of(row);
            added += symbols.len();
            if !self.has_room_for(added)
                || matches!(self.alphabet, Alphabet::Numbers)
                    && symbols.iter().any(|symbol| self.has(symbol))
            {
                return false;
            }
        }
        true
    }

    /// Whether `cells` more cells fit. This matters only for a puzzle file, whose labels may
    /// repeat, so that only the number of cells shows where a board ends. A row with one cell too
    /// many still joins, so that the error is reported for this board.
    fn has_room_for(&self, cells: usize) -> bool {
        let Alphabet::Labels(rules) = self.alphabet else { return true };
        let room = rules.shape().cells().saturating_sub(self.symbols.len());
        room > 0 && cells <= room + usize::from(rules.columns > 1)
    }
}
