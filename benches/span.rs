//! Estimates the speed-up of the parallel searches on more cores than this machine may have.
//!
//! ```sh
//! cargo bench --features span --bench span
//! ```
//!
//! A search divides its work as it would for that many threads, and each task is timed alone. The
//! estimate gives each task in turn to the core that is free first, and adds the time between the
//! parallel steps. It leaves out what threads lose to each other, above all the memory's bandwidth.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

use hopsearch::{Algorithm, Puzzle, Solver, take_parallel_steps};

/// How long `tasks` take on this many `cores`.
fn makespan(tasks: &[Duration], cores: usize) -> Duration {
    let mut free_at = BinaryHeap::from(vec![Reverse(Duration::ZERO); cores]);
    tasks.iter().for_each(|&task| free_at.peek_mut().unwrap().0 += task);
    free_at.into_iter().map(|Reverse(end)| end).max().unwrap()
}

fn main() {
    println!(
        "| Search | Cores | Serial share | Longest tasks | Estimated speed-up |\n|---|--:|--:|--:|--:|"
    );
    for (algorithm, name) in
        [(Algorithm::Parallel, "grasshopper:11"), (Algorithm::ParallelBidir, "grasshopper:12")]
    {
        let puzzle: Puzzle = name.parse().unwrap();
        let start = puzzle.start().unwrap();
        let (goal, solver) =
            (puzzle.goal(&start, None).unwrap(), Solver::default().algorithm(algorithm));
        let run = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let timed = |_| {
                let started = Instant::now();
                assert!(
                    pool.install(|| solver.solve(&start, &goal))
                        .unwrap()
                        .outcome
                        .length()
                        .is_some()
                );
                (started.elapsed(), take_parallel_steps())
            };
            (0..3).map(timed).min().unwrap()
        };
        let (on_one, _) = run(1);
        for cores in [2, 16, 64] {
            let (total, steps) = run(cores);
            let serial = total - steps.iter().flatten().sum();
            let longest: Duration = steps.iter().filter_map(|tasks| tasks.iter().max()).sum();
            let estimate = serial + steps.iter().map(|tasks| makespan(tasks, cores)).sum();
            println!(
                "| `{algorithm}`, {name} | {cores} | {:.2}% | {:.2}% | {:.1}x |",
                100.0 * serial.div_duration_f64(total),
                100.0 * longest.div_duration_f64(total),
                on_one.div_duration_f64(estimate)
            );
        }
    }
}
