//! Every algorithm on boards, against the oracle and known answers.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::common::{Dice, Oracle, cases, labels, task};
use hopsearch::{Algorithm, Board, ErrorKind, Goal, Outcome, Puzzle, Search, Solver, Stop};

/// `auto`, then each algorithm. They share their tables.
fn solvers() -> Vec<Solver> {
    let auto = Solver::new(Search::new().max_memory(1 << 30));
    std::iter::once(auto.clone())
        .chain(Algorithm::ALL.iter().map(|&algorithm| auto.clone().algorithm(algorithm)))
        .collect()
}

#[track_caller]
fn assert_solves(
    solver: &Solver,
    oracle: &Oracle,
    (start, goal): &(Board, Goal),
    length: Option<usize>,
) {
    let solution = solver.solve(start, goal).unwrap();
    match solution.outcome {
        // The only method that may refuse a board is the one whose bitset does not fit.
        Outcome::Stopped { cause: Stop::WillNotFit { .. }, .. }
            if solution.algorithm == Algorithm::Bitset =>
        {
            assert!(start.labels().len() > 13)
        }
        Outcome::Found(path) => {
            assert_eq!(Some(path.len() - 1), length, "{solver:?} from {start} to {goal}");
            oracle.assert_replays(&path, start, goal);
        }
        outcome => assert_eq!(
            (outcome, length),
            (Outcome::Unreachable, None),
            "{solver:?} from {start} to {goal}"
        ),
    }
}

#[test]
fn all_720_boards_of_2x3() {
    let (oracle, solvers) = (Oracle::grid(2, 3), solvers());
    let solvable = oracle.explore(labels("1 2 3 4 5 0"));
    let every_board = Oracle::ring(6).explore(labels("1 2 3 4 5 0"));
    assert_eq!((solvable.len(), every_board.len()), (360, 720));
    for board in every_board.keys() {
        let task = task("sliding:2x3", &board.join(" "), None);
        solvers.iter().for_each(|solver| {
            assert_solves(solver, &oracle, &task, solvable.get(board).map(|known| known.0))
        });
    }
}

#[test]
fn boards_that_solvers_get_wrong() {
    let solvers = solvers();
    for case in cases(include_str!("../../fixtures/cases/boards.tsv")) {
        let task = task(
            if case[0].contains('/') { "sliding" } else { "sliding:1x4" },
            case[0],
            Some(case[1]),
        );
        let oracle = Oracle::grid(task.0.labels().len() / task.0.columns(), task.0.columns());
        solvers
            .iter()
            .for_each(|solver| assert_solves(solver, &oracle, &task, case[2].parse().ok()));
    }
}

#[test]
fn rings_of_3_to_9_plates() {
    for (plates, length) in (3..=9).zip([3, 3, 6, 6, 11, 15, 20]) {
        let start: Vec<String> = (0..plates).map(|label| label.to_string()).collect();
        let (task, oracle) = (task("grasshopper", &start.join(" "), None), Oracle::ring(plates));
        assert_eq!(oracle.solve(&task.0, &task.1).map(|known| known.0), Some(length));
        solvers().iter().for_each(|solver| assert_solves(solver, &oracle, &task, Some(length)));
    }
}

#[test]
fn every_packing_width() {
    for (rows, columns) in
        [(4, 4), (1, 17), (3, 6), (5, 5), (2, 13), (8, 8), (5, 13), (10, 10), (16, 16), (1, 256)]
    {
        let (oracle, name) = (Oracle::grid(rows, columns), format!("sliding:{rows}x{columns}"));
        let goal = labels(name.parse::<Puzzle>().unwrap().origin().unwrap());
        let away = |board: &Vec<String>| oracle.neighbours(board).into_iter();
        // The oracle's first board at depth 6.
        let mut levels = vec![HashSet::from([goal.clone()]), away(&goal).collect()];
        for depth in 2..=6 {
            levels.push(
                levels[depth - 1]
                    .iter()
                    .flat_map(away)
                    .filter(|board| !levels[depth - 2].contains(board))
                    .collect(),
            );
        }
        let task = task(&name, &levels[6].iter().min().unwrap().join(" "), None);
        for solver in solvers() {
            let is_informed = solver.clone().heuristic(hopsearch::BoardHeuristic::Conflict);
            let quickest =
                if is_informed.supports(&task.0, &task.1).is_ok() { is_informed } else { solver };
            assert_solves(&quickest, &oracle, &task, Some(6));
        }
    }
}

#[test]
fn random_puzzle_files_under_every_strategy() {
    let (mut dice, solvers, mut solved) = (Dice::new(3), solvers(), 0);
    for round in 0..400 {
        let (cells, kinds) = (2 + dice.below(5), [2, 3, 9][dice.below(3)]);
        let puzzle = dice.puzzle(cells, kinds, round % 4 != 0);
        println!("{}", puzzle.text);
        let (known, task) =
            (puzzle.oracle.solve(&puzzle.start, &puzzle.goal), (puzzle.start, puzzle.goal));
        solved += usize::from(known.is_some());
        for solver in &solvers {
            assert_solves(solver, &puzzle.oracle, &task, known.map(|known| known.0));
        }
        let solutions = solvers[0].solve_all(&task.0, &task.1).unwrap().solutions;
        assert_eq!(solutions.map(|solutions| solutions.count()), known.map(|known| known.1));
    }
    assert!((100..330).contains(&solved), "both outcomes must be common, not {solved}");
}

