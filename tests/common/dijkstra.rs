//! An oracle for moves with costs, which it counts in hundredths. It shares no code with the crate.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};

use hopsearch::Puzzle;

use super::{Dice, Labels, Oracle, RandomPuzzle, labels, matches};

/// The costs that random puzzles draw from, in hundredths: whole, decimal, and with zeros.
pub const PRICE_LISTS: [&[u64]; 3] =
    [&[100, 200, 300, 700], &[10, 20, 30, 141, 99], &[0, 0, 100, 250]];

/// The least cost from `start` to each state that it can reach.
pub fn dijkstra<S: Clone + Ord + std::hash::Hash>(
    start: S,
    moves: impl Fn(&S) -> Vec<(S, u64)>,
) -> HashMap<S, u64> {
    let (mut settled, mut open) = (HashMap::new(), BTreeSet::from([(0, start)]));
    while let Some((cost, state)) = open.pop_first() {
        if let Entry::Vacant(new) = settled.entry(state) {
            open.extend(moves(new.key()).into_iter().map(|(next, price)| (cost + price, next)));
            new.insert(cost);
        }
    }
    settled
}

pub struct PricedPuzzle {
    pub puzzle: RandomPuzzle,
    /// By edge, or by named move.
    prices: Vec<u64>,
    /// A whole factor for each label that slides.
    factors: HashMap<String, u64>,
}

impl PricedPuzzle {
    /// Gives the moves of `plain` random costs from `list`.
    pub fn new(plain: RandomPuzzle, list: &[u64], dice: &mut Dice) -> Self {
        let count = match &plain.oracle {
            Oracle::Slide(edges) => edges.len(),
            Oracle::Permute(moves) => moves.len(),
        };
        let prices: Vec<u64> = (0..count).map(|_| list[dice.below(list.len())]).collect();
        let written = Vec::from_iter(prices.iter().map(|&price| price as f64 / 100.0));
        let (mut text, mut factors) = (plain.text, HashMap::new());
        if let Oracle::Slide(_) = plain.oracle {
            text += &format!("\ncosts = {written:?}\n[costs]");
            for label in
                BTreeSet::from_iter(labels(&plain.start)).into_iter().filter(|label| label != "0")
            {
                factors.insert(label.clone(), 1 + dice.below(3) as u64);
                text += &format!("\n{label} = {}", factors[&label]);
            }
        } else {
            text += "\n[costs]";
            written
                .iter()
                .enumerate()
                .for_each(|(name, cost)| text += &format!("\nM{name} = {cost}"));
        }
        let puzzle = Puzzle::from_toml("priced.toml", text.as_bytes())
            .unwrap_or_else(|error| panic!("{error}\n{text}"));
        let start = puzzle.start().unwrap();
        let goal = puzzle.goal(&start, None).unwrap();
        Self { puzzle: RandomPuzzle { start, goal, oracle: plain.oracle, text }, prices, factors }
    }

    pub fn moves(&self, board: &Labels) -> Vec<(Labels, u64)> {
        match &self.puzzle.oracle {
            Oracle::Permute(moves) => {
                let moved = moves
                    .iter()
                    .map(|sources| sources.iter().map(|&cell| board[cell].clone()).collect());
                moved.zip(self.prices.iter().copied()).collect()
            }
            Oracle::Slide(edges) => {
                let slide = |(&(a, b), price): (&(usize, usize), &u64)| {
                    let tile =
                        [(a, b), (b, a)].into_iter().find(|&(blank, _)| board[blank] == "0")?.1;
                    let mut next = board.clone();
                    next.swap(a, b);
                    Some((next, price * self.factors[&board[tile]]))
                };
                edges.iter().zip(&self.prices).filter_map(slide).collect()
            }
        }
    }

    pub fn is_goal(&self, board: &Labels) -> bool {
        matches(board, &labels(&self.puzzle.goal))
    }

    pub fn least_cost(&self) -> Option<u64> {
        let costs = dijkstra(labels(&self.puzzle.start), |board| self.moves(board));
        costs.into_iter().filter(|(board, _)| self.is_goal(board)).map(|(_, cost)| cost).min()
    }

    pub fn cost_of(&self, path: &[impl ToString]) -> u64 {
        let price = |step: &[_]| {
            let [from, to] = [0, 1].map(|end| labels(ToString::to_string(&step[end])));
            self.moves(&from)
                .into_iter()
                .filter(|(next, _)| *next == to)
                .map(|(_, price)| price)
                .min()
                .unwrap()
        };
        path.windows(2).map(price).sum()
    }
}
