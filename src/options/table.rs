//! Declares each option that the command line, Python and the playground web page share, with its name, help
//! and parser. It also lists the options that each task, such as solving or grading, takes.

use std::time::Duration;

use super::spec::Kind::{Flag, FreeText, List, Path, Positional, Value};
use super::spec::{Opt, Spec, options};
use super::values::{
    algorithm, algorithm_names, duration, flag, heuristic, in_range, parsed, size, text,
    thread_count, weight, whole,
};
use super::values::{cost, neighbours, pair};
use crate::CostRule;
use crate::algo::dfs::GoalTest;
use crate::algo::ties::Ties;
use crate::domains::heuristic_names;
use crate::options::values::encoding;
use crate::solver::Switch;
use crate::solver::{Algorithm, HeuristicChoice, MoveOrder, Notation};
use crate::tasks::compare::MAX_REPEATS;
use encoding_rs::Encoding;

const LIMITS: &str = "Limits";
const GRAPHS: &str = "Graphs and maps";

options! {
    /// sliding, sliding:RxC, grasshopper, grasshopper:N, pancake:N, a name from `search gallery`, a FILE.toml, graph:FILE or map:FILE
    PUZZLE: String = text, Spec::new("puzzle", Positional, "PUZZLE");
    /// The start: a board such as "1 2 3/4 0 5" or 012345678, a node, or a cell such as 10,139
    START: String = text, Spec::new("start", Positional, "START");
    /// Make the start by playing these moves from the goal, such as "R U R'"
    SCRAMBLE: String = text, Spec::new("scramble", FreeText, "MOVES");
    /// The goal: a board, a node, a cell, or blank-last, blank-first or snail [default: the puzzle's usual goal]
    GOAL: String = text, Spec::new("goal", Value, "G");

    /// The goal, from a file that holds one board
    GOAL_FILE: String = text, Spec::new("goal_file", Path, "FILE");
    /// What a move costs: the number of the tile that moves, the pancakes turned, or 1 [default: what the puzzle says]
    COST: CostRule = parsed, Spec::new("cost", Value, "RULE").names(CostRule::names);
    /// The algorithm; auto picks the fastest exact one that fits the memory
    ALGO: Option<Algorithm> = algorithm, Spec::new("algo", Value, "A").names(algorithm_names).default("auto");
    /// The heuristic of an informed search such as astar; gap-1, gap-2 and so on are weaker forms of gap [default: the strongest that is quick to prepare]
    HEURISTIC: HeuristicChoice = heuristic, Spec::new("heuristic", Value, "H").names(heuristic_names);
    /// For astar: order states by g + W·h. The path is then at most W times the best
    WEIGHT: f64 = weight, Spec::new("weight", Value, "W");
    /// For beam: how many states of each level are kept [default: 1000]
    WIDTH: usize = |text| in_range(text, 1, u32::MAX as usize), Spec::new("width", Value, "N");
    /// On a grid: the order in which the blank's moves are tried [default: ULRD]
    ORDER: MoveOrder = parsed, Spec::new("order", Value, "UDLR");
    /// When a state is compared with the goal [default: generation for bfs, expansion for dfs]
    GOAL_TEST: GoalTest = parsed, Spec::new("goal_test", Value, "WHEN").names(GoalTest::names);
    /// For best-first searches: which of equal priorities goes first; any tie that remains goes to the oldest
    TIES: Ties = parsed, Spec::new("ties", Value, "WHICH").names(Ties::names);
    /// For best-first searches: tree search, which keeps no closed set and drops only the move straight back
    TREE: () = flag, Spec::new("tree", Flag, "");
    /// For idastar: skip sequences of moves that repeat others, and look ahead [default: on with pattern databases and with named moves]
    PRUNING: Switch = parsed, Spec::new("pruning", Value, "on|off").names(Switch::names);
    /// Report each expansion
    TRACE: () = flag, Spec::new("trace", Flag, "");

    /// Count every shortest solution, and list them
    ALL: () = flag, Spec::new("all", Flag, "");
    /// How many solutions --all lists
    LIMIT: usize = whole, Spec::new("limit", Value, "N").default("1000");
    /// How moves are written
    NOTATION: Notation = parsed, Spec::new("notation", Value, "N").names(Notation::names).default("tile");
    /// One answer, such as "5 8 6"
    MOVES: String = text, Spec::new("moves", FreeText, "MOVES");

    /// How many timed runs each method gets; their median is shown
    RUNS: usize = |text| in_range(text, 1, MAX_REPEATS), Spec::new("runs", Value, "N").default("3");
    /// How many untimed runs come before those
    WARMUP: usize = |text| in_range(text, 0, MAX_REPEATS), Spec::new("warmup", Value, "N").default("1");
    /// Add the fewest expansions that a search from both ends needs, if it knows only that the heuristic is admissible
    BOUND: () = flag, Spec::new("bound", Flag, "");
    /// Give a row for each method, in place of one for each run [default for the text of many boards]
    SUMMARY: () = flag, Spec::new("summary", Flag, "").heading("Output");
    /// Give a row for each method and each shortest length
    BY_LENGTH: () = flag, Spec::new("by_length", Flag, "").heading("Output");

    /// Draw method A against method B, with a point for each board, as in astar+conflict,idastar+pdb
    SCATTER: String = pair, Spec::new("scatter", Value, "A,B").heading("Output");
    /// Report only on these algorithms
    ONLY_ALGO: String = text, Spec::new("algo", List, "A");
    /// Of the informed searches, report only on those with these heuristics
    ONLY_HEURISTIC: String = text, Spec::new("heuristic", List, "H");

    /// The exact length of each board's shortest solution; with several, --count boards are dealt for each [default: any, uniformly at random]
    DEPTH: usize = whole, Spec::new("depth", List, "D");
    /// How many distinct boards to deal
    COUNT: usize = whole, Spec::new("count", Value, "N").default("1");
    /// Allow a board to be dealt twice, where too few exist
    REPEATS: () = flag, Spec::new("repeats", Flag, "");
    /// The same seed deals the same boards everywhere [default: a new one, which is noted on standard error]
    SEED: u64 = whole, Spec::new("seed", Value, "S");

    /// The encoding of the text files that are read, such as gbk, cp1251 or utf-16le [default: a guess, which is noted unless it is Unicode]
    ENCODING: &'static Encoding = encoding, Spec::new("encoding", Value, "NAME");

    /// The edges of an edge list are one-way
    DIRECTED: () = flag, Spec::new("directed", Flag, "").heading(GRAPHS);
    /// The neighbours of a map's cell [default: 8 on a MovingAI map, and 4 in a maze]
    NEIGHBOURS: usize = neighbours, Spec::new("neighbours", Value, "4|8").heading(GRAPHS);
    /// The cost of a diagonal step [default: the square root of 2]
    DIAGONAL_COST: f64 = cost, Spec::new("diagonal_cost", Value, "C").heading(GRAPHS);
    /// A node and its estimate on each line, which make the heuristic `table`
    ESTIMATES: String = text, Spec::new("estimates", Path, "FILE").heading(GRAPHS);
    /// A node with its x and y on each line, which allow `euclidean` and pictures
    COORDINATES: String = text, Spec::new("coordinates", Path, "FILE").heading(GRAPHS);
    /// The most threads to use [default: all cores]
    THREADS: usize = thread_count, Spec::new("threads", Value, "N");
    /// Keep the bitset BFS from using vector instructions
    NO_SIMD: () = flag, Spec::new("no_simd", Flag, "");
    /// Where pattern databases are kept [default: the system's cache folder]
    CACHE_DIR: String = text, Spec::new("cache_dir", Path, "DIR");
    /// Stop before the search takes more memory than this, such as 500M or 2G [default: 3/4 of what is available]
    MAX_MEMORY: u64 = size, Spec::new("max_memory", Value, "SIZE").heading(LIMITS);
    /// Stop each search after this long, such as 30s or 2m
    TIMEOUT: Duration = duration, Spec::new("timeout", Value, "TIME").heading(LIMITS);
    /// Look for solutions of at most this many moves
    MAX_DEPTH: usize = whole, Spec::new("max_depth", Value, "N").heading(LIMITS);
    /// Stop each search after it has expanded this many states; the count is exact on one thread
    MAX_EXPANDED: u64 = whole, Spec::new("max_expanded", Value, "N").heading(LIMITS);
}

