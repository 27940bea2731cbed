//! Where one board ends and the next begins.
//!
//! The tiles tell. The rows of one board share none, while the first row of the next board repeats
//! tiles already seen. Going by most of a row, a mistyped tile spoils no board but its own.

use std::sync::Arc;

use super::alphabet::{Alphabet, SMALLEST_GRID, WILDCARD};
use super::labels::is_size;
use super::prose::resembles;
use super::row::{Gap, Row, RowKind};
use super::rows::Rows;
use crate::puzzle::family::Family;
use crate::puzzle::rules::MAX_CELLS;
use crate::text::decode::characters;

/// Room for the tallest board, with a comment at each row.
const MAX_ROWS: usize = 2 * MAX_CELLS;

/// Which rows may belong to a board, and with which cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum GroupingMode {
    /// Rows of cells, and text that is shaped like the row above it.
    Plain,
    /// Lone words too, which may be letters run together.
    WithWords,
    /// Any text too, and a comment's mark: one of them may be the blank.
    WithAnyText,
    /// Only the left half of each row, where two boards stand side by side.
    LeftHalf,
}

/// The rows of one board, and how many rows of the text they take up.
pub(super) struct RowGroup {
    pub rows: Vec<Row>,
    pub taken: usize,
}

/// The board that begins `first` rows from the next one.
pub(super) fn group_rows(rows: &mut Rows, first: usize, mode: GroupingMode) -> RowGroup {
    let context = Arc::clone(&rows.context);
    let is_one_row = matches!(context.family, Family::Grasshopper(_));
    let mut board =
        PartialBoard { alphabet: &context.alphabet, mode, symbols: Vec::new(), width: 0 };
    let mut group = RowGroup { rows: Vec::new(), taken: 0 };
    // The widest since the last row that was taken.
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

/// The tiles from `first` on that stand one a line, as one row. They end at `cells` if that is
/// known, or else where one repeats.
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

/// How many of the next rows are parted by nothing wider than `gap`.
pub(super) fn height_within(rows: &mut Rows, gap: Gap) -> usize {
    1 + (1..MAX_ROWS)
        .take_while(|&ahead| rows.peek(ahead).is_some_and(|row| row.gap <= gap))
        .count()
}

/// The symbols of a board so far.
struct PartialBoard<'a> {
    alphabet: &'a Alphabet,
    mode: GroupingMode,
    symbols: Vec<String>,
    width: usize,
}

impl PartialBoard<'_> {
    fn symbols_of<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        let mut symbols = self.alphabet.symbols(&row.cells);
        // The rows of a whole board may share a line, as in `123 405`.
        if symbols.len() > 1 && symbols.iter().all(|run| run.len() > 2) {
            let cells: Vec<&str> =
                symbols.iter().flat_map(|run| characters(run)).take(MAX_CELLS + 1).collect();
            symbols = if self.alphabet.is_whole_board(&cells) { cells } else { symbols };
        }
        // Hyphens between spaces part cells too, but a single one may be the blank.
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

    fn admits(&self, row: &Row, above: &Row) -> bool {
        row.kind != RowKind::MaybeText
            || self.mode == GroupingMode::WithAnyText
            || self.mode == GroupingMode::WithWords
                && (row.lone_word().is_some() || row.text.len() == above.text.len())
            || resembles(&row.text, &above.text)
    }

    fn continues_with(&self, row: &Row) -> bool {
        let symbols = self.symbols_of(row);
        if let Alphabet::Labels(_) = self.alphabet {
            return self.has_room_for(symbols.len());
        }
        let new = symbols.iter().filter(|symbol| !self.has(symbol)).count();
        let is_mostly_new = 2 * new > symbols.len();
        let is_half_new = 2 * new == symbols.len();
        // A size line or a larger board brings new numbers too.
        let starts_another = symbols.len() > self.width || symbols.len() == 1 && self.width > 1;
        let is_whole = || {
            let symbols: Vec<&str> = self.symbols.iter().map(String::as_str).collect();
            symbols.len() >= SMALLEST_GRID && self.alphabet.is_whole_board(&symbols)
        };
        is_mostly_new && !starts_another || (is_mostly_new || is_half_new) && !is_whole()
    }

    /// Whether the rows from `first` to the next empty line could all be added.
    fn has_room_for_block(&self, rows: &mut Rows, first: usize) -> bool {
        let mut added = 0;
        for at in first..first + MAX_ROWS {
            let Some(row) = rows.peek(at).filter(|row| at == first || row.gap <= Gap::Line) else {
                break;
            };
            // Text or a size heads the next board.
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

    /// A file's labels may repeat, so only their number tells. One too many is still this board's.
    fn has_room_for(&self, cells: usize) -> bool {
        let Alphabet::Labels(rules) = self.alphabet else { return true };
        let room = rules.shape().cells().saturating_sub(self.symbols.len());
        room > 0 && cells <= room + usize::from(rules.columns > 1)
    }
}
