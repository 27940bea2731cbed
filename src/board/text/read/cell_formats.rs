//! Splits the rows of one board into single cells, and finds its blank.
//!
//! The row `123` could be one tile or three, and the blank may be written as nothing at all. This
//! file tries each known format in turn, and keeps the first that gives a whole board, with each
//! tile exactly once. A *run* is a row of one-character cells with no spaces between them, such as
//! `123`.

use std::ops::Range;

use super::alphabet::{Alphabet, SMALLEST_GRID, letter};
use super::row::Row;
use crate::base::error::Error;
use crate::board::puzzle::rules::MAX_CELLS;
use crate::text::plain::characters;

/// The rows of a board, split so that each cell holds one symbol.
pub(super) struct SplitBoard {
    pub rows: Vec<Row>,
    /// Whether the rows form a rectangle with each tile exactly once.
    pub is_whole: bool,
    /// The line of the short row, if [`with_short_row`] supplied the blank.
    pub inferred_blank_line: Option<usize>,
    /// An error for each empty cell inside the board that cannot be its blank.
    pub empty_cell_errors: Vec<Error>,
}

/// Splits rows according to one format, or returns `None` if that format does not apply to them.
type CellFormat = fn(&[Row], &Alphabet) -> Option<Vec<Row>>;

/// Splits `rows` in the first format that gives a whole board. If none does, the result uses the
/// simplest format that applies, so that the error describes what the user most likely meant.
pub(super) fn split_into_cells(rows: &[Row], alphabet: &Alphabet) -> SplitBoard {
    let formats: [CellFormat; 8] = [
        as_words,
        as_runs,
        without_padding,
        split_at_hyphens,
        words_as_rows,
        with_gap_as_blank,
        with_space_in_runs,
        with_short_row,
    ];
    for (index, format) in formats.into_iter().enumerate() {
        if let Some(rows) = format(rows, alphabet) {
            let split = SplitBoard::new(rows, alphabet);
            if split.is_whole {
                let with_blank =
                    split.rows.iter().find(|row| row.words().any(|word| alphabet.is_blank(word)));
                let inferred_blank_line =
                    with_blank.filter(|_| index == formats.len() - 1).map(|row| row.line);
                return SplitBoard { inferred_blank_line, ..split };
            }
        }
    }
    let plainest = as_runs(rows, alphabet).or_else(|| split_at_hyphens(rows, alphabet));
    SplitBoard::new(plainest.unwrap_or_else(|| rows.to_vec()), alphabet)
}

/// The cells are already separate, as in `1 2 3`.
fn as_words(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    Some(rows.to_vec())
}

/// Each row is a single word, such as `123` or `1-2-3`.
fn as_runs(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    let is_run = |row: &Row| row.lone_word().is_some_and(|word| word.len() > 1);
    let applies = rows.iter().all(|row| row.lone_word().is_some()) && rows.iter().any(is_run);
    applies.then(|| rows.iter().map(|row| row.with_cells(alphabet.symbols(&row.cells))).collect())
}

/// Drops the empty cells at the ends of the rows, if the board has a nonstandard blank. In
/// `5,4,B,1,3,2,` the blank is `B`, so the empty last cell is only padding.
fn without_padding(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    alphabet.nonstandard_blank(&rows.iter().flat_map(Row::words).collect::<Vec<_>>())?;
    let has_hole =
        |row: &Row| row.cells.split(String::is_empty).filter(|run| !run.is_empty()).count() > 1;
    (!rows.iter().any(has_hole))
        .then(|| rows.iter().map(|row| row.with_cells(row.words())).collect())
}

/// Hyphens separate the cells, as in `1-2` or `1 - 2 - 3`.
fn split_at_hyphens(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    let split_row = |row: &Row| {
        row.with_cells(row.words().flat_map(|word| word.split('-')).filter(|part| !part.is_empty()))
    };
    let has_hyphens = |row: &Row| {
        row.words().any(|word| word.contains('-'))
            && row.words().any(|word| word.contains(|c| c != '-'))
    };
    rows.iter().all(has_hyphens).then(|| rows.iter().map(split_row).collect())
}

/// The board is on one line and each word is a row, as in `123 405 786` or `123-405-786`.
fn words_as_rows(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    let [row] = rows else { return None };
    let words: Vec<&str> =
        row.lone_word().map_or_else(|| row.words().collect(), |word| word.split('-').collect());
    let run = |word: &&str| row.with_cells(characters(word).take(MAX_CELLS + 1));
    let applies = words.len() > 1
        && words.len() <= MAX_CELLS
        && words.iter().any(|word| !alphabet.is_symbol(word));
    applies.then(|| words.iter().map(run).collect())
}

