//! Splits one line of a board into rows and cells, and works out which separators the line uses.
//! For example, `1,2/3,0` and `1 2; 3 0` both give two rows of two cells.

use super::alphabet::Alphabet;
use crate::board::puzzle::rules::MAX_CELLS;

/// This leaves room for the largest board, its number, and a spreadsheet's empty columns.
pub(super) const MAX_CELLS_IN_A_ROW: usize = 4 * MAX_CELLS;

/// The rows of `line`, if it has nothing but a puzzle file's labels, spaces and slashes. Callers
/// try this first, so that a label may contain punctuation such as `#` or `:`.
pub(super) fn verbatim_rows(line: &str, alphabet: &Alphabet) -> Option<Vec<Vec<String>>> {
    let Alphabet::Labels(_) = alphabet else { return None };
    let words = || line.split('/').flat_map(str::split_whitespace);
    let is_verbatim = words().next().is_some()
        && words().nth(MAX_CELLS).is_none()
        && words().all(|word| alphabet.is_symbol(word))
        && !line.contains('\t');
    let cells = |row: &str| row.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
    is_verbatim.then(|| line.split('/').map(cells).filter(|row| !row.is_empty()).collect())
}

/// If `list` starts with a quoted string of several cells, as `"1 2/3 0", "0 1/2 3"` does, returns
/// the contents of that string and the text after it.
pub(super) fn leading_string_of_cells<'a>(
    list: &'a str,
    alphabet: &Alphabet,
) -> Option<(&'a str, &'a str)> {
    // Strings up to this long are left to the caller, because they are ambiguous: `"123", "405"`
    // could be two tiles, or two rows of three.
    const LONGEST_TILE: usize = 3;
    let inside = list.trim_start_matches([' ', '\t', ',']).strip_prefix(['"', '\''])?;
    let quote = list[..list.len() - inside.len()].chars().next_back()?;
    let (end, _) = inside.match_indices(quote).find(|&(at, _)| !inside[..at].ends_with('\\'))?;
    let (string, after) = (&inside[..end], &inside[end + 1..]);
    let is_long = string.len() > LONGEST_TILE || string.trim().contains(' ');
    let is_key = after.trim_start().starts_with([':', '=']);
    // A lower-case word such as `"blank"` is one cell.
    let is_blank = string.chars().all(char::is_lowercase);
    (is_long && !is_key && !is_blank && !alphabet.is_symbol(string)).then_some((string, after))
}

/// Splits `text`, which has no brackets, into rows of cells. `in_brackets` says whether the text
/// came from inside a list. Splitting stops once there are more than `MAX_CELLS_IN_A_ROW` cells.
pub(super) fn split_rows(text: &str, in_brackets: bool) -> Vec<Vec<String>> {
    // A mark separates rows if at least two of the parts have several cells, as in `1 2; 3 0` and
    // `1 2 | 3 0`. In `1; 2; 3; 0` it separates cells.
    let separates_rows = |mark: char| {
        let groups = text.split(mark).filter(|group| words(group).nth(1).is_some());
        groups.take(2).count() == 2
    };
    let mark = ['/', ';', '|'].into_iter().find(|&mark| separates_rows(mark)).unwrap_or('/');
    let mut budget = MAX_CELLS_IN_A_ROW + 1;
    let mut rows = Vec::new();
    for row in text.split(mark).filter(|row| words(row).next().is_some()) {
        // In source code, a trailing comma or an indenting tab does not mean an empty cell.
        let row = if in_brackets { row.trim_matches([' ', '\t', ',']) } else { row };
        let cells: Vec<String> = split_cells(row).take(budget).map(str::to_owned).collect();
        budget -= cells.len();
        rows.push(cells);
        if budget == 0 {
            break;
        }
    }
    rows
}

fn split_cells(row: &str) -> impl Iterator<Item = &str> {
    let row = row.trim_matches(' ');
    let row = row.strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row);
    // Prefer a delimiter between the cells to one that only ends the row: `1|2|3,` is split at `|`.
    let within = |text: &str| [',', ';', '|'].into_iter().find(|&mark| text.contains(mark));
    let delimiter = within(row.trim_end_matches([',', ';'])).or(within(row)).unwrap_or('\t');
    row.split(delimiter).flat_map(|field| {
        let empty_cell = words(field).next().is_none().then_some("");
        words(field).chain(empty_cell)
    })
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '|', '"', '\'', '`']).filter(|word| !word.is_empty())
}
