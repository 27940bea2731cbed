//! Random graphs and maps, on which every strategy must agree with the plainest Dijkstra.

use std::collections::HashMap;
use std::io::Cursor;

use hopsearch::{Algorithm, Graph, GraphHeuristic, Instance, Node, Outcome, Solution, Solver};

use crate::common::dijkstra::{PRICE_LISTS, dijkstra};
use crate::common::{Dice, with_threads};

/// The moves from each node, with their costs in hundredths.
type Moves<'a> = &'a dyn Fn(&String) -> Vec<(String, u64)>;

fn solver(name: &str) -> Solver {
    let (algorithm, heuristic) = name.split_once('+').unzip();
    let solver = match algorithm.unwrap_or(name) {
        "auto" => Solver::default(),
        name => Solver::default().algorithm(name.parse().unwrap()),
    };
    heuristic.into_iter().fold(solver, |solver, name| solver.graph_heuristic(name.parse().unwrap()))
}

/// The cost of the path that was found, by the oracle's own moves.
fn replayed(solution: &Solution<Node>, [start, goal]: [&str; 2], moves: Moves) -> Option<u64> {
    assert!(!matches!(solution.outcome, Outcome::Stopped { .. }), "{solution:?}");
    let path = Vec::from_iter(solution.outcome.any_path()?.iter().map(Node::to_string));
    assert_eq!([&*path[0], &*path[path.len() - 1]], [start, goal]);
    let price = |step: &[String]| {
        moves(&step[0]).into_iter().filter(|arc| arc.0 == step[1]).map(|arc| arc.1).min().unwrap()
    };
    let cost = path.windows(2).map(price).sum();
    assert!((solution.cost.unwrap() - cost as f64 / 100.0).abs() < 1e-6, "{solution:?}");
    Some(cost)
}

/// Tries each of the `exact` methods, and all those that promise less, between two nodes.
fn assert_agrees(graph: &Graph, ends: [&str; 2], moves: Moves, exact: &str, context: &str) {
    let least = dijkstra(ends[0].to_string(), moves).get(ends[1]).copied();
    let steps = |node: &String| moves(node).into_iter().map(|(next, _)| (next, 1)).collect();
    let fewest = dijkstra(ends[0].to_string(), steps).get(ends[1]).map(|&count| count as usize);
    let instance = Instance::of_graph(graph, ends[0], ends[1]).unwrap();
    let solve = |name| instance.solve(&solver(name)).unwrap();
    for name in exact.split(' ') {
        let solution = solve(name);
        assert_eq!(replayed(&solution, ends, moves), least, "{name} {ends:?} in {context}");
        assert_eq!(solution.outcome.path().is_some(), least.is_some(), "{name} in {context}");
    }
    for name in "bfs bidir parallel parallel-bidir bottom-up hybrid dfs greedy".split(' ') {
        let solution = solve(name);
        let cost = replayed(&solution, ends, moves);
        let length = solution.outcome.any_path().map(|path| path.len() - 1);
        assert_eq!(cost.is_some(), least.is_some(), "{name} {ends:?} in {context}");
        assert!(length == fewest || ["dfs", "greedy"].contains(&name), "{name} in {context}");
        assert!(solution.outcome.path().is_none() || cost == least, "{name} in {context}");
    }
}

fn random_edges(dice: &mut Dice, nodes: usize, prices: &[u64]) -> Vec<(String, String, u64)> {
    let count = nodes + dice.below(2 * nodes);
    let mut edge = |_| {
        let [from, to] = [(); 2].map(|()| dice.below(nodes).to_string());
        (from, to, prices[dice.below(prices.len())])
    };
    (0..count).map(&mut edge).collect()
}

fn graph_of(edges: &[(String, String, u64)], is_directed: bool) -> Graph {
    let edges = edges.iter().map(|(from, to, price)| (from, to, *price as f64 / 100.0));
    Graph::from_edges(edges, is_directed).unwrap()
}

fn lists_of(
    edges: &[(String, String, u64)],
    is_directed: bool,
) -> impl Fn(&String) -> Vec<(String, u64)> + use<> {
    let mut lists = HashMap::<String, Vec<_>>::new();
    for (from, to, price) in edges.iter().cloned() {
        lists.entry(to.clone()).or_default().extend((!is_directed).then(|| (from.clone(), price)));
        lists.entry(from).or_default().push((to, price));
    }
    move |node| lists[node].clone()
}

/// The graphs have loops, repeated edges and zero costs, and each is searched several times, so
/// that its arrays are reused.
#[test]
fn every_strategy_is_right_on_random_graphs() {
    let mut dice = Dice::new(26);
    for round in 0..160 {
        let (prices, is_directed) =
            (PRICE_LISTS.get(round % 4).unwrap_or(&&[100][..]).to_vec(), round % 8 < 4);
        let edges = random_edges(&mut dice, 2 + round % 23, &prices);
        let (graph, moves) = (graph_of(&edges, is_directed), lists_of(&edges, is_directed));
        for _ in 0..3 {
            let ends = [&*edges[dice.below(edges.len())].0, &*edges[dice.below(edges.len())].1];
            let exact = "auto ucs bidir-ucs astar baestar astar+zero mm nbs parallel-astar parallel-baestar";
            assert_agrees(&graph, ends, &moves, exact, &format!("{is_directed} {edges:?}"));
        }
    }
}

