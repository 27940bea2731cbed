//! A puzzle that is not a board: share 8 litres evenly, with jugs of 8, 5 and 3.
//!
//! Run it with `cargo run --example water_jugs`.

use hopsearch::{Outcome, Problem, Search};

struct Jugs {
    capacities: [u8; 3],
}

impl Problem for Jugs {
    /// The litres in each jug.
    type State = [u8; 3];

    /// Pour one jug into another, until the one is empty or the other is full.
    fn successors(&self, litres: &[u8; 3], mut visit: impl FnMut([u8; 3])) {
        for (from, to) in [(0, 1), (0, 2), (1, 0), (1, 2), (2, 0), (2, 1)] {
            let poured = litres[from].min(self.capacities[to] - litres[to]);
            if poured > 0 {
                let mut next = *litres;
                next[from] -= poured;
                next[to] += poured;
                visit(next);
            }
        }
    }
}

fn main() {
    let jugs = Jugs { capacities: [8, 5, 3] };
    let report = Search::new().bfs(&jugs, [8, 0, 0], |&litres| litres == [4, 4, 0]);
    match &report.outcome {
        Outcome::Found(path) => println!("{} pours: {path:?}", path.len() - 1),
        other => println!("no solution: {other:?}"),
    }
    println!("{} states expanded", report.stats.expanded);
    assert_eq!(report.outcome.length(), Some(7));
}
