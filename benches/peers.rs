//! The large comparison with `pathfinding`: each contender in a process of its own, timed from
//! outside, with its peak resident memory. Rounds are interleaved, so that noise falls on all alike.
//! It prints a Markdown table.

mod common;

use std::process::{Command, Stdio};
use std::time::Instant;

use common::Case;
use serde_json::Value;
use wait4::Wait4;

const ROUNDS: usize = 3;

/// The peer's function, its puzzle, the moves, and the commands measured against it.
const CONTESTS: [(&str, &str, u64, &[&str]); 2] = [
    (
        "bfs",
        "grasshopper:11",
        31,
        &[
            "--algo bfs grasshopper:11",
            "--algo parallel grasshopper:11 --threads 1",
            "--algo parallel grasshopper:11 --threads 2",
            "census grasshopper:11 --threads 2",
            "census sliding:3x4 --threads 2",
        ],
    ),
    (
        "bfs_bidirectional",
        "grasshopper:12",
        39,
        &[
            "--algo bidir grasshopper:12",
            "--algo parallel-bidir grasshopper:12 --threads 1",
            "--algo parallel-bidir grasshopper:12 --threads 2",
            "--algo bitset grasshopper:12 --threads 2",
        ],
    ),
];

struct Run {
    seconds: f64,
    peak_bytes: u64,
    answer: Value,
}

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [mode, function, puzzle] = arguments.as_slice()
        && mode == "peer"
    {
        let case = Case::new(puzzle, None);
        let length = if function == "bfs" { case.peer_bfs() } else { case.peer_bidirectional() };
        return println!(
            "{}",
            serde_json::json!({ "length": length, "start": case.start.to_string(), "goal": case.goal.to_string() })
        );
    }
    println!(
        "| Command | Seconds | Range | Speed against the peer | Peak MB | Share of the peer's memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    CONTESTS.into_iter().for_each(contest);
}

fn contest((function, puzzle, moves, lines): (&str, &str, u64, &[&str])) {
    let mut peer = Command::new(std::env::current_exe().unwrap());
    peer.args(["peer", function, puzzle]);
    let mut contenders = vec![(format!("pathfinding `{function}`, {puzzle}"), peer, Vec::new())];
    for line in lines {
        let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
        command.args(line.split(' ')).arg("--json");
        contenders.push((format!("`search {line}`"), command, Vec::new()));
    }
    for _ in 0..ROUNDS {
        contenders.iter_mut().for_each(|(_, command, runs)| runs.push(measure(command)));
    }

    // The peer's `bfs` visits the whole ring, so a census is compared with it by states a second.
    let peer_states = Case::new(puzzle, None).start.reachable_count().unwrap() as f64;
    let mut baseline = None;
    for (name, _, mut runs) in contenders {
        assert!(
            runs.iter()
                .all(|run| run.answer["length"] == moves || run.answer["status"] == "complete"),
            "{name} is wrong"
        );
        runs.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let Run { seconds, peak_bytes, answer } = &runs[ROUNDS / 2];
        let (peer_seconds, peer_bytes) = *baseline.get_or_insert((*seconds, *peak_bytes));
        let speed = peer_seconds / seconds
            * answer["total"].as_f64().map_or(1.0, |states| states / peer_states);
        let (range, megabytes) = (
            format!("{:.3} to {:.3}", runs[0].seconds, runs[ROUNDS - 1].seconds),
            peak_bytes / 1_000_000,
        );
        println!(
            "| {name} | {seconds:.3} | {range} | {speed:.1}x | {megabytes} | {:.2} |",
            *peak_bytes as f64 / peer_bytes as f64
        );
    }
}

fn measure(command: &mut Command) -> Run {
    let started = Instant::now();
    #[expect(clippy::zombie_processes, reason = "`wait4` waits")]
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let answer =
        serde_json::from_reader(std::io::BufReader::new(child.stdout.take().unwrap())).unwrap();
    let peak_bytes = child.wait4().unwrap().rusage.maxrss;
    Run { seconds: started.elapsed().as_secs_f64(), peak_bytes, answer }
}
