//! The command under limits, signals and broken surroundings.
#![cfg(all(feature = "cli", target_os = "linux"))]

mod common;

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use common::cli::{Run, Shell, interrupt};
use wait4::Wait4;

/// Too hard for every algorithm under `distance`.
const HARD: &str = "sliding '0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1'";

fn searches() -> [String; 6] {
    [
        "bfs",
        "bidir",
        "parallel",
        "parallel-bidir",
        "astar --heuristic distance",
        "baestar --heuristic distance",
    ]
    .map(|algorithm| format!("{HARD} --threads 2 --algo {algorithm}"))
}

/// Runs a shell script in which `$SEARCH` is the command.
fn script(shell: &Shell, script: &str) -> Run {
    let mut command = Command::new("bash");
    command
        .args(["-c", script])
        .env("SEARCH", env!("CARGO_BIN_EXE_search"))
        .current_dir(&shell.folder);
    command.env("XDG_CACHE_HOME", shell.folder.path()).output().unwrap().into()
}

/// The exit code and the peak resident memory.
fn run_measured(line: &str) -> (Option<i32>, u64) {
    let shell = Shell::new();
    let mut child =
        shell.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let ended = child.wait4().unwrap();
    (ended.status.code(), ended.rusage.maxrss)
}

#[test]
fn the_whole_process_keeps_near_its_memory_limit() {
    for line in searches().into_iter().chain([
        "census sliding:4x4 --max-depth 80".into(),
        format!("{HARD} --heuristic pdb-large"),
    ]) {
        let (code, peak) = run_measured(&format!("{line} --max-memory 60M"));
        assert!(code == Some(3) && peak < 90_000_000, "{line} took {peak} and gave {code:?}");
    }
}

#[test]
fn a_sweep_that_just_fits_keeps_near_the_limit_and_one_that_does_not_takes_nothing() {
    let line = "sliding '0 3 2 1/8 7 6 5/4 11 10 9' --algo bitset --threads 2";
    let (code, peak) = run_measured(&format!("{line} --max-memory 70M"));
    assert!(code == Some(0) && (40_000_000..100_000_000).contains(&peak), "{code:?}, {peak}");
    let (code, peak) = run_measured(&format!("{line} --max-memory 60M"));
    assert!(code == Some(3) && peak < 30_000_000, "{code:?}, {peak}");
}

#[test]
fn a_small_address_space_is_a_limit_and_not_an_abort() {
    for line in searches().into_iter().chain(["grasshopper:13 --algo bitset".into()]) {
        script(&Shell::new(), &format!("ulimit -v 400000; $SEARCH {line} --max-memory 100G"))
            .assert(3, "stopped");
    }
}

#[test]
fn ctrl_c_prints_what_is_known_and_exits_130() {
    let shell = Shell::new();
    shell.write("boards.txt", "123405\n0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n450123\n");
    for algorithm in ["parallel", "idastar --heuristic distance"] {
        let mut child = shell
            .command(&format!("sliding --input boards.txt --json --timeout 30s --algo {algorithm}"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        // The first result shows that the search has begun, and that results stream.
        out.read_line(&mut text).unwrap();
        interrupt(&child);
        out.read_to_string(&mut text).unwrap();
        let run =
            Run { code: child.wait().unwrap().code().unwrap(), out: text, err: String::new() };
        let lines = run.assert(130, "interrupted").json();
        assert!(
            lines.len() == 3
                && lines[1]["status"] == "stopped"
                && lines[1]["lower_bound"].as_u64() > Some(0)
        );
    }
}

#[test]
fn an_interrupted_bench_leaves_earlier_results_whole() {
    let shell = Shell::new();
    shell.write("README.md", "earlier").write("runs.csv", "earlier");
    let mut child = shell
        .command("bench --quick --out . --cache-dir /dev/null")
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut out = BufReader::new(child.stdout.take().unwrap());
    out.read_line(&mut String::new()).unwrap();
    interrupt(&child);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(
        script(&shell, "ls -A; cat README.md runs.csv").out.to_lowercase(),
        "readme.md\nruns.csv\nearlierearlier"
    );
}

#[test]
fn broken_surroundings() {
    let shell = Shell::new();
    let closed_pipe = script(
        &shell,
        "yes 450123 | head -20000 | $SEARCH sliding --input - | head -1; exit ${PIPESTATUS[2]}",
    );
    assert_eq!(closed_pipe.assert(0, "21 moves").err, "");
    script(&shell, "$SEARCH sliding --input /dev/zero").assert(2, "limit");
    script(&shell, "$SEARCH grasshopper > /dev/full").assert(2, "No space left");
    script(&shell, "$SEARCH census grasshopper --csv /dev/full").assert(2, "No space left");
    // A write that fails half-way, as on a full disk.
    let cut_short = "echo earlier > chart.svg; trap '' XFSZ; ulimit -f 1; $SEARCH census grasshopper --svg chart.svg";
    script(&shell, cut_short).assert(2, "cannot write");
    assert_eq!(script(&shell, "ls -A; cat chart.svg").out, "chart.svg\nearlier\n");
}
