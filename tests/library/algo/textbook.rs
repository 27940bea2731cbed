//! The strategies that courses teach: their paths, bounds, counters and traces.

use crate::common::{Dice, Oracle, labels, task};
use hopsearch::{
    Algorithm, Board, BoardHeuristic, Deal, ErrorKind, Goal, Outcome, Problem, Puzzle, Search,
    Solver, Stop,
};

/// Each with the most that its length may be over the shortest.
fn solvers(search: &Search) -> Vec<(Solver, f64)> {
    let with = |algorithm| Solver::new(search.clone()).algorithm(algorithm);
    let mut solvers = vec![(with(Algorithm::Dfs), f64::INFINITY)];
    for heuristic in [BoardHeuristic::Zero, BoardHeuristic::Misplaced, BoardHeuristic::Distance] {
        let with = |algorithm| with(algorithm).heuristic(heuristic);
        solvers
            .extend([1.0, 1.25, 3.0].map(|weight| (with(Algorithm::Astar).weight(weight), weight)));
        solvers.extend([1, 7].map(|width| (with(Algorithm::Beam).width(width), f64::INFINITY)));
        solvers.push((with(Algorithm::Greedy), f64::INFINITY));
    }
    solvers
}

#[track_caller]
fn assert_sound(
    (solver, most): &(Solver, f64),
    oracle: &Oracle,
    start: &Board,
    goal: &Goal,
    shortest: Option<usize>,
) {
    let solution = solver.solve(start, goal).unwrap();
    let (outcome, case) = (&solution.outcome, format!("{solver:?} from {start} to {goal}"));
    if let Some(path) = outcome.any_path() {
        oracle.assert_replays(path, start, goal);
        assert!((path.len() - 1) as f64 <= most * shortest.unwrap().max(1) as f64, "{case}");
    }
    match *outcome {
        Outcome::Found(_) | Outcome::Unreachable => {
            assert_eq!(outcome.length(), shortest, "{case}")
        }
        Outcome::Feasible { lower_bound, .. } | Outcome::Stopped { lower_bound, .. } => {
            assert!(*most > 1.0 && outcome.length().is_none(), "{case}");
            assert!(lower_bound <= shortest.unwrap_or(usize::MAX), "{case}");
            assert!(lower_bound >= solution.estimate.unwrap_or(0) as usize, "{case}");
        }
        _ => panic!("{case}"),
    }
    if let Outcome::Stopped { cause, .. } = *outcome {
        assert_eq!((cause, solution.algorithm), (Stop::DeadEnd, Algorithm::Beam));
    }
}

#[test]
fn every_board_of_2x3() {
    let (oracle, mut solvers) = (Oracle::grid(2, 3), solvers(&Search::new()));
    solvers.extend(
        [Algorithm::Iddfs, Algorithm::Anytime]
            .map(|exact| (Solver::default().algorithm(exact), 1.0)),
    );
    let boards = oracle.explore(labels("1 2 3 4 5 0"));
    assert_eq!(boards.len(), 360);
    for (board, (shortest, _)) in boards {
        let (start, goal) = task("sliding:2x3", &board.join(" "), None);
        solvers
            .iter()
            .for_each(|solver| assert_sound(solver, &oracle, &start, &goal, Some(shortest)));
    }
}

#[test]
fn a_sample_of_3x3() {
    let oracle = Oracle::grid(3, 3);
    let mut boards: Vec<_> = oracle.explore(labels("1 2 3 8 0 4 7 6 5")).into_iter().collect();
    boards.sort();
    for (board, (shortest, _)) in Dice::new(1).shuffled(boards).into_iter().take(12) {
        let (start, goal) = task("sliding", &board.join(" "), Some("snail"));
        for solver in solvers(&Search::new()) {
            assert_sound(&solver, &oracle, &start, &goal, Some(shortest));
        }
    }
}

#[test]
fn random_puzzles() {
    let (mut dice, solvers) = (Dice::new(2), solvers(&Search::new()));
    for round in 0..300 {
        let (cells, kinds, slides) = (3 + dice.below(4), 1 + dice.below(6), round % 3 > 0);
        let puzzle = dice.puzzle(cells, kinds, slides);
        let shortest = puzzle.oracle.solve(&puzzle.start, &puzzle.goal).map(|(length, _)| length);
        let iddfs = (Solver::default().algorithm(Algorithm::Iddfs), 1.0);
        let able = solvers.iter().take(if slides { usize::MAX } else { 1 });
        for solver in able.chain(Some(&iddfs).filter(|_| shortest.is_some_and(|length| length < 9)))
        {
            assert_sound(solver, &puzzle.oracle, &puzzle.start, &puzzle.goal, shortest);
        }
    }
}