/// The blank is written as extra space, as in `4   6`. Its place is the column that the short row
/// leaves out when it is lined up with the other rows. If the rows do not line up, its place is the
/// only gap that is wider than one space.
fn with_gap_as_blank(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    let short = short_row(rows)?;
    let spans = (0..rows.len()).map(|at| spans(rows, at)).collect::<Option<Vec<_>>>()?;
    let own = &spans[short];
    let overlaps = |a: &Range<usize>, b: &Range<usize>| a.start < b.end && b.start < a.end;
    let left_out = |full: &Vec<Range<usize>>| {
        let column = full.iter().position(|cell| !own.iter().any(|word| overlaps(word, cell)))?;
        let others = full[..column].iter().chain(&full[column + 1..]);
        own.iter().zip(others).all(|(word, cell)| overlaps(word, cell)).then_some(column)
    };
    let indent = spans.iter().map(|row| row[0].start).min()?;
    let wide_gap = || {
        let ends = own.iter().map(|word| word.end + 1);
        // A board on one line has no other row to compare its indent with. The indent counts as the
        // blank only if it is exactly one cell wide, which is two spaces.
        let margin = if rows.len() == 1 && indent == 2 { 0 } else { indent };
        let starts = std::iter::once(margin).chain(ends);
        let mut wide =
            own.iter().zip(starts).enumerate().filter(|(_, (word, usual))| word.start > *usual);
        wide.next().filter(|_| wide.next().is_none()).map(|(column, _)| column)
    };
    let mut by_column = spans.iter().filter(|full| full.len() > own.len()).map(left_out);
    let first =
        by_column.next().flatten().filter(|&first| by_column.all(|other| other == Some(first)));
    let ends_in_space = segment(rows, short).ends_with(' ');
    let at_end = (rows.len() == 1 && rows[0].text.ends_with("  ")).then_some(own.len());
    let column =
        first.filter(|&column| column < own.len() || ends_in_space).or_else(wide_gap).or(at_end)?;
    Some(with_empty_cell(rows, short, column))
}

/// The rows are runs and the only space is the blank, as in `4 6` below `123`, or in `1234 6758`.
fn with_space_in_runs(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    let segments: Vec<&str> = (0..rows.len()).map(|at| segment(rows, at)).collect();
    let indent =
        segments.iter().map(|text| text.len() - text.trim_start_matches(' ').len()).min()?;
    let runs: Vec<&str> = match segments[..] {
        [only] if only.trim().contains(' ') => vec![only.trim()],
        [only] => vec![only],
        _ => segments.iter().map(|text| &text[indent..]).collect(),
    };
    let width = runs
        .iter()
        .map(|run| if rows.len() > 1 { run.trim_end().len() } else { run.len() })
        .max()?;
    let cells =
        |(row, run): (&Row, &str)| row.with_cells(characters(run).take(width).map(str::trim));
    let spaces: usize =
        runs.iter().map(|run| characters(run).take(width).filter(|&c| c == " ").count()).sum();
    (spaces == 1 && (SMALLEST_GRID..=MAX_CELLS).contains(&(width * rows.len())))
        .then(|| rows.iter().zip(runs).map(cells).collect())
}

/// One row is a cell short, like `7 8` below `4 5 6`. The blank is assumed to have been a space at
/// the end of that row, since editors remove trailing spaces.
fn with_short_row(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    let rows = as_runs(rows, alphabet).unwrap_or_else(|| rows.to_vec());
    let short = short_row(&rows).filter(|_| rows.len() > 1 && rows[0].line != rows[1].line)?;
    Some(with_empty_cell(&rows, short, rows[short].cells.len()))
}

/// The index of the row that may lack its blank: the one row that is a cell shorter than the
/// others, or the only row. Returns `None` if the board is too small or already has an empty cell.
fn short_row(rows: &[Row]) -> Option<usize> {
    let widest = rows.iter().map(|row| row.cells.len()).max()?;
    let cells: usize = rows.iter().map(|row| row.words().count()).sum();
    match rows {
        _ if cells + 1 < SMALLEST_GRID
            || rows.iter().any(|row| row.cells.iter().any(String::is_empty)) =>
        {
            None
        }
        [_] => Some(0),
        _ => rows
            .iter()
            .position(|row| row.cells.len() < widest)
            .filter(|_| cells + 1 == widest * rows.len()),
    }
}

