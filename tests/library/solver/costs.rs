//! Boards whose moves have costs, against an independent Dijkstra.

use std::collections::BTreeSet;

use hopsearch::Algorithm::*;
use hopsearch::{
    Algorithm, BoardHeuristic, CostRule, Deal, Instance, Outcome, Puzzle, Search, Solver, Stop,
    Verdict,
};

use crate::common::dijkstra::{PRICE_LISTS, PricedPuzzle, dijkstra};
use crate::common::{Dice, Labels, Oracle, labels, with_threads};

fn puzzles(seed: u8, count: usize, most_cells: usize) -> impl Iterator<Item = PricedPuzzle> {
    let mut dice = Dice::new(seed);
    (0..count).map(move |number| {
        let (cells, kinds) = (3 + dice.below(most_cells - 2), [2, 3, 9][dice.below(3)]);
        PricedPuzzle::new(
            dice.puzzle(cells, kinds, number % 2 == 0),
            PRICE_LISTS[number % 3],
            &mut dice,
        )
    })
}

fn hundredths(cost: f64) -> u64 {
    (cost * 100.0).round() as u64
}

fn heuristics() -> impl Iterator<Item = BoardHeuristic> {
    BoardHeuristic::ALL.iter().copied().chain([
        BoardHeuristic::Zero,
        BoardHeuristic::Misplaced,
        BoardHeuristic::Gap,
        BoardHeuristic::Euclidean,
    ])
}

#[test]
fn every_strategy_keeps_its_promise_about_cost() {
    let mut solved = 0;
    for priced in puzzles(24, 150, 6) {
        let (puzzle, least) = (&priced.puzzle, priced.least_cost());
        let with = |algorithm| Solver::default().algorithm(algorithm);
        let informed =
            |solver: Solver| heuristics().map(move |heuristic| solver.clone().heuristic(heuristic));
        let exact = [Solver::default(), with(Ucs), with(BidirUcs)].into_iter().chain(
            [Astar, Idastar, Baestar, Mm, Nbs, ParallelAstar, ParallelBaestar]
                .map(with)
                .into_iter()
                .flat_map(informed),
        );
        let others = [
            with(Astar).weight(2.0),
            with(Greedy),
            with(Beam).width(2),
            with(Bfs),
            with(ParallelBidir),
            with(Bitset),
            with(Dfs),
        ];
        for (solver, is_exact) in
            exact.map(|solver| (solver, true)).chain(others.map(|solver| (solver, false)))
        {
            let Ok(solution) = solver.solve(&puzzle.start, &puzzle.goal) else { continue };
            let context = format!("{solver:?}\n{}", puzzle.text);
            let cost = solution.outcome.any_path().map(|path| priced.cost_of(path));
            assert_eq!(solution.cost.map(hundredths), cost, "{context}");
            assert!(
                least.is_none_or(|least| hundredths(solution.cost_bound) <= least),
                "{context}"
            );
            match &solution.outcome {
                Outcome::Found(_) | Outcome::Unreachable => assert_eq!(cost, least, "{context}"),
                Outcome::Feasible { .. } | Outcome::Stopped { cause: Stop::DeadEnd, .. }
                    if !is_exact => {}
                other => panic!("{other:?} {context}"),
            }
            solution
                .outcome
                .any_path()
                .inspect(|path| puzzle.oracle.assert_replays(path, &puzzle.start, &puzzle.goal));
            solved += usize::from(cost.is_some_and(|cost| cost > 0));
        }
    }
    assert!(solved > 500, "{solved}");
}

