//! Converts the symbols written on a board, such as `7`, `B` or `_`, to the codes that the puzzle
//! uses, and checks that together they make a board.

use std::sync::Arc;

use crate::base::words::{counted, quote};
use crate::board::puzzle::family::Family;
use crate::board::puzzle::rules::{BLANK, Code, MAX_CELLS, Rules};
use crate::text::escape::from_csv;
use crate::text::plain::characters;

/// The number of cells on a 2x2 board. Where the parser has to guess, it takes fewer cells than
/// this to be only part of a board.
pub(super) const SMALLEST_GRID: usize = 4;

/// In a goal, the symbol that matches any tile or the blank.
pub(crate) const WILDCARD: &str = "?";

/// The symbols that a puzzle's boards are written in.
#[derive(Clone, Debug, Default)]
pub(crate) enum Alphabet {
    /// The blank and the tiles 1, 2, 3…, which may be written as letters.
    #[default]
    Numbers,
    /// Pancakes, which are numbered from 0 or from 1. There is no blank.
    Stack,
    /// The labels of a puzzle file.
    Labels(Arc<Rules>),
}

impl Alphabet {
    pub fn of(family: &Family) -> Self {
        match family {
            Family::File(rules) => Self::Labels(Arc::clone(rules)),
            Family::Pancake(_) => Self::Stack,
            _ => Self::Numbers,
        }
    }

    /// Whether `word` could be one cell of some board.
    pub fn is_symbol(&self, word: &str) -> bool {
        match self {
            Self::Numbers | Self::Stack => {
                word.chars().count() == 1 || number(word).is_some_and(|tile| tile <= MAX_CELLS)
            }
            Self::Labels(rules) => word == WILDCARD || code_of_label(rules, word).is_some(),
        }
    }

    /// How the blank is printed, if there is one.
    pub fn blank(&self) -> Option<&str> {
        match self {
            Self::Numbers => Some("0"),
            Self::Stack => None,
            Self::Labels(rules) => rules.graph().map(|_| rules.label(BLANK)),
        }
    }

    pub fn is_blank(&self, symbol: &str) -> bool {
        match self {
            Self::Numbers => {
                matches!(symbol, "x" | "X" | "_" | "." | "*") || number(symbol) == Some(0)
            }
            Self::Labels(_) | Self::Stack => self.blank() == Some(symbol),
        }
    }

