//! The ways to write a board's cells and its blank, and finding the one that makes it whole.

use std::ops::Range;

use super::alphabet::{Alphabet, SMALLEST_GRID, letter};
use super::row::Row;
use crate::base::error::Error;
use crate::puzzle::rules::MAX_CELLS;
use crate::text::decode::characters;

/// Rows with one symbol a cell.
pub(super) struct SplitBoard {
    pub rows: Vec<Row>,
    pub is_whole: bool,
    pub inferred_blank_line: Option<usize>,
    /// The empty cells within the board that are not its blank.
    pub empty_cell_errors: Vec<Error>,
}

/// Reads the rows in one way, if they can be read so.
type CellFormat = fn(&[Row], &Alphabet) -> Option<Vec<Row>>;

/// The first spelling that gives a whole board, or else the plainest.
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

/// `1 2 3`
fn as_words(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    Some(rows.to_vec())
}

/// `123` or `1-2-3`, a word a row.
fn as_runs(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    let is_run = |row: &Row| row.lone_word().is_some_and(|word| word.len() > 1);
    let applies = rows.iter().all(|row| row.lone_word().is_some()) && rows.iter().any(is_run);
    applies.then(|| rows.iter().map(|row| row.with_cells(alphabet.symbols(&row.cells))).collect())
}

/// `5,4,B,1,3,2,`: beside an odd blank, empty cells at the ends are only padding.
fn without_padding(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    alphabet.nonstandard_blank(&rows.iter().flat_map(Row::words).collect::<Vec<_>>())?;
    let has_hole =
        |row: &Row| row.cells.split(String::is_empty).filter(|run| !run.is_empty()).count() > 1;
    (!rows.iter().any(has_hole))
        .then(|| rows.iter().map(|row| row.with_cells(row.words())).collect())
}

/// `1-2` or `1 - 2 - 3`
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

/// `123 405 786` or `123-405-786`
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

/// `4   6`: the blank is a column that one row leaves out, or else the one wide gap.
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
        // A flat board has no other row to show its indent, so only one cell's width counts.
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

/// `4 6` among runs, or `1234 6758`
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

/// `7 8` below `4 5 6`: editors take the spaces off the end of a line.
fn with_short_row(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    let rows = as_runs(rows, alphabet).unwrap_or_else(|| rows.to_vec());
    let short = short_row(&rows).filter(|_| rows.len() > 1 && rows[0].line != rows[1].line)?;
    Some(with_empty_cell(&rows, short, rows[short].cells.len()))
}

/// The one row that is a cell short of the others, or the only row, if there is no empty cell.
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

/// The text of one row, where several may share a line.
fn segment(rows: &[Row], at: usize) -> &str {
    let before = rows[..at].iter().filter(|row| row.line == rows[at].line).count();
    rows[at].text.split('/').nth(before).unwrap_or_default()
}

/// Where each cell of a row stands in its text, if spaces alone part them.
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

    /// An empty cell is the blank on a board that has no other, and padding outside the board.
    /// Returns an error for each that is neither.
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
        // A flat board without a hole has its blank at one end, if only one end has room for it.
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