#[test]
fn a_depth_limit_holds_for_paths_that_are_not_shortest() {
    let (start, goal) = task("sliding", "6 1 8/4 0 2/7 3 5", Some("blank-first"));
    for most in [19, 24] {
        let mut solvers = solvers(&Search::new().max_depth(most));
        solvers
            .push((Solver::new(Search::new().max_depth(most)).algorithm(Algorithm::Anytime), 1.0));
        for (solver, _) in solvers {
            let outcome = solver.solve(&start, &goal).unwrap().outcome;
            assert!(outcome.any_path().is_none_or(|path| path.len() <= most + 1), "{solver:?}");
            assert!(outcome.lower_bound().is_some_and(|bound| bound <= 20), "{solver:?}");
        }
    }
}

#[test]
fn the_limit_on_expansions_is_exact_on_one_thread() {
    let (start, goal) = task("sliding", "8 6 7/2 5 4/3 0 1", None);
    let names = "bfs bidir parallel astar idastar baestar dfs iddfs beam auto";
    crate::common::with_threads(1, || {
        for (name, most) in
            names.split(' ').flat_map(|name| [0, 1, 256, 300].map(|most| (name, most)))
        {
            let solver = Solver::new(Search::new().max_expanded(most));
            let solver =
                name.parse().map_or(solver.clone(), |algorithm| solver.algorithm(algorithm));
            let solution = solver.solve(&start, &goal).unwrap();
            assert!(
                matches!(solution.outcome, Outcome::Stopped { cause: Stop::Expansions, .. }),
                "{name}"
            );
            assert_eq!(solution.stats.expanded, most, "{name}");
        }
        for algorithm in [Algorithm::Bfs, Algorithm::Astar, Algorithm::Idastar, Algorithm::Bitset] {
            let within = |most| {
                Solver::new(Search::new().max_expanded(most))
                    .algorithm(algorithm)
                    .solve(&start, &goal)
                    .unwrap()
            };
            let needed = within(u64::MAX).stats.expanded;
            assert!(needed <= 181_440, "{algorithm} counts the reading of its path");
            assert_eq!(
                (within(needed).outcome.length(), within(needed - 1).outcome.length()),
                (Some(31), None)
            );
        }
    });
}

#[test]
fn work_that_rests_on_shortest_lengths_refuses_other_strategies() {
    let (start, goal) = task("sliding", "412503", None);
    let astar = Solver::default().algorithm(Algorithm::Astar);
    for solver in [Solver::default().algorithm(Algorithm::Greedy), astar.clone().weight(2.0)] {
        assert_eq!(solver.solve_all(&start, &goal).unwrap_err().kind(), ErrorKind::Unsupported);
        assert!(solver.deal(&start, &goal, Deal::new(1).depth(5)).is_err());
    }
    for solver in [
        astar.clone().weight(0.5),
        astar.clone().weight(f64::NAN),
        astar.width(3),
        Solver::default().weight(2.0),
    ] {
        assert!(solver.solve(&start, &goal).is_err(), "{solver:?}");
    }
    assert!(Algorithm::ALL.iter().all(|algorithm| algorithm.is_exact()));
}

#[test]
fn any_problem_can_be_searched() {
    /// Add 1 or double, up to 200.
    struct Doubling;
    impl Problem for Doubling {
        type State = u32;

        fn successors(&self, &number: &u32, visit: impl FnMut(u32)) {
            [number + 1, 2 * number].into_iter().filter(|&next| next <= 200).for_each(visit);
        }
    }
    let (search, is_goal) = (Search::new(), |&number: &u32| number == 100);
    let doublings = |&number: &u32| (100 / number).checked_ilog2().unwrap_or(0);
    assert_eq!(search.iddfs(&Doubling, 1, is_goal).outcome.length(), Some(8));
    assert_eq!(search.beam(&Doubling, 1, is_goal, &doublings, 200).outcome.length(), Some(8));
    assert_eq!(search.dfs(&Doubling, 101, is_goal).outcome, Outcome::Unreachable);
    assert_eq!(search.iddfs(&Doubling, 101, is_goal).outcome, Outcome::Unreachable);
    let inexact = [
        search.dfs(&Doubling, 1, is_goal),
        search.greedy(&Doubling, 1, is_goal, &doublings),
        search.weighted_astar(&Doubling, 1, is_goal, &doublings, 2.0),
    ];
    for outcome in inexact.map(|report| report.outcome) {
        assert_eq!(outcome.any_path().unwrap().last(), Some(&100));
        assert!(
            outcome.lower_bound() <= Some(8) && outcome.length().is_none_or(|length| length == 8)
        );
    }
}

