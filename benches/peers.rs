//! Compares hopsearch with its peer, the `pathfinding` crate, on large searches, and prints a
//! Markdown table. Each contender runs in its own process. Arguments choose among the contests:
//! `cargo bench --bench peers -- ladder`.

#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod common;
#[path = "common/ladder.rs"]
mod ladder;
#[path = "common/process.rs"]
mod process;

use std::process::Command;

use common::Case;
use hopsearch::{Search, from_fn};
use ladder::Dictionary;
use process::{Run, is_wanted, race};

const ROUNDS: usize = 3;

/// Each contest has a function of the peer, a puzzle, and the commands that are measured against it.
const CONTESTS: [(&str, &str, &[&str]); 2] = [
    (
        "bfs",
        "grasshopper:11",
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
        &[
            "--algo bidir grasshopper:12",
            "--algo parallel-bidir grasshopper:12 --threads 1",
            "--algo parallel-bidir grasshopper:12 --threads 2",
            "--algo bitset grasshopper:12 --threads 2",
        ],
    ),
];

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if let [mode, function, puzzle] = arguments.as_slice()
        && mode == "child"
    {
        return println!("{}", serde_json::json!({ "length": solve(function, puzzle) }));
    }
    println!(
        "| Command | Seconds | Range | Speed against the peer | Peak MB | Share of the peer's memory |"
    );
    println!("|---|--:|--:|--:|--:|--:|");
    for (function, puzzle, lines) in CONTESTS.into_iter().filter(|contest| is_wanted(contest.1)) {
        let mut contenders =
            vec![(format!("pathfinding `{function}`, {puzzle}"), child(function, puzzle))];
        for line in lines {
            let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
            command.args(line.split(' ')).arg("--json");
            contenders.push((format!("`search {line}`"), command));
        }
        // The peer's `bfs` visits the whole ring, so a census is compared with it by states a second.
        contest(contenders, Case::new(puzzle, None).start.reachable_count().unwrap() as f64);
    }
    if is_wanted("ladder") {
        let peer = ("pathfinding `bfs`, word ladder".into(), child("bfs", "ladder"));
        contest(
            vec![peer, ("`Search::bfs`, the same closure".into(), child("ours", "ladder"))],
            1.0,
        );
    }
}

fn child(function: &str, puzzle: &str) -> Command {
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["child", function, puzzle]);
    command
}

fn solve(function: &str, puzzle: &str) -> Option<usize> {
    if puzzle != "ladder" {
        let case = Case::new(puzzle, None);
        return if function == "bfs" { case.peer_bfs() } else { case.peer_bidirectional() };
    }
    // The dictionary is leaked, so that freeing it is not timed as part of either search.
    let dictionary: &Dictionary = Box::leak(Box::new(Dictionary::new()));
    let (start, goal) = dictionary.ends();
    let (successors, is_goal) =
        (|word: &String| dictionary.neighbours(word), |word: &String| *word == goal);
    match function {
        "bfs" => pathfinding::prelude::bfs(&start, successors, is_goal).map(|path| path.len() - 1),
        _ => Search::new().bfs(&from_fn(successors), start, is_goal).outcome.length(),
    }
}

/// Times the contenders, and prints a table row for each. The first contender is the peer.
fn contest(contenders: Vec<(String, Command)>, peer_states: f64) {
    let (names, mut commands): (Vec<_>, Vec<_>) = contenders.into_iter().unzip();
    let results = race(&mut commands, ROUNDS);
    let peer = &results[0][ROUNDS / 2];
    for (name, runs) in names.iter().zip(&results) {
        let Run { seconds, peak_bytes, answers } = &runs[ROUNDS / 2];
        let is_right =
            answers[0]["length"].is_u64() && answers[0]["length"] == peer.answers[0]["length"];
        assert!(is_right || answers[0]["status"] == "complete", "{name} is wrong");
        let speed = peer.seconds / seconds
            * answers[0]["total"].as_f64().map_or(1.0, |states| states / peer_states);
        println!(
            "| {name} | {seconds:.3} | {:.3} to {:.3} | {speed:.1}x | {} | {:.2} |",
            runs[0].seconds,
            runs[ROUNDS - 1].seconds,
            peak_bytes / 1_000_000,
            *peak_bytes as f64 / peer.peak_bytes as f64
        );
    }
}
