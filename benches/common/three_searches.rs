//! The table with which `cargo bench` ends: plain, bidirectional and parallel BFS on both puzzles.

use std::time::Duration;

use hopsearch::{Algorithm, Puzzle, Solution, Solver};

/// The first of each puzzle is its usual size, and the second is large enough for threads to matter.
const BOARDS: [(&str, Option<&str>); 4] = [
    ("sliding:2x3", Some("4 5 0/1 2 3")),
    ("sliding:3x4", Some("2 5 9 4/6 8 11 3/1 0 7 10")),
    ("grasshopper:9", None),
    ("grasshopper:11", None),
];
const ALGORITHMS: [Algorithm; 4] =
    [Algorithm::Bfs, Algorithm::Bidir, Algorithm::Parallel, Algorithm::ParallelBidir];

/// Each time is the median of this many interleaved rounds.
const ROUNDS: usize = 3;

pub fn table() -> String {
    let mut table = String::from(
        "| Puzzle | Moves | Algorithm | Threads | Time | Expanded | Stored | Speed against `bfs` | Fewer expansions |\n|---|--:|---|--:|--:|--:|--:|--:|--:|\n",
    );
    for (name, start) in BOARDS {
        let puzzle: Puzzle = name.parse().unwrap();
        let start = start.map_or_else(|| puzzle.start(), |text| puzzle.board(text)).unwrap();
        let goal = puzzle.goal(&start, None).unwrap();
        let solve =
            |algorithm| Solver::default().algorithm(algorithm).solve(&start, &goal).unwrap();
        let rounds = [(); ROUNDS].map(|()| ALGORITHMS.map(solve));
        let median = |index: usize| -> Duration {
            let mut times = rounds.each_ref().map(|round| round[index].stats.elapsed);
            times.sort();
            times[ROUNDS / 2]
        };
        let plain = &rounds[0][0];
        for (index, Solution { outcome, algorithm, threads, stats, .. }) in
            rounds[0].iter().enumerate()
        {
            assert_eq!(outcome.length(), plain.outcome.length());
            table += &format!(
                "| {name} | {} | `{algorithm}` | {threads} | {:.1?} | {} | {} | {:.1}x | {:.1}x |\n",
                outcome.length().unwrap(),
                median(index),
                stats.expanded,
                stats.stored,
                median(0).div_duration_f64(median(index)),
                plain.stats.expanded as f64 / stats.expanded as f64,
            );
        }
    }
    table
}