    /// The symbols in a row, without its empty cells. A row that is a single word, such as `123` or
    /// `1-2-3`, is split into characters or at its hyphens.
    pub fn symbols<'a>(&self, cells: &'a [String]) -> Vec<&'a str> {
        let words: Vec<&str> = cells.iter().map(String::as_str).filter(|c| !c.is_empty()).collect();
        match words[..] {
            // In `12,` the empty cell is the blank, so `12` is one tile and not two.
            [word] if cells.len() > 1 && word.len() == 2 && self.is_symbol(word) => words,
            [word] if self.is_hyphenated(word) => word.split('-').take(MAX_CELLS + 1).collect(),
            [word] if !matches!(self, Self::Labels(_)) || !self.is_symbol(word) => {
                characters(word).take(MAX_CELLS + 1).collect()
            }
            _ => words,
        }
    }

    /// Whether hyphens separate the cells of `word`. That takes at least two hyphens, because a
    /// single one may be the blank.
    pub fn is_hyphenated(&self, word: &str) -> bool {
        word.matches('-').nth(1).is_some() && !self.is_symbol(word)
    }

    /// The index of a symbol that must be the blank although it is not a usual way to write one,
    /// such as `nil` in `1 2 nil 3`. The board must have no usual blank, and this must be its only
    /// symbol that is not a number, or else its only one that is neither a number nor a letter.
    pub fn nonstandard_blank(&self, symbols: &[&str]) -> Option<usize> {
        if !matches!(self, Self::Numbers) || symbols.iter().any(|symbol| self.is_blank(symbol)) {
            return None;
        }
        let only = |is_tile: &dyn Fn(&str) -> bool| {
            let mut others = (0..symbols.len()).filter(|&at| !is_tile(symbols[at]));
            others.next().filter(|&at| others.next().is_none() && symbols[at] != WILDCARD)
        };
        only(&|symbol| number(symbol).is_some())
            .or_else(|| only(&|symbol| number(symbol).or(letter(symbol)).is_some()))
    }

    /// Whether `symbols` use each tile exactly once, where a `?` may stand in for any tile. The
    /// board's shape is not checked.
    pub fn is_whole_board(&self, symbols: &[&str]) -> bool {
        let mut symbols = symbols.to_vec();
        self.nonstandard_blank(&symbols).into_iter().for_each(|odd| symbols[odd] = "0");
        (2..=MAX_CELLS).contains(&symbols.len()) && self.codes(&symbols).is_ok()
    }

    /// The code of each cell, or `None` for a wildcard. The error is the index of the first symbol
    /// that is unknown, or is used more often than the puzzle has it.
    pub(super) fn codes(&self, symbols: &[&str]) -> Result<Vec<Option<Code>>, usize> {
        let look_up = self.look_up(symbols);
        let mut left = match self {
            Self::Labels(rules) => rules.copies.clone(),
            _ => vec![1; symbols.len()],
        };
        let mut take = |symbol: &str| {
            let code = look_up(symbol)?;
            left[code] = left[code].checked_sub(1)?;
            Some(Some(code as Code))
        };
        let code =
            |(at, &symbol)| if symbol == WILDCARD { Ok(None) } else { take(symbol).ok_or(at) };
        symbols.iter().enumerate().map(code).collect()
    }

    /// Returns a function that gives the code of a symbol on the board `symbols`.
    fn look_up(&self, symbols: &[&str]) -> impl Fn(&str) -> Option<usize> {
        let has_letters = symbols.iter().any(|s| letter(s).is_some() && !self.is_blank(s));
        // `A` is tile 1 on a board of letters, and tile 10 on one that has numbers too.
        let tile_a = if symbols.iter().any(|s| number(s) > Some(0)) { 10 } else { 1 };
        let (cells, first) = (symbols.len(), usize::from(first_pancake(symbols)));
        move |symbol| match self {
            Self::Numbers => {
                let lettered = letter(symbol).filter(|_| has_letters).map(|index| tile_a + index);
                let tile = lettered.or(number(symbol)).filter(|&tile| tile < cells);
                tile.or(self.is_blank(symbol).then_some(0))
            }
            Self::Stack => {
                let size = number(symbol).or(letter(symbol).map(|index| index + 1))?;
                Some(size - first).filter(|&code| code < cells)
            }
            Self::Labels(rules) => code_of_label(rules, symbol).map(usize::from),
        }
    }

    /// Says what is wrong with the symbol at index `at`, which [`codes`](Self::codes) has refused.
    pub(super) fn fault(&self, symbols: &[&str], at: usize) -> String {
        let (look_up, symbol, cells) = (self.look_up(symbols), symbols[at], symbols.len());
        let (quoted, last) = (quote(symbol), cells - 1);
        let missing = match (0..cells).find(|&t| symbols.iter().all(|s| look_up(s) != Some(t))) {
            None | Some(0) => "the blank (0)".to_owned(),
            Some(tile @ ..=26) if symbols.iter().all(|s| number(s) <= Some(0)) => {
                format!("tile {}", char::from(b'A' + tile as u8 - 1))
            }
            Some(tile) => format!("tile {tile}"),
        };
        match (self, look_up(symbol)) {
            (Self::Numbers, Some(0)) => {
                format!("there is more than one blank, and {missing} is missing")
            }
            (Self::Numbers, Some(_)) => {
                format!("tile {symbol} appears twice, and {missing} is missing")
            }
            (Self::Numbers, None) if !missing.starts_with("tile") => {
                format!("there is no blank; if {quoted} stands for it, write 0 instead")
            }
            (Self::Numbers, None) => format!(
                "{quoted} is not a tile: a board of {} has the blank and tiles 1 to {last}, and \
                 {missing} is missing",
                counted(cells, "cell"),
            ),
            (Self::Stack, Some(_)) => format!("pancake {symbol} appears twice"),
            (Self::Stack, None) => format!(
                "{quoted} is not a pancake: a stack of {cells} has 1 to {cells}, or 0 to {last}"
            ),
            (Self::Labels(rules), Some(code)) => {
                format!("{quoted} appears too often: the puzzle has {} of it", rules.copies[code])
            }
            (Self::Labels(rules), None) => {
                format!("{quoted} is not one of the labels {}", quote(&rules.labels.join(" ")))
            }
        }
    }
}

/// The number of the smallest pancake: 0 if the stack has that, and otherwise 1.
pub(super) fn first_pancake(symbols: &[&str]) -> Code {
    Code::from(symbols.iter().all(|symbol| number(symbol) != Some(0)))
}

/// Looks up a label, as it is or as this program escapes it for a terminal or a spreadsheet.
fn code_of_label(rules: &Rules, word: &str) -> Option<Code> {
    rules.code(word).or_else(|| rules.code(&from_csv(word)))
}

/// Parses a whole number, including the forms that NumPy and spreadsheets write: `7.`, `7.0` and
/// `7.00e+00`.
pub(crate) fn number(word: &str) -> Option<usize> {
    if !word.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let decimal = || {
        let value: f64 = word.parse().ok().filter(|_| word.contains(['.', '+']))?;
        (value.fract() == 0.0).then_some(value as usize)
    };
    word.parse().ok().or_else(decimal)
}

/// The position of a single letter in the English alphabet, where `A` and `a` are 0.
pub(super) fn letter(word: &str) -> Option<usize> {
    match word.as_bytes() {
        [byte] if byte.is_ascii_alphabetic() => Some(usize::from(byte.to_ascii_uppercase() - b'A')),
        _ => None,
    }
}
