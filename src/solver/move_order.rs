//! Parses and holds the order in which a search tries the four moves of the blank (the empty cell) in a
//! sliding puzzle. `--order UDLR` means up, down, left and then right.

use std::fmt;
use std::str::FromStr;

use crate::base::error::Error;

/// The letters `U`, `D`, `L` and `R`, in the order in which the moves are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MoveOrder([u8; 4]);

impl MoveOrder {
    /// The position of `direction` in the order, counted from 0.
    pub fn rank(self, direction: &str) -> Option<usize> {
        self.0.iter().position(|&letter| direction.as_bytes() == [letter])
    }

    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }
}

impl FromStr for MoveOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = text.replace([',', ' '], "").to_ascii_uppercase();
        let letters = <[u8; 4]>::try_from(letters.as_bytes()).ok();
        letters
            .filter(|letters| b"UDLR".iter().all(|letter| letters.contains(letter)))
            .map(Self)
            .ok_or_else(|| Error::input("give each of U, D, L and R once, as in UDLR"))
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&String::from_utf8_lossy(&self.0))
    }
}
