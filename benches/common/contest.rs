//! Times a search by hopsearch against the same search by a peer, in one process.

use std::time::Instant;

const ROUNDS: usize = 7;

/// Times the two in turn, checks that they find the same cost, and prints their median times.
pub fn contest(name: &str, peer: &dyn Fn() -> Option<f64>, ours: &dyn Fn() -> Option<f64>) {
    let cost = peer().expect("there is a path");
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        for (search, times) in [peer, ours].into_iter().zip(&mut times) {
            let started = Instant::now();
            assert!(
                search().is_some_and(|found| (found / cost - 1.0).abs() < 1e-6),
                "{name} is wrong"
            );
            times.push(started.elapsed());
        }
    }
    let [peer, ours] = times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2]
    });
    println!(
        "| {name} | {cost:.0} | {peer:.1?} | {ours:.1?} | {:.1}x |",
        peer.div_duration_f64(ours)
    );
}
