//! A path that has been replayed. Its boards and moves are spelled out only as they are written,
//! since a long path as text would take several times its own memory.

use std::fmt;

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::base::error::Error;
use crate::board::puzzle::{Board, BoardInstance};
use crate::solver::Notation;

pub(crate) struct Route {
    boards: Vec<Board>,
    notation: Notation,
}

impl Route {
    /// Fails unless each board is one move from the last, from the start to the goal. This shares no
    /// code with the searches.
    pub fn replayed(
        BoardInstance { start, goal }: &BoardInstance,
        boards: Vec<Board>,
        notation: Notation,
    ) -> Result<Self, Error> {
        if boards.first() != Some(start) || !boards.last().is_some_and(|last| goal.matches(last)) {
            return Err(Error::input("it does not join the start to the goal"));
        }
        boards.windows(2).try_for_each(|step| step[0].name_move(&step[1], notation).map(drop))?;
        Ok(Self { boards, notation })
    }

    pub fn boards(&self) -> &[Board] {
        &self.boards
    }

    pub fn moves(&self) -> impl Iterator<Item = String> {
        self.boards
            .windows(2)
            .map(|step| step[0].name_move(&step[1], self.notation).unwrap_or_default())
    }

    /// The moves, each with its tile's cell, as in `W@3`, where its label could name another tile too.
    pub fn unambiguous_moves(&self) -> impl Iterator<Item = String> {
        self.boards.windows(2).zip(self.moves()).map(|(step, name)| {
            let is_namesake = |other: &Board| {
                *other != step[1]
                    && step[0].name_move(other, self.notation).is_ok_and(|other| other == name)
            };
            match step[1]
                .blank()
                .filter(|_| self.has_namesakes() && step[0].neighbours().iter().any(is_namesake))
            {
                Some(cell) => format!("{name}@{cell}"),
                None => name,
            }
        })
    }

    fn has_namesakes(&self) -> bool {
        self.boards[0].rules.has_blank() && !self.boards[0].rules.has_distinct_labels()
    }
}

/// The unambiguous moves, parted by spaces.
impl fmt::Display for Route {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut moves = self.unambiguous_moves().enumerate();
        moves.try_for_each(|(index, name)| {
            write!(formatter, "{}{name}", if index == 0 { "" } else { " " })
        })
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        struct Lazy<F>(F);
        impl<I: Iterator<Item = String>, F: Fn() -> I> Serialize for Lazy<F> {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                out.collect_seq(self.0())
            }
        }
        let mut fields = out.serialize_map(None)?;
        fields.serialize_entry("path", &Lazy(|| self.boards.iter().map(Board::to_string)))?;
        fields.serialize_entry("moves", &Lazy(|| self.moves()))?;
        if self.has_namesakes() {
            fields.serialize_entry("unambiguous_moves", &Lazy(|| self.unambiguous_moves()))?;
        }
        fields.end()
    }
}
