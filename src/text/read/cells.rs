//! The marks that part the cells and rows within one line.

use super::alphabet::Alphabet;
use crate::puzzle::rules::MAX_CELLS;

/// Room for a board of the largest size, its number, and a spreadsheet's empty columns.
pub(super) const MAX_CELLS_IN_A_ROW: usize = 4 * MAX_CELLS;

/// The rows of a line that holds nothing but a puzzle file's labels, spaces and slashes.
/// Trying this first lets a label hold punctuation.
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

/// If a list starts with a string of several cells, as `"1 2/3 0", "0 1/2 3"` does, that string and
/// what follows it.
pub(super) fn leading_string_of_cells<'a>(
    list: &'a str,
    alphabet: &Alphabet,
) -> Option<(&'a str, &'a str)> {
    // Shorter ones may be tiles in one row and runs of tiles in the next: `"123", "405"`.
    const LONGEST_TILE: usize = 3;
    let inside = list.trim_start_matches([' ', '\t', ',']).strip_prefix(['"', '\''])?;
    let quote = list[..list.len() - inside.len()].chars().next_back()?;
    let (end, _) = inside.match_indices(quote).find(|&(at, _)| !inside[..at].ends_with('\\'))?;
    let (string, after) = (&inside[..end], &inside[end + 1..]);
    let is_long = string.len() > LONGEST_TILE || string.trim().contains(' ');
    let is_key = after.trim_start().starts_with([':', '=']);
    let is_blank = string.chars().all(char::is_lowercase);
    (is_long && !is_key && !is_blank && !alphabet.is_symbol(string)).then_some((string, after))
}

/// Splits text without brackets. It stops early once there are too many cells.
pub(super) fn split_rows(text: &str, in_brackets: bool) -> Vec<Vec<String>> {
    // In `1 2; 3 0` and `1 2 | 3 0` the mark parts rows, and in `1; 2; 3; 0` it parts cells.
    let separates_rows = |mark: char| {
        let groups = text.split(mark).filter(|group| words(group).nth(1).is_some());
        groups.take(2).count() == 2
    };
    let mark = ['/', ';', '|'].into_iter().find(|&mark| separates_rows(mark)).unwrap_or('/');
    let mut budget = MAX_CELLS_IN_A_ROW + 1;
    let mut rows = Vec::new();
    for row in text.split(mark).filter(|row| words(row).next().is_some()) {
        // In code, a comma may trail and a tab indents: neither makes an empty cell.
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
    // A mark that only ends the row gives way to one that parts it.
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
