//! Where one board ends and the next begins.
//!
//! The tiles tell. The rows of one board share none, while the first row of the next board repeats
//! tiles already seen. Going by most of a row, a mistyped tile spoils no board but its own.

use foldhash::HashSet;

use super::alphabet::Alphabet;
use super::prose::is_run_of_cells;
use super::rows::{Gap, Row, Rows};

/// The cells of a 2x2 board. Fewer tiles in order are only the start of a board.
pub(super) const SMALLEST_GRID: usize = 4;

/// How many of the next rows make one board. There must be a next row.
pub(super) fn height(rows: &Rows, alphabet: &Alphabet) -> usize {
    let mut board = Stack { alphabet, symbols: Vec::new(), seen: HashSet::default(), width: 0 };
    let mut height = 0;
    while let Some(row) = rows.peek(height) {
        let belongs = match row.gap {
            _ if height == 0 => true,
            Gap::Slash => true,
            Gap::Line => board.continues_with(row),
            Gap::EmptyLine => board.continues_with(row) && board.has_room_for(block(rows, height)),
            Gap::Wall => false,
        };
        if !belongs {
            break;
        }
        board.push(row);
        height += 1;
    }
    height
}

/// How many of the next rows are parted by nothing wider than `gap`.
pub(super) fn height_within(rows: &Rows, gap: Gap) -> usize {
    1 + (1..).map_while(|ahead| rows.peek(ahead)).take_while(|row| row.gap <= gap).count()
}

/// The rows from `first` to the next empty line.
fn block(rows: &Rows, first: usize) -> impl Iterator<Item = &Row> {
    let rest = (first + 1..).map_while(|ahead| rows.peek(ahead));
    rows.peek(first).into_iter().chain(rest.take_while(|row| row.gap <= Gap::Line))
}

/// The rows of a board so far.
struct Stack<'a> {
    alphabet: &'a Alphabet,
    symbols: Vec<&'a str>,
    seen: HashSet<&'a str>,
    width: usize,
}

impl<'a> Stack<'a> {
    fn push(&mut self, row: &'a Row) {
        let symbols = self.alphabet.symbols(&row.cells);
        self.width = self.width.max(symbols.len());
        self.seen.extend(&symbols);
        self.symbols.extend(symbols);
    }

    fn continues_with(&self, row: &Row) -> bool {
        if let Alphabet::Labels(_) = self.alphabet {
            return self.has_room_for([row]);
        }
        // A number and a whole board without separators, as in `1 123405`.
        if let [_, run] = self.symbols[..]
            && run.len() >= SMALLEST_GRID
            && is_run_of_cells(run, self.alphabet)
        {
            return false;
        }
        let symbols = self.alphabet.symbols(&row.cells);
        let new = symbols.iter().filter(|symbol| !self.seen.contains(*symbol)).count();
        let is_mostly_new = 2 * new > symbols.len();
        let is_half_new = 2 * new == symbols.len();
        // A size line or a larger board brings new numbers too.
        let starts_another = symbols.len() > self.width || symbols.len() == 1 && self.width > 1;
        let is_whole =
            || self.symbols.len() >= SMALLEST_GRID && self.alphabet.is_whole_board(&self.symbols);
        is_mostly_new && !starts_another || (is_mostly_new || is_half_new) && !is_whole()
    }

    /// Whether all of `rows` could be added without making too many of some label.
    fn has_room_for<'b>(&self, rows: impl IntoIterator<Item = &'b Row>) -> bool {
        let mut symbols = rows.into_iter().flat_map(|row| self.alphabet.symbols(&row.cells));
        match self.alphabet {
            Alphabet::Numbers => symbols.all(|symbol| !self.seen.contains(symbol)),
            // Labels may repeat, so only their number tells. One too many is still this board's.
            Alphabet::Labels(rules) => {
                let room = rules.shape().cells().saturating_sub(self.symbols.len());
                room > 0 && symbols.nth(room + usize::from(rules.columns > 1)).is_none()
            }
        }
    }
}
