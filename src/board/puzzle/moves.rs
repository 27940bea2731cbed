//! Lists the boards that are one move away from a [`Board`]. For the move between two boards, it also gives
//! the cost and the name in a chosen notation, such as the tile's label or a direction.

use super::board::Board;
use super::graph::Grid;
use super::rules::{Moves, NamedMove};
use crate::base::error::Error;
use crate::solver::Notation;

impl Board {
    /// Returns the other boards that are one move away, without duplicates.
    ///
    /// This shares no code with the searches, so it can be used to check their paths.
    pub fn neighbours(&self) -> Vec<Board> {
        let reached: Vec<Board> = match &self.rules.moves {
            Moves::Slide(_) => self.movable_cells().map(|cell| self.slide(cell)).collect(),
            Moves::Permute(moves) => moves.iter().map(|named| self.permute(named)).collect(),
        };
        let mut distinct = Vec::with_capacity(reached.len());
        for board in reached {
            if board != *self && !distinct.contains(&board) {
                distinct.push(board);
            }
        }
        distinct
    }

    /// The name of the move that leads to `next`, or an error if no single move does.
    ///
    /// ```
    /// use hopsearch::{Notation, Puzzle};
    ///
    /// let puzzle: Puzzle = "sliding".parse()?;
    /// let (board, next) = (puzzle.board("1 2 3/4 0 5")?, puzzle.board("1 2 3/4 5 0")?);
    /// assert_eq!(board.name_move(&next, Notation::Tile)?, "5");
    /// assert_eq!(board.name_move(&next, Notation::BlankDirection)?, "R");
    /// assert_eq!(board.name_move(&next, Notation::TileDirection)?, "L");
    /// # Ok::<(), hopsearch::Error>(())
    /// ```
    pub fn name_move(&self, next: &Board, notation: Notation) -> Result<String, Error> {
        self.check_notation(notation)?;
        let name = match &self.rules.moves {
            Moves::Slide(_) => (self.movable_cells().find(|&cell| self.slide(cell) == *next))
                .and_then(|cell| self.name_slide(cell, notation)),
            Moves::Permute(moves) => {
                self.cheapest_named_move(next).map(|number| moves[number].name.as_str())
            }
        };
        name.map(str::to_owned)
            .ok_or_else(|| Error::input(format!("no single move leads from {self} to {next}")))
    }

    /// Checks that this puzzle's moves can be written in `notation`: directions need a grid.
    pub fn check_notation(&self, notation: Notation) -> Result<(), Error> {
        if notation == Notation::Tile || self.grid().is_some() {
            return Ok(());
        }
        Err(Error::unsupported(format!(
            "the `{notation}` notation needs a grid, which {} is not; use `tile`",
            self.rules.name
        )))
    }

    /// The cost of the cheapest move that leads to `next`, which must be one move away.
    pub(crate) fn move_cost(&self, next: &Board) -> f64 {
        match next.blank() {
            _ if self.rules.costs.is_none() => 1.0,
            Some(cell) => self.slide_cost(cell),
            None => self
                .cheapest_named_move(next)
                .map_or(f64::INFINITY, |number| self.named_move_cost(number)),
        }
    }

    /// The cost of moving the tile on `cell` into the blank.
    pub(crate) fn slide_cost(&self, cell: usize) -> f64 {
        self.rules
            .costs
            .as_ref()
            .map_or(1.0, |costs| costs.slide(self.cells[cell], cell, self.blank().unwrap_or(cell)))
    }

    pub(crate) fn named_move_cost(&self, number: usize) -> f64 {
        self.rules.costs.as_ref().map_or(1.0, |costs| costs.named_move(number))
    }

    /// The number of the cheapest named move that leads to `next`. Of equally cheap ones, it is the first.
    fn cheapest_named_move(&self, next: &Board) -> Option<usize> {
        let Moves::Permute(moves) = &self.rules.moves else { return None };
        let leading = (0..moves.len()).filter(|&number| self.permute(&moves[number]) == *next);
        leading.min_by(|&a, &b| self.named_move_cost(a).total_cmp(&self.named_move_cost(b)))
    }

    /// The cells whose tile can move into the blank.
    pub(crate) fn movable_cells(&self) -> impl Iterator<Item = usize> {
        let around = self.rules.graph().zip(self.blank());
        around.into_iter().flat_map(|(graph, blank)| graph.neighbours(blank)).map(|&c| c.into())
    }

    /// The board after the tile on `cell` has moved into the blank.
    pub(crate) fn slide(&self, cell: usize) -> Board {
        let mut next = self.clone();
        next.cells.swap(cell, self.blank().unwrap_or(cell));
        next
    }

    pub(crate) fn permute(&self, named: &NamedMove) -> Board {
        self.with_cells(named.sources.iter().map(|&cell| self.cells[usize::from(cell)]).collect())
    }

    /// The name for moving the tile on `cell`, which is next to the blank.
    pub(crate) fn name_slide(&self, cell: usize, notation: Notation) -> Option<&str> {
        match notation {
            Notation::Tile => Some(self.rules.label(self.cells[cell])),
            Notation::BlankDirection => Some(self.grid()?.direction(self.blank()?, cell)),
            Notation::TileDirection => Some(self.grid()?.direction(cell, self.blank()?)),
        }
    }

    fn grid(&self) -> Option<Grid> {
        self.rules.grid().filter(|_| !self.is_ring())
    }
}
