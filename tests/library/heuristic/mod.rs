//! The built-in heuristics: admissible and consistent on whole spaces, and safely cached.

use foldhash::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::common::{Dice, Labels, Oracle, labels, task};
use hopsearch::{Algorithm, BoardHeuristic, Puzzle, Solver, TableEvent};
use rayon::prelude::*;

/// Checks every board that can reach the goal, and returns the sum of the estimates.
fn assert_admissible_and_consistent(
    name: &str,
    oracle: &Oracle,
    goal: &str,
    heuristics: &[BoardHeuristic],
) -> Vec<u64> {
    let puzzle: Puzzle = name.parse().unwrap();
    let goal = puzzle.goal(&puzzle.origin().unwrap(), Some(goal)).unwrap();
    let distances = oracle.explore(labels(&goal));
    let places: HashMap<&Labels, usize> = distances.keys().zip(0..).collect();
    let boards: Vec<(_, usize, Vec<usize>)> = Vec::from_iter(&distances)
        .into_par_iter()
        .map(|(labels, known)| {
            let neighbours = oracle.neighbours(labels).iter().map(|next| places[next]).collect();
            (puzzle.board(&labels.join(" ")).unwrap(), known.0, neighbours)
        })
        .collect();
    let check = |&heuristic: &BoardHeuristic| {
        let solver = Solver::default().heuristic(heuristic);
        let estimate = |board| solver.estimate(board, &goal).unwrap().unwrap();
        // The first estimate builds the tables.
        estimate(&boards[0].0);
        let estimates: Vec<u32> = boards.par_iter().map(|(board, ..)| estimate(board)).collect();
        for ((board, distance, neighbours), &estimate) in boards.iter().zip(&estimates) {
            assert!(estimate as usize <= *distance, "{heuristic} overestimates {board} to {goal}");
            let is_smooth = neighbours.iter().all(|&next| estimates[next].abs_diff(estimate) <= 1);
            assert!(is_smooth, "{heuristic} jumps at {board} to {goal}");
        }
        estimates.into_iter().map(u64::from).sum()
    };
    heuristics.iter().map(check).collect()
}

#[test]
fn on_every_board_of_2x3_and_3x2() {
    for goal in ["blank-last", "blank-first", "snail", "3 0 5 1 4 2"] {
        for (name, oracle) in
            [("sliding:2x3", Oracle::grid(2, 3)), ("sliding:3x2", Oracle::grid(3, 2))]
        {
            assert!(
                assert_admissible_and_consistent(name, &oracle, goal, BoardHeuristic::ALL)
                    .is_sorted()
            );
        }
    }
}

#[test]
fn on_every_board_of_3x3() {
    // The blank in a corner, in the centre and on an edge.
    for goal in ["blank-last", "snail", "8 0 6 1 4 2 5 7 3"] {
        let sums = assert_admissible_and_consistent(
            "sliding:3x3",
            &Oracle::grid(3, 3),
            goal,
            BoardHeuristic::ALL,
        );
        assert!(sums.is_sorted_by(|weaker, stronger| weaker < stronger), "{sums:?}");
    }
}

#[test]
fn on_every_board_of_a_ring() {
    for goal in ["0 6 5 4 3 2 1", "1 2 3 0 4 5 6"] {
        assert!(
            assert_admissible_and_consistent(
                "grasshopper:7",
                &Oracle::ring(7),
                goal,
                &[BoardHeuristic::Distance]
            )[0] > 0
        );
    }
}

