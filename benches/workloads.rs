//! Times long runs of the `search` command, each as a whole process, and prints a Markdown table.
//!
//! With `EARLIER=path/to/search`, each workload also runs on that build, whose answers must be the
//! same. Arguments choose among the workloads: `cargo bench --bench workloads -- Korf`.

#[path = "common/process.rs"]
mod process;

use std::fs;
use std::path::Path;
use std::process::Command;

use process::{Run, is_wanted, race};
use serde_json::Value;

const TILES: &str = "--goal blank-first --algo idastar --heuristic pdb-large --threads 1";
const MANHATTAN: &str = "sliding --input korf100.tsv --goal blank-first --heuristic distance";

/// Each workload has a title, a number of rounds, and the command's arguments.
const WORKLOADS: &[(&str, usize, &[&str])] = &[
    ("`bfs`, ring of 11", 3, &["--algo bfs grasshopper:11"]),
    ("`parallel`, ring of 11", 3, &["--algo parallel grasshopper:11 --threads 2"]),
    ("`bidir`, ring of 12", 3, &["--algo bidir grasshopper:12"]),
    ("`parallel-bidir`, ring of 12", 3, &["--algo parallel-bidir grasshopper:12 --threads 2"]),
    ("Korf's 100, `pdb-large`, 1 thread", 15, &["sliding --input korf100.tsv", TILES]),
    ("Korf's 100, `baestar`", 1, &[MANHATTAN, "--algo baestar --threads 1"]),
    (
        "Korf's 100, `parallel-baestar`, 1 thread",
        1,
        &[MANHATTAN, "--algo parallel-baestar --threads 1"],
    ),
    ("Korf's 100, `parallel-baestar`", 1, &[MANHATTAN, "--algo parallel-baestar --threads 2"]),
    ("24-puzzles 25, 38 and 40, `pdb-large`, 1 thread", 1, &["sliding --input easiest.tsv", TILES]),
    ("Census of 3x4", 15, &["census sliding:3x4 --threads 2"]),
    ("Census of the ring of 13", 3, &["census grasshopper:13 --threads 2"]),
    ("Census of 2x7", 1, &["census sliding:2x7 --threads 2"]),
    ("Census of 11 pancakes", 3, &["census pancakes11.toml --threads 2"]),
    // This comes last because its long answer swells this process, and a child's peak memory starts
    // from its parent's.
    ("A million levels of one board", 3, &["census thin.toml --algo bfs"]),
];

fn main() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("workloads");
    write_inputs(&folder).unwrap();
    let earlier = std::env::var_os("EARLIER").map(|path| fs::canonicalize(path).unwrap());
    let builds: Vec<_> =
        std::iter::once(env!("CARGO_BIN_EXE_search").into()).chain(earlier).collect();
    println!(
        "| Work | Seconds | Peak MB | Expanded | Speed-up | Share of the memory | Share of the expansions |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for &(title, rounds, words) in WORKLOADS.iter().filter(|workload| is_wanted(workload.0)) {
        let commands = |more: &str| -> Vec<Command> {
            let line = format!("{} --json --cache-dir tables {more}", words.join(" "));
            let command = |build| {
                let mut command = Command::new(build);
                command.current_dir(&folder).args(line.split_whitespace());
                command
            };
            builds.iter().map(command).collect()
        };
        if words.contains(&TILES) {
            // These untimed runs fill the table cache.
            race(&mut commands("--max-expanded 2000001")[..1], 1);
            race(&mut commands("--timeout 20s")[1..], 1);
        }
        let runs = race(&mut commands(""), rounds);
        let medians: Vec<&Run> = runs.iter().map(|runs| &runs[rounds / 2]).collect();
        println!("| {title} | {} |", figures(medians[0], medians.get(1).copied()).join(" | "));
    }
}

fn figures(run: &Run, earlier: Option<&Run>) -> [String; 6] {
    let expanded =
        |run: &Run| -> Option<f64> { run.answers.iter().map(|row| row["expanded"].as_f64()).sum() };
    let results = |run: &Run| -> Vec<[Value; 3]> {
        run.answers
            .iter()
            .map(|row| ["status", "length", "counts"].map(|field| row[field].clone()))
            .collect()
    };
    assert!(results(run).iter().all(|[status, ..]| status == "solved" || status == "complete"));
    assert!(earlier.is_none_or(|earlier| results(earlier) == results(run)), "the builds disagree");
    let shown = |figure: Option<f64>, places| {
        figure.map_or(String::new(), |figure| format!("{figure:.places$}"))
    };
    [
        format!("{:.3}", run.seconds),
        (run.peak_bytes / 1_000_000).to_string(),
        shown(expanded(run), 0),
        shown(earlier.map(|earlier| earlier.seconds / run.seconds), 2),
        shown(earlier.map(|earlier| run.peak_bytes as f64 / earlier.peak_bytes as f64), 2),
        shown(earlier.and_then(|earlier| Some(expanded(run)? / expanded(earlier)?)), 2),
    ]
}

fn write_inputs(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    fs::write(folder.join("korf100.tsv"), include_str!("boards/korf100.tsv"))?;
    let is_easy =
        |line: &&str| ["no\t", "25\t", "38\t", "40\t"].iter().any(|id| line.starts_with(id));
    let easiest: Vec<_> =
        include_str!("boards/korf-felner-24.tsv").lines().filter(is_easy).collect();
    fs::write(folder.join("easiest.tsv"), easiest.join("\n"))?;

    let flip = |flipped| {
        format!("F{flipped} = {:?}\n", Vec::from_iter((0..flipped).rev().chain(flipped..11)))
    };
    let flips: String = (2..=11).map(flip).collect();
    fs::write(folder.join("pancakes11.toml"), format!("start = 'abcdefghijk'\n[moves]\n{flips}"))?;

    // The only move rotates cycles whose lengths have no common factor. Each level then has one
    // board, and there are 3 * 4 * 5 * 7 * 11 * 13 * 17 levels, about a million.
    let (mut labels, mut sources) = (Vec::new(), Vec::new());
    for length in [3, 4, 5, 7, 11, 13, 17] {
        let first = labels.len();
        labels.extend((0..length).map(|place| if place == 0 { "x" } else { "o" }));
        sources.extend((0..length).map(|place| first + (place + 1) % length));
    }
    fs::write(
        folder.join("thin.toml"),
        format!("start = {:?}\n[moves]\nR = {sources:?}\n", labels.join(" ")),
    )
}
