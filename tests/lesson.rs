//! `search lesson`, as far as it can be checked without a browser.

#![cfg(feature = "cli")]

use std::fs;
use std::process::Command;

use assert_cmd::assert::OutputAssertExt;
use serde_json::Value;
use tempfile::TempDir;

const PICTURES: [&str; 7] =
    ["race", "frontiers", "cost", "memory", "threads", "grid_solution", "ring_solution"];

fn search(folder: &TempDir) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_search"));
    command.current_dir(folder);
    command
}

fn lesson(folder: &TempDir, arguments: &[&str]) -> Command {
    let mut command = search(folder);
    command.args(["lesson", "--out", "page.html", "--cache-dir", "cache"]).args(arguments);
    command
}

/// The page and the data in it, from runs that are cut short.
fn page(folder: &TempDir, arguments: &[&str]) -> (String, Value) {
    lesson(folder, arguments).args(["--timeout", "10ms"]).assert().success().stdout("");
    let page = fs::read_to_string(folder.path().join("page.html")).unwrap();
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let data = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    (page, data)
}

fn pictures_of_your_board(data: &Value) -> Vec<&'static str> {
    PICTURES.into_iter().filter(|&picture| data[picture]["is_yours"] == true).collect()
}

#[test]
fn the_race_replays_the_solver_on_the_users_board() {
    let (folder, board) = (TempDir::new().unwrap(), ["sliding", "5 1 3/0 4 2"]);
    let (_, data) = page(&folder, &board);
    assert_eq!(pictures_of_your_board(&data), ["race", "frontiers", "cost", "grid_solution"]);
    assert_eq!(data["race"]["states"].as_array().unwrap().len(), 360);

    let runners = data["race"]["runners"].as_array().unwrap();
    assert_eq!(runners.len(), 5);
    for runner in runners {
        let algorithm = runner["algo"].as_str().unwrap();
        let mut solve = search(&folder);
        solve.args(board).args(["--json", "--threads", "1", "--algo", algorithm]);
        if algorithm.ends_with("star") {
            solve.args(["--heuristic", "distance"]);
        }
        let solved: Value = serde_json::from_slice(&solve.output().unwrap().stdout).unwrap();
        assert_eq!(solved["expanded"], runner["steps"].as_array().unwrap().len(), "{algorithm}");
        assert_eq!(solved["length"], runner["path"].as_array().unwrap().len() - 1, "{algorithm}");
    }
}

#[test]
fn an_unsolvable_board_gives_way_to_the_standard_ones() {
    let (_, data) = page(&TempDir::new().unwrap(), &["sliding", "2 1 3/4 5 0"]);
    assert_eq!(pictures_of_your_board(&data), [""; 0]);
    assert_eq!(data["race"]["passed_over"], "it has no solution");
    assert_eq!(data["frontiers"]["two_ended"]["length"], 20);

    let bfs = data["cost"]["series"][0].as_array().unwrap();
    let (last, earlier) = bfs.split_last().unwrap();
    assert_eq!(last["status"], "stopped");
    assert!(earlier.iter().all(|run| run["status"] == "solved"));
}

#[test]
fn labels_cannot_become_markup() {
    let folder = TempDir::new().unwrap();
    let puzzle = "start = '<b> <!-- c'\ngoal = 'c <b> <!--'\n[moves]\n'<i>' = [1, 2, 0]";
    fs::write(folder.path().join("puzzle.toml"), puzzle).unwrap();
    let (page, data) = page(&folder, &["puzzle.toml"]);
    assert_eq!(data["grid_solution"]["path"][0][1], "<!--");
    assert_eq!(data["grid_solution"]["moves"][0], "<i>");
    assert!(!page.contains("<!--"));
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let folder = TempDir::new().unwrap();
    for arguments in [&["sliding", "1 1 3/4 5 0"][..], &["--goal", "snail"], &["sliding:3x3"]] {
        lesson(&folder, arguments).assert().code(2);
    }
    let refusal = search(&folder).args(["lesson", "--out", "missing/page.html"]).assert().code(2);
    assert!(String::from_utf8_lossy(&refusal.get_output().stderr).contains("cannot write"));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_the_earlier_page() {
    use std::time::{Duration, Instant};

    let folder = TempDir::new().unwrap();
    let out = folder.path().join("page.html");
    fs::write(&out, "earlier").unwrap();
    // With this long a limit, breadth-first search is still running when the signal comes.
    let mut child = lesson(&folder, &["--timeout", "60s"]).spawn().unwrap();
    std::thread::sleep(Duration::from_secs(1));
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).assert().success();
    let signalled = Instant::now();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert!(signalled.elapsed() < Duration::from_secs(5));
    assert_eq!(fs::read_to_string(out).unwrap(), "earlier");
}