#[test]
fn every_heuristic_is_consistent_with_costs() {
    for priced in puzzles(25, 90, 6) {
        let instance = Instance::of_board(&priced.puzzle.start, &priced.puzzle.goal);
        for audit in heuristics()
            .filter_map(|heuristic| instance.audit(&Solver::default().heuristic(heuristic)).ok())
        {
            assert_eq!(audit.consistent, Some(true), "{audit:?}\n{}", priced.puzzle.text);
        }
    }
    let decimal = "start = '1 2/3 4/5 6/7 0'\ngoal = '2 1/3 4/0 5/6 7'\n[slide]\noffsets = [[0, 1], [1, 0]]\ncosts = [2, 2]\n[costs]\n1 = 0\n2 = 0.37\n3 = 90.5\n7 = 11";
    let by_rule = [
        ("sliding:2x4", CostRule::Tile),
        ("sliding:2x3", CostRule::Unit),
        ("pancake:7", CostRule::Flip),
    ];
    let by_rule =
        by_rule.map(|(name, rule)| name.parse::<Puzzle>().unwrap().with_cost(rule).unwrap());
    for puzzle in
        by_rule.into_iter().chain([Puzzle::from_toml("decimal", decimal.as_bytes()).unwrap()])
    {
        let start = puzzle.origin().unwrap();
        let instance = Instance::of_board(&start, &puzzle.goal(&start, None).unwrap());
        let audits =
            Vec::from_iter(heuristics().filter_map(|heuristic| {
                instance.audit(&Solver::default().heuristic(heuristic)).ok()
            }));
        assert!(
            audits.len() >= 3 && audits.iter().all(|audit| audit.consistent == Some(true)),
            "{puzzle}: {audits:?}"
        );
    }
}

#[test]
fn a_pattern_of_all_the_tiles_gives_the_true_cost() {
    let (puzzle, oracle) = (
        "sliding:2x3".parse::<Puzzle>().unwrap().with_cost(CostRule::Tile).unwrap(),
        Oracle::grid(2, 3),
    );
    let moves = |board: &Labels| {
        let blank = board.iter().position(|label| label == "0").unwrap();
        Vec::from_iter(
            oracle
                .neighbours(board)
                .into_iter()
                .map(|next| (next.clone(), next[blank].parse().unwrap())),
        )
    };
    let (goal, solver) =
        (puzzle.origin().unwrap(), Solver::default().heuristic(BoardHeuristic::Pdb));
    for (board, cost) in dijkstra(labels(&goal), moves) {
        let estimate =
            solver.estimate(&puzzle.board_from_labels(board).unwrap(), &goal.clone().into());
        assert_eq!(estimate, Ok(Some(cost as u32)));
    }
}

#[test]
fn all_cheapest_solutions_are_the_paths_that_visit_no_board_twice() {
    fn walk(
        priced: &PricedPuzzle,
        path: &mut Vec<Labels>,
        left: u64,
        found: &mut BTreeSet<Vec<Labels>>,
    ) {
        let here = path.last().unwrap().clone();
        if priced.is_goal(&here) {
            found.insert(path.clone());
            return;
        }
        for (next, price) in priced.moves(&here) {
            if price <= left && !path.contains(&next) {
                path.push(next);
                walk(priced, path, left - price, found);
                path.pop();
            }
        }
    }
    let mut several = 0;
    for priced in puzzles(26, 240, 4) {
        let (puzzle, mut expected) = (&priced.puzzle, BTreeSet::new());
        let Some(least) = priced.least_cost() else { continue };
        walk(&priced, &mut vec![labels(&puzzle.start)], least, &mut expected);
        let solutions =
            Solver::default().solve_all(&puzzle.start, &puzzle.goal).unwrap().solutions.unwrap();
        let listed =
            BTreeSet::from_iter(solutions.paths().map(|path| path.iter().map(labels).collect()));
        assert_eq!(
            (solutions.count(), &listed),
            (expected.len() as u128, &expected),
            "{}",
            puzzle.text
        );
        several += usize::from(expected.len() > 1);
    }
    assert!(several > 10, "{several}");
}

#[test]
fn a_depth_limit_misses_no_solution_within_it() {
    for priced in puzzles(27, 90, 5) {
        let puzzle = &priced.puzzle;
        let Some((fewest, _)) = puzzle.oracle.solve(&puzzle.start, &puzzle.goal) else { continue };
        for algorithm in [Dfs, Greedy, Ucs, BidirUcs, Astar, Idastar, Baestar] {
            let solution = Solver::new(Search::new().max_depth(fewest))
                .algorithm(algorithm)
                .solve(&puzzle.start, &puzzle.goal)
                .unwrap();
            assert_eq!(
                solution.outcome.any_path().map(<[_]>::len),
                Some(fewest + 1),
                "{algorithm}\n{}",
                puzzle.text
            );
            assert!(
                solution
                    .outcome
                    .path()
                    .is_none_or(|path| Some(priced.cost_of(path)) == priced.least_cost()),
                "{algorithm}\n{}",
                puzzle.text
            );
        }
    }
}

