//! The algorithms on problems that are not boards, against the `pathfinding` crate.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use crate::common::{Dice, with_threads};
use hopsearch::{Consistent, Outcome, Predecessors, Problem, Report, Search, Stop, Structure};

/// A graph that counts for itself how often it is asked for neighbours.
struct Graph {
    out: Vec<Vec<usize>>,
    into: Vec<Vec<usize>>,
    structure: Structure,
    expanded: AtomicU64,
    generated: AtomicU64,
}

impl Graph {
    fn random(dice: &mut Dice, nodes: usize, edges: usize, structure: Structure) -> Self {
        let (mut out, mut into) = (vec![Vec::new(); nodes], vec![Vec::new(); nodes]);
        for _ in 0..edges {
            let (a, b) = (dice.below(nodes), dice.below(nodes));
            let arcs = match structure {
                Structure::Directed => vec![(a, b)],
                Structure::Bipartite if a % 2 == b % 2 => vec![],
                _ => vec![(a, b), (b, a)],
            };
            for (from, to) in arcs {
                out[from].push(to);
                into[to].push(from);
            }
        }
        Self { out, into, structure, expanded: AtomicU64::new(0), generated: AtomicU64::new(0) }
    }

    fn list(&self, neighbours: &[usize], visit: impl FnMut(usize)) {
        self.expanded.fetch_add(1, Relaxed);
        self.generated.fetch_add(neighbours.len() as u64, Relaxed);
        neighbours.iter().copied().for_each(visit);
    }

    fn take_counts(&self) -> (u64, u64) {
        (self.expanded.swap(0, Relaxed), self.generated.swap(0, Relaxed))
    }
}

impl Problem for Graph {
    type State = usize;

    fn successors(&self, &node: &usize, visit: impl FnMut(usize)) {
        self.list(&self.out[node], visit);
    }

    fn structure(&self) -> Structure {
        self.structure
    }
}

impl Predecessors for Graph {
    fn predecessors(&self, &node: &usize, visit: impl FnMut(usize)) {
        self.list(&self.into[node], visit);
    }
}

/// Each node's distance from the nearest of `sources` along `edges`.
fn distances(edges: &[Vec<usize>], sources: &[usize]) -> Vec<Option<u32>> {
    let steps = |node: &Option<usize>| {
        node.map_or(sources, |node| &edges[node]).iter().map(|&next| (Some(next), 1))
    };
    let reached = pathfinding::prelude::dijkstra_all(&None, steps);
    (0..edges.len())
        .map(|node| reached.get(&Some(node)).map(|&(_, steps): &(_, u32)| steps - 1))
        .collect()
}

const ALGORITHMS: [&str; 12] = [
    "bfs",
    "parallel",
    "bidir",
    "parallel-bidir",
    "astar",
    "parallel-astar",
    "baestar",
    "parallel-baestar",
    "mm",
    "nbs",
    "idastar",
    "parallel-idastar",
];

/// `to_goal` is admissible, and `consistent` gives the estimates to the goal and from the start.
fn run<P: Predecessors<State = usize> + Sync>(
    search: &Search,
    algorithm: &str,
    (problem, start, goals): (&P, usize, &[usize]),
    to_goal: impl Fn(&usize) -> u32 + Sync,
    consistent: impl Fn(usize) -> (u32, u32) + Sync,
) -> Report<usize> {
    let is_goal = |node: &usize| goals.contains(node);
    let (ahead, behind) = (
        Consistent(|&node: &usize| consistent(node).0),
        Consistent(|&node: &usize| consistent(node).1),
    );
    match algorithm {
        "bfs" => search.bfs(problem, start, is_goal),
        "parallel" => search.parallel_bfs(problem, start, is_goal),
        "bidir" => search.bidir(problem, start, goals.to_vec()),
        "parallel-bidir" => search.parallel_bidir(problem, start, goals.to_vec()),
        "astar" => search.astar(problem, start, is_goal, &to_goal),
        "baestar" => search.baestar(problem, start, goals.to_vec(), &ahead, &behind),
        "parallel-astar" => search.parallel_astar(problem, start, is_goal, &ahead),
        "parallel-baestar" => {
            search.parallel_baestar(problem, start, goals.to_vec(), &ahead, &behind)
        }
        "mm" => search.mm(problem, start, goals.to_vec(), &to_goal, &behind.0),
        "nbs" => search.nbs(problem, start, goals.to_vec(), &to_goal, &behind.0),
        "idastar" => search.idastar(problem, start, is_goal, &to_goal),
        _ => search.parallel_idastar(problem, start, is_goal, &to_goal),
    }
}

