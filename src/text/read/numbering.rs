//! Boards on one line whose first cell is their number or name.

use super::alphabet::{Alphabet, number};
use super::prose::{is_run_of_cells, is_word};
use super::rows::Row;

/// What the boards so far say about a leading number.
#[derive(Debug, Default)]
pub(super) struct Numbering {
    has_boards: bool,
    /// The number of the last board, if it had one.
    last: Option<usize>,
}

impl Numbering {
    /// Removes the number or name from `board`. `next` is the row after it, and `fits` says whether
    /// a flat board may have these symbols.
    ///
    /// One cell too many may also be a slip, so the boards around it must agree.
    pub fn strip(
        &mut self,
        board: &mut [Row],
        next: Option<&Row>,
        alphabet: &Alphabet,
        fits: impl Fn(&[&str]) -> bool,
    ) {
        let is_first = !std::mem::replace(&mut self.has_boards, true);
        let last = self.last.take();
        let cells = &board[0].cells;
        let Some(head) = cells.iter().position(|cell| !cell.is_empty()) else { return };
        let (first, rest) = (cells[head].as_str(), &cells[head + 1..]);
        if rest.iter().all(String::is_empty) || board.iter().any(|row| row.line != board[0].line) {
            return;
        }

        let fits_as_first_row = |cells: &[String]| match board.get(1) {
            Some(second) => alphabet.symbols(cells).len() == alphabet.symbols(&second.cells).len(),
            None => fits(&with_empty_blank(cells, alphabet)),
        };
        let is_extra = !fits_as_first_row(cells) && fits_as_first_row(rest);
        let is_label = match number(first) {
            None => {
                let is_cells = alphabet.is_symbol(first) || is_run_of_cells(first, alphabet);
                is_extra && is_word(first) && !is_cells
            }
            Some(number) if last.is_some_and(|last| number.checked_sub(1) == Some(last)) => true,
            Some(number) => {
                let next_agrees = next.map_or(number == 1 || number > cells.len(), |next| {
                    next.cells.len() == cells.len() && next.cells[head] != first
                });
                is_extra && (last.is_some() || is_first && (number == 1 || next_agrees))
            }
        };
        if is_label {
            self.last = number(first);
            board[0].cells.drain(..=head);
        }
    }
}

/// The symbols of a flat board, with a blank for its empty cell.
fn with_empty_blank<'a>(cells: &'a [String], alphabet: &'a Alphabet) -> Vec<&'a str> {
    let mut symbols = alphabet.symbols(cells);
    if cells.iter().any(String::is_empty) && !symbols.iter().any(|s| alphabet.is_blank(s)) {
        symbols.extend(alphabet.blank());
    }
    symbols
}