const INSTANCE: &[Spec] = &[PUZZLE.spec, START.spec, SCRAMBLE.spec, GOAL.spec];
const FILES: &[Spec] = &[ENCODING.spec, DIRECTED.spec, NEIGHBOURS.spec, DIAGONAL_COST.spec];
const NODE_TABLES: &[Spec] = &[ESTIMATES.spec, COORDINATES.spec];
const TEXTBOOK: &[Spec] = &[ORDER.spec, GOAL_TEST.spec, TIES.spec, TREE.spec];
const RESOURCES: &[Spec] = &[CACHE_DIR.spec, MAX_MEMORY.spec, TIMEOUT.spec];
const SEARCH_LIMITS: &[Spec] = &[MAX_DEPTH.spec, MAX_EXPANDED.spec];

/// The shared options of each task. A front end may add options of its own, such as those for files.
const TASKS: &[(&str, &[&[Spec]])] = &[
    ("solve", &[
        INSTANCE,
        &[COST.spec, ALGO.spec, HEURISTIC.spec, WEIGHT.spec, WIDTH.spec, PRUNING.spec],
        TEXTBOOK,
        &[ALL.spec, LIMIT.spec, NOTATION.spec, THREADS.spec, NO_SIMD.spec],
        FILES,
        NODE_TABLES,
        RESOURCES,
        SEARCH_LIMITS,
    ]),
    ("compare", &[
        INSTANCE,
        &[
            COST.spec,
            ALGO.spec.list("The algorithms, with commas between them [default: the usual exact ones that can serve the puzzle]"),
            HEURISTIC.spec.list("The heuristics for the informed searches; gap-1, gap-2 and so on are weaker forms of gap [default: the strongest that is quick to prepare]"),
            THREADS.spec.list("The thread counts for the algorithms that use threads [default: all cores]"),
            WEIGHT.spec.list("The weights for astar"),
            WIDTH.spec.list("The widths for beam [default: 1000]"),
            PRUNING.spec.list("For idastar: whether it prunes moves and looks ahead [default: on for all, if it would be on for any]"),
        ],
        TEXTBOOK,
        &[RUNS.spec, WARMUP.spec, BOUND.spec, NOTATION.spec, SUMMARY.spec, BY_LENGTH.spec, SCATTER.spec],
        FILES,
        NODE_TABLES,
        RESOURCES,
        SEARCH_LIMITS,
    ]),
    ("report", &[&[ONLY_ALGO.spec, ONLY_HEURISTIC.spec, ENCODING.spec, SUMMARY.spec.help("Give a row for each method [default]"), BY_LENGTH.spec, SCATTER.spec]]),
    ("census", &[&[
        PUZZLE.spec,
        START.spec.help("The board to count from [default: the solved board for sliding, and otherwise the puzzle's start]"),
        SCRAMBLE.spec,
        Spec { names: None, ..ALGO.spec }.help("bitset keeps one bit for every board, bfs and parallel use hash tables, and auto picks bitset if it fits; graphs also take bottom-up and hybrid"),
        THREADS.spec,
        NO_SIMD.spec,
        MAX_MEMORY.spec,
        TIMEOUT.spec,
        MAX_DEPTH.spec.help("Count up to this depth"),
    ], FILES]),
    ("generate", &[&[PUZZLE.spec, DEPTH.spec, COUNT.spec, REPEATS.spec, SEED.spec, GOAL.spec, COST.spec, NOTATION.spec.help("How the key writes moves"), THREADS.spec], FILES, RESOURCES]),
    ("check", &[
        INSTANCE,
        &[
            COST.spec,
            MOVES.spec,
            Spec { default: None, ..NOTATION.spec }.help("Accept only this notation [default: any that solves the board]"),
            THREADS.spec,
        ],
        FILES,
        RESOURCES,
    ]),
    ("audit", &[&[PUZZLE.spec, HEURISTIC.spec, GOAL.spec, COST.spec], FILES, NODE_TABLES, RESOURCES, &[MAX_DEPTH.spec, MAX_EXPANDED.spec.default("2000000")]]),
    ("lesson", &[INSTANCE, &[ENCODING.spec, THREADS.spec], RESOURCES]),
    ("bench", &[&[THREADS.spec], RESOURCES]),
];

/// The shared options of the task called `task`.
pub(crate) fn options_of(task: &str) -> impl Iterator<Item = &'static Spec> {
    TASKS
        .iter()
        .filter(move |(name, _)| *name == task)
        .flat_map(|(_, groups)| groups.iter().copied().flatten())
}
