//! Plays a written list of moves on a board, and explains why a move is illegal if one is.
//!
//! If a puzzle has several tiles with the same label, one written move may lead to several boards.
//! The replay follows all of them at once, like a breadth-first search.

use std::collections::HashMap;

use super::lexer::MoveLexer;
use super::list::{MoveList, WrittenMove};
use crate::base::error::Error;
use crate::base::words::quote;
use crate::board::puzzle::rules::{BLANK, Moves};
use crate::board::puzzle::{Board, Goal};
use crate::solver::Notation;
use crate::text::lines::check_length;

/// The limit on the extra boards that ambiguous moves may add during one replay.
const MAX_BOARDS: usize = 250_000;
/// The limits on the input to [`Board::replay`], which keeps every board along the way.
const MAX_KEPT_MOVES: usize = 100_000;
const MAX_KEPT_BYTES: usize = 1 << 20;

/// Why a replay stopped, and how many moves had been made by then.
pub(super) struct ReplayError {
    pub error: Error,
    pub moves_made: usize,
}

impl Board {
    /// Plays `moves`, and returns the boards from this one to the last.
    ///
    /// Moves are separated by spaces, commas or arrows, or run together where that is unambiguous.
    /// An illegal move is an error that gives its number. The last board need not match `goal`.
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
        check_length(moves.len(), MAX_KEPT_BYTES)?;
        let readings =
            MoveLexer { board: self, max_moves: MAX_KEPT_MOVES }.readings(moves, notation)?;
        let follow = |steps: &MoveList| {
            self.follow(steps, goal, notation, true)
                .map(|(path, _)| path)
                .map_err(|failure| failure.error)
        };
        let solves = |path: &Result<Vec<Board>, Error>| {
            path.as_ref().is_ok_and(|path| path.last().is_some_and(|end| goal.matches(end)))
        };
        let plainest = follow(&readings[0]);
        if solves(&plainest) {
            plainest
        } else {
            readings[1..].iter().map(follow).find(solves).unwrap_or(plainest)
        }
    }

    /// Plays `steps`, and returns the boards from this one to the last, or only the last if
    /// `keeps_path` is false. It also returns their cost. If the moves are ambiguous, the cheapest
    /// path that ends on `goal` is preferred.
    ///
    /// In a move such as `5U`, the direction is the blank's if `notation` is `BlankDirection`, and
    /// otherwise the tile's.
    pub(super) fn follow(
        &self,
        steps: &MoveList,
        goal: &Goal,
        notation: Notation,
        keeps_path: bool,
    ) -> Result<(Vec<Board>, f64), ReplayError> {
        // Each board is stored with the index of its parent and its cost. The boards from index `latest` on are
        // those that the moves so far can lead to.
        let mut tree: Vec<(Board, Option<usize>, f64)> = vec![(self.clone(), None, 0.0)];
        let (mut latest, mut extra_readings) = (0, 0);
        let mut seen = HashMap::new();
        for (moves_made, step) in steps.iter().enumerate() {
            let end = tree.len();
            seen.clear();
            for parent in latest..end {
                for (board, cost) in tree[parent].0.play(step, notation) {
                    let reached =
                        (board, Some(parent).filter(|_| keeps_path), tree[parent].2 + cost);
                    let at = if end == latest + 1 {
                        tree.len()
                    } else {
                        *seen.entry(reached.0.cells.clone()).or_insert(tree.len())
                    };
                    match tree.get_mut(at) {
                        Some(known) if reached.2 < known.2 => *known = reached,
                        Some(_) => {}
                        None => tree.push(reached),
                    }
                }
                if extra_readings + tree.len() - end > MAX_BOARDS {
                    return Err(ReplayError { error: too_many_readings(), moves_made });
                }
            }
            if tree.len() == end {
                let word = quote(&[step.word, step.direction.unwrap_or_default()].concat());
                let why = tree[latest].0.why_illegal(step, notation);
                return Err(ReplayError {
                    error: Error::input(format!("move {}, {word}: {why}", moves_made + 1)),
                    moves_made,
                });
            }
            extra_readings += tree.len() - end - 1;
            latest = if keeps_path { end } else { 0 };
            tree.drain(..end - latest);
        }

        let last = (latest..tree.len())
            .filter(|&end| goal.matches(&tree[end].0))
            .min_by(|&a, &b| tree[a].2.total_cmp(&tree[b].2))
            .unwrap_or(latest);
        let backwards = std::iter::successors(Some(last), |&index| tree[index].1);
        let mut path: Vec<Board> = backwards.map(|index| tree[index].0.clone()).collect();
        path.reverse();
        Ok((path, tree[last].2))
    }

    /// The boards that one written move can lead to, with their costs. There are none if the move is illegal.
    fn play(
        &self,
        WrittenMove { word, direction }: WrittenMove,
        notation: Notation,
    ) -> Vec<(Board, f64)> {
        if let Moves::Permute(moves) = &self.rules.moves {
            let named = moves.iter().enumerate().filter(|(_, named)| named.name == word);
            return named
                .map(|(number, named)| (self.permute(named), self.named_move_cost(number)))
                .collect();
        }
        let (of_word, of_direction) = match (direction, notation) {
            (None, _) => (notation, notation),
            (Some(_), Notation::BlankDirection) => (Notation::Tile, notation),
            (Some(_), _) => (Notation::Tile, Notation::TileDirection),
        };
        let with_place =
            word.rsplit_once('@').and_then(|(label, cell)| Some((label, cell.parse().ok()?)));
        let is_named = |cell: usize| {
            self.name_slide(cell, of_word)
                .is_some_and(|name| name == word || with_place == Some((name, cell)))
        };
        self.movable_cells()
            .filter(|&cell| {
                is_named(cell)
                    && direction.is_none_or(|way| self.name_slide(cell, of_direction) == Some(way))
            })
            .map(|cell| (self.slide(cell), self.slide_cost(cell)))
            .collect()
    }

    /// Splits `W@3` into the label `W` and the cell 3. Any other word is returned with no cell.
    fn split_label_and_cell<'a>(&self, word: &'a str) -> (&'a str, Option<usize>) {
        let split = word.rsplit_once('@').filter(|_| self.rules.code(word).is_none());
        split
            .and_then(|(label, cell)| Some((label, Some(cell.parse().ok()?))))
            .unwrap_or((word, None))
    }

    fn why_illegal(
        &self,
        WrittenMove { word, direction }: WrittenMove,
        notation: Notation,
    ) -> String {
        if direction.is_some() {
            let tile = WrittenMove::new(word);
            return match self.play(tile, Notation::Tile).is_empty() {
                true => self.why_illegal(tile, Notation::Tile),
                false => format!("that tile does not go that way on {self}"),
            };
        }
        if let Moves::Permute(moves) = &self.rules.moves {
            let names: Vec<&str> = moves.iter().map(|named| named.name.as_str()).collect();
            return format!("there is no such move; the moves are {}", quote(&names.join(" ")));
        }
        let is_direction = word.chars().all(|letter| "UDLRudlr".contains(letter));
        let (label, place) = self.split_label_and_cell(word);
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
