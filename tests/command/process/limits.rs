//! The command under limits, signals and broken surroundings.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use crate::common::cli::{Run, Shell, interrupt};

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

/// The exit code and the peak resident memory. `wait4` would count this test program's peak too.
fn run_measured(shell: &Shell, line: &str) -> (Option<i32>, u64) {
    let mut child =
        shell.command(line).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let (status_file, mut peak) = (format!("/proc/{}/status", child.id()), 0);
    let read_peak = || -> Option<u64> {
        let status = std::fs::read_to_string(&status_file).ok()?;
        status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()
    };
    loop {
        peak = read_peak().map_or(peak, |kilobytes| 1024 * kilobytes);
        if let Some(status) = child.try_wait().unwrap() {
            assert!(peak > 0, "{line} was never measured");
            return (status.code(), peak);
        }
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "its bounds are for Linux's allocator")]
fn the_whole_process_keeps_near_its_memory_limit() {
    for line in searches().into_iter().chain([
        "census sliding:4x4 --max-depth 80".into(),
        format!("{HARD} --heuristic pdb-large"),
    ]) {
        let (code, peak) = run_measured(&Shell::new(), &format!("{line} --max-memory 60M"));
        assert!(code == Some(3) && peak < 90_000_000, "{line} took {peak} and gave {code:?}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "its bounds are for Linux's allocator")]
fn a_bitset_bfs_that_just_fits_keeps_near_the_limit_and_one_that_does_not_takes_nothing() {
    let line = "sliding '0 3 2 1/8 7 6 5/4 11 10 9' --algo bitset --threads 2";
    let (code, peak) = run_measured(&Shell::new(), &format!("{line} --max-memory 46M"));
    assert!(code == Some(0) && (25_000_000..70_000_000).contains(&peak), "{code:?}, {peak}");
    let (code, peak) = run_measured(&Shell::new(), &format!("{line} --max-memory 36M"));
    assert!(code == Some(3) && peak < 30_000_000, "{code:?}, {peak}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux enforces `ulimit -v`")]
fn a_small_address_space_is_a_limit_and_not_an_abort() {
    for line in searches().into_iter().chain(["grasshopper:13 --algo bitset".into()]) {
        Shell::new()
            .script(&format!("ulimit -v 300000; $SEARCH {line} --max-memory 100G"))
            .assert(3, "stopped");
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
fn ctrl_c_prints_what_is_known_and_exits_130() {
    let shell = Shell::new();
    shell.write(
        "boards.txt",
        "123405\n".to_owned() + &"0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1\n".repeat(5_000),
    );
    for algorithm in ["parallel", "idastar --heuristic distance"] {
        let mut child = shell
            .command(&format!("sliding --input boards.txt --json --timeout 30s --algo {algorithm}"))
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (mut out, mut text) = (BufReader::new(child.stdout.take().unwrap()), String::new());
        // The first result shows that the search has begun, and that results stream.
        out.read_line(&mut text).unwrap();
        std::thread::sleep(std::time::Duration::from_millis(200));
        interrupt(&child);
        out.read_to_string(&mut text).unwrap();
        let run =
            Run { code: child.wait().unwrap().code().unwrap(), out: text, err: String::new() };
        let lines = run.assert(130, "interrupted").json();
        assert!(lines[1]["status"] == "stopped" && lines[1]["lower_bound"].as_u64() > Some(0));
        assert!(lines.len() < 1_000, "{} boards were started", lines.len());
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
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
        shell.script("ls -A; cat README.md runs.csv").out.to_lowercase(),
        "readme.md\nruns.csv\nearlierearlier"
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux has /dev/full")]
fn broken_surroundings() {
    let shell = Shell::new();
    let closed_pipe = shell.script(
        "yes 450123 | head -20000 | $SEARCH sliding --input - | head -1; exit ${PIPESTATUS[2]}",
    );
    assert_eq!(closed_pipe.assert(0, "21 moves").err, "");
    shell.script("$SEARCH sliding --input /dev/zero").assert(2, "not a text file");
    shell.script("yes 1 | tr -d '\\n' | $SEARCH sliding --input -").assert(2, "limit");
    shell.script("$SEARCH grasshopper > /dev/full").assert(2, "No space left");
    shell.script("$SEARCH census grasshopper --csv /dev/full").assert(2, "No space left");
    // A write that fails half-way, as on a full disk.
    let cut_short =
        "echo earlier > chart.svg; ulimit -f 1; $SEARCH census grasshopper --svg chart.svg";
    shell.script(cut_short).assert(2, "cannot write");
    assert_eq!(shell.script("ls -A; cat chart.svg").out, "chart.svg\nearlier\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "its bounds are for Linux's allocator")]
fn grading_holds_neither_the_rows_nor_the_widest_name_for_each() {
    let shell = Shell::new();
    shell.write(
        "class.csv",
        format!("name,moves\n{},5\n{}", "n".repeat(40_000), "student,5 5 5\n".repeat(200_000)),
    );
    let (code, peak) =
        run_measured(&shell, "check sliding 123405 --answers class.csv --csv marks.csv");
    assert!(code == Some(0) && peak < 40_000_000, "{code:?}, {peak}");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "its bounds are for Linux's allocator")]
fn a_long_path_keeps_to_the_memory_limit() {
    // One move, whose cycles of 3, 4, 5, 7, 11 and 13 cells bring the start back after 60,060 moves.
    let (mut sources, mut start, mut goal) = (Vec::new(), String::new(), String::new());
    let long = "x".repeat(60);
    for length in [3, 4, 5, 7, 11, 13] {
        let first = sources.len();
        sources.extend((1..=length).map(|step| first + step % length));
        start += &format!("{long} {}", "o ".repeat(length - 1));
        goal += &format!("o {long} {}", "o ".repeat(length - 2));
    }
    let shell = Shell::new();
    shell.write(
        "thin.toml",
        format!("start = '{start}'\ngoal = '{goal}'\n[moves]\nR = {sources:?}"),
    );
    for (options, exit) in
        [("--json --max-memory 30M", 0), ("--show --max-memory 30M", 0), ("--max-memory 9M", 3)]
    {
        let (code, peak) = run_measured(&shell, &format!("thin.toml --algo bfs {options}"));
        assert!(code == Some(exit) && peak < 55_000_000, "{options}: {code:?}, {peak}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "its bounds are for Linux's allocator")]
fn an_answer_that_is_too_long_is_refused_in_little_memory() {
    let shell = Shell::new();
    for (moves, count) in [("5 ", 1), ("5", 1), ("RL", 2), ("r l ", 2), ("5L ", 1), ("<>", 2)] {
        let answer = moves.repeat(2_100_000 / count);
        shell.write("class.csv", format!("name,moves\na,{answer}\n"));
        let line = "check sliding 123405 --answers class.csv --csv marks.csv";
        let (code, peak) = run_measured(&shell, line);
        assert!(code == Some(1) && peak < 150_000_000, "{moves}: {code:?}, {peak}");
        assert!(shell.read("marks.csv").contains("at most 2000000 moves"), "{moves}");
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Linux enforces `ulimit -v`")]
fn a_file_too_large_for_the_address_space_is_refused() {
    let shell = Shell::new();
    let rows = |header: &str, rest: &str| -> String {
        std::iter::once(format!("{header}\n"))
            .chain((0..1_000_000).map(|n| format!("s{n}{rest}\n")))
            .collect()
    };
    shell.write("names", rows("name", "")).write("key", rows("name,start", ",123405"));
    shell.write(
        "runs",
        rows("start,goal,algo,heuristic,threads,status,expanded,seconds", ",g,bfs,,1,solved,1,1"),
    );
    shell
        .write("class", "name,moves\ns1,5")
        .write("line", "name,moves\na,".to_owned() + &"5".repeat(60 << 20));
    for line in [
        "generate sliding:4x4 --names names",
        "check sliding --key key --answers class",
        "check sliding --answers line",
        "compare sliding --baseline runs",
    ] {
        shell.script(&format!("ulimit -v 200000; $SEARCH {line}")).assert(2, "limit of");
    }
}
