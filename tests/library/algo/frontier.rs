//! Frontier search, which runs only on levels of 16,384 states and more.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use hopsearch::{Algorithm, Predecessors, Problem, Search, Solver, Structure};

use crate::common::{Dice, with_threads};

/// Four counters. A move steps some of them up or down, and cannot be made if that takes the first
/// below 0 or above its top. The others wrap round, so an odd `SIZE` makes odd cycles.
struct Counters<const SIZE: u8> {
    /// The moves come in pairs that undo each other.
    steps: Vec<[i8; 4]>,
    inverses: Vec<usize>,
    structure: Structure,
    made: AtomicU64,
}

impl<const SIZE: u8> Counters<SIZE> {
    fn new(structure: Structure, dice: &mut Dice) -> Self {
        let mut steps = vec![[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]];
        for _ in 0..3 {
            let mut step = [(); 4].map(|()| dice.below(9) as i8 - 4);
            step[3] +=
                i8::from(structure == Structure::Bipartite && step.iter().sum::<i8>() % 2 == 0);
            steps.push(step);
        }
        let steps = Vec::from_iter(steps.into_iter().flat_map(|step| [step, step.map(|by| -by)]));
        Self {
            inverses: (0..steps.len()).map(|number| number ^ 1).collect(),
            steps,
            structure,
            made: 0.into(),
        }
    }

    fn after(&self, state: [u8; 4], number: usize) -> Option<[u8; 4]> {
        let sums: [i8; 4] = std::array::from_fn(|at| state[at] as i8 + self.steps[number][at]);
        (0..SIZE as i8).contains(&sums[0]).then(|| sums.map(|sum| sum.rem_euclid(SIZE as i8) as u8))
    }

    /// The width of each level, a farthest state, and the number of all the moves.
    fn oracle(&self) -> (Vec<u64>, [u8; 4], u64) {
        let (mut depths, mut queue) = (HashMap::from([([0; 4], 0)]), VecDeque::from([[0; 4]]));
        let (mut widths, mut last, mut moves) = (Vec::new(), [0; 4], 0);
        while let Some(state) = queue.pop_front() {
            let depth = depths[&state];
            widths.resize(depth + 1, 0);
            (widths[depth], last) = (widths[depth] + 1, state);
            for next in (0..self.steps.len()).filter_map(|number| self.after(state, number)) {
                moves += 1;
                depths.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    depth + 1
                });
            }
        }
        (widths, last, moves)
    }
}

impl<const SIZE: u8> Problem for Counters<SIZE> {
    type State = [u8; 4];

    fn successors(&self, state: &[u8; 4], visit: impl FnMut([u8; 4])) {
        (0..self.steps.len())
            .filter_map(|number| self.numbered_move(state, number))
            .for_each(visit);
    }

    fn structure(&self) -> Structure {
        self.structure
    }

    fn inverse_moves(&self) -> Vec<usize> {
        self.inverses.clone()
    }

    fn numbered_move(&self, state: &[u8; 4], number: usize) -> Option<[u8; 4]> {
        self.after(*state, number).inspect(|_| _ = self.made.fetch_add(1, Relaxed))
    }
}

impl<const SIZE: u8> Predecessors for Counters<SIZE> {
    fn predecessors(&self, state: &[u8; 4], visit: impl FnMut([u8; 4])) {
        self.successors(state, visit);
    }
}

/// Returns the share of the moves that a census really made.
fn assert_agrees<const SIZE: u8>(problem: &Counters<SIZE>) -> f64 {
    let (widths, goal, moves) = problem.oracle();
    assert!(widths.iter().filter(|&&width| width > 16_384).count() >= 3, "{widths:?}");
    let census = Search::new().census(problem, [0; 4]);
    let made = problem.made.load(Relaxed);
    assert_eq!((&census.counts, census.stats.generated), (&widths, moves));
    // The low limit on memory divides each level into several rounds.
    for (threads, memory) in [(1, 16 << 20), (3, 20 << 20), (64, 1 << 30)] {
        let search = Search::new().max_memory(memory);
        with_threads(threads, || {
            assert_eq!(search.parallel_census(problem, [0; 4]).counts, widths);
            let reports = [
                search.parallel_bfs(problem, [0; 4], |&state| state == goal),
                search.parallel_bidir(problem, [0; 4], [goal]),
            ];
            for path in reports.iter().map(|report| report.outcome.path().unwrap()) {
                let is_move = |step: &[[u8; 4]]| {
                    (0..14).any(|number| problem.after(step[0], number) == Some(step[1]))
                };
                assert_eq!(
                    (path.len(), path[0], path[path.len() - 1]),
                    (widths.len(), [0; 4], goal)
                );
                assert!(path.windows(2).all(is_move));
            }
        });
    }
    made as f64 / moves as f64
}

#[test]
fn moves_back_are_skipped_with_and_without_odd_cycles() {
    let mut dice = Dice::new(27);
    assert!(assert_agrees(&Counters::<22>::new(Structure::Bipartite, &mut dice)) < 0.8);
    assert!(assert_agrees(&Counters::<21>::new(Structure::Undirected, &mut dice)) < 0.9);
}

#[test]
fn wrong_inverses_cost_only_time() {
    let mut problem = Counters::<22>::new(Structure::Bipartite, &mut Dice::new(27));
    problem.inverses = (0..14).collect();
    assert!(assert_agrees(&problem) >= 1.0);
}

#[test]
fn a_limit_on_expansions_is_exact_on_one_thread() {
    let problem = Counters::<22>::new(Structure::Bipartite, &mut Dice::new(27));
    assert_eq!(
        Search::new().max_expanded(150_001).census(&problem, [0; 4]).stats.expanded,
        150_001
    );
}

/// Labels repeat in some of the puzzles, and the blank's graphs are irregular.
#[test]
fn random_puzzles_have_the_levels_of_the_oracle_on_any_number_of_threads() {
    let (mut dice, mut wide) = (Dice::new(28), [0; 2]);
    while wide.iter().any(|&count| count < 2) {
        let slides = wide[0] <= wide[1];
        let puzzle = dice.puzzle(9, if wide[usize::from(!slides)] == 0 { 9 } else { 7 }, slides);
        let census = |algorithm| {
            Solver::default().algorithm(algorithm).census(&puzzle.start).unwrap().counts
        };
        let counts = census(Algorithm::Bfs);
        if counts.iter().filter(|&&width| width > 16_384).count() >= 2 {
            wide[usize::from(!slides)] += 1;
            let levels = puzzle.oracle.levels(crate::common::labels(&puzzle.start));
            assert_eq!(
                counts,
                Vec::from_iter(levels.iter().map(|level| level.len() as u64)),
                "{}",
                puzzle.text
            );
            for threads in [2, 7, 64] {
                assert_eq!(
                    with_threads(threads, || census(Algorithm::Parallel)),
                    counts,
                    "{}",
                    puzzle.text
                );
            }
        }
    }
}
