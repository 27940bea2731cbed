//! Splits the rows of one board into single cells, and finds its blank.
//!
//! The row `123` could be one tile or three, and the blank may be written as nothing at all. This
//! file tries each known format in turn, and keeps the first that gives a whole board. A *run* is a
//! row of one-character cells with no spaces between them, such as `123`.

use std::ops::Range;

use super::alphabet::{Alphabet, SMALLEST_GRID, letter};
use super::row::Row;
use super::row::words_of;
use crate::base::error::Error;
use crate::board::puzzle::rules::MAX_CELLS;
use crate::text::plain::characters;

/// Splits rows according to one format, or returns `None` if that format does not apply to them.
type Format = fn(&[Row], &Alphabet) -> Option<Vec<Row>>;

const FORMATS: [Format; 7] =
    [as_words, as_runs, without_padding, at_hyphens, words_as_rows, gap_as_blank, space_in_runs];

/// The rows of a board, split so that each cell holds one symbol.
#[derive(Clone)]
pub(super) struct Symbols {
    pub rows: Vec<Row>,
    /// Whether the rows form a rectangle with each tile exactly once.
    pub is_whole: bool,
    /// The line of a row that is a cell short, if the blank is taken to end it.
    pub short_line: Option<usize>,
    /// An error for each empty cell inside the board that cannot be its blank.
    pub holes: Vec<Error>,
}

impl Symbols {
    /// Splits `rows` in the first format that gives a whole board. If none does, the simplest
    /// format that applies is used, so that an error describes what the user most likely meant.
    pub fn of(rows: &[Row], alphabet: &Alphabet) -> Self {
        let split = |format: Format| Some(Self::new(format(rows, alphabet)?, alphabet));
        // Editors remove trailing spaces, so the blank may have ended a row that is now short.
        let lengthened = std::iter::once_with(|| {
            let rows = as_runs(rows, alphabet).unwrap_or_else(|| rows.to_vec());
            let at = short_row(&rows).filter(|_| rows.len() > 1 && rows[0].line != rows[1].line)?;
            let symbols = Self::new(with_empty_cell(&rows, at, rows[at].cells.len()), alphabet);
            Some(Self { short_line: Some(rows[at].line), ..symbols })
        });
        let mut splits = FORMATS.into_iter().map(split).chain(lengthened).flatten();
        let whole = splits.find(|symbols| symbols.is_whole);
        let simplest = whole.or_else(|| split(as_runs)).or_else(|| split(at_hyphens));
        simplest.unwrap_or_else(|| Self::new(rows.to_vec(), alphabet))
    }

    fn new(mut rows: Vec<Row>, alphabet: &Alphabet) -> Self {
        let has_empty_cells = rows.iter().any(Row::has_empty_cell);
        let holes = if has_empty_cells { fill_hole(&mut rows, alphabet) } else { Vec::new() };
        let (symbols, width) = (words_of(&rows), rows[0].cells.len());
        let is_rectangle = rows.iter().all(|row| row.cells.len() == width);
        let is_whole = is_rectangle && alphabet.is_whole_board(&symbols);
        if let Some(odd) = alphabet.nonstandard_blank(&symbols).filter(|_| is_whole) {
            rows[odd / width].cells[odd % width] = "0".into();
        }
        Self { rows, is_whole, short_line: None, holes }
    }
}

/// The cells are already separate, as in `1 2 3`.
fn as_words(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    Some(rows.to_vec())
}

/// Each row is a single word, such as `123` or `1-2-3`.
fn as_runs(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    let words: Vec<&str> = rows.iter().map(Row::lone_word).collect::<Option<_>>()?;
    let split = |row: &Row| row.with_cells(alphabet.symbols(&row.cells));
    words.iter().any(|word| word.len() > 1).then(|| rows.iter().map(split).collect())
}

/// In `5,4,B,1,3,2,` the blank is `B`, so the empty last cell is only padding.
fn without_padding(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    alphabet.nonstandard_blank(&words_of(rows))?;
    let trim = |row: &Row| {
        let mut stretches = row.cells.split(String::is_empty).filter(|cells| !cells.is_empty());
        stretches.nth(1).is_none().then(|| row.with_cells(row.words()))
    };
    rows.iter().map(trim).collect()
}

/// Hyphens separate the cells, as in `1-2` or `1 - 2 - 3`.
fn at_hyphens(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    let split = |row: &Row| {
        let parts = row.words().flat_map(|word| word.split('-')).filter(|part| !part.is_empty());
        let has_hyphens = row.words().any(|word| word.contains('-'));
        has_hyphens.then(|| row.with_cells(parts)).filter(|row| !row.cells.is_empty())
    };
    rows.iter().map(split).collect()
}

/// The board is on one line and each word is a row, as in `123 405 786` or `123-405-786`.
fn words_as_rows(rows: &[Row], alphabet: &Alphabet) -> Option<Vec<Row>> {
    let [row] = rows else { return None };
    let words = row.lone_word().map_or_else(|| words_of(rows), |word| word.split('-').collect());
    let run = |word: &&str| row.with_cells(characters(word).take(MAX_CELLS + 1));
    let has_runs = words.iter().any(|word| !alphabet.is_symbol(word));
    (has_runs && (2..=MAX_CELLS).contains(&words.len())).then(|| words.iter().map(run).collect())
}