/// Checks length, path, counters and levels, and returns whether there was a path.
fn check(graph: &Graph, start: usize, goals: &[usize], algorithms: &[&str]) -> bool {
    let (to_goal, from_start) = (distances(&graph.into, goals), distances(&graph.out, &[start]));
    // Admissible but erratic, so that A* has to reopen.
    let erratic = |&node: &usize| to_goal[node].unwrap_or(1) * (node % 3) as u32 / 2;
    let capped =
        |node: usize| (to_goal[node].unwrap_or(9).min(3), from_start[node].unwrap_or(9).min(2));
    for algorithm in algorithms {
        let levels = [1, 2, 8].map(|threads| {
            let report = with_threads(threads, || {
                run(&Search::new(), algorithm, (graph, start, goals), erratic, capped)
            });
            let (asked, counted) =
                (graph.take_counts(), (report.stats.expanded, report.stats.generated));
            // A search without parent pointers lists neighbours again to read its path back, which is not
            // counted. A search by buckets also tries a few moves before it begins.
            let reads_back = report.outcome.path().is_some() && report.stats.stored > 16_000
                || ["parallel-astar", "parallel-baestar"].contains(algorithm);
            assert!(asked == counted || reads_back && asked > counted, "{algorithm}");
            assert_eq!(
                report.outcome.length(),
                to_goal[start].map(|moves| moves as usize),
                "{algorithm}"
            );
            match report.outcome.path() {
                None => assert_eq!(report.outcome, Outcome::Unreachable, "{algorithm}"),
                Some(path) => {
                    assert!(
                        path[0] == start && goals.contains(&path[path.len() - 1]),
                        "{algorithm}"
                    );
                    assert!(
                        path.windows(2).all(|step| graph.out[step[0]].contains(&step[1])),
                        "{algorithm}"
                    );
                }
            }
            report.stats.levels
        });
        assert!(levels[0] == levels[1] && levels[0] == levels[2], "{algorithm}");
    }
    to_goal[start].is_some()
}

const STRUCTURES: [Structure; 3] =
    [Structure::Directed, Structure::Undirected, Structure::Bipartite];

#[test]
fn every_algorithm_agrees_on_small_random_graphs() {
    let mut dice = Dice::new(1);
    let solved = (0..90).filter(|round| {
        let nodes = 1 + dice.below(40);
        let graph =
            Graph::random(&mut dice, nodes, nodes * (2 + round % 2) / 2, STRUCTURES[round % 3]);
        let goals: Vec<usize> =
            (0..[1, 1, 1, 3, 0][dice.below(5)]).map(|_| dice.below(nodes)).collect();
        check(&graph, dice.below(nodes), &goals, &ALGORITHMS)
    });
    assert!((20..70).contains(&solved.count()), "both outcomes must be common");
}

#[test]
fn wide_levels_give_the_same_answers_and_counts() {
    let mut dice = Dice::new(2);
    for structure in STRUCTURES {
        let graph = Graph::random(&mut dice, 240_000, 720_000, structure);
        let start = (0..).find(|&node| graph.out[node].len() > 2).unwrap();
        let from_start = distances(&graph.out, &[start]);
        let farthest = (0..240_000).max_by_key(|&node| from_start[node]).unwrap();
        assert!(check(&graph, start, &[farthest], &ALGORITHMS[..6]));
        // Thousands of goals, of both colours, make the backward side wide from its first level.
        let unreached: Vec<usize> =
            (0..240_000).filter(|&node| from_start[node].is_none()).collect();
        assert!(!check(&graph, start, &unreached[..2], &ALGORITHMS[..4]));
        let radius = from_start[farthest].unwrap();
        let mut by_depth: Vec<usize> =
            (0..240_000).filter(|&node| from_start[node].is_some()).collect();
        by_depth.sort_by_key(|&node| radius - from_start[node].unwrap());
        assert!(check(&graph, start, &by_depth[..20_000], &ALGORITHMS[2..4]));

        let census = Search::new().parallel_census(&graph, start);
        let count = |depth| from_start.iter().filter(|&&moves| moves == Some(depth)).count() as u64;
        assert_eq!(census.counts, (0..=radius).map(count).collect::<Vec<_>>());
        assert_eq!(graph.take_counts(), (census.stats.expanded, census.stats.generated));
    }
}

