//! Searches that are too wide to keep every level, too long for a level to cost much, or whose states own memory.

use std::cell::Cell;
use std::collections::HashMap;

use crate::common::{Oracle, labels, task};
use hopsearch::{Algorithm, Problem, Search, Solver, Stop, Structure, from_fn};

#[test]
fn old_levels_are_let_go_and_the_path_still_replays() {
    let (start, goal) = task("grasshopper", "0123456789", None);
    for algorithm in
        [Algorithm::Bfs, Algorithm::Parallel, Algorithm::Bidir, Algorithm::ParallelBidir]
    {
        let solution = Solver::default().algorithm(algorithm).solve(&start, &goal).unwrap();
        assert_eq!(solution.outcome.length(), Some(26));
        Oracle::ring(10).assert_replays(solution.outcome.path().unwrap(), &start, &goal);
        assert!(solution.stats.stored < 3_628_800 / 2, "{algorithm}: {}", solution.stats.stored);
    }
}

#[test]
fn every_solution_is_counted_through_wide_levels() {
    // Levels of both search sides pass the width at which they are sharded.
    let (start, goal) = task("grasshopper", "0123456789", None);
    let by_levels = Solver::default().algorithm(Algorithm::Bidir).solve_all(&start, &goal).unwrap();
    let solutions = by_levels.solutions.unwrap();
    assert!(by_levels.stats.levels.iter().filter(|level| level.states > 16_384).count() > 3);
    let (ring, mut ways) = (Oracle::ring(10), Vec::new());
    for end in [labels(&start), labels(&goal)] {
        // Walks of half the length, of which those that meet are shortest.
        let mut walks = HashMap::from([(end, 1u128)]);
        let mut before = HashMap::new();
        for _ in 0..13 {
            let mut next = HashMap::new();
            for (board, count) in &walks {
                for near in
                    ring.neighbours(board).into_iter().filter(|near| !before.contains_key(near))
                {
                    *next.entry(near).or_insert(0) += count;
                }
            }
            before = std::mem::replace(&mut walks, next);
        }
        ways.push(walks);
    }
    let through = |(board, count): (_, &u128)| Some(count * ways[1].get(board)?);
    assert_eq!(solutions.count(), ways[0].iter().filter_map(through).sum::<u128>());
}

/// A binary tree whose deepest node leads to a part where every state has hundreds of neighbours.
struct Funnel {
    listed: Cell<u64>,
}

impl Funnel {
    const LAST: u64 = (1 << 19) - 1;
}

impl Problem for Funnel {
    /// The node of the tree, and the steps taken beyond it, a byte each.
    type State = (u64, u64);

    fn successors(&self, &(node, beyond): &(u64, u64), mut visit: impl FnMut((u64, u64))) {
        self.listed.set(self.listed.get() + 1);
        match beyond {
            0 if node > 1 => visit((node / 2, 0)),
            0 => {}
            _ => visit((node, beyond >> 8)),
        }
        if 2 * node < Self::LAST {
            visit((2 * node, 0));
            visit((2 * node + 1, 0));
        } else if node == Self::LAST && beyond >> 56 == 0 {
            (1..256).for_each(|step| visit((node, beyond << 8 | step)));
        }
    }

    fn structure(&self) -> Structure {
        Structure::Bipartite
    }
}

#[test]
fn reading_back_does_not_get_lost_in_what_lies_beyond_the_goal() {
    let funnel = Funnel { listed: Cell::new(0) };
    let report = Search::new()
        .max_memory(200 << 20)
        .bfs(&funnel, (1, 0), |&state| state == (Funnel::LAST, 0));
    let wanted: Vec<_> = (1..20).map(|bits| ((1 << bits) - 1, 0)).collect();
    assert_eq!(report.outcome.path(), Some(wanted.as_slice()));
    assert!(funnel.listed.get() < 4 * report.stats.expanded);
}

#[test]
fn states_that_own_memory_are_expanded_once() {
    let listed = Cell::new(0);
    let grow = from_fn(|word: &String| {
        listed.set(listed.get() + 1);
        ["a", "b", "c", "d"].map(|letter| format!("{word}{letter}"))
    });
    let report = Search::new().bfs(&grow, String::new(), |word| word == "dcbadcbad");
    assert_eq!(report.outcome.path().unwrap()[8], "dcbadcba");
    assert_eq!(listed.get(), report.stats.expanded);
}

#[test]
fn a_long_thin_census_holds_few_states() {
    let line = from_fn(|&[at, ..]: &[i32; 64]| {
        [at - 1, at + 1].map(|next| [next.clamp(-70_000, 50_000); 64])
    });
    let census = Search::new().census(&line.reversible(), [0; 64]);
    assert_eq!((census.total(), census.radius()), (120_001, Some(70_000)));
    assert_eq!(census.farthest, [[-70_000; 64]]);
    assert!(census.stats.stored < 20_000, "{}", census.stats.stored);
}

#[test]
fn closures_serve_searches_from_both_ends() {
    let doubling = from_fn(|&number: &u64| [number + 1, number * 2]);
    let halving = |&number: &u64| {
        number.checked_sub(1).into_iter().chain((number % 2 == 0).then_some(number / 2))
    };
    let report = Search::new().parallel_bidir(&doubling.with_predecessors(halving), 1, [100]);
    assert_eq!(report.outcome.length(), Some(8));
    assert_eq!(Search::new().max_depth(3).census(&doubling, 1).stopped, Some(Stop::Depth));
}

#[test]
fn wide_levels_are_the_same_on_64_threads_as_on_one() {
    let (start, goal) = task("grasshopper", "012345678", None);
    let [serial, parallel] = [Algorithm::Bfs, Algorithm::Parallel].map(|algorithm| {
        crate::common::with_threads(64, || {
            Solver::default().algorithm(algorithm).solve(&start, &goal).unwrap()
        })
    });
    assert_eq!((parallel.outcome.length(), parallel.threads), (Some(20), 64));
    assert_eq!(parallel.stats.levels, serial.stats.levels);
}