#[test]
fn threads_share_the_wide_levels_of_a_large_graph() {
    let mut dice = Dice::new(27);
    for is_directed in [false, true] {
        let edges = Vec::from_iter((0..3).flat_map(|_| random_edges(&mut dice, 20_000, &[100])));
        let (graph, moves) = (graph_of(&edges, is_directed), lists_of(&edges, is_directed));
        let ends = [&*edges[0].0, &*edges[1].1];
        with_threads(3, || assert_agrees(&graph, ends, &moves, "auto baestar", "a large graph"));
    }
}

#[test]
fn every_strategy_is_right_on_random_mazes() {
    let mut dice = Dice::new(28);
    for round in 0..120 {
        let ground = [&b"....#"[..], b"...#.#.2.9"][round % 2];
        let mut rows = Vec::from_iter(
            (0..7).map(|_| Vec::from_iter((0..9).map(|_| ground[dice.below(ground.len())]))),
        );
        let ends = [(); 2].map(|()| (dice.below(9), dice.below(7)));
        ends.iter().for_each(|&(x, y)| rows[y][x] = b'.');
        let diagonal = [None, Some(141), Some(100), Some(50), Some(250)][round % 5];
        let cell = |x: i32, y: i32| rows.get(y as usize)?.get(x as usize).filter(|&&c| c != b'#');
        let moves = |name: &String| {
            let (x, y) = name.split_once(',').unwrap();
            let (x, y): (i32, i32) = (x.parse().unwrap(), y.parse().unwrap());
            let step = |(dx, dy): (i32, i32)| {
                let length = if dx * dy == 0 { 100 } else { diagonal? };
                let ground = cell(x + dx, y).and(cell(x, y + dy)).and(cell(x + dx, y + dy))?;
                let factor = char::from(*ground).to_digit(10).unwrap_or(1);
                Some((format!("{},{}", x + dx, y + dy), length * u64::from(factor)))
            };
            (0..9).map(|at| (at % 3 - 1, at / 3 - 1)).filter_map(step).collect()
        };
        let text = String::from_utf8(rows.join(&b'\n')).unwrap();
        let map = Graph::read_map(Cursor::new(text.clone())).unwrap();
        let map = map.with_diagonals(diagonal.map(|price| price as f64 / 100.0)).unwrap();
        let [start, goal] = ends.map(|(x, y)| format!("{x},{y}"));
        let mut exact = "auto ucs bidir-ucs astar baestar astar+alt baestar+alt".to_string();
        if diagonal.is_none_or(|price| price > 200) {
            exact += " astar+manhattan astar+euclidean baestar+euclidean";
        }
        assert_agrees(&map, [&start, &goal], &moves, &exact, &format!("{diagonal:?}\n{text}"));
    }
}

/// The first table is exact on some nodes and 0 on the others, so it is admissible but not consistent.
#[test]
fn a_table_keeps_a_path_exact_only_if_it_never_overestimates() {
    let mut dice = Dice::new(29);
    for _ in 0..100 {
        let edges = random_edges(&mut dice, 12, PRICE_LISTS[0]);
        let (moves, ends) = (lists_of(&edges, false), [&*edges[0].0, &*edges[1].1]);
        let to_goal = dijkstra(ends[1].to_string(), &moves);
        let Some(&least) = to_goal.get(ends[0]).filter(|&&least| least > 0) else { continue };
        for (factor, is_exact) in [(None, true), (Some(3), false)] {
            let mut nodes = Vec::from_iter(edges.iter().flat_map(|edge| [&edge.0, &edge.1]));
            nodes.sort();
            nodes.dedup();
            let table = String::from_iter(nodes.into_iter().map(|node| {
                let factor = factor.unwrap_or_else(|| dice.below(2) as u64);
                format!("{node},{}\n", factor * to_goal.get(node).unwrap_or(&0) / 100)
            }));
            let graph = graph_of(&edges, false).with_estimates(Cursor::new(table)).unwrap();
            let astar = Solver::default()
                .algorithm(Algorithm::Astar)
                .graph_heuristic(GraphHeuristic::Table);
            let instance = Instance::of_graph(&graph, ends[0], ends[1]).unwrap();
            let solution = instance.solve(&astar).unwrap();
            assert_eq!(solution.outcome.path().is_some(), is_exact, "{edges:?}");
            assert!(replayed(&solution, ends, &moves) == Some(least) || !is_exact, "{edges:?}");
            assert_eq!(
                replayed(&instance.solve(&solver("auto")).unwrap(), ends, &moves),
                Some(least)
            );
        }
    }
}

/// The coordinates have nothing to do with the costs, so only the scaling keeps them admissible.
#[test]
fn any_coordinates_give_an_exact_heuristic() {
    let mut dice = Dice::new(30);
    for round in 0..60 {
        let mut edges = random_edges(&mut dice, 10, PRICE_LISTS[round % 3]);
        edges.extend((0..10).map(|node| (node.to_string(), node.to_string(), 100)));
        let points =
            (0..10).map(|node| format!("{node},{},{}\n", dice.below(999), dice.below(999)));
        let points = Cursor::new(String::from_iter(points));
        let graph = graph_of(&edges, true).with_coordinates(points).unwrap();
        let exact = "astar+euclidean baestar+euclidean";
        assert_agrees(&graph, ["0", "1"], &lists_of(&edges, true), exact, &format!("{edges:?}"));
    }
}
