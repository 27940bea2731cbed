//! Compares searches of a game map and of a road network against the `pathfinding` crate, on one
//! thread, and prints a Markdown table.
//!
//! ```sh
//! cargo bench --bench routes -- den520d.map den520d.map.scen bremen.gr.gz bremen-queries.csv
//! ```
//!
//! Each pair of files is a MovingAI map with its scenario, or a DIMACS graph with a table of starts
//! and goals. The peer gets integer costs and node numbers, and allocates nothing for a node.

#[path = "common/contest.rs"]
mod contest;

use std::fs::{self, File};
use std::io::read_to_string;

use contest::contest;
use flate2::read::GzDecoder;
use hopsearch::{Algorithm, Graph, Instance, Solver};
use pathfinding::prelude::{astar, dijkstra};

/// The peer's cost of a straight step and of a diagonal one.
const STEPS: [u64; 2] = [1_000_000_000, 1_414_213_562];

fn main() {
    let files = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with("--")));
    println!("| Search | Total cost | `pathfinding` | hopsearch | Speed |\n|---|--:|--:|--:|--:|");
    for pair in files.chunks_exact(2) {
        let queries = fs::read_to_string(&pair[1]).unwrap();
        if pair[0].ends_with(".map") {
            on_map(&pair[0], &queries)
        } else {
            on_roads(&pair[0], &queries)
        }
    }
}

/// The total cost of the `queries` that have a path.
fn total(graph: &Graph, queries: &[[String; 2]], algorithm: Algorithm) -> Option<f64> {
    let solver = Solver::default().algorithm(algorithm);
    let cost = |[start, goal]: &[String; 2]| {
        Instance::of_graph(graph, &**start, &**goal).unwrap().solve(&solver).unwrap().cost
    };
    Some(queries.iter().filter_map(cost).sum())
}

fn on_map(path: &str, scenario: &str) {
    let text = fs::read_to_string(path).unwrap();
    let rows = Vec::from_iter(text.lines().skip(4).map(str::as_bytes));
    let is_open =
        |x: i32, y: i32| rows.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&b'.');
    let moves = |&(x, y): &(i32, i32)| {
        let steps =
            [(0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter();
        let open = steps.filter(move |&(dx, dy)| {
            is_open(x + dx, y + dy) && is_open(x + dx, y) && is_open(x, y + dy)
        });
        open.map(move |(dx, dy)| ((x + dx, y + dy), STEPS[usize::from(dx * dy != 0)]))
    };
    let ends = |line: &str| {
        let numbers = Vec::from_iter(
            line.split('\t').skip(4).take(4).map(|number| number.parse::<i32>().unwrap()),
        );
        (numbers.len() == 4).then(|| [(numbers[0], numbers[1]), (numbers[2], numbers[3])])
    };
    let queries = Vec::from_iter(scenario.lines().filter_map(ends));
    let peer = |&[start, goal]: &[(i32, i32); 2]| {
        let octile = |&(x, y): &(i32, i32)| {
            let (dx, dy) = (u64::from(x.abs_diff(goal.0)), u64::from(y.abs_diff(goal.1)));
            STEPS[0] * dx.abs_diff(dy) + STEPS[1] * dx.min(dy)
        };
        Some(astar(&start, moves, octile, |&cell| cell == goal)?.1 as f64 / STEPS[0] as f64)
    };
    let graph = Graph::read_map(File::open(path).unwrap()).unwrap();
    let names = Vec::from_iter(queries.iter().map(|ends| ends.map(|(x, y)| format!("{x},{y}"))));
    let title = format!("`astar`, {} queries on a map", queries.len());
    contest(&title, &|| Some(queries.iter().filter_map(peer).sum()), &|| {
        total(&graph, &names, Algorithm::Astar)
    });
}

fn on_roads(path: &str, table: &str) {
    let file = || File::open(path).unwrap();
    let text = if path.ends_with(".gz") {
        read_to_string(GzDecoder::new(file()))
    } else {
        read_to_string(file())
    };
    let mut lists: Vec<Vec<(u32, u32)>> = Vec::new();
    for arc in text.unwrap().lines().filter_map(|line| line.strip_prefix("a ")) {
        let numbers = Vec::from_iter(arc.split(' ').map(|number| number.parse::<u32>().unwrap()));
        lists.resize(lists.len().max(numbers[0].max(numbers[1]) as usize + 1), Vec::new());
        lists[numbers[0] as usize].push((numbers[1], numbers[2]));
    }
    let ends = |line: &str| {
        let mut numbers = line.split(',').map(|number| number.parse::<u32>().ok());
        Some([numbers.next()??, numbers.next()??])
    };
    let queries = Vec::from_iter(table.lines().filter_map(ends));
    let peer = |&[start, goal]: &[u32; 2]| {
        Some(f64::from(
            dijkstra(&start, |&node| lists[node as usize].iter().copied(), |&node| node == goal)?.1,
        ))
    };
    let graph = Graph::read(file(), true).unwrap();
    let names = Vec::from_iter(queries.iter().map(|ends| ends.map(|node| node.to_string())));
    let title = format!("`ucs`, {} queries on roads", queries.len());
    contest(&title, &|| Some(queries.iter().filter_map(peer).sum()), &|| {
        total(&graph, &names, Algorithm::Ucs)
    });
}
