//! `search lesson`, as far as it can be checked without a browser.

use crate::common::cli::Shell;
use serde_json::Value;

const PICTURES: [&str; 9] = [
    "race",
    "frontiers",
    "cost",
    "memory",
    "threads",
    "grid_solution",
    "ring_solution",
    "trade",
    "two_ends",
];

const LESSON: &str = "lesson --out page.html";

/// The page and the data in it, from runs that are cut short.
fn page(shell: &Shell, arguments: &str) -> (String, Value) {
    assert_eq!(shell.run(&format!("{LESSON} {arguments} --timeout 10ms")).assert(0, "").out, "");
    let page = shell.read("page.html");
    let (_, rest) = page.split_once(r#"type="application/json">"#).unwrap();
    let data = serde_json::from_str(rest.split_once("</script>").unwrap().0).unwrap();
    (page, data)
}

fn pictures_of_your_board(data: &Value) -> Vec<&'static str> {
    PICTURES.into_iter().filter(|&picture| data[picture]["is_yours"] == true).collect()
}

#[test]
fn the_race_replays_the_solver_on_the_users_board() {
    let (shell, board) = (Shell::new(), "sliding 513042");
    let (_, data) = page(&shell, board);
    assert_eq!(
        pictures_of_your_board(&data),
        ["race", "frontiers", "cost", "grid_solution", "trade"]
    );
    assert_eq!(data["race"]["states"].as_array().unwrap().len(), 360);

    let runners = data["race"]["runners"].as_array().unwrap();
    assert_eq!(runners.len(), 5);
    for runner in runners {
        let algorithm = runner["algo"].as_str().unwrap();
        let heuristic = if algorithm.ends_with("star") { "--heuristic distance" } else { "" };
        let solved = &shell
            .run(&format!("{board} --json --threads 1 --algo {algorithm} {heuristic}"))
            .json()[0];
        assert_eq!(solved["expanded"], runner["steps"].as_array().unwrap().len(), "{algorithm}");
        assert_eq!(solved["length"], runner["path"].as_array().unwrap().len() - 1, "{algorithm}");
    }
}

#[test]
fn an_unsolvable_board_gives_way_to_the_standard_ones() {
    let (_, data) = page(&Shell::new(), "sliding 213450");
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
    let puzzle = "start = '<b> <!-- c'\ngoal = 'c <b> <!--'\n[moves]\n'<i>' = [1, 2, 0]";
    let (page, data) = page(Shell::new().write("puzzle.toml", puzzle), "puzzle.toml");
    assert_eq!(data["grid_solution"]["path"][0][1], "<!--");
    assert_eq!(data["grid_solution"]["moves"][0], "<i>");
    assert!(!page.contains("<!--"));
}

#[test]
fn bad_input_is_refused_and_nothing_is_written() {
    let shell = Shell::new();
    for arguments in ["sliding 113450", "--goal snail", "sliding:3x3"] {
        shell.run(&format!("{LESSON} {arguments}")).assert(2, "error");
    }
    shell.run("lesson --out missing/page.html").assert(2, "cannot write");
    assert_eq!(std::fs::read_dir(&shell.folder).unwrap().count(), 0);
}

#[test]
#[cfg_attr(windows, ignore = "Windows has no signals to send")]
fn ctrl_c_leaves_the_earlier_page() {
    let shell = Shell::new();
    // With this long a limit, breadth-first search is still running when the signal comes.
    let mut child = shell
        .write("page.html", "earlier")
        .command(&format!("{LESSON} --timeout 60s"))
        .spawn()
        .unwrap();
    std::thread::sleep(std::time::Duration::from_secs(1));
    crate::common::cli::interrupt(&child);
    assert_eq!(
        (child.wait().unwrap().code(), shell.read("page.html")),
        (Some(130), "earlier".into())
    );
}
