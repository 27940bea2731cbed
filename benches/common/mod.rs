//! Puzzles for the `pathfinding` crate, the *peer* that the benchmarks compare hopsearch with. To
//! be fair to it, a board is packed into a `u64` as in hopsearch, and no state needs an allocation.

use hopsearch::{Board, Goal, Puzzle};

/// A board and its goal, for hopsearch and for the peer.
pub struct Case {
    pub start: Board,
    pub goal: Goal,
    pub packed_start: u64,
    pub packed_goal: u64,
    /// For each cell of the blank, the bit offsets of the tiles that can move into it.
    neighbours: Vec<Vec<u32>>,
}

fn pack(board: &Board) -> u64 {
    board
        .labels()
        .enumerate()
        .map(|(cell, label)| label.parse::<u64>().expect("a numbered tile") << (4 * cell))
        .sum()
}

impl Case {
    /// Sets up `puzzle` from `start`, or from the puzzle's default start if that is `None`.
    pub fn new(puzzle: &str, start: Option<&str>) -> Self {
        let puzzle: Puzzle = puzzle.parse().expect("a built-in puzzle");
        let start =
            start.map_or_else(|| puzzle.start(), |text| puzzle.board(text)).expect("a valid board");
        let goal = puzzle.goal(&start, None).expect("a default goal");
        let (cells, columns) = (start.labels().len(), start.columns());
        let is_joined = |a: usize, b: usize| match start.is_ring() {
            true => matches!(a.abs_diff(b).min(cells - a.abs_diff(b)), 1 | 2),
            false => (a / columns).abs_diff(b / columns) + (a % columns).abs_diff(b % columns) == 1,
        };
        let neighbours = (0..cells)
            .map(|a| (0..cells).filter(|&b| is_joined(a, b)).map(|b| 4 * b as u32).collect())
            .collect();
        Self {
            packed_start: pack(&start),
            packed_goal: pack(&goal.board().expect("a whole goal")),
            start,
            goal,
            neighbours,
        }
    }

    #[inline]
    pub fn successors(&self, board: u64) -> impl Iterator<Item = u64> {
        const ONES: u64 = u64::MAX / 15;
        let blank = (board.wrapping_sub(ONES) & !board & ONES << 3).trailing_zeros() - 3;
        self.neighbours[blank as usize / 4].iter().map(move |&from| {
            let tile = board >> from & 15;
            board ^ tile << from ^ tile << blank
        })
    }

    /// The successors, where a move costs the number of its tile.
    #[inline]
    pub fn heavy_moves(&self, board: u64) -> impl Iterator<Item = (u64, u32)> {
        self.successors(board).map(move |next| {
            (next, ((board ^ next) >> ((board ^ next).trailing_zeros() & !3) & 15) as u32)
        })
    }

    /// The weighted Manhattan distance to the goal.
    pub fn heavy_distance(&self) -> impl Fn(&u64) -> u32 + use<> {
        let (cells, columns) = (self.neighbours.len(), self.start.columns());
        let mut table = [[0; 16]; 16];
        for (home, cell) in (0..cells).flat_map(|home| (0..cells).map(move |cell| (home, cell))) {
            let tile = (self.packed_goal >> (4 * home) & 15) as usize;
            table[cell][tile] = (tile
                * ((home / columns).abs_diff(cell / columns)
                    + (home % columns).abs_diff(cell % columns)))
                as u32;
        }
        move |board| (0..16).map(|cell| table[cell][(board >> (4 * cell) & 15) as usize]).sum()
    }

    /// The length of the solution that the peer's `bfs` finds.
    pub fn peer_bfs(&self) -> Option<usize> {
        let path = pathfinding::prelude::bfs(
            &self.packed_start,
            |&board| self.successors(board),
            |&board| board == self.packed_goal,
        );
        path.map(|path| path.len() - 1)
    }

    /// The length of the solution that the peer's `bfs_bidirectional` finds.
    pub fn peer_bidirectional(&self) -> Option<usize> {
        let successors = |&board: &u64| self.successors(board);
        let path = pathfinding::prelude::bfs_bidirectional(
            &self.packed_start,
            &self.packed_goal,
            successors,
            successors,
        );
        path.map(|path| path.len() - 1)
    }
}