/// The searches update estimates by the move, so this checks the updates too.
#[test]
fn informed_searches_agree_with_bidir_on_random_boards_and_goals() {
    let (mut dice, tables) = (Dice::new(7), Solver::default());
    for (rows, columns, steps) in [(2, 2, 9), (3, 3, 200), (2, 5, 60), (4, 3, 50), (3, 6, 30)] {
        let oracle = Oracle::grid(rows, columns);
        for _ in 0..4 {
            let goal: Labels = dice.shuffled((0..rows * columns).map(|label| label.to_string()));
            let walk = |board: Labels, _| dice.shuffled(oracle.neighbours(&board)).swap_remove(0);
            let start = (0..steps).fold(goal.clone(), walk);
            let (start, goal) =
                task(&format!("sliding:{rows}x{columns}"), &start.join(" "), Some(&goal.join(" ")));
            let length = Solver::default()
                .algorithm(Algorithm::Bidir)
                .solve(&start, &goal)
                .unwrap()
                .outcome
                .length();
            for &algorithm in Algorithm::ALL.iter().filter(|algorithm| algorithm.is_informed()) {
                for &heuristic in BoardHeuristic::ALL {
                    let outcome = tables
                        .clone()
                        .algorithm(algorithm)
                        .heuristic(heuristic)
                        .solve(&start, &goal)
                        .unwrap()
                        .outcome;
                    assert_eq!(
                        outcome.length(),
                        length,
                        "{algorithm} with {heuristic} from {start} to {goal}"
                    );
                    oracle.assert_replays(outcome.path().unwrap(), &start, &goal);
                }
            }
        }
    }
}

#[test]
fn the_15_puzzle_by_default() {
    // The first of Korf's (1985) hundred boards.
    let (start, goal) =
        task("sliding", "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", Some("blank-first"));
    let outcome = Solver::default().solve(&start, &goal).unwrap().outcome;
    assert_eq!(outcome.length(), Some(57));
    Oracle::grid(4, 4).assert_replays(outcome.path().unwrap(), &start, &goal);
}

/// Solves a 31-move board with a new solver, and returns how many tables it built and failed to save.
fn solve_with_cache(folder: &Path) -> (usize, usize) {
    let events = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&events);
    let solver = Solver::default()
        .heuristic(BoardHeuristic::Pdb)
        .cache_dir(folder)
        .on_table(move |event| log.lock().unwrap().push(event.clone()));
    let (start, goal) = task("sliding", "8 6 7/2 5 4/3 0 1", None);
    assert_eq!(solver.solve(&start, &goal).unwrap().outcome.length(), Some(31));
    let events = events.lock().unwrap();
    let built = events.iter().filter(|event| matches!(event, TableEvent::Building { .. })).count();
    (built, events.len() - built)
}

fn files_by_size(folder: &Path) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> =
        fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    files.sort_by_key(|file| fs::metadata(file).unwrap().len());
    files
}

#[test]
fn a_damaged_truncated_or_foreign_file_is_rebuilt() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(solve_with_cache(folder.path()), (2, 0));
    assert_eq!(solve_with_cache(folder.path()), (0, 0));
    let files = files_by_size(folder.path());
    let (other, whole) = (fs::read(&files[0]).unwrap(), fs::read(&files[1]).unwrap());

    let mut dice = Dice::new(8);
    let mut damaged =
        vec![Vec::new(), other, vec![0; whole.len()], [whole.as_slice(), &[0]].concat()];
    for at in (0..12)
        .map(|_| dice.below(whole.len()))
        .chain([whole.len() - 1, whole.len() - 20])
        .collect::<Vec<_>>()
    {
        damaged.extend([
            whole[..at].to_vec(),
            [&whole[..at], &[whole[at] ^ 1 << dice.below(8)], &whole[at + 1..]].concat(),
        ]);
    }
    for contents in damaged {
        fs::write(&files[1], contents).unwrap();
        assert_eq!(solve_with_cache(folder.path()), (1, 0));
        assert_eq!(fs::read(&files[1]).unwrap(), whole);
    }
}

#[test]
fn solvers_can_fill_one_folder_at_once() {
    let folder = tempfile::tempdir().unwrap();
    std::thread::scope(|scope| {
        (0..4).for_each(|_| drop(scope.spawn(|| assert_eq!(solve_with_cache(folder.path()).1, 0))))
    });
    assert_eq!((files_by_size(folder.path()).len(), solve_with_cache(folder.path())), (2, (0, 0)));
}

#[test]
fn an_unwritable_folder_costs_only_the_saving() {
    let file = tempfile::NamedTempFile::new().unwrap();
    assert_eq!(solve_with_cache(&file.path().join("tables")), (2, 2));
}
