//! The settings that only some search algorithms take, such as the weight W in A*'s f = g + W·h, the number
//! of states that beam search keeps of each level, and the rule for breaking ties.

use super::move_order::MoveOrder;
use super::switch::Switch;
use crate::algo::best_first::Variant;
use crate::algo::dfs::GoalTest;
use crate::algo::ties::Ties;

/// The largest weight for A*. At this weight it is already the same as greedy search.
pub(crate) const MAX_WEIGHT: f64 = 1e6;
pub(crate) const DEFAULT_WIDTH: usize = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tuning {
    pub weight: Option<f64>,
    pub width: Option<usize>,
    pub order: Option<MoveOrder>,
    pub goal_test: Option<GoalTest>,
    pub ties: Option<Ties>,
    pub pruning: Option<Switch>,
    pub is_tree: bool,
    pub is_traced: bool,
}

/// A setting or a task that only some strategies accept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Setting {
    Heuristic,
    Weight,
    Width,
    /// An order of moves or a trace. Both need a search that makes one expansion at a time.
    Steps,
    GoalTest,
    Ties,
    Tree,
    /// Move pruning and lookahead.
    Pruning,
    /// A census, which counts the states at each depth.
    Census,
    /// It minimises the cost of the path, and not the number of its moves.
    Costs,
}

impl Tuning {
    pub(super) fn variant(self) -> Variant {
        Variant { ties: self.ties, is_tree: self.is_tree }
    }

    /// The settings that are given, with the names of their options.
    pub fn given(self) -> impl Iterator<Item = (Setting, &'static str)> {
        let settings = [
            (self.weight.is_some(), Setting::Weight, "weight"),
            (self.width.is_some(), Setting::Width, "width"),
            (self.order.is_some(), Setting::Steps, "order"),
            (self.is_traced, Setting::Steps, "trace"),
            (self.goal_test.is_some(), Setting::GoalTest, "goal-test"),
            (self.ties.is_some(), Setting::Ties, "ties"),
            (self.is_tree, Setting::Tree, "tree"),
            (self.pruning.is_some(), Setting::Pruning, "pruning"),
        ];
        settings
            .into_iter()
            .filter_map(|(is_given, setting, name)| is_given.then_some((setting, name)))
    }

    /// Drops the settings for which `is_taken` is false.
    pub fn only(self, is_taken: impl Fn(Setting) -> bool) -> Self {
        Self {
            weight: self.weight.filter(|_| is_taken(Setting::Weight)),
            width: self.width.filter(|_| is_taken(Setting::Width)),
            order: self.order.filter(|_| is_taken(Setting::Steps)),
            goal_test: self.goal_test.filter(|_| is_taken(Setting::GoalTest)),
            ties: self.ties.filter(|_| is_taken(Setting::Ties)),
            pruning: self.pruning.filter(|_| is_taken(Setting::Pruning)),
            is_tree: self.is_tree && is_taken(Setting::Tree),
            is_traced: self.is_traced && is_taken(Setting::Steps),
        }
    }

    /// Whether the search must go one expansion at a time, in the textbook's order.
    pub fn is_stepwise(self) -> bool {
        self.order.is_some() || self.is_traced || self.goal_test.is_some()
    }

    /// The width of a beam, which has a default.
    pub fn width_for(self, is_beam: bool) -> Option<usize> {
        self.width.or(is_beam.then_some(DEFAULT_WIDTH))
    }

    /// The weight, if it is above 1, which makes the search weighted A*.
    pub fn overweight(self) -> Option<f64> {
        self.weight.filter(|&weight| weight > 1.0)
    }
}