/// The blank is written as extra space, as in `4   6`. Its place is the column that the short row
/// leaves out. If the rows do not line up, its place is the only gap wider than one space.
fn gap_as_blank(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    let short = short_row(rows)?;
    let spans = (0..rows.len()).map(|at| spans(rows, at)).collect::<Option<Vec<_>>>()?;
    let own = &spans[short];
    let overlaps = |(a, b): (&Range<usize>, &Range<usize>)| a.start < b.end && b.start < a.end;
    let left_out = |full: &Vec<Range<usize>>| {
        let column = full.iter().position(|cell| !own.iter().any(|word| overlaps((word, cell))))?;
        let others = full[..column].iter().chain(&full[column + 1..]);
        own.iter().zip(others).all(overlaps).then_some(column)
    };
    let mut columns = spans.iter().filter(|full| full.len() > own.len()).map(left_out);
    let agreed = columns.next().flatten().filter(|&at| columns.all(|other| other == Some(at)));
    let agreed = agreed.filter(|&at| at < own.len() || segment(rows, short).ends_with(' '));
    // On a board of one line, an indent is the blank only if it is one cell, or two spaces, wide.
    let indent = spans.iter().map(|row| row[0].start).min()?;
    let margin = if rows.len() == 1 && indent == 2 { 0 } else { indent };
    let usual = |at: usize| if at == 0 { margin } else { own[at - 1].end + 1 };
    let mut wide = (0..own.len()).filter(|&at| own[at].start > usual(at));
    let only_wide = wide.next().filter(|_| wide.next().is_none());
    let at_end = (rows.len() == 1 && rows[0].text.ends_with("  ")).then_some(own.len());
    Some(with_empty_cell(rows, short, agreed.or(only_wide).or(at_end)?))
}

/// The rows are runs and the only space is the blank, as in `4 6` below `123`, or in `1234 6758`.
fn space_in_runs(rows: &[Row], _: &Alphabet) -> Option<Vec<Row>> {
    let texts = Vec::from_iter((0..rows.len()).map(|at| segment(rows, at)));
    let indent = texts.iter().map(|text| text.len() - text.trim_start_matches(' ').len()).min()?;
    let runs = match texts[..] {
        [only] => vec![if only.trim().contains(' ') { only.trim() } else { only }],
        _ => texts.iter().map(|text| &text[indent..]).collect(),
    };
    let length = |run: &&str| if rows.len() > 1 { run.trim_end().len() } else { run.len() };
    let width = runs.iter().map(length).max()?;
    let cells = |at: usize| characters(runs[at]).take(width).map(str::trim);
    let spaces = || (0..rows.len()).flat_map(cells).filter(|cell| cell.is_empty()).count();
    let applies = (SMALLEST_GRID..=MAX_CELLS).contains(&(width * rows.len())) && spaces() == 1;
    applies.then(|| (0..rows.len()).map(|at| rows[at].with_cells(cells(at))).collect())
}

/// The index of the row that may lack its blank: the one that is a cell short, or the only one.
fn short_row(rows: &[Row]) -> Option<usize> {
    let (widest, cells) = (rows.iter().map(|row| row.cells.len()).max()?, words_of(rows).len() + 1);
    let short = rows.iter().position(|row| rows.len() == 1 || row.cells.len() < widest)?;
    let is_one_short = rows.len() == 1 || cells == widest * rows.len();
    (is_one_short && cells >= SMALLEST_GRID && !rows.iter().any(Row::has_empty_cell))
        .then_some(short)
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

/// The positions of the characters of each cell in row `at`, if spaces separate its cells.
fn spans(rows: &[Row], at: usize) -> Option<Vec<Range<usize>>> {
    let (mut start, mut spans) = (0, Vec::new());
    for length in segment(rows, at).split(' ').map(|word| word.chars().count()) {
        spans.extend((length > 0).then_some(start..start + length));
        start += length + 1;
    }
    (spans.len() == rows[at].cells.len() && !spans.is_empty()).then_some(spans)
}

/// Removes the empty cells. Those outside the board are padding. One inside it becomes the blank,
/// if it is the only one and the board has no other blank. Returns an error for each of the rest.
fn fill_hole(rows: &mut [Row], alphabet: &Alphabet) -> Vec<Error> {
    let (words, is_filled) = (words_of(rows), |cell: &String| !cell.is_empty());
    // On a lettered board that is large enough, `X` is a tile.
    let is_lettered = words.iter().all(|word| letter(word).is_some());
    let is_tile = |word: &str| is_lettered && letter(word) < Some(words.len());
    let has_blank = words.iter().any(|word| alphabet.is_blank(word) && !is_tile(word));
    let blank = alphabet.blank().filter(|_| !has_blank);

    let starts = rows.iter().filter_map(|row| row.cells.iter().position(is_filled));
    let ends = rows.iter().filter_map(|row| Some(row.cells.iter().rposition(is_filled)? + 1));
    let (mut start, mut end) = (starts.min().unwrap_or(0), ends.max().unwrap_or(0));
    // In `1,2,3,` the empty cells are all at one end, so the blank is at that end.
    if rows.len() == 1 && blank.is_some() && end - start == words.len() {
        match (start > 0, end < rows[0].cells.len()) {
            (true, false) => start -= 1,
            (false, true) => end += 1,
            _ => {}
        }
    }
    let mut holes = Vec::new();
    for row in &mut *rows {
        row.cells = row.cells.drain(..).take(end).skip(start).collect();
        let empty = (0..row.cells.len()).filter(|&at| row.cells[at].is_empty());
        holes.extend(empty.map(|at| (row.line, start + at + 1)));
    }
    let blank = blank.filter(|_| holes.len() == 1);
    let fill = |cell: String| Some(cell).filter(is_filled).or(blank.map(String::from));
    rows.iter_mut().for_each(|row| row.cells = row.cells.drain(..).filter_map(fill).collect());
    let why = if has_blank {
        "the board has its blank elsewhere"
    } else {
        "only one cell can be the blank"
    };
    let error = |(line, cell)| {
        Error::input(format!("cell {cell} is empty, and {why}; fill it in")).at_line(line)
    };
    holes.into_iter().filter(|_| blank.is_none()).map(error).collect()
}