#[test]
fn the_heavy_8_puzzle_costs_the_same_on_any_number_of_threads() {
    let puzzle = "sliding".parse::<Puzzle>().unwrap().with_cost(CostRule::Tile).unwrap();
    let start = puzzle.board("0 6 7/8 5 4/2 3 1").unwrap();
    let goal = puzzle.goal(&start, None).unwrap();
    for threads in [1, 3, 16] {
        let solver =
            Solver::default().algorithm(Algorithm::Idastar).heuristic(BoardHeuristic::Distance);
        assert_eq!(
            with_threads(threads, || solver.solve(&start, &goal).unwrap().cost),
            Some(139.0)
        );
    }
}

#[test]
fn an_answer_pays_for_the_move_that_it_names_and_a_deal_counts_moves() {
    let file = "start = 'b a c'\ngoal = 'a b c'\n[moves]\nslow = [1, 0, 2]\nfast = [1, 0, 2]\nturn = [1, 2, 0]\n[costs]\nslow = 5\nfast = 0.5";
    let puzzle = Puzzle::from_toml("twins", file.as_bytes()).unwrap();
    let (start, solver) = (puzzle.start().unwrap(), Solver::default());
    let instance = Instance::of_board(&start, &puzzle.goal(&start, None).unwrap());
    assert_eq!(
        ["fast", "slow"].map(|answer| instance.check(&solver, answer).unwrap().verdict),
        [Verdict::Optimal, Verdict::Valid]
    );
    assert_eq!(
        instance.moves(instance.solve(&solver).unwrap().outcome.path().unwrap()).unwrap(),
        ["fast"]
    );

    let dealt = [CostRule::Unit, CostRule::Tile].map(|rule| {
        let solved =
            "sliding:4x4".parse::<Puzzle>().unwrap().with_cost(rule).unwrap().origin().unwrap();
        let boards =
            solver.deal(&solved, &solved.clone().into(), Deal::new(2).depth(9)).unwrap().boards;
        Vec::from_iter(boards.iter().map(labels))
    });
    assert_eq!(dealt[0], dealt[1]);
}

#[test]
fn a_bad_cost_is_an_error_that_gives_its_line() {
    let top = "start = 'a _ b'\nblank = '_'\n[slide]\nsteps = [1, 2]\n";
    for (rest, line, words) in [
        ("costs = [1,\n-2]", 6, "not -2"),
        ("costs = [1]", 5, "one for each"),
        ("costs = [1, nan]", 5, "not NaN"),
        ("[costs]\na = 'two'", 6, "the text `two`"),
        ("[costs]\na = 1\nb =", 7, "b ="),
        ("[costs]\nc = 1", 6, "no label `c`"),
        ("[costs]\n_ = 1", 6, "is the blank"),
        ("costs = [1e-12, 1e12]", 5, "cannot be added exactly"),
    ] {
        let error = Puzzle::from_toml("bad", format!("{top}{rest}").as_bytes()).unwrap_err();
        assert!(error.line() == Some(line) && error.to_string().contains(words), "{error}");
    }
}

#[test]
fn a_goal_that_is_mostly_open_is_searched_from_its_pattern() {
    let puzzle: Puzzle = "sliding".parse().unwrap();
    let start = puzzle.board("5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12").unwrap();
    for goal in ["1 2 3 4/? ? ? ?/? ? ? ?/? ? ? ?", "? ? ? ?/? 0 ? ?/? ? 13 ?/? ? ? ?"] {
        let goal = puzzle.goal(&start, Some(goal)).unwrap();
        let [by_pattern, forward] = [Solver::default(), Solver::default().algorithm(Bfs)]
            .map(|solver| solver.solve(&start, &goal).unwrap());
        assert_eq!(
            (by_pattern.outcome.length(), by_pattern.stats.levels[0].side),
            (forward.outcome.length(), hopsearch::Side::Backward)
        );
        Oracle::grid(4, 4).assert_replays(by_pattern.outcome.path().unwrap(), &start, &goal);
    }
}
