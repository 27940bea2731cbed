//! The `misplaced` and `gap` heuristics, for puzzles without a blank whose moves have different costs. Both
//! count the *pairs* that a board has and no goal has: a cell and its label for `misplaced`, and two
//! neighbouring labels for `gap`.
//!
//! The cost of a path can be added up by thresholds. If the moves cost 2, 3 or 5, it is 2 for every move,
//! plus 1 for each that costs at least 3, plus 2 for each that costs at least 5. For each threshold, some
//! pairs are out of reach of all the cheaper moves. Only a dearer move can repair those, so the unweighted
//! heuristic on those pairs alone is a lower bound on the number of dearer moves.
//!
//! If a pancake flip costs the number of pancakes that it turns over, for example, a wrong pair of neighbours
//! just below the fifth pancake needs a flip that costs five or more.

use std::collections::BTreeSet;

use super::pairs::{Pair, Pairs, most_parted};
use crate::base::cost::Cost;
use crate::board::puzzle::packed::Packed;
use crate::board::puzzle::rules::NamedMove;
use crate::engine::Estimator;

/// With more different costs than this, only some of them are thresholds.
const MOST_THRESHOLDS: usize = 32;

pub(crate) struct WeightedPairs {
    unweighted: Pairs,
    /// From the highest threshold to the lowest.
    thresholds: Vec<Threshold>,
}

struct Threshold {
    /// How far it lies above the one below it.
    rise: Cost,
    /// The pairs that count from this threshold down.
    new_pairs: Vec<Pair>,
    divisor: u32,
}

impl WeightedPairs {
    pub fn new(unweighted: Pairs, moves: &[NamedMove], ticks: &[Cost]) -> Self {
        let costs = BTreeSet::from_iter(ticks.iter().copied());
        let (mut pairs, mut below) = (BTreeSet::from_iter(unweighted.pairs.iter().copied()), 0);
        let mut thresholds: Vec<Threshold> = Vec::new();
        for &cost in costs.iter().step_by(costs.len().div_ceil(MOST_THRESHOLDS)) {
            // Drop pairs until the cheaper moves only shuffle those that are left among themselves.
            let cheaper = || moves.iter().zip(ticks).filter(|&(_, &ticks)| ticks < cost);
            while let Some(&pair) = pairs
                .iter()
                .find(|pair| cheaper().any(|(named, _)| !pairs.contains(&pair.before(named))))
            {
                pairs.remove(&pair);
            }
            if let Some(lower) = thresholds.last_mut() {
                lower.new_pairs.retain(|pair| !pairs.contains(pair));
            }
            let new_pairs = Vec::from_iter(pairs.iter().copied());
            thresholds.push(Threshold {
                rise: cost - below,
                divisor: most_parted(moves, &new_pairs),
                new_pairs,
            });
            below = cost;
        }
        thresholds.reverse();
        Self { unweighted, thresholds }
    }
}

impl<B: Packed> Estimator<B> for WeightedPairs {
    type Value = Cost;
    type Lookups = ();
    const NEEDS_COSTS: bool = true;

    fn evaluate(&self, board: &B) -> Cost {
        let (mut wrong, mut cost) = (0, 0);
        for Threshold { rise, new_pairs, divisor } in &self.thresholds {
            wrong += self.unweighted.count_wrong(board, new_pairs);
            cost += rise * Cost::from(wrong.div_ceil(*divisor));
        }
        cost
    }

    fn cost(&self, &cost: &Cost) -> Cost {
        cost
    }
}
