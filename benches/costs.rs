//! Compares searches with costs against those of the `pathfinding` crate, and prints a Markdown table.
//! Both are given the same closures: `cargo bench --bench costs`.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod common;
#[path = "common/contest.rs"]
mod contest;

use common::Case;
use contest::contest;
use hopsearch::{Search, from_fn_with_costs};
use pathfinding::prelude::{astar, dijkstra};

/// Each has a name, a board on which a move costs the number of its tile, and whether A* is used.
const CONTESTS: [(&str, &str, bool); 4] = [
    ("`ucs`, heavy 8-puzzle", "0 6 7/8 5 4/2 3 1", false),
    ("`astar`, heavy 8-puzzle", "0 6 7/8 5 4/2 3 1", true),
    ("`ucs`, heavy 15-puzzle", "5 1 7 3/9 2 11 4/13 6 15 8/0 10 14 12", false),
    ("`astar`, heavy 15-puzzle", "5 2 3 4/6 11 15 14/0 9 8 13/1 7 10 12", true),
];

fn main() {
    println!("| Search | Cost | `pathfinding` | hopsearch | Speed |\n|---|--:|--:|--:|--:|");
    for (name, board, is_informed) in CONTESTS {
        let case = Case::new("sliding", Some(board));
        let (start, distance) = (case.packed_start, case.heavy_distance());
        let (moves, is_goal) =
            (|&board: &u64| case.heavy_moves(board), |&board: &u64| board == case.packed_goal);
        let peer = || match is_informed {
            true => astar(&start, moves, &distance, is_goal),
            false => dijkstra(&start, moves, is_goal),
        };
        let ours = || match is_informed {
            true => Search::new().astar(&from_fn_with_costs(moves), start, is_goal, &distance),
            false => Search::new().ucs(&from_fn_with_costs(moves), start, is_goal),
        };
        contest(name, &|| peer().map(|(_, cost)| cost.into()), &|| ours().cost);
    }
}