/// An endless tree, whose goal is never met. It panics at `fuse`.
struct Endless {
    fuse: usize,
}

impl Problem for Endless {
    type State = usize;

    fn successors(&self, &node: &usize, visit: impl FnMut(usize)) {
        assert_ne!(node, self.fuse, "the problem's own panic");
        [2 * node, 2 * node + 1].into_iter().for_each(visit);
    }
}

impl Predecessors for Endless {
    fn predecessors(&self, node: &usize, visit: impl FnMut(usize)) {
        self.successors(node, visit);
    }
}

fn run_endless(search: &Search, algorithm: &str, fuse: usize) -> Report<usize> {
    run(search, algorithm, (&Endless { fuse }, 2, &[3]), |_| 0, |_| (0, 0))
}

#[test]
fn each_limit_stops_each_algorithm_with_its_cause() {
    let limits = [
        (Search::new().max_depth(9), Stop::Depth),
        (Search::new().max_expanded(30_000), Stop::Expansions),
        (Search::new().timeout(Duration::from_millis(10)), Stop::Timeout),
        (Search::new().cancel_flag(Arc::new(AtomicBool::new(true))), Stop::Cancelled),
        (Search::new().max_memory(2_000_000), Stop::Memory),
    ];
    for (search, expected) in limits {
        for algorithm in ALGORITHMS
            .into_iter()
            .filter(|name| expected != Stop::Memory || !name.contains("idastar"))
        {
            let report = run_endless(&search, algorithm, 0);
            let Outcome::Stopped { cause, lower_bound, .. } = report.outcome else {
                panic!("{algorithm} did not stop")
            };
            assert_eq!(cause, expected, "{algorithm}");
            // NBS expands both sides at once, so its bound can rise by two.
            let proved = 10..=10 + usize::from(algorithm == "nbs");
            assert!(
                cause != Stop::Depth || proved.contains(&lower_bound),
                "{algorithm} proved {lower_bound}"
            );
            assert!(
                cause != Stop::Memory || (500_000..=2_000_000).contains(&report.stats.peak_bytes),
                "{algorithm}"
            );
        }
    }
}

#[test]
fn a_panic_in_the_problem_reaches_the_caller_and_leaves_the_pool_usable() {
    with_threads(4, || {
        for algorithm in ALGORITHMS {
            let search = std::panic::AssertUnwindSafe(Search::new());
            let panic =
                std::panic::catch_unwind(|| run_endless(&search, algorithm, (1 << 17) + 77))
                    .unwrap_err();
            assert!(panic.downcast_ref::<String>().unwrap().contains("own panic"), "{algorithm}");
        }
    });
}

#[test]
fn baestar_refuses_an_inconsistent_heuristic() {
    let jumpy = |node: usize| (if node == 2 { 5 } else { 0 }, 0);
    let report = run(&Search::new(), "baestar", (&Endless { fuse: 0 }, 2, &[3]), |_| 0, jumpy);
    assert!(matches!(report.outcome, Outcome::Stopped { cause: Stop::Inconsistent, .. }));
}

/// Needs neither `Send` nor `Sync`, and has solutions far deeper than a call stack.
struct Line(std::rc::Rc<u128>);

impl Problem for Line {
    type State = u128;

    fn successors(&self, &place: &u128, mut visit: impl FnMut(u128)) {
        visit(place + *self.0);
    }
}

#[test]
fn very_long_paths_are_found() {
    let (line, end) = (Line(1.into()), 300_000);
    let left = |&place: &u128| (end - place) as u32;
    assert_eq!(
        Search::new().idastar(&line, 0, |&place| place == end, &left).outcome.length(),
        Some(300_000)
    );
    assert_eq!(Search::new().bfs(&line, 0, |&place| place == end).outcome.length(), Some(300_000));
}
