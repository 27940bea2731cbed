//! An oracle that shares no code with the crate: puzzles as lists of edges or permutations over
//! plain strings, and the simplest breadth-first search.
#![allow(dead_code, reason = "each test file uses its own part")]

#[cfg(feature = "cli")]
pub mod census;
#[cfg(feature = "cli")]
pub mod cli;
pub mod dijkstra;

use std::collections::{HashSet, VecDeque};

use foldhash::HashMap;

use hopsearch::{Board, Goal, Puzzle};
use proptest::prelude::Rng as _;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub type Labels = Vec<String>;

pub fn labels(board: impl ToString) -> Labels {
    board.to_string().split([' ', '/']).map(String::from).collect()
}

pub fn task(puzzle: &str, start: &str, goal: Option<&str>) -> (Board, Goal) {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    let start = puzzle.board(start).unwrap();
    let goal = puzzle.goal(&start, goal).unwrap();
    (start, goal)
}

pub fn with_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

pub enum Oracle {
    /// The blank is `0`.
    Slide(Vec<(usize, usize)>),
    Permute(Vec<Vec<usize>>),
}

impl Oracle {
    pub fn grid(rows: usize, columns: usize) -> Self {
        let across = (0..rows * columns)
            .filter(|cell| (cell + 1) % columns != 0)
            .map(|cell| (cell, cell + 1));
        let down = (columns..rows * columns).map(|cell| (cell - columns, cell));
        Self::Slide(across.chain(down).collect())
    }

    pub fn ring(plates: usize) -> Self {
        Self::Slide(
            (0..plates)
                .flat_map(|plate| [1, 2].map(|jump| (plate, (plate + jump) % plates)))
                .collect(),
        )
    }

    pub fn neighbours(&self, board: &Labels) -> Vec<Labels> {
        let mut boards: Vec<Labels> = match self {
            Self::Permute(moves) => moves
                .iter()
                .map(|sources| sources.iter().map(|&cell| board[cell].clone()).collect())
                .collect(),
            Self::Slide(edges) => {
                let swapped = |&(a, b): &(usize, usize)| {
                    let mut next = board.clone();
                    next.swap(a, b);
                    next
                };
                edges
                    .iter()
                    .filter(|&&(a, b)| board[a] == "0" || board[b] == "0")
                    .map(swapped)
                    .collect()
            }
        };
        boards.sort();
        boards.dedup();
        boards
    }

    /// Each reachable board's distance from `start`, and the number of shortest ways to it.
    pub fn explore(&self, start: Labels) -> HashMap<Labels, (usize, u128)> {
        let mut reached = HashMap::from_iter([(start.clone(), (0, 1))]);
        let mut queue = VecDeque::from([start]);
        while let Some(board) = queue.pop_front() {
            let (depth, ways) = reached[&board];
            for next in self.neighbours(&board) {
                let entry = reached.entry(next.clone()).or_insert_with(|| {
                    queue.push_back(next);
                    (depth + 1, 0)
                });
                if entry.0 == depth + 1 {
                    entry.1 += ways;
                }
            }
        }
        reached
    }

    /// The boards at each depth from `start`.
    pub fn levels(&self, start: Labels) -> Vec<HashSet<Labels>> {
        let mut levels = Vec::new();
        for (board, (depth, _)) in self.explore(start) {
            levels.resize(levels.len().max(depth + 1), HashSet::new());
            levels[depth].insert(board);
        }
        levels
    }

    /// The shortest length to `goal`, and the number of solutions that long.
    pub fn solve(&self, start: impl ToString, goal: &Goal) -> Option<(usize, u128)> {
        let goal = labels(goal);
        let ends: Vec<_> = self
            .explore(labels(start))
            .into_iter()
            .filter(|(board, _)| matches(board, &goal))
            .map(|(_, end)| end)
            .collect();
        let length = ends.iter().map(|end| end.0).min()?;
        Some((length, ends.iter().filter(|end| end.0 == length).map(|end| end.1).sum()))
    }

