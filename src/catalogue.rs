//! The title and description of each search strategy and heuristic, as the project's web pages present them.
//!
//! The pages have no list of their own, so whatever is added here appears with no change to their
//! scripts. `web/shared/types.d.ts` declares the same fields for the JavaScript type checker.

use serde::Serialize;

use crate::board::solve::BoardHeuristic;
use crate::solver::{Algorithm, Setting};

/// Every strategy and every heuristic, whether or not it applies to the board that a page shows.
#[derive(Serialize)]
pub(crate) struct Catalogue {
    strategies: Vec<StrategyEntry>,
    heuristics: Vec<HeuristicEntry>,
}

#[derive(Serialize)]
struct StrategyEntry {
    /// The name that `--algo` takes.
    name: &'static str,
    #[serde(flatten)]
    wording: Wording,
    /// Whether its expansions can be traced one at a time.
    has_steps: bool,
    /// Whether it keeps improving its path until its time is up.
    is_anytime: bool,
    /// Whether it stores only the path that it is on, and so has no open list to draw.
    holds_one_path: bool,
}

#[derive(Serialize)]
struct HeuristicEntry {
    /// The name that `--heuristic` takes.
    name: &'static str,
    #[serde(flatten)]
    wording: Wording,
    /// The wording to use instead when the board is a grid.
    on_grid: Option<Wording>,
}

#[derive(Serialize)]
struct Wording {
    title: &'static str,
    description: &'static str,
}

impl Catalogue {
    pub fn new() -> Self {
        let strategy = |&algorithm: &Algorithm| StrategyEntry {
            name: algorithm.name(),
            wording: strategy_wording(algorithm),
            has_steps: algorithm.takes(Setting::Steps),
            is_anytime: algorithm.is_anytime(),
            holds_one_path: algorithm.holds_one_path(),
        };
        let heuristic = |&heuristic: &BoardHeuristic| HeuristicEntry {
            name: heuristic.name(),
            wording: heuristic_wording(heuristic),
            on_grid: (heuristic == BoardHeuristic::Distance).then_some(MANHATTAN),
        };
        let others =
            WEAKENED_GAPS.into_iter().chain(FOR_GRAPHS).map(|(name, title, description)| {
                HeuristicEntry { name, wording: Wording { title, description }, on_grid: None }
            });
        Self {
            strategies: Algorithm::EVERY.iter().map(strategy).collect(),
            heuristics: BoardHeuristic::EVERY.iter().map(heuristic).chain(others).collect(),
        }
    }
}

