//! A* and BAE* by buckets, on searches large enough to be sorted and shared among threads.

use hopsearch::Algorithm::{Idastar, ParallelAstar, ParallelBaestar};
use hopsearch::{
    Board, BoardHeuristic, Consistent, Goal, Outcome, Puzzle, Search, Solver, Stop,
    from_fn_with_costs,
};

use crate::common::dijkstra::dijkstra;
use crate::common::{Dice, Oracle, with_threads};

fn ends(puzzle: &str, start: &str, goal: Option<&str>) -> (Board, Goal) {
    let puzzle: Puzzle = puzzle.parse().unwrap();
    let start = puzzle.board(start).unwrap();
    let goal = puzzle.goal(&start, goal).unwrap();
    (start, goal)
}

/// Number 9 of Korf's boards, which takes 46 moves.
fn fifteen() -> (Board, Goal) {
    ends("sliding:4x4", "3 14 9 11 5 4 8 2 13 12 6 7 10 1 15 0", Some("blank-first"))
}

#[test]
fn the_length_and_the_counts_do_not_depend_on_the_threads() {
    let (start, goal) = fifteen();
    for algorithm in [ParallelAstar, ParallelBaestar] {
        let solver = Solver::default().algorithm(algorithm).heuristic(BoardHeuristic::Distance);
        let counts = [1, 3, 64].map(|threads| {
            let solution = with_threads(threads, || solver.solve(&start, &goal)).unwrap();
            assert_eq!(solution.outcome.length(), Some(46));
            Oracle::grid(4, 4).assert_replays(solution.outcome.path().unwrap(), &start, &goal);
            solution.stats.expanded
        });
        assert_eq!(counts, [counts[0]; 3]);
    }
}

#[test]
fn limits_stop_the_search_with_a_true_bound() {
    let (start, goal) = fifteen();
    for algorithm in [ParallelAstar, ParallelBaestar] {
        let solver = Solver::default().algorithm(algorithm).heuristic(BoardHeuristic::Distance);
        for (limits, stop) in [
            (Search::new().max_expanded(9_001), Stop::Expansions),
            (Search::new().max_memory(1 << 19), Stop::Memory),
            (Search::new().max_depth(36), Stop::Depth),
        ] {
            let solution =
                with_threads(1, || solver.clone().limits(limits).solve(&start, &goal)).unwrap();
            assert!(
                matches!(solution.outcome, Outcome::Stopped { cause, lower_bound: 32..=46, .. } if cause == stop),
                "{:?}",
                solution.outcome
            );
            assert!(stop != Stop::Expansions || solution.stats.expanded == 9_001);
        }
    }
}

#[test]
fn pattern_databases_give_the_length_that_idastar_finds() {
    for (puzzle, start) in [
        ("sliding:3x4", "0 3 2 1 8 7 6 5 4 11 10 9"),
        ("sliding:5x5", "2 7 3 4 5 1 0 13 8 10 6 12 18 9 14 11 17 23 20 15 16 21 22 19 24"),
    ] {
        let (start, goal) = ends(puzzle, start, None);
        let length = |algorithm| {
            let solver = Solver::default().algorithm(algorithm).heuristic(BoardHeuristic::Pdb);
            solver.solve(&start, &goal).unwrap().outcome.length().unwrap()
        };
        assert_eq!(
            [length(ParallelAstar), length(ParallelBaestar)],
            [length(Idastar); 2],
            "{puzzle}"
        );
    }
}

/// The moves go one way and cost 1 to 3. A node's only estimate is whether it is an end.
#[test]
fn wide_buckets_with_costs_and_several_goals_agree_with_dijkstra() {
    const NODES: usize = 200_003;
    let mut dice = Dice::new(28);
    let (mut out, mut into) = (vec![Vec::new(); NODES], vec![Vec::new(); NODES]);
    for _ in 0..4 * NODES {
        let (from, to, cost) = (dice.below(NODES), dice.below(NODES), 1 + dice.below(3) as u64);
        out[from].push((to, cost));
        into[to].push((from, cost));
    }
    let costs = dijkstra(0, |&node| out[node].clone());
    let mut by_cost = Vec::from_iter(costs.iter().map(|(&node, &cost)| (cost, node)));
    by_cost.sort_unstable();
    let farthest = &by_cost[by_cost.len() - 3..];
    let goals = Vec::from_iter(farthest.iter().map(|far| far.1));
    let graph = from_fn_with_costs(|&node: &usize| out[node].clone())
        .with_predecessors(|&node: &usize| into[node].clone());
    let ahead = Consistent(|node: &usize| u32::from(!goals.contains(node)));
    let behind = Consistent(|&node: &usize| u32::from(node != 0));
    for threads in [1, 2, 64] {
        let reports = with_threads(threads, || {
            [
                Search::new().parallel_astar(&graph, 0, |node| goals.contains(node), &ahead),
                Search::new().parallel_baestar(&graph, 0, goals.clone(), &ahead, &behind),
            ]
        });
        assert_eq!(reports.map(|report| report.cost), [Some(farthest[0].0 as f64); 2]);
    }
}