#[test]
fn the_gallery_has_its_stated_lengths() {
    let gallery = [
        ("examples/frogs", 10),
        ("examples/knights", 13),
        ("examples/pancakes", 8),
        ("examples/top-spin", 17),
        ("examples/one-way", 7),
        ("tests/fixtures/cases/cards", 17),
    ];
    for (name, length) in gallery {
        let puzzle =
            Puzzle::from_toml(name, &std::fs::read(format!("{name}.toml")).unwrap()).unwrap();
        let start = puzzle.start().unwrap();
        for solver in &solvers()[..5] {
            assert_eq!(
                solver.solve(&start, &puzzle.goal(&start, None).unwrap()).unwrap().outcome.length(),
                Some(length),
                "{name}"
            );
        }
    }
}

#[test]
fn all_shortest_solutions_are_counted_and_listed_once() {
    let (ring, grid) = (
        task("grasshopper", "012345678", None),
        task("sliding", "0 2 3 4/1 6 7 8/5 9 10 11", Some("3 4 2 8/1 0 6 7/5 9 10 11")),
    );
    let counts =
        [(&ring, Oracle::ring(9), &solvers()[..3]), (&grid, Oracle::grid(3, 4), &solvers()[2..])]
            .map(|((start, goal), oracle, solvers)| {
                let listed = |solver: &Solver| {
                    let solution = solver.solve_all(start, goal).unwrap();
                    let solutions = solution.solutions.unwrap();
                    let paths: HashSet<Vec<Board>> = solutions.paths().collect();
                    assert_eq!(paths.len() as u128, solutions.count());
                    paths.iter().for_each(|path| oracle.assert_replays(path, start, goal));
                    assert!(
                        paths.iter().all(|path| Some(path.len() - 1) == solution.outcome.length())
                    );
                    paths
                };
                let first = listed(&solvers[0]);
                assert!(solvers[1..].iter().all(|solver| listed(solver) == first));
                first.len()
            });
    assert_eq!(counts[0], 444);
}

#[test]
fn a_depth_limit_finds_what_is_within_it_and_bounds_the_rest() {
    let (start, goal) = task("sliding", "4 5 0/1 2 3", None);
    for solver in solvers() {
        let within = |moves| {
            solver
                .clone()
                .limits(Search::new().max_depth(moves))
                .solve(&start, &goal)
                .unwrap()
                .outcome
        };
        assert_eq!(within(21).length(), Some(21));
        assert!(
            matches!(within(20), Outcome::Stopped { cause: Stop::Depth, lower_bound: 21, .. }),
            "{solver:?}"
        );
    }
}

#[test]
fn auto_does_not_pay_for_a_bitset_on_an_easy_board() {
    let (start, goal) =
        task("grasshopper", "1 2 0 3 4 5 6 7 8 9 10 11 12", Some("0 1 2 3 4 5 6 7 8 9 10 11 12"));
    let solution = Solver::default().solve(&start, &goal).unwrap();
    assert_eq!(solution.outcome.length(), Some(2));
    assert!(solution.stats.peak_bytes < 100_000);
}

#[test]
fn a_goal_of_another_puzzle_is_an_error() {
    let (ring, grid) = (task("grasshopper", "012345", None), task("sliding", "123450", None));
    assert_eq!(Solver::default().solve(&ring.0, &grid.1).unwrap_err().kind(), ErrorKind::Input);
}

#[test]
fn parity_settles_a_goal_with_one_or_two_open_cells() {
    for goal in [
        "1 2 3 4/5 6 7 8/9 10 11 12/13 14 15 ?",
        "? 2 3 4/5 6 7 8/9 10 11 12/13 14 15 0",
        "2 3 1 4/5 6 7 8/9 10 11 12/13 14 ? ?",
    ] {
        let (start, goal) = task("sliding", "2 1 3 4/5 6 7 8/9 10 11 12/13 14 15 0", Some(goal));
        let solution = Solver::new(Search::new().max_expanded(0)).solve(&start, &goal).unwrap();
        assert_eq!(solution.outcome, Outcome::Unreachable, "{goal}");
    }
}

#[test]
fn auto_keeps_the_counts_of_a_method_that_it_gave_up() {
    let (start, goal) = task("sliding", "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1", None);
    let flag = Arc::new(AtomicBool::new(false));
    let solver = Solver::new(Search::new().cancel_flag(Arc::clone(&flag)))
        .on_table(move |_| flag.store(true, Ordering::Relaxed));
    let solution = solver.solve(&start, &goal).unwrap();
    assert!(matches!(
        solution.outcome,
        Outcome::Stopped { cause: Stop::Cancelled, lower_bound: 60.., .. }
    ));
    assert!(solution.stats.expanded > 0 && !solution.stats.levels.is_empty());
}
