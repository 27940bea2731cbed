//! A caller's own problem gets every tool, and the answers agree with `pathfinding`.

use hopsearch::{
    Algorithm, Deal, Domain, Instance, Outcome, Predecessors, Problem, Proof, Side, Solver, Verdict,
};
use pathfinding::prelude::{astar_bag_collect, bfs};

/// Numbers below 200, with the one-way moves "add three" and "double".
struct Counter;

fn after(number: &u32) -> Vec<u32> {
    [number + 3, number * 2].into_iter().filter(|next| *next < 200).collect()
}

fn distance(from: u32, to: u32) -> Option<usize> {
    bfs(&from, after, |number| *number == to).map(|path| path.len() - 1)
}

impl Problem for Counter {
    type State = u32;

    fn successors(&self, number: &u32, visit: impl FnMut(u32)) {
        after(number).into_iter().for_each(visit);
    }
}

impl Predecessors for Counter {
    fn predecessors(&self, number: &u32, visit: impl FnMut(u32)) {
        (1..200).filter(|before| after(before).contains(number)).for_each(visit);
    }
}

impl Domain for Counter {
    fn name(&self) -> &str {
        "counter"
    }

    fn write_state(&self, number: &u32) -> String {
        format!("#{number}")
    }

    fn name_move(&self, from: &u32, to: &u32) -> String {
        if *to == from + 3 { "add three" } else { "double" }.into()
    }
}

fn solver(name: &str) -> Solver {
    Solver::default().algorithm(name.parse().unwrap())
}

#[test]
fn every_exact_strategy_that_needs_no_board_solves_it() {
    for goal in [1, 2, 3, 47, 100, 199] {
        let instance = Instance::with_predecessors(Counter, 1, goal);
        for name in
            ["bfs", "bidir", "parallel", "parallel-bidir", "astar", "idastar", "baestar", "iddfs"]
        {
            let solution = instance.solve(&solver(name)).unwrap();
            assert_eq!(solution.outcome.length(), distance(1, goal), "{name} to {goal}");
            assert_eq!(
                solution.proof == Some(Proof::Exhausted),
                solution.outcome == Outcome::Unreachable
            );
        }
    }
}

#[test]
fn what_it_cannot_do_is_refused_with_the_reason() {
    let refusal =
        |instance: Instance<u32>, name| instance.solve(&solver(name)).unwrap_err().to_string();
    assert!(refusal(Instance::new(Counter, 1, 8), "bidir").contains("needs predecessors"));
    assert!(
        refusal(Instance::with_goal_test(Counter, 1, |n| *n > 9), "baestar").contains("not a test")
    );
    assert!(
        refusal(Instance::with_predecessors(Counter, 1, 8), "bitset").contains("needs a board")
    );
}

#[test]
fn all_shortest_paths_are_counted_with_or_without_predecessors() {
    let successors = |number: &u32| after(number).into_iter().map(|next| (next, 1));
    let (paths, _) = astar_bag_collect(&1, successors, |_| 0, |number| *number == 119).unwrap();
    for instance in [Instance::new(Counter, 1, 119), Instance::with_predecessors(Counter, 1, 119)] {
        let solutions = instance.solve_all(&Solver::default()).unwrap().solutions.unwrap();
        assert_eq!(solutions.count(), paths.len() as u128);
        assert!(solutions.paths().all(|path| paths.contains(&path)));
    }
}

#[test]
fn a_trace_has_a_step_for_each_expansion_with_its_parent() {
    let (instance, mut steps) = (Instance::with_predecessors(Counter, 1, 100), Vec::new());
    let solution = instance.trace(&solver("bidir"), |step| steps.push(step)).unwrap();
    assert_eq!(steps.len() as u64, solution.stats.expanded);
    for step in steps {
        let (from, to) =
            if step.side == Side::Forward { (1, step.state) } else { (step.state, 100) };
        assert_eq!(
            (Some(step.g as usize), step.parent.is_none()),
            (distance(from, to), step.g == 0.0)
        );
    }
}

#[test]
fn answers_are_graded_by_the_names_of_their_moves() {
    let verdict = |goal, answer| {
        Instance::new(Counter, 1, goal).check(&Solver::default(), answer).unwrap().verdict
    };
    assert_eq!(verdict(8, "add three, double"), Verdict::Optimal);
    assert_eq!(verdict(8, "double double double"), Verdict::Valid);
    assert_eq!(verdict(8, "double"), Verdict::Incomplete);
    assert_eq!(verdict(8, "add four"), Verdict::Illegal);
    assert_eq!(verdict(3, "no solution"), Verdict::Optimal);
    assert!(Instance::new(Counter, 1, 8).moves(&[1, 8]).is_err());
}

#[test]
fn heuristics_are_compared_and_audited() {
    let instance = Instance::with_predecessors(Counter, 1, 100);
    let doublings = instance
        .clone()
        .heuristic("doublings", |&number| (100.0 / f64::from(number + 3)).log2().max(0.0));
    assert_eq!(doublings.audit(&Solver::default()).unwrap().admissible, Some(true));
    let both = doublings
        .heuristic("nothing", |_| 0.0)
        .compare(&Solver::default(), &[Algorithm::Bfs, Algorithm::Astar])
        .unwrap();
    let methods: Vec<_> = both.runs.iter().map(|run| (run.heuristic, run.length)).collect();
    assert_eq!(
        methods,
        [None, Some("doublings"), Some("nothing")].map(|name| (name, distance(1, 100)))
    );

    let audit = instance
        .heuristic("gap", |&number| f64::from(100 - number))
        .audit(&Solver::default())
        .unwrap();
    assert_eq!((audit.admissible, audit.counterexample.as_deref()), (Some(false), Some("#50")));
}

#[test]
fn starts_are_dealt_at_the_depth_that_is_asked_for() {
    let dealt = Instance::with_predecessors(Counter, 1, 100)
        .deal(&Solver::default(), Deal::new(3).depth(4))
        .unwrap();
    assert_eq!(
        Vec::from_iter(dealt.boards.iter().map(|&start| distance(start, 100))),
        [Some(4); 3]
    );
}