    pub fn assert_replays(&self, path: &[Board], start: &Board, goal: &Goal) {
        let path: Vec<Labels> = path.iter().map(labels).collect();
        assert_eq!(path[0], labels(start));
        assert!(matches(&path[path.len() - 1], &labels(goal)), "{path:?} does not end at {goal}");
        for step in path.windows(2) {
            assert!(self.neighbours(&step[0]).contains(&step[1]), "no move joins {step:?}");
        }
    }
}

fn matches(board: &Labels, goal: &Labels) -> bool {
    board.iter().zip(goal).all(|(have, want)| want == "?" || have == want)
}

/// Seeded chance.
pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u8) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &[seed; 32]))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    pub fn shuffled<T>(&mut self, items: impl IntoIterator<Item = T>) -> Vec<T> {
        let mut items: Vec<T> = items.into_iter().collect();
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }

    /// Often of only a few cells, so that the moves make a small group.
    fn rearrangement(&mut self, cells: usize) -> Vec<usize> {
        let mut moved = self.shuffled(0..cells);
        moved.truncate([2, 3, 4, cells, cells, cells][self.below(6)]);
        let mut sources: Vec<usize> = (0..cells).collect();
        for (&cell, source) in moved.iter().zip(self.shuffled(moved.clone())) {
            sources[cell] = source;
        }
        sources
    }

    /// A puzzle file of `cells` cells: any graph or any moves, labels that may repeat, and a goal
    /// that may have open cells or be out of reach.
    pub fn puzzle(&mut self, cells: usize, kinds: usize, slides: bool) -> RandomPuzzle {
        let distinct = kinds + 1 >= cells;
        let tiles: Vec<usize> = (0..cells)
            .map(|cell| if distinct || cell == 0 { cell } else { 1 + self.below(kinds) })
            .collect();
        let start = self.shuffled(tiles.iter().map(usize::to_string));
        let mut goal = self.shuffled(start.clone());
        for _ in 0..[0, 0, cells.min(6)][self.below(3)] {
            goal[self.below(cells)] = "?".into();
        }
        let (oracle, rules) = if slides {
            let chain = (1..cells)
                .map(|cell| (cell - 1 - self.below(cell.min(2)), cell))
                .collect::<Vec<_>>();
            let mut edges = self.shuffled(chain);
            edges.truncate((cells - [1, 1, 1, 2][self.below(4)]).max(1));
            edges.extend(
                (0..self.below(5))
                    .map(|_| (self.below(cells), self.below(cells)))
                    .filter(|(a, b)| a != b),
            );
            let text = format!(
                "[slide]\nedges = {:?}",
                edges.iter().map(|&(a, b)| [a, b]).collect::<Vec<_>>()
            );
            (Oracle::Slide(edges), text)
        } else {
            let mut moves: Vec<Vec<usize>> =
                (0..=self.below(3)).map(|_| self.rearrangement(cells)).collect();
            if self.below(2) == 0 {
                let inverse = |sources: &Vec<usize>| {
                    (0..cells)
                        .flat_map(|cell| sources.iter().position(|&source| source == cell))
                        .collect()
                };
                moves.extend(moves.iter().map(inverse).collect::<Vec<_>>());
            }
            let lines: Vec<String> = moves
                .iter()
                .enumerate()
                .map(|(name, sources)| format!("M{name} = {sources:?}"))
                .collect();
            (Oracle::Permute(moves), format!("[moves]\n{}", lines.join("\n")))
        };
        let text =
            format!("start = \"{}\"\ngoal = \"{}\"\n{rules}", start.join(" "), goal.join(" "));
        let puzzle = Puzzle::from_toml("random.toml", text.as_bytes())
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let start = puzzle.start().unwrap();
        RandomPuzzle { goal: puzzle.goal(&start, None).unwrap(), start, oracle, text }
    }
}

pub struct RandomPuzzle {
    pub start: Board,
    pub goal: Goal,
    pub oracle: Oracle,
    pub text: String,
}

/// The rows of a table in `tests/fixtures/cases`, below its header.
pub fn cases(table: &str) -> impl Iterator<Item = Vec<&str>> {
    table.lines().skip(1).map(|line| line.split('\t').collect())
}
