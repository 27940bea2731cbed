//! IDA* with pattern databases prunes sequences of moves, and must stay exact.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::common::{Dice, Oracle, cases, labels, task, with_threads};
use hopsearch::BoardHeuristic::{Conflict, Pdb};
use hopsearch::{Algorithm, BoardHeuristic, Deal, Puzzle, Search, Solver, TableEvent};
use rayon::prelude::*;

fn idastar() -> Solver {
    Solver::default().algorithm(Algorithm::Idastar)
}

#[test]
fn whole_small_spaces_keep_their_distances() {
    for (rows, columns, goal, step) in [
        (2, 3, "blank-last", 1),
        (3, 2, "1 2 0 3 4 5", 1),
        (2, 4, "blank-last", 1),
        (2, 4, "7 0 5 4 3 2 1 6", 7),
        (3, 3, "snail", 61),
        (3, 3, "1 0 2 3 4 5 6 7 8", 61),
    ] {
        let (oracle, solver) = (Oracle::grid(rows, columns), idastar());
        let puzzle: Puzzle = format!("sliding:{rows}x{columns}").parse().unwrap();
        let goal = puzzle.goal(&puzzle.origin().unwrap(), Some(goal)).unwrap();
        let mut boards: Vec<_> = oracle.explore(labels(&goal)).into_iter().collect();
        boards.sort();
        solver.clone().heuristic(Pdb).estimate(&goal.board().unwrap(), &goal).unwrap();
        boards.par_iter().step_by(step).for_each(|(board, (distance, _))| {
            let start = puzzle.board(&board.join(" ")).unwrap();
            // `conflict` is the textbook's search, which prunes nothing.
            for heuristic in [Pdb, Conflict] {
                let outcome =
                    solver.clone().heuristic(heuristic).solve(&start, &goal).unwrap().outcome;
                assert_eq!(outcome.length(), Some(*distance), "{start} with {heuristic}");
                oracle.assert_replays(outcome.path().unwrap(), &start, &goal);
            }
        });
    }
}

#[test]
fn larger_boards_and_other_goals_agree_with_the_unpruned_search() {
    let (mut dice, solver) = (Dice::new(14), idastar());
    for (rows, columns, steps) in [(3, 4, 150), (4, 3, 150), (2, 6, 120), (2, 9, 60), (4, 5, 70)] {
        let oracle = Oracle::grid(rows, columns);
        for _ in 0..3 {
            let goal = dice.shuffled((0..rows * columns).map(|label| label.to_string()));
            for threads in [1, 3, 1, 3, 1, 3] {
                let walk = |board, _| dice.shuffled(oracle.neighbours(&board)).swap_remove(0);
                let start = (0..steps).fold(goal.clone(), walk).join(" ");
                let (start, goal) =
                    task(&format!("sliding:{rows}x{columns}"), &start, Some(&goal.join(" ")));
                let [pruned, plain] = [Pdb, Conflict].map(|heuristic| {
                    with_threads(threads, || {
                        solver.clone().heuristic(heuristic).solve(&start, &goal).unwrap().outcome
                    })
                });
                assert_eq!(pruned.length(), plain.length(), "{start} to {goal}");
                oracle.assert_replays(pruned.path().unwrap(), &start, &goal);
            }
        }
    }
}

#[test]
fn korfs_hundred_have_their_published_lengths() {
    let solver = idastar().heuristic(Pdb);
    for case in cases(include_str!("../../../benches/boards/korf100.tsv")) {
        let (start, goal) = task("sliding", case[1], Some("blank-first"));
        let length: usize = case[2].parse().unwrap();
        assert_eq!(solver.solve(&start, &goal).unwrap().outcome.length(), Some(length), "{start}");
        if length < 50 {
            // A path found beyond a pass's bound must not slip past the limit.
            let short = solver.clone().limits(Search::new().max_depth(length - 1));
            let outcome = short.solve(&start, &goal).unwrap().outcome;
            assert_eq!((outcome.any_path(), outcome.lower_bound()), (None, Some(length)));
        }
    }
}

#[test]
fn auto_uses_tables_that_are_only_in_memory() {
    let built = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&built);
    let solver = Solver::default().on_table(move |event| {
        count.fetch_add(matches!(event, TableEvent::Building { .. }).into(), Relaxed);
    });
    let (start, goal) =
        task("sliding", "14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", Some("blank-first"));
    let [cold, warm] =
        [(); 2].map(|()| with_threads(1, || solver.solve(&start, &goal).unwrap().stats.expanded));
    assert!(warm + 400_000 < cold, "{warm} after {cold}");
    assert_eq!(built.load(Relaxed), 3);
}

#[test]
fn the_large_tables_solve_boards_on_more_threads_than_cores() {
    let (start, goal) =
        task("sliding", "5 1 7 3/11 0 2 10/9 6 4 8", Some("? ? ? ?/? ? ? ?/? ? ? ?"));
    assert!(idastar().heuristic(BoardHeuristic::PdbLarge).supports(&start, &goal).is_err());
    let (start, goal) = task("sliding", "1 2 3 4/5 6 7 8/9 10 11 0", None);
    let large = idastar().heuristic(BoardHeuristic::PdbLarge);
    for board in Solver::default().deal(&start, &goal, Deal::new(2).seed(3)).unwrap().boards {
        let plain = idastar().heuristic(Conflict).solve(&board, &goal).unwrap().outcome;
        let solution = with_threads(33, || large.solve(&board, &goal).unwrap());
        assert_eq!(
            (solution.outcome.length(), solution.heuristic, solution.threads),
            (plain.length(), Some(BoardHeuristic::PdbLarge), 33)
        );
        Oracle::grid(3, 4).assert_replays(solution.outcome.path().unwrap(), &board, &goal);
    }
}

#[test]
fn threads_that_want_the_same_tables_build_each_once() {
    let built = Arc::new(AtomicUsize::new(0));
    let count = Arc::clone(&built);
    let solver = idastar().heuristic(Pdb).on_table(move |_| {
        count.fetch_add(1, Relaxed);
    });
    let (start, goal) = task("sliding", "8 6 7/2 5 4/3 0 1", None);
    let solve = |_| solver.clone().solve(&start, &goal).unwrap().outcome.length();
    let lengths: Vec<_> = with_threads(16, || (0..64).into_par_iter().map(solve).collect());
    assert_eq!((lengths, built.load(Relaxed)), (vec![Some(31); 64], 2));
}