/// A grid whose labels may repeat, and a goal that may leave cells open.
fn random_grid(dice: &mut Dice, rows: usize, columns: usize) -> (Board, Goal) {
    let cells = rows * columns;
    let kinds = [cells, cells, cells - 2, 3][dice.below(4)].max(1);
    let start = dice.shuffled(
        (0..cells).map(|tile| if tile == 0 { 0 } else { 1 + (tile - 1) % kinds }.to_string()),
    );
    let mut goal = dice.shuffled(start.clone());
    for _ in 0..[0, 0, 2, cells][dice.below(4)] {
        goal[dice.below(cells)] = "?".into();
    }
    let text = |cells: &[String]| {
        cells.chunks(columns).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    };
    let Oracle::Slide(edges) = Oracle::grid(rows, columns) else { unreachable!() };
    let edges: Vec<[usize; 2]> = edges.into_iter().map(Into::into).collect();
    let file = format!(
        "start = \"{}\"\ngoal = \"{}\"\n[slide]\nedges = {edges:?}",
        text(&start),
        text(&goal)
    );
    let puzzle = Puzzle::from_toml("grid.toml", file.as_bytes()).unwrap();
    let start = puzzle.start().unwrap();
    (start.clone(), puzzle.goal(&start, None).unwrap())
}

#[test]
fn anytime_gives_every_solvable_grid_a_path() {
    let mut dice = Dice::new(3);
    let small = (0..300).map(|round| (2 + round % 5, 2 + round / 5 % 6));
    let mut paths = 0;
    for (rows, columns) in
        small.chain([(1, 9), (2, 40), (40, 2), (3, 20), (10, 10), (16, 16)].repeat(2))
    {
        let (start, goal) = random_grid(&mut dice, rows, columns);
        let is_solvable =
            Solver::new(Search::new().max_expanded(0)).solve(&start, &goal).unwrap().outcome
                != Outcome::Unreachable;
        let mut longest = usize::MAX;
        for most in [0, 30_000] {
            let solver =
                Solver::new(Search::new().max_expanded(most)).algorithm(Algorithm::Anytime);
            let outcome = solver.solve(&start, &goal).unwrap().outcome;
            assert!(outcome.any_path().is_some() == is_solvable || rows == 1, "{start} to {goal}");
            let Some(path) = outcome.any_path() else { continue };
            Oracle::grid(rows, columns).assert_replays(path, &start, &goal);
            assert!(path.len() <= longest);
            (longest, paths) = (path.len(), paths + 1);
            if rows * columns <= 6 {
                let shortest =
                    Oracle::grid(rows, columns).solve(&start, &goal).map(|(length, _)| length);
                assert!(outcome.lower_bound() <= shortest, "{start} to {goal}");
                assert!(most == 0 || outcome.length() == shortest, "{start} to {goal}");
            }
        }
    }
    assert!(paths > 400);
}

#[test]
fn anytime_shortens_its_path_and_then_proves_it() {
    let anytime =
        |most| Solver::new(Search::new().max_expanded(most)).algorithm(Algorithm::Anytime);
    let solved = "sliding:7x7".parse::<Puzzle>().unwrap().origin().unwrap();
    let goal = Goal::from(solved.clone());
    let start = &Solver::default().deal(&solved, &goal, Deal::new(1).seed(7)).unwrap().boards[0];
    let moves = |most| {
        crate::common::with_threads(2, || anytime(most).solve(start, &goal))
            .unwrap()
            .outcome
            .any_path()
            .unwrap()
            .len()
    };
    assert!(3 * moves(400_000) < 2 * moves(0));

    // Korf's twelfth board.
    let (start, goal) =
        task("sliding", "14 1 9 6 4 8 12 5 7 2 3 0 10 11 13 15", Some("blank-first"));
    assert_eq!(anytime(u64::MAX).solve(&start, &goal).unwrap().outcome.length(), Some(45));
}

#[test]
fn a_depth_limit_hides_no_solution_that_lies_within_it() {
    let (sample, goal) = task("sliding", "1 4 2/7 8 3/5 6 0", None);
    let dealt = Solver::default()
        .deal(&sample, &goal, hopsearch::Deal::new(40).depth(12).seed(1))
        .unwrap()
        .boards;
    for (start, algorithm) in dealt
        .iter()
        .chain([&sample])
        .flat_map(|start| [(start, Algorithm::Dfs), (start, Algorithm::Greedy)])
    {
        let within = |moves| {
            Solver::new(Search::new().max_depth(moves))
                .algorithm(algorithm)
                .solve(start, &goal)
                .unwrap()
                .outcome
        };
        assert_eq!(within(12).any_path().map(<[_]>::len), Some(13), "{algorithm} from {start}");
        assert!(matches!(within(11), Outcome::Stopped { cause: hopsearch::Stop::Depth, .. }));
    }
}
