//! SIGTERM and SIGHUP save what Ctrl-C saves.

use std::io::{BufRead, BufReader};

use crate::common::census::{saved_depth, wait_until};
use crate::common::cli::{Shell, finish, signal};

const CENSUS: &str = "census grasshopper:13 --work-dir work --json";
/// Iterative deepening solves the first two at once, and never the third.
const BOARDS: &str = "1 2 3 4/5 6 7 8/9 10 11 12/13 14 0 15
1 2 3 4/5 6 7 8/9 10 11 12/13 0 14 15
0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
const COMPARE: &str =
    "compare sliding --input boards.txt --algo iddfs --timeout 1h --json --csv runs.csv";

/// The signals that should stop a command. If the tests run under `nohup`, a command would inherit
/// an ignored SIGHUP. It does not inherit a handler, so this installs one.
fn stop_signals() -> [&'static str; 2] {
    #[cfg(unix)]
    signal_hook::flag::register(signal_hook::consts::SIGHUP, std::sync::Arc::default()).unwrap();
    ["TERM", "HUP"]
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
fn a_census_saves_a_checkpoint_even_if_the_signal_comes_twice() {
    for name in stop_signals() {
        let shell = Shell::new();
        let (work, child) = (shell.folder.path().join("work"), shell.spawn(CENSUS));
        // The first checkpoint is at depth 0, and the next is not due for ten minutes.
        wait_until(|| saved_depth(&work).is_some());
        std::thread::sleep(std::time::Duration::from_millis(300));
        signal(&child, name);
        signal(&child, name);
        let counts = finish(child).assert(130, "resumes").column("counts");
        assert_eq!(saved_depth(&work), Some(counts[0].as_array().unwrap().len() as u64 - 1));
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
fn a_comparison_writes_its_finished_rows() {
    for name in stop_signals() {
        let shell = Shell::new();
        let mut child = shell.write("boards.txt", BOARDS).spawn(COMPARE);
        BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
        signal(&child, name);
        finish(child).assert(130, "the finished runs are kept");
        assert_eq!(shell.read("runs.csv").matches("solved").count(), 2);
    }
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let script = format!(
        "trap '' HUP TERM; $SEARCH {CENSUS} --timeout 1s &
        while kill -HUP $! && kill -TERM $!; do sleep 0.05; done; wait $!"
    );
    Shell::new().script(&script).assert(3, "time limit");
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no `ulimit`")]
fn a_limit_on_file_size_is_an_ordinary_write_error() {
    for (line, code, words) in [
        ("completions bash > out", 2, "cannot write the output"),
        ("generate sliding:3x3 --count 99 --key key.csv", 2, "cannot write key.csv"),
        ("sliding --algo bfs --trace steps.csv", 2, "cannot write steps.csv"),
        ("sliding 867254301 --heuristic pdb --cache-dir tables", 0, "could not save"),
    ] {
        Shell::new().script(&format!("ulimit -f 1; $SEARCH {line}")).assert(code, words);
    }
}
