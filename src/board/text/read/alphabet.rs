//! Converts the symbols written on a board, such as `7`, `B` or `_`, to the codes that the puzzle
//! uses, and checks that together they make a board.

use std::sync::Arc;

use crate::base::error::Error;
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

/// A cell's symbol and its line number.
pub(super) type Located<'a> = (&'a str, usize);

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
        let mut located: Vec<Located> = symbols.iter().map(|&symbol| (symbol, 0)).collect();
        if let Some(odd) = self.nonstandard_blank(symbols) {
            located[odd].0 = "0";
        }
        (2..=MAX_CELLS).contains(&symbols.len()) && self.codes(&located).is_ok()
    }

    /// The code of each cell, or `None` for a wildcard. Fails if a symbol is unknown, or is used
    /// more often than the puzzle has it. So a result of the right length without wildcards is a
    /// whole board.
    pub(super) fn codes(&self, cells: &[Located]) -> Result<Vec<Option<Code>>, Error> {
        match self {
            Self::Numbers => self.tile_codes(cells),
            Self::Stack => stack_codes(cells),
            Self::Labels(rules) => label_codes(rules, cells),
        }
    }

    fn tile_codes(&self, cells: &[Located]) -> Result<Vec<Option<Code>>, Error> {
        let is_letter = |symbol: &str| letter(symbol).is_some() && !self.is_blank(symbol);
        let has_letters = cells.iter().any(|&(symbol, _)| is_letter(symbol));
        let has_numbers = cells.iter().any(|&(symbol, _)| number(symbol).is_some_and(|n| n > 0));
        // `A` is tile 1 on a board of letters, and tile 10 on one that has numbers too.
        let tile_a = if has_numbers { 10 } else { 1 };
        let tile = |symbol: &str| {
            let lettered = letter(symbol).filter(|_| has_letters).map(|index| tile_a + index);
            let blank = self.is_blank(symbol).then_some(0);
            lettered.or(number(symbol)).filter(|&tile| tile < cells.len()).or(blank)
        };

        let missing = || (0..cells.len()).find(|&t| cells.iter().all(|c| tile(c.0) != Some(t)));
        let mut used = vec![false; cells.len()];
        let mut codes = Vec::with_capacity(cells.len());
        for &(symbol, line) in cells {
            match tile(symbol) {
                None if symbol == WILDCARD => codes.push(None),
                Some(tile) if !used[tile] => {
                    used[tile] = true;
                    codes.push(Some(tile as Code));
                }
                repeated => {
                    let lettered = has_letters && !has_numbers;
                    let missing = missing().map_or_else(String::new, |t| describe(t, lettered));
                    return Err(
                        bad_tile_error(symbol, repeated, &missing, cells.len()).at_line(line)
                    );
                }
            }
        }
        Ok(codes)
    }
}

/// The error for a `symbol` that is not a tile or, if `repeated` is set, that is that tile's second
/// appearance. `missing` describes a tile that the board lacks.
fn bad_tile_error(symbol: &str, repeated: Option<usize>, missing: &str, cells: usize) -> Error {
    let quoted = quote(symbol);
    Error::input(match repeated {
        Some(0) => format!("there is more than one blank, and {missing} is missing"),
        Some(_) => format!("tile {symbol} appears twice, and {missing} is missing"),
        None if missing == describe(0, false) => {
            format!("there is no blank; if {quoted} stands for it, write 0 instead")
        }
        None => format!(
            "{quoted} is not a tile: a board of {} has the blank and tiles 1 to {}, and {missing} \
             is missing",
            counted(cells, "cell"),
            cells - 1
        ),
    })
}

fn describe(tile: usize, lettered: bool) -> String {
    match tile {
        0 => "the blank (0)".to_owned(),
        1..=26 if lettered => format!("tile {}", char::from(b'A' + tile as u8 - 1)),
        _ => format!("tile {tile}"),
    }
}

/// The number of the smallest pancake: 0 if the stack has that, and otherwise 1.
pub(super) fn first_pancake(cells: &[Located]) -> Code {
    Code::from(cells.iter().all(|(symbol, _)| number(symbol) != Some(0)))
}

fn stack_codes(cells: &[Located]) -> Result<Vec<Option<Code>>, Error> {
    let (first, mut used) = (usize::from(first_pancake(cells)), vec![false; cells.len()]);
    let code = |&(symbol, line): &Located| {
        let size = number(symbol).or(letter(symbol).map(|index| index + 1));
        let fault = match size.map(|size| size - first).filter(|&code| code < cells.len()) {
            None if symbol == WILDCARD => return Ok(None),
            Some(code) if !std::mem::replace(&mut used[code], true) => {
                return Ok(Some(code as Code));
            }
            Some(_) => format!("pancake {symbol} appears twice"),
            None => format!(
                "{} is not a pancake: a stack of {count} has 1 to {count}, or 0 to {}",
                quote(symbol),
                cells.len() - 1,
                count = cells.len()
            ),
        };
        Err(Error::input(fault).at_line(line))
    };
    cells.iter().map(code).collect()
}

/// Looks up a label. It may be written as it is, or as this program escapes it for a terminal or a
/// spreadsheet.
fn code_of_label(rules: &Rules, word: &str) -> Option<Code> {
    rules.code(word).or_else(|| rules.code(&from_csv(word)))
}

fn label_codes(rules: &Rules, cells: &[Located]) -> Result<Vec<Option<Code>>, Error> {
    let mut left = rules.copies.clone();
    let mut code_of = |symbol: &str| {
        if symbol == WILDCARD {
            return Ok(None);
        }
        let Some(code) = code_of_label(rules, symbol) else {
            let (symbol, labels) = (quote(symbol), quote(&rules.labels.join(" ")));
            return Err(Error::input(format!("{symbol} is not one of the labels {labels}")));
        };
        let index = usize::from(code);
        left[index] = left[index].checked_sub(1).ok_or_else(|| {
            let (symbol, copies) = (quote(symbol), rules.copies[index]);
            Error::input(format!("{symbol} appears too often: the puzzle has {copies} of it"))
        })?;
        Ok(Some(code))
    };
    cells.iter().map(|&(symbol, line)| code_of(symbol).map_err(|e| e.at_line(line))).collect()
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