fn with_empty_cell(rows: &[Row], row: usize, column: usize) -> Vec<Row> {
    let mut rows = rows.to_vec();
    rows[row].cells.insert(column, String::new());
    rows
}

/// The text of row `at` alone, without the other rows that share its line.
fn segment(rows: &[Row], at: usize) -> &str {
    let before = rows[..at].iter().filter(|row| row.line == rows[at].line).count();
    rows[at].text.split('/').nth(before).unwrap_or_default()
}

/// The range of character positions of each cell in row `at`. Returns `None` unless splitting the
/// row's text at spaces gives as many words as the row has cells.
fn spans(rows: &[Row], at: usize) -> Option<Vec<Range<usize>>> {
    let mut start = 0;
    let mut spans = Vec::new();
    for word in segment(rows, at).split(' ') {
        let end = start + word.chars().count();
        spans.extend((end > start).then_some(start..end));
        start = end + 1;
    }
    (spans.len() == rows[at].cells.len() && !spans.is_empty()).then_some(spans)
}

impl SplitBoard {
    fn new(rows: Vec<Row>, alphabet: &Alphabet) -> Self {
        let mut split = Self {
            rows,
            is_whole: false,
            inferred_blank_line: None,
            empty_cell_errors: Vec::new(),
        };
        split.empty_cell_errors = split.resolve_empty_cells(alphabet);
        let symbols: Vec<&str> = split.rows.iter().flat_map(Row::words).collect();
        let width = split.rows[0].cells.len();
        split.is_whole = split.rows.iter().all(|row| row.cells.len() == width)
            && alphabet.is_whole_board(&symbols);
        if let Some(odd) = alphabet.nonstandard_blank(&symbols).filter(|_| split.is_whole) {
            split.rows[odd / width].cells[odd % width] = "0".into();
        }
        split
    }

    /// Removes the empty cells. Those outside the board are padding. One inside the board becomes
    /// the blank, if it is the only one and the board has no other blank. Returns an error for each
    /// empty cell that is neither padding nor the blank.
    fn resolve_empty_cells(&mut self, alphabet: &Alphabet) -> Vec<Error> {
        let is_filled = |cell: &String| !cell.is_empty();
        if self.rows.iter().all(|row| row.cells.iter().all(is_filled)) {
            return Vec::new();
        }
        let words: Vec<&str> = self.rows.iter().flat_map(Row::words).collect();
        // On a lettered board that is large enough, `X` is a tile.
        let is_tile = |word: &str| {
            letter(word).is_some_and(|index| index < words.len())
                && words.iter().all(|word| letter(word).is_some())
        };
        let has_blank = words.iter().any(|word| alphabet.is_blank(word) && !is_tile(word));
        let blank = alphabet.blank().filter(|_| !has_blank);

        let firsts = self.rows.iter().filter_map(|row| row.cells.iter().position(is_filled));
        let lasts = self.rows.iter().filter_map(|row| row.cells.iter().rposition(is_filled));
        let mut columns = firsts.min().unwrap_or(0)..lasts.max().map_or(0, |last| last + 1);
        // If a one-row board has no empty cell between its tiles but has some at just one end, as
        // in `1,2,3,`, then the blank is at that end.
        if let [row] = &self.rows[..]
            && blank.is_some()
            && row.cells[columns.clone()].iter().all(is_filled)
        {
            match (columns.start > 0, columns.end < row.cells.len()) {
                (true, false) => columns.start -= 1,
                (false, true) => columns.end += 1,
                _ => {}
            }
        }
        let mut holes = Vec::new();
        for row in &self.rows {
            let empty = (columns.start..columns.end.min(row.cells.len()))
                .filter(|&at| !is_filled(&row.cells[at]));
            holes.extend(empty.map(|at| (row.line, at + 1)));
        }
        let blank = blank.filter(|_| holes.len() == 1);
        for row in &mut self.rows {
            let inside = row.cells.drain(..).take(columns.end).skip(columns.start);
            row.cells = inside
                .filter_map(
                    |cell| if cell.is_empty() { blank.map(String::from) } else { Some(cell) },
                )
                .collect();
        }
        let reason = if has_blank {
            "the board has its blank elsewhere"
        } else {
            "only one cell can be the blank"
        };
        let hole = |(line, cell)| {
            Error::input(format!("cell {cell} is empty, and {reason}; fill it in")).at_line(line)
        };
        holes.into_iter().filter(|_| blank.is_none()).map(hole).collect()
    }
}