/// A strategy's description is shown by itself, so it begins with a capital and ends with a full
/// stop.
fn strategy_wording(algorithm: Algorithm) -> Wording {
    let (title, description) = match algorithm {
        Algorithm::Bfs => {
            ("BFS", "Breadth-first search tries every board one move away, then two, then three.")
        }
        Algorithm::Bidir => (
            "Bidirectional BFS",
            "The same from the start and from the goal, until the two sides touch.",
        ),
        Algorithm::Parallel => (
            "Parallel BFS",
            "Breadth-first search in which threads share the boards of each level.",
        ),
        Algorithm::ParallelBidir => (
            "Parallel bidirectional BFS",
            "Bidirectional BFS in which threads share the boards of each level.",
        ),
        Algorithm::Bitset => {
            ("Bitset BFS", "Bidirectional BFS that keeps one bit for every board of the puzzle.")
        }
        Algorithm::Astar => {
            ("A*", "Always expands the board with the least f, the one that looks most promising.")
        }
        Algorithm::Idastar => (
            "IDA*",
            "Goes depth first while f stays within a bound, then raises the bound and starts over.",
        ),
        Algorithm::Baestar => (
            "BAE*",
            "A bidirectional A*. Each side also counts how far the other's heuristic falls short.",
        ),
        Algorithm::Mm => ("MM", "A bidirectional A* in which neither side goes past the middle."),
        Algorithm::Nbs => (
            "NBS",
            "Expands a state from each side at once, choosing the pair that could make the cheapest path.",
        ),
        Algorithm::ParallelAstar => {
            ("Parallel A*", "A* that shares all the boards of equal g and h among threads.")
        }
        Algorithm::ParallelBaestar => (
            "Parallel BAE*",
            "BAE* that shares all the boards of equal g and equal estimates among threads.",
        ),
        Algorithm::Dfs => {
            ("Depth-first", "Follows one path as far as it goes, and backs up only at a dead end.")
        }
        Algorithm::Iddfs => (
            "Iterative deepening",
            "Goes depth first up to a depth limit, then raises the limit and starts over.",
        ),
        Algorithm::Greedy => (
            "Greedy",
            "Always expands the board with the least h, however far it is from the start.",
        ),
        Algorithm::Beam => (
            "Beam",
            "Breadth-first search that keeps only the most promising boards of each level.",
        ),
        Algorithm::Ucs => (
            "Uniform-cost",
            "Always expands the board with the least g, the one that is cheapest to reach.",
        ),
        Algorithm::BidirUcs => (
            "Bidirectional uniform-cost",
            "Uniform-cost search from both ends, until no cheaper meeting can remain.",
        ),
        Algorithm::BottomUp => (
            "Bottom-up BFS",
            "Each node that has not been reached looks for a parent in the frontier.",
        ),
        Algorithm::Hybrid => (
            "Direction-optimising BFS",
            "Takes each level top-down or bottom-up, whichever is less work.",
        ),
        Algorithm::Anytime => {
            ("Anytime", "Finds some path at once, and then shortens it until its time is up.")
        }
    };
    Wording { title, description }
}

/// A heuristic's description completes the sentence "The heuristic …", and has no full stop.
fn heuristic_wording(heuristic: BoardHeuristic) -> Wording {
    let (title, description) = match heuristic {
        BoardHeuristic::Distance => (
            "Distance",
            "adds up the fewest moves that would take each tile, by itself, to a cell where it may end",
        ),
        BoardHeuristic::Conflict => (
            "Conflicts",
            "adds to the Manhattan distance the moves that tiles need to get past each other",
        ),
        BoardHeuristic::Pdb => {
            ("Patterns", "looks groups of tiles up in tables, the pattern databases")
        }
        BoardHeuristic::PdbLarge => ("Large patterns", "looks larger groups of tiles up in tables"),
        BoardHeuristic::Euclidean => {
            ("Euclidean", "adds up the straight-line distance between each tile and its place")
        }
        BoardHeuristic::Zero => ("Zero", "is 0 for every board"),
        BoardHeuristic::Misplaced => (
            "Misplaced",
            "counts the tiles that are out of place, divides by the most that one move shifts, and rounds up",
        ),
        BoardHeuristic::Gap => (
            "Gap",
            "counts the gaps, which are neighbours that are not neighbours in the goal; an end of the row may count as a neighbour, as the plate under pancakes does; if one move can repair several gaps, the count is divided by that number and rounded up",
        ),
    };
    Wording { title, description }
}

/// The usual name of the `distance` heuristic on a grid.
const MANHATTAN: Wording = Wording {
    title: "Manhattan",
    description: "adds up the rows and columns between each tile and its place: the Manhattan distance",
};

/// The name, title and description of a heuristic that is not a [`BoardHeuristic`].
type Other = (&'static str, &'static str, &'static str);

pub(crate) const WEAKENED_GAPS: [Other; 3] = [
    ("gap-1", "Gap-1", "counts the gaps, except those beside the first label of the goal"),
    ("gap-2", "Gap-2", "counts the gaps, except those beside the first two labels of the goal"),
    ("gap-3", "Gap-3", "counts the gaps, except those beside the first three labels of the goal"),
];

const FOR_GRAPHS: [Other; 3] = [
    ("octile", "Octile", "is the cost of the way to the goal if there were no walls"),
    ("landmarks", "Landmarks", "uses the true distances to a few far-off nodes"),
    ("table", "Table of estimates", "is read from a table"),
];
