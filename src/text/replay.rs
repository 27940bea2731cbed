//! Playing a written list of moves.

use foldhash::HashSet;

use super::move_list;
use crate::base::error::Error;
use crate::base::words::quote;
use crate::puzzle::board::{Board, Goal};
use crate::puzzle::moves::Notation;
use crate::puzzle::rules::{BLANK, Moves};

/// The most boards held over all readings of a list in which labels repeat.
const MAX_BOARDS: usize = 250_000;

impl Board {
    /// Plays `moves`, and returns the boards from this one to the last.
    ///
    /// Moves are parted by spaces, commas or arrows, or run together where that is unambiguous. An
    /// illegal one is an error that gives its number. The last board need not match `goal`.
    ///
    /// Where labels repeat, a label may name several tiles. Every reading is followed, and one that
    /// ends on `goal` is preferred. `W@3` names the `W` on cell 3, counted from 0.
    ///
    /// ```
    /// use hopsearch::{Notation, Puzzle};
    ///
    /// let puzzle: Puzzle = "sliding".parse()?;
    /// let start = puzzle.board("1 2 3/4 0 6/7 5 8")?;
    /// let goal = puzzle.goal(&start, None)?;
    /// let path = start.replay("5, 8", &goal, Notation::Tile)?;
    /// assert!(goal.matches(&path[2]));
    /// assert_eq!(start.replay("dr", &goal, Notation::BlankDirection)?, path);
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn replay(
        &self,
        moves: &str,
        goal: &Goal,
        notation: Notation,
    ) -> Result<Vec<Board>, Error> {
        self.check_notation(notation)?;
        // Each board with the index of the one before it. Those from `latest` on end a reading.
        let mut tree: Vec<(Board, Option<usize>)> = vec![(self.clone(), None)];
        let mut latest = 0;
        for (index, word) in move_list::split(moves, self, notation)?.iter().enumerate() {
            let end = tree.len();
            let mut seen = HashSet::default();
            for parent in latest..end {
                let boards = tree[parent].0.play(word, notation).into_iter();
                let new = boards.filter(|board| seen.insert(board.cells.clone()));
                tree.extend(new.map(|board| (board, Some(parent))));
                if tree.len() > MAX_BOARDS {
                    return Err(too_many_readings());
                }
            }
            if tree.len() == end {
                let (number, why) = (index + 1, tree[latest].0.why_illegal(word, notation));
                return Err(Error::input(format!("move {number}, {}: {why}", quote(word))));
            }
            latest = end;
        }

        let last = (latest..tree.len()).find(|&end| goal.matches(&tree[end].0)).unwrap_or(latest);
        let backwards = std::iter::successors(Some(last), |&index| tree[index].1);
        let mut path: Vec<Board> = backwards.map(|index| tree[index].0.clone()).collect();
        path.reverse();
        Ok(path)
    }

    /// The boards that `word` can lead to.
    fn play(&self, word: &str, notation: Notation) -> Vec<Board> {
        if let Moves::Permute(moves) = &self.rules.moves {
            return moves.iter().filter(|m| m.name == word).map(|m| self.permute(m)).collect();
        }
        let (name, place) = self.split_place(word);
        self.movable_cells()
            .filter(|&cell| place.is_none_or(|place| place == cell))
            .filter(|&cell| self.name_slide(cell, notation) == Some(name))
            .map(|cell| self.slide(cell))
            .collect()
    }

    /// `W@3` as its label and cell.
    fn split_place<'a>(&self, word: &'a str) -> (&'a str, Option<usize>) {
        let split = word.rsplit_once('@').filter(|_| self.rules.code(word).is_none());
        split
            .and_then(|(label, cell)| Some((label, Some(cell.parse().ok()?))))
            .unwrap_or((word, None))
    }

    fn why_illegal(&self, word: &str, notation: Notation) -> String {
        if let Moves::Permute(moves) = &self.rules.moves {
            let names: Vec<&str> = moves.iter().map(|named| named.name.as_str()).collect();
            return format!("there is no such move; the moves are {}", quote(&names.join(" ")));
        }
        let is_direction = word.chars().all(|letter| "UDLRudlr".contains(letter));
        let (label, place) = self.split_place(word);
        match (notation, self.rules.code(label), place) {
            (Notation::Tile, None, _) if is_direction => {
                "there is no such tile; for directions, choose the notation `blank-direction` or \
                 `tile-direction`"
                    .to_owned()
            }
            (Notation::Tile, None, _) => "there is no such tile".to_owned(),
            (Notation::Tile, Some(BLANK), _) => {
                "that is the blank; name the tile that moves into it".to_owned()
            }
            (Notation::Tile, code, Some(cell)) if self.cells.get(cell).copied() != code => {
                format!("that tile is not on cell {cell} of {self}")
            }
            (Notation::Tile, ..) => format!("that tile cannot reach the blank on {self}"),
            _ if !is_direction => "that is not a direction; write U, D, L or R".to_owned(),
            (Notation::BlankDirection, ..) => format!("the blank would leave the board {self}"),
            (Notation::TileDirection, ..) => format!("no tile can move that way on {self}"),
        }
    }
}

fn too_many_readings() -> Error {
    Error::unsupported(
        "with repeated labels these moves can be read in too many ways; give each tile's cell, as \
         in `W@3`",
    )
}
